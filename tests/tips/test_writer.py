import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_server.core.errors import InputError
from companion_server.store.team import Team
from companion_server.tips.index import Feature, entry_key, shipped_index
from companion_server.tips.label_tips import FAMILIAR, NOT_ENGLISH, PLACEHOLDER
from companion_server.tips.query import Query
from companion_server.tips.team_wording import MAX_ALTERNATIVES
from companion_server.tips.writer import suggest

PLURAL_VERB = r"\w+(?<![^s]s)\b"


def speaks_of(tip, *senses):
    """Whether the infotip has, for each sense, a word that starts as one of its `|`-separated alternatives."""
    return all(re.search(rf"\b({sense})", tip.infotip or "", re.IGNORECASE) for sense in senses)


def test_an_unseen_object_goes_into_the_sentence_but_is_not_filled_in_unasked():
    tip = suggest("Archive shipment")
    assert speaks_of(tip, "shipment")
    assert (tip.tooltip, tip.source, tip.preselected) == ("Archive shipment", "library", False)


@pytest.mark.parametrize(
    ("label", "screen", "sense"),
    [
        ("Mute", "Video call", "microphone|hear you"),
        ("Mute", "Music player", "sound|audio|silen"),
        ("Add card", "Wallet", "pay|debit|credit"),
        ("Add card", "Kanban board", "work|task|column"),
        ("Check out", "Cart", "pay|order|purchase"),
        ("Check out", "Hotel stay", "bill|room|stay"),
        ("Return book", "Library", "borrow|loan"),
    ],
)
def test_the_object_and_the_screen_pick_the_sense(label, screen, sense):
    assert speaks_of(suggest(label, screen=screen), sense)


@pytest.mark.parametrize(
    ("label", "screen"),
    [
        ("Skip", "Video player"),
        ("Invite", "Team chat"),
        ("Assign", "Project board"),
        ("Add", "Card details"),
        ("Follow", "Music player"),
    ],
)
def test_a_bare_verb_does_not_borrow_a_narrow_sense(label, screen):
    assert suggest(label, screen=screen).infotip == suggest(label).infotip


def test_a_bare_verb_takes_the_sense_that_says_it_holds_alone():
    assert speaks_of(suggest("Accept", screen="Calendar"), "organizer|attend|invit")
    assert speaks_of(suggest("Apply", screen="Job details"), "candidate|employer|application")


def test_a_verb_with_rival_senses_is_unsure_and_takes_the_screens_sense():
    assert not suggest("Withdraw").preselected
    tip = suggest("Withdraw", screen="Wallet")
    assert tip.confidence > 0.8
    assert speaks_of(tip, "money|funds|cash")


@pytest.mark.parametrize("label", ["Schedule", "Book", "Claim"])
def test_a_home_screen_is_not_about_homes(label):
    assert suggest(label, screen="Home").infotip == suggest(label).infotip


def test_words_that_only_share_a_stem_are_different_subjects():
    assert "listing" in suggest("Share", screen="My listings").infotip
    assert "listing" not in suggest("Promote", screen="Shopping list").infotip
    assert not Query("Close", screen="Accounting").mentions("account")
    assert Query("Close", screen="Printing").mentions("print")


def test_a_word_that_many_domains_list_counts_for_less():
    sense = Feature(says=[], labels=[], domain="design_tools")
    assert Query("", screen="Canvas").context_fit(sense) < Query("", screen="Prototype").context_fit(sense)


@pytest.mark.parametrize(
    ("label", "screen", "word"),
    [
        ("Share", "Photos", "conversation"),
        ("Lock", "Living room", "joining"),
        ("Add", "Profile", "another person"),
        ("Add", "Data", "mobile"),
    ],
)
def test_a_title_that_supplies_the_object_does_not_also_pick_the_sense(label, screen, word):
    assert word not in suggest(label, screen=screen).infotip


def test_a_common_object_needs_its_domain_on_the_screen():
    assert "route" in suggest("Add stop", screen="Directions").infotip
    assert not speaks_of(suggest("Add stop", screen="Privacy"), "route")


def test_an_object_that_is_only_near_a_senses_own_is_not_preselected():
    tip = suggest("Add chaperone")
    assert speaks_of(tip, "person|someone|people")
    assert not tip.preselected


@pytest.mark.parametrize("label", ["Add mapper", "Add listener", "Add tenant"])
def test_a_part_of_software_is_not_taken_for_a_person(label):
    assert not speaks_of(suggest(label), "person")


def test_the_sense_that_holds_everywhere_wins_a_tie():
    assert "inbox" not in suggest("Block domain").infotip
    assert "inbox" in suggest("Block domain", screen="Mail").infotip


def test_a_hyphen_tells_a_field_from_a_command():
    assert speaks_of(suggest("Check-out", screen="Hotel stay"), "day|date")


@pytest.mark.parametrize("name", ["API keys", "analytics", "order history"])
def test_a_page_is_not_a_feature_to_switch(name):
    assert suggest(name).infotip[1:] not in suggest(f"Disable {name}").infotip
    assert suggest(name).infotip != suggest(f"Enable {name}").infotip


def test_only_a_format_is_a_form():
    assert speaks_of(suggest("Save as image"), "image (form|file)|as an image")
    assert suggest("Open as walrus").infotip is None


def test_spellings_of_one_name_pool_their_glosses():
    assert {bool(gloss.context) for gloss in shipped_index().glosses[entry_key("add-on")]} == {True, False}


def test_stray_words_nearby_pick_no_sense_and_supply_no_object():
    assert suggest("Remove", nearby=["Made by a community", "Share your work"]).infotip == suggest("Remove").infotip
    assert suggest(icon="send", nearby=["Type your message..."]).tooltip in ("Send", "Send message")


def test_particles_may_follow_the_object():
    assert suggest("Turn tracking off").infotip == suggest("Turn off tracking").infotip is not None


def test_an_unfamiliar_object_is_explained_in_its_own_number():
    assert speaks_of(suggest("Add outgoing webhook"), r"webhook, which \w+s\b")
    assert speaks_of(suggest("Use query parameters"), f"parameters, which {PLURAL_VERB}")
    assert speaks_of(suggest("Manage webhooks"), f"webhooks, which {PLURAL_VERB}")


def test_a_gloss_keeps_its_verb_in_the_plural():
    assert speaks_of(suggest("Reset all Filters"), f"which {PLURAL_VERB}")
    assert speaks_of(suggest("Symbolic links"), f"Symbolic links {PLURAL_VERB}")


@pytest.mark.parametrize(
    ("label", "sense"),
    [
        ("Send walruses to the zoo", "the walruses.* to the zoo"),
        ("Export walrus as EPS", "the walrus.* EPS"),
        ("Hide walruses in the sidebar", "walruses in the sidebar"),
        ("Save walruses as well", "the walruses"),
        ("Include a walrus for each entry", "for each entry"),
    ],
)
def test_the_sentence_speaks_of_the_thing_that_is_acted_on(label, sense):
    assert speaks_of(suggest(label), sense)


@pytest.mark.parametrize("label", ["Phone walrus integration", "Inner threshold", "No walrus permissions"])
def test_a_name_is_not_read_as_a_command_or_a_setting(label):
    assert suggest(label).infotip is None


def test_a_feature_of_the_library_explains_the_command_that_hides_it():
    assert speaks_of(suggest("Hide type hierarchy"), "which", "types|classes|inherit")


def test_a_label_that_leads_to_a_place_gets_the_places_sentence():
    assert suggest("View all transactions").infotip == suggest("Transactions").infotip is not None


def test_one_thing_is_not_the_list_of_its_kind():
    assert suggest("Products").infotip
    assert suggest("Product").infotip != suggest("Products").infotip
    assert suggest("Open ticket", screen="Support").infotip != suggest("Open tickets", screen="Support").infotip


@pytest.mark.parametrize(
    ("label", "plain"),
    [("Pay $24.99", "Pay"), ("Resend code in 0:30", "Resend code"), ("Referral code (optional)", "Referral code")],
)
def test_prices_countdowns_and_remarks_do_not_change_the_infotip(label, plain):
    tip = suggest(label)
    assert (tip.tooltip, tip.infotip) == (label, suggest(plain).infotip)
    assert tip.infotip


def test_an_entry_holds_for_its_label_with_an_aside_but_is_not_preselected():
    tip = suggest("Read receipts (groups only)", screen="Chat privacy")
    assert (tip.infotip, tip.preselected) == (suggest("Read receipts").infotip, False)


def test_a_pronoun_is_no_object():
    assert suggest("Archive us").infotip is None


def test_a_name_in_the_glossary_is_explained_without_a_verb():
    assert speaks_of(suggest("Spatial index"), "speed|fast|quick", "location|position|place")


@pytest.mark.parametrize(
    ("label", "senses"),
    [
        ("Clear cache on exit", ["cache", "clos|quit|exit"]),
        ("Notify me when someone mentions me", ["alert|notif", "mentions you"]),
        ("Allow guests to invite others", ["permi|lets|allow", "guests", "invite others"]),
        ("Skip Empty Cells", ["leaves out|ignor|pass", "cells"]),
        ("Default warehouse", ["sets|choos", "warehouse"]),
        ("Backup interval", ["time|often", "backup"]),
    ],
)
def test_a_setting_is_read_by_its_form(label, senses):
    assert speaks_of(suggest(label), *senses)


def test_a_command_is_not_read_as_the_name_of_a_setting():
    assert suggest("Reset backup interval").infotip not in (None, suggest("Backup interval").infotip)


def test_a_form_does_not_split_a_name():
    already_read = "been through|already|finished"
    assert speaks_of(suggest("Show read articles"), already_read)
    assert not speaks_of(suggest("Show read receipts"), already_read)


def test_a_last_noun_alone_is_not_enough_to_preselect():
    assert not suggest("Stock options").preselected


def test_a_common_last_word_does_not_borrow_another_domains_sense():
    assert "purchase" in suggest("Use bonus points", screen="Checkout").infotip
    assert not speaks_of(suggest("Use start point"), "purchase")


def test_labels_with_different_numbers_are_not_alike():
    assert suggest("Zoom 1:2").infotip is None


def test_switching_a_feature_off_does_not_promise_it():
    assert speaks_of(suggest("Turn off read receipts"), "turns off|stops|no longer")


@pytest.mark.parametrize(
    ("icon", "screen", "tooltip"),
    [
        ("delete", "Invoices", "Delete invoice"),
        ("search", "Invoices", "Search invoices"),
        ("delete", "Section title", "Delete"),
        ("delete", "Settings", "Delete"),
        ("delete", "Spring", "Delete"),
    ],
)
def test_the_screen_supplies_an_icons_object(icon, screen, tooltip):
    assert suggest(icon=icon, screen=screen).tooltip == tooltip


@pytest.mark.parametrize("label", ["Quarterly walrus", "Print spooler status", "Lakes"])
def test_silence_over_nonsense(label):
    tip = suggest(label)
    assert (tip.tooltip, tip.infotip, tip.preselected) == (label, None, False)


@pytest.mark.parametrize("label", ["Datei speichern", "Guardar cambios", "Löschen", "保存", "Удалить файл"])
def test_other_languages_are_left_alone(label):
    tip = suggest(label, team=Team(capitalisation="title"))
    assert (tip.tooltip, tip.infotip, tip.alternatives, tip.note) == (label, None, [], NOT_ENGLISH)


def test_an_english_tooltip_is_not_filled_into_a_screen_in_another_language():
    assert not suggest(icon="delete", nearby=["Leve felicidade para muitas crianças"]).preselected
    assert suggest(icon="delete", nearby=["Priyanka Venkataraman", "Oluwaseun Adeyemi"]).preselected


def test_a_name_does_not_make_a_label_foreign():
    assert "Priyanka" in suggest("Call Priyanka").infotip


def test_familiar_controls_and_placeholders_are_not_preselected():
    assert [(tip.note, tip.preselected) for tip in map(suggest, ["OK", "Button label"])] == [
        (FAMILIAR, False),
        (PLACEHOLDER, False),
    ]


def test_the_team_sets_case_length_and_meanings():
    team = Team(capitalisation="title", max_length=20, meanings={"star": "follow"})
    tip = suggest("Archive shipment", team=team)
    assert (tip.tooltip, tip.infotip) == ("Archive Shipment", None)
    assert suggest(icon="star", team=team).tooltip == "Follow"


def test_nothing_to_go_on_is_refused():
    with pytest.raises(InputError, match="label"):
        suggest("  ")


@given(st.sampled_from(["", "Add ", "Mark as ", "Move x to ", "Delete all "]), st.text(min_size=1), st.text())
def test_any_text_gets_a_tip(verb, rest, screen):
    tip = suggest(verb + rest, icon="delete", screen=screen)
    assert tip.tooltip
    assert 0 <= tip.confidence <= 1
    assert len(tip.alternatives) <= MAX_ALTERNATIVES


def test_a_lookup_imports_no_heavy_library():
    script = (
        "import sys; from companion_server.tips.writer import suggest; suggest('Odd words'); suggest('Pin route');"
        "print({'nltk', 'sklearn', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("label", ["Grade (A)", "Plan – B"])
def test_a_labels_last_letter_is_no_shortcut(label):
    assert suggest(label).tooltip.lower() == label.lower()
