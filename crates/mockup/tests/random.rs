//! Synthetic screens are fit to train on.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;
use screen::{Class, Frame, Label, Size};
use tapsight_mockup::random_screen_with;

fn drawn(size: Size, seed: u64) -> (Frame, Vec<Label>) {
    let pictures = [Size::new(1, 1), Size::new(90, 40)].map(|size| Frame::filled(size, [200, 90, 30]));
    random_screen_with(size, &pictures[..seed as usize % 3], &mut StdRng::seed_from_u64(seed))
}

#[test]
fn labels_lie_on_a_screen_of_any_size() {
    let sizes = [(288, 640), (640, 360), (480, 640), (37, 53), (1, 1), (3, 500), (700, 2)];
    for (seed, (width, height)) in (0..70).zip(sizes.into_iter().cycle()) {
        let size = Size::new(width, height);
        let (frame, labels) = drawn(size, seed);
        assert_eq!(frame.size(), size);
        for Label { bounds, .. } in labels {
            let on_screen = bounds.intersection(&size.rect().grown(0.01));
            assert!(bounds.area() > 0.0 && on_screen == bounds, "seed {seed}: {bounds:?}");
        }
    }
}

#[test]
fn every_class_occurs_and_every_control_in_both_states() {
    let labels = (0..150).flat_map(|seed| drawn(Size::new(90, 160), seed).1);
    let seen = HashSet::<_>::from_iter(labels.map(|label| (label.class, label.on)));
    let expected = Class::STANDARD.into_iter().flat_map(|class| {
        let states = if class.has_state() { vec![Some(true), Some(false)] } else { vec![None] };
        states.into_iter().map(move |on| (class.clone(), on))
    });
    assert_eq!(seen, expected.collect());
}

#[test]
fn a_seed_gives_one_screen() {
    let size = Size::new(360, 640);
    assert_eq!(drawn(size, 5), drawn(size, 5));
    assert_ne!(drawn(size, 5), drawn(size, 8));
}
