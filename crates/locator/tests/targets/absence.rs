//! The three answers of a search: found, absent and unsure.

use mockup::text_page;
use perception::Unready;
use tapsight_locator::{Doubt, Scope};

use super::written::written;
use super::*;

fn page(theme: Theme, rows: &[&str]) -> Locator {
    on(&READING, Arc::new(text_page(TALL, theme, rows)))
}

fn answer(view: &Locator, target: &Selector, scope: Scope) -> &'static str {
    match view.rule_out(target, scope).unwrap() {
        Search::Found { .. } | Search::Ambiguous(_) | Search::Dimmed(_) => "found",
        Search::Absent(..) => "absent",
        Search::Unsure(Doubt::PartOf(_), _) => "within",
        Search::Unsure(Doubt::NearMiss(_), _) => "near miss",
        Search::Unsure(Doubt::Unplaced, _) => "unplaced",
        Search::Unsure(Doubt::Unready(Unready::Blank), _) => "blank",
        Search::Unsure(Doubt::Unready(Unready::Loading), _) => "loading",
        Search::Unsure(..) => "unsure",
    }
}

#[test]
fn words_are_absent_only_if_they_are_nowhere() {
    let rows = [
        "Statement",
        "",
        "Something went wrong!",
        "",
        "We are sorry to say that your payment",
        "failed. Try again.",
        "",
        "Refund | −$5.00",
        "",
        "Item l | 1O5",
        "",
        "Delivery adress",
    ];
    for theme in [Theme::Light, Theme::Dark] {
        let view = page(theme, &rows);
        for (text, anywhere, whole) in [
            ("Statement 🎉", "found", "found"),
            ("-$5.00", "found", "found"),
            ("Something went wrong", "within", "absent"),
            ("Payment failed", "within", "absent"),
            ("Delivery address", "near miss", "near miss"),
            ("105", "near miss", "near miss"),
            ("$5.00", "absent", "absent"),
            ("Item 1", "absent", "absent"),
            ("State", "absent", "absent"),
        ] {
            let answers =
                [Scope::Anywhere, Scope::Whole].map(|scope| answer(&view, &written([text, "", ""]), scope));
            assert_eq!(answers, [anywhere, whole], "{text} in {theme:?}");
        }
    }
}

#[test]
fn nothing_is_absent_from_a_page_that_has_yet_to_come() {
    for (rows, expected) in [
        (&[][..], "blank"),
        (&["Orders", "", "Loading…"], "loading"),
        (&["Orders", "", "===", "===", "==="], "loading"),
        (&["Name", "===", "Town", "===", "Street", "==="], "absent"),
    ] {
        for theme in [Theme::Light, Theme::Dark] {
            let answer = answer(&page(theme, rows), &written(["Error", "", ""]), Scope::Anywhere);
            assert_eq!(answer, expected, "{rows:?} in {theme:?}");
        }
    }
}

#[test]
fn a_twin_is_ruled_out_only_where_it_is_plainly_another_rows() {
    let list = ["Laptop | Remove", "---", "Old phone", "---", "Tablet | Remove"];
    let cards = ["Old phone", "", "Seen today | Remove", "---", "Tablet", "", "Seen in May | Remove"];
    for (rows, near, expected) in
        [(&list[..], "Old phone", "absent"), (&cards, "Old phone", "unplaced"), (&cards, "Watch", "absent")]
    {
        let answer = answer(&page(Theme::Light, rows), &written(["Remove", "", near]), Scope::Anywhere);
        assert_eq!(answer, expected, "{rows:?}");
    }
}

#[test]
fn a_recorded_amount_is_not_one_with_another_sign() {
    let amount = |text: &str| page(Theme::Light, &["Statement", "", &format!("Refund | {text}")]);
    for (recorded, other) in [
        ("$5.00", "-$5.00"),
        ("$5.00", "−$5.00"),
        ("-$5.00", "$5.00"),
        ("-$5.00", "+$5.00"),
        ("Item 1", "Item l"),
    ] {
        let view = amount(recorded);
        let at = view.find(&written([recorded, "", ""])).unwrap().candidates()[0].point;
        let target = describe(&view.screen, at, Purpose::Check).unwrap();
        assert!(matches!(view.find(&target).unwrap(), Search::Found { .. }), "{recorded}");
        assert!(matches!(amount(other).find(&target).unwrap(), Search::Absent(..)), "{recorded} in {other}");
    }
}

#[test]
fn what_the_model_cannot_read_is_named() {
    let texts = ["Größe 5 €", "Błąd: 5 µg", "支付 😢", "Оплата", "결제", "دفع", "Tiếng", "Ναι", "😢"];
    let first = [None, None, None, Some('О'), Some('결'), Some('د'), Some('ế'), Some('Ν'), Some('😢')];
    assert_eq!(texts.map(|text| READING.unreadable(text)), first);
}
