"""The two networks that serve as baselines, with random weights: what they cost does not depend on those.

python -m benchmarks.networks NAME OUT.onnx
"""

import sys
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.baselines import INPUT_SHAPES


def _convolution(inputs: int, outputs: int, side: int, stride: int = 1) -> nn.Module:
    """Batch normalisation is left out, as an export folds it into these weights."""
    return nn.Conv2d(inputs, outputs, side, stride, side // 2)


class _Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _convolution(inputs, outputs, 3, stride), nn.ReLU(), _convolution(outputs, outputs, 3)
        )
        self.skip = nn.Identity() if (inputs, stride) == (outputs, 1) else _convolution(inputs, outputs, 1, stride)

    def forward(self, features: Tensor) -> Tensor:
        return (self.body(features) + self.skip(features)).relu()


class _Hourglass(nn.Module):
    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        outer, inner = widths[:2]
        middle = [_Hourglass(widths[1:])] if len(widths) > 2 else [_Residual(inner, inner) for _ in range(4)]
        self.across = nn.Sequential(_Residual(outer, outer), _Residual(outer, outer))
        self.down_and_up = nn.Sequential(
            *(_Residual(outer, inner, 2), _Residual(inner, inner)),
            *middle,
            *(_Residual(inner, inner), _Residual(inner, outer)),
            nn.Upsample(scale_factor=2),
        )

    def forward(self, features: Tensor) -> Tensor:
        return self.across(features) + self.down_and_up(features)


class CenterNet(nn.Module):
    """Hourglass-104 as in "Objects as Points": two stacks, of which only the last one's heads run at inference."""

    def __init__(self, classes: int = 29) -> None:
        super().__init__()
        self.stem = nn.Sequential(_convolution(3, 128, 7, 2), nn.ReLU(), _Residual(128, 256, 2))
        self.first, self.second = (
            nn.Sequential(_Hourglass((256, 256, 384, 384, 384, 512)), _convolution(256, 256, 3), nn.ReLU())
            for _ in range(2)
        )
        self.from_stem, self.from_first = _convolution(256, 256, 1), _convolution(256, 256, 1)
        self.between = _Residual(256, 256)
        self.heads = nn.ModuleList(
            nn.Sequential(_convolution(256, 256, 3), nn.ReLU(), _convolution(256, outputs, 1))
            for outputs in (classes, 2, 2)
        )

    def forward(self, pixels: Tensor) -> list[Tensor]:
        stem = self.stem(pixels)
        features = self.second(self.between((self.from_stem(stem) + self.from_first(self.first(stem))).relu()))
        return [head(features) for head in self.heads]


class _Attending(nn.Module):
    """A transformer's layer, in which queries attend to tokens."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.before = nn.LayerNorm(width)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.mlp = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU("tanh"), nn.Linear(4 * width, width)
        )

    def forward(self, tokens: Tensor, probe: Tensor | None = None) -> Tensor:
        normal = self.before(tokens)
        parts = self.query(normal if probe is None else probe), self.key(normal), self.value(normal)
        heard = functional.scaled_dot_product_attention(
            *(part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        )
        heard = self.out(heard.transpose(1, 2).flatten(2))
        tokens = tokens + heard if probe is None else heard
        return tokens + self.mlp(tokens)


class SigLip(nn.Module):
    """The vision tower of google/siglip-base-patch16-224: ViT-B/16, pooled by attention."""

    def __init__(self, width: int = 768, heads: int = 12, layers: int = 12) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, width, 16, 16)
        self.places = nn.Parameter(torch.randn(1, 196, width))
        self.probe = nn.Parameter(torch.randn(1, 1, width))
        self.layers = nn.Sequential(*(_Attending(width, heads) for _ in range(layers)))
        self.pool = _Attending(width, heads)

    def forward(self, pixels: Tensor) -> Tensor:
        tokens = self.patches(pixels).flatten(2).transpose(1, 2) + self.places
        return self.pool(self.layers(tokens), self.probe)


if __name__ == "__main__":
    name, path = sys.argv[1:]
    network = {"centernet": CenterNet, "siglip": SigLip}[name]().eval()
    example = (torch.zeros(INPUT_SHAPES[name]),)
    torch.onnx.export(network, example, path, input_names=["pixels"], external_data=False, verbose=False)
