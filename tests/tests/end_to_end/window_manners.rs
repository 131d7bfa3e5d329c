//! What the window remembers and logs, what its page may do, and every view in the dark.

use serde_json::json;
use tapsight_tests::{EXAMPLES, Window, key, no_adb_variables, until};

use crate::window_sessions::press;

#[test]
fn every_view_and_its_keys_pass_axe_in_the_dark() {
    let workspace = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(EXAMPLES, workspace.path().join("sessions")).unwrap();
    let variables = [&no_adb_variables()[..], &[("GTK_THEME", "Adwaita:dark".into())]].concat();
    let window = Window::open(&variables, &["--workspace", workspace.path().to_str().unwrap()]);
    let driver = &window.driver;
    assert_eq!(driver.script("return matchMedia('(prefers-color-scheme: dark)').matches", json!([])), true);
    press(&window, "buy-a-plant");
    driver.place_of("li img", "");
    driver.place_of("canvas[data-settled=true]", "");
    for (number, view) in ('1'..).zip(["Mirror", "Review", "Train", "Rig", "Explore"]) {
        driver.chord(key::CONTROL, number);
        driver.place_of("[aria-label=Views] .on", view);
        window.audit(&format!("dark {view}"));
        driver.keys([key::F1]);
        window.says("dialog", &format!("Keys in {view}"));
        window.audit(&format!("dark keys in {view}"));
        press(&window, "Close");
        until("the sheet to go", || driver.text("dialog").is_empty());
    }
}

#[test]
fn the_first_screen_names_what_is_lacking_and_the_next_start_is_as_the_last_ended() {
    let window =
        Window::open(&[&no_adb_variables()[..], &[("TAPSIGHT_OCR", "nowhere".into())]].concat(), &[]);
    window.says("[aria-label='This computer']", "platform tools");
    window.says("[aria-label='This computer']", "Get it (21 MB)");
    window.audit("the first screen");
    press(&window, "Demo game");
    window.driver.place_of("[data-device=game].on", "");

    let window = window.restarted();
    window.driver.place_of("[data-device=game].on", "");
    window.driver.chord(key::CONTROL, '5');
    window.says("main", "press Explore");
    window.driver.keys(['s']);
    window.says("dialog", "text model");
    window.audit("exploring with no text model");
}

#[test]
fn with_no_display_it_says_so_in_one_line() {
    let home = tempfile::tempdir().unwrap();
    let mut studio = std::process::Command::new(tapsight_tests::program("tapsight-studio"));
    let ran = studio.env_clear().env("HOME", home.path()).output().unwrap();
    let said = String::from_utf8(ran.stderr).unwrap();
    assert!(
        ran.status.code() == Some(2) && said.lines().count() == 1 && said.contains("no display"),
        "{said}"
    );
}

#[test]
fn the_page_runs_no_foreign_script_and_reaches_nothing_but_its_own_commands() {
    let window = Window::without_adb(&[]);
    window.driver.place_of("canvas[data-settled=true]", "");
    let bait = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let tries = "const [url] = args, refused = (work) => work.then(() => false, () => true);
        document.body.insertAdjacentHTML('beforeend', `<img src='${url}' onerror='window.ran = true'>`);
        document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
        const calls = ['window|close', 'event|emit', 'window-state|filename', 'dialog|message'];
        const said = await Promise.all(calls.map((call) => __TAURI_INTERNALS__.invoke(`plugin:${call}`).catch(String)));
        return [await refused(fetch(url)), said.every((words) => words.includes('not allowed')), !window.ran]";
    let url = format!("http://{}", bait.local_addr().unwrap());
    assert_eq!(window.driver.script(tries, json!([url])), json!([true, true, true]));
    bait.set_nonblocking(true).unwrap();
    assert!(bait.accept().is_err());
    // The one port is WebKit's own, by which this test drives it.
    assert_eq!(window.family().listening_ports(), 1);
}
