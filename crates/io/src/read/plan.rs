//! Gives each file its options, and finds a file that serves both sides, so that it is loaded once.

use std::borrow::Cow;

use partscore_core::{Error, Result, Side, ensure_room};

use super::batch::{Batch, Use};
use crate::options::{FileOptions, Format, ReadOptions};
use crate::reading::Picked;

/// A file's name and content. Owned bytes are freed as soon as they are parsed.
pub struct Source<'a> {
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Source<'a> {
    pub fn new(name: impl Into<String>, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// What one sheet is to be loaded from.
pub struct Load<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub format: Format,
}

fn new_use(name: String, side: Side, sheet: usize, options: FileOptions) -> Use {
    Use { name, side, sheet, options, picked: Picked::default(), warnings: Vec::new() }
}

pub fn plan<'a, 'b>(
    files: Vec<Source<'b>>,
    gt: Option<Source<'b>>,
    options: &'a ReadOptions,
) -> Result<(Batch<'a>, Vec<Load<'b>>)> {
    if files.is_empty() {
        return Err(Error::invalid("There is no file to read."));
    }
    let each = options.of_runs(&files.iter().map(|file| &*file.name).collect::<Vec<_>>())?;
    let (mut uses, mut loads) = (Vec::new(), Vec::new());
    for (Source { name, bytes }, own) in files.into_iter().zip(each) {
        loads.push(Load { bytes, format: own.format.clone() });
        uses.push(new_use(name, Side::Partition, uses.len(), own));
    }
    let own = options.of_gt();
    if gt.is_some() || !own.column.is_empty() {
        let (name, bytes) = gt.map_or_else(|| (uses[0].name.clone(), None), |gt| (gt.name, Some(gt.bytes)));
        let sheet = gt_sheet(&mut loads, bytes, &own.format);
        uses.push(new_use(name, Side::Gt, sheet, own));
    } else if options.weight_column.is_some() {
        return Err(Error::invalid("Weights are a column of the ground truth, and there is none."));
    }
    if let ([only], [_, _]) = (&mut loads[..], &uses[..]) {
        only.format.needs_no_ids = true;
    }
    Ok((Batch { options, uses, sheets: Vec::new(), answers: Vec::new() }, loads))
}

/// The load that gives the ground truth's sheet. With no `bytes` of its own, it is in the first file.
fn gt_sheet<'a>(loads: &mut Vec<Load<'a>>, bytes: Option<Cow<'a, [u8]>>, format: &Format) -> usize {
    let twin = loads.iter().position(|load| bytes.as_ref().is_none_or(|bytes| *bytes == load.bytes));
    if let Some((at, merged)) = twin.and_then(|at| Some((at, loads[at].format.merged(format)?))) {
        loads[at].format = merged;
        return at;
    }
    let bytes = bytes.unwrap_or_else(|| {
        ensure_room(loads[0].bytes.len(), 1);
        loads[0].bytes.clone()
    });
    loads.push(Load { bytes, format: format.clone() });
    loads.len() - 1
}
