"""A match to and from what the store keeps."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from bot.storage.posts import Posted, PostLog
from bot.storage.records import Change, MatchResult, Snapshot
from bot.tables import counting, solo
from bot.tables.lobby import Setup
from bot.tables.match import Match, OldMarks
from bot.tables.results import hand_result, is_scored

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Match).decode


class Unreadable(Exception):
    pass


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
    try:
        match = _decode(snapshot.data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unreadable(str(error)) from None
    if (match.id, match.channel, match.version) != (snapshot.match, snapshot.channel, snapshot.version):
        raise Unreadable("its id, channel or version is not that of its row")
    deal = match.deal
    if deal is None:
        if match.phase in ("hand", "between"):
            raise Unreadable("it has no cards")
    elif not deal.hand.has_whole_deck():
        raise Unreadable("its cards are not those of the deck")
    elif len(deal.seats) != len(deal.hand.cards) or not {p.key for p in match.players} >= set(deal.seats):
        raise Unreadable("its seats and its players disagree")
    elif deal.hand.turn not in deal.hand.seats:
        raise Unreadable("the turn is at an empty seat")
    return replace(match, posts=_post_log(match, match.marks), marks=None) if match.marks else match


def read_setup(data: bytes) -> Setup:
    return msgspec.json.decode(data, type=Setup)


def _post_log(match: Match, old: OldMarks) -> PostLog:
    posted = {
        "table": (old.table, Posted(old.table, old.posted, str(old.sitting))),
        "ping": (old.ping_turn, Posted(old.ping, 0, f"{match.sitting} {old.ping_turn}")),
        "ballot": (old.ballot, Posted(old.ballot, 0, str(old.ballot_vote))),
        "result": (old.announced, Posted(0, 0)),
        "first deal": (old.summoned, Posted(0, 0)),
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
    )
