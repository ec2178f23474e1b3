"""Curves as lists of points, and a pen that draws them large enough to be scaled down smoothly."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

Point = tuple[float, float]
Path = list[Point]


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Path:
    """Angles are in degrees, clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 48) for step in range(49))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def curve(a: Point, b: Point, c: Point, d: Point) -> Path:
    """A cubic Bézier curve from a to d."""

    def at(t: float, axis: int) -> float:
        u = 1 - t
        return u**3 * a[axis] + 3 * u * u * t * b[axis] + 3 * u * t * t * c[axis] + t**3 * d[axis]

    return [(at(step / 24, 0), at(step / 24, 1)) for step in range(25)]


def rounded(corners: Sequence[Point], cut: float) -> Path:
    """A polygon whose corners turn over the last `cut` of each side."""

    def towards(a: Point, b: Point, distance: float) -> Point:
        share = distance / math.dist(a, b)
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share

    path: Path = []
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        path += curve(
            towards(corner, before, cut),
            towards(corner, before, cut * 0.42),
            towards(corner, after, cut * 0.42),
            towards(corner, after, cut),
        )
    return path


def box(left: float, top: float, right: float, bottom: float, cut: float) -> Path:
    return rounded([(left, top), (right, top), (right, bottom), (left, bottom)], cut)


def star(points: int, outer: float, inner: float) -> Path:
    corners = range(2 * points)
    return [placed([(0, -(inner if n % 2 else outer))], 0, 0, turn=180 * n / points)[0] for n in corners]


def placed(path: Sequence[Point], x: float, y: float, scale: float = 1, turn: float = 0) -> Path:
    """The path scaled, turned clockwise by degrees about the origin, and moved to (x, y)."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return [(x + px * cos - py * sin, y + px * sin + py * cos) for px, py in path]


class Pen:
    """Draws on an image that is `scale` times the size of the coordinates it is given."""

    def __init__(self, image: Image.Image, scale: int) -> None:
        self.image = image
        self.scale = scale
        self.draw = ImageDraw.Draw(image)

    def fill(self, path: Sequence[Point], colour: str) -> None:
        self.draw.polygon(placed(path, 0, 0, self.scale), fill=colour)

    def stroke(self, path: Sequence[Point], colour: str, width: float) -> None:
        points = placed(path, 0, 0, self.scale)
        self.draw.line(points, fill=colour, width=round(width * self.scale))
        # Pillow's own joints leave hairline gaps in a thick curve.
        for point in points:
            self.draw.circle(point, width * self.scale / 2 - 0.5, fill=colour)

    def shade(self, path: Sequence[Point], top: str, bottom: str) -> None:
        """Fill with a gradient that runs down the whole image."""
        size = self.image.size
        mask = Image.new("L", size)
        Pen(mask, self.scale).fill(path, "white")
        ramp = Image.linear_gradient("L").resize((1, size[1]))
        column = Image.composite(Image.new("RGB", ramp.size, bottom), Image.new("RGB", ramp.size, top), ramp)
        self.image.paste(column.resize(size, Image.Resampling.NEAREST), mask=mask)
