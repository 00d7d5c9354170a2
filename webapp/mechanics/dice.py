"""Dice. The app throws one from the seed, or the table taps in what its own shows."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from webapp.engine import Answer, Asking, Explainer, Mark, Option, Reading, Rule, chance
from webapp.engine.display.widgets import Face
from webapp.words import capitalised

Result = TypeVar("Result", bound=Answer)


class Die(Generic[Result]):
    def __init__(
        self, faces: Iterable[Result], picture: Callable[[Result], Face | None] = lambda _: None
    ) -> None:
        """A result is listed once for each face that shows it."""
        counts = Counter(faces)
        self.results = list(counts)
        self._options = [
            Option(it, capitalised(str(it)), None, many, picture(it)) for it, many in counts.items()
        ]

    def roll(
        self,
        text: str,
        rules: Sequence[Rule],
        explainers: Sequence[Explainer] = (),
        marks: Sequence[Mark] = (),
        reading: Reading[Any] | None = None,
    ) -> Asking[Result]:
        answer = yield from chance(text, self._options, rules, explainers, marks, reading)
        return next(result for result in self.results if result == answer)


D6 = Die(range(1, 7))
