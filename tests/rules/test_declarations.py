from pathlib import Path

from companion_server.rules import RULES
from companion_server.rules.__main__ import table


def test_the_manual_lists_the_rules_as_they_are_declared():
    assert table() in (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_a_rule_comes_after_those_that_it_yields_to():
    order = list(RULES)
    pairs = [(rule.id, stronger.id) for rule in RULES.values() for stronger in rule.yields_to]
    assert pairs
    assert [pair for pair in pairs if order.index(pair[0]) < order.index(pair[1])] == []
