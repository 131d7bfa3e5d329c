//! Checking a labelled set, and writing it in another form.

use std::collections::HashMap;
use std::path::Path;

use dataset::{Dataset, Form, Problem};
use screen::Class;
use serde::Serialize;

use crate::Error;

#[derive(Debug, Serialize)]
pub struct Inventory {
    pub images: PerSplit,
    pub classes: Vec<ClassCount>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Serialize)]
pub struct ClassCount {
    pub class: Class,
    pub labels: PerSplit,
}

#[derive(Debug, Serialize)]
pub struct PerSplit {
    pub train: usize,
    pub val: usize,
    pub test: usize,
}

pub fn check_labels(source: &Path) -> Result<Inventory, Error> {
    let (set, problems) = Dataset::import(source)?;
    Ok(inventory(&set, problems))
}

pub fn convert_labels(source: &Path, form: Form, out: &Path) -> Result<Inventory, Error> {
    let (set, problems) = Dataset::import(source)?;
    set.export(form, out)?;
    Ok(inventory(&set, problems))
}

fn inventory(set: &Dataset, problems: Vec<Problem>) -> Inventory {
    let mut counts = HashMap::<&Class, [usize; 3]>::new();
    for (split, samples) in [&set.train, &set.val, &set.test].into_iter().enumerate() {
        for class in samples.iter().flat_map(|sample| sample.classes()) {
            counts.entry(class).or_default()[split] += 1;
        }
    }
    let count = |class: &Class| {
        let [train, val, test] = counts.get(class).copied().unwrap_or_default();
        ClassCount { class: class.clone(), labels: PerSplit { train, val, test } }
    };
    let images = PerSplit { train: set.train.len(), val: set.val.len(), test: set.test.len() };
    Inventory { images, classes: set.classes.iter().map(count).collect(), problems }
}
