"""What the targets are measured against. All but our own MiniLM run with their library's defaults."""

import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import numpy as np
import platformdirs

import companion_server.core.runtime  # noqa: F401 - It turns ONNX Runtime's telemetry off, for child processes too.
from benchmarks.measuring import Cost, cost_of, median_cost, run
from companion_server.text import language

INPUT_SHAPES = {"centernet": (1, 3, 768, 384), "siglip": (1, 3, 224, 224)}
EXPORT_PATIENCE_S = 8


def exported(name: str) -> Path:
    """Made once, and kept in the user's cache folder: the two take 1.1 GB."""
    path = platformdirs.user_cache_path("glyphwise-benchmarks", appauthor=False, ensure_exists=True) / f"{name}.onnx"
    if not path.exists():
        click.echo(f"Exporting {path}, once.", err=True)
        unfinished = path.with_suffix(".part")
        subprocess.run([sys.executable, "-m", "benchmarks.networks", name, unfinished], stdout=sys.stderr, check=True)
        unfinished.replace(path)
    return path


def network_pass(name: str, rounds: int) -> Cost:
    """The network alone, without reading or resizing a picture."""
    from onnxruntime import InferenceSession

    session = InferenceSession(exported(name), providers=["CPUExecutionProvider"])
    pixels = np.random.default_rng(0).random(INPUT_SHAPES[name], np.float32)
    one_pass = partial(session.run, None, {"pixels": pixels})
    one_pass()
    return median_cost([one_pass] * rounds)


def minilm_pass(labels: Sequence[str]) -> Cost:
    language.embed(["warm"])
    return median_cost([partial(language.embed, [label]) for label in labels])


def page_reading(pictures: Sequence[Path]) -> list[Cost]:
    """RapidOCR on each whole picture, with the models that come in its wheel."""
    from rapidocr import RapidOCR

    read = RapidOCR(params={"Global.log_level": "error"})
    read(pictures[0])
    return [cost_of(partial(read, picture)) for picture in pictures]


def inkscape_export(mockup: Path, png: Path) -> float:
    """In seconds, and `EXPORT_PATIENCE_S` at most: some real mockups take Inkscape minutes and gigabytes."""
    command = ["inkscape", f"--export-filename={png}", str(mockup)]
    try:
        return cost_of(
            partial(subprocess.run, command, capture_output=True, check=True, timeout=EXPORT_PATIENCE_S)
        ).wall_s
    except subprocess.TimeoutExpired:
        return EXPORT_PATIENCE_S


def importing() -> Cost:
    return median_cost([partial(run, sys.executable, "-c", "import onnxruntime, numpy, aiohttp")] * 5)
