"""A routine: a few fixed questions, asked in order on the day's page."""

from oracle import content
from oracle.daily.routines import RoutineStep
from oracle.play.game import About, Game
from oracle.play.guide import Guide
from oracle.play.save import Record
from oracle.text import one_line

wording = content.Wording("daily-page/game")


class Questions(Record):
    """A routine's questions, and how many have been asked."""

    name: str = ""
    steps: list[RoutineStep] = []
    at: int = 0


class Routine(Game[Questions]):
    id = "routine"
    about = content.load("daily-page/game", About, "about")
    state_type = Questions
    is_diary = True
    main_commands = wording.options("routine_commands")

    def __init__(self, questions: Questions | None = None) -> None:
        self._questions = questions or Questions()

    def start(self) -> Questions:
        return self._questions

    def play(self, state: Questions, guide: Guide) -> None:
        step = state.steps[state.at]
        if step.gives_back:
            guide.say(f"“{one_line(step.gives_back)}”", step.label)
        guide.write_on("passage", step.question, step.question)
        state.at += 1
        if state.at == len(state.steps):
            guide.end()

    def toolbar(self, state: Questions) -> str:
        return wording("routine_toolbar", name=state.name, at=state.at + 1, count=len(state.steps))

    def recap(self, state: Questions) -> str:
        return ""

    def is_over_when_left(self, state: Questions, said_done: bool, has_draft: bool) -> bool:
        return not has_draft
