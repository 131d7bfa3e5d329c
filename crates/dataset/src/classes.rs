//! Classes by name, however that is spelled.

use std::collections::HashMap;

use screen::Class;
use unicode_normalization::UnicodeNormalization;

/// A set's classes, in the order in which they were met.
#[derive(Default)]
pub(crate) struct Classes {
    pub list: Vec<Class>,
    by_key: HashMap<String, Class>,
}

impl Classes {
    /// A standard class, or else the user's own under its first spelling.
    pub(crate) fn named(&mut self, name: &str) -> Class {
        let printable = String::from_iter(name.nfc()).replace(char::is_control, " ");
        let name = Vec::from_iter(printable.split_whitespace()).join(" ");
        let class = self.by_key.entry(key(&name)).or_insert_with_key(|wanted| {
            let standard = Class::STANDARD.into_iter().find(|class| key(class.name()) == *wanted);
            let class = standard.unwrap_or_else(|| Class::named(name));
            self.list.push(class.clone());
            class
        });
        class.clone()
    }
}

/// The one of `known` or of the standard classes that `name` spells, or else a new class.
pub fn class_named(name: &str, known: &[Class]) -> Class {
    let mut classes = Classes::default();
    known.iter().for_each(|class| drop(classes.named(class.name())));
    classes.named(name)
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_are_one_class() {
        let mut classes = Classes::default();
        for name in ["radio_button", "RADIO-BUTTON\0", "CheckBox", " Fla\u{308}che\t2", "fläche_2"] {
            classes.named(name);
        }
        assert_eq!(classes.list, [Class::RADIO_BUTTON, Class::CHECK_BOX, Class::named("Fläche 2")]);
    }
}
