"""A solo hand: one person against computers, with no lobby, no channel and no turn timer."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.scoring import outcome
from bot.players import Level
from bot.storage.records import SoloResult
from bot.tables import lobby, results
from bot.tables.lobby import Setup
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options, with_length, with_mode
from bot.tables.public import Solo
from bot.tables.venue import SharedVenue

SEAT = 0  # the person's


DAY = 24 * 3600


class Fixed(NamedTuple):
    """What makes a hand the daily deal."""

    match: int
    day: int
    seed: str


def setup(options: Options, level: Level, computers: int) -> Setup:
    """With the deck and house rules of `options`."""
    options = with_length(with_mode(options, "classic"), hands=1)
    return Setup(replace(options, ranked=True, closed=False, advice=False), (level,) * computers)


def dealt(venue: SharedVenue, person: Person, wanted: Setup, at: Moment, daily: Fixed | None = None) -> Match:
    match = lobby.opened(venue, person, wanted, at)
    if daily:
        match = replace(match, id=daily.match, seed=daily.seed)
    solo = Solo(daily.day if daily else 0)
    return lobby.dealt(replace(match, channel=-match.id, thread=False, solo=solo), at)


def hinted(match: Match, at: Moment, turn: int) -> Match:
    """However often it is asked for, a turn's hint counts once."""
    solo = match.solo
    if solo is None or solo.hinted == turn:
        return match
    return replace(match, solo=replace(solo, hints=solo.hints + 1, hinted=turn))


def turns(match: Match) -> int:
    """Those that the person has taken. A card played as soon as it is drawn takes no turn of its own."""
    moves = [move for move in match.dealt.moves if move.kind in ("play", "draw", "pass")]
    drew = [False, *(move.seat == SEAT and move.kind == "draw" for move in moves)]
    return sum(move.seat == SEAT and not after for move, after in zip(moves, drew, strict=False))


def at_stake(match: Match) -> bool:
    """Whether giving it up costs anything: a loss in the record, or the day's one try."""
    return bool((match.solo and match.solo.day) or turns(match))


def result(match: Match) -> SoloResult:
    """Of one that is over. A hand that was given up, or left for a day, is lost."""
    assert match.solo is not None
    deal, person, computers = match.dealt, match.at(SEAT), [p.level for p in match.players if p.level]
    finished = deal.hand.winner is not None
    return SoloResult(
        person=person.id,
        name=person.name,
        level=computers[0],
        computers=len(computers),
        deck=match.rules.deck,
        day=match.solo.day,
        hints=match.solo.hints,
        turns=turns(match),
        cards=len(deal.hand.held(SEAT)),
        winner=None if deal.hand.winner in (None, SEAT) else match.at(deal.hand.winner or 0).name,
        won=deal.hand.winner == SEAT,
        points=outcome(deal.hand).points if finished else 0,
        hand=results.hand_result(match) if finished else None,
    )
