"""Builds the tip index from the library."""

import click


@click.command("tips")
def command() -> None:
    """Build the tip index from the library. Needs WordNet: Debian's wordnet-base, or the folder in WNSEARCHDIR."""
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
        f"{len(index.actions)} actions, {len(index.entries)} entries and {len(index.icons)} icons"
        f" from {len(index.domains)} files, in {len(index.clusters.members)} clusters: {INDEX_PATH}"
    )
