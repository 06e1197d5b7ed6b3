"""Kingdoms of Faerie: a knight, an errand, and then free play."""
