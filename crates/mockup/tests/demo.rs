//! The demo app, used as a finger would use it.
#![allow(clippy::unwrap_used)]

use screen::{Class, Size};
use tapsight_mockup::{Demo, Key, Theme};

/// Scrolls until something of this name shows, and taps it.
fn tap(demo: &mut Demo, name: &str) {
    let find = |demo: &Demo| demo.widgets().into_iter().find(|widget| widget.name == name);
    for _ in 0..60 {
        if let Some(widget) = find(demo) {
            return demo.tap(widget.label.bounds.centre());
        }
        demo.drag(-0.1 * demo.size().height as f32);
    }
    panic!("no {name} at {:?}", demo.size());
}

fn shows(demo: &Demo, name: &str) -> bool {
    demo.widgets().iter().any(|widget| widget.name == name)
}

#[test]
fn an_order_can_be_placed_at_any_size() {
    for size in [Size::new(320, 568), Size::new(1080, 2400), Size::new(1536, 2048), Size::new(1920, 1080)] {
        let demo = &mut Demo::new(size, Theme::Light);
        ["Sign in", "Email", "a", "@", "Shift", "B", "c"].into_iter().for_each(|name| tap(demo, name));
        assert!(shows(demo, "a@Bc"));
        demo.press(Key::Enter);
        demo.type_text("secret");
        demo.press(Key::Enter);
        ["Agave", "Add to cart", "View cart (1)", "More", "Check out", "Street"]
            .into_iter()
            .for_each(|name| tap(demo, name));
        for _ in 0..2 {
            demo.type_text("Elm");
            demo.press(Key::Enter);
        }
        tap(demo, "Place order");
        assert!(shows(demo, "Accept the terms to order"));
        ["I accept the terms", "Place order", "Browse plants", "Account", "Orders"]
            .into_iter()
            .for_each(|name| tap(demo, name));
        assert!(shows(demo, "$45.00"));
    }
}

#[test]
fn the_app_has_every_class_a_dark_theme_and_a_dialog() {
    let (demo, mut classes) = (&mut Demo::new(Size::new(380, 800), Theme::Light), vec![]);
    for name in
        ["Browse as a guest", "Search", "Back", "Account", "Settings", "Dark theme", "Back", "Sign out"]
    {
        tap(demo, name);
        classes.extend(demo.widgets().into_iter().map(|widget| widget.label.class));
        if name == "Search" {
            demo.press(Key::Back);
        }
    }
    assert!(Class::STANDARD.iter().all(|class| classes.contains(class)));
    assert!(shows(demo, "Sign out?") && !shows(demo, "Settings"));
    tap(demo, "Sign out");
    assert_eq!(demo.frame(), Demo::new(demo.size(), Theme::Dark).frame());
    assert_ne!(demo.frame(), Demo::new(demo.size(), Theme::Light).frame());
}

#[test]
fn a_label_is_tight_around_its_ink() {
    let demo = Demo::new(Size::new(760, 1600), Theme::Light);
    let bounds = demo
        .widgets()
        .into_iter()
        .find(|widget| widget.name == "Plants for every room")
        .unwrap()
        .label
        .bounds;
    let painted_over = |margin: f32| {
        let mut frame = demo.frame();
        frame.fill(&bounds.grown(margin), [255; 3]);
        frame
    };
    assert_eq!(painted_over(1.0), painted_over(10.0));
    assert_ne!(painted_over(-2.0), painted_over(10.0));
}
