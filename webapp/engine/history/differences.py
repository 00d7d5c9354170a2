"""The one comparison of two whole positions. Compare and the list of changes to the real board both read it.

It walks the positions' documents, so a key that a ruleset adds is compared with no further code.
"""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from webapp.engine.definition.documents import RulesetFinder, adapter
from webapp.engine.definition.editing import ONLY_ON_THE_BOARD
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.history.public_view import PublicView, entries_in
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import unit_keys
from webapp.engine.model.position import AnyPosition, numbered_name
from webapp.engine.model.terrain import HIDDEN, LAYOUT_WORDS, OPEN
from webapp.words import capitalised, count, listing, name_from_id, ordinal, uncapitalised

Path = tuple[Hashable, ...]
Clauses = tuple[tuple[str, str], ...]
"""Each is an opening that others may share, and the rest: "Thug gains" and "Haste"."""

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_OWNERS = {"enemy": "held by the enemy", "player": "held by the players", "neutral": "held by nobody"}
_ONLY_ON_SCREEN = ("kinds", "fallen")


@dataclass(frozen=True)
class Difference:
    path: Path
    """Identifies the subject, whatever it is called."""
    subject: str
    key: Hashable
    sides: tuple[str, str]
    """How each position has it, in words."""
    change: str = ""
    """What to do at the table to get from the first to the second, if anything."""
    hexes: tuple[Sequence[str], Sequence[str]] = ((), ())
    """Where to look in each."""
    clauses: Clauses = ()
    """The change as it reads in a sentence, if there is a way to put it."""


def differences(ruleset_for: RulesetFinder, one: AnyPosition, other: AnyPosition) -> list[Difference]:
    """Empty only if the two are the same in play."""
    return _differences(ruleset_for, one, other, _unchanged_units(ruleset_for, one, other))


def brought_up_to_date(
    ruleset_for: RulesetFinder,
    found: Sequence[Difference],
    start: AnyPosition,
    end: AnyPosition,
    now: AnyPosition,
) -> list[Difference]:
    """Takes the differences from `start` to `end`, and tells the same things as they stand `now`."""
    unchanged = _unchanged_units(ruleset_for, end, now)
    fresh = {(it.path, it.key): it for it in _differences(ruleset_for, start, now, unchanged)}
    paths = {("units", key) for key in unchanged}
    current = (it if it.path[:2] in paths else fresh.get((it.path, it.key)) for it in found)
    return [it for it in current if it]


def _unchanged_units(ruleset_for: RulesetFinder, one: AnyPosition, other: AnyPosition) -> set[str]:
    hidden = {at for it in (one, other) for at in ruleset_for(it).display.hidden_hexes(it)}
    if one.board.grid.names != other.board.grid.names or one.board.layout != other.board.layout:
        return set()  # The same numbers stand for other hexes and headings.
    same = (it for it in one.units if (twin := other.by_id.get(it.id)) is it or twin == it)
    return {unit.id for unit in same if unit.at not in hidden}


def _differences(
    ruleset_for: RulesetFinder, one: AnyPosition, other: AnyPosition, skipped: Collection[str]
) -> list[Difference]:
    """Writing a unit out is what takes time, so those known to need no comparing are skipped."""
    views = PublicView(ruleset_for(one), one, skipped), PublicView(ruleset_for(other), other, skipped)
    hidden = views[0].hidden | views[1].hidden
    found = list(_Comparison(views[1].ruleset, *views, hidden).of_positions())
    if (hidden or one.SECRET_KEYS) and not found and views[0].whole != views[1].whole:
        return [Difference(("hidden",), "Something hidden", "", ("one way", "another way"))]
    return found


def difference_rows(found: Iterable[Difference]) -> list[list[str]]:
    """For each subject: its name, and how each position has it."""
    return [
        [subject, *(", ".join(words) for words in zip(*(it.sides for it in own), strict=True))]
        for subject, own in _by_subject(found)
    ]


def board_changes(found: Iterable[Difference]) -> list[str]:
    """What someone must do to the real board, a line for each subject."""
    return [
        f"{subject}: {', '.join(it.change for it in own)}"
        for subject, own in _by_subject(it for it in found if it.change)
    ]


def _by_subject(found: Iterable[Difference]) -> Iterator[tuple[str, list[Difference]]]:
    """Hexes that differ in the same way count as one subject."""
    groups: dict[Path, list[Difference]] = {}
    for it in found:
        groups.setdefault(it.path, []).append(it)
    for path, own in groups.items():
        if path[0] == "hexes":
            yield listing([it.subject for it in own], most=30), own[:1]
        else:
            yield own[0].subject, own


@dataclass(frozen=True)
class _Subject:
    path: Path
    name: str
    is_on_table: bool
    """False for what only Hexplain keeps, where nobody has anything to move."""
    hexes: tuple[Sequence[str], Sequence[str]] = ((), ())

    def differs(
        self, key: Hashable, one: str, other: str, change: str = "", clauses: Clauses = ()
    ) -> Difference:
        other += " (not the same)" * (one == other)
        change *= self.is_on_table
        return Difference(self.path, self.name, key, (one, other), change, self.hexes, clauses)

    def becomes(self, key: Hashable, one: str, other: str) -> Difference:
        return self.differs(key, one, other, other, ((f"{self.name} is now", other),))


@dataclass(frozen=True)
class _Comparison:
    ruleset: AnyRuleset
    one: PublicView
    other: PublicView
    hidden: Collection[str]
    """In either position."""

    @cached_property
    def _stats_of_one_game(self) -> set[str]:
        one, other = unit_keys(self.one.position), unit_keys(self.other.position)
        return one ^ other if one and other else set()

    def _unlike(self, one: Json, other: Json) -> list[str]:
        """A ruleset in Python and the game file that took its place compare on the keys that they share."""
        is_alike = ("game" in vars(self.one.position)) == ("game" in vars(self.other.position))
        return [key for key in _unlike_keys(one, other) if is_alike or (key in one and key in other)]

    def of_positions(self) -> Iterator[Difference]:
        ones, others = self.one.document(self.hidden), self.other.document(self.hidden)
        standing = {*ones["units"], *others["units"]}
        in_sight = self.one.board.legend.keys() & self.other.board.legend.keys()
        secret = {
            it for view in (self.one, self.other) for it in view.ruleset.editing.secret_ids(view.position)
        }
        for document in (ones, others):
            if self.hidden:
                for key in (
                    it.path[0] for it in self.ruleset.editing.sections if secret and it.referred_to_as
                ):
                    document[key] = [it for it in document.get(key, ()) if it["id"] not in secret]
                document["terrain"] = {key: it for key, it in document["terrain"].items() if key in in_sight}
            # One that is on the board in either is spoken of there.
            document["fallen"] = {key: it for key, it in document["fallen"].items() if key not in standing}
        on_table = {"units", *(it.path[0] for it in self.ruleset.editing.sections if not it.holds)}
        yield from self._of_games()
        for key in self._unlike(ones, others):
            yield from self._of_part((key,), ones.get(key), others.get(key), key in on_table)
        yield from self._of_boards()
        yield from self._of_turn_orders()

    def _of_games(self) -> Iterator[Difference]:
        """Only which parts differ. The editor shows how."""
        one, other = self.one.game, self.other.game
        titles = [view.ruleset.title + " (built in)" * (not view.game) for view in (self.one, self.other)]
        if one and other and self.one.ruleset is not self.other.ruleset:
            ones, others = (adapter(type(it)).dump_python(it, mode="json") for it in (one, other))
            parts = [key for key in ones if key != "title" and _is_unlike(ones[key], others[key])]
            titles[1] += f" with other {listing([it.replace('_', ' ') for it in parts])}" if parts else ""
        if titles[0] != titles[1]:
            yield _Subject(("game",), "The game", False).differs("game", titles[0], titles[1])

    def _of_part(self, path: tuple[str, ...], one: Any, other: Any, on_table: bool) -> Iterator[Difference]:
        """What belongs to no entry is a subject of its own: the agenda, a deck."""
        key = path[-1]
        section = next((it for it in self.ruleset.editing.sections if it.path == path), None)
        title = section.title if section and section.noun else capitalised(self.one.label(key))
        subject = _Subject(path, title, on_table and key not in _ONLY_ON_SCREEN)
        if section and not section.noun:
            for inner in _unlike_keys(one, other):
                yield from self._of_part((*path, inner), one.get(inner), other.get(inner), on_table)
        elif entries_in(one) or entries_in(other):
            noun = section.noun if section else _singular(title)
            yield from self._of_entries(subject, key, one or (), other or (), noun)
        else:
            yield self._of_value(subject, key, one, other, label="")

    def _of_entries(
        self, holder: _Subject, key: str, one: Any, other: Any, noun: str
    ) -> Iterator[Difference]:
        """Entries that another holds, such as a base's reserves, have no `noun`."""
        ones, others = _identified(one), _identified(other)
        is_nested = not noun
        if is_nested and ones.keys() != others.keys():
            yield self._of_held(holder, key, ones, others)
        for identity in others | ones:
            if (old := ones.get(identity)) == (new := others.get(identity)):
                continue
            path = (*holder.path, key, identity) if is_nested else (*holder.path, identity)
            name = _entry_name(new or old or {}, identity, noun or _singular(self.one.label(key)))
            is_placed = key == "units" or (
                key not in _ONLY_ON_SCREEN and not is_nested and not _is_unit(new or old)
            )
            name += "" if is_placed else f" ({holder.name if is_nested else uncapitalised(holder.name)})"
            subject = _Subject(path, name, holder.is_on_table, (_hexes_of(old), _hexes_of(new)))
            if old is not None and new is not None:
                yield from self._of_entry(subject, old, new)
            elif not is_nested:
                yield self._of_presence(subject, key, old, new)
        in_both = ([it for it in ones if it in others], [it for it in others if it in ones])
        if in_both[0] != in_both[1] and key != "units" and isinstance(one, list):
            yield self._of_order(holder, key, self.one.label(key) if is_nested else "")

    def _of_entry(self, subject: _Subject, one: Json, other: Json) -> Iterator[Difference]:
        keys = [key for key in self._unlike(one, other) if key not in self._stats_of_one_game]
        # What Hexplain notes for itself follows from the rest, so it is told only where it alone differs.
        noted = [key for key in keys if self._is_noted(key, one.get(key), other.get(key))]
        for key in keys if keys == noted else [key for key in keys if key not in noted]:
            old, new = one.get(key), other.get(key)
            if entries_in(old) or entries_in(new):
                if "side" in keys:  # Those that it holds change sides with it.
                    old, new = ([it | {"side": None} for it in entries_in(held)] for held in (old, new))
                yield from self._of_entries(subject, key, old or (), new or (), noun="")
            elif key == "side" and not _is_unit(one):
                sides = [_OWNERS.get(side, f"held by {side}") for side in (one[key], other[key])]
                yield subject.becomes(key, sides[0], sides[1])
            elif isinstance(old, bool) and len(flags := _flags_like(key, one)) > 1:
                if key == next(it for it in keys if it in flags):
                    sides = [self._state(flags, entry) for entry in (one, other)]
                    yield subject.becomes(flags[0], sides[0], sides[1])
            else:
                yield self._of_value(subject, key, old, new, self.one.label(key))

    def _state(self, flags: Sequence[str], entry: Json) -> str:
        told = [key for key in flags if entry.get(key)] or flags[:1]
        return listing([self.one.phrase(key, entry.get(key), self.one.label(key)) for key in told])

    def _is_noted(self, key: str, *values: Any) -> bool:
        """A list that no form shows is a pile of cards or the like, which the table does have."""
        return key in self.ruleset.editing.kept and not any(isinstance(it, list) for it in values)

    def _of_value(self, subject: _Subject, key: str, old: Any, new: Any, label: str) -> Difference:
        if self.one.is_pile(key, old or []) and self.other.is_pile(key, new or []):
            piles = [[view.words(key, it) for it in pile or ()] for view, pile in self._both(old, new)]
            if sorted(map(str, old or ())) == sorted(map(str, new or ())):
                return self._of_order(subject, key, label)
            return self._of_piles(subject, key, piles[0], piles[1], "" if key == "conditions" else label)
        old, new = _narrowed(old, new)
        one, other = (view.phrase(key, value, label) for view, value in self._both(old, new))
        words = self.other.words(key, new)
        if self._is_noted(key, old, new) or (key in ONLY_ON_THE_BOARD and key != "at"):
            change = ""
        elif key == "at" and old and new:
            change = f"{old} → {new}"
        elif key == "hp":
            change = _health_change(old, new)
        elif key == "facing" and isinstance(new, str):
            return subject.differs(key, one, other, other, (("turn", f"{subject.name} to face {words}"),))
        elif {type(old), type(new)} <= {int, float}:
            verb, result = "raise" if new > old else "lower", f"{label} to {words}".strip()
            clause = verb, f"{subject.name}’s {result}" if label else f"{subject.name} {result}"
            if key == "turns" and subject.path[-2:-1] == ("effects",):
                which = f"the {ordinal(it[1])} " if isinstance(it := subject.path[-1], tuple) else ""
                clause = f"{which}{subject.name} has", f"{count(new, 'turn')} left"
            return subject.differs(key, one, other, f"{verb} {result}", (clause,))
        else:
            change = other
        return subject.differs(key, one, other, change)

    def _both(self, old: Any, new: Any) -> tuple[tuple[PublicView, Any], ...]:
        return (self.one, old), (self.other, new)

    @staticmethod
    def _of_order(subject: _Subject, key: str, label: str) -> Difference:
        """Which order is never told, as it may be a deck's."""
        one, other = (f"{label} in {which} order".strip() for which in ("one", "another"))
        return subject.differs((key, "order"), one, other)

    def _of_held(
        self, holder: _Subject, key: str, ones: dict[Any, Json], others: dict[Any, Json]
    ) -> Difference:
        label = self.one.label(key)

        def names(entries: dict[Any, Json], unless: Collection[Any]) -> list[str]:
            noun = _singular(label)
            return [
                _entry_name(it, identity, noun) for identity, it in entries.items() if identity not in unless
            ]

        found = self._of_piles(holder, key, names(ones, others), names(others, ones), label)
        # One that has come out onto the board has a line of its own.
        left = names(ones, {*others, *self.other.position.by_id})
        where = "" if key == "effects" else label  # An effect goes on the unit itself, as a condition does.
        told = self._of_piles(holder, key, left, names(others, ones), where)
        return replace(found, change=told.change, clauses=told.clauses)

    @staticmethod
    def _of_piles(subject: _Subject, key: str, old: list[str], new: list[str], label: str) -> Difference:
        """By name and number, so that no order shows."""
        one, other = Counter(old), Counter(new)
        unlike = sorted(name for name in one | other if one[name] != other[name])

        def copies(pile: Counter[str], names: Iterable[str]) -> str:
            return listing([f"{name} ×{pile[name]}" if pile[name] > 1 else name for name in names], most=30)

        def side(pile: Counter[str]) -> str:
            has, lacks = ([name for name in unlike if bool(pile[name]) == is_in] for is_in in (True, False))
            words = (
                copies(pile, has) or f"{'not' if key == 'conditions' else 'without'} {listing(lacks, 'or')}"
            )
            if label:
                return f"{label}: {words}"
            return f"with {words}" if has and key != "conditions" else words

        moves = (("remove", one - other), ("add", other - one))
        change = ", ".join(f"{verb} {copies(pile, sorted(pile))}" for verb, pile in moves if pile)
        change += f" ({label})" if change and label else ""
        if not unlike:
            return subject.differs(key, label or "these", label or "these")
        clauses = tuple(
            (f"{subject.name} {verb}", copies(pile, [name]))
            for verb, pile in (("loses", one - other), ("gains", other - one))
            for name in sorted(pile)
        )
        is_told = not label and subject.path[:-1] == ("units",)
        return subject.differs(key, side(one), side(other), change, clauses if is_told else ())

    def _of_presence(self, subject: _Subject, key: str, old: Json | None, new: Json | None) -> Difference:
        entry, (has, lacks) = new or old or {}, (self.other, self.one) if new else (self.one, self.other)
        at, clauses = entry.get("at"), Clauses()
        if at and entry.get("name"):
            there, gone = f"on {at}", "not in view" if at in lacks.hidden else "not on the board"
            change = f"put on {at}" if new else f"take off {at}"
        elif "id" in entry:
            there, gone, change = "there", "not there", "add" if new else "remove"
        else:
            there = has.words(key, {name: it for name, it in entry.items() if it and name != "at"})
            gone, change = "none", f"put down ({there})" if new else "take off"
            if at:
                thing = uncapitalised(subject.name.removesuffix(f" on {at}"))
                clauses = (
                    ("put", f"{thing} on {at} ({there})") if new else ("take", f"the {thing} off {at}"),
                )
        if new and key == "units":
            change = ", ".join([change, *self._as_it_arrives(new["id"])])
        return subject.differs("", *((gone, there) if new else (there, gone)), change, clauses)

    def _as_it_arrives(self, unit_id: str) -> Iterator[str]:
        token = self.other.tokens[unit_id]
        if token.shape:
            yield f"facing {_COMPASS[round(token.heading / 45) % 8]}"
        if token.hp != token.max_hp:
            yield _health_change(token.max_hp, token.hp)
        yield from token.conditions

    def _of_boards(self) -> Iterator[Difference]:
        one, other = self.one.board, self.other.board
        if one == other:
            return
        board = _Subject(("board",), "The board", True)
        if one.layout != other.layout:
            layouts = [uncapitalised(LAYOUT_WORDS[it.layout]) for it in (one, other)]
            yield board.differs("layout", layouts[0], layouts[1], layouts[1])
        sizes = [f"{len(it.rows[0])} by {len(it.rows)} hexes" for it in (one, other)]
        if sizes[0] != sizes[1]:
            yield board.differs("size", sizes[0], sizes[1], f"make it {sizes[1]}")
        walls = [view.walls(self.hidden) for view in (self.one, self.other)]
        if sorted(walls[0]) != sorted(walls[1]):
            yield self._of_piles(_Subject(("walls",), "Thin walls", True), "walls", walls[0], walls[1], "")
        symbols = dict(zip(other.grid.names, other.symbols, strict=True))
        for name, old in zip(one.grid.names, one.symbols, strict=True):
            if (new := symbols.get(name, old)) != old:
                yield self._of_hex(name, old, new)

    def _of_hex(self, name: str, old: str, new: str) -> Difference:
        if name in self.hidden:
            one, other = (
                HIDDEN.name if name in view.hidden else "revealed" for view in (self.one, self.other)
            )
            change = ""
        else:
            one, other = self.one.board.legend[old].name, self.other.board.legend[new].name
            change = f"take the {one} off" if new == OPEN else f"make it {other}"
        subject = _Subject(("hexes", one, other), name, True, ([name], [name]))
        return subject.differs(name, one, other, change)

    def _of_turn_orders(self) -> Iterator[Difference]:
        """The order in which units are listed counts only where it settles who acts first."""
        one, other = self.one.position, self.other.position
        if [*one.by_id] != [*other.by_id] and one.by_id == other.by_id:
            orders = [view.ruleset.acting_groups(view.position) for view in (self.one, self.other)]
            if orders[0] != orders[1]:
                yield self._of_order(_Subject(("units",), "The enemies", False), "units", "acting")


def _unlike_keys(one: Json, other: Json) -> list[str]:
    return [key for key in one | other if one.get(key) != other.get(key)]


def _is_unlike(one: Any, other: Any) -> bool:
    """The order of a game's entries counts."""
    return bool(one != other or (isinstance(one, dict) and [*one] != [*other]))


def _narrowed(one: Any, other: Any) -> tuple[Any, Any]:
    """Two tables without what they share, at any depth."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return one, other
    pairs = {key: _narrowed(one.get(key), other.get(key)) for key in _unlike_keys(one, other)}
    ones, others = (
        {key: it[side] for key, it in pairs.items() if it[side] not in (None, {})} for side in (0, 1)
    )
    return ones, others


def _flags_like(key: str, entry: Json) -> list[str]:
    """Flags that differ only in who did it are states of one thing: captured, captured by the heroes."""
    word = key.split("_by_")[0]
    return [name for name, it in entry.items() if isinstance(it, bool) and name.split("_by_")[0] == word]


def _identified(entries: Sequence[Json] | Json) -> dict[Any, Json]:
    """By id, hex or an effect's skill, or else by place in the list. Any that still clash are counted off."""
    if isinstance(entries, dict):
        return entries
    found: dict[Any, Json] = {}
    seen = Counter[Hashable]()
    for number, entry in enumerate(entries, 1):
        identity = entry.get("id") or entry.get("at") or entry.get("skill") or number
        seen[identity] += 1
        found[(identity, seen[identity]) if identity in found else identity] = entry
    return found


def _entry_name(entry: Json, identity: Hashable, noun: str) -> str:
    if name := entry.get("name"):
        return numbered_name(name, entry.get("number"))
    if skill := entry.get("skill"):
        return name_from_id(skill)
    if "at" in entry:
        return f"{capitalised(noun)} on {entry['at']}"
    if parts := [it["name"] for held in entry.values() for it in entries_in(held) if it.get("name")]:
        return f"{'/'.join(parts)} {uncapitalised(noun)}"
    return f"{capitalised(noun)} {identity[-1] if isinstance(identity, tuple) else identity}"


def _singular(plural: str) -> str:
    return re.sub("s$", "", re.sub("ies$", "y", plural))


def _is_unit(entry: Json | None) -> bool:
    return "hp" in (entry or ())


def _hexes_of(entry: Json | None) -> Sequence[str]:
    return [entry["at"]] if entry and "at" in entry else ()


def _health_change(old: int, new: int) -> str:
    return f"{new - old:+} health ({new} left)".replace("-", "−")
