"""Figures beside their targets, as a table or as JSON."""

import math
from dataclasses import dataclass
from typing import Any

import msgspec


@dataclass
class Figure:
    """One measure, with the same of whatever it is compared with, and any target."""

    label: str
    value: float
    other: float | None = None
    under: float | None = None
    at_most: float | None = None
    times: float | None = None  # the most that `ratio` may be

    @property
    def ratio(self) -> float:
        return self.value / self.other if self.other else math.inf

    @property
    def missed(self) -> bool:
        if self.times:
            return not self.ratio <= self.times
        if self.at_most is not None:
            return not self.value <= self.at_most
        return self.under is not None and not self.value < self.under

    def row(self) -> str:
        target = f"under {self.under:,g}" if self.under else ""
        if self.at_most is not None:
            target = f"at most {self.at_most:,g}"
        if self.times:
            target = f"{self.ratio:.2f} times; at most {self.times:g}"
        verdict = "MISSED" if self.missed else "met" if target else ""
        return f"{self.label:<38}{_number(self.value):>10}{_number(self.other):>10}  {target:<24}{verdict}"


@dataclass
class Report:
    """All the figures of one run. `details` go only into its JSON."""

    title: str
    figures: list[Figure]
    problems: list[str]
    details: dict[str, Any]
    other: str = "floor"

    def table(self) -> str:
        rows = [f"{'':<38}{'bot':>10}{self.other:>10}  target", *(figure.row() for figure in self.figures)]
        return "\n".join(line.rstrip() for line in [self.title, "", *rows, "", *self.problems]).rstrip()

    def json(self) -> str:
        """What never came is null."""
        missed = [figure.label for figure in self.figures if figure.missed]
        whole = self.details | {"run": self.title, "missed": missed, "problems": self.problems}
        return msgspec.json.encode(whole).decode()


def _number(value: float | None) -> str:
    if value is None or math.isinf(value):
        return "" if value is None else "never"
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.2f}"
