//! A contingency table given in full, with a row for each cluster.

use foldhash::HashSet;

use super::{Labels, Partition, Weights};
use crate::{Error, ErrorKind, Result, Side, Value, checkpoint_at, ensure_room_to_grow, narrow};

pub struct Matrix {
    /// Row after row.
    pub counts: Labels,
    /// The length of each row.
    pub widths: Vec<usize>,
    /// The labels of the rows and of the columns. Without them they go by number, from 0.
    pub names: [Option<Labels>; 2],
}

impl Matrix {
    /// The cluster, class and weight of each cell that has items.
    pub fn into_cells(self) -> Result<([Partition; 2], Weights)> {
        let shape = self.shape()?;
        let all = Weights::try_from(Partition { ids: None, labels: self.counts })?;
        all.check()?;
        let width = shape[Side::Gt];
        let count = |row: usize, column: usize| all.counts.key(row * width + column).cast_unsigned();
        refuse_totals(&self.names, shape, count)?;

        let mut filled = Vec::new();
        for at in 0..all.counts.len() {
            checkpoint_at(at);
            if all.counts.key(at) > 0 {
                ensure_room_to_grow(filled.len(), 20);
                filled.push(narrow(at));
            }
        }
        let sides = Side::BOTH.map(|side| {
            let places = filled.iter().map(|&at| [at / narrow(width), at % narrow(width)][side]);
            let places: Vec<u32> = places.collect();
            let labels = match &self.names[side] {
                Some(names) => Labels { keys: names.keys.gather(&places), names: names.names.clone() },
                None => Labels::integers(places),
            };
            Partition { ids: None, labels }
        });
        Ok((sides, Weights { ids: None, counts: all.counts.gather(&filled) }))
    }

    fn shape(&self) -> Result<[usize; 2]> {
        let width = self.widths.first().copied().unwrap_or(0);
        if let Some(other) = self.widths.iter().find(|&&other| other != width) {
            let message = format!("The rows of a table must be equally long, not {width} and {other}.");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        let shape = [self.widths.len(), width];
        for side in Side::BOTH {
            let Some(Labels { keys, .. }) = &self.names[side] else { continue };
            let distinct: HashSet<i64> = (0..keys.len()).map(|at| keys.key(at)).collect();
            if [keys.len(), distinct.len()] != [shape[side]; 2] && !shape.contains(&0) {
                return Err(Error::invalid(format!(
                    "Each {} of a table needs a name of its own.",
                    side.noun()
                )));
            }
        }
        Ok(shape)
    }
}

/// Whether the last row, and whether the last column, is the sum of the others.
pub fn ends_in_sums([rows, columns]: [usize; 2], count: impl Fn(usize, usize) -> u64) -> [bool; 2] {
    let is_sum = |lines: usize, length: usize, count: &dyn Fn(usize, usize) -> u64| {
        let adds_up = |at| (0..lines - 1).map(|line| count(line, at)).sum::<u64>() == count(lines - 1, at);
        lines > 1 && length > 0 && (0..length).all(adds_up)
    };
    [is_sum(rows, columns, &count), is_sum(columns, rows, &|column, row| count(row, column))]
}

/// Whether pandas, R or a spreadsheet would give this name to totals.
pub fn is_name_for_totals(name: &str) -> bool {
    ["all", "sum", "total", "totals", "grand total"].contains(&&*name.to_lowercase())
}

/// Totals would be scored as a cluster and a class. Sums alone could be chance, so a name must agree.
fn refuse_totals(
    names: &[Option<Labels>; 2],
    shape: [usize; 2],
    count: impl Fn(usize, usize) -> u64,
) -> Result<()> {
    let last_names = names.each_ref().map(|names| {
        let names = names.as_ref()?;
        match names.value(names.keys.key(names.len().checked_sub(1)?))? {
            Value::Int(_) => None,
            // Under several levels of names, pandas has a tuple such as ('All', '').
            name => Some(name.to_string().trim_matches(|c: char| !c.is_alphanumeric()).to_owned()),
        }
    });
    if last_names == [None, None] {
        return Ok(());
    }
    let are_sums = ends_in_sums(shape, count);
    let is_corner = are_sums == [true; 2] && shape != [2, 2] && last_names[0] == last_names[1];
    for side in Side::BOTH {
        if let Some(name) = last_names[side].as_ref().filter(|name| is_corner || is_name_for_totals(name))
            && are_sums[side]
        {
            return Err(Error::invalid(format!(
                "The last {}, {}, holds totals. Leave the totals out, or rename it if it is a real one.",
                side.noun(),
                crate::words::quoted(name)
            )));
        }
    }
    Ok(())
}
