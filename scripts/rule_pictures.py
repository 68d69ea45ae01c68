"""Remakes the pictures of docs/rules.md: `python -m scripts.rule_pictures`.

Each is a small mockup with icons of our own drawing. The real check runs on it, and what its rule finds is outlined.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from companion_server.edits.markers import LOOKS
from companion_server.results.review import Review
from companion_server.tasks.team_file import load_team
from tests.drawing import checked, findings, plate, text
from tests.rating.glyphs import GLYPHS, saved

FOLDER = Path(__file__).parents[1] / "docs" / "images" / "rules"
WIDTH_PX = 260
LIBRARY = {"home": "home", "mail": "mail", "files": "folder", "history": "clock"}
"""Each file's name, with its drawing."""
WITH_LIBRARY = 'icons_folder = "icons"'
RETIRING = "icons.history.deprecated = true"

DRAWINGS = GLYPHS | {"funnel": "M3.5 4.5h17l-6.5 8.5v5.5l-4 2v-7.5z"}
PLACES = {"Home": "home", "Mail": "mail", "Files": "folder"}
TOOLS = ("home", "mail", "folder", "clock", "lock")


class Mockup(NamedTuple):
    parts: Sequence[str]
    height_px: int = 72
    team_file: str = ""
    notes: str = ""
    """Added after the check, to show what a design does not: its titles and its layers' names."""


def icon(
    name: str,
    x: float,
    y: float,
    *,
    size: float = 24,
    stretch: float = 1,
    stroke: float = 2,
    colour: str = "#344054",
    title: str = "",
    layer: str = "",
) -> str:
    """Centred on the point."""
    scale = f"{size * stretch / 24:.3g} {size / 24:.3g}"
    return (
        f'<g id="{layer or f"g{x:.0f}{y:.0f}"}" transform="translate({x} {y}) scale({scale}) translate(-12 -12)">'
        f'{title and f"<title>{title}</title>"}<path d="{DRAWINGS[name]}" fill="none" stroke="{colour}" '
        f'stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round"/></g>'
    )


def toolbar(name: str = "folder", y: float = 36, **change: Any) -> list[str]:
    """Five icons in a row. The arguments describe the middle one."""
    row = [icon(tool, 42 + 44 * place, 36) for place, tool in enumerate(TOOLS)]
    return [*row[:2], icon(name, 130, y, **change), *row[3:]]


def sidebar(places: dict[str, str], team_file: str = "", **change_of_last: Any) -> Mockup:
    """`places` maps labels to drawings."""
    rows = [
        icon(name, 36, 28 + 38 * row, **(change_of_last if row == len(places) - 1 else {}))
        + text(label, 60, 33 + 38 * row)
        for row, (label, name) in enumerate(places.items())
    ]
    return Mockup(rows, 18 + 38 * len(rows), team_file, _library_beside(team_file) if team_file else "")


def titled(titles: dict[str, str]) -> Mockup:
    """`titles` maps drawings to their tooltips."""
    placed = [(title, name, WIDTH_PX // 2 - 45 + 90 * place) for place, (name, title) in enumerate(titles.items())]
    parts = [icon(name, x, 30, title=title) for title, name, x in placed]
    return Mockup(parts, 80, notes="".join(_note(f"“{title}”", x, 66) for title, _, x in placed))


def tooltip(words: str, x: int, y: int) -> str:
    """A bubble that points up at the point."""
    width = 7 * len(words) + 18
    return (
        f'<g id="tooltip-{x}" fill="#fff">{plate(x - width / 2, y + 5, width, 24, "#222")}'
        f'<path d="M{x - 5} {y + 5}l5-5 5 5z" fill="#222"/>{text(words, x, y + 21, "middle", 12)}</g>'
    )


def _note(words: str, x: float, y: float, anchor: str = "middle") -> str:
    return f'<g fill="#667085">{text(words, x, y, anchor, 11)}</g>'


def _library_beside(team_file: str) -> str:
    retired = '<path d="M166 112h66" stroke="#667085"/>' if RETIRING in team_file else ""
    rows = (
        icon(drawing, 178, 46 + 22 * row, size=16, layer=f"library-{name}") + _note(name, 193, 50 + 22 * row, "start")
        for row, (name, drawing) in enumerate(LIBRARY.items())
    )
    return plate(160, 6, 94, 120, "#f2f4f7") + _note("Your library", 207, 24) + "".join(rows) + retired


MOCKUPS = {
    "not-in-library": sidebar(PLACES | {"Files": "star"}, WITH_LIBRARY),
    "wrong-library-icon": sidebar(PLACES | {"Files": "clock"}, WITH_LIBRARY),
    "deprecated-icon": sidebar({"Home": "home", "Mail": "mail", "History": "clock"}, f"{WITH_LIBRARY}\n{RETIRING}"),
    "altered-icon": sidebar(PLACES, WITH_LIBRARY, stretch=0.7),
    "one-icon-two-functions": sidebar({"Mail": "mail", "Delete": "delete", "Archive": "delete"}),
    "one-function-two-icons": titled({"star": "Favourite", "heart": "Favourite"}),
    "near-miss": sidebar({"Search": "search", "Sort": "funnel"}),
    "unclear-icon": sidebar({"Search": "search", "Print": "heart"}),
    "unfamiliar-icon": Mockup(toolbar("scrawl", title="Sync"), team_file='severities.unfamiliar-icon = "review"'),
    "confusable-icons": titled({"home": "Home", "dotted home": "Dashboard"}),
    "odd-size": Mockup(toolbar(size=36, stroke=1.4)),
    "off-line": Mockup(toolbar(y=42)),
    "odd-weight": Mockup(toolbar(stroke=0.9)),
    "low-contrast": Mockup(toolbar("search", colour="#c9cdd6")),
    "crowded-target": Mockup(
        [plate(99 + 21 * at, 26, 20, 20) + icon(name, 109 + 21 * at, 36, size=16) for at, name in enumerate(TOOLS[:3])]
    ),
    "missing-tooltip": Mockup([icon("search", 85, 26), tooltip("Search", 85, 42), icon("delete", 175, 26)], 84),
    "placeholder-tooltip": Mockup([icon("delete", 130, 26), tooltip("Tooltip", 130, 44)], 84),
    "echo-tooltip": Mockup(
        [plate(90, 12, 80, 30), text("Archive", 130, 32, "middle"), tooltip("Archive", 130, 46)], 88
    ),
    "inconsistent-tooltip": Mockup(
        [
            part
            for x, words in ((70, "Delete item"), (190, "Remove item"))
            for part in (icon("delete", x, 26), tooltip(words, x, 44))
        ],
        84,
    ),
    "unnamed-layer": Mockup(
        [icon("search", 85, 30, layer="search-icon"), icon("mail", 175, 30, layer="g1042")],
        80,
        notes=_note("search-icon", 85, 66) + _note("g1042", 175, 66),
    ),
}


def picture_of(rule: str) -> str:
    """The rule's mockup as SVG, with its findings outlined. Raises LookupError when there is none."""
    mockup = MOCKUPS[rule]
    review = _review_of(mockup)
    if not findings(review, rule):
        raise LookupError(f"The mockup for {rule} gives only {[finding.rule for finding in review.findings]}.")
    outlines = (
        f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" rx="4" fill="none" stroke-width="2" '
        f'stroke="{look.colour}" stroke-dasharray="{"4 3" if look.dashed else "none"}"/>'
        for finding in findings(review, rule)
        for look in [LOOKS[finding.severity]]
        for x, y, width, height in (box.grown(4) for box, _ in review.places_of(finding))
    )
    page = '<rect width="100%" height="100%" fill="#fff" stroke="#d0d5dd" stroke-width="2"/>'
    root = f'width="{WIDTH_PX}" height="{mockup.height_px}" viewBox="0 0 {WIDTH_PX} {mockup.height_px}"'
    lines = (f'<svg xmlns="http://www.w3.org/2000/svg" {root}>', page, *mockup.parts, mockup.notes, *outlines, "</svg>")
    return "".join(f"{line}\n" for line in lines if line)


def _review_of(mockup: Mockup) -> Review:
    with TemporaryDirectory() as folder:
        (icons := Path(folder, "icons")).mkdir()
        for name, drawing in LIBRARY.items():
            saved(icons, drawing, name)
        Path(folder, "glyphwise.toml").write_text(f"format = 1\n{mockup.team_file}", encoding="utf-8")
        return checked(*mockup.parts, team=load_team(Path(folder)))


def main() -> None:
    pictures = {rule: picture_of(rule) for rule in MOCKUPS}
    FOLDER.mkdir(exist_ok=True)
    for rule, picture in pictures.items():
        (FOLDER / f"{rule}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
