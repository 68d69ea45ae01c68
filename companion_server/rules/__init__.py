"""Rules read an Analysis and give verdicts. Each is one declaration; `judging` applies them."""

from companion_server.results.review import RuleSummary
from companion_server.rules import (
    access,
    consistency,
    contrast,
    family_and_weight,
    library,
    look_alikes,
    meaning,
    naming,
    not_checked,
    size_and_line,
    tooltips,
)

# A rule comes after those that it yields to.
RULES = {
    rule.id: rule
    for rule in (
        not_checked.not_checked,
        library.library_mistake,
        library.not_in_library,
        library.wrong_library_icon,
        library.deprecated_icon,
        library.altered_icon,
        consistency.one_icon_two_functions,
        consistency.one_function_two_icons,
        meaning.near_miss,
        meaning.unclear_icon,
        meaning.unfamiliar_icon,
        look_alikes.confusable_icons,
        size_and_line.odd_size,
        size_and_line.off_line,
        family_and_weight.other_family,
        family_and_weight.odd_weight,
        contrast.low_contrast,
        access.crowded_target,
        access.missing_tooltip,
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
