//! The stand-in serving a trace, which the figure for replays rests on.

use std::time::Duration;

use device::{Gesture, Key, Setup};
use screen::{Frame, Point, Rect, Size};
use serde_json::json;
use tapsight_tests::daemon::{Android, Content, Move, Style, Task, Trace};
use tapsight_tests::shared;

use crate::plugged::{Plugged, apps, keys, touch};

const RESTYLED: Style = Style { scale: 1.4, banner: 90 };
const DUMP: &str = r#"<?xml version='1.0' ?><hierarchy rotation="0">
  <node package="com.android.inputmethod.latin" bounds="[0,300][200,400]" />
  <node package="com.shop" text="Buy" bounds="[50,100][150,200]" />
</hierarchy>"#;

/// Every kind of action, each on a grey of its own.
fn synthetic(style: Style) -> Trace {
    let (folder, mut steps) = (tempfile::tempdir().unwrap(), vec![]);
    for (index, action) in
        ["tap", "type", "enter", "swipe", "long-press", "back", "stop"].into_iter().enumerate()
    {
        let (screen, grey) = (folder.path().join(format!("{index}.png")), 50 + 30 * index as u8);
        std::fs::write(&screen, Frame::filled(Size::new(200, 400), [grey; 3]).to_png()).unwrap();
        std::fs::write(screen.with_extension("xml"), DUMP).unwrap();
        steps.push(
            json!({ "screen": screen, "action": action, "target": [50, 100, 150, 200], "text": "it's 5" }),
        );
    }
    let task = json!({ "name": "all", "steps": steps });
    std::fs::write(folder.path().join("traces.jsonl"), task.to_string()).unwrap();
    Trace::open(&Task::named(folder.path(), "all").unwrap(), style).unwrap()
}

#[test]
fn a_restyled_trace_moves_on_only_at_the_right_move_and_counts_wrong_taps() {
    let trace = synthetic(RESTYLED);
    let moves = trace.moves();
    let plugged = Plugged::new(Android { content: Content::Trace(trace), ..Android::default() });
    let phone = plugged.phone();
    let picture = plugged.mirrored(&phone);
    let make = |gesture| touch(&phone, gesture, &picture).unwrap();
    let state = || {
        plugged.daemon.look(|android| {
            let trace = android.content.trace();
            (trace.position, trace.wrong_taps as usize, trace.is_complete())
        })
    };
    assert_eq!(picture.frame.size(), Size::new(280, 650));
    assert_eq!(
        phone.hierarchy.as_ref().unwrap().nodes(picture.geometry).unwrap()[1].bounds,
        Rect::new(70.0, 230.0, 210.0, 370.0)
    );
    assert_eq!(keys(&phone).keyboard(picture.geometry), Ok(Some(Rect::new(0.0, 510.0, 280.0, 650.0))));

    for (index, right) in moves.into_iter().enumerate() {
        // Where the target would be without the banner.
        make(Gesture::Tap(Point::new(140.0, 210.0)));
        keys(&phone).type_text("it's 5").unwrap();
        keys(&phone).press(Key::Tab).unwrap();
        assert_eq!(state(), (index, index + 1, false));
        match right {
            Move::Tap(point) => make(Gesture::Tap(point)),
            Move::LongPress(point) => make(Gesture::LongPress(point)),
            Move::Swipe { from, to } => {
                make(Gesture::Swipe { from, to, duration: Duration::from_millis(500) })
            }
            Move::Press(mockup::Key::Enter) => keys(&phone).press(Key::Enter).unwrap(),
            Move::Press(_) => keys(&phone).press(Key::Back).unwrap(),
            Move::Type(point, text) => {
                make(Gesture::Tap(point));
                keys(&phone).type_text(&text).unwrap();
            }
        }
    }
    assert_eq!(state(), (6, 6, true));
    apps(&phone).set_up(&Setup::launch(apps(&phone).app_in_front().unwrap().unwrap())).unwrap();
    assert_eq!(state(), (0, 6, false));
}

#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn every_real_trace_is_completed_by_its_own_moves() {
    let shared = shared("this test").expect("the real screens");
    for task in Task::all(&shared.join("data/traces")).unwrap() {
        let mut content = Content::Trace(Trace::open(&task, Style { scale: 0.25, ..RESTYLED }).unwrap());
        for right in content.trace().moves() {
            match right {
                Move::Tap(point) => content.tap(point),
                Move::LongPress(point) => content.swipe(point, point, 800),
                Move::Swipe { from, to } => content.swipe(from, to, 300),
                Move::Press(key) => content.press(key),
                Move::Type(point, text) => {
                    content.tap(point);
                    content.type_text(&text);
                }
            }
        }
        let trace = content.trace();
        assert!(trace.is_complete() && trace.wrong_taps + trace.wrong_swipes == 0, "{}", task.name);
    }
}

#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn the_views_of_a_real_app_are_read() {
    let shared = shared("this test").expect("the real screens");
    let task = Task::named(&shared.join("data/traces"), "chrome-205").unwrap();
    let content = Content::Trace(Trace::open(&task, Style::RECORDED).unwrap());
    let plugged = Plugged::new(Android { content, ..Android::default() });
    let phone = plugged.phone();
    let geometry = plugged.mirrored(&phone).geometry;
    assert_eq!(apps(&phone).app_in_front().unwrap().unwrap(), "com.android.chrome");
    assert_eq!(keys(&phone).keyboard(geometry), Ok(Some(Rect::new(0.0, 686.0, 768.0, 1184.0))));
    assert!(
        phone
            .hierarchy
            .as_ref()
            .unwrap()
            .nodes(geometry)
            .unwrap()
            .iter()
            .any(|node| node.id == "com.android.chrome:id/url_bar")
    );
}
