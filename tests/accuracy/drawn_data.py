"""Draws a small data folder, in the layout that `scripts/accuracy` reads."""

import csv
import json
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from accuracy.faults import screenshot
from accuracy.measures import MEASURES
from tests.accuracy.artwork import CASES, FAMILIES, SUBJECTS, Glyph
from tests.accuracy.layouts import DARK, LAYOUTS, LIGHT, grid

FUNCTIONS = ("add", "archive", "copy", "delete", "download", "edit", "filter", "print", "search", "share", "upload")


def draw(data):
    _named_icons(data / MEASURES["mockups"].part, data / MEASURES["screens"].part)
    _icons_by_function(data / MEASURES["functions"].part)
    _pairs(data / MEASURES["pairs"].part)
    _planted_faults(data / MEASURES["faults"].part)
    _write(data / MEASURES["tips"].part, Path(__file__).with_name("tips.csv").read_text(encoding="utf-8"))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _write_labels(folder, lines):
    _write(folder / "labels.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))


def _screens():
    for name, screen in CASES["screens"].items():
        controls = {label: Glyph(screen["family"], subject) for label, subject in screen["controls"].items()}
        yield name, screen, LAYOUTS[screen["layout"]], DARK if screen.get("dark") else LIGHT, controls


def _pages_of_icons():
    """Each as its name, SVG, size, icons and their centres."""
    for name, _, layout, theme, controls in _screens():
        centres = [layout.slot(index) for index in range(len(controls))]
        yield name, layout.draw(name.title(), controls, theme), layout.size, controls.values(), centres
    looks = (("lucide", "outline", 16, LIGHT), ("tabler", "outline", 20, DARK), ("heroicons", "solid", 24, LIGHT))
    for family, style, size_px, theme in looks:
        glyphs = [Glyph(family, subject, style, size_px) for subject in SUBJECTS]
        svg, size, centres = grid(glyphs, theme)
        yield family, svg, size, glyphs, centres


def _named_icons(drawings, screenshots):
    lines = []
    screenshots.mkdir(parents=True)
    for name, svg, (width, height), glyphs, centres in _pages_of_icons():
        _write(drawings / f"{name}.svg", svg)
        (screenshots / f"{name}.png").write_bytes(screenshot(drawings / f"{name}.svg"))
        icons, unnamed = [], []
        for glyph, (x, y) in zip(glyphs, centres, strict=True):
            half = glyph.size_px / 2
            box = [(x - half) / width, (y - half) / height, (x + half) / width, (y + half) / height]
            if glyph.subject in SUBJECTS:
                icons.append({"box": box, "names": glyph.names()})
            else:
                unnamed.append(box)
        lines.append((name, {"icons": icons, "ignore": unnamed}))
    for folder, suffix in (drawings, "svg"), (screenshots, "png"):
        _write_labels(folder, ({"file": f"{name}.{suffix}", **line} for name, line in lines))


def _icons_by_function(folder):
    for function in FUNCTIONS:
        for family in FAMILIES:
            _write(folder / function / f"{family}.svg", Glyph(family, function).svg())
        _write(folder / function / "solid.svg", Glyph("heroicons", function, "solid").svg())


def _pairs(folder):
    rows, drawings = [("label", "shipped", "decoy")], {}
    for family, (label, subjects) in zip(cycle(FAMILIES), CASES["pairs"].items()):
        drawn = {f"{family}:{subject}": Glyph(family, subject).svg() for subject in subjects}
        rows.append((label, *drawn))
        drawings |= drawn
    _write(folder / "icons.json", json.dumps(drawings))
    with (folder / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def _faults(screen, controls, turn):
    """Each as its kind, the label at fault, what is drawn there, and the labels that it clashes with."""
    family = screen["family"]
    label, subject = screen["wrong"]
    yield "wrong-icon", label, Glyph(family, subject), []
    label, other = screen["same"]
    yield "same-icon", label, controls[other], [other]
    crafts = {
        "other-family": {"family": "tabler"} if family == "heroicons" else {"family": "heroicons", "style": "solid"},
        "stroke": {"weight": (0.5, 1.6)[turn % 2]},
        "size": {"size_px": (32, 17)[turn // 2 % 2]},
        "off-line": {"drift_px": (5, -4)[turn % 2]},
    }
    if "alike" in screen:
        label, subject, other = screen["alike"]
        yield "look-alike", label, Glyph(family, subject), [other]
        crafts["contrast"] = {"opacity": 0.25}
    labels = [label for label, glyph in controls.items() if glyph.subject in SUBJECTS]
    for index, (kind, change) in enumerate(crafts.items(), turn):
        label = labels[index % len(labels)]
        yield kind, label, replace(controls[label], **change), []


def _planted_faults(folder):
    lines = []
    for turn, (name, screen, layout, theme, controls) in enumerate(_screens()):
        slots = {label: layout.slot(index) for index, label in enumerate(controls)}
        for label, glyph in controls.items():
            _write(folder / name / "icons" / f"{label}.svg", glyph.svg())
        versions = {"clean": (controls, [])}
        for kind, label, glyph, others in _faults(screen, controls, turn):
            fault = {"kind": kind, "at": slots[label], "with": [slots[other] for other in others]}
            versions[kind] = (controls | {label: glyph}, [fault | {"labelled": bool(layout.label)}])
        for version, (drawn, faults) in versions.items():
            file = f"{name}/{version}.svg"
            _write(folder / file, layout.draw(name.title(), drawn, theme))
            lines.append({"file": file, "clean": f"{name}/clean.svg", "icons": len(drawn), "faults": faults})
    _write_labels(folder, lines)
