import pytest

from companion_server.text import language
from companion_server.tips.entries import ranked_entries
from companion_server.tips.query import Query
from companion_server.tips.writer import suggest


def test_embeddings_find_an_entry_under_other_words():
    label = "Two-stage verification"
    query = Query(label)
    match, row = ranked_entries(query)[0]
    assert "Two-step verification" in query.index.entries[row].labels
    assert not suggest(label).preselected
    language.remove()
    assert match > ranked_entries(Query(label))[0][0]


@pytest.mark.parametrize(
    ("label", "screen", "sense"), [("Mute", "Video call", "microphone"), ("Archive shipment", "", "shipment")]
)
def test_tips_are_written_without_the_model(no_language_model, label, screen, sense):
    assert sense in suggest(label, screen=screen).infotip
