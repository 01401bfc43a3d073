//! Applies the user's choices for unmatched, missing and noise items. It works on the counted
//! table, so the same code serves labels, weights and tables summed from chunks.

use crate::align::Aligned;
use crate::count::Counted;
use crate::input::UNMATCHED;
use crate::table::Margin;
use crate::words::counted;
use crate::{
    Cell, Error, ErrorKind, Label, MISSING, Options, Result, Side, Table, Treatment, Unlabelled, Value,
    plain_integer,
};

/// The most clusters that making singletons may add. Only weights can pass it.
const MAX_SINGLETONS: u64 = 100_000_000;

/// The keys that are not ordinary labels, and what becomes of their items.
#[derive(Clone)]
pub(crate) struct Policy {
    options: Options,
    coded: [bool; 2],
    noise_keys: [Option<i64>; 2],
}

/// How many items each rule touched, on the partition's side and on the ground truth's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Affected {
    pub missing: [u64; 2],
    pub noise: [u64; 2],
}

impl Policy {
    pub fn new(aligned: &Aligned, options: &Options) -> Self {
        let sides = aligned.labels.each_ref();
        let mut policy = Self {
            options: options.clone(),
            coded: sides.map(|labels| labels.names.is_some()),
            noise_keys: [None; 2],
        };
        if policy.moves_noise() {
            policy.noise_keys = sides.map(|labels| labels.key_of(&options.noise_label()));
        }
        policy
    }

    pub fn moves_noise(&self) -> bool {
        self.options.noise.is_some_and(|noise| noise != Treatment::Cluster)
    }

    /// Refuses to treat no noise at all when the label is there as text and not as a number, or the reverse.
    pub fn check_noise_label(&self, aligned: &Aligned, counted: &Counted) -> Result<()> {
        let label = self.options.noise_label();
        let twin = match &label {
            _ if !self.moves_noise() => None,
            Value::Int(number) => Some(Value::Text(number.to_string())),
            Value::Text(text) => plain_integer(text.as_bytes()).map(|number| Value::Int(number.into())),
            Value::Other(_) => None,
        };
        let present = |value: &Value| {
            (0..2).any(|side| {
                aligned.labels[side].key_of(value).is_some_and(|key| counted.size_of(side, key) > 0)
            })
        };
        match twin.filter(|twin| present(twin) && !present(&label)) {
            Some(twin) => Err(Error::invalid(format!(
                "No item has the noise label {}, but some have {1}, which differs. Make {1} the noise label.",
                label.quoted(),
                twin.quoted()
            ))),
            None => Ok(()),
        }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Why a key is not an ordinary label, and the choice made for it.
    fn rule(&self, side: usize, key: i64) -> Option<(Unlabelled, Option<Treatment>)> {
        match key {
            UNMATCHED if self.coded[side] => Some((Unlabelled::Unmatched, self.options.unmatched)),
            ..0 if self.coded[side] => Some((Unlabelled::Missing, self.options.missing)),
            _ => (self.noise_keys[side] == Some(key)).then_some((Unlabelled::Noise, self.options.noise)),
        }
    }

    pub fn reason(&self, side: usize, key: i64) -> Option<Unlabelled> {
        self.rule(side, key).map(|(reason, _)| reason)
    }

    /// What becomes of a key's items on this side.
    pub fn treatment(&self, side: usize, key: i64) -> Treatment {
        self.rule(side, key).and_then(|(_, treatment)| treatment).unwrap_or(Treatment::Cluster)
    }

    /// Whether any counted item has a key that is not an ordinary label.
    pub fn applies_to(&self, counted: &Counted) -> bool {
        (0..2).any(|side| {
            let reserved = [UNMATCHED, MISSING.into()].into_iter().filter(|_| self.coded[side]);
            reserved.chain(self.noise_keys[side]).any(|key| counted.size_of(side, key) > 0)
        })
    }

    pub fn apply(&self, table: &Table, aligned: &Aligned) -> Result<(Table, Affected)> {
        let old = table.margins();
        let key = |side: usize, at: usize| old[side].labels()[at].key().unwrap_or_default();
        let rules =
            |cluster, cell: Cell| [self.rule(0, key(0, cluster)), self.rule(1, key(1, cell.class as usize))];
        let is = |rule: Option<(_, Option<_>)>, treatment| {
            rule.is_some_and(|(_, chosen)| chosen == Some(treatment))
        };

        let (mut affected, mut singletons) = (Affected::default(), 0);
        let mut kept = old.map(|margin| vec![false; margin.len()]);
        for (cluster, cell) in table.entries() {
            let rules = rules(cluster, cell);
            if rules.contains(&Some((Unlabelled::Unmatched, Some(Treatment::Drop)))) {
                continue;
            }
            let dropped = rules.iter().any(|&rule| is(rule, Treatment::Drop));
            for (side, at) in [cluster, cell.class as usize].into_iter().enumerate() {
                match rules[side] {
                    Some((Unlabelled::Missing, _)) => affected.missing[side] += cell.count,
                    Some((Unlabelled::Noise, _)) => affected.noise[side] += cell.count,
                    _ => {}
                }
                match (dropped, is(rules[side], Treatment::Singleton)) {
                    (false, true) => singletons += cell.count,
                    (false, false) => kept[side][at] = true,
                    (true, _) => {}
                }
            }
        }
        if self.options.missing.is_none() && affected.missing != [0, 0] {
            return Err(missing_choice(aligned, affected.missing));
        }
        if singletons > MAX_SINGLETONS.max(2 * aligned.len() as u64) {
            return Err(Error::past_limit("weighted items to make singletons of", MAX_SINGLETONS));
        }

        let mut margins = old.map(|margin| Margin::new(margin.source()));
        let renumbered = [0, 1].map(|side| {
            let labels = old[side].labels().iter().zip(&kept[side]);
            labels
                .map(|(&label, &kept)| if kept { margins[side].push(label, 0) } else { 0 })
                .collect::<Vec<u32>>()
        });
        let (mut cells, mut made) = (Vec::with_capacity(table.cells().len()), [0, 0]);
        for (cluster, cell) in table.entries() {
            let rules = rules(cluster, cell);
            if rules.iter().any(|&rule| is(rule, Treatment::Drop)) {
                continue;
            }
            let alone =
                rules.map(|rule| rule.filter(|_| is(rule, Treatment::Singleton)).map(|(reason, _)| reason));
            let (copies, count) = if alone == [None, None] { (1, cell.count) } else { (cell.count, 1) };
            for _ in 0..copies {
                let [cluster, class] =
                    [(0, cluster), (1, cell.class as usize)].map(|(side, at)| match alone[side] {
                        None => renumbered[side][at],
                        Some(reason) => {
                            made[side] += 1;
                            margins[side].push(Label::Alone(reason, made[side]), 0)
                        }
                    });
                cells.push((cluster, Cell { class, count }));
            }
        }
        Ok((Table::from_cells(margins, cells), affected))
    }
}

fn missing_choice(aligned: &Aligned, counts: [u64; 2]) -> Error {
    let mut parts = Vec::new();
    for ((side, labels), count) in [Side::Partition, Side::Gt].iter().zip(&aligned.labels).zip(counts) {
        if count > 0 {
            let items = (0..aligned.len()).filter(|&item| labels.keys.key(item) == i64::from(MISSING));
            let such_as = if count > crate::align::EXAMPLES as u64 { "such as " } else { "" };
            parts.push(format!(
                "{} in {side} ({such_as}{})",
                counted(count, "item"),
                aligned.examples(items)
            ));
        }
    }
    let ask = "What should happen to the items with a missing label?";
    Error::new(ErrorKind::Choice, format!("The label is missing for {}.", parts.join(" and ")))
        .affecting(counts[0] + counts[1])
        .asking("missing", ask, Treatment::choices(Treatment::ALL))
}
