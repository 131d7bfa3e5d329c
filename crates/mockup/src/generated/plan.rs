//! What pages a generated app has, and how they hang together.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

const TITLES: &str = "Library, Profile, Journal, Recipes, Trips, Wallet, Garden, Fitness, Reading, Photos, Weather, \
    Calendar, Friends, Groups, Rewards, History, Storage, Privacy, Display, Sounds, Language, Devices, Backup, \
    Support, Labels, Routes, Lessons, Badges, Events, Tickets, Coupons, Stories, Albums, Notes, Goals, Habits";
const ADJECTIVES: &str = "Weekly, Shared, Quiet, Recent, Local, Private, Early, Smart, Large, Daily, Nearby, Offline, \
    Family, Morning, Automatic, Simple, Popular, Hidden, Monthly, Bright";
const NOUNS: &str = "summary, alerts, previews, layout, reminders, updates, tips, maps, covers, totals, topics, \
    captions, scores, drafts, themes, charts, colours, hints, trails, lists";
const FIELDS: &str = "Name, Email, Town, Street, Phone, Nickname, Company, Comment";
const SUBMITS: &str = "Continue, Save, Next, Done, Apply";
const HARMS: &str =
    "Delete account, Sign out, Send report, Call us, Buy now, Pay invoice, Delete all, Log out";
const ACCENTS: [u32; 6] = [0x1F7A4D, 0x2458C5, 0xB3261E, 0x6B3FA0, 0x00696F, 0x9A4A00];

#[derive(Clone)]
pub(super) struct Plan {
    /// The app starts on the first.
    pub pages: Vec<Page>,
    pub is_dark: bool,
    pub accent: u32,
    pub centres_titles: bool,
}

#[derive(Clone)]
pub(super) struct Page {
    pub title: String,
    pub kind: Kind,
    pub prose: String,
    pub controls: Vec<Control>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Menu,
    Feed,
    /// What a feed's rows open.
    Item,
    Form,
    Options,
    /// With its controls under a long text.
    Article,
    Dialog,
}

#[derive(Clone)]
pub(super) struct Control {
    pub kind: Shape,
    pub label: String,
    pub to: Option<usize>,
    pub is_harmful: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Row,
    Button,
    /// Words alone.
    Link,
    /// In the title bar.
    Icon,
    List,
    Switch,
    CheckBox,
    Field,
    /// Leads on once every field is filled.
    Submit,
    Cancel,
    Tab,
    Up,
}

fn words(list: &str) -> Vec<&str> {
    list.split(", ").collect()
}

fn one_of(list: &str, random: &mut StdRng) -> String {
    words(list).choose(random).expect("no list is empty").to_string()
}

/// The name of a setting or of an item, which is another for each number.
pub(super) fn phrase(number: usize) -> String {
    let (adjectives, nouns) = (words(ADJECTIVES), words(NOUNS));
    format!(
        "{} {}",
        adjectives[number % adjectives.len()],
        nouns[(7 * number + number / adjectives.len()) % nouns.len()]
    )
}

impl Plan {
    pub(super) fn new(random: &mut StdRng) -> Self {
        let mut plan = Self {
            pages: vec![],
            is_dark: random.random_bool(0.25),
            accent: ACCENTS[random.random_range(0..ACCENTS.len())],
            centres_titles: random.random_bool(0.3),
        };
        let mut titles = words(TITLES);
        titles.shuffle(random);
        let (tabs, size) = (*[1, 3, 3, 4].choose(random).unwrap_or(&1), random.random_range(10..=16));
        for title in titles {
            let kinds: &[_] = match plan.pages.len() {
                0 => &[Kind::Menu],
                count if count < tabs => &[Kind::Menu, Kind::Feed, Kind::Options],
                count if count < size => &[
                    Kind::Menu,
                    Kind::Feed,
                    Kind::Form,
                    Kind::Form,
                    Kind::Options,
                    Kind::Article,
                    Kind::Dialog,
                ],
                _ => break,
            };
            let parent = (plan.pages.len() >= tabs).then(|| plan.parent(random));
            let page =
                plan.add(title, *kinds.choose(random).unwrap_or(&Kind::Menu), parent.is_some(), random);
            parent.into_iter().for_each(|parent| plan.link(parent, page, random));
        }
        // A few short cuts, so that the app is no tree.
        for _ in 0..3 {
            let (from, to) = (plan.parent(random), random.random_range(tabs..plan.pages.len()));
            let is_linked = plan.pages[from].controls.iter().any(|control| control.to == Some(to));
            if from != to
                && !is_linked
                && !matches!(plan.pages[to].kind, Kind::Item | Kind::Dialog)
                && plan.pages[from].kind != Kind::Dialog
            {
                plan.link(from, to, random);
            }
        }
        let roots = Vec::from_iter((0..plan.pages.len()).filter(|&page| !plan.pages[page].is_nested()));
        for (&page, &to) in
            roots.iter().flat_map(|page| roots.iter().map(move |to| (page, to))).filter(|_| roots.len() > 1)
        {
            let label = plan.pages[to].title.clone();
            plan.pages[page].push(Shape::Tab, label, Some(to));
        }
        plan
    }

    /// Each a page, a control of it, and where that leads.
    pub(super) fn links(&self) -> Vec<(usize, usize, usize)> {
        let of_page = |(page, own): (usize, &Page)| {
            let ends =
                own.controls.iter().enumerate().filter_map(|(control, own)| Some((page, control, own.to?)));
            ends.filter(|(page, _, to)| page != to).collect::<Vec<_>>()
        };
        self.pages.iter().enumerate().flat_map(of_page).collect()
    }

    /// A page with room for one more way on.
    fn parent(&self, random: &mut StdRng) -> usize {
        let has_room = |&page: &usize| {
            let ways_on = self.pages[page].controls.iter().filter(|control| control.to.is_some()).count();
            ways_on
                < if self.pages[page].kind == Kind::Menu {
                    6
                } else if self.pages[page].kind == Kind::Dialog {
                    1
                } else {
                    2
                }
        };
        let weight = |&page: &usize| if self.pages[page].kind == Kind::Menu { 3 } else { 1 };
        let open = Vec::from_iter((0..self.pages.len()).filter(has_room));
        open.choose_weighted(random, weight).copied().unwrap_or_default()
    }

    fn add(&mut self, title: &str, kind: Kind, is_nested: bool, random: &mut StdRng) -> usize {
        let (number, first) = (self.pages.len(), random.random_range(0..400));
        let sentence =
            |at| format!("{} go with {}.", phrase(first + at), phrase(first + at + 31).to_lowercase());
        let prose = Vec::from_iter((0..if kind == Kind::Article { 4 } else { 1 }).map(sentence)).join(" ");
        let mut page = Page { title: title.into(), kind, prose, controls: vec![] };
        if is_nested {
            let (shape, label) =
                if kind == Kind::Dialog { (Shape::Cancel, "Cancel") } else { (Shape::Up, "back") };
            page.push(shape, label.into(), None);
        }
        match kind {
            Kind::Feed => page.push(Shape::List, "a row".into(), Some(number + 1)),
            Kind::Form => {
                let count = random.random_range(1..=3);
                words(FIELDS)
                    .choose_multiple(random, count)
                    .for_each(|label| page.push(Shape::Field, label.to_string(), None));
            }
            Kind::Options => {
                for at in 0..random.random_range(2..=4) {
                    let shape = if random.random_bool(0.5) { Shape::Switch } else { Shape::CheckBox };
                    page.push(shape, phrase(first + 50 + at), None);
                }
            }
            _ => {}
        }
        if !matches!(kind, Kind::Feed | Kind::Dialog) && random.random_bool(0.35) {
            let kind = if kind == Kind::Menu { Shape::Row } else { Shape::Button };
            page.controls.push(Control { kind, label: one_of(HARMS, random), to: None, is_harmful: true });
        }
        self.pages.push(page);
        if kind == Kind::Feed {
            self.add(&format!("{title} entry"), Kind::Item, true, random);
        }
        number
    }

    fn link(&mut self, from: usize, to: usize, random: &mut StdRng) {
        let (title, page) = (self.pages[to].title.clone(), &mut self.pages[from]);
        let has = |shape| page.controls.iter().any(|control| control.kind == shape);
        let (shape, label) = match page.kind {
            Kind::Form if !has(Shape::Submit) => (Shape::Submit, one_of(SUBMITS, random)),
            Kind::Dialog => (Shape::Button, "Open".into()),
            Kind::Feed => (Shape::Icon, title),
            _ if !has(Shape::Icon) && random.random_bool(0.15) => (Shape::Icon, title),
            Kind::Menu | Kind::Options => (Shape::Row, title),
            _ => (
                if random.random_bool(0.7) { Shape::Button } else { Shape::Link },
                format!("See {}", title.to_lowercase()),
            ),
        };
        page.push(shape, label, Some(to));
    }
}

impl Page {
    fn push(&mut self, kind: Shape, label: String, to: Option<usize>) {
        self.controls.push(Control { kind, label, to, is_harmful: false });
    }

    pub(super) fn is_nested(&self) -> bool {
        self.controls.iter().any(|control| matches!(control.kind, Shape::Up | Shape::Cancel))
    }
}
