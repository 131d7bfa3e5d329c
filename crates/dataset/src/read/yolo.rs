//! YOLO's label files: a box a line, as `class x y width height` in fractions of the image.
//! A polygon or a rotated box, as `class x y x y x y ...`, becomes its bounding box.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use screen::{Class, Label, Point, Rect};

use super::{Reader, Split};
use crate::files::{folder_of, has_extension, locate, mirrored, numbered_lines, read_text, sibling};
use crate::header::Header;
use crate::set::WHOLE;
use crate::{Error, Fault};

/// Exporters round, so a box at the edge may reach a little past it.
const SLACK: f32 = 0.01;
/// The corners of a rotated box at the edge lie well outside the image. Pixels would lie further still.
const CORNERS: std::ops::RangeInclusive<f32> = -0.5..=1.5;

/// What the kinds of YOLO set differ in.
pub(super) struct Yolo {
    pub classes: BTreeMap<usize, Class>,
    /// Where the user adds a class.
    pub list: String,
    /// Whether a label file may lie beside its image in an `images` folder.
    pub beside: bool,
    /// The numbers after a box are key points, and so no polygon.
    pub has_key_points: bool,
}

impl Yolo {
    /// Returns how many labels the image has, if it has a label file. One with none shows no element.
    pub(super) fn read_image(
        &self,
        image: &Path,
        split: Option<Split>,
        reader: &mut Reader,
    ) -> Result<Option<usize>, Error> {
        let (file, mut labels) = (label_file(image, self.beside), Vec::new());
        if let Some(file) = &file {
            let Some(text) = reader.label_text(file)? else { return Ok(Some(0)) };
            labels.extend(
                numbered_lines(&text).filter_map(|(line, text)| reader.keep(file, line, self.parse(text))),
            );
        }
        let count = file.map(|_| labels.len());
        match (!reader.for_training).then(|| Header::read(image)) {
            Some(Err(error)) => reader.report(image, None, Fault::Image(error.fault)),
            _ => reader.add(split, image.into(), labels),
        }
        Ok(count)
    }

    /// Reads the images that `list` names, one a line.
    pub(super) fn read_list(
        &self,
        list: &Path,
        root: &Path,
        split: Split,
        reader: &mut Reader,
    ) -> Result<(), Error> {
        let folders = [folder_of(list).to_owned(), root.to_owned()];
        for (line, name) in numbered_lines(&read_text(list)?) {
            let image = resolve(name, &folders).ok_or_else(|| Fault::NoImage(name.into()));
            if let Some(image) = reader.keep(list, line, image) {
                self.read_image(&image, Some(split), reader)?;
            }
        }
        Ok(())
    }

    /// Reports those of `files` that hold boxes, but for none of `images`.
    pub(super) fn report_orphans(&self, files: &[PathBuf], images: &[PathBuf], reader: &mut Reader) {
        let used: HashSet<_> = images.iter().filter_map(|image| label_file(image, self.beside)).collect();
        let holds_boxes = |text: String| text.lines().any(|line| self.parse(line).is_ok());
        for file in files.iter().filter(|file| has_extension(file, "txt") && !used.contains(*file)) {
            if read_text(file).is_ok_and(holds_boxes) {
                reader.report(file, None, Fault::Orphan);
            }
        }
    }

    fn parse(&self, line: &str) -> Result<Label, Fault> {
        let number = |word: &str| word.parse().map_err(|_| Fault::NotANumber(word.into()));
        let numbers = line.split_whitespace().map(number).collect::<Result<Vec<f32>, _>>()?;
        let (number, bounds) = match numbers[..] {
            [number, x, y, width, height, ref more @ ..] if more.is_empty() || self.has_key_points => {
                let are_fractions =
                    [x, y, width, height].iter().all(|value| (0.0..=1.0 + SLACK).contains(value));
                (number, are_fractions.then(|| Rect::around(Point::new(x, y), width, height)))
            }
            [number, ref corners @ ..] if corners.len() >= 6 && corners.len() % 2 == 0 => {
                let points = corners.as_chunks().0.iter().map(|&[x, y]| Rect::new(x, y, x, y));
                let are_fractions = corners.iter().all(|value| CORNERS.contains(value));
                (number, points.reduce(|a, b| a.union(&b)).filter(|_| are_fractions))
            }
            _ => return Err(Fault::NotFiveNumbers(numbers.len())),
        };
        let Some(class) =
            self.classes.get(&(number as usize)).filter(|_| number >= 0.0 && number.fract() == 0.0)
        else {
            let last = self.classes.keys().next_back().copied().unwrap_or_default();
            return Err(Fault::UnknownClass { number, last, list: self.list.clone() });
        };
        let bounds = bounds.ok_or(Fault::NotFractions)?.intersection(&WHOLE);
        if bounds.area() == 0.0 {
            return Err(Fault::NoArea);
        }
        Ok(Label::new(class.clone(), bounds))
    }
}

pub(super) fn label_file(image: &Path, beside: bool) -> Option<PathBuf> {
    sibling(&mirrored(image, "images", "labels"), "txt").or_else(|| sibling(image, "txt").filter(|_| beside))
}

/// A path as it is written, or else its end: CVAT puts a `data/` in front that is not in its archive.
pub(super) fn resolve(written: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let mut as_written = folders.iter().map(|folder| PathBuf::from_iter(folder.join(written).components()));
    as_written.find(|path| path.is_file()).or_else(|| locate(written, folders))
}
