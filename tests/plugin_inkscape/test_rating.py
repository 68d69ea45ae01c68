"""Rate icon and Compare icon set."""

import json
import re
from copy import deepcopy

import pytest
from lxml import etree

from tests.plugin_inkscape.rig import BIN, boxes, document, find, icon, overlay_text

LENS = '<circle cx="10" cy="10" r="6.5"/>'
HANDLE = '<path d="m15 15 6.500 6.500"/>'


def search_icon(parts):
    return document(f'<g id="icon" transform="translate(80 60)" fill="none" stroke="#000" stroke-width="2">{parts}</g>')


def test_an_icon_is_rated_for_the_typed_function_which_is_kept(extension):
    rated = extension.run("rate", search_icon(LENS + HANDLE), "icon", function="search", audience="elders")

    assert re.search(r"As “search” Semantics (Very )?Good", overlay_text(rated))
    assert "Aged 51 or over" in overlay_text(rated)
    assert json.loads(find(rated, "//*[@id='icon']/@glyphwise:marks")[0])["function"] == "search"
    drawn = boxes(rated)
    references = [box for name, box in drawn.items() if name.endswith(")")]
    assert len(references) >= 5
    assert all(drawn["Card"].encloses(box) for box in references)
    assert not drawn["Card"].shared_area(drawn["icon"])


def test_the_card_of_a_small_icon_is_legible_at_full_size(extension):
    rated = extension.run(
        "rate", search_icon(f'<g transform="scale(0.6)">{LENS}{HANDLE}</g>'), "icon", function="search"
    )

    styles = find(rated, "//*[@id='glyphwise-overlay']//svg:text/@style")
    assert min(float(re.search(r"font-size:([\d.]+)", style)[1]) for style in styles) >= 12


@pytest.mark.parametrize("entry", ["clear", "check"])
def test_what_the_designer_made_of_the_results_is_kept_in_its_place(extension, entry):
    root = etree.fromstring(extension.run("rate", search_icon(LENS + HANDLE), "icon", function="search"))
    copied, dragged, cloned, *_ = root.xpath("//*[@*[local-name()='place']]")
    duplicate = deepcopy(copied)
    for number, element in enumerate(duplicate.iter()):
        element.set("id", f"duplicate{number}")
    dragged.set("transform", "translate(5 5)")
    copied.getparent().extend([duplicate, root.makeelement(root.tag.replace("}svg", "}circle"), id="mine", r="5")])
    etree.SubElement(root, root.tag.replace("}svg", "}use"), href=f"#{cloned.get('id')}")
    kept = [dragged.get("id"), cloned.get("id"), "duplicate0", "mine"]

    after = extension.run("clear", extension.run(entry, etree.tostring(root)))

    (group,) = find(after, "//*[@inkscape:label='Drawn on the Glyphwise layer']/*")
    assert [element.get("id") for element in group] == kept
    assert group.get("transform") == copied.getparent().get("transform")
    assert len(list(group[2].iter())) == len(list(copied.iter()))
    assert not find(after, "//svg:text | //@glyphwise:own-id")


def test_the_part_that_was_taken_away_is_marked_where_it_was(extension):
    whole = extension.run("rate", search_icon(LENS + HANDLE), "icon", function="search")

    revised = extension.run("rate", whole.replace(HANDLE.encode(), b""), "icon")

    assert "Semantics fell" in overlay_text(revised)
    assert boxes(revised)["Revision marks"].holds(80 + 17, 60 + 17)


@pytest.mark.parametrize("selected", ["button", "square"])
def test_an_icon_is_rated_through_its_button_or_its_invisible_square(extension, selected):
    plate = '<rect x="88" y="88" width="48" height="48" rx="8" fill="#ddd"/>'
    square = '<rect id="square" x="100" y="100" width="24" height="24" fill-opacity="0"/>'
    drawing = document(f'<g id="button">{plate}{icon("bin", 100, 100)}{square}</g>')

    assert "Reads as delete" in overlay_text(extension.run("rate", drawing, selected))


def test_a_file_of_one_icon_needs_no_selection(extension, tmp_path):
    drawing = document(LENS + HANDLE, 'viewBox="0 0 24 24" fill="none" stroke="#000" stroke-width="2"')

    rated = extension.run("rate", drawing, environment={"DOCUMENT_PATH": str(tmp_path / "ic_search_24.svg")})

    assert "As “search”" in overlay_text(rated)
    assert "has not changed" in overlay_text(extension.run("rate", rated))


def test_rating_needs_one_selected_icon(extension):
    assert "Select the one icon" in extension.failure("rate", search_icon(LENS), function="search")


def test_look_alikes_are_linked_and_mapped(extension, desktop_svg):
    compared = extension.run("compare", desktop_svg.read_bytes(), "archive-icon", "download-icon", "print-icon")

    assert "3 different icons at 24 px: 1 confusable pair." in overlay_text(compared)
    assert len(find(compared, "//*[@id='glyphwise-overlay']//svg:image")) == 3
    assert find(compared, "//*[@id='glyphwise-overlay']//svg:line")


def test_selected_objects_are_compared_whatever_their_size(extension):
    large = "".join(f'<path id="bin{x}" transform="translate({x}) scale(20)" d="{BIN}"/>' for x in (0, 500))

    compared = extension.run("compare", document(large, 'width="1000" height="500"'), "bin0", "bin500")

    assert "2 different icons" in overlay_text(compared)


def test_comparing_needs_icons(extension):
    assert "No icons were found" in extension.failure("compare", document('<rect width="400" height="300"/>'))
