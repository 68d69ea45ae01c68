"""Every menu entry in real Inkscape. It starts once for each document, as starting takes longer than the entries."""

import json
import os
import re
import subprocess

import pytest
from lxml import etree

from tests.plugin_inkscape.rig import document, find, overlay_text
from tests.public_icons import toolbar

PREFERENCES = """<inkscape version="1"><group id="extensions"
  org.glyphwise.fill-tooltips.bubbles="1" org.glyphwise.rate.function="print" org.glyphwise.mark.function="Throw away"
  org.glyphwise.ignore.numbers="1" org.glyphwise.fix.numbers="1-4"/></inkscape>"""
APPENDING = os.O_WRONLY | os.O_CREAT | os.O_APPEND
STEPS = {
    "opened": "select-clear",
    "checked": "org.glyphwise.check.noprefs",
    "cleared": "org.glyphwise.clear.noprefs",
    "ignored": "org.glyphwise.check.noprefs;org.glyphwise.ignore.noprefs",
    "compared": "org.glyphwise.compare.noprefs",
    "named": "org.glyphwise.name-layers.noprefs",
    "filled": "org.glyphwise.fill-tooltips.noprefs",
    "refilled": "org.glyphwise.fill-tooltips.noprefs;org.glyphwise.open-panel.noprefs",
    "rated": "select-by-id:print-icon;org.glyphwise.rate.noprefs",
    "tidied": "org.glyphwise.clear.noprefs",
    "duplicated": "select-clear;select-by-id:print-icon;org.glyphwise.rate.noprefs;select-clear;select-by-id:gw2;"
    "duplicate;select-clear;org.glyphwise.clear.noprefs",
    "marked": "select-clear;select-by-id:trash-icon;org.glyphwise.mark.noprefs",
}


FIXING = {
    "faulty": "org.glyphwise.check.noprefs",
    "fixed": "org.glyphwise.fix.noprefs;org.glyphwise.check.noprefs",
    "swapped": "select-by-id:odd0;org.glyphwise.rate.noprefs;org.glyphwise.use-reference.noprefs",
}
FAULTS = [{"name": "upload"}, {"size": 27}, {"dy": 4}, {"colour": "#ccd"}]
ROWS = [
    {"Search": "search", "Edit": "pencil", "Download": "download", "Print": "printer", "Settings": "settings"},
    ["house", "calendar", "folder", "mail", "bell"],
    ["camera", "map-pin", "trash", "lock", "heart"],
    ["phone", "scissors", "flag", "globe", "bookmark"],
]


@pytest.fixture(scope="module")
def after(extension, desktop_svg):
    """The document as Inkscape saved it after each step, and under "link" what the browser was given."""
    saved = in_inkscape(extension, desktop_svg.read_bytes(), STEPS)
    return {**saved, "link": (extension.profile / "link.svg").read_bytes()}


@pytest.fixture(scope="module")
def after_fixing(extension):
    rows = (
        toolbar(icons, 2, y=60 + 110 * row, more=f'id="odd{row}"', **fault)
        for row, (icons, fault) in enumerate(zip(ROWS, FAULTS, strict=True))
    )
    return in_inkscape(extension, document("".join(map("".join, rows)), 'width="640" height="480"'), FIXING)


def in_inkscape(extension, svg, steps):
    folder = extension.profile
    (folder / "preferences.xml").write_text(PREFERENCES)
    (folder / "desktop.svg").write_bytes(svg)
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "Opening in existing session"\necho "$1" > {folder}/link.svg\n')
    browser.chmod(0o700)
    actions = ";".join(f"{step};export-filename:{name}.svg;export-do" for name, step in steps.items())
    # Anything on the extension's stderr would be a dialog that nobody closes, so it goes to a file instead.
    script, complaints = extension.folder / "run_glyphwise.py", folder / "stderr.txt"
    script.write_text(f"import os\nos.dup2(os.open('{complaints}', {APPENDING}), 2)\n{script.read_text()}")
    subprocess.run(
        ["xvfb-run", "-a", "timeout", "200", "inkscape", "--batch-process", f"--actions={actions}", "desktop.svg"],
        cwd=folder,
        env={**os.environ, "INKSCAPE_PROFILE_DIR": str(folder), "BROWSER": str(browser)},
        capture_output=True,
        check=True,
    )
    assert complaints.read_text() == ""
    return {name: (folder / f"{name}.svg").read_bytes() for name in steps}


def drawing_in(svg):
    """Without the view settings, which are Inkscape's own, and without our overlay."""
    parts = find(svg, "/*/*[not(self::sodipodi:namedview or @id='glyphwise-overlay')]")
    return [etree.tostring(part, method="c14n", exclusive=True) for part in parts]


def test_check_and_clear(after):
    assert "low-contrast" in overlay_text(after["checked"])
    assert not find(after["cleared"], "//*[@id='glyphwise-overlay']")
    assert drawing_in(after["cleared"]) == drawing_in(after["checked"]) == drawing_in(after["opened"])


def test_ignore_finding(after):
    before, now = (json.loads(find(after[step], "//@glyphwise:run")[0])["findings"] for step in ("checked", "ignored"))

    assert len(now) == len(before) - 1


def test_compare_icon_set(after):
    assert "confusable pair" in overlay_text(after["compared"])


def test_name_layers(after):
    assert find(after["named"], "//*[@id='g2264']/@inkscape:label") == ["filter icon"]


def test_fill_tooltips(after):
    text, shadow = (find(after["filled"], f"string(//*[@id='tooltip-{part}'])").strip() for part in ("text", "shadow"))

    assert text == shadow and text.startswith("Delete")
    assert find(after["filled"], "//*[@id='g2264']/*[1][self::svg:title]")
    assert find(after["filled"], "//*[@id='glyphwise-tooltips']/*[@glyphwise:tooltip-for='g2264']")
    assert drawing_in(after["refilled"]) == drawing_in(after["filled"])


def test_open_panel(after, settings):
    assert re.fullmatch(rf"http://[\w.]+:{settings.port}/#ticket=\S+\n", after["link"].decode())
    assert settings.key not in after["link"].decode()


def test_rate_icon(after):
    assert "As “print”" in overlay_text(after["rated"])


def test_clear_keeps_a_duplicate_and_nothing_else(after):
    drawn = "//*[@inkscape:label='Drawn on the Glyphwise layer']/*/*"

    assert [len(find(after[step], drawn)) for step in ("tidied", "duplicated")] == [0, 1]


def test_set_function_or_name(after):
    assert json.loads(find(after["marked"], "//*[@id='trash-icon']/@glyphwise:marks")[0])["function"] == "Throw away"


def test_fix_finding(after_fixing):
    before, now = (
        json.loads(find(after_fixing[step], "//@glyphwise:run")[0])["findings"] for step in ("faulty", "fixed")
    )

    assert sorted(finding["rule"] for finding in before) == ["low-contrast", "near-miss", "odd-size", "off-line"]
    assert now == []


def test_insert_or_swap_reference(after_fixing):
    assert re.search(r"Swapped 1 icon for \S*print", overlay_text(after_fixing["swapped"]))
