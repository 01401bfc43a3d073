"""The manual lists what there is: the catalogue's measures, and its own pages."""

import partscore as ps
from corpus import ROOT


def line(measure):
    low, high = ("" if bound is None else f"{bound:g}" for bound in (measure.lower, measure.upper))
    traits = [
        f"{low} to {high}" if low and high else f"from {low}" if low else f"up to {high}",
        "symmetric" * measure.symmetric,
        "chance-corrected" * measure.chance_corrected,
    ]
    cells = [
        f"`{measure.id}`",
        f"`{measure.formula}`",
        ", ".join(filter(None, traits)),
        measure.meaning,
        measure.citation,
    ]
    return f"| {' | '.join(cells)} |"


def tables():
    families = dict.fromkeys(measure.family for measure in ps.measures())
    header = "| Measure | Formula | Range | Meaning | Source |\n|---|---|---|---|---|"
    rows = {
        family: "\n".join(line(measure) for measure in ps.measures() if measure.family == family)
        for family in families
    }
    return "\n\n".join(f"### {family}\n\n{header}\n{rows[family]}" for family in families)


def test_the_measures_page_lists_the_catalogue():
    assert tables() in (ROOT / "docs" / "measures.md").read_text("utf-8"), f"it should hold:\n\n{tables()}"


def test_the_readme_counts_the_measures():
    assert f"pair F1 and {len(ps.measures()) - 4} more" in (ROOT / "README.md").read_text("utf-8")


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"](docs/{page.name}" not in readme] == []
