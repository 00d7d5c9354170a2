"""Turns a trait's row into one of the mechanics' priorities."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from itertools import count

from webapp.engine import KeyPath, Rule
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.acts import Options
from webapp.gamefiles.definitions import require
from webapp.gamefiles.formulas import BadFormula
from webapp.gamefiles.labels import label_of
from webapp.gamefiles.model import Row
from webapp.gamefiles.rulebook import name_of_rule, own_rule
from webapp.gamefiles.targets import GameSelector
from webapp.gamefiles.verbs import VERBS, GameVerb
from webapp.gamefiles.vocabulary import Vocabulary
from webapp.mechanics import Filter, Preference, Priority, Verb, When, verbs
from webapp.words import name_from_id

KEYS_OF_EVERY_ROW = ("condition", "roll", "die", "do", "words", "rule", "text", "source")
AVOIDED = {"threat": "hexes that a foe could attack", "zones": "hexes next to a foe"}


class RowBuilder:
    """It adds each row's own rule to `rules`."""

    def __init__(self, words: Vocabulary, rules: dict[str, Rule]) -> None:
        self.file, self.words, self.at, self._rules = words.file, words, words.at, rules
        self._numbers = count()
        self._always_avoided = [*self._avoiding(("movement", "avoid"), self.file.movement.avoid)]
        self._only_if = {verb: [*self._when(("only_if", verb), it)] for verb, it in self.file.only_if.items()}

    def rows_of(self, trait: str) -> Iterator[Priority]:
        for index, row in enumerate(self.file.traits[trait].rows):
            path = ("traits", trait, "rows", index)
            with self.at(*path, "do"):
                verb = VERBS[require(row.do, VERBS, "verb")]
                self._check_keys(path, row, verb)
                with self.at(*path, "on"):
                    yield self._priority(path, row, verb, self._rule(trait, index + 1, row))

    def _rule(self, trait: str, number: int, row: Row) -> Rule | None:
        if not (row.text or row.source):
            return self._rules.get(name_of_rule(row.rule)) if row.rule else None
        title = f"row {number} of {self.file.traits[trait].name or name_from_id(trait)}"
        rule = own_rule(f"{trait}-{number}", title, row.text or "The row is as printed.", row.source)
        self._rules[f"row {rule.id}"] = rule
        return rule

    def _priority(self, path: KeyPath, row: Row, verb: GameVerb, rule: Rule | None) -> Priority:
        own = [*self._when((*path, "if"), row.condition)]
        avoid = [*self._avoiding((*path, "avoid"), row.avoid)]
        if row.do not in ("move-onto", "hold-range"):
            avoid += self._always_avoided
        uses = row.uses or verb.spends
        selector, options = (
            self._selector(path, row, verb, rule),
            Options(row, next(self._numbers), avoid, path, uses),
        )
        whens = [*self._only_if.get(row.do, ()), *own]
        when = When(
            "",
            partial(_why_not_read, options, whens),
            " ".join(it.meaning for it in whens if it.meaning),
            own[0].cites if own else "",
        )
        spends = "" if uses == "nothing" else uses
        return Priority(
            Verb("", lambda actor, on: verb.plan(actor, on, options), spends, verb.cites),
            selector,
            when if whens or row.roll or uses == "nothing" else None,
            rule,
            row.words or label_of(self.file, row, selector, own[0].words if own else "", self._avoided(row)),
        )

    def _when(self, path: KeyPath, text: str | None) -> Iterator[When]:
        with self.at(*path):
            if text:
                yield self.words.when(text)

    def _selector(self, path: KeyPath, row: Row, verb: GameVerb, rule: Rule | None) -> GameSelector:
        selector = self.words.selector(row.on or verb.on)
        if verb.needs != "anything" and selector.gives not in ("foes", verb.needs):
            raise BadFormula(f'"{row.do}" needs {verb.needs} as its targets, and "{row.on}" may give others')
        if row.where:
            selector = self.words.narrowed(selector, (*path, "where"), row.where, rule)
            selector = replace(selector, none="No target suits this row")
        prefer = self.words.preferences((*path, "prefer"), row.prefer, selector.sort)
        return selector.preferring(*(_citing(rule, it) if rule else it for it in prefer))

    def _avoiding(self, path: KeyPath, words: Sequence[str]) -> Iterator[Callable[[GameActor], Filter[int]]]:
        for index, word in enumerate(words):
            with self.at(*path, index):
                require(word, [*AVOIDED, *self.words.target_words], "target word")
                yield partial(_keeping_off, word, None if word in AVOIDED else self.words.selector(word))

    def _avoided(self, row: Row) -> list[str]:
        known = [it for it in row.avoid if it in AVOIDED or it in self.words.target_words]
        return [AVOIDED.get(it) or self.words.selector(it).words for it in known]

    def _check_keys(self, path: KeyPath, row: Row, verb: GameVerb) -> None:
        for key in fields(row):
            is_given = getattr(row, key.name) not in (key.default, {})
            with self.at(*path, key.name):
                if is_given and key.name not in (*KEYS_OF_EVERY_ROW, *verb.takes):
                    raise BadFormula(f'means nothing with "{row.do}", so leave it out')
                if not is_given and key.name == verb.requires:
                    raise BadFormula(f'is missing; "{row.do}" needs it')
        file = self.file
        named = {
            "skill": file.skills,
            "rule": file.rules,
            "die": file.dice,
            "marker": file.markers,
            "trait": file.traits,
        }
        for key_name, what in {**{it: it for it in named}, "on_hit": "skill", "becomes": "trait"}.items():
            with self.at(*path, key_name):
                if word := getattr(row, key_name, None):
                    require(word, named[what], what)
        with self.at(*path, "says"):
            for word in re.findall(r"\{([^{}]*)\}", row.says or ""):
                require(word, ("unit", "target"), "name for braces")
        with self.at(*path, "rule"):
            if row.rule and (row.text or row.source):
                raise BadFormula("cannot go with a text or source of the row’s own; keep one of them")
        with self.at(*path, "roll"):
            self._check_roll(row)

    def _check_roll(self, row: Row) -> None:
        dice = self.file.dice
        if row.die and not row.roll:
            raise BadFormula("is missing; a row with a die needs it")
        if row.roll and not dice:
            raise BadFormula("needs a die; add one like d6 = 6 under [dice]")
        if row.roll and row.roll.most > (sides := dice.get(row.die or next(iter(dice)), row.roll.most)):
            raise BadFormula(f"is more than its die can show, which is {sides}")


def _citing(rule: Rule, preference: Preference) -> Preference:
    return replace(preference, criterion=lambda actor: replace(preference.criterion(actor), rule=rule))


def _keeping_off(word: str, selector: GameSelector | None, actor: GameActor) -> Filter[int]:
    """A unit may always stay where it is."""
    name, unit, rule = actor.position.hex_name, actor.unit, actor.rules.MOVING
    if word == "threat":
        usual = verbs.out_of_danger(actor)
    elif selector is None:
        usual = Filter(
            rule,
            lambda at: not actor.foes_beside(at),
            lambda at: f"{name(at)} is next to {actor.foes_beside(at)[0].label}, so {unit.label} avoids it.",
        )
    else:
        places = {it.at: it.label for it in selector.find(actor)}
        usual = Filter(rule, lambda at: at not in places, lambda at: f"{unit.label} keeps off {places[at]}.")
    return replace(usual, admits=lambda at: at == unit.at or usual.admits(at))


def _why_not_read(options: Options, whens: Sequence[When], actor: GameActor) -> str | None:
    """The die comes last, so that it is thrown only if it matters."""
    row = options.row
    if options.number in actor.progress.said:
        return "It has done that in this turn"
    if why := next(filter(None, (when.why_false(actor) for when in whens)), None):
        return why
    if row.roll and not row.roll.holds(rolled := actor.roll(row.die or next(iter(actor.file.dice)))):
        return f"It rolled {rolled}"
    return None
