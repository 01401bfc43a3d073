"""The peers, each called in its quickest way with the partition first."""

from typing import Any

import genieclust
import igraph
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.sparse import eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching
from sklearn.metrics.cluster import contingency_matrix

genie = genieclust.compare_partitions
genie_ari = genie.adjusted_rand_score


def igraph_nmi(partition: list[int], gt: list[int]) -> Any:
    return igraph.compare_communities(partition, gt, "nmi")


def factorised_ari(partition: Any, gt: Any) -> Any:
    return genie_ari(pd.factorize(partition)[0], pd.factorize(gt)[0])


def joined_ari(partition: Any, gt: Any) -> Any:
    return genie_ari(partition.to_numpy(), gt.reindex(partition.index).to_numpy())


def clusters_ari(partition: list[set[int]], gt: list[set[int]]) -> Any:
    sides = [[0] * sum(map(len, gt)) for _ in range(2)]
    for labels, clusters in zip(sides, (partition, gt), strict=True):
        for label, cluster in enumerate(clusters):
            for item in cluster:
                labels[item] = label
    return igraph.compare_communities(*sides, "adjusted_rand")


def dense_accuracy(partition: Any, gt: Any) -> Any:
    table = contingency_matrix(gt, partition)
    return table[linear_sum_assignment(table, maximize=True)].sum() / len(gt)


def sparse_accuracy(partition: Any, gt: Any) -> Any:
    table = contingency_matrix(gt, partition, sparse=True)
    table.data += 1
    # A spare column for each row lets the matching be a full one.
    padded = hstack([table, eye_array(table.shape[0], dtype=table.dtype)], format="csr")
    rows, columns = min_weight_full_bipartite_matching(padded, maximize=True)
    return (padded[rows, columns].sum() - len(rows)) / len(gt)


def bcubed_precision(partition: Any, gt: Any) -> Any:
    table = contingency_matrix(partition, gt, sparse=True)
    return (table.power(2).sum(axis=1) / table.sum(axis=1)).sum() / len(gt)
