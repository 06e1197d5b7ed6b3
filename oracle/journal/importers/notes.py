"""Reads a folder of dated Markdown notes, such as Obsidian's, Logseq's or Joplin's.

`dated_notes` lists them by their names, `read_note` reads one where it lies, and `read` gathers them for an import.
"""

import os
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from functools import partial
from html import unescape
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from oracle import files
from oracle.date_formats import short_date
from oracle.errors import OracleError
from oracle.journal import photos
from oracle.journal.format import comments, structure, tags
from oracle.journal.importers import asides, jrnl, note_dates, properties, templates
from oracle.journal.importers.former_notes import former_entry
from oracle.journal.importers.incoming import TOO_LONG, Incoming, IncomingEntry, limit_for, spelt
from oracle.journal.importers.note_dates import NameParts
from oracle.journal.importers.properties import Property
from oracle.journal.importers.vault import NOTE_LIMIT, NoteFolder, files_under
from oracle.text import PASSAGE_LIMIT, clean, one_line, trim

_NOON = time(12)
_SUFFIXES = (".md", ".markdown", ".txt")
_DAY_KEYS = ("date", "journaldate")
_DATE_KEYS = (*_DAY_KEYS, "created", "createdat", "datecreated", "creationdate", "createddate")
_STAR_KEYS = ("starred", "favorite", "favourite")
_COORDINATE_KEYS = ("latitude", "longitude", "altitude", "lat", "lon", "lng", "coordinates", "coords", "geo", "gps")
_IMG = re.compile(r"(?i)<img\s[^<>]*>")
_SIZE = re.compile(r"(?:^|\\?\|)\s*\d+(?:x\d+)?\s*$")
_LOGSEQ_TAG = re.compile(r"(?<![\w\[])#\[\[([^\[\]\n]+)\]\]")
_EMPTY_BULLETS = re.compile(r"(?:^[ \t]*-[ \t]*(?:\n|\Z))+(?![ \t])", re.M)


class Note(NamedTuple):
    """A note's file, and what its name says."""

    path: Path
    name: Path
    """Its path within the folder."""
    reading: NameParts
    neighbours: tuple[Path, ...] = ()
    """The notes on either side of it in time, and itself, which show what its template is."""

    @property
    def day(self) -> date | None:
        """The day in its name, or None. Its properties may still date it."""
        return _local(self.reading, self.reading.days[0]).date() if len(self.reading.days) == 1 else None


class NotANote(OracleError):
    """Raised for a file that is one of oracle's own journals or books."""


class EmptyNote(OracleError):
    """Raised for a note that has none of the writer's words."""


def dated_notes(vault: NoteFolder) -> list[Note]:
    """Every note with what its name says, the oldest first and the undated last. No file is opened."""
    return _notes_among(vault, list(files_under(vault.folder)))


def read_note(vault: NoteFolder, note: Note, text: str) -> list[IncomingEntry]:
    """A note's entry, or several if it is a file of jrnl's. Raises OracleError or OSError if it has none.

    Nothing is copied. A picture or attachment that is in the vault is linked by its path from the note's folder.
    """

    def link(file: Path, caption: str) -> str:
        return photos.link_to(Path(os.path.relpath(file, note.path.parent)).as_posix(), caption)

    return _entries(vault, note, text, _NoteLinks(vault, note, link, lambda target: None))


def read(folder: Path, library_root: Path) -> Incoming:
    incoming = Incoming(folder)
    vault = NoteFolder(folder)
    library_root = library_root.resolve()
    found = list(files_under(vault.folder, lambda path, why: incoming.skip(path.relative_to(vault.folder), why)))
    linked = set[Path]()
    for note in _notes_among(vault, found):
        try:
            _add_note(incoming, vault, note, linked)
        except (OracleError, OSError) as error:
            if not (isinstance(error, NotANote) and note.path.is_relative_to(library_root)):
                incoming.skip(note.name, error)
    ours = (library_root / "photos", library_root / "attachments")
    for path in found:
        if path.suffix.lower() == ".org":
            incoming.skip(path.relative_to(vault.folder), "it is in Org format, and only Markdown is read")
        elif path.suffix.lower() not in _SUFFIXES and path.resolve() not in linked and path.parent not in ours:
            incoming.skip(path.relative_to(vault.folder), "it is not a note, and no imported note links to it")
    if not incoming.entries and not incoming.skipped:
        raise OracleError(f"{folder} has no Markdown notes in it.")
    return incoming


def _notes_among(vault: NoteFolder, paths: list[Path]) -> list[Note]:
    depth = len(vault.folder.parts)
    named = {Path(*path.parts[depth:]): path for path in paths if path.suffix.lower() in _SUFFIXES}
    # The folder may itself be a year, or a month in one.
    above = vault.folder.parts[-2:]
    while above and not re.fullmatch(r"(?:19|20)\d\d(?:[-_. 年](?:\d\d?月?|[A-Za-z]+)?)?", above[0]):
        above = above[1:]
    readings = note_dates.read_names(named, above)
    notes = [Note(path, name, readings[name]) for name, path in named.items()]
    dated = sorted((note for note in notes if note.reading.days), key=lambda note: note.reading.days[0])
    in_order = tuple(note.path for note in dated)
    reach = templates.RUN - 1
    dated = [note._replace(neighbours=in_order[max(0, at - reach) : at + reach + 1]) for at, note in enumerate(dated)]
    return dated + [note for note in notes if not note.reading.days]


def _add_note(incoming: Incoming, vault: NoteFolder, note: Note, linked: set[Path]) -> None:
    def link(file: Path, caption: str) -> str | None:
        linked.add(file)
        read = partial(files.read_bytes, file, limit_for(file.name))
        try:
            return incoming.attach(photos.name_for(file.name, read()), read, caption)
        except (OracleError, OSError) as error:
            incoming.skip(f"{file.name} in {note.name}", error)
            return None

    def missing(target: str) -> None:
        noun = "picture" if photos.is_picture(target) else "file"
        incoming.skip(f"the {noun} {target} in {note.name}", f"it is not in {vault.root}")

    text = files.read_text(note.path, NOTE_LIMIT)
    entries = _entries(vault, note, text, _NoteLinks(vault, note, link, missing))
    former = former_entry(note.name, text)
    incoming.entries += [entry._replace(former=former) for entry in entries]


def _entries(vault: NoteFolder, note: Note, text: str, links: "_NoteLinks") -> list[IncomingEntry]:
    if jrnl.is_journal(text):
        return [entry._replace(text=links.rewritten(entry.text)) for entry in jrnl.entries_in(text)]
    listed, body = properties.split(text)
    if any(each.key == "oracleformat" for each in listed):
        raise NotANote("it is an oracle journal, which needs only to be copied into the library")
    if any(each.key == "oracleexport" for each in listed):
        raise NotANote("it is a book that oracle made")
    all_properties = [*listed, *_as_properties(body)]
    moment, dating = _moment(note.reading, all_properties)
    names = [tag for each in listed for tag in each.tags] + _logseq_tags(body)
    if tags.is_private(text) or any(each.key == tags.PRIVATE and each.is_on for each in listed):
        names.append(tags.PRIVATE)
    repeats = templates.repeated([vault.likely_template_lines(path) for path in note.neighbours])
    typed = _without_logseq_marks(body)
    body = trim(templates.set_aside(typed, vault.template, repeats))
    title = note.reading.title
    kept = [each for each in listed if each != dating and _is_worth_keeping(each, title)]
    has_values = kept or any(value for _, value in templates.property_lines(typed))
    if not (title or has_values or comments.may_be_in(typed) or re.search(r"[^\s*>_-]", comments.without(body))):
        raise EmptyNote("it has nothing but its template" if comments.may_be_in(body) else "it is empty")
    if title and title.lower() not in comments.without(body)[:200].lower():
        body = f"## {clean(title)}\n\n{body}"
    body = trim(links.rewritten(body))
    words = asides.with_aside(body, links.rewritten("\n".join(each.source for each in kept)))
    if len(words) > PASSAGE_LIMIT:
        raise OracleError(TOO_LONG)
    if not words:
        raise EmptyNote("it is empty")
    is_starred = any(each.key in _STAR_KEYS and each.is_on for each in listed)
    origin = clean(f"{moment.date()} {note.name.name}")
    doubt = _doubt(note, moment.date(), all_properties)
    return [IncomingEntry(moment, words, spelt(names), is_starred, str(note.name), origin, doubt=doubt)]


def _is_worth_keeping(each: Property, title: str) -> bool:
    """Whether a property stays with its entry. Tags and stars go beside the time, and coordinates go nowhere."""
    if each.key in ("tags", "tag", *_STAR_KEYS, *_COORDINATE_KEYS) or (each.key == "title" and each.value == title):
        return False
    return bool(each.values) and not (each.key == "location" and re.fullmatch(r"[-+\d\s.,°\"']+", each.value))


def _as_properties(body: str) -> list[Property]:
    """Logseq's properties of the whole page, which are those above its first empty line."""
    lines = templates.property_lines(body.lstrip("\n").partition("\n\n")[0])
    return [Property(re.sub(r"[\W_]+", "", key), [value.strip("[]")], False, "") for key, value in lines]


def _logseq_tags(body: str) -> list[str]:
    lists = (value for key, value in templates.property_lines(body) if key in ("tags", "tag"))
    return [name for value in lists for name in re.split(r"[,#]|\]\]", value)]


def _without_logseq_marks(body: str) -> str:
    """A note without Logseq's empty bullets, and with #[[Coast Walk]] as #Coast-Walk."""
    is_outline = all(re.match(r"-(?: |$)|\S+::|\s|$", line) for line in body.split("\n"))
    if is_outline and "```" not in body:
        body = _EMPTY_BULLETS.sub("", body)
    in_code = structure.in_code(body, [match.start() for match in _LOGSEQ_TAG.finditer(body)])
    return _LOGSEQ_TAG.sub(lambda tag: tag[0] if tag.start() in in_code else f"#{tags.as_tag(tag[1])}", body)


def _moment(named: NameParts, listed: list[Property]) -> tuple[datetime, Property | None]:
    """When a note was written, and the property that said so, if one did. Its name counts before any property."""
    if named.problem:
        raise OracleError(named.problem)
    by_key = {each.key: each for each in reversed(listed)}
    stamps = [(_stamp(by_key[key].value), by_key[key]) for key in _DATE_KEYS if key in by_key]
    stamps = [(stamp, each) for stamp, each in stamps if stamp.days]
    days = named.days
    for stamp, _ in stamps:
        days = days or stamp.days
        days = tuple(day for day in days if day in stamp.days) or days
    if not days:
        raise OracleError(
            "its name has no date in it, such as 2023-06-01, and it has no `created` date that can be read"
        )
    if len(days) > 1:
        raise OracleError(f"{note_dates.undecided(days)}. Put {days[0]} or {days[1]} in its name")
    if named.at is not None:
        return _local(named, days[0]), None
    if "time" in by_key and (at := note_dates.read_stamp(f"{days[0]} {by_key['time'].value}")).at is not None:
        return _local(at, days[0]), by_key["time"]
    same_day = [(stamp, each) for stamp, each in stamps if days[0] in stamp.days]
    with_a_time = [(stamp, each) for stamp, each in same_day if stamp.at is not None]
    if same_day:
        stamp, each = with_a_time[0] if with_a_time else same_day[0]
        return _local(stamp, days[0]), each
    return _local(named, days[0]), None


def _doubt(note: Note, day: date, listed: list[Property]) -> str:
    """Says so if a note's name and its `date` disagree. `created` may, since a day is often written up later."""
    if not note.reading.days:
        return ""
    for each in listed:
        if each.key not in _DAY_KEYS:
            continue
        days = _stamp(each.value).days
        if days and day not in days:
            doubt = f"{note.name} is dated {short_date(day)} by its name, though the date inside it is {each.value}."
            return one_line(clean(doubt))
    return ""


def _stamp(typed: str) -> NameParts:
    """What a property's date says, in local time."""
    if re.fullmatch(r"1\d{9}(?:\d{3})?", typed):  # Seconds since 1970, or thousandths.
        moment = datetime.fromtimestamp(int(typed[:10]))
    elif (stamp := note_dates.read_stamp(typed)).is_utc and len(stamp.days) == 1:
        moment = _local(stamp, stamp.days[0])
    else:
        return stamp
    return NameParts((moment.date(),), moment.time())


def _local(reading: NameParts, day: date) -> datetime:
    moment = datetime.combine(day, _NOON if reading.at is None else reading.at)
    return moment.replace(tzinfo=UTC).astimezone().replace(tzinfo=None) if reading.is_utc else moment


class _NoteLinks(NamedTuple):
    """Rewrites a note's links to pictures and attachments, in whatever form they have."""

    vault: NoteFolder
    note: Note
    link: Callable[[Path, str], str | None]
    missing: Callable[[str], None]

    def rewritten(self, text: str) -> str:
        in_code = structure.in_code(text, [tag.start() for tag in _IMG.finditer(text)])
        text = _IMG.sub(lambda tag: tag[0] if tag.start() in in_code else _as_markdown(tag[0]), text)
        return photos.with_links(text, self._one)

    def _one(self, link: photos.Link) -> str | None:
        target = link.file
        suffix = PurePosixPath(target).suffix.lower()
        if photos.is_address(target) or suffix in _SUFFIXES or not re.fullmatch(r"\.(?=.*[a-z])[a-z0-9]{1,8}", suffix):
            return None
        if not (file := self.vault.find(target, self.note.path)):
            # [[St. Ives]] and [[Node.js]] are notes.
            if link.is_embedded or photos.is_picture(target) or photos.is_attachment(target):
                self.missing(target)
            return None
        words = one_line(_SIZE.sub("", link.caption or link.alias))
        if words == PurePosixPath(target).name:
            words = ""
        name = "" if photos.is_picture(target) else clean(file.name)
        if link.is_embedded:
            return self.link(file, words or name)
        embedded = self.link(file, name)
        return f"{words} {embedded}".lstrip() if embedded else None


def _as_markdown(img: str) -> str:
    found = re.findall(r"""(?i)\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", img)
    attributes = {name.lower(): unescape("".join(spellings)) for name, *spellings in found}
    source = attributes.get("src", "")
    caption = re.sub(r"[\[\]\n]", " ", attributes.get("alt", ""))
    return photos.link_to(unquote(source), caption) if source and not photos.is_address(source) else img
