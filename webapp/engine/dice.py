"""Seeded chance. The same seed and count give the same result on every machine and Python version."""

from dataclasses import dataclass, replace
from hashlib import sha256

from webapp.engine.errors import Refusal
from webapp.engine.questions import Answer, Question


@dataclass(frozen=True)
class Dice:
    seed: int
    thrown: int
    rolls: tuple[Answer, ...]

    def throw(self, question: Question) -> tuple[Answer, "Dice"]:
        if self.rolls:
            try:
                return question.parse(self.rolls[0]), replace(self, rolls=self.rolls[1:])
            except Refusal as refusal:
                raise Refusal(f"The scenario's next entry in rolls does not fit. {refusal}") from None
        faces = [option.value for option in question.options for _ in range(option.weight)]
        number = int.from_bytes(sha256(f"{self.seed}:{self.thrown}".encode()).digest())
        return faces[number % len(faces)], replace(self, thrown=self.thrown + 1)
