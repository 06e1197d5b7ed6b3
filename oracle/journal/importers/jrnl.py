"""Reads jrnl's JSON export, and the text files in which jrnl keeps a journal."""

import re
from datetime import date, datetime, time
from pathlib import Path

import msgspec

from oracle.errors import OracleError
from oracle.journal.format import tags
from oracle.journal.importers.incoming import Former, Incoming, IncomingEntry, spelt
from oracle.journal.typed_dates import split_time
from oracle.text import PASSAGE_LIMIT, clean, trim

_HOW = "Make one with: jrnl --format json > FILE"
_STAMP = re.compile(r"(?m)^\[(\d{1,4}[-/.]\d\d?[-/.]\d{1,4})[\sT,]+(\d[^\]\n]{0,24})\](?!\()[ \xa0]?(.*)")
_TIME = re.compile(r"(?i)(\d\d?)[:.](\d\d)(?:[:.]\d\d)?\s?(?:([ap])\.?\s?m\.?)?")


class _Exported(msgspec.Struct):
    date: str
    time: str
    title: str | None = None
    body: str | None = None
    tags: list[str] | None = None
    starred: bool | None = False


class _JrnlExport(msgspec.Struct):
    entries: list[_Exported]


def read_json(json: str, path: Path) -> Incoming:
    """The whole file is checked before anything is written."""
    try:
        exported = msgspec.json.decode(json, type=_JrnlExport, strict=False).entries
    except (msgspec.DecodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise OracleError(f"{path} is not jrnl's JSON export ({cause}), or Day One's. {_HOW}") from error
    incoming = Incoming(path)
    for number, entry in enumerate(exported, 1):
        try:
            day, at = date.fromisoformat(entry.date.strip()), time.fromisoformat(entry.time.strip().zfill(5))
        except ValueError as error:
            raise OracleError(
                f"{path}, entry {number}: “{entry.date} {entry.time}” is not a time such as 2024-10-27 07:40. "
                "Nothing was imported."
            ) from error
        text = trim(clean(f"{entry.title or ''}\n{entry.body or ''}"))
        if len(text) > PASSAGE_LIMIT:
            raise OracleError(f"{path}, entry {number} is over {PASSAGE_LIMIT:,} characters. Nothing was imported.")
        moment = datetime.combine(day, at, None)
        name, origin = f"the entry of {moment:%Y-%m-%d %H:%M}", f"{moment} {clean(entry.title or '')}"
        if text:
            marks = spelt(entry.tags or ()), bool(entry.starred)
            incoming.entries.append(IncomingEntry(moment, text, *marks, name, origin, former=Former(moment, text)))
        else:
            incoming.skip(name, "it has no words")
    return incoming


def is_journal(text: str) -> bool:
    return bool(_STAMP.match(text.lstrip()))


def entries_in(text: str) -> list[IncomingEntry]:
    """Each starts with a line such as: [2024-05-06 09:45:00 PM] A starred title. *"""
    text = text.lstrip()
    stamps, entries = list(_STAMP.finditer(text)), []
    for stamp, end in zip(stamps, [*(stamp.start() for stamp in stamps[1:]), len(text)], strict=True):
        try:
            day = datetime.strptime(re.sub("[/.]", "-", stamp[1]), "%Y-%m-%d")
        except ValueError as error:
            raise OracleError(
                f"“{stamp[1]}” is not a date such as 2024-10-27, so jrnl's export is needed. {_HOW}"
            ) from error
        moment = datetime.combine(day, _time_of(stamp[2], day))
        title = stamp[3].rstrip()
        is_starred = title.split()[-1:] == ["*"]
        words = trim(f"{title[:-1].rstrip() if is_starred else title}{text[stamp.end() : end]}")
        if len(words) > PASSAGE_LIMIT:
            raise OracleError(f"the entry of {moment:%Y-%m-%d %H:%M} is over {PASSAGE_LIMIT:,} characters")
        if words:
            marks = spelt(tags.tags_in(words)), is_starred
            entries.append(IncomingEntry(moment, words, *marks, f"the entry of {moment:%Y-%m-%d %H:%M}"))
    return entries


def _time_of(typed: str, day: datetime) -> time:
    match = _TIME.fullmatch(typed.strip())
    if not match:
        raise OracleError(f"“{typed}” is not a time such as 07:40, so jrnl's export is needed. {_HOW}")
    half = f"{match[3]}m" if match[3] else ""
    return split_time(f"{match[1]}:{match[2]}{half}", day)[1] or time()
