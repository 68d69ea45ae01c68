import pytest

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.edits.lettering import width_of
from companion_server.edits.tooltips import fill_tooltips
from companion_server.protocol.edits import ChosenWording, Describe, DrawnBubble, Refit, SetText, TooltipOptions
from tests.edits.designs import analysis_of, overlapping, square, tip

TOOLBAR = "".join(square(f"icon{n}", 100 + 18 * n, 100) for n in range(12))


def with_tooltip(text="Tooltip", x=180, y=120, more="", **options):
    """The icon is at (200, 100)."""
    return analysis_of(
        square("icon", 200, 100)
        + f'<rect id="shade" x="{x}" y="{y + 1}" width="56" height="22" opacity=".3"/>'
        + f'<rect id="bubble" x="{x}" y="{y}" width="56" height="22"/>'
        + f'<text id="shadow" x="{x + 9}" y="{y + 16}" font-size="12">{text}</text>'
        + f'<text id="words" x="{x + 9}" y="{y + 15}" font-size="12" fill="#fff">{text}</text>'
        + more,
        tooltip="words",
        **options,
    )


def test_the_title_of_a_button_is_not_shadowed_by_one_on_its_icon():
    button = f'<g id="button"><title>Void it</title>{square("plate", 92, 92, 32)}{square("icon", 100, 100)}</g>'
    assert fill_tooltips(analysis_of(button), TooltipOptions(describe=True)) == []


def test_a_placeholder_is_filled_with_its_shadow_and_its_bubble_is_refitted():
    *texts, refit = fill_tooltips(with_tooltip(), TooltipOptions(draw_bubbles=True))

    assert texts == [SetText(layer=layer, expected="Tooltip", text="Delete message") for layer in ("words", "shadow")]
    assert (refit.layer, refit.copies) == ("bubble", ["shade"])
    assert refit.box.width > width_of("Delete message", 12) + 12
    assert refit.box.centre == pytest.approx(refit.expected.centre)


@pytest.mark.parametrize(
    ("x", "y", "fixed_edge"), [(140, 97, "right"), (220, 97, "x"), (180, 74, "bottom"), (180, 120, "y")]
)
def test_a_bubble_grows_away_from_its_control(x, y, fixed_edge):
    analysis = with_tooltip(x=x, y=y)
    long = ChosenWording(
        icon=0, tooltip="Moves this message to the bin, where it stays until you empty the bin yourself"
    )

    text, _, refit = fill_tooltips(analysis, TooltipOptions(chosen=[long]))

    assert text.text.count("\n") == 1
    assert refit.box.height > refit.expected.height
    assert getattr(refit.box, fixed_edge) == pytest.approx(getattr(refit.expected, fixed_edge))
    assert not refit.box.shared_area(analysis.review.icons[0].box)


def test_real_text_is_replaced_only_when_asked():
    analysis = with_tooltip("Bin it")
    asked = TooltipOptions(chosen=[ChosenWording(icon=0, tooltip="Discard", replace=True)])

    assert fill_tooltips(analysis, TooltipOptions(draw_bubbles=True)) == []
    assert [type(edit) for edit in fill_tooltips(analysis, asked)] == [SetText, SetText, Refit]


def test_a_placeholder_body_gets_the_infotip_under_a_title_that_is_kept():
    analysis = with_tooltip("Bin it", more='<text id="body" x="189" y="150" font-size="12">Body text</text>')

    text, refit = fill_tooltips(analysis, TooltipOptions())

    assert (text.layer, text.text) == ("body", "Bins it.")
    assert refit.texts == ["words", "shadow", "body"]


def test_titles_go_only_where_the_designer_wrote_none():
    analysis = analysis_of(
        square("icon-bare", 10, 10)
        + square("icon-titled", 60, 10, inside="<title>Bin</title>")
        + square("icon-described", 110, 10, inside="<title>Tooltip</title><desc>Mine</desc>")
    )

    assert fill_tooltips(analysis, TooltipOptions(describe=True)) == [
        Describe(layer="icon-bare", expected="", title="Delete message", description="Bins it."),
        Describe(layer="icon-described", expected="Tooltip", title="Delete message"),
    ]


def test_doubtful_tips_and_labelled_icons_are_left_alone():
    analysis = analysis_of(
        square("icon0", 10, 10) + square("icon1", 60, 10),
        tips={"icon0": tip("Delete", preselected=False)},
        changes={"icon1": {"role": "labelled", "label": "Delete message"}},
    )

    assert fill_tooltips(analysis, TooltipOptions(describe=True, draw_bubbles=True)) == []


def test_a_tooltip_never_repeats_the_visible_label():
    analysis = with_tooltip(changes={"icon": {"role": "labelled", "label": "Delete Message"}})

    assert fill_tooltips(analysis, TooltipOptions())[0].text == "Bins it."


def test_new_bubbles_cover_no_control_and_no_other_bubble():
    analysis = analysis_of(TOOLBAR)
    earlier = DrawnBubble(layer="icon0", box=Box(80, 120, 120, 24))
    deleted = DrawnBubble(layer="icon1", box=None)

    bubbles = fill_tooltips(analysis, TooltipOptions(draw_bubbles=True, drawn=[earlier, deleted]))

    assert [bubble.layer for bubble in bubbles] == [f"icon{n}" for n in range(2, 12)]
    assert not overlapping([earlier.box, *(one.box for one in (*bubbles, *analysis.review.icons))])


def test_a_bubble_keeps_off_text_where_it_can():
    analysis = analysis_of(square("icon", 200, 100) + '<text id="below" x="150" y="135">A line of the design</text>')

    (bubble,) = fill_tooltips(analysis, TooltipOptions(draw_bubbles=True))

    assert bubble.box.bottom < 100


@pytest.mark.parametrize("corner", [(2, 2), (382, 2), (2, 282), (382, 282)])
def test_a_bubble_stays_on_the_page_even_over_text(corner):
    lines = "".join(f'<text x="20" y="{y}">{"Words all over the page. " * 3}</text>' for y in range(10, 300, 14))

    (bubble,) = fill_tooltips(analysis_of(square("icon", *corner) + lines), TooltipOptions(draw_bubbles=True))

    assert Box(0, 0, 400, 300).encloses(bubble.box)


def test_a_menu_item_and_its_icon_share_one_bubble():
    analysis = analysis_of(
        square("item", 90, 96) + square("icon", 100, 100),
        controls={"item": (Box(90, 96, 140, 24), "Delete message")},
        changes={"icon": {"label": "Delete message"}},
    )
    chosen = [
        ChosenWording(tooltip="Delete message", infotip="Bins it.", **index) for index in ({"icon": 0}, {"control": 0})
    ]

    assert len(fill_tooltips(analysis, TooltipOptions(chosen=chosen, draw_bubbles=True))) == 1


@pytest.mark.parametrize("index", [{"icon": 1}, {"icon": -1}, {"control": 0}, {}])
def test_wording_for_a_control_that_is_gone_is_refused(index):
    with pytest.raises(InputError, match="no longer has"):
        fill_tooltips(with_tooltip(), TooltipOptions(chosen=[ChosenWording(tooltip="Delete", **index)]))


def test_a_table_gets_one_bubble_for_each_column_and_none_points_across_a_control():
    cells = {f"icon{row}{column}": (row, column) for row in range(5) for column in range(5)}
    analysis = analysis_of(
        "".join(square(key, 200 + 30 * column, 80 + 30 * row) for key, (row, column) in cells.items()),
        changes={key: {"drawing_id": column} for key, (_, column) in cells.items()},
    )

    bubbles = fill_tooltips(analysis, TooltipOptions(draw_bubbles=True))

    assert [cells[bubble.layer][1] for bubble in bubbles] == [0, 1, 2, 3, 4]
    for bubble in bubbles:
        pointer = bubble.shapes[0]
        reach = Box.around((Box(*pointer.start, 0, 0), Box(*pointer.end, 0, 0))).grown(0.1)
        assert [icon.layer for icon in analysis.review.icons if icon.box.shared_area(reach)] == [bubble.layer]
    drawn = [DrawnBubble(layer=bubble.layer, box=bubble.box) for bubble in bubbles]
    assert fill_tooltips(analysis, TooltipOptions(draw_bubbles=True, drawn=drawn)) == []
