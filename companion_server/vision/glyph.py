"""One drawing as the models see it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.ink import INK_PX, Ink, Inks


@dataclass(frozen=True, eq=False)
class Glyph:
    """Its ink map, and its row of each of the encoder's `Codes`."""

    ink: Ink
    meaning: Vectors
    look: Vectors


def glyphs_of(inks: Inks) -> list[Glyph]:
    codes = encode(inks)
    return [Glyph(*rows) for rows in zip(inks, codes.meaning, codes.look, strict=True)]


def codes_of(glyphs: Sequence[Glyph]) -> Codes:
    if not glyphs:
        return encode(np.empty((0, INK_PX, INK_PX), np.float32))
    return Codes(np.stack([glyph.meaning for glyph in glyphs]), np.stack([glyph.look for glyph in glyphs]))
