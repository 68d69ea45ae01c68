"""Findings in SARIF 2.1.0, which code hosts and editors show beside the files."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from companion_server import __version__
from companion_server.core.overwriting import ensure_replaceable, write_whole
from companion_server.results.review import Finding, Review, RuleSummary
from companion_server.rules import rule_summaries

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_TOOL = "Glyphwise"
_LEVELS = {"error": "error", "warning": "warning", "review": "note", "off": "none"}


def ensure_sarif_writable(path: Path) -> None:
    ensure_replaceable(path, lambda content: _SCHEMA.encode() in content and _TOOL.encode() in content, "a SARIF log")


def write_sarif(reviews: Mapping[Path, Review], unread: Mapping[Path, str], path: Path, *, has_baseline: bool) -> None:
    """`unread` holds the error of each file that could not be checked."""
    notifications = [
        {"level": "error", "message": _message(error), "locations": [_location(_uri(file))]}
        for file, error in unread.items()
    ]
    run = {
        "tool": {"driver": {"name": _TOOL, "version": __version__, "rules": [*map(_rule, rule_summaries())]}},
        "invocations": [{"executionSuccessful": not unread, "toolExecutionNotifications": notifications}],
        "results": [
            _result(finding, review, uri, has_baseline)
            for uri, review in zip(map(_uri, reviews), reviews.values(), strict=True)
            for finding in review.findings
        ],
    }
    log = msgspec.json.encode({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})
    write_whole(path, msgspec.json.format(log) + b"\n")


def _rule(rule: RuleSummary) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.explanation},
        "help": {"text": rule.explanation},
        "defaultConfiguration": {"level": "note" if rule.chore else _LEVELS[rule.severity]},
    }


def _result(finding: Finding, review: Review, uri: str, has_baseline: bool) -> Json:
    first, *others = [_location(uri, line) for line in finding.lines] or [_location(uri)]
    result = {
        "ruleId": finding.rule,
        "level": "note" if finding.chore else _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [first],
        "relatedLocations": others,
        "partialFingerprints": {"glyphwiseKey/v1": finding.key},
        "properties": {"boxes": [box for box, _ in review.places_of(finding)], "chore": finding.chore},
    }
    if has_baseline:
        result["baselineState"] = "unchanged" if finding.known else "new"
        result["suppressions"] = [{"kind": "external"}] if finding.known else []
    return result


def _message(text: str) -> Json:
    """Messages quote the designer's text, and in SARIF square brackets make a link."""
    return {"text": text.replace("[", "\\[").replace("]", "\\]")}


def _location(uri: str, line: int | None = None) -> Json:
    region = {"region": {"startLine": line}} if line else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def _uri(file: Path) -> str:
    """The file's address from the current folder, which in CI is the repository's root."""
    whole, root = file.parent.resolve() / file.name, Path.cwd().resolve()
    return quote(os.fsencode(whole.relative_to(root).as_posix())) if whole.is_relative_to(root) else whole.as_uri()
