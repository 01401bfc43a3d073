"""Prints the seconds that gt_metrics takes on two files of labels of one type. It also runs in Pyodide."""

import sys
import timeit
from array import array
from pathlib import Path

import partscore

partition, gt = (array(sys.argv[1], Path(path).read_bytes()) for path in sys.argv[2:])
print(min(timeit.repeat(lambda: partscore.gt_metrics(partition, gt), number=1, repeat=100)))
