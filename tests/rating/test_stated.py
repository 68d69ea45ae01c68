import pytest

from companion_server.meaning.stated import function_in_label, function_in_name, function_in_tooltip
from companion_server.meaning.words import phrase_key
from tests.drawing import checked, icon, marks, text


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("ic_delete_24px", "delete"),
        ("Icons / Outlined / Settings", "settings"),
        ("edit-delete-symbolic", "delete"),
        ("edit-profile", "edit profile"),
        ("media-playback-start", "play"),
        ("btnLogout", "log out"),
        ("ImageButton action_search", "search"),
        ("save copy 2", "save"),
        ("content_copy", "copy"),
        ("search-lg", "search"),
        ("upload-simple", "upload"),
        ("edit-pencil", "edit"),
        ("delete-invoice", "delete invoice"),
        ("edit-xyzzy", None),
        *((name, None) for name in ("stars_filled", "Vector copy 2", "g1042", "Subtract", "chevron-right", "")),
        ("notifications_off", None),
    ],
)
def test_functions_in_names(name, function):
    assert function_in_name(name) == function


def test_a_title_that_we_filled_in_states_no_function():
    def function_with(wrote):
        titled = icon("star", 100, 100, more=f'glyphwise:wrote-title="{wrote}"')
        return checked(titled.replace("<path", "<title>Favorite</title><path")).icons[0].rating.function

    assert (function_with("Favorite"), function_with("Star")) == (None, "Favorite")


def test_a_question_states_no_function():
    assert function_in_label("Delete invoice?") is None


def test_one_known_word_is_a_function_in_a_tooltip_but_an_exporters_title_is_not():
    assert [*map(function_in_tooltip, ["Bold", "Group 5", "stars"])] == ["Bold", None, None]


@pytest.mark.parametrize("label", ["Delete invoice", "Settings", "Open calendar", "Privacy settings", "My account"])
def test_labels_that_state_a_function(label):
    assert function_in_label(label) == label


@pytest.mark.parametrize("label", ["Label", "Priyanka", "42", "Send this to all of your friends by the end of today"])
def test_placeholders_and_content_state_none(label):
    assert function_in_label(label) is None


def chosen(*parts):
    return [(one.rating.function, one.rating.function_source) for one in checked(*parts).icons]


def test_the_designer_outranks_the_label_and_the_label_the_layer():
    label = text("Find", 132, 117)
    assert chosen(icon("search", 100, 100, id="ic_search")) == [("search", "layer")]
    assert chosen(icon("search", 100, 100, id="ic_search"), label) == [("Find", "label")]
    marked = icon("search", 100, 100, id="ic_search", more=marks('{"function": "Inspect"}'))
    assert chosen(marked, label) == [("Inspect", "designer")]


def test_a_title_is_a_function():
    assert chosen(f"<g><title>Delete draft</title>{icon('delete', 100, 100)}</g>") == [("Delete draft", "tooltip")]


def test_our_own_guess_is_never_a_function():
    (found,) = checked(icon("search", 100, 100)).icons
    assert (found.name, found.rating.function, found.rating.semantics) == ("search", None, None)


def test_a_chevron_only_accompanies_its_label():
    assert chosen(text("Privacy", 94, 117, "end"), icon("chevron right", 100, 100)) == [(None, None)]


def test_the_labels_of_a_bulleted_list_are_content():
    labels = ("Music", "Print", "Settings")
    rows = [icon("star", 100, 60 * row) + text(label, 132, 60 * row + 17) for row, label in enumerate(labels, 1)]
    assert chosen(*rows) == [(None, None)] * 3


@pytest.mark.parametrize(("plural", "singular"), [("Inboxes", "inbox"), ("Menus", "menu"), ("Favourites", "favorite")])
def test_a_plural_is_the_same_function(plural, singular):
    assert phrase_key(plural) == phrase_key(singular)
