"""`glyphwise library`."""

from pathlib import Path

import click

from companion_server.cli.output import json_option, print_json, printable, say
from companion_server.results.review import Finding
from companion_server.store.team import Team
from companion_server.tasks.team_file import load_team
from companion_server.text.phrasing import counted


def tell_mistakes(team: Team) -> list[Finding]:
    """Prints the library's mistakes on standard error, for a command whose output has no findings, and returns them."""
    from companion_server.library.reading import library_of

    if not (mistakes := library_of(team).mistakes):
        return []
    from companion_server.rules.library import library_mistake as rule  # The rules take long to import.

    severity = team.severity_of(rule.id, rule.severity)
    findings = [Finding(rule=rule.id, severity=severity, message=mistake) for mistake in mistakes if severity]
    for finding in findings:
        say(f"{rule.title}: {printable(finding.message)}", err=True)
    return findings


@click.group("library", invoke_without_command=True)
@json_option
def command(as_json: bool) -> None:
    """Say which icon library applies in the current folder, and list its mistakes."""
    from companion_server.library.reading import described, summary_of

    if click.get_current_context().invoked_subcommand:
        return
    summary = summary_of(load_team(Path.cwd()))
    if as_json:
        print_json({"library": summary})
    else:
        say("\n".join(map(printable, [described(summary), *(summary.mistakes if summary else ())])))


@command.command("remove")
def remove() -> None:
    """Remove the library that was chosen in Figma or the panel. Your own files are not touched."""
    from companion_server.library.sources import remove_chosen

    say("The chosen library is removed." if remove_chosen() else "No library was chosen in Figma or the panel.")


@command.command("clear-cache")
def clear_cache() -> None:
    """Delete what was worked out about every library. It is worked out again when needed."""
    from companion_server.library.cache import forget_all

    say(f"Deleted {counted(forget_all(), 'cache file')}.")
