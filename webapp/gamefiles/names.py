"""The names that one game's formulas can use."""

import ast
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from webapp.engine import Fault, KeyPath, suggest
from webapp.gamefiles import measures
from webapp.gamefiles.definitions import Definitions, require
from webapp.gamefiles.formulas import BadFormula, Compiler, Context, Function, guarded, parse, size
from webapp.gamefiles.functions import FUNCTIONS
from webapp.gamefiles.model import Condition, GameFile
from webapp.gamefiles.properties import properties_of, reader
from webapp.gamefiles.sorts import ACTOR, Scope, Sort, Term
from webapp.gamefiles.targets import GameSelector
from webapp.mechanics import CONDITIONS

CONSTANTS = {"infinity": math.inf, "true": True, "false": False}
USUAL_CONDITIONS = {
    "worn": Condition(test="2 * hp <= max_hp", meaning=CONDITIONS["worn"].meaning),
    "not-worn": Condition(test="not worn", meaning=CONDITIONS["worn"].meaning),
}

_SIGNATURE = re.compile(r"([a-z_][a-z0-9_]*)(?:\(([a-z0-9_, ]+)\))?")
_WIDEST = Context("target", (("target", Sort.PIECE), ("kill", Sort.NUMBER)))
"""A named formula that is at fault even here is at fault everywhere."""
_AT_FAULT = Term(lambda _scope: 0, Sort.ANY)


class GameNames:
    def __init__(
        self,
        file: GameFile,
        definitions: Definitions,
        target_words: Collection[str],
        selector: Callable[[str], GameSelector],
    ) -> None:
        self.file, self.selector, self._definitions = file, selector, definitions
        self.properties = properties_of(file)
        self.conditions: Mapping[str, Condition] = {**USUAL_CONDITIONS, **file.conditions}
        self.signatures = dict(self._signatures())
        """The key and the parameters of each named formula."""
        self.words = {word.replace("-", "_"): word for word in (*target_words, *self.conditions)}
        """Target words and conditions, by their names in a formula."""

    def _signatures(self) -> Iterator[tuple[str, tuple[str, list[str]]]]:
        for key in self.file.formulas:
            found = _SIGNATURE.fullmatch(key)
            parameters = [it.strip() for it in found[2].split(",")] if found and found[2] else []
            if found and all(it.isidentifier() and it != "self" for it in parameters):
                yield found[1], (key, parameters)
            else:
                cause = 'should be a name like hurt, or "hurt(unit)"'
                self._definitions.faults.append(Fault(("formulas", key), cause))

    def parse(self, text: str) -> ast.expr:
        """A word that has hyphens may keep them, though they would be minus signs."""

        def joined(found: re.Match[str]) -> str:
            name = found[0].replace("-", "_")
            return name if name in self.words else found[0]

        return parse(re.sub(r"'[^']*'|\"[^\"]*\"|\b\w+(?:-\w+)+", joined, text))

    def compile(self, text: str, context: Context, wanted: Sort = Sort.ANY) -> Term:
        term = Compiler(self, context).compile(self.parse(text), wanted)
        return Term(guarded(text, term.evaluate), term.sort, term.choices)

    def check_all(self) -> None:
        """Even those that nothing uses."""
        for name, (key, parameters) in self.signatures.items():
            if parameters:
                self.function(name)
            else:
                self._is_sound(("formulas", key), self.file.formulas[key])
        for word, condition in self.file.conditions.items():
            self._is_sound(("conditions", word), condition.test)

    def _is_sound(self, path: KeyPath, text: str) -> bool:
        return self._definitions.defined(path, lambda: self._counted(text, _WIDEST)) is not None

    def _counted(self, text: str, context: Context) -> Term:
        term, steps = self.compile(text, context), size(self.parse(text))
        inner = term.evaluate

        def evaluate(scope: Scope) -> Any:
            scope[ACTOR].spend(steps)
            return inner(scope)

        return Term(evaluate, term.sort, term.choices)

    def _named(self, path: KeyPath, text: str, where: Context) -> Term:
        """It is about whatever the formula that uses it is about."""
        if not self._is_sound(path, text):
            return _AT_FAULT
        sorts = where.sorts
        context = Context(where.subject, tuple((it, sorts[it]) for it in ("target", "kill") if it in sorts))
        try:
            return self._definitions.once(path, lambda: self._counted(text, context), context)
        except BadFormula as error:
            raise BadFormula(f'in "{path[-1]}", {error}') from None

    def condition(self, word: str, context: Context) -> Term:
        return self._named(("conditions", word), self.conditions[word].test, context)

    def is_stat(self, name: str) -> bool:
        """Whether it can stand alone, for that of a formula's subject."""
        return any(it.of & Sort.PIECE for it in self.properties.get(name, ()))

    def value(self, name: str, context: Context) -> Term:
        key, parameters = self.signatures.get(name, ("", []))
        if name in self.file.dice:
            self._definitions.need("dice", name)
            return Term(lambda scope: scope[ACTOR].roll(name))
        if key and not parameters:
            return self._named(("formulas", key), self.file.formulas[key], context)
        if self.is_stat(name):
            subject = context.subject
            return self.stat(Term(lambda scope: scope[subject], context.sorts[subject]), name, subject)
        if (word := self.words.get(name, "")) in self.conditions:
            return self.condition(word, context)
        if word:
            selector = self.selector(word)
            return Term(lambda scope: selector.find(scope[ACTOR]), selector.sort.listed)
        if name in self.file.tracks:
            return Term(lambda scope: scope[ACTOR].position.tracks.get(name, 0))
        if name in CONSTANTS:
            return Term(lambda _scope: CONSTANTS[name])
        if name == "round":
            return Term(lambda scope: scope[ACTOR].position.round)
        raise BadFormula(self._why_unknown(name, context))

    def _why_unknown(self, name: str, context: Context) -> str:
        if name in ("target", "kill"):
            return f"there is no {name} here"
        if name in self.signatures or name in FUNCTIONS:
            return f'"{name}" needs its values in brackets, like {name}(…)'
        if name in self.properties:
            owner = str(self.properties[name][0].of.name).lower()
            return f'"{name}" belongs to a {owner}; write {owner}.{name}'
        if any(name in it.choices for namesakes in self.properties.values() for it in namesakes):
            return f"a word needs quotes, like '{name}'"
        stats = filter(self.is_stat, self.properties)
        known = [*context.sorts, *stats, *self.signatures, *self.file.dice, *self.words, *CONSTANTS, "round"]
        known += self.file.tracks
        return f'there is no name "{name}"{suggest(name, known)}'

    def stat(self, owner: Term, name: str, owner_words: str) -> Term:
        namesakes = self.properties[require(name, self.properties, "stat")]
        if not (fitting := [it for it in namesakes if it.of & owner.sort]):
            raise BadFormula(
                f'"{name}" belongs to {namesakes[0].of.words}, and {owner_words} is {owner.sort.words}'
            )
        read, find = reader(fitting), owner.evaluate
        sort = fitting[0].sort if len({it.sort for it in fitting}) == 1 else Sort.ANY
        choices = () if fitting[1:] else fitting[0].choices
        return Term(lambda scope: read(scope[ACTOR], find(scope)), sort, choices)

    def function(self, name: str) -> Function:
        key, parameters = self.signatures.get(name, ("", []))
        if parameters:
            return self._own_function(key, parameters)
        own = [it for it, (_, takes) in self.signatures.items() if takes]
        built_in = FUNCTIONS[require(name, [*FUNCTIONS, *own], "function")]
        if built_in.needs:
            self._definitions.need("combat", built_in.needs)
        optional = len(built_in.takes) - 1 if "…" in built_in.parameters else built_in.parameters.count("?")
        choices = {"cost": measures.MEASURES, "flood": measures.MEASURES, "effects": self.file.skills}
        call = built_in.call
        return Function(
            lambda scope, *values: call(scope[ACTOR], *values),
            built_in.takes,
            built_in.gives,
            optional,
            [*choices.get(name, ())],
        )

    def _own_function(self, key: str, parameters: list[str]) -> Function:
        context = Context(given=tuple((it, Sort.ANY) for it in parameters))
        built = self._definitions.defined(
            ("formulas", key), lambda: self._counted(self.file.formulas[key], context)
        )
        body = built or _AT_FAULT
        return Function(
            lambda scope, *values: body.evaluate(scope | dict(zip(parameters, values, strict=True))),
            [Sort.ANY] * len(parameters),
            body.sort,
        )
