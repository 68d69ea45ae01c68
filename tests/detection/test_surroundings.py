from types import SimpleNamespace

import pytest

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.layout.surroundings import Surroundings


@pytest.mark.parametrize("density", [1, 3])
def test_an_arrow_in_the_title_bar_ends_no_section_heading_at_any_density(density):
    def text(words, y, size):
        return Layer(None, "", "text", Box(16, y, 100, size).scaled(density), text=words, font_size=size * density)

    screen = Box(0, 0, 375, 800).scaled(density)
    texts = [text("Browser", 40, 20), text("Recent pages", 300, 18), *(text("Body", y, 12) for y in (400, 430, 460))]
    around = Surroundings(Scene("phone", "picture", screen.width, screen.height, None, texts), density, (), ())

    def heading_of_arrow(y):
        box = Box(330, y, 20, 20).scaled(density)
        return around.of_icon(SimpleNamespace(box=box, screen=screen, drawing="forward", name="forward")).heading

    assert (heading_of_arrow(40), heading_of_arrow(300)) == (None, "Recent pages")
