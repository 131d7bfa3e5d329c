//! `tapsight finetune`, and a workspace's models.

use std::path::Path;

use screen::{Class, Frame, Label, Rect, Size};
use serde_json::json;
use studio::{AppError, Error, Judgement, Request, RetrainError, RunEnd, Source};
use tapsight_tests::{Tester, game_frames, no_adb, reached, tapped_last, until, write_set};

use crate::command_line::tapsight;

const SIZE: Size = Size::new(360, 760);
const SETTINGS: &str = "Browse as a guest/Account/Settings";

#[test]
fn a_class_of_ones_own_is_learnt_and_judged_on_other_screens() {
    let (folder, gem) = (tempfile::tempdir().unwrap(), Class::named("Gem"));
    let [mut corrected, mut others] = game_frames(SIZE);
    let labels = corrected.iter_mut().chain(&mut others).flat_map(|(_, labels)| labels);
    labels.filter(|label| label.class == Class::RADIO_BUTTON).for_each(|label| label.class = gem.clone());
    write_set(&corrected[8..], &[others[1].clone(), others[6].clone()], &folder.path().join("set"));

    let ran = tapsight(folder.path(), "finetune set --out tuned --images 280");
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""));
    let report = ran.lines.last().unwrap();
    assert_eq!(
        [&report["judgement"], &report["trained_frames"], &report["judged_frames"]],
        [&json!("better"), &json!(2), &json!(2)]
    );
    let found = tapsight(folder.path(), "detect set/images/val/val-0001.png --model tuned").lines.remove(0);
    assert!(found["elements"].as_array().unwrap().iter().any(|element| element["class"] == "Gem"), "{found}");
    let elsewhere = |side: usize| {
        ["missed", "wrong_class"]
            .map(|kind| report["elsewhere"][kind][side].as_f64().unwrap())
            .iter()
            .sum::<f64>()
    };
    assert!(elsewhere(1) - elsewhere(0) < 0.05 * report["elsewhere"]["labels"].as_f64().unwrap(), "{report}");
}

#[test]
fn with_too_few_frames_it_says_so_and_still_writes_the_model() {
    let folder = tempfile::tempdir().unwrap();
    write_set(&[reached("", SIZE.turned()), reached(SETTINGS, SIZE)], &[], &folder.path().join("set"));
    for out in ["first", "second"] {
        let ran = tapsight(folder.path(), &format!("finetune set --out {out} --images 8"));
        let report = ran.lines.last().unwrap();
        assert_eq!(
            (ran.status, &report["judgement"], &report["judged_frames"]),
            (0, &json!("too_few_frames"), &json!(0))
        );
    }
    let bytes = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert!(bytes("first") == bytes("second"));
    for (out, cause) in [("set", "is a directory"), ("no/such/model", "its folder exists")] {
        let ran = tapsight(folder.path(), &format!("finetune set --out {out}"));
        assert!(ran.status == 2 && ran.lines.is_empty() && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn frames_of_any_shape_and_with_no_labels_are_learnt_from() {
    let folder = tempfile::tempdir().unwrap();
    let odd = |[width, height]: [u32; 2]| {
        let frame = Frame::filled(Size::new(width, height), [200; 3]);
        let corner = Label::new(Class::ICON, Rect::new(0.0, 0.0, 2.0, 2.0));
        let whole = Label::new(Class::IMAGE, frame.size().rect());
        (frame, if width == height { vec![] } else { vec![corner, whole] })
    };
    write_set(&[[2, 3], [3000, 4], [5, 2000], [64, 64]].map(odd), &[], &folder.path().join("set"));
    let ran = tapsight(folder.path(), "finetune set --out tuned --images 16");
    assert_eq!((ran.status, &ran.lines.last().unwrap()["trained_frames"]), (0, &json!(4)), "{}", ran.errors);
}

fn with_frames(workspace: &Path) -> Tester {
    let (tester, set) = (Tester::new(no_adb(), Source::Game, workspace), tempfile::tempdir().unwrap());
    assert!(matches!(tester.app.retrain(1.0), Err(Error::Retrain(RetrainError::NothingCorrected))));
    let mut frames = [reached("", SIZE), reached(SETTINGS, SIZE)];
    frames[1].1[0].class = Class::named("Heading");
    let data = write_set(&frames, &[], set.path());
    tester.app.import_labels(data).unwrap();
    tester
}

#[test]
fn a_model_is_adopted_pinned_for_runs_and_rolled_back() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = with_frames(workspace.path());
    tester.ask(Request::Record { on: true }).unwrap();
    let size = Size::new(tester.scene().width, tester.scene().height);
    tester.click(tapped_last("Browse as a guest", size).bounds.centre());
    tester.ask(Request::Record { on: false }).unwrap();

    let name = tester.app.retrain(0.05).unwrap();
    assert_eq!((name.as_deref(), tester.ui_state().model), (Some("Model 1"), None));
    let report = tester.app.report("Model 1").unwrap().unwrap();
    assert_eq!(report.judgement, Judgement::TooFewFrames);
    assert_eq!((report.sessions[0].targets, report.sessions[0].found), (1, [1, 1]));

    let classes = || tester.app.mirror.settings().classes.len();
    tester.app.adopt(name).unwrap();
    assert_eq!((tester.ui_state().model.as_deref(), classes()), (Some("Model 1"), 9));
    assert!(matches!(tester.run(0, None), RunEnd::Passed { .. }));
    assert_eq!(Tester::at(no_adb(), workspace.path()).ui_state().model.as_deref(), Some("Model 1"));
    let run = || tapsight(workspace.path(), "run sessions --device demo:game");
    assert_eq!(run().status, 0);

    let file = workspace.path().join("models/Model 1.safetensors");
    std::fs::write(&file, studio::load_model(None).unwrap().to_bytes().unwrap()).unwrap();
    assert!(run().errors.contains("is missing or is another"));
    assert!(Tester::at(no_adb(), workspace.path()).ui_state().model_problem.is_some());
    std::fs::write(&file, "damaged").unwrap();
    for name in ["Model 1", "../model"] {
        assert!(tester.app.adopt(Some(name.into())).is_err());
    }
    assert_eq!(classes(), 9);
    tester.app.adopt(None).unwrap();
    assert_eq!((tester.ui_state().model, classes(), run().status), (None, 8, 0));
}

#[test]
fn the_mirror_takes_clicks_while_it_retrains_and_cancel_leaves_nothing() {
    let workspace = tempfile::tempdir().unwrap();
    let tester = with_frames(workspace.path());
    let progress = || tester.app.job.progress();
    std::thread::scope(|scope| {
        let retraining = scope.spawn(|| tester.app.retrain(60.0));
        // On a thread of its own, so that a failure too is followed by Cancel.
        let meanwhile = scope.spawn(|| {
            until("a curve", || progress().is_some_and(|progress| !progress.curve.is_empty()));
            assert!(matches!(tester.app.retrain(1.0), Err(Error::App(AppError::Busy))));
            let before = tester.scene();
            tester.click(
                tapped_last("Browse as a guest", Size::new(before.width, before.height)).bounds.centre(),
            );
            let is_plant = |element: &&studio::SceneElement| element.class == "Image" && element.score > 0.5;
            until("the shop", || tester.scene().elements.iter().filter(is_plant).count() > 2);
        });
        let meanwhile = meanwhile.join();
        tester.app.job.cancel();
        meanwhile.unwrap();
        assert_eq!(retraining.join().unwrap().unwrap(), None);
    });
    assert!(progress().is_none() && !workspace.path().join("models").exists());
}

#[test]
fn a_kill_while_saving_loses_nothing() {
    tapsight_tests::kills::kill_while_saving(4);
}
