"""What makes `check` and `compare` fail a build."""

from collections.abc import Iterable
from typing import get_args

import click

from companion_server.cli import STATUS_FINDINGS
from companion_server.cli.output import say, some_of
from companion_server.results.review import Finding, Severity

SEVERITIES: tuple[Severity, ...] = get_args(Severity)

fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES, case_sensitive=False),
    help="End with status 1 if there is a finding as grave as this.",
)


def exit_if_failing(findings: Iterable[Finding], mildest: Severity, *, chores: bool = False) -> None:
    grave = SEVERITIES[: SEVERITIES.index(mildest) + 1]
    if rules := [one.rule for one in findings if one.severity in grave and not one.known and (chores or not one.chore)]:
        say(f"--fail-on {mildest} fails on {some_of(rules)}.", err=True)
        click.get_current_context().exit(STATUS_FINDINGS)
