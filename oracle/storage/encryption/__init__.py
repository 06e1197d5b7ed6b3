"""Encrypted libraries: their keys, their store, and converting a library to and fro."""
