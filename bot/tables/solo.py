"""A solo hand: one person against computers, with no lobby, no channel and no turn timer."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine.moves import Move
from bot.engine.position import write_deal
from bot.engine.scoring import outcome
from bot.players import Level
from bot.players.ladder import RUNGS
from bot.storage.chats import channel_of_solo
from bot.storage.records import SoloResult
from bot.tables import lobby, results
from bot.tables.lobby import COMPUTERS, Setup
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options, with_deck, with_length, with_mode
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
    options = replace(options, rules=replace(options.rules, play_on=False))
    return Setup(replace(options, ranked=True, closed=False, advice=False), (level,) * computers)


def dealt(venue: SharedVenue, person: Person, wanted: Setup, at: Moment, daily: Fixed | None = None) -> Match:
    match = lobby.opened(venue, person, wanted, at)
    if daily:
        match = replace(match, id=daily.match, seed=daily.seed)
    return _begun(match, Solo(daily.day if daily else 0), at)


def dealt_on_rung(venue: SharedVenue, person: Person, number: int, at: Moment) -> Match:
    """A hand of the ladder. Its opponent sits next after the person."""
    rung = RUNGS[number]
    match = lobby.opened(
        venue, person, setup(with_deck(Options(), rung.deck), rung.level, rung.computers), at
    )
    match = match.with_player(match.players[SEAT + 1].key, name=rung.name, style=rung.style)
    return _begun(match, Solo(rung=number), at)


def computer_names(computers: int, rung: int = 0) -> list[str]:
    """In the order of their seats."""
    return [RUNGS[rung].name if rung else COMPUTERS[0], *COMPUTERS[1:computers]]


def hinted(match: Match, at: Moment, turn: int) -> Match:
    """However often it is asked for, a turn's hint counts once."""
    solo = match.solo
    if solo is None or solo.hinted == turn:
        return match
    return replace(match, solo=replace(solo, hints=solo.hints + 1, hinted=turn))


def called_away(match: Match, at: Moment) -> Match:
    """Their lobby needs them. Until they play another card here, giving the hand up costs nothing."""
    if match.solo is None or match.solo.day or match.phase == "over":
        return match
    return replace(match, solo=replace(match.solo, called_away=_cards_played(match)))


def turns(match: Match) -> int:
    """Those that the person has taken. What follows a draw, or the first card of a run, is the same turn."""
    rules = match.rules

    def goes_on(move: Move) -> bool:
        in_run = rules.multiples and move.card is not None and rules.cards.face(move.card).effect == "number"
        return move.seat == SEAT and (move.kind == "draw" or in_run)

    moves = [move for move in match.dealt.moves if move.kind in ("play", "draw", "pass")]
    same_turn = [False, *map(goes_on, moves)]
    return sum(move.seat == SEAT and not after for move, after in zip(moves, same_turn, strict=False))


def at_stake(match: Match) -> bool:
    """Whether giving it up costs anything: a loss in the record, or the day's one try."""
    assert match.solo is not None
    return bool(match.solo.day or (turns(match) and match.solo.called_away != _cards_played(match)))


def result(match: Match) -> SoloResult:
    """Of one that is over. It is lost by a knock-out, and by giving it up while something is at stake."""
    assert match.solo is not None
    deal, person, computers = match.dealt, match.at(SEAT), [p.level for p in match.players if p.level]
    scored = deal.hand.winner is not None
    played_out = scored or SEAT in deal.hand.knocked_out
    position = replace(
        write_deal(deal.opening), moves=tuple(map(str, deal.moves)), reshuffles=deal.reshuffles
    )
    return SoloResult(
        person=person.id,
        name=person.name,
        level=computers[0],
        computers=len(computers),
        deck=match.rules.deck,
        day=match.solo.day,
        hints=match.solo.hints,
        turns=turns(match) if played_out or at_stake(match) else 0,
        cards=len(deal.hand.held(SEAT)),
        winner=None if deal.hand.winner in (None, SEAT) else match.at(deal.hand.winner or 0).name,
        won=deal.hand.winner == SEAT,
        points=outcome(deal.hand).points,
        hand=results.hand_result(match) if scored else None,
        rung=match.solo.rung,
        position=msgspec.json.encode(position).decode() if played_out else None,
    )


def _begun(match: Match, solo: Solo, at: Moment) -> Match:
    return lobby.dealt(replace(match, channel=channel_of_solo(match.id), thread=False, solo=solo), at)


def _cards_played(match: Match) -> int:
    return sum(move.seat == SEAT and move.kind == "play" for move in match.dealt.moves)
