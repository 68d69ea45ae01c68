"""The places where interfaces put icons that are not there to be pressed."""

from companion_server.core.geometry import Box
from model_export.roles.sketch import AMOUNTS, BAD_NEWS, COMMANDS, NAMES, PROSE, VALUES, Sketch


def rating(sketch: Sketch) -> None:
    count, side, gap = sketch.chance.choice((1, 1, 2, 3, 5, 5)), sketch.between(10, 30), sketch.between(1, 10)
    left, rows = sketch.x, sketch.chance.choice((1, 1, 1, 3)) if count > 1 else 1
    for _ in range(rows):
        sketch.x, sketch.y = left, sketch.y + side + sketch.between(4, 30)
        for _ in range(count):
            sketch.icon("star", "decoration", side)
            sketch.x += gap
    if count > 1 and sketch.maybe(0.2):
        sketch.text(sketch.phrase(NAMES), centre=((left + sketch.x) / 2, sketch.y + side / 2 + 14))
    if count == 1 or sketch.maybe():
        sketch.skip(2, 10)
        sketch.text(sketch.phrase("4.8,4.5 (120),5,4.2 out of 5", *(NAMES, AMOUNTS) * (count > 1)))


def breadcrumbs(sketch: Sketch) -> None:
    """A small solid triangle is often read as "play"."""
    drawing, gap, side = sketch.phrase("chevron right,chevron right,play"), sketch.between(4, 16), sketch.between(6, 14)
    sketch.text(sketch.phrase(NAMES))
    for _ in range(sketch.chance.randint(1, 3)):
        sketch.x += gap
        sketch.icon(drawing, "decoration", side)
        sketch.x += gap
        sketch.text(sketch.phrase(NAMES))


def tree_row(sketch: Sketch) -> None:
    sketch.icon(sketch.phrase("chevron right,chevron down"), "decoration", sketch.between(6, 12))
    sketch.skip(4, 14)
    if sketch.maybe(0.6):
        sketch.icon("folder", "labelled")
        sketch.skip(4, 10)
    sketch.text(sketch.phrase(NAMES))


def sorted_column(sketch: Sketch) -> None:
    sketch.text(sketch.phrase(NAMES, VALUES))
    sketch.skip(2, 12)
    sketch.icon(sketch.drawing("trend", "trend", "dropdown"), "decoration", sketch.between(7, 15))


def captions(sketch: Sketch) -> None:
    """Beside a count, a small heart only says what is counted. A pencil beside an amount edits it."""
    side, kind = (
        sketch.between(9, 24),
        sketch.chance.choice(("attribute", "thing", "trend", "counted", "eye", "action", "play")),
    )
    acts = kind in ("action", "play") or (kind == "counted" and side > 16.5)
    for _ in range(sketch.chance.randint(1, 3)):
        sketch.icon(sketch.drawing(kind), "control" if acts else "decoration", side)
        sketch.skip(3, 12)
        sketch.text(sketch.phrase(VALUES, VALUES, VALUES if acts else AMOUNTS))
        sketch.skip(16, 60)


def figure_card(sketch: Sketch) -> None:
    card = sketch.layer("shape", Box(sketch.x, sketch.y - 30, sketch.between(170, 360), sketch.between(80, 170))).box
    leads = sketch.maybe(0.4)
    sketch.text(sketch.phrase(NAMES), centre=(card.x + 60 + 70 * leads, card.y + 22))
    figure = sketch.phrase("2 350,$48k,87%,12")
    sketch.text(figure, sketch.between(20, 36), centre=(card.x + 50 + 70 * leads, card.y + 56))
    sketch.x, sketch.y = card.x + 8 if leads else card.right - 60, card.y + sketch.between(24, 44)
    if not leads and sketch.maybe(0.4):
        sketch.button(sketch.drawing("menu", "action", "action", "help", "cross"), plate=False)
    else:
        drawing = (
            sketch.drawing("thing", "thing", "attribute", "trend", "counted") if sketch.maybe(0.7) else sketch.drawing()
        )
        sketch.button(drawing, "decoration", sketch.icon_px * sketch.between(1, 1.9), plate=sketch.maybe())
    sketch.y = card.bottom


def tiles(sketch: Sketch) -> None:
    """A statistic or an entry, as two lines after a picture on a plate. Down a page, they are a timeline or a feed."""
    left, side, padding = sketch.x, sketch.between(14, 30), sketch.between(6, 22)
    gap, pitch, has_figure = sketch.between(8, 34), sketch.between(64, 130), sketch.maybe()
    for _ in range(sketch.chance.randint(1, 3)):
        sketch.layer("shape", Box(left, sketch.y - side / 2, side, side).moved(padding, 0).grown(padding))
        sketch.x = left + padding
        sketch.icon(sketch.drawing(), "decoration", side)
        start, middle = sketch.x + padding + gap, sketch.y
        figure = sketch.phrase("2 350,$48k,87%,12,$1999.50"), sketch.between(14, 28)
        lines = [figure if has_figure else (sketch.phrase(PROSE, NAMES), 0), (sketch.phrase(NAMES, VALUES), 0)]
        for (words, size_px), shift in zip(sketch.chance.sample(lines, 2), (-1, 1), strict=True):
            sketch.x, sketch.y = start, middle + shift * sketch.between(9, 14)
            sketch.text(words, size_px)
        sketch.y = middle + pitch


def punctuation(sketch: Sketch) -> None:
    """The detector takes the end of "Loading...", the dash of a range or the sign of a number for an icon."""
    drawing = sketch.phrase("more,more,minus,minus,add,close,heart,info,copyright")
    has_before = drawing == "more" or sketch.maybe(0.7)
    if has_before:
        sketch.text(sketch.phrase(PROSE, NAMES, COMMANDS))
        sketch.skip(-3, 2 if drawing in ("more", "close", "info") else 4)
    sketch.icon(drawing, "decoration", sketch.between(7, 14))
    if not has_before or drawing in ("close", "info") or (drawing != "more" and sketch.maybe()):
        sketch.skip(-1, 4)
        sketch.text(sketch.phrase(PROSE, NAMES, VALUES) if has_before else sketch.phrase(VALUES))


def brand(sketch: Sketch) -> None:
    """A product's mark before its name."""
    drawing = None if sketch.maybe() else sketch.drawing("thing")
    sketch.icon(drawing, "decoration", sketch.between(24, 40), shaded=sketch.maybe())
    sketch.skip(4, 14)
    sketch.text(sketch.phrase("Acme,Northwind,Lumen Admin"), sketch.between(18, 30))


def notice(sketch: Sketch) -> None:
    box = Box(sketch.x, sketch.y, sketch.between(440, 520), 0)
    if sketch.maybe():
        sketch.strip(box.width + 32, sketch.between(36, 64))
    sketch.x += 12
    kind = sketch.chance.choice(("cross", "cross", "state", "tick", "help"))
    sketch.icon(sketch.drawing(kind), "decoration")
    sketch.skip(5, 22)
    sketch.text(sketch.phrase(BAD_NEWS if kind in ("cross", "state") else PROSE))
    if sketch.maybe(0.4):
        sketch.x = max(box.right, sketch.x + 20)
        sketch.icon("close", "control")


def choices(sketch: Sketch) -> None:
    """Checkboxes, and the ticks of a menu or a list of features."""
    left, kind, side = sketch.x, sketch.chance.choice(("tick", "tick", "form")), sketch.between(9, 20)
    is_boxed, has_words, gap = sketch.maybe(0.4), sketch.maybe(0.85), sketch.between(4, 20)
    for _ in range(sketch.chance.randint(1, 3)):
        sketch.x = left
        if is_boxed:
            sketch.layer("shape", Box(left, sketch.y - side / 2, side, side).grown(min(3, (26 - side) / 2)))
        if has_words or is_boxed or kind == "form":
            sketch.icon(sketch.drawing(kind), "decoration", side)
        sketch.x += gap
        if has_words:
            sketch.text(sketch.phrase(NAMES, NAMES, AMOUNTS, "Show sidebar,Remember me,Wrap lines,Selected,Pin"))
        sketch.y += sketch.between(28, 44)


def device_status(sketch: Sketch) -> None:
    for drawing in sketch.chance.sample(("signal", "wifi", "battery"), sketch.chance.randint(2, 3)):
        sketch.icon(drawing, "decoration", sketch.between(12, 25 if drawing == "battery" else 21))
        sketch.skip(4, 9)


def logos(sketch: Sketch) -> None:
    for _ in range(sketch.chance.randint(1, 3)):
        if sketch.maybe(0.6):
            (sketch.button if sketch.maybe() else sketch.icon)(sketch.drawing("logo"), "decoration")
        else:
            sketch.icon(sketch.drawing(), "decoration", sketch.between(14, 48), name="Logo")
        sketch.skip(6, 20)
    if sketch.maybe(0.4):
        sketch.text(sketch.phrase(NAMES, "Sign in with Google"))


def artwork(sketch: Sketch) -> None:
    """An illustration, an app's icon, or the picture that stands in for a photo."""
    sketch.y += 30
    if sketch.maybe(0.2):
        tile = sketch.strip(sketch.between(70, 300), sketch.between(70, 200)).box
        side = sketch.between(16, 48)
        sketch.x = tile.centre[0] - side / 2
        sketch.icon("image", "decoration", side)
        sketch.y = tile.bottom
        return
    is_shaded = sketch.maybe(0.4)
    side, captioned = sketch.between(30, 84), sketch.chance.choice(("", "below", "after"))
    captioned = captioned if is_shaded or side > 50 else ""
    for _ in range(sketch.chance.randint(1, 3)):
        box = sketch.icon(sketch.drawing(), "decoration", side, shaded=is_shaded)
        sketch.skip(10, 30)
        if captioned:
            sketch.text(sketch.phrase(NAMES), centre=(box.centre[0], box.bottom + 14) if captioned == "below" else None)
        sketch.skip(10, 60)
    sketch.y += 40
