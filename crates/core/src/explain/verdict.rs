//! The scores in a line of words.

use serde::Serialize;
use ts_rs::TS;

use crate::Comparison;
use crate::words::rounded;

/// ARI in words. The bands are a rule of thumb.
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

    fn words(self) -> &'static str {
        match self {
            Self::Identical => "The two partitions are the same, up to the names of their labels.",
            Self::Strong => "Strong agreement",
            Self::Moderate => "Moderate agreement",
            Self::Weak => "Weak agreement",
            Self::NearChance => "Agreement near chance",
            Self::WorseThanChance => "Agreement worse than chance",
        }
    }
}

/// Which kind of error weighs more, by homogeneity against completeness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Lean {
    OverClustering,
    UnderClustering,
    Balanced,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub ari: f64,
    pub agreement: Agreement,
    pub homogeneity: f64,
    pub completeness: f64,
    pub lean: Lean,
    /// All of the above as one line.
    pub text: String,
    /// The sentences of `text`, the main one first.
    #[serde(skip)]
    pub sentences: Vec<String>,
}

impl Comparison {
    /// ARI in words, and whether the partition is too fine or too coarse. It lists no table.
    pub fn verdict(&self) -> Verdict {
        if self.pairs().identical() {
            let (agreement, lean) = (Agreement::Identical, Lean::Balanced);
            let text = agreement.words().to_owned();
            return Verdict {
                ari: 1.0,
                agreement,
                homogeneity: 1.0,
                completeness: 1.0,
                lean,
                sentences: vec![text.clone()],
                text,
            };
        }
        let (ari, information) = (self.pairs().ari(), self.stats.information());
        let (homogeneity, completeness) = (information.homogeneity(), information.completeness());
        let shown = [homogeneity, completeness].map(rounded);
        let alike = (homogeneity - completeness).abs() <= 0.1 * (1.0 - homogeneity.min(completeness));
        // A difference that the printed figures do not show would read as a contradiction.
        let (lean, leaning) = if alike || shown[0] == shown[1] {
            (Lean::Balanced, "Splitting and merging are in balance")
        } else if homogeneity > completeness {
            (Lean::OverClustering, "The partition leans to over-clustering, with more splitting than merging")
        } else {
            (
                Lean::UnderClustering,
                "The partition leans to under-clustering, with more merging than splitting",
            )
        };
        let agreement = Agreement::of(ari);
        let sentences = vec![
            format!("{}, as a rule of thumb (ARI {}).", agreement.words(), rounded(ari)),
            format!("{leaning} (homogeneity {}, completeness {}).", shown[0], shown[1]),
        ];
        Verdict { ari, agreement, homogeneity, completeness, lean, text: sentences.join(" "), sentences }
    }
}
