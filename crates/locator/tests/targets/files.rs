//! What a look keeps, and what it refuses.

use mockup::Theme::{Dark, Light};
use perception::is_masked;
use serde_json::json;
use tapsight_locator::Error;

use super::*;

#[test]
fn a_look_comes_back_from_its_files_and_shows_the_target_alone() {
    let demo = after(SMALL, Light, &["Browse as a guest"]);
    let button = place(&demo, "Add@Monstera");
    let look =
        describe(&view(&READING, &demo).screen, button.centre(), Purpose::Touch).unwrap().look.unwrap();
    let (png, json) = look.to_files();
    assert_eq!(Look::from_files(&png, &serde_json::from_str(&json.to_string()).unwrap()).unwrap(), look);
    assert!(png.len() < 50_000 && look.bounds().iou(&button) > 0.7);
    assert!((look.picture().size().width as f32) < 1.3 * button.width());
}

#[test]
fn a_damaged_or_newer_look_is_refused() {
    let (png, json) = record(&UNREADING, &Demo::new(SMALL, Light), "Sign in").look.unwrap().to_files();
    let edited = |pointer: &str, value| {
        let mut json = json.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        Look::from_files(&png, &json)
    };
    assert!(matches!(edited("/version", json!(2)), Err(Error::NewerLook(2))));
    for result in [
        edited("", json!([])),
        edited("/box", json!("wide")),
        edited("/point", json!([1e30, 0])),
        edited("/screen/width", json!(0)),
        edited("/face/grain", json!(0.001)),
        edited("/face/area", json!([0, 0, 1e9, 1e9])),
        edited("/pictures/1", json!([9000, 9000])),
        edited("/neighbours", json!([])),
        Look::from_files(&png[..png.len() / 2], &json),
        Look::from_files(&Frame::filled(Size::new(4, 4), [0; 3]).to_png(), &json),
    ] {
        assert!(matches!(result, Err(Error::DamagedLook(_))), "{result:?}");
    }
}

#[test]
fn a_look_tells_nothing_of_a_password() {
    for (size, theme) in [(SMALL, Light), (TALL, Dark)] {
        let typed =
            |password| after(size, theme, &["Sign in", "Email", "+ann@example.com", "Password", password]);
        let (short, long) = (typed("+abcd"), typed("+correct horse"));
        let masked = ["Email", "Password"].map(|name| is_masked(&long.frame(), &place(&long, name)));
        assert_eq!(masked, [false, true]);
        let look = record(&READING, &long, "Password").look.unwrap();
        assert!(!is_masked(look.picture(), &look.picture().size().rect()));
        for name in ["Password", "Remember me"] {
            for demo in [&short, &long] {
                let (_, json) = record(&READING, demo, name).look.unwrap().to_files();
                let neighbours = json["neighbours"].as_array().unwrap().iter();
                for patch in neighbours.chain(json["face"].as_object().map(|_| &json["face"])) {
                    let ink: Rect = serde_json::from_value(patch["ink"].clone()).unwrap();
                    assert!(!place(demo, "Password").contains(ink.centre()), "{name}: {patch}");
                }
            }
        }
    }
}

#[test]
fn the_wheels_of_a_cart_are_no_password() {
    let shop = after(Size::new(810, 1710), Light, &["Browse as a guest"]);
    let (cart, look) = (place(&shop, "Icon:Cart"), record(&READING, &shop, "Icon:Cart").look.unwrap());
    let (top, width) = (0.4 * cart.height(), look.picture().size().width as f32);
    assert!(look.picture().cropped(&Rect::new(0.0, 0.0, width, top)).rgb().iter().any(|&value| value < 128));
}

#[test]
fn any_point_of_any_frame_can_be_described_and_sought() {
    let noise = (0..3 * 200 * 300_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let plain =
        [(1, 1), (3, 400), (400, 2)].map(|(width, height)| Frame::filled(Size::new(width, height), [9; 3]));
    let frames =
        plain.into_iter().chain([Frame::new(Size::new(200, 300), noise), Demo::new(SMALL, Light).frame()]);
    let views: Vec<_> = frames.map(|frame| (frame.size().rect(), on(&UNREADING, Arc::new(frame)))).collect();
    for (whole, view) in &views {
        for at in [Point::new(0.0, 0.0), whole.centre(), Point::new(whole.x1, whole.y1)] {
            let target = describe(&view.screen, at, Purpose::Touch).unwrap();
            let (png, json) = target.look.as_ref().unwrap().to_files();
            assert_eq!(Look::from_files(&png, &json).ok(), target.look);
            assert!(
                views
                    .iter()
                    .all(|(_, other)| other.find(&target).is_ok() && other.find_value(&target).is_ok())
            );
        }
    }
}

#[test]
fn fuzz_a_look_that_opens_can_be_sought() {
    let demo = Demo::new(SMALL, Light);
    let (target, view) = (record(&UNREADING, &demo, "Sign in"), view(&UNREADING, &demo));
    let (png, json) = target.look.as_ref().unwrap().to_files();
    mangle::texts(1000, &[json.to_string()], |text| {
        let Ok(look) = Look::from_files(&png, &serde_json::from_str(text).unwrap_or_default()) else {
            return;
        };
        view.find(&Selector { look: Some(look), ..Selector::default() }).unwrap();
    });
}
