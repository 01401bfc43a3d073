//! Reads the files of one comparison together, so that each is evidence about the others.

use std::borrow::Cow;
use std::collections::HashSet;

use partscore_core::{Error, Partition, Result, Run, Side, Weights, parallel};

use crate::choose::ids::Party;
use crate::choose::{self, header, ids, labels, values};
use crate::column::Column;
use crate::options::Format;
use crate::reading::Picked;
use crate::sheet::{Header, Sheet};
use crate::{Layout, Preview, ReadOptions, Reading, decode, layout};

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

pub struct Inputs {
    /// One a label column, named by its file, its column or both: whatever tells them apart.
    pub runs: Vec<Run>,
    pub gt: Option<Run>,
    pub weights: Option<Weights>,
    /// One for each file in order, then one for the ground truth.
    pub readings: Vec<Reading>,
}

/// One side's use of a sheet. A file given on both sides has one sheet and two uses.
struct Use<'a> {
    name: String,
    side: Side,
    sheet: usize,
    format: Format<'a>,
    /// The columns that could hold ids.
    candidates: Vec<usize>,
    picked: Picked,
}

struct Batch<'a> {
    options: &'a ReadOptions,
    sheets: Vec<Sheet>,
    uses: Vec<Use<'a>>,
}

/// Reads `files` as runs, and `gt` as their ground truth.
///
/// With no `gt` but a `gt_column`, the first file is also the ground truth. An error names its
/// file, and carries a question wherever an option would settle it.
pub fn read(files: Vec<Source>, gt: Option<Source>, options: &ReadOptions) -> Result<Inputs> {
    options.letter_case()?;
    let mut batch = Batch::parse(files, gt, options)?;
    batch.share_ids();
    batch.settle_headers()?;
    batch.choose_ids()?;
    batch.choose_labels()?;
    batch.into_inputs()
}

/// The first rows of a file, however little of it can be understood.
pub fn preview(bytes: &[u8], side: Side, options: &ReadOptions) -> Preview {
    const ENOUGH_BYTES: usize = 1 << 16;
    let format = options.format(side).unwrap_or_default();
    let Ok(bytes) = decode::unpack(bytes.into()) else { return Preview::default() };
    let Ok(text) = decode::text(&bytes, format.encoding) else { return Preview::default() };
    let layout = format.layout.or_else(|| Some(layout::announced(&text)?.0));
    let cut = text.as_bytes().get(ENOUGH_BYTES..).and_then(|rest| memchr::memchr2(b'\n', b'\r', rest));
    let top = match cut {
        Some(cut) if !matches!(layout, Some(Layout::Json | Layout::Gml)) => &text[..ENOUGH_BYTES + cut],
        _ => &text,
    };
    layout::parse(top, &format).map_or_else(|_| Preview::of_lines(top), |sheet| Preview::of_sheet(&sheet))
}

fn parse(bytes: Cow<[u8]>, format: &Format) -> Result<Sheet> {
    layout::parse(&decode::text(&decode::unpack(bytes)?, format.encoding)?, format)
}

impl<'a> Batch<'a> {
    fn parse(files: Vec<Source>, gt: Option<Source>, options: &'a ReadOptions) -> Result<Self> {
        let first_name =
            files.first().ok_or_else(|| Error::invalid("There is no file to read."))?.name.clone();
        let mut batch = Self { options, sheets: Vec::new(), uses: Vec::new() };
        let mut tasks: Vec<(Cow<[u8]>, Format)> = Vec::new();
        let mut add_use = |name, side, sheet, format| {
            batch.uses.push(Use {
                name,
                side,
                sheet,
                format,
                candidates: Vec::new(),
                picked: Picked::default(),
            });
        };
        for Source { name, bytes } in files {
            let format = options.format(Side::Partition)?;
            add_use(name, Side::Partition, tasks.len(), format.clone());
            tasks.push((bytes, format));
        }
        if gt.is_some() || options.gt_column.is_some() {
            let format = options.format(Side::Gt)?;
            let (name, bytes) = gt.map_or((first_name, None), |gt| (gt.name, Some(gt.bytes)));
            let twin = tasks.iter().position(|(other, _)| bytes.as_ref().is_none_or(|bytes| bytes == other));
            let sheet = match twin.and_then(|at| Some((at, tasks[at].1.merged(&format)?))) {
                Some((at, merged)) => {
                    tasks[at].1 = merged;
                    at
                }
                None => {
                    tasks.push((bytes.unwrap_or_else(|| tasks[0].0.clone()), format.clone()));
                    tasks.len() - 1
                }
            };
            add_use(name, Side::Gt, sheet, format);
        } else if options.weight_column.is_some() {
            return Err(Error::invalid("Weights are a column of the ground truth, and there is none."));
        }
        let size = tasks.iter().map(|(bytes, _)| bytes.len()).fold(0, usize::saturating_add);
        let sheets = parallel::map(size, tasks, |(bytes, format)| parse(bytes, &format));
        let sheets = sheets
            .into_iter()
            .enumerate()
            .map(|(at, sheet)| sheet.map_err(|error| batch.blame_sheet(at, error)));
        batch.sheets = sheets.collect::<Result<_>>()?;
        Ok(batch)
    }

    /// Names the file, and spells the question's option for the file's side.
    fn blame(&self, at: usize, error: Error) -> Error {
        let Use { name, side, format, .. } = &self.uses[at];
        let error = error.in_input(name).on_side(*side);
        error.renaming_options(|option| {
            let is_shared = ["case", "weight_column"].contains(&option)
                || (option == "encoding" && format.encoding.is_none());
            if *side == Side::Gt && !is_shared { format!("gt_{option}") } else { option.to_owned() }
        })
    }

    fn blame_sheet(&self, sheet: usize, error: Error) -> Error {
        self.blame(self.uses.iter().position(|one| one.sheet == sheet).unwrap_or_default(), error)
    }

    fn sheet(&self, at: usize) -> &Sheet {
        &self.sheets[self.uses[at].sheet]
    }

    /// The use that the others are joined to: the ground truth, or else the first run.
    fn reference(&self) -> usize {
        self.uses.iter().position(|one| one.side == Side::Gt).unwrap_or(0)
    }

    /// The other use of the same sheet.
    fn twin(&self, at: usize) -> Option<usize> {
        (0..self.uses.len()).find(|&other| other != at && self.uses[other].sheet == self.uses[at].sheet)
    }

    fn cells(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.rows).fold(0, usize::saturating_add)
    }

    /// Files that list the same ids in the same order keep one copy, which is indexed once.
    fn share_ids(&mut self) {
        let first_ids =
            |sheet: &Sheet| sheet.columns.iter().position(|column| matches!(column, Column::Plain(_)));
        let Some((first, others)) = self.sheets.split_first_mut() else { return };
        let Some(Column::Plain(shared)) = first_ids(first).map(|at| &first.columns[at]) else { return };
        for sheet in others {
            if let Some(Column::Plain(ids)) = first_ids(sheet).map(|at| &mut sheet.columns[at])
                && ids.same_as(shared)
            {
                *ids = shared.clone();
            }
        }
    }

    fn settle_headers(&mut self) -> Result<()> {
        // A file that one round settles is evidence in the next.
        for at in (0..2).flat_map(|_| 0..self.uses.len()).map(|at| self.uses[at].sheet).collect::<Vec<_>>() {
            if !header::is_open(&self.sheets[at]) {
                continue;
            }
            let reference = self.uses[self.reference()].sheet;
            let mut others = (0..self.sheets.len())
                .filter(|&other| other != at && (at == reference || other == reference));
            match others.find_map(|other| header::evidence(&self.sheets[at], &self.sheets[other])) {
                Some(Header::Present(why)) => {
                    self.sheets[at].promote_header(why).map_err(|error| self.blame_sheet(at, error))?
                }
                Some(Header::Unknown) => {
                    return Err(self.blame_sheet(at, header::unsettled(&self.sheets[at])));
                }
                Some(verdict) => self.sheets[at].header = verdict,
                None => {}
            }
        }
        for at in 0..self.uses.len() {
            let other = if at == self.reference() { 0 } else { self.reference() };
            let is_told = |at: usize| self.uses[at].format.header.is_some();
            if !is_told(at)
                && !self.twin(at).is_some_and(is_told)
                && header::may_be_a_label(self.sheet(at), self.sheet(other))
            {
                return Err(self.blame(at, header::doubted(self.sheet(at))));
            }
        }
        match self.sheets.iter().position(|sheet| sheet.header == Header::Unknown) {
            Some(at) => Err(self.blame_sheet(at, header::unsettled(&self.sheets[at]))),
            None => Ok(()),
        }
    }

    /// The columns of a use's sheet that either side names as labels.
    fn named_labels(&self, at: usize) -> Vec<usize> {
        let sides = [Some(at), self.twin(at)].into_iter().flatten().map(|at| self.uses[at].side);
        sides
            .flat_map(|side| labels::named_outright(self.sheet(at), self.options.label_columns(side)))
            .collect()
    }

    fn id_candidates(&self, at: usize) -> Result<(Option<usize>, Vec<usize>)> {
        let (sheet, options) = (self.sheet(at), self.options);
        let sides = || [Some(at), self.twin(at)].into_iter().flatten().map(|at| self.uses[at].side);
        let all: Vec<usize> = (0..sheet.columns.len()).collect();
        let weight = options.weight_column.as_ref().filter(|_| sides().any(|side| side == Side::Gt));
        let ask = "Which column holds the weights?";
        let weight = weight.map(|name| choose::one(sheet, name, "weight_column", ask, &all)).transpose()?;
        let wanted = sides().find_map(|side| {
            if side == Side::Gt { &options.gt_id_column } else { &options.id_column }.as_deref()
        });
        let taken = [self.named_labels(at), weight.into_iter().collect()].concat();
        let found = || ids::candidates(sheet, &taken, self.twin(at).is_some());
        Ok((weight, wanted.map_or_else(found, |wanted| ids::chosen(sheet, wanted))?))
    }

    fn choose_ids(&mut self) -> Result<()> {
        let all = (0..self.uses.len()).collect();
        let found = parallel::map(self.cells(), all, |at| {
            self.id_candidates(at).map_err(|error| self.blame(at, error))
        });
        for (one, found) in self.uses.iter_mut().zip(found) {
            (one.picked.weight, one.candidates) = found?;
        }
        let reference = self.reference();
        if self.uses.len() == 1 {
            let (sheet, candidates) = (self.sheet(0), &self.uses[0].candidates);
            // Columns of one table line up whichever column names the rows.
            let has_several_runs =
                self.options.column.len() > 1 || self.options.column.iter().any(|name| name.contains('*'));
            let id = if has_several_runs {
                Ok(candidates.first().copied())
            } else {
                ids::alone(sheet, candidates)
            };
            self.uses[0].picked.id = id.map_err(|error| self.blame(0, error))?;
        }
        // The reference's own sheet goes last, and follows what the other files decide.
        let mut runs: Vec<usize> = (0..self.uses.len()).filter(|&at| at != reference).collect();
        runs.sort_by_key(|&at| self.twin(at).is_some());
        for at in runs {
            let party = |at: usize| Party { sheet: self.sheet(at), candidates: &self.uses[at].candidates };
            let (mine, theirs) = (party(at), party(reference));
            let chosen = match theirs.candidates.first() {
                first
                    if self.twin(at).is_some()
                        && first.is_none_or(|first| mine.candidates.contains(first)) =>
                {
                    Ok([first.copied(); 2])
                }
                _ => ids::join(mine, theirs),
            };
            let blame = |error: Error| {
                self.blame(if error.side == Some(Side::Gt.into()) { reference } else { at }, error)
            };
            for (at, id) in [at, reference].into_iter().zip(chosen.map_err(blame)?) {
                self.uses[at].picked.id = id;
                self.uses[at].candidates = id.into_iter().collect();
            }
        }
        Ok(())
    }

    fn choose_labels(&mut self) -> Result<()> {
        let mut order: Vec<usize> = (0..self.uses.len()).collect();
        // A named ground-truth column comes first, so that a glob over its table leaves it out.
        if self.options.gt_column.is_some() {
            order.rotate_right(1);
        }
        for at in order {
            let Use { name, side, picked, .. } = &self.uses[at];
            let taken: Vec<usize> = picked.id.into_iter().chain(picked.weight).collect();
            // Two runs may write the same bytes. Only a file given twice is one table with two sides.
            let twin = self.twin(at).map(|twin| &self.uses[twin]).filter(|twin| twin.name == *name);
            let opposite = twin.map_or(&[][..], |twin| &twin.picked.labels);
            let chosen = labels::choose(self.sheet(at), *side, self.options, &taken, opposite);
            self.uses[at].picked.labels = chosen.map_err(|error| self.blame(at, error))?;
        }
        Ok(())
    }

    fn load(&self, at: usize) -> Result<(Vec<Run>, Option<Weights>, Reading)> {
        let (Use { name, side, format, picked, .. }, sheet) = (&self.uses[at], self.sheet(at));
        let picked = Picked { weight: picked.weight.filter(|_| *side == Side::Gt), ..picked.clone() };
        let ids = picked.id.map(|column| ids::take(sheet, column)).transpose()?;
        let is_only_file = self.uses.iter().filter(|one| one.side == *side).count() == 1;
        let is_literal = format.layout.is_some()
            || self.twin(at).is_some_and(|twin| self.uses[twin].format.layout.is_some());
        let (mut runs, mut warnings) = (Vec::new(), Vec::new());
        for &column in &picked.labels {
            let (labels, found) = values::labels(sheet, column, self.options.letter_case()?, is_literal)?;
            let name = match picked.labels.len() {
                2.. if is_only_file => sheet.names[column].clone(),
                1 if self.twin(at).is_none_or(|twin| self.uses[twin].picked.labels == picked.labels) => {
                    name.clone()
                }
                _ => format!("{name}:{}", sheet.names[column]),
            };
            runs.push(Run { name, partition: Partition { ids: ids.clone(), labels } });
            warnings.extend(found);
        }
        let counts = picked.weight.map(|column| values::weights(sheet, column)).transpose()?;
        let reading = Reading::new(name, *side, sheet, &picked, warnings);
        Ok((runs, counts.map(|counts| Weights { ids, counts }), reading))
    }

    fn into_inputs(self) -> Result<Inputs> {
        let all = (0..self.uses.len()).collect();
        let loaded =
            parallel::map(self.cells(), all, |at| self.load(at).map_err(|error| self.blame(at, error)));
        let mut inputs = Inputs { runs: Vec::new(), gt: None, weights: None, readings: Vec::new() };
        for loaded in loaded {
            let (mut runs, weights, reading) = loaded?;
            if reading.side == Side::Gt {
                (inputs.gt, inputs.weights) = (runs.pop(), weights);
            }
            inputs.runs.extend(runs);
            inputs.readings.push(reading);
        }
        let mut names = HashSet::new();
        for (run, number) in inputs.runs.iter_mut().zip(1..) {
            while !names.insert(run.name.clone()) {
                run.name = format!("{} ({number})", run.name);
            }
        }
        Ok(inputs)
    }
}
