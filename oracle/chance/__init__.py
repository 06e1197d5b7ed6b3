"""Dice, odds, yes/no, cards and tables."""
