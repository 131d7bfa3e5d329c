//! An on-screen keyboard as it was taught, and which keys to tap for a text.

mod recognise;

use std::collections::{BTreeMap, VecDeque};

use device::{Key, MAX_TEXT_CHARS};
use robot::Stroke;
use screen::{Point, Shares};
use serde::{Deserialize, Serialize};

use crate::Error;

pub(super) use self::recognise::Recogniser;

const NAMED_KEYS: [&str; 7] = ["space", "enter", "backspace", "shift", "symbols", "more", "letters"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keyboard {
    pub pages: BTreeMap<PageName, Page>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum PageName {
    Small,
    Capitals,
    Symbols,
    /// A second page of symbols.
    More,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub rows: Vec<KeyRow>,
    /// The fractions of the screen's height that `picture` spans.
    span: [f32; 2],
    /// A JPEG in Base64, by which the page is known again.
    picture: String,
}

/// Keys at even steps, from the middle of the first to the middle of the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct KeyRow {
    /// With spaces between them.
    pub keys: String,
    #[ts(type = "[number, number]")]
    pub first: Point<Shares>,
    #[ts(type = "[number, number]")]
    pub last: Point<Shares>,
}

pub(super) enum Move {
    Type(Vec<Stroke>),
    Turn { key: &'static str, tap: Stroke, to: PageName },
}

pub(super) fn keys_of(text: &str) -> Result<Vec<String>, Error> {
    let key = |letter| match letter {
        ' ' => "space".into(),
        '\n' => "enter".into(),
        letter => String::from(letter),
    };
    let keys: Vec<_> =
        text.chars().filter(|&letter| letter != '\r').take(MAX_TEXT_CHARS + 1).map(key).collect();
    if keys.len() > MAX_TEXT_CHARS { Err(device::Error::TextTooLong.into()) } else { Ok(keys) }
}

/// `None` for a system key such as Back.
pub(super) fn key_of(key: Key) -> Option<String> {
    matches!(key, Key::Enter | Key::Backspace).then(|| super::Purpose::Press(key).name())
}

impl KeyRow {
    pub fn places(&self) -> impl Iterator<Item = (&str, Point<Shares>)> {
        let steps = self.keys.split_whitespace().count().max(2) - 1;
        let place = move |(index, key)| (key, self.first.towards(self.last, index as f32 / steps as f32));
        self.keys.split_whitespace().enumerate().map(place)
    }
}

impl Keyboard {
    pub(super) fn check(&self) -> Result<(), Error> {
        for (key, at) in self.pages.values().flat_map(|page| &page.rows).flat_map(KeyRow::places) {
            if key.chars().count() > 1 && !NAMED_KEYS.contains(&key) {
                return Err(Error::BadKey(key.into()));
            }
            Shares::WHOLE.contains(at).then_some(()).ok_or(device::Error::OutsideScreen)?;
        }
        Ok(())
    }

    /// The taps for `text` without a camera. Assumes that the keyboard starts in lower case, returns to it after a
    /// capital, and switches no other page by itself.
    pub fn blind_text(&self, text: &str) -> Result<Vec<Stroke>, Error> {
        self.blind(&keys_of(text)?)
    }

    pub(super) fn blind(&self, mut keys: &[String]) -> Result<Vec<Stroke>, Error> {
        let (mut page, mut taps) = (PageName::Small, vec![]);
        // After Enter the keyboard may be gone.
        let may_be_gone = keys.last().is_some_and(|last| last == "enter");
        while !keys.is_empty() {
            match self.next(page, keys)? {
                Move::Type(run) => {
                    let is_back = page == PageName::Capitals || keys[run.len() - 1] == "enter";
                    (keys, page) = (&keys[run.len()..], if is_back { PageName::Small } else { page });
                    taps.extend(run);
                }
                Move::Turn { tap, to, .. } => {
                    page = to;
                    taps.push(tap);
                }
            }
        }
        while page != PageName::Small && !may_be_gone {
            let turn = self.first_turn(page, |page| page == PageName::Small);
            let Some(Move::Turn { tap, to, .. }) = turn else {
                return Err(Error::no_key("its letters".into()));
            };
            page = to;
            taps.push(tap);
        }
        Ok(taps)
    }

    /// The next taps on `page`: the keys that cannot switch it, or else the key that leads towards the right page.
    pub(super) fn next(&self, page: PageName, keys: &[String]) -> Result<Move, Error> {
        if self.pages.is_empty() {
            return Err(Error::NoKeyboard);
        }
        let keeps_page = |key: &String| {
            page != PageName::Capitals
                && (key == "backspace"
                    || key.chars().all(char::is_alphanumeric) && !NAMED_KEYS.contains(&&**key))
        };
        let run = keys.iter().position(|key| !keeps_page(key)).map_or(keys, |last| &keys[..=last]);
        let taps: Vec<_> = run.iter().map_while(|key| self.tap(page, key)).collect();
        if !taps.is_empty() {
            return Ok(Move::Type(taps));
        }
        self.first_turn(page, |page| self.tap(page, &keys[0]).is_some())
            .ok_or_else(|| Error::no_key(format!("{:?}", keys[0])))
    }

    fn tap(&self, page: PageName, key: &str) -> Option<Stroke> {
        let mut places = self.pages.get(&page)?.rows.iter().flat_map(KeyRow::places);
        places.find(|(own, _)| *own == key).map(|(_, at)| Stroke::Tap(at))
    }

    /// The first key on the shortest path to a `wanted` page.
    fn first_turn(&self, from: PageName, wanted: impl Fn(PageName) -> bool) -> Option<Move> {
        let turns = |page: PageName| {
            let shifted = if page == PageName::Small { PageName::Capitals } else { PageName::Small };
            [
                ("letters", PageName::Small),
                ("shift", shifted),
                ("symbols", PageName::Symbols),
                ("more", PageName::More),
            ]
            .into_iter()
            .filter(|(_, to)| self.pages.contains_key(to))
            .filter_map(move |(key, to)| Some((key, self.tap(page, key)?, to)))
        };
        let (mut seen, mut ways) =
            (vec![from], VecDeque::from_iter(turns(from).map(|first| (first, first.2))));
        while let Some((first @ (key, tap, to), page)) = ways.pop_front() {
            if wanted(page) {
                return Some(Move::Turn { key, tap, to });
            }
            seen.push(page);
            ways.extend(turns(page).filter(|turn| !seen.contains(&turn.2)).map(|turn| (first, turn.2)));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use screen::{Frame, Size};

    use super::*;

    const PAGES: [(PageName, &str); 4] = [
        (PageName::Small, "a b space shift symbols enter"),
        (PageName::Capitals, "A B space shift symbols"),
        (PageName::Symbols, "1 2 space more letters"),
        (PageName::More, "€ symbols letters"),
    ];

    fn tapped(text: &str) -> Result<String, Error> {
        let row = |(y, (name, keys)): (u8, (PageName, &str))| {
            let [first, last] = [0.1, 0.9].map(|x| Point::new(x, 0.2 * f32::from(y)));
            (
                name,
                Page::new(
                    &Frame::filled(Size::new(9, 9), [0; 3]),
                    vec![KeyRow { keys: keys.into(), first, last }],
                ),
            )
        };
        let keyboard = Keyboard { pages: (1..).zip(PAGES).map(row).collect() };
        let name = |tap: Stroke| {
            let mut keys = keyboard.pages.values().flat_map(|page| page.rows[0].places());
            keys.find(|(_, at)| Stroke::Tap(*at) == tap).unwrap().0
        };
        Ok(keyboard.blind_text(text)?.into_iter().map(name).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn pages_are_turned_by_the_shortest_way_and_back() {
        assert_eq!(tapped("ABa b").unwrap(), "shift A shift B a space b");
        assert_eq!(tapped("12 €A1").unwrap(), "symbols 1 2 space more € letters shift A symbols 1 letters");
        assert_eq!(tapped("1\r\n").unwrap(), "symbols 1 letters enter");
        assert_eq!(tapped("aé"), Err(Error::no_key("\"é\"".into())));
    }
}
