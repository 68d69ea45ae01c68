"""Finds what the plugin noted in a file on the copies of a layer: in duplicated screens, and in instances."""

from collections import defaultdict
from math import dist

from companion_server.core.scene import Layer
from companion_server.readers.figma.nodes import Node


def link_our_tooltips(frame: Layer, tops: list[Node]) -> None:
    """A bubble that Glyphwise drew names its control, since a plugin cannot place a hover overlay.

    A duplicate has new ids but the same plugin data, so a bubble belongs to the nearest layer that answers to the name.
    """
    nodes = [node for top in tops for node in top.walk()]
    answering: dict[str | None, list[Node]] = defaultdict(list)
    for node in nodes:
        for name in {node.id, node.our_data.get("tooltipAnchor")}:
            answering[name].append(node)
    bubbles = {
        _nearest(answering[name], node).id: node.id
        for node in nodes
        if (name := node.our_data.get("tooltipFor")) and answering[name]
    }
    for layer in frame.walk():
        layer.hover_target = layer.hover_target or bubbles.get(layer.id or "")


def part_key(layer: Layer) -> str:
    """Where the document keeps the marks of a layer that is drawn in a component; empty for any other layer."""
    whole = layer.parent
    while whole and not whole.component_key:
        whole = whole.parent
    # The id of a layer in an instance ends in the id that it has in the main component.
    return f"component:{whole.component_key};{layer.id.rpartition(';')[2]}" if whole and layer.id else ""


def _nearest(controls: list[Node], bubble: Node) -> Node:
    return min(controls, key=lambda control: dist(_centre(control), _centre(bubble)))


def _centre(node: Node) -> tuple[float, float]:
    return node.absolute_bounding_box.box.centre if node.absolute_bounding_box else (0, 0)
