"""The file that the survey gives a participant. panel/survey/answers.ts writes it."""

import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion_server.core.errors import InputError
from companion_server.readers.files import read_text
from companion_server.readers.json_file import decode_json
from companion_server.studies import store
from companion_server.studies.records import AgeGroup, Answer, Occupation, Rater, Study

ANSWERS_FORMAT = 1

_CODE_FENCE = re.compile(r"\A`+(?:json)?")


class _AnswerFile(Struct):
    study: str
    name: str
    rater: Annotated[str, Meta(min_length=1)]
    age: AgeGroup | None
    occupation: Occupation | None
    answers: list[Answer]


def read_answer_file(path: Path) -> tuple[Study, Rater]:
    # Where a browser cannot save, the answers come as text, often through a chat that fences them as code.
    text = _CODE_FENCE.sub("", read_text(path).strip()).rstrip("`")
    sent = _checked(decode_json(text, path.name), path.name)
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
    version = content.get("glyphwise_answers") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{name} is not an answer file from a Glyphwise survey.")
    if version > ANSWERS_FORMAT:
        raise InputError(f"{name} comes from the survey of a newer Glyphwise; upgrade to import it.")
    try:
        return msgspec.convert(content, _AnswerFile, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
