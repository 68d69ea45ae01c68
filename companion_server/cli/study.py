"""`glyphwise study`: have people rate the team's icons, and learn from their answers."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from companion_server.cli import study_text
from companion_server.cli.icon_inputs import asked_for, table_option
from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.core.errors import InputError
from companion_server.core.overwriting import would_lose, write_whole
from companion_server.results.ratings import AUDIENCES, Audience
from companion_server.studies import store
from companion_server.studies.records import Study, StudyFit
from companion_server.studies.summary import summarise
from companion_server.tasks.team_file import load_team
from companion_server.text import language
from companion_server.text.phrasing import counted

_paths = click.Path(path_type=Path)


def _tidy_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None and not printable(name):
        raise click.BadParameter("A study's name cannot be empty.")
    return name and printable(name)


_study_argument = click.argument("name", metavar="[STUDY]", required=False, callback=_tidy_name)
_page_option = click.option("--out", "-o", type=_paths, help="The page to write. By default, STUDY-survey.html.")
_size_option = click.option(
    "--size", "icon_px", type=click.IntRange(16, 96), default=48, show_default=True, help="Of the icons, in pixels."
)


@click.group("study")
def command() -> None:
    """Have people rate your icons, and learn from their answers.

    Make a survey with `new`, send it out, `import` the answer files that come back, and `show` the results.
    """


@command.command()
@click.argument("icons", metavar="ICON...", nargs=-1, type=_paths)
@table_option
@click.option("--function", metavar="TEXT", help="What all the icons are meant to do.")
@click.option("--name", callback=_tidy_name, help="Participants see it. By default, that of the table or folder.")
@click.option(
    "--each", type=click.IntRange(2), default=25, show_default=True, help="How many icons one participant rates."
)
@_size_option
@_page_option
def new(
    icons: tuple[Path, ...],
    table: Path | None,
    function: str | None,
    name: str | None,
    each: int,
    icon_px: int,
    out: Path | None,
) -> None:
    """Make a survey of icon files, a folder of them, or the icons of a design.

    An icon's function comes from --function or the table of --from, else from its file's or layer's name.
    """
    from companion_server.cli.study_inputs import icons_to_study
    from companion_server.studies.making import new_study

    if table and function is not None:
        raise click.UsageError("With --from, the functions come from the table; leave out --function.")
    function = function and function.strip()
    asked = asked_for(icons, table, function)
    source = (table or icons[0]).resolve()
    team = load_team(source)
    name = name or printable(source.parent.name if len(icons) > 1 else source.stem) or "icons"
    study = new_study(name, icons_to_study(asked, {*icons}, function, team), each, team)
    out = _page_path(study, out)
    store.add(study)
    _write_survey(study, icon_px, out)


@command.command()
@_study_argument
@_size_option
@_page_option
def survey(name: str | None, icon_px: int, out: Path | None) -> None:
    """Write the survey of a stored study again."""
    study = _stored(name)
    _write_survey(study, icon_px, _page_path(study, out))


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=_paths)
@click.option("--study", "name", callback=_tidy_name, help="The study, old or new, that a CSV belongs to.")
@click.option("--replace", is_flag=True, help="Let these answers replace a rater's earlier ones.")
@json_option
def import_(files: Sequence[Path], name: str | None, replace: bool, as_json: bool) -> None:
    """Add participants' answers, as files or pasted into text, folders of them, or a CSV, and fit the predictors again.

    A CSV has the columns rater, file, function, semantics and familiarity, and optionally age and occupation.
    """
    from companion_server.cli.study_inputs import answers_in, find_answers

    failures = Failures(as_json)
    studies: dict[str, Study] = {}
    added: Counter[str] = Counter()
    known: Counter[str] = Counter()
    for path in progress(find_answers(files), "files"):
        try:
            study, raters = answers_in(path, name)
            count = store.add(study, raters, replace=replace)
        except InputError as error:
            failures.report(error, file=str(path))
            continue
        studies[study.id] = study
        added[study.id] += count
        known[study.id] += len(raters) - count
        if as_json:
            print_json({"file": str(path), "study": study.name, "added": count, "known": len(raters) - count})
    fit = _fit() if studies else None
    if fit and not as_json:
        for key, study in studies.items():
            say(study_text.imported(summarise(study, store.raters_of(study)), added[key], known[key]))
        say(study_text.in_use(fit))
        say("`glyphwise study show` gives the results, and `glyphwise study fit` the predictors' figures.")
    failures.exit_if_any()


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the stored studies."""
    studies = store.studies()
    for study in studies:
        summary = summarise(study, store.raters_of(study))
        if as_json:
            counts = {"icons": len(study.icons), "kept": summary.raters["everyone"], "dropped": len(summary.dropped)}
            print_json({"name": study.name, **counts})
        else:
            say(study_text.heading(summary))
    if not studies:
        say("No study is stored yet; see `glyphwise study new`.", err=True)


@command.command()
@_study_argument
@click.option("--audience", type=click.Choice(AUDIENCES), default="everyone", help="Whose answers to show.")
@json_option
def show(name: str | None, audience: Audience, as_json: bool) -> None:
    """Show how participants rated each icon, and who was dropped."""
    study = _stored(name)
    summary = summarise(study, store.raters_of(study), audience)
    if as_json:
        print_json(summary)
    else:
        say("\n".join(study_text.results(summary)))


@command.command()
@json_option
def fit(as_json: bool) -> None:
    """Fit each audience's predictors to all studies, and compare them with the default."""
    from companion_server.tasks.fit_studies import refit

    if not store.state().revision:
        raise InputError("No answers are stored yet; see `glyphwise study import`.")
    language.allow_fetch()
    fitted = refit()
    if as_json:
        for trial in fitted.trials:
            print_json(trial)
    else:
        say("\n".join(study_text.trials(fitted)))


@command.command()
@_study_argument
def export(name: str | None) -> None:
    """Print every answer as CSV, in the form that `import` reads."""
    from companion_server.studies.answer_table import ExportRow, export_rows
    from companion_server.text.cells import as_csv

    study = _stored(name)
    click.echo(as_csv(list(export_rows(study, store.raters_of(study))), ExportRow).encode(), nl=False)


@command.command()
@click.argument("name", metavar="STUDY", callback=_tidy_name)
@click.option("--rater", help="Remove only this rater's answers.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, rater: str | None, yes: bool) -> None:
    """Delete a study with its answers, or one rater."""
    study = _stored(name)
    if rater is not None:
        store.remove_rater(study, rater)
    else:
        if not yes:
            answers = counted(len(store.raters_of(study)), "rater")
            click.confirm(f'Delete "{study.name}" with the answers of {answers}?', abort=True, err=True)
        store.remove(study)
    say(f"Removed. {study_text.in_use(_fit())}")


def _stored(name: str | None) -> Study:
    """The stored study with this name. When there is only one, the name may be left out."""
    if name and (study := store.study_named(name)):
        return study
    studies = store.studies()
    if not studies:
        raise InputError("No study is stored yet; see `glyphwise study new`.")
    if not name and len(studies) == 1:
        return studies[0]
    names = ", ".join(f'"{study.name}"' for study in studies)
    raise InputError(f'There is no study "{name}"; choose from {names}.' if name else f"Name one study of {names}.")


def _fit() -> StudyFit:
    from companion_server.studies.applying import current_fit

    if fit := current_fit():
        return fit
    from companion_server.tasks.fit_studies import refit

    language.allow_fetch()
    return refit()


def _page_path(study: Study, out: Path | None) -> Path:
    from companion_server.studies.making import is_survey_page

    out = out or Path(re.sub(r"\W+", "-", f"{study.name[:80].lower()} survey").lstrip("-") + ".html")
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A survey is written as .html, and {out} is not.")
    if would_lose(out, is_survey_page):
        raise InputError(f"{out} is not a Glyphwise survey, so it is not replaced; name a new file with --out.")
    return out


def _write_survey(study: Study, icon_px: int, out: Path) -> None:
    from companion_server.studies.making import survey_page

    write_whole(out, survey_page(study, icon_px).encode())
    share = f"each participant rates {study.icons_each} of {len(study.icons)} icons"
    say(printable(f'Wrote {out} for "{study.name}": {share}.'))
    say("Send it out, and give the answer files that come back to `glyphwise study import`.")
