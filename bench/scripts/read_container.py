"""Reads the ids and two label columns of a file with its usual library, and scores nothing."""

import sys

path = sys.argv[1]
if path.endswith(".h5ad"):
    import h5py

    with h5py.File(path) as file:
        obs = file["obs"]
        index = obs[obs.attrs["_index"]]
        ids = (index["values"] if isinstance(index, h5py.Group) else index)[:]
        columns = [(obs[name]["codes"][:], obs[name]["categories"]) for name in ("leiden", "cell_type")]
    print(len(ids))
elif path.endswith(".parquet"):
    import polars as pl

    print(len(pl.read_parquet(path).group_by("leiden", "cell_type").len()))
else:
    import pandas as pd

    print(len(pd.read_excel(path, engine="calamine")))
