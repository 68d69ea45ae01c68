"""What makes a finding the same finding after its icons have moved, and on another screen."""

import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from companion_server.results.review import Finding, Icon, Review

KEY_DIGITS = 16
_MEASUREMENT = re.compile(r"(?<![\w#])\d[\d.,]*")


class Culprit(NamedTuple):
    """One thing that a finding is about, in words that depend on neither its place nor its layer's id."""

    what: str
    function: str = ""
    """The function, only if it was written for people to read, as layers get renamed."""
    source: str = ""
    """The icon's name in its set, which holds where our own name wavers.

    Left out without a layer, where it wavers more.
    """

    def __str__(self) -> str:
        return f"{self.what} for {self.function}" if self.function else self.what


class Recurrence(NamedTuple):
    """A finding, as the first of the designs that have it words it."""

    finding: Finding
    reviews: list[Review]


def culprits_of(finding: Finding, review: Review) -> list[Culprit]:
    """A finding about the design as a whole has its message for a culprit."""
    return [
        *(_culprit(review.icons[index]) for index in finding.icons),
        *(Culprit("text control", review.controls[index].label) for index in finding.controls),
        *(Culprit(f"tooltip {review.tooltips[index].text}".strip()) for index in finding.tooltips),
    ] or [Culprit(finding.message)]


def _culprit(icon: Icon) -> Culprit:
    own = icon.source.name if icon.source and icon.source.set == "team" else None
    source = icon.source.name if icon.source and not own and icon.layer_name is not None else ""
    rating = icon.rating
    written = rating.function if rating and rating.function_source in ("designer", "tooltip") else None
    return Culprit(own or icon.drawing or icon.name or "icon", written or icon.label or "", source)


def with_keys(review: Review) -> Review:
    """Gives each finding its key.

    The message counts, as one rule may find several faults in an icon; its figures vary, and do not count.
    """
    seen: Counter[str] = Counter()
    findings = []
    for finding in review.findings:
        culprits = sorted({str(culprit) for culprit in culprits_of(finding, review)})
        identity = "\n".join([finding.rule, *culprits, _MEASUREMENT.sub("", finding.message)])
        seen[identity] += 1
        digest = sha256(f"{identity}\n{seen[identity]}".encode(errors="replace")).hexdigest()
        findings.append(replace(finding, key=digest[:KEY_DIGITS]))
    return replace(review, findings=findings)


def sameness(finding: Finding) -> tuple[str, str]:
    """A key that is equal for the findings of a run that are shown as one."""
    return finding.key or finding.message, finding.severity


def recurrences(reviews: Iterable[Review]) -> list[Recurrence]:
    """Each finding of a run once, in the order in which they first appear."""
    found: dict[tuple[str, str], Recurrence] = {}
    for review in reviews:
        for finding in review.findings:
            found.setdefault(sameness(finding), Recurrence(finding, [])).reviews.append(review)
    return list(found.values())
