"""The object of a label, and how it goes into a sentence: articles, plurals and pronouns."""

import re
from dataclasses import dataclass, replace

from companion_server.core.remembering import remembered
from companion_server.text.lexicon import Kind, kind_of, plural_of, singular_of
from companion_server.text.words import DETERMINERS, PREPOSITIONS, word_set
from companion_server.tips.casing import is_known
from companion_server.tips.index import entry_key, shipped_index

SLOTS = word_set("object the_object an_object objects it its is action does event")
MAX_WORDS = 4

_UNCOUNTABLE = word_set(
    """acceleration access advice art audio authentication baggage brightness cash clothing compression content contrast
    data education encryption equipment evidence everything feedback firmware food footage furniture hardware help
    homework hyphenation info information insurance inventory knowledge luggage mail management media metadata
    moderation money music news noise opacity pagination power privacy progress protection research security software
    spam stock storage support telemetry text traffic transparency trash usage water weather whitespace work
    analytics autorecovery autosave bandwidth context logic Markdown mileage passthrough teletext
    CORS DHCP DKIM DMARC DNS DNSSEC GPS HSTS HTML HTTPS IMAP LDAP MFA NAT NFC NTP OIDC SAML SMTP SNMP SPF SSH SSL SSO
    STARTTLS TLS 2FA"""
)
# With a modifier these are the name of a feature: "dark mode", "color management".
_BARE_WHEN_NAMED = word_set(
    "acceleration access authentication correction detection encryption management mode protection support sync"
)
_COUNTABLE_GERUNDS = word_set(
    """binding booking briefing building drawing ending filing finding greeting heading holding listing mapping meeting
    opening painting posting ranking rating reading recording saving screening setting showing warning"""
)
_NOT_THINGS = word_set(
    """above after again back backward backwards before behind below bottom center centre down first forward front in
    inside last later left less more next none now off on once only out outside over previous right top up
    anywhere awake clockwise daily horizontal missing monthly remaining together vertical weekly"""
)
_QUANTIFIERS = word_set("all additional another any each multiple only some")
_OFTEN_SOFTWARE = word_set(
    "assistant builder client controller driver editor host manager player provider reader viewer"
)
_SOFTWARE = word_set("handler listener mapper printer resolver server")
_PRONOUNS = word_set("her him it me myself them us you yourself")
_PARTICLES = word_set("up down out off away back not is are")
_KEPT_DETERMINERS = {"my": "your", "our": "your"} | {word: word for word in word_set("all each some these this your")}
_SILENT_VOWEL = re.compile(r"uni(?![dmn])|us[aeu]|ut[ei]|eu|one\b")
_AS_SUBJECT = re.compile(r"\{it\}(?= (?:came|can|cannot|did|may|must|should|started|took|used|will|would)\b)")
_COUNTED_SLOT = re.compile(r"\b(?:an?|another|one|each|every) (?:\w+ )?\{object\}", re.IGNORECASE)


@dataclass(frozen=True)
class NounPhrase:
    modifiers: tuple[str, ...]
    head: str
    """The main noun in the singular, as it is spelt in a sentence."""
    plural: bool = False
    determiner: str = ""
    complement: str = ""
    """What follows the head: "of address"."""
    place: str = ""
    """Where the thing is: "in the sidebar"."""
    named: bool = False
    """A proper name, which takes no article."""
    person: bool = False

    @property
    def uncountable(self) -> bool:
        return self.head in _UNCOUNTABLE or self._is_activity

    @property
    def _is_activity(self) -> bool:
        verbs = (self.head[:-3], self.head[:-3] + "e", self.head[:-4])
        # A long one is made from a verb that the dictionary lacks: "conferencing", "geofencing".
        has_verb = len(self.head) > 8 or any(kind_of(verb) & Kind.VERB for verb in verbs)
        gerund = self.head.endswith("ing") and len(self.head) > 5 and has_verb and not self.head.endswith("string")
        return gerund and not self.plural and self.head not in _COUNTABLE_GERUNDS

    @property
    def text(self) -> str:
        """The phrase without an article."""
        head = self.head
        if self.plural:
            head = head + "s" if head.isupper() else plural_of(head)
        return " ".join(filter(None, (*self.modifiers, head, self.complement, self.place)))

    def as_one(self) -> "NounPhrase":
        return replace(self, plural=False, modifiers=tuple(word for word in self.modifiers if not word.isdigit()))

    def as_many(self) -> "NounPhrase":
        return self if self.named or self.uncountable else replace(self, plural=True)

    @property
    def definite(self) -> str:
        if self.determiner:
            return f"{self.determiner} {self.text}"
        is_mode = self.head in _BARE_WHEN_NAMED and self.modifiers and not self.plural
        bare = self.named or is_mode or self._is_activity or self.head == "everything" or "'s" in self.text
        return self.text if bare else f"the {self.text}"

    @property
    def indefinite(self) -> str:
        return self.text if self.named or self.plural or self.uncountable else f"{article_for(self.text)} {self.text}"


def noun_phrase(words: list[str]) -> NounPhrase | None:
    """The words, spelt as in running text, as a NounPhrase. None when they do not name a thing."""
    return _noun_phrase(tuple(words))


@remembered(256)
def _noun_phrase(words: tuple[str, ...]) -> NounPhrase | None:
    """Remembered, since each of a verb's senses asks for the same object."""
    determiners = []
    while words and (words[0] in DETERMINERS or words[0] in _QUANTIFIERS):
        determiners.append(words[0])
        words = words[1:]
    if not words:
        return NounPhrase((), "everything") if determiners == ["all"] else None
    if words[-1] in ("selected", "checked", "completed", "finished", "unread"):
        words = (*words, "items")
    end = words.index("of", 1) if "of" in words[1:-1] else len(words)
    if words[end - 1].isdigit() and end > 1:
        return NounPhrase(words[: end - 1], words[end - 1], named=True)
    *modifiers, head = words[:end]
    if len(words) > MAX_WORDS or not _can_be_head(head) or not PREPOSITIONS.isdisjoint(words):
        return None
    # "Trails and parks" is a thing, and "file and close" is not.
    if not {"and", "or"}.isdisjoint(words) and not (len(words) == 3 and words[0][-1] == head[-1] == "s"):
        return None
    if words[0] in _PARTICLES | {"of", "more", "every"} or not DETERMINERS.isdisjoint(modifiers):
        return None
    if not _PRONOUNS.isdisjoint(words):
        return None
    acronym = head.removesuffix("s").isupper()
    named = not head.islower() and not acronym
    singular = head if named else head.removesuffix("s") if acronym else singular_of(head)
    is_software = singular in _SOFTWARE or (modifiers and singular in _OFTEN_SOFTWARE)
    return NounPhrase(
        modifiers=tuple(modifiers),
        head=singular,
        plural=singular != head,
        determiner=" ".join(_KEPT_DETERMINERS[word] for word in determiners if word in _KEPT_DETERMINERS),
        complement=" ".join(words[end:]),
        named=named,
        person=bool(kind_of(singular) & Kind.PERSON) and not is_software,
    )


def _can_be_head(word: str) -> bool:
    if word in _NOT_THINGS or word.startswith("per-") or not any(map(str.isalpha, word)):
        return False
    last = word.rpartition("-")[2]
    kind = kind_of(singular_of(last)) | kind_of(last)
    if not word.islower() or kind & (Kind.NOUN | Kind.NAME) or word.endswith("ing") or "-" in word:
        return True
    # The library knows nouns that WordNet does not, such as "preset".
    if singular_of(word) in shipped_index().embeddings.object_rows or entry_key(word) in shipped_index().glosses:
        return True
    return not kind & Kind.MODIFIER and not word.endswith(("ed", "ly"))


def is_english(words: list[str]) -> bool:
    """Whether we know most of these lower-case words."""
    known = [is_known(word) for word in words if word.isalpha() and (len(word) > 2 or not word.isascii())]
    return 2 * sum(known) > len(known) or not known


def article_for(text: str) -> str:
    word = re.split(r"[ -]", text)[0]
    if word.isupper() and word not in ("SIM", "FAQ", "LAN", "RAW"):
        return "an" if word[0] in "AEFHILMNORSX8" else "a"
    lower = word.lower()
    vowel = lower.startswith(("a", "e", "i", "o", "u", "hour", "honest", "8")) and not _SILENT_VOWEL.match(lower)
    return "an" if vowel else "a"


def fill(sentence: str, thing: NounPhrase) -> str | None:
    """The sentence with the thing in its slots. None when it would count the uncountable: "another water"."""
    if (thing.named or thing.uncountable) and _COUNTED_SLOT.search(sentence):
        return None
    they = thing.plural or thing.person
    if they:
        sentence = _AS_SUBJECT.sub("they", sentence.replace("{it} {is}", "they are"))
    if "{object}" in sentence and not {"and", "or"}.isdisjoint(thing.modifiers):
        return None
    bare = thing.as_one().text
    sentence = re.sub(r"\ban? \{object\}", lambda _: f"{article_for(bare)} {{object}}", sentence)
    filled = sentence.format_map(
        {
            "object": bare,
            "the_object": thing.definite,
            "an_object": thing.indefinite,
            "objects": thing.as_many().text,
            "it": "them" if they else "it",
            "its": "their" if they else "its",
            "is": "are" if thing.plural else "is",
        }
    )
    # "Starts a new {object}" for the label "Create new project".
    return re.sub(r"\b(\w+) \1\b", r"\1", filled)
