"""The dictionary's two towers. A label is a mixture of senses, each a direction in the space of icons."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion_server.meaning.spelling import MOST_WORDS, NO_WORD
from companion_server.text import language

WIDTH = 128
HIDDEN = 384
CODES = 192
WHOLE_SENSES = 2
SHORT_LABEL = 2


def _summary(words: Tensor, present: Tensor) -> Tensor:
    """The mean, the first and the last of the words' vectors."""
    is_last = present - functional.pad(present[:, 1:], (0, 1))
    is_first = functional.pad(present[:, :1], (0, present.shape[1] - 1))
    in_mean = present / present.sum(1, keepdim=True).clamp(min=1)
    return (torch.stack((in_mean, is_first, is_last), 1) @ words).flatten(1)


def _layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout())


class LabelTower(nn.Module):
    """Gives a sense for each word, two for the label as a whole, and an empty one for "products draw anything"."""

    def __init__(self) -> None:
        super().__init__()
        self.context = _layer(language.DIMENSIONS + 3 * WIDTH, HIDDEN)
        self.whole = nn.Linear(HIDDEN, WHOLE_SENSES * (WIDTH + 2) + 1)
        self.around = nn.Linear(HIDDEN, WIDTH)
        self.places = nn.Parameter(torch.zeros(MOST_WORDS, WIDTH))
        self.word = nn.Sequential(_layer(2 * WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH + 2))

    def forward(self, sentence: Tensor, words: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """The senses, and the logarithms of their shares."""
        context = self.context(torch.cat((sentence * 12, _summary(words, present)), 1))
        whole = self.whole(context).float()
        placed = self.word(torch.cat((words, self.around(context)[:, None] + self.places[: words.shape[1]]), 2))
        # A word starts out as pointing at the icons that are named with it.
        raw = torch.cat((whole[:, 1:].unflatten(1, (WHOLE_SENSES, -1)), placed + functional.pad(words, (0, 2))), 1)
        senses = functional.normalize(raw[..., :WIDTH], dim=2) * 12 * torch.exp(raw[..., WIDTH:-1] / 4)
        absent = functional.pad(1 - present, (WHOLE_SENSES, 0))
        shares = torch.cat((raw[..., -1] - 100 * absent, whole[:, :1] - 2), 1).log_softmax(1)
        return functional.pad(senses, (0, 0, 0, 1)), shares


class IconTower(nn.Module):
    """From the encoder's codes, and from the icon's name where a public set gives it one."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(_layer(CODES + 3 * WIDTH, 512), nn.Linear(512, WIDTH))

    def forward(self, codes: Tensor, words: Tensor, present: Tensor) -> Tensor:
        named = _summary(words, present)
        return functional.normalize(self.body(torch.cat((codes * 10, named), 1)) + 0.5 * named[:, :WIDTH])


class Dictionary(nn.Module):
    word_sentences: Tensor

    def __init__(self, word_sentences: Tensor) -> None:
        super().__init__()
        centred = word_sentences - word_sentences.mean(0)
        self.register_buffer("word_sentences", centred * 20)
        self.projection = nn.Parameter(torch.linalg.svd(centred, full_matrices=False).Vh[:WIDTH].T.contiguous() * 0.6)
        self.own = nn.Embedding(len(word_sentences), WIDTH)
        nn.init.zeros_(self.own.weight)
        self.labels, self.icons = LabelTower(), IconTower()

    def words(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """Their vectors, and 1 where there is a word."""
        distinct, places = ids.unique(return_inverse=True)
        vectors = self.word_sentences[distinct] @ self.projection + self.own(distinct)
        return functional.embedding(places, vectors), (ids != NO_WORD).float()

    def forward(self, sentence: Tensor, label_ids: Tensor, codes: Tensor, name_ids: Tensor) -> Tensor:
        """Labels x icons: the chance of each label picking each icon out of the batch."""
        words, present = self.words(torch.cat((label_ids, name_ids)))
        (label_words, name_words), (in_label, in_name) = words.chunk(2), present.chunk(2)
        icons = self.icons(codes, name_words, in_name)
        # Most labels are short, and their padding would take half of the time.
        is_long = label_ids[:, SHORT_LABEL] != NO_WORD
        picks = torch.zeros(len(icons), len(icons))
        for chosen, length in ((~is_long, SHORT_LABEL), (is_long, MOST_WORDS)):
            rows = chosen.nonzero()[:, 0]
            spelt = (part[:, :length].index_select(0, rows) for part in (label_words, in_label))
            senses, shares = self.labels(sentence[rows], *spelt)
            by_sense = (senses @ icons.T).float().softmax(2)
            picks = picks.index_copy(0, rows, (by_sense * shares.exp()[..., None]).sum(1))
        return picks
