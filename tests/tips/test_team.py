import pytest

from companion_server.core.errors import InputError
from companion_server.rules import RULES
from companion_server.store.team import Team
from companion_server.tasks.team_file import TEAM_FILE, load_team, parse_team


def test_the_nearest_file_wins_and_the_home_is_last(tmp_path, glyphwise_home):
    design = tmp_path / "app" / "screens" / "inbox.svg"
    assert load_team(design) == Team()
    (glyphwise_home / TEAM_FILE).write_text("max_length = 50")
    assert load_team(design).max_length == load_team(None).max_length == 50
    (tmp_path / "icons").mkdir()
    (tmp_path / TEAM_FILE).write_text('max_length = 60\nicons_folder = "icons"', encoding="utf-8-sig")
    assert (load_team(design).max_length, load_team(design).icons_folder) == (60, tmp_path / "icons")


@pytest.mark.parametrize("folder", ["gone", "~gone"])
def test_a_missing_icons_folder_is_a_mistake(tmp_path, folder):
    (tmp_path / TEAM_FILE).write_text(f'icons_folder = "{folder}"')
    with pytest.raises(InputError, match=r"`icons_folder` is .*gone, which is no folder"):
        load_team(tmp_path)


def test_an_empty_icons_folder_is_not_the_whole_project(tmp_path):
    (tmp_path / TEAM_FILE).write_text('icons_folder = ""')
    with pytest.raises(InputError, match="`icons_folder` is empty"):
        load_team(tmp_path)


def test_a_linked_file_keeps_its_icons_folder(tmp_path, glyphwise_home):
    (tmp_path / "icons").mkdir()
    (tmp_path / TEAM_FILE).write_text('icons_folder = "icons"')
    (glyphwise_home / TEAM_FILE).symlink_to(tmp_path / TEAM_FILE)
    assert load_team().icons_folder == tmp_path / "icons"


def test_sent_text_names_no_folder():
    assert parse_team('icons_folder = "icons"').icons_folder is None


def test_every_rule_can_be_ignored():
    assert parse_team(f"ignored_rules = {list(RULES)}").ignored_rules == set(RULES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("max_lenght = 50", "max_lenght"),
        ('capitalisation = "Title Case"', '`capitalisation` is "Title Case", and must be "sentence" or "title"'),
        ('ignored_rules = ["low_contrast"]', '"low_contrast", which is none of .*low-contrast'),
        ("icons_folder = 3", "icons_folder"),
        ("max_length =", "line 1|end of document"),
        ("format = 2\nnovelty = true", "newer"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_team(text)
