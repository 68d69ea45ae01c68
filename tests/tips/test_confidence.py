import pytest
from msgspec.structs import replace

from companion_server.results.tips import PARTS
from companion_server.tips.confidence import fit_for
from model_export.tips.confidence import fit_to
from model_export.tips.examples import Example, read_examples, renewed

JUDGED = Example(product="shop", source="shop/cart", at=(40, 20), said="Back", verdict="right", evidence={"old": 1})
FOUND = replace(JUDGED, at=(42, 21), verdict=None, evidence={"new": 1})


@pytest.mark.parametrize("part", PARTS)
def test_the_shipped_fit_is_that_of_the_judged_examples(part):
    examples = [example for example in read_examples(part) if example.verdict]
    fresh, shipped = fit_to(examples, part), fit_for(part)
    assert fresh.preselected == shipped.preselected
    assert max(abs(fresh.probability(one.evidence) - shipped.probability(one.evidence)) for one in examples) < 0.03


def test_a_verdict_outlives_new_evidence_and_other_designs_are_left_alone():
    other = replace(JUDGED, source="shop/list")
    assert renewed([JUDGED, other], [FOUND], add=False) == [replace(JUDGED, evidence={"new": 1}), other]


def test_a_new_text_needs_a_new_verdict_unless_the_thing_is_no_control():
    reworded = replace(FOUND, said="Previous")
    assert renewed([JUDGED], [reworded], add=False) == []
    assert renewed([JUDGED], [reworded], add=True) == [reworded]
    assert renewed([replace(JUDGED, verdict="no control")], [reworded], add=False)[0].verdict == "no control"
