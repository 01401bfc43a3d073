//! A container's columns. The first rows of all show which are needed, and only those are read whole.

use partscore_core::words::{listed, quoted};
use partscore_core::{
    Error, IdValues, Ids, Result, Shared, TextEncoder, Texts, check_item_count, checkpoint_at, ensure_room,
    parallel,
};
use partscore_formats::{Fault, Reply, Table, Values};

use super::{Opened, Origin};
use crate::cell::clean;
use crate::layout::Layout;
use crate::names::Role;
use crate::options::{EVERY_COLUMN, Format, may_mean};
use crate::sheet::{Column, Header, SETTLING_ROWS, Sheet, SheetBuilder, ValueKind, copy};

/// How many unreadable columns a message names.
const MOST_NAMED: usize = 6;
/// Among a table's first columns, continuous numbers may be the scores of pairs, or vouch for the rows' order.
const FEW_COLUMNS: usize = 32;

pub fn read(file: &Opened, top: Table, format: &Format) -> Result<Sheet> {
    let unreadable = note_on_unreadable(&top, format)?;
    check_item_count(top.rows)?;
    let mut sheet = first_rows(file.layout(), &top, format)?;
    sheet.check_not_empty()?;
    sheet.notes.extend(unreadable);
    if sheet.rows < top.rows {
        let kept = if file.layout() == Layout::H5ad { 1 } else { FEW_COLUMNS };
        forget_measurements(&mut sheet, kept, format);
        let needed: Vec<usize> = (0..sheet.width()).filter(|&at| !sheet.columns[at].is_forgotten()).collect();
        let columns = match file.call(format, top.rows, Some(needed.clone()))? {
            Reply::Table(whole) if whole.columns.iter().all(|column| rows(column) == top.rows) => {
                whole.columns
            }
            _ => return Err(file.worded(Fault::Damaged("its columns differ in length".to_owned()))),
        };
        let columns =
            Vec::from_iter(columns.into_iter().zip(needed.iter().map(|&at| sheet.columns[at].is_distinct())));
        let columns = parallel::map(top.rows * needed.len(), columns, |(stretches, starts_distinct)| {
            if starts_distinct { ids(&stretches) } else { coded(&stretches) }
        });
        for (at, column) in needed.into_iter().zip(columns) {
            sheet.columns[at] = column?;
        }
        sheet.rows = top.rows;
    }
    // An index that names its rows holds their ids, whatever it is called.
    if top.has_index && !sheet.is_unnamed(0) && sheet.roles[0] != Role::Id && sheet.columns[0].is_distinct() {
        sheet.roles[0] = Role::Id;
    }
    Ok(sheet)
}

/// A sheet of the rows that `top` holds.
pub fn first_rows(layout: Layout, top: &Table, format: &Format) -> Result<Sheet> {
    let is_named = top.names.iter().any(|name| !name.is_empty());
    let inner = match top.names.len() {
        _ if layout.is_graph() => layout,
        1 if !is_named => Layout::Labels,
        _ => Layout::Table,
    };
    let mut builder = SheetBuilder::new(inner, &top.names);
    builder.keep_only_needed(format);
    let mut columns =
        Vec::from_iter(top.columns.iter().map(|stretches| stretches.iter().flat_map(Values::iter)));
    let mut cells = Vec::new();
    for row in 0..top.columns.first().map_or(0, |column| rows(column)) {
        cells.clear();
        cells.extend(columns.iter_mut().map(|column| column.next().unwrap_or_default()));
        builder.push(&cells, top.lines.get(row).copied().unwrap_or(row as u64 + 1))?;
    }
    Ok(Sheet {
        why: "its first element says so",
        header: if is_named && inner == Layout::Table {
            Header::Present("the format names its columns")
        } else {
            Header::Inapplicable
        },
        origin: Some(Origin::of_table(layout, top)),
        ..builder.finish()
    })
}

fn rows(stretches: &[Values]) -> usize {
    stretches.iter().map(Values::rows).sum()
}

/// Refuses a column that cannot be read if it is asked for, or if another might be taken in its place.
fn note_on_unreadable(top: &Table, format: &Format) -> Result<Option<String>> {
    let refusal = |name: &String| {
        Error::invalid(format!(
            "Column {} is nested, changes over time or is of an unknown type, and does not hold one plain value a row. Flatten it first.",
            quoted(name)
        ))
    };
    let is_named = |name: &&String| format.mentioned.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
    let has_labels = top.names.len() > 1 || format.labels_are_named;
    let may_be_meant = |name: &&String| match Role::of(name) {
        Role::Id => !top.has_index && !top.names.iter().any(|name| Role::of(name) == Role::Id),
        role => !has_labels || (role.names_labels() && !format.labels_are_named),
    };
    if let Some(name) =
        top.unreadable.iter().find(is_named).or_else(|| top.unreadable.iter().find(may_be_meant))
    {
        return Err(refusal(name));
    }
    let names = Vec::from_iter(top.unreadable.iter().take(MOST_NAMED).map(|name| quoted(name)));
    Ok((!names.is_empty())
        .then(|| format!("Passed over what is nested or of an unknown type: {}.", listed(&names, "and"))))
}

/// Spares the reading of continuous numbers after the first `kept` columns, unless the user names them.
fn forget_measurements(sheet: &mut Sheet, kept: usize, format: &Format) {
    for at in kept..sheet.width() {
        let column = &sheet.columns[at];
        let names_it = |wanted: &String| wanted != EVERY_COLUMN && may_mean(wanted, &sheet.names, at);
        let may_be_meant =
            format.is_literal() || format.mentioned.iter().any(names_it) || sheet.roles[at].is_conventional();
        if !may_be_meant
            && column.texts().len() * 2 > SETTLING_ROWS
            && column.kind() == ValueKind::Measurements
        {
            sheet.columns[at] = Column::Forgotten(copy(column.texts()).into());
        }
    }
}

fn coded(stretches: &[Values]) -> Result<Column> {
    let entries: usize = stretches.iter().map(Values::text_count).sum();
    // Each entry of a dictionary is looked up once, when a row first uses it.
    ensure_room(rows(stretches) + entries, size_of::<i32>());
    let (mut codes, mut encoder) = (Vec::with_capacity(rows(stretches)), TextEncoder::default());
    for values in stretches {
        let mut known = vec![-1; values.text_count()];
        for row in 0..values.rows() {
            checkpoint_at(row);
            let entry = values.codes().map_or(row, |codes| codes[row] as usize);
            if known[entry] < 0 {
                known[entry] = encoder.code(clean(values.text(entry)).as_bytes())?;
            }
            codes.push(known[entry]);
        }
    }
    Ok(Column::Coded(Shared::new(codes), encoder.into_names().into()))
}

fn ids(stretches: &[Values]) -> Result<Column> {
    let mut texts = Texts::with_capacity(rows(stretches), stretches.iter().map(Values::text_bytes).sum());
    for values in stretches {
        let is_ascii = values.is_ascii();
        for (row, cell) in values.iter().enumerate() {
            checkpoint_at(row);
            texts.push(if is_ascii { cell.trim_ascii().into() } else { clean(cell) }.as_bytes())?;
        }
    }
    Ok(Column::Plain(Ids::new(IdValues::Written(texts))))
}
