"""The words of a label or of an icon's name, as the dictionary and its training both see them."""

from collections.abc import Mapping

from companion_server.text.labels import clean_label
from companion_server.text.lexicon import forms_of, singular_of
from companion_server.text.words import STOP_WORDS, words_of

MOST_WORDS = 6
NO_WORD = 0


def content_words(text: str) -> list[str]:
    """The words without stop words and numbers. A label of stop words alone, such as "To do", keeps them."""
    words = [word for word in words_of(clean_label(text)) if not word.isdigit()]
    return [word for word in words if word not in STOP_WORDS] or words


def known_form(word: str, known: Mapping[str, int]) -> str | None:
    return next((form for form in (singular_of(word), *forms_of(word)) if form in known), None)


def word_ids(text: str, known: Mapping[str, int]) -> list[int]:
    """The ids of the known words, padded. A long label keeps its start and end, where the verb and head noun are."""
    ids = [known[form] for word in content_words(text) if (form := known_form(word, known))]
    if len(ids) > MOST_WORDS:
        ids[MOST_WORDS // 2 : -MOST_WORDS // 2] = []
    return ids + [NO_WORD] * (MOST_WORDS - len(ids))
