"""The formulas that a game file has outside its rows: for combat, skills, the turn order and victory."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from webapp.engine import Criterion, KeyPath
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.definitions import require
from webapp.gamefiles.formulas import BadFormula, Context, guarded
from webapp.gamefiles.model import Combat
from webapp.gamefiles.phrases import Phrases, naming, shown
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.sorts import Evaluate, Scope, Sort
from webapp.gamefiles.vocabulary import OWN, Vocabulary
from webapp.mechanics import Preference

_AIMED = Context(given=(("target", Sort.UNIT),))
_BLOW = Context(given=(*_AIMED.given, ("kill", Sort.NUMBER)))
_BRACED = re.compile(r"\{([^{}]+)\}")
_BETWEEN_TWO = ("nearest", "lethal", "safe")


class Settings:
    def __init__(self, words: Vocabulary) -> None:
        self._words, file = words, words.file
        self.formulas: dict[str, Evaluate] = {}
        """By the path of their keys in the file: "combat.damage"."""
        self.skill_dice: dict[str, list[str]] = {}
        """The dice that each skill throws."""
        self._combat(file.combat)
        self._test(("movement", "moves_after_attack"), file.movement.moves_after_attack)
        self._test(("turn", "passes_over"), file.turn.passes_over)
        self._changes(("turn", "begins"), file.turn.begins, OWN)
        for end in ("won", "lost"):
            self._test(("victory", end), getattr(file.victory, end, None))
        for event, context in {"attack": _BLOW, "counter": _BLOW, "cast": _AIMED, "capture": OWN}.items():
            self._changes(("after", event), getattr(file.after, event), context)
        for key, skill in file.skills.items():
            with words.definitions.needs() as needs:
                self._number(("skills", key, "amount"), skill.amount, _AIMED, may_roll=True)
                self._changes(("skills", key, "sets"), skill.sets, _AIMED, may_roll=True)
                self._changes(("skills", key, "blocked"), skill.blocked, _AIMED, may_roll=True)
            self.skill_dice[key] = [die for die in file.dice if ("dice", die) in needs]
            self._changes(("skills", key, "each_turn"), skill.each_turn, OWN)
        for key, trait in file.traits.items():
            for index, row in enumerate(trait.rows):
                self._changes(("traits", key, "rows", index, "sets"), row.sets, OWN, may_roll=True)
        self.order = [*self._order()]
        for stat, check in file.checks.items():
            self._check(stat, check.test)

    def _check(self, stat: str, text: str) -> None:
        """Were it about anything that changes in play, a saved game might not open again."""
        file = self._words.file
        own = ("move", "attack", "defence", "max_hp", "flying", "capacity", "captures", "skill", "gait")
        fixed = {*own, *file.stats}.difference(["hp"], file.changing_stats)
        self._test(("checks", stat), text)
        with self._words.at("checks", stat):
            for node in ast.walk(self._words.names.parse(text)):
                if isinstance(node, ast.Name) and node.id not in fixed:
                    raise BadFormula(f'can read only stats that never change in play, and not "{node.id}"')

    @contextmanager
    def _at(self, path: KeyPath, may_roll: bool = False) -> Iterator[None]:
        with self._words.at(*path), self._words.definitions.needs() as needs:
            yield
            if not may_roll:
                require_no_dice(needs)

    def _test(self, path: KeyPath, text: str | None, context: Context = OWN) -> None:
        with self._at(path):
            if text:
                self.formulas[".".join(map(str, path))] = self._words.test(text, context).holds

    def _number(self, path: KeyPath, text: str | None, context: Context, may_roll: bool = False) -> None:
        with self._at(path, may_roll):
            if text:
                term = self._words.names.compile(text, context, Sort.NUMBER)
                self.formulas[".".join(map(str, path))] = term.evaluate

    def _changes(
        self, path: KeyPath, changes: Mapping[str, str], context: Context, may_roll: bool = False
    ) -> None:
        own = [name for name, stat in self._words.file.stats.items() if not isinstance(stat, tuple)]
        for stat, text in changes.items():
            with self._words.at(*path, stat):
                require(
                    stat, [*NEW_DEFAULTS, "max_hp", "flying", *own, *self._words.file.tracks], "number or tag"
                )
            self._number((*path, stat), text, context, may_roll)

    def _combat(self, combat: Combat) -> None:
        words, leads_to = self._words, dict[str, set[KeyPath]]()
        for key in ("damage", "can_harm", "counters"):
            with words.definitions.needs() as leads_to[key]:
                if key != "damage":
                    self._test(("combat", key), getattr(combat, key), _AIMED)
                elif combat.damage != "table":
                    self._number(("combat", key), combat.damage, _AIMED, may_roll=True)
        for key, needs in leads_to.items():
            for _ in leads_to:
                needs = needs.union(*(more for it, more in leads_to.items() if ("combat", it) in needs))
            with words.at("combat", key):
                if ("combat", key) in needs:
                    hint = "; write all_foes for foes, which counts only those that it can harm"
                    raise BadFormula(
                        f"needs its own result to be worked out{hint if key == 'can_harm' else ''}"
                    )
        for index, sentence in enumerate(combat.reasons):
            with words.at("combat", "reasons", index):
                self.formulas[f"combat.reasons.{index}"] = self._filled_in(sentence)
        if "combat.damage" in self.formulas and not words.definitions.faults:
            working = Phrases(words.names, _AIMED).working(words.names.parse(combat.damage))
            if working:
                self.formulas["combat.working"] = guarded(
                    combat.damage, lambda scope: naming(working(scope), "it", scope["target"].label)
                )

    def _filled_in(self, sentence: str) -> Evaluate:
        with self._words.definitions.needs() as needs:
            terms = {it: self._words.names.compile(it, _AIMED) for it in _BRACED.findall(sentence)}
        require_no_dice(needs)

        def evaluate(scope: Scope) -> str:
            values = {text: term.evaluate(scope) for text, term in terms.items()}
            numbers = [values[text] for text, term in terms.items() if term.sort & Sort.NUMBER]
            return _BRACED.sub(lambda it: shown(values[it[1]]), sentence) if any(numbers or [1]) else ""

        return evaluate

    def _order(self) -> Iterator[Preference]:
        file = self._words.file
        for index, text in enumerate(file.turn.order):
            with self._at(("turn", "order", index)):
                if (
                    text in (*_BETWEEN_TWO, "least distance", "most distance")
                    and text not in file.preferences
                ):
                    raise BadFormula(f'"{text}" ranks a unit’s targets; did you mean "closest-to-a-foe"?')
                preference = self._words.preference(text, Sort.UNIT)
                is_usual = text in ("closest-to-a-foe", "fewest-hp") and text not in file.preferences
                yield preference if is_usual or self._reads_only_stats(text) else _each_for_itself(preference)

    def _reads_only_stats(self, text: str) -> bool:
        """Then any one actor can rank them all, which is far quicker."""
        names, given = self._words.names, self._words.file.preferences.get(text)
        formula = (given.least or given.most or given.first or "") if given else text.partition(" ")[2]
        return all(word == "not" or names.is_stat(word) for word in re.findall(r"[^\W\d]\w*", formula))


def require_no_dice(needs: set[KeyPath]) -> None:
    if dice := sorted(str(path[1]) for path in needs if path[0] == "dice"):
        raise BadFormula(
            f'the die "{dice[0]}" is not thrown here; only rows, waking, damage and skills throw dice'
        )


def _each_for_itself(preference: Preference) -> Preference:
    """In the turn order, `self` and `target` are both the enemy that is ranked."""

    def criterion(actor: GameActor) -> Criterion[Any]:
        return replace(
            preference.criterion(actor),
            measure=lambda it: preference.criterion(actor.acting_as(it)).measure(it),
        )

    return replace(preference, criterion=criterion)
