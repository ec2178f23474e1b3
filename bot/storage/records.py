"""What the tables hand over to be stored. Times are seconds since the epoch.

A person's id is their Discord id. Computers have small negative ids that mean something only within
their match, and a person who asked to be forgotten has a large negative alias.
"""

from typing import Literal

from msgspec import Struct


class Snapshot(Struct, frozen=True):
    """A whole match as opaque bytes, with the facts needed to find it again."""

    match: int
    guild: int
    channel: int
    state: Literal["live", "paused", "over"]  # "over" is kept only until its last messages are posted
    version: int  # 1 when first saved; a save succeeds only on top of the version before it
    people: tuple[int, ...]  # everyone whose id is in `data`
    at: float
    data: bytes


class SeatResult(Struct, frozen=True):
    """One player's part in a finished hand. Those who left during it are listed too."""

    id: int
    name: str
    computer: bool
    won: bool  # true for the winner and any partner, if the judge says that they won it themselves
    total: int  # their match total after the hand
    credit: int = 0  # points taken from people's cards: these run the race
    practice: int = 0  # points taken from computers' cards
    calls: int = 0
    catches: int = 0
    caught: int = 0
    bluffs_caught: int = 0  # their challenges that found a bluff
    challenges_won: int = 0  # challenges that went their way, as challenger or as the honest player
    seat: int = 0  # in the hand's position; in pairs, a leaver shares it with the computer that took it
    left: bool = False  # during this hand
    given: int = 0  # what this person's cards added to a winner's `credit`; the guard needs it
    unchosen: tuple[int, ...] = ()  # the position's moves that were made in a person's name
    threw: bool = False  # they kept drawing though they could play; the guard limits what they give
    removed: bool = False  # they `left` by a removal, so the hand counts as neither played nor lost
    knock_outs: int = 0  # points for people knocked out, within the deck's cap; only for the best hand


class HandResult(Struct, frozen=True):
    """A finished hand, as the standings and the history take it."""

    number: int  # from 1 within the match
    winner: int  # the id of whoever went out
    points: int  # what the hand was worth at the table
    with_computers: bool
    seats: tuple[SeatResult, ...]
    position: str  # one line for `uno-bot replay`; it names no person, and is secret until the match is over
    forfeit: bool = False  # it was won because the last opponent left
    ranked: bool = True  # a friendly hand is kept in the history, and counts for nothing


class Verdict(Struct, frozen=True, kw_only=True):
    """The verdict on one player, from `bot.tables.counting`. Whatever counts a match goes by it."""

    left: bool = False  # they walked out before the end
    out_in: int = 0  # the hand that eliminated them
    removed: bool = False  # by a moderator, a vote or a ban
    idle: bool = False  # they made no move of their own
    gains_nothing: bool = False  # whatever their rank: no win, no rating, and at a night only for `showed_up`
    showed_up: bool = False  # they were there to play, but it was aborted, or no turn came to them
    gains_nothing_from: frozenset[int] = frozenset()  # those whom they had removed
    threw: bool = False  # a hand of this match, so that their opponents gain no rating from them


class Place(Verdict, frozen=True):
    """One player's place in a finished match, with the verdict on them."""

    id: int
    name: str
    computer: bool
    total: int
    rank: int  # from 1; equal ranks tie, and whoever walked away is below all who stayed
    team: int  # partners share a number; also if one left
    champion: bool


class MatchResult(Struct, frozen=True):
    """A match that was dealt and is now over."""

    started: float
    mode: str
    target: int
    finished: bool  # false if it was stopped: then it counts as nobody's match played
    with_computers: bool  # it began with computers; such a match is not rated
    setup: bytes  # opaque, names no person: what Rematch needs
    places: tuple[Place, ...]
    ranked: bool = True  # a friendly match is kept in the history, and counts for nothing
    aborted: bool = False  # someone went before it had really begun; then it is not `finished`
    claimed: bool = False  # it was won because the others were away


class SoloResult(Struct, frozen=True):
    """A solo hand that has ended, was given up or has lapsed."""

    person: int
    name: str
    level: str
    computers: int
    deck: str
    day: int  # 0 unless it was the daily deal
    hints: int
    turns: int
    cards: int  # that the person was left with
    winner: str | None  # a computer's name; None if the person won, or nobody did
    won: bool
    points: int
    hand: HandResult | None
    rung: int = 0  # of the ladder
    position: str | None = None  # of a hand that was played to its end, or to a knock-out


class Change(Struct, frozen=True):
    """All of it is stored in one transaction, or none of it."""

    snapshot: Snapshot
    hand: HandResult | None = None
    result: MatchResult | None = None
    solo: SoloResult | None = None

    @property
    def scores(self) -> bool:
        return (self.hand or self.result or self.solo) is not None


class SavedNight(Struct, frozen=True):
    """A whole night as opaque bytes, with the facts needed to find it again."""

    night: int
    guild: int
    state: Literal["live", "over"]  # "over" is kept only until its last messages are posted
    version: int  # as a snapshot's
    people: tuple[int, ...]
    data: bytes
    weekly: bool = False


class NightPlace(Struct, frozen=True):
    """One person's place in a finished night."""

    place: int  # from 1; those equal in both kinds of points share one
    id: int
    name: str
    points: int
    match_points: int


class NightResult(Struct, frozen=True):
    """A finished night, for the history and the standings."""

    id: int
    started: float
    rounds: int
    places: tuple[NightPlace, ...]
    ranked: bool = True  # to win a friendly night counts for nothing
    channel: int | None = None  # unknown for a night from before 0.4.0


class Preferences(Struct, frozen=True):
    """What one person has chosen, on every server."""

    language: str | None = None  # None follows Discord
    pings: bool = True
    plain: bool = False  # cards as words
    auto_draw: bool | None = None  # None until it has been offered
    challenges: bool = True  # whether others may challenge them


class ServerSettings(Struct, frozen=True):
    """What a server's managers have chosen."""

    language: str | None = None
    channels: tuple[int, ...] = ()  # none means everywhere
    options: bytes | None = None  # opaque: the default rules of a new lobby
    home: int | None = None  # the channel that holds the panel for good
    morning_post: bool = True  # whether yesterday's daily deal is told at home
    home_language: str = "en"  # of whoever set the home, for a server that has chosen none


class SeasonSettings(Struct, frozen=True):
    """What a server's managers have chosen for its seasons."""

    channel: int | None = None  # where a season's end is told
    role: int | None = None  # the champion's
    time_zone: str = "UTC"
    guard: bool = False
    language: str = "en"  # of whoever last set them, for a server that has chosen none
