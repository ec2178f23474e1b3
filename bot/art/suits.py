"""The four light colours, each with a shape of its own for those who cannot tell them by hue."""

from dataclasses import dataclass

from bot.art.paths import Path, arc, box, curve, rounded


@dataclass(frozen=True)
class Suit:
    """A colour's shape and shades."""

    shape: Path
    """About the origin, with a radius near 1."""
    light: str
    base: str
    deep: str
    ink: str


def _heart() -> Path:
    right = [
        *curve((0, -0.76), (0.2, -1.2), (1.03, -1.14), (1.03, -0.38)),
        *curve((1.03, -0.38), (1.03, 0.2), (0.5, 0.68), (0.09, 1.02)),
        *curve((0.09, 1.02), (0.06, 1.04), (0.03, 1.05), (0, 1.05)),
    ]
    return right + [(-x, y) for x, y in reversed(right)]


_DIAMOND = rounded([(0, -1.26), (1.15, 0), (0, 1.26), (-1.15, 0)], 0.28)

SUITS = {
    "R": Suit(_heart(), light="#ff5a55", base="#dc2436", deep="#9c1028", ink="#b8122b"),
    "Y": Suit(_DIAMOND, light="#ffe25a", base="#fcbb0a", deep="#7d4800", ink="#4a2c00"),
    "G": Suit(
        box(-0.84, -0.88, 0.84, 0.88, 0.13), light="#2fc873", base="#129a52", deep="#08693b", ink="#066536"
    ),
    "B": Suit(arc(0, 0, 0.96), light="#3d9bff", base="#1a5ce0", deep="#10379a", ink="#1241b8"),
}
