"""Draws a picture's shapes with matplotlib. Only a call that needs it imports this."""

import os
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.text import Text

_PIXELS_AN_INCH = 96
_POINTS_AN_INCH = 72
_PNG_DPI = 3 * _PIXELS_AN_INCH
_STEPS = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
_ANCHORS: dict[str, Literal["left", "center", "right"]] = {
    "start": "left",
    "middle": "center",
    "end": "right",
}
# Fonts have no glyphs for the marks that isolate right-to-left text.
_ISOLATES = {0x2068: None, 0x2069: None}


class _Scaler(Artist):
    """Keeps text and lines in proportion to the picture, whatever size the axes take. It is drawn first."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax
        self.sizes: list[tuple[Text | PathPatch, float]] = []
        self.set(zorder=-1, in_layout=False)

    def draw(self, renderer: Any) -> None:
        self.rescale()

    def rescale(self) -> None:
        (left, _), (right, _) = self._ax.transData.transform([(0, 0), (1, 0)])
        points = abs(right - left) * _POINTS_AN_INCH / self._ax.figure.dpi
        for artist, size in self.sizes:
            if isinstance(artist, Text):
                artist.set_fontsize(size * points)
            else:
                artist.set_linewidth(size * points)


def _path(steps: list[dict[str, Any]]) -> Path:
    drawn = [(point, _STEPS[step["step"]]) for step in steps for point in step["points"] or [(0, 0)]]
    return Path([point for point, _ in drawn], [code for _, code in drawn])


def _text(shape: dict[str, Any], colour: str) -> Text:
    x, y = shape["at"]
    return Text(
        x,
        y,
        shape["text"].translate(_ISOLATES),
        color=colour,
        fontweight="bold" if shape["is_bold"] else "normal",
        horizontalalignment=_ANCHORS[shape["anchor"]],
        verticalalignment="baseline",
        rotation=shape["angle"],
        rotation_mode="anchor",
        parse_math=False,
        usetex=False,
        clip_on=False,
        in_layout=False,
        zorder=1,
    )


def _artist(shape: dict[str, Any], colour: str) -> tuple[Any, float | None]:
    """The artist, and the size in pixels of its font or line."""
    if shape["kind"] == "text":
        return _text(shape, colour), shape["size"]
    if shape["kind"] == "line":
        width = shape["width"]
        # matplotlib measures dashes in line widths.
        dashes = (0, [length / width for length in shape["dashes"]]) if shape["dashes"] else "solid"
        line = PathPatch(
            _path(shape["path"]), fill=False, edgecolor=colour, linestyle=dashes, joinstyle="round"
        )
        return line, width
    fill = {"facecolor": colour, "alpha": shape["opacity"], "linewidth": 0}
    if shape["kind"] == "rect":
        return Rectangle(shape["corner"], *shape["size"], **fill), None
    return PathPatch(_path(shape["path"]), **fill), None


def _inches(picture: dict[str, Any]) -> tuple[float, float]:
    width, height = picture["size"]
    return width / _PIXELS_AN_INCH, height / _PIXELS_AN_INCH


def plot(picture: dict[str, Any], ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=_inches(picture), layout="none").add_axes((0, 0, 1, 1))
    width, height = picture["size"]
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    ax.add_artist(Rectangle((0, 0), width, height, facecolor="white", linewidth=0))
    scaler = _Scaler(ax)
    for layer in picture["layers"]:
        for shape in (shape for mark in layer["marks"] for shape in mark["shapes"]):
            artist, size = _artist(shape, layer["colour"])
            ax.add_artist(artist)
            if size is not None:
                scaler.sizes.append((artist, size))
    ax.add_artist(scaler)
    scaler.rescale()
    return ax


def save(picture: dict[str, Any], path: str | os.PathLike[str]) -> None:
    figure = Figure(figsize=_inches(picture))
    figure.set_layout_engine("none")
    plot(picture, figure.add_axes((0, 0, 1, 1)))
    figure.savefig(path, dpi=_PNG_DPI, bbox_inches=figure.bbox_inches)
