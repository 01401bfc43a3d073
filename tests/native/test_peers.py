"""Each measure agrees with another library, on inputs away from the peers' degenerate cases."""

import math
from functools import partial

import clustering_mi
import igraph
import numpy as np
import pandas as pd
import pytest
from cdlib import NodeClustering, evaluation
from clusim import sim
from clusim.clustering import Clustering
from er_evaluation import estimators
from genieclust import compare_partitions as genie
from scipy import optimize, stats
from sklearn import metrics

import corpus
import partscore as ps
from populations import Records

# The peers round in their own ways; the oracle tests hold partscore to its own accuracy.
CLOSE = 1e-10
COARSE_FIT = 1e-6  # clustering-mi stops its search for alpha early
MEANS = {"": "arithmetic", "_geometric": "geometric", "_min": "min", "_max": "max"}


def in_sklearn(function, **options):
    return lambda partition, gt: function(gt, partition, **options)


def in_clusim(function):
    return lambda *sides: function(*(Clustering().from_membership_list(side.tolist()) for side in sides))


def in_igraph(method):
    return lambda partition, gt: igraph.compare_communities(partition.tolist(), gt.tolist(), method)


def over_pairs(function):
    """A score for binary classifiers, applied to the question "are these two items together?"."""

    def together(labels):
        return (labels[:, None] == labels)[np.triu_indices(len(labels), 1)]

    return lambda partition, gt: function(together(gt), together(partition))


def precision_above_base_rate(truth, predicted):
    return (metrics.precision_score(truth, predicted) - truth.mean()) / (1 - truth.mean())


def accuracy(partition, gt):
    table = stats.contingency.crosstab(partition, gt).count
    return table[optimize.linear_sum_assignment(table, maximize=True)].sum() / len(gt)


def purity(partition, gt):
    return (
        metrics.cluster.contingency_matrix(partition, gt).max(axis=1).mean() * len(set(partition)) / len(gt)
    )


def bcubed_precision(partition, gt):
    return np.mean(
        [np.mean(gt[partition == cluster] == label) for cluster, label in zip(partition, gt, strict=True)]
    )


def cluster_precision(partition, gt):
    clusters, classes = ({tuple(np.flatnonzero(side == k)) for k in set(side)} for side in (partition, gt))
    return len(clusters & classes) / len(clusters)


def in_cdlib(function, **options):
    def clustering(labels):
        return NodeClustering([np.flatnonzero(labels == label).tolist() for label in set(labels)], None)

    return lambda partition, gt: function(clustering(partition), clustering(gt), **options).score


def best_f1(partition, gt):
    return np.mean(
        [
            max(metrics.f1_score(gt == y, partition == x) for y in set(gt[partition == x]))
            for x in set(partition)
        ]
    )


def swapped(function):
    return lambda partition, gt: function(gt, partition)


def both_ways(function):
    return lambda partition, gt: stats.hmean([function(partition, gt), function(gt, partition)])


def nca(partition, gt):
    return genie.normalized_clustering_accuracy(gt, partition) if partition.max() == gt.max() else None


PEERS = [
    ("rand", in_sklearn(metrics.rand_score)),
    ("rand", genie.rand_score),
    ("ari", in_sklearn(metrics.adjusted_rand_score)),
    ("ari", genie.adjusted_rand_score),
    ("pair_precision", over_pairs(metrics.precision_score)),
    ("pair_recall", over_pairs(metrics.recall_score)),
    ("f1", in_clusim(sim.fmeasure)),
    ("fowlkes_mallows", in_sklearn(metrics.fowlkes_mallows_score)),
    ("jaccard", in_clusim(sim.jaccard_index)),
    ("pair_correlation", over_pairs(metrics.matthews_corrcoef)),
    ("adjusted_pair_precision", over_pairs(precision_above_base_rate)),
    ("adjusted_pair_recall", swapped(over_pairs(precision_above_base_rate))),
    ("mi", in_sklearn(metrics.mutual_info_score)),
    ("vi", in_igraph("vi")),
    ("vi", lambda partition, gt: in_clusim(sim.vi)(partition, gt) * math.log(2)),
    *((f"nmi{s}", partial(metrics.normalized_mutual_info_score, average_method=m)) for s, m in MEANS.items()),
    *((f"ami{s}", partial(metrics.adjusted_mutual_info_score, average_method=m)) for s, m in MEANS.items()),
    ("ami", genie.adjusted_mi_score),
    ("homogeneity", in_sklearn(metrics.homogeneity_score)),
    ("completeness", in_sklearn(metrics.completeness_score)),
    ("v_measure", in_sklearn(metrics.v_measure_score)),
    ("reduced_mi", clustering_mi.normalized_mutual_information),
    ("purity", purity),
    ("inverse_purity", swapped(purity)),
    ("split_join", in_igraph("split-join")),
    ("accuracy", accuracy),
    ("nca", nca),
    ("psi", genie.pair_sets_index),
    ("bcubed_precision", bcubed_precision),
    ("bcubed_recall", swapped(bcubed_precision)),
    ("bcubed_f1", both_ways(bcubed_precision)),
    ("cluster_precision", cluster_precision),
    ("cluster_recall", swapped(cluster_precision)),
    ("cluster_f1", both_ways(cluster_precision)),
    ("element_centric", in_clusim(sim.element_sim)),
    ("onmi", in_cdlib(evaluation.overlapping_normalized_mutual_information_MGH)),
    ("onmi_lfk", in_cdlib(evaluation.overlapping_normalized_mutual_information_LFK)),
    ("omega", in_cdlib(evaluation.omega)),
    ("best_match_f1", lambda partition, gt: (best_f1(partition, gt) + best_f1(gt, partition)) / 2),
]


def without_gaps(sides):
    return [np.unique(labels, return_inverse=True)[1] for labels in sides]


INPUTS = [without_gaps(corpus.random_labels(seed, 150)) for seed in range(16)]


def test_every_measure_has_a_peer():
    assert {measure for measure, _ in PEERS} == {measure.id for measure in ps.measures()}


@pytest.mark.parametrize(("measure", "peer"), PEERS, ids=[measure for measure, _ in PEERS])
def test_agreement(measure, peer):
    allowed = COARSE_FIT if measure == "reduced_mi" else CLOSE
    for partition, gt in INPUTS:
        assert ps.compare(partition, gt=gt)[measure] == pytest.approx(peer(partition, gt), abs=allowed)


@pytest.mark.parametrize("seed", range(8))
def test_ari_has_scikit_learns_bits(seed):
    partition, gt = corpus.random_labels(seed, 50_000)
    assert ps.ari(partition, gt) == metrics.adjusted_rand_score(gt, partition)


@pytest.mark.parametrize("seed", range(12))
def test_matchings_too_large_for_brute_force(seed):
    rng = np.random.default_rng(seed)
    k = 300
    partition, gt = (rng.permutation(np.r_[:k, rng.integers(k, size=k * (1 + seed))]) for _ in range(2))
    result = ps.compare(partition, gt=gt)
    for measure, peer in PEERS:
        if measure in ("accuracy", "nca", "psi"):
            assert result[measure] == pytest.approx(peer(partition, gt), abs=CLOSE)


@pytest.mark.filterwarnings("ignore::pandas.errors.Pandas4Warning")
@pytest.mark.parametrize("design", ["uniform", "by_size"])
@pytest.mark.parametrize("sizes", ["few duplicates", "geometric"])
def test_estimates_from_a_sample_agree_with_er_evaluation(sizes, design):
    random = np.random.default_rng(4)
    records = Records(random, sizes)
    partition = pd.Series(records.resolve(random, split=0.3, merged=0.3, lumped=0))
    gt = pd.Series(records.sample(design, 400, random)).dropna().astype(int)
    result, size = ps.compare(partition, gt=gt, sample=design), gt.value_counts().sort_index()
    weights = 1 / size if design == "by_size" else size / size
    for measure, estimator, by in [
        ("pair_precision", estimators.pairwise_precision_estimator, weights),
        ("pair_recall", estimators.pairwise_recall_estimator, weights),
        ("f1", estimators.pairwise_f_estimator, weights),
        ("cluster_recall", estimators.cluster_recall_estimator, weights),
        # Its B-cubed is a mean over classes, so a mean over items needs their sizes as weights.
        ("bcubed_precision", estimators.b_cubed_precision_estimator, weights * size),
        ("bcubed_recall", estimators.b_cubed_recall_estimator, weights * size),
    ]:
        value, standard_error = estimator(partition, gt, by)
        assert abs(result[measure] - value) < 0.1 * standard_error, measure
        assert result.interval(measure).standard_error == pytest.approx(standard_error, rel=0.05), measure
