from io import BytesIO

import pytest
from PIL import Image

from bot.art import podium_picture


def colours_at_the_foot(entries):
    """Of the left, middle and right, just above the floor."""
    image = Image.open(BytesIO(podium_picture("May 2027", entries))).convert("RGB")
    return [image.getpixel((x, image.height - 34)) for x in (130, 360, 590)]


def test_the_winner_stands_in_the_middle_and_ties_share_a_step():
    silver, gold, bronze = colours_at_the_foot([(3, "Cat", 1), (1, "Ann", 3), (2, "Bob", 2), (4, "Dan", 0)])
    assert gold[0] > 240 > silver[0] and gold[2] < 100 < 200 < silver[2] and bronze[1] < gold[1]
    left, middle, right = colours_at_the_foot([(1, f"Name {n}" * 9, 5) for n in range(50)])
    assert left == right != middle == pytest.approx(gold, abs=8)


def test_a_name_that_cannot_be_drawn_is_left_out():
    assert podium_picture("", [(1, "とても速い", 5)]) == podium_picture("", [(1, "", 5)])
    assert podium_picture("", [(1, "Ann", 5)]) != podium_picture("", [(1, "Bob", 5)])


def test_a_podium_needs_someone_on_it():
    with pytest.raises(ValueError, match="first three places"):
        podium_picture("", [(4, "Ann", 5)])
