"""What a finished hand is worth to the standings."""

from collections import Counter
from itertools import accumulate, pairwise

import msgspec
from msgspec.structs import replace

from bot.engine.events import BLUFFS
from bot.engine.position import write_deal
from bot.engine.scoring import outcome
from bot.storage.records import HandResult, SeatResult
from bot.tables import counting, length
from bot.tables.match import Deal, Ending, Leaver, Match


def is_scored(match: Match) -> bool:
    """The hand is over, and did not end in an aborted match."""
    return match.dealt.hand.winner is not None and not match.aborted


def ending(match: Match) -> Ending:
    """How the hand was won. The record and the history both go by this."""
    hand = match.dealt.hand
    if hand.out:
        return "out"
    match match.dealt.moves[-1].kind:
        case "time":
            return "time" if length.time_is_up(match) else "blocked"
        case "leave" if not hand.knocked_out:
            return "forfeit"
    return "outlasted" if all(map(hand.held, hand.seats)) else "out"


def emptied_seats(deal: Deal) -> list[Leaver]:
    """The leavers whose seats stayed empty. In pairs a computer plays on, and no card may count twice."""
    return [leaver for leaver in deal.leavers if deal.hand.cards[leaver.seat] is None]


def credit(match: Match) -> tuple[tuple[int, ...], int, int]:
    """Who earns from the hand just won, the points taken from people, and those taken from computers."""
    deal = match.dealt
    winners, points = outcome(deal.hand).winners, deal.hand.deck.points
    cap = deal.hand.deck.credit_cap
    everything = sum(points(deal.hand.held(seat)) for seat in deal.hand.seats if seat not in winners)
    everything += sum(points(leaver.cards) for leaver in emptied_seats(deal))
    race = sum(_given(match).values())
    practice = everything - sum(_held_by_people(match).values()) + _for_knock_outs(match, computers=True)
    practice = min(practice, cap or practice)
    earners = tuple(deal.seats[seat] for seat in winners if counting.earns(match, match.at(seat)))
    return (earners, race, practice) if counting.counts(match) else (earners, 0, 0)


def hand_result(match: Match) -> HandResult:
    deal = match.dealt
    assert deal.hand.winner is not None
    scored = outcome(deal.hand)
    credited, race, practice = credit(match)
    deeds, given = _deeds(deal), _given(match)
    removed = {removal.player for removal in match.removals if not removal.had_left}
    cap = deal.hand.deck.credit_cap
    knock_outs = min(_for_knock_outs(match, computers=False), max(0, (cap or 0) - race - practice))
    seats = []
    for key, seat in ({leaver.player: leaver.seat for leaver in deal.leavers} | _seats(deal)).items():
        player, earns = match.player(key), key in credited
        won = earns or (player.level is not None and seat in scored.winners)
        total = scored.scores[seat] if deal.seats[seat] == key else player.total
        seats.append(
            SeatResult(
                player.id,
                player.name,
                player.level is not None,
                won,
                total,
                race * earns,
                practice * earns,
                knock_outs=knock_outs * earns,
                seat=seat,
                given=given.get(key, 0),
                left=player.walked_out or any(leaver.player == key for leaver in deal.leavers),
                removed=key in removed,
                threw=counting.is_throwing(match, player) and not won,
                unchosen=() if player.level else deal.unchosen,
                **deeds[key],
            )
        )
    position = replace(
        write_deal(deal.opening), moves=tuple(map(str, deal.moves)), reshuffles=deal.reshuffles
    )
    return HandResult(
        number=deal.number,
        winner=match.at(deal.hand.winner).id,
        points=scored.points,
        with_computers=match.with_computers,
        seats=tuple(seats),
        position=msgspec.json.encode(position).decode(),
        forfeit=ending(match) == "forfeit",
        ranked=counting.counts(match),
    )


def _for_knock_outs(match: Match, *, computers: bool) -> int:
    """The points for the computers that were knocked out, or for the people."""
    hand = match.dealt.hand
    return hand.deck.knock_out_points * sum(bool(match.at(s).level) == computers for s in hand.knocked_out)


def _given(match: Match) -> dict[int, int]:
    """What each person's cards add to the winner's standings: under a deck's cap, their share of it."""
    deal, cap = match.dealt, match.rules.cards.credit_cap
    removed = counting.removed_by(match, [deal.seats[seat] for seat in outcome(deal.hand).winners])
    held = {key: points for key, points in _held_by_people(match).items() if key not in removed}
    whole = sum(held.values())
    if cap is None or whole <= cap:
        return held
    # Rounding the running sum, and not each share, makes them add up to the cap.
    reached = [cap * so_far // whole for so_far in accumulate(held.values(), initial=0)]
    return {key: after - before for key, (before, after) in zip(held, pairwise(reached), strict=True)}


def _held_by_people(match: Match) -> dict[int, int]:
    """What each person's cards are worth to the winner. In pairs, a leaver's are those left in their seat."""
    deal, points = match.dealt, match.dealt.hand.deck.points
    losers = set(deal.hand.seats) - set(outcome(deal.hand).winners)
    dealt_to = {seat: match.player(deal.key_at(seat, -1)) for seat in losers}
    given = {p.key: points(deal.hand.held(seat)) for seat, p in dealt_to.items() if p.level is None}
    return given | {leaver.player: points(leaver.cards) for leaver in emptied_seats(deal)}


def _seats(deal: Deal) -> dict[int, int]:
    return {key: seat for seat, key in enumerate(deal.seats)}


def _deeds(deal: Deal) -> dict[int, Counter[str]]:
    deeds: dict[int, Counter[str]] = {
        key: Counter() for key in (*deal.seats, *(leaver.player for leaver in deal.leavers))
    }
    for index, event in enumerate(deal.events):
        own = deeds[deal.key_at(event.seat, index)]
        other = own if event.other is None else deeds[deal.key_at(event.other, index)]
        if event.kind == "uno":
            own["calls"] += 1
        elif event.kind == "catch":
            own["catches"] += index not in deal.table_catches
            other["caught"] += 1
        elif event.kind == "challenge":
            own["bluffs_caught"] += event.verdict in BLUFFS
            (own if event.verdict in BLUFFS else other)["challenges_won"] += 1
    return deeds
