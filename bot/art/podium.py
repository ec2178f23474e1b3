"""The best of a season or a tournament, on their steps."""

from collections.abc import Sequence
from itertools import groupby

from bot.art.lettering import drawable, shortened
from bot.art.paths import box, placed, star
from bot.art.plot import BACKGROUND, BRIGHT, WIDTH, Canvas

_METALS = {1: "#ffd84d", 2: "#c9cfe0", 3: "#e0a070"}
_HEIGHTS = {1: 210, 2: 165, 3: 125}
_STEP, _GAP, _ROW = 220, 8, 42
_TEXT = 32
_MOST_NAMED = 4


def podium_picture(title: str, entries: Sequence[tuple[int, str, int]]) -> bytes:
    """A PNG of the first three places. Each entry is a place, a name and a score; ties share a step.

    A name that the font cannot draw is left out, so give the names in words too.
    """
    best = sorted((entry for entry in entries if entry[0] in _HEIGHTS), key=lambda entry: entry[0])
    steps = [list(tied) for _, tied in groupby(best, lambda entry: entry[0])]
    if not steps:
        raise ValueError("a podium needs someone in the first three places")
    steps[:2] = steps[1::-1]  # the winner stands between the others
    names = [_names([name for _, name, _ in step]) for step in steps]
    floor = 160 + max(
        _HEIGHTS[step[0][0]] + _ROW * len(rows) for step, rows in zip(steps, names, strict=True)
    )
    canvas = Canvas(floor + 24)
    canvas.write((WIDTH / 2, 46), shortened(drawable(title), 36, WIDTH - 40), BRIGHT, "mm", 36)
    for index, (step, rows) in enumerate(zip(steps, names, strict=True)):
        place, _, score = step[0]
        x, top = WIDTH / 2 + (index - (len(steps) - 1) / 2) * (_STEP + _GAP), floor - _HEIGHTS[place]
        canvas.pen.fill(box(x - _STEP / 2, top, x + _STEP / 2, floor, 18), _METALS[place])
        canvas.write((x, top + 44), str(place), BACKGROUND, "mm", 56)
        canvas.write((x, top + 96), str(score), BACKGROUND, "mm", _TEXT)
        for row, name in enumerate(reversed(rows)):
            canvas.write((x, top - 26 - _ROW * row), name, BRIGHT, "mm", _TEXT)
        if place == 1:
            canvas.pen.fill(placed(star(5, 1, 0.45), x, top - 36 - _ROW * len(rows), 30), _METALS[1])
    return canvas.png()


def _names(tied: list[str]) -> list[str]:
    shown = tied if len(tied) <= _MOST_NAMED else tied[: _MOST_NAMED - 1]
    rows = [shortened(name, _TEXT, _STEP - _GAP) for name in map(drawable, shown) if name]
    return rows + [f"+{len(tied) - len(rows)}"] * (0 < len(rows) < len(tied))
