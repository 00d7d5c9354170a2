"""A choice given as a form shows it, such as a squad by its name."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from webapp.formats.spelling import folded
from webapp.words import listing


class ChoiceLabels:
    def __init__(self, labels: Mapping[Any, str]) -> None:
        self._spellings = {folded(str(value)) for value in labels}
        self._by_label: dict[str, list[str]] = defaultdict(list)
        for value, label in labels.items():
            self._by_label[folded(label)].append(str(value))

    def meant(self, text: str) -> str:
        """The value that has this label, or else the text itself. An id comes before another's name."""
        if folded(text) in self._spellings:
            return text
        values = self._by_label.get(folded(text), [text])
        if len(values) > 1:
            raise ValueError(f'"{text}" could be {listing(values, "or")}; give one of these ids')
        return values[0]
