"""One icon's rating, references and revision marks, as shapes for the canvas."""

from collections.abc import Sequence

from companion_server.core.geometry import Box
from companion_server.edits.card import FAINT_INK, INK, RULE, SMALL_PRINT, Card, drawn_beside
from companion_server.edits.lettering import LINE_HEIGHT_EM, shortened
from companion_server.protocol.edits import Artwork, Rectangle, Shape, Text
from companion_server.rating.audiences import ESTIMATES, audience_choice
from companion_server.readers.icon import PADDING, SIDE_PX
from companion_server.results.ratings import (
    LEVELS,
    PUT_BACK_COLOUR,
    SCORES,
    TAKE_OUT_COLOUR,
    Level,
    Rating,
    Reference,
    Revision,
    in_tenths,
)

_WIDTH_EM = 27
_LEAST_SIZE_PX = 14
"""At 100% zoom, this makes the small print 12 px."""
_REFERENCES_IN_A_ROW = 5
_LEVEL_COLOURS = dict(zip(LEVELS, ("#d01f2f", "#e57a00", "#8a90a0", "#3c9a5f", "#0b7a66"), strict=True))


def draw_rating(
    box: Box,
    rating: Rating,
    references: Sequence[Reference],
    revision: Revision | None,
    *,
    size: float | None = None,
    artwork: Sequence[Box] = (),
    numbered: bool = False,
) -> list[Shape]:
    """A card beside the icon's box. Unless `size` is given, its text is in proportion to the icon."""
    card = Card(max(size or 0.4 * box.long_side, _LEAST_SIZE_PX), _WIDTH_EM)
    card.title(f"As “{rating.function}”" if rating.function else "No function is set")
    card.skip(0.4)
    _score(card, "Semantics", rating.semantics, rating.semantics_level)
    _score(card, "Familiarity", rating.familiarity, rating.familiarity_level)
    card.skip(0.4)
    readings = ", ".join(f"{reading.name} ({reading.share:.0%})" for reading in rating.reads_as)
    card.paragraph(f"Reads as {readings}." if readings else "It reads as nothing that we know.")
    card.skip(0.4)
    for note in _notes(rating):
        card.note(note)
    if revision:
        card.heading("Since its last rating")
        card.paragraph(revision.message)
    if references:
        card.heading("References")
        for start in range(0, len(references), _REFERENCES_IN_A_ROW):
            _reference_row(card, references[start : start + _REFERENCES_IN_A_ROW], start + 1 if numbered else None)
        card.skip(0.5)
        licences = dict.fromkeys(f"{one.set} ({one.licence})" for one in references if one.licence)
        card.note("Under each: semantics / familiarity." + (f" From {', '.join(licences)}." if licences else ""))
    return drawn_beside([card], box, artwork, tied=True)


def draw_revision(box: Box, revision: Revision) -> list[Shape]:
    """The parts to put back and to take out, over the icon whose own picture filled `box`."""
    marks = ((revision.put_back, PUT_BACK_COLOUR), (revision.take_out, TAKE_OUT_COLOUR))
    paths = "".join(f'<path d="{path}" fill="{colour}" fill-rule="evenodd"/>' for path, colour in marks if path)
    if not paths:
        return []
    # A part to put back may lie beyond what is left of the icon, so the view is three pictures wide.
    view = " ".join(map(str, Box(0, 0, SIDE_PX, SIDE_PX).grown(SIDE_PX)))
    shown = Box(*box.centre, 0, 0).grown(1.5 * box.long_side / (1 - 2 * PADDING))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{paths}</svg>'
    return [Artwork(name="Revision marks", box=shown, svg=svg)]


def label_of(reference: Reference) -> str:
    return f"{reference.name} ({reference.set})"


def _notes(rating: Rating) -> list[str]:
    audience = audience_choice(rating.audience)
    notes = [
        None if rating.function else "Say what it is meant to do, to have its semantics rated.",
        rating.note,
        rating.understood_as and f"Judged as “{rating.understood_as}”.",
    ]
    if len(rating.from_study) < len(SCORES):
        notes.append(ESTIMATES)
    if audience.explanation != ESTIMATES:
        notes.append(f"{audience.label}. {audience.explanation}")
    return [note for note in notes if note]


def _score(card: Card, name: str, score: float | None, level: Level | None) -> None:
    """Adds a row with the score's name, five pips and its level."""
    em = card.size
    row = Box(0, card.height, card.width, 1.2 * LINE_HEIGHT_EM * em)
    verdict = f"{level} ({in_tenths(score)})" if level and score else "Cannot judge"
    card.shapes += [
        Text(box=row._replace(width=6 * em), text=name, size=em, fill=INK),
        Text(box=row._replace(x=15 * em, width=row.width - 15 * em), text=verdict, size=em, fill=INK, bold=True),
    ]
    for step in range(len(LEVELS)):
        pip = Box((6.4 + 1.6 * step) * em, row.centre[1] - 0.3 * em, 1.4 * em, 0.6 * em)
        colour = _LEVEL_COLOURS[level] if level and step <= LEVELS.index(level) else RULE
        card.shapes.append(Rectangle(name="Pip", box=pip, radius=0.3 * em, fill=colour))
    card.height = row.bottom


def _reference_row(card: Card, references: Sequence[Reference], first_number: int | None) -> None:
    card.skip(0.5)
    width, side, size = card.width / _REFERENCES_IN_A_ROW, 2.75 * card.size, SMALL_PRINT * card.size
    line_height = LINE_HEIGHT_EM * size
    for column, reference in enumerate(references):
        left, rating = column * width, reference.rating
        picture = Box(left + (width - side) / 2, card.height, side, side)
        card.shapes.append(Artwork(name=label_of(reference), box=picture, svg=reference.svg))
        scores = " / ".join(
            "-" if score is None else in_tenths(score) for score in (rating.semantics, rating.familiarity)
        )
        origin = f"{first_number + column}. {reference.set}" if first_number else reference.set
        for line, (text, fill) in enumerate(((scores, INK), (shortened(origin, size, width), FAINT_INK))):
            box = Box(left, picture.bottom + (line + 0.2) * line_height, width, line_height)
            card.shapes.append(Text(box=box, text=text, size=size, fill=fill, centred=True))
    card.height += side + 2.2 * line_height
