"""The rule for icon layers that still have the name that their editor gave them."""

from collections.abc import Iterator

from companion_server.analysis import Analysis
from companion_server.results.review import Finding, Icon
from companion_server.rules.subjects import judged
from companion_server.store.team import Team
from companion_server.text.layer_names import is_default_name
from companion_server.text.phrasing import counted

MOST_EXAMPLES = 2


def layer_name_for(icon: Icon) -> str:
    return f"{icon.name} icon"


def default_named(analysis: Analysis) -> list[int]:
    """The icons whose layer we could give a better name."""
    return [
        place
        for place, icon in judged(analysis, "unnamed-layer").items()
        if icon.name and (layer := analysis.layers[place]) and layer.renamable and is_default_name(layer.name)
    ]


def unnamed_layer(analysis: Analysis, team: Team) -> Iterator[Finding]:
    if places := default_named(analysis):
        icons = [analysis.review.icons[place] for place in places]
        examples = ", ".join(f'"{icon.layer_name}" to "{layer_name_for(icon)}"' for icon in icons[:MOST_EXAMPLES])
        rest = ", and so on" if len(icons) > MOST_EXAMPLES else ""
        message = f"{counted(len(places), 'icon layer')} with a default name. Rename {examples}{rest}."
        yield Finding(rule="unnamed-layer", severity="review", message=message, icons=places, chore=True)


RULES = (unnamed_layer,)
