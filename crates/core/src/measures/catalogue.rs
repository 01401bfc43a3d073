//! The one list of measures, which every interface, the docs and the law tests read.

use super::{Family, Formula, Measure, Score, matched};
use crate::stats::{BCubed, ClassSums, Information, Matches, Statistics, reduced};
use crate::{Mean, Pairs};

/// A similarity from 0 to 1. Entries state how they differ from it.
const PAIRS: Measure = Measure {
    id: "",
    name: "",
    family: Family::Pairs,
    lower: Some(0.0),
    upper: Some(1.0),
    higher_is_better: true,
    symmetric: false,
    chance_corrected: false,
    default: true,
    linear: true,
    meaning: "",
    formula: "",
    citation: "",
    compute: Formula::Pairs(Pairs::rand),
    sampled: None,
    of_covers: None,
};
const INFORMATION: Measure = Measure { family: Family::Information, ..PAIRS };
const NMI: Measure = Measure { symmetric: true, citation: "Vinh, Epps and Bailey (2010)", ..INFORMATION };
const AMI: Measure = Measure { lower: None, chance_corrected: true, ..NMI };
const MATCHING: Measure = Measure { family: Family::Matching, ..PAIRS };
const ITEMS: Measure = Measure { family: Family::Items, ..PAIRS };
const CLUSTERS: Measure =
    Measure { family: Family::Clusters, citation: "Menestrina, Whang and Garcia-Molina (2010)", ..PAIRS };
const COVERS: Measure = Measure { family: Family::Covers, symmetric: true, default: false, ..PAIRS };

fn reduced_mi(stats: &Statistics) -> Score {
    if stats.sizes.columns.groups() == 1 {
        return Err("a ground truth of one class has no information to share");
    }
    Ok(reduced::normalised(&stats.sizes, &stats.information()))
}

fn element_centric(stats: &Statistics) -> Score {
    Ok((stats.overlaps().element_centric / stats.sizes.n as f64).hi)
}

pub static MEASURES: &[Measure] = &[
    Measure {
        id: "ari",
        name: "ARI",
        lower: Some(-0.5),
        symmetric: true,
        chance_corrected: true,
        meaning: "Agreement on which pairs of items belong together, beyond chance.",
        formula: "2(NT - PG) / (N(P + G) - 2PG)",
        citation: "Hubert and Arabie (1985)",
        compute: Formula::Pairs(Pairs::ari),
        ..PAIRS
    },
    Measure {
        id: "ami",
        name: "AMI",
        meaning: "Information shared with the ground truth, beyond chance.",
        formula: "(I - E[I]) / ((H(partition) + H(gt))/2 - E[I])",
        compute: Formula::Adjusted(Mean::Arithmetic),
        ..AMI
    },
    Measure {
        id: "nmi",
        name: "NMI",
        meaning: "Information shared with the ground truth. It rises by chance as clusters multiply.",
        formula: "I / ((H(partition) + H(gt))/2)",
        compute: Formula::Information(|h| h.nmi(Mean::Arithmetic)),
        ..NMI
    },
    Measure {
        id: "f1",
        name: "Pair F1",
        symmetric: true,
        meaning: "The balance of precision and recall over pairs of items.",
        formula: "2T / (P + G)",
        citation: "Menestrina, Whang and Garcia-Molina (2010)",
        compute: Formula::Pairs(Pairs::f1),
        sampled: Some(ClassSums::f1),
        of_covers: Some(|covers| Ok(covers.pairs()?.f1())),
        ..PAIRS
    },
    Measure {
        id: "rand",
        name: "Rand index",
        symmetric: true,
        meaning: "The share of pairs that both sides join or both part. It nears 1 as clusters multiply.",
        formula: "(N + 2T - P - G) / N",
        citation: "Rand (1971)",
        compute: Formula::Pairs(Pairs::rand),
        ..PAIRS
    },
    Measure {
        id: "pair_precision",
        name: "Pair precision",
        meaning: "The share of the partition's pairs that are true.",
        formula: "T / P",
        citation: "Wallace (1983)",
        compute: Formula::Pairs(Pairs::precision),
        sampled: Some(ClassSums::pair_precision),
        of_covers: Some(|covers| Ok(covers.pairs()?.precision())),
        ..PAIRS
    },
    Measure {
        id: "pair_recall",
        name: "Pair recall",
        meaning: "The share of the true pairs that the partition finds.",
        formula: "T / G",
        citation: "Wallace (1983)",
        compute: Formula::Pairs(Pairs::recall),
        sampled: Some(ClassSums::pair_recall),
        of_covers: Some(|covers| Ok(covers.pairs()?.recall())),
        ..PAIRS
    },
    Measure {
        id: "fowlkes_mallows",
        name: "Fowlkes-Mallows",
        symmetric: true,
        meaning: "The geometric mean of pair precision and recall.",
        formula: "T / √(PG)",
        citation: "Fowlkes and Mallows (1983)",
        compute: Formula::Pairs(Pairs::fowlkes_mallows),
        ..PAIRS
    },
    Measure {
        id: "jaccard",
        name: "Pair Jaccard",
        symmetric: true,
        meaning: "Of the pairs that either side joins, the share that both do.",
        formula: "T / (P + G - T)",
        citation: "Jaccard (1912)",
        linear: false,
        compute: Formula::Pairs(Pairs::jaccard),
        ..PAIRS
    },
    Measure {
        id: "pair_correlation",
        name: "Pair correlation",
        lower: Some(-1.0),
        symmetric: true,
        chance_corrected: true,
        meaning: "The correlation between being together on one side and on the other.",
        formula: "(NT - PG) / √(PG(N - P)(N - G))",
        citation: "Gösgens, Tikhonov and Prokhorenkova (2021)",
        compute: Formula::Pairs(Pairs::correlation),
        ..PAIRS
    },
    Measure {
        id: "adjusted_pair_precision",
        name: "Adjusted pair precision",
        lower: None,
        chance_corrected: true,
        meaning: "Pair precision beyond chance (adjusted Wallace).",
        formula: "(NT - PG) / (P(N - G))",
        citation: "Severiano, Pinto, Ramirez and Carriço (2011)",
        compute: Formula::Pairs(Pairs::adjusted_precision),
        ..PAIRS
    },
    Measure {
        id: "adjusted_pair_recall",
        name: "Adjusted pair recall",
        lower: None,
        chance_corrected: true,
        meaning: "Pair recall beyond chance (adjusted Wallace).",
        formula: "(NT - PG) / (G(N - P))",
        citation: "Severiano, Pinto, Ramirez and Carriço (2011)",
        compute: Formula::Pairs(Pairs::adjusted_recall),
        ..PAIRS
    },
    Measure {
        id: "mi",
        name: "Mutual information",
        upper: None,
        meaning: "What an item's cluster tells about its class, in nats.",
        formula: "I = H(partition) + H(gt) - H(joint)",
        compute: Formula::Information(Information::mi),
        ..NMI
    },
    Measure {
        id: "vi",
        name: "Variation of information",
        upper: None,
        higher_is_better: false,
        symmetric: true,
        meaning: "The information that only one side has, in nats. A distance.",
        formula: "H(joint) - I",
        citation: "Meilă (2003)",
        compute: Formula::Information(Information::vi),
        ..INFORMATION
    },
    Measure {
        id: "nmi_geometric",
        name: "NMI (geometric)",
        meaning: "NMI scaled by the geometric mean of the entropies.",
        formula: "I / √(H(partition) H(gt))",
        compute: Formula::Information(|h| h.nmi(Mean::Geometric)),
        ..NMI
    },
    Measure {
        id: "nmi_min",
        name: "NMI (min)",
        meaning: "NMI scaled by the smaller entropy, so a refinement of the other side scores 1, unless that side is one cluster.",
        formula: "I / min(H(partition), H(gt))",
        compute: Formula::Information(|h| h.nmi(Mean::Min)),
        ..NMI
    },
    Measure {
        id: "nmi_max",
        name: "NMI (max)",
        meaning: "NMI scaled by the larger entropy, which is the strictest choice.",
        formula: "I / max(H(partition), H(gt))",
        compute: Formula::Information(|h| h.nmi(Mean::Max)),
        ..NMI
    },
    Measure {
        id: "ami_geometric",
        name: "AMI (geometric)",
        meaning: "AMI scaled by the geometric mean of the entropies.",
        formula: "(I - E[I]) / (√(H(partition) H(gt)) - E[I])",
        compute: Formula::Adjusted(Mean::Geometric),
        ..AMI
    },
    Measure {
        id: "ami_min",
        name: "AMI (min)",
        meaning: "AMI scaled by the smaller entropy, so a refinement of the other side scores 1, unless a side is one cluster or all singletons.",
        formula: "(I - E[I]) / (min(H(partition), H(gt)) - E[I])",
        compute: Formula::Adjusted(Mean::Min),
        ..AMI
    },
    Measure {
        id: "ami_max",
        name: "AMI (max)",
        meaning: "AMI scaled by the larger entropy, which is the strictest choice.",
        formula: "(I - E[I]) / (max(H(partition), H(gt)) - E[I])",
        compute: Formula::Adjusted(Mean::Max),
        ..AMI
    },
    Measure {
        id: "homogeneity",
        name: "Homogeneity",
        meaning: "How far each cluster holds a single class. Merging classes lowers it.",
        formula: "I / H(gt)",
        citation: "Rosenberg and Hirschberg (2007)",
        compute: Formula::Information(Information::homogeneity),
        ..INFORMATION
    },
    Measure {
        id: "completeness",
        name: "Completeness",
        meaning: "How far each class stays in a single cluster. Splitting classes lowers it.",
        formula: "I / H(partition)",
        citation: "Rosenberg and Hirschberg (2007)",
        compute: Formula::Information(Information::completeness),
        ..INFORMATION
    },
    Measure {
        id: "v_measure",
        name: "V-measure",
        symmetric: true,
        meaning: "The harmonic mean of homogeneity and completeness, which equals NMI.",
        formula: "(1 + β) I / (β H(partition) + H(gt)), with β = 1",
        citation: "Rosenberg and Hirschberg (2007)",
        compute: Formula::Information(|h| h.nmi(Mean::Arithmetic)),
        ..INFORMATION
    },
    Measure {
        id: "reduced_mi",
        name: "Reduced MI",
        lower: None,
        default: false,
        meaning: "Shared information less the cost of describing the table, as a share of the ground truth's own.",
        formula: "RMI(partition, gt) / RMI(gt, gt)",
        citation: "Jerdee, Kirkley and Newman (2025)",
        compute: Formula::Table(reduced_mi),
        ..INFORMATION
    },
    Measure {
        id: "purity",
        name: "Purity",
        meaning: "The share of items in their cluster's largest class. Singletons score 1.",
        formula: "Σ_i max_j n_ij / n",
        citation: "Amigó, Gonzalo, Artiles and Verdejo (2009)",
        compute: Formula::Matches(Matches::purity),
        ..MATCHING
    },
    Measure {
        id: "inverse_purity",
        name: "Inverse purity",
        meaning: "The share of items in their class's largest cluster. One cluster scores 1.",
        formula: "Σ_j max_i n_ij / n",
        citation: "Amigó, Gonzalo, Artiles and Verdejo (2009)",
        compute: Formula::Matches(Matches::inverse_purity),
        ..MATCHING
    },
    Measure {
        id: "split_join",
        name: "Split-join distance",
        upper: None,
        higher_is_better: false,
        symmetric: true,
        meaning: "The items outside their best match, counted from both sides. A distance.",
        formula: "n(2 - purity - inverse_purity)",
        citation: "van Dongen (2000)",
        compute: Formula::Matches(Matches::split_join),
        ..MATCHING
    },
    Measure {
        id: "accuracy",
        name: "Accuracy",
        symmetric: true,
        default: false,
        meaning: "The share of items on the best one-to-one matching of clusters to classes.",
        formula: "best matching's Σ n_ij / n",
        citation: "Meilă and Heckerman (2001)",
        compute: Formula::Table(matched::accuracy),
        ..MATCHING
    },
    Measure {
        id: "nca",
        name: "Normalised clustering accuracy",
        default: false,
        meaning: "Accuracy with every class weighing the same. It needs K clusters on both sides.",
        formula: "(best matching's Σ n_ij/b_j - 1) / (K - 1)",
        citation: "Gagolewski (2025)",
        compute: Formula::Table(matched::nca),
        ..MATCHING
    },
    Measure {
        id: "psi",
        name: "Pair sets index",
        symmetric: true,
        default: false,
        meaning: "How alike the matched clusters are, each weighing the same, above a baseline.",
        formula: "max(0, (M - E) / (K - E))",
        citation: "Rezaei and Fränti (2016)",
        compute: Formula::Table(matched::psi),
        ..MATCHING
    },
    Measure {
        id: "bcubed_precision",
        name: "B-cubed precision",
        meaning: "For the average item, the share of its cluster that is in its class.",
        formula: "Σ n_ij²/a_i / n",
        citation: "Bagga and Baldwin (1998)",
        compute: Formula::BCubed(BCubed::precision),
        sampled: Some(ClassSums::bcubed_precision),
        ..ITEMS
    },
    Measure {
        id: "bcubed_recall",
        name: "B-cubed recall",
        meaning: "For the average item, the share of its class that is in its cluster.",
        formula: "Σ n_ij²/b_j / n",
        citation: "Bagga and Baldwin (1998)",
        compute: Formula::BCubed(BCubed::recall),
        sampled: Some(ClassSums::bcubed_recall),
        ..ITEMS
    },
    Measure {
        id: "bcubed_f1",
        name: "B-cubed F1",
        symmetric: true,
        meaning: "The balance of B-cubed precision and recall.",
        formula: "their harmonic mean",
        citation: "Bagga and Baldwin (1998)",
        linear: false,
        compute: Formula::BCubed(BCubed::f1),
        sampled: Some(ClassSums::bcubed_f1),
        ..ITEMS
    },
    Measure {
        id: "element_centric",
        name: "Element-centric",
        symmetric: true,
        meaning: "For the average item, how alike its cluster and its class are.",
        formula: "Σ n_ij²/max(a_i, b_j) / n",
        citation: "Gates, Wood, Hetrick and Ahn (2019)",
        compute: Formula::Table(element_centric),
        ..ITEMS
    },
    Measure {
        id: "cluster_precision",
        name: "Cluster precision",
        meaning: "The share of clusters that are exactly a class.",
        formula: "exact clusters / clusters",
        compute: Formula::Matches(Matches::cluster_precision),
        ..CLUSTERS
    },
    Measure {
        id: "cluster_recall",
        name: "Cluster recall",
        meaning: "The share of classes that are reproduced exactly.",
        formula: "exact clusters / classes",
        compute: Formula::Matches(Matches::cluster_recall),
        sampled: Some(ClassSums::cluster_recall),
        ..CLUSTERS
    },
    Measure {
        id: "cluster_f1",
        name: "Cluster F1",
        symmetric: true,
        meaning: "The balance of cluster precision and recall.",
        formula: "2 exact clusters / (clusters + classes)",
        compute: Formula::Matches(Matches::cluster_f1),
        ..CLUSTERS
    },
    Measure {
        id: "onmi",
        name: "Overlapping NMI",
        meaning: "Information that each cluster shares with its best class, and each class with its best cluster.",
        formula: "(Σ I(x) + Σ I(y)) / 2 / max(Σ H(x), Σ H(y))",
        citation: "McDaid, Greene and Hurley (2011)",
        compute: Formula::Table(|stats| stats.likeness().onmi),
        of_covers: Some(|covers| covers.likeness().onmi),
        ..COVERS
    },
    Measure {
        id: "onmi_lfk",
        name: "Overlapping NMI (LFK)",
        meaning: "The older overlapping NMI, in which every cluster weighs the same.",
        formula: "(mean I(x)/H(x) + mean I(y)/H(y)) / 2",
        citation: "Lancichinetti, Fortunato and Kertész (2009)",
        compute: Formula::Table(|stats| Ok(stats.likeness().onmi_lfk)),
        of_covers: Some(|covers| Ok(covers.likeness().onmi_lfk)),
        ..COVERS
    },
    Measure {
        id: "omega",
        name: "Omega index",
        lower: Some(-1.0),
        chance_corrected: true,
        meaning: "Agreement on how many clusters each pair of items shares, beyond chance.",
        formula: "(NA - Σ P_j G_j) / (N² - Σ P_j G_j)",
        citation: "Collins and Dent (1988)",
        compute: Formula::Pairs(Pairs::ari),
        of_covers: Some(|covers| Ok(covers.sharing()?.omega())),
        ..COVERS
    },
    Measure {
        id: "best_match_f1",
        name: "Best-match F1",
        meaning: "How alike the average cluster and its best class are, and the average class and its best cluster.",
        formula: "(mean_i max_j F_ij + mean_j max_i F_ij) / 2, with F_ij = 2 n_ij / (a_i + b_j)",
        citation: "Yang and Leskovec (2013)",
        compute: Formula::Table(|stats| Ok(stats.likeness().best_match_f1)),
        of_covers: Some(|covers| Ok(covers.likeness().best_match_f1)),
        ..COVERS
    },
];
