from datetime import date

import pytest
import yaml
from markdown_it import MarkdownIt
from scripted import EVENING

from oracle.errors import OracleError
from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import Heading, Narration, Prompt
from oracle.journal.typed_dates import read_date


@pytest.mark.parametrize("name", ["*Mab*", "a_b _c_", "<i>x</i>", "[x](y)", "`t`", "back\\", "21:06", "&amp; #"])
def test_a_name_quoted_by_the_game_stays_text(name):
    blocks = [Heading("title", name), Heading("scene", name, 1), Narration(name, name), Prompt("09:00", name)]
    text = markdown.render(blocks)
    assert markdown.parse(text) == blocks
    words = [c.content for token in MarkdownIt().parse(text) for c in token.children or () if c.type == "text"]
    assert sum(name in word for word in words) == 5


@pytest.mark.parametrize("title", ["The Fool", "yes", "a: b # c", 'It\'s "x"', "1984", "[x]", "月", "- a", "*b"])
def test_front_matter_is_yaml_whatever_the_title(title):
    front = front_matter.FrontMatter(title, "fool", EVENING, EVENING.date(), ("oracle", "arcana"), "2026-x")
    text = front_matter.render(front)
    assert yaml.safe_load(text.strip("-\n"))["title"] == title
    assert front_matter.split(text)[0] == front


def test_front_matter_as_obsidian_rewrites_it():
    text = '---\ntitle: "Mine"\ncreated: 2026-12-25T21:04\ntags:\n  - oracle\n  - kept\noracle_format: 1\n---\n'
    front, _ = front_matter.split(text)
    assert (front.title, front.tags, front.day) == ("Mine", ("oracle", "kept"), date(2026, 12, 25))


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("2026-3-4", "2026-03-04"),
        ("Yesterday", "2026-12-24"),
        ("3 March", "2026-03-03"),
        ("March 3rd, 2025", "2025-03-03"),
        ("25 December", "2026-12-25"),
        ("31 December", "2025-12-31"),
        ("last Monday", "2026-12-21"),
        ("13/04/2026", "2026-04-13"),
        ("04/13/26", "2026-04-13"),
        ("2025", "2025-01-01"),
    ],
)
def test_dates_in_words(typed, day):
    assert read_date(typed, EVENING.date()).isoformat() == day


def test_until_a_month_means_its_last_day():
    assert read_date("February 2026", EVENING.date(), last=True) == date(2026, 2, 28)


@pytest.mark.parametrize(
    ("typed", "reason"), [("03/04/2026", "3 April or 4 March"), ("2026-02-30", "not a day"), ("soonish", "not a date")]
)
def test_dates_that_cannot_be_known(typed, reason):
    with pytest.raises(OracleError, match=reason):
        read_date(typed, EVENING.date())
