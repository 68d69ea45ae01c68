"""SigLIP 2's vision tower as an ONNX graph without weights. They are its inputs, in the order of the checkpoint."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from PIL import Image

PREFIX = "vision_model."
WIDTH, HEADS, LAYERS, PATCH_PX, TRAINED_PATCHES = 768, 12, 12, 16, 14


def weight_shapes(checkpoint: Path) -> dict[str, list[int]]:
    """In the order in which they lie in the file, at its end."""
    with checkpoint.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
    names = sorted((name for name in header if name.startswith(PREFIX)), key=lambda name: header[name]["data_offsets"])
    return {name.removeprefix(PREFIX): header[name]["shape"] for name in names}


class _Graph:
    """Tokens are rows of one matrix, whatever their picture, so that each weight is read once for a batch."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(np.asarray(one)) for one in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"t{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, rows: str, name: str) -> str:
        return self.op("Gemm", rows, f"{name}.weight", f"{name}.bias", transB=1)

    def norm(self, rows: str, name: str) -> str:
        return self.op("LayerNormalization", rows, f"{name}.weight", f"{name}.bias", epsilon=1e-6)

    def plus_mlp(self, rows: str, norm: str, name: str) -> str:
        hidden = self.op("Gelu", self.linear(self.norm(rows, norm), f"{name}.fc1"), approximate="tanh")
        return self.op("Add", rows, self.linear(hidden, f"{name}.fc2"))

    def attention(self, queries: str, keys: str, values: str, asking: int, tokens: int) -> str:
        def by_head(rows: str, count: int, order: list[int]) -> str:
            return self.op("Transpose", self.op("Reshape", rows, [-1, count, HEADS, WIDTH // HEADS]), perm=order)

        scores = self.op("MatMul", by_head(queries, asking, [0, 2, 1, 3]), by_head(keys, tokens, [0, 2, 3, 1]))
        shares = self.op("Softmax", self.op("Mul", scores, np.float32((WIDTH // HEADS) ** -0.5)))
        mixed = self.op("MatMul", shares, by_head(values, tokens, [0, 2, 1, 3]))
        return self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), [-1, WIDTH])


def tower(shapes: dict[str, list[int]], side_px: int) -> onnx.ModelProto:
    """From grey pictures, -1 for black and 1 for white, to unit vectors."""
    graph, tokens = _Graph(), (side_px // PATCH_PX) ** 2
    rows = _patches(graph, side_px // PATCH_PX)
    for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
        normed = graph.norm(rows, f"{layer}.layer_norm1")
        queries, keys, values = (graph.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv")
        attended = graph.attention(queries, keys, values, tokens, tokens)
        rows = graph.op("Add", rows, graph.linear(attended, f"{layer}.self_attn.out_proj"))
        rows = graph.plus_mlp(rows, f"{layer}.layer_norm2", f"{layer}.mlp")
    vectors = graph.op("LpNormalization", _pooled(graph, graph.norm(rows, "post_layernorm"), tokens))
    inputs: dict[str, Sequence[str | int]] = {"pictures": ["count", 1, side_px, side_px], **shapes}
    whole = helper.make_graph(
        graph.nodes,
        "siglip2-vision",
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()],
        [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["count", WIDTH])],
        graph.constants,
    )
    return helper.make_model(whole, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


def _patches(graph: _Graph, across: int) -> str:
    kernels = graph.op("ReduceSum", "embeddings.patch_embedding.weight", [1])
    maps = graph.op("Conv", "pictures", kernels, "embeddings.patch_embedding.bias", strides=[PATCH_PX, PATCH_PX])
    patches = graph.op("Transpose", graph.op("Reshape", maps, [0, WIDTH, -1]), perm=[0, 2, 1])
    identity = Image.fromarray(np.eye(TRAINED_PATCHES, dtype=np.float32))
    resizing = np.asarray(identity.resize((TRAINED_PATCHES, across), Image.Resampling.BILINEAR))
    positions = graph.op("MatMul", np.kron(resizing, resizing), "embeddings.position_embedding.weight")
    return graph.op("Reshape", graph.op("Add", patches, positions), [-1, WIDTH])


def _pooled(graph: _Graph, rows: str, tokens: int) -> str:
    def projected(source: str, part: int) -> str:
        span = [part * WIDTH], [(part + 1) * WIDTH]
        weight, bias = (graph.op("Slice", f"head.attention.in_proj_{kind}", *span) for kind in ("weight", "bias"))
        return graph.op("Gemm", source, weight, bias, transB=1)

    probe = projected(graph.op("Reshape", "head.probe", [1, WIDTH]), 0)
    attended = graph.attention(probe, projected(rows, 1), projected(rows, 2), 1, tokens)
    return graph.plus_mlp(graph.linear(attended, "head.attention.out_proj"), "head.layernorm", "head.mlp")
