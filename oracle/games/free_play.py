"""Free play: an open journal for any game."""

from oracle import content
from oracle.play.game import About, Game, Tool
from oracle.play.guide import Guide
from oracle.play.save import Record
from oracle.text import counted

wording = content.Wording("free/game")


class FreePlayState(Record):
    """Where free play stands."""

    begun: bool = False
    scenes: int = 0
    scene_title: str = ""


def take_passage(table: FreePlayState, guide: Guide) -> None:
    if not table.begun:
        guide.hint(wording("welcome"))
    guide.write_on("passage", wording("next" if table.begun else "first"), asks_oracle=True)
    table.begun = True


def new_scene(table: FreePlayState, guide: Guide, title: str) -> None:
    table.scenes += 1
    table.scene_title = title or wording("untitled_scene")
    guide.scene(table.scene_title, table.scenes)


class FreePlay(Game[FreePlayState]):
    id = "free"
    about = content.load("free/game", About, "about")
    state_type = FreePlayState
    is_campaign = True
    tools = (Tool("/scene TITLE", "Start a new scene", new_scene),)

    def play(self, state: FreePlayState, guide: Guide) -> None:
        take_passage(state, guide)

    def toolbar(self, state: FreePlayState) -> str:
        return f"S{state.scenes} {state.scene_title}" if state.scenes else wording("toolbar")

    def recap(self, state: FreePlayState) -> str:
        return wording("recap", scene=state.scene_title) if state.scenes else ""

    def status(self, state: FreePlayState) -> list[tuple[str, str]]:
        return [("So far", counted(state.scenes, "scene"))]

    def is_open_ended(self, state: FreePlayState) -> bool:
        return True

    def is_over_when_left(self, state: FreePlayState, said_done: bool, has_draft: bool) -> bool:
        return said_done
