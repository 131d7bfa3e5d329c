//! The studio's mirror: which boxes count as current, and which touches are let through.

use std::sync::Arc;

use screen::{Class, Frame, Label, Rect};
use studio::{App, AppError, Command, Error, Mirror, Press, Scene, Seen, Source, Status, Touch};
use tapsight_tests::daemon::Android;

use crate::plugged::Plugged;

fn open(plugged: &Plugged) -> (Arc<App>, tempfile::TempDir) {
    let workspace = tempfile::tempdir().unwrap();
    let app = App::new(plugged.adb.clone(), Some(workspace.path().into()), None).unwrap();
    app.show(Source::Adb { serial: plugged.daemon.address.clone() }).unwrap();
    (app, workspace)
}

async fn scene_where(mirror: &Mirror, holds: impl Fn(&Scene) -> bool) -> Scene {
    let mut seen = Seen { version: 0, picture: 0, width: 200, height: 400 };
    loop {
        let (scene, _) = tokio::time::timeout(std::time::Duration::from_secs(90), mirror.next_scene(seen))
            .await
            .unwrap()
            .unwrap();
        if holds(&scene) {
            return scene;
        }
        (seen.version, seen.picture) = (scene.version, scene.picture);
    }
}

fn find(scene: &Scene, label: &Label) -> Option<usize> {
    let overlaps = |[x0, y0, x1, y1]: [f32; 4]| Rect::new(x0, y0, x1, y1).iou(&label.bounds) > 0.7;
    scene.elements.iter().position(|element| element.class == label.class.name() && overlaps(element.bounds))
}

fn tap(scene: &Scene, label: &Label) -> Command {
    let touch = Touch::Element {
        index: find(scene, label).unwrap(),
        pointer: None,
        min_score: 0.5,
        press: Press::Tap,
    };
    Command::Touch { version: scene.version, touch }
}

#[tokio::test]
async fn a_box_of_an_older_screen_is_neither_shown_nor_tapped() {
    let plugged = Plugged::new(Android::default());
    let ((app, _workspace), guest) = (open(&plugged), plugged.drawn(Class::BUTTON, "Browse as a guest"));
    let welcome = scene_where(&app.mirror, |scene| find(scene, &guest).is_some()).await;
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    let sign_in = plugged.drawn(Class::BUTTON, "Sign in");
    let form = scene_where(&app.mirror, |scene| find(scene, &sign_in).is_some()).await;
    assert_eq!(find(&form, &guest), None);
    assert!(matches!(app.command(tap(&welcome, &guest)), Err(Error::App(AppError::ScreenChanged))));
    assert!(plugged.inputs().is_empty());

    // A change elsewhere on the screen leaves a box good.
    plugged.touch_by_hand(Class::CHECK_BOX, "Remember me");
    scene_where(&app.mirror, |scene| scene.picture != form.picture).await;
    app.command(tap(&form, &sign_in)).unwrap();
    plugged.drawn(Class::TEXT, "Enter an email address");
}

#[tokio::test]
async fn a_lost_phone_shows_no_boxes() {
    let plugged = Plugged::new(Android::default());
    let (app, _workspace) = open(&plugged);
    scene_where(&app.mirror, |scene| !scene.elements.is_empty()).await;
    plugged.daemon.change(|android| android.unplugged = true);
    let lost = scene_where(&app.mirror, |scene| scene.status == Status::Lost).await;
    assert!(lost.elements.is_empty() && !lost.takes_input && lost.notice.is_some());
}

#[tokio::test]
async fn a_frozen_picture_stays_takes_no_input_and_is_what_is_saved() {
    let plugged = Plugged::new(Android::default());
    let ((app, _workspace), sign_in) = (open(&plugged), plugged.drawn(Class::BUTTON, "Sign in"));
    let welcome = scene_where(&app.mirror, |scene| find(scene, &sign_in).is_some()).await;
    app.mirror.freeze(true);
    assert!(matches!(app.command(tap(&welcome, &sign_in)), Err(Error::App(AppError::NoInput))));
    plugged.touch_by_hand(Class::BUTTON, "Browse as a guest");

    let folder = tempfile::tempdir().unwrap();
    let [frozen, live] = ["frozen.png", "live.png"].map(|name| folder.path().join(name));
    app.mirror.save_screenshot(&frozen).unwrap();
    app.mirror.freeze(false);
    app.mirror.save_screenshot(&live).unwrap();
    assert_eq!(Frame::open(&live).unwrap(), plugged.daemon.look(Android::screen));
    scene_where(&app.mirror, |scene| scene.settled && find(scene, &sign_in).is_none()).await;

    app.show(Source::Image { path: frozen }).unwrap();
    assert!(!scene_where(&app.mirror, |scene| find(scene, &sign_in).is_some()).await.takes_input);
    assert!(matches!(app.mirror.save_screenshot(&folder.path().join("no/folder.png")), Err(Error::Write(_))));
}
