import pytest

from companion_server.core.errors import InputError
from companion_server.readers.table import read_table

CLEAN = 'label,menu\n"Cut, then paste",Édition\nDon’t save,\n'
ROWS = [
    {"label": "Cut, then paste", "menu": "Édition", "screen": ""},
    {"label": "Don’t save", "menu": "", "screen": ""},
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "labels.csv", ["label"], ["menu", "screen"])

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    assert read(CLEAN, encoding) == ROWS


@pytest.mark.parametrize("label", ["Save", "Café", "Größe ändern", "Price in €", "Print…"])
def test_a_lone_western_label(read, label):
    assert read(f"label\n{label}\n", "cp1252")[0]["label"] == label


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        ("Сохранить\nОткрыть", "cp1251"),
        ("Uložit\nOtevřít", "cp1250"),
        ("保存\n開く", "shift_jis"),
        ("Don’t save\nCafé", "mac-roman"),
    ],
)
def test_other_code_pages_are_refused(read, labels, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read(f"label\n{labels}\n", encoding)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nLabel;MENU\nCut, then paste;Édition\nDon’t save;\n",
        "label\tmenu\nCut, then paste\tÉdition\nDon’t save",
        'Labels, for "May\nLabel\n\n,,\n Label , Menu ,\n,,\n "Cut, then paste" , Édition ,\n\nDon’t\xa0save,,\n',
        'notes,menu,label\nx,Édition,"Cut, then paste"\nnotes,menu,label\ny,,Don’t save\n',
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_as_people_save_them(read, text):
    assert read(text) == ROWS


def test_one_column_keeps_its_commas_and_apostrophes(read):
    labels = ["Cut, then paste", "Don't save", "User's files", "Label, then file", "Label"]
    assert [row["label"] for row in read("\n".join(["label", *labels]))] == labels


def test_rows_know_their_lines(read):
    assert [row.line for row in read('Title\nlabel,menu\n"Two\nlines",a\n\nThird,b\n')] == [3, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,menu\na,b\n", "header row with the column label"),
        ("label,menu\n", "no rows"),
        ("label,Label\na,b\n", 'two columns named "label"'),
        ("label,menu\nCut, then paste,Edit\n", "line 2 has more cells"),
        ('label,menu\nCut,Edit\n"Copy,Edit\nPaste,"Edit"\n', "line 3 opens a quote"),
        ("PK\x03\x04\x14" + "\x00\x01\x02\x03" * 20, "not a text file"),
    ],
)
def test_what_is_ambiguous_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
