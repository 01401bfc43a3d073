"""One table of items, written as each binary and XML format by the libraries that people use.

As a script, it writes them all to a folder, with `cases.json` for the page and Pyodide to check.
"""

import gzip
import json
import sys
import warnings
from functools import partial
from pathlib import Path

import anndata
import duckdb
import h5py
import igraph
import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import xlwt

import partscore as ps

# Past the rows that the reader takes first, to see which columns it needs.
MANY = 5000


def items(count):
    rng = np.random.default_rng(count)
    kinds = rng.integers(0, 4, count)
    found = np.where(rng.random(count) < 0.7, kinds, rng.integers(0, 12, count))
    names = np.array(["B cell", "T, naïve", 'NK "bright"', "α & <β>"], dtype=object)
    barcodes = [f"AC{number}-1" for number in rng.permutation(count)]
    return pd.DataFrame({"leiden": found, "cell_type": names[kinds]}, index=pd.Index(barcodes, dtype=object))


def with_ids(frame):
    return frame.rename_axis("barcode").reset_index()


def h5ad(frame, path, **options):
    obs = frame.astype({"leiden": str}).astype("category")
    obs["percent_mito"] = np.random.default_rng(0).random(len(obs))
    write_obs(obs, path, **options)


def write_obs(obs, path, **options):
    with anndata.settings.override(allow_write_nullable_strings=True), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        anndata.AnnData(np.ones((len(obs), 2), "f4"), obs=obs).write_h5ad(path, **options)


def h5ad_nullable(frame, path):
    obs = frame.astype({"leiden": "Int32", "cell_type": "string"})
    obs.index = obs.index.astype("string")
    write_obs(obs, path, convert_strings_to_categoricals=False)


def h5ad_0_6(frame, path):
    kinds = pd.Categorical(frame["cell_type"])
    records = np.rec.fromarrays(
        [np.array(frame.index, "S"), frame["leiden"].to_numpy(">i2"), kinds.codes],
        names="index,leiden,cell_type",
    )
    with h5py.File(path, "w") as file:
        file.create_dataset("obs", data=records, compression="gzip")
        file["uns/cell_type_categories"] = np.array([name.encode() for name in kinds.categories])


def h5ad_0_7(frame, path):
    kinds, text = pd.Categorical(frame["cell_type"]), h5py.string_dtype()
    with h5py.File(path, "w") as file:
        obs = file.create_group("obs")
        obs.attrs.update({"_index": "_index", "column-order": ["leiden", "cell_type"]})
        obs.create_dataset("_index", data=list(frame.index), dtype=text)
        obs["leiden"], obs["cell_type"] = frame["leiden"].to_numpy(float), kinds.codes
        names = obs.create_dataset("__categories/cell_type", data=list(kinds.categories), dtype=text)
        obs["cell_type"].attrs["categories"] = names.ref


def by_pandas(frame, path, **options):
    frame.astype({"cell_type": "category"}).to_parquet(path, **options)


def by_polars(frame, path, **options):
    pl.from_pandas(with_ids(frame)).write_parquet(path, **options)


def by_duckdb(frame, path, options=""):
    database = duckdb.connect()
    database.register("items", with_ids(frame))
    columns = "barcode, leiden::decimal(20, 2) as leiden, cell_type"
    database.execute(f"copy (select {columns} from items) to '{path}' (format parquet {options})")


def rows_of(frame):
    table = with_ids(frame)
    return [list(table.columns), *table.to_numpy().tolist()]


def workbook(path, *, merged=(), hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)


def kept_by_hand(frame, path):
    header, *rows = rows_of(frame)
    spellings = [float, str, int]
    rows = [[None, id_, spellings[at % 3](label), kind] for at, (id_, label, kind) in enumerate(rows)]
    top = [[None, "Clusters of the second batch"], [], [None, *header]]
    sheets = {"Empty": [], "Cells": [*top, *rows[:9], [], *rows[9:]], "Lists": [["B cell"]]}
    workbook(path, merged=["B1:D1"], hidden=["Lists"], **sheets)


def with_formulas(frame, path):
    with pd.ExcelWriter(path, engine="xlsxwriter") as writer:
        with_ids(frame).to_excel(writer, index=False)
        for row, label in enumerate(frame["leiden"], 1):
            writer.sheets["Sheet1"].write_formula(row, 1, f"={label + 1}-1", None, label)


def with_merged_labels(frame, path, engine):
    with_ids(frame).set_index(["cell_type", "barcode"]).sort_index().to_excel(path, engine=engine)


def xls(frame, path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cells")
    sheet.write(0, 0, "barcode"), sheet.write(0, 1, "leiden"), sheet.write(0, 2, "cell_type")
    row = 1
    for kind, group in frame.groupby("cell_type"):
        sheet.write_merge(row, row + len(group) - 1, 2, 2, kind)
        for barcode, label in group["leiden"].items():
            sheet.write(row, 0, barcode), sheet.write(row, 1, label)
            row += 1
    book.save(path)


def npy_records(frame, path):
    columns = [np.array(frame.index, "U"), frame["leiden"].to_numpy(">u2"), frame["cell_type"].to_numpy("U")]
    np.save(path, np.rec.fromarrays(columns, names="barcode,leiden,cell_type"))


def by_networkx(frame, path, write):
    graph = nx.path_graph(frame.index)
    nx.set_node_attributes(graph, frame.to_dict("index"))
    nx.set_edge_attributes(graph, 7, "leiden")
    write(graph, path)


def by_igraph(frame, path):
    graph = igraph.Graph.Ring(len(frame))
    for name, values in with_ids(frame).rename(columns={"barcode": "name"}).items():
        graph.vs[name] = values.tolist()
    graph.write_graphml(str(path))


def gzipped(frame, path):
    by_pandas(frame, path)
    path.write_bytes(gzip.compress(path.read_bytes()))


SMALL_PAGES = {"row_group_size": 1900, "data_page_size": 500, "dictionary_pagesize_limit": 900}
# Each has the barcodes, and the columns leiden and cell_type.
WRITERS = {
    "plain.h5ad": h5ad,
    "gzip.h5ad": partial(h5ad, compression="gzip"),
    "lzf.h5ad": partial(h5ad, compression="lzf"),
    "nullable.h5ad": h5ad_nullable,
    "0.6.h5ad": h5ad_0_6,
    "0.7.h5ad": h5ad_0_7,
    "pandas.parquet": by_pandas,
    "pandas-plain.parquet": partial(by_pandas, compression=None, use_dictionary=False),
    "pandas-gzip.parquet": partial(by_pandas, compression="gzip", write_batch_size=50, **SMALL_PAGES),
    "pandas-v2.parquet": partial(by_pandas, compression="zstd", data_page_version="2.0", **SMALL_PAGES),
    "polars.parquet": by_polars,
    "polars-snappy.parquet": partial(by_polars, compression="snappy", row_group_size=700),
    "duckdb.parquet": by_duckdb,
    "duckdb-v2.parquet": partial(by_duckdb, options=", parquet_version v2, compression zstd"),
    "pandas.parquet.gz": gzipped,
    "openpyxl.xlsx": lambda frame, path: frame.to_excel(path, engine="openpyxl"),
    "by-hand.xlsx": kept_by_hand,
    "formulas.xlsx": with_formulas,
    "merged.xlsx": partial(with_merged_labels, engine="openpyxl"),
    "merged.ods": partial(with_merged_labels, engine="odf"),
    "merged.xls": xls,
    "records.npy": npy_records,
    "networkx.graphml": partial(by_networkx, write=nx.write_graphml),
    "latin-1.graphml": partial(by_networkx, write=partial(nx.write_graphml_xml, encoding="iso-8859-1")),
    "utf-16.graphml": partial(by_networkx, write=partial(nx.write_graphml_xml, encoding="utf-16")),
    "igraph.graphml": by_igraph,
    "networkx.gexf": partial(by_networkx, write=nx.write_gexf),
}


def scores_in_memory(frame):
    return ps.compare(frame["leiden"].to_dict(), gt=frame["cell_type"].to_dict()).scores("all")


def write_all(folder):
    folder.mkdir(parents=True, exist_ok=True)
    frame = items(MANY)
    for name, write in WRITERS.items():
        write(frame, folder / name)
    cases = {"files": list(WRITERS), "scores": scores_in_memory(frame)}
    (folder / "cases.json").write_text(json.dumps(cases), "utf-8")


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
