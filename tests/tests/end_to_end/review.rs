//! How frames come to Review, and what is stored of their correction.

use std::path::Path;

use mockup::{Demo, Theme};
use screen::{Class, Frame, Label, Rect, Size};
use studio::{
    Annotation, Error, LabelForm, LabelStatus, Labels, MistakeKind, OpenFrame, QueueEntry, Reason, Request,
    ReviewError, RunEnd, Source, Stage,
};
use tapsight_tests::daemon::{Android, Content};
use tapsight_tests::{Labelled, Tester, eventually, no_adb, reached, write_set};

use crate::command_line::tapsight;
use crate::plugged::Plugged;
use crate::window::DEMO;

const SETTINGS: &str = "Browse as a guest/Account/Settings";

fn frames(tester: &Tester) -> Vec<QueueEntry> {
    tester.review(|review| review.queue().frames)
}

fn open(tester: &Tester, id: &str) -> OpenFrame {
    let id = id.to_owned();
    tester.review(move |review| review.open(&id)).unwrap()
}

fn save(tester: &Tester, id: &str, labels: Labels) -> Result<(u32, Vec<studio::DetectorMistake>), Error> {
    let id = id.to_owned();
    tester.review(move |review| review.save(&id, labels))
}

fn kept_for(tester: &Tester, reason: Reason) -> QueueEntry {
    eventually(&format!("{reason:?}"), || {
        frames(tester).into_iter().find(|frame| frame.reasons.contains(&reason))
    })
}

/// Gives its name.
fn flag(tester: &Tester, frame: &Frame, folder: &Path) -> String {
    let (before, path) = (frames(tester), folder.join("shown.png"));
    std::fs::write(&path, frame.to_png()).unwrap();
    tester.show(Source::Image { path });
    tester.app.flag().unwrap();
    let is_new = |frame: &QueueEntry| before.iter().all(|old| (&old.id, old.seen) != (&frame.id, frame.seen));
    frames(tester).into_iter().find(is_new).unwrap().id
}

fn of_class((_, labels): &Labelled, class: Class) -> Vec<Rect> {
    labels.iter().filter(|label| label.class == class).map(|label| label.bounds).collect()
}

#[test]
fn a_recording_and_its_replay_bring_what_the_detector_missed() {
    let mut demo = Demo::new(DEMO, Theme::Game);
    assert!(demo.open_link("fernway://settings"));
    let levers = demo.widgets().into_iter().filter(|widget| widget.label.class == Class::SWITCH);
    let levers: Vec<_> = levers.map(|widget| widget.label.bounds).collect();
    let plugged = Plugged::new(Android { content: Content::Demo(Box::new(demo)), ..Android::default() });
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(
        plugged.adb.clone(),
        Source::Adb { serial: plugged.daemon.address.clone() },
        workspace.path(),
    );
    tester.ask(Request::Splice { from: 0, to: 0, source: "- open_link: fernway://settings".into() }).unwrap();
    tester.ask(Request::Record { on: true }).unwrap();

    // The hierarchy comes in the background, and no touch waits for it.
    let scale = tester.scene().width as f32 / DEMO.width as f32;
    let lever = screen::Point::new(scale * levers[2].centre().x, scale * (levers[2].y1 - 8.0));
    let kept = eventually("the hierarchy", || {
        tester.scene();
        tester.click(lever);
        frames(&tester).into_iter().find(|frame| frame.reasons.contains(&Reason::Hierarchy))
    });
    assert_eq!(kept.reasons[0], Reason::Click);
    let suggestions = open(&tester, &kept.id).suggestions;
    let is_lever = |annotation: &Annotation| {
        annotation.class == Class::SWITCH && annotation.bounds.width() > 60.0 * scale
    };
    assert!(
        suggestions.iter().any(|each| each.reason == Some(Reason::Hierarchy) && is_lever(&each.annotation)),
        "{suggestions:?}"
    );

    assert!(matches!(tester.run(1, Some(2)), RunEnd::Passed { .. } | RunEnd::Failed));
    if tester.session().failed.is_some() {
        tester.click(lever);
        assert!(matches!(tester.run(1, Some(2)), RunEnd::Passed { .. }));
    }
    kept_for(&tester, Reason::Replay);
}

#[test]
fn a_run_on_the_command_line_brings_what_the_detector_missed() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = Tester::new(no_adb(), Source::Game, workspace.path());
    tester.ask(Request::Splice { from: 0, to: 0, source: "- open_link: fernway://settings".into() }).unwrap();
    assert!(matches!(tester.run(0, None), RunEnd::Passed { .. }));
    tester.ask(Request::Record { on: true }).unwrap();
    let size = Size::new(tester.scene().width, tester.scene().height);
    tester.click(of_class(&reached(SETTINGS, size), Class::SWITCH)[2].centre());
    tester.ask(Request::Record { on: false }).unwrap();
    assert!(!kept_for(&tester, Reason::Click).reasons.contains(&Reason::Replay));

    assert_eq!(tapsight(workspace.path(), "run sessions --device demo:game").status, 0);
    kept_for(&tester, Reason::Replay);
}

#[test]
fn near_duplicates_merge_and_a_correction_is_offered_elsewhere() {
    let (workspace, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let tester = Tester::at(no_adb(), workspace.path());
    let (settings, notices) =
        (reached(SETTINGS, DEMO), reached("Browse as a guest/Account/Notifications", Size::new(1080, 2400)));
    let first = flag(&tester, &settings.0, other.path());
    let mut later = settings.0.clone();
    later.fill(&Rect::new(40.0, 20.0, 100.0, 44.0), [255; 3]);
    assert_eq!(flag(&tester, &later, other.path()), first);
    let second = flag(&tester, &notices.0, other.path());
    assert_eq!(frames(&tester).len(), 2);

    let (id, shield) = (first.clone(), of_class(&settings, Class::CHECK_BOX)[0]);
    let bounds = tester.review(move |review| review.snap(&id, shield.grown(9.0))).unwrap();
    assert!(bounds.iou(&shield) > 0.85, "{bounds:?} for {shield:?}");
    let mut labels = open(&tester, &first).labels;
    labels.annotations.push(Annotation {
        class: Class::named("Shield"),
        bounds,
        standing: LabelStatus::Corrected,
    });
    save(&tester, &first, labels.clone()).unwrap();
    assert!(matches!(save(&tester, &first, labels), Err(Error::Review(ReviewError::FrameChanged))));
    assert_eq!(
        frames(&tester).iter().map(|frame| frame.stage).collect::<Vec<_>>(),
        [Stage::Waiting, Stage::Partial]
    );

    let annotations = open(&tester, &second).labels.annotations;
    let offers = tester.review(move |review| review.offers(&second, &annotations)).unwrap();
    let shields = of_class(&notices, Class::CHECK_BOX);
    let is_right = |offer: &Annotation| {
        offer.class.name() == "Shield" && shields.iter().any(|shield| shield.iou(&offer.bounds) > 0.7)
    };
    assert!(offers.len() >= 3 && offers.iter().all(|offer| is_right(&offer.annotation)), "{offers:?}");
}

#[test]
fn only_the_users_word_completes_a_frame_and_only_those_go_out() {
    let (workspace, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let tester = Tester::at(no_adb(), workspace.path());
    let id = flag(&tester, &Demo::new(DEMO, Theme::Light).frame(), other.path());
    let mut labels = open(&tester, &id).labels;
    let proposed = labels.annotations.len();
    labels.annotations[0].standing = LabelStatus::Rejected;
    let original = labels.annotations[1].clone();
    labels.annotations[1].standing = LabelStatus::Rejected;
    labels.annotations.push(Annotation {
        class: Class::SWITCH,
        standing: LabelStatus::Corrected,
        ..original
    });
    labels.annotations.push(Annotation {
        class: Class::ICON,
        bounds: Rect::new(1.0, 1.0, 9.0, 9.0),
        standing: LabelStatus::Corrected,
    });
    save(&tester, &id, labels).unwrap();
    let export = |name: &str| tester.app.review.export(LabelForm::Coco, &other.path().join(name));
    assert!(matches!(export("early"), Err(Error::Review(ReviewError::NoCompleteFrames))));

    let labels = open(&tester, &id).labels;
    assert_eq!(
        labels.annotations.iter().filter(|each| each.standing == LabelStatus::Proposed).count(),
        proposed - 2
    );
    let (_, mistakes) = save(&tester, &id, Labels { complete: true, ..labels }).unwrap();
    let count = |kind| mistakes.iter().filter(|flaw| flaw.kind == kind).count();
    assert_eq!([MistakeKind::Missed, MistakeKind::Extra, MistakeKind::WrongClass].map(count), [1, 1, 1]);
    assert_eq!(export("set").unwrap().frames, 1);

    let colleague = tempfile::tempdir().unwrap();
    let colleague = Tester::at(no_adb(), colleague.path());
    let import = || colleague.app.import_labels(other.path().join("set")).unwrap();
    assert_eq!([import(), import()].map(|done| (done.frames, done.left_out)), [(1, 0), (0, 1)]);
    let theirs = open(&colleague, &id);
    assert_eq!(
        (theirs.labels.annotations.len(), theirs.labels.complete, theirs.mistakes.len()),
        (proposed, true, 3)
    );
}

#[test]
fn what_cannot_be_used_is_named_and_the_rest_goes_on() {
    let (workspace, set) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let tester = Tester::at(no_adb(), workspace.path());
    let (frame, _) = reached("", Size::new(360, 760));
    let label = Label::new(Class::named("radio_button"), Rect::new(10.0, 10.0, 30.0, 30.0));
    let data = write_set(&[(frame, vec![label]), reached(SETTINGS, Size::new(360, 760))], &[], set.path());
    let file = set.path().join("labels/train/train-0000.txt");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + "0 0.5 half 0.1 0.1\n").unwrap();
    let done = tester.app.import_labels(data).unwrap();
    assert!(done.frames == 2 && done.problems[0].contains("train-0000.txt, line 2"), "{done:?}");
    assert_eq!(tester.review(|review| review.queue().classes.len()), 8);

    let id = frames(&tester).remove(0).id;
    let mut labels = open(&tester, &id).labels;
    labels.annotations[0].bounds = Rect::new(0.0, 0.0, 9000.0, 9.0);
    assert!(matches!(save(&tester, &id, labels.clone()), Err(Error::Review(ReviewError::BadLabels(_)))));
    assert!(matches!(save(&tester, "../tapsight", labels), Err(Error::Review(ReviewError::NoSuchFrame))));
    let record = workspace.path().join(format!("frames/{id}.json"));
    let whole = std::fs::read_to_string(&record).unwrap();
    for (text, cause) in [
        (format!("<<<<<<< HEAD\n{whole}"), "line 1"),
        (whole.replace("\"version\": 1", "\"version\": 2"), "a later Tapsight"),
        (whole.replace("\"png\"", "\"png/../../x\""), "`extension`"),
    ] {
        std::fs::write(&record, &text).unwrap();
        let queue = tester.review(|review| review.queue());
        assert!(queue.frames.len() == 1 && queue.problems[0].contains(cause), "{:?}", queue.problems);
        assert!(tester.app.retrain(1.0).unwrap_err().to_string().contains(&id));
        assert_eq!(std::fs::read_to_string(&record).unwrap(), text);
    }
    std::fs::write(&record, format!("\u{feff}{}", whole.replace('\n', "\r\n"))).unwrap();
    assert_eq!(frames(&tester).len(), 2);
}

#[test]
fn a_workspace_of_format_1_opens_whole() {
    let (workspace, fixtures) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    let put = |name: &str, bytes: Vec<u8>| {
        let file = workspace.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(file, bytes)).unwrap();
    };
    for (fixture, name) in [
        ("frame-1.json", "frames/a.json"),
        ("report-1.json", "models/Model 1.json"),
        ("pin-1.json", "model.json"),
    ] {
        put(name, std::fs::read(fixtures.join(fixture)).unwrap());
    }
    put("frames/a.png", Frame::filled(DEMO, [255; 3]).to_png());
    put("models/Model 1.safetensors", studio::load_model(None).unwrap().to_bytes().unwrap());
    let tester = Tester::at(no_adb(), workspace.path());
    // The pin is read, and is of another file.
    assert!(tester.ui_state().model_problem.unwrap().contains("pins the model \"Model 1\""));
    let standings = Vec::from_iter(open(&tester, "a").labels.annotations.iter().map(|each| each.standing));
    assert_eq!(standings, [LabelStatus::Corrected, LabelStatus::Accepted, LabelStatus::Rejected]);
    assert_eq!(frames(&tester)[0].reasons, [Reason::Click, Reason::Unsure]);
    let report = tester.app.report("Model 1").unwrap().unwrap();
    assert_eq!((report.frames.len(), report.sessions.len(), report.classes.len()), (1, 1, 1));
}
