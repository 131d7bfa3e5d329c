//! Exploring in the real window.

use tapsight_tests::{Window, key, until};

#[test]
fn the_map_grows_and_a_screen_on_it_is_gone_to_saved_and_fenced() {
    let workspace = tempfile::tempdir().unwrap();
    let rules = workspace.path().join("explore.yaml");
    std::fs::write(&rules, "forbidden: guest\nfenced_screens: Shop").unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    driver.place_of("[data-device=demo].on", "");
    driver.chord(key::CONTROL, '5');
    window.says("main", "press Explore");
    window.audit("explore, empty");
    driver.keys(['s']);
    window.says(".toast", "nothing left to try");
    window.says("[aria-label=Results]", "Open Welcome back");

    driver.click(driver.place_of("main g", "Welcome back"));
    window.says("[aria-label='The selected screen']", "“Sign in” → Shop");
    window.audit("explore");
    driver.keys(['w']);
    driver.place_of("dialog input", "");
    driver.keys([key::ENTER]);
    window.says(".toast", "saved as the test");
    let flow =
        std::fs::read_to_string(workspace.path().join("sessions/Go to Welcome back/flow.yaml")).unwrap();
    assert!(
        flow.contains("tap: { text: Sign in") && flow.ends_with("assert_visible: { text: Welcome back }\n"),
        "{flow}"
    );

    driver.drag(driver.place_in("figure", [0.2, 0.5]), driver.place_in("figure", [0.8, 0.9]), 0);
    until("the fence", || std::fs::read_to_string(&rules).unwrap().contains("screen: Welcome back }"));
    driver.place_of("figure button", "");
    driver.keys(['p']);
    driver.place_of("dialog input", "");
    window.audit("explore, fencing a part");
    driver.keys(['4', '0', key::ENTER]);
    until("the typed fence", || std::fs::read_to_string(&rules).unwrap().contains("from: [40%, 90%]"));
    // As a `git pull` would.
    std::fs::write(&rules, std::fs::read_to_string(&rules).unwrap().replace("guest", "browse")).unwrap();
    driver.keys(['f']);
    window.says(".toast", "changed the rules");
    driver.click(driver.place_of("button:enabled", "Go there"));
    driver.place_of("[aria-label=Views] .on", "Mirror");
    let window = window.with_elements_listed();
    until("the form", || window.listed().iter().any(|(class, _)| class == "Check Box"));
}
