"""Settles which table a name means when it could mean several."""

from collections.abc import Callable, Mapping

from oracle.chance.tables.names import Shelved, plain
from oracle.errors import OracleError

LONGEST_MENU = 60

Ask = Callable[[str, list[str]], str]
"""Takes a name and the listed names of the tables that it could mean, and gives the one that the player picks."""


class Choices:
    """The player's answers, old and new. With nobody to ask, a doubtful name is refused."""

    def __init__(self, ask: Ask | None = None, remembered: Mapping[str, str] | None = None) -> None:
        self._ask = ask
        self._remembered = remembered or {}
        self.new_answers: dict[str, str] = {}
        """The full name of the table that was picked for each name."""

    def meaning(self, name: str, entries: list[Shelved]) -> Shelved:
        """The table that a name means. Its answer is kept, and asked for again only if that table has gone."""
        earlier = self.new_answers.get(plain(name)) or self._remembered.get(plain(name))
        for entry in entries:
            if entry.full_name == earlier:
                return entry
        if len(entries) == 1 and not earlier:
            return entries[0]
        chosen = self._picked(name, entries, "could mean")
        self.new_answers[plain(name)] = chosen.full_name
        return chosen

    def one_inside(self, name: str, entries: list[Shelved]) -> Shelved:
        """One of the tables in a file or a collection, which may be another one next time."""
        if len(entries) == 1:
            return entries[0]
        return self._picked(name, entries, "holds")

    def _picked(self, name: str, entries: list[Shelved], verb: str) -> Shelved:
        keys = [entry.key for entry in entries]
        if not self._ask or len(keys) > LONGEST_MENU:
            raise OracleError(f"{name} {verb} {len(keys)} tables. Name one of them: {', '.join(keys)}.")
        return entries[keys.index(self._ask(name, keys))]
