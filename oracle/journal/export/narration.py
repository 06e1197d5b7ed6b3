"""Chooses the sentences of a game's narration that the player's words cannot be followed without."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from oracle.journal.export import phrases
from oracle.journal.format.blocks import Block, Mechanics, Narration, Passage
from oracle.journal.quotations import is_keepsake
from oracle.text import count_words, excerpt

_RESTATING_RUN = 4
_LONGEST_REQUOTATION = 60
_WISH = re.compile(r"(?=.*\b[Ww]ish).*?(“[^“”]*[.!?…]”)")


class _Held(NamedTuple):
    """A paragraph that waits to see whether the next passage needs it."""

    label: str
    sentences: list[str]
    chosen: set[int]


class Narrator:
    """Goes through one journal in order, and remembers what its reader has been told."""

    def __init__(self, blocks: list[Block], is_fiction: bool, has_prompts: bool, keepsakes: Collection[str]) -> None:
        self._blocks = blocks
        self._is_fiction = is_fiction
        self._has_prompts = has_prompts
        self._keepsakes = set(keepsakes) - {phrases.bare_words(block.text) for block in blocks if is_keepsake(block)}
        self._told: list[str] = []
        self._held: list[_Held] = []
        self._scene_starts_at = 0
        self._has_announced = False
        """Whether the last paragraph ended with a colon, so that a quotation after it is the player's."""
        self._keepsakes_in_hand: list[Narration] = []
        self._topics: set[str] = set()
        self._topics_from = 0

    def hear(self, text: str) -> None:
        """Notes words that the book has."""
        self._told.append(phrases.bare_words(text))

    def has_told(self, words: str) -> bool:
        """Whether the book has had these words already. They may have been cut at either end."""
        stretch = phrases.bare_words(max(words.split("…"), key=len))
        if not stretch.strip():
            return False
        return any(stretch in told for told in self._told)

    def gives_back_a_keepsake(self, narration: Narration) -> bool:
        """Whether it quotes one that closes another chapter."""
        return any(phrases.bare_words(quoted) in self._keepsakes for quoted in phrases.quotations(narration.text))

    def turn_to_a_new_scene(self) -> None:
        self._scene_starts_at = len(self._held)

    def in_full(self, narration: Narration) -> list[Narration]:
        """For where the player wrote nothing. Only what it says over again is cut."""
        kept = self.lead_in("", "")
        quoted = phrases.whole_quotation(narration.text)
        if not self._has_prompts:
            self.hold(narration, is_premise=False)
            return kept + self.lead_in("", "")
        if quoted and self.has_told(quoted):
            return kept
        shortened = Narration(self.shortened(narration.text), narration.label)
        self.hear(narration.text)
        return [*kept, shortened]

    def shortened(self, text: str) -> str:
        """With only the opening of any long passage that it quotes again."""
        for quoted in phrases.quotations(text):
            if len(quoted) > _LONGEST_REQUOTATION and self.has_told(quoted):
                opening = excerpt(quoted, _LONGEST_REQUOTATION).rstrip(".…")
                text = text.replace(quoted, f"{opening}…")
        return text

    def hold(self, narration: Narration, is_premise: bool) -> None:
        """Takes a paragraph from a place where the player wrote too."""
        label, text = narration.label, narration.text
        is_announced, self._has_announced = self._has_announced, text.endswith(":")
        if self._is_fiction and (wish := _WISH.fullmatch(text)):
            if self._is_new(wish[1]):
                self._held.append(_Held("", [wish[1]], {0}))
        elif (label or is_announced) and (quoted := phrases.whole_quotation(text)):
            if self._is_new(quoted) and quoted not in self._chosen_text():
                self._held.append(_Held(label, [text], {0}))
        elif self._has_prompts:
            sentences = [each for each in phrases.sentences(text) if not self._requotes(each)]
            is_whole = label.endswith("you wrote") or (is_premise and not self._restates_the_rules(text))
            self._held.append(_Held(label, sentences, set(range(len(sentences))) if is_whole else set()))

    def set_aside(self, narration: Narration) -> None:
        """Takes a paragraph that gives back keepsakes, in case a question asks about "these"."""
        if self._has_prompts and not narration.label:
            self._keepsakes_in_hand.append(narration)

    def lead_in(self, question: str, passage: str) -> list[Narration]:
        """What must go before a question and its answer, out of all that is held. The rest is let go."""
        kept = self._keepsakes_in_hand if " these " in phrases.bare_words(question) else []
        self._keepsakes_in_hand = []
        if not self._held:
            return kept
        if not self._is_fiction:
            self._choose_short_answers(question)
        if passage:
            self._choose_introduction(question, passage)
        needed = []
        for label, sentences, chosen in self._held:
            text = " ".join(sentences[at] for at in sorted(chosen))
            if text not in question:
                needed.append(Narration(text, label))
                self.hear(text)
        self._held, self._scene_starts_at = [], 0
        return needed + kept

    def _choose_short_answers(self, question: str) -> None:
        """A game keeps a short answer only inside its own sentence, so that sentence stays, once."""
        seen = phrases.bare_words(f"{question} {self._chosen_text()}")
        for _, sentences, chosen in self._held:
            for at, sentence in enumerate(sentences):
                answers = (quoted for quoted in phrases.quoted_answers(sentence) if self._is_new(quoted))
                if any(phrases.bare_words(quoted) not in seen for quoted in answers):
                    chosen.add(at)
                    seen += phrases.bare_words(sentence)

    def _choose_introduction(self, question: str, passage: str) -> None:
        """The one sentence that brings in most of what the question and answer take as known."""
        known = self._known_topics() | phrases.topics(self._chosen_text())
        new = phrases.topics(f"{question} {passage}") - known
        assumed = new & (phrases.taken_as_known(question) | phrases.taken_as_known(passage))
        best, most = None, 2 if self._is_fiction else 1
        for held in self._held:
            for at, sentence in enumerate(held.sentences):
                topics = phrases.topics(sentence)
                weight = len(topics & new) + len(topics & assumed)
                if topics & assumed and weight > most and not self._restates_the_rules(sentence):
                    best, most = (held, at), weight
        if best:
            held, at = best
            held.chosen.add(at)
            while at and not self._is_fiction and phrases.follows_on(held.sentences[at]):
                at -= 1
                held.chosen.add(at)
        elif phrases.points_back(question) and not self._chosen_text():
            here = self._held[self._scene_starts_at :]
            openings = [held for held in here if held.sentences and not phrases.follows_on(held.sentences[0])]
            if openings:
                asked = phrases.topics(question)
                max(openings, key=lambda held: len(asked & phrases.topics(held.sentences[0]))).chosen.add(0)

    def _chosen_text(self) -> str:
        return " ".join(held.sentences[at] for held in self._held for at in held.chosen)

    def _known_topics(self) -> set[str]:
        self._topics |= phrases.topics(" ".join(self._told[self._topics_from :]))
        self._topics_from = len(self._told)
        return self._topics

    def _is_new(self, quoted: str) -> bool:
        return not self.has_told(quoted) and not self._is_in_a_passage(quoted)

    def _requotes(self, sentence: str) -> bool:
        return any(phrases.is_long(quoted) and not self._is_new(quoted) for quoted in phrases.quotations(sentence))

    def _is_in_a_passage(self, quoted: str) -> bool:
        words = phrases.bare_words(quoted)
        return count_words(quoted) > 1 and words in self._passages

    def _restates_the_rules(self, sentence: str) -> bool:
        """A character sheet or a formula opening says in a sentence what a line of mechanics says too."""
        return self._is_fiction and not self._mechanics.isdisjoint(phrases.runs(sentence, _RESTATING_RUN))

    @cached_property
    def _passages(self) -> str:
        return "|".join(phrases.bare_words(block.text) for block in self._blocks if isinstance(block, Passage))

    @cached_property
    def _mechanics(self) -> set[tuple[str, ...]]:
        lines = (line for block in self._blocks if isinstance(block, Mechanics) for line in block.lines)
        return {run for line in lines for run in phrases.runs(line, _RESTATING_RUN)}
