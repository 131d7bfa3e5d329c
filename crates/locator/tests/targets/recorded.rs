//! Recorded in one theme and size, and found in others.

use mockup::Theme::{Dark, Light};

use super::*;

const GUEST: &str = "Browse as a guest";
const JOURNEY: [&str; 31] = [
    "Sign in",
    "Email",
    "+ann@example.com",
    "Password",
    "+hunter22",
    "Remember me",
    "Sign in",
    "Sun",
    "All",
    "Add@Aloe vera",
    "Image:Monstera",
    "Favourite",
    "Back",
    "Icon:Cart",
    "More",
    "Check out",
    "Street",
    "+1 Elm Row",
    "Back",
    "Back",
    "Icon:Account",
    "Text:Settings",
    "Switch:Save data",
    "Inches",
    "Text:Centimetres",
    "Back",
    "Text:Sign out",
    "Cancel",
    "Icon:Sign out",
    "Button:Sign out",
    GUEST,
];

fn replay(perception: &'static Perception) {
    let mut recorded = Demo::new(Size::new(900, 1800), Light);
    let mut replays =
        [(SMALL, Dark), (TALL, Dark), (TABLET, Light)].map(|(size, theme)| Demo::new(size, theme));
    let mut failures = vec![];
    for step in JOURNEY {
        let target = (!step.starts_with('+')).then(|| record(perception, &recorded, step));
        act(&mut recorded, step);
        for demo in &mut replays {
            let search = target.as_ref().map(|target| view(perception, demo).find(target).unwrap());
            let failed = search.filter(|search| !lands(search, demo, step));
            failures.extend(failed.map(|search| format!("{step} at {:?}: {search:?}", demo.size())));
            act(demo, step);
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_journey_replays_in_other_themes_and_sizes() {
    replay(&READING);
}

#[test]
fn a_journey_replays_without_the_text_model() {
    replay(&UNREADING);
}

#[test]
fn a_description_has_the_words_that_a_person_would_write() {
    let (shop, settings) =
        (after(TALL, Light, &[GUEST]), after(TALL, Light, &[GUEST, "Account", "Settings"]));
    for (demo, name, text, near) in [
        (&Demo::new(TALL, Light), "Sign in", Some("Sign in"), None),
        (&shop, "Add@Peace lily", Some("Add"), Some("Peace lily")),
        (&shop, "Icon:Account", Some("Account"), None),
        (&settings, "Switch:Save data", None, Some("Save data")),
    ] {
        let target = record(&READING, demo, name);
        assert_eq!(
            (target.text.as_deref(), target.near().and_then(|near| near.text.as_deref())),
            (text, near)
        );
    }
}

#[test]
fn a_twin_is_told_by_its_row_and_no_other_stands_in() {
    for perception in both() {
        let target = record(perception, &after(TALL, Light, &[GUEST]), "Add@Peace lily");
        let mut demo = after(SMALL, Dark, &[GUEST]);
        assert_absent(perception, &demo, &target);
        demo.drag(-600.0);
        assert_finds(perception, &demo, &target, "Add@Peace lily");
        act(&mut demo, "Add@Peace lily");
        assert_absent(perception, &demo, &target);
    }
}

#[test]
fn two_copies_of_a_target_and_its_surroundings_are_ambiguous() {
    let demo = Demo::new(SMALL, Light);
    let half = demo.frame().cropped(&Rect::new(0.0, 640.0, 720.0, 1280.0));
    let twice = Arc::new(Frame::new(SMALL, half.rgb().repeat(2)));
    for perception in both() {
        let search = on(perception, twice.clone()).find(&record(perception, &demo, "Sign in")).unwrap();
        assert!(matches!(&search, Search::Ambiguous(all) if all.len() == 2), "{search:?}");
    }
}

#[test]
fn what_is_behind_a_dialog_is_dimmed() {
    for perception in both() {
        let account = after(SMALL, Light, &[GUEST, "Account"]);
        let targets =
            ["Text:Orders", "Text:Sign out", "Text:Shop"].map(|name| record(perception, &account, name));
        for theme in [Light, Dark] {
            let covered = view(perception, &after(TALL, theme, &[GUEST, "Account", "Sign out"]));
            for target in [&targets[0], &targets[2]] {
                let search = covered.find(target).unwrap();
                assert!(matches!(search, Search::Dimmed(_)), "{:?} in {theme:?}: {search:?}", target.text);
            }
            // The dialog has a button of the same words.
            assert!(!matches!(covered.find(&targets[1]).unwrap(), Search::Found { .. }));
        }
    }
}

#[test]
fn what_is_on_another_page_is_absent() {
    for perception in both() {
        let shop = after(SMALL, Light, &[GUEST]);
        let page = after(SMALL, Light, &[GUEST, "Monstera"]);
        for name in ["Add@Monstera", "Search", "Sun"] {
            assert_absent(perception, &page, &record(perception, &shop, name));
        }
        let form = after(SMALL, Light, &["Sign in"]);
        assert_absent(
            perception,
            &after(SMALL, Light, &[GUEST, "Search"]),
            &record(perception, &form, "Email"),
        );
    }
}

#[test]
fn a_toggle_is_found_in_either_state() {
    for perception in both() {
        let mut demo = after(SMALL, Light, &[GUEST, "Account", "Settings"]);
        for name in [
            "Switch:Save data",
            "Switch:Watering reminders",
            "Check Box:Share usage data",
            "Radio Button:Inches",
        ] {
            let target = record(perception, &demo, name);
            act(&mut demo, name);
            assert_finds(perception, &demo, &target, name);
        }
    }
}

#[test]
fn a_field_is_found_whatever_it_shows() {
    let empty = after(SMALL, Light, &["Sign in"]);
    let filled = after(TALL, Dark, &["Sign in", "Email", "+ann@example.com", "Password", "+hunter22"]);
    for perception in both() {
        for name in ["Email", "Password"] {
            assert_finds(perception, &filled, &record(perception, &empty, name), name);
            assert_finds(perception, &empty, &record(perception, &filled, name), name);
        }
    }
}

#[test]
fn a_value_is_found_and_read_when_it_has_changed() {
    let cart = |size, theme, more: &[&str]| {
        after(size, theme, &[&[GUEST, "Add@Monstera", "Icon:Cart"], more].concat())
    };
    let then = cart(SMALL, Light, &[]);
    let target =
        describe(&view(&READING, &then).screen, place(&then, "$34.00@Subtotal").centre(), Purpose::Value)
            .unwrap();
    assert!(
        target.text.is_none()
            && target.near().and_then(|near| near.text.as_deref()) == Some("Subtotal")
            && target.unedited_look().is_some()
    );
    let now = view(&READING, &cart(TALL, Dark, &["More", "More"]));
    let Search::Found { candidate, .. } = now.find_value(&target).unwrap() else { panic!("not found") };
    assert_eq!(now.screen.read(&candidate.bounds).unwrap(), "$102.00");
}

#[test]
fn what_the_detector_misses_is_found_by_its_look() {
    let shipped = Model::shipped();
    let untrained = shipped.reset(1).unwrap();
    let blind = Box::leak(Box::new(Perception::new(Arc::new(Detector::new(&untrained).unwrap()), None)));
    let (recorded, replayed) = (after(SMALL, Light, &[GUEST]), after(TALL, Dark, &[GUEST]));
    for name in ["Search", "Shade", "Add@Aloe vera"] {
        assert!(!record(&UNREADING, &recorded, name).look.unwrap().was_missed(), "{name}");
        let target = record(blind, &recorded, name);
        assert!(target.look.as_ref().unwrap().was_missed(), "{name}");
        assert_finds(blind, &replayed, &target, name);
    }
}

#[test]
fn strange_surroundings_are_not_familiar() {
    let welcome = Demo::new(SMALL, Light);
    let target = record(&READING, &welcome, "Sign in");
    for (demo, expected) in [(welcome, true), (after(SMALL, Light, &["Sign in"]), false)] {
        let search = view(&READING, &demo).find(&target).unwrap();
        assert!(matches!(search, Search::Found { familiar, .. } if familiar == expected), "{search:?}");
    }
}

#[test]
fn a_bare_spot_beside_an_edge_or_a_text_is_found_on_its_own_screen() {
    for (step, [x, y]) in
        [("Account", [126.0, 159.0]), ("Cart", [362.0, 674.0]), ("Monstera", [259.0, 1109.0])]
    {
        let demo = after(SMALL, Theme::Light, &["Browse as a guest", step]);
        let search = view(&READING, &demo).find(&record_at(&READING, &demo, Point::new(x, y))).unwrap();
        let is_there = |point: Point| (point.x - x).hypot(point.y - y) < 8.0;
        assert!(
            matches!(&search, Search::Found { candidate, .. } if is_there(candidate.point)),
            "{search:?}"
        );
    }
}
