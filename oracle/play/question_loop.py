"""Puts one question to the player until it is answered, and runs slash commands on the way."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from oracle.errors import OracleError
from oracle.journal.format.blocks import Block
from oracle.journal.format.tags import is_only_tags
from oracle.journal.prose import sentences_of
from oracle.play.answers import Leave, accepted
from oracle.play.game import Game, Tool
from oracle.play.guide import Guide
from oracle.play.player import Notice, Player, Question, Reply
from oracle.play.private_run import PrivateRun
from oracle.play.save import Step
from oracle.play.scene_log import Diverged, Rewound, SceneLog
from oracle.play.slash import sheet
from oracle.play.slash.controls import Control, Turn, registry
from oracle.play.wording import wording
from oracle.text import bare, clean, counted, excerpt, trim

_LONG_SCENE = 30
_WORTH_REPEATING = ("roll", "table", "draw", "pick", "set")
"""These stay in the save for another evening. The rest hold the player's prose."""


class Asker:
    def __init__(self, game: Game[Any], log: SceneLog, player: Player) -> None:
        self._game = game
        self._log = log
        self._player = player
        self._commands = registry(game)
        self._queued: Reply | None = None
        self._at_passage = False
        self._prose: Reply | None = None
        self._follows_passage = False
        self._private = PrivateRun(game.is_private)
        self._is_amending = False
        self._history = list(log.save.commands)
        self.latest_words = ""

    def ask(self, key: str, question: Question, guide: Guide) -> Step:
        """An answer, or a call for a tool."""
        self._at_passage = question.kind == "write"
        while True:
            reply = self._reply(key, question, guide)
            try:
                if step := self._step(key, question, guide, reply):
                    self._note(step, question, guide)
                    return step
            except OracleError as error:
                self._refuse(key, error, reply.command)
                if not reply.command and (reply.stop or self._player.edits):
                    self._keep(key, question, reply.text)
                elif not reply.command and self._at_passage:
                    self._keep(key, question, "")
                    self._player.show(Notice(wording("you_wrote", words=reply.text[:2000])))
                if reply.stop:
                    raise Leave from error

    def run_tool(self, step: Step, guide: Guide, is_live: bool) -> bool:
        """Returns whether it ran, or was refused."""
        name, rest = _split(step.value)
        tool = self._commands.get(name)
        if not isinstance(tool, Tool):
            raise Diverged
        log, at_passage = self._log, self._at_passage
        held: list[Block] = []
        # A tool that adds to the scene must follow the narration. Any other leaves it waiting, for /veil's sake.
        if not tool.at_passages_only:
            held = log.drop_unwritten()
        try:
            ends_scene = tool.run(guide.state, guide, rest)
        except OracleError as error:
            if not is_live:
                raise Diverged from error
            log.withdraw_call(step)
            self._at_passage = at_passage
            self._refuse(step.key, error, step.value)
            log.write(*held)
            return False
        if is_live and name in _WORTH_REPEATING:
            log.save.note_command(step.value.strip())
        log.settle(hold=False)
        # Every save holds the scene's steps, so a long run of rolls would make each one slower than the last.
        is_long = is_live and at_passage and len(log.scene.steps) > _LONG_SCENE
        if ends_scene or (is_long and self._game.is_open_ended(guide.state)):
            raise SceneOver
        log.write(*held)
        return True

    def _reply(self, key: str, question: Question, guide: Guide) -> Reply:
        draft = self._log.save.drafts.get(key, "")
        if self._queued:
            reply, self._queued = self._queued._replace(text=draft), None
            return reply
        if self._prose:
            reply, self._prose = self._prose._replace(text=f"{draft}\n{self._prose.text}"), None
            return reply

        def keep_draft(text: str) -> None:
            # If the disk is refusing, the answer's own save will say so and rescue the words.
            with suppress(OSError):
                self._keep(key, question, text)

        toolbar = self._game.toolbar_with(guide.state, guide.trackers)
        privacy = wording("private.status") if self._private.covers(question) else ""
        reply = self._player.ask(
            question._replace(
                draft=draft,
                status="\n".join(filter(None, [toolbar, sheet.line(guide.trackers), privacy])),
                history=tuple(self._history),
                commands={name: command.help for name, command in self._commands.items()},
                complete=lambda name: self._suggestions(name, guide),
                keep_draft=keep_draft,
            )
        )
        if command := clean(reply.command).strip():
            self._history = [*(earlier for earlier in self._history if earlier != command), command]
        self.latest_words = "" if question.secret else clean(reply.text)
        return reply._replace(text=self._private.marked(question, clean(reply.text)), command=clean(reply.command))

    def _note(self, step: Step, question: Question, guide: Guide) -> None:
        self._follows_passage = step.kind == "answer" and question.kind == "write"
        if self._is_amending:
            self._is_amending = False  # That was the passage before /private, and the next is still to come.
        elif self._follows_passage and step.value:
            self._private.note_passage(question, step.value)
        elif step.kind == "call" and not guide.is_page:
            self._private.end()  # In a campaign, a roll or a new scene is the next question.

    def _make_private(self, key: str, question: Question, typed: str) -> Step | None:
        """Covers all that has been typed at this question. On an empty line, that may mean the one before."""
        words = accepted(question, typed) if question.kind == "write" else ""
        if typed.strip() and not words:
            raise OracleError(wording("private.short_answer"))
        run = self._private
        run.cover_next()
        if self._is_amending:
            return Step("answer", key, run.marked(question, words))
        may_mean_the_last = self._follows_passage and not words
        covered = []
        if run.passages and (question.goes_on or may_mean_the_last):
            covered = self._log.keeper.make_private(self._log.save, run.passages)
        elif may_mean_the_last and self._log.ends_with_passage():
            # The game has had those words, so they are taken back and given again.
            covered = [self._log.undo(restore_words=True).words]
            self._queued, self._is_amending = Reply("", command="/private"), True
        if words:
            covered.append(words)
        self._player.show(Notice(_what_is_private(covered, question, bool(words))))
        if self._is_amending:
            raise Rewound
        return Step("answer", key, run.marked(question, words)) if words else None

    def _step(self, key: str, question: Question, guide: Guide, reply: Reply) -> Step | None:
        if question.prose_means and not reply.command and _is_prose(question, reply.text):
            self._prose = reply
            return Step("answer", key, question.prose_means)
        if not reply.command and not reply.stop:
            return Step("answer", key, accepted(question, reply.text))
        name, rest = _split(reply.command)
        command = self._commands.get(name)
        if reply.text.strip() and self._ends_passage(question, reply, command, rest):
            step = Step("answer", key, accepted(question, reply.text))
            self._queued = reply
            return step
        self._keep(key, question, reply.text)
        if not command:
            raise Leave
        if isinstance(command, Tool):
            if command.at_passages_only and not self._at_passage:
                raise OracleError(wording("passages_only", name=name))
            return Step("call", key, reply.command)
        if rest and not command.takes:
            raise OracleError(wording("takes_nothing", name=name))
        if name == "private":
            return self._make_private(key, question, reply.text)
        answer = command.run(Turn(key, question, reply.text, self._game, guide, self._log, self._player, rest))
        return answer and replace(answer, value=self._private.marked(question, answer.value))

    def _ends_passage(self, question: Question, reply: Reply, command: Tool | Control | None, rest: str) -> bool:
        """Whether the words above a command or a stop are an answer, and not still a draft."""
        if reply.stop == "end-of-input" or (command and command.name == "done" and not rest):
            return True
        # A day's page has no question to come back to, so Ctrl-C must not leave words off it.
        if reply.stop == "interrupt":
            return question.open_ended and bool(self._log.save.page)
        # In a run of passages, what was written before a roll belongs before it in the journal.
        return question.open_ended and (reply.stop == "ctrl-d" or isinstance(command, Tool))

    def _keep(self, key: str, question: Question, text: str) -> None:
        if question.kind in ("write", "text"):
            self._log.keep_draft(key, trim(self._private.marked(question, clean(text))))

    def _refuse(self, key: str, error: OracleError, command_line: str) -> None:
        """A refused command stays in the passage: to correct, or as prose when nobody is there to."""
        self._player.show(Notice(str(error), is_problem=True))
        name, rest = _split(command_line)
        if name and rest and self._at_passage and (self._player.edits or not self._player.is_person):
            draft = self._log.save.drafts.get(key)
            self._log.keep_draft(key, f"{draft}\n{command_line}" if draft else command_line)

    def _suggestions(self, name: str, guide: Guide) -> Sequence[str]:
        command = self._commands.get(name)
        return command.suggestions(guide) if command else ()


class SceneOver(Exception):
    """A tool has ended the scene, with the state as it stands."""


def _what_is_private(covered: list[str], question: Question, ends_a_passage: bool) -> str:
    if not covered:
        return wording("private.next")
    paragraphs = [paragraph for text in covered for paragraph in text.split("\n\n") if not is_only_tags(paragraph)]
    slots = {"paragraphs": counted(len(paragraphs), "paragraph"), "words": bare(excerpt(sentences_of(covered[0]), 40))}
    if question.goes_on or (question.open_ended and ends_a_passage):
        return wording("private.run", **slots)
    return wording("private.passage" if ends_a_passage else "private.both", **slots)


def _is_prose(question: Question, typed: str) -> bool:
    with suppress(OracleError):
        accepted(question, typed)
        return False
    return not typed.strip().isdecimal()


def _split(command_line: str) -> tuple[str, str]:
    line = command_line.strip()
    name, *rest = (f"ask {line[1:]}" if line.startswith("?") else line[1:]).split(maxsplit=1) or [""]
    return name.lower(), "".join(rest)
