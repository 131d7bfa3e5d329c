//! The language in brief, made from the parser's own tables.

use flow::file::{Term, vocabulary};

use super::Agent;

impl Agent {
    pub fn step_reference(&self) -> String {
        let words = vocabulary();
        let step = |(verb, options): &(Term, Vec<Term>)| format!("\n{}{}", line(verb), indented(options));
        let given =
            Vec::from_iter(self.setup.variables.names().map(|name| format!("${{{}}}", name.to_lowercase())));
        [
            format!("Steps, each with its options:{}", String::from_iter(words.steps.iter().map(step))),
            format!("Any step also takes:{}", indented(&words.for_any_step)),
            format!("A target is a text, or a map of these:{}", indented(&words.target)),
            format!("A condition is a map of these:{}", indented(&words.condition)),
            "A time is like 500ms or 20s, and a place like [50%, 80%]. ${name} in a text is a variable."
                .into(),
            format!("Variables that the user gave, whose values you never see: [{}]", given.join(", ")),
        ]
        .join("\n\n")
    }
}

fn indented(terms: &[Term]) -> String {
    terms.iter().map(|term| format!("\n  {}", line(term))).collect()
}

fn line(Term { name, about, kind, values }: &Term) -> String {
    let value = if values.is_empty() { (*kind).into() } else { values.join("|") };
    format!("{name}: <{value}> {about}")
}
