"""Takes one step of a ruleset."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from oracle.chance.dice import Roll
from oracle.chance.notation import MOST_DICE
from oracle.errors import OracleError
from oracle.games import keepsake
from oracle.games.ruleset import deal
from oracle.games.ruleset.card_words import meant_by
from oracle.games.ruleset.expressions import bounded, evaluate, render, shown
from oracle.games.ruleset.format import Effects, Option, Ruleset, RulesetRow, RulesetStep, Value
from oracle.games.ruleset.past import from_the_past
from oracle.games.ruleset.progress import Fault, Progress, functions_of
from oracle.games.ruleset.row_lookup import rows_for_card, stops_from
from oracle.games.ruleset.wording import ruleset_wording
from oracle.play.guide import Guide
from oracle.play.player import Clear
from oracle.play.wording import wording
from oracle.text import bare, capital, excerpt, fingerprint, one_line


class _NamedRow(NamedTuple):
    """A row, under the name by which the Guide remembers that it has come up."""

    id: str
    text: str
    themes: list[str]
    row: RulesetRow


@contextmanager
def _as_fault() -> Iterator[None]:
    """What would be a player's slip at the prompt is the ruleset's here, and stops the game."""
    try:
        yield
    except OracleError as error:
        raise Fault(error) from error


class StepRunner:
    """Takes the step that a story has come to, and moves its progress on."""

    def __init__(self, game: str, ruleset: Ruleset, state: Progress, guide: Guide) -> None:
        self._game = game
        self._ruleset = ruleset
        self._state = state
        self._guide = guide
        self._values = state.values
        self._functions = functions_of(guide.trackers, ruleset.deck)
        self._has_asked = False
        self._step: RulesetStep = ruleset.steps[state.at]

    def take(self) -> bool:
        """Returns whether it is time for a checkpoint."""
        step, state, guide = self._step, self._state, self._guide
        state.steps_taken += 1
        if not self._holds(step.when):
            state.at += 1
            return False
        self._open()
        branch = self._act() or Effects()
        if step.add:
            self._store(step.add, [*self._list(step.add), self._values[step.name]])
        self._apply(step)
        if record := self._text(step.record):
            guide.record(*(f"=> {line}" for line in record.splitlines() if line.strip()))
        if step.wait:
            guide.wait(step.wait)
        state.at = self._following(branch)
        return self._has_asked or bool(step.wait)

    def _following(self, branch: Effects) -> int:
        """The place of the next step. A row's or an option's `next` wins over the step's own `end` and `next`."""
        ids = [step.id for step in self._ruleset.steps]
        if branch.next:
            return ids.index(branch.next)
        if self._step.end:
            return len(ids)
        if self._step.next:
            return ids.index(self._step.next)
        return self._state.at + 1

    def _open(self) -> None:
        step, guide = self._step, self._guide
        if step.clear:
            guide.show(Clear())
        if title := self._text(step.scene):
            self._state.scenes += 1
            guide.scene(title, self._state.scenes)
        label_is_for_the_action = step.roll or step.pool or step.keep
        guide.say(self._text(step.say), "" if label_is_for_the_action else self._text(step.label))
        if hint := self._text(step.hint):
            guide.hint(hint)

    def _act(self) -> Effects | None:
        """Does the step's action, and gives the row or option that it led to."""
        step, guide = self._step, self._guide
        if step.write or step.ask:
            self._ask_for_words()
        elif step.choose:
            return self._choose()
        elif step.strike:
            self._strike()
        elif step.roll:
            return self._roll()
        elif step.pool:
            self._pool()
        elif step.deal:
            return self._deal()
        elif step.turn_to:
            return self._turn_to()
        elif step.draw:
            return self._draw(self._ruleset.rows(step), step.name)
        elif step.reveal and (rolls := self._state.hidden.pop(step.reveal, [])):
            guide.record(*rolls)
        elif step.keep:
            self._has_asked = True
            label, words = self._text(step.label), self._text(step.keep)
            self._store(step.name, keepsake.keep(guide, step.id, self._game, label, words))
        elif step.actions and not step.reveal:
            for suffix, value in from_the_past(step, guide).items():
                self._store(step.name + suffix, value)
        return None

    def _ask_for_words(self) -> None:
        step, limit = self._step, self._number("words", self._step.words)
        default = self._text(step.default)
        self._has_asked = True
        if step.write:
            words = self._guide.write(step.id, self._text(step.write), limit) or default
        else:
            words = bare(self._guide.ask(step.id, self._text(step.ask), default, limit, kept=not step.quiet))
        self._store(step.name, words)
        self._store(f"{step.name}_typed", words not in ("", default, bare(default)))

    def _choose(self) -> Effects | None:
        step = self._step
        items = self._list(step.from_list) if step.from_list else []
        labels = {str(at): shown(item) or "…" for at, item in enumerate(items)}
        for at, option in enumerate(step.choices):
            if self._holds(option.when):
                labels[str(at)] = self._text(option.text)
        if not labels:
            raise Fault("there is nothing to choose from. Give the step a `when`.")
        self._has_asked = len(labels) > 1
        chosen = self._guide.choose(step.id, self._text(step.choose), labels)
        self._store(step.name, items[int(chosen)] if items else labels[chosen])
        self._store(f"{step.name}_index", int(chosen))
        if not step.quiet:
            self._guide.record(f"@ {labels[chosen]}")
        if items:
            return None
        return self._apply(step.choices[int(chosen)])

    def _strike(self) -> None:
        step, guide = self._step, self._guide
        # A blank answer takes up no room, so that it cannot be given up in place of something real.
        items = [item for item in self._list(step.from_list) if item != ""]
        room = len(items) - 1 if step.limit == "" else self._number("limit", step.limit)
        struck = []
        while len(items) > max(0, room):
            self._store(step.from_list, items)
            if len(items) > 1:
                self._has_asked = True
            labels = {str(at): excerpt(shown(item)) for at, item in enumerate(items)}
            chosen = guide.choose(step.id, self._text(step.strike), labels)
            struck.append(items.pop(int(chosen)))
            guide.record(ruleset_wording("struck", item=labels[chosen]))
        self._store(step.from_list, items)
        self._store(step.name, shown(struck))

    def _pool(self) -> None:
        step, count, lost = self._step, self._number("pool", self._step.pool), 0
        if count > MOST_DICE:
            raise Fault(f"a pool can have {MOST_DICE:,} dice at most.")
        if count > 0:
            label = one_line(self._text(step.label)) or capital(step.pool.replace("_", " "))
            lost = self._guide.count_dice(step.id, step.pool_faces, count, step.losing_faces, label)
            dice = f"{label} {count}d{len(step.pool_faces)}"
            self._guide.record(ruleset_wording("pool", dice=dice, lost=lost, left=count - lost))
        self._store(step.pool, max(0, count - lost))
        self._store(step.name, lost)

    def _deal(self) -> Effects | None:
        step = self._step
        for suffix, value in deal.deal(step.id, step.deal, self._state, self._guide).items():
            self._store(step.name + suffix, value)
        return self._draw_for_card(self._state.last_card) if step.table else None

    def _draw_for_card(self, code: str) -> Effects:
        rows = rows_for_card(self._ruleset.rows(self._step), code, self._ruleset.deck)
        if not rows:
            raise Fault(f"table “{self._step.table}” has no row for {shown(self._values[self._step.name])}.")
        return self._draw(rows, f"{self._step.name}_text")

    def _turn_to(self) -> Effects:
        step, rows = self._step, self._ruleset.rows(self._step)
        if rows[0].card == "":
            return self._visit(rows, self._number("turn_to", step.turn_to))
        card = shown(self._value(step.turn_to))
        with _as_fault():
            codes = meant_by(card, self._ruleset.deck)
        self._store(step.name, card)
        return self._draw_for_card(min(codes))  # Upright, unless the name says that it is reversed.

    def _visit(self, rows: list[RulesetRow], number: int) -> Effects:
        step, guide = self._step, self._guide
        visited = self._state.visited.setdefault(step.table, [])
        stops = list(stops_from(rows, number))
        unseen = (stop for stop in stops if stop.at not in visited and guide.within_limits([stop.row]))
        stop = next(unseen, stops[-1])
        if stop.at not in visited:
            visited.append(stop.at)
        if stop.number != stops[0].number:
            guide.record(ruleset_wording("used_up", number=stops[0].number))
        is_return = stop.visit > 1
        guide.record(ruleset_wording("turned_again" if is_return else "turned", number=stop.number, visit=stop.visit))
        self._store(step.name, stop.number)
        self._store(f"{step.name}_visit", stop.visit)
        self._store(f"{step.name}_last", stop.number == stops[-1].number)
        return self._give(stop.row, f"{step.name}_text")

    def _roll(self) -> Effects | None:
        step, label = self._step, self._text(self._step.label)

        def meaning(roll: Roll) -> str:
            self._store(step.name, roll.total)
            self._store(f"{step.name}_faces", roll.faces)
            return self._text(next((row.means for row in self._rows_for(roll) if row.means), step.means))

        with _as_fault():
            if step.hidden:
                roll = self._guide.roll_hidden(step.id, self._text(step.roll))
                self._state.hidden.setdefault(step.id, []).append(roll.line(meaning(roll), label))
            else:
                roll = self._guide.roll(step.id, self._text(step.roll), label, meaning)
        return self._draw(self._rows_for(roll), f"{step.name}_text") if step.table else None

    def _rows_for(self, roll: Roll) -> list[RulesetRow]:
        spans = ((row, row.span) for row in self._ruleset.rows(self._step))
        rows = [row for row, span in spans if span and span[0] <= roll.total <= span[1]]
        if self._step.table and not rows:
            raise Fault(f"table “{self._step.table}” has no row for {roll.total}.")
        return rows

    def _draw(self, rows: list[RulesetRow], name: str) -> Effects:
        guide, key = self._guide, f"{self._step.id}.row"
        if not guide.within_limits(rows):
            return self._give(rows[guide.below(key, len(rows))], name)
        entries = [_NamedRow(self._name_of(row), row.text, row.themes, row) for row in rows]
        return self._give(guide.pick(key, entries).row, name)

    def _name_of(self, row: RulesetRow) -> str:
        if not self._state.tables_apart:
            return row.text
        # Rows that read alike are still different rows if they do different things.
        written = [row.text, row.roll, row.card, row.themes, row.set, row.phrase, row.next, row.shuffle]
        return f"{self._step.draw or self._step.table}/{fingerprint(msgspec.json.encode(written))}"

    def _give(self, row: RulesetRow, name: str) -> Effects:
        """A row that is behind the player's lines still steers the game, and its words are withheld."""
        guide = self._guide
        within_limits = guide.within_limits([row])
        self._apply(row)
        self._store(name, self._text(row.text))
        for worded in (name, *row.phrase):
            if within_limits:
                self._store(worded, guide.veilable(shown(self._values[worded])))
            else:
                self._store(worded, wording("passed_over"))
        return row

    def _apply(self, effects: Option | RulesetRow | RulesetStep) -> Effects:
        for name, value in effects.set.items():
            self._store(name, self._value(value) if isinstance(value, str) else value)
        for name, template in effects.phrase.items():
            self._store(name, self._text(template))
        cards = self._state.last_card if effects.shuffle is True else self._text(effects.shuffle or "")
        if cards:
            with _as_fault():
                deal.shuffle_back(cards, self._ruleset.deck, self._guide)
        return effects

    def _store(self, name: str, value: object) -> None:
        try:
            self._values[name] = bounded(value)
        except ValueError as error:
            raise Fault(f"{error}.") from error

    def _list(self, expression: str) -> list[bool | int | str]:
        items = self._value(expression)
        if not isinstance(items, list):
            raise Fault(f"“{expression}” is not a list.")
        return items

    def _number(self, key: str, expression: str | int) -> int:
        number = self._value(str(expression))
        if not isinstance(number, int):
            raise Fault(f"`{key}` must be a number.")
        return int(number)

    def _holds(self, condition: str) -> bool:
        return not condition or bool(self._value(condition))

    def _value(self, expression: str) -> Value:
        with _as_fault():
            return evaluate(expression, self._values, self._functions)

    def _text(self, template: str) -> str:
        with _as_fault():
            return render(template, self._values, self._functions)
