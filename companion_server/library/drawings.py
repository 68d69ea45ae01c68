"""Works out what the models see in a library's files, in a form that can be kept."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from companion_server.core.errors import InputError
from companion_server.detection.finding import find_icons
from companion_server.library.sheets import read_sheet
from companion_server.readers import read_design
from companion_server.readers.files import check_size, is_svg
from companion_server.readers.icon import PADDING, read_icons
from companion_server.readers.svg import load_svg
from companion_server.store.library import NamedFile
from companion_server.vision.encoder import Codes
from companion_server.vision.fingerprint import poses_of
from companion_server.vision.glyph import Glyph, glyphs_of, shares_when_named
from companion_server.vision.ink import INK_PX, VISIBLE_INK, Ink, coverage_of, framed

SMALLEST_SHEET_PX = 96
FEWEST_ICONS_OF_SHEET = 3


class SeenDrawing(Struct, array_like=True, gc=False):
    layer: str
    """The drawing's name on a sheet. Empty when it has a file of its own."""
    svg: str | None
    centre: tuple[float, float]
    radius: float
    subject: str
    ink: bytes
    """A byte for each pixel."""
    meaning: bytes
    look: bytes
    fingerprint: bytes


class SeenFile(Struct, array_like=True, gc=False):
    name: str
    digest: bytes
    drawings: list[SeenDrawing]
    mistakes: list[str]


class _Part(NamedTuple):
    file: SeenFile
    layer: str
    data: bytes

    @property
    def called(self) -> str:
        return f'"{self.layer}" in {self.file.name}' if self.layer else self.file.name


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def see_files(files: Sequence[NamedFile]) -> list[SeenFile]:
    """What the models see in each file. A file that cannot be read has a mistake in place of its drawings."""
    seen = [SeenFile(name, digest_of(data), [], []) for name, data in files]
    parts = [part for file, (_, data) in zip(seen, files, strict=True) for part in _parts_of(file, data)]
    drawn: list[tuple[_Part, Ink]] = []
    for part, pixels in zip(parts, read_icons([(part.data, part.called) for part in parts]), strict=True):
        if isinstance(pixels, InputError):
            part.file.mistakes.append(str(pixels))
        else:
            drawn.append((part, coverage_of(pixels)))
    glyphs = glyphs_of(np.array([framed(coverage) for _, coverage in drawn], np.float32))
    for (part, coverage), glyph in zip(drawn, glyphs, strict=True):
        if not part.layer and not glyph.matches and _is_scattered(coverage) and _holds_many(part):
            part.file.mistakes.append(
                f"{part.called} holds several icons without names; give each a file, or a named layer in an SVG."
            )
        else:
            part.file.drawings.append(_drawing_of(part, coverage, glyph))
    return seen


def glyphs_in(drawings: Sequence[SeenDrawing]) -> list[Glyph]:
    """The drawings as glyphs with no `matches`: the library is their source, whichever set they came from."""
    if not drawings:
        return []

    def stacked(rows: Iterable[bytes], kind: type = np.float32) -> NDArray[Any]:
        return np.frombuffer(b"".join(rows), kind).reshape(len(drawings), -1)

    inks = np.multiply(stacked((one.ink for one in drawings), np.uint8), 1 / 255, dtype=np.float32)
    meaning, look, fingerprints = (
        stacked(getattr(one, code) for one in drawings) for code in ("meaning", "look", "fingerprint")
    )
    subjects = [drawing.subject for drawing in drawings]
    shares = shares_when_named(Codes(meaning, look), subjects)
    return [*map(Glyph, inks.reshape(-1, INK_PX, INK_PX), meaning, look, fingerprints, repeat(()), subjects, shares)]


def _parts_of(file: SeenFile, data: bytes) -> list[_Part]:
    try:
        check_size(data, file.name)
        sheet = read_sheet(data, file.name) if is_svg(data) else None
    except InputError as error:
        file.mistakes.append(str(error))
        return []
    if not sheet:
        return [_Part(file, "", data)]
    file.mistakes += sheet.mistakes
    return [_Part(file, *icon) for icon in sheet.icons]


def _is_scattered(coverage: Ink) -> bool:
    """Whether the ink falls into several pieces, all of them small. Few icons do, so few are searched for others."""
    from scipy import ndimage

    pieces = ndimage.find_objects(ndimage.label(coverage > VISIBLE_INK)[0])
    longest = max((span.stop - span.start for spans in pieces for span in spans), default=0)
    return len(pieces) >= FEWEST_ICONS_OF_SHEET and longest < len(coverage) / 4


def _holds_many(part: _Part) -> bool:
    with suppress(InputError):
        scene = read_design(part.data, part.called)
        if max(scene.width, scene.height) >= SMALLEST_SHEET_PX:
            return len(find_icons(scene).icons) >= FEWEST_ICONS_OF_SHEET
    return False


def _drawing_of(part: _Part, coverage: Ink, glyph: Glyph) -> SeenDrawing:
    inner = 1 - 2 * PADDING
    x, y, radius, _ = (float(measure[0]) / len(coverage) / inner for measure in poses_of(coverage[None]))
    return SeenDrawing(
        part.layer,
        _markup_of(part) if is_svg(part.data) else None,
        (x - PADDING / inner, y - PADDING / inner),
        radius,
        glyph.subject,
        np.round(glyph.ink.clip(0, 1) * 255).astype(np.uint8).tobytes(),
        *(code.astype(np.float32).tobytes() for code in (glyph.meaning, glyph.look, glyph.fingerprint)),
    )


def _markup_of(part: _Part) -> str:
    """The SVG as the team wrote it, unless it is packed or in another encoding than UTF-8."""
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := part.data.decode("utf-8-sig")):
            return text
    scene, drawing, *_ = load_svg(part.data, part.called)
    return drawing.document(drawing.pieces, scene.pages[0], (scene.width, scene.height))
