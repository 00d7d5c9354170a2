"""Follows a new name wherever the old one was used, in the game and on the board."""

import re
from dataclasses import dataclass
from typing import Any

from webapp.editor.game.fields import is_formula
from webapp.formats.model_schema import Schema

_KEYS = {
    "traits": ("traits", "trait", "then", "draws", "discards", "card", "becomes"),
    "skills": ("skills", "skill", "removes", "on_hit"),
    "targets": ("targets", "on", "among", "avoid"),
    "preferences": ("preferences", "prefer", "order"),
    "conditions": ("conditions", "if", "where", "wakes"),
    "rules": ("rules", "rule"),
}
"""For each part, the keys under which its entries are named."""
_QUOTED_NEAR = {"traits": r"\b(trait|card)\b", "skills": r"\b(skill|effects|amounts)\b"}
"""A formula names these in quotes. It quotes other things too, so it must also have one of these words."""
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\.?\w+(?:-\w+)*""")


@dataclass(frozen=True)
class Renaming:
    part: str
    old: str
    new: str

    def of(self, value: Any, schema: Schema, under: str = "") -> Any:
        """A copy of the value. `under` is the nearest key above it that is the format's own."""
        if isinstance(value, list):
            return [self.of(inner, schema.inside(0), under) for inner in value]
        if isinstance(value, dict) and schema.member:
            return {self._word(key, under): self.of(it, schema.member, under) for key, it in value.items()}
        if isinstance(value, dict):
            return {key: self.of(inner, schema.inside(key), key) for key, inner in value.items()}
        if not isinstance(value, str) or schema.words:
            return value
        return self._formula(value, under) if is_formula(schema) else self._word(value, under)

    def _word(self, word: str, under: str) -> str:
        return self.new if word == self.old and under in _KEYS[self.part] else word

    def _formula(self, text: str, under: str) -> str:
        if (self.part, under, text) == ("targets", "wakes", f"sees-{self.old}"):
            return f"sees-{self.new}"
        if under == "wakes" and text in ("attacked", "squadmate"):
            return text
        if text == self.old and under in _KEYS[self.part]:
            return self.new
        if text == self.old and under in _KEYS["preferences"]:
            return text
        if self.part in ("conditions", "targets"):
            swaps = dict.fromkeys((self.old, self.old.replace("-", "_")), self.new.replace("-", "_"))
        elif self.part in _QUOTED_NEAR and re.search(_QUOTED_NEAR[self.part], text):
            swaps = {f"{quote}{self.old}{quote}": f"{quote}{self.new}{quote}" for quote in "'\""}
        else:
            return text
        return _TOKEN.sub(lambda token: swaps.get(token[0], token[0]), text)
