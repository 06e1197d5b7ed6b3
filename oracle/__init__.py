"""A command-line companion for solo reflective play. Programs should use `oracle.api`."""
