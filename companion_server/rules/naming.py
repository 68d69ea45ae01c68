"""The rule for icon layers that still have the name that their editor gave them."""

from collections.abc import Iterator

from companion_server.core.scene import Layer
from companion_server.layout.records import PlacedIcon
from companion_server.rules.rule import Design, Fault, rule
from companion_server.text.layer_names import is_default_name
from companion_server.text.phrasing import counted

MOST_EXAMPLES = 2


def layer_name_for(icon: PlacedIcon) -> str:
    return f"{icon.name} icon"


def default_named(design: Design) -> dict[PlacedIcon, Layer]:
    """The icons whose layer we could give a better name."""
    layers = {icon: icon.layer for icon in design.icons if icon.name and icon.layer}
    return {icon: layer for icon, layer in layers.items() if layer.renamable and is_default_name(layer.name)}


@rule(
    "unnamed-layer",
    "Unnamed layer",
    "review",
    'An icon\'s layer is still called "Vector 12", "path3051" or the like. Name layers mends it.',
    chore=True,
)
def unnamed_layer(design: Design) -> Iterator[Fault]:
    if layers := default_named(design):
        renamings = [f'"{layer.name}" to "{layer_name_for(icon)}"' for icon, layer in layers.items()]
        examples = ", ".join(renamings[:MOST_EXAMPLES]) + (", and so on" if len(layers) > MOST_EXAMPLES else "")
        yield Fault(f"{counted(len(layers), 'icon layer')} with a default name. Rename {examples}.", [*layers])
