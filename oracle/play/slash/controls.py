"""The registry of slash commands, and those that steer the sitting itself."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from oracle.errors import OracleError
from oracle.play.answers import Leave, accepted, ask_outside_story
from oracle.play.game import Game, Tool
from oracle.play.guide import Guide
from oracle.play.player import Notice, Page, Player, Question, Sheet
from oracle.play.save import Step
from oracle.play.scene_log import Rewound, SceneLog
from oracle.play.slash import chance, recap, sheet, trackers
from oracle.play.wording import wording


class Turn(NamedTuple):
    """The question at which a command was typed."""

    key: str
    question: Question
    typed: str
    game: Game[Any]
    guide: Guide
    log: SceneLog
    player: Player
    rest: str = ""


class Control(NamedTuple):
    """A command that is no part of the story. It returns an answer, or None to have the question again."""

    name: str
    help: str
    run: Callable[[Turn], Step | None]
    takes: str = ""
    suggestions: Callable[[Guide], Sequence[str]] = lambda guide: ()

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.takes}".strip()


def registry(game: Game[Any]) -> dict[str, Tool | Control]:
    commands: list[Tool | Control] = [*game.tools, *CONTROLS, *chance.TOOLS, *sheet.TOOLS, *trackers.TOOLS]
    return {command.name: command for command in commands} | {tool.name: tool for tool in game.tools}


def _help(turn: Turn) -> None:
    main = turn.game.main_commands
    if not main and not turn.game.is_campaign:
        main = wording.options("game_commands")
    if main:
        rows = [
            *((f"/{name}", words) for name, words in main.items()),
            *((tool.usage, tool.help) for tool in turn.game.tools),
        ]
        turn.player.show(Sheet("Commands", [*rows, ("/commands", wording("more_commands"))]))
    else:
        _commands(turn)
    if turn.player.is_person and not turn.question.blank_line_ends:
        keys = "ctrl_d_keys"
    elif turn.player.edits:
        keys = "keys"
    else:
        keys = "plain_keys"
    turn.player.show(Notice(wording(keys)))


def _commands(turn: Turn) -> None:
    turn.player.show(Sheet("Commands", [(command.usage, command.help) for command in registry(turn.game).values()]))


def _status(turn: Turn) -> None:
    title = turn.game.about.title
    if not turn.guide.is_page:
        title = turn.guide.past.own_title() or title
    rows = [*turn.game.status_with(turn.guide.state, turn.guide.trackers), *trackers.status(turn.guide.trackers)]
    turn.player.show(Sheet(title, [*rows, ("Journal", turn.log.save.journal)]))


def _who(turn: Turn) -> None:
    for item in recap.who(turn.guide, turn.rest):
        turn.player.show(item)


def _search(turn: Turn) -> None:
    for item in recap.search(turn.guide, chance.needed(turn.rest, "/search ferry")):
        turn.player.show(item)


def _rules(turn: Turn) -> None:
    turn.player.show(Page(turn.game.rules_page))


def _skip(turn: Turn) -> Step:
    return Step("answer", turn.key, _words_so_far(turn), "skip")


def _veil(turn: Turn) -> Step:
    step = Step("answer", turn.key, _words_so_far(turn), "veil")
    turn.player.show(Notice(wording("veiled")))
    return step


def _words_so_far(turn: Turn) -> str:
    return accepted(turn.question, turn.typed) if turn.question.kind == "write" else ""


def _undo(turn: Turn) -> None:
    if turn.game.is_campaign and turn.question.open_ended:
        turn.log.introduce = lambda replayed: []  # The rolls that remain would pass for those taken back.
        # An Enter too many is nothing to undo.
        while len(turn.log.save.marks) > 1 and not turn.log.latest_act().value:
            turn.log.undo(restore_words=False)
    act = turn.log.latest_act()
    mark = turn.log.undo(restore_words=turn.player.edits)
    if act.kind == "call":
        quoted = act.value
    elif turn.player.edits:
        quoted = ""  # The words are back at the prompt.
    else:
        quoted = mark.words
    turn.player.show(Notice(wording("undone_words", words=quoted) if quoted else wording("undone")))
    if turn.guide.physical_dice:
        turn.player.show(Notice(wording("faces_stay")))
    raise Rewound


def _reroll(turn: Turn) -> None:
    turn.log.reroll()
    raise Rewound


def _edit(turn: Turn) -> None:
    if turn.question.kind not in ("write", "text"):
        raise OracleError(wording("passages_only", name="edit"))

    def wait(reason: str) -> None:
        turn.player.show(Notice(reason, is_problem=True))
        if turn.player.is_person:
            ask_outside_story(turn.player, Question("text", wording("wait_for_editor")))

    keeper, save = turn.log.keeper, turn.log.save
    # On a day's page with nothing typed, it opens the whole page.
    if save.page and not turn.typed.strip() and keeper.edit_journal(save, wait):
        return
    keeper.edit(save, turn.key, wait)


def _photo(turn: Turn) -> Step | None:
    """Adds a picture. It ends one of a run of passages, and at a game's question it joins the draft."""
    if turn.question.kind != "write" or not turn.guide.add_photo:
        raise OracleError(wording("passages_only", name="photo"))
    words = _words_so_far(turn)
    link = turn.guide.add_photo(chance.needed(turn.rest, "/photo ~/Pictures/weir.jpg"))
    words = f"{words}\n\n{link}" if words else link
    turn.player.show(Notice(wording("photo_added")))
    if turn.question.open_ended:
        return Step("answer", turn.key, words)
    turn.log.keep_draft(turn.key, words)
    return None


def _leave(said_done: bool = False, for_good: bool = False) -> None:
    raise Leave(said_done, for_good)


def _end(turn: Turn) -> None:
    question = Question("choose", wording("end_for_good"), wording.variants("end_options"), "1")
    if ask_outside_story(turn.player, question) == "2":
        _leave(said_done=True, for_good=True)


CONTROLS = (
    Control("help", "List the commands and keys", _help),
    Control("commands", "List every command", _commands),
    Control("status", "Show where the story stands", _status),
    Control(
        "who",
        "Show the notes and passages about a person or place",
        _who,
        "NAME",
        lambda guide: [*guide.trackers.people, *guide.trackers.places],
    ),
    Control("search", "Find words in this story", _search, "WORDS"),
    Control("rules", "Read this game's rules", _rules),
    Control("skip", "Leave this blank, or take the suggestion", _skip),
    Control("veil", "Pass over this prompt, and keep it out of the journal", _veil),
    # The Asker runs this one, since only it knows what has been typed at a question.
    Control("private", "Keep what you write here out of books, and from being quoted", lambda turn: None),
    Control("photo", "Add a picture to this passage", _photo, "FILE"),
    Control("undo", "Take back your last answer; the dice stay the same", _undo),
    Control("reroll", "Roll or draw again, and say so in the journal", _reroll),
    Control("edit", "Write this passage in your own editor", _edit),
    Control(
        "done", "Keep what you have typed, and stop. Closes a page or free play", lambda turn: _leave(said_done=True)
    ),
    Control("quit", "Stop for now; what you have typed waits as a draft", lambda turn: _leave()),
    Control("end", "Close this story for good, where it stands", _end),
)
