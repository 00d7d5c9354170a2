"""JSON for the store. Encoding is much of what saving a long turn costs, and msgspec halves that."""

import codecs
import json

import msgspec
from pydantic_core import to_jsonable_python


def _escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json", _escaped)
_ENCODER = msgspec.json.Encoder(enc_hook=to_jsonable_python)


def compact_json(value: object) -> str:
    """In ASCII, as an import writes it, so that both find the same size."""
    return _ENCODER.encode(value).decode().encode("ascii", "json").decode()
