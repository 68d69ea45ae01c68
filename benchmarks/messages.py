"""Every feature as messages to the companion, over the websocket and over HTTP."""

from collections.abc import Iterator
from typing import Any

from benchmarks import asking
from benchmarks.features import SMALL_SET, Feature, print_features
from benchmarks.inputs import LARGE_SET, Inputs
from companion_server.protocol.requests import Asking, CheckReport, SuggestTip

IN_A_ROW = 100


def websocket(inputs: Inputs) -> None:
    print_features("Websocket", _features(inputs), asking.websocket)


def http(inputs: Inputs) -> None:
    print_features("HTTP", _features(inputs), asking.http_posts)


def _features(inputs: Inputs) -> Iterator[Feature[Asking[Any]]]:
    def one_by_one(name: str, what: str, requests: list[Asking[Any]]) -> Feature[Asking[Any]]:
        return Feature(name, what, requests[IN_A_ROW:], f"{IN_A_ROW} in a row", requests[:IN_A_ROW])

    count, large = IN_A_ROW + inputs.rounds + 1, inputs.large_mockup
    pairs = list(zip(inputs.icons[:count], inputs.functions, strict=False))
    yield Feature("check", "a phone SVG", [*map(asking.check, inputs.phones)], large.name, [asking.check(large)])
    yield one_by_one("rate", "an icon", [asking.rate(*pair) for pair in pairs])
    sets = [*map(asking.compare, inputs.icon_sets(SMALL_SET))]
    yield Feature("compare", f"{SMALL_SET} icons", sets, f"{LARGE_SET:,} icons", [asking.compare(inputs.icons)])
    yield one_by_one("references", "an icon", [asking.rate(*pair, references=True) for pair in pairs])
    yield one_by_one("tip", "a label", [SuggestTip(label=label) for label in inputs.labels[:count]])
    reports = [CheckReport(designs=[asking.design_of(path)]) for path in (*inputs.phones, large)]
    yield Feature("report", "a phone SVG", reports[:-1], large.name, reports[-1:])
