"""Secretariat's numbers, which may be formulas such as "8xC". They are parsed, and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from webapp.engine.model.fields import LARGEST_NUMBER

_LONGEST = 100
_BRACKETED = re.compile(r"\[(.*?)(?:\{\$math\.(ceil|floor)\})?\]")
_SIGNS = str.maketrans({"x": "*", "?": " and ", ":": " or "})
_OPERATORS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def work_out(given: object, letters: Mapping[str, int]) -> int | None:
    """None if it has another letter, or is no formula."""
    text, rounding = str(given).strip(), None
    if len(text) > _LONGEST:
        return None
    if found := _BRACKETED.fullmatch(text):
        text, rounding = found.groups()
    try:
        exact = _value(ast.parse(text.strip().translate(_SIGNS), mode="eval").body, letters)
    except (SyntaxError, ValueError, LookupError, ArithmeticError):
        return None
    whole = math.ceil(exact) if rounding == "ceil" else math.floor(exact + Fraction(not rounding, 2))
    return whole if abs(whole) <= LARGEST_NUMBER else None


def _value(node: ast.expr, letters: Mapping[str, int]) -> Fraction:
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
        case ast.Name(letter):
            return Fraction(letters[letter])
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, letters)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return Fraction(_OPERATORS[type(sign)](_value(left, letters), _value(right, letters)))
        case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [test, then]), otherwise, *more]):  # a ? b : c
            rest = ast.BoolOp(ast.Or(), [otherwise, *more]) if more else otherwise
            return _value(then if _value(test, letters) else rest, letters)
    raise ValueError


def formula_in_words(given: object) -> str:
    return re.sub(r"\{.*?\}|[\[\]]", "", str(given))
