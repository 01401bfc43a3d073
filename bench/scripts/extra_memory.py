"""Prints the bytes that one call adds to a fresh process's peak memory. Linux only."""

import sys
from pathlib import Path

import numpy as np

import partscore


def kilobytes(field: str) -> int:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0])


call, path = sys.argv[1:]
a, b = np.load(path)
# A small call first, so that the code that it loads does not count.
eval(call, vars(partscore) | {"a": a[:100], "b": b[:100]})
before = kilobytes("VmRSS")
eval(call, vars(partscore) | {"a": a, "b": b})
print(1024 * (kilobytes("VmHWM") - before))
