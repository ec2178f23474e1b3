"""The picture of the cards that opens the panel."""

from bot.ui.components import Item, beside, text, thumbnail
from bot.ui.formatter import Formatter


def cover(fmt: Formatter, *lines: str | None) -> Item | None:
    """Those lines with a fan of cards. It is an emoji's own address, so an edit uploads nothing."""
    if url := fmt.picture_url("cards"):
        return beside(text(*lines), thumbnail(url, fmt.say("A fan of UNO cards")))
    return text(None if fmt.plain else "# " + " ".join(map(fmt.icon, "RYGB")), *lines)
