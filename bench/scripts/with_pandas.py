"""Scores two CSV files the usual way."""

import sys

import pandas as pd
from sklearn import metrics

both = pd.read_csv(sys.argv[1]).merge(pd.read_csv(sys.argv[2]), on="id")
for score in (
    metrics.adjusted_rand_score,
    metrics.normalized_mutual_info_score,
    metrics.adjusted_mutual_info_score,
):
    print(score(both["cluster_y"], both["cluster_x"]))
