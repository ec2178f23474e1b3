"""A picture with text on it, and a chart's frame: its scales and grid."""

import itertools
import math
from io import BytesIO

from PIL import Image, ImageDraw

from bot.art.lettering import drawable, font, shortened
from bot.art.paths import Pen, Point

# A phone shows the picture at about half this width, which makes the text 12 px.
WIDTH = 720
TEXT_SIZE = 26
BACKGROUND = "#1e2030"
BRIGHT = "#f4f5fa"
_MUTED = "#a9aec6"
TOP = 34
_BELOW = 88
_GOLD = "#ffd84d"
_GRID = "#363a52"
_SUPERSAMPLING = 2


def round_step(span: float, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that cuts the span into at most `most` parts."""
    steps = (digit * int(10**power) for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)


def _ticks(low: float, high: float, most: int) -> range:
    step = round_step(high - low, most)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


class Canvas:
    """A dark picture of a chart's width, to draw and write on."""

    def __init__(self, height: int) -> None:
        size = (WIDTH * _SUPERSAMPLING, height * _SUPERSAMPLING)
        self.pen = Pen(Image.new("RGB", size, BACKGROUND), _SUPERSAMPLING)
        self._texts: list[tuple[Point, str, str, str, int]] = []

    def write(self, at: Point, text: str, colour: str, anchor: str, size: int = TEXT_SIZE) -> None:
        """Text goes on last, over the lines and at the final size, where it is sharpest."""
        self._texts.append((at, text, colour, anchor, size))

    def png(self) -> bytes:
        image = self.pen.image.reduce(_SUPERSAMPLING)
        draw = ImageDraw.Draw(image)
        for at, text, colour, anchor, size in self._texts:
            draw.text(at, text, colour, font(size), anchor)
        png = BytesIO()
        image.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG")
        return png.getvalue()


class Plot(Canvas):
    """Axes over `xs` and `ys`, `height` pixels tall, with `margin` pixels left free on their right."""

    def __init__(
        self,
        xs: tuple[float, float],
        ys: tuple[float, float],
        x_label: str,
        *,
        height: int,
        margin: float,
        goal: int = 0,
    ) -> None:
        super().__init__(TOP + height + _BELOW)
        self._xs, self._ys = xs, ys
        y_ticks = list(_ticks(*ys, most=6))
        if goal:
            clearance = TEXT_SIZE * (ys[1] - ys[0]) / height
            y_ticks = [tick for tick in y_ticks if abs(tick - goal) > clearance] + [goal]
        self.left = 32 + max(font(TEXT_SIZE).getlength(str(tick)) for tick in y_ticks)
        self.right = WIDTH - margin
        self.bottom = TOP + height
        for tick in y_ticks:
            y = self.at(0, tick)[1]
            if goal and tick == goal:
                self.dashes((self.left, y), (self.right, y), _GOLD, dash=12, width=2.5)
                self.write((self.left - 14, y), str(tick), _GOLD, "rm")
            else:
                self.pen.stroke([(self.left, y), (self.right, y)], _GRID, 2)
                self.write((self.left - 14, y), str(tick), _MUTED, "rm")
        room = font(TEXT_SIZE).getlength(str(round(xs[1]))) + 26
        for tick in _ticks(*xs, most=int((self.right - self.left) / room)):
            self.write((self.at(tick, 0)[0], self.bottom + 28), str(tick), _MUTED, "mm")
        label = shortened(drawable(x_label), TEXT_SIZE, self.right - self.left)
        self.write(((self.left + self.right) / 2, self.bottom + 62), label, _MUTED, "mm")

    def at(self, x: float, y: float) -> Point:
        (x0, x1), (y0, y1) = self._xs, self._ys
        return (
            self.left + (x - x0) / (x1 - x0) * (self.right - self.left),
            self.bottom - (y - y0) / (y1 - y0) * (self.bottom - TOP),
        )

    def dashes(self, start: Point, end: Point, colour: str, *, dash: float, width: float) -> None:
        count = max(1, round(math.dist(start, end) / (dash + 8)))
        dx, dy = (end[0] - start[0]) / count, (end[1] - start[1]) / count
        share = dash / (dash + 8)
        for index in range(count):
            x, y = start[0] + dx * index, start[1] + dy * index
            self.pen.stroke([(x, y), (x + dx * share, y + dy * share)], colour, width)
