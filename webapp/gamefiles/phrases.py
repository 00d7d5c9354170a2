"""Puts a formula into words for players: what it says, and why it is false."""

import ast
import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from webapp.gamefiles.formulas import BadFormula, Compiler, Context
from webapp.gamefiles.functions import FUNCTIONS
from webapp.gamefiles.names import GameNames
from webapp.gamefiles.sorts import Scope, Sort
from webapp.gamefiles.stats import stat_word, tag_words
from webapp.words import listing

SELF, TARGET = "\N{OBJECT REPLACEMENT CHARACTER}s", "\N{OBJECT REPLACEMENT CHARACTER}t"
"""They stand in a phrase until `naming` puts names in their place."""

Reason = Callable[[Scope], str]

_SIGNS = {
    ast.Add: ("+", 1),
    ast.Sub: ("−", 1),
    ast.Mult: ("×", 2),
    ast.Div: ("÷", 2),
    ast.Mod: ("modulo", 2),
    ast.Pow: ("to the power of", 3),
}
_BOUNDS: Mapping[type, str] = {
    ast.Lt: "less than",
    ast.LtE: "at most",
    ast.Gt: "more than",
    ast.GtE: "at least",
    ast.Eq: "",
    ast.NotEq: "other than",
    ast.In: "among",
    ast.NotIn: "not among",
}
_OPPOSED: Mapping[type, type] = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
_OPPOSITES: Mapping[type, type] = {**_OPPOSED, **{other: one for one, other in _OPPOSED.items()}}
_SIDES = {"enemy": "on the enemy side", "player": "on the players’ side", "neutral": "neutral"}
_AMOUNTS = {
    "distance": "{1} is {{}} hexes from {0}",
    "damage": "{1} would take {{}} damage from {0}",
    "cost": "{1} is {{}} move points from {0}",
}


def naming(phrase: str, own: str = "it", target: str = "the target") -> str:
    phrase = re.sub(r"\b1 (hex|move point|unit|effect)e?s\b", r"1 \1", phrase)
    for marker, name in ((SELF, own), (TARGET, target)):
        phrase = phrase.replace(f"{marker}’s", "its" if name == "it" else f"{name}’s").replace(marker, name)
    return phrase


def shown(value: Any) -> str:
    if not isinstance(value, int | Fraction | float):
        return str(getattr(value, "label", value) or "none")
    if value in (math.inf, -math.inf):
        return "infinity" if value > 0 else "minus infinity"
    return f"{round(float(value), 2):.10g}"


def is_a_clause(words: str) -> bool:
    """Otherwise they follow "is"."""
    return bool(re.search(r"^it |\b(is|are|has|have|can|cannot|was|were)\b", words))


def negated(words: str) -> str:
    return words.removeprefix("not ") if words.startswith("not ") else f"not {words}"


def _owned(owner: str, stat: str) -> str:
    if stat in ("unit", "base"):
        rest = re.sub("^(no|none) ", "any ", owner)
        return f"{'the' if rest == owner else 'no'} {stat} on {rest}"
    is_long = re.search(" (of|on|to) ", owner)
    return f"the {stat_word(stat)} of {owner}" if is_long else f"{owner}’s {stat_word(stat)}"


@dataclass(frozen=True)
class Phrases:
    """For formulas that have no faults."""

    names: GameNames
    context: Context
    loop_names: Mapping[str, str] = field(default_factory=dict)
    is_in_a_condition: bool = False
    """One that it names in turn is not opened up, which keeps a reason short."""

    @property
    def subject(self) -> str:
        return self._name(self.context.subject)

    def noun(self, node: ast.expr) -> str:  # noqa: C901  (a flat list of the forms)
        match node:
            case ast.Constant(value):
                return shown(value)
            case ast.Attribute(owner, "name" | "id"):
                return self.noun(owner)
            case _ if stat := self._stat(node):
                return _owned(*stat)
            case ast.Name(name):
                return self._name(name)
            case ast.Call(ast.Name(name), arguments) if not self._is_a_test(name):
                return self._call(name, arguments)
            case ast.BinOp(left, sign, right):
                symbol, binding = _SIGNS[type(sign)]
                return f"{self._operand(left, binding)} {symbol} {self._operand(right, binding + 1)}"
            case ast.UnaryOp(ast.USub(), operand):
                return f"−{self._operand(operand, 4)}"
            case ast.IfExp(test, yes, no):
                return f"({self.noun(yes)} if {self.clause(test)}, or else {self.noun(no)})"
            case ast.List(entries) | ast.Tuple(entries):
                return listing([*map(self.noun, entries)]) or "nothing"
            case ast.GeneratorExp(entry, [loop]) | ast.ListComp(entry, [loop]):
                inside = self._inside(loop, "each")
                source = self.noun(loop.iter) + inside._where(loop)
                return source if isinstance(entry, ast.Name) else f"{inside.noun(entry)} among {source}"
        return f"whether {self.clause(node)}"

    def bare(self, node: ast.expr) -> str:
        """Without whose it is, where that is the subject."""
        return self.noun(node).replace(f"{self.subject}’s ", "").replace("terrain’s ", "terrain ")

    def _name(self, name: str) -> str:
        if name in self.names.file.dice:
            return f"the {stat_word(name)} roll"
        is_game_wide = name == "round" or name in self.names.file.tracks or name in self.names.signatures
        usual = {"self": SELF, "target": TARGET, **self.loop_names}
        return usual.get(name) or f"{'the ' * is_game_wide}{stat_word(name)}"

    def _definition(self, name: str) -> ast.expr | None:
        """Of a named formula or condition."""
        key, condition = self.names.signatures.get(name, ("", []))[0], self.names.words.get(name, "")
        with suppress(BadFormula):
            if key:
                return self.names.parse(self.names.file.formulas[key])
            if condition in self.names.conditions:
                return self.names.parse(self.names.conditions[condition].test)
        return None

    def _is_about_someone(self, formula: str) -> bool:
        """Whether a named formula reads a unit's own stats, however indirectly."""
        seen, waiting = {formula}, [formula]
        while waiting:
            name = waiting.pop()
            if name in ("self", "target") or self.names.is_stat(name):
                return True
            tree = self._definition(name)
            nodes = [it for it in ast.walk(tree) if isinstance(it, ast.Name)] if tree else []
            local = {it.id for it in nodes if isinstance(it.ctx, ast.Store)}
            found = {it.id for it in nodes} - local - {*self.names.signatures.get(name, ("", []))[1]} - seen
            seen |= found
            waiting += found
        return False

    def is_true_or_false(self, node: ast.expr | None) -> bool:
        match node:
            case ast.BoolOp() | ast.Compare() | ast.UnaryOp(ast.Not()):
                return True
            case ast.Call(ast.Name(name)):
                return self._is_a_test(name)
            case ast.Name(name) | ast.Attribute(_, name) if name in self.names.properties:
                return self.names.properties[name][0].is_tag
            case ast.Name(name):
                return self.names.words.get(name) in self.names.conditions
        return False

    def _stat(self, node: ast.expr) -> tuple[str, str] | None:
        """Whose it is, and its name."""
        if isinstance(node, ast.Attribute):
            return self.noun(node.value), node.attr
        if isinstance(node, ast.Name) and node.id not in self.loop_names:
            is_formula = node.id in self.names.signatures
            is_own = self._is_about_someone(node.id) if is_formula else self.names.is_stat(node.id)
            return (self.subject, node.id) if is_own else None
        return None

    def _operand(self, node: ast.expr, binding: int) -> str:
        is_looser = isinstance(node, ast.BinOp) and _SIGNS[type(node.op)][1] < binding
        return f"({self.noun(node)})" if is_looser else self.noun(node)

    def _is_a_test(self, function: str) -> bool:
        return function not in self.names.signatures and bool(FUNCTIONS[function].denied)

    def _call(self, name: str, arguments: list[ast.expr], is_true: bool = True) -> str:
        nouns = [*map(self.noun, arguments)]
        if self.names.signatures.get(name, ("", []))[1]:
            return f"the {stat_word(name)} of {listing(nouns)}"
        if name == "effects" and nouns[1:]:
            return f"the number of {nouns[1].replace('-', ' ')} effects on {nouns[0]}"
        words = FUNCTIONS[name].words if is_true else FUNCTIONS[name].denied
        return words.format(*nouns, all=listing(nouns), self=SELF)

    def _inside(self, loop: ast.comprehension, called: str) -> "Phrases":
        return replace(self, loop_names={**self.loop_names, ast.unparse(loop.target): called})

    def _where(self, loop: ast.comprehension) -> str:
        return f" (where {listing([*map(self.clause, loop.ifs)])})" if loop.ifs else ""

    def amount(self, node: ast.expr) -> str:
        """A clause with {} for its value: "it has {} health"."""
        match node:
            case ast.Call(ast.Name(name), arguments) if (
                name in _AMOUNTS and name not in self.names.signatures
            ):
                return _AMOUNTS[name].format(*map(self.noun, arguments))
        if (stat := self._stat(node)) and self._sort_of(stat[1]) == Sort.NUMBER:
            return f"{stat[0]} has {{}} {stat_word(stat[1])}"
        return f"{self.noun(node)} is {{}}"

    def _sort_of(self, stat: str) -> Sort | None:
        return self.names.properties[stat][0].sort if stat in self.names.properties else None

    def _bound(self, sign: type, right: ast.expr) -> str:
        return f"{_BOUNDS[sign]} {self.noun(right)}".strip()

    def clause(self, node: ast.expr, is_true: bool = True) -> str:  # noqa: C901  (a flat list of the forms)
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return self.clause(inner, not is_true)
            case ast.BoolOp(sign, parts):
                clauses = [self.clause(it, is_true) for it in parts]
                return listing(clauses, "and" if isinstance(sign, ast.And) == is_true else "or")
            case ast.Compare(left, [ast.Gt()], [ast.Constant(0)]) if self._stat(left):
                return self.clause(left, is_true)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [ast.Constant(str(side))]) if (
                (stat := self._stat(left)) and stat[1] == "side" and side in _SIDES
            ):
                return f"{stat[0]} is {'' if isinstance(sign, ast.Eq) == is_true else 'not '}{_SIDES[side]}"
            case ast.Compare():
                clauses = [self._comparison(*it, is_true) for it in _links(node)]
                return listing(clauses, "and" if is_true else "or")
            case ast.Call(ast.Name("any" | "all" as name), [ast.GeneratorExp(entry, [loop])]):
                return self._for_some(entry, loop, name == "any", is_true)
            case ast.Call(ast.Name(name), arguments) if self._is_a_test(name):
                return self._call(name, arguments, is_true)
            case ast.Call(ast.Name("effects"), [unit, *skill]) if "effects" not in self.names.signatures:
                what = f"the effect of {self.noun(skill[0]).replace('-', ' ')}" if skill else "an effect"
                return f"{self.noun(unit)} is {'' if is_true else 'not '}under {what}"
            case _ if stat := self._stat(node):
                return self._having(*stat, is_true)
            case ast.Name(name) if (word := self.names.words.get(name, "")) in self.names.conditions:
                return self.condition(word, is_true)
            case ast.Name(name) if name in self.names.words:
                return f"there are {'' if is_true else 'no '}{stat_word(name)}"
            case ast.Name(name) if self.is_true_or_false(self._definition(name)):
                return f"“{stat_word(name)}” {'holds' if is_true else 'does not hold'}"
        return f"{self.noun(node)} is {'not ' if is_true else ''}0"

    def _comparison(self, left: ast.expr, sign: type, right: ast.expr, is_true: bool) -> str:
        bound = self._bound(sign if is_true else _OPPOSITES[sign], right)
        if isinstance(right, ast.Constant):
            return self.amount(left).replace("{}", bound)
        return f"{self.noun(left)} is {bound}"

    def _having(self, owner: str, stat: str, is_true: bool) -> str:
        word = stat_word(stat)
        if stat in self.names.properties and not self.names.properties[stat][0].is_tag:
            return f"{owner} has {'' if is_true else 'no '}{word}"
        if stat in self.names.signatures:
            return f"{owner} is {'' if is_true else 'not '}{word}"
        return f"{owner} {tag_words(stat)[not is_true]}"

    def _for_some(self, entry: ast.expr, loop: ast.comprehension, is_any: bool, is_true: bool) -> str:
        word = self.names.words.get(loop.iter.id, "") if isinstance(loop.iter, ast.Name) else ""
        words = self.names.selector(word).words if word and word not in self.names.conditions else ""
        article, _, noun = words.partition(" ")
        where = self._inside(loop, "that one")._where(loop)
        if article in ("the", "its"):
            return self._inside(loop, words).clause(entry, is_true) + where
        one, none, every = article, "no", "every"
        if article not in ("a", "an"):
            one, none, every, noun = "one", "none", "each", f"of {words or f'the {self.noun(loop.iter)}'}"
        some = (none if is_any else every) if is_any != is_true else one
        return self._inside(loop, f"{some} {noun}").clause(entry, is_any or is_true) + where

    def words_of(self, condition: str) -> str:
        return self.names.conditions[condition].words or condition.replace("-", " ")

    def condition(self, word: str, is_true: bool = True) -> str:
        words, otherwise = self.words_of(word), self.names.conditions[word].otherwise
        if otherwise and not is_true:
            return f"{self.subject} {otherwise.rstrip('.')}"
        if is_a_clause(words):
            return words if is_true else f"it is not so that {words}"
        return f"{self.subject} is {words if is_true else negated(words)}"

    def value(self, node: ast.expr) -> Callable[[Scope], Any]:
        return Compiler(self.names, self.context).compile(node).evaluate

    def _fact(self, node: ast.expr) -> Reason:
        amount, value = self.amount(node), self.value(node)
        return lambda scope: amount.replace("{}", shown(value(scope)))

    def why_not(self, node: ast.expr, is_true: bool = True) -> Reason:
        """Why it is not as wanted, by the part that fails."""
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return self.why_not(inner, not is_true)
            case ast.BoolOp(sign, nodes):
                parts = [(self.value(it), self.why_not(it, is_true)) for it in nodes]
                if isinstance(sign, ast.And) == is_true:
                    return lambda scope: next(
                        why(scope) for test, why in parts if bool(test(scope)) != is_true
                    )
                return lambda scope: listing([why(scope) for _, why in parts])
            case ast.Compare(left, [sign], [ast.Constant(value) as right]) if value and value not in _SIDES:
                wanted = type(sign) if is_true else _OPPOSITES[type(sign)]
                lead = "not" if wanted is ast.Eq else "and the row asks for"
                ending = "" if wanted is ast.NotEq else f", {lead} {self._bound(wanted, right)}"
                fact = self._fact(left)
                return lambda scope: fact(scope) + ending
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]) if not isinstance(
                right, ast.Constant
            ):
                denial, values = self.clause(node, not is_true), (self.value(left), self.value(right))
                return lambda scope: f"{denial} ({' against '.join(shown(it(scope)) for it in values)})"
            case ast.Name(name) if (
                not self._stat(node)
                and (word := self.names.words.get(name, "")) in self.names.conditions
                and is_true
            ):
                return self.why_not_condition(word)
        denial = self.clause(node, not is_true)
        return lambda _scope: denial

    def why_not_condition(self, word: str) -> Reason:
        """In its own words, and then by the part of its formula that fails."""
        given, denial = self.names.conditions[word], self.condition(word, False)
        tree = self.names.parse(given.test)
        match tree:
            case ast.Compare(ast.Name(name) as left, [_], [ast.Constant()]) if self.names.is_stat(name):
                reason = self._fact(left)
            case _ if given.otherwise or self.is_in_a_condition or word not in self.names.file.conditions:
                return lambda _scope: denial
            case _:
                reason = replace(self, is_in_a_condition=True).why_not(tree)
        if is_a_clause(self.words_of(word)) and not given.otherwise:
            return reason

        def in_full(scope: Scope) -> str:
            if (why := reason(scope)) == denial:
                return denial
            return f"{denial}: {why.replace(f'{self.subject}’s', 'its').replace(self.subject, 'it')}"

        return in_full

    def working(self, node: ast.expr) -> Reason | None:
        """For a sum, each part with its value: "attack 3 − defence 1"."""
        parts = [(sign, self._part(it), self.value(it)) for sign, it in _summed(node)]

        def words(scope: Scope) -> str:
            values = [(sign, part, value(scope)) for sign, part, value in parts]
            said = [f"{sign} {part.replace('{}', shown(value))}" for sign, part, value in values if value]
            return " ".join(said).removeprefix("+ ") if said[1:] else ""

        return words if parts[1:] else None

    def _part(self, node: ast.expr) -> str:
        words = self.bare(node).replace(f"{TARGET}’s ", "").removeprefix("terrain ")
        if isinstance(node, ast.Constant):
            return "{}"
        return f"{words} {{}}" if self._stat(node) else f"{{}} ({words})"


def _links(node: ast.Compare) -> Iterator[tuple[ast.expr, type, ast.expr]]:
    return zip([node.left, *node.comparators], map(type, node.ops), node.comparators, strict=False)


def _summed(node: ast.expr) -> list[tuple[str, ast.expr]]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return [*_summed(node.left), (_SIGNS[type(node.op)][0], node.right)]
    return [("+", node)]
