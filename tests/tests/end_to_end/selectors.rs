//! Written targets on a phone, and `tapsight inspect`.

use std::process::Command;

use mockup::{Demo, Theme};
use screen::{Class, Size};
use tapsight_tests::daemon::Android;
use tapsight_tests::program;

use crate::command_line::{run, tapsight};
use crate::language::on_adb;
use crate::plugged::Plugged;
use crate::running::sessions;

#[test]
fn a_test_goes_by_icons_parts_of_texts_order_and_ids() {
    let plugged = Plugged::new(Android::default());
    let folder = sessions(&[(
        "one",
        "- tap: Sign in
- type: ada@example.com
  into: { id: email }
- assert_visible: { contains: '@example', within: { id: email } }
- key: back
- tap: { icon: back }
- tap: { matches: Browse .* guest }
- tap: { text: Add, index: 1 }
- open_link: fernway://cart
- assert_text: { right_of: Subtotal }
  equals: $34.00",
    )]);
    let ran = on_adb(&plugged, folder.path(), "run . --device adb");
    assert_eq!(ran.status, 0, "{:#?} {}", ran.lines, ran.errors);
}

#[test]
fn a_target_that_cannot_work_is_refused_with_its_line() {
    for (step, why) in [
        ("tap: { icon: serach }", "line 4: `serach` is not the name of an icon. Did you mean `search`?"),
        ("tap: { id: email }", "line 4: Tap the view email: this phone has no hierarchy"),
        ("tap: Корзина", "tapsight model get-text --script cyrillic"),
    ] {
        let ran = tapsight(sessions(&[("one", &format!("- {step}"))]).path(), "run . --device demo");
        assert!(ran.status == 2 && ran.errors.contains(why), "{}", ran.errors);
    }
}

#[test]
fn inspect_prints_what_is_read_and_explains_a_miss() {
    let (folder, mut demo) = (tempfile::tempdir().unwrap(), Demo::new(Size::new(720, 1520), Theme::Light));
    demo.open_link("fernway://shop");
    std::fs::write(folder.path().join("shop.png"), demo.frame().to_png()).unwrap();
    let find = |target: &str| {
        run(Command::new(program("tapsight"))
            .current_dir(&folder)
            .args(["inspect", "shop.png", "--find", target]))
    };
    let ran = find("{ text: Add, near: Monstera }");
    let has = |list: &str, key: &str, value: &str| {
        ran.lines[0][list].as_array().unwrap().iter().any(|one| one[key] == value)
    };
    assert!(
        has("lines", "text", "Monstera")
            && has("elements", "icon", "search")
            && has("elements", "class", Class::BUTTON.name())
    );
    assert!(ran.status == 0 && ran.lines[0]["answer"] == "found");
    for (target, reason) in [
        ("Monstrea", "The closest text is “Monstera”"),
        ("{ text: Monstera, near: Snake plant }", "found “Monstera”, but not in the row of “Snake plant”"),
        ("Add", "places match it equally well"),
    ] {
        let ran = find(target);
        assert!(
            ran.status == 1 && ran.lines[0]["reason"].as_str().unwrap().contains(reason),
            "{}",
            ran.lines[0]["reason"]
        );
    }
    assert!(find("{ matches: '(' }").errors.contains("no regular expression"));
    let ran = tapsight(folder.path(), "inspect none.png shop.png");
    assert!(ran.status == 2 && ran.lines[0]["error"].is_string() && ran.lines[1]["elements"].is_array());
    assert_eq!(tapsight(folder.path(), "inspect --device demo").lines[0]["image"], "demo");
}
