"""Saving a match: the row and the results that a change writes, and reading a row back."""

import logging
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

from bot.storage.posts import Posted, PostLog
from bot.storage.records import Change, MatchResult, Snapshot
from bot.storage.saved.matches import Matches
from bot.tables import counting, solo
from bot.tables.lobby import Setup
from bot.tables.match import Match, Moment, OldMarks
from bot.tables.refusals import Refusal, Why
from bot.tables.results import hand_result, is_scored
from bot.tables.saved import SavedValues

log = logging.getLogger(__name__)
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Match).decode


class SavedMatches(SavedValues[Match, Snapshot]):
    """Reads and writes matches. A hand is credited in the transaction that saves its end."""

    def __init__(self, rows: Matches, moment: Callable[[], Moment]) -> None:
        super().__init__(rows, moment)
        self._commit = rows.commit

    def read(self, row: Snapshot) -> Match:
        return read(row)

    async def write(self, old: Match | None, new: Match, at: Moment) -> None:
        made = change(old, new, at.now)
        await self._commit(made)
        if old is None:
            log.info("%s: %s", log_name(new), "solo hand dealt" if new.solo else "lobby opened")
        elif made.scores:
            what = "over" if new.phase == "over" else f"hand {new.dealt.number} scored"
            log.info("%s: %s", log_name(new), what)

    def gone(self) -> Refusal:
        return Refusal(Why.MATCH_OVER)


def log_name(match: Match) -> str:
    return f"server {match.guild}, match {match.id}"


def change(old: Match | None, new: Match, now: float) -> Change:
    """An action finishes at most one hand, so comparing the two states credits each exactly once."""
    people = tuple(player.id for player in new.players if player.id > 0)
    state: Literal["live", "paused", "over"] = "live" if new.live else "paused" if new.paused else "over"
    snapshot = Snapshot(
        new.id, new.venue.standings, new.channel, state, new.version, people, now, _encode(new)
    )
    if old is None or new.deal is None:
        return Change(snapshot)
    ended = old.phase != "over" and new.phase == "over"
    if new.solo:
        return Change(snapshot, solo=solo.result(new) if ended else None)
    won = old.phase == "hand" and is_scored(new)
    return Change(snapshot, hand_result(new) if won else None, _result(new) if ended else None)


def read(snapshot: Snapshot) -> Match:
    """Raises msgspec.DecodeError or ValueError if it is damaged."""
    match = _decode(snapshot.data)
    if (match.id, match.channel, match.version) != (snapshot.match, snapshot.channel, snapshot.version):
        raise ValueError("its id, channel or version is not that of its row")
    deal = match.deal
    if deal is None:
        if match.phase in ("hand", "between"):
            raise ValueError("it has no cards")
    elif not deal.hand.has_whole_deck():
        raise ValueError("its cards are not those of the deck")
    elif len(deal.seats) != len(deal.hand.cards) or not {p.key for p in match.players} >= set(deal.seats):
        raise ValueError("its seats and its players disagree")
    elif deal.hand.turn not in deal.hand.seats and deal.hand.winner is None:
        raise ValueError("the turn is at an empty seat")
    return replace(match, posts=_post_log(match, match.marks), marks=None) if match.marks else match


def read_setup(data: bytes) -> Setup:
    return msgspec.json.decode(data, type=Setup)


def _post_log(match: Match, old: OldMarks) -> PostLog:
    posted = {
        "table": (old.table, Posted(old.table, old.posted, str(old.sitting))),
        "ping": (old.ping_turn, Posted(old.ping, 0, f"{match.sitting} {old.ping_turn}")),
        "ballot": (old.ballot, Posted(old.ballot, 0, str(old.ballot_vote))),
        "result": (old.announced, Posted(0, 0)),
        "first deal": (old.summoned or bool(match.deal and match.deal.moves), Posted(0, 0)),
    }
    return PostLog({name: entry for name, (is_posted, entry) in posted.items() if is_posted}, {}, old.litter)


def _result(match: Match) -> MatchResult:
    computers = tuple(player.level for player in match.players if player.level and not player.substitute)
    return MatchResult(
        started=match.started,
        mode=match.rules.mode,
        target=match.rules.target,
        finished=match.decided,
        with_computers=match.with_computers,
        setup=_encode(Setup(match.options, computers)),
        places=counting.judge(match),
        ranked=match.options.ranked,
        aborted=match.aborted,
        claimed=match.claimed,
    )
