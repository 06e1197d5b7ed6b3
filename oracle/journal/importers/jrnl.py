"""Reads jrnl's JSON export, and the text files in which jrnl keeps a journal."""

import re
from datetime import date, datetime, time
from pathlib import Path

import msgspec

from oracle.errors import OracleError
from oracle.journal.format import tags
from oracle.journal.importers.incoming import Former, Incoming, IncomingEntry, entry_name, spelt
from oracle.journal.typed_dates import split_time
from oracle.text import PASSAGE_LIMIT, clean, trim

_HOW = "Make one with: jrnl --format json > FILE"
_STAMP = re.compile(r"(?m)^\[(\d{1,4}[-/.]\d\d?[-/.]\d{1,4})[\sT,]+(\d[^\]\n]{0,24})\](?!\()[ \xa0]?(.*)")
_TIME = re.compile(r"(?i)(\d\d?)[:.](\d\d)(?:[:.]\d\d)?\s?(?:([ap])\.?\s?m\.?)?")


class _Exported(msgspec.Struct):
    """One entry, as jrnl's JSON has it."""

    date: str
    time: str
    title: str | None = None
    body: str | None = None
    tags: list[str] | None = None
    starred: bool | None = False


class _JrnlExport(msgspec.Struct):
    entries: list[_Exported]


def read_json(json: str, path: Path) -> Incoming:
    """Reads jrnl's JSON export. One bad entry refuses the whole file."""
    try:
        exported = msgspec.json.decode(json, type=_JrnlExport, strict=False).entries
    except (msgspec.DecodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise OracleError(f"{path} is not jrnl's JSON export ({cause}), or Day One's. {_HOW}") from error
    incoming = Incoming(path)
    for number, entry in enumerate(exported, 1):
        try:
            day = date.fromisoformat(entry.date.strip())
            at = time.fromisoformat(entry.time.strip().zfill(5))
        except ValueError as error:
            raise OracleError(
                f"{path}, entry {number}: “{entry.date} {entry.time}” is not a time such as 2024-10-27 07:40. "
                "Nothing was imported."
            ) from error
        text = trim(clean(f"{entry.title or ''}\n{entry.body or ''}"))
        if len(text) > PASSAGE_LIMIT:
            raise OracleError(f"{path}, entry {number} is over {PASSAGE_LIMIT:,} characters. Nothing was imported.")
        moment = datetime.combine(day, at, None)
        if not text:
            incoming.skip(entry_name(moment), "it has no words")
            continue
        incoming.entries.append(
            IncomingEntry(
                moment,
                text,
                tags=spelt(entry.tags or ()),
                is_starred=bool(entry.starred),
                name=entry_name(moment),
                origin=f"{moment} {clean(entry.title or '')}",
                former=Former(moment, text),
            )
        )
    return incoming


def is_journal(text: str) -> bool:
    return bool(_STAMP.match(text.lstrip()))


def entries_in(text: str) -> list[IncomingEntry]:
    """The entries in a jrnl text file. Each starts with a line such as: [2024-05-06 09:45:00 PM] A title. *"""
    text = text.lstrip()
    stamps = list(_STAMP.finditer(text))
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    entries = []
    for stamp, end in zip(stamps, ends, strict=True):
        try:
            day = datetime.strptime(re.sub("[/.]", "-", stamp[1]), "%Y-%m-%d")
        except ValueError as error:
            raise OracleError(
                f"“{stamp[1]}” is not a date such as 2024-10-27, so jrnl's export is needed. {_HOW}"
            ) from error
        moment = datetime.combine(day, _time_of(stamp[2], day))
        title = stamp[3].rstrip()
        is_starred = title.split()[-1:] == ["*"]
        if is_starred:
            title = title.removesuffix("*").rstrip()
        words = trim(title + text[stamp.end() : end])
        if len(words) > PASSAGE_LIMIT:
            raise OracleError(f"{entry_name(moment)} is over {PASSAGE_LIMIT:,} characters")
        if words:
            entries.append(IncomingEntry(moment, words, spelt(tags.tags_in(words)), is_starred, entry_name(moment)))
    return entries


def _time_of(typed: str, day: datetime) -> time:
    match = _TIME.fullmatch(typed.strip())
    if not match:
        raise OracleError(f"“{typed}” is not a time such as 07:40, so jrnl's export is needed. {_HOW}")
    half = f"{match[3]}m" if match[3] else ""
    return split_time(f"{match[1]}:{match[2]}{half}", day)[1] or time()
