//! Finds a label that lists other labels, as `2 8` and `a;b` do.

use std::collections::{HashMap, HashSet};

use partscore_core::{Texts, checkpoint, ensure_room, ensure_room_to_grow};

use crate::cell::{as_text, common_pattern, has_only_spaced_commas, is_missing, same_pattern};

/// What lists are written with, and names seldom are.
const MARKS: [char; 3] = [',', ';', '|'];

struct LabelParts<'a> {
    parts: Vec<&'a str>,
    /// Whether the parts are joined as words in a name are: by spaces, or commas and spaces.
    reads_as_prose: bool,
}

fn unbracketed(label: &str) -> Option<&str> {
    label.strip_prefix(['[', '{', '(']).or_else(|| label.strip_prefix("c("))?.strip_suffix([']', '}', ')'])
}

/// Whether a label is a list or a set as Python prints it.
pub fn is_printed_list(label: &str) -> bool {
    label == "set()" || (label.starts_with(['[', '{']) && unbracketed(label).is_some())
}

/// The labels in a list. A space as the `separator` stands for tabs too.
pub fn members(label: &str, separator: char) -> impl Iterator<Item = &str> {
    let list = if label == "set()" { "" } else { unbracketed(label).unwrap_or(label) };
    // A printed list of one label has no comma, and its label may have spaces.
    let is_one =
        separator == ' ' && list.starts_with(['\'', '"']) && !list.contains("' '") && !list.contains("\" \"");
    let parts = list.split(move |c| !is_one && (c == separator || (separator == ' ' && c == '\t')));
    parts.map(unquoted).filter(|part| !part.is_empty())
}

fn unquoted(part: &str) -> &str {
    part.trim().trim_matches(['\'', '"'])
}

impl<'a> LabelParts<'a> {
    fn of(label: &'a str) -> Self {
        let list = unbracketed(label).unwrap_or(label);
        let marks: &[char] = if list.contains(MARKS) { &MARKS } else { &[' ', '\t'] };
        let parts = list.split(marks).map(unquoted);
        let is_prose = !list.contains([';', '|']) && has_only_spaced_commas(list);
        Self {
            parts: parts.filter(|part| !part.is_empty()).collect(),
            reads_as_prose: is_prose && list == label,
        }
    }
}

/// Whether the label is a range as `pandas.cut` writes it.
pub fn is_interval(label: &str) -> bool {
    (label.starts_with('(') && label.ends_with(']')) || (label.starts_with('[') && label.ends_with(')'))
}

fn may_be_list(label: &[u8]) -> bool {
    label.iter().any(|byte| b" \t,;|".contains(byte))
}

/// What is known of a column's labels, against which each is judged.
struct Vocabulary<'a> {
    labels: HashSet<&'a str>,
    /// A label that is surely no list.
    single: Option<&'a str>,
    /// Where each part of a label first stood. Those of a hierarchy, such as a taxon's, keep their places.
    places: HashMap<&'a str, usize>,
}

impl<'a> Vocabulary<'a> {
    fn of(names: &'a Texts) -> Self {
        ensure_room(names.len(), 8 * size_of::<&str>());
        let bare = |label: &'a str| unbracketed(label).unwrap_or(label).trim_matches(['\'', '"', ',']);
        let labels = || names.iter().inspect(|_| checkpoint(16)).map(as_text).map(bare);
        let single = labels().find(|label| !may_be_list(label.as_bytes()) && !is_missing(label));
        Self { labels: labels().collect(), single, places: HashMap::new() }
    }

    fn have_moved(&mut self, parts: &[&'a str]) -> bool {
        parts.iter().enumerate().any(|(place, part)| {
            ensure_room_to_grow(self.places.len(), 4 * size_of::<&str>());
            *self.places.entry(part).or_insert(place) != place
        })
    }

    fn is_list(&mut self, label: &'a str) -> bool {
        let LabelParts { parts, reads_as_prose } = LabelParts::of(label);
        let known = parts.iter().filter(|part| self.labels.contains(*part)).count();
        let pattern = common_pattern(parts.iter().copied());
        let are_like_labels =
            pattern.zip(self.single).is_some_and(|(part, single)| same_pattern(part, single));
        let is_printed = (label.starts_with(['[', '{']) || label.starts_with("c(")) && label.contains(',');
        let could_be_labels = pattern.is_some() || !reads_as_prose;
        parts.len() > 1
            && (is_printed
                || known == parts.len()
                || are_like_labels
                || (could_be_labels && (known > 0 || self.have_moved(&parts))))
    }
}

/// A label that may list others with a `mark` that names also hold: its parts are labels too, or change places.
pub fn first_possible_list(names: &Texts, mark: char) -> Option<&str> {
    let suspects = || {
        names
            .iter()
            .inspect(|_| checkpoint(16))
            .map(as_text)
            .filter(|name| name.contains(mark) && !is_missing(name))
    };
    suspects().next()?;
    let mut vocabulary = Vocabulary::of(names);
    suspects().find(|label| {
        let parts = Vec::from_iter(members(label, mark));
        parts.iter().all(|part| vocabulary.labels.contains(part)) || vocabulary.have_moved(&parts)
    })
}

pub fn first_list(names: &Texts) -> Option<&str> {
    let suspects = || names.iter().inspect(|_| checkpoint(16)).filter(|name| may_be_list(name)).map(as_text);
    suspects().next()?;
    let are_decimals =
        names.iter().map(as_text).all(|name| is_missing(name) || name.trim_end_matches('0').ends_with(','));
    let mut vocabulary = Vocabulary::of(names);
    suspects().find(|label| !are_decimals && !is_interval(label) && vocabulary.is_list(label))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_among(labels: &str) -> Option<String> {
        let mut names = Texts::default();
        labels.split('/').for_each(|label| names.push(label.as_bytes()).unwrap());
        first_list(&names).map(str::to_owned)
    }

    #[test]
    fn lists() {
        for (labels, list) in [
            ("2/2 8", "2 8"),
            ("1/1,2", "1,2"),
            ("0/2,3", "2,3"),
            ("a/a;b", "a;b"),
            ("a|b/b|c", "b|c"),
            ("['a']/['a', 'b']", "['a', 'b']"),
            ("red/blue/red, blue", "red, blue"),
        ] {
            assert_eq!(list_among(labels).as_deref(), Some(list));
        }
    }

    #[test]
    fn names() {
        for labels in
            ["T cell/T cell, naive/B cell", "k__X;p__Y/k__X;p__Z", "0,0/1,0", "(0, 5]/(5, 10]", "T/T cell"]
        {
            assert_eq!(list_among(labels), None);
        }
    }
}
