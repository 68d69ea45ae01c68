"""What the user's model is asked, and which of its answers are worth showing."""

import re
from collections.abc import Sequence

from companion_server.drafting.endpoint import DraftError, Message
from companion_server.store.team import Team
from companion_server.text.words import STOP_WORDS, words_of
from companion_server.tips import wording
from companion_server.tips.substance import adds_something

MAX_EXAMPLES = 4
MAX_NEARBY = 6
LEAST_WORDS = 3

_TASK = (
    "You write infotips for user interfaces. Given a control's label and where it is, answer with one plain sentence"
    " of at most 18 words that says what the control does. Start with a verb in the third person. Add something that"
    " the label does not say, and invent no facts. If you cannot tell, answer UNKNOWN."
)
# They show the form where the team has no wording of its own.
_PLAIN_EXAMPLES = {
    "Archive chat": "Hides the conversation from your list without deleting it.",
    "Snap to grid": "Pulls objects onto the nearest grid line as you move them.",
}
_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_LEAD_IN = re.compile(r"^(?:infotip|tooltip|answer)\s*:\s*", re.IGNORECASE)
_FIRST_SENTENCE = re.compile(r"(?<=[.!?。])\s+(?=[A-Z])")
_DECLINES = re.compile(r"^(?:unknown\W*$|(?:i|sorry|as an? (?:ai|language)|unfortunately)\b)", re.IGNORECASE)
_NO_PROSE = re.compile(r"[<>{}\[\]`|\\]|https?:|[:?]$|^Label:")


def messages_for(label: str, menu: str, screen: str, nearby: Sequence[str], team: Team) -> list[Message]:
    messages = [Message(role="system", content=_TASK)]
    for example, infotip in (_nearest_wording(label, team) or _PLAIN_EXAMPLES).items():
        messages += [Message(role="user", content=f"Label: {example}"), Message(role="assistant", content=infotip)]
    facts = {"Label": label, "Menu": menu, "Screen": screen, "Nearby": "; ".join(filter(None, nearby[:MAX_NEARBY]))}
    asked = "\n".join(f"{name}: {' '.join(text.split())}" for name, text in facts.items() if text.strip())
    return [*messages, Message(role="user", content=asked)]


def infotip_in(answer: str, label: str, team: Team) -> str:
    """The answer's first sentence, unless that is a refusal, an echo or no sentence."""
    line = next(iter(_THINKING.sub("", answer).strip().splitlines()), "")
    text = _FIRST_SENTENCE.split(_LEAD_IN.sub("", " ".join(line.replace("*", "").split())))[0].strip("\"“”' ")
    if _DECLINES.match(text):
        raise DraftError(f'Your model could not tell what "{label}" does.')
    words = words_of(text)
    is_prose = text.isprintable() and not _NO_PROSE.search(text) and len(set(words)) >= max(LEAST_WORDS, len(words) / 2)
    if not is_prose or len(text) >= team.max_length or not adds_something(text, label):
        raise DraftError(f'Your model gave no usable sentence for "{label}"; try again, or write one.')
    return text[0].upper() + text[1:] + ("" if text[-1] in ".!。" else ".")


def _nearest_wording(label: str, team: Team) -> dict[str, str]:
    """The team's infotips for the labels that share the most words with this one."""
    own = set(words_of(label)) - STOP_WORDS
    stored = {text.subject.label: text.text for text in wording.similar(label, MAX_EXAMPLES, any_word=True)}
    in_file = {one.label: one.infotip for one in team.wording if one.infotip and own.intersection(words_of(one.label))}
    ranked = sorted((in_file | stored).items(), key=lambda one: -len(own.intersection(words_of(one[0]))))
    return dict(ranked[:MAX_EXAMPLES])
