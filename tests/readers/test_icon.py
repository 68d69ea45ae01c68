import io

import numpy as np
import pytest
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.readers.icon import PADDING, SIDE_PX, layer_as_svg, read_icon, read_icons
from companion_server.readers.svg import read_svg
from companion_server.vision.ink import coverage_of, inks_of

ARROW = '<path d="M2 12 12 2v6h10v8H12v6z"/>'


def svg(body, more='viewBox="0 0 24 24"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {more}>{body}</svg>'.encode()


def jpeg():
    file = io.BytesIO()
    Image.fromarray(read_icon(svg(ARROW), "a", 200) // 2 + 60).save(file, "JPEG")
    return file.getvalue()


def test_one_drawing_gives_one_ink_however_it_is_saved():
    forms = [
        svg(ARROW),
        svg(ARROW, 'viewBox="0 0 24 24" fill="#fff"'),
        svg(ARROW, 'viewBox="0 0 24 24" width="1em" height="1em" fill="currentColor"'),
        svg(f'<rect width="24" height="24" fill="navy"/><g fill="gold">{ARROW}</g>'),
        svg(f'<g transform="translate(90 90)">{ARROW}</g>', 'width="210mm" height="297mm"'),
        svg(f'<symbol id="arrow" viewBox="0 0 24 24">{ARROW}</symbol>', ""),
        svg(ARROW, ""),
        jpeg(),
    ]
    inks = inks_of(read_icons([(data, "arrow") for data in forms]))
    assert np.abs(inks - inks[0]).mean(axis=(1, 2)).max() < 0.04


def test_an_icon_keeps_its_size_on_its_canvas():
    inked = coverage_of(read_icon(svg('<rect x="6" width="12" height="24"/>'), "bar")) > 0.5
    inner = SIDE_PX * (1 - 2 * PADDING)
    assert (inked.any(axis=0).sum(), inked.any(axis=1).sum()) == pytest.approx((inner / 2, inner))


def test_an_icon_that_fills_its_canvas_is_not_its_own_backdrop():
    assert coverage_of(read_icon(svg('<rect width="24" height="24"/>'), "stop"))[48, 48] == 1


def test_a_bad_icon_does_not_stop_the_rest():
    files = [(b"<svg", "cut.svg"), (svg(ARROW), "arrow.svg"), (svg(""), "blank.svg"), (b"", "empty.png")]
    cut, arrow, blank, empty = read_icons(files)
    assert arrow.shape == (SIDE_PX, SIDE_PX, 3)
    assert "cut.svg is cut short" in str(cut)
    assert "blank.svg is blank" in str(blank)
    assert str(empty) == "empty.png is empty; save or export it again."


def test_a_layer_is_written_alone_with_what_it_inherits():
    data = svg(f'<rect width="99" height="99"/><g fill="red" transform="scale(2)"><g id="it">{ARROW}</g></g>')
    alone = read_svg(layer_as_svg(data, "it"), "it.svg")
    pixels = alone.picture.render(alone.pages[0], 1)
    assert (alone.width, alone.height) == (40, 40)
    assert (pixels[20, 20].tolist(), pixels[0, 0].tolist()) == ([255, 0, 0], [255, 255, 255])
    with pytest.raises(InputError, match='no visible layer with the id "gone"'):
        layer_as_svg(data, "gone")
