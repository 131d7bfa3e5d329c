//! Text with variables and scripts in it: `${name}` and `${count * 2}`. A literal `${` is written `$${`.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Text(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Literal(String),
    Variable(String),
    /// JavaScript.
    Script(String),
}

pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

impl Text {
    pub fn literal(text: &str) -> Self {
        Self(vec![Part::Literal(text.into())])
    }

    pub fn variable(name: &str) -> Self {
        Self(vec![Part::Variable(name.into())])
    }

    /// `None` if a `${` starts neither a variable nor a script.
    pub fn parse(written: &str) -> Option<Self> {
        Self::parse_as(written, false)
    }

    /// In a pattern, `\${` is a dollar sign that is repeated.
    pub(crate) fn parse_as(mut written: &str, is_pattern: bool) -> Option<Self> {
        let (mut parts, mut literal) = (vec![], String::new());
        while let Some((before, after)) = written.split_once("${") {
            let backslashes = before.len() - before.trim_end_matches('\\').len();
            if let Some(before) =
                before.strip_suffix('$').or((is_pattern && backslashes % 2 == 1).then_some(before))
            {
                literal += &format!("{before}${{");
                written = after;
                continue;
            }
            let name = after.split_once('}').map(|(name, _)| name).filter(|name| is_variable_name(name));
            let end = name.map(str::len).or_else(|| script::end_of_script(after))?;
            let inner = Some(after[..end].to_owned()).filter(|inner| !inner.trim().is_empty())?;
            let part = if name.is_some() { Part::Variable(inner) } else { Part::Script(inner) };
            parts.extend([Part::Literal(std::mem::take(&mut literal) + before), part]);
            written = &after[end + 1..];
        }
        parts.push(Part::Literal(literal + written));
        parts.retain(|part| *part != Part::Literal(String::new()));
        Some(Self(parts))
    }

    /// Those that must have a value.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Variable(name) = part { Some(name.as_str()) } else { None })
    }

    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Script(source) = part { Some(source.as_str()) } else { None })
    }

    /// Its variables, and all that its scripts may use as one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables().chain(self.scripts().flat_map(script::names))
    }

    /// Whether it is one `${…}` and nothing else.
    pub fn is_one_value(&self) -> bool {
        matches!(self.0[..], [Part::Variable(_) | Part::Script(_)])
    }

    /// With the values put in, or else the first script, or the name of a variable that has none.
    pub fn filled<'a>(&'a self, value: impl Fn(&str) -> Option<&'a str>) -> Result<String, &'a str> {
        let fill = |part: &'a Part| match part {
            Part::Literal(text) => Ok(text.as_str()),
            Part::Variable(name) => value(name).ok_or(name.as_str()),
            Part::Script(source) => Err(source.as_str()),
        };
        self.0.iter().map(fill).collect()
    }

    /// As `filled`, with a letter for each value that is not known yet.
    pub fn sketched<'a>(&'a self, value: impl Fn(&str) -> Option<&'a str>) -> String {
        let fill = |part: &'a Part| match part {
            Part::Literal(text) => Some(text.as_str()),
            Part::Variable(name) => value(name),
            Part::Script(_) => None,
        };
        self.0.iter().map(|part| fill(part).unwrap_or("a")).collect()
    }
}

/// As it is written in a flow.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Literal(text) => formatter.write_str(&text.replace("${", "$${")),
            Part::Variable(inner) | Part::Script(inner) => write!(formatter, "${{{inner}}}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_go_in_once_and_literals_stay() {
        let fill = |written| Text::parse(written).map(|text| text.filled(|_| Some("${b}")).unwrap());
        assert_eq!(fill("$5 ${a}, $${a}").unwrap(), "$5 ${b}, ${a}");
        assert_eq!([fill("${a"), fill("${}"), fill("${1 +}")], [None, None, None]);
        let script = Text::parse("a${f({ b: '}' })}}").unwrap();
        assert_eq!(Vec::from_iter(script.scripts()), ["f({ b: '}' })"]);
        assert_eq!(Text::parse_as(r"\${2}${a}", true).unwrap().sketched(|_| Some("b")), r"\${2}b");
        for literal in ["${a}", "$${a}", "$$", "a${"] {
            assert_eq!(fill(Text::literal(literal).to_string().leak()).unwrap(), literal);
        }
    }
}
