"""WordNet through NLTK, from a plain WordNet 3.0 folder such as Debian's wordnet-base."""

import io
import os
import warnings
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from companion_server.core.errors import InputError
from companion_server.text.lexicon import Kind

LEXICOGRAPHER_FILES = 45
PERSON_FILE = "18"
MANY_SENSES = 5

# WordNet holds only nouns, verbs, adjectives and adverbs.
_FUNCTION_WORDS = """about against although among and anything because before between cannot could doesn't don't during
else everyone everything for from her hers him his how i i'm if into isn't it it's its let's me my myself nor of onto or
others our per she should since something than that the their them these they this those to towards unless until upon us
versus via we what what's when where whether which while who who's whom whose why with without won't would you you're
your yours yourself"""


class _Reader(WordNetCorpusReader):
    """Debian leaves out `lexnames`, so files go by their number; and there is no other version to map to."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} {number} 0\n" for number in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


@cache
def wordnet() -> WordNetCorpusReader:
    folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    if not (folder / "index.noun").exists():
        raise InputError(f"There is no WordNet in {folder}; install wordnet-base, or name its folder in WNSEARCHDIR.")
    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):  # About the multilingual data, which we do not use.
        return _Reader(str(folder), None)


def related_words(word: str, senses: int | None = None) -> set[str]:
    """Synonyms, hypernyms and hyponyms, of all senses or of the commonest few as a noun and as a verb."""
    own = [synset for part in ("nv" if senses else "nvar") for synset in wordnet().synsets(word, part)[:senses]]
    near = [other for synset in own for other in (synset, *synset.hypernyms(), *synset.hyponyms())]
    return {name.lower() for synset in near for name in synset.lemma_names()}


def similar_words(word: str) -> set[str]:
    near = [other for synset in wordnet().synsets(word) for other in synset.similar_tos()]
    return {name.lower() for synset in near for name in synset.lemma_names()}


def word_kinds() -> dict[str, int]:
    """The lexicon: each single word with its `Kind`."""
    kinds = dict.fromkeys(_FUNCTION_WORDS.split(), Kind.MODIFIER)
    for file in ("verb.exc", "adj.exc"):
        with wordnet().open(file) as irregular_forms:
            kinds |= {line.split()[0]: Kind.MODIFIER for line in irregular_forms if line.split()[0].isalpha()}
    uses = _tagged_uses()
    for word in wordnet().all_lemma_names():
        if word.isalpha():
            kinds[word] = _kind_of(word, uses) | kinds.get(word, Kind(0))
    return {word: int(kind) for word, kind in kinds.items()}


def _tagged_uses() -> Counter[tuple[str, bool]]:
    """How often WordNet's tagged texts use a word as a noun, and how often otherwise."""
    uses: Counter[tuple[str, bool]] = Counter()
    with wordnet().open("cntlist.rev") as lines:
        for sense_key, _, count in map(str.split, lines):
            word, _, sense = sense_key.partition("%")
            uses[word, sense.startswith("1")] += int(count)
    return uses


def _kind_of(word: str, uses: Counter[tuple[str, bool]]) -> Kind:
    synsets = [synset for synset in wordnet().synsets(word) if word in synset.lemma_names()]
    if not synsets:
        return Kind.NAME
    nouns = [synset for synset in synsets if synset.pos() == "n"]
    kind = Kind(0)
    for synset in synsets:
        kind |= {"n": Kind.NOUN, "v": Kind.VERB}.get(synset.pos(), Kind.MODIFIER)
    if nouns and uses[word, True] + len(nouns) > uses[word, False] + len(synsets) - len(nouns):
        kind |= Kind.MOSTLY_NOUN
    if len(synsets) >= MANY_SENSES:
        kind |= Kind.MANY_SENSES
    if nouns and all(noun.lexname() == PERSON_FILE for noun in nouns[:2]):
        kind |= Kind.PERSON
    return kind
