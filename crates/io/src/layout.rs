//! The ways in which a file can hold a partition.

use partscore_core::Choice;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Table,
    Labels,
    Clusters,
    Named,
    Gmt,
    Orthogroups,
    Printed,
    Json,
    Tree,
    Cdhit,
    Gml,
}

impl Layout {
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::Labels,
        Self::Clusters,
        Self::Named,
        Self::Gmt,
        Self::Orthogroups,
        Self::Printed,
        Self::Json,
        Self::Tree,
        Self::Cdhit,
        Self::Gml,
    ];

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("table", "table"),
            Self::Labels => ("labels", "one label a line"),
            Self::Clusters => ("clusters", "one cluster a line"),
            Self::Named => ("named", "one named cluster a line"),
            Self::Gmt => ("gmt", "GMT sets"),
            Self::Orthogroups => ("orthogroups", "OrthoFinder table"),
            Self::Printed => ("printed", "printed Python or R values"),
            Self::Json => ("json", "JSON"),
            Self::Tree => ("tree", "Infomap tree"),
            Self::Cdhit => ("cdhit", "CD-HIT clusters"),
            Self::Gml => ("gml", "GML graph"),
        }
    }

    /// What choosing this layout says about a file.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Table => "Each row is one item, in columns",
            Self::Labels => "It lists one label for each item",
            Self::Clusters => "Each line lists a cluster's members",
            Self::Named => "Each line has a cluster's name, then its members",
            Self::Gmt => "Each line has a name, a description, then members",
            _ => self.description(),
        }
    }

    pub(crate) fn choice(self) -> Choice {
        Choice::new(self.name(), self.meaning())
    }
}
