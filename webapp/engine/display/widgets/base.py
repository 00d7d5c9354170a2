"""What every widget is."""

from functools import reduce
from operator import or_
from typing import Any

from pydantic import GetCoreSchemaHandler


class Widget:
    """A frozen dataclass whose `kind` field names its painter in static/panels/widgets/."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """In the browser's types, a widget is any one of the subclasses."""
        if cls is not Widget:
            return handler(source)
        return handler.generate_schema(reduce(or_, sorted(cls.__subclasses__(), key=lambda it: it.__name__)))
