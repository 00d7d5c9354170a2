"""One connection's place at a table."""

from dataclasses import dataclass, field
from itertools import count

from webapp.server.jobs import Job
from webapp.server.keys import Role
from webapp.server.messages import MessageQueue, Pointing, RateLimit
from webapp.server.tables import Table


@dataclass(eq=False)
class Seat:
    connection: str
    table: Table
    role: Role
    name: str
    number: int = field(default_factory=count(1).__next__)
    """Tells it from a namesake. Its connection's id is not for others to see."""
    rate_limit: RateLimit = field(default_factory=RateLimit)
    queue: MessageQueue = field(default_factory=MessageQueue)
    is_kicked: bool = False
    pointing: Pointing | None = None
    """What it shows the others, while it presents."""
    forecast: Job = field(default_factory=Job)
    """The latest that it asked for."""

    def cancel_forecast(self) -> None:
        self.forecast.stop()
        self.forecast = Job()
