import pytest

from companion_server.text.labels import clean_label
from companion_server.text.placeholders import is_placeholder
from companion_server.tips.casing import sentence_case, title_case
from companion_server.tips.phrases import fill, noun_phrase
from companion_server.tips.query import tokens_of


def object_of(label):
    return noun_phrase(tokens_of(label)[1:])


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Add invoice", "the invoice, an invoice, invoices, it"),
        ("Add Categories", "the categories, categories, categories, them"),
        ("Add address", "the address, an address, addresses, it"),
        ("Add status", "the status, a status, statuses, it"),
        ("Add people", "the people, people, people, them"),
        ("Add user", "the user, a user, users, them"),
        ("Add hour", "the hour, an hour, hours, it"),
        ("ADD SMS", "the SMS, an SMS, SMSs, it"),
        ("Add PDFs", "the PDFs, PDFs, PDFs, them"),
        ("Add feedback", "the feedback, feedback, feedback, it"),
        ("Add dark mode", "dark mode, a dark mode, dark modes, it"),
        ("Add tracking", "tracking, tracking, tracking, it"),
        ("Add conferencing", "conferencing, conferencing, conferencing, it"),
        ("Add DNSSEC", "the DNSSEC, DNSSEC, DNSSEC, it"),
        ("Add server", "the server, a server, servers, it"),
        ("Add booking", "the booking, a booking, bookings, it"),
        ("Add Spotify", "Spotify, Spotify, Spotify, it"),
        ("Add Google Drive", "Google Drive, Google Drive, Google Drive, it"),
        ("Add my photos", "your photos, photos, photos, them"),
        ("Add proof of address", "the proof of address, a proof of address, proofs of address, it"),
    ],
)
def test_objects_get_their_articles_plurals_and_pronouns(label, expected):
    assert fill("{the_object}, {an_object}, {objects}, {it}", object_of(label)) == expected


def test_verbs_agree_and_articles_follow_the_object():
    sentence = "Makes a {object} so {it} {is} ready."
    assert fill(sentence, object_of("Add albums")) == "Makes an album so they are ready."
    assert fill(sentence, object_of("Add list")) == "Makes a list so it is ready."


def test_a_plural_pronoun_knows_subject_from_object():
    assert fill("Saves {it} so {it} can run.", object_of("Add jobs")) == "Saves them so they can run."


def test_what_cannot_be_counted_is_not():
    assert fill("Includes another {object}.", object_of("Add water")) is None


@pytest.mark.parametrize(
    "label", ["Move left", "Move up the stack", "Save and close", "Save automatically", "Limit per-customer"]
)
def test_other_words_are_no_object(label):
    assert object_of(label) is None


def test_case_keeps_names_and_acronyms():
    assert sentence_case("Export To PDF File") == "Export to PDF file"
    assert sentence_case("SHARE ON LINKEDIN") == "Share on LinkedIn"
    assert title_case("Back up to iCloud") == "Back Up to iCloud"


@pytest.mark.parametrize("label", ["Save as…", "&Save as...", "Save as (Ctrl+S)", "Save as  ⇧⌘S", "Save as (3)"])
def test_ornaments_come_off(label):
    assert clean_label(label) == "Save as"


def test_placeholders_are_told_from_real_text():
    assert all(map(is_placeholder, ["Tooltip", "Tooltip text", "Section title", "Lorem ipsum dolor", "Label 2"]))
    assert not any(map(is_placeholder, ["Edit title", "Show tooltips", "Add label", "Text size", "Insert text", "42"]))
