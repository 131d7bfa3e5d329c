//! The screens of a real app, labelled from their hierarchies as a tester would by accepting every suggestion.

use std::path::Path;

use detector::{DEFAULT_MIN_SCORE, Detector};
use device::Node;
use runner::MissReason;
use screen::{Element, Frame, Label, Rect};

use crate::game::Labelled;

const SYSTEM_UI: &str = "com.android.systemui";
const DRAWING_VIEWS: [&str; 6] = ["Text", "Image", "Button", "Switch", "CheckBox", "Radio"];

pub struct AppScreen {
    pub frame: Frame,
    clickable: Vec<Node>,
    /// Those of them that are not Android's navigation bar.
    own: Vec<Node>,
    /// The views that hold no other, and are of a kind that draws something.
    leaves: Vec<Node>,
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
            (bounds.area() > 0.0).then_some(node)
        };
        let document = roxmltree::Document::parse(&xml).unwrap();
        let views = |wanted: fn(&roxmltree::Node) -> bool| {
            document.descendants().filter(wanted).filter_map(node).collect()
        };
        let clickable = views(|view| view.attribute("clickable") == Some("true"));
        let own = views(|view| {
            view.attribute("clickable") == Some("true") && view.attribute("package") != Some(SYSTEM_UI)
        });
        let leaves = views(|view| {
            let class = view.attribute("class").unwrap_or_default();
            view.first_element_child().is_none()
                && view.attribute("package") != Some(SYSTEM_UI)
                && DRAWING_VIEWS.iter().any(|kind| class.contains(kind))
        });
        Self { frame, clickable, own, leaves }
    }

    /// A box around the ink of each innermost view. No detector has a part in these labels.
    pub fn by_views(&self) -> Labelled {
        (self.frame.clone(), self.suggestions(&self.leaves, &[]))
    }

    fn suggestions(&self, views: &[Node], elements: &[Element]) -> Vec<Label> {
        let suggested = |(reason, bounds)| match reason {
            MissReason::Hierarchy(class) => Some(Label::new(class, bounds)),
            _ => None,
        };
        runner::unboxed(views, elements, &self.frame).into_iter().filter_map(suggested).collect()
    }

    /// The detector's boxes, and one for each clickable view that has none.
    pub fn labelled(&self, detector: &Detector) -> Labelled {
        let elements = detector.detect(&self.frame, DEFAULT_MIN_SCORE).unwrap();
        let suggestions = self.suggestions(&self.clickable, &elements);
        let found = elements.into_iter().map(|element| Label::new(element.class, element.bounds));
        (self.frame.clone(), found.chain(suggestions).collect())
    }

    /// The boxes; the clickable views that hold most of none; and those of them that are the app's own and show something.
    pub fn count(&self, detector: &Detector) -> [usize; 3] {
        let elements = detector.detect(&self.frame, DEFAULT_MIN_SCORE).unwrap();
        let holds =
            |node: &Node, bounds: &Rect| bounds.intersection(&node.bounds).area() > 0.6 * bounds.area();
        let is_bare = |node: &&Node| !elements.iter().any(|element| holds(node, &element.bounds));
        let visible = runner::unboxed(&self.own, &elements, &self.frame).len();
        [elements.len(), self.clickable.iter().filter(is_bare).count(), visible]
    }
}
