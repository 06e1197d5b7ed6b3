"""Journals as a book: in Markdown, HTML or JSON."""
