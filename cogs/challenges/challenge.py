"""A challenge as a value, and the ways in which it changes. It is saved as it stands."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.storage.posts import PostLog
from bot.tables.lobby import Setup
from bot.tables.match import Moment, Person
from bot.tables.venue import ChannelVenue, ChatVenue, SharedVenue

OPEN_FOR = 24 * 3600
STILL_THERE_FOR = 5 * 60  # after someone's command or tap
_TIME_TO_COME = 3600  # for someone who is called near the end of the day

Ending = Literal["dealt", "declined", "withdrawn", "expired", "cancelled"]


class Party(Struct, frozen=True, omit_defaults=True):
    """The challenger or the friend."""

    id: int
    name: str
    auto_draw: bool = False
    locale: str = "en-US"

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, auto_draw=self.auto_draw)


class Challenge(Struct, frozen=True, omit_defaults=True):
    """It always waits for one of its two people. If they come while the other is still there, it is dealt.

    If they come later, the other is called, and it waits for that one instead.
    """

    id: int
    server: int  # 0 in a chat that is on no server
    channel: int
    thread: bool
    chat: bool
    language: str
    challenger: Party
    friend: Party
    setup: Setup
    made: float
    expires: float
    other_seen: float  # when the one who is not awaited was last there
    calls: int = 0  # how often it has turned to wait for the other; from 1 it is accepted
    ending: Ending | None = None
    dealt_in: int = 0  # the channel or thread of its match
    version: int = 1
    posts: PostLog = field(default_factory=PostLog)

    @property
    def venue(self) -> SharedVenue:
        if self.chat:
            return ChatVenue(self.server, self.channel, self.language)
        return ChannelVenue(self.server, self.channel, self.thread, self.language)

    @property
    def guild(self) -> int:
        """The server or chat whose data it is."""
        return self.venue.standings

    @property
    def awaited(self) -> Party:
        return self.challenger if self.calls % 2 else self.friend

    @property
    def other(self) -> Party:
        return self.friend if self.calls % 2 else self.challenger

    def is_open(self, now: float) -> bool:
        return self.ending is None and now < self.expires

    def other_is_there(self, now: float) -> bool:
        return now - self.other_seen <= STILL_THERE_FOR


def arrived(challenge: Challenge, at: Moment, party: Party) -> Challenge:
    """One of the two is here, and the other is not. The other is called, unless they have been already."""
    if not challenge.is_open(at.now):
        return challenge
    if party.id == challenge.awaited.id:
        expires = max(challenge.expires, at.now + _TIME_TO_COME)
        challenge = replace(challenge, calls=challenge.calls + 1, expires=expires)
    return replace(_with_party(challenge, party.id, party), other_seen=at.now)


def ended(challenge: Challenge, at: Moment, ending: Ending) -> Challenge:
    """Only its first ending counts."""
    if challenge.ending:
        return challenge
    return replace(challenge, ending=ending if at.now < challenge.expires else "expired")


def dealt(challenge: Challenge, _at: Moment, channel: int) -> Challenge:
    """Its day may have run out while the cards were dealt."""
    if challenge.ending not in (None, "expired"):
        return challenge
    return replace(challenge, ending="dealt", dealt_in=channel)


def forgotten(challenge: Challenge, _at: Moment, person: int, alias: int) -> Challenge:
    return replace(_with_party(challenge, person, Party(alias, "")), ending=challenge.ending or "cancelled")


def with_posts(challenge: Challenge, _at: Moment, posts: PostLog) -> Challenge:
    return replace(challenge, posts=posts)


def _with_party(challenge: Challenge, person: int, party: Party) -> Challenge:
    if person == challenge.challenger.id:
        return replace(challenge, challenger=party)
    return replace(challenge, friend=party)
