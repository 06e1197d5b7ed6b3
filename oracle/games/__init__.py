"""The games. They talk to a Guide, and know nothing of the terminal or the disk."""
