"""Which icons a rule speaks about."""

from collections.abc import Iterable

from companion_server.analysis import Analysis
from companion_server.core.scene import Layer
from companion_server.results.review import Icon

MOST_NAMES_LISTED = 4


def ignores(layer: Layer, rule: str) -> bool:
    """Marks on a group or a frame hold for everything in it."""
    return any(outer.marks.ignores(rule) for outer in (layer, *layer.ancestors()))


def judged(analysis: Analysis, rule: str) -> dict[int, Icon]:
    """By their place in the review: the icons that are ours to judge and do not ignore the rule."""
    return {
        place: icon
        for place, (icon, layer) in enumerate(zip(analysis.review.icons, analysis.layers, strict=True))
        if icon.role != "decoration" and not (layer and ignores(layer, rule))
    }


def listed(icons: Iterable[Icon]) -> str:
    """Their names, each once: "back, search, share and others"."""
    names = list(dict.fromkeys(icon.name or "unnamed icon" for icon in icons))
    if len(names) > MOST_NAMES_LISTED:
        names[MOST_NAMES_LISTED - 1 :] = ["others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
