"""A picture that changes must get a new name, or bots would go on showing the one that they uploaded."""

import re
from dataclasses import replace

import pytest

from bot.art import EMOJIS, ILLUSTRATIONS, PICTURES, Picture
from bot.art.glyphs import GLYPHS, Glyph
from bot.art.layout import in_each_colour
from bot.art.paths import placed
from bot.art.suits import SUITS
from tests.art.looks import differs, recorded, small_copy
from tests.art.vision import picture


def test_no_picture_has_changed_under_its_name():
    looks = recorded()
    changed = [n for n in EMOJIS if n in looks and differs(small_copy(picture(EMOJIS[n])), looks[n])]
    assert changed == [], "raise the edition in bot/art/pictures.py, and run scripts/deck-sheet"


def test_every_name_has_its_look_recorded():
    assert sorted(recorded()) == sorted(EMOJIS), "run scripts/deck-sheet"


@pytest.mark.parametrize(
    ("weight", "moved", "base", "noticed"),
    [
        (21, 0, "#dc2436", False),
        (21, 0.3, "#dc2436", False),  # less than a pixel as it is drawn
        (21, 2, "#dc2436", True),
        (24, 0, "#dc2436", True),
        (21, 0, "#dc2446", True),
    ],
)
def test_a_slight_change_is_noticed_but_not_a_rounding(weight, moved, base, noticed, monkeypatch):
    monkeypatch.setitem(SUITS, "R", replace(SUITS["R"], base=base))
    five = Glyph([placed(stroke, moved, 0) for stroke in GLYPHS["5"].strokes], weight)
    redrawn = Picture("R5", in_each_colour({"5": (five, 60)})["R5"])
    look = recorded()[PICTURES["standard"]["light"]["R5"].emoji]
    assert differs(small_copy(picture(redrawn)), look) == noticed


def test_the_cards_keep_the_names_that_bots_have_uploaded():
    """Change this only with a deck's pictures."""
    patterns = {
        r"(?!light_|dark_|mercy_)\w+_71a892": 67,
        r"(light|dark)_\w+_13b00e": 79,
        r"mercy_\w+_f6ddca": 32,
    }
    assert {p: sum(bool(re.fullmatch(p, name)) for name in EMOJIS) for p in patterns} == patterns


def test_every_name_is_one_that_a_later_edition_will_clear_away():
    assert all(re.fullmatch(r"\w{1,25}_[0-9a-f]{6}", name) for name in EMOJIS)


def test_every_illustration_is_a_small_png_with_clear_corners():
    for each in ILLUSTRATIONS.values():
        image = picture(each)
        assert (image.mode, image.size, image.getpixel((0, 0))[3]) == ("RGBA", (128, 128), 0), each.emoji
