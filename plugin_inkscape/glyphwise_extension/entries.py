"""One function for each entry of the menu."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from . import companion, marks, overlay, written
from .bubbles import drawn_bubbles, take_back_bubbles
from .document import OURS, Document, Element
from .edits import apply_edits
from .failure import Failure
from .sending import design_of, team_of

_LAST_RATED = f"{OURS}last-rated"


def check(document: Document, options: Namespace) -> None:
    _check(document, {**_scope(document, options), "boxes": options.boxes})


def rate(document: Document, options: Namespace) -> None:
    if len(document.selection) > 1:
        raise Failure("Select the one icon to rate; if it is made of several objects, group them first.")
    icon = document.by_id[document.selection[0]] if document.selection else document.root
    if options.function:
        _correct(document, icon, {"function": options.function})
    entry = {"entry": "rate", "audience": options.audience, "previous": icon.get(_LAST_RATED)}
    result = _run(document, entry, document.selection)
    icon.set(_LAST_RATED, result["snapshot"])
    overlay.show(document, result)
    covered = [shape["box"] for shape in result["overlay"]["shapes"] if shape["shape"] == "rectangle"]
    asked = {"selection": document.selection, "audience": options.audience, "covered": covered}
    overlay.note_rating(document, asked, result["references"])


def use_reference(document: Document, options: Namespace) -> None:
    from .fixes import apply_fixes, insert  # Brings inkex.

    asked, references = overlay.last_rating(document)
    selection = document.designers_own(asked.get("selection", []))
    if not references or selection != asked["selection"]:
        raise Failure("No references are shown; select an icon and run Extensions > Glyphwise > Rate icon first.")
    if not 1 <= options.number <= len(references):
        raise Failure(f"Choose the number of a reference on the card, from 1 to {len(references)}.")
    chosen = {"reference": references[options.number - 1], "action": options.action or "swap"}
    entry = {"entry": "use-reference", "audience": asked["audience"], "covered": asked["covered"], **chosen}
    result = _run(document, entry, selection)
    if result["inserted"]:
        # The card stays, so that several can be tried.
        insert(document, result, document.by_id[selection[0]] if selection else document.root)
    else:
        apply_fixes(document, result)
        overlay.show(document, result)


def fix(document: Document, options: Namespace) -> None:
    from .fixes import apply_fixes  # Brings inkex.

    findings, asked = _findings_numbered(document, options.numbers), overlay.last_run(document)["check"]
    chosen = [{"rule": finding["rule"], "layers": finding["layers"]} for finding in findings]
    if options.reach == "selection":
        selected = [document.by_id[element_id] for element_id in document.selection]
        near = {one.get("id") for element in selected for one in (*element.iter("{*}*"), *element.iterancestors())}
        chosen = [{**one, "layers": sorted(near.intersection(one["layers"]))} for one in chosen]
        chosen = [one for one in chosen if one["layers"]]
        if not chosen:
            raise Failure("Select an icon that has one of these numbers, or fix every icon that has them.")
    scope = document.designers_own(asked["selection"]), asked["page"]
    result = _run(document, {"entry": "fix", "chosen": chosen}, *scope)
    skipped = apply_fixes(document, result)
    made, left = len(result["edits"]) - len(skipped), result["left"] + skipped
    if not made:
        raise Failure(" ".join(left))
    _check(document, asked, [f"Made {made} {'fix' if made == 1 else 'fixes'}, and numbered the findings anew.", *left])


def compare(document: Document, options: Namespace) -> None:
    entry = {"entry": "compare", "size_px": options.size, "audience": options.audience}
    overlay.show(document, _run(document, entry, **_scope(document, options)))


def fill_tooltips(document: Document, options: Namespace) -> None:
    changes = list(written.changes_in(document))
    entry = {
        "entry": "fill-tooltips",
        "describe": options.titles,
        "draw_bubbles": options.bubbles,
        "drawn": drawn_bubbles(document) if options.bubbles else [],
        "reworded": [change.rewording for change in changes],
        "list_only": options.step == "list",
    }
    scope = _scope(document, options)
    if options.step == "approve":
        scope, entry["approved"] = _approved(document, options)
    result = _run(document, entry, **scope)
    for change in changes:
        if change.rewording in result["learnt"]:
            written.note(*change)
    apply_edits(document, result)
    overlay.show(document, result, listed={"scope": scope, "proposals": result["proposals"]})


def name_layers(document: Document, _options: Namespace) -> None:
    result = _run(document, {"entry": "name-layers"}, document.selection)
    apply_edits(document, result)
    overlay.show(document, result)


def mark(document: Document, options: Namespace) -> None:
    if not document.selection:
        raise Failure("Select the icon that the function or name is for.")
    if options.kind == "forget":
        changes = dict.fromkeys(("function", "name", "is_icon"))
    elif options.kind == "not-icon":
        changes = {"is_icon": False}
    else:
        typed = {"function": options.function, "name": options.name, "is_icon": options.kind == "icon"}
        changes = {name: value for name, value in typed.items() if value}
    if not changes:
        raise Failure("Type what the icon is meant to do, or what to call it.")
    for element_id in document.selection:
        _correct(document, document.by_id[element_id], changes)
    _check_again(document)


def ignore(document: Document, options: Namespace) -> None:
    if options.reach == "restore":
        for element in [document.by_id[element_id] for element_id in document.selection] or [document.root]:
            marks.stop_ignoring(element)
    else:
        for finding in _findings_numbered(document, options.numbers):
            layers = document.designers_own(finding["layers"])
            if options.reach == "rule":
                marks.ignore(document.root, finding["rule"])
            elif layers:
                for layer in layers:
                    marks.ignore(document.by_id[layer], finding["rule"])
            else:
                raise Failure(
                    f"Finding {finding['number']} is about something that is no object of its own; "
                    "group its parts and check again, or ignore its rule."
                )
    _check_again(document)


def open_panel(document: Document, options: Namespace) -> None:
    from .browser import open_link

    design = design_of(document, **_scope(document, options))
    open_link(companion.ask({"type": "open-panel", "designs": [design], "team": team_of(document)})["url"])


def clear(document: Document, _options: Namespace) -> None:
    overlay.clear(document)


ENTRIES = {
    entry.__name__.replace("_", "-"): entry
    for entry in (check, rate, compare, fill_tooltips, name_layers, mark, fix, use_reference, ignore, open_panel, clear)
}


def _scope(document: Document, options: Namespace) -> dict[str, Any]:
    return {
        "selection": document.selection if options.scope == "selection" else [],
        "page": options.page if options.scope == "page" else None,
    }


def _run(document: Document, entry: dict[str, Any], selection: list[str], page: int | None = None) -> dict[str, Any]:
    design = design_of(document, selection, page)
    return companion.ask({"type": "menu", "design": design, "options": entry, "team": team_of(document)})["result"]


def _correct(document: Document, element: Element, changes: dict[str, Any]) -> None:
    """What we wrote for the icon before we were told better is taken back, unless the designer has reworded it."""
    before = marks.marks_of(element)
    marks.mark(element, **changes)
    if marks.marks_of(element) != before:
        parts = list(element.iter("{*}*"))
        take_back_bubbles(document, {part.get("id") for part in parts})
        for part in parts:
            written.take_back(part)


def _check(document: Document, asked: dict[str, Any], told: Sequence[str] = ()) -> None:
    entry = {"entry": "check", "boxes": asked["boxes"], "told": told}
    overlay.show(document, _run(document, entry, document.designers_own(asked["selection"]), asked["page"]), asked)


def _check_again(document: Document) -> None:
    """Keeps the findings on the canvas true to the marks."""
    asked = overlay.last_run(document)["check"]
    if asked:
        _check(document, asked)


def _findings_numbered(document: Document, typed: str) -> list[dict[str, Any]]:
    findings = {finding["number"]: finding for finding in overlay.last_run(document)["findings"]}
    if not findings:
        raise Failure("No findings are shown; run Extensions > Glyphwise > Check first.")
    numbers = _numbers_in(typed, len(findings))
    if not numbers:
        raise Failure(f"Type the number of a finding, from 1 to {len(findings)}, or several such as 1, 3-5.")
    return [findings[number] for number in numbers]


def _approved(document: Document, options: Namespace) -> tuple[dict[str, Any], list[str]]:
    """The scope that was listed, and the texts that the designer has let through."""
    listed = overlay.last_run(document).get("listed")
    if not listed or not listed["proposals"]:
        raise Failure("No list of tooltips is shown; run Fill tooltips with “List the text first”.")
    proposals = listed["proposals"]
    left_out, added = (_numbers_in(typed, len(proposals)) for typed in (options.leave_out, options.add))
    if (options.leave_out and not left_out) or (options.add and not added):
        raise Failure(f"Type numbers of the list, from 1 to {len(proposals)}, such as 1, 3-5.")
    numbered = (item for item in enumerate(proposals, 1) if item[0] not in left_out)
    return listed["scope"], [one["text"] for number, one in numbered if one["sure"] or number in added]


def _numbers_in(typed: str, highest: int) -> list[int]:
    """`typed` is such as "2, 5-7". Empty unless all of them lie between 1 and the highest."""
    spans = [(int(first), int(last or first)) for first, last in re.findall(r"(\d+)(?:\s*[-–]\s*(\d+))?", typed)]
    if not all(1 <= first <= last <= highest for first, last in spans):
        return []
    return [number for first, last in spans for number in range(first, last + 1)]
