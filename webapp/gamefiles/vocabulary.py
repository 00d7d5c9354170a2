"""Turns the conditions, preferences and target words of one game file into the mechanics' objects."""

import ast
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from webapp.engine import Criterion, KeyPath, Rule, pick_best, suggest
from webapp.gamefiles import model
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.definitions import Definitions, require
from webapp.gamefiles.formulas import BadFormula, Context, guarded, number
from webapp.gamefiles.names import GameNames
from webapp.gamefiles.phrases import SELF, TARGET, Phrases, Reason, is_a_clause, naming, negated, shown
from webapp.gamefiles.sorts import Evaluate, Sort
from webapp.gamefiles.targets import (
    COMBAT_NEEDS,
    FOR_UNITS,
    USUAL_PREFERENCES,
    GameSelector,
    hexes_of,
    usual_targets,
)
from webapp.mechanics import CONDITIONS, Filter, Preference, When, criteria
from webapp.words import capitalised

MakeFilter = Callable[[GameActor], Filter[Any]]
Saying = Callable[[Any, GameActor], str]
"""What follows a target's name to give its value."""

OWN = Context()


def about_a_target(sort: Sort) -> Context:
    return Context("target", (("target", sort),))


@dataclass(frozen=True)
class Test:
    """A condition, whether named or a formula. Its phrases are for `naming`."""

    holds: Evaluate
    clause: str
    why_not: Reason
    meaning: str = ""
    words: str = ""
    """Those that can stand without a subject, if it has any: "worn"."""


class Vocabulary:
    def __init__(self, file: model.GameFile) -> None:
        self.file, self.definitions = file, Definitions()
        self.at = self.definitions.at
        self.cited: set[str] = set()
        """The rules of the usual target words that the game uses."""
        self._usual = usual_targets(file)
        self.target_words = [*{**self._usual, **file.targets}]
        self.names = GameNames(file, self.definitions, self.target_words, self.selector)
        self.condition_words = [*self.names.conditions]
        self.preference_words = [*{**USUAL_PREFERENCES, **file.preferences}]

    def check_all(self) -> None:
        """Even what nothing uses."""
        self.names.check_all()
        for word in self.file.targets:
            self.selector(word)
        for word in self.file.preferences:
            self.preference(word, Sort.PIECE)

    def test(self, text: str, context: Context = OWN) -> Test:
        return self.definitions.once(("tests", text), lambda: self._test(text, context), context)

    def _test(self, text: str, context: Context) -> Test:
        phrases, faults = Phrases(self.names, context), self.definitions.faults
        if re.fullmatch(r"[a-z]+(-[a-z]+)+", text) and text not in self.target_words:
            require(text, self.condition_words, "condition")
        if given := self.names.conditions.get(text):
            holds, words = self.names.condition(text, context).evaluate, phrases.words_of(text)
            why_not = guarded(text, (lambda _: "") if faults else phrases.why_not_condition(text))
            meaning = (
                given.meaning if text in self.file.conditions or "worn" not in self.file.conditions else ""
            )
            return Test(
                holds, phrases.condition(text), why_not, meaning or "", "" if is_a_clause(words) else words
            )
        holds, tree = self.names.compile(text, context).evaluate, self.names.parse(text)
        if faults:  # It may lean on a name that is at fault, and the game will not be played.
            return Test(holds, text, holds)
        return Test(holds, phrases.clause(tree), guarded(text, phrases.why_not(tree)))

    def when(self, text: str) -> When:
        if text in CONDITIONS and self.file.conditions.keys().isdisjoint(CONDITIONS):
            return CONDITIONS[text]
        test = self.test(text)

        def why_not(actor: GameActor) -> str | None:
            return None if actor.evaluate(test.holds) else capitalised(naming(actor.evaluate(test.why_not)))

        return When(test.words or naming(test.clause), why_not, test.meaning)

    def sought_by(self, text: str) -> GameSelector | None:
        """For a condition like `any(… for it in foes)`, the targets that make it true."""
        given = self.names.conditions.get(text)
        tree, loops = self.names.parse(given.test if given else text), list[ast.comprehension]()
        match tree:
            case ast.Call(ast.Name("any"), [ast.GeneratorExp(entry, loops)]):
                tree = loops[0].iter
            case ast.Call(ast.Name("any"), [source]):
                tree = source
        word = self.names.words.get(ast.unparse(tree))
        if word is None or word in self.names.conditions:
            return None
        selector = self.selector(word)
        if not loops:
            return selector
        name, wanted = ast.unparse(loops[0].target), ast.BoolOp(ast.And(), [*loops[0].ifs, entry])
        phrases = Phrases(self.names, Context(given=((name, selector.sort),)), {name: TARGET})

        def of_the_target(evaluate: Evaluate) -> Evaluate:
            return guarded(text, lambda scope: evaluate(scope | {name: scope["target"]}))

        test = Test(of_the_target(phrases.value(wanted)), "", of_the_target(phrases.why_not(wanted)))
        return replace(selector, filters=(*selector.filters, _meeting(test, None)))

    def narrowed(
        self, selector: GameSelector, path: KeyPath, texts: Sequence[str], rule: Rule | None = None
    ) -> GameSelector:
        """With a filter for each condition."""
        for index, text in enumerate(texts):
            with self.at(*path, index):
                test = self.test(text, about_a_target(selector.sort))
                selector = replace(
                    selector,
                    filters=(*selector.filters, _meeting(test, rule)),
                    meaning=f"{selector.meaning} {test.meaning}".strip(),
                    clauses=(*selector.clauses, test.clause),
                )
        return selector

    def preferences(self, path: KeyPath, texts: Sequence[str], sort: Sort = Sort.UNIT) -> list[Preference]:
        found = []
        for index, text in enumerate(texts):
            with self.at(*path, index):
                found.append(self.preference(text, sort))
        return found

    def preference(self, text: str, sort: Sort) -> Preference:
        if given := self.file.preferences.get(text):
            path, words = ("preferences", text), given.words or text.replace("-", " ")
            if self.definitions.defined(path, lambda: self._ranking(given, words, Sort.PIECE)) is None:
                return USUAL_PREFERENCES["nearest"]
            return self.definitions.once(path, lambda: self._ranking(given, words, sort), sort)
        if text in USUAL_PREFERENCES:
            if sort == Sort.PLACE and text in FOR_UNITS:
                raise BadFormula(f'"{text}" ranks units, and these targets are places')
            self._note_needs(text)
            return USUAL_PREFERENCES[text]
        way, _, formula = text.partition(" ")
        if way not in ("least", "most") or not formula.strip():
            if self.names.is_stat(text) or text in self.names.signatures:
                raise BadFormula(f'"{text}" needs a direction; write "most {text}" or "least {text}"')
            hint = "" if " " in text else suggest(text, self.preference_words)
            hint = hint if "did you mean" in hint else '; name one, or write one like "least hp"'
            raise BadFormula(f'there is no preference "{text}"{hint}')
        return self._ranking(model.Preference(**{way: formula.strip()}), "", sort)

    def _note_needs(self, word: str) -> None:
        for formula in COMBAT_NEEDS.get(word, ()):
            self.definitions.need("combat", formula)

    def _ranking(self, given: model.Preference, words: str, sort: Sort) -> Preference:
        texts = [it for it in (given.least, given.most, given.first) if it]
        if len(texts) != 1:
            raise BadFormula("should have one of least, most and first")
        if given.first:
            measure, says = self.test(given.first, about_a_target(sort)).holds, f"is {words}"
            saying = _by_template(says)
        else:
            measure, usual, saying = self._measure(texts[0], sort, is_least=bool(given.least))
            words, says = words or usual, ""
        if given.says:
            says, saying = given.says, _by_template(given.says)

        def criterion(actor: GameActor) -> Criterion[Any]:
            def of(it: Any) -> Any:
                return actor.remembered((measure, it.id), lambda: actor.evaluate(measure, target=it))

            if given.first:
                return criteria.preferring(words, actor.rules.TARGETS, of, says, f"is {negated(words)}")
            rank = criteria.least if given.least else criteria.most
            return rank(words, actor.rules.TARGETS, of, lambda value: saying(value, actor))

        return Preference(words, criterion, given.meaning or "")

    def _measure(self, text: str, sort: Sort, is_least: bool) -> tuple[Evaluate, str, Saying]:
        """With the words for ranking by it, and what follows a target's name to give its value."""
        formula, context = "distance(self, target)" if text == "distance" else text, about_a_target(sort)
        inner = self.names.compile(formula, context, Sort.NUMBER).evaluate
        phrases, tree = Phrases(self.names, context), self.names.parse(formula)
        measure = guarded(text, lambda scope: number(inner(scope)))
        if not self.definitions.faults and phrases.is_true_or_false(tree):
            no, yes = (_predicate(phrases.clause(tree, it)) for it in (False, True))
            best = naming(no if is_least else yes).removeprefix("is one ")
            words = f"one {'' if best.startswith(('whose ', 'where ')) else 'that '}{best} first"
            return measure, words, lambda value, actor: naming(yes if value else no, actor.unit.label, "it")
        noun = text if text == "distance" else phrases.bare(tree).removeprefix("the ")
        amount = re.sub(f"(hexes|points) from {SELF}$", r"\1 away", phrases.amount(tree))
        amount = amount.removesuffix(f" from {SELF}")
        says, counted = amount.removeprefix(f"{TARGET} "), noun.removeprefix("number of ")
        if says == amount:
            is_had = text.isidentifier() or (counted != noun and counted.endswith(TARGET))
            says = f"has {{}} {counted}" if is_had else f"has {{}} as its {noun}"
        way = "most" if not is_least else "least" if counted == noun else "fewest"
        return measure, f"{way} {naming(counted)}", _by_template(says)

    def selector(self, word: str) -> GameSelector:
        if given := self.file.targets.get(word):
            own = self.definitions.defined(("targets", word), lambda: self._own_selector(word, given))
            return own or self._usual["foes"]
        return self._usual_selector(require(word, self.target_words, "target word"))

    def _usual_selector(self, word: str) -> GameSelector:
        self.cited.add(self._usual[word].cites)
        self._note_needs(word)
        if self._usual[word].gives == "foes":
            self._note_needs("foes")
        return self._usual[word]

    def _own_selector(self, word: str, given: model.Targets) -> GameSelector:
        path, words = ("targets", word), given.words or word.replace("-", " ")
        if symbol := given.terrain:
            selector = GameSelector(
                "", among=lambda actor: hexes_of(actor.position.board, symbol), gives="places"
            )
        elif given.among == word and word in self._usual:
            selector = self._usual_selector(word)
        else:
            selector = self.selector(given.among)
        selector = self.narrowed(selector, (*path, "where"), given.where)
        for sign, text in ((1, given.least), (-1, given.most)):
            if text:
                measure, _, saying = self._measure(text, selector.sort, is_least=sign == 1)
                saying = _by_template(given.says) if given.says else saying
                margin = Fraction(str(given.margin))
                near_best = _within_margin(selector, measure, sign, margin, saying)
                selector = replace(selector, filters=(*selector.filters, near_best))
        if given.prefer or given.one:
            prefer = self.preferences((*path, "prefer"), given.prefer, selector.sort)
            selector = replace(selector, filters=(*selector.filters, _best(selector, prefer, given.one)))
        return replace(
            selector,
            words=words,
            none=f"It cannot find {words}",
            reason="",
            clauses=(),
            meaning=given.meaning or selector.meaning,
        )


def _by_template(says: str) -> Saying:
    def saying(value: Any, actor: GameActor) -> str:
        if value == math.inf and re.match(r"is \{\} (move points|turns)", says):
            return "is cut off"
        return naming(says.replace("{}", shown(value)), actor.unit.label, "it")

    return saying


def _predicate(clause: str) -> str:
    """As it follows the target's name."""
    if clause.startswith(f"{TARGET}’s "):
        return clause.replace(f"{TARGET}’s", "is one whose", 1)
    return clause.removeprefix(f"{TARGET} ") if clause.startswith(TARGET) else f"is one where {clause}"


def _meeting(test: Test, rule: Rule | None) -> MakeFilter:
    def make(actor: GameActor) -> Filter[Any]:
        def why(it: Any) -> str:
            return capitalised(
                f"{naming(actor.evaluate(test.why_not, target=it), actor.unit.label, it.label)}."
            )

        return Filter(rule or actor.rules.TARGETS, lambda it: actor.evaluate(test.holds, target=it), why)

    return make


def _within_margin(
    pool: GameSelector, measure: Evaluate, sign: int, margin: Fraction, saying: Saying
) -> MakeFilter:
    def make(actor: GameActor) -> Filter[Any]:
        values = {it.id: (sign * actor.evaluate(measure, target=it), it) for it in pool.find(actor)}
        best, winner = min(values.values(), key=lambda pair: pair[0], default=(0, None))

        def why(it: Any) -> str:
            own, least = (saying(sign * value, actor) for value in (values[it.id][0], best))
            within = f" Only those within {shown(margin)} of that count." if margin else ""
            return f"{capitalised(it.label)} {own}; {winner.label if winner else ''} {least}.{within}"

        return Filter(actor.rules.TARGETS, lambda it: values[it.id][0] <= best + margin, why)

    return make


def _best(pool: GameSelector, prefer: Sequence[Preference], is_one: bool) -> MakeFilter:
    def make(actor: GameActor) -> Filter[Any]:
        tests = [it.criterion(actor) for it in prefer]
        if is_one:
            tests.append(criteria.board_order(actor.rules.TIES))
        pick = pick_best(pool.find(actor), tests, lambda it: it.label)
        ids = {it.id for it in pick.winners}
        return Filter(actor.rules.TARGETS, lambda it: it.id in ids, lambda it: pick.explain(pick.loss_of(it)))

    return make
