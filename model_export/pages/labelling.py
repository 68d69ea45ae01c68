"""Turns what a page's DOM says into a layer tree in Figma's REST format and a row of labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.results.review import Role

Node = dict[str, Any]
"""A frame, text, image or icon as read_page.js gives it."""

_SETS = {
    "fa": "font-awesome",
    "la": "line-awesome",
    "bx": "boxicons",
    "bxs": "boxicons",
    "bxl": "boxicons-logos",
    "fe": "feather",
    "ion": "ionicons",
    "ni": "nucleo",
    "cui": "coreui",
    "glyphicon": "glyphicons",
    "material": "material",
    "tabler": "tabler",
    "note-icon": "summernote",
    "icon": "simple-line-icons",
}
_MODIFIER = re.compile(r"fw|lg|sm|xs|md|\dx|\d|spin|pull-.*|border|inverse|li|flip-.*|rotate-\d+|inline|end|tabler.*")
_OPENS_ITS_ROW = re.compile(r"angle|chevron|caret|(arrow|expand).(down|more|drop)|selector")


def set_and_name(icon: Node) -> tuple[str | None, str | None]:
    classes = str(icon["classes"]).split()
    if "btn-close" in classes:
        return None, "close"
    for prefix, icon_set in _SETS.items():
        names = (name.removeprefix(f"{prefix}-") for name in classes if name.startswith(f"{prefix}-"))
        if (name := next((name for name in names if not _MODIFIER.fullmatch(name)), None)) and (
            prefix != "icon" or "simple-line" in icon["font"]
        ):
            return icon_set, name
    return None, None


def role_in_dom(icon: Node, name: str | None) -> Role:
    """Only what can be pressed is a control. The chevron of a row that has a label is not what is pressed."""
    if not icon["interactive"] or icon["isDimmed"] or icon["isPicture"]:
        return "decoration"
    is_chevron = bool(_OPENS_ITS_ROW.search(name)) if name else bool(icon["font"])
    if is_chevron and not icon["inPager"] and (icon["label"] or icon["sharesControl"]):
        return "decoration"
    return "labelled" if icon["label"] and re.search(r"[^\W\d]{2}", icon["label"]["text"]) else "control"


@dataclass
class PageLabeller:
    ink: NDArray[np.bool_]
    """The pixels that change when the icons are hidden."""
    scale: int
    names_layers: bool
    """Whether layers are named as a tidy designer would, or left as "Frame" and "Vector"."""
    icons: list[dict[str, Any]] = field(default_factory=list)
    texts: list[dict[str, Any]] = field(default_factory=list)
    _ids: Iterator[int] = field(default_factory=count)

    def fractions(self, edges: Sequence[float]) -> list[float]:
        sides = self.ink.shape[::-1] * 2
        return [round(edge * self.scale / side, 5) for edge, side in zip(edges, sides, strict=True)]

    def layers(self, node: Node) -> list[Node]:
        """The node as a layer, or nothing for an icon that does not show. Its icons and texts are noted on the way."""
        if node["kind"] == "icon":
            return self._icon(node)
        if node["kind"] == "image":
            return [self._layer("RECTANGLE", "Image", node["box"], fills=[{"type": "IMAGE"}])]
        if node["kind"] == "text":
            if not node.get("isCovered"):
                self.texts.append({"box": self.fractions(node["box"]), "text": node["text"]})
            style = {"fontFamily": node["font"], "fontSize": node["size"]}
            return [
                self._layer("TEXT", node["text"], node["box"], characters=node["text"], style=style, fills=_paint())
            ]
        frame = self._layer("FRAME", (self.names_layers and node["name"]) or "Frame", node["box"])
        children = [layer for child in node["children"] for layer in self.layers(child)]
        paints = {"fills": _paint(node["fill"]), "strokes": _paint(float(node.get("stroke", 0)))}
        return [frame | paints | {"opacity": node["opacity"], "children": children}]

    def _icon(self, node: Node) -> list[Node]:
        if node.get("isCovered") or (ink := self._ink_within(node["box"])) is None:
            return []
        icon_set, name = set_and_name(node)
        around = Box.around((Box.from_edges(*node["box"]), Box.from_edges(*ink)))
        side = min(around.long_side, 1.25 * Box.from_edges(*ink).long_side)
        x, y = Box.from_edges(*ink).centre
        layer = self._layer(
            "FRAME",
            f"icon/{name}" if self.names_layers and name else "Frame",
            (x - side / 2, y - side / 2, x + side / 2, y + side / 2),
            children=[self._layer("VECTOR", "Vector", ink, fills=_paint())],
            annotations=[{"label": f"Tooltip: {node['title']}"}] if node["title"] else [],
        )
        label = node["label"]
        self.icons.append(
            {
                "box": self.fractions(ink),
                "layer": layer["id"],
                "set": icon_set,
                "name": name,
                "label": label and label["text"],
                "label_box": label and self.fractions(label["box"]),
                "title": node["title"] or None,
                "interactive": node["interactive"],
                "dimmed": node["isDimmed"],
                "disabled": node["isDisabled"],
                "role": role_in_dom(node, name),
            }
        )
        return [layer]

    def _ink_within(self, edges: Sequence[float]) -> list[float] | None:
        """A font's glyph may overhang its element a little."""
        left, top, right, bottom = (
            max(0, round((edge + margin) * self.scale)) for edge, margin in zip(edges, (-1, -1, 1, 1), strict=True)
        )
        rows, columns = np.nonzero(self.ink[top:bottom, left:right])
        if not len(rows) or max(np.ptp(rows), np.ptp(columns)) < 4 * self.scale:
            return None
        ink = (left + columns.min(), top + rows.min(), left + columns.max() + 1, top + rows.max() + 1)
        return [int(edge) / self.scale for edge in ink]

    def _layer(self, kind: str, name: str, edges: Sequence[float], **more: Any) -> Node:
        box = Box.from_edges(*edges)
        bounds = {key: round(getattr(box, key), 2) for key in ("x", "y", "width", "height")}
        return {"id": f"1:{next(self._ids)}", "name": name, "type": kind, "absoluteBoundingBox": bounds, **more}


def _paint(alpha: float = 1.0) -> list[Node]:
    return [{"type": "SOLID", "color": {"a": alpha}}] if alpha else []
