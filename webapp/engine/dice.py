"""Seeded chance. The same seed and count give the same result on every machine and Python version."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from webapp.engine.fields import Answer


@dataclass(frozen=True)
class Dice:
    seed: int
    thrown: int
    rolls: tuple[Answer, ...]
    real_until: int | None = None
    """In a what-if: how many seeded results the real game had shown. Those after them are other ones."""

    def throw(self, faces: Sequence[Answer]) -> tuple[Answer, "Dice"]:
        """The next of `rolls`, which may be no face at all, or else a seeded face."""
        if self.rolls:
            return self.rolls[0], replace(self, rolls=self.rolls[1:])
        is_real = self.real_until is None or self.thrown < self.real_until
        number = int.from_bytes(
            sha256(f"{(self if is_real else self.other()).seed}:{self.thrown}".encode()).digest()
        )
        return faces[number % len(faces)], replace(self, thrown=self.thrown + 1)

    def other(self, which: int = 0) -> "Dice":
        """Dice whose results say nothing of these."""
        digest = sha256(f"other:{self.seed}:{which}".encode()).digest()
        return Dice(int.from_bytes(digest[:6]), self.thrown, ())

    def for_what_if(self, real: "Dice") -> "Dice":
        """They fall again as the real ones have fallen so far, and say nothing of those to come."""
        if self.real_until is not None:
            return self
        seen = max(0, len(self.rolls) - len(real.rolls))
        return replace(self, rolls=self.rolls[:seen], real_until=real.thrown)
