//! From a miss to a model that boxes the element, in the real window.
//! A program of its own, since retraining goes by the clock and must not share it with other tests.
#![cfg(target_os = "linux")]

use screen::{Class, Size};
use tapsight_tests::{Window, key, reached, tapped_last, until};

const DEMO: Size = Size::new(810, 1710);
const SETTINGS: &str = "Browse as a guest/Account/Settings";

#[test]
fn a_miss_is_corrected_retrained_adopted_and_boxed() {
    let workspace = tempfile::tempdir().unwrap();
    let window =
        Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]).with_elements_listed();
    let driver = &window.driver;
    driver.click(driver.place_of("[data-device=game]", ""));
    driver.place_of("[data-device=game].on", "");
    for way in ["Browse as a guest", "Browse as a guest/Account", SETTINGS] {
        let found = window.detected(&tapped_last(way, DEMO));
        driver.place_of("canvas[data-settled=true]", "");
        driver.click(window.place(found.centre(), DEMO));
    }
    let last = |class| reached(SETTINGS, DEMO).1.into_iter().rfind(|label| label.class == class).unwrap();
    window.detected(&last(Class::ICON));
    driver.place_of("canvas[data-settled=true]", "");
    let lever = last(Class::SWITCH);
    let is_boxed =
        || window.listed().iter().any(|(class, bounds)| class == "Switch" && bounds.iou(&lever.bounds) > 0.5);
    assert!(window.listed().iter().all(|(_, bounds)| !bounds.contains(lever.bounds.centre())));

    driver.click(window.place(lever.bounds.centre(), DEMO));
    until("the miss to be kept", || {
        let records = workspace.path().join("frames").read_dir().into_iter().flatten().flatten();
        records
            .filter_map(|record| std::fs::read_to_string(record.path()).ok())
            .any(|record| record.contains("\"click\""))
    });
    driver.click(window.place(lever.bounds.centre(), DEMO));
    driver.chord(key::CONTROL, '2');
    window.says("[aria-label=Queue] .on", "A click hit no box");
    window.says("[aria-label=Suggestions]", "Accept (Enter)");
    driver.keys(['7']);
    window.says("[aria-label=Suggestions]", "Add Switch");
    window.says("[aria-label=Queue] .on", "Partly reviewed");

    // A slow machine gets further with more time.
    let mut minutes = ["0.4", "1", "1.3"].into_iter().enumerate();
    while let (false, Some((index, minutes))) = (is_boxed(), minutes.next()) {
        driver.chord(key::CONTROL, '3');
        window.says("main", "partly reviewed");
        driver.click(driver.place_in("main input", [0.2, 0.5]));
        driver.chord(key::CONTROL, 'a');
        driver.keys(minutes.chars().chain([key::ENTER]));
        window.says("main", " left");
        window.says("article h1", &format!("Model {}", index + 1));
        window.says("article", "Too few frames to tell");
        driver.keys(['a']);
        window.says("article", "In use");
        driver.chord(key::CONTROL, '1');
        std::thread::sleep(std::time::Duration::from_secs(2));
        driver.place_of("canvas[data-settled=true]", "");
    }
    assert!(is_boxed(), "{:?}", window.listed());

    driver.chord(key::CONTROL, '3');
    driver.click(driver.place_of("aside button", "Built-in"));
    driver.click(driver.place_of("article button", "Go back"));
    window.says("article", "In use");
    driver.chord(key::CONTROL, '1');
    until("the built-in model's boxes", || !window.listed().is_empty() && !is_boxed());
}
