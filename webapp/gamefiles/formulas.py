"""Formulas: bounded, exact arithmetic. Python's parser reads one, and only the few forms here are taken.

Nothing is ever run as code. A formula becomes a tree of closures, and its names are checked as it does.
"""

import ast
import math
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from webapp.engine import Refusal, suggest

Scope = dict[str, Any]
"""The names in force. "self" is the unit, and ACTOR its actor, which counts the work done."""
Evaluate = Callable[[Scope], Any]

ACTOR, ROLLS = " actor", " rolls"
"""No formula can write these names. A blow has its own rolls, in place of those of the turn."""
_MOST_BITS = 1024
_DEEPEST = 40
_HIGHEST_POWER = 64


class BadFormula(ValueError):
    pass


def number(value: Any) -> Any:
    if not isinstance(value, int | Fraction | float):
        raise TypeError("arithmetic needs numbers")
    return value


def _bounded(value: Any) -> Any:
    if not isinstance(value, float) and (abs(value.numerator) | value.denominator) >> _MOST_BITS:
        raise OverflowError("a number grew too large")
    return value


def _divide(one: Any, other: Any) -> Any:
    if other == 0 or isinstance(one, float):
        return math.inf
    return 0 if isinstance(other, float) else Fraction(one, other)


def _power(base: Any, exponent: Any) -> Any:
    if exponent != int(exponent) or exponent < 0:
        raise ValueError("a power must be a whole number from 0")
    return base ** min(int(exponent), _HIGHEST_POWER)


def _identity(value: Any) -> Any:
    """A unit is the same one whatever a card has added to it."""
    return getattr(value, "id", value)


_ARITHMETIC: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda one, other: one and other and one * other,
    ast.Div: _divide,
    ast.Mod: operator.mod,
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
    arity: range


@dataclass(frozen=True)
class Names:
    """What formulas can mention in one game."""

    value: Callable[[str, str], Evaluate | None]
    """Takes a name, and whose stat a bare one is: "self" or "target"."""
    function: Callable[[str], Function | None]
    attribute: Callable[[str], Callable[[Scope, Any], Any] | None]
    known: Callable[[], Collection[str]]


def compile_formula(text: str, names: Names, given: Collection[str] = (), subject: str = "self") -> Evaluate:
    """`given` are the names that its scope will have besides "self"."""
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = "; compare with ==" if " = " in text else "; check its brackets and signs"
        raise BadFormula(f'"{text}" is not a formula{hint}') from None
    return _Compiler(names, frozenset({"self", *given}), subject).compile(tree)


def guarded(text: str, evaluate: Evaluate) -> Evaluate:
    """What only shows in play, such as adding a unit to a number, is told as a refusal."""

    def run(scope: Scope) -> Any:
        try:
            return evaluate(scope)
        except (TypeError, ValueError, ArithmeticError, AttributeError, KeyError, RecursionError) as error:
            cause = (
                error if type(error) in (ValueError, OverflowError) else "a value in it is of the wrong sort"
            )
            raise Refusal(f"The game’s formula “{text}” cannot be worked out: {cause}.") from None

    return run


@dataclass(frozen=True)
class _Compiler:
    names: Names
    local: frozenset[str]
    subject: str
    depth: int = 0

    def compile(self, node: ast.expr, *more: str) -> Evaluate:
        if self.depth > _DEEPEST:
            raise BadFormula("is nested too deeply; name a part of it under [formulas]")
        if (method := getattr(_Compiler, f"_{type(node).__name__.lower()}", None)) is None:
            raise BadFormula(f'a formula cannot hold "{ast.unparse(node)}"')
        compiled: Evaluate = method(
            _Compiler(self.names, self.local.union(more), self.subject, self.depth + 1), node
        )
        return compiled

    def _unknown(self, what: str, name: str) -> BadFormula:
        return BadFormula(f'there is no {what} "{name}"{suggest(name, [*self.local, *self.names.known()])}')

    def _constant(self, node: ast.Constant) -> Evaluate:
        if not isinstance(given := node.value, str | int | float) or (
            not isinstance(given, str) and given > 1e9
        ):
            raise BadFormula(f'a formula cannot hold "{ast.unparse(node)}"')
        value = Fraction(str(given)) if isinstance(given, float) else given
        return lambda _scope: value

    def _name(self, node: ast.Name) -> Evaluate:
        if node.id in self.local:
            return operator.itemgetter(node.id)
        if (found := self.names.value(node.id, self.subject)) is None:
            raise (
                self._unknown("name", node.id)
                if node.id != "target"
                else BadFormula("there is no target here")
            )
        return found

    def _attribute(self, node: ast.Attribute) -> Evaluate:
        owner, read = self.compile(node.value), self.names.attribute(node.attr)
        if read is None:
            raise self._unknown("stat", node.attr)
        return lambda scope: read(scope, owner(scope))

    def _call(self, node: ast.Call) -> Evaluate:
        if not isinstance(node.func, ast.Name) or node.keywords:
            raise BadFormula(f'a formula cannot hold "{ast.unparse(node)}"')
        if (function := self.names.function(node.func.id)) is None:
            raise self._unknown("function", node.func.id)
        if len(node.args) not in (arity := function.arity):
            takes = f"{arity[0]} to {arity[-1]}" if len(arity) > 1 else arity[0]
            raise BadFormula(f"{node.func.id} takes {takes} values, not {len(node.args)}")
        arguments, call = [self.compile(argument) for argument in node.args], function.call
        return lambda scope: call(scope, *[argument(scope) for argument in arguments])

    def _binop(self, node: ast.BinOp) -> Evaluate:
        if (combine := _ARITHMETIC.get(type(node.op))) is None:
            raise BadFormula(f'"{ast.unparse(node)}" needs one of + - * / % and **')
        left, right = self.compile(node.left), self.compile(node.right)
        return lambda scope: _bounded(combine(number(left(scope)), number(right(scope))))

    def _unaryop(self, node: ast.UnaryOp) -> Evaluate:
        inner, sign = self.compile(node.operand), -1 if isinstance(node.op, ast.USub) else 1
        if isinstance(node.op, ast.Not):
            return lambda scope: not inner(scope)
        return lambda scope: sign * number(inner(scope))

    def _boolop(self, node: ast.BoolOp) -> Evaluate:
        parts, stops_at = [self.compile(value) for value in node.values], isinstance(node.op, ast.Or)

        def evaluate(scope: Scope) -> Any:
            for part in parts:
                if bool(value := part(scope)) == stops_at:
                    break
            return value

        return evaluate

    def _compare(self, node: ast.Compare) -> Evaluate:
        if not all(type(sign) in _COMPARISONS for sign in node.ops):
            raise BadFormula(f'"{ast.unparse(node)}" should compare with == or !=')
        first = self.compile(node.left)
        rest = [
            (_COMPARISONS[type(it)], self.compile(side))
            for it, side in zip(node.ops, node.comparators, strict=True)
        ]

        def evaluate(scope: Scope) -> bool:
            left = first(scope)
            for holds, side in rest:
                right = side(scope)
                if not holds(left, right):
                    return False
                left = right
            return True

        return evaluate

    def _ifexp(self, node: ast.IfExp) -> Evaluate:
        test, yes, no = map(self.compile, (node.test, node.body, node.orelse))
        return lambda scope: (yes if test(scope) else no)(scope)

    def _list(self, node: ast.List | ast.Tuple) -> Evaluate:
        parts = [self.compile(part) for part in node.elts]
        return lambda scope: [part(scope) for part in parts]

    _tuple = _list

    def _generatorexp(self, node: ast.GeneratorExp | ast.ListComp) -> Evaluate:
        loop = node.generators[0]
        if node.generators[1:] or not isinstance(loop.target, ast.Name):
            raise BadFormula(f'"{ast.unparse(node)}" should have one "for", with one name')
        name, source = loop.target.id, self.compile(loop.iter)
        tests, element = [self.compile(test, name) for test in loop.ifs], self.compile(node.elt, name)

        def each(scope: Scope) -> Iterator[Any]:
            inner, things = dict(scope), source(scope)
            scope[ACTOR].spend(len(things))
            for inner[name] in things:
                if all(test(inner) for test in tests):
                    yield element(inner)

        return lambda scope: [*each(scope)]

    _listcomp = _generatorexp
