//! What nested lists and mappings mean: labels, clusters, columns or rows.

use std::borrow::Cow;
use std::collections::HashSet;

use partscore_core::words::quoted;
use partscore_core::{Error, Result, checkpoint, ensure_room};

use super::covers;
use super::json::{JsonField, JsonText, is_nested};
use crate::ask::{as_cover, or_overlap};
use crate::cell::{all_distinct, common_pattern, is_missing, is_number};
use crate::layout::Layout;
use crate::limits;
use crate::lines::LineCounter;
use crate::names::{Role, speaks_of_clusters};
use crate::options::Format;
use crate::sheet::{Records, Sheet, SheetBuilder};

/// Keys under which tools put the partition, beside other facts about it.
const WRAPPERS: &[&str] = &["communities", "clusters", "membership", "labels", "partition", "nodes"];

/// The sheet is said to have `layout`. A table or clusters are read as that and nothing else.
pub fn read(json: &JsonText, layout: Layout, format: &Format) -> Result<Vec<Sheet>> {
    let mut reader = NestedReader { json, lines: json.lines(), layout, format };
    // Several documents, one a line, stand for an array of them.
    let fields = match json.documents[..] {
        [(_, only)] => reader.unwrapped(only)?,
        _ => json.documents.clone(),
    };
    let is_keyed = fields.first().is_some_and(|(key, _)| !key.is_empty());
    let sheet = match fields.first().map(|(_, value)| value.as_bytes()[0]) {
        Some(b'[') if is_keyed && layout == Layout::Memberships => reader.memberships(&fields),
        Some(b'[') if is_keyed => {
            return covers::with_rival(reader.keyed_lists(&fields)?, format, || reader.memberships(&fields));
        }
        _ if layout == Layout::Memberships => {
            Err(Error::invalid("Expected a mapping from each item to a list of its clusters."))
        }
        Some(b'[') => reader.lists(&fields),
        Some(b'{') if is_keyed && reader.are_columns_by_id(&fields)? => reader.columns_by_id(&fields),
        Some(b'{') => reader.records(&fields),
        _ if is_keyed => reader.labels_by_id(fields.into_iter()),
        _ => reader.labels(values(&fields)),
    };
    Ok(vec![sheet?])
}

/// The cells of one row, as they are written.
pub struct TextRow {
    pub line: u64,
    pub cells: Vec<String>,
}

pub fn rows_of_matrix(json: &JsonText) -> Result<Vec<TextRow>> {
    let mut lines = json.lines();
    let row = |row| {
        let cells = values(&json.fields_like(row, '[')?)
            .map(|cell| Ok(json.scalar(cell)?.into_owned()))
            .collect::<Result<_>>()?;
        Ok(TextRow { line: lines.of(row), cells })
    };
    values(&json.fields_like(json.documents[0].1, '[')?).map(row).collect()
}

fn values<'a>(fields: &[JsonField<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().map(|&(_, value)| value)
}

fn keys<'a>(fields: &[JsonField<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().map(|&(key, _)| key)
}

/// The lists or mappings inside a list or a mapping.
struct Lists<'a>(Vec<Vec<JsonField<'a>>>);

impl<'a> Lists<'a> {
    fn common_length(&self) -> Option<usize> {
        Some(self.0[0].len()).filter(|&length| self.0.iter().all(|list| list.len() == length))
    }

    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flat_map(|list| values(list))
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(move |list| list[at].1)
    }

    /// Whether the lists, as clusters, would overlap.
    fn share_values(&self) -> bool {
        !all_distinct(self.all())
    }

    /// Whether some list cannot be a cluster, since it holds a value twice.
    fn one_repeats_itself(&self) -> bool {
        self.0.iter().any(|list| !all_distinct(values(list)))
    }

    /// Whether lists of two start with values that all differ, and end in far fewer.
    fn sort_ids_into_few(&self) -> bool {
        const FEWEST_LISTS: usize = 6;
        let mut labels = HashSet::new();
        let is_few = |label| {
            checkpoint(16);
            !labels.insert(label) || labels.len() * 2 <= self.0.len()
        };
        self.0.len() >= FEWEST_LISTS && self.column(1).all(is_few) && all_distinct(self.column(0))
    }

    /// Whether lists of two have words in one place and numbers in the other, as an id and a label may.
    fn places_differ(&self) -> bool {
        let are_numbers = |at: usize, wanted: bool| {
            let cells = self.column(at).map(|value| value.trim_matches('"'));
            cells.filter(|cell| !is_missing(cell)).all(|cell| is_number(cell) == wanted)
        };
        (are_numbers(0, false) && are_numbers(1, true)) || (are_numbers(0, true) && are_numbers(1, false))
    }
}

struct NestedReader<'a, 'b> {
    json: &'b JsonText<'a>,
    lines: LineCounter<'a>,
    layout: Layout,
    format: &'b Format,
}

impl<'a> NestedReader<'a, '_> {
    /// The fields of the partition, out of any wrapper such as cdlib's.
    fn unwrapped(&self, document: &'a str) -> Result<Vec<JsonField<'a>>> {
        let fields = self.json.fields(document)?;
        let is_wrapper =
            |(key, value): &&JsonField| is_nested(value) && WRAPPERS.contains(&key.trim_matches('"'));
        let wrappers: Vec<&JsonField> = fields.iter().filter(is_wrapper).collect();
        let [&(_, wrapped)] = wrappers[..] else { return Ok(fields) };
        let inner = self.json.fields(wrapped)?;
        // Beside another like it, a flat value is one column or one cluster among several.
        let is_flat = !values(&inner).any(is_nested);
        let is_alike = |value: &&str| match wrapped.as_bytes()[0] {
            b'[' => value.starts_with('['),
            _ => {
                value.starts_with('{')
                    && self.json.fields(value).is_ok_and(|other| keys(&other).eq(keys(&inner)))
            }
        };
        Ok(if is_flat && values(&fields).filter(is_alike).count() > 1 { fields } else { inner })
    }

    fn push(
        &mut self,
        builder: &mut SheetBuilder,
        row: impl Iterator<Item = &'a str>,
        place: &str,
    ) -> Result<()> {
        let cells: Vec<_> = row.map(|cell| self.json.scalar(cell)).collect::<Result<_>>()?;
        builder.push(&cells, self.lines.of(place))
    }

    fn is_table(&self) -> bool {
        self.layout == Layout::Table || self.format.pairs.are_expected()
    }

    fn with_columns(&self, names: &[Cow<str>]) -> Result<SheetBuilder> {
        limits::check_width(names.len())?;
        Ok(SheetBuilder::new(self.layout, names))
    }

    fn inner(&self, fields: &[JsonField<'a>], opening: char) -> Result<Lists<'a>> {
        let commas = |list: &str| memchr::memchr_iter(b',', list.as_bytes()).count();
        ensure_room(values(fields).map(|list| commas(list) + 3).sum(), 2 * size_of::<JsonField>());
        values(fields).map(|list| self.json.fields_like(list, opening)).collect::<Result<_>>().map(Lists)
    }

    /// `[label]`.
    fn labels(&mut self, labels: impl Iterator<Item = &'a str>) -> Result<Sheet> {
        let mut builder = SheetBuilder::new(self.layout, &["cluster"]);
        for label in labels {
            builder.push(&[self.json.scalar(label)?], self.lines.of(label))?;
        }
        Ok(builder.finish())
    }

    /// `{node: label}`.
    fn labels_by_id(&mut self, items: impl Iterator<Item = JsonField<'a>>) -> Result<Sheet> {
        let mut builder = SheetBuilder::of_items(self.layout);
        for (id, label) in items {
            builder.push(&[self.json.scalar(id)?, self.json.scalar(label)?], self.lines.of(label))?;
        }
        Ok(builder.finish())
    }

    fn clusters(&mut self, names: impl Iterator<Item = Cow<'a, str>>, lists: &Lists<'a>) -> Result<Sheet> {
        let mut builder = SheetBuilder::of_members(self.layout);
        for (name, list) in names.zip(&lists.0) {
            for member in values(list) {
                builder.push(&[&self.json.scalar(member)?, &name], self.lines.of(member))?;
            }
        }
        Ok(builder.finish())
    }

    /// `{node: [label]}`, with any number of labels.
    fn memberships(&mut self, fields: &[JsonField<'a>]) -> Result<Sheet> {
        let (lists, mut builder) = (self.inner(fields, '[')?, SheetBuilder::of_items(Layout::Memberships));
        self.lines = self.json.lines();
        for (&(id, place), list) in fields.iter().zip(&lists.0) {
            for label in values(list).chain(list.is_empty().then_some("null")) {
                self.push(&mut builder, [id, label].into_iter(), place)?;
            }
        }
        Ok(builder.finish())
    }

    /// `[[node]]`, `[[node, label]]`, or labels as a matrix of one row or one column.
    fn lists(&mut self, fields: &[JsonField<'a>]) -> Result<Sheet> {
        let lists = self.inner(fields, '[')?;
        match (self.layout, lists.common_length()) {
            (Layout::Clusters, _) => {}
            (_, Some(width @ 1..)) if self.is_table() => return self.rows(&lists, width),
            _ if self.is_table() => return Err(Error::invalid("The rows of a table must be equally long.")),
            (_, Some(length)) if (length == 1 || fields.len() == 1) && lists.share_values() => {
                return self.labels(lists.all());
            }
            (_, Some(2))
                if lists.places_differ() || lists.one_repeats_itself() || lists.sort_ids_into_few() =>
            {
                return self.rows(&lists, 2);
            }
            (_, Some(2)) if lists.share_values() => {
                let message = "These lists of two could be items with their labels, matched pairs, or clusters that overlap.";
                let choices = vec![
                    Layout::Table.choice(),
                    Layout::Pairs.choice(),
                    Layout::Links.choice(),
                    as_cover(Layout::Clusters, "Each is a cluster of two"),
                ];
                return Err(Error::invalid(message).asking("layout", "What is each?", choices));
            }
            _ => {}
        }
        self.clusters((0..).map(|number: usize| number.to_string().into()), &lists)
    }

    fn rows(&mut self, lists: &Lists<'a>, width: usize) -> Result<Sheet> {
        let mut builder = self.with_columns(&vec![Cow::default(); width])?;
        lists.0.iter().try_for_each(|row| self.push(&mut builder, values(row), row[0].1))?;
        Ok(builder.finish())
    }

    /// `{label: [node]}`, `{node: [label]}` or `{column: [value]}`.
    fn keyed_lists(&mut self, fields: &[JsonField<'a>]) -> Result<Sheet> {
        let lists = self.inner(fields, '[')?;
        let names: Vec<Cow<str>> = keys(fields).map(|key| self.json.scalar(key)).collect::<Result<_>>()?;
        let has_role =
            |test: fn(Role) -> bool| names.iter().take(limits::ATTRIBUTES).any(|name| test(Role::of(name)));
        let are_columns = || {
            self.is_table()
                || lists.one_repeats_itself()
                || (has_role(Role::names_labels)
                    && (has_role(|role| role == Role::Id) || lists.share_values()))
        };
        let length = lists.common_length().filter(|_| self.layout != Layout::Clusters);
        if let Some(rows) = length.filter(|_| are_columns()) {
            let mut builder = self.with_columns(&names)?;
            (0..rows).try_for_each(|row| self.push(&mut builder, lists.column(row), lists.0[0][row].1))?;
            return Ok(builder.finish());
        }
        if !all_distinct(names.iter().map(AsRef::as_ref)) {
            let error = Error::invalid("Two lists have the same name.");
            let may_be_labels = self.layout == Layout::Printed && length == Some(1);
            let ask = "Is each line a label with brackets in it?";
            return Err(if may_be_labels {
                error.asking("layout", ask, vec![Layout::Labels.choice()])
            } else {
                error
            });
        }
        // As clusters of one item each, these could only overlap.
        if length == Some(1) && lists.share_values() {
            return self.labels_by_id(keys(fields).zip(lists.column(0)));
        }
        self.clusters(names.into_iter(), &lists)
    }

    /// `[{column: value}]` or `{node: {column: value}}`.
    fn records(&mut self, fields: &[JsonField<'a>]) -> Result<Sheet> {
        let mut records = Records::default();
        for &(key, object) in fields {
            if !key.is_empty() {
                records.set("key", self.json.scalar(key)?)?;
            }
            for (name, value) in self.json.fields_like(object, '{')? {
                if !is_nested(value) {
                    records.set(&self.json.scalar(name)?, self.json.scalar(value)?)?;
                } else if self.format.keeps_overlap
                    && value.starts_with('[')
                    && Role::of(name).suggests_labels()
                {
                    let labels = values(&self.json.fields(value)?)
                        .map(|label| self.json.scalar(label))
                        .collect::<Result<Vec<_>>>()?;
                    records.set(&self.json.scalar(name)?, format!("[{}]", labels.join(";")).into())?;
                } else if Role::of(name).is_conventional()
                    || (value.starts_with('[') && speaks_of_clusters(name))
                {
                    let message = format!(
                        "Expected one value for {}, not {}.",
                        quoted(&self.json.scalar(name)?),
                        quoted(value)
                    );
                    let error = self.json.refuse(value, message);
                    let may_overlap = value.starts_with('[') && Role::of(name).suggests_labels();
                    return Err(if may_overlap { or_overlap(error) } else { error });
                }
            }
            records.end_row(self.lines.of(object));
        }
        records.into_sheet(self.layout, self.format)
    }

    /// Whether a mapping of mappings has the columns outside. Ids are numbered alike, or many.
    fn are_columns_by_id(&self, outer: &[JsonField<'a>]) -> Result<bool> {
        let inner = self.json.fields(outer[0].1)?;
        let signs_of_ids = |fields: &[JsonField]| {
            let names_no_column =
                !keys(fields).take(limits::ATTRIBUTES).any(|key| Role::of(key).is_conventional());
            (names_no_column, fields.len() > 1 && common_pattern(keys(fields)).is_some(), fields.len())
        };
        Ok(outer.len() <= limits::ATTRIBUTES && signs_of_ids(&inner) > signs_of_ids(outer))
    }

    /// `{column: {node: value}}`, as pandas writes by default.
    fn columns_by_id(&mut self, fields: &[JsonField<'a>]) -> Result<Sheet> {
        let Lists(columns) = self.inner(fields, '{')?;
        if let Some(at) = columns.iter().position(|column| !keys(column).eq(keys(&columns[0]))) {
            let message = "This column has other keys than the first, or another order.";
            return Err(self.json.refuse(fields[at].1, message));
        }
        let names = [Ok("".into())].into_iter().chain(keys(fields).map(|name| self.json.scalar(name)));
        let mut builder = self.with_columns(&names.collect::<Result<Vec<_>>>()?)?;
        for (row, id) in keys(&columns[0]).enumerate() {
            self.push(&mut builder, [id].into_iter().chain(columns.iter().map(|column| column[row].1)), id)?;
        }
        Ok(builder.finish())
    }
}
