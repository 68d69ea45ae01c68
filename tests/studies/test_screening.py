import pytest

from companion_server.studies.records import Study, StudyIcon
from companion_server.studies.screening import reason_to_drop
from companion_server.studies.summary import summarise
from tests.studies.simulated import simulated_rater

SOUND = [(0, 5, 4), (1, 2, 3), (2, 4, 4)]


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (SOUND, None),
        ([*SOUND, (0, 4, 5)], None),
        ([*SOUND, (0, 3, 3)], None),
        ([*SOUND, (0, 2, 4)], "contradictory"),
        ([*SOUND, (2, 4, 1)], "contradictory"),
        ([(0, 4, 4), (1, 4, 4), (2, 4, 4), (0, 4, 4)], "same-rating"),
        ([(0, 5, 1), (1, 5, 1), (2, 5, 1)], "same-rating"),
        ([(0, 5, 1), (1, 5, 2), (2, 5, 5)], None),
        (SOUND[:2], "unfinished"),
        ([*SOUND[:2], SOUND[0]], "unfinished"),
        ([*SOUND[:2], (2, 4, None)], "unfinished"),
    ],
)
def test_the_papers_three_rules(answers, reason):
    assert reason_to_drop(simulated_rater(*answers)) == reason


def test_results_count_each_kept_rater_once_and_by_audience():
    icons = [StudyIcon(f"{name}.svg", "Save", b"") for name in "abc"]
    study = Study(id="1", name="Simulated", icons=icons, icons_each=3, meanings={})
    raters = [
        simulated_rater((0, 5, 4, 5), *SOUND[1:], (0, 4, 4), id="simulated-1", age="elders"),
        simulated_rater((0, 2, 4, 2), (1, 2, 3, 2), (2, 4, 4, 2), id="simulated-2", occupation="business"),
        simulated_rater((0, 2, 4), *SOUND[1:], id="simulated-3"),
        simulated_rater((0, 1, 1), id="simulated-4", age="elders"),
    ]
    summary = summarise(study, raters)
    first = summary.icons[0]
    assert (first.semantics.counts, first.semantics.mean, first.semantics.level) == ([0, 2, 0, 0, 1], 3, "Bad")
    assert first.function_familiarity.counts == [0, 1, 0, 0, 1]
    assert summary.dropped == {"simulated-4": "unfinished"}
    assert (summary.raters["everyone"], summary.raters["elders"], summary.raters["adults"]) == (3, 1, 0)
    assert summarise(study, raters, "elders").icons[0].semantics.counts == [0, 0, 0, 0, 1]
    assert summarise(study, raters, "adults").icons[0].semantics is None
