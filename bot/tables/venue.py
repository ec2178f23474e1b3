"""Where a match is played."""

from msgspec import Struct


class Venue(Struct, frozen=True):
    guild: int
    channel: int
    thread: bool = False
    language: str = "en"
