"""Formulas: bounded, exact arithmetic. Python's parser reads one, and only the few forms here are taken.

Nothing is ever run as code. A formula becomes a tree of closures, and its names are checked as it does.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Protocol

from webapp.engine import Refusal, suggest
from webapp.engine.model.conditions import USUAL_CONDITIONS
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.sorts import ACTOR, Evaluate, Scope, Sort, Term

MOST_BITS = 1000
DEEPEST = 40
LARGEST_CONSTANT = 10**9
_MISTAKEN_SIGNS = {
    "(?<![<>=!])=(?![<>=])": "compare with ==",
    "!(?!=)": 'write "not" for !',
    "[–—−]": "write a plain - for the dash",
    "[’“”]": "use straight quotes",
    "&&": 'write "and" for &&',
    r"\|\|": 'write "or" for ||',
}


class Examples(tuple[str, ...]):
    """Choices that a scenario may add to, so that only a near miss of one is a fault."""

    def is_misspelt(self, word: str) -> bool:
        return bool(get_close_matches(word.lower(), self, cutoff=0.85)) or sorted(word) in map(sorted, self)


class BadFormula(ValueError):
    pass


class NoValue(Exception):
    """A formula has none in this position."""


def number(value: Any) -> Any:
    """The only floats are the infinities."""
    if not isinstance(value, int | Fraction | float):
        raise TypeError("arithmetic needs numbers")
    return value


def bounded(value: Any) -> Any:
    if isinstance(value, float):
        if math.isnan(value):
            raise NoValue("it sets infinity against infinity")
        return value if math.isinf(value) else Fraction(value)
    if (abs(value.numerator) | value.denominator) >> MOST_BITS:
        raise NoValue("a number grew too large")
    return value


def _divide(one: Any, other: Any) -> Any:
    if other == 0 or isinstance(one, float):
        return -math.inf if (one < 0) != (other < 0) else math.inf
    return 0 if isinstance(other, float) else Fraction(one, other)


def _remainder(one: Any, other: Any) -> Any:
    if other == 0:
        raise NoValue("there is no remainder of dividing by 0")
    return one % other


def _power(base: Any, exponent: Any) -> Any:
    if not 0 <= exponent <= MOST_BITS or exponent != int(exponent):
        raise NoValue(f"a power must be a whole number from 0 to {MOST_BITS}")
    return base ** int(exponent)


def _identity(value: Any) -> Any:
    """A unit is the same one whatever a card has added to it."""
    return getattr(value, "id", value)


_ARITHMETIC: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda one, other: one and other and one * other,
    ast.Div: _divide,
    ast.Mod: _remainder,
    ast.Pow: _power,
}
_COMPARISONS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: lambda one, other: _identity(one) == _identity(other),
    ast.NotEq: lambda one, other: _identity(one) != _identity(other),
    ast.In: lambda one, others: _identity(one) in map(_identity, others),
    ast.NotIn: lambda one, others: _identity(one) not in map(_identity, others),
}


@dataclass(frozen=True)
class Function:
    call: Callable[..., Any]
    """Takes the scope, and then the arguments."""
    takes: Sequence[Sort]
    gives: Sort = Sort.NUMBER
    optional: int = 0
    choices: Collection[str] = ()
    """For a word among its arguments, all that it can be."""


@dataclass(frozen=True)
class Context:
    """What a formula is about."""

    subject: str = "self"
    """Whose stat a bare one is."""
    given: tuple[tuple[str, Sort], ...] = ()
    """The names that its scope has besides "self"."""

    @property
    def sorts(self) -> Mapping[str, Sort]:
        return {"self": Sort.UNIT, **dict(self.given)}


class Names(Protocol):
    """What formulas can mention in one game. Each raises `BadFormula` for what they cannot."""

    file: GameFile

    def value(self, name: str, context: Context) -> Term: ...
    def function(self, name: str) -> Function: ...
    def stat(self, owner: Term, name: str, owner_words: str) -> Term: ...


def parse(text: str) -> ast.expr:
    try:
        return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hints = (hint for sign, hint in _MISTAKEN_SIGNS.items() if re.search(sign, text))
        hint = ", and ".join(hints) or "check its brackets and signs"
        raise BadFormula(f'"{text}" is not a formula; {hint}') from None


def size(node: ast.AST) -> int:
    """The steps that working it out takes, loops aside."""
    return sum(isinstance(it, ast.expr) for it in ast.walk(node))


def guarded(text: str, evaluate: Evaluate) -> Evaluate:
    """What only shows in play, such as the distance to a base that is not there, is told as a refusal."""

    def run(scope: Scope) -> Any:
        try:
            return evaluate(scope)
        except NoValue as error:
            cause = str(error)
        except (TypeError, ValueError, ArithmeticError, AttributeError, LookupError):
            cause = "a value in it is missing, or of the wrong sort"
        except RecursionError:
            cause = "it is nested too deeply"
        raise Refusal(f"The game’s formula “{text}” cannot be worked out: {cause}.")

    return run


def _conditions(file: GameFile) -> Examples:
    return Examples([*USUAL_CONDITIONS, *(it.condition for it in file.skills.values() if it.condition)])


def _check_choice(node: ast.expr, choices: Collection[str]) -> None:
    for it in node.elts if isinstance(node, ast.List | ast.Tuple) else [node]:
        word = it.value if isinstance(it, ast.Constant) else None
        if not (choices and word and isinstance(word, str)) or word in choices:
            continue
        if not isinstance(choices, Examples) or choices.is_misspelt(word):
            raise BadFormula(f'"{word}" is never the word there{suggest(word, choices)}')


@dataclass(frozen=True)
class Compiler:
    names: Names
    context: Context
    depth: int = 0

    def compile(self, node: ast.expr, wanted: Sort = Sort.ANY) -> Term:
        if self.depth > DEEPEST:
            raise BadFormula("is nested too deeply; name a part of it under [formulas]")
        term = replace(self, depth=self.depth + 1)._term(node)
        if not term.sort & wanted:
            raise BadFormula(f'"{ast.unparse(node)}" is {term.sort.words}, where {wanted.words} is needed')
        return term

    def _term(self, node: ast.expr) -> Term:  # noqa: C901  (a flat list of the forms)
        match node:
            case ast.Constant(str(word)):
                return Term(lambda _scope: word, Sort.WORD)
            case ast.Constant(int(given) | float(given)):
                return self._number(given)
            case ast.Name(name) if name in self.context.sorts:
                return Term(operator.itemgetter(name), self.context.sorts[name])
            case ast.Name(name):
                return self.names.value(name, self.context)
            case ast.Attribute(owner, name):
                return self.names.stat(self.compile(owner), name, ast.unparse(owner))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.UnaryOp(ast.Not(), operand):
                inner = self.compile(operand).evaluate
                return Term(lambda scope: not inner(scope))
            case ast.UnaryOp(ast.USub(), operand):
                inner = self.compile(operand, Sort.NUMBER).evaluate
                return Term(lambda scope: -number(inner(scope)))
            case ast.BoolOp():
                return self._and_or(node)
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._either(node)
            case ast.List(entries) | ast.Tuple(entries):
                return self._list(entries)
            case ast.GeneratorExp(entry, loops) | ast.ListComp(entry, loops):
                return self._loop(entry, loops, size(node))
        raise BadFormula(f'a formula cannot hold "{ast.unparse(node)}"')

    def _number(self, given: float) -> Term:
        if given > LARGEST_CONSTANT:
            raise BadFormula(f"has a number over {LARGEST_CONSTANT:,}; write infinity for no limit")
        value = Fraction(str(given)) if isinstance(given, float) else given
        return Term(lambda _scope: value)

    def _call(self, name: str, nodes: Sequence[ast.expr]) -> Term:
        function = self.names.function(name)
        most, least = len(function.takes), len(function.takes) - function.optional
        if not least <= len(nodes) <= most:
            takes = f"{least} to {most} values" if least < most else f"{most} value{'' if most == 1 else 's'}"
            raise BadFormula(f"{name} takes {takes}, not {len(nodes)}")
        sorts = function.takes
        if name in ("min", "max"):
            sorts = [Sort.NUMBER] * most if nodes[1:] else [Sort.NUMBERS]
        arguments = [self.compile(node, sort).evaluate for node, sort in zip(nodes, sorts, strict=False)]
        for node in nodes:
            _check_choice(node, _conditions(self.names.file) if name == "has" else function.choices)
        call = function.call
        return Term(lambda scope: call(scope, *[argument(scope) for argument in arguments]), function.gives)

    def _arithmetic(self, node: ast.BinOp) -> Term:
        if (combine := _ARITHMETIC.get(type(node.op))) is None:
            raise BadFormula(f'"{ast.unparse(node)}" needs one of + - * / % and **')
        left, right = (self.compile(side, Sort.NUMBER).evaluate for side in (node.left, node.right))
        return Term(lambda scope: bounded(combine(number(left(scope)), number(right(scope)))))

    def _and_or(self, node: ast.BoolOp) -> Term:
        parts, stops_at = [self.compile(it).evaluate for it in node.values], isinstance(node.op, ast.Or)

        def evaluate(scope: Scope) -> bool:
            for part in parts:
                if bool(part(scope)) == stops_at:
                    return stops_at
            return not stops_at

        return Term(evaluate)

    def _comparison(self, node: ast.Compare) -> Term:
        if not all(type(sign) in _COMPARISONS for sign in node.ops):
            raise BadFormula(f'"{ast.unparse(node)}" should compare with == or !=')
        is_ordering = isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        first = self.compile(node.left, Sort.NUMBER if is_ordering else Sort.ANY)
        rest = []
        for sign, side in zip(node.ops, node.comparators, strict=True):
            is_among = isinstance(sign, ast.In | ast.NotIn)
            other = self.compile(side, first.sort.listed if is_among else first.sort)
            _check_choice(side, first.choices)
            _check_choice(node.left, other.choices)
            rest.append((_COMPARISONS[type(sign)], other.evaluate))
        start = first.evaluate

        def evaluate(scope: Scope) -> bool:
            left = start(scope)
            for holds, side in rest:
                if type(right := side(scope)) is list:
                    scope[ACTOR].spend(len(right))
                if not holds(left, right):
                    return False
                left = right
            return True

        return Term(evaluate)

    def _either(self, node: ast.IfExp) -> Term:
        test, yes = self.compile(node.test).evaluate, self.compile(node.body)
        no = self.compile(node.orelse, yes.sort)
        return Term(lambda scope: (yes if test(scope) else no).evaluate(scope), yes.sort & no.sort)

    def _list(self, nodes: Sequence[ast.expr]) -> Term:
        sort, parts = Sort.ANY, list[Evaluate]()
        for node in nodes:
            term = self.compile(node, sort)
            sort &= term.sort
            parts.append(term.evaluate)
        return Term(lambda scope: [part(scope) for part in parts], sort.listed)

    def _loop(self, node: ast.expr, loops: Sequence[ast.comprehension], steps: int) -> Term:
        loop = loops[0]
        if loops[1:] or not isinstance(loop.target, ast.Name) or loop.target.id == "self":
            raise BadFormula('a loop should have one "for", with one name other than self')
        name, source = loop.target.id, self.compile(loop.iter, Sort.LIST)
        context = replace(self.context, given=(*self.context.given, (name, source.sort.entry)))
        inside = replace(self, context=context)
        tests, entry = [inside.compile(test).evaluate for test in loop.ifs], inside.compile(node)

        def each(scope: Scope) -> list[Any]:
            inner, things, found = dict(scope), source.evaluate(scope), []
            scope[ACTOR].spend(len(things) * steps)
            for inner[name] in things:
                if not tests or all(test(inner) for test in tests):
                    found.append(entry.evaluate(inner))
            return found

        return Term(each, entry.sort.listed)
