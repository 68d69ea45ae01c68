"""Measures the shipped rater on the test sets, and writes the figures into its model card."""

import io
import re
import string
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image
from scipy.stats import spearmanr

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.scene import Pixels
from companion_server.rating.members import Member
from companion_server.rating.rater import rate, rate_pairs, unknown_drawings
from companion_server.rating.set_review import review_set
from companion_server.readers.icon import read_icons
from companion_server.readers.icon_files import read_icon_files
from companion_server.results.ratings import Rating
from companion_server.store.team import Team
from companion_server.text import language
from companion_server.vision.encoder import encode
from companion_server.vision.ink import Ink, coverage_of, inks_of
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import corpus, iconify
from model_export.rater import edits
from model_export.rater.samples import SET_SIZE, coverage_at, everyday_sets
from model_export.rater.thresholds import SIZE_PX, as_used
from model_export.rater.usage import table

CARD = SHIPPED_MODELS / "rater.md"
EMOJI_SETS = ("noto", "twemoji", "openmoji", "emojione-monotone", "fluent-emoji-high-contrast")
SAMPLE = 600

Figure = tuple[str, str]


def run(work: Path, data: Path) -> None:
    language.fetch()
    icons = corpus.load(work)
    measures = (
        _by_function(data),
        _emoji(work, data),
        _letters(data),
        _edited(icons),
        _confusable(icons),
        _mockups(data),
    )
    lines = ["| Measure | Figure |", "|---|---|"]
    for figures in measures:
        for measure, figure in figures:
            lines.append(f"| {measure} | {figure} |")
            click.echo(f"{measure}: {figure}")
    card = re.sub(r"\| Measure \|.*\n(?:\|.*\n)*", "\n".join(lines) + "\n", CARD.read_text(encoding="utf-8"))
    CARD.write_text(card, encoding="utf-8")


def _rated(pictures: list[Pixels], functions: list[str]) -> list[Rating]:
    return rate(unknown_drawings(encode(inks_of(pictures))), functions, Team(), studies=False)


def _semantics(ratings: list[Rating]) -> NDArray[np.float64]:
    """NaN where it cannot be judged."""
    return np.array([rating.semantics for rating in ratings], float)


def _familiarity(ratings: list[Rating]) -> NDArray[np.float64]:
    return np.array([rating.familiarity for rating in ratings])


def _by_function(data: Path) -> Iterator[Figure]:
    paths = sorted((data / "icons" / "by-function").glob("*/*.svg"))
    functions = sorted({path.parent.name for path in paths})
    codes = encode(inks_of([icon for icon in read_icon_files(paths) if isinstance(icon, np.ndarray)]))
    pairs = [(row, function) for row in range(len(paths)) for function in functions]
    scores = _semantics(rate_pairs(unknown_drawings(codes), pairs, Team(), studies=False)).reshape(len(paths), -1)
    is_own = np.array([[path.parent.name == function for function in functions] for path in paths])
    own, others = scores[is_own], scores[~is_own].reshape(len(paths), -1)
    subject = f"{len(paths)} icons in {len(functions)} functions, index off"
    yield f"{subject}: own function scores highest", f"{np.mean(own > np.nanmax(others, axis=1)):.3f}"
    yield "The same: false alarms (below 2.5 for its own)", f"{np.mean(own < 2.5):.3f}"
    yield "The same: waved through (3.5 or more for another)", f"{np.mean(others >= 3.5):.3f}"


def _emoji(work: Path, data: Path) -> Iterator[Figure]:
    """The raters saw colour emoji of a set that we lack; five sets' drawings of each stand in for it."""
    items = list(table(data / "people" / "emoji-items.csv"))
    agreement = np.array([float(item["top_share"]) for item in items])
    scores = np.full((len(EMOJI_SETS), len(items)), np.nan)
    for of_set, icon_set in zip(scores, EMOJI_SETS, strict=True):
        svgs = {drawing.name: drawing.svg for drawing in iconify.drawings(iconify.fetch(work), icon_set)}
        drawn = [row for row, item in enumerate(items) if item[icon_set] in svgs]
        read = read_icons([(svgs[items[row][icon_set]].encode(), icon_set) for row in drawn])
        pictures = {row: icon for row, icon in zip(drawn, read, strict=True) if isinstance(icon, np.ndarray)}
        functions = [items[row]["top_word"] for row in pictures]
        of_set[list(pictures)] = _semantics(_rated(list(pictures.values()), functions))
        yield f"Emoji in `{icon_set}`: Spearman of semantics with people's agreement", _spearman(of_set, agreement)
    mean = np.ma.masked_invalid(scores).mean(axis=0).filled(np.nan)
    yield f"All {len(items):,} emoji, mean of the sets: the same", _spearman(mean, agreement)


def _spearman(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> str:
    return f"{spearmanr(ours, theirs, nan_policy='omit').statistic:.2f} (n = {np.isfinite(ours).sum():,})"


def _letters(data: Path) -> Iterator[Figure]:
    looks = as_used([coverage_of(_letter(letter)) for letter in string.ascii_uppercase])
    look_of = dict(zip(string.ascii_uppercase, looks, strict=True))
    pairs = list(table(data / "people" / "letter-similarity.csv"))
    ours = np.array([look_of[pair["a"]] @ look_of[pair["b"]] for pair in pairs])
    theirs = np.array([float(pair["similarity"]) for pair in pairs])
    yield f"Liberation Sans capitals at {SIZE_PX} px: Spearman of similarity with people's", _spearman(ours, theirs)


def _letter(letter: str) -> Pixels:
    text = f'<text x="48" y="72" font-size="64" font-family="Liberation Sans" text-anchor="middle">{letter}</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">{text}</svg>'
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, background="white"))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def _edited(icons: corpus.Corpus) -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    rows = rng.permutation(np.flatnonzero((icons.split == "test") & (icons.concept < len(vocabulary()))))[:SAMPLE]
    functions = [icons.concepts[icons.concept[row]] for row in rows]
    drawings = [coverage_at(icons, row) for row in rows]
    originals = _rated([edits.on_paper(drawing) for drawing in drawings], functions)
    for name, damage in (("removed", edits.with_strokes_removed), ("scrambled", edits.with_strokes_scrambled)):
        damaged = _rated([edits.on_paper(damage(drawing, rng)) for drawing in drawings], functions)
        lower = (f"{np.mean(score(damaged) < score(originals)):.0%}" for score in (_semantics, _familiarity))
        yield f"{SAMPLE} icons with strokes {name}: lower in semantics / familiarity", " / ".join(lower)
    restylings: dict[str, Callable[[Ink], Pixels]] = {
        "in yellow on navy": lambda icon: edits.on_paper(icon, (255, 210, 0), (10, 20, 80)),
        "with twice the frame": lambda icon: edits.on_paper(np.pad(icon, len(icon) // 2)),
        "with heavier strokes": lambda icon: edits.on_paper(edits.heavier(icon)),
        "exported at 32 px": lambda icon: edits.on_paper(np.asarray(Image.fromarray(icon).reduce(len(icon) // 32))),
    }
    for name, restyle in restylings.items():
        restyled = _rated([restyle(drawing) for drawing in drawings], functions)
        moves = (f"{np.abs(score(restyled) - score(originals)).mean():.2f}" for score in (_semantics, _familiarity))
        yield f"The same icons {name}: mean change in semantics / familiarity", " / ".join(moves)


def _confusable(icons: corpus.Corpus) -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    pairs, caught = [], []
    for rows in everyday_sets(icons, "test", rng, 1):
        drawings = [coverage_at(icons, row) for row in rows]
        drawings += [edits.near_copy(drawing, rng) for drawing in drawings]
        members = [Member(file="", name="", pixels=edits.on_paper(drawing)) for drawing in drawings]
        untouched = review_set(members[:SET_SIZE], Team())
        pairs.append(len(untouched.confusable))
        found = {pair.icons for pair in review_set(members, Team()).confusable}
        caught += [(icon, icon + SET_SIZE) in found for icon in range(SET_SIZE)]
    subject = f"{SET_SIZE} everyday icons from each of {len(pairs)} sets"
    yield f"{subject}: confusable pairs a set, mean / most", f"{np.mean(pairs):.2f} / {max(pairs)}"
    yield f"A near-copy of each of those {len(caught)} icons: caught", f"{np.mean(caught):.1%}"


def _mockups(data: Path) -> Iterator[Figure]:
    from companion_server.readers import find_designs, read_file
    from companion_server.tasks.check import analyse

    paths = find_designs([data / "mockups" / "labelled"])
    icons = [icon for path in paths for icon in analyse(read_file(path), Team()).review.icons]
    scored = [bool(icon.rating and icon.rating.semantics) for icon in icons]
    yield f"{len(icons)} icons found in {len(paths)} real mockups: given a semantics score", f"{np.mean(scored):.0%}"
