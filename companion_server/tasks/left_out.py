"""Says what of a design is missing from the icon set that was taken from it."""

from collections.abc import Sequence

from companion_server.core.scene import Scene
from companion_server.rating.members import Member
from companion_server.results.ratings import Unread


def left_out_of(scene: Scene, members: Sequence[Member]) -> list[Unread]:
    name = scene.name
    parts = [Unread(name, f"{name} was read only in part. {one.what} {one.remedy}") for one in scene.omissions]
    if members or parts:
        return parts
    return [Unread(name, f"{name} was taken for a mockup, and no icon was found in it; give an icon as a small SVG.")]
