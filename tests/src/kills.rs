//! Kills a studio in the middle of its saves, and opens all that it left.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use screen::{Class, Rect, Size};
use studio::{Annotation, LabelStatus, Labels};

use crate::{Running, Tester, no_adb, program, reached, write_set};

/// Saves labels, a model, its report and the pin, over and over.
pub fn save_for_ever(workspace: &Path) -> ! {
    let tester = Tester::at(no_adb(), workspace);
    let id = tester.review(|review| review.queue().frames.remove(0).id);
    loop {
        let id = id.clone();
        tester.review(move |review| {
            let first = review.open(&id).unwrap().labels.revision;
            for revision in first..first + 5 {
                review
                    .save(&id, Labels { annotations: labels_of(revision + 1), complete: false, revision })
                    .unwrap();
            }
        });
        tester.app.adopt(tester.app.retrain(0.001).unwrap()).unwrap();
    }
}

/// Each revision has labels of its own, so that a mixture of two would show.
fn labels_of(revision: u32) -> Vec<Annotation> {
    let annotation = |index: u32| Annotation {
        class: Class::ICON,
        bounds: Rect::new(index as f32, (revision % 500) as f32, 350.0, 600.0),
        standing: LabelStatus::Accepted,
    };
    (0..100 + revision % 200).map(annotation).collect()
}

/// Panics if anything does not open whole. Gives how many kills left a save half done.
pub fn kill_while_saving(kills: usize) -> usize {
    let (workspace, set) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let data = write_set(&[reached("", Size::new(384, 640))], &[], set.path());
    Tester::at(no_adb(), workspace.path()).app.import_labels(data).unwrap();
    let is_caught = |kill: &usize| {
        let (folder, saved) =
            [("frames", ".json"), ("models", ".safetensors"), ("", "model.json"), ("models", ".json")]
                [kill % 4];
        let drafts = || {
            let entries = workspace.path().join(folder).read_dir().into_iter().flatten().flatten();
            let is_draft = |name: &str| name.starts_with('.') && name.contains(saved);
            entries.filter(|entry| is_draft(&entry.file_name().to_string_lossy())).count()
        };
        let (before, began) = (drafts(), Instant::now());
        let saver = Running::start(Command::new(program("bench")).arg("--save-in").arg(workspace.path()));
        while drafts() == before {
            assert!(began.elapsed() < Duration::from_secs(180), "no save of {saved} was seen");
            std::thread::sleep(Duration::from_micros(50));
        }
        drop(saver);
        open_everything(workspace.path());
        drafts() > before
    };
    (0..kills).filter(is_caught).count()
}

fn open_everything(workspace: &Path) {
    let tester = Tester::at(no_adb(), workspace);
    assert_eq!(tester.ui_state().model_problem, None);
    tester.review(|review| {
        let queue = review.queue();
        assert_eq!((queue.frames.len(), queue.problems), (1, vec![]));
        let Labels { mut annotations, revision, .. } = review.open(&queue.frames[0].id).unwrap().labels;
        annotations.retain(|annotation| annotation.standing != LabelStatus::Proposed);
        assert!(revision == 1 || annotations == labels_of(revision), "revision {revision} is not whole");
    });
    for model in tester.app.models() {
        studio::load_model(Some(&workspace.join(format!("models/{}.safetensors", model.name)))).unwrap();
        tester.app.report(&model.name).unwrap();
    }
}
