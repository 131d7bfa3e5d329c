//! Sessions in the real window.

use mockup::{Demo, Theme};
use screen::{Class, Point};
use serde_json::json;
use tapsight_tests::{Window, key, until};

use crate::window::{DEMO, label};

pub(crate) fn press(window: &Window, text: &str) {
    window.driver.click(window.driver.place_of("button:enabled", text));
}

pub(crate) fn tool(window: &Window, name: &str) {
    window.driver.click(window.driver.place_of(&format!("button[aria-label='{name}']:enabled"), ""));
}

fn steps(window: &Window) -> Vec<String> {
    window.driver.text(".sentence").lines().map(String::from).collect()
}

/// Where the text `name` is in the window, once the detector has a box there. The twin is tapped too.
pub(crate) fn on_screen(window: &Window, twin: &mut Demo, name: &str) -> [f64; 2] {
    let centre: Point = label(twin, Class::TEXT, name).bounds.centre();
    let place = window.place(centre, DEMO);
    window.driver.hover(place);
    until(name, || window.driver.text("main:has([data-settled=true]) output").starts_with("Text"));
    twin.tap(centre);
    place
}

#[test]
fn a_test_is_recorded_edited_run_and_mended() {
    let workspace = tempfile::tempdir().unwrap();
    let (window, mut twin) = (
        Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]),
        Demo::new(DEMO, Theme::Light),
    );
    let driver = &window.driver;
    window.says("aside", "No tests yet");
    press(&window, "Record");
    window.says(".sentence", "Launch");
    for name in ["Sign in", "Password"] {
        driver.click(on_screen(&window, &mut twin, name));
        window.says(".sentence", &format!("Tap “{name}”"));
    }
    driver.keys(['t']);
    window.says("main", "Typing on the phone");
    window.audit("recording and typing");
    driver.keys("marzipan".chars().chain([key::ESCAPE]));
    window.says(".sentence", "Type the secret ${password}");
    driver.right_click(on_screen(&window, &mut twin, "Remember me"));
    window.audit("the menu of an element");
    press(&window, "Check that it is visible");
    window.says(".sentence", "Check that “Remember me” is visible");
    until("thumbnails", || {
        driver.script(
            "return [...document.querySelectorAll('li img')].filter((image) => image.naturalWidth).length",
            json!([]),
        ) == 3
    });
    press(&window, "Stop recording");

    let recorded = steps(&window);
    driver.drag(
        driver.place_of("[role=option]", "Remember me"),
        driver.place_of("[role=option]", "Password"),
        0,
    );
    until("the step to move", || steps(&window)[2] == recorded[4]);
    driver.keys([key::DELETE]);
    until("the step to go", || steps(&window).len() == 4);
    (0..2).for_each(|_| tool(&window, "Undo"));
    until("both to be undone", || steps(&window) == recorded);
    press(&window, "Run all");
    window.says(".verdict", "Passed in");
    window.audit("a run that passed");

    // As an editor would save it.
    let file = workspace.path().join("sessions/Test 1/flow.yaml");
    let flow = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, flow.replace("text: Remember me", "text: <b>Stay</b>") + "    timeout: 0s\n")
        .unwrap();
    driver.click(driver.place_of("[role=option]", "<b>Stay</b>"));
    tool(&window, "Run one step");
    window.says("dialog", "Step 5 failed");
    window.says("dialog figure:has(img) h2", "Recorded\nActual");
    window.audit("a step that failed");
    assert_eq!(
        driver.text("dialog footer button").split('\n').map(str::trim).collect::<Vec<_>>(),
        ["Close", "Wait longer", "Retry"]
    );
    press(&window, "Wait longer");
    until("a longer timeout", || std::fs::read_to_string(&file).unwrap().ends_with("timeout: 10s\n"));
    window.says("dialog", "Step 5 failed");
    let Point { x, y, .. } = label(&twin, Class::TEXT, "Remember me").bounds.centre();
    driver.click(driver.place_in(".actual img", [x / DEMO.width as f32, y / DEMO.height as f32]));
    press(&window, "Accept the new look");
    until("the fix", || steps(&window) == recorded);

    tool(&window, "Add a step");
    driver.click(driver.place_of(".cm-line", ""));
    driver.keys([key::ENTER, 'x']);
    press(&window, "Add");
    window.says("dialog [role=alert]", "line");
    window.audit("a step that is refused");
    press(&window, "Cancel");
    for (choice, name) in [("Duplicate", "Test 1 copy 1"), ("Rename", "Guest")] {
        tool(&window, "More");
        press(&window, choice);
        if choice == "Rename" {
            window.says("dialog", "Rename the test");
            driver.keys(name.chars().chain([key::ENTER]));
        }
        window.says("aside h2", name);
    }
    tool(&window, "All tests");
    until("the list", || {
        driver.text("ul[aria-label=Tests] li").split_whitespace().eq(["Guest", "Test", "1"])
    });

    press(&window, "Guest");
    press(&window, "Run all");
    window.says("dialog", "This run needs values");
    window.audit("values");
    driver.keys("other".chars().chain([key::ENTER]));
    window.says(".verdict", "Passed in");
    tool(&window, "More");
    press(&window, "Delete");
    driver.click(driver.place_of("dialog button", "Delete"));
    until("one session", || driver.text("ul[aria-label=Tests] li").trim() == "Test 1");

    let log = window.log();
    assert!(log.contains("verdict=Failed") && log.contains("code=\"flow\""), "{log}");
    assert!(["marzipan", "Stay", "Remember"].iter().all(|private| !log.contains(private)), "{log}");
}
