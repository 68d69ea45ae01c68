"""Words, as the index's builder and its lookups both see them."""

import re
import unicodedata
from collections.abc import Iterable

from companion_server.core.remembering import remembered

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_SIGNS = "-–#%‰@*/\\.,:‹›«»"
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
# A hyphen inside a word, a dash between words, a stop that is not inside a number, and a required field's star.
_MERE_PUNCTUATION = re.compile(
    r"(?<=[^\W\d])[-–/](?=\w)|(?<=\w)[-–/](?=[^\W\d])|(?<=\S) [-–/] (?=\D)|(?<!\d)[.,:]|[.,:](?!\d)|(?<=\w\w) ?\*$"
    r"|(?<!\w)'|'(?!\w)"
)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = word_set("a an the this that these those my your our their its")
PREPOSITIONS = word_set(
    """about across after along among as at before between by during for from if in into on onto per through to until
    using via when while with within without"""
)
# Common stop lists also drop "on", "off", "up", "not", "find", "show" and "move", which carry a label's meaning.
STOP_WORDS = DETERMINERS | word_set(
    """and or of to for from with by at as into in so if than then is are be been was has have do does can will it
    they you"""
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("&", " and "))


@remembered(4096)
def key_of(text: str) -> str:
    """A key that is the same for texts that have the same words."""
    return " ".join(words_of(text)) or text.strip()


def exact_key(text: str) -> str:
    """As `key_of`, but it keeps symbols and vowel signs: "A+" is not "A-". Stores keep it, so it must not change."""
    plain = unicodedata.normalize("NFC", text).casefold().replace("’", "'").replace("&", " and ")
    spaced = "".join(map(_in_exact_key, _MERE_PUNCTUATION.sub(" ", plain)))
    return " ".join(spaced.split()) or text.strip()


def _in_exact_key(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Cf" or character in _VARIATION_SELECTORS:
        return ""
    if kind[0] in "LMN" or character == "'":
        return character
    return f" {character} " if kind[0] == "S" or character in _SIGNS else " "


def features_of(tip_stems: Iterable[str], menu_stems: Iterable[str]) -> list[str]:
    """The paper's bag of words: each stem as it is, and again marked with the field that it came from."""
    fields = (("tip", tip_stems), ("menu", menu_stems))
    return [feature for field, stems in fields for stem in stems for feature in (stem, f"{field}-{stem}")]
