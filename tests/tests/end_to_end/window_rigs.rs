//! Rigs in the real window.

use mockup::{Demo, Theme};
use screen::Class;
use serde_json::json;
use tapsight_tests::{Window, key, until};

use crate::window::{DEMO, label};
use crate::window_sessions::{press, tool};

const RIG: &str = "[aria-label='The rig']";

fn until_started(window: &Window) {
    until("the arm to start", || {
        window.driver.text(&format!("{RIG}[aria-busy=false]")).trim() == "Stop the arm"
    });
}

fn choose(window: &Window, list: &str, value: &str) {
    let selector = format!("select[name={list}]:enabled");
    window.driver.place_of(&selector, "");
    let body = "const list = document.querySelector(arguments[0]); list.value = arguments[1]; list.dispatchEvent(new Event('change', { bubbles: true }))";
    window.driver.script(body, json!([selector, value]));
}

#[test]
fn the_demo_rig_taps_stops_asks_for_a_hand_and_shows_its_path() {
    let workspace = tempfile::tempdir().unwrap();
    let session = workspace.path().join("sessions/buy");
    std::fs::create_dir_all(&session).unwrap();
    // The swipe is slow, so that the dry run is still under way at Esc.
    let flow = "- clear_data: app.tapsight.fernway\n- swipe: { from: [50%, 70%], to: [50%, 50%] }\n  duration: 8s\n- assert_visible: Welcome back";
    std::fs::write(session.join("flow.yaml"), flow).unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    press(&window, "Demo rig");
    window.says(RIG, "Stop the arm");
    until("the camera's picture", || {
        driver.script("return !!document.querySelector('main [data-settled=true]')", json!([])) == true
    });

    for view in ["Review", "Train", "Explore", "Rig", "Mirror"] {
        driver.click(driver.place_of("[aria-label=Views] button", view));
        window.says("[aria-label=Views] .on", view);
        window.says(RIG, "Stop the arm");
        window.audit(&format!("an arm in {view}"));
    }
    driver.keys([key::F1]);
    driver.click(driver.place_of("dialog button", "Stop the arm"));
    window.says(RIG, "stopped");
    press(&window, "Close");
    press(&window, "Start the arm");
    until_started(&window);
    let sign_in = label(&Demo::new(DEMO, Theme::Light), Class::BUTTON, "Sign in").bounds.centre();
    press(&window, "Elements");
    until("boxes", || !window.listed().is_empty());
    driver.click(window.place(sign_in, DEMO));
    until("the fields", || window.listed().iter().any(|(class, _)| class == "Others"));

    press(&window, "Tests");
    press(&window, "buy");
    press(&window, "Run all");
    window.says("aside [role=alert]", "Clear the data");
    window.audit("a step by hand");
    press(&window, "Skip it");
    window.says(".verdict", "Passed");

    tool(&window, "More");
    press(&window, "Export for an arm");
    window.says("[aria-label=Losses]", "an assertion needs a camera");
    window.says("main b", "1");
    window.audit("a plan");
    press(&window, "Dry run");
    driver.keys([key::ESCAPE]);
    window.says(RIG, "Start the arm");
}

#[test]
fn a_new_rig_finds_its_display_and_its_arm_jogs_by_the_keys() {
    let workspace = tempfile::tempdir().unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let (driver, stored) =
        (&window.driver, || std::fs::read_to_string(workspace.path().join("rigs/bench.json")).unwrap());
    driver.click(driver.place_of("header button", "Rig"));
    press(&window, "New rig");
    driver.place_of("dialog input", "");
    driver.keys("bench".chars().chain([key::ENTER]));
    choose(&window, "camera", "demo");
    window.says(".rig", "Next: Arm");

    let corner = |name: &str| driver.place_of(&format!("button[aria-label='{name}']"), "");
    let (found, [x, y]) = (stored(), corner("Top left"));
    driver.drag([x, y], [x + 12.0, y], 0);
    until("the corner to be saved", || stored() != found);
    let [far_x, far_y] = corner("Bottom right");
    driver.drag(corner("Top left"), [far_x + 30.0, far_y + 5.0], 0);
    window.says(".rig [role=alert]", "corners cross");
    window.audit("the corners of a rig");

    press(&window, "Next: Arm");
    driver.click(driver.place_of("input[name=port]", ""));
    driver.keys("/dev/no-such-port".chars().chain([key::ENTER]));
    window.says(".rig [role=alert]", "/dev/no-such-port");
    window.audit("the arm of a rig");
    choose(&window, "firmware", "demo");
    driver.click(driver.place_of(".rig button:enabled", "Connect"));
    press(&window, "Next: Surface");
    driver.click(driver.place_of(".jog button:enabled", "Start the arm"));
    until_started(&window);
    let height = || driver.text(".jog output").rsplit("Z ").next().unwrap().trim().parse::<f32>().unwrap();
    let before = height();
    window.audit("jogging");
    driver.keys(['3', key::PAGE_DOWN]);
    until("a jog of 2 mm", || (before - height() - 2.0).abs() < 0.11);
}
