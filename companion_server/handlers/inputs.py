"""Turns what a request carries into what analysis works on."""

import msgspec

from companion_server.analysis import Analysis
from companion_server.core.scene import Scene
from companion_server.library.sources import lent_key
from companion_server.protocol.designs import Design, FigmaDesign, PictureDesign, SentTeam, SvgDesign, TeamWithLibrary
from companion_server.readers import read_design
from companion_server.readers.corrections import marked
from companion_server.readers.figma import read_figma
from companion_server.results.ratings import Audience
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.team_file import load_team, parse_team


def team_of(sent: SentTeam | None) -> Team:
    """The Team of a request.

    No folder that a client names is opened: unless it lent icons, the home's library applies.
    """
    if isinstance(sent, TeamWithLibrary):
        return msgspec.structs.replace(parse_team(sent.text), held_library=lent_key(sent.place))
    own = load_team()
    if sent is None:
        return own
    return msgspec.structs.replace(parse_team(sent), icons_folder=own.icons_folder, held_library=own.held_library)


def analysis_of(design: Design, team: Team, *, audience: Audience = "everyone") -> Analysis:
    return analyse(marked_scene_of(design), team, audience=audience)


def marked_scene_of(design: Design, pixels_only: bool = False) -> Scene:
    return marked(scene_of(design, pixels_only), design.markings)


def scene_of(design: Design, pixels_only: bool = False) -> Scene:
    """The design as a Scene, without its markings."""
    match design:
        case SvgDesign():
            return read_design(
                design.data, design.name, pixels_only=pixels_only, area=design.selection, page=design.page
            )
        case FigmaDesign() if not pixels_only:
            return read_figma(design.data, design.tree, design.name)
        case _:
            sidecar = design.sidecar if isinstance(design, PictureDesign) else None
            return read_design(design.data, design.name, sidecar, pixels_only=pixels_only)
