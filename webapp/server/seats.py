"""One connection's place at a table."""

from dataclasses import dataclass, field
from itertools import count

from gevent.pool import Group

from webapp.engine.model.errors import Refusal
from webapp.server.keys import Role, at_least
from webapp.server.messages import MessageQueue, Pointing, RateLimit
from webapp.server.tables import Table


class Forbidden(Refusal):
    def __init__(self, needed: Role) -> None:
        watching = "You are watching. Ask the host for a player’s link to take part."
        super().__init__("Only the host can do that." if needed == "host" else watching)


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
    forecasting: Group = field(default_factory=Group)

    def require(self, needed: Role) -> None:
        if not at_least(self.role, needed):
            raise Forbidden(needed)
