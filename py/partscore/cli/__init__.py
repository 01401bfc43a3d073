"""The ``partscore`` command."""

import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from partscore import _native
from partscore._errors import Refusal
from partscore._files import as_utf8
from partscore._picture import Picture, check_picture_path
from partscore._progress import reporting
from partscore.cli.arguments import OPTIONS, build_parser

FAILED, REFUSED = 1, 2
MOST_FAILURES = 20
# What a shell reports for a program that a closed pipe ends.
PIPE_CLOSED = 141
STANDARD_INPUT = "-"
# Files this large take long enough to read that a terminal is told.
ANNOUNCED_BYTES = 300_000_000


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    # Python would notice Ctrl-C only after a long read. There is nothing to clean up, so stop at once.
    if argv is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return REFUSED
    try:
        _check(parser, arguments)
        output, failures = _output(arguments)
        status = _print(output)
        for failure in failures[:MOST_FAILURES]:
            print(f"partscore: {failure}", file=sys.stderr)
        if len(failures) > MOST_FAILURES:
            print(f"partscore: {len(failures):,} scores fail in all.", file=sys.stderr)
        return FAILED if failures else status
    except Refusal as error:
        message = error.command_line_message or str(error)
    except MemoryError as error:
        message = f"Memory ran out. {error}".strip()
    except OSError as error:
        message = _native.printable(f"{error.filename or 'output'}: {error.strerror}.")
    print(f"partscore: error: {message}", file=sys.stderr)
    return REFUSED


def _check(parser: ArgumentParser, arguments: Namespace) -> None:
    given = vars(arguments)
    if "gt" in given and arguments.gt is None and arguments.gt_column is None:
        parser.error("give the ground truth with --gt FILE, or name its column with --gt-column")
    if arguments.command in ("pairwise", "difference") and len(arguments.measure) > 1:
        parser.error(f"{arguments.command} takes one --measure")
    taken = [path for path in [*given.get("files", ()), given.get("gt")] if path]
    for picture in filter(None, (given.get("heatmap"), given.get("flow"), given.get("curve"))):
        if os.path.realpath(picture) in map(os.path.realpath, taken):
            parser.error(f"saving a picture would overwrite {picture}")
        taken.append(picture)
        try:
            check_picture_path(picture)
        except ModuleNotFoundError as error:
            parser.error(str(error))


def _output(arguments: Namespace) -> tuple[str, list[str]]:
    """What to print, and a sentence for each score that fails."""
    if arguments.command == "measures":
        return _native.write_catalogue(arguments.format), []
    measures, gates = getattr(arguments, "measure", []), getattr(arguments, "fail_under", [])
    if arguments.command == "sweep":
        _native.Sweep.check_request(measures, arguments.format)
    else:
        _native.check_request(measures, gates, arguments.format)
    study, measure, failures = _read(arguments), next(iter(measures), None), []
    with reporting(None) as progress:
        if arguments.command == "score":
            ranking = study.rank(measures, progress, intervals=arguments.intervals)
            output, failures = study.write_ranking(ranking, arguments.format), study.failures(ranking, gates)
            _save(arguments.curve, ranking.curve)
        elif arguments.command == "pairwise":
            _save(arguments.flow, partial(study.flow, progress=progress))
            matrix = study.pairwise(measure, progress)
            output = matrix.write(arguments.format)
            _save(arguments.heatmap, matrix.heatmap)
        elif arguments.command == "difference":
            output = study.write_difference(measure, arguments.confidence, arguments.format)
        elif arguments.command == "sweep":
            output = _sweep(study, arguments)
        else:
            output = _explain(study, arguments)
    # The text format has them in view already.
    for warning in study.warnings() if arguments.format != "text" else ():
        print(warning, file=sys.stderr)
    return output, failures


def _save(path: str | None, draw: Callable[..., tuple[str, dict[str, Any]]]) -> None:
    if path is not None:
        Picture(*draw(width=None)).save(path)


def _explain(study: _native.Study, arguments: Namespace) -> str:
    comparison = study.compare()
    _save(arguments.heatmap, partial(comparison.heatmap, group=None))
    _save(arguments.flow, partial(comparison.flow, group=None))
    return study.write_explanation(comparison, arguments.top, arguments.format)


def _sweep(study: _native.Study, arguments: Namespace) -> str:
    sweep = _native.Sweep(study, arguments.measure)
    _save(arguments.curve, sweep.curve)
    return sweep.write(arguments.format)


def _read(arguments: Namespace) -> _native.Study:
    given = {option["name"]: getattr(arguments, option["name"], None) for option in OPTIONS}
    options = {name: value for name, value in given.items() if value is not None}
    paths, gt = arguments.files, getattr(arguments, "gt", None)
    # A column of the first file needs no second copy of it.
    has_gt = gt is not None and not (gt == paths[0] and "gt_column" in options)
    paths = [*paths, gt] if has_gt else paths
    piped = ("standard input", sys.stdin.buffer.read()) if STANDARD_INPUT in paths else ("", b"")
    sources = [piped if path == STANDARD_INPUT else (as_utf8(path), path) for path in paths]
    size = sum(os.path.getsize(path) for path in paths if os.path.isfile(path))
    if size > ANNOUNCED_BYTES and sys.stderr.isatty():
        print(f"Reading {size / 1e6:,.0f} MB...", file=sys.stderr)
    truth = sources.pop() if has_gt else None
    return _native.Study.of_files(
        sources,
        truth,
        options,
        together=True,
        one_run=arguments.command == "explain" or "by" in options,
        for_sweep=arguments.command == "sweep",
    )


def _print(output: str) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        print(output, end="", flush=True)
    except OSError as error:
        # Python would flush again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        raise
    return 0
