"""The real handlers and models, through the client."""

import csv
import io
import json
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from companion_server.client import Client, RefusedError
from companion_server.core.geometry import Box
from companion_server.core.marks import Marks
from companion_server.handlers.dispatch import HANDLERS
from companion_server.protocol import requests
from companion_server.protocol.designs import FigmaDesign, IconFile, IconLayer, Marking, PictureDesign, SvgDesign
from companion_server.protocol.edits import ChosenWording, Describe, TooltipOptions
from companion_server.results.ratings import AUDIENCES
from companion_server.vision import encoder
from tests.server.every_request import CROSS, EVERY_REQUEST, PHONE, PLUS, stroked
from tests.server.rig import new_settings, running

BROKEN = SvgDesign(name="broken.svg", data=b"<svg")


@pytest.fixture(scope="module")
def client():
    settings = new_settings()
    with running(settings), Client(settings) as client:
        yield client


@pytest.fixture(scope="module")
def phone(client):
    check = requests.Check(designs=[PHONE], thumbnails=True, preview=True, overlay="findings", renames=True)
    return client.ask(check).designs[0]


def review_of(client, design, **options):
    return client.ask(requests.Check(designs=[design], **options)).designs[0].review


def index_of(review, layer):
    return [icon.layer for icon in review.icons].index(layer)


def test_every_request_has_a_handler_and_an_example():
    # The companion answers these itself, without a worker.
    control = {requests.Hello, requests.Stop, requests.Cancel, requests.FetchHeld, requests.DraftTip}
    assert set(HANDLERS) | {requests.OpenPanel} == set(get_args(requests.Request)) - control
    storing = {requests.Remember, requests.ChooseLibrary}
    assert set(map(type, EVERY_REQUEST)) | storing == set(get_args(requests.Request)) - control


def test_check_gives_all_that_was_asked_for(phone):
    search = phone.review.icons[index_of(phone.review, "search-icon")]
    assert search.name == "search"
    assert Image.open(io.BytesIO(search.thumbnail)).format == "PNG"
    assert (phone.preview.box, Image.open(io.BytesIO(phone.preview.png)).size) == ((0, 0, 390, 844), (780, 1688))
    assert "g1042" in {edit.layer for edit in phone.renames}
    assert len(phone.overlay.findings) == sum(not finding.chore for finding in phone.review.findings) > 0


def test_the_preview_of_a_large_sheet_is_one_screenful(client):
    sheet = SvgDesign(name="sheet.svg", data=b'<svg width="3000" height="2000"><rect width="900" height="900"/></svg>')
    preview = client.ask(requests.Check(designs=[sheet], preview=True)).designs[0].preview
    assert (preview.box, Image.open(io.BytesIO(preview.png)).size) == ((0, 0, 3000, 2000), (1500, 1000))


def test_one_bad_design_does_not_stop_the_rest(client):
    seen = []
    first, bad, last = client.ask(requests.Check(designs=[PHONE, BROKEN, PHONE], overlay="boxes"), seen.append).designs
    assert (bad.review, "broken.svg" in bad.error) == (None, True)
    assert first.review.icons == last.review.icons
    assert (first.preview, first.renames, first.review.icons[0].thumbnail) == (None, [], None)
    assert [one.number for one in last.overlay.findings] == [one.number for one in first.overlay.findings] != []
    assert [progress.done for progress in seen] == [1, 2]


def test_check_keeps_to_the_selection(client):
    review = review_of(client, replace(PHONE, selection=["tab-bar"]))
    assert review.icons
    assert all(icon.box.y > 760 for icon in review.icons)


def test_a_figma_frame_is_read_with_its_tree(client, phone):
    def node(id, type, box, **fields):
        bounds = dict(zip(("x", "y", "width", "height"), box, strict=True))
        return {"id": id, "name": id, "type": type, "absoluteBoundingBox": bounds, **fields}

    fills = [{"type": "SOLID", "color": {"r": 0, "g": 0, "b": 0, "a": 1}}]
    icon = node("1:2", "FRAME", (37, 773, 24, 24), children=[node("1:3", "VECTOR", (40, 775, 18, 20), fills=fills)])
    tree = json.dumps({"document": node("1:1", "FRAME", (0, 0, 390, 844), children=[icon])})
    design = FigmaDesign(name="Home", data=phone.preview.png, tree=tree)
    assert {"1:2", "1:3"} & {icon.layer for icon in review_of(client, design).icons}
    assert {icon.layer for icon in review_of(client, design, pixels_only=True).icons} == {None}


def test_markings_stand_in_for_marks_in_the_file(client, phone):
    rule = phone.review.findings[0].rule
    markings = [Marking(marks=Marks(ignored=(rule,))), Marking(marks=Marks(name="inspect"), layer="search-icon")]
    review = review_of(client, replace(PHONE, markings=markings))
    assert review.icons[index_of(review, "search-icon")].name == "inspect"
    assert rule not in {finding.rule for finding in review.findings}


def test_a_picture_is_marked_by_box(client, phone):
    picture = PictureDesign(name="phone.png", data=phone.preview.png)
    first, second, *rest = review_of(client, picture).icons
    markings = [Marking(marks=Marks(is_icon=False), box=first.box), Marking(marks=Marks(name="acorn"), box=second.box)]
    names = [icon.name for icon in review_of(client, replace(picture, markings=markings)).icons]
    assert names == ["acorn", *(icon.name for icon in rest)]


def test_rate_follows_an_icon_through_an_edit(client):
    good = client.ask(requests.Rate(icon=PLUS, references=True, every_audience=True))
    assert good.rating.semantics > 3.5
    assert [rating.audience for rating in good.by_audience] == list(AUDIENCES)
    assert good.references
    assert not good.card
    edited = stroked("M4 12h16", function="add")
    worse = client.ask(requests.Rate(icon=edited, previous=good.snapshot, box=Box(0, 0, 24, 24)))
    assert "semantics" in worse.revision.fell
    assert worse.card
    assert worse.marks


def test_rate_takes_a_layer_and_the_function_in_its_name(client):
    rating = client.ask(requests.Rate(icon=IconLayer(name="Search", data=PHONE.data, layer="search-icon"))).rating
    assert (rating.function.lower(), rating.reads_as[0].name) == ("search", "search")


def test_compare_sets_aside_what_it_cannot_read(client):
    broken = IconFile(name="broken.svg", data=b"<svg")
    twin = stroked("M12 4.2v15.6M4.2 12h15.6", "twin", "hospital")
    review = client.ask(requests.Compare(icons=[PLUS, broken, CROSS, twin])).review
    assert [icon.file for icon in review.icons] == ["plus", "cross", "twin"]
    assert [unread.file for unread in review.unread] == ["broken.svg"]
    assert [pair.icons for pair in review.confusable] == [(0, 2)]
    with pytest.raises(RefusedError, match=r"broken\.svg"):
        client.ask(requests.Compare(icons=[broken]))


def test_compare_finds_the_icons_of_a_design(client):
    assert "search-icon" in {icon.layer for icon in client.ask(requests.Compare(designs=[PHONE])).review.icons}


def test_chosen_wording_becomes_edits_and_a_hand_off(client, phone):
    chosen = [ChosenWording(icon=index_of(phone.review, "download-icon"), tooltip="Keep offline")]
    fill = requests.FillTooltips(design=PHONE, options=TooltipOptions(chosen=chosen, describe=True))
    assert client.ask(fill).edits == [Describe(layer="download-icon", expected="", title="Keep offline")]
    file = client.ask(requests.HandOff(designs=[PHONE, PHONE], chosen=[chosen], format="csv"))
    rows = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
    assert [row["status"] == "chosen" for row in rows if row["layer"] == "download-icon"] == [True, False]


def test_an_accepted_edit_wins_next_time(client):
    ask_for_tip = requests.SuggestLayerTip(design=PHONE, layer="text168")
    tip = client.ask(ask_for_tip).tip
    client.ask(requests.Remember(label=tip.label, menu=tip.menu, screen=tip.screen, infotip="Begins guidance."))
    assert client.ask(ask_for_tip).tip.infotip == "Begins guidance."
    with pytest.raises(RefusedError, match="no layer"):
        client.ask(replace(ask_for_tip, layer="gone"))


def test_the_team_file_is_the_clients_else_the_homes(client, glyphwise_home):
    (glyphwise_home / "glyphwise.toml").write_text('[[wording]]\nlabel = "Pin"\ninfotip = "From the home."')
    assert client.ask(requests.SuggestTip(label="Pin")).tip.infotip == "From the home."
    sent = '[[wording]]\nlabel = "Pin"\ninfotip = "From the client."'
    assert client.ask(requests.SuggestTip(label="Pin", team=sent)).tip.infotip == "From the client."


def test_opens_no_path_that_a_client_names(client, tmp_path, glyphwise_home):
    (tmp_path / "add.svg").write_bytes(PLUS.data)
    team = f"icons_folder = '{tmp_path}'"
    assert not any(one.own for one in client.ask(requests.Rate(icon=PLUS, references=True, team=team)).references)
    (glyphwise_home / "glyphwise.toml").write_text(team)
    assert any(one.own for one in client.ask(requests.Rate(icon=PLUS, references=True, team="")).references)

    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    links = [f'<image href="{href}" width="8" height="8"/>' for href in (tmp_path / "red.png", "red.png")]
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{"".join(links)}</svg>'
    design = SvgDesign(name=str(tmp_path / "linking.svg"), data=svg.encode())
    preview = client.ask(requests.Check(designs=[design], preview=True)).designs[0].preview
    assert Image.open(io.BytesIO(preview.png)).getpixel((8, 8)) != (255, 0, 0)


def test_reports_are_whole_pages(client):
    compare = requests.Compare(icons=[PLUS, CROSS])
    for request in requests.CheckReport(designs=[PHONE]), requests.SetReport(compare=compare):
        file = client.ask(request)
        assert (file.media_type, file.data[:15].lower()) == ("text/html", b"<!doctype html>")


def test_a_damaged_store_is_named_and_left_alone(client, glyphwise_home):
    store = glyphwise_home / "wording.sqlite"
    store.write_bytes(b"not a database" * 100)
    with pytest.raises(RefusedError, match=r"wording\.sqlite") as refused:
        client.ask(requests.Remember(label="Pin", tooltip="Pin message"))
    assert refused.value.code == "bad-store"
    assert store.read_bytes() == b"not a database" * 100


def test_a_damaged_model_is_named_and_the_rest_works(client, tmp_path, monkeypatch):
    (tmp_path / "encoder.onnx").write_bytes(b"not a model")
    monkeypatch.setattr(encoder, "SHIPPED_MODELS", tmp_path)
    encoder._model.cache_clear()
    with pytest.raises(RefusedError, match=r"encoder\.onnx is missing or damaged"):
        client.ask(requests.Check(designs=[PHONE]))
    assert client.ask(requests.SuggestTip(label="Archive chat")).tip.infotip
