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
    Memberships,
    Gmt,
    Orthogroups,
    Pairs,
    Links,
    Printed,
    Json,
    Tree,
    Cdhit,
    Gml,
    Graphml,
    Gexf,
    Workbook,
    Parquet,
    H5ad,
    Npy,
}

impl Layout {
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::Labels,
        Self::Clusters,
        Self::Named,
        Self::Memberships,
        Self::Gmt,
        Self::Orthogroups,
        Self::Pairs,
        Self::Links,
        Self::Printed,
        Self::Json,
        Self::Tree,
        Self::Cdhit,
        Self::Gml,
        Self::Graphml,
        Self::Gexf,
        Self::Workbook,
        Self::Parquet,
        Self::H5ad,
        Self::Npy,
    ];

    /// The grounds for a layout that the user names.
    pub(crate) const CHOSEN: &str = "you chose it";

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
            Self::Memberships => ("memberships", "each item with its clusters"),
            Self::Gmt => ("gmt", "GMT sets"),
            Self::Orthogroups => ("orthogroups", "OrthoFinder table"),
            Self::Pairs => ("pairs", "matched pairs"),
            Self::Links => ("links", "links between two sources"),
            Self::Printed => ("printed", "printed Python or R values"),
            Self::Json => ("json", "JSON"),
            Self::Tree => ("tree", "Infomap tree"),
            Self::Cdhit => ("cdhit", "CD-HIT clusters"),
            Self::Gml => ("gml", "GML graph"),
            Self::Graphml => ("graphml", "GraphML graph"),
            Self::Gexf => ("gexf", "GEXF graph"),
            Self::Workbook => ("workbook", "workbook"),
            Self::Parquet => ("parquet", "Parquet table"),
            Self::H5ad => ("h5ad", "AnnData's obs"),
            Self::Npy => ("npy", "NumPy array"),
        }
    }

    /// Whether its rows are a graph's nodes, and its columns their attributes.
    pub(crate) fn is_graph(self) -> bool {
        matches!(self, Self::Gml | Self::Graphml | Self::Gexf)
    }

    pub fn is_pairs(self) -> bool {
        matches!(self, Self::Pairs | Self::Links)
    }

    /// What choosing this layout says about a file.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Table => "Each row is one item, in columns",
            Self::Labels => "It lists one label for each item",
            Self::Clusters => "Each line lists a cluster's members",
            Self::Named => "Each line has a cluster's name, then its members",
            Self::Memberships => "Each line has an item, then its clusters",
            Self::Gmt => "Each line has a name, a description, then members",
            Self::Pairs => "Each row matches two records of one set",
            Self::Links => "Each row matches records of two sources, whose ids may be the same",
            _ => self.description(),
        }
    }

    pub(crate) fn choice(self) -> Choice {
        Choice::new(self.name(), self.meaning())
    }
}
