"""From a game file to what plays it, or to everything that is wrong with it."""

import keyword
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from itertools import count
from typing import Any

from webapp.engine import Fault, KeyPath, Rule, Rulebook, adapter, suggest, terrain
from webapp.gamefiles import combat, functions, measures
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.formulas import BadFormula, Evaluate
from webapp.gamefiles.model import GameFile, Row, Trait
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.targets import GameSelector
from webapp.gamefiles.verbs import VERBS, GameVerb, Options
from webapp.gamefiles.vocabulary import Vocabulary
from webapp.mechanics import Filter, Preference, Priority, Verb, When, rules_of, usual_rules, verbs
from webapp.words import capitalised, name_from_id

_OF_EVERY_ROW = ("condition", "roll", "die", "do", "words", "rule", "text", "source")
_NEEDED = {"say": "says", "spawn": "kind"}
_STEP_KEYS = [
    "text",
    "unit",
    "source",
    "rules",
    "reasons",
    "picks",
    "rows",
    "marks",
    "aside",
    "focus",
    "targets",
    "damage",
    "target",
    "base",
    "question",
]
"""A step lists the stats that it changed among its own fields."""


@dataclass(frozen=True)
class Waking:
    words: str
    """They follow "wakes when"."""
    sought: GameSelector | None = None
    when: When | None = None
    """With neither, a squadmate wakes it."""


@dataclass(frozen=True)
class CompiledGame:
    file: GameFile
    actor: type[GameActor]
    vocabulary: Vocabulary
    rows: Mapping[str, Sequence[Priority]]
    """Each trait's own."""
    wakings: Mapping[str, Sequence[Waking]]
    order: Sequence[Preference]
    faults: Sequence[Fault]
    strike: Callable[..., Any] = field(default=combat.strike)

    @property
    def has_posts(self) -> bool:
        return any(row.on.cites == "POST" for rows in self.rows.values() for row in rows)

    def trait_name(self, key: str) -> str:
        return self.file.traits[key].name or name_from_id(key)

    def chain(self, key: str) -> list[str]:
        """A trait, and those that it leads on to."""
        keys = [key]
        while (following := self.file.traits[keys[-1]].then) and following not in keys:
            keys.append(following)
        return keys


def game_of(position: GamePosition) -> CompiledGame:
    return compiled(position.file)


def compiled(file: GameFile) -> CompiledGame:
    """Kept on the file, and by its text for the equal files that a table's positions hold."""
    if "_compiled" not in vars(file):
        vars(file)["_compiled"] = _compiled(adapter(GameFile).dump_json(file, by_alias=True))
    game: CompiledGame = vars(file)["_compiled"]
    return game


@lru_cache(maxsize=32)
def _compiled(text: bytes) -> CompiledGame:
    return _Compiler(adapter(GameFile).validate_json(text)).game()


def _rule(rule_id: str, title: str, text: str, source: str | None) -> Rule:
    return Rule(rule_id, title, bool(source), f"{text} ({source})".strip() if source else text)


def _constant(key: str) -> str:
    return key.upper().replace("-", "_")


class _Compiler:
    def __init__(self, file: GameFile) -> None:
        self.file, self.words, self._numbers = file, Vocabulary(file), count()
        self.at, self.formulas = self.words.at, dict[str, Evaluate]()
        usual = vars(usual_rules(**vars(rules_of(__package__))))
        self.rules: dict[str, Rule] = dict(usual)
        for key, it in file.rules.items():
            name = next((name for name, rule in usual.items() if rule.id == key), f"OWN_{_constant(key)}")
            title = it.title or (usual[name].title if name in usual else key.replace("-", " "))
            self.rules[name] = self.rules[f"OWN_{_constant(key)}"] = _rule(
                it.id or key, title, it.text, it.source
            )

    def game(self) -> CompiledGame:
        file, words = self.file, self.words
        words.faults += _declaration_faults(file)
        self._settings()
        rows = {key: [*self._rows(key, trait)] for key, trait in file.traits.items()}
        wakings = {key: [*self._wakings(key, trait)] for key, trait in file.traits.items()}
        order = words.preferences(("turn", "order"), file.turn.order)
        for name in words.signatures:
            words.check_formula(name)
        for word in file.targets:
            words.selector(word)
        words.preferences(("preferences",), [*file.preferences])
        words.narrowed(words.selector("units"), ("conditions",), [*file.conditions])
        keys = {
            "file": file,
            "formulas": self.formulas,
            "rules": Rulebook(**self.rules),
            "ties": file.turn.ties,
        }
        actor: Any = type("Actor", (GameActor,), keys | {"needs_sight": file.sight.needed_to_attack})
        actor.game = CompiledGame(file, actor, words, rows, wakings, order, words.faults)
        game: CompiledGame = actor.game
        return game

    def _setting(self, path: KeyPath, text: str | None, *given: str) -> None:
        with self.at(*path):
            if text:
                self.formulas[".".join(map(str, path))] = self.words.formula(text, given)

    def _changes(self, path: KeyPath, changes: Mapping[str, str], *given: str) -> None:
        settable = [
            *NEW_DEFAULTS,
            "max_hp",
            "flying",
            *(k for k, it in self.file.stats.items() if not isinstance(it, tuple)),
        ]
        for stat, text in changes.items():
            with self.at(*path, stat):
                _require(stat, settable, "number or tag")
            self._setting((*path, stat), text, *given)

    def _settings(self) -> None:
        file = self.file
        self._setting(("movement", "moves_after_attack"), file.movement.moves_after_attack)
        self._setting(("turn", "passes_over"), file.turn.passes_over)
        self._setting(
            ("combat", "damage"), None if file.combat.damage == "table" else file.combat.damage, "target"
        )
        self._setting(("combat", "can_harm"), file.combat.can_harm, "target")
        self._setting(("combat", "counters"), file.combat.counters, "target")
        for end in ("won", "lost"):
            self._setting(("victory", end), getattr(file.victory, end, None))
        for event, given in {
            "attack": ("target", "kill"),
            "counter": ("target", "kill"),
            "cast": ("target",),
            "capture": (),
        }.items():
            self._changes(("after", event), getattr(file.after, event), *given)
        for key, skill in file.skills.items():
            self._setting(("skills", key, "amount"), skill.amount, "target")
            self._changes(("skills", key, "sets"), skill.sets, "target")
            self._changes(("skills", key, "each_turn"), skill.each_turn)

    def _wakings(self, key: str, trait: Trait) -> Iterator[Waking]:
        for index, word in enumerate(trait.wakes):
            with self.at("traits", key, "wakes", index):
                if word == "squadmate":
                    yield Waking("a squadmate is awake")
                elif word.startswith("sees-"):
                    sought = self.words.selector(
                        "all-foes" if word == "sees-foe" else word.removeprefix("sees-")
                    )
                    yield Waking(f"it sees {sought.words}", sought)
                elif word != "attacked":
                    yield Waking((when := self.words.when(word)).words, when=when)

    def _rows(self, key: str, trait: Trait) -> Iterator[Priority]:
        for index, row in enumerate(trait.rows):
            path = ("traits", key, "rows", index)
            with self.at(*path, "do"):
                verb = VERBS[_require(row.do, VERBS, "verb")]
                self.words.faults += _key_faults(self.file, path, row, verb)
                with self.at(*path, "on"):
                    yield self._priority(path, row, verb, self._selector(path, row, verb))

    def _selector(self, path: KeyPath, row: Row, verb: GameVerb) -> GameSelector:
        selector = self.words.selector(row.on or verb.on)
        if verb.needs != "anything" and selector.gives not in ("foes", verb.needs):
            raise BadFormula(f'"{row.do}" needs {verb.needs} as its targets, and "{row.on}" may give others')
        if row.where:
            selector = replace(
                self.words.narrowed(selector, (*path, "where"), row.where), none="No target suits it"
            )
        return selector.preferring(*self.words.preferences((*path, "prefer"), row.prefer, selector.gives))

    def _priority(self, path: KeyPath, row: Row, verb: GameVerb, selector: GameSelector) -> Priority:
        avoid = [*self._avoiding((*path, "avoid"), row.avoid)]
        if row.do not in ("move-onto", "hold-range"):
            avoid += self._avoiding(("movement", "avoid"), self.file.movement.avoid)
        options, whens = Options(row, next(self._numbers), avoid), list[When]()
        for place, text in (
            (("only_if", row.do), self.file.only_if.get(row.do)),
            ((*path, "if"), row.condition),
        ):
            with self.at(*place):
                whens += [self.words.when(text)] if text else []
        label = row.words or self._label(
            row, verb, selector, whens[-1].words if row.condition and whens else ""
        )
        rule = self.rules.get(f"OWN_{_constant(row.rule or '')}")
        if row.text or row.source:
            trait, number = str(path[1]), int(path[3]) + 1
            title = f"row {number} of {self.file.traits[trait].name or name_from_id(trait)}"
            rule = self.rules[f"ROW_{options.number}"] = _rule(
                f"{trait}-{number}", title, row.text or f"{label}.", row.source
            )
        spends = {None: verb.spends, "nothing": ""}.get(row.uses, row.uses) or ""
        when = When("", partial(_why_not_read, options, whens), " ".join(it.meaning for it in whens).strip())
        do = Verb("", lambda actor, on: verb.plan(actor, on, options), spends)
        return Priority(do, selector, when if whens or row.roll or row.uses else None, rule, label)

    def _label(self, row: Row, verb: GameVerb, selector: GameSelector, condition: str) -> str:
        is_nearest = (
            selector.words == "a foe"
            and not (row.prefer or row.where)
            and (row.do != "attack" or self.file.turn.equal_targets == "nearest")
        )
        parts = {
            "target": "the nearest foe" if is_nearest else selector.words,
            "skill": row.skill or "its skill",
            "kind": name_from_id(row.kind or ""),
        }
        says = (row.says or "").replace("{unit}", "it").replace("{target}", parts["target"]).rstrip(".")
        words = verb.words.format(**parts, says=says) + measures.MEASURE_WORDS[row.by or "route"]
        words += f" at range {row.range}" if row.range else ""
        notes = [
            *map(self.words.words_of, row.where),
            *[", then ".join(it.words for it in selector.prefer)] * bool(selector.prefer),
        ]
        notes += [f"avoiding {it.replace('-', ' ')}" for it in row.avoid]
        words += f" ({'; '.join(notes)})" if notes else ""
        span = row.roll and (
            f"{row.roll.least}–{row.roll.most}" if row.roll.least != row.roll.most else row.roll.most
        )
        leads = [f"if {condition}"] * bool(condition) + [
            f"on {span}{f' for {row.die}' if row.die else ''}"
        ] * bool(span)
        return capitalised(", ".join([*leads, words]))

    def _avoiding(self, path: KeyPath, words: Sequence[str]) -> Iterator[Callable[[GameActor], Filter[int]]]:
        for index, word in enumerate(words):
            with self.at(*path, index):
                yield partial(
                    _keeping_off, word, None if word in ("threat", "zones") else self.words.selector(word)
                )


def _keeping_off(word: str, selector: GameSelector | None, actor: GameActor) -> Filter[int]:
    """A unit may always stay where it is."""
    name, own = actor.position.hex_name, actor.unit.at
    if word == "threat":
        usual = verbs.out_of_danger(actor)
    elif selector is None:
        usual = Filter(
            actor.rules.MOVING,
            lambda at: not actor.foes_beside(at),
            lambda at: f"{name(at)} is next to a foe.",
        )
    else:
        places = {it.at: it.label for it in selector.find(actor)}
        usual = Filter(
            actor.rules.MOVING, lambda at: at not in places, lambda at: f"It keeps off {places[at]}."
        )
    return replace(usual, admits=lambda at: at == own or usual.admits(at))


def _why_not_read(options: Options, whens: Sequence[When], actor: GameActor) -> str | None:
    """The die comes last, so that it is thrown only if it matters."""
    row = options.row
    if options.number in actor.progress.said:
        return "It has done that in this turn"
    if why := next(filter(None, (when.why_not(actor) for when in whens)), None):
        return why
    rolled = row.roll and actor.roll(row.die or next(iter(actor.file.dice)))
    return f"It rolled {rolled}" if row.roll and not row.roll.holds(rolled or 0) else None


def _require(word: str, known: Any, what: str) -> str:
    if word not in known:
        raise BadFormula(f'there is no {what} "{word}"{suggest(word, known)}')
    return word


def _unknown(path: KeyPath, word: str | None, known: Any, what: str) -> Iterator[Fault]:
    if word is not None and word not in known:
        yield Fault(path, f'there is no {what} "{word}"{suggest(word, known)}')


def _key_faults(file: GameFile, path: KeyPath, row: Row, verb: GameVerb) -> Iterator[Fault]:
    for key in fields(row):
        if key.name not in (*_OF_EVERY_ROW, *verb.takes) and getattr(row, key.name) != key.default:
            yield Fault((*path, key.name), f'means nothing with "{row.do}", so leave it out')
    if (needed := _NEEDED.get(row.do)) and not getattr(row, needed):
        yield Fault((*path, needed), f'is missing; "{row.do}" needs it')
    yield from _unknown((*path, "skill"), row.skill, file.skills, "skill")
    yield from _unknown((*path, "rule"), row.rule, file.rules, "rule")
    yield from _unknown((*path, "die"), row.die, file.dice, "die")
    if (
        row.roll
        and row.roll.most > file.dice.get(row.die or next(iter(file.dice), ""), 0)
        and row.die in (None, *file.dice)
    ):
        yield Fault(
            (*path, "roll"),
            "is more than its die can show" if file.dice else "needs a die; add one like d6 = 6 under [dice]",
        )


def _declaration_faults(file: GameFile) -> Iterator[Fault]:
    """Of the names that the file declares, and of those that it refers to outside rows and formulas."""
    reserved = {
        "stats": {*dir(GameUnit), *(it.name for it in fields(GameUnit)), *functions.PROPERTIES, *_STEP_KEYS}
        - {*NEW_DEFAULTS},
        "squad_stats": {*dir(Stronghold), *(it.name for it in fields(Stronghold))},
        "terrain_stats": {
            *(it.name for it in fields(terrain.TerrainChange)),
            "costs",
            "sight",
            "glyph",
            "stats",
        },
    }
    for table, taken in reserved.items():
        for name, stat in getattr(file, table).items():
            if name in taken or keyword.iskeyword(name) or name.startswith("model_"):
                yield Fault((table, name), "is a name that Hexplain uses already; pick another")
            elif (
                table == "stats"
                and name in NEW_DEFAULTS
                and not (type(stat) is int and stat >= (name == "hp"))
            ):
                yield Fault((table, name), f"should be a whole number from {int(name == 'hp')}")
    yield from _unknown(("turn", "trait"), file.turn.trait, file.traits, "trait")
    yield from (it for verb in file.only_if for it in _unknown(("only_if", verb), verb, VERBS, "verb"))
    for key, skill in file.skills.items():
        yield from (
            it
            for word in skill.removes
            for it in _unknown(("skills", key, "removes"), word, file.skills, "skill")
        )
    for key, targets in file.targets.items():
        yield from _unknown(
            ("targets", key, "terrain"),
            targets.terrain,
            {**terrain.STANDARD_TERRAIN, **file.terrain},
            "terrain",
        )
    for symbol, given in file.terrain.items():
        yield from cost_faults(file, ("terrain", symbol, "costs"), given.costs)
        yield from _stat_faults(("terrain", symbol, "stats"), given.stats, file.terrain_stats)
    for key, trait in file.traits.items():
        path = ("traits", key)
        yield from _unknown(
            (*path, "then"), trait.then, [it for it in file.traits if it != key], "other trait"
        )
        yield from (
            it
            for card in trait.draws
            for it in _unknown((*path, "draws", card), card, file.traits, "trait to be the card")
        )
        yield from _stat_faults((*path, "squad_stats"), trait.squad_stats, {**file.squad_stats, "sight": 0})
        numbers = [
            "move",
            "attack",
            "defence",
            "range",
            *(name for name, it in file.stats.items() if type(it) is int and name != "hp"),
        ]
        yield from (
            it
            for stat in trait.adds
            for it in _unknown((*path, "adds", stat), stat, numbers, "whole-number stat")
        )


def _stat_faults(path: KeyPath, given: Mapping[str, Any], declared: Mapping[str, Any]) -> Iterator[Fault]:
    for name, value in given.items():
        yield from _unknown((*path, name), name, declared, "stat")
        if isinstance(value, tuple) != isinstance(declared.get(name, value), tuple):
            yield Fault((*path, name), "should be of the same sort as its default")


def cost_faults(file: GameFile, path: KeyPath, costs: str | None) -> Iterator[Fault]:
    wanted = [*(file.movement.gaits or ["walkers"]), "fliers"]
    if costs and costs.count("/") + 1 != len(wanted):
        yield Fault(path, f"should have {len(wanted)} costs, for {'/'.join(wanted)}")
