"""A command-line companion for solo reflective play."""
