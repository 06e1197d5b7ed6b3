"""The Markdown format of a journal: its blocks, front matter, tags and escapes."""
