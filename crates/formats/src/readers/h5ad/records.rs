//! `obs` before anndata 0.7: one data set of records, with the categories in `uns`.

use hdf5_pure::{Datatype, Group};

use super::array::{Array, records, scalar};
use super::unreadable_index;
use crate::Table;
use crate::readers::{Job, Result, count, damaged};

pub fn read(job: &Job, root: &Group) -> Result<Table> {
    let obs = root.dataset("obs")?;
    let (Datatype::Compound { size, members }, &[rows]) = (obs.datatype()?, &obs.shape()?[..]) else {
        return Err(damaged("obs is not a table"));
    };
    let mut table = Table { has_index: true, rows: count(rows)?, ..Table::default() };
    let mut fields = Vec::new();
    for member in members {
        match scalar(&member.datatype) {
            Some(scalar) => {
                fields.push((scalar, count(member.byte_offset)?));
                table.names.push(member.name);
            }
            None if fields.is_empty() => return Err(unreadable_index()),
            None => table.unreadable.push(member.name),
        }
    }
    let (wanted, rows) = job.extent(fields.len(), table.rows)?;
    let records = records(&obs, 0..rows, &job.budget)?;
    for at in wanted {
        let (scalar, offset) = fields[at];
        let cells = scalar.cells(&records, size as usize, offset);
        let categories = root.dataset(&format!("uns/{}_categories", table.names[at])).ok();
        let values = match categories.filter(|_| scalar.is_integer()).map(Array::new).transpose()?.flatten() {
            Some(names) => {
                names.values(0..names.rows, &job.budget)?.coded(cells.map(|cell| scalar.integer(cell)))?
            }
            None => scalar.spelled(cells),
        };
        table.columns.push(vec![values]);
    }
    Ok(table)
}
