"""Names for those who give none: "Host", "Player 2"."""

from collections.abc import Collection
from itertools import count

from webapp.server.keys import Role

_MOST_REMEMBERED = 500


def unused_name(role: Role, taken: Collection[str]) -> str:
    names = (f"{role.title()} {number}" for number in count(1))
    return next(it for name in names if (it := "Host" if name == "Host 1" else name) not in taken)


class GivenNames:
    """What one table has called each device. The device keeps its own too, and claims it after a restart."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, Role], str] = {}

    @property
    def taken(self) -> set[str]:
        return set(self._names.values())

    def name_of(self, device: str, role: Role, claimed: str) -> str:
        """Empty if the device is new, or another has been given the name that it claims."""
        return self._names.get((device, role)) or ("" if claimed in self.taken else claimed)

    def remember(self, device: str, role: Role, name: str) -> None:
        self._names[device, role] = name
        if len(self._names) > _MOST_REMEMBERED:
            del self._names[next(iter(self._names))]
