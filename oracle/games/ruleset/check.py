"""Finds what would go wrong in a ruleset, without playing it."""

import keyword
from collections.abc import Iterable, Iterator

from oracle.chance import cards
from oracle.errors import OracleError, nearest
from oracle.games.ruleset.check_tables import unknown_cards, wrong_table
from oracle.games.ruleset.expressions import bounded, names_in, slots_in
from oracle.games.ruleset.format import NAME, Option, Ruleset, RulesetRow, RulesetStep
from oracle.text import listed

_BELONGS_TO = {
    "words": ("write", "ask"),
    "default": ("write", "ask"),
    "quiet": ("ask", "choose"),
    "options": ("choose",),
    "from_list": ("choose", "strike"),
    "limit": ("strike",),
    "sides": ("pool",),
    "lose_on": ("pool",),
    "table": ("roll", "deal", "turn_to"),
    "means": ("roll",),
    "hidden": ("roll",),
    "closing": ("recall",),
    "add": ("write", "ask", "choose", "roll", "draw", "deal", "turn_to", "strike"),
}


def place_of(number: int, step_id: str) -> str:
    return f"step {number + 1}" + (f" (“{step_id}”)" if step_id else "")


def problems(ruleset: Ruleset) -> Iterator[str]:
    steps = ruleset.steps
    if not ruleset.title.strip():
        yield "the header: the title is blank. Give the game a name."
    if ruleset.card is not None and not 0 <= ruleset.card <= 21:
        yield "the header: `card` is a number from 0 to 21. Mend it, or leave it out."
    for name, value in ruleset.values.items():
        try:
            bounded(value)
        except ValueError as error:
            yield f"[values]: “{name}” is too big: {error}."
    everything = set(ruleset.values).union(*map(ruleset.defined_by, steps))
    for name in sorted(everything):
        if not NAME.fullmatch(name) or keyword.iskeyword(name):
            yield f"“{name}” cannot name a value. Use another word, of letters, digits and _ only."
    yield from (f"`status`: {problem}" for problem in _undefined([ruleset.status], [], everything, everything))

    onward = _routes(ruleset)
    reachable = _reached([0], onward)
    backward = {at: {before for before in onward if at in onward[before]} for at in range(len(steps) + 1)}
    can_end = _reached([len(steps)], backward)
    defined = [ruleset.defined_by(step) for step in steps]
    for at, step in enumerate(steps):
        found = [*_wrong_parts(step), *_wrong_links(ruleset, at), *wrong_table(ruleset, step)]
        found += _wrong_cards(ruleset, step)
        if at not in reachable:
            found.append("nothing leads here. Point a `next` at it, or remove it.")
        else:
            earlier = set(ruleset.values).union(*(defined[before] for before in _reached(backward[at], backward)))
            found += _wrong_values(ruleset, step, earlier | {s.add for s in steps}, everything)
        if at == max(reachable - can_end, default=None):
            found.append("from here the game can never end. Give a `next` a `when`, or add a step with `end = true`.")
        yield from (f"{place_of(at, step.id)}: {problem}" for problem in found)


def _routes(ruleset: Ruleset) -> dict[int, set[int]]:
    """The steps that can follow each step. One past the last step is the end."""
    ending = len(ruleset.steps)
    places = {step.id: at for at, step in enumerate(ruleset.steps) if step.id}
    routes: dict[int, set[int]] = {ending: set()}
    for at, step in enumerate(ruleset.steps):
        usual = ending if step.end else places.get(step.next, at + 1)
        branches = [*step.choices, *ruleset.rows(step)]
        routes[at] = {places.get(branch.next, usual) for branch in branches} or {usual}
        if step.when.strip() not in ("", "true"):
            routes[at].add(at + 1)
    return routes


def _reached(starts: Iterable[int], routes: dict[int, set[int]]) -> set[int]:
    reached, frontier = set(starts), set(starts)
    while frontier:
        frontier = set().union(*(routes[at] for at in frontier)) - reached
        reached |= frontier
    return reached


def _wrong_parts(step: RulesetStep) -> Iterator[str]:
    if len(step.actions) > 1:
        yield f"it has {listed(step.actions)}. Give each a step of its own."
    if step.actions and not step.id:
        yield f"a step with `{step.actions[0]}` needs an `id`. Add one."
    if step.choose and bool(step.options) == bool(step.from_list):
        yield "`choose` needs either `options` or `from`. Give it one."
    if step.strike and not NAME.fullmatch(step.from_list):
        yield '`strike` needs the name of a list. Give it one, such as from = "memories".'
    if step.turn_to and not step.table:
        yield "`turn_to` needs a `table` to look in. Name one."
    if step.pool and not NAME.fullmatch(step.pool):
        yield '`pool` names the value that counts the dice. Write pool = "dice", with dice = 20 under [values].'
    if step.pool and not step.losing_faces:
        yield f'`lose_on` is a face or a range from 1 to {len(step.pool_faces)}, such as "1-2".'
    for key, actions in _BELONGS_TO.items():
        if getattr(step, key) and not set(actions) & set(step.actions):
            yield f"`{key.removesuffix('_list')}` goes with {listed(actions, 'or')}. Remove it, or add one of those."


def _wrong_links(ruleset: Ruleset, at: int) -> Iterator[str]:
    step, ids = ruleset.steps[at], [step.id for step in ruleset.steps]
    if step.id and step.id in ids[:at]:
        yield "an earlier step has the same id. Rename one; `as` lets both fill one value."
    for effects in ruleset.effects(step):
        if effects.next and effects.next not in ids:
            yield f"`next` names “{effects.next}”, and no step has that id.{nearest(effects.next, ids) or ' Add it.'}"
    hidden = [other.id for other in ruleset.steps if other.hidden]
    if step.reveal and step.reveal not in hidden:
        yield f"“{step.reveal}” is not the id of a hidden roll.{nearest(step.reveal, hidden) or ' Name one.'}"


def _wrong_cards(ruleset: Ruleset, step: RulesetStep) -> Iterator[str]:
    shuffled = [effects.shuffle for effects in ruleset.effects(step) if effects.shuffle]
    if step.deal and step.deal not in cards.DECKS:
        yield f"`deal` names a deck: {listed(cards.DECKS, 'or')}.{nearest(step.deal, cards.DECKS)}"
    elif step.deal and step.deal != ruleset.deck:
        yield f"a game has one deck, and an earlier step deals from “{ruleset.deck}”. Use the same in both."
    elif shuffled and not ruleset.deck:
        yield "`shuffle` needs a deck. Add a step with `deal`."
    elif ruleset.deck in cards.DECKS:
        yield from unknown_cards([w for w in shuffled if isinstance(w, str) and "{" not in w], ruleset.deck)


def _wrong_values(ruleset: Ruleset, step: RulesetStep, earlier: set[str], everything: set[str]) -> list[str]:
    branches: list[Option | RulesetRow] = [*step.choices, *ruleset.rows(step)]
    conditions = [step.when, step.from_list, str(step.words), *(option.when for option in step.choices)]
    conditions += [step.pool, step.turn_to, str(step.limit)]
    closing = [step.means, step.record, *(branch.text for branch in branches), *(r.means for r in ruleset.rows(step))]
    found = list(_undefined(step.opening, conditions, earlier, everything))
    known = earlier | set(step.results)
    for effects in ruleset.effects(step):
        for name, expression in effects.set.items():
            if isinstance(expression, str):
                found += _undefined([], [expression], known, everything)
            known.add(name)
        found += _undefined(list(effects.phrase.values()), [], known, everything)
        known.update(effects.phrase)
        found += _undefined([str(effects.shuffle)], [], known, everything)
    return [*found, *_undefined(closing, [], known, everything)]


def _undefined(templates: list[str], expressions: list[str], known: set[str], everything: set[str]) -> Iterator[str]:
    try:
        every = [*filter(None, expressions), *(slot for template in templates for slot in slots_in(template))]
        for name in sorted(set().union(*map(names_in, every)) - known):
            if name in everything:
                yield f"“{name}” is used before any step sets it. Give it a first value under [values]."
            else:
                usual_mend = " Add it under [values], or put it in 'single quotes' if it is a word."
                yield f"“{name}” is not defined.{nearest(name, everything) or usual_mend}"
    except OracleError as error:
        yield str(error)
