"""The commands that choose, start, resume and tidy stories."""
