//! `obs` since anndata 0.7: a group with a member for each column.

use std::ops::Range;

use hdf5_pure::Group;

use super::array::Array;
use crate::Values;
use crate::readers::{Budget, Result, damaged};

/// Where anndata 0.7 kept each column's categories.
const OLD_CATEGORIES: &str = "__categories";

/// The index, then the columns.
pub fn keys(obs: &Group) -> Result<Vec<String>> {
    let attributes = obs.attrs()?;
    let index = attributes.get("_index").and_then(|name| name.as_str());
    let index = index.ok_or_else(|| damaged("obs names no index"))?;
    let order = attributes.get("column-order").ok_or_else(|| damaged("obs does not list its columns"))?;
    // A column that has the index's name is the same member.
    let columns = order.as_strings().into_iter().flatten().filter(|name| *name != index).cloned();
    Ok([index.to_owned()].into_iter().chain(columns).collect())
}

pub enum Column {
    Plain(Array),
    /// The values, and whether each is missing.
    Masked(Array, Array),
    /// The codes, and the categories.
    Categorical(Array, Box<Column>),
}

impl Column {
    /// `None` if its values are not plain.
    pub fn open(obs: &Group, key: &str) -> Result<Option<Self>> {
        let (codes, categories) = match obs.group(key) {
            Ok(group) if group.dataset("codes").is_ok() => {
                (group.dataset("codes")?, Self::without_categories(&group, "categories")?)
            }
            Err(_) if obs.dataset(key)?.attr_datatypes()?.contains_key("categories") => {
                (obs.dataset(key)?, Self::without_categories(&obs.group(OLD_CATEGORIES)?, key)?)
            }
            _ => return Self::without_categories(obs, key),
        };
        Ok(Array::new(codes)?.zip(categories).map(|(codes, names)| Self::Categorical(codes, names.into())))
    }

    fn without_categories(parent: &Group, key: &str) -> Result<Option<Self>> {
        let Ok(group) = parent.group(key) else {
            return Ok(Array::new(parent.dataset(key)?)?.map(Self::Plain));
        };
        let (Ok(values), Ok(mask)) = (group.dataset("values"), group.dataset("mask")) else {
            return Ok(None);
        };
        Ok(Array::new(values)?.zip(Array::new(mask)?).map(|(values, mask)| Self::Masked(values, mask)))
    }

    pub fn rows(&self) -> usize {
        let (Self::Plain(array) | Self::Masked(array, _) | Self::Categorical(array, _)) = self;
        array.rows
    }

    pub fn has_categories(&self) -> bool {
        matches!(self, Self::Categorical(..))
    }

    pub fn values(&self, rows: Range<usize>, budget: &Budget) -> Result<Values> {
        match self {
            Self::Plain(array) => array.values(rows, budget),
            Self::Masked(array, mask) => {
                let values = array.values(rows.clone(), budget)?;
                if mask.integers(rows.clone(), budget)?.all(|is_missing| is_missing == 0) {
                    return Ok(values);
                }
                let mut masked = Values::default();
                for (value, is_missing) in values.iter().zip(mask.integers(rows, budget)?) {
                    masked.push(if is_missing == 0 { value } else { "" });
                }
                Ok(masked)
            }
            Self::Categorical(codes, categories) => {
                categories.values(0..categories.rows(), budget)?.coded(codes.integers(rows, budget)?)
            }
        }
    }
}
