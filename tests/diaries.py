"""Helpers for the tests that use the `diary` fixture."""

SECRET = "I told the consultant that I was frightened of the results."


def page(oracle, day="2026-03-18"):
    return oracle.library / day[:4] / f"{day}-daily.md"


def id_of(oracle, words):
    (entry,) = (entry for entry in oracle.json("read") if words in entry["text"])
    return entry["id"]


def texts(oracle, *words):
    return [entry["text"].split()[0] for entry in oracle.json("read", *words)]
