"""Designs with their icons' roles: web pages by their DOM, Android screens by their views, mockups as labelled."""

import json
from collections.abc import Iterator
from dataclasses import replace
from math import dist
from pathlib import Path
from typing import Any

from companion_server.detection.layer_index import LARGEST_BUTTON_PX
from companion_server.layout.place import Place
from companion_server.layout.role_evidence import kind_of_drawing
from companion_server.results.review import Role
from model_export.roles.designs import Design, KnownIcon
from model_export.roles.seeing import box_of, seen

ANDROID_BARS = (0.0375, 0.925)
"""Where the status bar ends and the navigation keys begin, as fractions of a Rico screen."""
_NOT_JUDGED = ("logo", "form", "star", "tick")
"""A logo may be a link and a tick a checkbox, but there is nothing to say of their drawings."""


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def web_pages(folder: Path, kept: Path, *, pixels_only: bool = False) -> Iterator[Design]:
    """Of a template's sidebar and all else that repeats, only the first two have a known role."""
    met: dict[tuple[Any, ...], int] = {}
    for row in _rows(folder / "labels.jsonl"):
        boxes = None if pixels_only else [icon["box"] for icon in row["icons"]]
        design = seen(folder / row["file"], kept, pixels_only=pixels_only, icons=boxes)
        icons = []
        for icon in design.icons:
            at_icon = (one for one in row["icons"] if box_of(one["box"], design.scene).holds(*icon.box.centre))
            if truth := next(at_icon, None):
                key = (row["template"], truth["name"], truth["label"], truth["role"], icon.drawing)
                met[key] = met.get(key, 0) + 1
                if met[key] <= 2:
                    icon = replace(icon, roles=_roles_on_page(truth, icon), label=truth["label"] or "")
            icons.append(icon)
        yield replace(design, icons=icons)


def _roles_on_page(truth: dict[str, Any], icon: KnownIcon) -> tuple[Role, ...]:
    """A picture does not show what can be pressed, so the icon of a heading may as well be called labelled."""
    role, kind, label = truth["role"], kind_of_drawing(icon.drawing), truth["label"] or ""
    if truth["dimmed"] or (role == "decoration" and kind in ("onward", "dropdown")):
        return ("decoration",)
    if role != "decoration":
        is_count = role == "control" and label
        return (role, "decoration") if kind in _NOT_JUDGED or is_count else (role,)
    may_be_labelled = not label or label[0].isalpha()
    return ("decoration", "labelled") if may_be_labelled else ("decoration",)


def android_screens(folder: Path, kept: Path) -> Iterator[Design]:
    for row in _rows(folder / "labels.jsonl"):
        if "tree" in row:
            design = seen(folder / row["file"], kept)
            places = zip(design.icons, design.places(), strict=True)
            yield replace(design, icons=[replace(icon, roles=_roles_on_android(place)) for icon, place in places])


def _roles_on_android(place: Place) -> tuple[Role, ...]:
    """Only where the views leave no doubt: the rows of a list seldom say that they are clickable."""
    if not ANDROID_BARS[0] < place.icon.box.centre[1] / place.index.scene.height < ANDROID_BARS[1]:
        return ("decoration",)
    views = (view for view in place.index.surfaces_under(place.icon.box) if view.clickable)
    view, kind = next(views, None), kind_of_drawing(place.icon.drawing)
    if view is None or kind in _NOT_JUDGED or place.shaded or place.px(view.box.height) > LARGEST_BUTTON_PX:
        return ()
    texts = [inner for inner in view.walk() if inner.visible and inner.text.strip()]
    if not texts:
        is_alone = place.px(view.box.width) <= 2 * LARGEST_BUTTON_PX and (not place.label or kind in ("back", "menu"))
        return ("control",) if is_alone else ()
    if kind in ("onward", "dropdown"):
        return ("decoration",)
    return ("labelled",) if texts == [place.label] and not place.is_beside_value else ()


def mockups(folder: Path, kept: Path) -> Iterator[Design]:
    """mockups.jsonl gives the centres of each file's icons under the roles that are right for them."""
    for row in _rows(Path(__file__).with_name("mockups.jsonl")):
        design = seen(folder / row["file"], kept)
        known = [(centre, tuple(roles.split())) for roles, centres in row["centres"].items() for centre in centres]
        icons = [
            replace(icon, roles=next((roles for at, roles in known if dist(at, icon.box.centre) <= 4), ()))
            for icon in design.icons
        ]
        yield replace(design, icons=icons)
