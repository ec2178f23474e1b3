"""The part of a match that anyone may see. It is saved, so a change here is a change of format."""

from typing import Literal

from msgspec import Struct

from bot.engine.rules import Rules
from bot.players import Level, Style
from bot.tables.options import Options
from bot.tables.refusals import Refusal, Why
from bot.tables.venue import ChannelVenue, ChatVenue, SharedVenue, SoloVenue, Venue

TIMEOUTS_TO_AWAY = 3
TRIAL_MOVES = 2

NoteKind = Literal[
    "timeout",
    "away",
    "back",
    "joined",
    "left",
    "removed",
    "replaced",
    "resumed",
    "vote_failed",
    "stop_failed",
    "pause_failed",
    "kick_failed",
    "advice_failed",
]
VoteKind = Literal["stop", "pause", "kick", "advice"]


class Player(Struct, frozen=True, omit_defaults=True):
    """A person or a computer in a match, also after they have gone."""

    key: int
    id: int  # negative for a computer, and for someone who asked to be forgotten
    name: str
    level: Level | None = None  # set for a computer
    status: Literal["in", "waiting", "out", "finished", "left", "removed"] = "in"  # "out" is eliminated
    total: int = 0
    dealt: bool = False  # has held cards in this match
    timeouts: int = 0  # in a row
    wish: int | None = None  # the partner picked in the lobby
    team: int = 0  # shared by partners
    out_in: int = 0  # the hand that eliminated them
    substitute: bool = False  # a computer in a leaver's seat
    proposed: float = 0  # when they last opened a vote
    untried: int = 0  # the moves of their own that they must still make for the match to count
    won: int = 0  # hands
    held: int = 0  # the points that they, and any partner, were left with in the last hand
    walked_out: bool = False  # they left in mid-hand
    auto_draw: bool = False
    knocked_out: bool = False  # of the last hand
    awaited: bool = False  # someone else resumed the match, and they have tapped nothing since
    plays: int = 0  # that they tapped in this hand
    needless_draws: int = 0  # that they tapped in this hand while they held a playable card
    threw: bool = False  # any hand of this match
    place: int = 0  # under `play_on`, from 1, once they have gone out; their status is then "finished"
    style: Style | None = None  # a ladder opponent's own way of playing

    @property
    def present(self) -> bool:
        return self.status in ("in", "waiting")

    @property
    def gone(self) -> bool:
        """They left or were removed. Whoever is eliminated, or has gone out for a place, is not gone."""
        return self.status in ("left", "removed")

    @property
    def away(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_AWAY

    @property
    def has_safe_place(self) -> bool:
        """If a computer went out for them, they will be placed after those who stayed."""
        return bool(self.place) and not self.away

    @property
    def played_by(self) -> Style | None:
        """How the computer that moves for this seat plays, if one does."""
        return self.style or self.level or ("normal" if self.away else None)


class Removal(Struct, frozen=True, omit_defaults=True):
    """How things stood when someone was removed."""

    player: int
    by: tuple[int, ...]  # the players who caused it, and their partners
    position: float | None = None  # how many were ahead, a tie being half; None if they had walked away
    had_left: bool = False
    decisive: bool = False  # it took out the leader, or the last opponent
    final: bool = False  # it ended the match


class Note(Struct, frozen=True, array_like=True):
    """Something that happened at the table rather than in the cards, after `at` events."""

    at: int
    kind: NoteKind
    player: int


class Vote(Struct, frozen=True, omit_defaults=True):
    """An open vote. `yes`, `no` and `about` are players' keys."""

    number: int
    kind: VoteKind
    until: float
    yes: tuple[int, ...]  # whoever opened it comes first
    no: tuple[int, ...] = ()
    about: int | None = None


class Tempo(Struct, frozen=True, array_like=True):
    """How one player has used the clock of a timed match."""

    turns: int = 0  # that they took themselves
    seconds: float = 0  # which those took
    held_up: float = 0  # for how long their slow turns have stopped it


class MatchClock(Struct, frozen=True, omit_defaults=True):
    """The clock of a timed match."""

    ends: float
    warned: bool = False  # the last minute has begun
    last_turns: tuple[int, ...] | None = None  # once time is up, the seats that are still owed one
    tempos: dict[int, Tempo] = {}  # by player
    waits: bool = False  # it would have run out, but stands still for a slow turn


class Solo(Struct, frozen=True, omit_defaults=True):
    """What only a solo hand has."""

    day: int = 0  # for the daily deal, its day since the epoch
    hints: int = 0
    hinted: int = 0  # the turn of the last
    rung: int = 0  # of the ladder, from 1
    called_away: int | None = None  # the cards that they had played when their lobby needed them


class PublicMatch(Struct, frozen=True, omit_defaults=True):
    """A `Match` adds the secrets to it, and a `MatchView` what one viewer may see of them."""

    format: Literal[1]
    id: int
    guild: int
    channel: int
    thread: bool
    language: str
    options: Options
    players: tuple[Player, ...] = ()  # clockwise
    phase: Literal["lobby", "hand", "between", "over"] = "lobby"
    paused: bool = False
    turn: int = 0  # counts turns over the whole match; a button names the one it was drawn for
    since: float = 0
    deadline: float = 0  # for the lobby, the turn, a computer's move or the next deal
    votes: tuple[Vote, ...] = ()
    champions: tuple[int, ...] = ()
    opened: float = 0
    anyone_starts: float = 0  # from when anyone seated in the lobby may start it
    rematch_of: int = 0
    clock: MatchClock | None = None
    last_hand: bool = False  # it is known that no hand follows this one
    claimed: bool = False  # it was won because the others were away
    aborted: bool = False
    decided: bool = False  # it is over, and neither stopped nor aborted; even so it may have no champion
    counted: bool = False  # it can no longer be aborted: a hand has counted, or nearly been won
    removals: tuple[Removal, ...] = ()
    night: int = 0  # the UNO night that it is a table of
    chat: int = 0  # the private chat in which it was opened
    solo: Solo | None = None
    parent: int = 0  # the channel in which the bot made a thread for it
    waiter: int = 0  # the key of whoever plays solo while they wait in the lobby

    @property
    def venue(self) -> Venue:
        if self.chat:
            place: SharedVenue = ChatVenue(self.guild, self.chat, self.language)
        else:
            place = ChannelVenue(self.guild, self.channel, self.thread, self.language)
        return SoloVenue(self.guild, place.standings, self.language) if self.solo else place

    @property
    def only_tokens(self) -> bool:
        """True if the bot can post there only through interaction tokens."""
        return not isinstance(self.venue, ChannelVenue)

    @property
    def rules(self) -> Rules:
        return self.options.in_force

    @property
    def live(self) -> bool:
        return self.phase != "over" and not self.paused

    @property
    def playing_on(self) -> bool:
        """Under `play_on`: someone has gone out, and the others still play for the places."""
        return self.phase == "hand" and any(player.place for player in self.players)

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.present]

    @property
    def full(self) -> bool:
        return len(self.present) >= self.rules.cards.max_players

    @property
    def people(self) -> list[Player]:
        """The people still playing."""
        return [player for player in self.players if player.status == "in" and player.level is None]

    @property
    def with_computers(self) -> bool:
        """It began with some. One that took a leaver's seat does not count."""
        return any(player.level and not player.substitute for player in self.players)

    @property
    def with_hints(self) -> bool:
        return self.solo is not None or not self.options.ranked

    @property
    def host(self) -> Player | None:
        return next(iter(self.people), None)

    def player(self, key: int) -> Player:
        for player in self.players:
            if player.key == key:
                return player
        raise LookupError(key)

    def find(self, person: int) -> Player | None:
        for player in self.players:
            if player.id == person:
                return player
        return None

    def seated(self, person: int) -> Player:
        if self.phase == "over":
            raise Refusal(Why.MATCH_OVER)
        player = self.find(person)
        if player is None or not player.present:
            raise Refusal(Why.FINISHED if player and player.has_safe_place else Why.NOT_SEATED)
        return player
