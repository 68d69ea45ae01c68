"""CenterNet with the layer tree fused in, small enough to keep up with drawing on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion_server.detection.tree_map import NO_WORD
from model_export.training import Residual, conv

WORD_DIMENSIONS = 15


class TreeMap(nn.Module):
    """Paints each layer's embedded name over its box, averages overlaps, and applies two 1x1 convolutions."""

    def __init__(self, words: int, channels: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words, WORD_DIMENSIONS, padding_idx=NO_WORD)
        self.words.weight.data *= 0.3
        self.mix = nn.Sequential(
            nn.Conv2d(WORD_DIMENSIONS + 1, channels, 1), nn.ReLU(), nn.Conv2d(channels, channels, 1)
        )

    def forward(self, words: Tensor, corners: Tensor, features: Tensor) -> Tensor:
        pictures, _, rows, columns = features.shape
        paint = functional.pad(self.words(words).sum(1), (0, 1), value=1)
        # Signed marks at the corners, summed down and across, fill every box in one pass whatever their number.
        marks = (paint.unsqueeze(1) * torch.tensor([[1.0], [-1.0], [-1.0], [1.0]])).flatten(0, 1)
        sheet = torch.zeros(pictures * (rows + 1) * (columns + 1), WORD_DIMENSIONS + 1)
        sheet = sheet.scatter_add(0, corners.reshape(-1, 1).expand_as(marks), marks)
        painted = sheet.reshape(pictures, rows + 1, columns + 1, -1).cumsum(1).cumsum(2)[:, :-1, :-1]
        return self.mix((painted / painted[..., -1:].clamp(min=1)).permute(0, 3, 1, 2))


class Detector(nn.Module):
    """A class's heatmap is the icon heatmap times that class's share, so unnamed boxes can teach it too."""

    def __init__(self, words: int, classes: int) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv(3, 16, kernel=4, stride=2), conv(16, 32, stride=2))
        self.tree = TreeMap(words, 32)
        self.fine = conv(32, 32)
        self.middle = nn.Sequential(conv(32, 64, stride=2), Residual(64))
        self.coarse = nn.Sequential(conv(64, 96, stride=2), Residual(96), Residual(96), conv(96, 64, kernel=1))
        self.middle_again = nn.Sequential(conv(64, 64), conv(64, 32, kernel=1))
        self.fine_again = conv(32, 32)
        self.centres = nn.Conv2d(32, 5, 1)
        self.classes = nn.Linear(32 + 64, classes)
        assert self.centres.bias is not None
        self.centres.bias.data = torch.tensor([-4, 0.5, 0.5, 2.8, 2.8])

    def forward(self, pixels: Tensor, words: Tensor, corners: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Maps of heat, offset and log size; and the fine and middle features, from which `classify` reads."""
        features = self.stem((pixels.permute(0, 3, 1, 2).float() - 128) / 64)
        fine = self.fine(features + self.tree(words, corners, features))
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        fine = self.fine_again(fine + functional.interpolate(self.middle_again(middle), scale_factor=2.0))
        return self.centres(fine).float(), fine, middle

    def classify(self, fine: Tensor, middle: Tensor, picture: Tensor, row: Tensor, column: Tensor) -> Tensor:
        """Class logits at the given cells alone; the full maps would cost more than the rest of the head."""
        return self.classes(torch.cat((fine[picture, :, row, column], middle[picture, :, row // 2, column // 2]), 1))
