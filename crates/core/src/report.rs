//! What was scored, what the reader should know, and the scores.

use serde::Serialize;
use smallvec::{SmallVec, smallvec};
use ts_rs::TS;

use crate::sample::ClassSample;
use crate::words::{counted, on_sides, rounded};
use crate::{
    Baseline, Comparison, Interval, JoinedBy, Measure, Options, SampleDesign, Score, Scoring, Side, Treatment,
};

const NOTHING: &str = "there are no items to score";
/// A class that expects this many draws gets only about two thirds of its due weight.
const REPEATED_DRAWS: f64 = 0.9;

/// Where the items went. Weights count, except in the numbers of ids of a join by id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Coverage {
    pub joined_by: JoinedBy,
    pub scored: u64,
    pub partition_items: u64,
    pub gt_items: u64,
    pub only_in_partition: u64,
    pub only_in_gt: u64,
    pub missing_in_partition: u64,
    pub missing_in_gt: u64,
    pub noise_in_partition: u64,
    pub noise_in_gt: u64,
    /// How the ground truth was drawn, if it is a sample of classes.
    pub sample: Option<SampleDesign>,
    /// The partition's items that lie outside the sampled classes.
    pub outside_sample: u64,
    /// Whether items could lie in several clusters, or in none.
    pub as_covers: bool,
    /// The scored items that lie in several clusters of a side.
    pub overlapping_in_partition: u64,
    pub overlapping_in_gt: u64,
    /// The scored items that lie in none.
    pub unassigned_in_partition: u64,
    pub unassigned_in_gt: u64,
}

impl Coverage {
    pub fn scoring(&self) -> Scoring {
        Scoring::of(self.sample, self.as_covers)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Scored {
    pub id: &'static str,
    pub value: Option<f64>,
    /// Why there is no value.
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Report {
    pub name: String,
    pub n: u64,
    pub clusters: u64,
    pub classes: u64,
    pub scores: Vec<Scored>,
    pub coverage: Coverage,
    pub notes: Vec<String>,
    /// Empty unless they were asked for.
    #[serde(skip)]
    pub intervals: Vec<Interval>,
    #[serde(skip)]
    pub chance: Vec<Baseline>,
}

impl Report {
    /// The row of a run that has no items at all.
    pub(crate) fn of_empty_run(
        name: &str,
        gt_items: u64,
        options: &Options,
        measures: &[&'static Measure],
    ) -> Self {
        let coverage = Coverage {
            gt_items,
            only_in_gt: gt_items,
            sample: options.sample,
            as_covers: options.keeps_overlap,
            ..Coverage::default()
        };
        let scores = scored(measures, |_| Err(NOTHING));
        Self {
            name: name.to_owned(),
            n: 0,
            clusters: 0,
            classes: 0,
            scores,
            coverage,
            notes: Vec::new(),
            intervals: Vec::new(),
            chance: Vec::new(),
        }
    }

    pub fn value(&self, id: &str) -> Option<f64> {
        self.scores.iter().find(|score| score.id == id)?.value
    }
}

impl Comparison {
    /// The number of clusters and of classes.
    pub fn shape(&self) -> [u64; 2] {
        match &self.covers {
            Some(covers) => covers.sides.each_ref().map(|side| side.margin.len() as u64),
            None => [self.stats.sizes.rows.groups(), self.stats.sizes.columns.groups()],
        }
    }

    pub fn coverage(&self) -> Coverage {
        let noise = self.noise_items();
        let entries = self.inputs().each_ref().map(|input| input.labels.len() as u64);
        let by_position = self.aligned.weights.is_some() && self.aligned.joined_by() == JoinedBy::Position;
        let items = if by_position {
            [(0..self.aligned.len()).map(|item| self.aligned.weight(item)).sum(); 2]
        } else {
            entries
        };
        let [partition, gt] = Side::BOTH
            .map(|side| self.covers.as_ref().map(|covers| covers.sides[side].irregular).unwrap_or_default());
        Coverage {
            joined_by: self.aligned.joined_by(),
            scored: self.n(),
            partition_items: items[Side::Partition],
            gt_items: items[Side::Gt],
            only_in_partition: self.aligned.join.only[Side::Partition].len() as u64,
            only_in_gt: self.aligned.join.only[Side::Gt].len() as u64,
            missing_in_partition: self.affected.missing[Side::Partition],
            missing_in_gt: self.affected.missing[Side::Gt],
            noise_in_partition: noise[Side::Partition],
            noise_in_gt: noise[Side::Gt],
            sample: self.policy.options.sample,
            outside_sample: self.outside_sample(),
            as_covers: self.policy.options.keeps_overlap,
            overlapping_in_partition: partition.overlapping,
            overlapping_in_gt: gt.overlapping,
            unassigned_in_partition: partition.unassigned,
            unassigned_in_gt: gt.unassigned,
        }
    }

    pub(crate) fn noise_items(&self) -> [u64; 2] {
        let options = &self.policy.options;
        let kept = |side: Side| {
            let keys = options.noise_keys(side, &self.aligned.labels[side]);
            match (&self.sample, &self.covers) {
                (Some(sample), _) => sample.table.margin(side).size_of(&keys),
                (_, Some(covers)) => covers.sides[side].margin.size_of(&keys),
                (None, None) => self.stats.size_of(side, &keys),
            }
        };
        if options.moves_noise() { self.affected.noise } else { Side::BOTH.map(kept) }
    }

    /// What a reader of the scores should know.
    pub fn notes(&self) -> Vec<String> {
        self.notes_on(&self.coverage())
    }

    fn notes_on(&self, coverage: &Coverage) -> Vec<String> {
        let options = &self.policy.options;
        let mut notes = Vec::from_iter(
            options.id_offset.map(|by| format!("The partition's ids were shifted by {by} to join them.")),
        );
        if let Some(sample) = &self.sample {
            notes.push(sample_note(sample, coverage.outside_sample));
            notes.extend(repeated_draws_note(sample));
        }
        if self.aligned.unmatched(options) > 0 {
            notes.push(format!(
                "{} Unmatched items are {}.",
                self.aligned.describe_unmatched(options),
                fate(options.unmatched)
            ));
        }
        if Side::BOTH.into_iter().all(|side| self.aligned.is_paired(side)) {
            notes.push("Items that are in no pair on either side are not counted. ARI and NMI depend on them; pair precision, recall and F1 do not.".to_owned());
        }
        if let Some(side) = Side::BOTH.into_iter().find(|&side| self.affected.missing[side] > 0) {
            notes.push(format!(
                "A missing label marks {}: {}.",
                on_sides(self.affected.missing),
                fate(options.missing[side])
            ));
        }
        notes.extend(noise_note(options, [coverage.noise_in_partition, coverage.noise_in_gt]));
        let irregular = [
            (
                [coverage.overlapping_in_partition, coverage.overlapping_in_gt],
                "In several clusters or classes",
            ),
            ([coverage.unassigned_in_partition, coverage.unassigned_in_gt], "In no cluster or class"),
        ];
        let irregular = irregular.into_iter().filter(|&(counts, _)| counts != [0, 0]);
        notes.extend(irregular.map(|(counts, opening)| format!("{opening}: {}.", on_sides(counts))));
        let conventions = self.conventions().into_iter().filter(|&(applies, _)| applies && self.n() > 0);
        notes.extend(conventions.map(|(_, note)| note.to_owned()));
        notes
    }

    /// The values that no formula gives, each with whether it applies.
    fn conventions(&self) -> SmallVec<[(bool, &'static str); 4]> {
        if let Some(sample) = &self.sample {
            return smallvec![
                (
                    sample.totals.partition == 0.0,
                    "Each sampled item is alone in its cluster, so pair precision is 1 over no pairs.",
                ),
                (
                    sample.totals.gt == 0.0,
                    "The sampled classes are all singletons, so pair recall is 1 over no pairs.",
                ),
            ];
        }
        if let Some(covers) = &self.covers {
            let has_no_pair = |side: Side| covers.sides[side].margin.sizes().iter().all(|&size| size < 2);
            return smallvec![
                (
                    has_no_pair(Side::Partition),
                    "No two items share a cluster, so pair precision is 1 over no pairs.",
                ),
                (has_no_pair(Side::Gt), "No two items share a class, so pair recall is 1 over no pairs."),
            ];
        }
        let pairs = self.stats.pairs;
        smallvec![
            (pairs.partition == 0, "The partition is all singletons, so pair precision is 1 over no pairs."),
            (pairs.gt == 0, "The ground truth is all singletons, so pair recall is 1 over no pairs."),
            (
                pairs.single_cluster()[Side::Partition],
                "The partition is one cluster, so completeness is 1 by convention.",
            ),
            (
                pairs.single_cluster()[Side::Gt],
                "The ground truth is one class, so homogeneity is 1 by convention.",
            ),
        ]
    }

    pub fn report(&self, name: impl Into<String>, measures: &[&'static Measure]) -> Report {
        let ([clusters, classes], coverage) = (self.shape(), self.coverage());
        let scores =
            scored(measures, |measure| if self.n() == 0 { Err(NOTHING) } else { self.score(measure) });
        let notes = self.notes_on(&coverage);
        Report {
            name: name.into(),
            n: self.n(),
            clusters,
            classes,
            scores,
            coverage,
            notes,
            intervals: Vec::new(),
            chance: Vec::new(),
        }
    }
}

fn scored(measures: &[&'static Measure], score: impl Fn(&Measure) -> Score) -> Vec<Scored> {
    let scores = measures.iter().map(|measure| (measure.id, score(measure)));
    scores.map(|(id, score)| Scored { id, value: score.ok(), reason: score.err() }).collect()
}

fn fate(treatment: Option<Treatment>) -> &'static str {
    match treatment {
        Some(Treatment::Drop) => "left out",
        Some(Treatment::Singleton) => "scored as singletons",
        Some(Treatment::Unassigned) => "kept, in no cluster",
        Some(Treatment::Cluster) | None => "scored as one cluster",
    }
}

fn sample_note(sample: &ClassSample, outside: u64) -> String {
    let (how, items) = (sample.design.how_drawn(), counted(outside, "item"));
    let outside = match outside {
        0 => "The clusters given have no item outside them. If any was cut from these clusters, precision is overstated".to_owned(),
        _ if sample.meets_every_cluster() => format!("The clusters given have {items} outside them"),
        _ => format!("The partition has {items} outside them"),
    };
    format!("The scores are estimates from a sample of whole classes, {how}. {outside}.")
}

fn repeated_draws_note(sample: &ClassSample) -> Option<String> {
    if sample.design != SampleDesign::BySize || sample.classes.is_empty() || sample.meets_every_cluster() {
        return None;
    }
    let largest = sample.largest_class();
    (sample.draws_per_item() * largest >= REPEATED_DRAWS).then(|| {
        format!(
            "The largest sampled class is large enough to have been drawn more than once, but counts once, so the \
             estimates give large classes too little weight. Allowing for that, pair F1 would be {}. The intervals allow for it.",
            rounded(sample.totals_by_inclusion().f1().value())
        )
    })
}

fn noise_note(options: &Options, counts: [u64; 2]) -> Option<String> {
    if counts == [0, 0] {
        return options.moves_noise().then(|| format!("{} marks no item.", options.noise_subject()));
    }
    let each = if options.noise_labels().len() > 1 && !options.moves_noise() { " a label" } else { "" };
    Some(format!("{} marks {}: {}{each}.", options.noise_subject(), on_sides(counts), fate(options.noise)))
}
