"""The home screen, and the menus that it leads to."""
