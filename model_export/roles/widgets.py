"""The places where interfaces put icons, each with the roles that its icons have there."""

from collections.abc import Callable

from companion_server.core.geometry import Box
from companion_server.results.review import Role
from model_export.roles import decorations
from model_export.roles.sketch import COMMANDS, NAMES, VALUES, Sketch


def toolbar(sketch: Sketch) -> None:
    plate, gap, is_shaded = sketch.maybe(0.4), sketch.between(0, 24), sketch.maybe(0.08)
    count = sketch.chance.choice((1, 1, 1, 2, 3, 4, 6))
    if sketch.maybe(0.3):
        sketch.strip(sketch.between(56 * count, 56 * count + 300), sketch.between(44, 64))
    if sketch.maybe(0.25):
        sketch.text(sketch.phrase(NAMES))
        sketch.skip(14, 120)
    for _ in range(count):
        others = (
            "menu",
            "menu",
            "cross",
            "back",
            *(("tick", "dropdown", "onward") if plate else ("tick",) * (count > 1)),
        )
        drawing = sketch.drawing(*others) if sketch.maybe(0.25) else sketch.drawing()
        if is_shaded:
            sketch.icon(drawing, "control", sketch.between(16, 29), shaded=True)
            sketch.skip(8, 16)
        else:
            button = sketch.button(drawing, plate=plate)
            if count > 1 and drawing not in ("back", "close") and sketch.maybe(0.08):
                sketch.x = button.right + sketch.between(2, 12)
                sketch.icon("chevron down", "decoration", sketch.between(6, 11))
                sketch.x += 8
        sketch.x += gap
    if sketch.maybe(0.2):
        sketch.skip(3, 12)
        sketch.strip(sketch.between(80, 400), sketch.between(26, 44))
        sketch.skip(8, 60)
        sketch.text(sketch.phrase(NAMES, COMMANDS))


def rail(sketch: Sketch) -> None:
    """A column of tools or panels. The text to its side belongs to the page."""
    left, pitch, plate = sketch.x, max(sketch.between(28, 56), sketch.icon_px + 8), sketch.maybe(0.25)
    for _ in range(sketch.chance.randint(2, 5)):
        sketch.x = left
        sketch.button(sketch.drawing(), side=sketch.icon_px, plate=plate)
        if sketch.maybe(0.5):
            line = sketch.y
            sketch.x, sketch.y = sketch.x + sketch.between(36, 64), line + sketch.between(-16, 16)
            sketch.text(sketch.phrase(NAMES, VALUES))
            sketch.y = line
        sketch.y += pitch


def lone_button(sketch: Sketch) -> None:
    """With no text on its line, even a drawing that is often a decoration can only be there to be pressed."""
    drawing = sketch.drawing(
        "onward", "dropdown", "back", "arrow", "trend", "cross", "window", "tick", "step", "picture"
    )
    sketch.button(drawing, side=max(sketch.icon_px, 17) if drawing == "check" else 0)


def large_button(sketch: Sketch) -> None:
    """A player's or a camera's, or a floating one."""
    drawing = sketch.drawing("play", "action", "action", "step", "arrow", "counted", "search", "thing")
    side = sketch.between(20, 50 if drawing in ("play", "pause") else 34)
    if sketch.maybe(0.3):
        sketch.layer("shape", Box(sketch.x, sketch.y - side / 2, side, side).grown(sketch.between(22, 32)))
        sketch.icon(drawing, "control", side)
    else:
        sketch.button(drawing, side=side)


def navigation(sketch: Sketch) -> None:
    """A sidebar, a menu or a list of settings."""
    left, gap, pitch = sketch.x, sketch.between(5, 34), max(sketch.between(26, 60), sketch.icon_px + 6)
    width, has_icons = sketch.between(200, 520), sketch.maybe(0.8)
    end = sketch.chance.choice(("", "", "", "onward", "onward", "dropdown", "tick"))
    has_rows, is_shaded, has_tiles = sketch.maybe(0.3), sketch.maybe(0.08), sketch.maybe(0.2)
    for _ in range(sketch.chance.randint(1, 4)):
        sketch.x, drawing = left, sketch.drawing()
        if has_rows or sketch.maybe(0.15):
            sketch.strip(width + 32, pitch - 2)
        sketch.x += 12
        if has_icons and has_tiles:
            sketch.button(drawing, "labelled", plate=True)
        elif has_icons:
            sketch.icon(drawing, "labelled", shaded=is_shaded)
        sketch.x += min(gap, 16) if has_tiles else gap
        sketch.text(sketch.words_for(drawing))
        if end and sketch.maybe(0.7):
            sketch.x = max(left + width, sketch.x + 8)
            sketch.icon(sketch.drawing(end), "decoration", sketch.icon_px * sketch.between(0.45, 1))
        sketch.y += pitch


def tab_bar(sketch: Sketch) -> None:
    pitch, gap, has_pills = sketch.between(64, 110), sketch.between(3, 14), sketch.maybe(0.25)
    side = sketch.icon_px * sketch.chance.choice((1, 1, 1.2, 1.6))
    for _ in range(sketch.chance.randint(1, 4)):
        drawing = sketch.drawing("menu", "cross", "tick") if sketch.maybe(0.12) else sketch.drawing()
        box = (sketch.button if has_pills else sketch.icon)(drawing, "labelled", side)
        sketch.text(sketch.words_for(drawing), sketch.between(10, 14), centre=(box.centre[0], box.bottom + gap + 6))
        sketch.x += pitch


def text_button(sketch: Sketch) -> None:
    """Also a link, a dropdown or a chip."""
    drawing = sketch.drawing("cross", "cross", "back", "menu", "tick") if sketch.maybe(0.35) else sketch.drawing()
    plate = sketch.strip(0, sketch.between(sketch.icon_px + 8, 48), "Button") if sketch.maybe(0.6) else None
    padding = sketch.between(6, 20)
    sketch.x += padding
    if leads := sketch.maybe(0.65):
        sketch.icon(drawing, "labelled")
        sketch.skip(3, 10 if drawing in ("back", "menu", "more", "drag handle") else 18)
    commands = {"close": COMMANDS, "check": "Approve,Mark as done,Save changes,Accept invitation,Confirm,Apply"}
    sketch.text(
        sketch.phrase(commands[drawing]) if drawing in commands and sketch.maybe(0.7) else sketch.words_for(drawing)
    )
    if not leads or sketch.maybe(0.15):
        sketch.skip(3, 12)
        ends: dict[str, Role] = {
            "dropdown": "decoration",
            "cross": "control",
            "arrow": "labelled",
            "action": "labelled",
        }
        kind = sketch.chance.choice(("dropdown", "cross", *ends))
        sketch.icon(sketch.drawing(kind), ends[kind], sketch.icon_px * sketch.between(0.5, 1))
    if plate:
        plate.box = plate.box._replace(width=sketch.x + padding - plate.box.x)


def text_field(sketch: Sketch) -> None:
    if has_addon := sketch.maybe(0.25):
        sketch.button(
            sketch.drawing("search", "attribute", "attribute", "thing"), "decoration", plate=sketch.maybe(0.7)
        )
    box = sketch.strip(sketch.between(180, 420), sketch.between(28, 54), "Input").box
    sketch.skip(8, 16)
    words = sketch.phrase(NAMES, VALUES, "Search,Search,••••••••,")
    if not has_addon and sketch.maybe(0.6):
        is_named = words[:1].isalpha() and "." not in words
        sketch.icon(sketch.drawing("search", "attribute"), "labelled" if is_named else "decoration")
        sketch.skip(6, 14)
    if words:
        sketch.text(words)
    sketch.x = max(box.right - sketch.icon_px - sketch.between(8, 16), sketch.x + 14)
    kind = sketch.chance.choice(("cross", "eye", "dropdown", "dropdown", "search", "action", "action"))
    sketch.icon(sketch.drawing(kind), "decoration" if kind == "dropdown" else "control")


def table(sketch: Sketch) -> None:
    """Rows that end in actions. They may start with a handle, or a button that acts on the row."""
    left, width, pitch, plate = sketch.x, sketch.between(220, 520), sketch.between(32, 60), sketch.maybe(0.25)
    kinds = (
        "action",
        "action",
        "menu",
        "cross",
        "star",
        "counted",
        "play",
        "eye",
        "help",
        "step",
        "attribute",
        "thing",
    )
    actions = [sketch.drawing(*kinds) for _ in range(sketch.chance.randint(1, 3))] if sketch.maybe(0.85) else ["star"]
    start, gap = sketch.chance.choice(("", "", "", "drag handle")), sketch.between(4, 50)
    for _ in range(sketch.chance.randint(1, 3)):
        sketch.x = left
        if start:
            sketch.icon(start, "control")
            sketch.skip(11, 24)
        sketch.text(sketch.phrase(NAMES))
        sketch.x = left + width
        if gap > 12:
            value = sketch.phrase(VALUES)
            sketch.text(value, centre=(sketch.x - 0.26 * sketch.text_px * len(value) - gap, sketch.y))
        for drawing in actions:
            sketch.button(drawing, plate=plate)
        sketch.y += pitch


def title_bar(sketch: Sketch) -> None:
    """Its title says nothing of the icon before it."""
    if sketch.maybe(0.3):
        sketch.strip(sketch.between(200, 400), sketch.between(44, 64))
        sketch.x += 8
    has_padding = sketch.maybe()
    drawing = sketch.chance.choice(("back", "back", "menu", "menu", "close"))
    sketch.x = (sketch.button if has_padding else sketch.icon)(drawing, "control").right
    sketch.skip(15, 40)
    sketch.text(sketch.phrase(NAMES, NAMES, "New message,Edit profile,Create event,2 selected"), sketch.between(13, 24))
    sketch.skip(40, 200)
    for _ in range(sketch.chance.randint(0, 2)):
        sketch.button(sketch.drawing("action", "search", "menu", "tick", "counted", "attribute"), plate=False)


def heading(sketch: Sketch) -> None:
    sketch.text(sketch.phrase(NAMES), sketch.between(14, 24))
    kind = sketch.chance.choice(("arrow", "help", "help", "step", "menu", "action", "cross"))
    sketch.skip(*((4, 24) if kind == "help" else (14, 260)))
    sketch.icon(sketch.drawing(kind), "control", sketch.icon_px * sketch.between(0.55, 1.1))


def pager(sketch: Sketch) -> None:
    """Or a stepper."""
    first, last = sketch.chance.choice(
        (("back", "chevron right"),) * 3 + (("minus", "add"), ("chevron up", "chevron down"))
    )
    plate, side = sketch.maybe(0.4), sketch.icon_px * sketch.between(0.6, 1)
    gap, words = (
        sketch.between(2, 120 if first == "back" else 12),
        sketch.phrase("March,June 2025,Today", "2,1 / 12", ""),
    )
    sketch.button(first, side=side, plate=plate)
    if words and first != "chevron up":
        sketch.x += gap + 6
        sketch.text(words if first == "back" else "2")
        sketch.x += gap + 6
    sketch.button(last, side=side, plate=plate)


def editable_value(sketch: Sketch) -> None:
    sketch.text(sketch.phrase(VALUES))
    sketch.skip(3, 16)
    sketch.icon(sketch.drawing("step", "step", "action", "help", "cross", "menu", "play"), "control")


def badged_button(sketch: Sketch) -> None:
    box = sketch.button(sketch.phrase("notifications,cart,mail,chat,inbox,shopping bag"))
    sketch.text(sketch.phrase("3,12,9+"), 10, centre=(box.right + sketch.between(-2, 5), box.y + sketch.between(-3, 4)))


WIDGETS: dict[Callable[[Sketch], None], int] = {
    toolbar: 22,
    rail: 3,
    lone_button: 10,
    large_button: 3,
    navigation: 12,
    tab_bar: 5,
    text_button: 18,
    text_field: 7,
    table: 8,
    title_bar: 8,
    heading: 4,
    decorations.rating: 3,
    pager: 5,
    decorations.breadcrumbs: 3,
    decorations.tree_row: 2,
    decorations.sorted_column: 3,
    decorations.captions: 6,
    editable_value: 5,
    badged_button: 3,
    decorations.figure_card: 6,
    decorations.tiles: 6,
    decorations.punctuation: 3,
    decorations.brand: 1,
    decorations.notice: 6,
    decorations.choices: 6,
    decorations.device_status: 2,
    decorations.logos: 3,
    decorations.artwork: 7,
}
"""With how often each is drawn."""
