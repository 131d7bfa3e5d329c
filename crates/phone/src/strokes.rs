//! Text as it is typed: runs of characters, and the keys for line breaks and tabs.

use crate::{Error, Key, MAX_TEXT_CHARS};

#[derive(Debug, PartialEq)]
pub(crate) enum Stroke<'a> {
    Text(&'a str),
    Key(Key),
}

pub(crate) fn split(text: &str) -> Result<Vec<Stroke<'_>>, Error> {
    if text.chars().nth(MAX_TEXT_CHARS).is_some() {
        return Err(Error::TextTooLong);
    }
    let mut strokes = Vec::new();
    for part in text.split_inclusive(['\n', '\t']) {
        let run = part.trim_end_matches(['\r', '\n', '\t']);
        strokes.extend((!run.is_empty()).then_some(Stroke::Text(run)));
        strokes.extend(part.ends_with('\n').then_some(Stroke::Key(Key::Enter)));
        strokes.extend(part.ends_with('\t').then_some(Stroke::Key(Key::Tab)));
    }
    Ok(strokes)
}

#[cfg(test)]
mod tests {
    use super::{Stroke::*, *};
    use crate::Key::{Enter, Tab};

    #[test]
    fn line_breaks_of_any_system_and_tabs_are_keys() {
        assert_eq!(
            split("a\r\n\nb\tc").unwrap(),
            [Text("a"), Key(Enter), Key(Enter), Text("b"), Key(Tab), Text("c")]
        );
    }

    #[test]
    fn too_much_is_refused() {
        assert!(split(&"é".repeat(MAX_TEXT_CHARS)).is_ok());
        assert_eq!(split(&"é".repeat(MAX_TEXT_CHARS + 1)), Err(Error::TextTooLong));
    }
}
