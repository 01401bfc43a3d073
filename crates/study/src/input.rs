//! A partition as a host handed it over, and the checks that depend on how it came.

use partscore_core::words::{counted, quoted};
use partscore_core::{
    Choice, Error, ErrorKind, Labels, Options, Partition, Result, Side, Texts, Value, Weights,
    are_measurements, parse_choice,
};
use partscore_io::first_list;

/// What a binding knows of an input beyond its ids and labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One value an item.
    Values,
    /// A dict, a Map or the like.
    Mapping {
        /// Whether the host's null is the only kind of missing label in it.
        only_null: bool,
    },
    /// One entry for each member of each cluster.
    Clusters,
    /// The same, from sets that nothing declares to be clusters.
    Sets,
    /// The same, from a mapping of each item to its labels.
    Memberships,
    /// Some of a longer column's values.
    Chunk,
    /// Values that are declared to be labels, as a categorical's or a stored result's are.
    Categories,
}

const AS_CLUSTERS: &str = "pass it through from_clusters, which in JavaScript is fromClusters.";

#[derive(Clone)]
pub struct Input {
    pub partition: Partition,
    pub form: Form,
}

impl Input {
    /// The partition, unless the input only looks like one.
    pub(crate) fn accept_with(self, side: Side, options: &Options) -> Result<Partition> {
        let form = self.form;
        let partition = self.accept(side)?;
        match (form, options.keeps_overlap) {
            (Form::Values | Form::Mapping { .. }, true) => refuse_unsplit(&partition.labels, side)?,
            (Form::Memberships, false) => partition
                .check_disjoint(side)
                .map_err(|error| error.adding(&format!("If its keys name clusters, {AS_CLUSTERS}")))?,
            _ => {}
        }
        Ok(partition)
    }

    /// The same, for what no option bears on.
    pub fn accept(self, side: Side) -> Result<Partition> {
        let labels = &self.partition.labels;
        match self.form {
            Form::Values | Form::Mapping { .. } => refuse_measurements(labels, labels.len() as u64, side)?,
            Form::Chunk => refuse_measurements(labels, u64::MAX, side)?,
            Form::Memberships => refuse_transposed(&self.partition, side)?,
            Form::Sets => refuse_sets_of_labels(&self.partition, side)?,
            Form::Clusters | Form::Categories => {}
        }
        Ok(self.partition)
    }

    pub(crate) fn into_weights(self) -> Result<Weights> {
        if matches!(self.form, Form::Clusters | Form::Sets | Form::Memberships) {
            return Err(Error::new(ErrorKind::Type, "Weights are one count an item, not clusters of items."));
        }
        self.partition.try_into()
    }
}

/// A mapping from each cluster's name to its items looks just like one from each item to its labels.
fn refuse_transposed(partition: &Partition, side: Side) -> Result<()> {
    let Some(ids) = &partition.ids else { return Ok(()) };
    let (keys, labels) = (ids.distinct_count() as u64, partition.labels.distinct_count() as u64);
    let are_disjoint_lists = labels > keys && labels == ids.len() as u64;
    if labels <= 2 * keys && !are_disjoint_lists {
        return Ok(());
    }
    let message = format!(
        "The {} of {side} list {}, so they seem to name clusters. If so, {AS_CLUSTERS} If they are items, turn it \
         round first, so that each label has its items.",
        counted(keys, "key"),
        counted(labels, "different value"),
    );
    Err(Error::new(ErrorKind::Type, message).on_side(side))
}

/// A set of labels for each item looks just like a set of items for each cluster.
fn refuse_sets_of_labels(partition: &Partition, side: Side) -> Result<()> {
    let Some(ids) = partition.ids.as_ref().filter(|ids| ids.first_repeat().is_some()) else { return Ok(()) };
    let (sets, members) = (partition.labels.distinct_count() as u64, ids.distinct_count() as u64);
    if sets <= 2 * members {
        return Ok(());
    }
    let message = format!(
        "The {} of {side} hold only {}, so each may be an item's labels. If so, pass a mapping from the items to them. \
         If they are clusters that overlap, {AS_CLUSTERS}",
        counted(sets, "set"),
        counted(members, "different value"),
    );
    Err(Error::new(ErrorKind::Type, message).on_side(side))
}

/// In a cover, text such as `a;b` more likely lists an item's clusters than names one.
fn refuse_unsplit(labels: &Labels, side: Side) -> Result<()> {
    let mut texts = Texts::default();
    for value in labels.names.iter().flat_map(|names| (0..names.count()).map(|code| names.value(code))) {
        if let Value::Text(text) = value {
            texts.push(text.as_bytes())?;
        }
    }
    let Some(list) = first_list(&texts) else { return Ok(()) };
    let message = format!(
        "The label {} of {side} seems to list several clusters. Split the labels into lists, by item. If it is only a \
         name, pass codes or a categorical.",
        quoted(list)
    );
    Err(Error::invalid(message).on_side(side))
}

fn refuse_measurements(labels: &Labels, items: u64, side: Side) -> Result<()> {
    let Some(names) = labels.names.as_ref().filter(|names| names.are_objects()) else { return Ok(()) };
    let number = |code| match names.value(code) {
        Value::Int(number) => Some(number as f64),
        Value::Other(printed) => printed.parse().ok(),
        Value::Text(_) => None,
    };
    if !are_measurements((0..names.count()).map(number), items) {
        return Ok(());
    }
    let message = format!(
        "The values of {side} look like measurements, such as probabilities or coordinates, and each different \
         one would be a cluster. Pass the labels that were made from them. If these are labels, pass them as text."
    );
    Err(Error::invalid(message).on_side(side))
}

/// Whether a grid of labels has a run in each column, and not in each row. A frame usually has, and
/// an array has not, which settles it if that gives fewer runs than items.
pub fn runs_are_columns([rows, columns]: [usize; 2], is_frame: bool, runs_in: Option<&str>) -> Result<bool> {
    if let Some(word) = runs_in {
        return parse_choice(
            "runs_in",
            word,
            &[false, true],
            |columns| if columns { "columns" } else { "rows" },
        );
    }
    if rows != columns && (columns < rows) == is_frame {
        return Ok(is_frame);
    }
    let reading = |word, runs, items| Choice::new(word, format!("{runs} runs of {items} items each"));
    let mut choices = vec![reading("columns", columns, rows), reading("rows", rows, columns)];
    choices.rotate_left(usize::from(rows < columns));
    let message = format!("There are {rows} rows and {columns} columns, so the runs could lie either way.");
    Err(Error::new(ErrorKind::Choice, message).asking("runs_in", "Where is each run?", choices))
}
