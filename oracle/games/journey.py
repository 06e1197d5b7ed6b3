"""The journey apart from its cards: the sealed question, the resting places, and room for real life."""

from datetime import date, datetime

from oracle import content
from oracle.date_formats import short_date, weekday
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.save import Bookends, Record

wording = content.Wording("fool/journey")


class Sealed(Record):
    """Until the World, the question is here and nowhere else."""

    question: str = ""
    day: date | None = None
    passed: dict[str, datetime] = {}
    """When each card or resting place was passed over."""


def bookends(last_time: date | None, today: date) -> Bookends:
    """Room for real life around a card. Nothing is asked first if there has already been room today."""
    after = wording("real_life.after")
    if last_time is None or last_time >= today:
        return Bookends(after=after)
    days = (today - last_time).days
    if days == 1:
        when = wording("real_life.yesterday")
    elif days < 7:
        when = weekday(last_time)
    else:
        when = short_date(last_time)
    return Bookends(wording("real_life.before", when=when), after)


class Seal(Game[Sealed]):
    """The story that opens a journey, and waits for as long as the journey lasts."""

    id = "journey"
    about = content.load("fool/journey", About, "about")
    state_type = Sealed
    tags = ("arcana",)
    waits_for_news = True

    def play(self, state: Sealed, guide: Guide) -> None:
        if state.day:
            guide.hint(wording("still_sealed"))
        else:
            guide.say(wording("opening"))
            state.question, state.day = guide.ask("question", wording("ask")), guide.today()
            guide.say(wording("sealed" if state.question else "no_question"))
        guide.wait(0)

    def recap(self, state: Sealed) -> str:
        return ""


class FirstRest(Game[Record]):
    """A resting place: the keepsakes so far, and one question."""

    id = "first-rest"
    about = About(title=wording("first-rest.title"), minutes=5, rules=Seal.about.rules)
    state_type = Record
    tags = ("arcana",)

    def play(self, state: Record, guide: Guide) -> None:
        kept = guide.keepsakes("keepsakes")
        guide.say(wording(f"{self.id}.opening"))
        for keepsake in kept:
            guide.say(f"“{keepsake.text}”", ", ".join(filter(None, [keepsake.title, keepsake.label])))
        guide.write("rest", wording(f"{self.id}.question" if kept else f"{self.id}.question_alone"))
        guide.end()


class SecondRest(FirstRest):
    id = "second-rest"
    about = About(title=wording("second-rest.title"), minutes=5, rules=Seal.about.rules)
