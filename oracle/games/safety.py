"""The opening of any game played with friends."""

from oracle.play.guide import Guide
from oracle.play.wording import wording
from oracle.text import bare


def agree(guide: Guide) -> str:
    """Asks for boundaries and a stop signal, records both, and gives the signal."""
    boundaries = guide.ask("boundaries", wording("friends.boundaries")) or wording("friends.no_boundaries")
    signal = guide.ask("stop-signal", wording("friends.signal"), wording("friends.default_signal"))
    guide.record(wording("friends.agreed", boundaries=bare(boundaries), signal=bare(signal)))
    return bare(signal)
