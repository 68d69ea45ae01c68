import json

import pytest

from companion_server.core.errors import InputError
from companion_server.results.tips import Wording
from companion_server.tips.checksums import checksum_of
from companion_server.tips.importing import read_wording

SAYS = "Hides the chat until someone writes."


@pytest.mark.parametrize(
    "tree",
    [
        {"archive_chat": "Archive chat", "archive_chat_tooltip": SAYS, "ok": "OK"},
        {"archiveChatLabel": "Archive chat", "archiveChatHint": SAYS},
        {"chat": {"archive": {"title": "Archive chat", "description": SAYS}}},
        {"chat": {"archive": {"label": "Archive chat", "toolTip": SAYS}}},
        {"labels": {"archive": "Archive chat"}, "tooltips": {"archive": SAYS}},
        {"tooltip.archive_chat": SAYS},
        {"Archive chat": SAYS},
        [{"label": "Archive chat", "infotip": SAYS}],
        {"a": {"message": "Archive chat", "description": "For translators."}, "a_tip": {"message": SAYS}},
        {"a": "Archive chat", "@a": {"description": "For translators."}, "aHelp": SAYS},
    ],
)
def test_json_string_files(tmp_path, tree):
    path = tmp_path / "en.json"
    path.write_text(json.dumps(tree))
    assert read_wording(path).wordings == [Wording(label="Archive chat", infotip=SAYS)]


def test_keys_in_any_script_keep_their_own_tips(tmp_path):
    path = tmp_path / "en.json"
    path.write_text(
        json.dumps({"архив": "Archive chat", "выход": "Log out", "выход_tip": "Ends it.", "café_tip": SAYS})
    )
    assert read_wording(path).wordings == [
        Wording(label="Log out", tooltip="Ends it."),
        Wording(label="Café", infotip=SAYS),
    ]


def test_android_strings(tmp_path):
    path = tmp_path / "strings.xml"
    path.write_text(
        r"""<resources>
          <string name="pref_sync_title">Sync</string>
          <string name="pref_sync_summary">"Keeps what you\'ve <b>saved</b>\non every device\u2026"</string>
          <string name="cd_close">Close drawer</string>
          <string name="greeting">Hello, %1$s</string>
        </resources>"""
    )
    assert read_wording(path).wordings == [
        Wording(label="Sync", infotip="Keeps what you've saved on every device…"),
        Wording(label="Close", tooltip="Close drawer"),
    ]


def test_a_sentence_in_the_tooltip_column_is_an_infotip(tmp_path):
    path = tmp_path / "tips.csv"
    path.write_text(f"Label;Tooltip;Screen\nArchive chat;{SAYS};Inbox\nstar;Add to favourites;\n")
    assert read_wording(path).wordings == [
        Wording(label="Archive chat", screen="Inbox", infotip=SAYS),
        Wording(label="star", tooltip="Add to favourites"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "label,colour\nSave,red\n", "no tips"),
        ("a.json", '{"ok": "OK"}', "no tips"),
        ("a.json", '{"format": 99, "tips": []}', "newer"),
        ("a.xml", "<resources>", "not valid XML"),
    ],
)
def test_a_file_without_tips_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        read_wording(tmp_path / name)


def test_an_edit_beats_the_rows_that_repeat_their_label_where_there_is_no_checksum(tmp_path):
    path = tmp_path / "tips.csv"
    path.write_text("label,tooltip,status\nShow,View invoice,confident\nShow,Show,confident\nBack,Back,unsure\n")
    found = read_wording(path)
    assert (found.wordings, found.unedited) == ([Wording(label="Show", tooltip="View invoice")], 2)


def test_of_a_row_in_the_design_only_the_designers_text_is_imported(tmp_path):
    path = tmp_path / "tips.csv"
    ours = checksum_of("Bin it", SAYS)
    path.write_text(f"label,kind,tooltip,infotip,status,checksum\nDelete,icon,Bin it,{SAYS},in design,{ours}\n")
    assert read_wording(path).wordings == [Wording(label="Delete", tooltip="Bin it")]
