"""Python on emulated aarch64 wrote the bits that native Python wrote, both earlier in this run.

Only `./dev test platforms` writes both files, so this one has a name that pytest does not collect by itself.
"""

import json

import corpus
import reference


def written(name):
    return (
        json.loads((corpus.ROOT / folder / name).read_text("utf-8")) for folder in ("target/arm", "target")
    )


def test_every_measure_has_the_native_bits():
    arm, native = (
        {
            (case["name"], measure): bits
            for case in cases
            for measure, bits in corpus.bits(case["scores"]).items()
        }
        for cases in written("reference.json")
    )
    assert {name for name, _ in arm} == {case["name"] for case in reference.cases()}
    assert arm == native


def test_sweeps_have_the_native_bits():
    arm, native = ([text.splitlines() for text in texts] for texts in written("reference.sweeps"))
    assert arm
    assert arm == native
