//! The one list of options. The flags, the TypeScript types and the checks of names come from it.

use partscore_core::{NoiseSide, Options, SampleDesign, Treatment};
use partscore_io::{BlankLines, Layout, Separator};
use serde::Serialize;

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// How the items of two inputs are lined up.
    Join,
    /// Which labels are not ordinary ones, and what becomes of their items.
    Labels,
    /// Whether items may lie in several clusters, which also bears on how a file is read.
    Covers,
    /// How a file is read. Where files are read together, a `gt_` twin is for the ground truth alone.
    File,
    /// How the labels in any file are read.
    Text,
    /// What applies only where files are read together.
    Together,
    /// What only a ground truth's file can hold.
    Gt,
    /// What divides one run of files that are read together into rows.
    Groups,
}

/// The calls, by the options that they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Compare,
    /// Counting a table, whose labels are treated later.
    Tabulate,
    Read,
    ReadTogether,
}

impl Call {
    pub fn takes(self, topic: Topic) -> bool {
        match self {
            Self::Compare => matches!(topic, Topic::Join | Topic::Labels | Topic::Covers),
            Self::Tabulate => topic == Topic::Join,
            Self::Read => matches!(topic, Topic::File | Topic::Text | Topic::Covers),
            Self::ReadTogether => true,
        }
    }
}

/// What an option's value is.
#[derive(Clone, Copy)]
pub enum Shape {
    /// One of these words.
    Word(fn() -> Vec<&'static str>),
    YesOrNo,
    Integer,
    /// An integer, or this word.
    IntegerOr(&'static str),
    Number,
    Text,
    /// One text or several.
    Texts,
    /// One text or several, but only one in its `gt_` twin.
    Runs,
    /// One label or a set of them.
    Labels,
}

pub struct OptionSpec {
    /// In snake case.
    pub name: &'static str,
    pub topic: Topic,
    pub shape: Shape,
    /// A phrase, without a capital or a full stop.
    pub help: &'static str,
}

impl OptionSpec {
    /// The values that it takes, if they can be listed.
    pub fn words(&self) -> Vec<&'static str> {
        match self.shape {
            Shape::Word(words) => words(),
            Shape::IntegerOr(word) => vec![word],
            Shape::YesOrNo => vec!["yes", "no"],
            _ => Vec::new(),
        }
    }

    pub fn takes_several(&self, is_twin: bool) -> bool {
        matches!((self.shape, is_twin), (Shape::Labels | Shape::Texts, _) | (Shape::Runs, false))
    }

    /// Its own name, and then its twin's if the call has one.
    pub fn names(&self, call: Call) -> Vec<String> {
        let twin =
            (call == Call::ReadTogether && self.topic == Topic::File).then(|| format!("gt_{}", self.name));
        [self.name.to_owned()].into_iter().chain(twin).collect()
    }
}

fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<&'static str> {
    all.iter().copied().map(name).collect()
}

pub static OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        name: "unmatched",
        topic: Topic::Join,
        shape: Shape::Word(|| names(&Treatment::or_unassigned(Treatment::FOR_UNMATCHED), Treatment::name)),
        help: "what becomes of ids that only one side has",
    },
    OptionSpec {
        name: "id_offset",
        topic: Topic::Join,
        shape: Shape::Integer,
        help: "added to the partition's ids, or to the number that ends each, before they are joined",
    },
    OptionSpec {
        name: "missing",
        topic: Topic::Labels,
        shape: Shape::Word(|| names(&Treatment::or_unassigned(Treatment::ALL), Treatment::name)),
        help: "what becomes of items whose label is empty, NA, NaN, None or null",
    },
    OptionSpec {
        name: "noise",
        topic: Topic::Labels,
        shape: Shape::Word(|| names(&Treatment::or_unassigned(Treatment::ALL), Treatment::name)),
        help: "what becomes of items with a noise label (default: cluster)",
    },
    OptionSpec {
        name: "noise_label",
        topic: Topic::Labels,
        shape: Shape::Labels,
        help: "the label that marks noise, or several (default: -1)",
    },
    OptionSpec {
        name: "noise_side",
        topic: Topic::Labels,
        shape: Shape::Word(|| names(NoiseSide::ALL, NoiseSide::name)),
        help: "where a noise label marks noise; on the other side it is an ordinary label",
    },
    OptionSpec {
        name: "sample",
        topic: Topic::Labels,
        shape: Shape::Word(|| names(SampleDesign::ALL, SampleDesign::name)),
        help: "the ground truth is a sample of whole classes, drawn with equal chance or by drawing items",
    },
    OptionSpec {
        name: "overlap",
        topic: Topic::Covers,
        shape: Shape::Word(|| vec![Options::KEEP]),
        help: "score covers, in which an item may lie in several clusters or in none",
    },
    OptionSpec {
        name: "column",
        topic: Topic::File,
        shape: Shape::Runs,
        help: "the label column, by name, glob or number from 1 (-1 is the last); several are several runs",
    },
    OptionSpec {
        name: "id_column",
        topic: Topic::File,
        shape: Shape::Texts,
        help: "the column that identifies the items, several that do so together, the two ends of pairs, or none to go by row order",
    },
    OptionSpec {
        name: "layout",
        topic: Topic::File,
        shape: Shape::Word(|| names(Layout::ALL, Layout::name)),
        help: "the layout, where the content does not decide it",
    },
    OptionSpec {
        name: "header",
        topic: Topic::File,
        shape: Shape::YesOrNo,
        help: "whether the first row names the columns",
    },
    OptionSpec {
        name: "separator",
        topic: Topic::File,
        shape: Shape::Word(|| names(Separator::ALL, Separator::name)),
        help: "what separates the columns",
    },
    OptionSpec {
        name: "level",
        topic: Topic::File,
        shape: Shape::IntegerOr("all"),
        help: "the depth in an Infomap tree: 1 is the top (default), -1 the finest, and all makes each a run",
    },
    OptionSpec {
        name: "score_column",
        topic: Topic::File,
        shape: Shape::Text,
        help: "the column of a file of pairs in which a higher value is a likelier match, or none",
    },
    OptionSpec {
        name: "threshold",
        topic: Topic::File,
        shape: Shape::Number,
        help: "the least score at which a pair is a match",
    },
    OptionSpec {
        name: "sheet",
        topic: Topic::File,
        shape: Shape::Text,
        help: "a workbook's sheet, by name or number from 1",
    },
    OptionSpec {
        name: "encoding",
        topic: Topic::File,
        shape: Shape::Text,
        help: "such as windows-1252 (default: UTF-8, or as a byte-order mark says)",
    },
    OptionSpec {
        name: "blank_lines",
        topic: Topic::File,
        shape: Shape::Word(|| names(BlankLines::ALL, BlankLines::name)),
        help: "whether blank lines in a file with no ids are missing labels: all, those between labels, or none",
    },
    OptionSpec {
        name: "literal",
        topic: Topic::File,
        shape: Shape::YesOrNo,
        help: "whether to take as written labels that look like lists, measurements or stray text",
    },
    OptionSpec {
        name: "file_option",
        topic: Topic::Together,
        shape: Shape::Texts,
        help: "an option for one partition file alone, written FILE:OPTION=VALUE, as in b.csv:column=gmm",
    },
    OptionSpec {
        name: "repeated_rows",
        topic: Topic::Text,
        shape: Shape::Word(|| vec!["once"]),
        help: "how often a row counts that is repeated exactly, id and all",
    },
    OptionSpec {
        name: "case",
        topic: Topic::Text,
        shape: Shape::Word(|| vec!["keep", "fold"]),
        help: "whether labels that differ only in case, width, spaces, a final stop or a number's spelling stay apart",
    },
    OptionSpec {
        name: "by",
        topic: Topic::Groups,
        shape: Shape::Text,
        help: "a column, such as a batch, whose groups of items are each scored alone; of the ground truth, or else of FILE",
    },
    OptionSpec {
        name: "weight_column",
        topic: Topic::Gt,
        shape: Shape::Text,
        help: "the ground truth's column of whole numbers that say how often each item counts",
    },
];
