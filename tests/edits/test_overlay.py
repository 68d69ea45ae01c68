import pytest

from companion_server.core.geometry import Box
from companion_server.edits.lettering import width_of
from companion_server.edits.overlay import draw_overlay
from companion_server.protocol.edits import Rectangle, Text
from companion_server.results.review import Finding
from tests.edits.designs import analysis_of, overlapping, square

ROW = "".join(square(f"icon{n}", 40 + 60 * n, 100) for n in range(3))


def finding(severity="warning", icons=(0,), message="Hard to see.", rule="low-contrast", chore=False):
    return Finding(rule=rule, severity=severity, message=message, icons=list(icons), chore=chore)


def named(overlay, name):
    return [shape for shape in overlay.shapes if shape.name.startswith(name)]


def texts(overlay):
    return [shape for shape in overlay.shapes if isinstance(shape, Text)]


def test_findings_are_numbered_and_chores_are_only_summed_up():
    findings = [finding(icons=[0, 1]), finding(icons=[2], message="3 lack a tooltip.", chore=True), finding("review")]
    analysis = analysis_of(ROW, findings=findings)

    overlay = draw_overlay(analysis)

    assert [(one.number, one.layers) for one in overlay.findings] == [(1, ["icon0", "icon1"]), (2, ["icon0"])]
    assert not any(outline.box.encloses(analysis.review.icons[2].box) for outline in named(overlay, "Outline"))
    words = [text.text for text in texts(overlay)]
    assert "3 icons: 1 warning, 1 worth a look." in words
    assert "To do: 3 lack a tooltip." in words


def test_review_does_not_look_like_a_fault():
    def marks(severity):
        overlay = draw_overlay(analysis_of(ROW, findings=[finding(severity)]), legend=False)
        return named(overlay, "Outline")[-1], named(overlay, "Badge")[0]

    (fault_outline, fault_badge), (review_outline, review_badge) = marks("warning"), marks("review")

    assert review_outline.dashed and not fault_outline.dashed
    assert review_outline.stroke != fault_outline.stroke
    assert review_badge.fill == "#ffffff" != fault_badge.fill


def test_a_clean_design_gets_a_summary_and_no_marks():
    overlay = draw_overlay(analysis_of(ROW))

    assert "3 icons: no faults." in [text.text for text in texts(overlay)]
    assert not named(overlay, "Outline")


def test_badges_and_names_cover_no_icon_and_not_each_other():
    grid = "".join(square(f"icon{n}", 20 + 18 * (n % 8), 20 + 18 * (n // 8)) for n in range(40))
    analysis = analysis_of(grid, findings=[finding(icons=[n]) for n in range(40)])

    overlay = draw_overlay(analysis, boxes=True, legend=False)

    labels = [shape.box for shape in named(overlay, "Badge") + named(overlay, "Name")]
    assert len(labels) == 80
    assert not overlapping(labels + [icon.box for icon in analysis.review.icons])


@pytest.mark.parametrize(("side", "icon_side"), [(24, 20), (800, 24), (5000, 16)])
def test_it_can_be_read_with_everything_in_view(side, icon_side):
    analysis = analysis_of(square("icon", 2, 2, icon_side), side, side, findings=[finding()])

    overlay = draw_overlay(analysis)

    view = Box.around([Box(0, 0, side, side), *(shape.box for shape in overlay.shapes if isinstance(shape, Rectangle))])
    screen_px_per_unit = min(1600 / view.width, 900 / view.height)
    message = next(text for text in texts(overlay) if text.text == "Hard to see.")
    assert message.size * screen_px_per_unit > 9
    assert named(overlay, "Badge")[0].box.height * screen_px_per_unit > 6
    assert icon_side * screen_px_per_unit > 2


def test_the_legend_holds_its_text_in_columns_beside_the_page():
    message = "This icon has a contrast of 1.4 to 1 against its backdrop, and needs 3. " + "x" * 200
    overlay = draw_overlay(analysis_of(ROW, findings=[finding(message=message)] * 30))

    cards = [card.box for card in named(overlay, "Card")]
    assert len(cards) > 1
    assert not overlapping([Box(0, 0, 400, 300), *cards])
    for text in texts(overlay):
        if not text.centred:
            assert any(card.encloses(text.box._replace(width=width_of(text.text, text.size))) for card in cards)


def test_the_legend_keeps_off_neighbouring_artwork():
    neighbour = '<rect id="next-screen" x="420" width="400" height="300"/>'

    (card,) = named(draw_overlay(analysis_of(ROW + neighbour)), "Card")

    assert card.box.right < 0
