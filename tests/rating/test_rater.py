import numpy as np
import pytest
from lucide import lucide_icon

from companion_server.rating import rater
from companion_server.readers.icon import read_icon
from companion_server.results.ratings import level_of
from companion_server.store.team import Team
from tests.rating.glyphs import pixels_of, rate_pictures


def rated(name, function, team=None, audience="everyone", **style):
    return rate_pictures([pixels_of(name, **style)], [function], team or Team(), audience=audience)[0]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("search", "Search"),
        ("delete", "Delete invoice…"),
        ("delete", "Move to trash"),
        ("heart", "Add to favourites"),
        ("home", "Go to home (Ctrl+H)"),
        ("add", "New"),
        ("lock", "locking"),
        ("clock", "Send later"),
    ],
)
def test_a_usual_drawing_is_at_least_neutral_for_its_function(name, function):
    assert rated(name, function).semantics > 3


@pytest.mark.parametrize(("name", "function"), [("heart", "print"), ("back", "mail"), ("search", "Delete invoice")])
def test_a_wrong_drawing_is_bad_and_says_what_it_reads_as(name, function):
    rating = rated(name, function)
    assert rating.semantics_level in ("Bad", "Very Bad")
    assert rating.reads_as[0].name == name


def test_the_action_counts_for_more_than_its_object():
    objects = {"Delete folder": "folder", "Delete email": "mail", "Delete address": "home", "Delete timer": "clock"}
    leads = [rated("delete", label).semantics - rated(name, label).semantics for label, name in objects.items()]
    assert min(leads) > 0
    assert np.mean(leads) > 0.5


@pytest.mark.parametrize(("name", "function"), [("ellipsis", "Utilities"), ("package", "Features"), ("gift", "Extras")])
def test_a_loose_but_ordinary_use_is_not_bad(name, function):
    (rating,) = rate_pictures([read_icon(lucide_icon(name).encode(), name)], [function], Team())
    assert rating.semantics > 2.5


def test_a_drawings_own_name_outranks_its_other_meanings():
    assert rated("close", "close").semantics > rated("close", "remove").semantics > 3.5


@pytest.mark.parametrize("function", ["Datei öffnen", "qzxv", "Löschen", "???", "x" * 5000])
def test_an_unknown_function_cannot_be_judged(function):
    rating = rated("heart", function)
    assert (rating.semantics, rating.semantics_level) == (None, None)
    assert rating.note
    assert rating.familiarity > 3.5


@pytest.mark.parametrize(
    ("function", "usual"),
    [
        ("Account settings", "settings"),
        ("Clone rule", "copy"),
        ("export to PDF", "pdf"),
        ("create pull request", "pull request"),
        ("book appointment", "calendar"),
        ("call stop", "call"),
        ("Inboxes", "inbox"),
    ],
)
def test_an_ordinary_label_is_judged_and_has_its_usual_drawings(function, usual):
    rating = rated("heart", function)
    assert rating.semantics < 3
    assert usual in rating.usual


def test_an_unknown_word_is_left_out_and_that_is_said():
    rating = rated("delete", "Delete qzxv")
    assert (rating.understood_as, rating.semantics > 3.5) == ("delete", True)


def test_a_low_score_says_whose_fault_it_may_be():
    misread, unknown = rated("heart", "Print"), rated("scrawl", "Settings")
    assert (misread.taken_for, misread.note) == ("heart", None)
    assert (unknown.taken_for, unknown.note) == (None, rater.UNKNOWN_DRAWING)


def test_without_a_function_there_is_no_semantics_and_no_complaint():
    rating = rated("home", None)
    assert (rating.function, rating.semantics, rating.note) == (None, None, None)


def test_labels_are_judged_without_the_language_model(no_language_model):
    assert rated("delete", "Delete invoice").semantics > 3.5 > 2.5 > rated("heart", "Delete invoice").semantics


def test_a_teams_convention_counts():
    assert rated("star", "Print", Team(meanings={"star": "print"})).semantics > 3.5 > rated("star", "Print").semantics


@pytest.mark.parametrize("name", ["undo", "undo-2", "scissors"])
def test_what_products_ship_every_day_is_never_unfamiliar(name):
    (rating,) = rate_pictures([read_icon(lucide_icon(name).encode(), name)], [None], Team())
    assert rating.familiarity > 3


@pytest.mark.parametrize(
    "style",
    [
        {"colour": "#fff"},
        {"colour": "#f80"},
        {"frame": "-12 -12 48 48"},
        {"stroke": 1.5},
        {"stroke": 2.4},
        {"size": 512},
    ],
)
def test_style_barely_moves_a_score(style):
    plain, restyled = rated("search", "search"), rated("search", "search", **style)
    assert restyled.semantics == pytest.approx(plain.semantics, abs=0.25)
    assert restyled.familiarity == pytest.approx(plain.familiarity, abs=0.25)


def test_a_scrawl_is_unfamiliar():
    assert rated("scrawl", None).familiarity < 2.5 < 3.5 < rated("home", None).familiarity


def test_semantics_rises_strictly_with_support_and_follows_the_norms():
    def semantics(support):
        feed = {"support": np.array(support, np.float32), "codes": np.zeros((len(support), 192), np.float32)}
        return rater._model().run(None, feed)[0]

    scores = semantics(np.geomspace(1e-14, 1, 200))
    assert scores[0] > 1
    assert scores[-1] < 5
    assert (np.diff(scores.round(4)) > 0).all()
    assert semantics([0.005, 0.75]) == pytest.approx([2.0, 4.1], abs=0.15)


def test_audiences_shift_by_the_papers_effects():
    everyone, elders, technology = (rated("mail", "mail", audience=one) for one in ("everyone", "elders", "technology"))
    assert elders.semantics == everyone.semantics
    assert elders.familiarity == pytest.approx(everyone.familiarity - 0.29, abs=1e-3)
    assert technology.semantics == pytest.approx(everyone.semantics + 0.22, abs=1e-3)
    assert technology.semantics <= 5


def test_levels_are_the_nearest_whole_score():
    levels = [level_of(score) for score in (1, 1.5, 2.49, 2.5, 3.5, 4.5, 5)]
    assert levels == ["Very Bad", "Bad", "Bad", "Neutral", "Good", "Very Good", "Very Good"]
