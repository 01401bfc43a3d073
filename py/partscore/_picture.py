"""Pictures and reports, to look at or to save."""

import os
from collections.abc import Sequence
from typing import Any

from . import _native
from ._errors import InputError

_Path = str | os.PathLike[str]


def _suffix(path: _Path, noun: str, known: Sequence[str]) -> str:
    suffix = os.path.splitext(os.fsdecode(path))[1].lower()
    if suffix not in known:
        name, choices = _native.printable(os.fsdecode(path)), f"{', '.join(known[:-1])} or {known[-1]}"
        raise InputError(f"To save a {noun}, end the file's name in {choices}, unlike {name}.")
    return suffix


def _write(path: _Path, text: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def _plotting() -> Any:
    try:
        from . import _plotting
    except ModuleNotFoundError as error:
        message = "Plots, PNG and PDF need matplotlib: pip install matplotlib. SVG needs nothing."
        raise ModuleNotFoundError(message, name=error.name) from error
    return _plotting


def check_picture_path(path: _Path) -> str:
    """The suffix of a file that a picture can be saved to."""
    suffix = _suffix(path, "picture", (".svg", ".png", ".pdf"))
    if suffix != ".svg":
        _plotting()
    return suffix


class Picture:
    """A drawing, as `heatmap`, `flow` and `curve` return it. A notebook shows it inline.

    Attributes:
        svg: Its text, for a web page.

    Examples:
        >>> ps.compare([0, 0, 1], gt=[0, 1, 1]).heatmap().save("heatmap.svg")
    """

    # A picture pickled by 0.1.0 has none.
    _shapes: dict[str, Any] | None = None

    def __init__(self, svg: str, shapes: dict[str, Any] | None = None) -> None:
        self.svg, self._shapes = svg, shapes

    def save(self, path: _Path) -> None:
        """Writes the picture to `path`, which ends in .svg, .png or .pdf. The last two need matplotlib."""
        if check_picture_path(path) == ".svg":
            _write(path, _native.plain_svg(self.svg))
        else:
            _plotting().save(self._required_shapes(), path)

    def plot(self, ax: Any = None) -> Any:
        """Draws on the matplotlib axes `ax`, or in a new figure, and returns the axes."""
        return _plotting().plot(self._required_shapes(), ax)

    def _required_shapes(self) -> dict[str, Any]:
        if self._shapes is None:
            raise InputError(
                "This picture holds only SVG. Save it as .svg, or draw it again from its result."
            )
        return self._shapes

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<an SVG picture: save it with .save(path), or read .svg>"


class Report:
    """Scores, pictures and findings as one HTML file with no script, as `report` returns it.

    Attributes:
        html: Its text.

    Examples:
        >>> ps.compare([0, 0, 1], gt=[0, 1, 1]).report().save("report.html")
    """

    def __init__(self, html: str) -> None:
        self.html = html

    def save(self, path: _Path) -> None:
        """Writes the report to `path`, which ends in .html or .htm."""
        _suffix(path, "report", (".html", ".htm"))
        _write(path, self.html)

    def _repr_html_(self) -> str:
        from html import escape

        # A frame keeps the report's style out of the notebook.
        look = "width: 100%; height: 40rem; border: 0"
        return (
            f'<div><iframe title="Report" sandbox style="{look}" srcdoc="{escape(self.html)}"></iframe></div>'
        )

    def __repr__(self) -> str:
        return "<an HTML report: save it with .save(path), or read .html>"
