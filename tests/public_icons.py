"""Mockups drawn with the icons of the installed Lucide, Tabler and Heroicons packages."""

import re

from companion_server.rating.catalogue import CataloguedIcon
from tests.drawing import text

SETS = {"lucide": ("Lucide", "{}"), "tabler": ("Tabler", "outline/{}"), "filled": ("Tabler", "filled/{}")}


def artwork(name):
    """The SVG of "trash", "tabler:trash" or "filled:trash"."""
    prefix, _, own = name.rpartition(":")
    icon_set, key = SETS[prefix or "lucide"]
    return CataloguedIcon(icon_set, key.format(own)).svg()


def placed(name, x, y, *, size=20, colour="#344054", stroke=2, title="", stretch=1, more=""):
    """Centred on the point."""
    paint = f'fill="{colour}"' if name.startswith("filled:") else f'fill="none" stroke="{colour}"'
    body = re.sub(r"^.*?<svg[^>]*>|</svg>$", "", artwork(name))
    return (
        f'<g transform="translate({x} {y}) scale({size * stretch / 24} {size / 24}) translate(-12 -12)" {paint} {more} '
        f'stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round">'
        f"{title and f'<title>{title}</title>'}{body}</g>"
    )


def toolbar(icons, changed=None, *, y=100, dy=0, **change):
    """`icons` maps titles to names, or lists names. The keywords apply to the one at the place `changed`."""
    titled = icons.items() if isinstance(icons, dict) else [("", name) for name in icons]
    return [
        placed(**{"name": name, "x": 300 + 44 * place, "y": y + dy * (place == changed), "title": title} | own)
        for place, (title, name) in enumerate(titled)
        for own in [change if place == changed else {}]
    ]


def sidebar(icons, changed=None, *, dx=0, label_dx=0, **change):
    """`icons` maps labels to names."""
    return [
        placed(**{"name": name, "x": 40 + dx * is_changed, "y": 100 + 40 * place} | (change if is_changed else {}))
        + text(label, 66 + label_dx * is_changed, 105 + 40 * place)
        for place, (label, name) in enumerate(icons.items())
        for is_changed in [place == changed]
    ]


def faults(review):
    return [(finding.rule, finding.icons) for finding in review.findings if not finding.chore]
