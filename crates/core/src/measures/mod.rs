//! The measures. A new one needs a function and an entry in the catalogue.

mod catalogue;
mod matched;

use serde::Serialize;
use ts_rs::TS;

pub use catalogue::MEASURES;

use crate::cover::Covers;
use crate::numeric::Double;
use crate::stats::{BCubed, Estimator, Information, Matches, Statistics};
use crate::words::quoted;
use crate::{Error, Mean, Pairs, Result, Scoring};

pub(crate) const NOT_FROM_SAMPLE: &str = "it cannot be estimated from a sample of classes";
const NEEDS_TABLE: &str = "it needs the whole table";
pub(crate) const NOT_FOR_COVERS: &str = "it is defined only for partitions, and these are covers";

/// A value, or the reason why this input has none.
pub type Score = std::result::Result<f64, &'static str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Family {
    Pairs,
    Information,
    Matching,
    Items,
    Clusters,
    Covers,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Family::Pairs => "Pair counting",
            Family::Information => "Information",
            Family::Matching => "Set matching",
            Family::Items => "Per item",
            Family::Clusters => "Exact clusters",
            Family::Covers => "Overlapping clusters",
        }
    }
}

impl From<Family> for &str {
    fn from(family: Family) -> Self {
        family.name()
    }
}

/// A measure's function, by what it reads.
#[derive(Clone, Copy)]
pub(crate) enum Formula {
    Pairs(fn(&Pairs) -> f64),
    Information(fn(&Information) -> f64),
    Adjusted(Mean),
    BCubed(fn(&BCubed) -> f64),
    Matches(fn(&Matches) -> f64),
    Table(fn(&Statistics) -> Score),
}

/// What formulas read. Inference supplies it for tables that are only imagined.
pub(crate) trait Basis {
    fn pairs(&self) -> Pairs;
    fn information(&self) -> Information;
    fn expected(&self) -> Double;
    fn bcubed(&self) -> BCubed;
    fn statistics(&self) -> Option<&Statistics>;

    fn matches(&self) -> Option<Matches> {
        self.statistics().map(Matches::of)
    }
}

impl Basis for Statistics {
    fn pairs(&self) -> Pairs {
        self.pairs
    }

    fn information(&self) -> Information {
        self.information()
    }

    fn expected(&self) -> Double {
        self.expected()
    }

    fn bcubed(&self) -> BCubed {
        self.overlaps().bcubed
    }

    fn statistics(&self) -> Option<&Statistics> {
        Some(self)
    }
}

#[derive(Serialize, TS)]
pub struct Measure {
    pub id: &'static str,
    pub name: &'static str,
    #[ts(type = "string")]
    pub family: Family,
    /// `None` where there is no bound.
    pub lower: Option<f64>,
    pub upper: Option<f64>,
    pub higher_is_better: bool,
    pub symmetric: bool,
    /// Whether shuffled labels score zero on average.
    pub chance_corrected: bool,
    /// Whether it is cheap enough to be reported unasked.
    pub default: bool,
    pub meaning: &'static str,
    pub formula: &'static str,
    pub citation: &'static str,
    /// Whether it is linear in the one statistic that shuffling changes, so that its mean is exact.
    #[serde(skip)]
    pub(crate) linear: bool,
    #[serde(skip)]
    pub(crate) compute: Formula,
    /// Its estimate from a sample of whole classes.
    #[serde(skip)]
    pub(crate) sampled: Option<Estimator>,
    /// Its value where items may lie in several clusters, or in none.
    #[serde(skip)]
    pub(crate) of_covers: Option<fn(&Covers) -> Score>,
}

impl Measure {
    /// The measures that a report leads with.
    pub const LEADING: [&str; 4] = ["ari", "ami", "nmi", "f1"];

    /// Those that it leads with for what is being scored.
    pub fn leading(scoring: Scoring) -> [&'static str; 4] {
        match scoring {
            Scoring::Partitions => Self::LEADING,
            Scoring::Sample => ["f1", "pair_precision", "pair_recall", "bcubed_f1"],
            Scoring::Covers => ["onmi", "onmi_lfk", "omega", "best_match_f1"],
        }
    }

    /// The measures that are reported unasked.
    pub fn defaults(scoring: Scoring) -> Vec<&'static Measure> {
        let for_covers =
            MEASURES.iter().filter(|measure| scoring == Scoring::Covers && measure.family == Family::Covers);
        for_covers.chain(MEASURES.iter().filter(|measure| measure.default)).collect()
    }

    pub fn find(id: &str) -> Result<&'static Measure> {
        MEASURES.iter().find(|measure| measure.id == id).ok_or_else(|| {
            let ids: Vec<&str> = MEASURES.iter().map(|measure| measure.id).collect();
            Error::invalid(format!(
                "There is no measure {}. The measures are {}.",
                quoted(id),
                ids.join(", ")
            ))
        })
    }

    /// The measures that a user names, or the default ones for none.
    pub fn select_for(ids: &[impl AsRef<str>], scoring: Scoring) -> Result<Vec<&'static Measure>> {
        if ids.is_empty() { Ok(Self::defaults(scoring)) } else { Self::select(ids) }
    }

    /// The measures named, each once, and all for `all`.
    pub fn select(ids: &[impl AsRef<str>]) -> Result<Vec<&'static Measure>> {
        let mut chosen: Vec<&Measure> = Vec::new();
        for id in ids {
            let named = match id.as_ref() {
                "all" => MEASURES.iter().collect(),
                id => vec![Self::find(id)?],
            };
            for measure in named {
                if chosen.iter().all(|earlier| earlier.id != measure.id) {
                    chosen.push(measure);
                }
            }
        }
        Ok(chosen)
    }

    /// The variant of `nmi` or `ami` that uses this mean; any other measure has just one.
    pub fn with_mean(&'static self, mean: Mean) -> &'static Measure {
        let suffix = match mean {
            Mean::Arithmetic => return self,
            Mean::Geometric => "_geometric",
            Mean::Min => "_min",
            Mean::Max => "_max",
        };
        MEASURES.iter().find(|measure| measure.id.strip_suffix(suffix) == Some(self.id)).unwrap_or(self)
    }

    /// Its bounds in words: `0 to 1`, `from 0` or `up to 1`.
    pub fn range(&self) -> String {
        match (self.lower, self.upper) {
            (Some(lower), Some(upper)) => format!("{lower} to {upper}"),
            (Some(lower), None) => format!("from {lower}"),
            (None, Some(upper)) => format!("up to {upper}"),
            (None, None) => "any".to_owned(),
        }
    }

    /// Whether `a` is a better score than `b`.
    pub fn prefers(&self, a: f64, b: f64) -> bool {
        if self.higher_is_better { a > b } else { a < b }
    }

    /// The position and value of the first best score.
    pub(crate) fn best_of(&self, scores: impl Iterator<Item = Option<f64>>) -> Option<(usize, f64)> {
        let scores = scores.enumerate().filter_map(|(at, score)| Some((at, score?)));
        scores.reduce(|best, next| if self.prefers(next.1, best.1) { next } else { best })
    }

    /// Whether it has a value when the ground truth is a sample of classes.
    pub fn has_estimate(&self) -> bool {
        self.sampled.is_some()
    }

    pub(crate) fn estimator(&self) -> std::result::Result<Estimator, &'static str> {
        self.sampled.ok_or(NOT_FROM_SAMPLE)
    }

    /// What two identical partitions score, unless that depends on the partition.
    pub(crate) fn perfect(&self) -> Option<f64> {
        if self.higher_is_better { self.upper } else { self.lower }
    }

    #[inline]
    pub(crate) fn evaluate(&self, basis: &impl Basis) -> Score {
        let pairs = basis.pairs();
        if let Some(perfect) = self.perfect().filter(|_| pairs.identical()) {
            return Ok(perfect);
        }
        Ok(match self.compute {
            Formula::Pairs(formula) => formula(&pairs),
            Formula::Information(formula) => formula(&basis.information()),
            Formula::Adjusted(_) if pairs.shuffling_changes_nothing() => 0.0,
            Formula::Adjusted(mean) => basis.information().ami(mean, basis.expected()),
            Formula::BCubed(formula) => formula(&basis.bcubed()),
            Formula::Matches(formula) => formula(&basis.matches().ok_or(NEEDS_TABLE)?),
            Formula::Table(formula) => formula(basis.statistics().ok_or(NEEDS_TABLE)?)?,
        })
    }
}
