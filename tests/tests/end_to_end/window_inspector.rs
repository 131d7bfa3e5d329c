//! The Elements tab, the editor and the Suites view in the real window.

use tapsight_tests::{Window, key, until};

use crate::window_sessions::{press, tool};

#[test]
fn a_test_is_written_from_what_is_read_and_run_as_a_suite() {
    let workspace = tempfile::tempdir().unwrap();
    let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    driver.place_of("canvas[data-settled=true]", "");
    press(&window, "New test");
    driver.place_of("dialog input", "");
    driver.place_of("dialog option", "app.tapsight.fernway");
    driver.keys("Guest".chars().chain([key::TAB, 'a']));
    press(&window, "Create");
    window.says(".sentence", "Launch app.tapsight.fernway");

    press(&window, "Elements");
    driver.click(driver.place_of("input[aria-label='Search the elements']", ""));
    driver.keys("guest".chars());
    until("the button and its text alone", || {
        let rows = driver.text("[aria-label=Elements] .words > :first-child");
        !rows.is_empty() && rows.lines().all(|row| row == "Browse as a guest")
    });
    driver.click(driver.place_of("[aria-label=Elements] button", "Browse"));
    driver.click(driver.place_of("[aria-label=Selectors] code", "Browse as a guest"));
    driver.place_of("svg .match.found", "");
    window.audit("the inspector");
    driver.click(driver.place_of("form button:enabled", "Add as a step"));
    window.says(".toast", "Added as step 2");
    press(&window, "Run it");
    window.says("form [role=status]", "Passed in");

    press(&window, "Tests");
    driver.click(driver.place_of("[role=option]", "Browse"));
    tool(&window, "Group");
    press(&window, "Retry them");
    driver.click(driver.place_of(".cm-line", "Browse"));
    driver.keys([key::ENTER].into_iter().chain("- assert_vis".chars()));
    driver.place_of(".cm-tooltip-autocomplete [aria-selected]", "assert_visible");
    window.says("dialog [role=status]", "Line 4");
    driver.click(driver.place_of(".cm-tooltip-autocomplete li", "assert_visible"));
    driver.keys("Monstera".chars());
    until("no error", || driver.text("dialog [role=status]").trim().is_empty());
    window.audit("the editor");
    driver.click(driver.place_of("dialog button", "Save"));
    until("the dialog to go", || driver.text("dialog").is_empty());

    press(&window, "Suites");
    window.says("tbody", "Not run");
    press(&window, "Run all");
    window.says("main [role=status]", "1 passed, 0 failed");
    window.says("tbody", "Passed");
    window.audit("suites");
}
