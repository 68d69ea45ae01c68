from base64 import b64encode

import numpy as np
from PIL import Image

from companion_server.core.png import png_of
from companion_server.store.team import Team
from tests.drawing import checked, findings, icon, marks, plate, text
from tests.public_icons import placed, toolbar


def buttons(side, pitch):
    return [
        plate(100 + pitch * place, 100, side, side)
        + icon(name, 100 + pitch * place + (side - 16) / 2, 100 + (side - 16) / 2, id=name, size=16)
        for place, name in enumerate(("search", "home"))
    ]


def test_missing_tooltips_are_one_chore():
    review = checked(icon("search", 100, 100), icon("add", 200, 100), icon("home", 300, 100), text("Home", 332, 117))
    (finding,) = findings(review, "missing-tooltip")
    assert finding.chore
    assert finding.icons == [0, 1]
    assert "search and add" in finding.message


def test_a_touch_screen_asks_for_an_accessible_name():
    (finding,) = findings(checked(icon("search", 100, 100), width=375, height=800), "missing-tooltip")
    assert "accessible name" in finding.message


def test_a_title_is_a_tooltip():
    assert not findings(checked(f"<g><title>Search</title>{icon('search', 100, 100)}</g>"), "missing-tooltip")


def test_a_dark_glyph_on_a_dark_photo_has_low_contrast():
    noise = np.random.default_rng(0).integers(10, 75, (24, 24, 3), np.uint8)
    data = b64encode(png_of(Image.fromarray(noise))).decode()
    photo = f'<image x="40" y="40" width="160" height="160" href="data:image/png;base64,{data}"/>'
    assert findings(checked(photo, icon("add", 100, 100, colour="#606060")), "low-contrast")


def test_low_contrast_gives_the_ratio_once_for_repeats():
    review = checked(*(placed("trash", 100, y, colour="#aaa", title="Delete") for y in (100, 200)))
    (finding,) = findings(review, "low-contrast")
    assert (finding.severity, finding.icons) == ("warning", [0, 1])
    assert "2.3:1" in finding.message


def test_contrast_just_over_three_passes():
    assert not findings(checked(icon("delete", 100, 100, colour="#919191")), "low-contrast")


def test_a_faded_icon_is_disabled_if_such_controls_often_are_and_else_for_review():
    assert not findings(checked(icon("delete", 100, 100, more='opacity="0.38"')), "low-contrast")
    (finding,) = findings(checked(icon("search", 100, 100, more='opacity="0.38"')), "low-contrast")
    assert finding.severity == "review"


def test_a_text_button_is_a_neighbour_too():
    button = plate(121, 100, 70, 20) + text("Apply", 156, 115, "middle")
    assert findings(checked(buttons(20, 21)[0], button), "crowded-target")


def test_small_buttons_side_by_side_are_crowded():
    (finding,) = findings(checked(*buttons(20, 21)), "crowded-target")
    assert finding.severity == "warning"
    assert "20 px" in finding.message


def test_large_or_spaced_buttons_pass():
    assert not findings(checked(*buttons(24, 24)), "crowded-target")
    assert not findings(checked(*buttons(20, 25)), "crowded-target")


def test_crowding_without_known_bounds_is_for_review():
    (finding,) = findings(checked(icon("search", 100, 100, size=16), icon("home", 120, 100, size=16)), "crowded-target")
    assert finding.severity == "review"


def test_default_layer_names_come_with_the_name_to_give():
    (finding,) = findings(
        checked(icon("search", 100, 100, id="g1042"), icon("home", 200, 100, id="start")), "unnamed-layer"
    )
    assert finding.icons == [0]
    assert '"g1042" to "search icon"' in finding.message


def test_a_rule_is_ignored_by_a_layer_its_group_or_the_team():
    ignoring = marks('{"ignored": ["low-contrast"]}')
    faint = icon("delete", 100, 100, colour="#aaa")
    assert findings(checked(faint), "low-contrast")
    assert not findings(checked(icon("delete", 100, 100, colour="#aaa", more=ignoring)), "low-contrast")
    assert not findings(checked(f"<g {ignoring}>{faint}{plate(300, 300, 90, 90)}</g>"), "low-contrast")
    assert not findings(checked(faint, team=Team(ignored_rules=frozenset({"low-contrast"}))), "low-contrast")


def test_the_stars_of_a_rating_are_one_control():
    assert not findings(
        checked(*(icon("star", 100 + 18 * place, 100, size=16) for place in range(5))), "crowded-target"
    )


def test_a_statistics_emblem_gets_no_warning():
    emblem = plate(40, 140, 56, 56, "#f5a623") + placed("laptop", 68, 168, size=26, colour="#fff")
    card = [emblem, text("$1,999", 150, 164, size=22), text("Income", 150, 188)]
    review = checked(*toolbar(["search", "bell", "settings"], y=30), *card)
    assert "warning" not in [finding.severity for finding in findings(review, "low-contrast")]
