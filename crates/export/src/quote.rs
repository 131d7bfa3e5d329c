//! Quoting, so that text never becomes code.

/// A string in the syntax that YAML and Python share.
pub(crate) fn string(text: &str) -> String {
    between('"', text, |_| false)
}

/// For inside Maestro's `${...}`, which cannot hold a dollar sign.
pub(crate) fn javascript(text: &str) -> String {
    between('\'', text, |letter| letter == '$')
}

/// One line, in YAML and in Python.
pub(crate) fn comment(text: &str) -> String {
    format!("# {}", text.replace(is_invisible, " "))
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// A regular expression that matches just `text`.
pub(crate) fn pattern(text: &str) -> String {
    let escape =
        |letter: char| r"\.+*?()|[]{}^$".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escape).collect()
}

fn between(quote: char, text: &str, is_banned: impl Fn(char) -> bool) -> String {
    let escape = |letter: char| match letter {
        '\n' => r"\n".into(),
        _ if letter == quote || letter == '\\' => format!("\\{letter}"),
        _ if is_invisible(letter) || is_banned(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("{quote}{}{quote}", text.chars().map(escape).collect::<String>())
}

/// Line breaks, control characters and bidirectional overrides.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
