"""Draws the sheets for the docs, and records how each new emoji looks; scripts/deck-sheet runs it."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

from bot.art import ILLUSTRATIONS, PICTURES
from bot.art.lettering import font
from bot.engine.decks import DECKS
from tests.art import looks
from tests.art.vision import BLURPLE_BUTTON, DARK, GREY_BUTTON, LIGHT, VISIONS, seen, shown

WIDTH = 1572


def rows(name, side):
    """A row for each colour, with the pictures that have none in the last column."""
    deck, pictures = DECKS[name][side], PICTURES[name][side]
    wilds = [code for code, face in deck.faces.items() if face.wild]
    loose = [face for face in (*wilds, "back") if face in pictures]
    for place, colour in enumerate(deck.colours):
        cards = [code for code, face in deck.faces.items() if face.colour == colour]
        row = [*cards, *(f"{wild}_{colour}" for wild in wilds), colour, *loose[place : place + 1]]
        yield [pictures[face] for face in row]


def grid(faces, size, gap, background, width):
    pitch = size + gap
    image = Image.new("RGB", (width, len(faces) * pitch - gap + 32), background)
    left = (width - len(faces[0]) * pitch + gap) // 2
    for y, row in enumerate(faces):
        for x, face in enumerate(row):
            image.paste(shown(face, size, background), (left + x * pitch, 16 + y * pitch))
    return image


def large_grid(faces, background):
    return grid(faces, (WIDTH - 24) // len(faces[0]) - 6, 6, background, WIDTH)


def small_grids(faces, *backgrounds):
    grids = [grid(faces, 22, 6, background, WIDTH // len(backgrounds)) for background in backgrounds]
    image = Image.new("RGB", (WIDTH, grids[0].height))
    for index, each in enumerate(grids):
        image.paste(each, (index * each.width, 0))
    return image


def stacked(images):
    sheet = Image.new("RGB", (WIDTH, sum(image.height for image in images)))
    top = 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    return sheet


def heading(text):
    image = Image.new("RGB", (WIDTH, 48), DARK)
    ImageDraw.Draw(image).text((20, 10), text, LIGHT, font(26))
    return image


def main(folder):
    faces = {name: [row for side in DECKS[name] for row in rows(name, side)] for name in DECKS}
    standard = faces["standard"]
    deck = [
        large_grid(standard, DARK),
        small_grids(standard, DARK, GREY_BUTTON, BLURPLE_BUTTON),
        large_grid(standard, LIGHT),
        small_grids(standard, LIGHT),
    ]
    stacked(deck).save(folder / "deck.png", optimize=True)
    for name in ("flip", "no_mercy"):
        sheet = stacked([large_grid(faces[name], DARK), small_grids(faces[name], GREY_BUTTON, LIGHT)])
        sheet.save(folder / f"deck-{name.replace('_', '-')}.png", optimize=True)
    others = [list(ILLUSTRATIONS.values())]
    stacked([large_grid(others, DARK), large_grid(others, LIGHT)]).save(folder / "moments.png", optimize=True)
    every = stacked([deck[0], *(small_grids(each, DARK, LIGHT) for each in faces.values())])
    visions = [part for vision in VISIONS for part in (heading(vision), seen(every, vision))]
    stacked(visions).quantize(256).save(folder / "deck-colour-vision.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    looks.record()
