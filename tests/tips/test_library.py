import re
from collections import Counter

import pytest

from companion_server.core.errors import InputError
from companion_server.text.placeholders import is_placeholder_tooltip
from companion_server.text.words import key_of
from companion_server.tips.icon_texts import icon_texts
from companion_server.tips.index import entry_key, shipped_index
from companion_server.vision.vocabulary import vocabulary
from model_export.tips.library import LIBRARY_FOLDER, read_library


@pytest.fixture(scope="module")
def library():
    return read_library()


def repeated(keys):
    return [key for key, count in Counter(keys).items() if count > 1]


def test_the_index_is_built_from_this_library(library):
    assert shipped_index().digest == library.digest, "Run: python -m model_export tips"


def test_every_icon_name_has_a_tooltip():
    named = {name for name, term in vocabulary().items() if not term.decoration}
    assert named - icon_texts().keys() == set()


def test_no_icons_tooltip_would_be_reported_as_a_placeholder():
    assert [icon.tooltip for icon in icon_texts().values() if is_placeholder_tooltip(icon.tooltip)] == []


def test_every_sentence_is_one_short_sentence(library):
    sentences = [text for sense in (*library.actions, *library.entries, *icon_texts().values()) for text in sense.says]
    sentences += [action.alone for action in library.actions if action.alone]
    assert [text for text in sentences if not re.fullmatch(r"[A-Z](?:\S+ ){1,21}\S+\.", text) or ". " in text] == []


def test_a_pattern_says_only_what_its_forms_supply(library):
    supplied_by = {"action": "action", "does": "action", "event": "event"}
    for pattern in library.patterns:
        needed = {supplied_by.get(slot, "object") for slot in re.findall(r"\{(\w+)\}", " ".join(pattern.says))}
        assert [form for form in pattern.forms if not all(f"{{{slot}}}" in form for slot in needed)] == []


def test_a_verb_has_one_general_sense(library):
    assert repeated(action.verb for action in library.actions if action.general) == []


def test_entries_that_share_a_label_differ_in_context(library):
    keys = ((key, frozenset(entry.context)) for entry in library.entries for key in set(map(key_of, entry.labels)))
    assert repeated(keys) == []


def test_a_name_has_one_gloss_without_a_context(library):
    glosses = ((name, gloss) for name, glosses in library.glosses.items() for gloss in glosses)
    plain = {(entry_key(name), gloss.says[0]) for name, gloss in glosses if not gloss.context}
    assert repeated(key for key, _ in plain) == []


def test_something_tells_apart_the_senses_that_list_one_object(library):
    plain = (action for action in library.actions if not action.context and not action.general)
    keys = ((one.verb, name, *library.domains[one.domain]) for one in plain for name in set(one.objects))
    assert repeated(keys) == []


def test_an_ambiguous_label_has_a_context(library):
    ambiguous = (entry for entry in library.entries if entry.domain.startswith("ambiguous_"))
    assert [entry.labels for entry in ambiguous if not entry.context] == []


def test_the_readme_names_every_file_that_holds_everywhere(library):
    readme = (LIBRARY_FOLDER / "README.md").read_text(encoding="utf-8")
    assert [name for name, words in library.domains.items() if not words and f"`{name}.toml`" not in readme] == []


def test_every_lead_belongs_to_a_general_sense(library):
    assert library.leads.keys() <= {action.verb for action in library.actions if action.general}


def test_an_unknown_slot_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('written_by = "model"\n[[action]]\nverb = "go"\nsays = ["Goes to {place}."]')
    with pytest.raises(InputError, match=r"a\.toml.*\{place\}"):
        read_library(tmp_path)
