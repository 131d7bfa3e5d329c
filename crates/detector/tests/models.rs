//! Model files of every format, and what can be added to a model.
#![allow(clippy::unwrap_used)]

use screen::{Class, Frame, Rect, Size};
use tapsight_detector::{Detector, Engine, Model};

fn found(model: &Model, class: &Class) -> Vec<([i32; 5], Option<bool>)> {
    let mut frame = Frame::filled(Size::new(96, 640), [250; 3]);
    frame.outline(&Rect::new(30.0, 300.0, 48.0, 318.0), 2.0, [90; 3]);
    let elements = Detector::on(model, &Engine::F32).unwrap().detect(&frame, 0.02).unwrap();
    let rounded = |element: &screen::Element| {
        let [x0, y0, x1, y1] = element.bounds.corners();
        ([x0, y0, x1, y1, 100.0 * element.score].map(|value| value.round() as i32), element.on)
    };
    elements.iter().filter(|element| element.class == *class).take(3).map(rounded).collect()
}

#[test]
fn a_model_of_format_1_opens_whole_and_tells_no_state() {
    let model = Model::from_bytes(include_bytes!("../../../tests/fixtures/model-1.safetensors")).unwrap();
    assert_eq!((model.classes(), model.heads().strides), (&Class::STANDARD[..], &[4, 8, 16, 32][..]));
    let boxes = found(&model, &Class::CHECK_BOX);
    assert!(!model.heads().tells_state && !boxes.is_empty() && boxes.iter().all(|(_, on)| on.is_none()));
    for same in [Model::from_bytes(&model.to_bytes().unwrap()).unwrap(), model.with_states().unwrap()] {
        assert_eq!(found(&same, &Class::CHECK_BOX), boxes);
    }
}

#[test]
fn a_model_of_format_2_opens_whole() {
    let model = Model::from_bytes(include_bytes!("../../../tests/fixtures/model-2.safetensors")).unwrap();
    assert_eq!((model.classes(), model.heads().strides), (&Class::STANDARD[..], &[8, 16, 32, 64][..]));
    assert!(model.heads().tells_state && Detector::on(&model, &Engine::F32).is_ok());
}

#[test]
fn a_new_class_leaves_the_states_as_they_were() {
    let boxes = found(&Model::shipped(), &Class::CHECK_BOX);
    assert_eq!(boxes[0].1, Some(false));
    let widened = Model::shipped().with_classes([&Class::named("Slider")]).unwrap();
    assert_eq!(found(&widened, &Class::CHECK_BOX), boxes);
}
