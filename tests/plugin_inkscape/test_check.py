"""Check, Clear, and the entries that keep marks in the document."""

import json
import re
from base64 import b64decode
from io import BytesIO

import pytest
from lxml import etree
from PIL import Image

from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from plugin_inkscape.glyphwise_extension.document import Document
from plugin_inkscape.glyphwise_extension.sending import design_of
from tests.plugin_inkscape.rig import boxes, document, find, icon, overlay_text

PAPER = '<rect id="paper" x="-500" y="-500" width="2000" height="2000" fill="#fff"/>'
FAINT = document(PAPER + icon("faint", 100, 100, fill="#d4d4d4") + icon("clear", 200, 100))


def canonical(svg):
    return etree.tostring(etree.fromstring(svg).getroottree(), method="c14n")


def contrast_number(checked):
    (run,) = find(checked, "//@glyphwise:run")
    return next(one["number"] for one in json.loads(run)["findings"] if one["rule"] == "low-contrast")


def rules_of(svg):
    return {finding.rule for finding in analyse(read_svg(svg, "marked.svg"), Team()).review.findings}


def test_each_check_replaces_one_locked_layer_and_clear_restores_the_drawing(extension):
    drawing = b"<!-- notes -->" + FAINT.replace(b"<rect", "<style><![CDATA[a>b{}]]></style><!-- é --><rect".encode())

    checked = extension.run("check", extension.run("check", drawing), boxes="true")

    (layer,) = find(checked, "/*/*[@id='glyphwise-overlay'][@inkscape:groupmode='layer'][@sodipodi:insensitive]")
    assert len(layer) == 1
    assert "2 icons" in overlay_text(checked)
    assert canonical(extension.run("clear", checked)) == canonical(drawing)


def test_clear_with_nothing_to_clear_changes_nothing(extension):
    assert extension.attempt("clear", FAINT).stdout == b""


def test_what_the_designer_drew_on_our_layer_is_kept(extension):
    checked = extension.run("check", FAINT).replace(b"</g></svg>", b'<circle id="mine" r="5"/></g></svg>')

    cleared = extension.run("clear", checked)

    assert find(cleared, "/*/*[not(@sodipodi:insensitive)]/*[@id='mine']")
    assert not find(cleared, "//*[@id='glyphwise-overlay'] | //svg:text")


@pytest.mark.parametrize(
    ("root", "transform"),
    [
        ('width="105.833mm" height="79.375mm" viewBox="0 0 105.833 79.375"', "scale(0.26458)"),
        ('width="300pt" height="300pt" viewBox="-50 20 800 600"', "translate(30 40) scale(2)"),
        ('viewBox="0 0 400 300"', "rotate(90 200 150)"),
    ],
)
def test_marks_lie_on_their_icons_in_any_units(extension, root, transform):
    drawing = document(f'<g transform="{transform}">{PAPER}{icon("faint", 100, 100, fill="#d4d4d4")}</g>', root)

    drawn = boxes(extension.run("check", drawing))

    assert drawn["Outline"].centre == pytest.approx(drawn["faint"].centre, abs=1.5)
    assert drawn["Outline"].long_side < 2 * drawn["faint"].long_side


@pytest.mark.parametrize(
    ("holder", "page"),
    [
        ("<sodipodi:namedview>{}</sodipodi:namedview>", '<inkscape:page x="{}" y="0" width="400" height="300"/>'),
        ("<sodipodi:namedview/><defs>{}</defs>", '<view viewBox="{} 0 400 300"/>'),
    ],
)
def test_a_page_or_a_selection_is_checked_alone(extension, holder, page):
    pages = holder.format(page.format(0) + page.format(500))
    icons = icon("first", 100, 100) + icon("second", 600, 100) + icon("third", 700, 100)
    drawing = document(pages + PAPER + icons)

    assert "3 icons" in overlay_text(extension.run("check", drawing, "first", scope="document"))
    assert "2 icons" in overlay_text(extension.run("check", drawing, scope="page", page=2))
    assert "1 icon:" in overlay_text(extension.run("check", drawing, "third"))
    assert "no page 3" in extension.failure("check", drawing, scope="page", page=3)


def test_a_large_selection_comes_in_a_file(extension, tmp_path):
    options = tmp_path / "ink_sel_é.txt"
    options.write_bytes("--function=Vider é\r\n--id=faint\r\n--entry=check\r\n".encode())

    assert "1 icon:" in overlay_text(extension.run("clear", FAINT, **{"arg-file": options}))


def test_options_that_are_not_understood_get_a_sentence(extension):
    assert "--page" in extension.failure("check", FAINT, page="last")


def test_an_ignored_finding_leaves_the_canvas_and_the_command_line(extension):
    checked = extension.run("check", FAINT)

    ignored = extension.run("ignore", checked, numbers=contrast_number(checked), reach="finding")

    assert "low-contrast" in overlay_text(checked) and "low-contrast" in rules_of(checked)
    assert "low-contrast" not in overlay_text(ignored) and "low-contrast" not in rules_of(ignored)
    assert "low-contrast" in overlay_text(extension.run("ignore", ignored, reach="restore"))


def test_a_rule_is_ignored_for_the_whole_document(extension):
    checked = extension.run("check", FAINT)

    ignored = extension.run("ignore", checked, numbers=contrast_number(checked), reach="rule")

    assert json.loads(find(ignored, "/*/@glyphwise:marks")[0])["ignored"] == ["low-contrast"]
    assert "from 1 to" in extension.failure("ignore", checked, numbers="1-99", reach="finding")
    assert "Check first" in extension.failure("ignore", FAINT, numbers="1", reach="finding")


def test_the_function_and_name_are_kept_for_the_command_line(extension):
    marked = extension.run("mark", FAINT, "clear", function=" Vider <la> corbeille ", name="bin", kind="found")

    found = next(one for one in analyse(read_svg(marked, "marked.svg"), Team()).review.icons if one.layer == "clear")
    assert (found.name, found.rating.function) == ("bin", "Vider <la> corbeille")
    assert not find(extension.run("mark", marked, "clear", kind="forget"), "//*[@id='clear']/@glyphwise:marks")


def test_marks_of_a_newer_format_are_not_overwritten(extension):
    newer = FAINT.replace(b'"format": 1', b'"format": 2')

    assert "newer Glyphwise" in extension.failure("mark", newer, "clear", function="archive")


def test_only_default_names_are_replaced(extension):
    mine = icon("g2", 200, 100).replace("<g ", '<g inkscape:label="Shred" ')

    named = extension.run("name-layers", document(PAPER + icon("g1", 100, 100) + mine))

    assert find(named, "//*[@id='g1' or @id='g2']/@inkscape:label") == ["delete icon", "Shred"]


def test_the_team_file_above_the_document_applies(extension, tmp_path):
    (tmp_path / "glyphwise.toml").write_text('ignored_rules = ["low-contrast"]', "utf-8-sig")
    saved_as = {"DOCUMENT_PATH": str(tmp_path / "app" / "inbox.svg")}

    assert "low-contrast" not in overlay_text(extension.run("check", FAINT, environment=saved_as))


def test_only_pictures_from_the_documents_folder_are_sent(tmp_path, monkeypatch):
    folder = tmp_path / "design"
    (folder / "art").mkdir(parents=True)
    for path in (folder / "art/café 1.png", tmp_path / "private.png"):
        Image.new("RGB", (3, 2)).save(path)
    (folder / "notes.txt").write_text("private")
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    links = ["art/caf%C3%A9%201.png", (folder / "art/café 1.png").as_uri(), "../private.png", "notes.txt", "link.png"]
    monkeypatch.setenv("DOCUMENT_PATH", str(folder / "inbox.svg"))
    drawing = Document(document("".join(f'<image xlink:href="{link}"/>' for link in links)), [])

    sent = find(b64decode(design_of(drawing, [], None)["data"]), "//@xlink:href")

    pictures = [Image.open(BytesIO(b64decode(re.sub("^data:image/png;base64,", "", link)))) for link in sent[:2]]
    assert [picture.size for picture in pictures] == [(3, 2), (3, 2)]
    assert sent[2:] == links[2:]
    assert find(drawing.to_bytes(), "//@xlink:href") == links
