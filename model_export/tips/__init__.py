"""Builds what tips are looked up in."""

from pathlib import Path

import click

from model_export.options import EXISTING_FILE


@click.group("tips", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Build the tip index from the library. Needs WordNet: Debian's wordnet-base, or the folder in WNSEARCHDIR."""
    if not context.invoked_subcommand:
        _build_index()


@command.command("usage")
@click.argument("table", type=EXISTING_FILE)
def usage(table: Path) -> None:
    """Learn what products call their icons, from a table with the columns product, screen, label and icon."""
    from model_export.tips.usage import write_usage

    click.echo(f"Learnt the names of {write_usage(table)} icons.")


@command.command("examples")
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--add", is_flag=True, help="Also add the suggestions that have no verdict yet, for you to judge.")
def examples(files: tuple[Path, ...], add: bool) -> None:
    """Gather the evidence of the judged examples afresh. FILES are their designs, or tables of labels."""
    from companion_server.results.tips import PARTS
    from model_export.tips.examples import examples_in, read_examples, renewed, write_examples

    found = [one for path in files for one in examples_in(path)]
    for part in PARTS:
        write_examples(part, renewed(read_examples(part), (one for of, one in found if of == part), add=add))


@command.command("confidence")
def confidence() -> None:
    """Fit the confidence of tooltips and infotips to the judged examples."""
    from model_export.tips.confidence import write_fits

    write_fits(click.echo)


def _build_index() -> None:
    from companion_server.core.packing import pack
    from companion_server.text import language
    from companion_server.text.lexicon import LEXICON_PATH
    from companion_server.tips.index import INDEX_PATH
    from model_export.tips.build import build_index
    from model_export.tips.library import read_library
    from model_export.tips.wordnet import word_kinds

    library = read_library()
    language.fetch()
    # The index's keys are singular forms, so the lexicon comes first.
    pack(word_kinds(), LEXICON_PATH)
    index = build_index(library, report=lambda line: click.echo(line, err=True))
    pack(index, INDEX_PATH)
    click.echo(
        f"{len(index.actions)} actions and {len(index.entries)} entries"
        f" from {len(index.domains)} files, in {len(index.clusters.members)} clusters: {INDEX_PATH}"
    )
