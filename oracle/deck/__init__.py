"""The pictures on the tarot cards: our own deck, or a player's."""
