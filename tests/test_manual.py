import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from companion_server.rules import RULES
from scripts import rule_pictures

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("companion_server/**/*.md")])


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_of(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    return [target for child in inline if (target := child.attrGet("href") or child.attrGet("src"))]


def anchors_of(page):
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    headings = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links_of(page):
    def resolves(link):
        target = page.parent / unquote(link.path) if link.path else page
        return target.exists() and (not link.fragment or unquote(link.fragment) in anchors_of(target))

    return [link for link in links_of(page) if not (urlsplit(link).scheme or resolves(urlsplit(link)))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links_of(page) == []


def test_a_missing_file_picture_or_anchor_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The team's file\n\n[a](#the-teams-file) [b](page.md#gone) [c](gone.md) ![d](gone.svg)")
    assert broken_links_of(page) == ["page.md#gone", "gone.md", "gone.svg"]


def test_every_rule_that_can_be_pictured_is():
    shown = {Path(link).stem for link in links_of(ROOT / "docs" / "rules.md") if link.startswith("images/rules/")}
    assert shown == set(rule_pictures.MOCKUPS)
    # The first two point at nothing in a design, and the third needs a public set's artwork.
    assert set(RULES) - shown == {"not-checked", "library-mistake", "other-family"}


@pytest.mark.parametrize("rule", rule_pictures.MOCKUPS)
def test_a_rule_fires_on_its_picture(rule):
    assert "stroke-dasharray" in rule_pictures.picture_of(rule)
