"""Results as Markdown tables and a chart."""

import math
import os
import platform
import re
from html import escape
from importlib.metadata import version
from pathlib import Path

from .timing import Limit, Row, Times

_PEERS = (
    "cdlib",
    "networkit",
    "h5py",
    "python-calamine",
    "scikit-learn",
    "genieclust",
    "igraph",
    "pymocd",
    "clustering-mi",
    "er-evaluation",
    "scikit-image",
    "scipy",
    "numpy",
    "pandas",
    "polars",
)
_ROW_HEADER = "| Work | Against | partscore | Peer | Reading the arrays | Ratio | Target |"
_LIMIT_HEADER = "| Work | Measured | At most | Unit |"


def header(first: Row | Limit) -> str:
    if isinstance(first, Row):
        return f"{_ROW_HEADER}\n|---|---|--:|--:|--:|--:|--:|"
    return f"{_LIMIT_HEADER}\n|---|--:|--:|---|"


def _figure(value: float) -> str:
    return (
        f"{value:,.0f}"
        if value >= 100
        else f"{value:.0f}"
        if value >= 20
        else f"{value:.2f}"
        if value < 3
        else f"{value:.1f}"
    )


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    scale, unit = (1e6, "µs") if seconds < 1e-4 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{_figure(seconds * scale)} {unit}"


def row_line(row: Row, times: Times) -> str:
    ratio = times.peer / times.ours
    cells = [row.work, row.against, *map(_duration, (times.ours, times.peer, times.floor))]
    return _line(*cells, f"{_figure(ratio)}x", _goal(f"{row.target:g}x", ratio >= row.target))


def limit_line(limit: Limit, value: float) -> str:
    return _line(limit.work, _figure(value), _goal(f"{limit.most:g}", value <= limit.most), limit.unit)


def _goal(text: str, met: bool) -> str:
    return text if met else f"{text} **missed**"


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    peers = ", ".join(f"{name} {version(name)}" for name in _PEERS)
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()}, with {peers}."
    )


def chart(results: list[tuple[Row, Times]]) -> str:
    """Each row's ratio as a bar on a logarithmic scale, with a tick at its target."""
    left, decade, step, top = 430, 92, 17, 34
    height = top + step * len(results) + 10

    def x(ratio: float) -> float:
        return round(left + decade * math.log10(ratio), 1)

    parts = [f'<rect width="860" height="{height}" fill="#fff"/>']
    parts.append(
        '<text x="10" y="20" font-weight="bold">Times faster than the peer (a tick marks the target)</text>'
    )
    for tick in 1, 10, 100, 1000, 10_000:
        parts.append(f'<path d="M{x(tick)} {top - 6}V{height - 6}" stroke="#d9dde1"/>')
        parts.append(f'<text x="{x(tick)}" y="20" text-anchor="middle">{tick:,}x</text>')
    for at, (row, times) in enumerate(results):
        ratio, y = times.peer / times.ours, top + step * at
        colour = "#2166ac" if ratio >= row.target else "#d6604d"
        parts.append(
            f'<text x="{left - 40}" y="{y + 10}" text-anchor="end">{escape(row.work.replace("`", ""))}</text>'
        )
        parts.append(f'<path d="M{left} {y + 6}H{x(ratio)}" stroke="{colour}" stroke-width="11"/>')
        parts.append(f'<path d="M{x(row.target)} {y - 1}v14" stroke="#1c2024" stroke-width="1.5"/>')
        parts.append(f'<text x="{x(max(ratio, row.target, 1)) + 5}" y="{y + 10}">{_figure(ratio)}x</text>')
    root = f'viewBox="0 0 860 {height}" font-family="sans-serif" font-size="11" fill="#1c2024" role="img"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>\n' + "\n".join(parts) + "\n</svg>\n"
