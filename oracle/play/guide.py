"""The Guide: all that a game can say, ask, roll and draw."""

import re
from collections import Counter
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
from oracle.play.freshness import freshest, identity
from oracle.play.physical_cards import cards_question
from oracle.play.physical_dice import PhysicalDice
from oracle.play.player import Dice, Notice, Question, Shown
from oracle.play.save import Step, Trackers
from oracle.play.scene_log import Diverged, SceneLog
from oracle.play.surroundings import Surroundings
from oracle.play.wording import wording
from oracle.text import fill, fingerprint

T = TypeVar("T")


class Asks(Protocol):
    """Whoever puts the Guide's questions to the player."""

    def ask(self, key: str, question: Question, guide: "Guide") -> Step:
        """An answer, or a call for a tool."""

    def run_tool(self, step: Step, guide: "Guide", is_live: bool) -> bool:
        """Returns whether it ran, or was refused."""


class Guide:
    """Lives for one pass through one scene. Keys name a step within the scene, and stay the same in every release."""

    def __init__(self, log: SceneLog, asker: Asks, around: Surroundings, state: Any) -> None:
        self._log = log
        self._asker = asker
        self._around = around
        self._keys: Counter[str] = Counter()
        self._drawn: list[str] = []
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
        log.cited = lambda text: with_citations(text, self.trackers.sources, around.past.own_entries)

    # Telling

    def part(self, title: str) -> None:
        self._tell(Heading("part", self._masked(title)))

    def scene(self, title: str, number: int = 0) -> None:
        self._tell(Heading("scene", self._masked(title), number))

    def say(self, text: str, label: str = "") -> None:
        for paragraph in filter(str.strip, self._masked(text).split("\n\n")):
            self._tell(Narration(paragraph.strip(), label.strip()))
            label = ""

    def say_for_the_record(self, text: str) -> None:
        """Narration for the journal alone, when the screen has just said as much."""
        if text.strip():
            self._log.write(Narration(self._masked(text).strip()))

    def say_off_the_record(self, text: str, label: str) -> None:
        """Narration for the screen alone."""
        self.show(Narration(text, label))

    def credit(self, text: str) -> None:
        """For the journal alone: on screen, the game's card has said it."""
        self._log.write(Mechanics((f"({text})",)))

    def record(self, *lonelog: str) -> None:
        self._tell(Mechanics(tuple(map(self._masked, lonelog))))

    def entitle(self, title: str) -> None:
        """Names the story, for its book."""
        self.record(title_line(title))

    def note(self, words: str) -> None:
        self._log.write(Prompt(self._log.time, wording("note")), Passage(words))

    def hint(self, text: str) -> None:
        self.show(Notice(self._masked(text)))

    def show(self, item: Shown) -> None:
        """For the screen alone."""
        self._log.show(item)

    # Asking

    def write(self, key: str, prompt: str, word_limit: int = 0) -> str:
        return self._answer(key, Question("write", prompt, word_limit=word_limit), prompt)

    def write_on(self, key: str, prompt: str, kept_prompt: str = "", asks_oracle: bool = False) -> str:
        """One of a run of passages. A blank one leaves no trace."""
        question = Question("write", prompt, open_ended=True, asks_oracle=asks_oracle, goes_on=not kept_prompt)
        return self._answer(key, question, kept_prompt)

    def ask(self, key: str, prompt: str, default: str = "", word_limit: int = 0, kept: bool = False) -> str:
        """A short answer. Unless it is `kept` in the journal, the game must work it into the story."""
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
        """Takes ids with their labels, and gives an id. A single option is taken without asking.

        With `prose_means`, a sentence typed here chooses that id, and answers the next question.
        """
        ids = [name for name, label in options.items() if label not in self.trackers.veiled] or list(options)
        if len(ids) == 1:
            return ids[0]
        labels = [self._masked(options[name]) for name in ids]
        question = Question("choose", prompt, labels, str(ids.index(default or ids[0]) + 1), secret)
        question = question._replace(
            prose_means=str(ids.index(prose_means) + 1) if prose_means and prose_means in ids else ""
        )
        chosen = self._answer(key, question, None, lambda number: ids[int(number) - 1])
        if chosen not in options:
            raise Diverged
        return chosen

    # Chance

    def roll(
        self,
        key: str,
        notation: str,
        label: str = "",
        meaning: Callable[[Roll], str] = lambda roll: "",
        pictured: bool = True,
    ) -> Roll:
        roll = self._chance(
            key, Roll, lambda key: dice.roll(notation, self._source(key, label)), lambda roll: roll.in_lonelog
        )
        if pictured:
            self.show(Dice(roll.dice))
        self.record(roll.line(meaning(roll), label))
        return roll

    def count_dice(self, key: str, faces: range, count: int, wanted: Sequence[int], label: str) -> int:
        """How many of a pool show a wanted face. A player with their own dice is asked for that number alone."""

        def throw(key: str) -> tuple[int, list[int]]:
            source = self._source(key, label)
            if isinstance(source, PhysicalDice) and (typed := source.count(faces, count, wanted)) is not None:
                return typed, []
            showing = [face for face in self._luck(key).throw(faces, count) if face in wanted]
            return len(showing), showing

        die = die_name(faces)
        found, showing = self._chance(key, tuple[int, list[int]], throw, lambda result: f"{count}{die}")
        if showing:  # The rest of a large pool would fill the screen.
            self.show(Dice([dice.Die(die, face) for face in showing]))
        return found

    def roll_hidden(self, key: str, notation: str) -> Roll:
        """Neither shown nor journaled, and so never rolled by hand."""
        return self._chance(key, Roll, lambda key: dice.roll(notation, self._luck(key)))

    def consult(self, key: str, tool: Callable[[Source, Chance], Result]) -> Result:
        """Journals the answer of one of the oracle's tools."""
        return self._consult(key, lambda key: tool(self._source(key, ""), self._luck(key)))

    def consult_choosing(self, key: str, tool: Callable[[Source, Callable[[str, list[str]], str]], Result]) -> Result:
        """For a tool that may need one of some options chosen. Only its answer is saved, so a replay never asks."""

        def choose(key: str, prompt: str, options: list[str]) -> str:
            return options[int(self._ask_at_the_table(key, Question("choose", prompt, options, "1")) or 1) - 1]

        return self._consult(key, lambda key: tool(self._source(key, ""), partial(choose, key)))

    def _consult(self, key: str, make: Callable[[str], Result]) -> Result:
        result = self._chance(key, Result, lambda key: make(key)._replace(data={}), lambda _: wording("that_result"))
        if result.dice:
            self.show(Dice(result.dice))
        self.record(*result.lines)
        return result

    def deal(self, key: str, wanted: Request, gone: Collection[str] = (), this_deck_only: bool = False) -> list[str]:
        """The codes of cards. A player who rolls their own dice is asked for their own cards too."""

        def deal(key: str) -> list[str]:
            if self.physical_dice and (typed := self._ask_at_the_table(key, cards_question(wanted, this_deck_only))):
                return read_cards(typed, wanted)[1]
            return cards.deal(wanted, self._luck(key), gone, self.limits)

        return self._chance(key, list[str], deal, lambda codes: "draw")

    def draw(self, key: str, entries: Sequence[content.Entry], /, **slots: object) -> str:
        """A line with its slots filled, which has not come up in this story while any other is left."""
        text = self._chance(key, str, lambda key: self._fresh(key, entries), lambda text: "draw")
        self.trackers.used.append(fingerprint(text))
        return self.veilable(fill(text, slots))

    def pick(self, key: str, entries: Sequence[T]) -> T:
        """The same for entries with more to them than a line. Each has an `id` or a `text`."""
        name = self._chance(key, str, lambda key: self._fresh(key, entries), lambda name: "draw")
        self.trackers.used.append(fingerprint(name))
        for entry in entries:
            if identity(entry) == name:
                return entry
        raise Diverged

    def within_limits(self, entries: Sequence[T]) -> list[T]:
        return content.allowed(entries, self.limits)

    def unused(self, entries: Sequence[T]) -> list[T]:
        """The entries that are within the player's limits and have not yet come up."""
        used = set(self.trackers.used)
        return [e for e in self.within_limits(entries) if fingerprint(identity(e)) not in used]

    def veilable(self, text: str) -> str:
        """Marks drawn text: if it is veiled, later quotations of it are veiled too."""
        self._drawn.append(text)
        return text

    def below(self, key: str, limit: int) -> int:
        """A decision of the program's own, with no die on the table."""
        return self._chance(key, int, lambda key: self._luck(key).below(limit))

    def remember(self, key: str, shape: type[T], find: Callable[[Chance], T], rerollable: bool = False) -> T:
        """Something from outside the story, looked up once and then saved with it."""
        return self._chance(key, shape, lambda key: find(self._luck(key)), lambda found: "draw" * rerollable)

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
        """After this scene, the story rests until so many days from now."""
        self.ending = ("waiting", self.today() + timedelta(days))

    def end(self) -> None:
        self.ending = ("finished", None)

    def rest(self) -> None:
        """After this scene, the story is closed but can be taken up again."""
        self.is_resting = True

    # The workings

    def put(self, key: str, question: Question, hold: bool) -> Step:
        """Asks the player, running any tools that they call for on the way."""
        while True:
            self._log.settle(hold)
            step = self._asker.ask(key, question, self)
            if step.kind != "call":
                return step
            self._log.add(step, undoable=True)
            keys = self._keys.copy()
            if not self._asker.run_tool(step, self, is_live=True):
                self._keys = keys  # A replay will never see the refused call.

    def _replayed(self, key: str, kind: str, hold: bool) -> Step | None:
        while True:
            self._log.pass_told(hold)
            step = self._log.replayed(key, kind, "call")
            if not step or step.kind != "call":
                return step
            self._asker.run_tool(step, self, is_live=False)

    def _answer(self, key: str, question: Question, kept: str | None, stored: Callable[[str], str] = str) -> str:
        question = question._replace(prompt=self._masked(question.prompt), blank_line_ends=self._around.blank_line_ends)
        replayed = self._replayed(key, "answer", hold=True)
        step = replayed or self.put(key, question, hold=True)
        if step.passed_over == "veil":
            shown = " ".join([question.prompt, *(b.text for b in self._log.unwritten if isinstance(b, Narration))])
            # A single short word would be veiled wherever else it happened to stand.
            self.trackers.veiled += [text for text in self._drawn if text in shown and (" " in text or len(text) > 11)]
        if replayed:
            self._log.drop_told()
        else:
            words = "" if question.kind == "choose" else step.value
            step.value = stored(step.value or question.default)
            blocks = self._entry(step, question, kept)
            if _makes_story_private(step, question) and not self.is_page:
                blocks.append(Mechanics((wording("private.story_line"),)))
            self._log.answer(step, blocks, words)
        self._drawn = []
        is_hidden = question.kind == "write" and is_private(step.value)
        self.skipped, self.veiled = step.passed_over == "skip", step.passed_over == "veil" or is_hidden
        self.passed_over, self.has_words = self.skipped or self.veiled, bool(step.value)
        if question.kind != "write":
            if _makes_story_private(step, question) and not replayed and not self.is_page:
                self.hint(wording("private.story"))
            return str(step.value)
        return "" if self.veiled else prose_of(step.value)

    def _entry(self, step: Step, question: Question, kept: str | None) -> list[Block]:
        veiled, blank = step.passed_over == "veil", not step.value
        is_unprompted = question.open_ended and (blank or step.passed_over == "skip")
        if veiled or is_unprompted:
            self._log.drop_unwritten()
        if (blank and question.open_ended) or (kept is None and not veiled):
            return []
        prompt = Prompt(self._log.time, "" if veiled or is_unprompted else self._masked(kept or ""), veiled)
        has_words = not blank and kept is not None and not (veiled and step.value == question.default)
        return [prompt, Passage(step.value)] if has_words else [prompt]

    def _chance(
        self, key: str, shape: type[T], make: Callable[[str], T], rolled: Callable[[T], str] | None = None
    ) -> T:
        self._keys[key] += 1
        key = key if self._keys[key] == 1 else f"{key}#{self._keys[key]}"
        if step := self._replayed(key, "chance", hold=False):
            try:
                return msgspec.convert(step.value, shape)
            except msgspec.ValidationError as error:
                raise Diverged from error
        value = make(key)
        self._log.add(Step("chance", key, msgspec.to_builtins(value), rolled=rolled(value) if rolled else ""))
        return value

    def _place(self, key: str) -> tuple[str, int]:
        """Where a step stands in the story, and how often it has been rerolled."""
        place = f"{self._log.scene.number}:{key}"
        return place, self._log.save.rerolls.get(place, 0)

    def _luck(self, key: str) -> Chance:
        # Chance depends on the story's seed and the place alone, so undo and resume cannot change it.
        return Chance("{}/{}/{}".format(self._log.save.seed, *self._place(key)))

    def _source(self, key: str, label: str) -> Source:
        if not self.physical_dice:
            return self._luck(key)
        place = "{}/{}".format(*self._place(key))
        ask = partial(self._ask_at_the_table, key)
        return PhysicalDice(ask, label, self._luck(key), self._log.save.typed_faces, place)

    def _ask_at_the_table(self, key: str, question: Question) -> str:
        self._log.store()  # The dice or cards are out, so whatever called for them must outlast a crash.
        answer = str(self.put(key, question, hold=False).value)
        self._log.keep_draft(key, "")
        return answer

    def _fresh(self, key: str, entries: Sequence[Any]) -> str:
        allowed = self.within_limits(entries)
        if not allowed:
            return wording("passed_over")
        names = freshest(allowed, self.trackers.used, self._around.told_before())
        place, rerolls = self._place(key)
        first = Chance(f"{self._log.save.seed}/{place}").below(len(names))
        return names[(first + rerolls) % len(names)]

    def _tell(self, block: Block) -> None:
        self._log.write(block)
        self._log.show(block)

    def _masked(self, text: str) -> str:
        for veiled in self.trackers.veiled:
            text = re.sub(rf"(?<!\w){re.escape(veiled)}(?!\w)", wording("passed_over"), text, flags=re.I)
        return text


def _makes_story_private(step: Step, question: Question) -> bool:
    """A short answer is worked into the game's own lines, and cannot be taken out of them again."""
    return question.kind == "text" and is_private(step.value)
