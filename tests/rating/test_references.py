import pytest

from companion_server.core.errors import InputError
from companion_server.rating.catalogue import CataloguedIcon, catalogue
from companion_server.rating.references import references_for
from companion_server.readers.icon import read_icon
from companion_server.store.team import Team
from tests.rating.glyphs import rate_pictures, saved


def test_ten_references_in_several_metaphors_with_their_licences():
    references = references_for("Settings", Team())
    assert len({(one.set, one.name) for one in references}) == 10
    assert {one.rating.reads_as[0].name for one in references} >= {"settings", "sliders"}
    assert {one.licence for one in references} <= {"MIT", "ISC"}
    assert references[0].rating.semantics > 4


def test_the_stored_codes_belong_to_the_shipped_encoder():
    references = references_for("search", Team())
    afresh = rate_pictures([read_icon(one.svg.encode(), one.name) for one in references], ["search"] * 10, Team())
    for stored, rating in zip(references, afresh, strict=True):
        assert stored.rating.semantics == pytest.approx(rating.semantics, abs=0.5)


def test_references_follow_the_word_that_matters():
    assert any("pdf" in one.name for one in references_for("export to PDF", Team()))


@pytest.mark.parametrize(("function", "logos"), [("Chat", set()), ("GitHub", {"github"})])
def test_a_logo_stands_for_its_own_brand_alone(function, logos):
    names = [one.name for one in references_for(function, Team())]
    assert {name.split("-")[1] for name in names if name.startswith("brand-")} == logos


def test_an_unknown_function_has_none():
    assert references_for("qzxv", Team()) == []


def test_an_icon_that_its_set_has_dropped_is_left_out():
    assert CataloguedIcon("Tabler", "outline/no-such-icon").svg() is None
    assert CataloguedIcon("Lucide", "no-such-icon").svg() is None
    assert catalogue().entries[0].svg().startswith("<svg")


def test_the_teams_own_icons_come_first_and_are_read_again_when_they_change(tmp_path):
    team = Team(icons_folder=tmp_path)
    saved(tmp_path, "delete", "bin-24")
    saved(tmp_path, "heart")
    (tmp_path / "broken.svg").write_text("<svg")
    assert [one.name for one in references_for("delete", team) if one.own] == ["bin-24"]

    saved(tmp_path, "star", "ic_delete")
    references = references_for("delete", Team(icons_folder=tmp_path))
    assert {one.name for one in references[:2]} == {"bin-24", "ic_delete"}
    assert len(references) == 10


def test_a_missing_team_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        references_for("delete", Team(icons_folder=tmp_path / "gone"))
