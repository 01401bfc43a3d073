"""Reads, joins and counts two CSV files, and scores nothing."""

import sys

import polars as pl

both = pl.scan_csv(sys.argv[1]).join(pl.scan_csv(sys.argv[2]), on="id")
print(len(both.group_by("cluster", "cluster_right").len().collect()))
