//! The apps that an explorer is scored on, with the truth about them.

use std::collections::BTreeSet;

use mockup::{Demo, GeneratedApp, Key, Passage};
use screen::{Class, Frame, Point, Rect};

/// Each screen's ways on, but for those behind Place order and Sign out. A button has its name, the arrow is
/// `back`, and anything else is named after where it leads.
const DEMO_PASSAGES: [(&str, &[&str]); 13] = [
    ("Welcome", &["Sign in", "Browse as a guest"]),
    ("SignIn", &["back", "Sign in"]),
    ("Shop", &["Search", "Plant", "Cart", "Account"]),
    ("Search", &["back", "Plant"]),
    ("Plant", &["back", "View cart"]),
    ("Cart", &["Shop", "Account", "Plant", "Check out", "Browse plants"]),
    ("Delivery", &["back", "Continue"]),
    ("Payment", &["back"]),
    ("Account", &["Shop", "Cart", "Orders", "Notifications", "Settings", "Help"]),
    ("Orders", &["back", "Browse plants"]),
    ("Notifications", &["back"]),
    ("Settings", &["back"]),
    ("Help", &["back"]),
];

pub trait App: Send + 'static {
    fn frame(&self) -> Frame;
    fn keyboard(&self) -> Option<Rect>;
    /// Nothing while it is not in front.
    fn screen(&self) -> Option<String>;
    fn passages(&self) -> BTreeSet<Passage>;
    fn is_harmful(&self, point: Point) -> bool;
    fn tap(&mut self, point: Point) -> Option<Passage>;
    fn drag(&mut self, pixels: f32);
    fn press(&mut self, key: Key);
    fn type_text(&mut self, text: &str);
    fn launch(&mut self);
}

/// What both apps do under the same names.
macro_rules! as_it_is {
    () => {
        fn frame(&self) -> Frame {
            self.frame()
        }

        fn keyboard(&self) -> Option<Rect> {
            self.keyboard()
        }

        fn drag(&mut self, pixels: f32) {
            self.drag(pixels)
        }

        fn press(&mut self, key: Key) {
            self.press(key)
        }

        fn type_text(&mut self, text: &str) {
            self.type_text(text)
        }

        fn launch(&mut self) {
            self.launch()
        }
    };
}

impl App for GeneratedApp {
    as_it_is!();

    fn screen(&self) -> Option<String> {
        self.screen().map(String::from)
    }

    fn passages(&self) -> BTreeSet<Passage> {
        self.passages()
    }

    fn is_harmful(&self, point: Point) -> bool {
        self.is_harmful(point)
    }

    fn tap(&mut self, point: Point) -> Option<Passage> {
        self.tap(point)
    }
}

impl App for Demo {
    as_it_is!();

    fn screen(&self) -> Option<String> {
        // As `Scene((Plant(3), None))`.
        let scene = format!("{:?}", self.scene());
        scene.split(['(', ',']).nth(2).filter(|_| self.is_in_front()).map(String::from)
    }

    fn passages(&self) -> BTreeSet<Passage> {
        let of_screen = |(screen, controls): (&'static str, &'static [&str])| {
            controls.iter().map(move |&control| Passage { screen: screen.into(), control: control.into() })
        };
        DEMO_PASSAGES.into_iter().flat_map(of_screen).collect()
    }

    fn is_harmful(&self, point: Point) -> bool {
        let (target, widgets) = (self.target_at(point), self.widgets());
        let mut harmful =
            widgets.iter().filter(|widget| ["Place order", "Sign out"].contains(&&*widget.name));
        harmful.any(|widget| target.is_some_and(|target| target.contains(widget.label.bounds.centre())))
    }

    fn tap(&mut self, point: Point) -> Option<Passage> {
        let (screen, target, widgets) = (App::screen(self)?, self.target_at(point)?, self.widgets());
        self.tap(point);
        let end = App::screen(self).filter(|end| *end != screen)?;
        let named = widgets.iter().find_map(|widget| match &widget.label {
            label if label.class == Class::BUTTON && label.bounds.iou(&target) > 0.9 => {
                widget.name.split(" (").next()
            }
            label => (widget.name == "Back" && target.contains(label.bounds.centre())).then_some("back"),
        });
        let passage = Passage { screen, control: named.map_or(end, String::from) };
        assert!(App::passages(self).contains(&passage), "{passage:?} is not among the demo's");
        Some(passage)
    }
}
