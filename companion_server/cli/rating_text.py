"""Scores as every command shows them, and the choice of whom they are for."""

import click

from companion_server.results.ratings import AUDIENCES, Audience, Level, Rating, in_tenths

LEVEL_COLOURS: dict[Level, str] = {"Very Bad": "red", "Bad": "red", "Good": "green", "Very Good": "green"}

audience_option = click.option(
    "--audience", type=click.Choice(AUDIENCES), default="everyone", help="Whom to estimate the scores for."
)


def scored(score: float, level: Level) -> str:
    return click.style(f"{in_tenths(score)} {level:<9}", fg=LEVEL_COLOURS.get(level))


def semantics_of(rating: Rating) -> str:
    if rating.semantics and rating.semantics_level:
        return scored(rating.semantics, rating.semantics_level)
    return f"{'cannot judge' if rating.function else 'no function':<13}"


def readings_of(rating: Rating) -> str:
    return ", ".join(f"{reading.name} {reading.share:.0%}" for reading in rating.reads_as) or "nothing that we know"


def audience_note(audience: Audience) -> str:
    """What a study or the audience does to the scores. Empty for the default estimates."""
    from companion_server.rating.audiences import ESTIMATES, audience_choice

    choice = audience_choice(audience)
    return "" if choice.explanation == ESTIMATES else f"{choice.label}: {choice.explanation}"


def footnote(audience: Audience) -> str:
    note = audience_note(audience)
    return f"\nScores are estimates from 1 to 5, and do not replace testing with people. {note}".rstrip()
