"""The icon encoder, and the concept vectors that it is trained against."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from model_export.training import Residual, conv

MEANING_DIMENSIONS = 128
LOOK_DIMENSIONS = 64


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(conv(1, 32, kernel=4, stride=2), conv(32, 32))
        self.parts = nn.Sequential(conv(32, 64, stride=2), Residual(64), conv(64, 128, stride=2), Residual(128))
        self.whole = nn.Sequential(Residual(128), conv(128, 192, stride=2), nn.Flatten())
        self.meaning = _head(192 * 3 * 3, 384, MEANING_DIMENSIONS)
        # Looks branch off early, where features still say what is drawn where rather than what it is called.
        self.look = nn.Sequential(conv(128, 32, kernel=1), nn.Flatten(), _head(32 * 5 * 5, 192, LOOK_DIMENSIONS))

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        parts = self.parts(self.strokes(ink.unsqueeze(1)))
        meaning, look = self.meaning(self.whole(parts)), self.look(parts)
        return functional.normalize(meaning.float()), functional.normalize(look.float())


class ConceptSpace(nn.Module):
    """A concept is its name's sentence embedding, projected, plus what the pictures teach beyond the name."""

    sentences: Tensor

    def __init__(self, sentences: Tensor) -> None:
        super().__init__()
        self.register_buffer("sentences", sentences)
        self.projection = nn.Linear(sentences.shape[1], MEANING_DIMENSIONS, bias=False)
        nn.init.normal_(self.projection.weight, std=0.3)
        self.own = nn.Parameter(torch.zeros(len(sentences), MEANING_DIMENSIONS))
        self.priors = nn.Parameter(torch.zeros(len(sentences)))
        self.log_sharpness = nn.Parameter(torch.tensor(3.0))

    def vectors(self) -> Tensor:
        return functional.normalize(self.projection(self.sentences).float() + self.own)

    def forward(self, meaning: Tensor) -> Tensor:
        return (meaning @ self.vectors().T).float() * self.log_sharpness.exp() + self.priors


class EncoderWithConcepts(nn.Module):
    def __init__(self, sentences: Tensor) -> None:
        super().__init__()
        self.encoder, self.space = Encoder(), ConceptSpace(sentences)


def _head(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden, bias=False), nn.BatchNorm1d(hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    )
