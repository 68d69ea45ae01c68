"""What can be measured about an icon's place that bears on its role. The roles model weighs it."""

import re
import tomllib
from functools import cache
from itertools import islice
from math import log2
from pathlib import Path

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import LARGEST_BUTTON_PX
from companion_server.layout.labels import side_of
from companion_server.layout.name_hints import hints_of
from companion_server.layout.place import FAR_PARTNER_PX, NEIGHBOURHOOD_PX, TITLE_BAR_PX, Place, is_value
from companion_server.text.labels import UNREAD
from companion_server.text.lexicon import is_mostly_verb
from companion_server.text.words import words_of
from companion_server.vision.vocabulary import vocabulary

Evidence = dict[str, float]
"""Measurements by name. One that is left out counts as 0."""

WIDEST_ROW_PX = 560
STATUS_BAR_PX = 26
LARGEST_CARD_PX = (480, 240)
TILE_REACH_PX = (110, 20)
ENTRY_REACH_PX = 64
_BAD_NEWS = re.compile(r"\b(?:fail(?:ed|ure)|error|invalid|unable|(?:could|can) ?n[o'’]?t|declined|rejected)\b", re.I)
_TIME = re.compile(r"\s*\d\d?[:.]\d\d")


def evidence_of(place: Place) -> Evidence:
    parts = (_drawn, _button, _label, _line, _texts_around, _neighbours, _on_screen)
    return {name: value for part in parts for name, value in part(place).items()}


@cache
def drawings_by_kind() -> dict[str, list[str]]:
    kinds = tomllib.loads(Path(__file__).with_name("drawing_kinds.toml").read_text(encoding="utf-8"))
    listed = {name for names in kinds.values() for name in names}
    others = {name: term.decoration for name, term in vocabulary().items() if name not in listed}
    logos = [name for name, is_logo in others.items() if is_logo]
    return kinds | {"logo": logos, "thing": [name for name in others if name not in logos]}


@cache
def kind_of_drawing(drawing: str | None) -> str:
    return next((kind for kind, names in drawings_by_kind().items() if drawing in names), "unknown")


def is_beside_own_command(place: Place) -> bool:
    """Whether the label is a command that the icon depicts: a cross and "Clear error", a tick and "Approve"."""
    wording = _wording(place.label, place.drawing) if place.label else {}
    return bool(wording.get("label is a command") and wording["label says what is drawn"])


def _nearness(distance_px: float | None, half_px: float) -> float:
    """1 when touching, a half at `half_px`, and 0 when there is nothing to be near."""
    return 0.0 if distance_px is None else half_px / (half_px + max(distance_px, 0))


def _figure_among(texts: list[Layer], place: Place) -> float:
    """0 where no value is larger than body text, and 1 for a statistic's figure."""
    figure_px = max((place.px(text.font_size) for text in texts if is_value(text)), default=0)
    return min(max(figure_px - 14, 0) / 10, 1)


def _drawn(place: Place) -> Evidence:
    box, layer = place.icon.box, place.layer
    side_px = max(place.px(box.long_side), 1)
    outer = (layer, *islice(layer.ancestors(), 2)) if layer else ()
    hints = hints_of(*(one for one in outer if place.px(one.box.height) <= LARGEST_BUTTON_PX))
    return {
        f"drawn as {kind_of_drawing(place.drawing)}": 1,
        "size": log2(side_px / 16),
        "size among the others": log2(side_px / max(place.px(place.usual_side), 1)),
        "size beyond a control's": max(log2(side_px / 28), 0) * 2,
        "shaded": place.shaded,
        "has a layer": layer is not None,
        **{f"named as {hint}": 1 for hint in hints & {"artwork", "button", "indicator"}},
    }


def _button(place: Place) -> Evidence:
    """Evidence from the icon's own button, and from the row or card that it lies on."""
    box, target, index = place.icon.box, place.icon.target, place.index
    evidence: Evidence = {"in a button": 1, "size of button": log2(place.px(target.long_side) / 16)} if target else {}
    around = (surface.box for surface in index.surfaces_under(box, place.layer))
    surface = next((one for one in around if one.long_side > 1.2 * (target or box).long_side), None)
    if surface is None or place.px(surface.height) > LARGEST_CARD_PX[1]:
        return evidence
    texts = [text for text in index.texts_near(surface) if surface.holds(*text.box.centre)]
    if place.px(surface.height) <= LARGEST_BUTTON_PX:
        row, icon = index.as_read(surface), index.as_read(box)
        return evidence | {
            "on a strip": 1,
            "strip filled": min((box.width + sum(text.box.width for text in texts)) / surface.width, 1),
            "starts a strip": _nearness(place.px(icon.x - row.x), 16),
            "ends a strip": _nearness(place.px(row.right - icon.right), 16),
            "ends a field": place.ends_text_field,
        }
    if place.px(surface.width) > LARGEST_CARD_PX[0]:
        return evidence
    return evidence | {
        "on a card": 1,
        "figure on its card": _figure_among(texts, place),
        "amid a card": surface.grown(-0.4 * surface.short_side).holds(*box.centre),
    }


def _label(place: Place) -> Evidence:
    if (label := place.label) is None:
        return {}
    return {
        f"label {side_of(label.box, place.icon.box, place.index)}": 1,
        "label near": _nearness(place.px(label.box.gap(place.icon.box)), 10),
        "label large": min(max(place.px(label.font_size) - 14, 0) / 8, 1),
        "label is a value": place.is_beside_value,
        **_wording(label, place.drawing),
    }


def _wording(label: Layer, drawing: str | None) -> Evidence:
    if label.text == UNREAD:
        return {}
    words = words_of(label.text) or [""]
    term = vocabulary().get(drawing or "")
    meanings = {drawing, *term.means} if term else set()
    return {
        "label is one word": len(words) == 1,
        "label has a number": any(letter.isdigit() for letter in label.text),
        "label starts with a number": label.text.lstrip("+-−$€£( ")[:1].isdigit(),
        "label is prose": len(words) > 5,
        "label is a command": is_mostly_verb(words[0]) and len(words) <= 5 and not words[-1].endswith("ed"),
        "label is bad news": bool(_BAD_NEWS.search(label.text)),
        "label says what is drawn": not meanings.isdisjoint((words[0], " ".join(words[:2]))),
    }


def _line(place: Place) -> Evidence:
    """Evidence from the text on the icon's line, label or not."""
    box, before, index = place.icon.box, place.text_before(WIDEST_ROW_PX), place.index
    is_at_top = place.icon.screen is not None and place.px(box.centre[1] - place.icon.screen.y) <= TITLE_BAR_PX
    target = place.icon.target
    icon = index.as_read(target or box)
    strips = (index.as_read(surface.box) for surface in index.surfaces_near(box, 24 * index.density))
    return {
        "text is known": bool(place.index.texts),
        "text before": before is not None,
        "text before near": _nearness(place.px(before.box.gap(box)) if before else None, 14),
        "after a clock at the top": bool(is_at_top and before and _TIME.match(before.text)),
        "joined to a field": any(
            abs(place.px(strip.x - icon.right)) <= (2 if target else 16)
            and place.px(strip.height) <= LARGEST_BUTTON_PX < place.px(strip.width) / 2.5
            for strip in strips
            if strip.y < icon.centre[1] < strip.bottom
        ),
        "mirrors a chevron": _mirrors_chevron(place),
    }


def _texts_around(place: Place) -> Evidence:
    """Evidence that needs no surface, which screenshots lack: a tile's figure, an entry's lines, a word's letters."""
    box, index = place.icon.box, place.index
    icon, across, down = index.as_read(box), *(reach * index.density for reach in TILE_REACH_PX)
    texts = index.texts_near(Box(box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down))
    lines = [index.as_read(text.box) for text in texts]
    after = [line for line in lines if 0 <= place.px(line.x - icon.right) <= ENTRY_REACH_PX]
    first = min(after, key=icon.gap, default=None)
    entry = [
        line for line in after if first and place.px(abs(line.x - first.x)) <= 3 and place.px(line.gap(first)) <= 16
    ]
    level = [line for line in lines if line.y <= icon.centre[1] <= line.bottom + 2 * index.density]
    return {
        "figure near": _figure_among(texts, place),
        "text after near": _nearness(place.px(first.gap(icon)) if first else None, 30),
        "two lines after": len(entry) > 1,
        "touches text": _nearness(min((place.px(line.gap(icon)) for line in level), default=None), 2),
    }


def _mirrors_chevron(place: Place) -> bool:
    """Whether a chevron's opposite is on its line, with any text midway between them, as in "< March >"."""
    box, text = place.icon.box, place.text_before(FAR_PARTNER_PX)
    for other in place.level_within(FAR_PARTNER_PX):
        if {other.drawing, place.icon.drawing} == {"back", "chevron right"}:
            left, right = sorted((other.box.centre[0], box.centre[0]))
            if text and left < text.box.centre[0] < right and place.px(other.box.gap(box)) > NEIGHBOURHOOD_PX:
                return place.px(abs((left + right) / 2 - text.box.centre[0])) <= 12
            return abs(other.box.height - box.height) <= 0.2 * box.height
    return False


def _neighbours(place: Place) -> Evidence:
    box, drawing, level = place.icon.box, place.icon.drawing, place.in_line
    stacked = [other for other in place.stacked_within(NEIGHBOURHOOD_PX) if other.box.gap(box)]
    twins = [other for other in level if drawing and other.drawing == drawing]
    kinds = {kind_of_drawing(other.drawing) for other in level if other.drawing != drawing}
    return {
        "icons in line": min(len(level), 3) / 3,
        "icon in line near": _nearness(min((place.px(other.box.gap(box)) for other in level), default=None), 16),
        "twin in line near": _nearness(min((place.px(other.box.gap(box)) for other in twins), default=None), 16),
        "twin in column": any(drawing and other.drawing == drawing for other in stacked),
        "others in column": any(other.drawing != drawing for other in stacked),
        **{
            f"in line with {kind}": 1
            for kind in kinds & {"action", "back", "cross", "device", "dropdown", "logo", "star"}
        },
    }


def _on_screen(place: Place) -> Evidence:
    icon, screen = place.icon, place.icon.screen
    evidence: Evidence = {"in a window's corner": place.is_window_button}
    if screen is None:
        return evidence | {"between screens": 1}
    x, y = icon.box.centre
    return evidence | {
        "on a phone": icon.touch,
        "near the top": _nearness(place.px(y - screen.y), 20),
        "in a status bar": icon.touch and place.px(icon.box.bottom - screen.y) <= STATUS_BAR_PX,
        "near the bottom": _nearness(place.px(screen.bottom - y), 20),
        "near a side": _nearness(place.px(min(x - screen.x, screen.right - x)), 30),
    }
