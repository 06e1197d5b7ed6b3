"""The order of the chapters in a journey's book."""

from collections.abc import Sequence
from datetime import datetime

from oracle.journal.library import Journal


def in_order(journals: list[Journal], path: Sequence[str], from_the_path: set[str]) -> list[Journal]:
    """The order of the path, which lists games. `from_the_path` names the stories that were begun from it.

    A reading has no place on the path, and a card that was come back to tells of a later time than its place.
    Each of those follows the card that was last begun before it.
    """
    on_the_path = [journal for journal in journals if journal.front.game in path]
    travelled = [journal for journal in on_the_path if journal.front.story in from_the_path]
    come_back_to = [journal for journal in travelled if _was_overtaken(journal, travelled, path)]
    in_place = [journal for journal in on_the_path if journal not in come_back_to]

    def place(journal: Journal) -> tuple[int, bool, datetime]:
        begun = journal.front.created
        if journal in in_place:
            return path.index(journal.front.game), False, begun
        # Nothing follows the last card, which is the ending.
        earlier = [
            (other.front.created, path.index(other.front.game))
            for other in in_place
            if other.front.created <= begun and other.front.game != path[-1]
        ]
        return max(earlier)[1] if earlier else 0, True, begun

    return sorted(journals, key=place)


def _was_overtaken(journal: Journal, travelled: list[Journal], path: Sequence[str]) -> bool:
    further_on = path[path.index(journal.front.game) + 1 :]
    return any(other.front.game in further_on and other.front.created < journal.front.created for other in travelled)
