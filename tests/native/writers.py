"""Random partitions, and the ways in which real libraries write them."""

import csv
import io
import json
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl

WORDS = ["red", "blue", "olive", "teal", "plum", "sand", "rose", "ash", "jade"]
CELL_TYPES = ["B cell", "T cell", "NK", "CD14+ Mono", "DC", "Naive T", "Müller glia", "上皮", "T, memory"]
LABEL_STYLES: dict[str, Callable[[int], Any]] = {
    "from 0": lambda code: code,
    "from 1": lambda code: code + 1,
    "with noise": lambda code: code - 1,
    "floats": float,
    "prefixed": lambda code: f"c{code}",
    "words": WORDS.__getitem__,
    "numbered phrases": lambda code: f"Layer {code}",
    "phrases": CELL_TYPES.__getitem__,
}
ID_NAMES = ["id", "node", "barcode", "Sample ID", "who", "accession", "pid"]
RUN_NAMES = ["cluster", "label", "leiden", "pred", "community", "gmm", "SC3", "res.0.5", "x"]
TRUTH_NAMES = ["class", "label", "truth", "cell_type", "species", "y", "club"]


def random_ids(rng: random.Random, n: int) -> list[Any]:
    def letters(alphabet: str, length: int) -> list[str]:
        found: dict[str, None] = {}
        while len(found) < n:
            found["".join(rng.choices(alphabet, k=length))] = None
        return list(found)

    styles: list[Callable[[], list[Any]]] = [
        lambda: list(range(n)),
        lambda: list(range(1, n + 1)),
        lambda: rng.sample(range(100_000), n),
        lambda: [f"n{at}" for at in range(n)],
        lambda: [f"{barcode}-1" for barcode in letters("ACGT", 10)],
        lambda: letters("bdfgkmpvz", 5),
    ]
    return rng.choice(styles)()


@dataclass
class Sheet:
    """One side of a comparison, before it is written."""

    ids: list[Any]
    labels: list[Any]
    id_name: str
    label_name: str
    extras: dict[str, list[Any]] = field(default_factory=dict)

    def columns(self, rng: random.Random, *, with_ids: bool) -> dict[str, list[Any]]:
        columns = [(self.label_name, self.labels), *self.extras.items()]
        rng.shuffle(columns)
        if with_ids:
            columns.insert(0 if rng.random() < 0.8 else len(columns), (self.id_name, self.ids))
        return dict(columns)

    def mapping(self) -> dict[Any, Any]:
        return dict(zip(self.ids, self.labels, strict=True))

    def clusters(self) -> dict[Any, list[Any]]:
        clusters: dict[Any, list[Any]] = {}
        for item, label in self.mapping().items():
            clusters.setdefault(label, []).append(item)
        return clusters

    def reordered(self, order: list[int]) -> "Sheet":
        def pick(values: list[Any]) -> list[Any]:
            return [values[at] for at in order]

        extras = {name: pick(values) for name, values in self.extras.items()}
        return Sheet(pick(self.ids), pick(self.labels), self.id_name, self.label_name, extras)


@dataclass(frozen=True)
class Writer:
    write: Callable[[Sheet, random.Random], str]
    has_ids: bool
    takes_nulls: bool
    takes_phrases: bool


WRITERS: dict[str, Writer] = {}
Write = Callable[[Sheet, random.Random], str]


def writer(*, ids: bool, nulls: bool = True, phrases: bool = True) -> Callable[[Write], Write]:
    def register(write: Write) -> Write:
        WRITERS[write.__name__] = Writer(write, ids, nulls, phrases)
        return write

    return register


def printed(*values: object, sep: str = " ") -> str:
    output = io.StringIO()
    print(*values, sep=sep, file=output)
    return output.getvalue()


def maybe_assigned(text: str, rng: random.Random) -> str:
    return rng.choice(["", "", "labels = ", "y_pred="]) + text


def csv_rows(rows: list[Any], rng: random.Random) -> str:
    output = io.StringIO()
    quoting = rng.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC))
    csv.writer(output, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return output.getvalue()


@writer(ids=True)
def pandas_csv(sheet: Sheet, rng: random.Random) -> str:
    frame = pd.DataFrame(sheet.columns(rng, with_ids=True))
    return str(frame.to_csv(sep=rng.choice(",;\t "), index=False, na_rep=rng.choice(["", "NA"])))


@writer(ids=True)
def pandas_csv_with_row_numbers(sheet: Sheet, rng: random.Random) -> str:
    return str(pd.DataFrame(sheet.columns(rng, with_ids=True)).to_csv(sep=rng.choice(",;\t ")))


@writer(ids=True)
def pandas_indexed_csv(sheet: Sheet, rng: random.Random) -> str:
    index = pd.Index(sheet.ids, name=rng.choice([None, sheet.id_name]))
    return str(pd.DataFrame(sheet.columns(rng, with_ids=False), index=index).to_csv())


@writer(ids=True)
def pandas_series_csv(sheet: Sheet, rng: random.Random) -> str:
    series = pd.Series(sheet.mapping(), name=rng.choice([None, sheet.label_name]))
    return str(series.to_csv(header=rng.random() < 0.7))


@writer(ids=False)
def pandas_csv_without_ids(sheet: Sheet, rng: random.Random) -> str:
    return str(pd.DataFrame(sheet.columns(rng, with_ids=False)).to_csv(index=False))


@writer(ids=True)
def pandas_json(sheet: Sheet, rng: random.Random) -> str:
    frame = pd.DataFrame(sheet.columns(rng, with_ids=True))
    if rng.random() < 0.5:
        return str(frame.to_json(orient="records", lines=rng.random() < 0.5))
    return str(frame.set_index(sheet.id_name).to_json(orient=rng.choice(["columns", "index"])))


@writer(ids=True)
def pandas_print(sheet: Sheet, rng: random.Random) -> str:
    frame = pd.DataFrame(sheet.columns(rng, with_ids=True))
    shown = rng.choice([frame, frame.set_index(sheet.id_name), pd.Series(sheet.mapping())])
    with pd.option_context("display.max_rows", None, "display.max_columns", None, "display.width", 999):
        return printed(shown)


@writer(ids=True)
def polars_csv(sheet: Sheet, rng: random.Random) -> str:
    return pl.DataFrame(sheet.columns(rng, with_ids=True)).write_csv(separator=rng.choice(",\t"))


@writer(ids=False)
def polars_csv_without_ids(sheet: Sheet, rng: random.Random) -> str:
    return pl.DataFrame(sheet.columns(rng, with_ids=False)).write_csv()


@writer(ids=True)
def polars_json(sheet: Sheet, rng: random.Random) -> str:
    frame = pl.DataFrame(sheet.columns(rng, with_ids=True))
    return frame.write_json() if rng.random() < 0.5 else frame.write_ndjson()


@writer(ids=False, nulls=False)
def numpy_savetxt(sheet: Sheet, rng: random.Random) -> str:
    labels, output = np.array(sheet.labels), io.StringIO()
    np.savetxt(output, labels, fmt="%s" if labels.dtype.kind == "U" else rng.choice(["%d", "%.18e"]))
    return output.getvalue()


@writer(ids=False)
def numpy_print(sheet: Sheet, rng: random.Random) -> str:
    with np.printoptions(threshold=sys.maxsize):
        labels = np.array(sheet.labels)
        return maybe_assigned(rng.choice([str(labels), repr(labels), repr(list(labels))]), rng)


@writer(ids=True)
def csv_table(sheet: Sheet, rng: random.Random) -> str:
    columns = sheet.columns(rng, with_ids=True)
    return csv_rows([list(columns), *zip(*columns.values(), strict=True)], rng)


@writer(ids=True)
def csv_without_header(sheet: Sheet, rng: random.Random) -> str:
    return csv_rows(list(sheet.mapping().items()), rng)


@writer(ids=True, nulls=False)
def csv_clusters(sheet: Sheet, rng: random.Random) -> str:
    return csv_rows(list(sheet.clusters().values()), rng)


@writer(ids=True)
def json_or_repr_of_items(sheet: Sheet, rng: random.Random) -> str:
    value = rng.choice([sheet.mapping(), sheet.columns(rng, with_ids=True), list(sheet.mapping().items())])
    return rng.choice([json.dumps(value), json.dumps(value, indent=1), maybe_assigned(repr(value), rng)])


@writer(ids=False)
def json_or_repr_of_labels(sheet: Sheet, rng: random.Random) -> str:
    return maybe_assigned(rng.choice([json.dumps, repr])(rng.choice([list, tuple])(sheet.labels)), rng)


@writer(ids=True, nulls=False)
def json_or_repr_of_clusters(sheet: Sheet, rng: random.Random) -> str:
    clusters = sheet.clusters()
    return rng.choice([json.dumps, repr])(rng.choice([clusters, list(clusters.values())]))


@writer(ids=True)
def networkx_graph(sheet: Sheet, rng: random.Random) -> str:
    graph = nx.path_graph(sheet.ids)
    for name, values in sheet.columns(rng, with_ids=False).items():
        given = {node: value for node, value in zip(sheet.ids, values, strict=True) if value is not None}
        nx.set_node_attributes(graph, given, "kind" if name == "label" else name.replace(".", "_"))
    return "\n".join(nx.generate_gml(graph)) if rng.random() < 0.5 else json.dumps(nx.node_link_data(graph))


@writer(ids=True, nulls=False)
def networkx_communities(sheet: Sheet, rng: random.Random) -> str:
    graph = nx.union_all(nx.path_graph(members) for members in sheet.clusters().values())
    # The order within a set of text would change from run to run.
    kind = rng.choice([set, frozenset]) if isinstance(sheet.ids[0], int) else sorted
    return printed([kind(members) for members in nx.connected_components(graph)])


@writer(ids=False)
def print_each_label(sheet: Sheet, rng: random.Random) -> str:
    return printed(*sheet.labels, sep="\n")


@writer(ids=False, phrases=False)
def print_labels_on_a_line(sheet: Sheet, rng: random.Random) -> str:
    return printed(*sheet.labels, sep=rng.choice([" ", ", "]))


@writer(ids=True, phrases=False)
def print_each_item(sheet: Sheet, rng: random.Random) -> str:
    sep = rng.choice([" ", "\t", ": "])
    return "".join(printed(item, label, sep=sep) for item, label in sheet.mapping().items())


@writer(ids=True, nulls=False)
def print_each_cluster(sheet: Sheet, rng: random.Random) -> str:
    line = rng.choice(
        [
            lambda number, members: printed(*members),
            lambda number, members: printed(members),
            lambda number, members: printed(number, members),
            lambda number, members: printed(f"Cluster {number}:", *members),
            lambda number, members: printed(f"group{number}", *members, sep="\t"),
        ]
    )
    return "".join(line(number, members) for number, members in enumerate(sheet.clusters().values()))
