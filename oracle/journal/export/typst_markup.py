"""A passage in Typst's markup. The player's words reach it only as quoted strings, and never as markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from oracle.journal.export.headings import Outline
from oracle.journal.export.tokens import is_right_to_left, plain_paragraphs, tokens_of
from oracle.journal.format.blocks import Passage

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_WRAPPERS = {"strong": "strong", "em": "emph", "s": "strike", "mark": "highlighted"}
# Scripts from Thai onwards have rules of their own for where a line may end.
_UNBROKEN = r"[^\s\u0e00-\u1cff\u2e80-\U0010ffff]"
_LONGEST_WORD = 24
_LONGEST_IN_A_CELL = 14
_PIECE = 10
_CELL_PADDING = 2
_FEW_LINES = 400
_LONGEST_ADDRESS = 2000


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "    ") + '"'


def words(text: str, longest: int = _LONGEST_WORD) -> str:
    """As markup. A word that might not fit on a line is given places to break."""
    if not text:
        return ""
    markup, done = "", 0
    if max(map(len, text.split()), default=0) > longest:
        for word in re.finditer(rf"{_UNBROKEN}{{{longest + 1},}}", text):
            for at in reversed(range(word.end() - _PIECE, word.start(), -_PIECE)):
                if not unicodedata.category(text[at]).startswith("M"):
                    markup += f"#{quoted(text[done:at])};#h(0.01pt);"
                    done = at
    return f"{markup}#{quoted(text[done:])};"


def content(text: str) -> str:
    """As an argument to a function."""
    if is_right_to_left(text):
        return f"text(dir: rtl)[{words(text)}]"
    return f"[{words(text)}]"


class Passages:
    """Sets the passages of one chapter, since a footnote may be in another passage than its mark."""

    def __init__(self, passages: Iterable[Passage], image: Callable[[str, str], str], letters_across: int) -> None:
        """`image` gives the markup for a picture's address and caption."""
        self._image = image
        self._letters_across = letters_across
        self._longest = _LONGEST_WORD
        self._trees = {passage: _tree(passage) for passage in passages if not plain_paragraphs(passage.text)}
        nodes = [node for tree in self._trees.values() for node in tree.walk()]
        cited = {node.meta["label"] for node in nodes if node.type == "footnote_ref"}
        self._notes: dict[str, SyntaxTreeNode] = {}
        for node in nodes:
            if node.type == "footnote_reference" and node.meta["label"] in cited:
                self._notes.setdefault(node.meta["label"], node)
        self._at_the_foot = set(map(id, self._notes.values()))
        self._is_in_a_note = False

    def markup(self, passage: Passage) -> str:
        if passage in self._trees:
            return self._inside(self._trees[passage])
        return "\n\n".join("#linebreak();".join(map(words, lines)) for lines in plain_paragraphs(passage.text) or ())

    def notes_left_over(self) -> Iterator[str]:
        """Those whose only marks are in other notes."""
        while self._notes:
            yield self._inside(self._notes.pop(next(iter(self._notes))))

    def _inside(self, node: "SyntaxTreeNode") -> str:
        kinds = ["", *(child.type for child in node.children), ""]
        markup = []
        for before, child, after in zip(kinds, node.children, kinds[2:], strict=False):
            if child.type == "softbreak" and "image" in (before, after):
                markup.append("#parbreak();")
            else:
                markup.append(self._directed(child))
        return "".join(markup)

    def _directed(self, node: "SyntaxTreeNode") -> str:
        if "dir" in node.attrs and not node.hidden:
            return f"#running({node.attrs['dir']})[{self._node(node)}];"
        return self._node(node)

    def _node(self, node: "SyntaxTreeNode") -> str:
        match node.type:
            case "text" | "wiki":
                return words(node.content, self._longest)
            case "softbreak" | "hardbreak":
                return "#linebreak();"
            case "paragraph" if node.hidden or (self._is_in_a_note and not node.next_sibling):
                return self._inside(node)
            case "paragraph" if _is_above_its_photo(node):
                return f"#block(sticky: true)[{self._inside(node)}];"
            case "paragraph":
                return f"{self._inside(node)}#parbreak();"
            case "code_inline":
                return f"#code[{words(node.content, self._longest)}];"
            case "fence" | "code_block":
                return f"#code-block[{words(node.content.rstrip())}];"
            case "heading":
                return f"#own-heading[{self._inside(node)}];"
            case "blockquote":
                side = quoted("right" if node.attrs.get("dir") == "rtl" else "left")
                return f"#{'callout' if node.attrs.get('class') else 'quotation'}({side})[{self._inside(node)}];"
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "table":
                return self._table(node)
            case "hr":
                return "#divider();"
            case "link" if not (address := str(node.attrs["href"])).startswith("#") and len(address) < _LONGEST_ADDRESS:
                return f"#link({quoted(address)})[{self._inside(node)}];"
            case "image":
                return self._image(str(node.attrs["src"]), node.content)
            case "footnote_ref":
                return self._footnote(node.meta["label"])
            case "footnote_reference" if id(node) in self._at_the_foot:
                return ""
            case kind if kind in _WRAPPERS:
                return f"#{_WRAPPERS[kind]}[{self._inside(node)}];"
        return self._inside(node)

    def _footnote(self, label: str) -> str:
        if self._is_in_a_note or label not in self._notes:
            return f"#super[{words(label)}];"
        self._is_in_a_note = True
        markup = f"#footnote[{self._inside(self._notes.pop(label))}];"
        self._is_in_a_note = False
        return markup

    def _list(self, node: "SyntaxTreeNode") -> str:
        items = [f"[{self._inside(item)}]" for item in node.children]
        if node.type == "bullet_list":
            are_tasks = all(item.attrs.get("class") for item in node.children)
            return f"#list({'marker: none, body-indent: 0pt, ' if are_tasks else ''}{', '.join(items)});"
        # A year can begin a line, and is not to be changed. Only a run of ones is counted for the writer.
        numbers = ["auto" if item.info == "1" else str(int(item.info)) for item in node.children]
        numbered = (f"enum.item({number}, {item})" for number, item in zip(numbers, items, strict=True))
        return f"#enum({', '.join(numbered)});"

    def _table(self, node: "SyntaxTreeNode") -> str:
        """One that is too wide for the page is set as several, each with the first column."""
        rows = [row.children for row in node.walk() if row.type == "tr"]
        texts = [[cell.children[0].content for cell in column] for column in zip(*rows, strict=True)]
        least = [_longest_word(column) + _CELL_PADDING for column in texts]
        most = [max(map(len, column)) + _CELL_PADDING for column in texts]
        self._longest = _LONGEST_IN_A_CELL
        cells = [[f"[{self._inside(cell)}]" for cell in row] for row in rows]
        self._longest = _LONGEST_WORD
        markup = ""
        for group in _column_groups(least, self._letters_across):
            widths = _widths([least[at] for at in group], [most[at] for at in group], self._letters_across)
            heads, *body = (", ".join(row[at] for at in group) for row in cells)
            markup += f"#cells({', '.join([f'({widths},)', f'({heads},)', *body])});"
        return markup


def _tree(passage: Passage) -> "SyntaxTreeNode":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(tokens_of(Outline(1).passage(passage)))


def _is_above_its_photo(paragraph: "SyntaxTreeNode") -> bool:
    """A few lines go with the photo below them, so that it does not open a page with no words of its own."""
    below, own = paragraph.next_sibling, paragraph.children[0]
    if not below or below.type != "paragraph" or len(own.content) > _FEW_LINES or "![" in own.content:
        return False
    return below.children[0].content.startswith("![")


def _longest_word(cells: list[str]) -> int:
    """A capital is counted as half as wide again."""
    shown = (word[:_LONGEST_IN_A_CELL] for cell in cells for word in cell.split())
    return max((len(word) + sum(map(str.isupper, word)) // 2 for word in shown), default=1)


def _column_groups(least: list[int], letters_across: int) -> list[list[int]]:
    groups = [[0]]
    for column in range(1, len(least)):
        if groups[-1][1:] and sum(least[at] for at in groups[-1]) + least[column] > letters_across:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _widths(least: list[int], most: list[int], letters_across: int) -> str:
    """Each column has room for its longest word, and the rest is shared among those that have more to say."""
    if sum(map(max, least, most)) <= letters_across:
        return ", ".join("auto" for _ in least)
    wants = [max(0, high - low) for low, high in zip(least, most, strict=True)]
    share = max(0, letters_across - sum(least)) / max(1, sum(wants))
    return ", ".join(f"{low + want * share:.1f}fr" for low, want in zip(least, wants, strict=True))
