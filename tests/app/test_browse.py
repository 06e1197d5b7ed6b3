"""The full-screen browser."""

from diaries import SECRET, page, texts
from driving import Terminal, eventually


def test_the_browser_points_to_read_in_plain_mode(diary):
    assert "oracle read" in diary("browse").stdout


def test_the_browser_filters_jumps_stars_and_deletes_at_80_by_24(diary):
    diary("write", "A year before.", now="2025-03-18T09:00+01:00")
    screen = Terminal("browse").sees("┃ Budget meeting").sees("March 2025").sees("q quit")
    screen.send("y").sees("┃ A year before.").send("]").sees("┃ Budget meeting")
    screen.send("/consul").sees("1 of 3 journals").send("\rs")
    eventually(lambda: "**20:00** ★" in page(diary).read_text())
    screen.send("d").sees("I told").send("n").sees("Kept")
    assert SECRET in page(diary).read_text()
    screen.send("dy").sees("Deleted").send("q").child.wait()
    assert texts(diary) == ["A", "Walked", "Budget", "Slept"]
