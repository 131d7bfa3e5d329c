//! Written and recorded targets, on pages that a browser rendered and on real apps' screens.
#![allow(clippy::unwrap_used)]

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use locator::{Locator, Purpose, Scope, Search, Selector, View, describe};
use perception::{Perception, Reader};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use screen::{Frame, Point, Rect};
use serde_json::Value;
use tapsight_tests::shared;

static PERCEPTION: LazyLock<Perception> = LazyLock::new(|| studio::load_perception(detector()).0);
/// By page and id. What wraps has several.
static BOXES: LazyLock<HashMap<String, HashMap<String, Vec<Rect>>>> =
    LazyLock::new(|| serde_json::from_slice(&std::fs::read(fixture("boxes.json")).unwrap()).unwrap());

fn detector() -> Arc<detector::Detector> {
    studio::load_detector(None).unwrap().into()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/pages").join(name)
}

fn open(file: &Path) -> Locator {
    Locator::new(PERCEPTION.screen(Arc::new(Frame::open(file).unwrap())).unwrap())
}

fn page(name: &str) -> Locator {
    open(&fixture(&format!("{name}.webp")))
}

fn written(source: &str) -> Selector {
    let selector = flow::file::parse_selector(source).unwrap();
    selector.try_map(&|text, _| text.filled(|_| None).map_err(String::from), &|_| None).unwrap()
}

/// `#ID` for a touch on that element, and otherwise the answer with its reason.
fn outcome(page: &str, search: &Search) -> String {
    let Search::Found { candidate, .. } = search else { return format!("{}: {search}", search.answer()) };
    let hit =
        BOXES[page].iter().find(|(_, boxes)| boxes.iter().any(|bounds| bounds.contains(candidate.point)));
    hit.map_or("found".into(), |(id, _)| format!("#{id}"))
}

/// Each row is a page, a target and the start of its outcome.
#[track_caller]
fn check(rows: &[(&str, &str, &str)], find: impl Fn(&Locator, &Selector) -> Search) {
    let wrong = rows.iter().filter_map(|&(name, target, expected)| {
        let outcome = outcome(name, &find(&page(name), &written(target)));
        (!outcome.starts_with(expected)).then(|| format!("{name}, {target}: {outcome}, and not {expected}"))
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

fn explained(locator: &Locator, selector: &Selector) -> Search {
    locator.explain(selector, locator.find(selector).unwrap())
}

#[test]
fn near_means_the_same_row_card_or_cell() {
    check(
        &[
            ("cards", "{ text: Add, near: Ivy }", "#ivy"),
            ("cards", "{ text: Add, near: Fern }", "#fern"),
            ("cards", "{ text: Add, near: Yucca }", "absent: found “Add”, but not in the row of “Yucca”"),
            (
                "cards",
                "{ text: Add, near: Cactus }",
                "absent: found “Add”, but “Cactus” is not on the screen",
            ),
            ("cards", "{ text: Remove, near: Old phone }", "#phone"),
            ("cards", "{ text: Remove, near: { contains: 2 days } }", "#laptop"),
            ("borderless", "{ text: '340', near: Followers }", "#followers"),
            ("borderless", "{ text: '85', near: Followers }", "absent"),
            ("borderless", "{ text: Buy, near: Cocoa }", "#cocoa"),
            ("borderless", "{ text: Buy, near: Tea }", "#tea"),
            ("borderless", "{ text: Edit, near: Delivery address }", "#delivery"),
            ("borderless", "{ text: Edit, near: Gift address }", "#gift"),
            ("raised", "{ text: Track, near: Wool rug }", "#rug"),
            ("raised", "{ text: Track, near: Desk lamp }", "#lamp"),
            ("raised", "{ icon: delete, near: Amex }", "#amex"),
            ("raised", "{ icon: delete, near: Cash }", "absent"),
            ("ledger", "{ text: '-85.31', near: Groceries }", "#groceries"),
            (
                "ledger",
                "{ text: '-85.31', near: Movies }",
                "absent: found “-85.31”, but not in the row of “Movies”",
            ),
            ("ledger", "{ icon: add, near: Pears }", "#pears"),
        ],
        explained,
    );
}

#[test]
fn sides_and_indices_pick_one_of_several() {
    check(
        &[
            ("cards", "Add", "ambiguous: 3 places"),
            ("cards", "{ text: Add, index: 1 }", "#ivy"),
            ("cards", "{ text: Add, index: -1 }", "#palm"),
            ("cards", "{ text: Add, index: 3 }", "absent: found “Add”, but only 3 of them"),
            ("cards", "{ text: Add, left_of: Ivy }", "#fern"),
            ("cards", "{ text: Add, right_of: Fern }", "#fern"),
            ("cards", "{ text: Add, right_of: Yucca }", "absent: found “Add”, but not right of “Yucca”"),
            ("cards", "{ text: Add, above: Yucca }", "#ivy"),
            ("cards", "{ text: Remove, within: Work laptop }", "#laptop"),
            ("cards", "{ text: Remove, below: { text: Add, near: Palm }, index: 1 }", "#phone"),
            ("borderless", "{ text: Edit, below: Delivery address }", "#delivery"),
            ("borderless", "{ text: Edit, above: Delivery address }", "#billing"),
            ("ledger", "{ right_of: Salary }", "#salary"),
        ],
        explained,
    );
}

#[test]
fn words_are_found_whole_in_part_by_pattern_and_as_links() {
    check(
        &[
            ("ledger", "{ contains: A-1042 }", "#order"),
            ("ledger", "{ contains: grocer }", "found"),
            ("ledger", "{ contains: A-104 }", "absent"),
            ("ledger", "{ contains: '#' }", "#order"),
            ("ledger", r"{ matches: 'Order #[A-Z]-\d{4} .*' }", "#order"),
            ("ledger", r"{ matches: '\+[\d,.]+' }", "#salary"),
            ("ledger", "{ matches: Order }", "unsure: its words are on the screen, in “Order #A-1042"),
            ("ledger", "Salaries", "absent: it is not on the screen. The closest text is “Salary”"),
            ("ledger", "{ icon: back }", "#back"),
            (
                "ledger",
                "{ icon: cart }",
                "absent: it is not on the screen. The icons there are: add, back, remove",
            ),
            ("form", "Create account", "#create"),
            ("form", "terms of delivery and use", "#terms"),
            ("form-narrow", "terms of delivery and use", "#terms"),
            ("form", "house rules", "#rules"),
            ("form", "Redeem it", "#redeem"),
            ("form", "用户协议", "#agreement"),
            ("form", "you agree", "unsure: its words are on the screen"),
            ("form", "Create", "unsure: its words are on the screen"),
        ],
        explained,
    );
}

#[test]
fn states_are_told_by_how_things_look() {
    check(
        &[
            ("states", "{ text: Save, enabled: true }", "#save"),
            ("states", "{ text: Pay, enabled: false }", "#pay"),
            ("states", "{ text: Pay, enabled: true }", "absent: found “Pay”, but it is disabled"),
            ("states", "{ text: Share, enabled: false }", "found"),
            ("states", "{ text: Offers, selected: true }", "#offers"),
            ("states", "{ text: Home, selected: true }", "absent: found “Home”, but it is unselected"),
            ("states", "{ text: Medium, selected: true }", "found"),
            ("states", "{ text: Large, selected: false }", "found"),
            ("states", "{ text: Save, checked: false }", "unsure"),
        ],
        explained,
    );
}

#[test]
fn only_the_layer_in_front_is_touched() {
    for name in ["light-scrim", "faint-scrim", "no-scrim"] {
        check(&[(name, "Track", "dimmed"), (name, "Delete", "#delete")], explained);
    }
    check(&[("menu", "Track", "#track"), ("menu", "Delete", "#delete")], explained);
}

#[test]
fn nothing_that_may_be_there_is_ruled_out() {
    check(
        &[
            ("cards", "{ text: Remove, near: Old phone }", "#phone"),
            ("cards", "{ text: Add, near: Yucca }", "absent"),
            ("cards", "{ text: Add, index: 3 }", "absent"),
            ("raised", "{ icon: delete, near: Cash }", "absent"),
            ("borderless", "{ text: '85', near: Followers }", "absent"),
            ("borderless", "{ text: Edit, near: Profile }", "unsure"),
            ("ledger", "{ matches: 'order #.*' }", "unsure"),
            ("ledger", "{ contains: refund }", "absent"),
            ("states", "{ text: Pay, enabled: true }", "absent"),
            ("states", "{ id: pay }", "unsure: unsure: the phone gave no hierarchy"),
        ],
        |locator, selector| locator.rule_out(selector, Scope::Anywhere).unwrap(),
    );
}

#[test]
fn a_field_is_found_by_its_label_or_its_hint() {
    let rows = [
        ("form", "Name", "#name"),
        ("form", "Town", "#town"),
        ("form", "Email", "#mail"),
        ("form", "Street", "#street"),
    ];
    check(&rows, |locator, selector| locator.find_field(selector).unwrap());
}

#[test]
fn a_value_is_read_without_its_icons_or_its_label() {
    for (name, target, value) in [
        ("ledger", "{ near: Apples }", "2"),
        ("borderless", "{ near: Followers }", "340"),
        ("form", "{ class: Others, near: Street }", "1 Elm Row"),
        ("ledger", "{ contains: was placed }", "Order #A-1042 was placed today"),
    ] {
        let locator = page(name);
        let search = locator.find_value(&written(target)).unwrap();
        let Search::Found { candidate, .. } = search else { panic!("{target}: {search}") };
        assert_eq!(locator.screen.read(&candidate.bounds).unwrap(), value);
    }
}

#[test]
fn a_slider_is_read_by_its_label_and_a_rule_or_a_progress_bar_is_none() {
    let sliders = page("sliders");
    for (label, value) in [
        ("Media", Some(0.3)),
        ("Ringer", Some(0.8)),
        ("Alarm", Some(0.5)),
        ("Bass", Some(1.0)),
        ("Treble", Some(0.0)),
        ("Equaliser", None),
        ("Storage", None),
        ("Sound", None),
    ] {
        let found = sliders.screen.sliders_at(&sliders.find(&written(label)).unwrap().candidates()[0].bounds);
        let is_right = found.iter().zip(value).all(|(slider, value)| (slider.value() - value).abs() < 0.035);
        assert!(found.len() == usize::from(value.is_some()) && is_right, "{label}: {found:?}");
    }
}

#[test]
fn an_id_is_found_in_the_hierarchy_with_or_without_its_package() {
    let view = |id: &str| View {
        id: format!("com.shop:id/{id}"),
        bounds: BOXES["cards"][id][0],
        words: vec![],
        is_preferred: false,
    };
    let rows = [
        ("cards", "{ id: ivy }", "#ivy"),
        ("cards", "{ id: 'com.shop:id/palm' }", "#palm"),
        ("cards", "{ text: Add, within: { id: palm } }", "#palm"),
        ("cards", "{ text: Remove, id: ivy }", "absent"),
        ("cards", "{ id: vy }", "absent"),
    ];
    check(&rows, |locator, selector| {
        Locator { screen: locator.screen.clone(), views: Some(vec![view("ivy"), view("palm")]) }
            .find(selector)
            .unwrap()
    });
}

#[test]
fn a_recording_writes_what_a_colleague_would_and_finds_it_again() {
    for (name, id, sentence, later, expected) in [
        ("ledger", "back", "the back icon", "ledger-later", "#back"),
        ("ledger", "groceries", "the text near “Groceries”", "ledger-later", "#groceries"),
        ("ledger", "more", "the add icon near “Apples”", "ledger", "#more"),
        ("ledger", "fewer", "the remove icon near “Apples”", "ledger", "#fewer"),
        ("ledger", "dentist", "“Move” near “Dentist”", "ledger", "#dentist"),
        ("cards", "fern", "“Add” near “Fern”", "cards", "#fern"),
        ("cards", "phone", "“Remove” near “Old phone”", "cards", "#phone"),
        ("form", "terms", "“terms of delivery and use”", "form-narrow", "#terms"),
        ("states", "red", "", "reordered", "#red"),
        ("states", "red", "", "sold-out", "absent"),
    ] {
        let selector = describe(&page(name).screen, BOXES[name][id][0].centre(), Purpose::Touch).unwrap();
        assert!(sentence.is_empty() || selector.to_string() == sentence, "{id}: {selector}");
        let outcome = outcome(later, &page(later).find(&selector).unwrap());
        assert!(outcome.starts_with(expected), "{id} on {later}: {outcome}");
    }
}

/// The stand-in is the usual model, with Cyrillic letters in place of the Latin ones in its alphabet.
#[test]
fn a_steps_own_words_choose_the_text_model() {
    let (usual, folder) = (Reader::folder(), tempfile::tempdir().unwrap());
    let (folder, cyrillic) = (folder.path(), folder.path().join("cyrillic"));
    std::fs::create_dir(&cyrillic).unwrap();
    for (place, name) in
        [(folder, "inference.onnx"), (folder, "inference.yml"), (&cyrillic, "inference.onnx")]
    {
        std::fs::copy(usual.join(name), place.join(name)).unwrap();
    }
    let find = |words: &str| {
        let perception = Perception::new(detector(), Some(Reader::open(folder).unwrap()));
        let screen = perception.screen(page("states").screen.frame().clone()).unwrap();
        Locator::new(screen)
            .find(&Selector::saying(words))
            .map_or_else(|error| error.to_string(), |search| outcome("states", &search))
    };
    assert!(find("Паы").ends_with("Run `tapsight model get-text --script cyrillic`"));

    let alphabet = std::fs::read_to_string(usual.join("inference.yml")).unwrap();
    let cyrillic_for = |line: &str| match line.trim_start_matches([' ', '-']).trim_matches(['\'', '"']) {
        "P" => line.replace('P', "П"),
        "a" => line.replace('a', "а"),
        "y" => line.replace('y', "ы"),
        _ => line.into(),
    };
    std::fs::write(
        cyrillic.join("inference.yml"),
        Vec::from_iter(alphabet.lines().map(cyrillic_for)).join("\n"),
    )
    .unwrap();
    assert_eq!([find("Паы"), find("Pay")], ["#pay", "#pay"]);

    // Threads that read side by side all come upon the second model before it is loaded.
    let perception = Perception::new(detector(), Some(Reader::open(folder).unwrap()));
    let screen = perception.screen(page("states").screen.frame().clone()).unwrap();
    assert!(screen.in_script_of("Паы").lines().unwrap().iter().any(|line| line.text() == "Паы"));
}

/// Of a seeded sample of a set: how many targets that are there were missed, and how many touches were wrong.
fn sample(set: &Path, count: usize, target: impl Fn(&Value) -> Selector) -> [usize; 2] {
    let lines = std::fs::read_to_string(set).unwrap();
    let cases = Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let (mut missed, mut wrong) = (0, 0);
    for case in cases.choose_multiple(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1), count) {
        let screen = set.with_file_name(case["replayed"].as_str().or(case["screen"].as_str()).unwrap());
        let expected: Option<Rect> = serde_json::from_value(case["expect"].clone()).unwrap();
        match open(&screen).find(&target(case)).unwrap() {
            Search::Found { candidate, .. } => {
                wrong += usize::from(expected.is_none_or(|bounds| !bounds.contains(candidate.point)))
            }
            _ => missed += usize::from(expected.is_some()),
        }
    }
    [missed, wrong]
}

#[test]
#[ignore = "needs the shared data"]
fn a_sample_of_real_targets_is_found_and_none_is_touched_wrongly() {
    let Some(data) = shared("real targets").map(|shared| shared.join("data")) else { return };
    for (set, max_missed) in [("web/cases.jsonl", 3), ("relocate/cases.jsonl", 3)] {
        let set = data.join(set);
        let recorded = |case: &Value| {
            let at: Point = serde_json::from_value(case["at"].clone()).unwrap();
            describe(
                &open(&set.with_file_name(case["recorded"].as_str().unwrap())).screen,
                at,
                Purpose::Touch,
            )
            .unwrap()
        };
        let [missed, wrong] = sample(&set, 50, recorded);
        assert!(missed <= max_missed && wrong == 0, "{set:?}: {missed} missed, {wrong} wrong");
    }
    for (set, max_missed) in [("web/words.jsonl", 1), ("traces/words.jsonl", 1), ("traces/icons.jsonl", 3)] {
        let [missed, wrong] = sample(&data.join(set), 30, |case| {
            written(&case.get("target").unwrap_or(&case["text"]).to_string())
        });
        assert!(missed <= max_missed && wrong == 0, "{set}: {missed} missed, {wrong} wrong");
    }
}
