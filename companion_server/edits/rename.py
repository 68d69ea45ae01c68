"""Names icon layers that still have the name that their editor gave them."""

from companion_server.analysis import Analysis
from companion_server.protocol.edits import Edit, Rename
from companion_server.rules.judging import design_for, whole_design
from companion_server.rules.naming import default_named, layer_name_for, unnamed_layer
from companion_server.store.team import Team


def name_layers(analysis: Analysis) -> list[Edit]:
    layers = default_named(design_for(unnamed_layer, whole_design(analysis, Team())))
    return [
        Rename(layer=layer.id, expected=layer.name, name=layer_name_for(icon))
        for icon, layer in layers.items()
        if layer.id
    ]
