"""The Guide: all that a game can say, ask, roll and draw."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any, Literal, Protocol, TypeVar

import msgspec

from oracle import content
from oracle.chance import cards, dice
from oracle.chance.card_names import read_cards
from oracle.chance.cards import Request
from oracle.chance.dice import Roll
from oracle.chance.result import Result
from oracle.chance.source import Chance, Source, die_name
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.tags import is_private
from oracle.journal.keepsakes import Keepsake, label_for
from oracle.journal.prose import prose_of
from oracle.journal.quotations import with_citations
from oracle.journal.recall import Memory
from oracle.journal.titles import title_line
from oracle.play.answer_steps import AnswerSteps
from oracle.play.freshness import freshest, identity
from oracle.play.physical_cards import cards_question
from oracle.play.player import Dice, Notice, Question, Shown
from oracle.play.replay import Replay
from oracle.play.save import Step, Trackers
from oracle.play.scene_chance import SceneChance
from oracle.play.scene_log import Diverged, SceneLog
from oracle.play.surroundings import Surroundings
from oracle.play.veils import Veils
from oracle.play.wording import wording
from oracle.text import fill, fingerprint

T = TypeVar("T")


class Asks(Protocol):
    """Whoever puts the Guide's questions to the player."""

    def ask(self, key: str, question: Question, guide: "Guide") -> Step:
        """Gives an answer, or a call for a tool."""

    def run_tool(self, step: Step, guide: "Guide", is_live: bool) -> bool:
        """Runs a slash command. Returns False if it was refused."""


class Guide:
    """What a game plays through. Each pass through a scene has a new one.

    A key names a step within the scene. Saves hold the keys, so they stay the same in every release.
    """

    def __init__(self, log: SceneLog, asker: Asks, around: Surroundings, state: Any) -> None:
        self._log = log
        self._around = around
        self.state = state
        self.trackers: Trackers = msgspec.convert(msgspec.to_builtins(log.scene.kit), Trackers)
        self.shelf = around.shelf
        self.own_spreads = around.own_spreads
        self.add_photo = around.add_photo
        self.past = around.past
        self.is_page = bool(log.save.page)
        self.limits = around.limits
        self.physical_dice = around.physical_dice
        self.passed_over = False
        """Whether the latest question met /skip or /veil."""
        self.skipped = False
        self.veiled = False
        """Whether it met /veil or was marked private. Such a passage reaches the game as a blank."""
        self.has_words = False
        self.is_resting = False
        self.ending: tuple[Literal["waiting", "finished"], date | None] | None = None
        self._veils = Veils(self.trackers)
        self._replay = Replay(
            log,
            ask=lambda key, question: asker.ask(key, question, self),
            run_tool=lambda step, is_live: asker.run_tool(step, self, is_live),
        )
        self._answers = AnswerSteps(log, self._replay, self._veils)
        self._chance = SceneChance(log, self._replay.ask_at_the_table, around.physical_dice)
        log.cited = lambda text: with_citations(text, self.trackers.sources, around.past.own_entries)

    # Telling

    def part(self, title: str) -> None:
        self._tell(Heading("part", self._veils.masked(title)))

    def scene(self, title: str, number: int = 0) -> None:
        self._tell(Heading("scene", self._veils.masked(title), number))

    def say(self, text: str, label: str = "") -> None:
        for paragraph in filter(str.strip, self._veils.masked(text).split("\n\n")):
            self._tell(Narration(paragraph.strip(), label.strip()))
            label = ""

    def say_for_the_record(self, text: str) -> None:
        """Narration for the journal alone, when the screen has just said as much."""
        if text.strip():
            self._log.write(Narration(self._veils.masked(text).strip()))

    def say_off_the_record(self, text: str, label: str) -> None:
        """Narration for the screen alone."""
        self.show(Narration(text, label))

    def credit(self, text: str) -> None:
        """Writes a note in brackets in the journal. It is not shown, since the game's card has said it."""
        self._log.write(Mechanics((f"({text})",)))

    def record(self, *lonelog: str) -> None:
        self._tell(Mechanics(tuple(map(self._veils.masked, lonelog))))

    def entitle(self, title: str) -> None:
        """Names the story, for its book."""
        self.record(title_line(title))

    def note(self, words: str) -> None:
        self._log.write(Prompt(self._log.time, wording("note")), Passage(words))

    def hint(self, text: str) -> None:
        self.show(Notice(self._veils.masked(text)))

    def show(self, item: Shown) -> None:
        """Puts something on the screen, and not in the journal."""
        self._log.show(item)

    # Asking

    def write(self, key: str, prompt: str, word_limit: int = 0) -> str:
        return self._answer(key, Question("write", prompt, word_limit=word_limit), prompt)

    def write_on(self, key: str, prompt: str, kept_prompt: str = "", asks_oracle: bool = False) -> str:
        """Asks for one of a run of passages. A blank one leaves no trace."""
        question = Question("write", prompt, open_ended=True, asks_oracle=asks_oracle, goes_on=not kept_prompt)
        return self._answer(key, question, kept_prompt)

    def ask(self, key: str, prompt: str, default: str = "", word_limit: int = 0, kept: bool = False) -> str:
        """Asks for a short answer. Unless it is `kept` in the journal, the game must work it into the story."""
        question = Question("text", prompt, default=default, word_limit=word_limit)
        return self._answer(key, question, prompt if kept else None)

    def choose(
        self,
        key: str,
        prompt: str,
        options: Mapping[str, str],
        default: str = "",
        secret: bool = False,
        prose_means: str = "",
    ) -> str:
        """Offers options, as ids with their labels, and gives the id chosen. A single one is taken unasked.

        With `prose_means`, a sentence typed here chooses that id, and answers the next question.
        """
        ids = [name for name, label in options.items() if label not in self.trackers.veiled] or list(options)
        if len(ids) == 1:
            return ids[0]
        labels = [self._veils.masked(options[name]) for name in ids]
        question = Question("choose", prompt, labels, str(ids.index(default or ids[0]) + 1), secret)
        if prose_means and prose_means in ids:
            question = question._replace(prose_means=str(ids.index(prose_means) + 1))
        chosen = self._answer(key, question, None, lambda number: ids[int(number) - 1])
        if chosen not in options:
            raise Diverged
        return chosen

    def put(self, key: str, question: Question, hold: bool) -> Step:
        """Asks the player, running any tools that they call for on the way. The answer is not saved."""
        return self._replay.put(key, question, hold)

    def _answer(self, key: str, question: Question, kept: str | None, stored: Callable[[str], str] = str) -> str:
        prompt = self._veils.masked(question.prompt)
        question = question._replace(prompt=prompt, blank_line_ends=self._around.blank_line_ends)
        step = self._answers.take(key, question, kept, stored)
        is_passage = question.kind == "write"
        self.skipped = step.passed_over == "skip"
        self.veiled = step.passed_over == "veil" or (is_passage and is_private(step.value))
        self.passed_over = self.skipped or self.veiled
        self.has_words = bool(step.value)
        if not is_passage:
            return str(step.value)
        return "" if self.veiled else prose_of(step.value)

    # Chance

    def roll(
        self,
        key: str,
        notation: str,
        label: str = "",
        meaning: Callable[[Roll], str] = lambda roll: "",
        pictured: bool = True,
    ) -> Roll:
        def throw(key: str) -> Roll:
            return dice.roll(notation, self._chance.dice(key, label))

        roll = self._replay.once(key, Roll, throw, lambda roll: roll.in_lonelog)
        if pictured:
            self.show(Dice(roll.dice))
        self.record(roll.line(meaning(roll), label))
        return roll

    def count_dice(self, key: str, faces: range, count: int, wanted: Sequence[int], label: str) -> int:
        """How many of a pool show a wanted face. A player with their own dice is asked for that number alone."""

        def throw(key: str) -> tuple[int, list[int]]:
            return self._chance.count(key, faces, count, wanted, label)

        die = die_name(faces)
        found, showing = self._replay.once(key, tuple[int, list[int]], throw, lambda result: f"{count}{die}")
        if showing:  # The rest of a large pool would fill the screen.
            self.show(Dice([dice.Die(die, face) for face in showing]))
        return found

    def roll_hidden(self, key: str, notation: str) -> Roll:
        """A roll that is neither shown nor journaled, and so is never made by hand."""
        return self._replay.once(key, Roll, lambda key: dice.roll(notation, self._chance.luck(key)))

    def consult(self, key: str, tool: Callable[[Source, Chance], Result]) -> Result:
        """Journals the answer of one of the oracle's tools."""
        return self._consult(key, lambda key: tool(self._chance.dice(key), self._chance.luck(key)))

    def consult_choosing(self, key: str, tool: Callable[[Source, Callable[[str, list[str]], str]], Result]) -> Result:
        """Consults a tool that may ask the player to choose. Only its answer is saved, so a replay never asks."""

        def choose(key: str, prompt: str, options: list[str]) -> str:
            number = self._replay.ask_at_the_table(key, Question("choose", prompt, options, "1"))
            return options[int(number or 1) - 1]

        return self._consult(key, lambda key: tool(self._chance.dice(key), partial(choose, key)))

    def _consult(self, key: str, make: Callable[[str], Result]) -> Result:
        result = self._replay.once(
            key, Result, lambda key: make(key)._replace(data={}), lambda _: wording("that_result")
        )
        if result.dice:
            self.show(Dice(result.dice))
        self.record(*result.lines)
        return result

    def deal(self, key: str, wanted: Request, gone: Collection[str] = (), this_deck_only: bool = False) -> list[str]:
        """Draws cards, and gives their codes. A player who rolls their own dice is asked for their own cards too."""

        def deal(key: str) -> list[str]:
            if self.physical_dice:
                typed = self._replay.ask_at_the_table(key, cards_question(wanted, this_deck_only))
                if typed:
                    return read_cards(typed, wanted)[1]
            return cards.deal(wanted, self._chance.luck(key), gone, self.limits)

        return self._replay.once(key, list[str], deal, lambda codes: "draw")

    def draw(self, key: str, entries: Sequence[content.Entry], /, **slots: object) -> str:
        """A line with its slots filled, which has not come up in this story while any other is left."""
        text = self._replay.once(key, str, lambda key: self._fresh(key, entries), lambda text: "draw")
        self.trackers.used.append(fingerprint(text))
        return self.veilable(fill(text, slots))

    def pick(self, key: str, entries: Sequence[T]) -> T:
        """Draws as `draw` does, from entries with more to them than a line. Each has an `id` or a `text`."""
        name = self._replay.once(key, str, lambda key: self._fresh(key, entries), lambda name: "draw")
        self.trackers.used.append(fingerprint(name))
        for entry in entries:
            if identity(entry) == name:
                return entry
        raise Diverged

    def _fresh(self, key: str, entries: Sequence[Any]) -> str:
        allowed = self.within_limits(entries)
        if not allowed:
            return wording("passed_over")
        return self._chance.one_of(key, freshest(allowed, self.trackers.used, self._around.told_before()))

    def within_limits(self, entries: Sequence[T]) -> list[T]:
        return content.allowed(entries, self.limits)

    def unused(self, entries: Sequence[T]) -> list[T]:
        """The entries that are within the player's limits and have not yet come up."""
        used = set(self.trackers.used)
        return [e for e in self.within_limits(entries) if fingerprint(identity(e)) not in used]

    def veilable(self, text: str) -> str:
        """Marks drawn text: if it is veiled, later quotations of it are veiled too."""
        self._veils.note_drawn(text)
        return text

    def below(self, key: str, limit: int) -> int:
        """A number below the limit, for a decision of the program's own with no die on the table."""
        return self._replay.once(key, int, lambda key: self._chance.luck(key).below(limit))

    def remember(self, key: str, shape: type[T], find: Callable[[Chance], T], rerollable: bool = False) -> T:
        """Something from outside the story, looked up once and then saved with it."""
        rolled = "draw" if rerollable else ""
        return self._replay.once(key, shape, lambda key: find(self._chance.luck(key)), lambda found: rolled)

    # Other journals

    def recall(self, key: str, count: int, closing: bool = False) -> list[Memory]:
        find = self._around.past.closing_answers if closing else self._around.recall
        memories = self.remember(key, list[Memory], lambda luck: find(count, luck), rerollable=True)
        for memory in memories:
            self.cite(memory.text, memory.source)
        return memories

    def keepsakes(self, key: str, game: str = "") -> list[Keepsake]:
        keepsakes = self.remember(key, list[Keepsake], lambda luck: self._around.past.keepsakes(game))
        for keepsake in keepsakes:
            self.cite(keepsake.text, keepsake.source)
        return keepsakes

    def cite(self, words: str, source: str) -> None:
        """Says where some words are from, so that any line which quotes them can record it."""
        if source:
            self.trackers.sources[words] = source

    def unseal(self, key: str) -> list[Keepsake]:
        """The journey's question, if one is sealed."""
        return self.remember(key, list[Keepsake], lambda luck: self._around.past.sealed_question())

    def leave_keepsake(self, label: str, words: str) -> None:
        self._tell(Narration(words, label_for(label)))

    # Time

    def today(self) -> date:
        return self.remember("today", date, lambda luck: self._around.today())

    def wait(self, days: int) -> None:
        """Makes the story wait, once this scene is over, until so many days from now."""
        self.ending = ("waiting", self.today() + timedelta(days))

    def end(self) -> None:
        self.ending = ("finished", None)

    def rest(self) -> None:
        """Closes the story once this scene is over, in such a way that it can be taken up again."""
        self.is_resting = True

    def _tell(self, block: Block) -> None:
        self._log.write(block)
        self._log.show(block)
