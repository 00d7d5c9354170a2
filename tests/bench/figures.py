"""One line of the benchmark's table."""

import statistics
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: float
    target: float
    unit: str
    note: str = ""

    def __str__(self):
        verdict = "met" if self.measured <= self.target else "**missed**"
        shown = f"{self.measured:.2f}" if self.unit == "×" else f"{self.measured:.0f}"
        unit = self.unit if self.unit in ("×", "") else f" {self.unit}"
        return f"| {self.what} | {shown}{unit} | {self.target:g}{unit} | {verdict} | {self.note} |"


def p95(values):
    return statistics.quantiles(values, n=20)[-1]
