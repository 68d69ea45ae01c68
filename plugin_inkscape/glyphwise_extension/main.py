"""Reads Inkscape's arguments, runs one menu entry and hands the document back."""

from __future__ import annotations

import io
import sys
import traceback
from argparse import ArgumentParser
from contextlib import redirect_stderr
from pathlib import Path
from typing import NoReturn

from .document import Document
from .entries import ENTRIES
from .failure import Failure

APOLOGY = "Glyphwise ran into a bug of its own, and left the document as it was. Please report these lines:\n"


def main(arguments: list[str]) -> int:
    try:
        # Inkscape shows all that reaches stderr in a modal dialog, even a warning of inkex's own.
        with redirect_stderr(io.StringIO()):
            output = run(arguments)
    except Failure as failure:
        return _fail(f"{failure}\n")
    except Exception:
        return _fail(APOLOGY + traceback.format_exc())
    sys.stdout.buffer.write(output)
    return 0


def run(arguments: list[str]) -> bytes:
    """The changed document; empty when nothing changed, which spares the designer an undo step."""
    # Inkscape adds options of its own, such as --selected-nodes.
    options, _ = _parser().parse_known_args(_spelt_out(arguments))
    document = Document(options.file.read_bytes(), options.id)
    before = document.to_bytes()
    ENTRIES[options.entry](document, options)
    after = document.to_bytes()
    return b"" if after == before else after


def _spelt_out(arguments: list[str]) -> list[str]:
    """When a selection is too long for a command line, Inkscape puts all its options in a file, one to a line."""
    spelt_out = []
    for argument in arguments:
        name, _, path = argument.partition("=")
        spelt_out += Path(path).read_text("utf-8").split("\n") if name == "--arg-file" else [argument]
    return [argument for argument in spelt_out if argument]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"Inkscape's options were not understood ({message}); upgrade Glyphwise and run its setup.")


def _parser() -> ArgumentParser:
    parser = _Parser(allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--entry", choices=ENTRIES, required=True)
    parser.add_argument("--id", action="append", default=[])
    parser.add_argument("--scope", default="selection")
    parser.add_argument("--page", type=int, default=1)
    parser.add_argument("--audience", default="everyone")
    parser.add_argument("--number", type=int, default=1)
    parser.add_argument("--size", type=int, default=24)
    for name in (
        "--function",
        "--name",
        "--kind",
        "--numbers",
        "--reach",
        "--action",
        "--step",
        "--leave_out",
        "--add",
    ):
        parser.add_argument(name, type=str.strip, default="")
    for name, default in (("--boxes", False), ("--titles", True), ("--bubbles", False)):
        parser.add_argument(name, type=lambda value: value == "true", default=default)
    return parser


def _fail(message: str) -> int:
    sys.stderr.buffer.write(message.encode())
    return 1
