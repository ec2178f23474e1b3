"""What a finished hand, and a finished match, are worth to the standings."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from bot.engine.events import BLUFFS
from bot.engine.position import write_deal
from bot.engine.scoring import outcome
from bot.storage.records import HandResult, Place, SeatResult
from bot.tables.match import Deal, Match
from bot.tables.public import Player


def credit(match: Match) -> tuple[tuple[int, ...], int, int]:
    """Who earns from the hand just won, the points taken from people, and those taken from computers."""
    deal = match.dealt
    winners, points = outcome(deal.hand).winners, deal.hand.deck.points
    race = sum(points(leaver.cards) for leaver in deal.leavers if leaver.seat not in winners)
    practice = 0
    for seat in deal.hand.seats:
        if seat not in winners and match.at(seat).level:
            practice += points(deal.hand.held(seat))
        elif seat not in winners:
            race += points(deal.hand.held(seat))
    return tuple(deal.seats[seat] for seat in winners if not match.at(seat).played_by), race, practice


def hand_result(match: Match) -> HandResult:
    deal = match.dealt
    assert deal.hand.winner is not None
    scored = outcome(deal.hand)
    credited, race, practice = credit(match)
    deeds = _deeds(deal)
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
                seat=seat,
                left=deal.seat(key) is None,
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
        with_computers=any(seat.computer for seat in seats),
        seats=tuple(seats),
        position=msgspec.json.encode(position).decode(),
        forfeit=bool(deal.hand.held(deal.hand.winner)),
    )


def places(match: Match) -> tuple[Place, ...]:
    def standing(player: Player) -> tuple[int, int]:
        if player.status not in ("in", "out"):
            return 3, 0
        if player.key in match.champions:
            return 0, 0
        if match.rules.mode != "elimination":
            return 1, -player.total
        return (2, -player.out_in) if player.status == "out" else (1, player.total)

    dealt = sorted((player for player in match.players if player.dealt), key=standing)
    order = [standing(player) for player in dealt]
    return tuple(
        Place(
            id=player.id,
            name=player.name,
            computer=player.level is not None,
            total=player.total,
            rank=order.index(standing(player)) + 1,
            team=player.team or -player.key,
            champion=player.key in match.champions,
            left=player.status in ("left", "removed"),
            out_in=player.out_in,
        )
        for player in dealt
    )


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
