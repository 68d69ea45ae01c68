"""`glyphwise tip`: a tooltip and an infotip for a label or an icon."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.core.errors import GlyphwiseError
from companion_server.readers.table import read_table
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.tasks.team_file import load_team
from companion_server.text import language
from companion_server.tips.team_wording import alternatives_to
from companion_server.tips.writer import suggest

BEATS_A_DRAFT = 0.85
"""From this confidence on, our sentence is likelier to be right than a model's, preselected or not."""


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
@click.option("--draft", is_flag=True, help="Where there is no sure infotip, ask your own model; see `tips model`.")
@json_option
def command(
    label: str,
    icon: str,
    menu: str,
    screen: str,
    nearby: tuple[str, ...],
    table: Path | None,
    draft: bool,
    as_json: bool,
) -> None:
    """Suggest a tooltip and an infotip for a label, an icon's name or both."""
    if bool(table) == bool(label.strip() or icon.strip()):
        raise click.UsageError("Give a label or --icon, or else a table with --from.")
    language.allow_fetch()
    show = print_json if as_json else _print_tip
    team = load_team(table or Path.cwd())

    def tip_for(label: str, icon: str, menu: str, screen: str, nearby: Sequence[str]) -> Tip:
        tip = suggest(label, icon, menu, screen, nearby, team)
        is_settled = "infotip" in tip.teams_parts or tip.familiar or (tip.infotip and tip.confidence >= BEATS_A_DRAFT)
        return _drafted(tip, nearby, team) if draft and not is_settled else tip

    if draft:
        from companion_server.drafting import chosen_model

        say(printable(f"Labels without a sure infotip go to {chosen_model()}."), err=True)
    if not table:
        show(tip_for(label, icon, menu, screen, nearby))
        return
    failures = Failures(as_json)
    for row in progress(read_table(table, ["label"], ["menu", "screen", "icon", "nearby"]), "labels"):
        around = [row["nearby"]] if row["nearby"] else nearby
        try:
            show(tip_for(row["label"], row["icon"] or icon, row["menu"] or menu, row["screen"] or screen, around))
        except GlyphwiseError as error:
            failures.report(error, label=row["label"], row=row.line)
    failures.exit_if_any()


def _drafted(tip: Tip, nearby: Sequence[str], team: Team) -> Tip:
    import asyncio

    from companion_server.drafting import draft

    infotip = asyncio.run(draft(tip.tooltip, tip.menu, tip.screen, nearby, team))
    ours = alternatives_to(infotip, [tip.infotip or "", *tip.alternatives])
    return replace(tip, infotip=infotip, alternatives=ours, source="draft", confidence=0, preselected=False, note=None)


def _print_tip(tip: Tip) -> None:
    say(click.style(printable(tip.tooltip), bold=True))
    if tip.infotip:
        doubt = "  (draft)" if tip.source == "draft" else "" if tip.preselected or tip.familiar else "  (unsure)"
        say(f"  {printable(tip.infotip)}{doubt and click.style(doubt, dim=True)}")
    if tip.note:
        say(click.style(f"  {tip.note}", dim=True))
    for alternative in tip.alternatives:
        say(click.style(f"  or: {printable(alternative)}", dim=True))
