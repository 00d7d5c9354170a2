"""JSON for the store. Encoding is much of what saving a long turn costs, and msgspec halves that."""

import msgspec
from pydantic_core import to_json, to_jsonable_python

_ENCODER = msgspec.json.Encoder(enc_hook=to_jsonable_python)


def compact_json(value: object) -> str:
    """In ASCII, as an import writes it, so that both find the same size."""
    text = _ENCODER.encode(value).decode().encode("ascii", "backslashreplace").decode()
    # msgspec escapes no letters. Python's escapes are JSON's, except for such as é and emoji.
    return to_json(value, ensure_ascii=True).decode() if "\\x" in text or "\\U" in text else text
