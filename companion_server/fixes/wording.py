"""Says what the fix for a fault is. It runs in every check, so it reads no artwork unless pictures were asked for."""

from collections.abc import Sequence

from companion_server.analysis import Analysis, Subject
from companion_server.fixes.colours import recolouring_for
from companion_server.fixes.icons import replacement_for
from companion_server.fixes.placing import editable_layer
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.results.ratings import in_tenths
from companion_server.results.review import Fix
from companion_server.store.team import Team
from companion_server.wanted import OtherColour, OtherIcon, OtherPlace, Wanted


def fix_for(wanted: Wanted | None, subjects: Sequence[Subject], analysis: Analysis, team: Team) -> Fix | None:
    """The fix, worded for the first icon. When it is applied, each other icon gets what suits its own place."""
    icons, layout = [subject for subject in subjects if isinstance(subject, PlacedIcon)], analysis.layout
    if not wanted or not icons:
        return None
    has_layers = any(editable_layer(icon, layout) for icon in icons)
    match wanted:
        case OtherIcon():
            return _swap(wanted, icons[0], analysis, has_layers)
        case OtherColour():
            return _recolour(icons[0], layout, team, has_layers)
        case OtherPlace():
            return _move(icons[0], wanted, layout.density, has_layers)


def _swap(wanted: OtherIcon, icon: PlacedIcon, analysis: Analysis, has_layers: bool) -> Fix | None:
    if not (new := replacement_for(wanted, icon, analysis.layout)):
        return None
    called = f'your library\'s "{new.source.name}"' if new.own else f'"{new.source.name}" of {new.source.title}'
    text = f"Swap for {called}" if new.has_artwork else f"Use {called}"
    return Fix(
        kind="swap",
        text=f"{text}, as it was drawn." if new.source == icon.source and not new.has_artwork else f"{text}.",
        automatic=has_layers and new.has_artwork,
        source=new.source,
        svg=new.svg() if analysis.thumbnails else None,
    )


def _recolour(icon: PlacedIcon, layout: Layout, team: Team, has_layers: bool) -> Fix | None:
    if not (new := recolouring_for(icon, layout, team.icon_colours)):
        return None
    like = ", as other icons here are" if new.like else ""
    text = f"Colour it {new.paint.hex}{like} ({in_tenths(new.contrast)}:1)."
    return Fix(kind="recolour", text=text, automatic=has_layers, colour=new.paint.hex)


def _move(icon: PlacedIcon, wanted: OtherPlace, density: float, has_layers: bool) -> Fix:
    old, new = icon.appearance.extent, wanted.boxes[icon]
    factor = new.long_side / old.long_side
    if abs(factor - 1) > 0.01:
        return Fix(kind="resize", text=f"Scale it to {factor:.0%}, in line with its neighbours.", automatic=has_layers)
    across, down = (new.x - old.x) / density, (new.y - old.y) / density
    way = ("up", "down")[down > 0] if abs(down) > abs(across) else ("left", "right")[across > 0]
    return Fix(kind="align", text=f"Move it {max(abs(across), abs(down)):.0f} px {way}.", automatic=has_layers)
