"""No Mercy's own faces."""

from bot.art.glyphs import GLYPHS, Glyph, plus
from bot.art.layout import Drawing, in_each_colour, wild
from bot.art.paths import Path, arc, placed


def _moved(glyph: Glyph, x: float, y: float, scale: float) -> list[Path]:
    return [placed(stroke, x, y, scale) for stroke in glyph.strokes]


_CHEVRON: Path = [(-26, -20), (0, 0), (26, -20)]
_DISCARD_ALL = Glyph([placed(_CHEVRON, 0, -18), placed(_CHEVRON, 0, 14), [(-22, 42), (22, 42)]], 17)
_TEN = Glyph(
    [
        [(-60, 0), (-34, 0)],
        [(-47, -13), (-47, 13)],
        *_moved(GLYPHS["1"], -10, 0, 0.8),
        *_moved(GLYPHS["0"], 38, 0, 0.8),
    ],
    15,
)
_REVERSE_FOUR = Glyph(
    [
        [(-40, -36), (40, -36)],
        [(-27, -48), (-41, -36), (-27, -24)],
        [(27, -48), (41, -36), (27, -24)],
        *_moved(GLYPHS["+4"], 0, 17, 0.78),
    ],
    13,
)
_WHEEL = Glyph([arc(0, 0, 43), *(placed([(0, -43), (0, 43)], 0, 0, turn=turn) for turn in (0, 60, 120))], 11)

DRAWINGS: dict[str, Drawing] = {
    **in_each_colour({"E": (GLYPHS["E"], 60), "D4": (GLYPHS["+4"], 54), "A": (_DISCARD_ALL, 56)}),
    **wild("WR4", _REVERSE_FOUR),
    **wild("W6", plus([placed(stroke, 0, 8) for stroke in GLYPHS["6"].strokes[:-1]])),
    **wild("W10", _TEN),
    **wild("WX", _WHEEL),
}
