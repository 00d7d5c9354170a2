"""A position's document as the players may know it, and words for the values in it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from webapp.engine.definition.documents import write_position
from webapp.engine.definition.editing import Wording
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.pieces import Token
from webapp.engine.model.conditions import EFFECT_WORDS, USUAL_CONDITIONS
from webapp.engine.model.dice import Dice
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import kind_id, kind_name
from webapp.engine.model.position import AnyPosition, numbered_name
from webapp.hexes.board import Board
from webapp.words import capitalised, count, hexes, listing, name_from_id

NOT_PLAY = (
    "format",
    "title",
    "description",
    "notes",
    "photo",
    "token_styles",
    "lesson",
    *(key.name for key in fields(Dice)),
)
"""The only keys that are not compared."""
_THE_GAME = ("ruleset", "game")

_LABELS = {
    "acted": "done for this round",
    "round_begun": "the enemies have begun the round",
    "turn": "the enemy turn",
    "kinds": "kinds to add",
}
_OPPOSITES = {"awake": "asleep", "captured": "open", "revealed": "hidden", "flies": "does not fly"}
_LONGEST_TEXT = 80


def entries_in(value: Any) -> list[Json]:
    """The entries of a list of them, or of a table of named ones. Any other value has none."""
    held = [*value.values()] if isinstance(value, dict) else value if isinstance(value, list) else []
    return held if all(isinstance(it, dict) for it in held) else []


@dataclass(frozen=True)
class PublicView:
    ruleset: AnyRuleset
    position: AnyPosition
    skipped: Collection[str]
    """The ids of units to leave out of the document."""

    @cached_property
    def hidden(self) -> frozenset[str]:
        return frozenset(map(self.position.hex_name, self.ruleset.display.hidden_hexes(self.position)))

    @cached_property
    def board(self) -> Board:
        return self.ruleset.visible_board(self.position)

    @cached_property
    def tokens(self) -> Mapping[str, Token]:
        return {token.id: token for token in self.ruleset.display.tokens(self.position)}

    @cached_property
    def whole(self) -> Json:
        """All that is play, secrets included, with nothing in an order that means nothing."""
        units = tuple(it for it in self.position.units if it.id not in self.skipped)
        written = write_position(replace(self.position, units=units), but={*NOT_PLAY, *_THE_GAME})
        words: Mapping[str, str] = next((unit.CONDITION_WORDS for unit in self.position.units), {})
        for entry in _entries_under(written):
            if borne := entries_in(entry.get("conditions")):
                entry["conditions"] = sorted(_condition_words(it, words) for it in borne)
        fallen = {unit["id"]: unit for unit in written.get("fallen", ())}
        by_id = {unit["id"]: unit for unit in written["units"]}
        return written | {"units": by_id, "fallen": fallen, "acted": sorted(written["acted"])}

    @property
    def game(self) -> Any:
        """None for a built-in one."""
        return vars(self.position).get("game")

    def document(self, hidden: Collection[str]) -> Json:
        """Without the board, or what concerns these hexes. A unit is left out only if it is hidden here."""
        left_out = ("units", "board", "terrain", *self.position.SECRET_KEYS)
        shown = {key: it for key, it in self.whole.items() if key not in left_out}
        units = {key: it for key, it in self.whole["units"].items() if it["at"] not in self.hidden}
        terrain = {
            symbol: change | {"name": capitalised(self.board.legend[symbol].name)}
            for symbol, change in self.whole["terrain"].items()
            if symbol in self.board.legend
        }
        shown = _without(shown, hidden) if hidden else shown
        if turn := shown.get("turn"):
            shown["turn"] = _TurnProgress(turn)
        return {"units": units, **shown, "terrain": terrain}

    def walls(self, hidden: Collection[str]) -> list[str]:
        ends = ([*map(self.board.grid.name, wall)] for wall in self.board.walls)
        return [f"{one}–{other}" for one, other in ends if one not in hidden or other not in hidden]

    @cached_property
    def _wordings(self) -> Mapping[str, Wording]:
        return self.ruleset.editing.all_wordings(self.position)

    @cached_property
    def _names(self) -> Mapping[str, str]:
        """By id. A card's name comes before that of a unit with the same id."""
        named = (it for it in _entries_under(self.document(self.hidden)) if it.get("name") and "id" in it)
        labels = {key: token.label for key, token in self.tokens.items()}
        in_view = {kind_id(unit): unit for unit in self.position.units if unit.id in labels}
        labels |= {key: kind_name(self.position, unit) for key, unit in in_view.items()}
        return labels | {it["id"]: numbered_name(it["name"], it.get("number")) for it in named}

    def _wording(self, key: str) -> Wording:
        return self._wordings.get(key, Wording())

    def label(self, key: str) -> str:
        return _in_a_sentence(self._wording(key).label or _LABELS.get(key) or name_from_id(key))

    def is_pile(self, key: str, value: Any) -> bool:
        """Whether it is a list whose items are counted, rather than one value that is told whole."""
        is_of_words = isinstance(value, list) and all(isinstance(it, str) for it in value)
        return is_of_words and self._wording(key).look is None

    def phrase(self, key: str, value: Any, label: str) -> str:
        """A value with its label, as in "gold 3" or "on C4"."""
        if isinstance(value, bool) and label and not self._wording(key).choices:
            return (
                label if value else _OPPOSITES.get(label, f"{label}: no" if " " in label else f"not {label}")
            )
        words = self.words(key, value)
        if key == "at":
            return f"on {words}" if value else "not on the board"
        if key == "hp":
            return f"{words} health"
        if not label or isinstance(value, bool) or (isinstance(value, dict) and entries_in(value)):
            return words
        is_number = re.fullmatch(r"[+−-]?[\d.–]+", words)
        return f"{label} {words}" if is_number or key == "facing" else f"{label}: {words}"

    def words(self, key: str, value: Any) -> str:
        wording = self._wording(key)
        if isinstance(value, _TurnProgress):
            return f"under way, with {count(len(value.turn['done']), 'enemy', 'enemies')} done"
        if isinstance(value, dict):
            given = (
                self.phrase(inner, it, self._names.get(inner) or self.label(inner))
                for inner, it in value.items()
                if it not in ({}, [], "") and inner != "id" and (inner, it) != ("round", self.position.round)
            )
            is_nested = any(isinstance(it, dict) for it in value.values())
            return ("; " if is_nested else ", ").join(given) or "none"
        if isinstance(value, list):
            if wording.look == "pattern":
                return hexes(len(value))
            items = [self.words(key, it) for it in value]
            is_nested = any(isinstance(it, list) for it in value)
            return ("–" if key == "range" else "; " if is_nested else ", ").join(items) or "none"
        if value in (wording.choices or ()):
            choice = (wording.choices or {})[value]
            return choice if value in self._names else _in_a_sentence(choice)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, str):
            return "none" if value is None else str(value).removesuffix(".0")
        if key not in ("name", "at") and value in self._names:
            return self._names[value]
        if re.fullmatch(r"[+-]\d+", value):
            return value.replace("-", "−")
        text = value if " " in value or key == "name" else value.replace("-", " ").replace("_", " ")
        return text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT) or "none"


@dataclass(frozen=True)
class _TurnProgress:
    """It is compared whole and told in brief, as it holds plans that mean nothing to a player."""

    turn: Json


def _in_a_sentence(label: str) -> str:
    """Health loses its capital, while XP, I and Best Path keep theirs."""
    return label.lower() if label[1:].islower() else label


def _without(value: Any, hidden: Collection[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(it, hidden) for key, it in value.items()}
    if isinstance(value, list):
        return [_without(it, hidden) for it in value if not _is_hidden(it, hidden)]
    return value


def _is_hidden(item: Any, hidden: Collection[str]) -> bool:
    if isinstance(item, dict):
        places = [item["at"]] if "at" in item else item.get("hexes")
        return bool(places) and all(place in hidden for place in places or ())
    return isinstance(item, str) and item in hidden


def _entries_under(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value:
        if inner and isinstance(inner, dict | list):
            yield from _entries_under(inner)


def _condition_words(condition: Json, words: Mapping[str, str]) -> str:
    name, means = condition["name"], tuple(condition["means"])
    word: str = words.get(name, name)
    if means == (USUAL_CONDITIONS[name].means if name in USUAL_CONDITIONS else ()):
        return word
    return f"{word} ({listing([EFFECT_WORDS[effect] for effect in means]) or 'a reminder'})"
