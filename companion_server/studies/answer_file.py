"""The file that the survey gives a participant. panel/survey/answers.ts writes it."""

import email
import json
import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion_server.core.errors import InputError
from companion_server.readers.files import decode_text, read_bytes
from companion_server.studies import store
from companion_server.studies.records import AgeGroup, IconAnswer, Occupation, Rater, Study

ANSWERS_FORMAT = 1

_START = re.compile(r"\{(?=[^{}]{0,2000}?glyphwise_answers)")
_LINE_BREAK = re.compile(r"\s*[\r\n][\s>]*")
_TYPOGRAPHY = str.maketrans("“”„\xa0", '""" ', "\u200b\xad")


class _Format(Struct):
    glyphwise_answers: int


class _AnswerFile(Struct):
    study: str
    name: str
    rater: Annotated[str, Meta(min_length=1)]
    age: AgeGroup | None
    occupation: Occupation | None
    answers: list[IconAnswer]


def read_answer_file(path: Path) -> tuple[Study, list[Rater]]:
    """Where a browser cannot save, answers come pasted into a message, so they may lie anywhere in the text."""
    text = _unwrapped(path)
    starts = [match.start() for match in _START.finditer(text)]
    if not starts and "glyphwise_answers" in text:  # A program has sorted the keys, and put the answers first.
        starts = [max(text.find("{"), 0)]
    pasted = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    found = [_rater_of(_checked(_decoded(one, path.name), path.name), path) for one in pasted]
    if not found:
        raise InputError(f"{path.name} is not an answer file from a Glyphwise survey.")
    if len({study.id for study, _ in found}) > 1:
        raise InputError(f"{path.name} holds answers to several studies; give each study's a file of their own.")
    return found[0][0], [rater for _, rater in found]


def holds_answers(path: Path) -> bool:
    """Whether the file holds answers, whole or damaged. True for an unreadable file, so that reading it says why."""
    try:
        return "glyphwise_answers" in _unwrapped(path)
    except InputError:
        return True


def _unwrapped(path: Path) -> str:
    """Mail and chat programs break lines anywhere, and put quote marks before them."""
    data = read_bytes(path)
    if path.suffix.lower() == ".eml":
        parts = (part for part in email.message_from_bytes(data).walk() if part.get_content_subtype() != "html")
        contents = (part.get_payload(decode=True) for part in parts)
        text = "\n".join(content.decode(errors="replace") for content in contents if isinstance(content, bytes))
    else:
        text = decode_text(data, path.name)
    return _LINE_BREAK.sub("", text)


def _decoded(text: str, name: str) -> object:
    """The JSON at the start of the text. A word processor may have curled its quotes."""
    for spelling in text, text.translate(_TYPOGRAPHY):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(spelling)[0]
    raise InputError(f"The answers in {name} are cut short or altered; ask for them again, as a file if possible.")


def _rater_of(sent: _AnswerFile, path: Path) -> tuple[Study, Rater]:
    study = store.study_with_id(sent.study)
    if not study:
        raise InputError(
            f'{path.name} answers a study "{sent.name}" that is not stored here; '
            "make it again with `glyphwise study new`, from the same icons and under that name."
        )
    if any(answer.icon >= len(study.icons) for answer in sent.answers):
        raise InputError(f'{path.name} rates an icon that "{study.name}" does not have.')
    answers = sorted(sent.answers, key=lambda answer: answer.icon)
    return study, Rater(
        id=sent.rater, age=sent.age, occupation=sent.occupation, answers=answers, asked=study.icons_each
    )


def _checked(content: object, name: str) -> _AnswerFile:
    try:
        version = msgspec.convert(content, _Format, strict=False).glyphwise_answers
    except msgspec.ValidationError:
        raise InputError(f"{name} is not an answer file from a Glyphwise survey.") from None
    if version > ANSWERS_FORMAT:
        raise InputError(f"{name} comes from the survey of a newer Glyphwise; upgrade to import it.")
    try:
        return msgspec.convert(content, _AnswerFile, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
