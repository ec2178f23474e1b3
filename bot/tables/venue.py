"""Where a match is played, whose standings it feeds, and which process serves it."""

from msgspec import Struct


class Venue(Struct, frozen=True):
    guild: int  # 0 where there is no server
    channel: int
    thread: bool = False
    language: str = "en"

    @property
    def standings(self) -> int:
        """The key of the standings and history that it feeds."""
        return self.guild

    def shard(self, count: int) -> int:
        """By Discord's formula, which also sends all that has no server to shard 0."""
        return (self.guild >> 22) % count
