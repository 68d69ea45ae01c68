"""How much each witness to an icon's name counts. `python -m model_export naming` fits them."""

from functools import cache

import msgspec

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS

WEIGHTS_FILE = "naming.json"


class Weights(msgspec.Struct, frozen=True):
    """Each weight multiplies a witness's log-odds, or is itself a logarithm of odds, unless it says otherwise."""

    lookalikes: float
    """The share of the nearest public icons that have the name."""
    opinion: float
    """SigLIP 2's cosine with the name, in hundredths."""
    neutral_opinion: float
    """How far above its mean for the drawing that cosine must be to favour the name over no name at all."""
    encoder_beside_opinion: float
    overlooked: float
    """What a name starts from, before the second opinion, when the encoder sees nothing of it."""
    variant: float
    """The part of a reading such as "battery check" that counts for its subject, "battery"."""
    detector_class: float
    layer_name: float
    """A layer that is named after the drawing, when its pixels say nothing."""
    words: float
    """A label, a phrase in a layer's name, or the other icons of a row."""
    sharpness: float
    bias: float
    """With `sharpness`, the line from the best name's log-odds to those of its being right."""
    named: float
    """The least probability at which an icon is given a name."""


@cache
def shipped_weights() -> Weights:
    with reading_model(SHIPPED_MODELS / WEIGHTS_FILE):
        return msgspec.json.decode((SHIPPED_MODELS / WEIGHTS_FILE).read_bytes(), type=Weights)
