"""`glyphwise tip`: a tooltip and an infotip for a label or an icon."""

from pathlib import Path

import click

from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.core.errors import InputError
from companion_server.readers.table import read_table
from companion_server.results.tips import Tip
from companion_server.tasks.team_file import load_team
from companion_server.text import language
from companion_server.tips.writer import suggest


@click.command("tip")
@click.argument("label", default="")
@click.option("--icon", default="", help='The name of the control\'s icon, such as "delete".')
@click.option("--menu", default="", help="The menu or section that the control is in.")
@click.option("--screen", default="", help="The title of its screen.")
@click.option("--nearby", multiple=True, help="Text beside the control. May be repeated.")
@click.option(
    "--from",
    "table",
    type=click.Path(path_type=Path),
    metavar="CSV",
    help="A table with the column label, and optionally menu, screen, icon and nearby.",
)
@json_option
def command(
    label: str, icon: str, menu: str, screen: str, nearby: tuple[str, ...], table: Path | None, as_json: bool
) -> None:
    """Suggest a tooltip and an infotip for a label, an icon's name or both."""
    if bool(table) == bool(label.strip() or icon.strip()):
        raise click.UsageError("Give a label or --icon, or else a table with --from.")
    language.allow_fetch()
    show = print_json if as_json else _print_tip
    team = load_team(table or Path.cwd())
    if not table:
        show(suggest(label, icon, menu, screen, nearby, team))
        return
    failures = Failures(as_json)
    for row in progress(read_table(table, ["label"], ["menu", "screen", "icon", "nearby"]), "labels"):
        around = [row["nearby"]] if row["nearby"] else nearby
        try:
            show(suggest(row["label"], row["icon"] or icon, row["menu"] or menu, row["screen"] or screen, around, team))
        except InputError as error:
            failures.report(error, label=row["label"], row=row.line)
    failures.exit_if_any()


def _print_tip(tip: Tip) -> None:
    say(click.style(printable(tip.tooltip), bold=True))
    if tip.infotip:
        doubt = "" if tip.preselected or tip.familiar else click.style("  (unsure)", dim=True)
        say(f"  {printable(tip.infotip)}{doubt}")
    if tip.note:
        say(click.style(f"  {tip.note}", dim=True))
    for alternative in tip.alternatives:
        say(click.style(f"  or: {printable(alternative)}", dim=True))
