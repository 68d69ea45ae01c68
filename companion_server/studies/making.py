"""Makes a study of some icons, and the page that its participants get."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import msgspec
import numpy as np
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.core.scene import Pixels
from companion_server.store.team import Team
from companion_server.studies.records import Study, StudyIcon, folded
from companion_server.studies.store import DATABASE
from companion_server.vision.ink import backdrop_of

FEWEST_ICONS = 2

_TEMPLATE = Path(__file__).parents[1] / "bundles" / "survey.html"
_MARK = b'<script id="survey" type="application/octet-stream">'


def study_icon(file: str, function: str, pixels: Pixels) -> StudyIcon:
    return StudyIcon(file, " ".join(function.split()), png_of(Image.fromarray(pixels)))


def pixels_of(icon: StudyIcon) -> Pixels:
    try:
        return np.asarray(Image.open(BytesIO(icon.picture)))
    except OSError as error:
        raise DATABASE.unusable(f"its picture of {icon.file} is damaged") from error


def new_study(name: str, icons: Iterable[StudyIcon], icons_each: int, team: Team) -> Study:
    """The same name and icons give the same id, so making a study again loses none of its answers."""
    distinct: dict[tuple[bytes, str], StudyIcon] = {}
    for icon in icons:
        distinct.setdefault(icon.identity, icon)
    if len(distinct) < FEWEST_ICONS:
        raise InputError(f"A study needs at least {FEWEST_ICONS} different icons, each with a function.")
    icons_each = min(icons_each, len(distinct))
    content = msgspec.msgpack.encode((folded(name), sorted(distinct), icons_each))
    return Study(
        id=hashlib.sha256(content).hexdigest()[:16],
        name=name,
        # Answers name an icon by its place, which must not hang on the order of the files.
        icons=[distinct[identity] for identity in sorted(distinct, key=lambda identity: identity[::-1])],
        icons_each=icons_each,
        meanings=team.meanings,
    )


def survey_page(study: Study, icon_px: int) -> str:
    """The survey, with no file name and no score. Its content is base64, in which no text can pass for markup."""
    icons = [
        {"function": icon.function, "picture": icon.picture, "backdrop": backdrop_of(pixels_of(icon)).tolist()}
        for icon in study.icons
    ]
    survey = {"id": study.id, "name": study.name, "icons": icons, "iconsEach": study.icons_each, "iconPx": icon_px}
    stored = b64encode(msgspec.json.encode(survey)).decode()
    return _TEMPLATE.read_text(encoding="utf-8").replace("<!--survey-->", stored, 1)


def is_survey_page(content: bytes) -> bool:
    return _MARK in content
