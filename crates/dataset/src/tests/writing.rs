//! What is written reads back the same, and harms nothing that was there.

use image::metadata::Orientation;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use screen::{Class, Label, Rect};

use super::*;
use crate::files::{entries, walk};
use crate::header::Header;
use crate::{Error, Form};

const FORMS: [Form; 3] = [Form::Yolo, Form::Coco, Form::Voc];
const OWN_CLASSES: [&str; 7] = ["a<b>&amp;\"c'", "../../up", "no", "12", "x: #y", "Schaltfläche 滑块", "]]>"];
const STEMS: [&str; 8] = ["a", "A", "a.b", "a b", "..a", "x&y", "画面", "classes"];

fn random_set(folder: &Path, rng: &mut StdRng) -> Dataset {
    let classes = [&Class::STANDARD[..], &OWN_CLASSES.map(Class::named)].concat();
    let mut shade = 0;
    let mut split = |count: usize, rng: &mut StdRng| {
        let sample = |_| {
            // The shade tells the image again, whatever it is named.
            shade += 1;
            let image = folder.join(format!("{shade}/{}.png", STEMS.choose(rng).unwrap()));
            let size = Size::new(rng.random_range(30..90), rng.random_range(30..90));
            put(&image, Frame::filled(size, [shade; 3]).to_png());
            let count = rng.random_range(0..5);
            Sample::new(image, (0..count).map(|_| random_label(&classes, rng)).collect())
        };
        (0..count).map(sample).collect()
    };
    let counts = [rng.random_range(1..5), rng.random_range(0..3), rng.random_range(0..3)];
    let [train, val, test] = counts.map(|count| split(count, rng));
    Dataset { classes, train, val, test }
}

fn random_label(classes: &[Class], rng: &mut StdRng) -> Label {
    let [(x0, x1), (y0, y1)] = [(); 2].map(|()| {
        let start: f32 = rng.random_range(-0.2..0.9);
        (start.max(0.0), (start.max(0.0) + rng.random_range(0.05..0.6)).min(1.0))
    });
    Label::new(classes.choose(rng).unwrap().clone(), Rect::new(x0, y0, x1, y1))
}

#[track_caller]
fn assert_same(read: &[Sample], written: &[Sample]) {
    assert_eq!(read.len(), written.len());
    for sample in written {
        let frame = sample.frame().unwrap();
        let twin = read.iter().find(|twin| twin.frame().unwrap() == frame).unwrap();
        assert!(twin.classes().eq(sample.classes()), "{twin:?} {sample:?}");
        let corners = |sample: &Sample| {
            sample.labels(frame.size()).into_iter().flat_map(|label| label.bounds.corners())
        };
        assert!(
            corners(twin).zip(corners(sample)).all(|(one, other)| (one - other).abs() < 0.02),
            "{twin:?} {sample:?}"
        );
    }
}

#[test]
fn any_set_comes_back_the_same_through_each_form() {
    for seed in 0..20 {
        let (source, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let set = random_set(source.path(), &mut StdRng::seed_from_u64(seed));
        for form in FORMS {
            let (first, moved) = (out.path().join("first"), out.path().join(format!("{form:?}")));
            set.export(form, &first).unwrap();
            fs::rename(first, &moved).unwrap();
            let (back, problems) = Dataset::import(&moved).unwrap();
            assert!(problems.is_empty(), "seed {seed}, {form:?}: {problems:?}");
            assert_eq!(back.classes, set.classes, "seed {seed}, {form:?}");
            for (read, written) in [(&back.train, &set.train), (&back.val, &set.val), (&back.test, &set.test)]
            {
                assert_same(read, written);
                assert!(read.iter().all(|sample| sample.image().starts_with(&moved)));
            }
        }
        assert_eq!(entries(out.path()).unwrap().len(), FORMS.len());
    }
}

#[test]
fn coco_keeps_states_and_refuses_one_that_is_unclear() {
    let (folder, states) = (folder_with(&files!["a.png" => IMAGE]), [Some(true), Some(false), None]);
    let labels = [0, 1, 2].map(|at| Label {
        on: states[at],
        ..Label::new(Class::SWITCH, Rect::new(0.1, 0.1, 0.5, 0.3 + 0.2 * at as f32))
    });
    let (train, out) =
        (vec![Sample::new(folder.path().join("a.png"), labels.into())], folder.path().join("out"));
    Dataset { train, ..Dataset::default() }.export(Form::Coco, &out).unwrap();
    let file = out.join("annotations/instances_train.json");
    let written = fs::read_to_string(&file).unwrap();
    let with = |truth| {
        put(&file, written.replace("true", truth));
        Dataset::open(&out).map(|set| Vec::from_iter(set.train[0].labels(SIZE).iter().map(|label| label.on)))
    };
    assert_eq!([with("true").unwrap(), with("\"True\"").unwrap()], [states; 2]);
    assert!(with("\"maybe\"").unwrap_err().to_string().contains("true or false"));
}

fn set_of(images: &[&Path], class: Class) -> Dataset {
    let label = Label::new(class, Rect::new(0.1, 0.1, 0.5, 0.5));
    let train = images.iter().map(|image| Sample::new(image.into(), vec![label.clone()])).collect();
    Dataset { train, ..Dataset::default() }
}

#[test]
fn a_turned_image_is_written_upright() {
    let folder = folder_with(&files!["a.jpg" => TURNED_IMAGE]);
    for form in FORMS {
        let (set, out) =
            (set_of(&[&folder.path().join("a.jpg")], Class::ICON), folder.path().join(format!("{form:?}")));
        set.export(form, &out).unwrap();
        let back = Dataset::open(&out).unwrap();
        let header = Header::read(back.train[0].image()).unwrap();
        assert_eq!((header.size, header.orientation), (SIZE, Orientation::NoTransforms));
        assert_same(&back.train, &set.train);
    }
}

#[test]
fn a_folder_with_anything_in_it_is_left_alone() {
    let folder = folder_with(&files!["a.png" => IMAGE, "out/.keep" => "mine"]);
    let (set, out) = (set_of(&[&folder.path().join("a.png")], Class::ICON), folder.path().join("out"));
    for form in FORMS {
        assert!(matches!(set.export(form, &out), Err(Error::Occupied(_))));
        assert_eq!(out.read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_failed_export_leaves_nothing_in_the_way_of_the_next() {
    let folder = folder_with(&files!["a.png" => IMAGE]);
    let [image, gone, out] = ["a.png", "gone.png", "out"].map(|name| folder.path().join(name));
    assert!(matches!(set_of(&[], Class::ICON).export(Form::Voc, &out), Err(Error::NoImages)));
    assert!(matches!(set_of(&[&image, &gone], Class::ICON).export(Form::Voc, &out), Err(Error::Image(_))));
    assert!(matches!(
        set_of(&[&image], Class::named("a\nb")).export(Form::Voc, &out),
        Err(Error::ClassName(_))
    ));
    set_of(&[&image], Class::ICON).export(Form::Yolo, &out).unwrap();
    let names = ["data.yaml", "images/train/a.png", "labels/train/a.txt"];
    assert_eq!(walk(&out).unwrap(), names.map(|name| out.join(name)));
    assert_eq!(out.read_dir().unwrap().count(), 3);
}

#[test]
fn what_a_killed_export_left_makes_way_and_one_that_is_running_does_not() {
    let folder = folder_with(&files![
        "classes.txt" => "Button",
        "a/x.png" => IMAGE, "a/x.txt" => format!("0 {YOLO_BOX}"), "b/X.png" => IMAGE, "c/x-2.png" => IMAGE, "d/x.png" => IMAGE,
    ]);
    let (set, out) = (Dataset::open(folder.path()).unwrap(), tempfile::tempdir().unwrap());
    put(&out.path().join(".tapsight-draft/images/train/half.png"), "");
    let running = fs::File::create(out.path().join(".tapsight-draft/.lock")).unwrap();
    running.lock().unwrap();
    assert!(matches!(set.export(Form::Yolo, out.path()), Err(Error::Occupied(_))));
    running.unlock().unwrap();
    set.export(Form::Yolo, out.path()).unwrap();
    let images = crate::files::entries(&out.path().join("images/train")).unwrap();
    assert_eq!(
        Vec::from_iter(images.iter().map(|image| crate::files::stem(image))),
        ["X-2", "x-2-2", "x-3", "x"]
    );
    assert!(!out.path().join(".tapsight-draft").exists());
}
