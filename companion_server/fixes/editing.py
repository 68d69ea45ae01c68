"""The edits that carry a fix out."""

from collections.abc import Iterable, Sequence

from companion_server.analysis import Analysis, Verdict
from companion_server.fixes.colours import recolouring_for
from companion_server.fixes.icons import replacement_for
from companion_server.fixes.placing import carried, editable_layer, square_for, stroke_scale
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.protocol.edits import ChosenFinding, Edit, Move, Recolour, Swap
from companion_server.store.team import Team
from companion_server.wanted import OtherColour, OtherIcon, OtherPlace

NO_LAYER = "An icon has no layer of its own to change; group its parts and check again."
GONE = "A finding no longer holds, as the design has changed since the check."


def faults_chosen(analysis: Analysis, chosen: ChosenFinding) -> list[tuple[Verdict, list[PlacedIcon]]]:
    """The verdicts of the chosen rule, each with those of its icons that are on the chosen layers."""
    layers = set(chosen.layers)
    faults = (
        (verdict, [one for one in verdict.subjects if isinstance(one, PlacedIcon) and _is_on(one, layers)])
        for verdict in analysis.verdicts
        if verdict.rule == chosen.rule
    )
    return [(verdict, icons) for verdict, icons in faults if icons]


def edits_for(analysis: Analysis, chosen: Sequence[ChosenFinding], team: Team) -> tuple[list[Edit], list[str]]:
    """The edits, and a sentence for each reason why something was left as it is."""
    edits: dict[tuple[type, str], Edit] = {}
    left = []
    for finding in chosen:
        faults = faults_chosen(analysis, finding)
        left += [] if faults else [_why_not(finding, analysis)]
        for verdict, icons in faults:
            for outcome in _outcomes(verdict, icons, analysis.layout, team):
                if isinstance(outcome, str):
                    left.append(outcome)
                else:
                    edits.setdefault((type(outcome), outcome.layer), outcome)
    # A swap changes what a move of its layer would expect, and puts the icon in line itself. It keeps a new colour.
    kept = [edit for edit in edits.values() if not (isinstance(edit, Move) and (Swap, edit.layer) in edits)]
    return sorted(kept, key=lambda edit: not isinstance(edit, Recolour)), [*dict.fromkeys(left)]


def swaps(icons: Iterable[PlacedIcon], layout: Layout, name: str, svg: str, *, own: bool) -> list[Edit | str]:
    """For each icon an edit, or the reason why there is none."""
    return [
        Swap(
            layer=layer.id,
            expected=layer.box,
            expected_name=layer.name,
            box=square_for(icon, layout),
            name=name,
            svg=svg,
            own=own,
        )
        if (layer := editable_layer(icon, layout)) and layer.id
        else NO_LAYER
        for icon in icons
    ]


def _why_not(chosen: ChosenFinding, analysis: Analysis) -> str:
    """Why a chosen finding that is on no icon's layer has no edit."""
    for verdict in (verdict for verdict in analysis.verdicts if verdict.rule == chosen.rule):
        icons = [one for one in verdict.subjects if isinstance(one, PlacedIcon)]
        if not icons or not (chosen.layers or any(icon.layer and icon.layer.id for icon in icons)):
            return NO_LAYER if verdict.fix else _by_hand(verdict)
    return GONE


def _by_hand(verdict: Verdict) -> str:
    return f"Glyphwise cannot do this for you: {verdict.fix.text if verdict.fix else verdict.message}"


def _outcomes(verdict: Verdict, icons: list[PlacedIcon], layout: Layout, team: Team) -> list[Edit | str]:
    wanted, by_hand = verdict.wanted, _by_hand(verdict)
    match wanted:
        case OtherIcon():
            first = next(one for one in verdict.subjects if isinstance(one, PlacedIcon))
            new = replacement_for(wanted, first, layout)
            svg = new and new.svg()
            return swaps(icons, layout, new.source.name, svg, own=bool(new.own)) if new and svg else [by_hand]
        case OtherColour():
            return [_recolour(icon, layout, team) or by_hand for icon in icons]
        case OtherPlace():
            return [_move(icon, wanted, layout) for icon in icons]
    return [by_hand]


def _recolour(icon: PlacedIcon, layout: Layout, team: Team) -> Edit | str | None:
    layer = editable_layer(icon, layout)
    if not layer or not layer.id:
        return NO_LAYER
    if not (new := recolouring_for(icon, layout, team.icon_colours)):
        return None
    return Recolour(
        layer=layer.id,
        expected=icon.appearance.colour.hex,
        backdrop=icon.appearance.backdrop.hex,
        colour=new.paint.hex,
        like=new.like.layer.id if new.like and new.like.layer else None,
    )


def _move(icon: PlacedIcon, wanted: OtherPlace, layout: Layout) -> Edit | str:
    layer = editable_layer(icon, layout)
    if not layer or not layer.id:
        return NO_LAYER
    box = carried(layer.box, icon.appearance.extent, wanted.boxes[icon], layout.density)
    strokes = stroke_scale(icon, box.long_side / layer.box.long_side, wanted.like)
    return Move(layer=layer.id, expected=layer.box, box=box, stroke_scale=strokes)


def _is_on(icon: PlacedIcon, layers: set[str]) -> bool:
    return icon.layer is not None and icon.layer.id in layers
