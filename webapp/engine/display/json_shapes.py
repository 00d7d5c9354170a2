"""Says what a JSON object holds, where mypy knows it only as `Json`."""

from typing import Any

from pydantic import GetPydanticSchema


def shaped_like(shape: Any) -> GetPydanticSchema:
    """`Annotated[Json, shaped_like(Token)]` is a token's fields. The browser's types are made from these."""
    return GetPydanticSchema(lambda _source, handler: handler.generate_schema(shape))
