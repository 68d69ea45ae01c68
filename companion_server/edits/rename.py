"""Names icon layers that still have the name that their editor gave them."""

from companion_server.analysis import Analysis
from companion_server.protocol.edits import Edit, Rename
from companion_server.rules.naming import default_named, layer_name_for


def name_layers(analysis: Analysis) -> list[Edit]:
    edits: list[Edit] = []
    for index in default_named(analysis):
        icon, layer = analysis.review.icons[index], analysis.layers[index]
        if layer and layer.id:
            edits.append(Rename(layer=layer.id, expected=layer.name, name=layer_name_for(icon)))
    return edits
