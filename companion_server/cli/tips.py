"""`glyphwise tips`: the team's wording, and the hand-off of a design's tooltips."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from companion_server.cli import own_model
from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.core.errors import InputError
from companion_server.core.overwriting import would_lose, write_whole
from companion_server.readers import DESIGN_SUFFIXES, PICTURE_SUFFIXES, find_designs, read_file
from companion_server.tasks.team_file import load_team
from companion_server.text import language
from companion_server.text.cells import as_csv
from companion_server.text.phrasing import counted
from companion_server.tips import handoff, wording
from companion_server.tips.importing import read_wording
from companion_server.tips.merging import Conflict, Merged, merge
from companion_server.tips.scopes import described

if TYPE_CHECKING:
    from companion_server.analysis import Analysis

FORMATS = ("csv", "json", "toml")

_paths = click.Path(path_type=Path)


@click.group("tips")
def command() -> None:
    """Keep the team's wording, and hand a design's tooltips to developers."""


command.add_command(own_model.command)


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=_paths)
@json_option
def import_(files: Sequence[Path], as_json: bool) -> None:
    """Learn wording from CSV, JSON string files, Android's strings.xml, or the tooltips in designs."""
    failures = Failures(as_json)
    for path in find_designs(files):
        try:
            is_design = path.suffix.lower() in DESIGN_SUFFIXES or path.is_dir()
            found = merge(handoff.written_in(_analysed(path))) if is_design else read_wording(path)
        except InputError as error:
            failures.report(error, file=str(path))
            continue
        outdated = set(wording.put(progress(found.texts, "texts")))
        found.texts = [text for text in found.texts if text not in outdated]
        if as_json:
            counts = {"imported": len(found.wordings), "left_out": found.with_parameter, "unedited": found.unedited}
            print_json({"file": str(path), **counts, "conflicts": found.conflicts})
        else:
            say(_imported(found, path))
            if outdated:
                say(f"Kept {counted(len(wording.joined(outdated)), 'edit')} that you made after it was exported.")
            for conflict in found.conflicts:
                say(_conflict_text(conflict, path), err=True)
    failures.exit_if_any()


@command.command("list")
@click.argument("text", default="")
@json_option
def list_(text: str, as_json: bool) -> None:
    """Show the stored wording, or the part of it that holds TEXT."""
    stored = wording.everything(text)
    for one, origin in stored:
        if as_json:
            print_json(msgspec.structs.asdict(one) | {"source": origin})
        else:
            said = " | ".join(text or "no infotip" for text in one.texts.values())
            say(printable(f"{described(one)}: {said} ({origin})"))
    if not stored:
        say(
            "No stored wording matches." if text else "No wording is stored yet; see `glyphwise tips import`.", err=True
        )


@command.command("export")
@click.argument("designs", nargs=-1, type=_paths)
@click.option("--out", "-o", type=_paths, help="The file to write. Without it, standard output.")
@click.option("--format", "format_", type=click.Choice(FORMATS), help="By default, the suffix of --out, else csv.")
@click.option("--force", is_flag=True, help="Replace the file of --out, and any edits in it.")
def export(designs: Sequence[Path], out: Path | None, format_: str | None, force: bool) -> None:
    """Write the tooltips and accessible names of DESIGNS, or without any, the stored wording.

    As toml, the stored wording is ready to be added to the team file.
    """
    format_ = format_ or (out.suffix.lower().removeprefix(".") if out else "csv")
    _check_export(designs, out, format_)
    failures = Failures(as_json=False)
    rows: list[handoff.HandoffRow] = []
    for path in progress(find_designs(designs), "designs"):
        try:
            rows += handoff.rows_of(_analysed(path))
        except InputError as error:
            failures.report(error)
    if designs and not rows:
        failures.exit_if_any()
    stored = [] if designs else wording.in_force()
    records = rows or handoff.stored_rows(stored)
    if format_ == "toml":
        text = handoff.as_toml(stored)
    elif format_ == "json":
        text = handoff.as_json(records)
    else:
        text = as_csv(records, handoff.HandoffRow if designs else handoff.StoredRow)
    if out:
        if not force and would_lose(out, lambda old: old == text.encode()):
            raise InputError(f"{out} already holds other text; name a new file, or give --force to replace it.")
        write_whole(out, text.encode())
        say(f"Wrote {counted(len(records), 'tip')} to {out}.", err=True)
    else:
        click.echo(text.encode(), nl=False)
    failures.exit_if_any()


@command.command("forget")
@click.argument("label", required=False)
@click.option("--menu", help="Only the wording for this menu.")
@click.option("--screen", help="Only the wording for this screen.")
@click.option("--all", "everything", is_flag=True, help="Forget the wording of every label.")
@click.option("--yes", is_flag=True, help="Do not ask before --all.")
def forget(label: str | None, menu: str | None, screen: str | None, everything: bool, yes: bool) -> None:
    """Remove the stored wording for LABEL. The team file is not touched."""
    if bool(label) == everything:
        raise click.UsageError("Give a label, or --all.")
    if everything and not yes:
        click.confirm("Forget the stored wording of every label?", abort=True, err=True)
    say(f"Forgot {counted(wording.forget(label or None, menu=menu, screen=screen), 'tip')}.")


def _imported(found: Merged, path: Path) -> str:
    text = f"Imported {counted(len(found.wordings), 'tip')} from {printable(path.name)}."
    if found.unedited:
        text += f' Passed over {counted(found.unedited, "unedited row")}; the status "chosen" imports one as it is.'
    if found.with_parameter:
        text += f" Left out {found.with_parameter:,} with a parameter such as %s."
    return text


def _conflict_text(conflict: Conflict, path: Path) -> str:
    subject = " / ".join(filter(None, (conflict.screen, conflict.menu, conflict.label)))
    texts = (f'"{text}" ({", ".join(places)})' if places else f'"{text}"' for text, places in conflict.texts.items())
    return printable(
        f'{path.name} gives "{subject}" different {conflict.part}s, so none is imported: {"; ".join(texts)}. '
        "Make them agree, or tell them apart by menu or screen."
    )


def _check_export(designs: Sequence[Path], out: Path | None, format_: str) -> None:
    if table := next((path for path in designs if path.suffix.lower() in (".csv", ".toml")), None):
        raise click.UsageError(f"{table} is not a design; to write it, give --out {table}.")
    if format_ not in FORMATS or (designs and format_ == "toml"):
        raise click.UsageError("Export designs as csv or json, and the stored wording as csv, json or toml.")
    if not out or not out.exists():
        return
    is_layer_tree = out.suffix.lower() == ".json" and any(out.with_suffix(one).exists() for one in PICTURE_SUFFIXES)
    if is_layer_tree or out.suffix.lower() in (".toml", *DESIGN_SUFFIXES):
        raise InputError(f"{out} may be a team file or part of a design, so it is not overwritten; name a new file.")


def _analysed(path: Path) -> "Analysis":
    from companion_server.tasks.check import analyse

    language.allow_fetch()
    return analyse(read_file(path), load_team(path))
