"""The part that an icon plays where it stands."""

import re

from companion_server.detection.layer_index import LARGEST_BUTTON_PX
from companion_server.layout.name_hints import hints_of
from companion_server.layout.place import FAR_PARTNER_PX, TITLE_BAR_PX, Place, is_value
from companion_server.results.review import Role
from companion_server.vision.vocabulary import vocabulary

STATUS_BAR_PX = 18
LARGEST_CONTROL_PX = 56
LARGEST_SHADED_CONTROL_PX = 28
LARGEST_CAPTION_PX = 16
"""Beside a count, a heart of this size only says what is counted."""
LARGEST_CARD_PX = (420, 220)
SMALLEST_FIGURE_PX = 22

_TIME = re.compile(r"\s*\d\d?[:.]\d\d")
_BAD_NEWS = re.compile(r"\b(?:fail(?:ed|ure)|error|invalid|unable|could not|couldn.t|declined|rejected)\b", re.I)
_COUNTS_ITS_USES = frozenset({"heart", "like", "dislike", "chat", "reply", "share", "send", "repeat", "bookmark"})
_ACTS_ON_VALUES = frozenset(
    {"add", "minus", "edit", "delete", "copy", "download", "refresh", "settings", "info", "help", "external link"}
    | {"play", "pause", "next track", "previous track", "rewind", "fast forward", "cart", "notifications"}
    | {"back", "forward", "chevron right", "menu", "close", "more", "drag handle"}
)
_STATUS = frozenset({"battery", "wifi", "signal"})
_ARROWS = frozenset({"back", "forward", "arrow up", "arrow down", "arrow up right", "undo", "redo", "reply"})
_NEVER_DEPICT_TEXT = frozenset({"back", "menu", "close", "more", "drag handle"})


def role_of(place: Place) -> Role:
    is_marked = place.layer and (place.layer.marks.is_icon or place.layer.marks.function)
    if not is_marked and any(test(place) for test in _NOT_OURS):
        return "decoration"
    return "labelled" if _is_labelled(place) else "control"


def _is_labelled(place: Place) -> bool:
    icon, label = place.icon, place.label
    if place.is_beside_value:
        return False
    if place.drawing not in _NEVER_DEPICT_TEXT:
        return bool(label)
    # Near these, text is a title, a chip or a row's content, unless it comes hard after or below them.
    if label is None or place.px(label.box.gap(icon.box)) > 10:
        return False
    return place.index.as_read(label.box).right > place.index.as_read(icon.box).right


def _is_logo_or_form_control(place: Place) -> bool:
    drawing, layer = place.icon.drawing, place.layer
    if drawing and vocabulary()[drawing].decoration:
        return True
    own = (
        [outer for outer in (layer, *layer.ancestors()) if place.px(outer.box.height) <= LARGEST_BUTTON_PX]
        if layer
        else []
    )
    return "artwork" in hints_of(*own[:3])


def _is_artwork(place: Place) -> bool:
    """Too large to be a control; an app's icon or an avatar; or the picture that stands in for a photo."""
    icon = place.icon
    if place.px(icon.box.long_side) > (LARGEST_SHADED_CONTROL_PX if place.shaded else LARGEST_CONTROL_PX):
        return True
    surfaces = place.index.surfaces_under(icon.box, place.layer) if icon.drawing == "image" and not icon.target else []
    return (
        any(surface.box.grown(-0.4 * surface.box.short_side).holds(*icon.box.centre) for surface in surfaces[:1])
        and not place.in_line
    )


def _is_rating_star(place: Place) -> bool:
    if place.icon.drawing != "star":
        return False
    beside_number = place.label is not None and place.label.text.strip()[0].isdigit()
    return beside_number or any(other.drawing == "star" for other in place.in_line)


def _is_tick(place: Place) -> bool:
    """In a checkbox, or marking the chosen row of a list."""
    icon = place.icon
    if icon.drawing != "check":
        return False
    if icon.target:
        return place.px(icon.target.long_side) <= 26
    # Where the text is not known, a small tick is likelier to follow some than to be a button.
    is_unexplained = not place.index.texts and place.px(icon.box.long_side) <= LARGEST_CAPTION_PX
    return bool(place.label or place.text_before(300) or is_unexplained)


def _is_list_chevron(place: Place) -> bool:
    """It ends a row or a dropdown that is the control itself."""
    icon = place.icon
    if place.drawing not in ("chevron right", "chevron down", "chevron up", "unfold"):
        return False
    if any(other.drawing in ("back", "chevron up", "chevron down") for other in place.in_line):
        return False
    if _ends_pager(place) or (icon.target and place.px(icon.target.long_side) > 26):
        return False
    return place.label is not None or not place.index.texts or place.text_before(560) is not None


def _ends_pager(place: Place) -> bool:
    """As in "< March >": it mirrors a chevron on its line, and any text is midway between the two."""
    box, text = place.icon.box, place.text_before(FAR_PARTNER_PX)
    for other in place.level_within(FAR_PARTNER_PX):
        if {other.drawing, place.icon.drawing} == {"back", "chevron right"}:
            if not place.index.texts:
                return abs(other.box.height - box.height) <= 0.2 * box.height
            if text and place.px(abs((other.box.centre[0] + box.centre[0]) / 2 - text.box.centre[0])) <= 12:
                return True
    return False


def _is_disclosure(place: Place) -> bool:
    """The small chevron before a folder in a tree, whose row is the control."""
    icon = place.icon
    if icon.drawing not in ("chevron right", "chevron down") or icon.target or place.px(icon.box.long_side) > 11:
        return False
    return any(other.box.x > icon.box.x and other.drawing == "folder" for other in place.level_within(16))


def _is_sort_arrow(place: Place) -> bool:
    """Hard after a column's heading, which is the control."""
    icon = place.icon
    is_arrow = icon.drawing in ("arrow up", "arrow down") and not icon.target
    return is_arrow and place.text_before(14) is not None


def _marks_a_failure(place: Place) -> bool:
    """The cross of "Upload failed"."""
    icon, label = place.icon, place.label
    return bool(label and icon.drawing == "close" and label.box.x > icon.box.x and _BAD_NEWS.search(label.text))


def _marks_a_value(place: Place) -> bool:
    """The clock of "23 min", the lock of a password, or the picture on a card that shows one figure."""
    icon, label = place.icon, place.label
    if icon.target or icon.drawing in _ACTS_ON_VALUES:
        return False
    if icon.drawing in ("show", "hide") and not (label and is_value(label)):
        return False
    if icon.drawing in _COUNTS_ITS_USES:
        return place.is_beside_value and place.px(icon.box.long_side) <= LARGEST_CAPTION_PX
    return place.is_beside_value or (label is None and _is_on_card_with_figure(place))


def _is_on_card_with_figure(place: Place) -> bool:
    cards = [surface.box for surface in place.index.surfaces_under(place.icon.box, place.layer)[:1]]
    return any(
        is_value(text) and place.px(text.font_size) >= SMALLEST_FIGURE_PX and card.encloses(text.box)
        for card in cards
        if place.px(card.width) <= LARGEST_CARD_PX[0] and place.px(card.height) <= LARGEST_CARD_PX[1]
        for text in place.index.texts_near(card)
    )


def _is_behind_dialog(place: Place) -> bool:
    """It is out of use here, and dimmed on purpose."""
    return place.layer is not None and place.index.is_behind_scrim(place.icon.box, place.layer)


def _is_in_system_bar(place: Place) -> bool:
    icon, screen = place.icon, place.icon.screen
    if screen is None:
        return False
    from_top_px, from_bottom_px = place.px(icon.box.centre[1] - screen.y), place.px(screen.bottom - icon.box.centre[1])
    drawings = {icon.drawing, *(other.drawing for other in place.in_line)}
    if from_top_px <= TITLE_BAR_PX and len(drawings & _STATUS) >= (1 if icon.touch else 2):
        return True
    if icon.drawing in _STATUS and (clock := place.text_before(400)) and _TIME.match(clock.text):
        return True
    android_keys = from_bottom_px <= 30 and icon.drawing == "back" and place.index.scene.source in ("rico", "picture")
    return icon.touch and (
        (from_top_px <= STATUS_BAR_PX and place.px(icon.box.height) <= STATUS_BAR_PX) or android_keys
    )


def _is_annotation_arrow(place: Place) -> bool:
    """It points from one screen of a sheet to the next."""
    return place.icon.drawing in _ARROWS and place.icon.screen is None and place.icon.target is None


_NOT_OURS = (
    _is_logo_or_form_control,
    _is_artwork,
    _is_rating_star,
    _is_tick,
    _is_list_chevron,
    _is_sort_arrow,
    _is_disclosure,
    _marks_a_failure,
    _marks_a_value,
    _is_behind_dialog,
    _is_in_system_bar,
    lambda place: place.is_window_button,
    _is_annotation_arrow,
)
