//! All that is known of one frame. Other files add what can be asked of it.

use std::sync::{Arc, OnceLock};

use detector::{DEFAULT_MIN_SCORE, Detector};
use screen::{Class, Element, Frame, Point, Rect};

use crate::groups::groups;
use crate::layout::{coincide, holds};
use crate::pixels::Borders;
use crate::regions::{container, regions};
use crate::{Error, Grey, Group, Kind, Layer, Layers, Reader, Region, Script, Style};

/// Copies are cheap, and share what has been worked out.
#[derive(Clone)]
pub struct Screen {
    shared: Arc<Shared>,
    /// `None` reads each line by the installed text model that is surest of it.
    pub(crate) script: Option<&'static Script>,
}

struct Shared {
    frame: Arc<Frame>,
    grey: Grey,
    elements: Vec<Element>,
    regions: Vec<Region>,
    detector: Arc<Detector>,
    reader: Option<Arc<Reader>>,
    borders: OnceLock<Borders>,
    layers: OnceLock<Layers>,
    groups: OnceLock<Vec<Group>>,
    full_contrast: OnceLock<f32>,
}

impl Screen {
    pub(crate) fn new(
        frame: Arc<Frame>,
        mut elements: Vec<Element>,
        detector: Arc<Detector>,
        reader: Option<Arc<Reader>>,
    ) -> Result<Self, Error> {
        // A list's row over a rule looks like an underlined field, but no field holds a switch.
        let is_toggle = |element: &&Element| element.class.has_state() && element.score >= DEFAULT_MIN_SCORE;
        let toggles = Vec::from_iter(elements.iter().filter(is_toggle).cloned());
        let is_a_row = |field: &Element| {
            toggles.iter().any(|toggle| toggle.score > field.score && holds(&field.bounds, &toggle.bounds))
        };
        elements.retain(|element| element.class != Class::TEXT_FIELD || !is_a_row(element));
        let grey = Grey::of(&frame);
        let shared = Shared {
            regions: regions(&frame, &grey, &elements, &detector)?,
            frame,
            grey,
            elements,
            detector,
            reader,
            borders: OnceLock::new(),
            layers: OnceLock::new(),
            groups: OnceLock::new(),
            full_contrast: OnceLock::new(),
        };
        Ok(Self { shared: Arc::new(shared), script: None })
    }

    /// This screen with nothing in `areas` but their fields.
    pub fn erased(&self, areas: &[Rect]) -> Result<Self, Error> {
        let (mut frame, mut elements) = (Frame::clone(self.frame()), self.shared.elements.clone());
        for area in areas {
            let paper = self.frame().cropped(&Rect::new(area.x0, area.y0, area.x0, area.y0));
            frame.fill(area, [0, 1, 2].map(|channel| paper.rgb()[channel]));
            elements.retain(|element| element.class == Class::TEXT_FIELD || !holds(area, &element.bounds));
        }
        Self::new(Arc::new(frame), elements, self.shared.detector.clone(), self.shared.reader.clone())
    }

    /// This screen, read by the text model for the script of `words`.
    pub fn in_script_of(&self, words: &str) -> Self {
        Self { shared: self.shared.clone(), script: Some(Script::of(words)) }
    }

    pub fn frame(&self) -> &Arc<Frame> {
        &self.shared.frame
    }

    pub fn grey(&self) -> &Grey {
        &self.shared.grey
    }

    pub fn whole(&self) -> Rect {
        self.grey().whole()
    }

    /// The shorter side, which is the unit of all that depends on the resolution.
    pub fn side(&self) -> f32 {
        self.grey().side()
    }

    pub fn reads(&self) -> bool {
        self.shared.reader.is_some()
    }

    /// The detections that the window shows, best first.
    pub fn elements(&self) -> &[Element] {
        let all = self.all_elements();
        &all[..all.partition_point(|element| element.score >= DEFAULT_MIN_SCORE)]
    }

    /// With those that are too faint for the window.
    pub fn all_elements(&self) -> &[Element] {
        &self.shared.elements
    }

    /// Whether the window would show a box for what is in `bounds`.
    pub fn is_boxed(&self, bounds: &Rect) -> bool {
        self.elements().iter().any(|element| coincide(&element.bounds, bounds))
    }

    /// The smallest button or field that holds `ink`.
    pub fn container(&self, ink: &Rect) -> Option<&Element> {
        container(self.all_elements(), ink)
    }

    /// From the top, and the pictures last.
    pub fn regions(&self) -> &[Region] {
        &self.shared.regions
    }

    /// The lines of what is surely text.
    pub fn line_boxes(&self) -> impl Iterator<Item = &Rect> + Clone {
        self.regions().iter().filter(|region| region.kind == Kind::Text).flat_map(|region| &region.lines)
    }

    pub fn style(&self, ink: &Rect) -> Style {
        Style::of(self.frame(), ink)
    }

    pub fn layers(&self) -> &Layers {
        self.shared.layers.get_or_init(|| Layers::of(self))
    }

    pub fn layer_at(&self, point: Point) -> Layer {
        self.layers().at(point)
    }

    /// Each comes before those that it holds.
    pub fn groups(&self) -> &[Group] {
        self.shared.groups.get_or_init(|| groups(self))
    }

    pub(crate) fn borders(&self) -> &Borders {
        let pictures = self.regions().iter().filter(|region| region.kind == Kind::Picture);
        self.shared.borders.get_or_init(|| Borders::of(self.grey(), pictures.map(|picture| picture.ink)))
    }

    /// That of the strongest text. A camera or a soft theme lowers it.
    pub(crate) fn full_contrast(&self) -> f32 {
        let strongest = || self.line_boxes().map(|line| self.style(line).contrast()).fold(0.0, f32::max);
        *self.shared.full_contrast.get_or_init(strongest)
    }

    pub(crate) fn reader(&self) -> Result<&Reader, Error> {
        self.shared.reader.as_deref().ok_or(Error::NoTextModel)
    }
}
