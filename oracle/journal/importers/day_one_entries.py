"""Turns the entries in Day One's JSON into ours, with their times, places and files."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import msgspec

from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.importers import day_one_text
from oracle.journal.importers.asides import aside, with_aside
from oracle.journal.importers.day_one_zones import loosely_named_zone, zone_named
from oracle.journal.importers.incoming import TOO_LONG, Former, Incoming, IncomingEntry, entry_name, limit_for, spelt
from oracle.text import PASSAGE_LIMIT, capital, clean, one_line, slug, trim

_MOMENT = re.compile(r"!\[([^\]\n]*)\]\(dayone-moment:/+(?:(\w+)/)?([\w-]+)\)")
_ENTRY_LINK = re.compile(r"(?:\[([^\]\n]*)\]\()?dayone2?://view\?entryId=([\w-]+)(?(1)\))")
_UNSEEN = re.compile("[\ufffc\u200b]")
_PLACE = ("userLabel", "placeName", "localityName", "administrativeArea", "country")

Readers = dict[PurePosixPath, Callable[[int], bytes]]
"""A way to read each file of the export, up to a limit, by its name there."""


class _Kind(NamedTuple):
    """A kind of file that an entry can have, and where the export keeps it."""

    noun: str
    folder: str
    suffix: str


KINDS = {
    "photo": _Kind("photo", "photos", ".jpeg"),
    "audio": _Kind("recording", "audios", ".m4a"),
    "video": _Kind("video", "videos", ".mov"),
    "pdfAttachment": _Kind("PDF", "pdfs", ".pdf"),
}


class _Attached(msgspec.Struct, rename="camel"):
    """A photo, recording, video or PDF, as an entry lists it."""

    identifier: str | None = None
    md5: str | None = None
    type: str | None = None
    title: str | None = None
    pdf_name: str | None = None
    transcription: str | None = None


class _DayOneEntry(msgspec.Struct, rename="camel"):
    uuid: str | None = None
    creation_date: str | None = None
    time_zone: str | None = None
    text: str | None = None
    rich_text: Any = None
    tags: list[str] | None = None
    starred: bool | None = False
    location: Any = None
    weather: Any = None
    photos: list[_Attached] | None = None
    audios: list[_Attached] | None = None
    videos: list[_Attached] | None = None
    pdf_attachments: list[_Attached] | None = None

    def attached(self) -> Iterator[tuple[_Kind, _Attached]]:
        lists = self.photos, self.audios, self.videos, self.pdf_attachments
        for kind, listed in zip(KINDS.values(), lists, strict=True):
            yield from ((kind, attached) for attached in listed or ())


class _DayOneExport(msgspec.Struct):
    entries: list[msgspec.Raw]


class _Dated(NamedTuple):
    """An entry with its local time, and the time that release 0.1 would have given it."""

    entry: _DayOneEntry
    journal: str
    moment: datetime
    former_moment: datetime

    @property
    def name(self) -> str:
        return entry_name(self.moment)


class ExportReader:
    """Turns an export's journals into entries.

    All are read first, since an entry may show another's photo, or link to an entry in another journal.
    """

    def __init__(self, source: Path, readers: Readers) -> None:
        self.incoming = Incoming(source)
        self.used: set[PurePosixPath] = set()
        self._readers = readers
        self._names = {(name.parent.name.lower(), name.stem.lower()): name for name in readers}
        self._dated: list[_Dated] = []
        self._attached: dict[str | None, tuple[_Kind, _Attached]] = {}
        self._days: dict[str | None, date] = {}

    def add_journal(self, text: str, name: PurePosixPath) -> None:
        try:
            exported = msgspec.json.decode(text, type=_DayOneExport).entries
        except (msgspec.DecodeError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise OracleError(f"{name.name} is not Day One's JSON export ({cause}).") from error
        for number, raw in enumerate(exported, 1):
            try:
                dated = self._with_date(msgspec.json.decode(raw, type=_DayOneEntry, strict=False), clean(name.stem))
            except (msgspec.DecodeError, RecursionError) as error:
                self.incoming.skip(f"entry {number} of {name.name}", error)
            except (ValueError, OverflowError):
                self.incoming.skip(f"entry {number} of {name.name}", "it has no date that can be read")
            else:
                self._dated.append(dated)
                self._days[dated.entry.uuid] = dated.moment.date()
                self._attached |= {attached.identifier: (kind, attached) for kind, attached in dated.entry.attached()}

    def finish(self) -> Incoming:
        for dated in self._dated:
            entry = dated.entry
            words = self._words(dated)
            if len(words) > PASSAGE_LIMIT:
                self.incoming.skip(dated.name, TOO_LONG)
            elif text := with_aside(words, _place_and_weather(entry)):
                self.incoming.entries.append(_incoming(dated, text, words))
            else:
                self.incoming.skip(dated.name, "it has no words and no photo")
        return self.incoming

    def _with_date(self, entry: _DayOneEntry, journal: str) -> _Dated:
        moment = datetime.fromisoformat((entry.creation_date or "").strip())
        name = entry.time_zone or _field(entry.location, "timeZoneName")
        zone = zone_named(name) or loosely_named_zone(name)
        written = moment.replace(tzinfo=moment.tzinfo or UTC)
        if not zone and written.utcoffset():
            zone = written.tzinfo
        local = written.astimezone(zone).replace(tzinfo=None)
        former = written.astimezone(zone_named(entry.time_zone or "")).replace(tzinfo=None)
        dated = _Dated(entry, journal, local, former)
        if name and not zone:
            self.incoming.skip(f"the time zone of {dated.name}", f"{name} is unknown, so this machine's is used")
        return dated

    def _words(self, dated: _Dated) -> str:
        entry = dated.entry
        text = day_one_text.unescaped(_UNSEEN.sub("", clean(entry.text or "")))
        if not text.strip() and entry.rich_text:
            json = entry.rich_text
            if not isinstance(json, str):
                json = msgspec.json.encode(json).decode()
            try:
                text = _UNSEEN.sub("", clean(day_one_text.from_rich_text(json)))
            except (msgspec.DecodeError, RecursionError):
                self.incoming.skip(f"the words of {dated.name}", "its rich text cannot be read")
        own = {attached.identifier: (kind, attached) for kind, attached in entry.attached()}

        def placed(moment: re.Match[str]) -> str:
            if listed := own.get(moment[3]) or self._attached.get(moment[3]):
                return self._link(*listed, moment[1], dated)
            kind = moment[2] or "photo"
            noun = KINDS[kind].noun if kind in KINDS else kind
            self.incoming.skip(f"the {noun} in {dated.name}", "it is not in the export")
            return f"%%The export did not have the {noun} that was here.%%"

        shown = {moment[3] for moment in _MOMENT.finditer(text)}
        text = _ENTRY_LINK.sub(self._entry_link, _MOMENT.sub(placed, text))
        others = [self._link(kind, each, "", dated) for kind, each in entry.attached() if each.identifier not in shown]
        return trim("\n\n".join([text.rstrip(), *others]))

    def _link(self, kind: _Kind, attached: _Attached, caption: str, dated: _Dated) -> str:
        """The link to an attached file. A missing one is linked too, so that a later import can fill its place."""
        stem = attached.md5 or attached.identifier or ""
        found = self._names.get((kind.folder, stem.lower()))
        if not found:
            found = self._names.get((kind.folder, (attached.identifier or "").lower()))
        suffix = found.suffix.lower() if found else f".{attached.type or ''}".lower()
        if not re.fullmatch(r"\.[a-z0-9]{1,5}", suffix) or (kind.noun == "photo" and not photos.is_picture(suffix)):
            suffix = kind.suffix
        name = f"day-one-{slug(stem)}{suffix}"
        read = None
        if found:
            self.used.add(found)
            read = partial(self._readers[found], limit_for(name))
        else:
            self.incoming.skip(f"a {kind.noun} in {dated.name}", f"{kind.folder}/{stem} is not in the export")
        if kind.noun != "photo":
            title = clean(caption or attached.title or attached.pdf_name or "")
            caption = capital(f"{kind.noun}: {title}" if title else kind.noun)
        return self.incoming.attach(name, read, caption, trim(clean(attached.transcription or "")))

    def _entry_link(self, link: re.Match[str]) -> str:
        """A link to another entry, made to lead to that day's page. Day One's own would lead nowhere."""
        day = self._days.get(link[2])
        words = (link[1] or "").replace("|", "/")
        if day:
            return f"[[{day}-daily|{words or day}]]"
        return f"{words} %%Day One entry {link[2]}%%".lstrip()


def _incoming(dated: _Dated, text: str, words: str) -> IncomingEntry:
    """The entry as it is to be imported. `words` is its `text` without the place and the weather."""
    entry = dated.entry
    former = None
    if entry.text or entry.photos:
        lacked = "" if entry.text else trim(photos.without(words))
        former = Former(dated.former_moment, _former_text(entry), lacked)
    return IncomingEntry(
        dated.moment,
        text,
        tags=spelt([*(entry.tags or ()), dated.journal]),
        is_starred=bool(entry.starred),
        name=dated.name,
        origin=clean(entry.creation_date or ""),
        uuid=clean(entry.uuid or "").strip(),
        journal=dated.journal,
        former=former,
    )


def _field(fields: object, name: str) -> str:
    value = fields.get(name) if isinstance(fields, dict) else None
    return one_line(clean(str(value))) if isinstance(value, str | int | float) else ""


def _place_and_weather(entry: _DayOneEntry) -> str:
    names = (_field(entry.location, name) for name in _PLACE)
    place = ", ".join(dict.fromkeys(name for name in names if aside(name)))
    degrees = _field(entry.weather, "temperatureCelsius")
    if re.fullmatch(r"-?\d{1,3}(?:\.\d+)?", degrees):
        degrees = f"{round(float(degrees))} °C"
    weather = ", ".join(filter(None, [_field(entry.weather, "conditionsDescription"), degrees]))
    parts = []
    if place:
        parts.append(f"Place: {place}")
    if weather:
        parts.append(f"Weather: {weather}")
    return " · ".join(parts)


def _former_text(entry: _DayOneEntry) -> str:
    """An entry's text as release 0.1 imported it: with its own photos, and a word in brackets for the rest."""
    listed = {
        photo.identifier: f"![](day-one-{slug(photo.md5 or photo.identifier or '')}.jpeg)"
        for photo in entry.photos or ()
    }
    text = _UNSEEN.sub("", clean(entry.text or ""))
    shown = {moment[3] for moment in _MOMENT.finditer(text)}
    words = {"pdfAttachment": "PDF", None: "photo"}
    text = _MOMENT.sub(lambda moment: listed.get(moment[3], f"({words.get(moment[2], moment[2])})"), text)
    return "\n\n".join([text, *(link for identifier, link in listed.items() if identifier not in shown)])
