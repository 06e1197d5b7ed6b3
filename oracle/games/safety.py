"""The opening of any game played with friends."""

from oracle.play.game import lines
from oracle.play.guide import Guide
from oracle.text import bare


def agree(guide: Guide) -> None:
    boundaries = guide.ask("boundaries", lines("friends.boundaries")) or lines("friends.no_boundaries")
    signal = guide.ask("stop-signal", lines("friends.signal"), lines("friends.default_signal"))
    guide.record(lines("friends.agreed", boundaries=bare(boundaries), signal=bare(signal)))
