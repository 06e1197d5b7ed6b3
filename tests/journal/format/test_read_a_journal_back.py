"""What is written to a journal reads back the same."""

from datetime import date

import pytest
import yaml
from markdown_it import MarkdownIt
from scripted import EVENING

from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import Heading, Narration, Prompt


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


@pytest.mark.parametrize("left_open", ["```", "~~~~ py", "<!--"])
def test_what_a_hand_edit_leaves_open_swallows_nothing(oracle, left_open):
    oracle("write", "One.")
    oracle.journals()[0].write_text(f"{oracle.text()}\n{left_open}\nmine")
    oracle("write", "Two.")
    assert MarkdownIt().render(oracle.text()).endswith("<p>Two.</p>\n")


def test_a_title_with_surrogate_escapes(oracle):
    oracle("write", "One.")
    oracle.journals()[0].write_text(oracle.text().replace("title: Friday", 'title: "\\ud83d\\ude00 \\ud800"\nwas: ', 1))
    assert oracle.json("list")[0]["title"] == "😀 �"
