"""The shape, size and rate of what a browser may send."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from gevent.event import Event
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from webapp.engine.definition.documents import adapter
from webapp.engine.history.game import Destination
from webapp.engine.model.errors import Refusal
from webapp.server.keys import Role
from webapp.words import printable

LONGEST_MESSAGE = 16_000
MESSAGES_A_SECOND = 50
LONGEST_BURST = 200

ShortText = Annotated[str, Field(min_length=1, max_length=200)]
EntryPath = Annotated[list[ShortText], Field(max_length=5)]
"""The keys that lead to a section of the editor, and then perhaps an entry's id."""
PersonName = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=30), AfterValidator(printable)
]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Join(Message):
    table: ShortText
    name: PersonName = ""
    device: ShortText | None = None
    """Of the browser's own making, and the same on every visit."""
    given_name: PersonName = ""
    """What this table last called the device, for want of a name."""


class Rename(Message):
    name: PersonName


class AtStep(Message):
    node: int | None = None
    """The step that the sender is looking at alone. None for the table's."""


class Inspect(AtStep):
    subject: ShortText


class Peek(AtStep):
    to: Destination | None = None


class ToolQuery(AtStep):
    tool: Literal["why", "reach", "sight", "threat", "wake", "ruler"]
    subjects: Annotated[list[ShortText], Field(max_length=2)] = Field(default_factory=list)


class Forecast(AtStep):
    ticket: int
    """Comes back with the result, which is sent when it is ready."""
    unit: ShortText | None = None
    at: ShortText | None = None


class OpenEditor(AtStep):
    path: EntryPath | None = None


class Compare(Message):
    lines: Annotated[list[int], Field(min_length=2, max_length=2)]


class Pointing(Message):
    selected: ShortText | None = None
    query: ToolQuery | None = None


class Present(Message):
    pointing: Pointing | None
    """None to stop."""


class Share(Message):
    lobby: Annotated[str, Field(max_length=500, pattern=r"^https?://\S+/$")]
    """The lobby's address, as this browser reaches it."""
    replace: Role | None = None


def parse(kind: Any, arguments: tuple[object, ...]) -> Any:
    if len(repr(arguments)) > LONGEST_MESSAGE:
        raise Refusal(f"That message is too long: the limit is {LONGEST_MESSAGE // 1000} kB.")
    try:
        return adapter(kind).validate_python(arguments[0] if len(arguments) == 1 else arguments)
    except ValidationError as failure:
        error = failure.errors()[0]
        place = ".".join(map(str, error["loc"])) or "message"
        raise Refusal(f"The server could not read that message ({place}: {error['msg']}).") from None


class TooFast(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That was too fast: the limit is {MESSAGES_A_SECOND} messages a second.")


class RateLimit:
    """One connection's allowance of messages, which refills with time."""

    def __init__(self) -> None:
        self._allowance = float(LONGEST_BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._allowance = min(LONGEST_BURST, self._allowance + (now - self._counted_at) * MESSAGES_A_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            raise TooFast
        self._allowance -= 1


class MessageQueue:
    """One connection's messages take turns in order of arrival, which a lock would not promise."""

    def __init__(self) -> None:
        self._waiting: deque[Event] = deque()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if len(self._waiting) >= LONGEST_BURST:
            raise TooFast
        self._waiting.append(own := Event())
        try:
            if self._waiting[0] is not own:
                own.wait()
            yield
        finally:
            self._waiting.remove(own)
            if self._waiting:
                self._waiting[0].set()
