"""Puts widgets on pages, phones and windows, with the status bars and window buttons that web pages lack."""

from random import Random

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from model_export.roles.decorations import brand, device_status, figure_card
from model_export.roles.designs import NO_PICTURE, Design
from model_export.roles.sketch import NAMES, Sketch
from model_export.roles.widgets import WIDGETS, lone_button, title_bar, toolbar


def synthetic_design(seed: int) -> Design:
    chance = Random(seed)
    icon_px, text_px = chance.choice((12, 14, 16, 16, 18, 18, 20, 22, 26, 28)), chance.uniform(12, 17)
    sketch = Sketch(chance, icon_px, text_px, has_frames=chance.random() < 0.3)
    draw = chance.choice((_page, _page, _page, _phone, _phone, _window, _window, _icons_alone))
    page = draw(sketch)
    scene = Scene(f"synthetic-{seed}", "svg", page.width, page.height, NO_PICTURE, sketch.layers, density=1)
    design = Design(scene, sketch.layers, 1, [icon for icon in sketch.icons if page.encloses(icon.box)])
    # Pixels do not show where a window ends, so nothing would explain the roles of its buttons.
    return design.as_screenshot() if draw is not _window and sketch.maybe(0.4) else design


def _fill(sketch: Sketch, area: Box) -> None:
    sketch.y = area.y
    for widget in sketch.chance.choices(list(WIDGETS), list(WIDGETS.values()), k=sketch.chance.randint(1, 7)):
        sketch.x = area.x + sketch.between(4, 24) + sketch.maybe() * sketch.between(0, max(area.width - 560, 40))
        if widget is not figure_card and sketch.maybe(0.2):
            card = Box(
                sketch.x - 16, sketch.y - sketch.between(24, 50), sketch.between(200, 620), sketch.between(70, 240)
            )
            sketch.layer("shape", card)
        widget(sketch)
        sketch.y += sketch.between(56, 110)
        if sketch.y > area.bottom:
            return


def _page(sketch: Sketch) -> Box:
    page = Box(0, 0, sketch.chance.choice((480, 640, 800, 1280, 1440)), sketch.chance.choice((200, 400, 400, 900)))
    top = sketch.between(14, 130)
    if page.width >= 800 and sketch.maybe(0.25):
        _window_bar(sketch, page)
        top = sketch.y + 50
    elif sketch.maybe(0.4):
        sketch.x, sketch.y = sketch.between(12, 40), sketch.between(16, 40)
        if sketch.maybe(0.3):
            brand(sketch)
        sketch.x = max(sketch.between(140, page.width - 180), sketch.x + 30)
        sketch.chance.choice((toolbar, lone_button))(sketch)
        top = sketch.y + 70
    _fill(sketch, page.moved(0, top))
    return page


def _icons_alone(sketch: Sketch) -> Box:
    """A toolbar or a set of icons, with no text at all."""
    page, side = Box(0, 0, sketch.between(200, 900), sketch.between(64, 500)), sketch.between(14, 44)
    sketch.x, sketch.y, gap = sketch.between(8, 120), sketch.between(24, page.height - 24), sketch.between(10, 120)
    for _ in range(sketch.chance.randint(1, 6)):
        drawing = sketch.drawing("cross", "menu", "back", "tick") if sketch.maybe(0.2) else sketch.drawing()
        if drawing != "close" or sketch.y > 52:
            sketch.icon(drawing, "control", side * sketch.between(0.85, 1.1))
        sketch.x += gap
    return page


def _phone(sketch: Sketch) -> Box:
    screen = Box(0, 0, sketch.chance.choice((360, 375, 390, 412)), sketch.chance.choice((640, 812, 844)))
    sketch.y = sketch.between(20, 34)
    if sketch.maybe(0.7):
        _status_bar(sketch, screen)
        sketch.y += sketch.between(32, 54)
    sketch.x = sketch.between(10, 24)
    sketch.chance.choice((title_bar, toolbar))(sketch)
    _fill(sketch, Box(0, sketch.y + 70, screen.width, screen.height - 260))
    sketch.x, sketch.y = sketch.between(16, 60), screen.bottom - sketch.between(22, 50)
    for _ in range(sketch.chance.choice((0, 4))):
        sketch.icon(sketch.drawing(), "control")
        sketch.skip(50, 70)
    return screen


def _status_bar(sketch: Sketch, screen: Box) -> None:
    sketch.x, sketch.y = sketch.between(8, 40), sketch.between(9, 32)
    if sketch.maybe(0.7):
        sketch.text("9:41")
    for _ in range(sketch.chance.randint(0, 2) * (sketch.y < 15)):
        sketch.skip(4, 10)
        sketch.icon(sketch.drawing(), "decoration", sketch.between(10, 16))
    sketch.x = screen.right - sketch.between(85, 130)
    device_status(sketch)


def _window(sketch: Sketch) -> Box:
    """On a sheet, perhaps with an arrow that leads to the next, or a spare button."""
    window = Box(sketch.between(30, 200), sketch.between(30, 200), sketch.between(600, 1000), sketch.between(420, 700))
    page, is_on_sheet = Box(0, 0, window.right + 200, window.bottom + 100), sketch.maybe(0.7)
    if not is_on_sheet:
        # The sheet's backdrop is then taken for the screen.
        sketch.layer("shape", page.grown(-4))
    if sketch.maybe(0.25):
        window, is_on_sheet = window._replace(height=150), False
    sketch.layer("shape", window)
    _window_bar(sketch, window)
    _fill(sketch, Box(window.x, sketch.y + 44, window.width, window.height - 260))
    if sketch.maybe(0.7):
        for below_px in (100, 220, 340):
            sketch.x, sketch.y = window.right + sketch.between(10, 120), window.y + below_px
            if is_on_sheet and sketch.maybe(0.6):
                sketch.icon(sketch.drawing("arrow", "back", "trend"), "decoration", sketch.between(10, 44))
            else:
                sketch.button(sketch.drawing("action", "action", "thing", "search", "step", "cross", "play", "counted"))
        # A sheet is told from a page by nearly all its small layers lying on its windows.
        for row in range(60):
            sketch.layer("shape", Box(window.right - 8, window.y + 80 + row, 4, 4))
    return page


def _window_bar(sketch: Sketch, window: Box) -> None:
    sketch.y, side, gap = window.y + sketch.between(10, 28), sketch.between(7, 17), sketch.between(8, 32)
    if sketch.maybe():
        sketch.layer("shape", window._replace(height=2 * (sketch.y - window.y)))
    buttons = sketch.chance.choice((["close"], ["close"], ["minus", sketch.phrase("square,stop,add"), "close"]))
    at_left = sketch.maybe(0.35)
    corner = window.right - len(buttons) * (side + gap) + gap - sketch.between(10, 26)
    sketch.x = window.x + sketch.between(8, 20) if at_left else corner
    for drawing in reversed(buttons) if at_left else buttons:
        if sketch.maybe(0.3):
            sketch.layer("shape", Box(sketch.x, sketch.y - side / 2, side, side).grown(sketch.between(4, 10)))
        sketch.icon(drawing, "decoration", side)
        sketch.x += gap
    if at_left:
        sketch.x = corner + (len(buttons) - 1) * (side + gap)
        sketch.icon("fullscreen", "decoration", side)
    if sketch.maybe(0.6):
        sketch.x = corner - sketch.between(56, 110)
        sketch.button(sketch.drawing("menu", "menu", "search", "action", "tick"), plate=sketch.maybe(0.7))
    if sketch.maybe():
        sketch.text(sketch.phrase(NAMES), centre=(window.centre[0], sketch.y))
