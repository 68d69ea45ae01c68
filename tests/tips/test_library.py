import re

import pytest

from companion_server.errors import InputError
from companion_server.tips.index import shipped_index
from companion_server.vision.vocabulary import vocabulary
from model_export.tips.library import read_library


@pytest.fixture(scope="module")
def library():
    return read_library()


def test_the_index_is_built_from_this_library(library):
    assert shipped_index().digest == library.digest, "Run: python -m model_export tips"


def test_every_icon_name_has_a_tooltip(library):
    named = {name for name, term in vocabulary().items() if not term.decoration}
    assert named - {icon.name for icon in library.icons} == set()


def test_every_sentence_is_one_short_sentence(library):
    sentences = [text for sense in (*library.actions, *library.entries, *library.icons) for text in sense.says]
    sentences += [action.alone for action in library.actions if action.alone]
    assert [text for text in sentences if not re.fullmatch(r"[A-Z](?:\S+ ){1,21}\S+\.", text) or ". " in text] == []


def test_a_pattern_says_only_what_its_forms_supply(library):
    supplied_by = {"action": "action", "does": "action", "event": "event"}
    for pattern in library.patterns:
        needed = {supplied_by.get(slot, "object") for slot in re.findall(r"\{(\w+)\}", " ".join(pattern.says))}
        assert [form for form in pattern.forms if not all(f"{{{slot}}}" in form for slot in needed)] == []


def test_a_verb_has_one_general_sense(library):
    verbs = [action.verb for action in library.actions if action.general]
    assert {verb for verb in verbs if verbs.count(verb) > 1} == set()


def test_every_lead_belongs_to_a_general_sense(library):
    assert library.leads.keys() <= {action.verb for action in library.actions if action.general}


def test_an_unknown_slot_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('written_by = "model"\n[[action]]\nverb = "go"\nsays = ["Goes to {place}."]')
    with pytest.raises(InputError, match=r"a\.toml.*\{place\}"):
        read_library(tmp_path)
