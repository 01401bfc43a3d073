//! The scores in a few sentences, each said only when the numbers bear it out.

use serde::Serialize;
use ts_rs::TS;

use crate::cover::Covers;
use crate::inference::z_score;
use crate::sample::ClassSample;
use crate::words::{counted, rounded};
use crate::{Comparison, Measure, Pairs, Side};

/// Shared pairs within this many standard deviations of their mean under shuffling could be luck.
const CLEAR_Z: f64 = 3.0;
/// ARI and AMI this far apart tell different stories.
const DISAGREEMENT: f64 = 0.2;
/// The least gap between homogeneity and completeness that is worth a word.
const LEAN_GAP: f64 = 0.05;

/// ARI's band, as a rule of thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    Identical,
    Strong,
    Moderate,
    Weak,
    NearChance,
    WorseThanChance,
}

impl Agreement {
    fn of(ari: f64) -> Self {
        match ari {
            _ if ari > 0.8 => Self::Strong,
            _ if ari > 0.5 => Self::Moderate,
            _ if ari > 0.2 => Self::Weak,
            _ if ari >= 0.0 => Self::NearChance,
            _ => Self::WorseThanChance,
        }
    }

    /// `None` near chance and below.
    fn strength(self) -> Option<&'static str> {
        match self {
            Self::Identical | Self::Strong => Some("Strong"),
            Self::Moderate => Some("Moderate"),
            Self::Weak => Some("Weak"),
            Self::NearChance | Self::WorseThanChance => None,
        }
    }
}

/// Which kind of error weighs more, if either does by enough to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Lean {
    OverClustering,
    UnderClustering,
    Balanced,
}

impl Lean {
    /// From a score that merging lowers and one that splitting lowers.
    fn of([unmerged, unsplit]: [f64; 2], least_gap: f64) -> Self {
        // Among many errors of both kinds a small excess of one means little.
        let least_gap = least_gap.max(0.1 * (1.0 - unmerged.min(unsplit)));
        match unmerged - unsplit {
            gap if gap >= least_gap => Self::OverClustering,
            gap if -gap >= least_gap => Self::UnderClustering,
            _ => Self::Balanced,
        }
    }

    /// The kind of wrong pair that is at least twice as common as the other.
    fn of_wrong_pairs(pairs: &Pairs) -> Self {
        match (pairs.false_positives(), pairs.false_negatives()) {
            (false_pairs, missed) if missed >= 2 * false_pairs => Self::OverClustering,
            (false_pairs, missed) if false_pairs >= 2 * missed => Self::UnderClustering,
            _ => Self::Balanced,
        }
    }

    fn sentence(self, names: [&str; 2], scores: [f64; 2]) -> String {
        let words = match self {
            Self::OverClustering => {
                "The partition leans to over-clustering, with more splitting than merging"
            }
            Self::UnderClustering => {
                "The partition leans to under-clustering, with more merging than splitting"
            }
            Self::Balanced => "Neither splitting nor merging stands out",
        };
        format!("{words} ({} {}, {} {}).", names[0], rounded(scores[0]), names[1], rounded(scores[1]))
    }
}

/// The scores are `None` for covers, and if the ground truth is a sample.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub ari: Option<f64>,
    pub agreement: Option<Agreement>,
    pub homogeneity: Option<f64>,
    pub completeness: Option<f64>,
    pub lean: Lean,
    /// All of the above as one line.
    pub text: String,
    /// The sentences of `text`, the main one first.
    #[serde(skip)]
    pub sentences: Vec<String>,
}

impl Verdict {
    fn of_sample(sample: &ClassSample, noise: Option<String>) -> Self {
        let scores = [sample.totals.pair_precision().value(), sample.totals.pair_recall().value()];
        let (lean, f1) = (Lean::of(scores, LEAN_GAP), rounded(sample.totals.f1().value()));
        let classes = counted(sample.classes.len() as u64, "sampled class");
        let mut sentences = vec![
            format!("Pair F1 is estimated at {f1}, from {classes}."),
            lean.sentence(["pair precision", "pair recall"], scores),
        ];
        sentences.extend(noise);
        Self::without_scores(lean, sentences)
    }

    fn of_covers(covers: &Covers) -> Self {
        let likeness = covers.likeness();
        if likeness.are_equal {
            return Self::without_scores(
                Lean::Balanced,
                vec!["The two covers are the same, up to the names of their clusters.".to_owned()],
            );
        }
        let alike =
            format!("Groups and their best matches have a mean F1 of {}.", rounded(likeness.best_match_f1));
        let Ok(sharing) = covers.sharing() else { return Self::without_scores(Lean::Balanced, vec![alike]) };
        let (omega, pairs) = (sharing.omega(), sharing.pairs());
        let strength = Agreement::of(omega).strength().unwrap_or("Little or no");
        let scores = [pairs.precision(), pairs.recall()];
        let lean = Lean::of(scores, 2.0 * LEAN_GAP);
        let leaning = match lean {
            Lean::OverClustering => "The cover keeps too few pairs together",
            Lean::UnderClustering => "The cover puts too many pairs together",
            Lean::Balanced => "Neither false nor missed pairs stand out",
        };
        let sentences = vec![
            format!("{strength} agreement on pairs, as a rule of thumb (Omega {}).", rounded(omega)),
            alike,
            format!("{leaning} (pair precision {}, pair recall {}).", rounded(scores[0]), rounded(scores[1])),
        ];
        Self::without_scores(lean, sentences)
    }

    fn without_scores(lean: Lean, sentences: Vec<String>) -> Self {
        let text = sentences.join(" ");
        Self { ari: None, agreement: None, homogeneity: None, completeness: None, lean, text, sentences }
    }

    fn new(ari: f64, agreement: Agreement, scores: [f64; 2], lean: Lean, sentences: Vec<String>) -> Self {
        let ([homogeneity, completeness], text) = (scores.map(Some), sentences.join(" "));
        Self { ari: Some(ari), agreement: Some(agreement), homogeneity, completeness, lean, text, sentences }
    }
}

impl Comparison {
    /// ARI in words, whether the partition is too fine or too coarse, and what else shapes the result.
    pub fn verdict(&self) -> Verdict {
        if let Some(sample) = &self.sample {
            return Verdict::of_sample(sample, self.noise_sentence(sample.totals.f1().value()));
        }
        if let Some(covers) = &self.covers {
            return Verdict::of_covers(covers);
        }
        let pairs = self.stats.pairs;
        if pairs.identical() {
            let same = "The two partitions are the same, up to the names of their labels.".to_owned();
            let sentences = [same].into_iter().chain(self.noise_sentence(1.0)).collect();
            return Verdict::new(1.0, Agreement::Identical, [1.0; 2], Lean::Balanced, sentences);
        }
        let [ari, ami, homogeneity, completeness] = ["ari", "ami", "homogeneity", "completeness"].map(|id| {
            Measure::find(id).and_then(|measure| self.required_score(measure)).expect("partitions have these")
        });
        let scores = [homogeneity, completeness];
        let (lean, leaning) = self.lean(&pairs, scores);
        let sentences =
            [Some(opening(ari, ami, z_score(&self.stats))), Some(leaning), disagreement(ari, ami, &pairs)];
        let sentences = sentences.into_iter().flatten().chain(self.noise_sentence(ari)).collect();
        Verdict::new(ari, Agreement::of(ari), scores, lean, sentences)
    }

    fn lean(&self, pairs: &Pairs, scores: [f64; 2]) -> (Lean, String) {
        let shape = self.shape();
        let has_the_count = match scores[0] > scores[1] {
            true => shape[Side::Partition] > shape[Side::Gt],
            false => shape[Side::Partition] < shape[Side::Gt],
        };
        // It takes more to call a partition too fine when it has no more clusters than there are classes.
        let least_gap = if has_the_count { LEAN_GAP } else { 2.0 * LEAN_GAP };
        let lean = Lean::of(scores, least_gap);
        // With many classes both entropies are large and both scores near 1, but the pairs still tell.
        // A side with no pairs has an adjusted score of 0, though it makes no error of that kind.
        let unmerged = if pairs.partition == 0 { 1.0 } else { pairs.adjusted_precision() };
        let unsplit = if pairs.gt == 0 { 1.0 } else { pairs.adjusted_recall() };
        let by_pairs = Lean::of([unmerged, unsplit], 4.0 * LEAN_GAP);
        let agrees = (by_pairs == Lean::OverClustering) == (scores[0] > scores[1]);
        if lean == Lean::Balanced && by_pairs != Lean::Balanced && has_the_count && agrees {
            return (
                by_pairs,
                by_pairs.sentence(["pair precision", "pair recall"], [pairs.precision(), pairs.recall()]),
            );
        }
        (lean, lean.sentence(["homogeneity", "completeness"], scores))
    }
}

/// A low ARI is not yet chance, and a high one on a few items may be. `z` is `None` if every
/// shuffling scores the same.
fn opening(ari: f64, ami: f64, z: Option<f64>) -> String {
    let (agreement, z, shown) = (Agreement::of(ari), z.unwrap_or(0.0), rounded(ari));
    let strength = match agreement.strength() {
        Some(strength) => strength,
        _ if z >= CLEAR_Z => {
            return format!(
                "Very weak agreement on pairs (ARI {shown}), though clearly more than shuffled labels give (z = {z:.0})."
            );
        }
        _ if ami - ari >= DISAGREEMENT && ami > 0.0 => {
            return format!("Very weak agreement on pairs (ARI {shown}).");
        }
        _ if z <= -CLEAR_Z => return format!("Agreement worse than chance (ARI {shown}, z = {z:.0})."),
        _ => return format!("Agreement near chance (ARI {shown}): shuffled labels could score the same."),
    };
    let doubt =
        if z < CLEAR_Z - 1.0 { ", but on so few pairs shuffled labels could score the same" } else { "" };
    format!("{strength} agreement, as a rule of thumb (ARI {shown}){doubt}.")
}

fn disagreement(ari: f64, ami: f64, pairs: &Pairs) -> Option<String> {
    let (direction, why) = match Lean::of_wrong_pairs(pairs) {
        _ if (ami - ari).abs() < DISAGREEMENT || ari.max(ami) <= 0.0 => return None,
        _ if ami < ari => {
            ("lower", "the large groups, which hold most pairs, agree better than the small ones")
        }
        Lean::OverClustering => {
            ("higher", "splitting a class loses most of its pairs but little information")
        }
        Lean::UnderClustering => {
            ("higher", "merging classes makes many false pairs but loses little information")
        }
        Lean::Balanced => {
            ("higher", "a misplaced item spoils all its pairs, and those of large groups are many")
        }
    };
    Some(format!("AMI is much {direction} ({}), because {why}.", rounded(ami)))
}
