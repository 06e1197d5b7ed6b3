"""Finds the expressions that can never be worked out, because they mix numbers, text and lists."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from oracle.errors import OracleError
from oracle.games.ruleset.check import place_of
from oracle.games.ruleset.check_tables import unknown_cards
from oracle.games.ruleset.expressions import ANSWER_IS_TEXT, slots_in, tree_of
from oracle.games.ruleset.format import Ruleset, RulesetStep, Value

Kinds = frozenset[str]
"""All that an expression might come to. A true or false counts as a number."""
NUMBER, TEXT, LIST, NESTED = (frozenset([kind]) for kind in ("a number", "text", "a list", "a list of lists"))
ITEM, LISTS = NUMBER | TEXT, LIST | NESTED
MANY, ANY = TEXT | LISTS, NUMBER | TEXT | LISTS

# What each function takes, how many of those it cannot do without, and what it gives.
_FUNCTIONS: dict[str, tuple[list[Kinds], int, Kinds]] = {
    "len": ([MANY], 1, NUMBER),
    "abs": ([NUMBER], 1, NUMBER),
    "sum": ([MANY], 1, NUMBER),
    "drawn": ([ITEM], 0, NUMBER),
    "spell": ([NUMBER], 1, TEXT),
    "plural": ([NUMBER, TEXT, ANY], 2, TEXT),
    "without": ([MANY, ANY], 2, LIST),
    "put": ([MANY, NUMBER, ANY], 3, LIST),
    **dict.fromkeys(("count", "index"), ([MANY, ANY], 2, NUMBER)),
    **dict.fromkeys(("words", "number"), ([ANY], 1, NUMBER)),
    **dict.fromkeys(("quote", "quoted", "last_words", "yours", "bare", "cap"), ([ANY], 1, TEXT)),
}
_RESULTS = {
    **dict.fromkeys(("_index", "_number", "_reversed", "_left", "_visit", "_last", "_typed"), NUMBER),
    **dict.fromkeys(("_faces", "_dates", "_titles", "_questions", "_labels"), LIST),
    **dict.fromkeys(("roll", "pool"), NUMBER),
    **dict.fromkeys(("recall", "keepsakes"), LIST),
    **dict.fromkeys(("choose", "turn_to"), ITEM),
}


def mixed_kinds(ruleset: Ruleset) -> Iterator[str]:
    """For a ruleset that has no other problem. It looks at every step, however seldom play would reach it."""
    known = _kinds_of_values(ruleset)
    wanted = [("`status`", slot, ITEM | LIST) for slot in slots_in(ruleset.status)]
    for at, step in enumerate(ruleset.steps):
        wanted += [(place_of(at, step.id), *expression) for expression in _expressions(ruleset, step)]
    for place, expression, kinds in dict.fromkeys(wanted):
        try:
            _need(tree_of(expression), kinds, known)
        except OracleError as error:
            yield f"{place}: {error}"
        yield from (f"{place}: {problem}" for problem in _uncountable(tree_of(expression), ruleset.deck))


def _uncountable(tree: ast.expr, deck: str) -> Iterator[str]:
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "drawn":
            if deck:
                words = [str(given.value) for given in call.args if isinstance(given, ast.Constant)]
                yield from unknown_cards(words, deck)
            else:
                yield "drawn() needs a deck. Add a step with `deal`."


def _expressions(ruleset: Ruleset, step: RulesetStep) -> Iterator[tuple[str, Kinds]]:
    """Each of the step's expressions, with what it has to come to."""
    rows, effects = ruleset.rows(step), ruleset.effects(step)
    templates = [*step.opening, step.means, step.record, *(row.means for row in rows)]
    templates += [*(row.text for row in rows), *(option.text for option in step.choices)]
    templates += [text for effect in effects for text in (*effect.phrase.values(), str(effect.shuffle))]
    values = [step.when, *(option.when for option in step.choices), *(s for t in templates for s in slots_in(t))]
    values += [value for effect in effects for value in effect.set.values() if isinstance(value, str)]
    by_card = step.turn_to and rows[0].card != ""
    wanted = [(step.from_list, LIST), (step.add, LIST), (step.turn_to, TEXT if by_card else NUMBER)]
    wanted += [(str(number), NUMBER) for number in (step.words, step.limit, step.pool)]
    wanted += [(value, ITEM | LIST) for value in values]
    return ((expression, kinds) for expression, kinds in wanted if expression)


def _kinds_of_values(ruleset: Ruleset) -> dict[str, Kinds]:
    known: dict[str, Kinds] = defaultdict(frozenset)
    assigned: list[tuple[str, Value]] = []
    for name, value in ruleset.values.items():
        known[name] = _kind(value)
    for step in ruleset.steps:
        for name in step.results:
            known[name] |= _RESULTS.get(name.removeprefix(step.name) or step.actions[0], TEXT)
        if step.add not in ruleset.values:
            known[step.add] |= LIST
        for effects in ruleset.effects(step):
            assigned += [*effects.set.items(), *((name, "''") for name in effects.phrase)]
    # One value is set from another, so go round until nothing more is learned.
    before = None
    while before != known:
        before = dict(known)
        for name, value in assigned:
            if isinstance(value, str):
                with suppress(OracleError):
                    known[name] |= _of(tree_of(value), known) - NESTED
            else:
                known[name] |= _kind(value)
    # A value that only a faulty expression sets has been reported there.
    return {name: kinds or ANY for name, kinds in known.items()}


def _kind(value: Value) -> Kinds:
    if isinstance(value, list):
        return LIST
    return TEXT if isinstance(value, str) else NUMBER


def _need(node: ast.expr, wanted: Kinds, known: dict[str, Kinds]) -> Kinds:
    found = _of(node, known)
    if found & wanted:
        return found & wanted
    if found == NESTED and wanted & LIST:
        raise OracleError(f"“{ast.unparse(node)}” is a list of lists, which no value can hold. Use a list for each.")
    mend = ""
    if found == TEXT and wanted == NUMBER:
        mend = ANSWER_IS_TEXT
    elif found == NUMBER and wanted == TEXT:
        mend = " To put a number in a sentence, quote it in braces."
    found_words, wanted_words = (" or ".join(sorted(kinds - NESTED or kinds)) for kinds in (found, wanted))
    raise OracleError(f"“{ast.unparse(node)}” is {found_words}, where {wanted_words} is needed.{mend}")


def _of(node: ast.expr, known: dict[str, Kinds]) -> Kinds:
    match node:
        case ast.Constant(value):
            return TEXT if isinstance(value, str) else NUMBER
        case ast.Name(name):
            return NUMBER if name in ("true", "false") else known[name]
        case ast.List(items):
            kinds = [_need(item, ANY, known) for item in items]
            return NESTED if any(kind <= LISTS for kind in kinds) else LIST
        case ast.BinOp(left, ast.Add(), right):
            return _alike(left, right, ITEM | LIST, known)
        case ast.BinOp(left, _, right):
            return _alike(left, right, NUMBER, known)
        case ast.UnaryOp(sign, operand):
            _need(operand, ANY if isinstance(sign, ast.Not) else NUMBER, known)
        case ast.BoolOp(_, values):
            return frozenset().union(*(_of(value, known) for value in values))
        case ast.IfExp(test, body, orelse):
            _of(test, known)
            return _of(body, known) | _of(orelse, known)
        case ast.Compare(left, signs, others):
            for before, comparison, after in zip([left, *others], signs, others, strict=False):
                _compare(before, comparison, after, known)
        case ast.Subscript(whole, ast.Slice(lower, upper, stride)):
            for end in filter(None, (lower, upper, stride)):
                _need(end, NUMBER, known)
            return _need(whole, MANY, known)
        case ast.Subscript(whole, at):
            _need(at, NUMBER, known)
            return _inside(_need(whole, MANY, known))
        case ast.Call(ast.Name(name), given):
            return _call(name, given, known)
    return NUMBER


def _alike(left: ast.expr, right: ast.expr, allowed: Kinds, known: dict[str, Kinds]) -> Kinds:
    first, second = _need(left, allowed, known), _need(right, allowed, known)
    if first & second:
        return first & second
    # Of text beside a number, it is nearly always the text that was meant to be a number.
    return _need(left, second, known) if second == NUMBER else _need(right, first, known)


def _compare(left: ast.expr, sign: ast.cmpop, right: ast.expr, known: dict[str, Kinds]) -> None:
    if isinstance(sign, ast.In | ast.NotIn):
        _need(left, TEXT if _need(right, MANY, known) == TEXT else ANY, known)
    elif isinstance(sign, ast.Eq | ast.NotEq):
        _of(left, known)
        _of(right, known)
    else:
        _alike(left, right, ANY, known)


def _inside(whole: Kinds) -> Kinds:
    if whole & NESTED:
        return ANY
    return ITEM if whole & LIST else TEXT


def _call(name: str, given: list[ast.expr], known: dict[str, Kinds]) -> Kinds:
    if name in ("min", "max") and len(given) == 1:
        return _inside(_need(given[0], MANY, known))
    if name in ("min", "max") and given:
        return frozenset().union(*(_alike(given[0], other, ANY, known) for other in given[1:]))
    takes, fewest, gives = _FUNCTIONS.get(name, ([], 1, ANY))
    if not fewest <= len(given) <= len(takes):
        raise OracleError(f"{name}() has too {'few' if len(given) < fewest else 'many'} things in its brackets.")
    for node, wanted in zip(given, takes, strict=False):
        _need(node, wanted, known)
    return gives
