"""How each emoji looked when it got its name: a sheet of small copies, with the names in its header.

Small copies are compared, and not hashes, because Pillow's builds round an edge differently.
"""

from pathlib import Path

from PIL import Image, ImageChops, ImageStat, PngImagePlugin

from bot.art import EMOJIS
from tests.art.vision import picture

SHEET = Path(__file__).with_name("looks.png")
SIZE, ACROSS = 32, 14
# Out of 255. Moving every edge by one pixel of the 512 that are drawn changes a spot by at most 16.
_SPOT, _OVERALL = 24, 1.5


def small_copy(image):
    behind = Image.new("RGBA", image.size, "#808080")
    return Image.alpha_composite(behind, image).convert("RGB").reduce(image.width // SIZE)


def differs(a, b):
    apart = ImageChops.difference(a, b)
    return max(most for _, most in apart.getextrema()) > _SPOT or max(ImageStat.Stat(apart).mean) > _OVERALL


def recorded():
    if not SHEET.exists():
        return {}
    with Image.open(SHEET) as sheet:
        return {name: sheet.crop(_cell(place)) for place, name in enumerate(sheet.text["names"].split())}


def record():
    """A name keeps the look that it was first recorded with, so only a new edition can change one."""
    known = recorded()
    sheet = Image.new("RGB", (SIZE * ACROSS, SIZE * -(-len(EMOJIS) // ACROSS)))
    for place, (name, each) in enumerate(EMOJIS.items()):
        sheet.paste(known[name] if name in known else small_copy(picture(each)), _cell(place))
    header = PngImagePlugin.PngInfo()
    header.add_text("names", " ".join(EMOJIS))
    sheet.save(SHEET, pnginfo=header, optimize=True)


def _cell(place):
    row, column = divmod(place, ACROSS)
    return column * SIZE, row * SIZE, (column + 1) * SIZE, (row + 1) * SIZE
