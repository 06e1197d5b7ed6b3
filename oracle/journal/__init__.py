"""Journals as Markdown files: writing, reading, finding, exporting and importing."""
