"""Reads Foundry VTT's RollTable JSON, as each of its versions exports it."""

import html
import re
from itertools import pairwise
from typing import Any

import msgspec

from oracle.chance.tables.model import MOST_ROWS, Slot, Table, Template, TypedRow, attempt, build
from oracle.chance.tables.obsidian import is_dice
from oracle.errors import OracleError
from oracle.shapes import shaped
from oracle.text import clean, one_line

ID_PREFIX = "RollTable."
_TAG = re.compile(r"</?([a-zA-Z]\w*)(?:\s[^<>]*)?/?>")
_WITHIN_A_LINE = ("a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "code")
_LINK = re.compile(r"([@&])\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/(\w+) )?((?:[^\[\]]|\[[^\[\]]*\])*)\]\](?:\{([^{}]*)\})?")
_ROLL_COMMANDS = (None, "r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll")


class _FoundryRow(msgspec.Struct, rename="camel"):
    """A row as Foundry stores it."""

    type: int | str | None = 0
    range: list[int | None] | None = None
    weight: int | None = 1
    # Version 13 has a name and a description in place of the text, and a UUID in place of the collection and id.
    text: str | None = None
    name: str | None = None
    description: str | None = None
    document_uuid: str | None = None
    document_collection: str | None = None
    document_id: str | None = None
    # Before version 10, those two had these names.
    collection: str | None = None
    result_id: str | None = None


class _FoundryTable(msgspec.Struct):
    """A table as Foundry stores it."""

    results: list[_FoundryRow]
    formula: str | int | None = None


def is_roll_table(data: object) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def tables_in(name: str, documents: list[dict[str, Any]]) -> list[Table]:
    tables = []
    for data in documents:
        title = one_line(clean(str(data.get("name") or name)))
        table = attempt(title, _table, title, data)
        tables.append(table._replace(id=f"{ID_PREFIX}{data.get('_id') or ''}"))
    return tables


def _table(name: str, data: dict[str, Any]) -> Table:
    table = shaped(data, _FoundryTable, name, strict=False)  # Older versions store some numbers as they were typed.
    formula = str(table.formula or "").strip()
    rows = [_row(f"result {number}", result) for number, result in enumerate(table.results, 1)]
    if not formula:
        # Foundry then works out both the die and the ranges from the weights.
        return build(name, "", [row._replace(span=None) for row in rows])
    is_sound = all(row.span and row.span[0] <= row.span[1] and row.text for row in rows)
    return build(name, formula, _merged(name, rows) if is_sound else rows)


def _row(place: str, result: _FoundryRow) -> TypedRow:
    title, description = _plain(result.name or ""), _plain(result.description or "")
    text = ": ".join(filter(None, [title, description])) or _plain(result.text or "")
    ends = [end for end in result.range or () if end is not None]
    span = (ends[0], ends[-1]) if ends else None
    weight = 1 if result.weight is None else max(0, result.weight)
    return TypedRow(place, text, span, weight, template=_inner_table(result, title or text))


def _inner_table(result: _FoundryRow, words: str) -> Template:
    if result.type in (None, 0, "0", "text"):
        return ()
    if result.document_uuid:
        kind, _, document = result.document_uuid.rpartition(".")
    else:
        kind, document = (
            result.document_collection or result.collection or "",
            result.document_id or result.result_id or "",
        )
    is_table = kind.rpartition(".")[2] == "RollTable"
    in_unknown_pack = not result.document_uuid and "." in kind
    return (Slot(ID_PREFIX + document, words, may_be_text=not is_table),) if is_table or in_unknown_pack else ()


def _merged(name: str, rows: list[TypedRow]) -> list[TypedRow]:
    """Rows that do not overlap. Foundry gives every result whose range holds the total, so those share a row."""
    spans = [row.span for row in rows if row.span]
    edges = sorted({edge for low, high in spans for edge in (low, high + 1)})
    index = {edge: at for at, edge in enumerate(edges)}
    if sum(index[high + 1] - index[low] for low, high in spans) > MOST_ROWS:
        raise OracleError(f"{name} has over {MOST_ROWS:,} results, counting those that overlap.")
    covering: list[list[TypedRow]] = [[] for _ in edges]
    for row, (low, high) in zip(rows, spans, strict=True):
        for at in range(index[low], index[high + 1]):
            covering[at].append(row)
    merged = []
    for (low, end), together in zip(pairwise(edges), covering, strict=False):
        if together:
            pieces = tuple(piece for row in together for piece in ("; ", *(row.template or (row.text,))))[1:]
            template = pieces if any(row.template for row in together) else ()
            text = "; ".join(row.text for row in together)
            merged.append(TypedRow(together[0].place, text, (low, end - 1), template=template))
    return merged


def _plain(markup: str) -> str:
    text = html.unescape(_TAG.sub(lambda tag: "" if tag[1].lower() in _WITHIN_A_LINE else " ", markup))
    return one_line(clean(_INLINE_ROLL.sub(_roll_words, _LINK.sub(_link_words, text))))


def _link_words(link: re.Match[str]) -> str:
    """The words to show for a link. Without a label, Foundry takes them from a document that we do not have."""
    if link[3]:
        return link[3]
    is_an_id = link[1] == "@" and re.search(r"\.\w{16}\b", link[2])
    return "(a link)" if is_an_id else link[2].rpartition(".")[2]


def _roll_words(roll: re.Match[str]) -> str:
    if roll[3]:
        return roll[3]
    formula = re.sub(r"\[.*?\]|#.*", "", roll[2]).strip()
    if roll[1] in _ROLL_COMMANDS and is_dice(formula):
        return f"[[{formula}]]"
    return formula
