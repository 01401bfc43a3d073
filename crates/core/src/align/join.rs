//! Finds each item of one input in another.

use std::sync::Arc;

use crate::words::{counted, grouped};
use crate::{
    Error, ErrorKind, IdKind, Ids, Operand, Options, Partition, Result, Side, Value, check_item_count,
    checkpoint_at, ensure_room, narrow,
};

/// What a join needs to know of an input.
#[derive(Clone, Copy)]
pub(crate) struct Joinable<'a> {
    pub operand: Operand,
    pub ids: Option<&'a Ids>,
    pub len: usize,
}

impl<'a> Joinable<'a> {
    pub fn of(side: Side, input: &'a Partition) -> Self {
        Self { operand: side.into(), ids: input.ids.as_ref(), len: input.labels.len() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Join {
    /// For each item of the first input, its position in the second, or [`Ids::ABSENT`].
    /// `None` when the two are in the same order.
    pub positions: Option<Arc<Vec<u32>>>,
    /// The positions of the items that each input has alone.
    pub only: [Vec<u32>; 2],
}

impl Join {
    pub fn new([first, second]: [Joinable; 2]) -> Result<Self> {
        check_item_count(first.len.max(second.len))?;
        let ids = ids_to_join([first, second])?;
        let positions = match ids {
            (Some(mine), Some(theirs)) if mine.same_as(theirs) => {
                return refuse_repeats(second).map(|()| Self::default());
            }
            (Some(mine), Some(theirs)) => return Self::by_id(mine.positions_in(theirs), [first, second]),
            (None, None) if first.len == second.len => return Ok(Self::default()),
            (None, None) => return Err(unequal_lengths(first, second)),
            (Some(ids), None) => numbered(ids, first, second)?,
            (None, Some(ids)) => {
                ensure_room(first.len, 8);
                let mut inverse = vec![0; first.len];
                for (at, position) in numbered(ids, second, first)?.into_iter().enumerate() {
                    inverse[position as usize] = narrow(at);
                }
                inverse
            }
        };
        Ok(Self { positions: Some(Arc::new(positions)), ..Self::default() })
    }

    /// Joins a partition to its ground truth.
    pub fn of(partition: &Partition, gt: &Partition) -> Result<Self> {
        Self::new([Joinable::of(Side::Partition, partition), Joinable::of(Side::Gt, gt)])
    }

    fn by_id(positions: Vec<u32>, [first, second]: [Joinable; 2]) -> Result<Self> {
        refuse_repeats(second)?;
        let all_found = first.len == second.len && !positions.contains(&Ids::ABSENT);
        if all_found && first.ids.is_some_and(Ids::cannot_repeat) {
            return Ok(Self { positions: Some(Arc::new(positions)), ..Self::default() });
        }
        ensure_room(first.len + second.len, 9);
        let mut taken = vec![false; second.len];
        let mut only = [Vec::new(), Vec::new()];
        for (at, &position) in positions.iter().enumerate() {
            checkpoint_at(at);
            match taken.get_mut(position as usize) {
                Some(taken) => *taken = true,
                None => only[0].push(narrow(at)),
            }
        }
        only[1].extend((0..).zip(taken).filter(|&(_, taken)| !taken).map(|(at, _)| at));
        // Ids that fill distinct places in the second input cannot repeat.
        if second.len - only[1].len() < first.len {
            refuse_repeats(first)?;
        }
        Ok(Self { positions: Some(Arc::new(positions)), only })
    }

    /// Whether the first input has no item that the second has.
    pub fn shares_none(&self, first: &Partition) -> bool {
        self.only[0].len() == first.labels.len()
    }

    pub fn has_unmatched(&self) -> bool {
        self.unmatched() > 0
    }

    pub fn unmatched(&self) -> usize {
        self.only.iter().map(Vec::len).sum()
    }

    /// Where the first input's item is in the second.
    #[inline]
    pub fn position(&self, item: usize) -> Option<usize> {
        match &self.positions {
            None => Some(item),
            Some(positions) => (positions[item] != Ids::ABSENT).then(|| positions[item] as usize),
        }
    }
}

/// Each input's ids, less those that give way to position.
fn ids_to_join<'a>(inputs: [Joinable<'a>; 2]) -> Result<(Option<&'a Ids>, Option<&'a Ids>)> {
    let kept = |[own, other]: [Joinable<'a>; 2]| {
        let Some(ids) = own.ids.filter(|ids| ids.give_way_to_position()) else { return Ok(own.ids) };
        let are_vertices = ids.kind() != IdKind::RowNames;
        match other.ids {
            None if are_vertices && are_numbers_out_of_order(ids) => Err(could_follow_either(own, other)),
            None => Ok(None),
            // Numbers cannot be these words, so they number the vertices.
            Some(theirs)
                if ids.kind() == IdKind::VertexCaptions && theirs.integers().is_some() && are_words(ids) =>
            {
                Ok(None)
            }
            Some(_) => Ok(own.ids),
        }
    };
    Ok((kept(inputs)?, kept([inputs[1], inputs[0]])?))
}

fn are_numbers_out_of_order(ids: &Ids) -> bool {
    ids.integers().is_some_and(|numbers| !(0..numbers.len()).map(|at| numbers.key(at)).is_sorted())
}

/// Whether no id holds just a number, however it is written.
fn are_words(ids: &Ids) -> bool {
    (0..ids.len()).all(|at| matches!(ids.value(at), Value::Text(text) if text.trim().parse::<f64>().is_err()))
}

fn could_follow_either(named: Joinable, plain: Joinable) -> Error {
    let message = format!(
        "The vertices of {} are named by numbers in another order than their own, so {} could follow either. \
         Pass it as a mapping from names to labels.",
        named.operand, plain.operand
    );
    Error::new(ErrorKind::Alignment, message)
}

fn refuse_repeats(input: Joinable) -> Result<()> {
    let Some((ids, (_, later))) = input.ids.and_then(|ids| Some((ids, ids.first_repeat()?))) else {
        return Ok(());
    };
    let advice = if ids.kind() == IdKind::RowNames {
        " To match rows by position, pass arrays without an index."
    } else {
        ""
    };
    let message = format!(
        "The id {} is repeated in {}. Each item must appear once.{advice}",
        ids.value(later).quoted(),
        input.operand
    );
    let error = Error::new(ErrorKind::Alignment, message).on_side(input.operand);
    let could_overlap =
        matches!(input.operand, Operand::Side(_)) && matches!(ids.kind(), IdKind::Plain | IdKind::RowNames);
    Err(if could_overlap {
        error.asking(
            "overlap",
            "Or does each row give one of an item's clusters?",
            vec![Options::overlap_choice()],
        )
    } else {
        error
    })
}

fn unequal_lengths(first: Joinable, second: Joinable) -> Error {
    let message = format!(
        "Inputs without ids are matched by position, so their lengths must be equal: there are {} in {} and {} in {}.",
        counted(first.len as u64, "item"),
        first.operand,
        grouped(second.len as u64),
        second.operand
    );
    Error::new(ErrorKind::Alignment, message)
}

/// The positions that ids stand for, if they number exactly the items of an input without ids.
fn numbered(ids: &Ids, with_ids: Joinable, without: Joinable) -> Result<Vec<u32>> {
    refuse_repeats(with_ids)?;
    let n = without.len;
    ensure_room(ids.len(), 4);
    let mut positions = vec![0; ids.len()];
    let fits = |first: i64| {
        ids.integers().is_some_and(|numbers| numbers.read_offsets(0, first, narrow(n), &mut positions))
    };
    if ids.len() == n && (n == 0 || [0, 1].into_iter().any(fits)) {
        return Ok(positions);
    }
    let example =
        if ids.is_empty() { String::new() } else { format!(", starting with {}", ids.value(0).quoted()) };
    let message = format!(
        "The items cannot be lined up: there are {} in {}{example}, but {} and no ids in {}. That works only if \
         the ids are the integers 0 to n-1 or 1 to n. Give both inputs ids, or neither.",
        counted(ids.len() as u64, "id"),
        with_ids.operand,
        counted(n as u64, "item"),
        without.operand
    );
    Err(Error::new(ErrorKind::Alignment, message))
}
