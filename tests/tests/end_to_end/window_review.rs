//! Correcting a frame in the real window.

use mockup::{Demo, Theme, Widget};
use screen::{Class, Rect, Size};
use serde_json::{Value, json};
use tapsight_tests::{Window, eventually, key, reached, until};

use crate::command_line::tapsight;
use crate::window::DEMO;

#[test]
fn a_frame_is_corrected_by_mouse_and_by_keys_and_each_edit_is_saved() {
    let workspace = tempfile::tempdir().unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    driver.click(driver.place_of("[data-device=game]", ""));
    driver.place_of("[data-device=game].on", "");
    driver.keys(['m']);
    window.says(".toast", "Kept for review");
    driver.chord(key::CONTROL, '2');
    window.says("[aria-label=Queue]", "You flagged it");
    let id = eventually("the frame", || {
        let id = driver.script("return document.querySelector('canvas')?.dataset.frame", json!([]));
        id.as_str().map(String::from)
    });
    let record = || -> Value {
        serde_json::from_slice(&std::fs::read(workspace.path().join(format!("frames/{id}.json"))).unwrap())
            .unwrap()
    };
    let corrected = |class: &str| {
        let record = record();
        let own = record["annotations"]
            .as_array()?
            .iter()
            .find(|each| each["class"] == class && each["standing"] == "corrected");
        serde_json::from_value::<Rect>(own?["box"].clone()).ok()
    };
    let place =
        |x: f32, y: f32| driver.place_in("rect.frame", [x / DEMO.width as f32, y / DEMO.height as f32]);

    let picture = reached("", DEMO).1.into_iter().find(|label| label.class == Class::IMAGE).unwrap().bounds;
    driver.keys([key::ESCAPE]);
    driver.drag(place(picture.x0 - 20.0, picture.y0 + 8.0), place(picture.x1 + 15.0, picture.y1 + 20.0), 0);
    until("the drawn box", || record()["annotations"] != json!([]));
    driver.keys(['7']);
    let drawn = eventually("a switch", || corrected("Switch"));
    assert!(drawn.iou(&picture) > 0.97, "{drawn:?} for {picture:?}");

    driver.drag(place(drawn.x1, drawn.y1), place(drawn.x1 - 200.0, drawn.y1 - 200.0), 0);
    let small = eventually("a smaller box", || corrected("Switch").filter(|now| now.x1 < drawn.x1 - 150.0));
    assert_eq!((small.x0, small.y0), (drawn.x0, drawn.y0));
    driver.chord(key::SHIFT, key::RIGHT);
    until("a moved box", || {
        corrected("Switch").is_some_and(|now| now.x0 > small.x0 && now.width() == small.width())
    });
    driver.chord(key::CONTROL, 'z');
    driver.chord(key::CONTROL, 'z');
    until("two steps undone", || corrected("Switch") == Some(drawn));
    driver.chord(key::CONTROL, 'y');
    until("one redone", || corrected("Switch") == Some(small));

    let width =
        || driver.place_in("rect.frame", [1.0, 0.0])[0] - driver.place_in("rect.frame", [0.0, 0.0])[0];
    let whole = width();
    driver.keys(['+', 'd', 'k']);
    driver.place_of("dialog input", "");
    driver.keys("<b>Slider".chars().chain([key::ENTER]));
    eventually("a class of one's own", || corrected("<b>Slider"));
    window.says(".classes", "<b>Slider");
    window.audit("review");
    assert!(width() > 1.4 * whole);
    driver.keys([key::DELETE]);
    until("its deletion", || corrected("<b>Slider").is_none());

    assert_eq!(record()["complete"], false);
    driver.keys(['c', 'x']);
    until("a complete frame", || record()["complete"] == true);
    window.says("[aria-label=Queue]", "Complete");
    until("the miss to be shown", || {
        driver
            .script("return document.querySelector('main svg').textContent", json!([]))
            .to_string()
            .contains("Switch")
    });
    driver.keys(['q']);
    driver.click(driver.place_of("dialog button", "Discard"));
    window.says("main", "Nothing to review yet");
    window.audit("review, empty");
    assert_eq!(workspace.path().join("frames").read_dir().unwrap().count(), 0);
}

#[test]
fn an_icon_is_taught_renamed_and_forgotten() {
    let workspace = tempfile::tempdir().unwrap();
    let shop = |size, theme| {
        let mut demo = Demo::new(size, theme);
        assert!(demo.open_link("fernway://shop"));
        demo
    };
    let (demo, frames) = (shop(DEMO, Theme::Light), workspace.path().join("frames"));
    let record = json!({
        "version": 1, "extension": "png", "size": DEMO, "spots": [{ "reason": "flagged" }], "seen": 1,
        "annotations": [], "complete": false, "revision": 0, "changed": 0,
    });
    std::fs::create_dir(&frames).unwrap();
    std::fs::write(frames.join("shop.png"), demo.frame().to_png()).unwrap();
    std::fs::write(frames.join("shop.json"), record.to_string()).unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    driver.click(driver.place_of("header button", "Review"));
    driver.place_of("canvas[data-frame]", "");

    // The storefront has none of the built-in names.
    let is_storefront = |widget: &Widget| widget.label.class == Class::ICON && widget.name == "Shop";
    let at = demo.widgets().into_iter().find(is_storefront).unwrap().label.bounds.centre();
    driver.click(driver.place_in("rect.frame", [at.x / DEMO.width as f32, at.y / DEMO.height as f32]));
    let name = |typed: &str, answer: (&str, &str)| {
        driver.keys(['i']);
        driver.place_of("dialog input", "");
        driver.keys([key::DELETE].into_iter().chain(typed.chars()).chain([key::ENTER]));
        window.says(answer.0, answer.1);
    };
    let in_another_theme_and_size = || {
        let frame = shop(Size::new(720, 1520), Theme::Dark).frame();
        std::fs::write(workspace.path().join("shop.png"), frame.to_png()).unwrap();
        let ran = tapsight(workspace.path(), "detect shop.png --icons .");
        let elements = ran.lines[0]["elements"].as_array().unwrap();
        let mut names = Vec::from_iter(elements.iter().filter_map(|element| element["icon"].as_str()));
        names.sort();
        names.join(", ")
    };

    name("../up", ("dialog", "cannot name an icon"));
    driver.keys([key::ESCAPE]);
    name(" My  Shop", (".toast", "“my shop”"));
    assert_eq!(in_another_theme_and_size(), "cart, my shop, profile, search");
    name("store", (".toast", "“store”"));
    assert_eq!(in_another_theme_and_size(), "cart, profile, search, store");
    name("", (".toast", "has no name"));
    assert_eq!(workspace.path().join("icons").read_dir().unwrap().count(), 0);
}
