"""Revision feedback, after EvIcon's section 3.1: which score fell since the last check, and which change did it."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageColor, PngImagePlugin

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.core.scene import Pixels
from companion_server.rating.difference import Difference, Mask, difference_of
from companion_server.rating.rater import rate, unknown_drawings
from companion_server.results.ratings import (
    PUT_BACK_COLOUR,
    SCORES,
    TAKE_OUT_COLOUR,
    Audience,
    Rating,
    Revision,
    Score,
    in_tenths,
)
from companion_server.store.team import Team
from companion_server.vision.encoder import encode
from companion_server.vision.ink import Ink, coverage_of, framed

SNAPSHOT_PX = 128
SNAPSHOT_FORMAT = 1
FORMAT_KEY = "glyphwise"
NOTICEABLE = 0.15
"""The least change that counts, in levels. A new colour or export size moves a score by less."""
MOST_PARTS = 24
UNCHANGED_COLOUR = "#9aa0a6"


def snapshot_of(pixels: Pixels) -> bytes:
    """A small grey PNG of the drawing alone, for the host to keep in the designer's document."""
    picture = Image.fromarray(np.round(coverage_of(pixels) * 255).astype(np.uint8))
    picture.thumbnail((SNAPSHOT_PX, SNAPSHOT_PX))
    notes = PngImagePlugin.PngInfo()
    notes.add_text(FORMAT_KEY, str(SNAPSHOT_FORMAT))
    return png_of(picture, pnginfo=notes)


def _coverage_in(snapshot: bytes) -> Ink:
    damaged = InputError("The last checked version of this icon is damaged; rate the icon without it.")
    try:
        with Image.open(BytesIO(snapshot), formats=["PNG"]) as picture:
            if int(picture.info[FORMAT_KEY]) > SNAPSHOT_FORMAT:
                raise InputError(
                    "This icon was last checked by a newer Glyphwise; upgrade to compare with that version."
                )
            if max(picture.size) > SNAPSHOT_PX:
                raise damaged
            return np.divide(np.asarray(picture.convert("L")), 255, dtype=np.float32)
    except (OSError, KeyError, ValueError, Image.DecompressionBombError) as error:
        raise damaged from error


def review_revision(
    snapshot: bytes, pixels: Pixels, function: str | None, team: Team, *, audience: Audience = "everyone"
) -> Revision:
    """Compares an icon with its snapshot. Both are rated for the function that the icon has now."""

    def ratings_of(coverages: list[Ink]) -> list[Rating]:
        # Without identity, or any change to a known icon would lower its score by making it unknown.
        codes = encode(np.stack([framed(coverage) for coverage in coverages]))
        return rate(
            unknown_drawings(codes),
            [function] * len(coverages),
            team,
            audience=audience,
        )

    old, new = _coverage_in(snapshot), _coverage_in(snapshot_of(pixels))
    before, after = ratings_of([old, coverage_of(pixels)])
    difference = None if np.array_equal(old, new) else difference_of(old, new)
    changed = bool(difference and difference.parts)
    fell = [score for score in SCORES if changed and _gain(before, after, score) <= -NOTICEABLE]
    rose = [score for score in SCORES if changed and _gain(before, after, score) >= NOTICEABLE]
    revision = Revision(before=before, after=after, fell=fell, rose=rose, changed=changed, message="")
    if difference and fell:
        parts = difference.parts[:MOST_PARTS]
        as_is, *undone = ratings_of([difference.new, *(difference.without(part) for part in parts)])
        gains = [sum(_gain(as_is, rating, score) for score in fell) for rating in undone]
        # Where no part mends anything alone, the changes did their harm together.
        together = max(gains) < NOTICEABLE
        harmful = np.logical_or.reduce([part for part, gain in zip(parts, gains, strict=True) if together or gain > 0])
        put_back, take_out = harmful & difference.removed, harmful & ~difference.removed
        scale = pixels.shape[1] / new.shape[1]
        revision.put_back, revision.take_out = (difference.outline(mask, scale) for mask in (put_back, take_out))
        revision.picture = _picture(difference, put_back, take_out)
    revision.message = _message(revision)
    return revision


def _gain(before: Rating, after: Rating, score: Score) -> float:
    old, new = getattr(before, score), getattr(after, score)
    return 0 if old is None or new is None else new - old


def _message(revision: Revision) -> str:
    if not revision.changed:
        return "Its shape has not changed since the last check."
    marks = (("put back the light blue", revision.put_back), ("take out the dark blue", revision.take_out))
    if remedies := [f"{remedy} parts" for remedy, outline in marks if outline]:
        return f"{moves_of(revision)} To recover, {' and '.join(remedies)}."
    return moves_of(revision) or "Its shape has changed, and its scores have held."


def moves_of(revision: Revision) -> str:
    """A sentence for each score that fell or rose."""
    return " ".join(
        f"{score.capitalize()} {verb} from {in_tenths(getattr(revision.before, score))} "
        f"to {in_tenths(getattr(revision.after, score))}."
        for verb, scores in (("fell", revision.fell), ("rose", revision.rose))
        for score in scores
    )


def _picture(difference: Difference, put_back: Mask, take_out: Mask) -> bytes:
    picture = Image.new("RGB", difference.new.shape[::-1], "white")
    layers = (
        (UNCHANGED_COLOUR, difference.new),
        (PUT_BACK_COLOUR, difference.old * put_back),
        (TAKE_OUT_COLOUR, difference.new * take_out),
    )
    for colour, coverage in layers:
        picture.paste(ImageColor.getrgb(colour), mask=Image.fromarray((coverage.clip(0, 1) * 255).astype(np.uint8)))
    return png_of(picture.crop(difference.window))
