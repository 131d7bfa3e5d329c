//! The page's side of the calls, and the types that they use.

use std::collections::{BTreeMap, BTreeSet};

use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str =
    "// Made from crates/studio/src/api. To renew it: UPDATE_BINDINGS=1 cargo xtask test\n\n";

#[derive(Default)]
pub struct TypeScript {
    types: BTreeMap<String, String>,
    calls: String,
    imports: BTreeSet<String>,
}

impl TypeScript {
    /// The text of `bindings.ts` and of `api.ts`.
    pub fn files(mut self) -> [String; 2] {
        self.visit::<crate::Failure>();
        let imports = Vec::from_iter(self.imports).join(", ");
        let imports = format!(
            "import {{ invoke }} from \"@tauri-apps/api/core\";\nimport type {{ {imports} }} from \"./bindings\";\n\n"
        );
        let types = Vec::from_iter(self.types.into_values()).join("\n");
        [format!("{HEADER}{types}"), format!("{HEADER}{imports}{}", self.calls)]
    }

    pub(super) fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        let name = T::name(&Config::new());
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        self.imports.extend(words.filter(|word| self.types.contains_key(*word)).map(String::from));
        name
    }

    pub(super) fn add_call<T: TS + 'static>(
        &mut self,
        docs: &[&str],
        name: &str,
        arguments: &[(&str, String)],
    ) {
        let result = self.name::<T>();
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let function = name
            .split('_')
            .map(String::from)
            .reduce(|start, word| start + &capitalised(&word))
            .unwrap_or_default();
        let typed = Vec::from_iter(arguments.iter().map(|(name, kind)| format!("{name}: {kind}"))).join(", ");
        let names = Vec::from_iter(arguments.iter().map(|(name, _)| *name)).join(", ");
        self.calls.extend(docs.iter().map(|doc| format!("/**{doc} */\n")));
        self.calls += &format!(
            "export const {function} = ({typed}): Promise<{result}> => invoke(\"{name}\", {{ {names} }});\n"
        );
    }
}

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        let config = Config::new();
        if T::output_path().is_some()
            && self.types.insert(T::ident(&config), format!("export {}\n", T::decl(&config))).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}
