//! YOLO's label files: a box a line, as `class x y width height` in fractions of the image.

use screen::{Class, Label, Point, Rect};

/// Exporters round, so a box at the edge may reach a little past it.
const SLACK: f32 = 0.01;

/// The labels in fractions of the image, or the first bad line's number and problem.
pub(crate) fn parse(text: &str, classes: &[Class]) -> Result<Vec<Label>, (usize, String)> {
    let mut labels = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let label = parse_line(line, classes).map_err(|problem| (index + 1, problem))?;
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    Ok(labels)
}

fn parse_line(line: &str, classes: &[Class]) -> Result<Label, String> {
    let number = |word: &str| {
        word.parse()
            .map_err(|_| format!("{word:?} is not a number. Write numbers like 0.25, with spaces between"))
    };
    let numbers = line.split_whitespace().map(number).collect::<Result<Vec<f32>, _>>()?;
    let [index, x, y, width, height] = numbers[..] else {
        return Err(format!("found {} numbers. Write five: class, x, y, width and height", numbers.len()));
    };
    let Some(class) = classes.get(index as usize).filter(|_| index >= 0.0 && index.fract() == 0.0) else {
        return Err(format!(
            "there is no class {index}. Use 0 to {}, or add it to `names`",
            classes.len() - 1
        ));
    };
    if ![x, y, width, height].iter().all(|value| (0.0..=1.0 + SLACK).contains(value)) {
        return Err("a value is outside 0 to 1. Divide pixels by the image's width and height".into());
    }
    let bounds = Rect::around(Point::new(x, y), width, height).intersection(&Rect::new(0.0, 0.0, 1.0, 1.0));
    if bounds.area() == 0.0 {
        return Err("the box has no area. Give it a width and a height, or delete the line".into());
    }
    Ok(Label { class: class.clone(), bounds })
}
