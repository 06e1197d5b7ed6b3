"""Mending one entry, and moving it."""

import json
from pathlib import Path

import pytest
from driving import ENTER_ALONE, Terminal, photo_bytes


@pytest.fixture(params=["plain", "encrypted"])
def page(oracle, request, monkeypatch):
    if request.param == "encrypted":
        oracle.lock(monkeypatch)
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("write", "Before.", now="2026-12-20T08:00")
    oracle("write", "--photo", "weir.jpg", "The herron. #birds", now="2026-12-20T09:00")
    oracle("write", "After.", now="2026-12-20T10:00")
    entry = oracle.json("read")[1]["id"]
    oracle("star", entry)
    return entry


def test_an_entry_opens_by_itself_in_our_own_prompt(oracle):
    oracle("write", "Before.")
    oracle("write", "One.\n\nThe herron")
    terminal = Terminal("edit", oracle.json("read")[1]["id"], env={"EDITOR": "false"}).sees("The herron")
    assert "Before." not in terminal.screen
    terminal.send("\x7f\x7f\x7fon.").sees("The heron.").send("\x04").ends()
    assert oracle.passages() == ["Before.", "One.\n\nThe heron."]


def test_ctrl_c_asks_before_it_drops_a_change(oracle):
    oracle("write", "One")
    terminal = Terminal("edit", oracle.json("read")[0]["id"]).sees("│ One").send(" more").sees("One more")
    terminal.send("\x03").sees("Keep the changes").send("\r").ends()
    assert oracle.passages() == ["One more"]


def test_the_browser_opens_the_chosen_entry(oracle):
    oracle("write", "One")
    browser = Terminal("browse").sees("q quit").send("e").sees("Ctrl-D saves").send(" more").sees("One more")
    browser.send("\x04").sees("q quit").send("q").child.wait()
    assert oracle.passages() == ["One more"]


def test_piped_words_replace_it_and_it_keeps_its_star_and_photo(oracle, page):
    oracle("edit", page, typed="The heron.\n\n# Again\n")
    before, entry, after = oracle.json("read")
    assert (before["text"], after["text"], entry["starred"]) == ("Before.", "After.", True)
    assert entry["text"].startswith("The heron.\n\n# Again\n\n![](../photos/weir-")


def test_a_private_entry_that_is_typed_afresh_stays_private(oracle):
    oracle("write", "--private", "Old.")
    oracle("edit", oracle.json("read")[0]["id"], typed="New.")
    assert oracle.json("read")[0]["text"] == "New.\n\n#private"


def test_it_moves_to_another_day_with_its_star_tags_and_photo(oracle, page):
    oracle("write", "Late.", "--date", "2025-03-03 22:00")
    oracle("edit", page, "--date", "2025-03-03 19:30")
    moved, late, *rest = oracle.json("read")
    assert (moved["time"][:16], moved["starred"], moved["tags"]) == ("2025-03-03T19:30", True, ["birds"])
    assert [entry["text"] for entry in (late, *rest)] == ["Late.", "Before.", "After."]
    book = oracle("export", "--format", "html", "--until", "2025").stdout
    assert book.index("herron") < book.index("data:image/jpeg") < book.index("Late.")


def test_it_moves_to_another_time_of_its_own_day(oracle, page):
    oracle("edit", page, "--date", "7am")
    assert [text[:6] for text in oracle.passages()] == ["The he", "Before", "After."]
    assert len(oracle.journals()) == 1


def test_it_stays_private_when_it_leaves_a_private_page_and_an_empty_page_goes(oracle):
    oracle("write", "Alone.")
    oracle("edit", "last", "--date", "yesterday")
    assert oracle.journals()[0].name == "2026-12-24-daily.md"
    oracle.journals()[0].write_text(oracle.text().replace("tags: [", "tags: [private, "))
    oracle("edit", "last", "--date", "1 March")
    assert "Nothing is left" in oracle("export", fails=True).stderr


def test_its_quotations_follow_it(oracle):
    oracle("write", "I cried about the LLAMA.", "--date", "yesterday")
    oracle("review", "week", typed="1\nI see.\n" + ENTER_ALONE)
    oracle("edit", oracle.json("read")[0]["id"], "--date", "1 March 9am")
    oracle("edit", oracle.json("read")[0]["id"], typed="Something else. #private")
    assert "LLAMA" not in oracle("export").stdout


def test_a_game_under_way_goes_on_with_the_new_words(oracle):
    rules = """title = "T"\nsteps = [{id="a", write="A?"}, {id="b", write="B?"}, {say="You said “{a}”"}]"""
    oracle.own_file("rulesets/t.toml", rules)
    oracle("play", "t", typed="The herron.\n\n")
    entry = oracle.json("read")[0]["id"]
    assert "part of a story" in oracle("edit", entry, "--date", "yesterday", fails=True).stderr
    oracle("edit", entry, typed="The heron.")
    resumed = oracle("resume", typed=ENTER_ALONE)
    assert "You said “The heron.”" in resumed.stdout and "herron" not in resumed.output


def test_importing_again_does_not_undo_an_edit_a_move_or_a_delete(oracle):
    entries = [{"date": "2024-05-06", "time": f"1{n}:00", "title": f"Entry {n}."} for n in range(3)]
    Path("jrnl.json").write_text(json.dumps({"entries": entries}))
    oracle("import", "jrnl.json")
    first, second, third = (entry["id"] for entry in oracle.json("read"))
    oracle("edit", first, typed="Other words.")
    oracle("edit", second, "--date", "2024-05-07")
    oracle("delete", third, "--yes")
    oracle("import", "jrnl.json")
    assert oracle.passages() == ["Other words.", "Entry 1."]
