"""What `--style story` keeps of a journal: the player's words, and only as much of the game's as they need.

The rules go by a journal's structure and never by a game's sentences, so they hold for journals of any release.
"""

import re
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from oracle import content
from oracle.date_formats import long_date
from oracle.journal.entries import question_of, timed
from oracle.journal.export import phrases
from oracle.journal.export.narration import Narrator
from oracle.journal.export.pieces import Ornament, Piece, Refrain
from oracle.journal.format.blocks import Block, Heading, Mechanics, Narration, Passage, Prompt
from oracle.journal.format.lonelog import card_in
from oracle.journal.library import Journal
from oracle.journal.quotations import is_keepsake
from oracle.journal.titles import title_of
from oracle.text import capital, roman

_SESSION = re.compile(r"The (first|second|third) session(?:: (.*))?")
_SESSIONS = ("first", "second", "third")
_CHARACTER = re.compile(r"\[(?:PC|N):([^|\]]+)")
_TAROT = re.compile(r"M\d+|.+(?:Wa|Cu|Sw|Pe)")


class Section(NamedTuple):
    """A heading, or none at the top of a journal, and the blocks below it, each with its day."""

    heading: Heading | None
    blocks: list[Block]
    days: list[date]

    def has(self, kind: type) -> bool:
        return any(isinstance(block, kind) for block in self.blocks)


def as_story(
    journal: Journal, blocks: list[Block], is_fiction: bool, has_prompts: bool, keepsakes: Collection[str]
) -> list[Piece]:
    """`keepsakes` are the bare words of those that close other chapters, and so need not be given again."""
    narrator = Narrator(blocks, is_fiction, has_prompts, keepsakes)
    return _StoryMaker(journal, blocks, is_fiction, has_prompts, narrator).pieces()


class _StoryMaker:
    def __init__(
        self, journal: Journal, blocks: list[Block], is_fiction: bool, has_prompts: bool, narrator: Narrator
    ) -> None:
        self._journal = journal
        self._is_fiction = is_fiction
        self._has_prompts = has_prompts
        self._scenes = _scenes_of(journal, blocks)
        self._is_written = any(isinstance(block, Passage) for block in blocks)
        self._keepsakes = [block for block in blocks if is_keepsake(block)]
        self._narrator = narrator
        self._kept: list[Piece] = []
        self._waiting: list[Piece] = []
        """Headings and ornaments, which stay only if something comes to stand below them."""
        self._day = journal.front.day
        self._card_names: set[str] = set()
        self._has_sessions = any(isinstance(block, Heading) and _SESSION.fullmatch(block.text) for block in blocks)
        self._is_in_the_epilogues = False
        """There a heading that names one of the cast stays, since it tells who is speaking."""
        lines = (line for block in blocks if isinstance(block, Mechanics) for line in block.lines)
        self._cast = {name for line in lines for name in _CHARACTER.findall(line)}
        self._is_premise_due = not journal.is_page
        """The first paragraph of a game says what it is about."""
        self._day_of_narration = journal.front.day

    def pieces(self) -> list[Piece]:
        for scene, following in zip(self._scenes, [*self._scenes[1:], None], strict=True):
            self._open(scene, following)
            refrain = self._refrain(scene) if following is None else []
            if refrain:
                self._keep(refrain, self._day)
            else:
                self._tell(scene)
                if self._has_sessions and following and _is_the_first_session(following):
                    self._introduce_the_unnamed(scene)
        self._waiting = [piece for piece in self._waiting if self._is_titled_by_the_player(piece)]
        return [*self._kept, *self._waiting, *self._keepsakes]

    def _open(self, scene: Section, following: Section | None) -> None:
        heading = scene.heading
        if not heading:
            return
        has_scenes = bool(following and following.heading and following.heading.kind == "scene")
        if self._is_titled_by_the_player(heading):
            self._waiting.append(Heading(heading.kind, heading.text))
        elif heading.kind == "part" and (has_scenes or _SESSION.fullmatch(heading.text)):
            self._waiting = [Heading("part", _part_title(heading.text))]
            self._is_in_the_epilogues = self._has_sessions and not _SESSION.fullmatch(heading.text)
        elif self._is_in_the_epilogues and heading.text in self._cast:
            self._waiting = [*(piece for piece in self._waiting if _is_a_part(piece)), Heading("scene", heading.text)]
        elif not self._waiting:
            self._waiting.append(Ornament())
        elif self._is_in_the_epilogues and not _is_a_part(self._waiting[-1]):
            self._waiting = [*filter(_is_a_part, self._waiting)] or [Ornament()]
        # In a duel or an errand, the game sets each scene before the player answers. A Requiem leaves that to them.
        if self._is_fiction and not self._has_sessions and scene.blocks:
            told = (block for block in scene.blocks if isinstance(block, Narration | Prompt))
            self._is_premise_due |= isinstance(next(told, None), Narration)
        self._narrator.turn_to_a_new_scene()

    def _is_titled_by_the_player(self, heading: Piece) -> bool:
        """Only in free play and on a day's page does the player give the titles."""
        if not isinstance(heading, Heading):
            return False
        if self._journal.front.game == "free":
            return heading.text != content.Wording("free/game")("untitled_scene")
        return self._journal.is_page or heading.kind == "title"

    def _tell(self, scene: Section) -> None:
        blocks = scene.blocks
        for at, (block, day) in enumerate(zip(blocks, scene.days, strict=True)):
            if isinstance(block, Mechanics):
                self._keep(self._cards_in(block), day)
            elif isinstance(block, Narration) and not is_keepsake(block):
                self._narrate(block, scene, at)
            elif isinstance(block, Passage):
                before = blocks[at - 1] if at else None
                self._answer(question_of(before) if isinstance(before, Prompt) else "", block, day)
        if self._is_fiction or scene is self._scenes[-1]:
            self._keep(self._narrator.lead_in("", ""), self._day_of_narration)

    def _introduce_the_unnamed(self, opening: Section) -> None:
        """After the player's opening comes the game's paragraph about any of the cast whom it has left out."""
        if not self._has_prompts or not opening.has(Passage):
            return
        written = " ".join(block.text for block in opening.blocks if isinstance(block, Passage))
        unnamed = {name for name in self._cast if not any(word in written for word in _capitalised(name))}
        for block, day in zip(opening.blocks, opening.days, strict=True):
            if isinstance(block, Narration):
                named = {name for name in self._cast if name in block.text}
                if named and named <= unnamed and not self._narrator.has_told(block.text):
                    self._narrator.hear(block.text)
                    self._keep([block], day)

    def _narrate(self, narration: Narration, scene: Section, at: int) -> None:
        day, game = scene.days[at], self._journal.front.game
        if narration.label in self._card_names:
            if scene.heading and game == "reading":
                self._waiting = [Heading("scene", f"{scene.heading.text}: {narration.label}")]
        elif game == "reading" and narration.text == title_of(self._journal):
            self._is_premise_due = False
        elif self._stands_in_for_the_player(scene, at):
            self._keep(self._narrator.in_full(narration), day)
            self._is_premise_due = False
        elif self._narrator.gives_back_a_keepsake(narration):
            self._narrator.set_aside(narration)
        else:
            # The Fool's coin turns up on a later day, and that is the whole of its story.
            is_found = game == "fool" and day > self._day_of_narration
            self._narrator.hold(narration, is_premise=self._is_premise_due or is_found)
            self._is_premise_due = False
        self._day_of_narration = day

    def _stands_in_for_the_player(self, scene: Section, at: int) -> bool:
        """Whether some narration is where the player wrote nothing."""
        if self._journal.is_page:
            return False
        if not self._is_written:
            return True
        if not self._is_fiction:
            return scene.has(Prompt) and not scene.has(Passage)
        if not scene.has(Prompt) and not scene.has(Passage):
            # Between the numbered scenes of a session, such a one only reports on the rules.
            heading = scene.heading
            return bool(heading and heading.kind == "scene" and (heading.number or not self._has_sessions))
        asked = [place for place, block in enumerate(scene.blocks) if isinstance(block, Prompt)]
        nearest = [place for place in asked if place < at][-1:] + [place for place in asked if place > at][:1]
        return any(not _is_answered(scene.blocks, place) for place in nearest)

    def _answer(self, question: str, passage: Passage, day: date) -> None:
        if not self._has_prompts or (self._is_fiction and not phrases.leans_on(question, passage.text)):
            question = ""
        words = phrases.bare_words(passage.text)
        if any(words == phrases.bare_words(keepsake.text) for keepsake in self._keepsakes) and words.strip():
            self._keep(self._narrator.lead_in("", ""), day)
            self._narrator.hear(passage.text)
            return
        pieces: list[Piece] = [*self._narrator.lead_in(question, passage.text)]
        if question:
            pieces.append(Prompt("", self._narrator.shortened(question)))
        self._narrator.hear(f"{question} {passage.text}")
        self._keep([*pieces, passage], day)

    def _cards_in(self, mechanics: Mechanics) -> list[Piece]:
        """The cards of a reading are part of what was written about. Those that a game uses as dice are not."""
        if self._is_fiction:
            return []
        is_a_reading = self._journal.is_page or self._journal.front.game == "reading"
        lines = []
        for line in mechanics.lines:
            if (card := card_in(line)) and (is_a_reading or _TAROT.fullmatch(card.code)):
                self._card_names |= {card.name, f"{card.name}, reversed"}
                lines.append(line)
        return [Mechanics(tuple(lines))] if lines else []

    def _refrain(self, scene: Section) -> list[Piece]:
        """A tale that closes by giving back an earlier passage keeps it."""
        told = [block for block in scene.blocks if isinstance(block, Narration) and not is_keepsake(block)]
        if not self._is_fiction or not told or scene.has(Passage):
            return []
        words = phrases.whole_quotation(told[-1].text) or told[-1].text
        if not self._narrator.has_told(words):
            return []
        return [Refrain(words)]

    def _keep(self, pieces: Collection[Piece], day: date) -> None:
        if not pieces:
            return
        first, waiting = next(iter(pieces)), self._waiting
        if waiting and isinstance(waiting[0], Ornament) and (waiting[1:] or not self._needs_an_ornament(first, day)):
            waiting = waiting[1:]
        # A date would break into a tale, so its days are given with its title.
        if day > self._day and not self._is_fiction:
            self._kept.append(Heading("sitting", long_date(day)))
        self._kept += [*waiting, *pieces]
        self._waiting, self._day = [], max(day, self._day)

    def _needs_an_ornament(self, opening: Piece, day: date) -> bool:
        """Nothing more is needed where a question, a date or the player's own heading parts two scenes."""
        if not self._kept or (isinstance(opening, Passage) and re.match(r"#+ ", opening.text)):
            return False
        return self._is_fiction or (isinstance(opening, Passage) and day == self._day)


def _scenes_of(journal: Journal, blocks: list[Block]) -> list[Section]:
    scenes = [Section(None, [], [])]
    for day, _, block in timed(journal, blocks):
        if not isinstance(block, Heading):
            scenes[-1].blocks.append(block)
            scenes[-1].days.append(day)
        elif block.kind != "sitting":
            scenes.append(Section(block, [], []))
    return scenes


def _is_the_first_session(section: Section) -> bool:
    return bool(section.heading and section.heading.text.startswith("The first session"))


def _capitalised(name: str) -> list[str]:
    return [word for word in name.split() if word[0].isupper() and word != "The"]


def _is_a_part(piece: Piece) -> bool:
    return isinstance(piece, Heading) and piece.kind == "part"


def _is_answered(blocks: list[Block], prompt_at: int) -> bool:
    return any(isinstance(block, Passage) for block in blocks[prompt_at + 1 : prompt_at + 2])


def _part_title(heading: str) -> str:
    """A session of play is a numbered part of the tale."""
    session = _SESSION.fullmatch(heading)
    if not session:
        return heading
    numeral = roman(_SESSIONS.index(session[1]) + 1)
    return f"{numeral}. {capital(session[2])}" if session[2] else numeral
