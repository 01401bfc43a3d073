//! The ids of an input's items, with an index that is built once however often they are joined.

use std::mem::discriminant;
use std::sync::{Arc, OnceLock};

use super::index::Index;
use super::{Axis, Ints, Names, Texts};
use crate::{Result, Value, checkpoint, checkpoint_at, ensure_room, plain_integer};

pub enum IdValues {
    Ints(Ints),
    Text(Texts),
    /// Text from a file. Where all are plainly written integers, they also join integer ids.
    Written(Texts),
    /// Host objects, as codes into names that all inputs of one call share.
    Interned(Ints, Arc<dyn Names>),
}

/// The form in which ids are compared.
#[derive(Clone, Copy)]
pub(crate) enum Keys<'a> {
    Ints(&'a Ints),
    Text(&'a Texts),
}

impl Keys<'_> {
    pub(crate) fn len(self) -> usize {
        match self {
            Keys::Ints(ints) => ints.len(),
            Keys::Text(texts) => texts.len(),
        }
    }
}

/// What is known of ids, and how they meet an input that has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IdKind {
    Plain,
    /// They cannot repeat, being the keys of a mapping.
    Distinct,
    /// They are distinct too, being those that some pairs mention. Items that are in no pair are lacking.
    Paired,
    /// There is an entry for each member of each cluster, and one with a missing label for an item in none.
    Members,
    /// They give way to position, as a pandas index does.
    RowNames,
    /// They give way to position too, unless they are numbers out of order.
    VertexNames,
    /// Vertex names that may be only captions, so words also give way to numbers.
    VertexCaptions,
}

struct Inner {
    values: IdValues,
    kind: IdKind,
    integers: OnceLock<Option<Ints>>,
    index: OnceLock<Index>,
}

/// Cloning shares the ids and their index.
#[derive(Clone)]
pub struct Ids(Arc<Inner>);

impl Ids {
    pub fn new(values: IdValues) -> Self {
        Self::with(values, IdKind::Plain)
    }

    /// Ids that cannot repeat, such as the keys of a dict.
    pub fn distinct(values: IdValues) -> Self {
        Self::with(values, IdKind::Distinct)
    }

    pub fn kind(&self) -> IdKind {
        self.0.kind
    }

    pub(crate) fn give_way_to_position(&self) -> bool {
        matches!(self.0.kind, IdKind::RowNames | IdKind::VertexNames | IdKind::VertexCaptions)
    }

    pub fn with(values: IdValues, kind: IdKind) -> Self {
        Self(Arc::new(Inner { values, kind, integers: OnceLock::new(), index: OnceLock::new() }))
    }

    /// Whether both would join any third input by the same rules.
    pub(crate) fn join_alike(&self, other: &Ids) -> bool {
        let is_plain = |ids: &Ids| matches!(ids.kind(), IdKind::Plain | IdKind::Distinct);
        let rules = |ids: &Ids| (discriminant(ids.values()), (!is_plain(ids)).then(|| ids.kind()));
        rules(self) == rules(other)
    }

    pub fn values(&self) -> &IdValues {
        &self.0.values
    }

    pub fn len(&self) -> usize {
        self.native_keys().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn value(&self, at: usize) -> Value {
        match self.values() {
            IdValues::Ints(ints) => Names::value(ints, at),
            IdValues::Text(texts) | IdValues::Written(texts) => texts.value(at),
            IdValues::Interned(codes, names) => {
                names.value(usize::try_from(codes.key(at)).unwrap_or_default())
            }
        }
    }

    /// The ids as integers, if they are integers or are all plainly written as such in a file.
    pub fn integers(&self) -> Option<&Ints> {
        match self.values() {
            IdValues::Ints(ints) => Some(ints),
            IdValues::Written(texts) => self.0.integers.get_or_init(|| parse_all(texts)).as_ref(),
            IdValues::Text(_) => None,
            IdValues::Interned(..) => {
                let number = |at| {
                    if let Value::Int(number) = self.value(at) { i64::try_from(number).ok() } else { None }
                };
                self.0
                    .integers
                    .get_or_init(|| (0..self.len()).map(number).collect::<Option<Vec<_>>>().map(Ints::from))
                    .as_ref()
            }
        }
    }

    /// Whether it is already known that no id repeats.
    pub(crate) fn cannot_repeat(&self) -> bool {
        matches!(self.0.kind, IdKind::Distinct | IdKind::Paired)
            || self.0.index.get().is_some_and(|index| index.first_repeat.is_none())
    }

    /// The positions of the first id that repeats an earlier one: the earlier, then the later.
    pub fn first_repeat(&self) -> Option<(usize, usize)> {
        if self.cannot_repeat() { None } else { self.index().first_repeat }
    }

    /// For each of these ids, its position in `other`, or [`Ids::ABSENT`].
    pub fn positions_in(&self, other: &Ids) -> Vec<u32> {
        ensure_room(self.len(), 4);
        let interned = |ids: &Ids| matches!(ids.values(), IdValues::Interned(..));
        match (self.keys(), other.keys()) {
            _ if interned(self) != interned(other) => {}
            (mine @ Keys::Ints(_), theirs @ Keys::Ints(_))
            | (mine @ Keys::Text(_), theirs @ Keys::Text(_)) => {
                return other.index().positions(theirs, mine);
            }
            _ => {
                if let (mine @ Keys::Text(_), theirs @ Keys::Text(_)) =
                    (self.native_keys(), other.native_keys())
                {
                    return Index::new(theirs).positions(theirs, mine);
                }
            }
        }
        vec![Self::ABSENT; self.len()]
    }

    /// How many different ids there are.
    pub fn distinct_count(&self) -> usize {
        match self.first_repeat() {
            Some(_) => (0..).zip(self.positions_in(self)).filter(|(at, first)| at == first).count(),
            None => self.len(),
        }
    }

    /// A number for each id, the same for equal ones, and a bound on those. Close integers keep their order.
    pub(crate) fn slots(&self) -> (Vec<u32>, usize) {
        if let Keys::Ints(ints) = self.keys()
            && let Some((slots, keys)) = Axis::number_all(ints)
        {
            return (slots.to_codes().into_iter().map(i32::cast_unsigned).collect(), keys.len());
        }
        (self.positions_in(self), self.len())
    }

    /// The ids at these positions.
    pub(crate) fn at(&self, positions: &[u32], kind: IdKind) -> Result<Self> {
        let gather = |texts: &Texts| {
            let mut kept = Texts::with_capacity(positions.len(), 0);
            positions
                .iter()
                .inspect(|_| checkpoint(8))
                .try_for_each(|&at| kept.push(texts.get(at as usize)))
                .map(|()| kept)
        };
        let values = match self.values() {
            IdValues::Ints(ints) => IdValues::Ints(ints.gather(positions)),
            IdValues::Text(texts) => IdValues::Text(gather(texts)?),
            IdValues::Written(texts) => IdValues::Written(gather(texts)?),
            IdValues::Interned(codes, names) => {
                IdValues::Interned(codes.gather(positions), Arc::clone(names))
            }
        };
        let some = Self::with(values, kind);
        if let Some(integers) = self.0.integers.get() {
            some.0.integers.get_or_init(|| integers.as_ref().map(|integers| integers.gather(positions)));
        }
        Ok(some)
    }

    /// Marks an id that the other input lacks.
    pub const ABSENT: u32 = u32::MAX;

    /// Whether both hold the same ids in the same order.
    pub fn same_as(&self, other: &Ids) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        match (self.values(), other.values()) {
            (IdValues::Text(a) | IdValues::Written(a), IdValues::Text(b) | IdValues::Written(b)) => a == b,
            (IdValues::Interned(a, _), IdValues::Interned(b, _)) => same_numbers(a, b),
            _ => self.integers().zip(other.integers()).is_some_and(|(a, b)| same_numbers(a, b)),
        }
    }

    fn native_keys(&self) -> Keys<'_> {
        match self.values() {
            IdValues::Ints(ints) | IdValues::Interned(ints, _) => Keys::Ints(ints),
            IdValues::Text(texts) | IdValues::Written(texts) => Keys::Text(texts),
        }
    }

    fn keys(&self) -> Keys<'_> {
        match self.values() {
            IdValues::Written(texts) => self.integers().map_or(Keys::Text(texts), Keys::Ints),
            _ => self.native_keys(),
        }
    }

    fn index(&self) -> &Index {
        self.0.index.get_or_init(|| Index::new(self.keys()))
    }
}

fn parse_all(texts: &Texts) -> Option<Ints> {
    fn parse<T: TryFrom<i64>>(texts: &Texts) -> Option<Vec<T>> {
        plain_integer(texts.iter().next().unwrap_or(b"0"))?;
        ensure_room(texts.len(), size_of::<T>());
        let mut numbers = Vec::with_capacity(texts.len());
        for text in texts.iter() {
            checkpoint_at(numbers.len());
            numbers.push(T::try_from(plain_integer(text)?).ok()?);
        }
        Some(numbers)
    }
    parse::<i32>(texts).map(Ints::from).or_else(|| parse::<i64>(texts).map(Ints::from))
}

fn same_numbers(a: &Ints, b: &Ints) -> bool {
    match (a, b) {
        (Ints::I64(a), Ints::I64(b)) => **a == **b,
        (Ints::I32(a), Ints::I32(b)) => **a == **b,
        _ => a.len() == b.len() && (0..a.len()).all(|at| a.number(a.key(at)) == b.number(b.key(at))),
    }
}
