//! Gives each file its options, and finds a file that serves both sides, so that it is loaded once.

use std::borrow::Cow;
use std::sync::Arc;

use partscore_core::{Error, Result, Side, parallel};
use partscore_formats::Seekable;

use super::batch::{Batch, Use};
use crate::content::Content;
use crate::options::{FileOptions, Format, ReadOptions};
use crate::reading::Picked;

/// A file's name and content. Owned bytes are freed as soon as they are parsed.
pub struct Source<'a> {
    pub name: String,
    pub(crate) content: Content<'a>,
}

impl<'a> Source<'a> {
    pub fn new(name: impl Into<String>, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), content: Content::Held(bytes.into()) }
    }

    /// A file that stays where it is. Of some formats, only the parts that are needed are read.
    pub fn seekable(name: impl Into<String>, file: Arc<dyn Seekable>) -> Self {
        Self { name: name.into(), content: Content::Left(file) }
    }

    fn opened(self, side: Side) -> Result<Self> {
        let content = self.content.opened().map_err(|error| error.in_input(&self.name).on_side(side))?;
        Ok(Self { content, ..self })
    }
}

/// What one sheet is to be loaded from.
pub struct Load<'a> {
    pub content: Content<'a>,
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
    let (files, gt) = open_all(files, gt)?;
    let (mut uses, mut loads) = (Vec::new(), Vec::new());
    for (Source { name, content }, own) in files.into_iter().zip(each) {
        loads.push(Load { content, format: own.format.clone() });
        uses.push(new_use(name, Side::Partition, uses.len(), own));
    }
    let mut own = options.of_gt();
    if gt.is_some() || !own.column.is_empty() {
        let (name, content) =
            gt.map_or_else(|| (uses[0].name.clone(), None), |gt| (gt.name, Some(gt.content)));
        if content.is_none() && own.format.sheet.is_none() {
            own.format.sheet.clone_from(&loads[0].format.sheet);
        }
        let sheet = gt_sheet(&mut loads, content, &own.format);
        uses.push(new_use(name, Side::Gt, sheet, own));
    } else if options.weight_column.is_some() {
        return Err(Error::invalid("Weights are a column of the ground truth, and there is none."));
    }
    if let ([only], [_, _]) = (&mut loads[..], &uses[..]) {
        only.format.needs_no_ids = true;
    }
    Ok((Batch { options, uses, sheets: Vec::new(), answers: Vec::new() }, loads))
}

fn open_all<'a>(
    files: Vec<Source<'a>>,
    gt: Option<Source<'a>>,
) -> Result<(Vec<Source<'a>>, Option<Source<'a>>)> {
    let has_gt = gt.is_some();
    let all = Vec::from_iter(
        files.into_iter().map(|file| (file, Side::Partition)).chain(gt.map(|gt| (gt, Side::Gt))),
    );
    let size = all.iter().map(|(file, _)| file.content.size()).fold(0, usize::saturating_add);
    let mut files: Vec<Source> =
        parallel::map(size, all, |(file, side)| file.opened(side)).into_iter().collect::<Result<_>>()?;
    let gt = files.pop_if(|_| has_gt);
    Ok((files, gt))
}

/// The load that gives the ground truth's sheet. With no `content` of its own, it is in the first file.
fn gt_sheet<'a>(loads: &mut Vec<Load<'a>>, content: Option<Content<'a>>, format: &Format) -> usize {
    let twin = loads.iter().position(|load| content.as_ref().is_none_or(|own| own.is_same_as(&load.content)));
    if let Some((at, merged)) = twin.and_then(|at| Some((at, loads[at].format.merged(format)?))) {
        loads[at].format = merged;
        return at;
    }
    let content = content.unwrap_or_else(|| loads[0].content.copy());
    loads.push(Load { content, format: format.clone() });
    loads.len() - 1
}
