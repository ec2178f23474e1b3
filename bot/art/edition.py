"""A fingerprint of each deck's art, which tells the bot when its uploaded emojis are out of date."""

import hashlib
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.engine.decks import DECKS, DeckName

# The source is hashed, not the pixels: those take a while to draw and differ between Pillow's releases.
SHARED = ("glyphs.py", "layout.py", "paths.py", "suits.py")
# Source that was rearranged and still draws the same pixels keeps the edition that bots have uploaded.
_DRAWS_AS = {"930abb": "71a892"}


def edition(folder: Traversable, deck: DeckName) -> str:
    source = b"".join(folder.joinpath(name).read_bytes() for name in (*SHARED, f"{deck}.py"))
    fingerprint = hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:6]
    return _DRAWS_AS.get(fingerprint, fingerprint)


EDITIONS = {deck: edition(files("bot.art"), deck) for deck in DECKS}
