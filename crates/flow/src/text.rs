//! Text with variables in it: `${name}`. A literal `${` is written `$${`.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Text(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Literal(String),
    Variable(String),
}

pub(crate) fn is_variable_name(name: &str) -> bool {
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

    /// `None` if a `${` does not start a valid variable.
    pub fn parse(mut written: &str) -> Option<Self> {
        let (mut parts, mut literal) = (vec![], String::new());
        while let Some((before, after)) = written.split_once("${") {
            if let Some(before) = before.strip_suffix('$') {
                literal += &format!("{before}${{");
                written = after;
                continue;
            }
            let name;
            (name, written) = after.split_once('}').filter(|(name, _)| is_variable_name(name))?;
            parts.extend([Part::Literal(std::mem::take(&mut literal) + before), Part::Variable(name.into())]);
        }
        parts.push(Part::Literal(literal + written));
        parts.retain(|part| *part != Part::Literal(String::new()));
        Some(Self(parts))
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Variable(name) => Some(name.as_str()),
            Part::Literal(_) => None,
        })
    }

    /// With the values put in, or else the name of a variable that has none.
    pub fn filled<'a>(&'a self, value: impl Fn(&str) -> Option<&'a str>) -> Result<String, &'a str> {
        let fill = |part: &'a Part| match part {
            Part::Literal(text) => Ok(text.as_str()),
            Part::Variable(name) => value(name).ok_or(name.as_str()),
        };
        self.0.iter().map(fill).collect()
    }
}

/// As it is written in a flow.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Literal(text) => formatter.write_str(&text.replace("${", "$${")),
            Part::Variable(name) => write!(formatter, "${{{name}}}"),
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
        assert_eq!([fill("${a"), fill("${}"), fill("${1 + 1}")], [None, None, None]);
        for literal in ["${a}", "$${a}", "$$", "a${"] {
            assert_eq!(fill(Text::literal(literal).to_string().leak()).unwrap(), literal);
        }
    }
}
