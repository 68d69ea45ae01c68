"""Opens ONNX models."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from companion_server.core.errors import reading_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

# ONNX Runtime reports usage to its maker unless this is set before it is imported; its API stops Windows' events only.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_threads = 0


def limit_threads(count: int) -> None:
    """Limits the threads of the models opened from now on, for worker processes that share the cores."""
    global _threads
    _threads = count


def open_model(path: Path) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads
    # Spinning threads would take the cores from the next model in the pipeline, and an arena never shrinks.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    with reading_model(path):
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
