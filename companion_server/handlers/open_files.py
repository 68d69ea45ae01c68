"""Requests that only a browser makes, as it has no canvas to zoom and no document to write marks into."""

from math import sqrt

from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.handlers.inputs import scene_of
from companion_server.handlers.job import Job
from companion_server.protocol.designs import CORRECTIONS_SUFFIX, PlacedPicture
from companion_server.protocol.replies import Drawn, File, Placed
from companion_server.protocol.requests import DrawPart, PlaceCorrections, SaveCorrections
from companion_server.readers.corrections import corrections_file, markings_for
from companion_server.tasks.preview import MAX_PIXELS, MAX_SIDE_PX


def draw_part(request: DrawPart, job: Job) -> Drawn:
    scene = scene_of(request.design)
    box = request.box.intersection(scene.area)
    if not box or not box.area > 0:
        raise InputError(f"That box lies outside {scene.name}.")
    scale = min(request.scale, sqrt(MAX_PIXELS / box.area), MAX_SIDE_PX / box.long_side)
    png = png_of(Image.fromarray(scene.picture.render(box, scale)), compress_level=1)
    return Drawn(picture=PlacedPicture(box=box, png=png))


def save_corrections(request: SaveCorrections, job: Job) -> File:
    design = request.design
    data = corrections_file(scene_of(design), design.markings)
    return File(name=design.name + CORRECTIONS_SUFFIX, media_type="application/json", data=data)


def place_corrections(request: PlaceCorrections, job: Job) -> Placed:
    return Placed(markings=markings_for(scene_of(request.design), request.corrections))
