"""How a face is laid out, as an application emoji. Each deck's file says which faces it has."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from io import BytesIO

from PIL import Image

from bot.art.glyphs import Glyph
from bot.art.paths import Path, Pen, box, placed
from bot.art.suits import SUITS, Suit

Drawing = Callable[[Pen], None]

WHITE = "#ffffff"
_SIZE = 128
_SUPERSAMPLING = 4
INK = "#14162a"
GOLD = ("#ffe873", "#f0a500")
_DUSK = "#343a63"


def as_png(drawing: Drawing) -> bytes:
    pen = Pen(Image.new("RGBA", (_SIZE * _SUPERSAMPLING,) * 2), _SUPERSAMPLING)
    drawing(pen)
    png = BytesIO()
    pen.image.reduce(_SUPERSAMPLING).save(png, "PNG")
    return png.getvalue()


def in_each_colour(glyphs: Mapping[str, tuple[Glyph, float]]) -> dict[str, Drawing]:
    """A card in each light colour for each symbol, given its glyph and that glyph's height."""
    return {
        colour + symbol: partial(_coloured, suit, glyph, height)
        for colour, suit in SUITS.items()
        for symbol, (glyph, height) in glyphs.items()
    }


def wild(code: str, glyph: Glyph | None = None) -> dict[str, Drawing]:
    """A wild, and the same once each light colour is named."""
    named = {f"{code}_{colour}": partial(_named_wild, suit, glyph) for colour, suit in SUITS.items()}
    return {code: partial(_wild, glyph), **named}


def marks(suits: Mapping[str, Suit]) -> dict[str, Drawing]:
    return {colour: partial(_mark, suit) for colour, suit in suits.items()}


def blank(pen: Pen, top: str, bottom: str, border: str = WHITE) -> None:
    # The border stands out on the dark theme, and the grey line around it on the light one.
    pen.fill(box(3, 0, 125, 128, 19), "#aeb3c2")
    pen.fill(box(4.5, 1.5, 123.5, 126.5, 17.5), border)
    pen.shade(box(8, 5, 120, 123, 14), top, bottom)


def cut_out(pen: Pen, shape: Path, top: str, bottom: str, edge: float = 6) -> None:
    """A shaded shape with a dark outline, which stands out on either theme."""
    pen.stroke(shape + shape[:1], INK, edge)
    pen.shade(shape, top, bottom)


def emblem(pen: Pen, suit: Suit, rim: str, top: str, bottom: str) -> None:
    shape = placed(suit.shape, 64, 63, 47)
    pen.stroke(placed(shape, 0, 2) + placed(shape[:1], 0, 2), suit.deep, 4)
    pen.stroke(shape + shape[:1], rim, 4)
    pen.shade(shape, top, bottom)


def wild_sign(pen: Pen, suits: Iterable[Suit], glyph: Glyph | None) -> None:
    if glyph is None:
        _four_pips(pen, suits, 64, 25, 22)
        return
    for place, suit in enumerate(suits):
        _pip(pen, suit, 26.5 + 25 * place, 102, 11)
    glyph.draw(pen, 63, 49, 72, WHITE)


def named_wild_sign(pen: Pen, suits: Iterable[Suit], glyph: Glyph | None) -> None:
    if glyph is None:
        _four_pips(pen, suits, 63, 15, 13)
    else:
        glyph.draw(pen, 63, 61, 53, WHITE)


def _coloured(suit: Suit, glyph: Glyph, height: float, pen: Pen) -> None:
    blank(pen, suit.light, suit.base)
    emblem(pen, suit, suit.deep, WHITE, "#f4f3f8")
    glyph.draw(pen, 64, 63, height, suit.ink)


def _wild(glyph: Glyph | None, pen: Pen) -> None:
    blank(pen, _DUSK, INK)
    wild_sign(pen, SUITS.values(), glyph)


def _named_wild(suit: Suit, glyph: Glyph | None, pen: Pen) -> None:
    blank(pen, suit.light, suit.base)
    emblem(pen, suit, WHITE, _DUSK, INK)
    named_wild_sign(pen, SUITS.values(), glyph)


def _pip(pen: Pen, suit: Suit, x: float, y: float, radius: float) -> None:
    pen.fill(placed(suit.shape, x, y, radius), suit.light)


def _four_pips(pen: Pen, suits: Iterable[Suit], y: float, spread: float, radius: float) -> None:
    for suit, (dx, dy) in zip(suits, [(-1, -1), (1, -1), (-1, 1), (1, 1)], strict=True):
        _pip(pen, suit, 64 + dx * spread, y + dy * spread, radius)


def _mark(suit: Suit, pen: Pen) -> None:
    reach = max(abs(value) for point in suit.shape for value in point)
    shape = placed(suit.shape, 64, 64, min(57 / reach, 60))
    pen.stroke(shape + shape[:1], "#aeb3c2", 13.5)
    pen.stroke(shape + shape[:1], WHITE, 11)
    pen.stroke(shape + shape[:1], suit.deep, 4.5)
    pen.shade(shape, suit.light, suit.base)
