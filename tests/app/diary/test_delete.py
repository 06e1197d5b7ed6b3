"""Delete takes every trace of an entry, and nothing else."""

from pathlib import Path

from driving import ENTER_ALONE, Terminal, photo_bytes


def everything_in(oracle):
    return b"".join(file.read_bytes() for file in oracle.library.rglob("*") if file.is_file())


def entry_with_traces(oracle):
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "weir.jpg", "I cried about the LLAMA.", now="2026-12-21T20:00")
    page = oracle.journals()[0]
    page.with_name(f"{page.stem} (conflicted copy).md").write_text(page.read_text() + "\n> **22:00**\n\nOnly here.\n")
    oracle("review", "week", typed="1\nno more\nI see.\n" + ENTER_ALONE)
    return oracle.json("read")[0]["id"]


def test_it_shows_all_that_will_go_before_it_asks(oracle):
    entry = entry_with_traces(oracle)
    before = everything_in(oracle)
    asked = oracle("delete", entry, typed="n\n").stdout.partition("for good?")[0]
    for trace in ("its copy in 2026-12-21-daily (conflicted", "a quotation in", "the page 2026-12-21", "photos/weir-"):
        assert trace in asked
    assert everything_in(oracle) == before


def test_copies_quotations_photos_and_an_empty_day_go_with_it(oracle):
    oracle("delete", entry_with_traces(oracle), typed="y\n")
    assert b"LLAMA" not in everything_in(oracle)
    assert not list((oracle.library / "photos").iterdir())
    assert not (oracle.library / "2026" / "2026-12-21-daily.md").exists()
    assert oracle.passages() == ["Only here.", "I see."]


def test_the_browser_shows_and_does_the_same(oracle):
    entry_with_traces(oracle)
    browser = Terminal("browse").sees("q quit").send("/LLAMA\r").send("jd").sees("These go with it").sees("a quotation")
    browser.send("y").sees("Deleted.").send("q").child.wait()
    assert b"LLAMA" not in everything_in(oracle)


def test_a_photo_that_something_else_uses_stays(oracle):
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle("write", "--photo", "weir.jpg", "One.")
    (photo,) = (oracle.library / "photos").iterdir()
    (oracle.library / "a note of my own.md").write_text(f"![[{photo.name}]]")
    oracle("delete", "last", "--yes")
    assert photo.exists()


def test_a_page_with_a_property_of_the_players_stays(oracle):
    oracle("write", "One.")
    oracle.journals()[0].write_text(oracle.text().replace("game:", "mood: 3\ngame:"))
    oracle("delete", "last", "--yes")
    assert "mood: 3" in oracle.text()


def test_running_it_twice_takes_no_twin(oracle):
    for _ in range(3):
        oracle("write", "Took my pill.")
    entry = oracle.json("read")[0]["id"]
    oracle("delete", entry, "--yes")
    assert "No entry has the id" in oracle("delete", entry, "--yes", fails=True).stderr
    assert len(oracle.passages()) == 2


def test_running_it_twice_on_the_last_takes_one(oracle):
    for text in ("One.", "Two."):
        oracle("write", text)
    oracle("delete", "last", "--yes")
    assert "deleted already" in oracle("delete", "last", "--yes", fails=True).stderr
    oracle("write", "Three.")
    oracle("delete", "last", "--yes")
    assert oracle.passages() == ["One."]


def test_an_answer_keeps_its_time_when_its_question_quoted_the_entry(oracle):
    rules = """title = "T"\nsteps = [{id="a", write="A?"}, {id="b", write="Why “{a}”?"}]"""
    oracle.own_file("rulesets/t.toml", rules)
    oracle("play", "t", typed="The LLAMA did it.\n\nBecause.\n\n")
    oracle("delete", oracle.json("read")[0]["id"], "--yes")
    assert "LLAMA" not in oracle.text() and oracle.text().endswith("> **21:04**\n\nBecause.\n")
