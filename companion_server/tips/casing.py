"""Capital letters: which belong to a word, and which only to the style of a label."""

import re

from companion_server.core.remembering import remembered
from companion_server.text.lexicon import Kind, forms_of, kind_of, singular_of
from companion_server.text.words import word_set
from companion_server.tips.index import shipped_index

_SPELLINGS = {
    name.lower(): name
    for name in word_set(
        """AI API CPU CSS CSV DNS DVD FAQ GB GIF GPS HD HDR HR HTML HTTP HTTPS IBAN ID IP JPEG JPG JSON MB NFC OK PC PDF
        PNG QR RGB RSS SD SDK SIM SMS SQL SSH SSL SSO SVG TV UI URL USB VAT VPN XML 2FA 2D 3D Android Bluetooth Facebook
        GitHub Gmail Google Instagram iCloud iOS iPhone LinkedIn Markdown PayPal WhatsApp Wi-Fi WiFi YouTube"""
    )
}
# Names that are ordinary words too. Only a capital in the label makes them names.
_ALSO_WORDS = word_set(
    """amazon apple chrome discord dropbox excel firefox google java mastodon notion outlook python safari slack spotify
    stripe telegram twitter
    ada anna ben bob carol dan emma frank harry jack jane jenny john lily maria mary max mike sally sam tom"""
)
# After a name these are part of it: "Google Drive".
_PRODUCTS = word_set("assistant calendar docs drive health home maps music pay photos play sheets store wallet watch")
_SMALL_WORDS = word_set("a an and as at by for from in of on or the to via with")
_LOWER_IN_TITLES = _SMALL_WORDS | word_set("all into new")
_TWO_LETTER_WORDS = word_set("a an as at be by do go if in is it me my no of on or to up us we")
_LETTERS = re.compile(r"[^\W_]+(?:['’.-][^\W_]+)*")


def is_known(word: str) -> bool:
    """Whether a lower-case word is in the dictionary or the library."""
    return word in _SPELLINGS or any(kind_of(form) or form in shipped_index().stems for form in forms_of(word))


@remembered(1024)
def in_running_text(label: str) -> str:
    """The label as it would stand in the middle of a sentence: capitals for names and acronyms only."""
    words = _LETTERS.findall(label)
    shouted = label.isupper()
    titled = shouted or not any(word.islower() and word not in _LOWER_IN_TITLES for word in words[1:])
    after_name = False

    def respell(match: re.Match[str]) -> str:
        nonlocal after_name
        word, follows_name = match[0], after_name
        lower = word.lower()
        if lower in _SPELLINGS:
            spelt = _SPELLINGS[lower]
        elif shouted:
            spelt = _unshouted(word)
        elif _has_inner_capital(word) or (match.start() and not titled):
            spelt = word
        else:
            spelt = word if _is_name(lower) or (follows_name and lower in _PRODUCTS) else lower
        after_name = spelt.istitle() and _is_name(lower) and "'" not in word.replace("’", "'")
        return spelt

    return _LETTERS.sub(respell, label)


def _unshouted(word: str) -> str:
    """A short word that we do not know as an everyday one is taken for an acronym."""
    lower = word.lower()
    known = lower in _TWO_LETTER_WORDS if len(word) < 3 else all(map(is_known, lower.split("-")))
    return lower if known else word.title() if len(word) > 4 else word


def _has_inner_capital(word: str) -> bool:
    """Whether a word has a capital inside, as "iCloud" has, or beside a digit, as "W-2" has."""
    if word[0].isupper() and any(map(str.isdigit, word)):
        return True
    return any(part[1:] != part[1:].lower() for part in word.split("-"))


def _is_name(word: str) -> bool:
    bare = re.sub("['’]s$", "", word)
    if bare in _ALSO_WORDS or (kind_of(bare) == Kind.NAME and not kind_of(singular_of(bare)) & Kind.NOUN):
        return True
    return (len(bare) == 1 and bare != "a") or not all(map(is_known, bare.split("-")))


def capitalised(text: str) -> str:
    """The text with a capital first letter, unless its first word has a spelling of its own, as iCloud has."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def sentence_case(label: str) -> str:
    return capitalised(in_running_text(label))


def title_case(label: str) -> str:
    words = in_running_text(label).split()
    ends = (0, len(words) - 1)
    return " ".join(
        word if word in _SMALL_WORDS and place not in ends else capitalised(word) for place, word in enumerate(words)
    )
