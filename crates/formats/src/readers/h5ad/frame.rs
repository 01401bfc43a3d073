//! `obs` since anndata 0.7: a group with a member for each column.

use std::collections::HashMap;
use std::ops::Range;

use hdf5_pure::{Dataset, Group};
use partscore_core::checkpoint;

use super::array::Array;
use crate::Values;
use crate::readers::{Budget, Result, damaged};

/// Where anndata 0.7 kept each column's categories.
const OLD_CATEGORIES: &str = "__categories";

/// The index, then the columns. Each is `None` if its values are not plain.
pub fn columns(obs: &Group) -> Result<Vec<(String, Option<ObsColumn>)>> {
    let attributes = obs.attrs()?;
    let index = attributes.get("_index").and_then(|name| name.as_str());
    let index = index.ok_or_else(|| damaged("obs names no index"))?;
    let order = attributes.get("column-order").ok_or_else(|| damaged("obs does not list its columns"))?;
    // A column that has the index's name is the same member.
    let others = order.as_strings().into_iter().flatten().map(String::as_str).filter(|name| *name != index);
    // The library would go through all the members to find each.
    let datasets = obs.iter_datasets()?.map(|(name, dataset)| (name, Member::Dataset(dataset)));
    let groups = obs.iter_groups()?.map(|(name, group)| (name, Member::Group(group)));
    let mut members: HashMap<String, Member> = datasets.chain(groups).collect();
    let column = |name: &str| {
        let member = members.remove(name).map_or_else(|| Member::find(obs, name), Ok)?;
        Ok((name.to_owned(), ObsColumn::open(member, obs, name)?))
    };
    [index].into_iter().chain(others).map(column).collect()
}

enum Member {
    Dataset(Dataset),
    Group(Group),
}

impl Member {
    fn find(parent: &Group, path: &str) -> Result<Self> {
        Ok(parent.group(path).map(Self::Group).or_else(|_| parent.dataset(path).map(Self::Dataset))?)
    }
}

pub enum ObsColumn {
    Plain(Array),
    /// The values, and whether each is missing.
    Masked(Array, Array),
    /// The codes, and the categories.
    Categorical(Array, Box<ObsColumn>),
}

impl ObsColumn {
    fn open(member: Member, obs: &Group, name: &str) -> Result<Option<Self>> {
        checkpoint(1024);
        let (codes, categories) = match member {
            Member::Group(group) if group.dataset("codes").is_ok() => {
                (group.dataset("codes")?, Member::find(&group, "categories")?)
            }
            Member::Dataset(codes) if codes.attr_datatypes()?.contains_key("categories") => {
                (codes, Member::find(&obs.group(OLD_CATEGORIES)?, name)?)
            }
            _ => return Self::without_categories(member),
        };
        let parts = Array::new(codes)?.zip(Self::without_categories(categories)?);
        Ok(parts.map(|(codes, categories)| Self::Categorical(codes, categories.into())))
    }

    fn without_categories(member: Member) -> Result<Option<Self>> {
        let group = match member {
            Member::Dataset(dataset) => return Ok(Array::new(dataset)?.map(Self::Plain)),
            Member::Group(group) => group,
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
