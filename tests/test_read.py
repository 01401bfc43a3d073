"""partscore.read: sources, options, errors, and its result as an input."""

import gzip
import io
import pickle

import pytest

import partscore as ps

TABLE = b"node,cluster\n0,a\n1,a\n2,b\n"
WIDE = b"cell,k2,k3,size\nx,1,1,2\ny,1,2,2\nz,2,3,5\n"


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "données.gz"
    path.write_bytes(gzip.compress(TABLE))
    with path.open("rb") as file:
        for source in (path, str(path), file, TABLE, io.StringIO(TABLE.decode())):
            partition = ps.read(source)
            assert (partition.ids, partition.labels, len(partition)) == (["0", "1", "2"], ["a", "a", "b"], 3)


def test_it_says_how_the_file_was_read():
    partition = ps.read(TABLE)
    facts = {"layout": "table", "separator": "comma", "header": True, "id_column": "node", "items": 3}
    assert facts.items() <= partition.reading.items()
    assert 'labels from "cluster"' in repr(partition)


@pytest.mark.parametrize(
    "other", [{2: 5, 1: 7, 0: 7}, {"2": 5, "1": 7, "0": 7}, [7, 7, 5], [{2}, {0, 1}], b"0 1\n2\n"], ids=repr
)
def test_it_joins_other_inputs(other):
    other = ps.read(other) if isinstance(other, bytes) else other
    result = ps.compare(other, gt=ps.read(TABLE))
    assert (result.n, result.ari) == (3, 1)


def test_padded_ids_are_not_integers():
    with pytest.raises(ps.AlignmentError):
        ps.compare({7: 1, 8: 1}, gt=ps.read(b"id,cluster\n007,a\n008,a\n"))


@pytest.mark.parametrize("noise", ["-1", "-1.0", "-1.000000000000000000e+00"])
def test_noise_is_found_however_it_is_written(noise):
    partition = ps.read(f"{noise}\n{noise}\n1\n1\n".encode())
    assert ps.compare(partition, gt=[0, 1, 2, 2], noise="drop").n == 2


def test_missing_labels_need_a_choice():
    partition = ps.read(b"id,cluster\n0,NA\n1,\n2,b\n")
    assert partition.labels == [None, None, "b"]
    with pytest.raises(ps.ChoiceError, match="missing="):
        ps.compare(partition, gt=[0, 0, 1])


def test_options():
    assert ps.read(WIDE, "k3").labels == ps.read(WIDE, column=3).labels == ["1", "2", "3"]
    assert ps.read(WIDE, "k2", id_column="none").ids is None
    assert ps.read(b"0\n0\n1\n", header=True).labels == ["0", "1"]
    assert ps.read(b"1 2\n3 4\n", layout="clusters").ids == ["1", "2", "3", "4"]
    assert ps.read(b"type\n\xc9\n\xe9\n", encoding="latin1", case="fold").labels == ["É", "É"]
    assert ps.read(b'1:1:1 0.5 "a"\n1:2:1 0.5 "b"\n', level=2).labels == ["1:1", "1:2"]


def test_several_columns():
    runs = ps.read_columns(WIDE, "k*")
    assert {name: run.labels for name, run in runs.items()} == {"k2": ["1", "1", "2"], "k3": ["1", "2", "3"]}
    assert list(ps.read_columns(WIDE)) == ["k2", "k3"]
    assert ps.pairwise(runs, "rand").mean == pytest.approx(2 / 3)


def test_a_column_serves_as_weights():
    assert ps.compare(ps.read(WIDE, "k2"), gt=ps.read(WIDE, "k3"), weights=ps.read(WIDE, "size")).n == 9


@pytest.mark.parametrize("column", [None, "k*"])
def test_a_question_names_its_option_and_choices(column):
    with pytest.raises(ps.ChoiceError, match='column="k3"') as refusal:
        ps.read(WIDE, column)
    assert (refusal.value.option, refusal.value.choices) == ("column", ("k2", "k3"))


def test_a_fault_names_its_file_and_line(tmp_path):
    path = tmp_path / "twice.csv"
    path.write_bytes(TABLE + b"1,b\n")
    with pytest.raises(ValueError, match=r'twice\.csv, line 5: The id "1" is repeated from line 3'):
        ps.read(path)


def test_wrong_arguments(tmp_path):
    with pytest.raises(FileNotFoundError) as refusal:
        ps.read(tmp_path / "absent.csv")
    assert refusal.value.filename.endswith("absent.csv")
    with pytest.raises(TypeError, match="not list"):
        ps.read([1, 2])
    with pytest.raises(TypeError, match="gt_column"):
        ps.read(TABLE, gt_column="cluster")
    for level in ("top", 2**40, 0):
        with pytest.raises(ValueError, match="level"):
            ps.read(TABLE, level=level)


@pytest.mark.parametrize(
    ("file", "option", "value", "labels"),
    [
        (b"id,cluster\na,0.123\nb,0.456\nc,0.789\n", "literal", True, ["0.123", "0.456", "0.789"]),
        (b"id,cluster\na,1\nb,1.0\n", "case", "fold", ["1", "1"]),
        (b"label\n1\n\n1\n2\n", "blank_lines", "missing", ["1", None, "1", "2"]),
        (b"id,cluster\na,1\nb,2\na,1\n", "repeated_rows", "once", ["1", "2"]),
    ],
)
def test_an_option_answers_each_question(file, option, value, labels):
    with pytest.raises(ps.ChoiceError) as refusal:
        ps.read(file)
    assert refusal.value.option == option
    assert ps.read(file, **{option: value}).labels == labels


def test_several_columns_form_one_id():
    file = b"sample,barcode,type\ns1,AC,B\ns1,GT,T\ns2,AC,T\n"
    with pytest.raises(ps.InputError, match=r'id_column=\["sample", "barcode"\]'):
        ps.read(file, -1)
    assert ps.read(file, id_column=["sample", "barcode"]).ids == ["s1|AC", "s1|GT", "s2|AC"]


def test_it_pickles():
    copy = pickle.loads(pickle.dumps(ps.read(TABLE)))
    assert ps.compare({0: 1, 1: 1, 2: 2}, gt=copy).ari == 1
