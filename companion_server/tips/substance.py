"""Whether a sentence tells the reader anything that its label does not."""

import re

from companion_server.text.words import PREPOSITIONS, STOP_WORDS, word_set, words_of

_EMPTY_WORDS = (
    STOP_WORDS
    | PREPOSITIONS
    | word_set(
        """all any button click further give gives here item items let lets list lists more new now one open opens
        option options other out see show shows something stuff them there thing things up use what where which"""
    )
)
# What the library's widest senses say of any object at all: "Adds a node alongside what is already here."
_STOCK_PHRASE = re.compile(
    r"alongside what is already|separate from any you already have|for a closer look|set up an? new .* from scratch"
    r"|will no longer be included|currently here so you can start afresh|choices in one place"
    r"|instead of the alternatives|to what you see, without changing|so you can make changes"
    r"|replace the current .* with another|^Switches .* on or off\.$"
)
_STEM_LETTERS = 5


def adds_something(sentence: str, label: str) -> bool:
    """Whether a sentence says more than the label. "Shows the options" for "Options" does not."""
    given = {word[:_STEM_LETTERS].removesuffix("s") for word in words_of(label)}
    said = {word[:_STEM_LETTERS].removesuffix("s") for word in words_of(sentence) if word not in _EMPTY_WORDS}
    return bool(said - given) and not _STOCK_PHRASE.search(sentence)
