//! All that is read of a screen, for people and programs to look at.

use screen::{Class, Rect};
use serde::Serialize;

use crate::layout::{coincide, holds};
use crate::{Colour, Error, Group, Kind, Layer, Layers, Region, Screen};

#[derive(Debug, Serialize)]
pub struct Summary {
    /// From the top.
    pub elements: Vec<ElementSummary>,
    pub lines: Vec<LineSummary>,
    /// The stretches of a paragraph that differ from the rest of it, as a link does.
    pub runs: Vec<Words>,
    pub groups: Vec<Group>,
    pub layers: Layers,
}

#[derive(Debug, Serialize)]
pub struct ElementSummary {
    pub class: Class,
    #[serde(rename = "box")]
    pub bounds: Rect,
    /// `None` if the detector did not box it.
    pub score: Option<f32>,
    pub text: Option<String>,
    pub icon: Option<String>,
    pub colour: Colour,
    pub enabled: Option<bool>,
    pub selected: Option<bool>,
    pub checked: Option<bool>,
    /// The index of the innermost group that holds it.
    pub group: Option<usize>,
    pub layer: Layer,
}

#[derive(Debug, Serialize)]
pub struct LineSummary {
    pub text: String,
    #[serde(rename = "box")]
    pub bounds: Rect,
    pub words: Vec<Words>,
}

#[derive(Debug, Serialize)]
pub struct Words {
    pub text: String,
    #[serde(rename = "box")]
    pub bounds: Rect,
}

impl Screen {
    /// Without a text model, it has no texts.
    pub fn summary(&self) -> Result<Summary, Error> {
        let is_an_icon = |bounds: &Rect| {
            self.regions().iter().any(|region| region.ink == *bounds && region.icon.sure.is_some())
        };
        let lines =
            self.lines()?.into_iter().filter(|line| line.is_legible() && !is_an_icon(&line.bounds)).map(
                |line| {
                    let word = |bounds| Some(Words { text: line.words_in(&bounds)?, bounds });
                    let words = self.grey().word_boxes(&line.bounds).into_iter().filter_map(word).collect();
                    LineSummary { text: line.text().into(), bounds: line.bounds, words }
                },
            );
        let lines = Vec::from_iter(lines);
        let mut runs = vec![];
        for run in self.runs().iter().filter(|run| run.shares_a_line()) {
            runs.extend(
                self.text_of_run(run)?.map(|text| Words { text, bounds: self.region_of(run.boxes()).ink }),
            );
        }

        let mut elements = vec![];
        for element in self.elements() {
            elements.push(self.summary_of(&element.into(), element.class.clone(), Some(element.score))?);
        }
        let is_boxed = |region: &&Region| {
            self.elements()
                .iter()
                .any(|element| element.class != Class::IMAGE && coincide(&element.bounds, &region.ink))
        };
        for region in self.regions().iter().filter(|region| region.kind != Kind::Picture && !is_boxed(region))
        {
            let has_words =
                region.kind == Kind::Text && lines.iter().any(|line| holds(&region.ink, &line.bounds));
            if has_words || region.icon.sure.is_some() {
                elements.push(self.summary_of(
                    region,
                    if has_words { Class::TEXT } else { Class::ICON },
                    None,
                )?);
            }
        }
        elements.sort_by(|a, b| a.bounds.y0.total_cmp(&b.bounds.y0));
        Ok(Summary { elements, lines, runs, groups: self.groups().to_vec(), layers: self.layers().clone() })
    }

    fn summary_of(&self, region: &Region, class: Class, score: Option<f32>) -> Result<ElementSummary, Error> {
        let bounds = region.ink;
        let is_image = class == Class::IMAGE;
        let has_words = self.reads() && !is_image && class != Class::ICON && !class.has_state();
        let text = has_words.then(|| self.read(&bounds)).transpose()?.filter(|text| !text.is_empty());
        let is_own = |own: &&Region| holds(&bounds, &own.ink) && (own.kind == Kind::Picture) == is_image;
        let icon = self
            .regions()
            .iter()
            .filter(is_own)
            .find_map(|own| own.icon.sure.clone())
            .filter(|_| text.is_none());
        let is_filled = is_image || class == Class::BUTTON || class == Class::TEXT_FIELD;
        let innermost = self.groups_of(&bounds).first().copied();
        Ok(ElementSummary {
            colour: if is_filled { Colour::of(self.frame(), &bounds) } else { self.style(&bounds).ink },
            enabled: self.is_enabled(region).filter(|_| !is_image),
            selected: self.is_selected(region).filter(|_| !is_image && !class.has_state()),
            checked: self.is_checked(region).filter(|_| class.has_state()),
            group: self.groups().iter().position(|group| Some(group) == innermost),
            layer: self.layer_at(bounds.centre()),
            class,
            bounds,
            score,
            text,
            icon,
        })
    }
}
