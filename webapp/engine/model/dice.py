"""Seeded chance. The same seed and count give the same result on every machine and Python version."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Answer


@dataclass(frozen=True)
class Dice:
    seed: int
    thrown: int
    rolls: tuple[Answer, ...]
    real_until: int | None = None
    """Set in a what-if: the seeded results from this one on are not the real game's."""

    def _next_roll(self, faces: Sequence[Answer]) -> int | None:
        """Its place in `rolls`. A what-if may need other dice than the real game did, so those can wait."""
        if self.real_until is None:
            return 0 if self.rolls else None
        fits = (roll in faces or _word(roll) in map(_word, faces) for roll in self.rolls)
        return next((index for index, does_fit in enumerate(fits) if does_fit), None)

    def repeats(self, faces: Sequence[Answer]) -> bool:
        """Whether this is a what-if whose next throw is one that the real game has shown."""
        if self.real_until is None:
            return False
        return self.thrown < self.real_until or self._next_roll(faces) is not None

    def throw(self, faces: Sequence[Answer]) -> tuple[Answer, "Dice"]:
        """The next of `rolls`, which in the real game may be no face at all, or else a seeded face."""
        if (index := self._next_roll(faces)) is not None:
            return self.rolls[index], replace(self, rolls=self.rolls[:index] + self.rolls[index + 1 :])
        is_real = self.real_until is None or self.thrown < self.real_until
        number = int.from_bytes(
            sha256(f"{(self if is_real else self.other()).seed}:{self.thrown}".encode()).digest()
        )
        return faces[number % len(faces)], altered(self, thrown=self.thrown + 1)

    def other(self, which: int = 0) -> "Dice":
        """Dice whose results say nothing of these."""
        digest = sha256(f"other:{self.seed}:{which}".encode()).digest()
        return Dice(int.from_bytes(digest[:6]), self.thrown, ())

    def repeating(self, results: Sequence[Answer]) -> "Dice":
        """For a what-if. They give these results, and say nothing of the real ones to come."""
        return replace(self, rolls=tuple(results), real_until=self.thrown)

    def repeating_until(self, real: "Dice") -> "Dice":
        """The same, where the results were not recorded: it throws again what the app threw."""
        seen = max(0, len(self.rolls) - len(real.rolls))
        return replace(self, rolls=self.rolls[:seen], real_until=real.thrown)


def _word(face: Answer) -> str:
    return str(face).strip().casefold()
