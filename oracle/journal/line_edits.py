"""Changes some lines in a journal's bytes, and leaves every other byte as it was."""

import re

from oracle.errors import OracleError
from oracle.journal import cuts
from oracle.journal.entries import Entry, entries_in
from oracle.journal.format import front_matter, markdown
from oracle.journal.format.blocks import STAR, Heading, Passage
from oracle.journal.format.tags import PRIVATE
from oracle.journal.library import Journal, decode
from oracle.text import LINE_ENDS

_LINE = re.compile(f"[^{LINE_ENDS}]*(?:\r\n|[{LINE_ENDS}]|$)")
_STAMP = re.compile(rf"(> \*\*[\d:]+\*\*)( ?{STAR})?")


def as_it_is(journal: Journal, data: bytes) -> Journal:
    """The journal as these bytes have it."""
    parts = front_matter.split(decode(data))
    if not parts:
        raise _needs_a_hand(journal)
    return journal._replace(front=parts[0], held=parts[1] or "\n")


def found_again(entry: Entry, data: bytes) -> Entry:
    """The same entry in the file as it is now."""
    entries = entries_in(as_it_is(entry.journal, data))
    same = [now for now in entries if (now.prompt, now.text) == (entry.prompt, entry.text)]
    if not same:
        raise OracleError(f"{entry.journal.path} has just been changed, so it was left alone. Try again.")
    return min(same, key=lambda now: abs(now.rows.start - entry.rows.start))


def with_star(data: bytes, entry: Entry, is_starred: bool) -> bytes:
    entry = found_again(entry, data)
    first = entry.journal.body().split("\n")[entry.rows.start]
    star = f" {STAR}" if is_starred else ""
    if entry.prompt:
        first = _STAMP.sub(lambda stamp: stamp[1] + star, first, count=1)
    elif is_starred:
        first = f"> **{entry.moment:%H:%M}**{star}\n\n{first}"
    return with_cut(data, entry.journal, {entry.rows.start: first})


def with_private_tag(data: bytes, entry: Entry) -> bytes:
    entry = found_again(entry, data)
    last = entry.journal.body().split("\n")[entry.rows[-1]]
    return with_cut(data, entry.journal, {entry.rows[-1]: f"{last}\n\n#{PRIVATE}"}, changed=entry)


def with_text(data: bytes, entry: Entry, text: str) -> bytes:
    """The file with new words for an entry, which keeps its time, question and star."""
    entry = found_again(entry, data)
    rows = entry.rows[1:] if entry.prompt else entry.rows
    passage = markdown.render_block(Passage(text))
    cut = cuts.of_rows(rows) | {rows[-1]: f"\n{passage}" if entry.prompt else passage}
    return with_cut(data, entry.journal, cut, changed=entry, is_tidied=False)


def with_title(data: bytes, journal: Journal, title: str) -> bytes:
    """The file with a new title, in its front matter and as its heading."""
    journal = as_it_is(journal, data)
    if placed := markdown.placed(journal.body()):
        block, rows = placed[0]
        if isinstance(block, Heading) and block.kind == "title":
            data = with_cut(data, journal, {rows.start: markdown.render_block(Heading("title", title))})
    line = f"title: {front_matter.scalar(title)}".encode()
    # A title that an editor has folded goes on over indented lines.
    return re.sub(rb"(?mi)^title ?:[^\r\n]*(?:\r?\n[ \t]+[^\r\n]*)*", lambda _: line, data, count=1)


def with_lines_before(data: bytes, journal: Journal, row: int, text: str) -> bytes:
    body = journal.body().split("\n")
    return _spliced(data, journal, {row: f"{text}\n\n{body[row]}"})


def with_cut(
    data: bytes, journal: Journal, cut: cuts.Cut, changed: Entry | None = None, is_tidied: bool = True
) -> bytes:
    """Makes a cut that was worked out from these very bytes, and checks that no other entry's words have changed."""
    revised = _spliced(data, journal, cuts.tidied(cut, journal.body().split("\n")) if is_tidied else cut)
    staying = [entry for entry in entries_in(journal) if not cuts.removes(cut, entry.rows[-1])]
    now = entries_in(as_it_is(journal, revised))
    if len(now) != len(staying):
        raise _needs_a_hand(journal)
    for before, after in zip(staying, now, strict=True):
        is_meant = before == changed or any(row in cut for row in before.rows[1:])
        if before.text != after.text and not is_meant:
            raise _needs_a_hand(journal)
    return revised


def _spliced(data: bytes, journal: Journal, cut: cuts.Cut) -> bytes:
    """The bytes with a cut made in them."""
    body = journal.body().removesuffix("\n").split("\n")
    lines = [line for line in _LINE.findall(data.decode("utf-8", "surrogateescape")) if line]
    # Counted from the end, since the front matter is no part of the body.
    shift = len(lines) - len(body)
    end = "\r\n" if b"\r\n" in data else "\n"
    for row, instead in cut.items():
        if not 0 < row < len(body):
            continue
        if instead is None:
            lines[row + shift] = ""
        else:
            # Where the line itself stays, so do any bytes of it that are not UTF-8.
            instead = instead.replace(body[row], lines[row + shift].rstrip("\r\n"), 1)
            lines[row + shift] = instead.replace("\n", end) + end
    return "".join(lines).encode("utf-8", "surrogateescape")


def _needs_a_hand(journal: Journal) -> OracleError:
    return OracleError(
        "That entry cannot be changed without disturbing the words around it, so nothing was changed. "
        f"To do it by hand: oracle edit {journal.id}"
    )
