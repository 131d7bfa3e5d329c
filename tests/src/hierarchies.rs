//! The screens of a real app, labelled from their hierarchies as a tester would by accepting every suggestion.

use std::path::Path;

use detector::{DEFAULT_MIN_SCORE, Detector};
use device::Node;
use runner::MissReason;
use screen::{Frame, Label, Rect};

use crate::game::Labelled;

pub struct AppScreen {
    pub frame: Frame,
    clickable: Vec<Node>,
}

impl AppScreen {
    /// Those of all the app's traces, in order, less any with the very clickable views of an earlier one.
    pub fn all(traces: &Path, app: &str) -> Vec<Self> {
        let mut screens = Vec::<Self>::new();
        let tasks = std::fs::read_to_string(traces.join("traces.jsonl")).unwrap();
        for task in tasks.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
            for step in task["steps"].as_array().unwrap().iter().filter(|_| task["app"] == app) {
                let screen = Self::open(&traces.join(step["screen"].as_str().unwrap()));
                let places = |screen: &Self| Vec::from_iter(screen.clickable.iter().map(|node| node.bounds));
                if screens.iter().all(|earlier| places(earlier) != places(&screen)) {
                    screens.push(screen);
                }
            }
        }
        screens
    }

    fn open(image: &Path) -> Self {
        let (frame, xml) =
            (Frame::open(image).unwrap(), std::fs::read_to_string(image.with_extension("xml")).unwrap());
        let node = |element: roxmltree::Node| {
            let numbers =
                element.attribute("bounds")?.split(['[', ',', ']']).filter_map(|word| word.parse().ok());
            let [x0, y0, x1, y1] = Vec::from_iter(numbers).try_into().ok()?;
            let bounds = Rect::new(x0, y0, x1, y1).intersection(&frame.size().rect());
            let (class, [id, text, description]) = (element.attribute("class")?.into(), Default::default());
            let node = Node {
                bounds,
                id,
                text,
                description,
                class,
                clickable: true,
                focused: false,
                password: false,
            };
            (element.attribute("clickable")? == "true" && bounds.area() > 0.0).then_some(node)
        };
        let clickable = roxmltree::Document::parse(&xml).unwrap().descendants().filter_map(node).collect();
        Self { frame, clickable }
    }

    /// The detector's boxes, and one for each clickable view that has none.
    pub fn labelled(&self, detector: &Detector) -> Labelled {
        let elements = detector.detect(&self.frame, DEFAULT_MIN_SCORE).unwrap();
        let suggested = |(clue, bounds)| match clue {
            MissReason::Hierarchy(class) => Some(Label::new(class, bounds)),
            _ => None,
        };
        let suggestions =
            runner::unboxed(&self.clickable, &elements, &self.frame).into_iter().filter_map(suggested);
        let found = elements.into_iter().map(|element| Label::new(element.class, element.bounds));
        (self.frame.clone(), found.chain(suggestions).collect())
    }

    /// The boxes; the clickable views that hold most of none; and those of them that show something.
    pub fn count(&self, detector: &Detector) -> [usize; 3] {
        let elements = detector.detect(&self.frame, DEFAULT_MIN_SCORE).unwrap();
        let holds =
            |node: &Node, bounds: &Rect| bounds.intersection(&node.bounds).area() > 0.6 * bounds.area();
        let is_bare = |node: &&Node| !elements.iter().any(|element| holds(node, &element.bounds));
        let visible = runner::unboxed(&self.clickable, &elements, &self.frame).len();
        [elements.len(), self.clickable.iter().filter(is_bare).count(), visible]
    }
}
