//! Finds a target by what a person wrote. Each part of it narrows the matches down, and the part that leaves none is the reason for a miss.

pub(crate) mod relations;
mod subjects;

use perception::layout::{coincide, holds};
use perception::{GroupKind, Layer, Region, Screen};
use screen::Class;

use crate::{Candidate, Doubt, Error, Locator, Miss, Relation, Scope, Search, Selector, State};

const MAX_MISSES: usize = 3;
/// In fractions of the height.
const TITLE_BAR: f32 = 0.12;
/// The icons that a title bar has for the page as a whole.
const PAGE_ICONS: [&str; 4] = ["back", "close", "menu", "more"];

/// What a step wants of its target.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    Itself,
    /// Something to read.
    Value,
    /// The field that it is the label of, if there is one.
    Field,
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    locator: &'a Locator,
    screen: &'a Screen,
    aim: Aim,
    /// If set, all that only may be the target is kept too.
    doubting: Option<Scope>,
}

#[derive(Clone)]
struct Match {
    region: Region,
    /// Why it may not be the target.
    doubt: Option<Doubt>,
    /// It counts only if there is nothing better, as a link does beside a button of the same words.
    is_second_best: bool,
}

struct Matches {
    all: Vec<Match>,
    /// Why there are none, and what came nearest.
    miss: Miss,
    nearest: Vec<Region>,
}

enum Fit {
    Yes,
    No,
    Maybe(Doubt),
}

impl From<Region> for Match {
    fn from(region: Region) -> Self {
        Self { region, doubt: None, is_second_best: false }
    }
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

impl FromIterator<Match> for Matches {
    /// Of two at one place, the first counts.
    fn from_iter<All: IntoIterator<Item = Match>>(matches: All) -> Self {
        let mut all = Vec::<Match>::new();
        for next in matches {
            if !all.iter().any(|known| coincide(&known.region.ink, &next.region.ink)) {
                all.push(next);
            }
        }
        Self { all, miss: Miss::Nowhere, nearest: vec![] }
    }
}

impl Matches {
    /// If this leaves none, the miss is that `selector` was found, `but` something did not hold.
    fn narrow(&mut self, selector: &Selector, but: String, fit: impl Fn(&Region) -> Fit) {
        let before = Vec::from_iter(self.all.iter().map(|one| one.region.clone()));
        self.all.retain_mut(|one| match fit(&one.region) {
            Fit::Maybe(doubt) => {
                one.doubt = Some(doubt);
                true
            }
            fit => matches!(fit, Fit::Yes),
        });
        if self.all.is_empty() && !before.is_empty() {
            let found = if selector.has_subject() { selector.subject() } else { "other texts".into() };
            (self.miss, self.nearest) = (Miss::Unmet { found, but }, before);
        }
    }

    /// Keeps those that are `better`, if any is.
    fn prefer(&mut self, is_better: impl Fn(&Match) -> bool) {
        if self.all.iter().any(&is_better) {
            self.all.retain(is_better);
        }
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.all
            .iter()
            .map(|one| Candidate::of(&one.region, if one.doubt.is_none() { 1.0 } else { 0.5 }))
            .collect()
    }
}

impl<'a> Query<'a> {
    pub(crate) fn new(locator: &'a Locator, aim: Aim) -> Self {
        Self { locator, screen: &locator.screen, aim, doubting: None }
    }

    pub(crate) fn doubting(locator: &'a Locator, scope: Scope) -> Self {
        Self { doubting: Some(scope), ..Self::new(locator, Aim::Itself) }
    }

    pub(crate) fn search(self, selector: &Selector) -> Result<Search, Error> {
        if !selector.has_subject() && selector.relations.is_empty() {
            return Err(Error::EmptyTarget);
        }
        if self.locator.views.is_none() && selector.flattened().iter().any(|part| part.has_id()) {
            return Ok(Search::Unsure(Doubt::NoHierarchy, vec![]));
        }
        let matches = self.matches(selector)?;
        let mut candidates = matches.candidates();
        Ok(match &matches.all[..] {
            [] => {
                let nearest =
                    matches.nearest.iter().take(MAX_MISSES).map(|region| Candidate::of(region, 0.0));
                Search::Absent(matches.miss, nearest.collect())
            }
            [first, ..] if self.is_dimmed(first) => Search::Dimmed(candidates.remove(0)),
            [Match { doubt: Some(doubt), .. }, ..] if matches.all.iter().all(|one| one.doubt.is_some()) => {
                Search::Unsure(doubt.clone(), candidates)
            }
            [_] => Search::Found { candidate: candidates.remove(0), familiar: true, redrawn: false },
            _ => Search::Ambiguous(candidates),
        })
    }

    /// Why a target that was not found may still be there.
    pub(crate) fn doubt(self, selector: &Selector) -> Result<Option<Search>, Error> {
        let mut matches = self.matches(selector)?;
        matches.all.sort_by_key(|one| matches!(one.doubt, Some(Doubt::NearMiss(_))));
        let doubt = matches.all.first().map(|first| first.doubt.clone().unwrap_or(Doubt::Unplaced));
        Ok(doubt.map(|doubt| Search::Unsure(doubt, matches.candidates())))
    }

    fn matches(self, selector: &Selector) -> Result<Matches, Error> {
        let mut matches = self.subjects(selector)?;
        for &(state, wanted) in &selector.states {
            matches.narrow(selector, format!("it is {}", state.adjective(!wanted)), |region| {
                let now = match state {
                    State::Enabled => self.screen.is_enabled(region),
                    State::Selected => self.screen.is_selected(region),
                    State::Checked => self.screen.is_checked(region),
                };
                now.map_or(Fit::Maybe(Doubt::State(state.adjective(wanted))), |now| (now == wanted).into())
            });
        }
        let mut anchors = vec![];
        for (relation, other) in &selector.relations {
            anchors.push((*relation, self.relate(&mut matches, selector, *relation, other)?));
        }
        if self.doubting.is_none() {
            self.choose(&mut matches, selector, &anchors);
        }
        if let Some(index) = selector.index {
            self.pick(&mut matches, selector, index);
        }
        Ok(matches)
    }

    /// Narrows the matches to those that stand in `relation` to `other`, and returns where that is.
    fn relate(
        self,
        matches: &mut Matches,
        selector: &Selector,
        relation: Relation,
        other: &Selector,
    ) -> Result<Vec<Match>, Error> {
        if matches.all.is_empty() {
            return Ok(vec![]);
        }
        let anchors = match other.unedited_look() {
            Some(_) => subjects::found(self.locator.find(other)?),
            None => {
                Self { aim: Aim::Itself, doubting: self.doubting.map(|_| Scope::Anywhere), ..self }
                    .matches(other)?
                    .all
            }
        };
        let but = match relation {
            _ if anchors.is_empty() => format!("{other} is not on the screen"),
            Relation::Near => format!("not in the row of {other}"),
            _ => format!("not {relation} {other}"),
        };
        let twins = Vec::from_iter(matches.all.iter().map(|one| one.region.ink));
        matches.narrow(selector, but, |region| {
            let related = anchors.iter().filter(|anchor| {
                relations::distance(self.screen, relation, region, &anchor.region).is_some()
            });
            let may_be_near =
                |anchor: &Match| !relations::are_surely_apart(self.screen, region, &anchor.region, &twins);
            match related.min_by_key(|anchor| anchor.doubt.is_some()) {
                Some(anchor) => anchor.doubt.clone().map_or(Fit::Yes, Fit::Maybe),
                None if self.doubting.is_some()
                    && relation == Relation::Near
                    && anchors.iter().any(may_be_near) =>
                {
                    Fit::Maybe(Doubt::Unplaced)
                }
                None => Fit::No,
            }
        });
        Ok(anchors)
    }

    /// Of all that fit, keeps those that a person would mean.
    fn choose(self, matches: &mut Matches, selector: &Selector, anchors: &[(Relation, Vec<Match>)]) {
        matches.prefer(|one| !self.is_dimmed(one));
        matches.prefer(|one| self.screen.layer_at(one.region.ink.centre()) == Layer::Menu);
        for (relation, anchors) in anchors {
            let regions = Vec::from_iter(matches.all.iter().map(|one| one.region.clone()));
            let nearest = |anchor: &Match| {
                relations::nearest(self.screen, *relation, &regions, &anchor.region, selector.index.is_none())
            };
            let chosen = Vec::from_iter(anchors.iter().flat_map(nearest));
            matches.prefer(|one| chosen.contains(&one.region.ink));
            // A row between two rules may be boxed as a field, and its label is no part of its value.
            for Match { region, .. } in matches.all.iter_mut().filter(|one| !one.region.lines.is_empty()) {
                if anchors.iter().any(|anchor| holds(&region.bounds, &anchor.region.ink)) {
                    region.bounds = region.ink;
                }
            }
        }
        matches.prefer(|one| !one.is_second_best);
        if selector.index.is_none() {
            let preferred = || self.locator.views.iter().flatten().filter(|view| view.is_preferred);
            matches.prefer(|one| preferred().any(|view| holds(&view.bounds, &one.region.ink)));
        }
        if selector.index.is_none() && selector.icon.as_deref().is_some_and(|name| PAGE_ICONS.contains(&name))
        {
            self.prefer_title_bar(matches, selector.icon.as_deref() == Some("back"));
        }
        if let Some(class) =
            selector.look.as_ref().and_then(|look| look.class.as_ref()).filter(|_| selector.index.is_none())
        {
            matches.prefer(|one| one.region.is(class));
        }
        if self.aim == Aim::Field && selector.has_words() {
            self.to_fields(matches);
        }
    }

    /// The page's own icon is meant where the others each belong to a row, and for going back.
    fn prefer_title_bar(self, matches: &mut Matches, is_back: bool) {
        let is_in_bar = |one: &Match| one.region.ink.y1 < TITLE_BAR * self.screen.whole().y1;
        let is_in_a_row = |one: &Match| {
            self.screen.groups_of(&one.region.ink).iter().any(|group| group.kind == GroupKind::Row)
        };
        let others = Vec::from_iter(matches.all.iter().filter(|one| !is_in_bar(one)));
        if is_back || others.len() > 1 && others.into_iter().all(is_in_a_row) {
            matches.prefer(is_in_bar);
        }
    }

    fn to_fields(self, matches: &mut Matches) {
        for Match { region, .. } in &mut matches.all {
            match self.screen.field_of(&region.ink) {
                Some(field) if field.contains(region.ink.centre()) => region.class = Some(Class::TEXT_FIELD),
                Some(field) => *region = Region::bare(region.kind, field, Some(Class::TEXT_FIELD)),
                None => {}
            }
        }
        matches.prefer(|one| one.region.is(&Class::TEXT_FIELD));
        // A field's label and its hint may say the same.
        matches.all = Matches::from_iter(std::mem::take(&mut matches.all)).all;
    }

    /// Keeps the one at `index`. A doubt about any that is counted on the way is a doubt about that one.
    fn pick(self, matches: &mut Matches, selector: &Selector, index: i32) {
        let all = &mut matches.all;
        all.sort_by(|a, b| a.region.ink.centre().y.total_cmp(&b.region.ink.centre().y));
        for row in all.chunk_by_mut(|a, b| b.region.ink.centre().y < a.region.ink.y1) {
            row.sort_by(|a, b| a.region.ink.x0.total_cmp(&b.region.ink.x0));
        }
        if index < 0 {
            all.reverse();
        }
        let (count, place) = (all.len(), if index < 0 { !index } else { index } as usize);
        let doubt = all.iter().take(place + 1).find_map(|one| one.doubt.clone());
        let ink = all.get(place).map(|one| one.region.ink);
        matches.narrow(selector, format!("only {count} of them"), |region| match &doubt {
            _ if Some(region.ink) != ink => Fit::No,
            Some(doubt) => Fit::Maybe(doubt.clone()),
            None => Fit::Yes,
        });
    }

    fn is_dimmed(self, one: &Match) -> bool {
        self.screen.layers().is_dimmed(one.region.ink.centre())
    }
}
