"""`python -m companion_server.rules` prints the table of docs/rules.md."""

from companion_server.rules import RULES


def table() -> str:
    rows = (
        f"| {rule.title}, `{rule.id}` | {rule.severity.capitalize()}{', a chore' * rule.chore} | {rule.explanation} |"
        for rule in RULES.values()
    )
    return "\n".join(("| Rule | Default | What it means, and how to mend it |", "|---|---|---|", *rows))


if __name__ == "__main__":
    print(table())
