"""What the names of layers and components say that they are."""

from typing import Literal

from companion_server.core.remembering import remembered
from companion_server.core.scene import Layer
from companion_server.text.layer_names import split_name
from companion_server.text.words import word_set

Hint = Literal["button", "field", "tab", "notice", "tag", "selected", "disabled", "artwork", "indicator"]

_WORDS: dict[Hint, frozenset[str]] = {
    "button": word_set("button btn fab target hit touch tap"),
    "field": word_set("input field textfield entry search searchbar"),
    "tab": word_set("tab"),
    "notice": word_set("toast snack snackbar banner"),
    "tag": word_set("badge tooltip avatar"),
    "selected": word_set("selected active current checked"),
    "disabled": word_set("disabled inactive insensitive unavailable"),
    "artwork": word_set("logo logos brand avatar illustration cursor checkbox placeholder"),
    "indicator": word_set("statusbar rating separator divider caret decoration decorative bullet"),
}


def hints_of(*layers: Layer) -> set[Hint]:
    return {hint for layer in layers for hint in _hints_in(f"{layer.name} {layer.component}")}


@remembered(4096)
def _hints_in(name: str) -> tuple[Hint, ...]:
    words = split_name(name)
    return tuple(hint for hint, known in _WORDS.items() if not known.isdisjoint(words))
