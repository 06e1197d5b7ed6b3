"""Mends a Markdown table that has more cells in a row than it has headings. GitHub would drop those cells."""

import re

_UNDER_HEADINGS = re.compile(r"\|[ \t:]*-|-[ \t:]*\|")


def may_have_a_table(markdown: str) -> bool:
    return "|" in markdown and bool(_UNDER_HEADINGS.search(markdown))


def with_every_column_headed(markdown: str) -> str:
    """Gives each such table as many empty headings as it lacks."""
    if not may_have_a_table(markdown):
        return markdown
    from oracle.journal import obsidian

    columns: dict[int, int] = {}
    top = 0
    for token in obsidian.tokens(markdown):
        if token.type == "table_open" and token.map:
            top = token.map[0]
        elif token.type == "th_open":
            columns[top] = columns.get(top, 0) + 1
    lines = markdown.split("\n")
    for top, wanted in columns.items():
        missing = wanted - len(re.findall("-+", lines[top + 1]))
        if missing:
            lines[top] = _closed(lines[top]) + "  |" * missing
            lines[top + 1] = _closed(lines[top + 1]) + "---|" * missing
    return "\n".join(lines)


def _closed(row: str) -> str:
    row = row.rstrip()
    if row.endswith("|") and not row.endswith("\\|"):
        return row
    return f"{row} |"
