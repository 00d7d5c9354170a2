"""Turns the names and formulas of one game file into the mechanics' objects, noting each fault."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from webapp.engine import Criterion, Fault, KeyPath, pick_best, suggest
from webapp.gamefiles import functions, model
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.formulas import (
    ACTOR,
    ROLLS,
    BadFormula,
    Evaluate,
    Function,
    Names,
    Scope,
    compile_formula,
    guarded,
    number,
)
from webapp.gamefiles.stats import stat_word
from webapp.gamefiles.targets import FOR_UNITS, USUAL_PREFERENCES, GameSelector, hexes_of, usual_targets
from webapp.mechanics import CONDITIONS, Filter, Preference, When, criteria
from webapp.words import capitalised

T = TypeVar("T")
MakeFilter = Callable[[GameActor], Filter[Any]]

_SIGNATURE = re.compile(r"([a-z_][a-z0-9_]*)(?:\(((?:\s*[a-z_][a-z0-9_]*\s*,?)+)\))?")
_CONSTANTS = {"infinity": math.inf, "true": True, "false": False}
_USUAL_TESTS = {"worn": "2 * hp <= max_hp", "not-worn": "2 * hp > max_hp"}
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "*": "×", "self.": "its ", "target.": "the target’s "}


def in_words(formula: str) -> str:
    """As near to a sentence as a formula gets."""
    for sign, words in _SIGNS.items():
        formula = formula.replace(sign, words)
    return re.sub(r"\w+", lambda name: stat_word(name[0]), " ".join(formula.split()))


def shown(value: Any) -> str:
    return "no end" if value in (math.inf, -math.inf) else f"{round(float(value), 2):g}"


class Vocabulary:
    def __init__(self, file: model.GameFile) -> None:
        self.file = file
        self.faults: list[Fault] = []
        self._built: dict[object, Any] = {}
        self._building: list[object] = []
        self._usual = usual_targets(file.combat.can_harm is not None)
        self._stats = [*functions.PLAIN_STATS, *functions.PROPERTIES, *file.stats, "trait"]
        self.signatures: dict[str, tuple[str, list[str]]] = {}
        for key in file.formulas:
            if found := _SIGNATURE.fullmatch(key):
                self.signatures[found[1]] = key, re.findall(r"\w+", found[2] or "")
            else:
                self.faults.append(Fault(("formulas", key), 'should be a name like hurt, or "hurt(unit)"'))
        self._names = Names(self._value, self._function, self._attribute, self._known)

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """A fault inside is noted here, unless it has a nearer place."""
        try:
            yield
        except (BadFormula, RecursionError) as error:
            cause = str(error) if isinstance(error, BadFormula) else "names lead on to others too deeply"
            if (fault := Fault(path, cause)) not in self.faults:
                self.faults.append(fault)

    def _once(self, path: KeyPath, variant: str, build: Callable[[], T], fallback: T) -> T:
        """Builds something that the file names. Its faults are noted at its own place."""
        key = (path, variant)
        if key in self._building:
            raise BadFormula(f'"{path[-1]}" is used in its own definition')
        if key not in self._built:
            self._building.append(key)
            self._built[key] = fallback
            with self.at(*path):
                self._built[key] = build()
            self._building.pop()
        built: T = self._built[key]
        return built

    @property
    def target_words(self) -> list[str]:
        return [*dict.fromkeys([*self._usual, *self.file.targets])]

    @property
    def condition_words(self) -> list[str]:
        return [*dict.fromkeys([*CONDITIONS, *self.file.conditions])]

    @property
    def preference_words(self) -> list[str]:
        return [*dict.fromkeys([*USUAL_PREFERENCES, *self.file.preferences])]

    def _known(self) -> list[str]:
        words = [it.replace("-", "_") for it in (*self.target_words, *self.condition_words)]
        own = [*self.signatures, *self.file.dice, *self.file.squad_stats, *self.file.terrain_stats]
        return [*self._stats, *own, *words, *functions.FUNCTIONS, *_CONSTANTS]

    def formula(self, text: str, given: Collection[str] = (), subject: str = "self") -> Evaluate:
        return guarded(text, compile_formula(text, self._names, {*given, subject}, subject))

    def _named(self, path: KeyPath, text: str, subject: str, given: Collection[str] = ()) -> Evaluate:
        inner: Evaluate = self._once(path, subject, lambda: self.formula(text, given, subject), lambda _: 0)

        def counted(scope: Scope) -> Any:
            scope[ACTOR].spend(5)
            return inner(scope)

        return counted

    def _test(self, word: str, subject: str) -> Evaluate | None:
        """A condition that has a name."""
        text = self.file.conditions[word].test if word in self.file.conditions else _USUAL_TESTS.get(word)
        return self._named(("conditions", word), text, subject) if text else None

    def _value(self, name: str, subject: str) -> Evaluate | None:
        word, signature = (
            name if name in (*self.target_words, *self.condition_words) else name.replace("_", "-"),
            self.signatures.get(name),
        )
        if name in self.file.dice:
            return lambda scope: scope[ACTOR].roll(name, scope.get(ROLLS))
        if signature and not signature[1]:
            return self._named(("formulas", signature[0]), self.file.formulas[signature[0]], subject)
        if name in self._stats:
            read = functions.reader(name)
            return lambda scope: read(scope, scope[subject])
        if word in self.target_words and word not in self.condition_words:
            selector = self.selector(word)
            return lambda scope: selector.find(scope[ACTOR])
        if name in _CONSTANTS:
            return lambda _: _CONSTANTS[name]
        return (lambda scope: scope[ACTOR].position.round) if name == "round" else self._test(word, subject)

    def _function(self, name: str) -> Function | None:
        key, parameters = self.signatures.get(name, ("", []))
        if not parameters:
            return functions.FUNCTIONS.get(name)
        body = self._named(("formulas", key), self.file.formulas[key], "self", parameters)
        return Function(
            lambda scope, *values: body(scope | dict(zip(parameters, values, strict=True))),
            range(len(parameters), len(parameters) + 1),
        )

    def _attribute(self, name: str) -> Callable[[Scope, Any], Any] | None:
        known = (*self._stats, *functions.OF_OTHERS, *self.file.squad_stats, *self.file.terrain_stats)
        return functions.reader(name) if name in known else None

    def check_formula(self, name: str) -> None:
        self._function(name) if self.signatures[name][1] else self._value(name, "target")

    def _condition(self, text: str, subject: str) -> tuple[Evaluate, str, str]:
        """A name or a formula: its test, its words and its meaning."""
        if text in CONDITIONS or text in self.file.conditions:
            named = self.file.conditions.get(text) or CONDITIONS[text]
            test = self._test(text, subject)
            assert test is not None
            return test, named.words or text.replace("-", " "), named.meaning or ""
        if re.fullmatch(r"[a-z]+(-[a-z]+)+", text):
            raise BadFormula(f'there is no condition "{text}"{suggest(text, self.condition_words)}')
        return self.formula(text, (), subject), in_words(text), ""

    def when(self, text: str) -> When:
        test, words, meaning = self._condition(text, "self")
        if text in CONDITIONS and text not in self.file.conditions:
            return CONDITIONS[text]
        return When(
            words, lambda actor: None if actor.evaluate(test) else f"It fails the test “{words}”", meaning
        )

    def narrowed(self, selector: GameSelector, path: KeyPath, texts: Sequence[str]) -> GameSelector:
        """With a filter for each condition."""
        for index, text in enumerate(texts):
            with self.at(*path, index):
                test, words, meaning = self._condition(text, "target")
                meanings = " ".join(filter(None, (selector.meaning, meaning)))
                selector = replace(
                    selector, filters=(*selector.filters, _meeting(test, words)), meaning=meanings
                )
        return selector

    def words_of(self, text: str) -> str:
        named = self.file.conditions.get(text) or CONDITIONS.get(text)
        return (named.words or text.replace("-", " ")) if named else in_words(text)

    def preferences(self, path: KeyPath, texts: Sequence[str], gives: str = "units") -> list[Preference]:
        found = []
        for index, text in enumerate(texts):
            with self.at(*path, index):
                if gives == "places" and text in FOR_UNITS and text not in self.file.preferences:
                    raise BadFormula(f'"{text}" ranks units, and these targets are places')
                found.append(self.preference(text))
        return found

    def preference(self, text: str) -> Preference:
        way, _, formula = text.partition(" ")
        if given := self.file.preferences.get(text):
            return self._once(
                ("preferences", text), "", lambda: self._ranking(given, text), USUAL_PREFERENCES["nearest"]
            )
        if text in USUAL_PREFERENCES:
            return USUAL_PREFERENCES[text]
        if way not in ("least", "most") or not formula:
            hint = suggest(text, self.preference_words) or '; write one like "least hp"'
            raise BadFormula(f'there is no preference "{text}"{hint}')
        return self._ranking(model.Preference(**{way: formula}), f"{way} {in_words(formula)}")

    def _ranking(self, given: model.Preference, name: str) -> Preference:
        texts = [it for it in (given.least, given.most, given.first) if it]
        if len(texts) != 1:
            raise BadFormula("should have one of least, most and first")
        measure, words = self._measure(texts[0]), given.words or name.replace("-", " ")
        says = given.says or (f"is {words}" if given.first else _has(texts[0]))

        def criterion(actor: GameActor) -> Criterion[Any]:
            def of(it: Any) -> Any:
                return actor.remembered((measure, it.id), lambda: actor.evaluate(measure, target=it))

            if given.first:
                return criteria.preferring(words, actor.rules.TARGETS, of, says, "is not")
            rank = criteria.least if given.least else criteria.most
            return rank(words, actor.rules.TARGETS, of, lambda value: says.replace("{}", shown(value)))

        return Preference(words, criterion, given.meaning or "")

    def _measure(self, text: str) -> Evaluate:
        inner = self.formula("distance(self, target)" if text == "distance" else text, (), "target")
        return guarded(text, lambda scope: number(inner(scope)))

    def selector(self, word: str) -> GameSelector:
        if given := self.file.targets.get(word):
            return self._once(
                ("targets", word), "", lambda: self._own_selector(word, given), self._usual["foes"]
            )
        if word not in self._usual:
            raise BadFormula(f'there is no target word "{word}"{suggest(word, self.target_words)}')
        return self._usual[word]

    def _own_selector(self, word: str, given: model.Targets) -> GameSelector:
        path, words = ("targets", word), given.words or word.replace("-", " ")
        if symbol := given.terrain:
            selector = GameSelector(
                "", among=lambda actor: hexes_of(actor.position.board, symbol), gives="places"
            )
        else:
            selector = self._usual[word] if given.among == word in self._usual else self.selector(given.among)
        selector = replace(selector, words=words, none=f"Nothing is {words}", reason="")
        selector = self.narrowed(selector, (*path, "where"), given.where)
        for sign, text in ((1, given.least), (-1, given.most)):
            if text:
                near_best = _within_margin(
                    selector, self._measure(text), sign, Fraction(str(given.margin)), _has(text)
                )
                selector = replace(selector, filters=(*selector.filters, near_best))
        if given.prefer or given.one:
            best = _best(
                selector, self.preferences((*path, "prefer"), given.prefer, selector.gives), given.one
            )
            selector = replace(selector, filters=(*selector.filters, best))
        return replace(selector, meaning=given.meaning or selector.meaning)


def _has(formula: str) -> str:
    if formula == "distance":
        return "is {} away"
    return f"has {{}} {stat_word(formula)}" if formula.isidentifier() else "scores {}"


def _meeting(test: Evaluate, words: str) -> MakeFilter:
    return lambda actor: Filter(
        actor.rules.TARGETS,
        lambda it: actor.evaluate(test, target=it),
        lambda it: f"{capitalised(it.label)} fails the test “{words}”.",
    )


def _within_margin(
    pool: GameSelector, measure: Evaluate, sign: int, margin: Fraction, says: str
) -> MakeFilter:
    def make(actor: GameActor) -> Filter[Any]:
        values = {it.id: (sign * actor.evaluate(measure, target=it), it) for it in pool.find(actor)}
        best, winner = min(values.values(), key=lambda pair: pair[0], default=(0, None))

        def why(it: Any) -> str:
            own, least = (says.replace("{}", shown(sign * value)) for value in (values[it.id][0], best))
            within = f" Only those within {shown(margin)} of that count." if margin else ""
            return f"{capitalised(it.label)} {own}; {winner.label if winner else ''} {least}.{within}"

        return Filter(actor.rules.TARGETS, lambda it: values[it.id][0] <= best + margin, why)

    return make


def _best(pool: GameSelector, prefer: Sequence[Preference], is_one: bool) -> MakeFilter:
    def make(actor: GameActor) -> Filter[Any]:
        tests = [*(it.criterion(actor) for it in prefer), *[criteria.board_order(actor.rules.TIES)] * is_one]
        pick = pick_best(pool.find(actor), tests, lambda it: it.label)
        ids = {it.id for it in pick.winners}
        return Filter(actor.rules.TARGETS, lambda it: it.id in ids, lambda it: pick.explain(pick.loss_of(it)))

    return make
