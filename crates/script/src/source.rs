//! What can be told of a script without running it.

use rquickjs::{CatchResultExt, CaughtError, Context, Module, Runtime};

/// The error has the line within `source`, counted from 1, and the cause.
pub fn check_syntax(source: &str) -> Result<(), (usize, String)> {
    let context =
        Runtime::new().and_then(|runtime| Context::full(&runtime)).map_err(|error| (1, error.to_string()))?;
    context.with(|context| match Module::declare(context.clone(), "script", source).catch(&context) {
        Ok(_) => Ok(()),
        Err(CaughtError::Exception(error)) => {
            let line = error
                .stack()
                .and_then(|stack| stack.split_once("script:")?.1.split([':', '\n']).next()?.parse().ok());
            Err((line.unwrap_or(1), error.message().unwrap_or_default()))
        }
        Err(error) => Err((1, error.to_string())),
    })
}

/// The index of the `}` that closes a script which `text` starts with.
pub fn end_of_script(text: &str) -> Option<usize> {
    /// A brace may also be in a string or a pattern, which only the parser can tell. So a few are tried.
    const MAX_TRIES: usize = 64;
    text.match_indices('}')
        .map(|(end, _)| end)
        .take(MAX_TRIES)
        .find(|&end| check_syntax(&text[..end]).is_ok())
}

/// The words that may be names of variables.
pub fn names(source: &str) -> impl Iterator<Item = &str> {
    let words = source.split(|sign: char| !sign.is_ascii_alphanumeric() && !"_.".contains(sign));
    words
        .filter_map(|path| path.trim_start_matches("...").split('.').next())
        .filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_ends_at_its_own_brace_and_checking_runs_none_of_it() {
        let script = |text: &'static str| end_of_script(text).map(|end| &text[..end]);
        assert_eq!(script("f({ a: '}' }, /}/)} and }"), Some("f({ a: '}' }, /}/)"));
        assert_eq!(script("while (true) {}}"), Some("while (true) {}"));
        assert_eq!(script("a +}"), None);
        assert_eq!(check_syntax("const a = 1;\nconst = 2;").unwrap_err().0, 2);
        assert_eq!(Vec::from_iter(names("user.name + 2 * total")), ["user", "total"]);
    }
}
