import pytest

from companion_server.edits.tooltips import fill_tooltips
from companion_server.protocol.edits import SetText, TooltipOptions
from companion_server.text.placeholders import is_written
from tests.tips.test_in_scene import bubble, icon

REAL = [
    "Heading 1", "Text", "Label", "Subtitle", "Hint", "Insert lorem ipsum", "Caption", "Title", "Section", "Rectangle",
    "Body text", "Description", "Show tooltips", "Insert placeholder", "sign-in", "e-mail", "Wi-Fi", "GitHub", "H1",
    "Play/Pause", "Change icon", "Icon", "100%", "1.5", "You are here", "Button", "Lorem ipsum generator",
]  # fmt: skip
PLACEHOLDERS = ["Tooltip", "Tooltip text", "My Tooltip", "Lorem ipsum", "Text goes here", "TBD", "Supporting text"]
LEFT_BY_TOOLS = [
    "Group 7", "Path 12 Copy", "IconUiBinSmall", "7C1F0A22-11AB-4C3D-9E55-0123456789AB", "ic_delete_24", "trash-2",
    "Icons / 24 / Bin", "DeleteOutlined", "Icon-Bin", "Created with Sketch.", "mdi:delete",
]  # fmt: skip


def test_when_in_doubt_text_is_the_designers():
    assert [text for text in REAL if not is_written(text)] == []
    assert [text for text in (*PLACEHOLDERS, *LEFT_BY_TOOLS) if is_written(text)] == []


@pytest.mark.parametrize(("title", "is_real"), [("Heading 1", True), ("Text", True), ("Group 7", False)])
def test_only_a_real_title_is_kept_and_counts_as_a_tooltip(analysed, title, is_real):
    analysis = analysed(icon("a", title=title), {"a": "delete"})
    assert [edit.title for edit in fill_tooltips(analysis, TooltipOptions(describe=True))] == ["Delete"] * (not is_real)
    rules = [finding.rule for finding in analysis.review.findings if "tooltip" in finding.rule]
    assert rules == ["missing-tooltip"] * (not is_real)


def test_a_bubble_that_says_label_is_kept_unless_its_body_is_a_placeholder_too(analysed):
    alone = bubble("Label", attributes='id="Tooltip"')
    with_body = alone.replace("</g>", '<text id="body" x="80" y="264">Body text</text></g>')
    filled = [
        fill_tooltips(analysed(icon("a") + drawn, {"a": "delete"}), TooltipOptions()) for drawn in (alone, with_body)
    ]
    assert [[edit.text for edit in edits if isinstance(edit, SetText)] for edits in filled] == [[], ["Delete"]]
