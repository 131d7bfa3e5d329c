//! The window's TypeScript types, made from the Rust ones.

use ts_rs::{Config, TS};

use crate::{
    ClassColour, Command, DeviceEntry, DeviceList, Failure, PhoneKey, Scene, SceneElement, Seen, Settings,
    Source, Status, Touch,
};

/// The text of `ui/src/bindings.ts`.
pub fn typescript() -> String {
    macro_rules! declarations {
        ($($name:ty),*) => { [$(format!("export {}\n", <$name>::decl(&Config::new()))),*] };
    }
    let types = declarations![
        ClassColour,
        Command,
        DeviceEntry,
        DeviceList,
        Failure,
        PhoneKey,
        Scene,
        SceneElement,
        Seen,
        Settings,
        Source,
        Status,
        Touch
    ];
    format!(
        "// Made from the Rust types. To renew it: UPDATE_BINDINGS=1 cargo xtask test\n\n{}",
        types.join("\n")
    )
}
