"""Binary and XML files from their real writers score as the same data does in memory, or name their fault."""

import datetime
import io
import random
import subprocess
import sys
import uuid
import zipfile
from decimal import Decimal

import h5py
import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow.parquet import encryption

import partscore as ps
from native import answers, containers
from native.containers import MANY, WRITERS, items, rows_of, workbook

LAYOUTS = {"xlsx": "workbook", "xls": "workbook", "ods": "workbook", "gz": "parquet"}
FEW = items(40)


def refusal(source, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        ps.read(source, *arguments, **options)
    return caught.value


def ari_in_memory(frame):
    return len(frame), ps.ari(frame["leiden"], frame["cell_type"])


@pytest.mark.parametrize("count", [40, MANY])
@pytest.mark.parametrize("name", WRITERS)
def test_each_writer_gives_the_bits_of_the_data_in_memory(name, count, tmp_path):
    frame, path = items(count), tmp_path / name
    WRITERS[name](frame, path)
    found, truth = ps.read(path, "leiden"), ps.read(path.read_bytes(), "cell_type")
    assert dict(zip(found.ids, found.labels, strict=True)) == frame["leiden"].astype(str).to_dict()
    assert dict(zip(truth.ids, truth.labels, strict=True)) == frame["cell_type"].to_dict()
    assert ps.compare(found, gt=truth).scores("all") == containers.scores_in_memory(frame)
    assert found.reading["layout"] == LAYOUTS.get(path.suffix[1:], path.suffix[1:])

    frame["cell_type"].sort_index().to_csv(tmp_path / "truth.csv")
    assert answers.leads_to(ari_in_memory(frame), [str(path), "--gt", str(tmp_path / "truth.csv")], 1)
    assert answers.score([str(path), "--gt-column", "cell_type"]) == ari_in_memory(frame)


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_refused_or_read_and_nothing_is_printed(name, tmp_path, capfd):
    WRITERS[name](FEW, tmp_path / name)
    whole, rng = (tmp_path / name).read_bytes(), random.Random(name)
    for length in 12, len(whole) // 2, len(whole) - 30:
        # An xls file ends in padding.
        if not (name.endswith("xls") and length > len(whole) // 2):
            assert "panic" not in str(refusal(whole[:length], "leiden"))
    for _ in range(150):
        damaged = bytearray(whole)
        for at in rng.sample(range(8, len(whole)), 3):
            damaged[at] = rng.choice([0, 1, 127, 255, rng.randrange(256)])
        try:
            ps.read(bytes(damaged), "leiden")
        except ValueError as error:
            assert "panic" not in str(error)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("dtype", ["i1", ">i4", "u8", "f2", "f4", ">f8", "U3", "S3"])
def test_a_vector_of_any_type(dtype, tmp_path):
    labels = items(MANY)["leiden"].to_numpy()
    for shape in (MANY,), (MANY, 1), (1, MANY):
        np.save(tmp_path / "x.npy", labels.astype(dtype).reshape(shape))
        assert ps.read(tmp_path / "x.npy").labels == list(map(str, labels))


@pytest.mark.parametrize("order", "CF")
def test_a_matrix_is_columns(order, tmp_path):
    matrix = np.random.default_rng(0).integers(-1, 9, (400_000, 3)).copy(order)
    np.save(tmp_path / "x.npy", matrix)
    runs = ps.read_columns(tmp_path / "x.npy")
    assert [run.labels for run in runs.values()] == matrix.T.astype(str).tolist()


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array(["a", None], object), "pickle"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        (np.zeros(4, complex), "neither integers"),
        (np.zeros(0), "no items"),
        (np.zeros((2, 200_000), "i1"), "100,000 columns"),
    ],
)
def test_an_array_that_holds_no_labels(array, cause, tmp_path):
    np.save(tmp_path / "x.npy", array)
    assert cause in str(refusal(tmp_path / "x.npy"))


@pytest.mark.parametrize("dtype", ["Int64", "UInt8", "float64", "boolean", "string", "category"])
@pytest.mark.parametrize("suffix", ["h5ad", "parquet"])
def test_a_null_is_a_missing_label(dtype, suffix, tmp_path):
    frame, path = items(MANY), tmp_path / f"x.{suffix}"
    frame["leiden"] = (frame["leiden"] % 2).astype("Int64").mask(np.arange(MANY) % 7 == 3).astype(dtype)
    containers.write_obs(frame, path) if suffix == "h5ad" else frame.to_parquet(path)
    command = [str(path), "--column", "leiden", "--gt-column", "cell_type"]
    assert ["--missing", "drop"] in answers.score(command).answers
    assert answers.score([*command, "--missing", "drop"]) == ari_in_memory(frame.dropna())


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (pa.array([2**64 - 1, 2**63], pa.uint64()), [str(2**64 - 1), str(2**63)]),
        (pa.array([2**32 - 1, 7], pa.uint32()), [str(2**32 - 1), "7"]),
        (pa.array([Decimal("-0.50"), Decimal("10.00")]), ["-0.5", "10"]),
        (pa.array([2.1, -0.0], pa.float32()), ["2.1", "0"]),
        (pa.array([b"\xff\x00", b"ok"]), ["0xff00", "ok"]),
        (
            pa.array([uuid.UUID(int=n).bytes for n in (1, 2)], pa.uuid()),
            [str(uuid.UUID(int=n)) for n in (1, 2)],
        ),
        (pa.array([" e\u0301", "x"]), ["é", "x"]),
    ],
)
def test_parquet_types(values, texts, tmp_path):
    pq.write_table(pa.table({"id": values, "cluster": [1, 1]}), tmp_path / "x.parquet")
    assert ps.read(tmp_path / "x.parquet").ids == texts


def test_a_pandas_index_is_the_id(tmp_path):
    path, frame = tmp_path / "x.parquet", FEW[["leiden"]]
    frame.assign(sample_id=[f"s{n}" for n in range(40)]).rename_axis("who").to_parquet(path)
    assert ps.read(path).ids == list(FEW.index)
    frame.reset_index(drop=True).iloc[10::2].to_parquet(path)
    assert ps.read(path).ids == [str(n) for n in range(10, 40, 2)]
    frame.reset_index(drop=True).to_parquet(path)
    assert ps.read(path).ids is None


def test_nested_columns_are_passed_over_unless_they_may_be_meant(tmp_path):
    path, table = tmp_path / "x.parquet", {"id": ["a", "b", "c"], "k": [1, 1, 2]}
    pq.write_table(pa.table({**table, "embedding": [[0.5]] * 3}), path)
    assert '"embedding"' in ps.read(path).reading["notes"][0]
    assert "nested" in str(refusal(path, "embedding"))
    pq.write_table(pa.table({**table, "cluster": [{"a": 1}] * 3}), path)
    assert '"cluster" is nested' in str(refusal(path))
    assert ps.read(path, "k").labels == ["1", "1", "2"]


def test_measurements_are_read_only_if_they_are_named(tmp_path):
    frame = items(MANY).assign(x=np.arange(MANY) + 0.125)
    containers.write_obs(frame, tmp_path / "x.h5ad")
    assert list(ps.read_columns(tmp_path / "x.h5ad")) == ["leiden", "cell_type"]
    assert refusal(tmp_path / "x.h5ad", "x").option == "literal"
    assert ps.read(tmp_path / "x.h5ad", "x", literal=True).labels == list(frame["x"].astype(str))


def test_a_file_past_the_size_limit_is_read_where_it_has_obs(tmp_path):
    frame, path = items(70_000), tmp_path / "x.h5ad"
    containers.h5ad(frame, path)
    with h5py.File(path, "a") as file:
        del file["X"]
        file.create_dataset("X", (70_000, 40_000), "f4")[-1, -1] = 1
    assert path.stat().st_size > 10**10
    assert answers.score([str(path), "--gt", str(path), "--gt-column", "cell_type"]) == ari_in_memory(frame)
    path.unlink()


@pytest.mark.parametrize("write", ["to_parquet", "to_excel"])
def test_pairs_are_read_as_from_a_text_table(write, tmp_path):
    rng = np.random.default_rng(0)
    ends = {name: [f"r{n}" for n in rng.integers(0, 2 * MANY, MANY)] for name in ("id1", "id2")}
    pairs, path = pd.DataFrame({**ends, "score": rng.random(MANY).round(6)}), tmp_path / "x.xlsx"
    getattr(pairs, write)(path, index=False)
    found, expected = (
        ps.read(source, layout="pairs", threshold=0.5)
        for source in (path, pairs.to_csv(index=False).encode())
    )
    assert (found.ids, found.labels) == (expected.ids, expected.labels)
    assert found.reading["score_column"] == "score"


def test_the_sheet_is_asked_for_only_if_several_have_data(tmp_path):
    path = tmp_path / "x.xlsx"
    workbook(path, Notes=[["Made in May"]], Run=rows_of(FEW[["leiden"]]), Truth=rows_of(FEW[["cell_type"]]))
    assert refusal(path).choices == ("Run", "Truth")
    assert 'no sheet "Ran"' in str(refusal(path, sheet="Ran"))
    assert (
        ps.read(path, sheet=2).labels == ps.read(path, sheet="run").labels == list(FEW["leiden"].astype(str))
    )
    assert answers.leads_to(ari_in_memory(FEW), [str(path), "--gt", str(path)], 2)
    workbook(path, Notes=[["Read me"], ["Made in May"]], Cells=rows_of(FEW))
    assert ps.read(path, "leiden").reading["summary"].startswith('sheet "Cells", table')
    workbook(path, Other=[["B cell"], ["T cell"]], Cells=rows_of(FEW))
    assert refusal(path, "leiden").option == "sheet"
    assert answers.score([str(path), "--sheet", "Cells", "--gt-column", "cell_type"]) == ari_in_memory(FEW)


def test_an_error_names_the_sheet_and_row(tmp_path):
    header, *rows = rows_of(FEW[["leiden"]])
    workbook(tmp_path / "x.xlsx", Cells=[["Two\nlines of title"], [], header, *rows, [rows[0][0], 99]])
    assert 'x.xlsx, sheet "Cells", row 44: ' in str(refusal(tmp_path / "x.xlsx"))
    workbook(tmp_path / "x.xlsx", Cells=[[1], [1], [], [2], [2]])
    assert 'x.xlsx, sheet "Cells", row 3: ' in str(refusal(tmp_path / "x.xlsx"))


@pytest.mark.parametrize(
    ("value", "cause"), [(datetime.date(2024, 3, 1), "MARCH1"), (1234567890123456789, "15 digits")]
)
def test_an_id_that_a_spreadsheet_changed(value, cause, tmp_path):
    path, rows = tmp_path / "x.xlsx", [["gene", "module"], ["TP53", 1], [value, 1], ["BRCA1", 2]]
    workbook(path, Genes=rows)
    error = refusal(path)
    assert (error.line, error.option) == (3, "literal") and cause in str(error)
    assert ps.read(path, literal=True).labels == ["1", "1", "2"]
    workbook(path, Genes=[["gene", "module", "note"], ["TP53", 1, value], ["MYC", 1, "x"], ["BRCA1", 2, "x"]])
    assert ps.read(path).labels == ["1", "1", "2"]


def test_a_column_of_dates_is_labels(tmp_path):
    days = [datetime.date(2024, 3, day) for day in (1, 1, 2)]
    workbook(tmp_path / "x.xlsx", Days=[["id", "group"], *zip("abc", days, strict=True)])
    assert ps.read(tmp_path / "x.xlsx").labels == list(map(str, days))


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
@pytest.mark.parametrize("column", ["id", "cluster"])
def test_formulas_that_were_never_worked_out(engine, column, tmp_path):
    table = pd.DataFrame({"id": list("abcd"), "cluster": [1, 1, 2, 2]})
    table.assign(**{column: ["=1+1", "=1+2", "=1+3", "=1+4"]}).to_excel(
        tmp_path / "x.xlsx", engine=engine, index=False
    )
    assert "formula" in str(refusal(tmp_path / "x.xlsx"))


def test_a_sheet_may_list_clusters(tmp_path):
    workbook(tmp_path / "x.xlsx", Clusters=[["n1", "n2", "n3"], ["n4"], ["n5", "n6"]])
    assert ps.ari(ps.read(tmp_path / "x.xlsx"), [{"n1", "n2", "n3"}, {"n4"}, {"n5", "n6"}]) == 1


def rezipped(path, name, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return packed.getvalue()


def test_small_files_that_stand_for_too_much(tmp_path):
    FEW.to_excel(tmp_path / "x.ods", engine="odf")
    repeats = b'<table:table-row table:number-rows-repeated="1000000">'
    repeats += b'<table:table-cell table:number-columns-repeated="90"'
    cell = b' office:value-type="float" office:value="1"/></table:table-row></table:table>'
    bomb = rezipped(
        tmp_path / "x.ods", "content.xml", lambda xml: xml.replace(b"</table:table>", repeats + cell)
    )
    assert "which is the limit" in str(refusal(bomb))

    with h5py.File(tmp_path / "x.h5ad", "w") as file:
        file.create_dataset("obs", (10**9,), [("index", "S20"), ("leiden", "i1")], chunks=True)
    assert "which is the limit" in str(refusal(tmp_path / "x.h5ad", "leiden", id_column="index"))

    FEW.to_excel(tmp_path / "x.xlsx")
    with zipfile.ZipFile(tmp_path / "x.xlsx", "a") as archive:
        archive.writestr("xl/padding.xml", "x")
        archive.getinfo("xl/padding.xml").file_size = 10**10
    assert "which is the limit" in str(refusal(tmp_path / "x.xlsx"))


@pytest.mark.parametrize("plaintext_footer", [False, True])
def test_encrypted_parquet(plaintext_footer, tmp_path):
    class Keys(encryption.KmsClient):
        def wrap_key(self, key, _):
            return key.hex()

    keys = encryption.EncryptionConfiguration(
        footer_key="a", column_keys={"b": ["leiden"]}, plaintext_footer=plaintext_footer
    )
    factory = encryption.CryptoFactory(lambda _: Keys())
    properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), keys)
    FEW.to_parquet(tmp_path / "x.parquet", encryption_properties=properties)
    assert "encrypted" in str(refusal(tmp_path / "x.parquet", "leiden"))


def test_other_contents_keep_their_advice(tmp_path):
    np.savez(tmp_path / "x.npz", labels=[1, 2])
    assert "Zarr" in str(refusal(tmp_path / "x.npz"))
    with h5py.File(tmp_path / "x.loom", "w") as file:
        file["matrix"] = [1]
    assert "Export" in str(refusal(tmp_path / "x.loom"))
    FEW.to_parquet(tmp_path / "x.parquet", compression="brotli")
    assert "BROTLI" in str(refusal(tmp_path / "x.parquet"))
    assert "another kind" in str(refusal(tmp_path / "x.parquet", layout="workbook"))
    assert "another kind" in str(refusal(b"a,1\nb,1\n", layout="parquet"))
    assert ps.read(b"PARENT,cluster\na,1\nb,1\n").ids == ["a", "b"]


def graphml(body):
    key = '<key id="c" for="node" attr.name="club"><default>red</default></key>'
    return f"<!-- <gexf> -->\n<graphml>{key}\n<graph>\n{body}</graph></graphml>".encode()


def test_a_graph_has_defaults_and_gaps(tmp_path):
    nodes = '<node id="a"/><node id="b"><data key="c"><![CDATA[<]]>&#233;</data></node><node id="c"/>'
    assert ps.read(graphml(nodes)).labels == ["red", "<é", "red"]
    graph = nx.Graph()
    graph.add_nodes_from([("a", {"club": 1}), ("b", {}), ("c", {"club": 1.0}), ("d", {"club": "x"})])
    nx.write_graphml(graph, tmp_path / "x.graphml")
    assert ps.read(tmp_path / "x.graphml").labels == ["1", None, "1", "x"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<node id="a"><graph><node id="b"/></graph></node>', "inside it"),
        ("</graph><graph>", "second graph"),
        ("<node/>", "no id"),
        ('<node id="a"><data key="c">&bomb;</data></node>', "entity"),
        ('<node id="a"><data key="d">1</data></node>', "not declared"),
        ('<node id="a">', "not valid XML"),
        ("<a>" * 200, "nested"),
    ],
)
def test_a_graph_that_cannot_be_read(body, cause):
    error = refusal(graphml(body))
    assert cause in str(error) and error.line == 4


def test_a_lack_of_memory_raises(tmp_path):
    with h5py.File(tmp_path / "x.h5ad", "w") as file:
        file.create_dataset("obs", (10**8,), [("index", "S20"), ("leiden", "i1")], chunks=True)
    program = (
        "import resource, sys, partscore\n"
        "resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n"
        "try: partscore.read(sys.argv[1])\n"
        "except MemoryError: print('raised')"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program, tmp_path / "x.h5ad"], text=True) == "raised\n"
    )


def test_a_schema_too_deep_for_the_stack():
    # No writer goes this deep, so these are Thrift's bytes: a root, 2**17 nested groups and a leaf.
    group, leaf = b"\x35\x00\x18\x01g\x15\x02\x00", b"\x15\x02\x25\x00\x18\x01x\x00"
    schema = b"\xfc\x82\x80\x08\x48\x01r\x15\x02\x00" + group * 2**17 + leaf
    footer = b"\x15\x02\x19" + schema + b"\x16\x00\x19\x0c\x00"
    assert "nested more than" in str(refusal(b"PAR1" + footer + len(footer).to_bytes(4, "little") + b"PAR1"))
