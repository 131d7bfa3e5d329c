//! The accessibility tree, by `uiautomator`. It fails under animation and still exits with 0, so only
//! what it wrote counts.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use device::{Geometry, Node};
use screen::Rect;

use crate::shell::Shell;

const LIMIT: Duration = Duration::from_secs(5);

pub(crate) fn dump(shell: &Shell, geometry: Geometry) -> Option<Vec<Node>> {
    // A new name each time, so that a failed dump cannot be mistaken for an earlier one.
    static DUMPS: AtomicU32 = AtomicU32::new(0);
    let file = format!(
        "/data/local/tmp/tapsight-{}-{}.xml",
        std::process::id(),
        DUMPS.fetch_add(1, Ordering::Relaxed)
    );
    let command = format!("timeout {} uiautomator dump {file}; cat {file}; rm -f {file}", LIMIT.as_secs());
    parse(&String::from_utf8_lossy(&shell.run(&command, LIMIT).ok()?), geometry)
}

/// In the order of the dump, so parents come first. Views with no area on the display are left out.
fn parse(text: &str, geometry: Geometry) -> Option<Vec<Node>> {
    let xml = well_formed(text.get(text.find("<?xml")?..=text.rfind('>')?)?);
    let document = roxmltree::Document::parse(&xml).ok()?;
    let rotation = document.root_element().attribute("rotation");
    if rotation.is_some_and(|turns| turns.parse() != Ok(geometry.quarter_turns)) {
        return None;
    }
    let nodes: Vec<_> = document.descendants().filter_map(|element| node(element, geometry)).collect();
    (!nodes.is_empty()).then_some(nodes)
}

fn node(element: roxmltree::Node, geometry: Geometry) -> Option<Node> {
    let numbers =
        element.attribute("bounds")?.split(['[', ',', ']']).filter_map(|word| word.parse::<i32>().ok());
    let [x0, y0, x1, y1] = numbers.map(|number| number as f32).collect::<Vec<_>>().try_into().ok()?;
    let shown = Rect::new(x0, y0, x1, y1).intersection(&geometry.display.rect());
    let words = |name: &str| element.attribute(name).unwrap_or_default().to_owned();
    let is = |name: &str| element.attribute(name) == Some("true");
    (shown.area() > 0.0).then(|| Node {
        bounds: geometry.picture_from_display().rect(&shown),
        id: words("resource-id"),
        text: if is("password") { String::new() } else { words("text") },
        description: words("content-desc"),
        class: words("class"),
        clickable: is("clickable"),
        focused: is("focused"),
        password: is("password"),
    })
}

/// Android writes an emoji as two references to UTF-16 halves, and lets control characters through.
/// XML allows neither.
fn well_formed(mut rest: &str) -> String {
    let allowed = |letter: char| matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    let mut xml = String::new();
    while let Some(letter) = rest.chars().next() {
        let mut units = Vec::new();
        while let Some((unit, after)) = reference(rest) {
            units.push(unit);
            rest = after;
        }
        if units.is_empty() {
            xml.push(if allowed(letter) { letter } else { char::REPLACEMENT_CHARACTER });
            rest = &rest[letter.len_utf8()..];
        }
        for letter in char::decode_utf16(units) {
            let letter = letter.ok().filter(|&letter| allowed(letter)).unwrap_or(char::REPLACEMENT_CHARACTER);
            xml += &format!("&#{};", u32::from(letter));
        }
    }
    xml
}

fn reference(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.strip_prefix("&#")?.split_once(';')?;
    Some((digits.parse().ok()?, rest))
}

#[cfg(test)]
mod tests {
    use screen::Size;

    use super::*;

    const HALF: Geometry =
        Geometry { frame: Size::new(50, 100), display: Size::new(100, 200), quarter_turns: 0 };

    fn dump_of(attributes: &str) -> String {
        format!(
            "UI hierchary dumped to: a.xml\n<?xml version='1.0'?><hierarchy rotation=\"0\"><node {attributes}/></hierarchy>"
        )
    }

    #[test]
    fn text_that_xml_forbids_is_mended_and_bounds_are_the_pictures() {
        let dump = dump_of(
            "text=\"&#55357;&#56395;&#10;&#55357;a&#0;\u{1}&amp;#1;&#128075;\" bounds=\"[-20,10][40,900]\"",
        );
        let [node] = &parse(&dump, HALF).unwrap()[..] else { panic!() };
        assert_eq!(node.text, "👋\n\u{fffd}a\u{fffd}\u{fffd}&#1;👋");
        assert_eq!(node.bounds, Rect::new(0.0, 5.0, 20.0, 100.0));
    }

    #[test]
    fn a_dump_that_failed_is_cut_short_or_is_of_another_rotation_is_none() {
        let dump = dump_of("text=\"hunter2\" password=\"true\" bounds=\"[0,0][9,9]\"");
        assert_eq!(parse(&dump, HALF).unwrap()[0].text, "");
        assert_eq!(parse(&dump, Geometry { quarter_turns: 2, ..HALF }), None);
        for text in [
            "ERROR: could not get idle state.",
            "> <?xml",
            &dump[..dump.len() - 3],
            &dump_of("bounds=\"[0,0][0,0]\""),
        ] {
            assert_eq!(parse(text, HALF), None);
        }
    }

    #[test]
    fn fuzz_a_view_is_on_the_picture() {
        let dump = dump_of("text=\"&#55357;&#56395;a&amp;\" clickable=\"true\" bounds=\"[-20,10][40,900]\"");
        mangle::texts(5000, &[dump], |text| {
            let is_on_it = |node: Node| node.bounds.intersection(&HALF.frame.rect()) == node.bounds;
            assert!(parse(text, HALF).into_iter().flatten().all(is_on_it));
        });
    }
}
