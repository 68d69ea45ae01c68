"""SVG bytes as a tree of elements that is safe to walk."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from companion_server.core import limits
from companion_server.core.errors import InputError, LimitError
from companion_server.readers.files import GZIP_SIGNATURE, check_size
from companion_server.readers.foreign import not_an_svg
from companion_server.readers.svg.cascade import Cascade
from companion_server.readers.svg.fonts import Fonts
from companion_server.readers.svg.left_out import Gap

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
SODIPODI = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
LOCAL_URL = re.compile(r"""url\(\s*['"]?#([^'"()]+?)['"]?\s*\)""")

_SVG = "{http://www.w3.org/2000/svg}"
_OUR_PREFIX = "glyphwise-"


@dataclass(frozen=True)
class Document:
    name: str
    root: Element
    """The root element. SVG's own tags have lost their namespace."""
    by_id: dict[str, Element]
    folder: Path | None
    """The folder from which linked pictures and fonts may be taken."""
    cascade: Cascade
    fonts: Fonts
    gaps: dict[Element, Gap]
    """The elements that cannot be drawn as they were meant, whether or not they show."""
    blank_lines: int | None
    """The blank lines at the top, which the parser never saw. None for a compressed file, which has no lines."""

    def line_of(self, element: Element) -> int | None:
        return element.sourceline + self.blank_lines if element.sourceline and self.blank_lines is not None else None

    def linked(self, element: Element) -> Element | None:
        """What the element's `href` names in this document."""
        return _linked(element, self.by_id)

    def named_in(self, value: str | None, tag: str) -> Element | None:
        """The element, of this tag, that a `url(#id)` names."""
        match = LOCAL_URL.match(value) if value else None
        element = self.by_id.get(match[1]) if match else None
        return element if element is not None and element.tag == tag else None


def href(element: Element) -> str:
    return (element.get("href") or element.get(XLINK_HREF) or "").strip()


def _linked(element: Element, by_id: dict[str, Element]) -> Element | None:
    target = href(element)
    return by_id.get(target[1:]) if target.startswith("#") else None


def parse(data: bytes, name: str, folder: Path | None = None) -> Document:
    root = _parse_xml(_unpacked(data, name), name)
    by_id: dict[str, Element] = {}
    ours = []
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        if key := element.get("id"):
            by_id.setdefault(key, element)
            if key.startswith(_OUR_PREFIX) and element is not root:
                ours.append(element)
    if root.tag != "svg":
        raise not_an_svg(root.tag.rpartition("}")[2], name)
    for element in ours:
        element.clear(keep_tail=True)
        element.tag = "metadata"
    _expanded(name, by_id, root, 0, {})
    gaps: dict[Element, Gap] = {}
    cascade = Cascade(root, gaps)
    blank_lines = None if data.startswith(GZIP_SIGNATURE) else data.count(b"\n", 0, len(data) - len(data.lstrip()))
    return Document(name, root, by_id, folder, cascade, Fonts(cascade.sheets.font_faces, folder), gaps, blank_lines)


def _unpacked(data: bytes, name: str) -> bytes:
    if data.startswith(GZIP_SIGNATURE):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError(f"{name} is damaged or cut short, and cannot be unpacked; export it again.") from None
    check_size(data, name)
    return data


def _parse_xml(data: bytes, name: str) -> Element:
    # Counted before the tree is built, which takes many times the memory of its text.
    limits.check_layers(data.count(b"<") - data.count(b"</") - data.count(b"<\0/"), name)
    # `huge_tree` admits large embedded images. libxml2 still bounds how far entities may expand.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, huge_tree=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg:
            raise LimitError(f"{name} has entities that expand to many times its own size.") from None
        if "depth" in error.msg:
            raise limits.too_deep(name) from None
        if re.match(rb"\W*(!doctype )?html", data, re.IGNORECASE):
            raise not_an_svg("html", name) from None
        if b"<svg" in data and not re.search(rb"</(\w+:)?svg\s*>", data):
            raise InputError(f"{name} is cut short, as by a save or download that stopped; export it again.") from None
        raise InputError(f"{name} is not valid SVG ({' '.join(error.msg.split())}); export it again.") from None
    etree.strip_tags(root, etree.ProcessingInstruction)  # Those before the root stay, and may name style sheets.
    return root


class _Size(NamedTuple):
    elements: int
    levels: int
    characters: int


def _expanded(
    name: str, by_id: dict[str, Element], element: Element, depth: int, known: dict[Element, _Size | None]
) -> _Size:
    """The element's size once its clones are expanded, found without expanding them. Refuses one past a limit."""
    if size := known.get(element):
        return size
    if element in known:
        raise InputError(f"{name} has a clone that contains itself; unlink that clone.")
    limits.check_nesting(depth, name)
    known[element] = None
    elements, levels, characters = 1, 0, sum(map(len, element.values())) + len(element.text or "")
    original = _linked(element, by_id) if element.tag == "use" else None
    for inner in element if original is None else [original, *element]:
        part = _expanded(name, by_id, inner, depth + 1, known)
        elements, levels = elements + part.elements, max(levels, part.levels + 1)
        characters += part.characters
    limits.check_layers(elements, name)
    limits.check_nesting(levels, name)
    limits.check_bytes(characters, f"{name} with its clones")
    size = known[element] = _Size(elements, levels, characters)
    return size
