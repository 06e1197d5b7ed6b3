"""A ruleset's expressions and templates. Only the ruleset's own text is ever evaluated, never a value."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from oracle import text
from oracle.errors import OracleError, nearest
from oracle.games.phrases import as_yours, inside_quotes
from oracle.games.ruleset.format import Scalar, Value

LONGEST_EXPRESSION = 500
LONGEST_TEXT = 20_000
LONGEST_LIST = 500
LARGEST_NUMBER = 10**9
ANSWER_IS_TEXT = " An answer is text: number(answer) makes a number of it."

_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_CONSTANTS = {"true": True, "false": False}


def _without(items: list[Scalar], item: Scalar) -> list[Scalar]:
    rest = list(items)
    if item in rest:
        rest.remove(item)
    return rest


def _put(items: list[Scalar], at: int, item: Scalar) -> list[Scalar]:
    changed = list(items)
    changed[at] = item
    return changed


def _quoted(value: Value) -> str:
    items = value if isinstance(value, list) else [value]
    return text.listed(f"“{inside_quotes(shown(item))}”" for item in items if item != "")


def _first_number(value: Value) -> int:
    found = re.search(r"-?\d{1,9}", shown(value))
    return int(found[0]) if found else 0


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "len": len,
    "min": min,
    "max": max,
    "abs": abs,
    "sum": lambda numbers: sum(numbers),
    "count": lambda items, item: list(items).count(item),
    "index": lambda items, item: list(items).index(item),
    "without": _without,
    "put": _put,
    "words": lambda value: text.count_words(shown(value)),
    "quote": lambda value: text.excerpt(shown(value)),
    "last_words": lambda value: text.closing_words(shown(value), 200),
    "quoted": _quoted,
    "yours": lambda value: as_yours(shown(value)),
    "bare": lambda value: text.bare(text.excerpt(shown(value))),
    "cap": lambda value: text.capital(shown(value)),
    "spell": lambda number: _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number),
    "number": _first_number,
    "plural": text.counted,
    "drawn": lambda words="all": 0,  # With no deck, none are. A story that has one gives its own.
}
Functions = Mapping[str, Callable[..., Any]]


def _arithmetic(operation: Callable[[int, int], int]) -> Callable[[Any, Any], Value]:
    def on_numbers(left: Any, right: Any) -> Value:
        if not (isinstance(left, int) and isinstance(right, int)):
            raise TypeError("it does arithmetic on something that is not a number")
        return bounded(operation(left, right))

    return on_numbers


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: lambda left, right: bounded(left + right),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.floordiv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_SYNTAX = (
    *_OPERATORS,
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp),
    *(ast.Name, ast.Load, ast.Constant, ast.List, ast.Subscript, ast.Slice, ast.Call),
)


def bounded(value: object) -> Value:
    """The value, if it is one that a ruleset may hold."""
    if isinstance(value, list) and len(value) <= LONGEST_LIST and not any(isinstance(v, list) for v in value):
        return value
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, int) and abs(value) <= LARGEST_NUMBER:
        return value
    raise ValueError(f"a value is text, a whole number up to a billion, or a list of up to {LONGEST_LIST} of those")


@cache
def tree_of(expression: str) -> ast.expr:
    if len(expression) > LONGEST_EXPRESSION:
        raise OracleError(f"an expression is over {LONGEST_EXPRESSION} characters. Split it with `set`.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({expression.strip() or '?'}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError) as error:
        raise OracleError(
            f"“{expression}” is not an expression. Compare with ==, and put words in 'single quotes'."
        ) from error
    for node in ast.walk(tree):
        is_odd_constant = isinstance(node, ast.Constant) and type(node.value) not in (int, str, bool)
        if is_odd_constant or not isinstance(node, _SYNTAX):
            raise OracleError(f"“{expression}” uses something that rulesets do not have. Keep to values and sums.")
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") not in FUNCTIONS:
            hint = nearest(getattr(node.func, "id", ""), FUNCTIONS) or f" Use {text.listed(FUNCTIONS, 'or')}."
            raise OracleError(f"“{expression}” calls an unknown function.{hint}")
    return tree


def names_in(expression: str) -> set[str]:
    nodes = list(ast.walk(tree_of(expression)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called} - set(_CONSTANTS)


def slots_in(template: str) -> list[str]:
    matches = list(_SLOT.finditer(template))
    if any(match[0] in "{}" and len(match[0]) == 1 for match in matches):
        raise OracleError(f"“{text.excerpt(template, 50)}” has a brace without its pair. For a real one, double it.")
    return [match[1] for match in matches if match[1] is not None]


def evaluate(expression: str, values: Mapping[str, Value], functions: Functions | None = None) -> Value:
    from simpleeval import EvalWithCompoundTypes, InvalidExpression

    evaluator = EvalWithCompoundTypes(_OPERATORS, {**FUNCTIONS, **(functions or {})}, {**values, **_CONSTANTS})
    try:
        return bounded(evaluator.eval(expression, previously_parsed=tree_of(expression)))
    except (InvalidExpression, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
        mend = ANSWER_IS_TEXT if "'str'" in str(error) else ""
        raise OracleError(f"“{expression}” could not be worked out: {error}.{mend}") from error


def render(template: str, values: Mapping[str, Value], functions: Functions | None = None) -> str:
    def slot(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]  # A doubled brace stands for a single one.
        return re.sub(r"\s+", " ", shown(evaluate(match[1], values, functions)))

    return text.clean(_SLOT.sub(slot, template))[:LONGEST_TEXT].strip()


def shown(value: Value) -> str:
    if isinstance(value, list):
        return text.listed(map(shown, value))[:LONGEST_TEXT]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
