//! The real window, driven through WebDriver.

use std::time::{Duration, Instant};

use mockup::{Demo, Theme};
use screen::{Class, Label, Point, Size};
use serde_json::json;
use tapsight_tests::daemon::Android;
use tapsight_tests::{Window, key, until};

use crate::plugged::Plugged;

pub(crate) const DEMO: Size = Size::new(810, 1710);

pub(crate) fn label(demo: &Demo, class: Class, name: &str) -> Label {
    demo.widgets()
        .into_iter()
        .find(|widget| widget.label.class == class && widget.name == name)
        .unwrap()
        .label
}

/// Waits until the detector has found it on the stand-in phone, and gives its place in the window.
fn place(window: &Window, plugged: &Plugged, class: Class, name: &str) -> [f64; 2] {
    let found = window.detected(&plugged.drawn(class, name));
    window.place(
        Point::new(found.x0 + 0.1 * found.width(), found.centre().y),
        plugged.daemon.look(Android::size),
    )
}

#[test]
fn with_no_phone_the_demo_opens_and_a_click_on_a_detected_button_shows_the_next_screen() {
    let (window, mut twin) = (Window::without_adb(&[]).with_elements_listed(), Demo::new(DEMO, Theme::Light));
    window.says("aside", "adb was not found");
    let sign_in = window.detected(&label(&twin, Class::BUTTON, "Sign in"));
    let beside_its_text = window.place(Point::new(sign_in.x0 + 60.0, sign_in.centre().y), DEMO);
    window.driver.hover(beside_its_text);
    until("class and score", || {
        window.driver.text("main output").strip_prefix("Button ").is_some_and(|score| score.ends_with('%'))
    });
    window.driver.hover(window.place(sign_in.centre(), DEMO));
    window.says("main output", "Text");
    window.audit("elements");

    window.driver.click(beside_its_text);
    twin.tap(sign_in.centre());
    window.detected(&label(&twin, Class::BUTTON, "Sign in"));

    let has = |class: &str| window.listed().iter().any(|(listed, _)| listed == class);
    crate::window_sessions::tool(&window, "Filters");
    window.driver.click(window.driver.place_of(".classes button", "Button"));
    until("buttons to be hidden", || !has("Button") && has("Text"));
    let before = window.listed().len();
    window.driver.click(window.driver.place_of("input[type=range]", ""));
    window.driver.keys([key::END]);
    until("fewer elements", || window.listed().len() < before);
}

#[test]
fn a_picked_phone_takes_clicks_keys_text_and_swipes() {
    let plugged = Plugged::new(Android::default());
    let (window, size) = (
        Window::open(&plugged.server.variables(), &[]).with_elements_listed(),
        plugged.daemon.look(Android::size),
    );
    let driver = &window.driver;
    for name in ["Demo phone", "Stand in phone"] {
        driver.click(driver.place_of("[data-device]", name));
        window.says("[aria-current=true]", name);
    }
    let off_centre = place(&window, &plugged, Class::BUTTON, "Sign in");
    driver.hover(off_centre);
    // The first picture is a still, and the video that follows it gets slightly other boxes.
    let (mut seen, mut since) = (json!(null), Instant::now());
    until("the picture to rest", || {
        let now = driver.script("return { ...document.querySelector('main canvas').dataset }", json!([]));
        if std::mem::replace(&mut seen, now) != seen {
            since = Instant::now();
        }
        seen["settled"] == "true" && since.elapsed() > Duration::from_secs(2)
    });
    window.says("main:has([data-settled=true]) output", "Button");
    let centre = window.detected(&plugged.drawn(Class::BUTTON, "Sign in")).centre();
    driver.click(off_centre);
    window.detected(&plugged.drawn(Class::TEXT, "Remember me"));
    let taps = || plugged.inputs().into_iter().filter(|input| input.starts_with("tap")).collect::<Vec<_>>();
    let tapped: Vec<f32> = taps()[0].split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(
        (tapped[0] - centre.x).hypot(tapped[1] - centre.y) < 12.0,
        "{tapped:?} is not the middle, {centre:?}"
    );

    // Where there is no element, the point itself.
    driver.click(window.place(Point::new(300.0, 1000.0), size));
    until("a bare tap", || taps().len() == 2);
    let tapped: Vec<f32> = taps()[1].split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!((tapped[0] - 300.0).hypot(tapped[1] - 1000.0) < 4.0, "{tapped:?}");

    driver.click(window.place(plugged.drawn(Class::TEXT_FIELD, "Email").bounds.centre(), size));
    plugged.drawn(Class::BUTTON, "q");
    driver.keys(['t']);
    window.says("main", "Typing on the phone");
    driver.keys("bob@shop.test".chars().chain([key::TAB, 'h', 'f', key::ENTER, key::ESCAPE]));
    let row = plugged.drawn(Class::IMAGE, "Boston fern").bounds;
    assert_eq!(plugged.daemon.look(|android| android.typed.clone()), "bob@shop.testhf");

    let (low, high) =
        (window.place(Point::new(330.0, 900.0), size), window.place(Point::new(330.0, 700.0), size));
    let scrolled = || row.y0 - plugged.drawn(Class::IMAGE, "Boston fern").bounds.y0;
    driver.drag(low, high, 100);
    until("a drag to scroll", || (scrolled() - 200.0).abs() < 5.0);
    driver.wheel(low, -60);
    until("the wheel to scroll back", || scrolled() < 150.0);
    driver.keys(['h']);
    plugged.drawn(Class::ICON, "Fernway");
}

#[test]
fn the_keyboard_walks_the_elements_and_freezing_stops_input() {
    let plugged = Plugged::new(Android::default());
    let window = Window::open(&plugged.server.variables(), &[]).with_elements_listed();
    let (driver, guest) = (&window.driver, plugged.drawn(Class::BUTTON, "Browse as a guest"));
    window.detected(&guest);
    driver.keys([key::TAB]);
    window.says("main output", "%");
    driver.keys([key::DOWN; 8].into_iter().chain(['f']));
    window.says("main", "Frozen");
    driver.keys([key::ENTER, 'f']);
    until("the thaw", || !driver.text("main").contains("Frozen"));
    driver.keys([key::ENTER]);
    plugged.drawn(Class::TEXT, "Snake plant");
    assert_eq!(plugged.inputs().iter().filter(|input| input.starts_with("tap")).count(), 1);

    plugged.daemon.change(|android| android.unplugged = true);
    window.says("main", "Plug it in");
    until("no boxes", || window.listed().is_empty());
}

#[test]
fn bad_files_and_addresses_are_named_and_the_rest_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let [empty, landscape] = ["<b>empty.png", "landscape.png"].map(|name| folder.path().join(name));
    let demo = Demo::new(Size::new(1600, 1200), Theme::Dark);
    std::fs::write(&empty, "").unwrap();
    std::fs::write(&landscape, demo.frame().to_png()).unwrap();
    let window = Window::without_adb(&["--model", empty.to_str().unwrap()]).with_elements_listed();
    let driver = &window.driver;
    window.says("[role=alert]", "The built-in model is in use");
    until("the demo", || !window.listed().is_empty());

    // WebDriver cannot drag from the desktop, so this is the event that Tauri makes of a drop.
    let drop = "const listeners = __internal_unstable_listeners_object_id__['tauri://drag-drop'];
        for (const id of Object.getOwnPropertyNames(listeners))
            __TAURI_INTERNALS__.runCallback(listeners[id].handlerId, { payload: { paths: args, position: { x: 0, y: 0 } } })";
    driver.script(drop, json!([empty]));
    window.says("[role=alert]", "<b>empty.png: the file is empty");
    window.says("[aria-current=true]", "Demo phone");
    driver.script(drop, json!([landscape]));
    window.says("[aria-current=true]", "landscape.png");
    window.detected(&label(&demo, Class::TEXT, "Plants for every room"));

    driver.click(driver.place_of("button", "Connect over Wi-Fi"));
    driver.click(driver.place_of("input[name=address]", ""));
    driver.keys("the phone".chars().chain([key::ENTER]));
    window.says("dialog", "\"the phone\" is not an address");
    window.audit("Wi-Fi");
}
