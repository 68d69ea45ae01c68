"""What the extension must have in common with the oldest Inkscape, and with the companion."""

import ast
import sys
from pathlib import Path

import pytest
from lxml import etree

from companion_server import protocol, readers
from companion_server.core import marks
from companion_server.library import sources
from companion_server.rating.audiences import audience_choices
from companion_server.tasks import team_file
from plugin_inkscape.glyphwise_extension import companion, document, entries, library, sending
from plugin_inkscape.glyphwise_extension import marks as extension_marks
from tests.plugin_inkscape.rig import inkscape_prefix

SOURCE = Path(entries.__file__).parents[1]
INX = {"inx": "http://www.inkscape.org/namespace/inkscape/extension"}


@pytest.mark.parametrize("path", sorted(SOURCE.rglob("*.py")), ids=lambda path: path.name)
def test_it_is_python_38_with_the_libraries_that_inkscape_has(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"), feature_version=(3, 8))))

    imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    allowed = {*sys.stdlib_module_names, "inkex", "lxml", "glyphwise_extension"}
    assert {name.split(".")[0] for name in imported} <= allowed


def test_its_constants_are_the_companions():
    assert companion.PROTOCOL == protocol.PROTOCOL
    assert extension_marks.MARKS_FORMAT == marks.MARKS_FORMAT
    assert document.OURS.strip("{}") == marks.SVG_NAMESPACE
    assert sending.TEAM_FILE == team_file.TEAM_FILE
    assert (library.SUFFIXES, library.MAX_FILES) == (readers.DESIGN_SUFFIXES, sources.MAX_FILES)


def test_each_entry_has_its_dialog():
    assert {path.stem for path in SOURCE.glob("*.inx")} == set(entries.ENTRIES)
    for path in SOURCE.glob("*.inx"):
        dialog = etree.parse(path)
        assert dialog.findtext("inx:id", namespaces=INX) == f"org.glyphwise.{path.stem}"
        assert dialog.findtext("inx:param[@name='entry']", namespaces=INX) == path.stem
        audiences = dialog.findall("inx:param[@name='audience']/inx:option", INX)
        if audiences:
            offered = [(option.get("value"), option.text) for option in audiences]
            assert offered == [(choice.id, choice.label) for choice in audience_choices()]


@pytest.mark.parametrize("path", sorted(SOURCE.glob("*.inx")), ids=lambda path: path.name)
def test_each_dialog_fits_inkscapes_schema(path):
    schema = next((inkscape_prefix() / "share/inkscape/extensions").rglob("inkscape.extension.rng"))
    dialog = etree.parse(path)
    if "translationdomain" not in schema.read_text("utf-8"):  # Inkscape 1.2 reads it, but its schema leaves it out.
        etree.strip_attributes(dialog, "translationdomain")
    etree.RelaxNG(etree.parse(schema)).assertValid(dialog)
