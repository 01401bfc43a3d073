"""Runs the rows and prints them as Markdown."""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from . import arrays, containers, corners, covers, forms, growth, interfaces, report, samples, sweeps
from .timing import Limit, Row, Times

_SECTIONS: dict[str, Callable[[], Iterable[Row | Limit]]] = {
    "Shapes": arrays.by_shape,
    "Sizes": arrays.by_size,
    "Input forms": forms.by_form,
    "Measure families": arrays.by_family,
    "Many runs": arrays.batches,
    "A sample as ground truth": samples.estimates,
    "Covers": covers.rows,
    "Pairs and hierarchies": sweeps.sweeps,
    "Files": interfaces.files,
    "Binary files": containers.rows,
    "Memory for a binary file": containers.limits,
    "Other runtimes and the command line": interfaces.runtimes,
    "Beyond the four scores": arrays.extras,
    "Single calls, items, weights and images": corners.rows,
    "Other calls and forms": corners.limits,
    "Growth": growth.growth,
    "Growth of a sweep": sweeps.growth,
}
_PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
_MARK = "<!-- Written by ./dev bench --write from here on. -->"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description="Times partscore beside its peers.")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("pattern", nargs="?", default="", help='a regular expression for "Section: work"')
    choice.add_argument("--write", action="store_true", help="put the figures in docs/benchmarks.md")
    arguments = parser.parse_args()
    lines: list[str] = []
    raced: list[tuple[Row, Times]] = []

    def emit(line: str) -> None:
        print(line, flush=True)
        lines.append(line)

    emit(report.machine())
    for section, rows in _SECTIONS.items():
        chosen = [row for row in rows() if re.search(arguments.pattern, f"{section}: {row.work}")]
        if chosen:
            emit(f"\n## {section}\n\n{report.header(chosen[0])}")
        for row in chosen:
            if isinstance(row, Row):
                raced.append((row, row.measure()))
                emit(report.row_line(*raced[-1]))
            else:
                emit(report.limit_line(row, row.measure()))
    if arguments.write:
        introduction = _PAGE.read_text("utf-8").partition(_MARK)[0]
        _PAGE.write_text("\n".join([introduction + _MARK, "", *lines, ""]), "utf-8")
        _PAGE.with_suffix(".svg").write_text(report.chart(raced), "utf-8")


main()
