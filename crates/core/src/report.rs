//! What was scored, what the reader should know, and the scores.

use serde::Serialize;

use crate::words::counted;
use crate::{Comparison, JoinedBy, Measure, Side, Treatment};

/// Where the items went. Weights count, except in the numbers of ids of a join by id.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scored {
    pub id: &'static str,
    pub value: Option<f64>,
    /// Why there is no value.
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub name: String,
    pub n: u64,
    pub clusters: u64,
    pub classes: u64,
    pub scores: Vec<Scored>,
    pub coverage: Coverage,
    pub notes: Vec<String>,
}

impl Report {
    pub fn value(&self, id: &str) -> Option<f64> {
        self.scores.iter().find(|score| score.id == id)?.value
    }
}

impl Comparison {
    /// The number of clusters and of classes.
    pub fn shape(&self) -> [u64; 2] {
        [self.stats.sizes.rows.groups(), self.stats.sizes.columns.groups()]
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
        Coverage {
            joined_by: self.aligned.joined_by(),
            scored: self.n(),
            partition_items: items[0],
            gt_items: items[1],
            only_in_partition: self.aligned.join.only[0].len() as u64,
            only_in_gt: self.aligned.join.only[1].len() as u64,
            missing_in_partition: self.affected.missing[0],
            missing_in_gt: self.affected.missing[1],
            noise_in_partition: noise[0],
            noise_in_gt: noise[1],
        }
    }

    fn noise_items(&self) -> [u64; 2] {
        let label = self.policy.options().noise_label();
        [0, 1].map(|side| match self.affected.noise[side] {
            0 => self.aligned.labels[side].key_of(&label).map_or(0, |key| self.stats.size_of(side, key)),
            moved => moved,
        })
    }

    /// What a reader of the scores should know.
    pub fn notes(&self) -> Vec<String> {
        self.notes_on(&self.coverage())
    }

    fn notes_on(&self, coverage: &Coverage) -> Vec<String> {
        let options = self.policy.options();
        let fate = |treatment: Option<Treatment>| match treatment {
            Some(Treatment::Drop) => "left out",
            Some(Treatment::Singleton) => "scored as singletons",
            Some(Treatment::Cluster) | None => "scored as one cluster",
        };
        let mut notes = Vec::new();
        if self.aligned.join.has_unmatched() {
            notes.push(format!(
                "{} Unmatched items are {}.",
                self.aligned.describe_unmatched(),
                fate(options.unmatched)
            ));
        }
        let noise = format!("The noise label {}", options.noise_label().quoted());
        for (subject, counts, treatment) in [
            ("A missing label", self.affected.missing, options.missing),
            (&noise, [coverage.noise_in_partition, coverage.noise_in_gt], options.noise),
        ] {
            let sides = counts.into_iter().zip([Side::Partition, Side::Gt]).filter(|&(count, _)| count > 0);
            let parts: Vec<String> =
                sides.map(|(count, side)| format!("{} in {side}", counted(count, "item"))).collect();
            if !parts.is_empty() {
                notes.push(format!("{subject} marks {}: {}.", parts.join(" and "), fate(treatment)));
            }
        }
        if self.policy.moves_noise() && self.affected.noise == [0, 0] {
            notes.push(format!("{noise} marks no item."));
        }
        let pairs = self.pairs();
        let over_nothing = [
            (pairs.partition == 0, "The partition is all singletons, so pair precision is 1 over no pairs."),
            (pairs.gt == 0, "The ground truth is all singletons, so pair recall is 1 over no pairs."),
            (pairs.single_cluster()[0], "The partition is one cluster, so completeness is 1 by convention."),
            (pairs.single_cluster()[1], "The ground truth is one class, so homogeneity is 1 by convention."),
        ];
        notes.extend(
            over_nothing.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()),
        );
        notes
    }

    pub fn report(&self, name: impl Into<String>, measures: &[&'static Measure]) -> Report {
        let scored = |measure: &&'static Measure| {
            let score = self.score(measure);
            Scored { id: measure.id, value: score.ok(), reason: score.err() }
        };
        let ([clusters, classes], coverage) = (self.shape(), self.coverage());
        let (scores, notes) = (measures.iter().map(scored).collect(), self.notes_on(&coverage));
        Report { name: name.into(), n: self.n(), clusters, classes, scores, coverage, notes }
    }
}
