//! A real app's trace, recorded as a test and replayed on a changed screen.

use android::Timings;
use mockup::Key;
use studio::{Command, Press, Request, RunEnd, Source, Touch};

use crate::daemon::{Android, Content, Daemon, Move, Style, Task, Trace};
use crate::{Server, Tester, until};

/// Whether the replay came to the trace's end, and how many of its taps and swipes were wrong.
pub fn record_and_replay(task: &Task, style: Style) -> (bool, [u32; 2]) {
    let (server, workspace) = (Server::start(), tempfile::tempdir().unwrap());
    let adb = server.client(Timings::default());
    let [first, second] = [Style::RECORDED, style].map(|style| {
        Daemon::start(
            Android { content: Content::Trace(Trace::open(task, style).unwrap()), ..Android::default() },
            0,
        )
    });
    let source = |daemon: &Daemon| Source::Adb { serial: adb.connect(&daemon.address).unwrap() };
    let tester = Tester::new(adb.clone(), source(&first), workspace.path());
    tester.ask(Request::Record { on: true }).unwrap();
    for next in first.look(|android| android.content.trace().moves()) {
        let (before, picture) = (first.look(Android::screen), tester.scene().picture);
        if let Err(error) = make(&tester, next) {
            eprintln!("{}: not recorded: {error}", task.name);
            return (false, [0, 0]);
        }
        until("the next screen", || {
            first.look(Android::screen) == before || tester.scene().picture != picture
        });
    }
    tester.show(source(&second));
    let end = tester.run(0, None);
    let (complete, wrong) = second.look(|android| {
        let trace = android.content.trace();
        (trace.is_complete() && matches!(end, RunEnd::Passed { .. }), [trace.wrong_taps, trace.wrong_swipes])
    });
    if !complete || wrong != [0, 0] {
        let failed = tester.session().failed.map(|failed| format!("{}: {}", failed.sentence, failed.message));
        eprintln!("{}, banner {}: {wrong:?} wrong, {}", task.name, style.banner, failed.unwrap_or_default());
        eprintln!("  {}", tester.sentences().join("; "));
    }
    (complete, wrong)
}

/// As Alt+click does: the trace knows where a person touched, and not which box they meant.
fn make(tester: &Tester, next: Move) -> Result<(), studio::Error> {
    let touch = |touch| tester.command(Command::Touch { version: tester.scene().version, touch });
    let press = |at: screen::Point, press| touch(Touch::Point { at: [at.x, at.y], press });
    match next {
        Move::Tap(at) => press(at, Press::Tap),
        Move::LongPress(at) => press(at, Press::Long),
        Move::Type(at, text) => press(at, Press::Tap).and_then(|()| tester.command(Command::Type { text })),
        Move::Swipe { from, to } => {
            touch(Touch::Swipe { from: [from.x, from.y], to: [to.x, to.y], milliseconds: 300 })
        }
        Move::Press(Key::Back) => tester.command(Command::Press { key: device::Key::Back }),
        Move::Press(_) => tester.command(Command::Press { key: device::Key::Enter }),
    }
}
