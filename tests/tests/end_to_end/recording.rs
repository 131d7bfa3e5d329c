//! Recording, fixing and replaying in the app, on a phone behind the real adb server.

use std::path::Path;

use screen::{Class, Point};
use studio::{Check, Command, Error, Mark, Request, RunEnd, Source, Touch};
use tapsight_tests::daemon::{Android, Style, Task};
use tapsight_tests::{Tester, record_and_replay, shared};
use tempfile::TempDir;

use crate::plugged::Plugged;

struct Take {
    tester: Tester,
    plugged: Plugged,
    workspace: TempDir,
}

impl Take {
    fn start() -> Self {
        let (plugged, workspace) = (Plugged::new(Android::default()), tempfile::tempdir().unwrap());
        let tester = Tester::new(
            plugged.adb.clone(),
            Source::Adb { serial: plugged.daemon.address.clone() },
            workspace.path(),
        );
        tester.ask(Request::Record { on: true }).unwrap();
        Self { tester, plugged, workspace }
    }

    /// Once the mirror has caught up with the phone.
    fn place(&self, class: Class, name: &str) -> Point {
        let label = self.plugged.drawn(class, name);
        let shows_it = |element: &studio::SceneElement| {
            let [x0, y0, x1, y1] = element.bounds;
            screen::Rect::new(x0, y0, x1, y1).iou(&label.bounds) > 0.5
        };
        tapsight_tests::until(name, || self.tester.scene().elements.iter().any(shows_it));
        label.bounds.centre()
    }

    fn click(&self, class: Class, name: &str) {
        self.tester.click(self.place(class, name));
    }

    fn check(&self, check: Check, name: &str) {
        let (version, touch) = self.tester.aim(self.place(Class::TEXT, name));
        self.tester.ask(Request::Check { version, touch, check }).unwrap();
    }

    fn type_text(&self, text: &str) {
        self.tester.command(Command::Type { text: text.into() }).unwrap();
    }

    fn press(&self, key: device::Key) {
        self.tester.command(Command::Press { key }).unwrap();
    }

    #[track_caller]
    fn passes(&self, from: usize) {
        let end = self.tester.run(from, None);
        let failed = self.tester.session().failed.map(|failed| (failed.sentence, failed.message));
        assert!(matches!(end, RunEnd::Passed { .. }), "{end:?} {failed:?}");
    }
}

fn any_file_holds(folder: &Path, text: &str) -> bool {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).any(|path| match path.is_dir() {
        true => any_file_holds(&path, text),
        false => String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(text),
    })
}

#[test]
fn a_recording_keeps_no_secret_and_replays_on_another_phone() {
    let take = Take::start();
    take.click(Class::BUTTON, "Sign in");
    take.click(Class::TEXT, "Email");
    take.type_text("ada@exx");
    take.press(device::Key::Backspace);
    take.type_text("ample.com");
    // No label says that this is a password: only its dots do.
    take.press(device::Key::Tab);
    take.type_text("marzipan");
    take.press(device::Key::Enter);
    let (row, add) =
        (take.place(Class::TEXT, "Aloe vera"), take.plugged.drawn(Class::BUTTON, "Add").bounds.centre());
    take.tester.click(Point::new(add.x, row.y + 20.0));
    take.click(Class::TEXT, "Cart (1)");
    take.check(Check::Visible, "Aloe vera");
    let expected = [
        "Launch app.tapsight.fernway",
        "Tap “Sign in”",
        "Tap “Email”",
        "Type “ada@example.com”",
        "Press tab",
        "Type the secret ${password}",
        "Press enter",
        "Tap “Add” near “Aloe vera”",
        "Tap “Cart”",
        "Check that “Aloe vera” is visible",
    ];
    assert_eq!(take.tester.sentences(), expected);
    // Saved already, with the recording still on.
    assert_eq!(flow::Session::open(&take.tester.folder).unwrap().step_count(), expected.len());

    let report = take.workspace.path().join("bug.html");
    take.tester.ask(Request::BugReport { path: report.clone() }).unwrap();
    let report = std::fs::read_to_string(report).unwrap();
    assert!(
        report.contains(expected[7])
            && report.matches("data:image/jpeg").count() == 6
            && report.contains("The phone's log")
    );
    assert!(!any_file_holds(take.workspace.path(), "marzipan"));

    take.tester.show(Source::Demo);
    take.passes(0);
    assert!(take.tester.session().steps.iter().all(|step| step.mark == Some(Mark::Passed)));
    take.tester.ask(Request::ForgetValues).unwrap();
    assert_eq!(take.tester.run(0, None), RunEnd::Lacks { variables: [("password".into(), true)].into() });
}

#[test]
fn a_click_that_waited_behind_another_is_dropped_if_its_screen_has_gone() {
    let take = Take::start();
    let clicks = ["Sign in", "Browse as a guest"].map(|name| take.tester.aim(take.place(Class::TEXT, name)));
    take.plugged.daemon.change(|android| android.stalled = true);
    let done = std::thread::scope(|scope| {
        let tester = &take.tester;
        let waiting = clicks.map(|(version, touch)| {
            let waiting = scope.spawn(move || tester.command(Command::Touch { version, touch }).is_ok());
            std::thread::sleep(std::time::Duration::from_millis(400));
            waiting
        });
        take.plugged.daemon.change(|android| android.stalled = false);
        waiting.map(|click| click.join().unwrap())
    });
    assert_eq!((done, take.tester.sentences().len()), ([true, false], 2));
}

#[test]
fn a_secret_is_never_tapped_out_on_the_phones_keyboard() {
    let take = Take::start();
    take.click(Class::BUTTON, "Sign in");
    take.click(Class::TEXT, "Password");
    let (version, touch) = take.tester.aim(take.plugged.drawn(Class::BUTTON, "q").bounds.centre());
    let refusal = take.tester.command(Command::Touch { version, touch });
    assert!(matches!(refusal, Err(Error::Runner(runner::Error::SecretByTaps))), "{refusal:?}");

    take.click(Class::TEXT, "Email");
    take.tester.ask(Request::Secret { on: true }).unwrap();
    take.type_text("marzipan");
    take.click(Class::TEXT, "Remember me");
    assert_eq!(take.tester.sentences()[4], "Type the secret ${password}");
    assert!(!any_file_holds(take.workspace.path(), "marzipan"));
}

#[test]
fn a_failed_step_is_mended_by_accepting_what_is_there_now() {
    let take = Take::start();
    take.click(Class::BUTTON, "Browse as a guest");
    take.place(Class::TEXT, "Monstera");
    let (version, swipe) = (
        take.tester.scene().version,
        Touch::Swipe { from: [300.0, 1000.0], to: [300.0, 300.0], milliseconds: 300 },
    );
    take.tester.command(Command::Touch { version, touch: swipe }).unwrap();
    take.check(Check::ScrollTo, "Spider plant");
    take.tester.ask(Request::Record { on: false }).unwrap();
    assert_eq!(take.tester.sentences()[2], "Scroll down to “Spider plant”");

    let renamed = take.tester.session().steps[1].source.replace("Browse as a guest", "Look around")
        + "\n  timeout: 0s # mine";
    take.tester.ask(Request::Splice { from: 1, to: 2, source: renamed }).unwrap();
    assert_eq!(take.tester.run(0, None), RunEnd::Failed);
    let failed = take.tester.session().failed.unwrap();
    assert!(
        failed.step == Some(1)
            && failed.can_accept
            && !failed.comparisons.is_empty()
            && failed.actual.is_some()
    );

    let (now, size) =
        (take.place(Class::BUTTON, "Browse as a guest"), take.plugged.daemon.look(Android::size));
    take.tester.ask(Request::Accept { at: [now.x / size.width as f32, now.y / size.height as f32] }).unwrap();
    let fixed = take.tester.session().steps.swap_remove(1);
    assert!(fixed.sentence == "Tap “Browse as a guest”" && fixed.source.ends_with("0s # mine"), "{fixed:?}");
    take.passes(1);

    take.tester.ask(Request::Close).unwrap();
    assert_eq!(
        take.tester.folder.join("targets").read_dir().unwrap().count(),
        2 * 3,
        "a look that no step has is left"
    );
}

/// Both type plain text, and then show dots elsewhere on the screen.
#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn real_apps_are_recorded_and_replayed_larger_and_under_a_banner() {
    let shared = shared("this test").expect("the real screens");
    for name in ["todoist-2", "a24-906"] {
        let task = Task::named(&shared.join("data/traces"), name).unwrap();
        assert_eq!(record_and_replay(&task, Style { scale: 1.4, banner: 120 }), (true, [0, 0]), "{name}");
    }
}
