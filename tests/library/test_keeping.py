import errno
import json
import shutil

import msgspec
import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.core.errors import InputError, LimitError, StoreError
from companion_server.handlers.dispatch import handle
from companion_server.handlers.job import Job
from companion_server.install.diagnosis import _library
from companion_server.library import cache, sources
from companion_server.library.reading import library_of, summary_of
from companion_server.protocol import requests
from companion_server.protocol.designs import IconFile, TeamWithLibrary
from companion_server.store.library import chosen_path
from companion_server.tasks.team_file import load_team, parse_team
from tests.drawing import svg
from tests.library.conftest import LIBRARY
from tests.public_icons import artwork, sidebar

FILES = [IconFile(name=f"{label.lower()}.svg", data=artwork(name).encode()) for label, name in LIBRARY.items()]


def ask(request):
    return handle(request, Job())


def in_use(team=None):
    return ask(requests.ShowLibrary(team=team)).library


def run(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


def names_in_new_process(project):
    cache._in_memory.clear()
    return [icon.name for icon in library_of(load_team(project)).icons]


def test_only_new_content_is_worked_out(project, drawn, tmp_path_factory):
    first = names_in_new_process(project)
    assert len(drawn) == len(first) == 5
    drawn.clear()
    assert names_in_new_process(project) == first
    assert names_in_new_process(shutil.copytree(project, tmp_path_factory.mktemp("checkout") / "copy")) == first

    (project / "icons" / "home.svg").rename(project / "icons" / "start.svg")
    (project / "icons" / "files.svg").write_text(artwork("archive"))
    assert names_in_new_process(project) == ["dunning", "files", "reconcile", "settings", "start"]
    assert drawn == ["files.svg"]


def test_other_models_or_a_damaged_cache_have_it_worked_out_again(project, drawn, monkeypatch):
    first = names_in_new_process(project)
    (kept,) = cache._paths()
    kept.write_bytes(kept.read_bytes()[:500])
    assert names_in_new_process(project) == first
    monkeypatch.setattr(cache, "_models", lambda: "newer")
    assert names_in_new_process(project) == first
    assert len(drawn) == 15


def test_a_run_looks_at_the_folder_once(project, monkeypatch):
    (project / "screens").mkdir()
    for name in "abc":
        (project / "screens" / f"{name}.svg").write_bytes(svg(*sidebar(LIBRARY)))
    looks, stamp_of = [], sources._stamp_of
    monkeypatch.setattr(sources, "_stamp_of", lambda path: looks.append(path) or stamp_of(path))
    assert run("check", project / "screens", "--json").count('"set":"team"') >= 15
    assert len(looks) == 5


def test_a_read_only_home_still_has_a_library(project, drawn, monkeypatch):
    def refuse(path):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(cache, "make_private_folder", refuse)
    monkeypatch.setattr("companion_server.store.private.make_private_folder", refuse)
    assert summary_of(load_team(project)).icons == summary_of(load_team(project)).icons == 5
    assert len(drawn) == 5
    assert ask(requests.LendLibrary(place="there", version="1", name="Lent", files=FILES)).held
    with pytest.raises(StoreError, match=r"cannot be written: Read-only file system"):
        ask(requests.ChooseLibrary(name="Acme", files=FILES))


def test_a_chosen_library_is_stored_named_and_removed(glyphwise_home, monkeypatch):
    monkeypatch.chdir(glyphwise_home)
    assert in_use() is None
    ask(requests.ChooseLibrary(name="Acme", files=FILES))
    assert msgspec.msgpack.decode(chosen_path().read_bytes())["format"] == 1

    assert run("library", "clear-cache") == "Deleted 1 cache file.\n"
    assert json.loads(run("library", "--json"))["library"] == {
        "name": "Acme",
        "origin": "chosen",
        "icons": 5,
        "mistakes": [],
    }
    assert _library() == ("ok", run("library").strip())
    assert '"Acme" has 5 icons' in _library()[1]

    assert run("library", "remove") == "The chosen library is removed.\n"
    assert in_use() is None
    assert [path for path in (glyphwise_home / "library").rglob("*") if path.is_file()] == []


def test_the_chosen_library_yields_only_to_a_nearer_team_file(project, glyphwise_home, tmp_path_factory):
    (glyphwise_home / "glyphwise.toml").symlink_to(project / "glyphwise.toml")
    assert in_use().origin == "team-file"
    ask(requests.ChooseLibrary(name="Acme", files=FILES[:2]))
    assert in_use().name == in_use("max_length = 50").name == "Acme"
    assert summary_of(load_team(tmp_path_factory.mktemp("elsewhere"))).name == "Acme"
    assert summary_of(load_team(project)).name == "icons"


@pytest.mark.parametrize(
    ("files", "said"), [([], "has no icon in it"), ([IconFile(name="a.svg", data=b"<svg")], "a.svg is cut short")]
)
def test_a_choice_without_icons_leaves_the_last_one(files, said):
    ask(requests.ChooseLibrary(name="Acme", files=FILES))
    with pytest.raises(InputError, match=said):
        ask(requests.ChooseLibrary(name="Nothing", files=files))
    assert in_use().name == "Acme"


@pytest.mark.parametrize(
    ("stored", "said"), [(b"\xc1 no", "is damaged"), (msgspec.msgpack.encode({"format": 2}), "newer Glyphwise")]
)
def test_a_damaged_library_store_is_named_and_kept_until_removed(stored, said):
    chosen_path().parent.mkdir()
    chosen_path().write_bytes(stored)
    with pytest.raises(StoreError, match=said):
        ask(requests.ChooseLibrary(name="Acme", files=FILES))
    assert chosen_path().read_bytes() == stored
    assert said in in_use().mistakes[0]
    ask(requests.RemoveLibrary())
    assert in_use() is None


def test_a_lent_library_outlasts_a_restart_and_applies_to_its_own_team_alone():
    team = TeamWithLibrary(text="[icons]\nhoem = {tooltip = 'Start'}", place="there")
    assert "no longer held" in in_use(team).mistakes[0]
    assert not ask(requests.LendLibrary(place="there", version="1")).held
    ask(requests.LendLibrary(place="there", version="1", name="icons", files=FILES))
    cache._in_memory.clear()
    assert [ask(requests.LendLibrary(place="there", version=version)).held for version in "12"] == [True, False]
    assert (in_use(team).icons, in_use()) == (5, None)
    assert '"hoem"' in in_use(team).mistakes[0]


def test_a_team_file_cannot_name_a_held_library():
    with pytest.raises(InputError, match="held_library"):
        parse_team('held_library = "chosen"')


def test_rate_compare_and_references_know_the_library(project):
    (project / "drafts").mkdir()
    for name in ("banana", "anchor"):
        (project / "drafts" / f"{name}.svg").write_text(artwork(name))
    banana = project / "drafts" / "banana.svg"
    own, other = (
        json.loads(run("rate", banana, "--function", function, "--references", "--json"))
        for function in ("Dunning", "Delete")
    )
    assert own["source"] == other["source"] == {"set": "team", "name": "dunning", "title": "Your library"}
    assert own["semantics"] > 3.5 > other["semantics"]
    assert (own["references"][0]["name"], own["references"][0]["rating"]["semantics"]) == ("dunning", own["semantics"])

    compared = json.loads(run("compare", project / "drafts", "--json"))
    assert [icon["rating"]["source"]["set"] == "team" for icon in compared["icons"]] == [False, True]


def test_too_many_files_are_refused(project, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILES", 4)
    with pytest.raises(LimitError, match='"icons" has more than 4 files'):
        library_of(load_team(project))
    with pytest.raises(LimitError, match='"Acme" has more than 4 files'):
        ask(requests.ChooseLibrary(name="Acme", files=FILES))
