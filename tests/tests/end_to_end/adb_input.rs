//! Touches, keys and text, through a real adb server.

use std::time::Duration;

use android::Timings;
use device::{Error, Gesture, Key};
use screen::{Class, Point, Size};
use tapsight_tests::daemon::Android;

use crate::plugged::{Plugged, QUICK, apps, keys, touch};

#[test]
fn gestures_and_keys_arrive_as_android_takes_them() {
    let plugged = Plugged::new(Android::default());
    let phone = plugged.phone();
    let (picture, from, to) = (plugged.mirrored(&phone), Point::new(10.0, 20.0), Point::new(30.0, 400.0));
    for gesture in [
        Gesture::Tap(from),
        Gesture::LongPress(from),
        Gesture::Swipe { from, to, duration: Duration::from_millis(250) },
    ] {
        touch(&phone, gesture, &picture).unwrap();
    }
    for key in [Key::Back, Key::Home, Key::Recents] {
        keys(&phone).press(key).unwrap();
    }
    let keys = ["BACK", "HOME", "APP_SWITCH"].map(|key| format!("keyevent KEYCODE_{key}"));
    assert_eq!(plugged.inputs()[..3], ["tap 10 20", "swipe 10 20 10 20 800", "swipe 10 20 30 400 250"]);
    assert_eq!(plugged.inputs()[3..], keys);
}

#[test]
fn a_double_tap_is_two_taps_and_a_drag_holds_first() {
    let plugged = Plugged::new(Android { real_shell: true, ..Android::default() });
    let phone = plugged.phone();
    let (picture, from, to) = (plugged.mirrored(&phone), Point::new(10.0, 20.0), Point::new(30.0, 400.0));
    touch(&phone, Gesture::DoubleTap(from), &picture).unwrap();
    touch(&phone, Gesture::Drag { from, to }, &picture).unwrap();
    assert_eq!(plugged.inputs(), ["tap 10 20", "tap 10 20", "draganddrop 10 20 30 400 2000"]);
    plugged.daemon.change(|android| android.long_press = Some(1000));
    touch(&phone, Gesture::Drag { from, to }, &picture).unwrap();
    touch(&phone, Gesture::LongPress(from), &picture).unwrap();
    assert_eq!(plugged.inputs()[3..], ["draganddrop 10 20 30 400 5000", "swipe 10 20 10 20 2000"]);
    plugged.daemon.change(|android| android.restricted = true);
    assert_eq!(touch(&phone, Gesture::DoubleTap(from), &picture), Err(android::Error::Restricted.into()));
}

#[test]
fn a_field_is_emptied_on_new_and_old_phones() {
    for old in [false, true] {
        let plugged = Plugged::new(Android { old, ..Android::default() });
        let phone = plugged.phone();
        plugged.touch_by_hand(Class::BUTTON, "Sign in");
        plugged.touch_by_hand(Class::TEXT_FIELD, "Email");
        keys(&phone).type_text("first").unwrap();
        keys(&phone).clear_text().unwrap();
        keys(&phone).type_text("second").unwrap();
        plugged.drawn(Class::TEXT, "second");
    }
}

#[test]
fn a_tap_on_a_smaller_video_lands_in_the_overridden_size() {
    let android =
        Android { size_overridden: true, video_size: Some(Size::new(272, 576)), ..Android::default() };
    let plugged = Plugged::new(android);
    let phone = plugged.phone();
    let picture = plugged.streaming(&phone);
    assert_eq!(picture.frame.size(), Size::new(272, 576));
    touch(&phone, Gesture::Tap(Point::new(100.0, 500.0)), &picture).unwrap();
    assert_eq!(plugged.inputs(), ["tap 200 1000"]);
}

#[test]
fn a_tap_from_before_a_rotation_is_dropped_even_if_the_mirror_has_not_noticed() {
    let plugged = Plugged::with(Android::default(), Timings { poll: Duration::from_secs(3), ..QUICK });
    let phone = plugged.phone();
    let upright = plugged.mirrored(&phone);
    for _ in 0..2 {
        plugged.daemon.change(Android::rotate);
        assert_eq!(touch(&phone, Gesture::Tap(Point::new(9.0, 9.0)), &upright), Err(Error::GeometryChanged));
    }
    assert!(plugged.inputs().is_empty());
}

#[test]
fn the_mirror_and_its_taps_follow_a_rotation() {
    let plugged = Plugged::new(Android::default());
    let phone = plugged.phone();
    plugged.streaming(&phone);
    plugged.daemon.change(Android::rotate);
    let turned = plugged.streaming(&phone);
    assert_eq!(turned.frame.size(), Size::new(1152, 544));
    touch(&phone, Gesture::Tap(Point::new(1100.0, 20.0)), &turned).unwrap();
    assert_eq!(plugged.inputs(), ["tap 1100 20"]);
}

#[test]
fn text_arrives_letter_for_letter() {
    let plugged = Plugged::new(Android { real_shell: true, ..Android::default() });
    let every: String = (' '..='~').collect();
    let text = format!("{every} 100%s %%s % s $(true) it's {}", "'".repeat(1200));
    keys(&plugged.phone()).type_text(&text).unwrap();
    assert_eq!(plugged.daemon.look(|android| android.typed.clone()), text);
}

#[test]
fn text_beyond_ascii_is_typed_by_adb_keyboard_or_not_at_all() {
    let plugged = Plugged::new(Android { real_shell: true, ..Android::default() });
    let phone = plugged.phone();
    assert!(
        keys(&phone).type_text("ok\ncafé 你好").unwrap_err().to_string().contains("only ASCII, and not 'é'")
    );
    assert!(plugged.inputs().is_empty());
    plugged.daemon.change(|android| android.has_adb_keyboard = true);
    keys(&phone).type_text("café 你好 🌱").unwrap();
    plugged.daemon.look(|android| {
        assert_eq!(android.typed, "café 你好 🌱");
        assert!(!android.uses_adb_keyboard && !android.enables_adb_keyboard);
    });
}

#[test]
fn a_restricted_phone_names_the_second_switch() {
    for old in [false, true] {
        let plugged = Plugged::new(Android { restricted: true, old, ..Android::default() });
        let phone = plugged.phone();
        let sign_in = plugged.drawn(Class::BUTTON, "Sign in").bounds.centre();
        let refusal = touch(&phone, Gesture::Tap(sign_in), &plugged.mirrored(&phone)).unwrap_err();
        assert!(refusal.to_string().contains("USB debugging (Security settings)"));
        let grant = device::Setup::Permit {
            app: mockup::DEMO_APP.into(),
            permission: "CAMERA".into(),
            granted: true,
        };
        assert_eq!(apps(&phone).set_up(&grant), Err(refusal));
    }
}
