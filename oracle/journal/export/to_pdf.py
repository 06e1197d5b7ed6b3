"""A book typeset in A5, by Typst. The player's words reach it only as quoted strings, and never as markup."""

import json
import unicodedata
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from oracle.errors import OracleError
from oracle.journal import obsidian
from oracle.journal.export import pictures
from oracle.journal.export.book import Book, Chapter, Outline
from oracle.journal.format.blocks import STAR, Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.photos import is_picture

_INK, _ACCENT = "#4a433d", "#7d2f44"
_MOST_DAYS_LISTED = 31
_WRAPPERS = {"strong": "strong", "em": "emph", "s": "strike", "mark": "marked", "th": "strong"}
_UNASSIGNED = "\U000efffd"  # No font has it.


def typesetter() -> Any:
    try:
        import typst
    except ImportError as error:
        raise OracleError(
            'A PDF needs the pdf extra. In oracle\'s folder, run: pipx install --force ".[pdf]" (or: scripts/setup pdf)'
        ) from error
    return typst


def whole(book: Book) -> Iterable[bytes]:
    typst = typesetter()
    # Typst is given everything in memory, so that a kill leaves no words or photos on the disk.
    photos: dict[str, str] = {}
    source = Path(__file__).with_name("book.typ").read_text("utf-8") + _source(book, photos)
    fonts = typst.Fonts()
    if missing := _without_a_font(typst, fonts, source):
        book.warn(f"No font on this machine has {' '.join(missing[:20])}, so the PDF shows a box for each.")
    try:
        yield typst.compile(source.encode(), sys_inputs=photos, font_paths=fonts, pdf_tags=False)
    except typst.TypstError as error:
        raise OracleError(f"The book could not be typeset: {error.message}. HTML may still work.") from error


def alone(book: Book, chapter: Chapter) -> Iterable[bytes]:
    return whole(book._replace(title=chapter.title_alone, chapters=[chapter], tick=lambda: None))


def _without_a_font(typst: Any, fonts: Any, source: str) -> list[str]:
    """Typst does not say, so each unusual letter is drawn on a page of its own, beside one that no font has."""
    letters = sorted(letter for letter in set(source) if letter > "ſ" and unicodedata.category(letter)[0] in "LNPS")
    pages = "#pagebreak()".join(f"#{_quoted(letter)};" for letter in [_UNASSIGNED, "a", *letters])
    box, _, *drawn = typst.compile(
        f"#set page(width: 20pt, height: 20pt, margin: 0pt)\n#set text(dir: ltr)\n{pages}".encode(),
        format="svg",
        font_paths=fonts,
    )
    return [letter for letter, page in zip(letters, drawn, strict=True) if page == box]


def _source(book: Book, photos: dict[str, str]) -> str:
    is_anthology, month = len(book.chapters) > 1, ""
    has_contents = is_anthology or bool(book.chapters[0].scenes)
    parts = [
        f"#set document(title: {_quoted(book.title)})",
        f"#opening({_quoted(book.title)}, {_quoted(book.span)}, {json.dumps(has_contents)})",
    ]
    lists_days = sum(chapter.is_plain_day for chapter in book.chapters) <= _MOST_DAYS_LISTED
    for chapter in book.each():
        if is_anthology:
            if month != (month := f"{chapter.journal.front.day:%B %Y}"):
                parts.append(f"#month({_quoted(month)})")
            parts.append(f"#chapter({_quoted(chapter.title)}, {json.dumps(lists_days or not chapter.is_plain_day)})")
        parts += _TypstWriter(book, chapter, photos, 2 * is_anthology).body()
    return "\n\n".join(parts)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "    ") + '"'


def _svg(drawing: str) -> str:
    return _quoted(drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1))


def _mechanics(told: pictures.Told) -> str:
    if told.cards:
        cards = ""
        for card, meaning in told.cards:
            drawing, rank = pictures.card_drawing(card, _ACCENT)
            words = map(_quoted, (rank, card.name + ", reversed" * card.is_reversed, card.position, meaning))
            cards += f"({_svg(drawing)}, {json.dumps(card.is_reversed)}, {', '.join(words)}),"
        return f"cards(({cards}))"
    drawn = ((*pictures.die_drawing(face, _INK if face.kept else "#bbb"), face.kept) for face in told.dice)
    dice = "".join(f"#die({_svg(svg)}, {_quoted(figure)}, {json.dumps(kept)});" for svg, figure, kept in drawn)
    return f"[{dice} #{_quoted(told.words)};]"


class _TypstWriter:
    def __init__(self, book: Book, chapter: Chapter, photos: dict[str, str], level: int) -> None:
        self._book, self._chapter, self._photos = book, chapter, photos
        self._outline = Outline(level)
        self._notes: dict[str, SyntaxTreeNode] = {}
        self._at_the_foot: set[int] = set()

    def body(self) -> list[str]:
        blocks = self._book.public_blocks(self._chapter)
        trees = {
            block: SyntaxTreeNode(obsidian.tokens(Outline(1).passage(block)))
            for block in blocks
            if isinstance(block, Passage)
        }
        nodes = [node for tree in trees.values() for node in tree.walk()]
        cited = {node.meta["label"] for node in nodes if node.type == "footnote_ref"}
        self._notes = {n.meta["label"]: n for n in nodes if n.type == "footnote_reference" and n.meta["label"] in cited}
        self._at_the_foot = set(map(id, self._notes.values()))
        return [self._node(trees[block]) if isinstance(block, Passage) else self._block(block) for block in blocks]

    def _block(self, block: Block) -> str:
        match block:
            case Prompt(time, text, veiled):
                return f"#prompt({_quoted(time)}, {_quoted(f'{STAR * bool(text)} (veiled)' if veiled else text)})"
            case Narration(text, label):
                return f"#narration({_quoted(label)}, {_quoted(text)})"
            case Mechanics(lines):
                return f"#mechanics({', '.join(map(_mechanics, pictures.told(lines)))})"
            case Heading("sitting", text):
                return f"#sitting({_quoted(text)})"
            case Heading(kind, text, number):
                is_listed = json.dumps(bool(self._chapter.scenes) and kind != "title")
                title = _quoted(f"{number} · " * bool(number) + text)
                return f"#{'scene' if kind == 'scene' else 'part'}({title}, {self._outline.level(block)}, {is_listed})"
        return ""

    def _node(self, node: SyntaxTreeNode) -> str:
        def inside(parent: SyntaxTreeNode = node) -> str:
            return "[" + "".join(map(self._node, parent.children)) + "]"

        match node.type:
            case "text" | "wiki":
                return f"#{_quoted(node.content)};"
            case "softbreak" | "hardbreak":
                return "#linebreak();"
            case "paragraph":
                return f"#{inside()};" + "#parbreak();" * (not node.hidden)
            case "code_inline" | "fence" | "code_block":
                return f"#raw({_quoted(node.content.rstrip())}, block: {json.dumps(node.type != 'code_inline')});"
            case "heading":
                return f"#own-heading{inside()};"
            case "blockquote":
                return f"#{'callout' if node.attrs.get('class') else 'quotation'}{inside()};"
            case "bullet_list":
                are_tasks = all(item.attrs.get("class") for item in node.children)
                return (
                    f"#list({'marker: none, body-indent: 0pt, ' * are_tasks}{', '.join(map(inside, node.children))});"
                )
            case "ordered_list":
                return f"#enum(start: {int(node.attrs.get('start', 1))}, {', '.join(map(inside, node.children))});"
            case "table":
                cells = [f"[{self._node(cell)}]" for cell in node.walk() if cell.type in ("th", "td")]
                return f"#table(columns: {len(node.children[0].children[0].children)}, {', '.join(cells)});"
            case "hr":
                return "#divider();"
            case "link" if "://" in (address := str(node.attrs["href"])) and len(address) < 2000:
                return f"#link({_quoted(address)}, {inside()});"
            case "image":
                return self._image(str(node.attrs["src"]), node.content)
            case "footnote_ref":
                note = self._notes.pop(node.meta["label"], None)
                return f"#footnote{inside(note)};" if note else f"#super({_quoted(node.meta['label'])});"
            case "footnote_reference" if id(node) in self._at_the_foot:
                return ""
        return f"#{_WRAPPERS.get(node.type, '')}{inside()};"

    def _image(self, source: str, caption: str) -> str:
        photo = pictures.photo(self._book, self._chapter, source) if is_picture(source) else None
        if not photo:
            return f"#emph({_quoted('[' + (caption or unquote(source).rpartition('/')[2][:80]) + ']')});"
        name = str(len(self._photos))
        self._photos[name] = _as_text(photo)
        return f"#photo(bytes(sys.inputs.at({_quoted(name)})), {photo.size[0]}, {photo.size[1]}, {_quoted(caption)});"


def _as_text(photo: pictures.Photo) -> str:
    """Typst takes only text from memory, so a photo goes inside an SVG drawing."""
    size = f'width="{photo.size[0]}" height="{photo.size[1]}"'
    address = f"data:image/{photo.kind};base64,{b64encode(photo.data).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{address}"/></svg>'
