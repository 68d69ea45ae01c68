"""Rules read an Analysis and give verdicts. Each is one declaration; `judging` applies them."""

from companion_server.results.review import RuleSummary
from companion_server.rules import access, meaning, naming, not_checked, tooltips

RULES = {
    rule.id: rule
    for rule in (
        not_checked.not_checked,
        access.missing_tooltip,
        access.low_contrast,
        access.crowded_target,
        meaning.unclear_icon,
        meaning.unfamiliar_icon,
        meaning.confusable_icons,
        meaning.one_icon_two_functions,
        meaning.one_function_two_icons,
        tooltips.placeholder_tooltip,
        tooltips.echo_tooltip,
        tooltips.inconsistent_tooltip,
        naming.unnamed_layer,
    )
}


def rule_summaries() -> list[RuleSummary]:
    return [
        RuleSummary(
            id=rule.id, title=rule.title, severity=rule.severity, explanation=rule.explanation, chore=rule.chore
        )
        for rule in RULES.values()
    ]
