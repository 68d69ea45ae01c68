import pytest

from companion_server.core.geometry import Box
from companion_server.ocr.recogniser import Letter
from companion_server.ocr.words import Words, font_size_of, unwrapped, words_in


def read(text, confidence=0.99):
    letters = [Letter(character, 4 + 8 * place, confidence) for place, character in enumerate(text)]
    return words_in(letters, Box(0, 0, 8 * len(text), 12))


@pytest.mark.parametrize(
    "text",
    [
        "Save as...",
        "Q&A",
        "Trips / Check-in",
        "(optional)",
        "$4,200.00",
        "7",
        "Why?",
        "Tab size:",
        "設定",
        "Größe",
    ],
)
def test_a_label_keeps_its_own_signs(text):
    assert read(text).text == text


@pytest.mark.parametrize("text", ["© Albums", "□Albums", "< Albums", "Albums >", "Albums▾", "· Albums →"])
def test_what_an_icon_was_read_as_is_cut_off(text):
    words = read(text)
    assert words.text == "Albums"
    assert words.box.width == pytest.approx(8 * len("Albums"))


def test_an_icon_that_was_read_as_nothing_is_no_part_of_the_words():
    letters = [Letter(character, 24 + 8 * place, 0.99) for place, character in enumerate("Albums")]
    assert words_in(letters, Box(0, 0, 68, 12)) == ("Albums", Box(20, 0, 48, 12))


def test_a_capital_i_is_told_from_an_l_by_its_word():
    assert read("lmport APl keys for Al, by lD").text == "Import API keys for AI, by ID"
    assert read("All lists of El Paso").text == "All lists of El Paso"


def test_an_ellipsis_is_three_dots_however_many_were_seen():
    assert {read(text).text for text in ("Share..", "Share…", "Share....")} == {"Share..."}


@pytest.mark.parametrize(("text", "confidence"), [("", 1), ("Q", 1), ("三", 1), ("+", 1), ("...", 1), ("Archive", 0.6)])
def test_a_lone_letter_or_a_doubtful_reading_is_no_word(text, confidence):
    assert read(text, confidence) is None


def test_a_wrapped_label_is_joined_and_a_subtitle_is_not():
    lines = [Words("Recently", Box(0, 0, 56, 13)), Words("deleted", Box(0, 17, 48, 11))]
    lines += [Words("Wallet", Box(0, 60, 40, 11)), Words("Refund", Box(0, 77, 44, 11))]
    assert [words.text for words in unwrapped(lines)] == ["Recently\ndeleted", "Wallet", "Refund"]


def test_one_font_size_is_estimated_whatever_the_letters():
    heights = {"Home": 15.2, "Copy": 19.2, "more": 11.2, "group": 15.2}
    assert [font_size_of(Words(text, Box(0, 0, 50, height))) for text, height in heights.items()] == pytest.approx(
        [20] * 4
    )
