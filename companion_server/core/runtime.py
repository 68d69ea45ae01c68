"""Opens ONNX models, and shares the cores among them."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from companion_server.core.errors import reading_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

# ONNX Runtime reports usage to its maker unless this is set before it is imported; its API stops Windows' events only.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

AT_ONCE = 2
Result = TypeVar("Result")

_threads = 0


def limit_threads(count: int) -> None:
    """Limits the threads of the models opened from now on, for worker processes that share the cores."""
    global _threads
    _threads = count


def side_by_side(work: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
    """As `map`, on a few threads, for work that frees the GIL but is too small to keep several cores busy by itself.

    Arguments are drawn only as they are needed, since they may be large pictures.
    """
    calls = zip(*arguments, strict=True)
    if _threads == 1:
        return [work(*call) for call in calls]
    results: list[Result] = []
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for call in calls:
            running.append(threads.submit(work, *call))
            if len(running) > AT_ONCE:
                results.append(running.popleft().result())
        return results + [future.result() for future in running]


def open_model(path: Path, *, on_every_core: bool = False) -> "InferenceSession":
    """A model that runs for a millisecond or two loses more by waking threads than it gains from them."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads if on_every_core else 1
    # Spinning threads would take the cores from the next model in the pipeline, and an arena never shrinks.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    with reading_model(path):
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
