"""Saved pictures, as other programs draw them."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import cairosvg
import matplotlib
import numpy as np
import pytest
import resvg_py
from matplotlib.figure import Figure
from PIL import Image

import partscore as ps

BLUE, ORANGE, LINE_BLUE = (0x56, 0xB4, 0xE9), (0xE6, 0x9F, 0x00), (0x00, 0x72, 0xB2)
TRUTH = [item // 30 for item in range(120)]
RUNS = {str(k): [item * k // 120 for item in range(120)] for k in (2, 3, 4, 8)}
RESULT = ps.compare(RUNS["2"], gt=TRUTH)
PAIRS = ps.Hierarchy.from_pairs([(0, 1), (2, 3), (1, 2)], [0.9, 0.8, 0.3])


def on_white(colour, opacity):
    return tuple(255 + (channel - 255) * opacity for channel in colour)


# Each picture, and colours that must fill some of it.
PICTURES = {
    "heatmap": (RESULT.heatmap(), [BLUE, ORANGE]),
    "flow": (RESULT.flow(), [on_white(BLUE, 0.75), on_white(ORANGE, 0.75)]),
    "runs": (ps.flow(RUNS), [on_white(BLUE, 0.75), on_white(ORANGE, 0.75)]),
    "matrix": (ps.pairwise(RUNS).heatmap(), [BLUE]),
    "ranking": (ps.compare_many(RUNS, gt=TRUTH).curve(), [LINE_BLUE]),
    "sweep": (ps.sweep(PAIRS, gt=[0, 0, 1, 1], measures="ari").curve(), [LINE_BLUE]),
}


def saved(picture, path):
    picture.save(path)
    return path.read_bytes()


def by_resvg(picture, folder):
    svg, fonts = saved(picture, folder / "a.svg").decode(), [matplotlib.get_data_path() + "/fonts/ttf"]
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_dirs=fonts))


def by_cairo(picture, folder):
    return cairosvg.svg2png(bytestring=saved(picture, folder / "a.svg"))


def by_matplotlib(picture, folder):
    return saved(picture, folder / "a.png")


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)


def share(image, colour):
    return (np.abs(image - colour).max(axis=2) < 3).mean()


@pytest.mark.parametrize("render", [by_resvg, by_cairo, by_matplotlib])
@pytest.mark.parametrize("name", PICTURES)
def test_a_saved_picture_has_its_colours(name, render, tmp_path):
    picture, colours = PICTURES[name]
    image = pixels(render(picture, tmp_path))
    assert share(image, (255, 255, 255)) > 0.2 and share(image, (0, 0, 0)) < 0.01
    assert all(share(image, colour) > 0.001 for colour in colours)


@pytest.mark.parametrize("render", [by_resvg, by_cairo, by_matplotlib])
def test_each_cell_is_where_the_svg_says(render, tmp_path):
    root, image = ElementTree.fromstring(RESULT.heatmap().svg), pixels(render(RESULT.heatmap(), tmp_path))
    scale = image.shape[1] / float(root.get("width"))
    corners = [cell[1].attrib for cell in root.iter() if cell.get("data-count")]
    found = [
        tuple(image[int((float(at["y"]) + 5) * scale), int((float(at["x"]) + 5) * scale)]) for at in corners
    ]
    assert found == [BLUE, BLUE, ORANGE, ORANGE]


@pytest.mark.parametrize("render", [by_resvg, by_matplotlib])
def test_the_heading_is_drawn_with_only_a_common_linux_font(render, tmp_path):
    image = pixels(render(RESULT.heatmap(), tmp_path))
    assert (image[: len(image) // 8].max(axis=2) < 128).mean() > 0.01


def test_a_plot_scales_its_text_and_takes_labels_as_they_are(tmp_path):
    picture, sizes = ps.compare(["$a^$", r"$\nope$"], gt=[0, 1]).heatmap(), []
    for inches in 3, 6:
        figure = Figure(figsize=(inches, inches))
        ax = figure.add_subplot()
        assert picture.plot(ax) is ax
        figure.savefig(io.BytesIO())
        sizes += [text.get_fontsize() for text in ax.texts if text.get_text() == "$a^$"]
    assert sizes[1] == pytest.approx(2 * sizes[0])
    assert saved(picture, tmp_path / "a.pdf").startswith(b"%PDF")
    with pytest.raises(ps.InputError, match="only SVG"):
        ps.Picture(picture.svg).plot()


def run(folder, arguments, before=""):
    (folder / "t.csv").write_text(
        "id,a,b,truth\n" + "".join(f"i{at},{at // 3},{at // 6},{at // 4}\n" for at in range(12))
    )
    script = f"import sys\n{before}\nfrom partscore.cli import main\nsys.exit(main({arguments.split()!r}))"
    return subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True)


def test_the_command_line_saves_by_suffix(tmp_path):
    assert run(tmp_path, "pairwise t.csv --column a --column b --heatmap m.png --flow f.svg").returncode == 0
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")
    assert "Flow diagram" in (tmp_path / "f.svg").read_text()
    refused = run(tmp_path, "explain absent.csv --gt-column truth --heatmap m.gif")
    assert refused.returncode == 2 and ".svg, .png or .pdf" in refused.stderr


def test_only_png_and_pdf_need_matplotlib(tmp_path):
    command, without = (
        "score t.csv --column a --gt-column truth --curve c",
        "sys.modules['matplotlib'] = None",
    )
    assert run(tmp_path, command + ".svg", without).returncode == 0
    refused = run(tmp_path, command + ".pdf", without)
    assert refused.returncode == 2 and "pip install matplotlib" in refused.stderr


@pytest.mark.parametrize(
    ("command", "pictures"),
    [
        ("score t.csv --column a --gt-column truth", 2),
        ("score t.csv --column a --column b --gt-column truth", 3),
        ("explain t.csv --column a --gt-column truth", 2),
        ("pairwise t.csv --column a --column b", 1),
        ("difference t.csv --column a --column b --gt-column truth", 0),
        ("measures", 0),
    ],
)
def test_every_command_writes_html(command, pictures, tmp_path):
    page = run(tmp_path, command + " --format html").stdout
    assert page.startswith("<!doctype html>") and page.count("<svg") == pictures and "<table" in page
