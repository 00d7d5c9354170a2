"""One value in one spreadsheet cell."""

import re
import unicodedata
from typing import Any

from webapp.formats import syntax
from webapp.formats.model_schema import Schema
from webapp.formats.writing import inline_toml

_FLAGS = dict.fromkeys(("true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero"), True)
_FLAGS |= dict.fromkeys(("ja", "oui", "sí", "si", "tak", "да", "✓", "✔", "✅", "☑"), True)
_FLAGS |= dict.fromkeys(("nein", "non", "nie", "нет", "✗", "✘", "❌", "☐"), False)
_FLAGS |= dict.fromkeys(("false", "no", "n", "0", "falsch", "faux", "falso"), False)
_SIDES = dict.fromkeys(("hero", "heroes", "players", "party", "pc", "ally", "friendly"), "player")
_SIDES |= dict.fromkeys(("monster", "monsters", "enemies", "foe", "villain", "hostile"), "enemy")
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|NO RESULT)")

# A spreadsheet that expects another separator starts new cells at these marks too.
_CELL_START = r"(\A|[;\t\r\n])"
_FORMULA_AHEAD = r"""(?='*+[ "]*+[=+\-@])"""


def guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return re.sub(_CELL_START + _FORMULA_AHEAD, r"\1'", text)


def unguarded(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA_AHEAD}", r"\1", text) if "'" in text else text


def write_cell(value: Any, schema: Schema) -> str:
    if value is None or value == []:
        return ""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict):
        return inline_toml(value)[1:-1].strip() or "{}"
    if isinstance(value, list):
        return _write_list(value, schema)
    return inline_toml(value)


def _write_list(values: list[Any], schema: Schema) -> str:
    if "integer" in schema.types:
        return " to ".join(map(str, values))  # A spreadsheet would take 2-3 for a date.
    if all(isinstance(value, str) and re.fullmatch(r"[^\W\d]([\w -]*\w)?", value) for value in values):
        return ", ".join(values)
    return inline_toml(values)


def is_blank_mark(text: str) -> bool:
    return text.lower() in ("-", "--", "–", "—", "n/a")


def read_cell(text: str, schema: Schema) -> Any:
    """The value as a file would hold it, for the model to check. Raises `ValueError` if there is none."""
    if _FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"its formula gives {text}; mend it in your spreadsheet, and save again")
    if schema.keys or schema.member:
        return text if schema.words else _read_toml(text if text.startswith("{") else f"{{ {text} }}")
    if schema.entry:
        return _read_span(text) if "integer" in schema.types else _read_list(text, schema.entry)
    if "boolean" in schema.types:
        return _read_flag(text)
    if "integer" in schema.types and (number := _whole_number(text)) is not None:
        return number
    if "number" in schema.types:
        return _read_decimal(text)
    if "string" in schema.types:
        return _SIDES.get(text.lower(), text) if set(schema.words) == {"player", "enemy"} else text
    raise ValueError(f'"{text}" should be a whole number, in digits only')


def _whole_number(text: str) -> int | None:
    """5.0 is one. 5.000 is not, as it is five thousand in much of the world."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if found := re.fullmatch(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3} [0-9]{3}))(?:[.,]00?)?", text):
        return int(found[1].replace(" ", ""))
    is_scientific = re.fullmatch(r"-?[0-9](\.[0-9]{1,9})?[Ee]\+0?[0-9]", text)
    return int(float(text)) if is_scientific and float(text).is_integer() else None


def _read_decimal(text: str) -> float:
    """With a point or a comma. 1,250 could be either."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise ValueError(f'"{text}" could be a decimal or thousands; write it with a point, or no comma')
    if not re.fullmatch(r"[+-]?(?:[0-9]{1,9}(?:[.,][0-9]{1,17})?|[.,][0-9]{1,17})(?:[Ee][+-]0?[0-9])?", text):
        raise ValueError(f'"{text}" should be a number, like 0.25')
    return float(text.replace(",", "."))


def _read_flag(text: str) -> bool:
    if (flag := _FLAGS.get(text.lower())) is None:
        raise ValueError(f'"{text}" should be yes or no')
    return flag


def _read_span(text: str) -> int | list[int]:
    if (number := _whole_number(text)) is not None:
        return number
    if text.lower() == "melee":
        return 1
    if found := re.fullmatch(
        r"(?i)\[?\s*+(\d{1,9})\s*+(?:to|[-–—;]|\.\.|, |,(?=.*\]))\s*+(\d{1,9})\s*+\]?", text
    ):
        return [int(found[1]), int(found[2])]
    raise ValueError(f'"{text}" should be a whole number, or a least and a most like "2 to 4"')


def _read_list(text: str, entry: Schema) -> Any:
    if text.startswith("["):
        return _read_toml(text)
    if text.startswith(("{", '"')):
        return _read_toml(f"[{text}]")
    if entry.keys and "=" in text:
        return _read_toml(f"[{{ {text} }}]")
    is_spaced = re.fullmatch(r"(?:[A-Za-z]{1,2}\d+\s++)++[A-Za-z]{1,2}\d+", text) and not entry.words
    parts = text.split() if is_spaced else re.split(r"[,;|\n]", text)
    return [read_cell(part.strip(), entry) for part in parts if part.strip()]


def _read_toml(text: str) -> Any:
    try:
        return syntax.parse(f"cell = {text}", "cell.toml")["cell"]
    except syntax.Unreadable as error:
        example = 'write keys and values like { name = "Rat", hp = 2 }, and lists like ["a", "b"]'
        raise ValueError(f"cannot be read; {error.advice or example}") from None
