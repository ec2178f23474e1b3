"""Two people's record against each other, in words."""

from bot.storage import Rivalry
from bot.ui.formatter import Formatter


def record_line(fmt: Formatter, one: str, other: str, record: Rivalry) -> str | None:
    """`record` is that of `one`, and both names are ready to be shown. None if neither has won a match."""
    if not (record.matches_won or record.matches_lost):
        return None
    return fmt.say(
        "Head to head: {one} **{won}** – **{lost}** {other}",
        one=one,
        won=record.matches_won,
        lost=record.matches_lost,
        other=other,
    )
