"""Where a match is played, whose standings it feeds, and which process serves it."""

from msgspec import Struct

from bot.storage.chats import standings_of_chat


class ChannelVenue(Struct, frozen=True):
    """A channel or a thread on a server that has added the bot."""

    guild: int
    channel: int
    thread: bool = False
    language: str = "en"

    @property
    def standings(self) -> int:
        """The key of the standings and the history that it feeds."""
        return self.guild


class ChatVenue(Struct, frozen=True):
    """A direct message, a group chat or a server without the bot. It can post only through tokens there."""

    guild: int  # 0 where there is no server
    channel: int
    language: str = "en"

    @property
    def standings(self) -> int:
        return standings_of_chat(self.channel)


class SoloVenue(Struct, frozen=True):
    """One person's private message, which holds no channel and follows them from one to the next."""

    guild: int  # 0 where there is no server
    standings: int  # those of the place where it was dealt
    language: str = "en"


SharedVenue = ChannelVenue | ChatVenue  # where a command can be used
Venue = ChannelVenue | ChatVenue | SoloVenue
