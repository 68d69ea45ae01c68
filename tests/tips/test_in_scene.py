import csv
import io

import pytest
from msgspec.structs import replace

from companion_server.rules.judging import judge_together
from companion_server.store.team import Team
from companion_server.text.cells import as_csv, from_cell
from companion_server.tips import handoff
from companion_server.tips.in_scene import tip_for_layer
from companion_server.tips.merging import merge
from companion_server.tips.scopes import subject_of
from companion_server.tips.wording import remember

TITLE = '<text x="16" y="40" font-size="22">Invoices</text>'


def icon(layer, x=100, y=200, title=""):
    return f'<rect id="{layer}" x="{x}" y="{y}" width="24" height="24">{title and f"<title>{title}</title>"}</rect>'


def bubble(text, x=112, y=232, fill="#222", attributes=""):
    """Centred on `x`."""
    plate = f'<rect id="plate{x}" x="{x - 45}" y="{y}" width="90" height="24" rx="4" fill="{fill}"/>'
    words = f'<text id="text{x}" x="{x}" y="{y + 16}" text-anchor="middle" fill="#888">{text}</text>'
    return f"<g {attributes}>{plate}{words}</g>"


def rules_found(analysis):
    return [
        finding.rule for finding in analysis.review.findings if finding.rule.endswith("-tooltip") and not finding.chore
    ]


def test_the_title_supplies_the_object(analysed):
    analysis = analysed(
        TITLE + icon("a") + '<text id="t" x="16" y="400">Archive shipment</text>', {"a": "delete"}, ["t"]
    )
    assert analysis.review.icons[0].tooltip == "Delete invoice"
    assert "shipment" in analysis.review.controls[0].infotip
    assert (
        tip_for_layer(analysis.layout, analysis.scene.by_id["t"], Team()).infotip == analysis.review.controls[0].infotip
    )


@pytest.mark.parametrize(("text", "tooltip"), [("Spring", "Remove Spring"), ("Label", "Remove")])
def test_a_chips_cross_removes_it(analysed, text, tooltip):
    chip = (
        f'<rect x="44" y="196" width="88" height="32" fill="#ddd"/><text x="96" y="216" text-anchor="end">{text}</text>'
    )
    assert analysed(f"<g>{chip}{icon('a')}</g>", {"a": "close"}).review.icons[0].tooltip == tooltip


@pytest.mark.parametrize(("size", "sees_all"), [(18, True), (12, False)])
def test_only_a_headings_arrow_is_see_all(analysed, size, sees_all):
    rows = "".join(f'<text x="16" y="{y}">Some body</text>' for y in (300, 330, 360))
    line = f'<text x="16" y="218" font-size="{size}">Section title</text>'
    tip = analysed(TITLE + rows + line + icon("a", x=320), {"a": "forward"}).review.icons[0].tip
    assert (tip.tooltip == "See all") is sees_all
    assert "title" not in (tip.infotip or "").lower()


@pytest.mark.parametrize(
    "drawn",
    [
        bubble("Delete item"),
        bubble("Delete item", attributes='display="none"'),
        bubble("Delete item", fill="#eef", attributes='id="Tooltip"'),
        bubble("Delete item", fill="#eef") + '<path d="M106 232l6 -6l6 6z" fill="#eef"/>',
        '<path id="plate112" d="M135 200h90v24h-90v-7l-6 -5l6 -5z" fill="#ccf"/>'
        '<text id="text112" x="180" y="216" text-anchor="middle">Delete item</text>',
    ],
    ids=["dark", "hidden", "named", "pointer", "pointer in the outline"],
)
def test_tooltips_are_found_and_tied_to_their_control(analysed, drawn):
    review = analysed(icon("a", x=64) + icon("b") + drawn, {"a": "edit", "b": "delete"}, ["text112"]).review
    assert [(one.text, one.icon, one.bubble_layer) for one in review.tooltips] == [("Delete item", 1, "plate112")]
    assert review.controls == []


@pytest.mark.parametrize(
    "button", [bubble("Delete item", x=175, y=200), bubble("Delete item", fill="#36f")], ids=["beside", "coloured"]
)
def test_a_button_near_an_icon_is_no_tooltip(analysed, button):
    assert analysed(icon("a") + button, {"a": "delete"}).review.tooltips == []


def test_shadow_copies_belong_to_the_tooltip(analysed):
    front = '<text id="front" x="112" y="247" text-anchor="middle" fill="#fff">Delete item</text>'
    (tooltip,) = analysed(icon("a") + bubble("Delete item") + front, {"a": "delete"}).review.tooltips
    assert tooltip.text_layers == ["front", "text112"]


def test_a_hover_overlay_is_tied_however_far_it_lies(analysed):
    def link(scene):
        scene.by_id["a"].hover_target = "overlay"

    body = icon("a") + bubble("Delete item", x=280, y=560, attributes='id="overlay"')
    assert [one.icon for one in analysed(body, {"a": "delete"}, prepare=link).review.tooltips] == [0]


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("Tooltip text", None, ["placeholder-tooltip"]),
        ("Lorem ipsum", None, ["placeholder-tooltip"]),
        ("Delete item", "Delete Item", ["echo-tooltip"]),
        ("Delete item", None, []),
        ("Cannot undo", "Delete", []),
    ],
)
def test_placeholder_and_echo_findings(analysed, text, label, expected):
    assert rules_found(analysed(icon("a") + bubble(text), {"a": "delete"}, labels={"a": label})) == expected


@pytest.mark.parametrize(("other", "differs"), [("Remove item", True), ("Delete item", False), ("Delete list", False)])
def test_one_act_has_one_wording(analysed, other, differs):
    both = analysed(icon("a", title="Delete item") + icon("b", y=300, title=other), {"a": "delete", "b": "delete"})
    assert rules_found(both) == ["inconsistent-tooltip"] * differs
    assert rules_found(judge_together([both, analysed("")], Team())[0]) == rules_found(both)
    apart = [analysed(icon("a", title=title), {"a": "delete"}) for title in ("Delete item", other)]
    assert [rules_found(one) for one in judge_together(apart, Team())] == [[], ["inconsistent-tooltip"] * differs]


def test_an_edit_is_learnt_for_that_control(analysed):
    tip = analysed(TITLE + icon("a"), {"a": "delete"}).review.icons[0].tip
    remember(replace(subject_of(tip), tooltip="Void invoice"), tip.scope)
    assert analysed(TITLE + icon("a"), {"a": "delete"}).review.icons[0].tooltip == "Void invoice"
    assert analysed(icon("a"), {"a": "delete"}).review.icons[0].tooltip == "Delete"


def test_keys_survive_moving_adding_and_rewording(analysed):
    (before,) = handoff.rows_of(analysed(TITLE + icon("a"), {"a": "delete"}))
    changed = TITLE + icon("new", y=100) + icon("a", x=200, title="Void")
    added, after = handoff.rows_of(analysed(changed, {"new": "delete", "a": "delete"}))
    assert before.key.startswith("invoices.delete.")
    assert before.key == after.key != added.key
    assert (after.tooltip, after.accessible_name, after.status) == ("Void", "Void", "in design")


def test_a_button_with_an_icon_is_handed_off_once(analysed):
    body = icon("a") + '<text id="t" x="130" y="216">Delete invoice</text>'
    rows = handoff.rows_of(analysed(body, {"a": "delete"}, ["t"]))
    assert [(row.kind, row.accessible_name) for row in rows] == [("button", "Delete invoice")]


def test_a_placeholder_is_no_accessible_name(analysed):
    (row,) = handoff.rows_of(analysed(icon("a"), {"a": "delete"}, labels={"a": "Label"}))
    assert row.accessible_name == "Delete"


def test_the_hand_off_runs_no_formula(analysed):
    text = as_csv(handoff.rows_of(analysed(icon("a", title="=1+1"), {"a": "delete"})), handoff.HandoffRow)
    (row,) = csv.DictReader(io.StringIO(text))
    assert row["tooltip"] == "'=1+1"
    assert from_cell(row["tooltip"]) == "=1+1"


def test_only_the_designers_own_text_is_imported_from_a_design(analysed):
    body = TITLE + icon("a", title="Void invoice") + icon("b", y=300) + icon("c", y=400, title="Tooltip")
    (written,) = merge(handoff.written_in(analysed(body, {"a": "delete", "b": "edit", "c": "print"}))).wordings
    assert (written.label, written.texts) == ("Delete invoice", {"tooltip": "Void invoice"})
