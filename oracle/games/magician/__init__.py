"""I, The Magician: a duel."""
