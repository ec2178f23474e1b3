import itertools
import re

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.art import COLOURS, PICTURES
from bot.engine.decks import DECKS
from tests.art.vision import BLURPLE_BUTTON, DARK, GREY_BUTTON, LIGHT, VISIONS, picture, seen, shown

STANDARD, LIGHT_SIDE, DARK_SIDE = PICTURES["standard"]["light"], *PICTURES["flip"].values()
BY_COLOUR = dict.fromkeys("RYGB", STANDARD) | dict.fromkeys("PTOV", DARK_SIDE)


def pictures_of(*decks):
    return {each.emoji: each for deck in decks for side in PICTURES[deck].values() for each in side.values()}


EVERY = pictures_of(*DECKS)
MARKS = [pictures[colour] for colour, pictures in BY_COLOUR.items()]


def small(face, background=DARK, vision="Grey"):
    return seen(shown(face, 22, background), vision)


def pixels_apart(a, b):
    """How many pixels differ by a quarter of the way from black to white."""
    return sum(ImageChops.difference(a, b).convert("L").histogram()[64:])


def test_every_card_named_wild_and_colour_has_one_face():
    cards = [colour + rank for colour in "RYGB" for rank in "0123456789SRD"]
    named = [f"{wild}_{colour}" for wild in ("W", "W4") for colour in "RYGB"]
    assert sorted(STANDARD) == sorted([*cards, "W", "W4", *named, "back", *"RYGB"])


def test_every_deck_has_a_picture_for_each_face_and_emojis_of_one_name_are_one_picture():
    for name, sides in DECKS.items():
        for side, deck in sides.items():
            pictures = PICTURES[name][side]
            assert {*deck.ups(deck.cards), *deck.colours} < pictures.keys()
            assert all(re.fullmatch(r"\w{2,32}", each.emoji) for each in pictures.values())
            assert all(EVERY[each.emoji] == each for each in pictures.values())


def test_every_dark_card_is_darker_than_every_light_card_of_a_colour():
    def brightness(pictures, side):
        cards = (code for code, face in DECKS["flip"][side].faces.items() if not face.wild)
        return [ImageStat.Stat(small(pictures[card]).convert("L")).mean[0] for card in cards]

    assert max(brightness(DARK_SIDE, "dark")) + 20 < min(brightness(LIGHT_SIDE, "light"))


def test_a_face_is_a_png_that_nearly_fills_a_transparent_128_pixel_square():
    for face in EVERY.values():
        image = picture(face)
        assert (image.format, image.mode, image.size) == ("PNG", "RGBA", (128, 128))
        assert image.getpixel((0, 0))[3] == 0
        left, top, right, bottom = image.getbbox()
        assert min(right - left, bottom - top) >= 110, face.emoji


@pytest.mark.parametrize("face", ["R8", "W", "W_R", "back"])
def test_the_busiest_faces_are_far_below_discords_256_kib(face):
    assert len(STANDARD[face].png()) < 16 * 1024


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("deck", DECKS)
def test_all_faces_of_a_deck_differ_at_22_pixels_without_full_colour_vision(deck, vision):
    faces = {name: small(face, vision=vision) for name, face in pictures_of(deck).items()}
    assert [
        (a, b) for a, b in itertools.combinations(faces, 2) if pixels_apart(faces[a], faces[b]) < 10
    ] == []


def test_the_colour_marks_differ_in_outline_alone():
    for a, b in itertools.combinations(MARKS, 2):
        assert pixels_apart(*(picture(mark).getchannel("A").resize((22, 22)) for mark in (a, b))) >= 40, (
            a.emoji,
            b.emoji,
        )


@pytest.mark.parametrize("background", [DARK, LIGHT, GREY_BUTTON, BLURPLE_BUTTON])
def test_every_card_stands_out_from_themes_and_buttons(background):
    empty = seen(Image.new("RGB", (22, 22), background), "Grey")
    for face in set(EVERY.values()) - set(MARKS):
        assert pixels_apart(small(face, background), empty) >= 50, face.emoji


@pytest.mark.parametrize("colour", BY_COLOUR)
def test_a_six_is_not_a_nine_upside_down(colour):
    numeral = (7, 5, 15, 17)
    six, nine = (small(BY_COLOUR[colour][colour + digit]).crop(numeral) for digit in "69")
    assert pixels_apart(six, nine.rotate(180)) >= 20


@pytest.mark.parametrize("colour", "RYGB")
def test_an_accent_colour_is_the_one_on_its_cards(colour):
    on_card = picture(STANDARD[colour + "1"]).getpixel((24, 120))[:3]
    assert on_card == pytest.approx(tuple(COLOURS[colour].to_bytes(3)), abs=8)
