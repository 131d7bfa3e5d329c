//! The regions that are what a selector names, wherever they are.

use perception::layout::{coincide, holds};
use perception::{Kind, Layer, Mention, Region, plain_pattern, plain_text, words};
use regex::Regex;
use screen::{Class, Element};

use super::{Aim, Fit, Match, Matches, Query};
use crate::{Doubt, Error, Look, Miss, Scope, Search, Selector, View, recorded, whole_pattern};

/// A text that is less like the wanted one is not worth showing as a miss.
const MIN_LIKENESS: f32 = 0.5;

/// What a search for a recorded target found.
pub(super) fn found(search: Search) -> Vec<Match> {
    let doubt = matches!(search, Search::Unsure(..)).then_some(Doubt::Resemblance);
    let places = search.candidates().iter().filter(|_| !matches!(search, Search::Absent(..)));
    places
        .map(|place| Match { doubt: doubt.clone(), ..Region::bare(Kind::Glyph, place.bounds, None).into() })
        .collect()
}

impl Query<'_> {
    pub(super) fn subjects(self, selector: &Selector) -> Result<Matches, Error> {
        if let Some(look) = selector.look_as_subject() {
            return self.like(look, selector);
        }
        let ways = [
            selector.text.as_ref().map(|text| self.saying(text, selector.index.is_some())),
            selector.contains.as_ref().map(|part| self.containing(part)),
            selector.matches.as_ref().map(|pattern| self.matching(pattern)),
            selector.icon.as_ref().map(|name| Ok(self.named(name))),
            selector.id.as_ref().map(|id| Ok(self.identified(|own| own.eq_ignore_ascii_case(id)))),
            selector
                .id_matches
                .as_deref()
                .map(whole_pattern)
                .map(|whole| whole.map(|whole| self.identified(|own| whole.is_match(own)))),
        ];
        let mut ways = ways.into_iter().flatten();
        let Some(mut matches) = ways.next().transpose()? else {
            return Ok(selector
                .class
                .as_ref()
                .map_or_else(|| self.anything(), |class| self.of_class(|own| own == class, selector)));
        };
        let control = |region: &Region| {
            self.screen.container(&region.ink).map_or(region.bounds, |around| around.bounds)
        };
        for others in ways {
            let others = others?.all;
            matches.narrow(selector, "its other parts do not fit it".into(), |region| {
                let same = others.iter().find(|other| coincide(&control(&other.region), &control(region)));
                same.map_or(Fit::No, |other| other.doubt.clone().map_or(Fit::Yes, Fit::Maybe))
            });
        }
        let recorded_class = selector.look.as_ref().and_then(|look| look.class.as_ref());
        if let Some(class) = selector.class.as_ref().filter(|&class| Some(class) != recorded_class) {
            matches.narrow(selector, format!("its class is not {class}"), |region| {
                match self.has_class(region, class) {
                    // The detector may be wrong.
                    false if self.doubting.is_some() => Fit::Maybe(
                        self.screen
                            .text(&region.lines)
                            .ok()
                            .flatten()
                            .map_or(Doubt::Resemblance, Doubt::PartOf),
                    ),
                    has_class => has_class.into(),
                }
            });
        }
        Ok(matches)
    }

    /// When they are `counted`, one that was misread would shift the rest, so near misses are kept as doubts.
    fn saying(self, text: &str, counted: bool) -> Result<Matches, Error> {
        let (mut same, mut others) = (vec![], vec![]);
        for region in self.screen.regions() {
            match self.screen.text_like(region, text)? {
                Some((region, said)) if words::same(&said, text) => same.push(region.into()),
                Some((region, said)) => others.push((words::likeness(&said, text), region, said)),
                None => {}
            }
        }
        let links = self.screen.runs_saying(text)?.into_iter();
        same.extend(links.map(|link| Match { is_second_best: !counted, ..link.into() }));
        same.extend(self.described(|said| words::same(said, text)));
        if let Some(scope) = self.doubting.or(counted.then_some(Scope::Whole)) {
            let counts =
                |mention: &Mention| scope == Scope::Anywhere || mention.is_whole && !mention.is_exact;
            same.extend(self.screen.mentions(text, false)?.into_iter().filter(counts).map(doubtful));
        }
        others.retain(|(likeness, ..)| *likeness > MIN_LIKENESS);
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(Matches {
            miss: others.first().map_or(Miss::Nowhere, |(.., said)| Miss::ClosestText(said.clone())),
            nearest: others.into_iter().map(|(_, region, _)| region).collect(),
            ..Matches::from_iter(same)
        })
    }

    fn containing(self, part: &str) -> Result<Matches, Error> {
        // Words are compared without their punctuation, and this has nothing else.
        if !part.contains(char::is_alphanumeric) {
            return self.matching(&format!(".*{}.*", regex::escape(part.trim())));
        }
        let mut all = vec![];
        for cuts_words in [false, true] {
            let (exact, near): (Vec<_>, _) =
                self.screen.mentions(part, cuts_words)?.into_iter().partition(|one| one.is_exact);
            all.extend(
                exact.into_iter().map(|one| Match { is_second_best: cuts_words, ..one.region.into() }),
            );
            all.extend(near.into_iter().filter(|_| self.doubting.is_some()).map(doubtful));
        }
        all.extend(
            self.described(|said| plain_text(said).to_lowercase().contains(&plain_text(part).to_lowercase())),
        );
        Ok(Matches::from_iter(all))
    }

    fn matching(self, pattern: &str) -> Result<Matches, Error> {
        let (whole, mut all) = (whole_pattern(pattern)?, vec![]);
        let ends = if self.doubting == Some(Scope::Whole) { ["^", "$"] } else { ["", ""] };
        let loose = self
            .doubting
            .and_then(|_| Regex::new(&ends.join(&format!("(?i:{})", plain_pattern(pattern)))).ok());
        for (region, said) in self.screen.in_script_of(pattern).texts()? {
            let plain = plain_text(&said);
            if whole.is_match(plain.trim()) {
                all.push(region.into());
            } else if loose.as_ref().is_some_and(|loose| loose.is_match(plain.trim())) {
                all.push(Match { doubt: Some(Doubt::PartOf(said)), ..region.into() });
            }
        }
        all.extend(self.described(|said| whole.is_match(plain_text(said).trim())));
        Ok(Matches::from_iter(all))
    }

    /// The phone's own bars have icons too, and so has its keyboard.
    fn named(self, name: &str) -> Matches {
        let is_the_apps = |region: &&Region| {
            !matches!(self.screen.layer_at(region.ink.centre()), Layer::System | Layer::Keyboard)
        };
        let icons = self.screen.regions().iter().filter(is_the_apps);
        let fit = |region: &Region| match &region.icon {
            icon if icon.sure.as_deref() == Some(name) => Some(region.clone().into()),
            icon if self.doubting.is_some()
                && region.kind == Kind::Glyph
                && icon.possible.iter().any(|own| own == name) =>
            {
                Some(Match { doubt: Some(Doubt::Resemblance), ..region.clone().into() })
            }
            _ => None,
        };
        let mut names = Vec::from_iter(icons.clone().filter_map(|region| region.icon.sure.clone()));
        names.sort();
        names.dedup();
        let miss = if names.is_empty() { Miss::Nowhere } else { Miss::OtherIcons(names) };
        Matches { miss, ..icons.filter_map(fit).collect() }
    }

    /// An id may leave out its package.
    fn identified(self, is_its: impl Fn(&str) -> bool) -> Matches {
        let is_it =
            |view: &View| is_its(&view.id) || view.id.split_once(":id/").is_some_and(|(_, own)| is_its(own));
        self.views(|view| !view.id.is_empty() && is_it(view)).into_iter().collect()
    }

    /// What says it only in the hierarchy, as an icon does by its description.
    fn described(self, says_it: impl Fn(&str) -> bool) -> Vec<Match> {
        let views = self.views(|view| view.words.iter().any(|words| says_it(&words.replace('\n', " "))));
        views.into_iter().map(|view| Match { is_second_best: true, ..view }).collect()
    }

    /// The innermost come first.
    fn views(self, is_it: impl Fn(&View) -> bool) -> Vec<Match> {
        let all = self.locator.views.iter().flatten().rev().filter(|view| is_it(view));
        let shown = all
            .map(|view| view.bounds.intersection(&self.screen.whole()))
            .filter(|bounds| bounds.area() > 0.0);
        shown.map(|bounds| Region::bare(Kind::Glyph, bounds, None).into()).collect()
    }

    /// The regions of the look's sort, in any row.
    fn like(self, look: &Look, selector: &Selector) -> Result<Matches, Error> {
        let (screen, is_field) = (self.screen, look.is(&Class::TEXT_FIELD));
        if (look.is_value || self.aim != Aim::Itself && selector.text.is_none())
            && look.shows(Kind::Text)
            && !is_field
        {
            let is_in_its_column = |region: &&Region| {
                !region.lines.is_empty() && recorded::is_in_column(screen, look, &region.ink)
            };
            return Ok(screen
                .regions()
                .iter()
                .filter(is_in_its_column)
                .map(|region| region.clone().into())
                .collect());
        }
        let is_its = |class: &Class| {
            look.is_toggle() && class.has_state() || look.is(class) && (is_field || look.face.is_none())
        };
        let by_class = self.of_class(is_its, selector).all;
        Ok(by_class.into_iter().chain(recorded::copies(screen, look)?.into_iter().map(Match::from)).collect())
    }

    fn of_class(self, is_wanted: impl Fn(&Class) -> bool, selector: &Selector) -> Matches {
        // A faint element will do where a label bears it out.
        let elements =
            if selector.near().is_some() { self.screen.all_elements() } else { self.screen.elements() };
        elements
            .iter()
            .filter(|element| is_wanted(&element.class))
            .map(|element| Region::from(element).into())
            .collect()
    }

    fn anything(self) -> Matches {
        let is_readable = |region: &Region| !region.lines.is_empty() && region.icon.sure.is_none();
        let regions = self
            .screen
            .regions()
            .iter()
            .filter(|region| !region.is_detail && (self.aim != Aim::Value || is_readable(region)));
        regions.map(|region| region.clone().into()).collect()
    }

    /// A button and the text in it are one thing, of both classes.
    fn has_class(self, region: &Region, class: &Class) -> bool {
        let holds_it = |element: &Element| element.class == *class && holds(&element.bounds, &region.ink);
        region.is(class)
            || *class == Class::TEXT && region.kind == Kind::Text
            || self.screen.all_elements().iter().any(holds_it)
    }
}

fn doubtful(Mention { region, said, is_exact, .. }: Mention) -> Match {
    Match { doubt: Some(if is_exact { Doubt::PartOf(said) } else { Doubt::NearMiss(said) }), ..region.into() }
}
