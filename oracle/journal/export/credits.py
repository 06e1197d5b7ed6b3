"""Each story's journal opens by saying whose game it is. A book says so once, at the back."""

import re

from oracle.text import listed

_OPENINGS = "An unofficial adaptation of|An original game by|Questions by|A player's own ruleset"
_CREDIT = re.compile(rf"\n```lonelog\n\(((?:{_OPENINGS}).*)\)\n(```\n)?")
_FROM_A_COLLECTION = re.compile("An unofficial adaptation of (.+?) from (.+)")
_MOST_NAMED = 3


class Credits:
    def __init__(self) -> None:
        self._games: dict[str, dict[str, str]] = {}
        """For each credit, the titles of its games by their ids."""

    def taken_from(self, body: str, game: str, title: str) -> str:
        """A journal's body without its credit, which is kept for the back."""
        match = _CREDIT.search(body)
        if not match:
            return body
        self._games.setdefault(match[1], {}).setdefault(game, title)
        fence = "" if match[2] else "\n```lonelog\n"
        return body[: match.start()] + fence + body[match.end() :]

    def sentences(self) -> list[str]:
        """An adaptation names its game. Any other credit is told which games it is for, where that is in doubt."""
        adapted = [credit for credit in self._games if "adaptation" in credit]
        others = {credit: games for credit, games in self._games.items() if credit not in adapted}
        sentences = _by_designer(adapted)
        for credit, games in others.items():
            if len(self._games) == len(games) == 1:
                sentences.append(credit)
            elif len(games) > _MOST_NAMED and len(others) == 1:
                sentences.append(f"{'Every other game' if adapted else 'Every game'}: {credit[0].lower()}{credit[1:]}")
            else:
                sentences.append(f"{listed(games.values())}: {credit[0].lower()}{credit[1:]}")
        return sentences


def _by_designer(adaptations: list[str]) -> list[str]:
    """Games from one collection share a sentence."""
    sentences, collections = [], dict[str, list[str]]()
    for credit in adaptations:
        if match := _FROM_A_COLLECTION.fullmatch(credit):
            collections.setdefault(match[2], []).append(match[1])
        else:
            sentences.append(credit)
    for collection, games in collections.items():
        opening = "Unofficial adaptations" if games[1:] else "An unofficial adaptation"
        sentences.append(f"{opening} of {listed(games)} from {collection}")
    return sentences
