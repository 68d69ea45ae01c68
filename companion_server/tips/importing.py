"""Reads a team's wording from tables and from the string files of its products."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from lxml import etree
from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.readers.files import read_bytes
from companion_server.readers.json_file import read_json
from companion_server.readers.table import read_table
from companion_server.results.tips import CONTEXT_OF, PARTS, Part, Scope, Wording
from companion_server.text.cells import from_cell
from companion_server.text.labels import clean_label, is_sentence
from companion_server.text.words import key_of, word_set
from companion_server.tips.checksums import checked
from companion_server.tips.handoff import HANDOFF_FORMAT, Status
from companion_server.tips.merging import ImportedRow, Merged, merge
from companion_server.tips.scopes import CONTEXT, design_name
from companion_server.tips.wording import texts_of

_INFOTIP_NAMES = word_set("infotip description desc summary help hint explanation")
_TOOLTIP_NAMES = word_set("tooltip tip cd contentdescription arialabel accessibilitylabel")
_ROLE_NAMES = _INFOTIP_NAMES | _TOOLTIP_NAMES | word_set("label title text button btn action")
_TABLE_COLUMNS = ("menu", "screen", "tooltip", "infotip", "tip", "description")
_HANDOFF_COLUMNS = ("kind", "status", "checksum", "scope", "beside", "design", "file", "key")

_SMALL_LETTER = r"[^\W\d_A-Z]"
_KEY_WORD = re.compile(rf"[A-Z]+(?!{_SMALL_LETTER})|[A-Z]?{_SMALL_LETTER}+|\d+")
_TWO_WORD_ROLES = re.compile(r"(tool|info|content|aria|accessibility)[_-]?(tip|description|label)s?", re.IGNORECASE)
_KEY_IS_LABEL = re.compile(r"[A-Z][^\W_]*(?: [^\W_]+)*")
_ANDROID_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)|\"")


def read_wording(path: Path) -> Merged:
    """The wording from CSV, JSON or Android's strings.xml."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".arb"):
        found = list(_from_json(read_json(path), path.name))
    elif suffix == ".xml":
        found = list(_paired(_android_strings(path)))
    else:
        found = [
            entry
            for row in read_table(path, ["label"], (*_TABLE_COLUMNS, *_HANDOFF_COLUMNS))
            for entry in _entry_of({name: from_cell(cell) for name, cell in row.items()}, f"line {row.line}")
        ]
    if not found:
        wanted = (
            'keys such as "archive" and "archive_tooltip"'
            if suffix in (".json", ".arb", ".xml")
            else "them in a tooltip or infotip column"
        )
        raise InputError(f"{path.name} holds no tips; Glyphwise looks for {wanted}.")
    return merge(found)


def _entry_of(record: dict[str, str], place: str = "") -> Iterator[ImportedRow]:
    """The record as a row to import. Nothing for one that lacks a label or a tip."""
    one = _from_record(record)
    is_export = record.get("checksum") or record.get("status", "").lower() in get_args(Status)
    if one.label and is_export:
        yield _exported_entry(record, place)
    elif one.label and one.texts:
        yield ImportedRow(texts_of(one, "imported"), place)


def _exported_entry(record: dict[str, str], place: str) -> ImportedRow:
    """Stored wording is preselected and outlasts a better library, so our own text needs a person's word for it."""
    label, status = record["label"], record.get("status", "").lower()
    cells: dict[Part, str] = {part: record.get(part, "") for part in PARTS}
    if checksum := record.get("checksum"):
        unchanged, teams_parts, as_of_ms = checked(checksum, *cells.values())
    else:
        unchanged = frozenset(part for part in PARTS if cells[part].casefold() in ("", label.casefold()))
        teams_parts, as_of_ms = frozenset(), 0
    context = {field: record.get(field, "") for field in CONTEXT}
    context["design"] = context["design"] or design_name(record.get("file", ""))
    # A row of the stored wording has no status, and only the context that it holds in.
    scope = _scope_in(record, place) if status or record.get("file") else None
    subject = Wording(label=label, **context)

    texts = []
    for part, cell in cells.items():
        said = replace(subject, **{part: cell})
        if part not in unchanged or (status == "chosen" and cell):
            texts += texts_of(said, "accepted", scope)
        elif part in teams_parts:
            texts += [text._replace(edited_ms=as_of_ms) for text in texts_of(said, "imported", scope)]
        elif (status, record.get("kind"), part) == ("in design", "icon", "tooltip"):
            texts += texts_of(said, "imported", scope)
    return ImportedRow(texts, place, unchanged)


def _scope_in(record: dict[str, str], place: str) -> Scope:
    named = record.get("scope", "").lower() or "section"
    if scope := next((scope for scope in CONTEXT_OF if scope == named), None):
        return scope
    raise InputError(f'The scope "{named}" ({place}) is none of {", ".join(CONTEXT_OF)}.')


def _from_record(record: dict[str, str]) -> Wording:
    tooltip, infotip = record.get("tooltip", ""), record.get("infotip") or record.get("description", "")
    infotip = infotip or record.get("tip", "")
    if not infotip and is_sentence(tooltip):
        tooltip, infotip = "", tooltip
    context = {field: record.get(field, "") for field in ("label", "menu", "screen", "beside")}
    return Wording(**context, tooltip=tooltip, infotip=infotip or None)


def _from_json(tree: Any, name: str) -> Iterator[ImportedRow]:
    if isinstance(tree, dict) and isinstance(tree.get("format"), int) and tree["format"] > HANDOFF_FORMAT:
        raise InputError(f"{name} was exported by a newer Glyphwise; upgrade to import it.")
    strings: dict[str, str] = {}
    waiting: list[tuple[str, Any]] = [("", tree)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, str):
            strings[key] = " ".join(value.split())
        elif isinstance(value, list):
            waiting += reversed([(f"{key}.{place}", item) for place, item in enumerate(value)])
        elif isinstance(value, dict):
            texts = {field.lower(): " ".join(text.split()) for field, text in value.items() if isinstance(text, str)}
            if message := texts.get("message") or texts.get("defaultmessage"):
                # Beside a message, a description is a note for translators.
                strings[key] = message
                continue
            is_record = "label" in texts and len(texts.keys() & _TABLE_COLUMNS) > 0
            if is_record:
                yield from _entry_of(texts, texts.get("key", ""))
            inner = ((field, item) for field, item in value.items() if not field.startswith("@"))
            waiting += reversed(
                [
                    (f"{key}.{field}" if key else field, item)
                    for field, item in inner
                    if not (is_record and isinstance(item, str))
                ]
            )
    yield from _paired(strings)


def _android_strings(path: Path) -> dict[str, str]:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(read_bytes(path), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path.name} is not valid XML: {error.msg}.") from None
    return {
        element.get("name", ""): " ".join(_ANDROID_ESCAPE.sub(_unescaped, "".join(element.itertext())).split())
        for element in root.iter("string")
    }


def _unescaped(match: re.Match[str]) -> str:
    escape = match[1] or ""
    if len(escape) > 1:
        return chr(int(escape[1:], 16)).encode(errors="ignore").decode()
    return " " if escape in ("n", "t") else escape


def _paired(strings: dict[str, str]) -> Iterator[ImportedRow]:
    """Joins the strings whose keys differ only in the role that they name: `archive_title` and `archiveTooltip`."""
    records: dict[tuple[str, ...], dict[str, str]] = {}
    for key, text in strings.items():
        role, subject = _role_of(key)
        if role == "label" and _KEY_IS_LABEL.fullmatch(key) and is_sentence(text) and key_of(key) != key_of(text):
            yield ImportedRow(texts_of(Wording(label=key, infotip=text), "imported"))
        else:
            records.setdefault(subject, {}).setdefault(role, text)
    for subject, record in records.items():
        if "label" not in record and "tooltip" in record:
            record["label"] = " ".join(word for word in subject if not word.isdigit()).capitalize()
        if "label" in record and not is_sentence(record["label"]):
            yield from _entry_of(record | {"label": clean_label(record["label"])})


def _role_of(key: str) -> tuple[str, tuple[str, ...]]:
    """Whether the key names a label, a tooltip or an infotip, and what it is about. The role is at one of its ends."""
    words = _KEY_WORD.findall(_TWO_WORD_ROLES.sub(lambda role: f"_{role[1]}{role[2]}_".lower(), key))
    words = [word.lower() for word in words]
    named = set()
    for end in (-1, 0):
        while len(words) > 1 and (word := words[end].removesuffix("s")) in _ROLE_NAMES:
            named.add(word)
            words.pop(end)
    role = "infotip" if named & _INFOTIP_NAMES else "tooltip" if named & _TOOLTIP_NAMES else "label"
    return role, tuple(words)
