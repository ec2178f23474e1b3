"""The scores of a match hand by hand, and a member's rating match by match."""

import math
from collections.abc import Sequence

from bot.art.lettering import drawable, font, shortened
from bot.art.paths import Path, Pen, Point, arc, box, placed, star
from bot.art.plot import BACKGROUND, BRIGHT, TEXT_SIZE, TOP, Plot, round_step

_ROW = 34
_NAME_WIDTH = 170
_INKS = (
    *("#5ab8ff", "#ff9d42", "#f4f5fa", "#ff6b8e", "#3fd6a0"),
    *("#b99aff", "#e6e86a", "#7ee8f0", "#d9a58b", "#8fb85a"),
)


_TRIANGLE = star(3, 1.35, 0.675)
_ARM: Path = [(-0.38, -0.38), (-0.38, -1.15), (0.38, -1.15)]
_PLUS = [point for turn in (0, 90, 180, 270) for point in placed(_ARM, 0, 0, turn=turn)]
# One more marker than inks, so that a long list repeats a pair only after 110 lines.
_MARKERS: tuple[Path, ...] = (
    arc(0, 0, 1),
    box(-0.9, -0.9, 0.9, 0.9, 0.1),
    _TRIANGLE,
    star(2, 1.3, 1.1),
    _PLUS,
    placed(_TRIANGLE, 0, 0, turn=180),
    star(5, 1.4, 0.62),
    placed(_PLUS, 0, 0, turn=45),
    arc(0, 0, 1.1) + arc(0, 0, 0.55, 360, 0),
    [(-1, -1.1), (1, -1.1), (0.2, 0), (1, 1.1), (-1, 1.1), (-0.2, 0)],
    placed(_TRIANGLE, 0, 0, turn=90),
)


def score_chart(lines: Sequence[tuple[str, Sequence[int]]], target: int, x_label: str) -> bytes:
    """A PNG of each name's totals after hand 1, 2...; the 0 before the first hand is added here.

    A line is labelled with its place in `lines`, from 1, and with its name if that can be drawn.
    A target of 0 draws no target line.
    """
    if not lines:
        raise ValueError("a score chart needs at least one line")
    names = [shortened(drawable(name), TEXT_SIZE, _NAME_WIDTH) for name, _ in lines]
    series = [[0, *totals] for _, totals in lines]
    hands = max(1, *(len(totals) - 1 for totals in series))
    low, high = min(map(min, series)), max(10, target, *map(max, series))
    number_width = font(TEXT_SIZE).getlength(str(len(lines)))
    plot = Plot(
        (0, hands),
        (low, high * 1.06),
        x_label,
        height=max(360, _ROW * (len(lines) + 3)),
        margin=96 + number_width + max(font(TEXT_SIZE).getlength(name) for name in names),
        goal=target,
    )

    paths = [[plot.at(hand, total) for hand, total in enumerate(totals)] for totals in series]
    rows = _rows([path[-1][1] for path in paths], TOP - 8, plot.bottom)
    for index, (path, row) in enumerate(zip(paths, rows, strict=True)):
        plot.dashes((plot.right, path[-1][1]), (plot.right + 38, row), _ink(index), dash=0, width=3)
        if path[-1][0] < plot.right - 1:
            plot.dashes(path[-1], (plot.right, path[-1][1]), _ink(index), dash=0, width=3)
        _marker(plot.pen, index, (plot.right + 48, row))
        plot.write((plot.right + 68 + number_width, row), str(index + 1), _ink(index), "rm")
        plot.write((plot.right + 78 + number_width, row), names[index], BRIGHT, "lm")
    for index, path in enumerate(paths):
        plot.pen.stroke(path, _ink(index), 5 if len(paths) <= 4 else 3.5)
    every = math.ceil(hands / (12 if len(paths) <= 4 else 5))
    for index, path in enumerate(paths):
        # Lines take turns, so that those which run together don't hide each other's markers.
        for point in [*path[1 + index % every : -1 : every], path[-1]]:
            _marker(plot.pen, index, point)
    return plot.png()


def rating_chart(ratings: Sequence[int], x_label: str) -> bytes:
    """A PNG of the ratings after match 1, 2..., with the last one written out."""
    if not ratings:
        raise ValueError("a rating chart needs at least one rating")
    step = round_step(max(max(ratings) - min(ratings), 20), 4)
    ys = ((min(ratings) - 1) // step * step, (max(ratings) // step + 1) * step)
    xs = (1, len(ratings)) if len(ratings) > 1 else (0.5, 1.5)
    latest = str(ratings[-1])
    plot = Plot(xs, ys, x_label, height=280, margin=44 + font(TEXT_SIZE).getlength(latest))
    path = [plot.at(match, rating) for match, rating in enumerate(ratings, 1)]
    plot.pen.stroke(path, _ink(0), 5 if len(path) <= 100 else 3)
    for point in path if len(path) <= 25 else path[-1:]:
        _marker(plot.pen, 0, point)
    plot.write((path[-1][0] + 20, path[-1][1]), latest, BRIGHT, "lm")
    return plot.png()


def _rows(wanted: Sequence[float], top: float, bottom: float) -> list[float]:
    """A height for each label, near the one it wants, in the same order, and a row apart."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])

    def start(group: list[int]) -> float:
        span = _ROW * (len(group) - 1)
        centre = sum(wanted[index] for index in group) / len(group)
        return min(max(centre - span / 2, top), bottom - span)

    groups: list[list[int]] = []
    for index in order:
        group = [index]
        while groups and start(groups[-1]) + _ROW * len(groups[-1]) > start(group):
            group = groups.pop() + group
        groups.append(group)
    rows = {index: start(group) + _ROW * place for group in groups for place, index in enumerate(group)}
    return [rows[index] for index in range(len(wanted))]


def _ink(index: int) -> str:
    return _INKS[index % len(_INKS)]


def _marker(pen: Pen, index: int, at: Point) -> None:
    shape = _MARKERS[index % len(_MARKERS)]
    pen.fill(placed(shape, *at, 11.5), BACKGROUND)
    # This keeps the line out of the ring's hole.
    pen.fill(arc(*at, 7), BACKGROUND)
    pen.fill(placed(shape, *at, 9), _ink(index))
