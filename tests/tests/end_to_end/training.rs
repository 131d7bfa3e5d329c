//! `tapsight train` and `eval`, on a few of the demo app's screens.

use std::ops::ControlFlow;

use detector::Model;
use mockup::{Demo, Theme};
use screen::{Class, Size};
use studio::{Budget, Plan, Recipe, Start};
use tempfile::TempDir;

use crate::command_line::tapsight;

const NAMES: &str = "names: [Text, Image, Icon, Button, Radio Button, Check Box, Switch, Others]";

fn data_set() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for part in ["images", "labels"] {
        std::fs::create_dir(folder.path().join(part)).unwrap();
    }
    for (index, theme) in [Theme::Light, Theme::Dark].into_iter().enumerate() {
        let mut demo = Demo::new(Size::new(384, 640), theme);
        demo.tap(
            demo.widgets().iter().find(|widget| widget.name.contains("guest")).unwrap().label.bounds.centre(),
        );
        let line = |widget: &mockup::Widget| {
            let (class, bounds) = (
                Class::STANDARD.iter().position(|class| *class == widget.label.class).unwrap(),
                widget.label.bounds,
            );
            format!(
                "{class} {} {} {} {}\n",
                bounds.centre().x / 384.0,
                bounds.centre().y / 640.0,
                bounds.width() / 384.0,
                bounds.height() / 640.0
            )
        };
        write(&folder, &format!("images/{index}.png"), demo.frame().to_png());
        write(&folder, &format!("labels/{index}.txt"), demo.widgets().iter().map(line).collect::<String>());
    }
    write(&folder, "data.yaml", format!("train: images\nval: images\n{NAMES}\n"));
    folder
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    std::fs::write(folder.path().join(name), bytes).unwrap();
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn each_recipe_writes_a_model_of_its_own_that_works() {
    let folder = data_set();
    for recipe in ["quick", "sgd"] {
        let ran =
            tapsight(folder.path(), &format!("train data.yaml --out {recipe} --recipe {recipe} --images 16"));
        assert_eq!(ran.status, 0, "{recipe}: {}", ran.errors);
        assert_eq!(tapsight(folder.path(), &format!("detect images/0.png --model {recipe}")).status, 0);
        assert!(!folder.path().join(format!("{recipe}.checkpoint")).exists());
    }
    assert!(read(&folder, "quick") != read(&folder, "sgd"));
}

#[test]
fn each_of_the_papers_changes_can_be_left_out() {
    let folder = data_set();
    let trained = |flags: &str| {
        let ran = tapsight(folder.path(), &format!("train data.yaml --out model --images 8 {flags}"));
        assert_eq!(ran.status, 0, "{flags}: {}", ran.errors);
        for command in ["detect images/0.png", "model export --onnx network"] {
            assert_eq!(tapsight(folder.path(), &format!("{command} --model model")).status, 0, "{flags}");
        }
        let model = Model::from_bytes(&read(&folder, "model")).unwrap();
        let has = |part| model.tensors().keys().any(|name| name.contains(part));
        ((has("cbam"), has("cheap"), model.heads().strides), model.heads().anchors.clone())
    };
    let (coarse, other_anchors) = (trained("--stride-64 --without ghost"), trained("--without anchors,cbam"));
    assert_eq!(coarse.0, (true, false, &[8, 16, 32, 64][..]));
    assert_eq!(other_anchors.0, (false, true, &[4, 8, 16, 32][..]));
    assert_ne!(coarse.1, other_anchors.1);
    assert_eq!(trained("--without microscale").0, (true, true, &[8, 16, 32][..]));
}

#[test]
fn made_up_screens_teach_states_and_need_the_usual_classes() {
    let folder = data_set();
    let train = "train data.yaml --out model --images 8 --made-up 0.5 --pasted 1 --photographed 0.5";
    assert_eq!(tapsight(folder.path(), train).status, 0);
    assert!(Model::from_bytes(&read(&folder, "model")).unwrap().heads().tells_state);
    write(&folder, "data.yaml", format!("train: images\n{}\n", NAMES.replace("Switch", "Lever")));
    assert!(tapsight(folder.path(), train).errors.contains("Leave out --made-up"));
    assert!(tapsight(folder.path(), "train data.yaml --out m --made-up 40").errors.contains("from 0 to 1"));
}

#[test]
fn a_stopped_run_resumes_to_the_very_same_model() {
    let folder = data_set();
    write(&folder, "broken", "an older model");
    let plan = Plan {
        rate: None,
        start: Start::Scratch(Default::default()),
        mix: Default::default(),
        recipe: Recipe::Quick,
        seed: 3,
        budget: Some(Budget::Images(24)),
    };
    studio::train(&folder.path().join("data.yaml"), plan, &folder.path().join("broken"), |_| {
        ControlFlow::Break(())
    })
    .unwrap();
    assert_eq!(read(&folder, "broken"), b"an older model");
    assert!(tapsight(folder.path(), "train data.yaml --out broken").errors.contains("Add --resume"));
    assert!(tapsight(folder.path(), "train data.yaml --out whole --resume").errors.contains("cannot resume"));

    assert!(tapsight(folder.path(), "train data.yaml --out images").errors.contains("is a folder"));

    assert_eq!(tapsight(folder.path(), "train data.yaml --out broken --resume").status, 0);
    assert_eq!(tapsight(folder.path(), "train data.yaml --out whole --seed 3 --images 24").status, 0);
    assert!(read(&folder, "broken") == read(&folder, "whole"));
}

#[test]
fn training_from_a_model_starts_with_what_that_knows() {
    let folder = data_set();
    write(&folder, "base", Model::shipped().to_bytes().unwrap());
    let ran = tapsight(folder.path(), "train data.yaml --out tuned --from base --minutes 0.02");
    assert!(
        ran.lines.iter().filter_map(|line| line["map50"].as_f64()).next_back().unwrap() > 0.4,
        "{:?}",
        ran.lines
    );
}

#[test]
fn a_data_set_as_people_save_it_scores_the_same() {
    let folder = data_set();
    let score = || tapsight(folder.path(), "eval data.yaml").lines[0]["classes"].clone();
    let clean = score();
    let labels = String::from_utf8(read(&folder, "labels/0.txt")).unwrap();
    write(
        &folder,
        "labels/0.txt",
        format!("\u{feff}{}\r\n\r\n", labels.replace(' ', " \t").replace('\n', " \r\n")),
    );
    let numbered: String =
        Class::STANDARD.iter().enumerate().map(|(index, class)| format!("  {index}: {class}\r\n")).collect();
    write(
        &folder,
        "data.yaml",
        format!("\u{feff}# exported\r\nval: [../images]\r\nnc: 8\r\nnames:\r\n{numbered}"),
    );
    write(&folder, "images/._0.png", "left by macOS");
    assert_eq!(score(), clean);
}

#[test]
fn a_bad_data_set_is_named_with_file_and_line() {
    let cases = [
        ("labels/1.txt", "0 0.5 0.5 0.1 0.1\n9 0.5 0.5 0.1 0.1".into(), "1.txt, line 2: there is no class 9"),
        ("labels/1.txt", "0 192 320 40 12".into(), "Divide pixels"),
        ("labels/1.txt", "0 0,5 0,5 0,1 0,1".into(), "\"0,5\" is not a number"),
        ("labels/1.txt", "0 0.5 0.5 0.1".into(), "found 4 numbers"),
        ("images/1.png", "text".into(), "1.png: this is not a PNG"),
        ("data.yaml", "train: images".into(), "names"),
        ("data.yaml", format!("train: pictures\n{NAMES}"), "cannot read"),
        ("data.yaml", format!("train: labels\n{NAMES}"), "holds no labelled image"),
        ("data.yaml", format!("val: images\n{NAMES}"), "no `train` images"),
    ];
    for (name, text, cause) in cases {
        let folder = data_set();
        write(&folder, name, text);
        let ran = tapsight(folder.path(), "train data.yaml --out model --images 8");
        assert!(ran.status == 2 && ran.errors.contains(cause), "{cause}: {}", ran.errors);
    }
}
