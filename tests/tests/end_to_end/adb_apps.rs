//! Apps, their views and their log, through a real adb server.

use device::{AppFailure, Error, Key, Phone, Setup};
use mockup::{DEMO_APP, Demo, Fault, Theme};
use screen::{Class, Size};
use tapsight_tests::daemon::{Android, Content};

use crate::plugged::{Plugged, apps, keys, log};

/// The stand-in complains, and so fails the test, if any of this reaches its shell unquoted.
const HOSTILE: &str = r#"a b;reboot & $(id) `id` 'c' "d" \ | > # * ${HOME}"#;

fn plug(android: Android) -> (Plugged, Phone) {
    let plugged = Plugged::new(android);
    let phone = plugged.phone();
    (plugged, phone)
}

fn faulty(fault: Fault) -> Android {
    let demo = Demo::with_fault(Size::new(544, 1152), Theme::Light, Some(fault));
    Android { content: Content::Demo(Box::new(demo)), ..Android::default() }
}

fn launch(app: &str) -> Setup {
    Setup::launch(app)
}

fn link(url: &str) -> Setup {
    Setup::OpenLink { url: url.into() }
}

fn grant(permission: &str) -> Setup {
    Setup::Permit { app: DEMO_APP.into(), permission: permission.into(), granted: true }
}

#[test]
fn an_app_is_stopped_launched_afresh_and_sent_a_link() {
    let (plugged, phone) = plug(Android { real_shell: true, had_anr: true, ..Android::default() });
    let in_front = || apps(&phone).app_in_front().unwrap();
    assert_eq!(in_front().as_deref(), Some(DEMO_APP));
    apps(&phone).set_up(&Setup::Stop { app: DEMO_APP.into() }).unwrap();
    assert_eq!(in_front(), None);
    apps(&phone).set_up(&link("fernway://settings")).unwrap();
    plugged.drawn(Class::SWITCH, "Dark theme");
    apps(&phone).set_up(&launch(DEMO_APP)).unwrap();
    plugged.drawn(Class::BUTTON, "Browse as a guest");
    assert_eq!(in_front().as_deref(), Some(DEMO_APP));
    plugged.daemon.change(|android| android.locked = true);
    assert_eq!(in_front(), None);
}

#[test]
fn an_app_is_launched_by_its_own_icon_or_says_why_not() {
    let (plugged, phone) = plug(Android::default());
    let icons = ["leakcanary.internal.activity.LeakLauncherActivity", ".Home$Alias"].map(String::from);
    plugged.daemon.change(|android| {
        android.apps.others.extend([("com.shop".into(), icons.into()), ("com.service".into(), vec![])])
    });
    apps(&phone).set_up(&launch("com.shop")).unwrap();
    assert_eq!(plugged.daemon.look(|android| android.apps.focus.clone()).unwrap(), "com.shop/.Home$Alias");
    assert_eq!(apps(&phone).app_in_front().unwrap().as_deref(), Some("com.shop"));
    assert_eq!(
        apps(&phone).set_up(&launch("com.service")),
        Err(android::Error::NoLauncherIcon("com.service".into()).into())
    );
    assert_eq!(
        apps(&phone).set_up(&launch("com.sho")),
        Err(android::Error::NotInstalled("com.sho".into()).into())
    );
}

#[test]
fn refusals_are_noticed_even_where_the_phone_exits_with_zero() {
    for old in [false, true] {
        let (plugged, phone) = plug(Android { old, ..Android::default() });
        let (clear, granted) = (Setup::ClearData { app: DEMO_APP.into() }, || {
            plugged.daemon.look(|android| android.apps.granted.clone())
        });
        apps(&phone).set_up(&grant("CAMERA")).unwrap();
        assert_eq!(granted(), [format!("{DEMO_APP} android.permission.CAMERA")]);
        apps(&phone).set_up(&clear).unwrap();
        assert!(granted().is_empty());

        let refusal = |setup: &Setup| apps(&phone).set_up(setup).unwrap_err().to_string();
        assert!(
            refusal(&grant("READ_SMS")).contains("has not requested permission android.permission.READ_SMS.")
        );
        assert_eq!(apps(&phone).set_up(&link("nothing://here")), Err(Error::NothingOpensLink));
        plugged.daemon.change(|android| android.apps.forbids_clearing = true);
        assert!(refusal(&clear).contains("was not cleared: PID 911 does not have permission"));
    }
}

#[test]
fn a_link_stays_text_and_a_name_that_is_none_is_never_sent() {
    let (plugged, phone) = plug(Android::default());
    let urls = [
        format!("https://example.com/?q={HOSTILE}&é=Error tapsight-exit:1"),
        format!("https://{}", "'".repeat(490)),
    ];
    for url in &urls {
        apps(&phone).set_up(&link(url)).unwrap();
    }
    assert_eq!(apps(&phone).set_up(&link(&format!("https://{}", "'".repeat(1900)))), Err(Error::BadLink));
    assert_eq!(apps(&phone).set_up(&link("https://a\nreboot")), Err(Error::BadLink));
    assert_eq!(plugged.daemon.look(|android| android.apps.links.clone()), urls);

    for name in [format!("{DEMO_APP}{HOSTILE}"), "--user.all".into()] {
        let app = || name.clone();
        for setup in [launch(&name), Setup::Stop { app: app() }, Setup::ClearData { app: app() }] {
            assert_eq!(apps(&phone).set_up(&setup), Err(Error::BadApp(app())));
        }
        assert_eq!(apps(&phone).set_up(&grant(&name)), Err(Error::BadPermission(app())));
    }
}

#[test]
fn an_apk_arrives_whole_whatever_its_path() {
    let ((plugged, phone), folder) = (plug(Android::default()), tempfile::tempdir().unwrap());
    let apk = folder.path().join(format!("{HOSTILE}.apk"));
    let install = || apps(&phone).set_up(&Setup::Install { apk: apk.clone() });
    assert_eq!(install(), Err(android::Error::NoApk(apk.clone()).into()));
    std::fs::write(&apk, "not an archive").unwrap();
    assert!(
        install().unwrap_err().to_string().contains("did not install the app: INSTALL_PARSE_FAILED_NOT_APK")
    );
    let bytes: Vec<_> = b"PK\x03\x04".iter().copied().chain((0..=250).cycle().take(700_000)).collect();
    std::fs::write(&apk, &bytes).unwrap();
    install().unwrap();
    assert!(plugged.daemon.look(|android| android.apps.installed == [[bytes]]));
    plugged.daemon.change(|android| android.restricted = true);
    assert_eq!(install(), Err(android::Error::InstallRestricted.into()));
}

#[test]
fn a_folder_of_split_apks_is_one_app_and_may_be_test_only() {
    let ((plugged, phone), folder) = (plug(Android::default()), tempfile::tempdir().unwrap());
    let install = |path: &std::path::Path| apps(&phone).set_up(&Setup::Install { apk: path.into() });
    let file = |name: &str| folder.path().join(name);
    assert_eq!(install(folder.path()), Err(android::Error::NoApk(folder.path().into()).into()));
    let splits = [b"PK\x03\x04testOnly".to_vec(), b"PK\x03\x04arm64".into()];
    for (name, bytes) in
        [("base.apk", &*splits[0]), ("config.APK", &splits[1]), ("._base.apk", b"?"), ("toc.pb", b"?")]
    {
        std::fs::write(file(name), bytes).unwrap();
    }
    install(folder.path()).unwrap();
    std::os::unix::fs::symlink(file("toc.pb"), file("link.apk")).unwrap();
    assert_eq!(install(folder.path()), Err(android::Error::NoApk(file("link.apk")).into()));
    assert!(install(&file("app.aab")).unwrap_err().to_string().contains("bundletool"));
    assert!(
        plugged.daemon.look(|android| android.apps.installed == [splits] && android.apps.session.is_none())
    );
}

#[test]
fn views_and_the_keyboard_are_in_pixels_of_the_picture() {
    let plugged = Plugged::new(Android { video_size: Some(Size::new(272, 576)), ..Android::default() });
    let phone = plugged.phone();
    let geometry = plugged.streaming(&phone).geometry;
    assert_eq!(keys(&phone).keyboard(geometry), Ok(None));
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.touch_by_hand(Class::TEXT_FIELD, "Email");
    keys(&phone).type_text("<a&\"b\">\tsecret").unwrap();

    let halved = |class, name| {
        let middle = plugged.drawn(class, name).bounds.centre();
        screen::Point::new(middle.x / 2.0, middle.y / 2.0)
    };
    let (nodes, field) =
        (phone.hierarchy.as_ref().unwrap().nodes(geometry).unwrap(), halved(Class::TEXT_FIELD, "Password"));
    let focused = nodes.iter().find(|node| node.focused).unwrap();
    assert!(focused.password && focused.text.is_empty() && focused.bounds.contains(field));
    assert!(nodes.iter().any(|node| node.id == format!("{DEMO_APP}:id/email") && node.text == "<a&\"b\">"));
    let keyboard = keys(&phone).keyboard(geometry).unwrap().unwrap();
    assert!(keyboard.y0 > 288.0 && keyboard.y1 == 576.0 && keyboard.width() == 272.0, "{keyboard:?}");

    plugged.daemon.change(|android| android.never_idle = true);
    assert_eq!(phone.hierarchy.as_ref().unwrap().nodes(geometry), None);
    assert!(plugged.daemon.look(|android| android.files.is_empty()));
}

#[test]
fn a_crash_is_named_and_logged() {
    let (plugged, phone) = plug(faulty(Fault::Crash));
    let mark = log(&phone).mark_log().unwrap();
    for (class, name) in [
        (Class::BUTTON, "Browse as a guest"),
        (Class::TEXT, "Monstera"),
        (Class::BUTTON, "Add to cart"),
        (Class::BUTTON, "View cart (1)"),
        (Class::BUTTON, "Check out"),
        (Class::TEXT_FIELD, "Street"),
    ] {
        plugged.touch_by_hand(class, name);
    }
    keys(&phone).type_text("Elm\nOak\n").unwrap();
    plugged.touch_by_hand(Class::CHECK_BOX, "I accept the terms");
    assert_eq!(log(&phone).failure_since(&mark, Some(DEMO_APP)), Ok(None));
    plugged.touch_by_hand(Class::BUTTON, "Place order");

    let reason = "java.lang.IllegalStateException: The order has no number";
    assert_eq!(
        log(&phone).failure_since(&mark, Some(DEMO_APP)),
        Ok(Some(AppFailure::Crashed { reason: reason.into() }))
    );
    assert!(log(&phone).log_since(&mark).unwrap().contains(&format!("E AndroidRuntime: {reason}\n")));
    assert_eq!(apps(&phone).app_in_front(), Ok(None));
    let later = log(&phone).mark_log().unwrap();
    assert_eq!(log(&phone).failure_since(&later, Some(DEMO_APP)), Ok(None));
    assert!(!log(&phone).log_since(&later).unwrap().contains(reason));
}

#[test]
fn an_app_that_does_not_respond_is_named() {
    let (plugged, phone) = plug(faulty(Fault::Freeze));
    let mark = log(&phone).mark_log().unwrap();
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.touch_by_hand(Class::TEXT_FIELD, "Email");
    keys(&phone).type_text("a@b\nsecret").unwrap();
    keys(&phone).press(Key::Enter).unwrap();
    assert_eq!(log(&phone).failure_since(&mark, Some(DEMO_APP)), Ok(Some(AppFailure::NotResponding)));
}

#[test]
fn another_apps_trouble_is_not_ours_but_that_of_our_other_process_is() {
    let (plugged, phone) = plug(Android::default());
    let mark = log(&phone).mark_log().unwrap();
    plugged.daemon.change(|Android { log, .. }| {
        log.crash(&format!("{DEMO_APP}.test"), "java.lang.Error", DEMO_APP);
        log.not_responding("com.other");
        (0..2500).for_each(|line| log.write('I', "am_anr", &format!("[0,1,{DEMO_APP},0,line {line}]")));
    });
    assert_eq!(log(&phone).failure_since(&mark, Some(DEMO_APP)), Ok(None));
    assert!(log(&phone).failure_since(&mark, None).unwrap().is_some());
    let lines = log(&phone).log_since(&mark).unwrap();
    assert!(lines.lines().count() == 2000 && lines.ends_with("line 2499]\n"));

    plugged
        .daemon
        .change(|android| android.log.crash(&format!("{DEMO_APP}:sync"), "Native crash", "Aborted"));
    let crashed = AppFailure::Crashed { reason: "Native crash: Aborted".into() };
    assert_eq!(log(&phone).failure_since(&mark, Some(DEMO_APP)), Ok(Some(crashed)));
}
