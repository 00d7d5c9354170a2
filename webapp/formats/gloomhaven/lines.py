"""From Secretariat's tree of actions to the flat lines of a Focus card.

Whatever has no certain meaning as a line becomes a line's `text`, which is handed to the table.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.formats.gloomhaven.action_tree import (
    AFFLICTING,
    AIMING,
    TAKES,
    abilities_in,
    flattened,
    for_rank,
    grouped,
    is_consuming,
    is_for_a_rank,
)
from webapp.formats.gloomhaven.action_words import ALL_TARGETS, hand_over
from webapp.formats.gloomhaven.areas import area_keys
from webapp.formats.gloomhaven.formulas import work_out
from webapp.formats.gloomhaven.monster_files import Action

HARMFUL_CONDITIONS = {
    "stun": "stunned",
    "immobilize": "rooted",
    "disarm": "disarmed",
    "poison": "poisoned",
    "wound": "wounded",
    "muddle": "muddled",
    "brittle": "brittle",
    "bane": "baned",
    "impair": "impaired",
    "curse": "cursed",
}
CONDITIONS = HARMFUL_CONDITIONS | {
    "invisible": "hidden",
    "strengthen": "strengthened",
    "regenerate": "regenerating",
    "ward": "warded",
    "bless": "blessed",
}
_ELEMENTS = {it: it for it in ("fire", "ice", "air", "earth", "light", "dark")} | {"wild": "any"}
_INSTEAD = "%game.custom.instead%"
_SIGNS = {"plus": 1, "add": 1, "minus": -1, "subtract": -1}
_ANY_RANGE = 99
_MOST_LINES = 24

_MAIN_KEYS = {it: it for it in ("move", "attack", "heal", "shield", "retaliate", "loot", "special")} | {
    "teleport": "move",
    "sufferDamage": "suffer",
}
_WHOM: Mapping[str, tuple[str, int | str, int | str]] = {
    "enemyAdjacent": ("enemies", 1, 1),
    "enemiesAdjacent": ("enemies", "all", 1),
    "enemiesRange": ("enemies", "all", "+0"),
    "enemies": ("enemies", "all", _ANY_RANGE),
    "allyAdjacent": ("allies", 1, 1),
    "alliesAdjacent": ("allies", "all", 1),
    "alliesRange": ("allies", "all", "+0"),
    "allies": ("allies", "all", _ANY_RANGE),
    "selfAlliesAdjacent": ("self-and-allies", "all", 1),
    "selfAlliesRange": ("self-and-allies", "all", "+0"),
    "selfAllies": ("self-and-allies", "all", _ANY_RANGE),
}
"""A special target's `on`, `targets` and `range`."""


class _Unplayable(Exception):
    pass


def _elements(action: Action) -> list[str]:
    names = [_ELEMENTS.get(it, "") for it in action.value.split(":")]
    is_half = action.type == "elementHalf"
    if not all(names) or (is_half and (len(names) != 2 or "any" in names)):
        raise _Unplayable
    return ["/".join(names)] if is_half else names


def _decides_the_focus(action: Action) -> bool:
    return action.type == "attack" or (action.type == "specialTarget" and bool(action.sub_actions))


def _with_text(line: Json, text: str) -> Json:
    said = line.get("text", "")
    opening, _, rest = text.partition(": ")
    if said and opening.startswith("See ") and opening.removeprefix("See ") in said:
        text = f"Then: {rest}"
    return line | {"text": said if said.endswith(text) else f"{said} {text}".strip()}


@dataclass(frozen=True)
class LineReader:
    source: str
    """Where the actions are printed, such as "card 12"."""
    letters: Mapping[str, int]
    """For formulas."""
    attack_note: str = ""
    """Handed over with every attack."""
    lends_range: bool = False
    """Whether an attack says that it takes the range in the monster's stats, as Frosthaven's rules need."""

    def lines(self, actions: Sequence[Action]) -> list[Json]:
        abilities = abilities_in(actions)
        read = [self._played(it) for it in abilities]
        # A move is made for the attack, and both for the focus, so the table plays all of those or none.
        if any(lines is None and _decides_the_focus(it) for it, lines in zip(abilities, read, strict=True)):
            read = [
                None if any({"move", "attack"} & {*it} for it in lines or ()) else lines for lines in read
            ]
        card: list[Json] = []
        for action, lines in zip(abilities, read, strict=True):
            if lines is None and card and [*card[-1]] == ["text"]:  # One stop for both.
                card[-1] = _with_text(card[-1], hand_over(action, self.source))
            else:
                card += [{"text": hand_over(action, self.source)}] if lines is None else lines
        return card if len(card) <= _MOST_LINES else [{"text": f"Play all of {self.source} by hand."}]

    def _played(self, action: Action) -> list[Json] | None:
        try:
            return self._lines_of(action)
        except _Unplayable:
            return None

    def _lines_of(self, action: Action) -> list[Json]:
        if is_consuming(action):
            return self._paid_for(action)
        if is_for_a_rank(action):
            return [it | {"only": action.value} for it in self.lines(action.sub_actions)]
        if action.type in TAKES and any(map(is_for_a_rank, action.sub_actions)):
            ranks = "normal", "elite"
            return [it | {"only": rank} for rank in ranks for it in self._lines_of(for_rank(action, rank))]
        if action.type in ("element", "elementHalf") and not action.sub_actions:
            return [{"infuse": _elements(action)}]
        return self._summons(action) if action.type == "summon" else self._ability(action)

    def _paid_for(self, action: Action) -> list[Json]:
        """Each line pays for itself, so more than one under an element are handed over together."""
        cost, abilities = {"consume": _elements(action)}, grouped(action.sub_actions)
        if len(lines := self.lines(abilities)) > 1 or any("consume" in it for it in lines):
            lines = [{"text": " ".join(hand_over(it, self.source) for it in abilities)}]
        return [it | cost for it in lines] or [cost]

    def _count(self, value: str, least: int = 0) -> int:
        if (number := work_out(value, self.letters)) is None or number < least:
            raise _Unplayable
        return number

    def _change(self, action: Action) -> int | str:
        """A number, or a signed one that adjusts a stat."""
        if action.value_type == "fixed":
            return self._count(action.value)
        if action.value_type not in _SIGNS or (number := work_out(action.value, self.letters)) is None:
            raise _Unplayable
        return f"{number * _SIGNS[action.value_type]:+}"

    def _plain(self, action: Action, least: int = 0) -> int:
        if action.value_type != "fixed":
            raise _Unplayable
        return self._count(action.value, least)

    def _main_keys(self, action: Action) -> Json:
        if action.type in AFFLICTING:
            return self._keys_under(action)
        if (key := _MAIN_KEYS.get(action.type)) is None or action.value_type in ("add", "subtract"):
            raise _Unplayable
        number = (
            self._change(action) if key in ("move", "attack") else self._plain(action, least=key == "special")
        )
        # A retaliation's range is its own, and picks no ally.
        more: Mapping[str, Json] = {"teleport": {"teleporting": True}, "retaliate": {"on": "self"}}
        return {key: number, **more.get(action.type, {})}

    def _keys_under(self, action: Action) -> Json:
        """What an action adds to the one that it is under."""
        match action.type:
            case "jump" | "fly":
                return {"jumping" if action.type == "jump" else "flying": True}
            case "condition" if action.value in CONDITIONS:
                return {"conditions": [CONDITIONS[action.value]]}
            case "push" | "pull" | "pierce":
                return {action.type: self._plain(action, least=1)}
            case "range":
                return {"range": self._change(action)}
            case "target":
                return {"targets": "all" if action.value == ALL_TARGETS else self._change(action)}
            case "area" if keys := area_keys(action.value):
                return keys
            case "specialTarget":
                return self._special_target(action.value)
        raise _Unplayable

    def _special_target(self, value: str) -> Json:
        word, _, reach = value.partition(":")
        if word in ("self", "enemyOneAll"):
            return {"on": "self"} if word == "self" else {"same_target": True, "range": 1}
        if (whom := _WHOM.get(word.removesuffix("Affect"))) is None:
            raise _Unplayable
        return {"on": whom[0], "targets": whom[1], "range": self._count(reach) if reach else whom[2]}

    def _ability(self, action: Action) -> list[Json]:
        line, paid, is_attack = self._main_keys(action), [], action.type == "attack"
        # A range goes last, as it replaces the one that a special target implies.
        for under in sorted(flattened(action.sub_actions), key=lambda it: it.type == "range"):
            if is_consuming(under):
                paid.append(under)
            elif under.type in TAKES.get(action.type, ()) and all(it.hidden for it in under.sub_actions):
                line = _joined(line, self._keys_under(under))
            elif under.type == "custom" or (is_attack and under.type not in AIMING):
                line = _with_text(line, hand_over(under, self.source))
            elif (under.type, under.value) != ("specialTarget", "self"):
                raise _Unplayable
        if is_attack:
            line = self._aimed(line)
        elif "same_target" in line or (
            "text" in line and action.type != "move"
        ):  # The text may name its targets.
            raise _Unplayable
        return [line, *(self._bonus(action.type, line, it) for it in paid)]

    def _aimed(self, attack: Json) -> Json:
        if attack.pop("on", "enemies") != "enemies":
            raise _Unplayable
        if self.lends_range and attack.get("ranged", True):
            attack.setdefault("range", "+0")
        return _with_text(attack, self.attack_note) if self.attack_note else attack

    def _bonus(self, kind: str, line: Json, element: Action) -> Json:
        bonus: Json = {"bonus": True, "consume": _elements(element)}
        for under in flattened(element.sub_actions):
            try:
                bonus = _joined(bonus, self._gain(kind, line, under))
            except _Unplayable:
                if under.type in AIMING:
                    raise
                bonus = _with_text(bonus, hand_over(under, self.source))
        return bonus

    def _gain(self, kind: str, line: Json, action: Action) -> Json:
        """A bonus adds its numbers, while Secretariat may give the new total."""
        if action.type not in (kind, *TAKES.get(kind, ())):
            raise _Unplayable
        if action.value_type in ("add", "subtract") and action.type != "condition":
            key = "targets" if action.type == "target" else _MAIN_KEYS.get(action.type, action.type)
            gain: Json = {key: _as_bonus(key, int(self._change(action)))}
        else:
            keys = self._main_keys(action) if action.type in _MAIN_KEYS else self._keys_under(action)
            gain = {key: _difference(key, new, line) for key, new in keys.items() if new != line.get(key)}
        for under in flattened(action.sub_actions):
            gain = gain if under.value == _INSTEAD else _joined(gain, self._gain(kind, line, under))
        if kind == "attack" and gain.pop("on", "enemies") != "enemies":
            raise _Unplayable
        return gain

    def _summons(self, action: Action) -> list[Json]:
        if action.value != "monsterStandee" or not isinstance(action.value_object, list):
            raise _Unplayable
        summons = [line for entry in action.value_object for line in self._summoned(entry)]
        after = [hand_over(it, self.source) for it in flattened(action.sub_actions)]
        if any("health" in entry["monster"] for entry in action.value_object):
            after.insert(0, f"Set the newcomer’s health as {self.source} says.")
        return summons + [{"text": " ".join(after)}] * bool(after)

    def _summoned(self, entry: object) -> list[Json]:
        if not (isinstance(entry, dict) and isinstance(monster := entry.get("monster"), dict)):
            raise _Unplayable
        name, rank = (
            monster.get("name"),
            monster.get("type") or monster.get(f"player{min(4, self.letters['C'])}"),
        )
        if (
            not (isinstance(name, str) and 0 < len(name) <= LONGEST_NAME and ":" not in name)
            or "marker" in entry
        ):
            raise _Unplayable
        number = min(self._count(str(entry.get("count", 1))), _MOST_LINES + 1)
        return [{"summon": name, "elite": rank == "elite"} for _ in range(number if rank else 0)]


def _joined(line: Json, more: Json) -> Json:
    conditions = [*line.get("conditions", ()), *more.get("conditions", ())]
    return line | more | ({"conditions": conditions} if conditions else {})


def _as_bonus(key: str, number: int) -> int | str:
    if key in ("move", "attack", "range", "targets"):
        return f"{number:+}"
    if number < 0:
        raise _Unplayable
    return number


def _difference(key: str, new: Any, line: Json) -> object:
    """What a bonus must hold for the line to have this instead."""
    if key == "same_target":
        raise _Unplayable
    if type(new) not in (int, str) or key == "on" or new == "all":
        return new
    old = line.get(key, {"targets": 1, "range": "+0"}.get(key, 0))
    if type(new) is not type(old) or old == "all":  # One of them depends on the monster's stats.
        raise _Unplayable
    return _as_bonus(key, int(new) - int(old))
