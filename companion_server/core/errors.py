"""Failures that a user can mend. Anything else that is raised is our bug, and is reported as one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CHOOSE_ANOTHER_PORT = "choose another with `glyphwise setup --port N`"


class GlyphwiseError(Exception):
    """A failure whose message is one sentence that names the cause and, where there is one, the remedy."""

    code = "failed"


class InputError(GlyphwiseError):
    """A file or request that is missing, empty, broken or ambiguous."""

    code = "bad-input"


class LimitError(InputError):
    """An input past one of the stated limits."""

    code = "too-large"


class StoreError(GlyphwiseError):
    """A model or a store of the team's data that cannot be opened. It is left as it is."""

    code = "bad-store"


class PortTakenError(GlyphwiseError):
    def __init__(self, port: int) -> None:
        super().__init__(f"Port {port} is in use by another program; close that, or {CHOOSE_ANOTHER_PORT}.")


@contextmanager
def reading_model(path: Path, remedy: str = "install Glyphwise again") -> Iterator[None]:
    """Reports any failure as a damaged model: ONNX Runtime's, tokenizers' and NumPy's errors share no base class."""
    try:
        yield
    except Exception as error:
        raise StoreError(f"The model {path} is missing or damaged; {remedy}.") from error
