"""A review: the player's own lines from a week, a month or a year, and what they see in them."""

from msgspec.structs import replace

from oracle import content
from oracle.daily.review_spans import GAME, Span
from oracle.daily.reviews import Line
from oracle.date_formats import brief_date, month_and_year, short_date
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.save import Record
from oracle.text import one_line

wording = content.Wording("daily-page/review")
MOST_KEPT = 2


class Material(Record):
    """What a review lays out. It is gathered beforehand, and is the game's state."""

    span: Span | None = None
    lines: list[Line] = []
    meant: Line | None = None
    """What the last review meant to do."""


class Review(Game[Material]):
    id = GAME
    about = content.load("daily-page/review", About, "about")
    state_type = Material
    tags = ("review",)
    is_diary = True
    main_commands = content.Wording("guide").options("diary_commands")

    def __init__(self, material: Material | None = None) -> None:
        self._material = material or Material()
        if material and material.span:
            self.about = replace(self.about, title=title_of(material.span))

    def start(self) -> Material:
        return self._material

    def play(self, state: Material, guide: Guide) -> None:
        if state.span:
            guide.credit(state.span.line)
            guide.hint(wording("some_lines"))
            _keep(state.lines, guide)
            guide.write("see", wording(f"see.{state.span.period}"))
            if state.meant:
                guide.cite(state.meant.text, state.meant.entry)
                guide.say(wording("meant", day=short_date(state.meant.day), words=one_line(state.meant.text)))
                guide.write("since", wording("since"))
            guide.write("next", wording(f"next.{state.span.period}"))
        guide.end()

    def toolbar(self, state: Material) -> str:
        return title_of(state.span) if state.span else ""

    def recap(self, state: Material) -> str:
        return ""


def title_of(span: Span) -> str:
    last = span.last
    return wording(f"titles.{span.period}", day=short_date(last), month=month_and_year(last), year=last.year)


def _keep(lines: list[Line], guide: Guide) -> None:
    """Lets the player pick a few of the lines. Only those enter the journal."""
    left = {str(at): wording("line", day=brief_date(line.day), words=line.text) for at, line in enumerate(lines)}
    for number in range(MOST_KEPT):
        options = left | {"none": wording(f"none.{number}")}
        chosen = guide.choose(f"keep-{number}", wording(f"keep.{number}"), options, "none")
        if chosen == "none":
            return
        line = lines[int(chosen)]
        guide.cite(line.text, line.entry)
        guide.say(f"“{line.text}”", short_date(line.day))
        del left[chosen]
