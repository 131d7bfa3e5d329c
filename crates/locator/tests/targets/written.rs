//! Targets that a person wrote or edited.

use mockup::Theme::{Dark, Light};
use tapsight_locator::Error;

use super::*;

const GUEST: &str = "Browse as a guest";

/// An empty word is one that was left out.
pub(super) fn written([text, class, near]: [&str; 3]) -> Selector {
    let given = |word: &str| Some(word.to_owned()).filter(|word| !word.is_empty());
    Selector { text: given(text), class: given(class).map(Class::named), ..Selector::default() }
        .with_near(given(near))
}

#[test]
fn words_find_their_target_in_any_theme_and_size() {
    const WRAPPED: &str = "Picked by hand and at your door in two days, with all you need to keep them well.";
    let settings = &[GUEST, "Account", "Settings"][..];
    for (size, theme) in [(SMALL, Dark), (TALL, Light), (TABLET, Dark)] {
        for (steps, words, name) in [
            (&[][..], ["sign in", "", ""], "Sign in"),
            (&[], ["Sign in", "Button", ""], "Sign in"),
            (&[], [WRAPPED, "", ""], WRAPPED),
            (&["Sign in"], ["Password", "", ""], "Password"),
            (&[GUEST], ["Add", "", "Aloe vera"], "Add@Aloe vera"),
            (&[GUEST], ["Cart", "", ""], "Cart"),
            (settings, ["", "Switch", "Dark theme"], "Switch:Dark theme"),
            (settings, ["", "Radio Button", "Inches"], "Inches"),
            (&[GUEST, "Account", "Sign out"], ["Sign out", "", ""], "Sign out"),
        ] {
            assert_finds(&READING, &after(size, theme, steps), &written(words), name);
        }
    }
}

#[test]
fn words_that_fit_many_none_or_something_dimmed_give_no_touch() {
    let shop = after(SMALL, Light, &[GUEST, "Add@Monstera"]);
    let search = view(&READING, &shop).find(&written(["Add", "", ""])).unwrap();
    assert!(matches!(search, Search::Ambiguous(all) if all.len() > 2));
    for words in [["Add", "", "Monstera"], ["Snake", "", ""], ["$18.50", "", ""], ["Add", "", "Yucca"]] {
        assert_absent(&READING, &shop, &written(words));
    }
    let search = view(&READING, &shop).find(&written(["Snake plants", "", ""])).unwrap();
    assert!(
        matches!(search, Search::Absent(_, misses) if place(&shop, "Text:Snake plant").contains(misses[0].point))
    );
    for theme in [Light, Dark] {
        let covered = view(&READING, &after(SMALL, theme, &[GUEST, "Account", "Sign out"]));
        assert!(
            matches!(covered.find(&written(["Orders", "", ""])).unwrap(), Search::Dimmed(_)),
            "{theme:?}"
        );
    }
}

#[test]
fn edited_words_win_over_the_look() {
    let (shop, elsewhere) = (after(SMALL, Light, &[GUEST]), after(TALL, Dark, &[GUEST]));
    let add = record(&READING, &shop, "Add@Monstera");
    assert_finds(&READING, &elsewhere, &add.clone().with_near(Some("Jade plant".into())), "Add@Jade plant");
    assert_absent(&READING, &elsewhere, &add.with_near(Some("Cactus".into())));
    let tab = record(&READING, &shop, "Sun");
    assert_finds(&READING, &elsewhere, &Selector { text: Some("Shade".into()), ..tab.clone() }, "Shade");
    assert_absent(&READING, &elsewhere, &Selector { text: Some("Moon".into()), ..tab });

    let settings = after(SMALL, Light, &[GUEST, "Account", "Settings"]);
    let switch = record(&READING, &settings, "Switch:Save data").with_near(Some("Watering reminders".into()));
    assert_finds(&READING, &settings, &switch, "Switch:Watering reminders");
}

#[test]
fn a_value_is_found_by_the_text_before_it() {
    let cart = view(&READING, &after(SMALL, Dark, &[GUEST, "Add@Monstera", "Icon:Cart", "More"]));
    let search = cart.find_value(&written(["", "", "Subtotal"])).unwrap();
    let Search::Found { candidate, .. } = search else { panic!("{search:?}") };
    assert_eq!(cart.screen.read(&candidate.bounds).unwrap(), "$68.00");
    let texts: Vec<_> = cart.screen.texts().unwrap().into_iter().map(|(_, text)| text).collect();
    assert!(
        ["Monstera", "2", "Check out"].iter().all(|text| texts.iter().any(|read| read == text)),
        "{texts:?}"
    );
}

#[test]
fn what_cannot_be_sought_is_an_error() {
    let welcome = view(&UNREADING, &Demo::new(SMALL, Light));
    assert!(matches!(
        welcome.find(&written(["Sign in", "", ""])),
        Err(Error::Perception(perception::Error::NoTextModel))
    ));
    assert!(matches!(welcome.screen.read(&SMALL.rect()), Err(perception::Error::NoTextModel)));
    assert!(matches!(welcome.find(&Selector::default()), Err(Error::EmptyTarget)));
    assert!(matches!(
        describe(&welcome.screen, Point::new(10.0, 2000.0), Purpose::Touch),
        Err(Error::OffScreen(..))
    ));
}

#[test]
fn the_page_beside_a_dark_drawer_is_dimmed_but_not_that_beside_a_rail() {
    let beside = |panel_width: f32| {
        let mut frame =
            mockup::text_page(TALL, Light, &["Inbox | Archive", "Sent | Drafts", "Spam | Labels"]);
        let dark = mockup::text_page(TALL, Dark, &["Inbox", "Sent", "Spam"]);
        let bytes = 3 * panel_width as usize;
        frame.rows_mut().zip(dark.rows()).for_each(|(row, own)| row[..bytes].copy_from_slice(&own[..bytes]));
        on(&READING, Arc::new(frame)).find(&written(["Drafts", "", ""])).unwrap()
    };
    assert!(matches!(beside(700.0), Search::Dimmed(_)) && matches!(beside(300.0), Search::Found { .. }));
}
