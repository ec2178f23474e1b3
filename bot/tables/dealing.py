"""The start and the end of a hand, and the end of the match."""

from msgspec.structs import replace

from bot.engine.deal import draw_for_dealer, lay_out, turn_up
from bot.engine.scoring import outcome
from bot.tables.clocks import new_turn, wound
from bot.tables.match import Deal, Line, Match, Moment, Record
from bot.tables.results import credit


def next_deal(match: Match, at: Moment) -> Match:
    everyone = tuple(replace(p, status="in", dealt=True) if p.present else p for p in match.players)
    seats = tuple(player.key for player in everyone if player.present)
    if match.deal is None:
        number = 1
        dealer, draws = draw_for_dealer(len(seats), at.rng.shuffle)
    else:
        number, draws = match.deal.number + 1, []
        order = [player.key for player in everyone]
        after = order.index(match.deal.seats[match.deal.opening.turn]) + 1
        dealer = seats.index(next(key for key in order[after:] + order[:after] if key in seats))
    totals = tuple(player.total for player in everyone if player.present)
    opening = lay_out(match.rules, totals, dealer, at.rng.shuffle)
    hand, events = turn_up(opening, at.rng.shuffle)
    deal = Deal(number, seats, opening, hand, tuple(events), dealer_draw=tuple(draws))
    return new_turn(replace(match, players=everyone, phase="hand", deal=deal, sitting=match.sitting + 1), at)


def finish_hand(match: Match, at: Moment) -> Match:
    deal = match.dealt
    scored = outcome(deal.hand)
    watched = bool(match.people)
    for seat in deal.hand.seats:
        match = match.with_player(deal.seats[seat], total=scored.scores[seat])
    for seat in scored.eliminated:
        match = match.with_player(deal.seats[seat], status="out", out_in=deal.number)
    out = [deal.seats[seat] for seat in scored.eliminated]
    match = replace(
        match,
        phase="between",
        turn=match.turn + 1,
        exposure=None,
        settled=None,
        jump=None,
        votes=tuple(vote for vote in match.votes if vote.kind != "advice" and vote.about not in out),
        # Hands that computers play out alone would only flood the channel.
        records=(*match.records, _record(match)) if watched else match.records,
    )
    champions = _champions(match, scored.champions)
    return ended(match, champions) if champions else wound(match, at)


def _champions(match: Match, seats: tuple[int, ...]) -> tuple[int, ...]:
    """Whether a hand ends the match. The engine knows only who holds cards, not who waits for the deal."""
    keys = tuple(match.dealt.seats[seat] for seat in seats)
    joiners = any(player.status == "waiting" for player in match.players)
    return () if joiners and all(match.player(key).total < match.rules.target for key in keys) else keys


def ended(match: Match, champions: tuple[int, ...] = ()) -> Match:
    """With no champion the match was stopped."""
    return replace(match, phase="over", paused=False, champions=champions, votes=(), exposure=None, jump=None)


def _record(match: Match) -> Record:
    deal = match.dealt
    hand, scored = deal.hand, outcome(deal.hand)
    # A partner's cards count for nothing, so they are not listed.
    lines = [
        Line(deal.seats[seat], () if seat in scored.winners else hand.held(seat), scored.scores[seat], False)
        for seat in hand.seats
    ]
    lines += [
        Line(leaver.player, leaver.cards, hand.scores[leaver.seat], True)
        for leaver in deal.leavers
        if leaver.seat not in scored.winners
    ]
    still_in = tuple(player.key for player in match.present)
    credited, race, practice = credit(match)
    return Record(
        number=deal.number,
        winners=tuple(deal.seats[seat] for seat in sorted(scored.winners, key=lambda s: s != hand.winner)),
        points=scored.points,
        lines=tuple(lines),
        credited=credited,
        credit=race,
        practice=practice,
        eliminated=tuple(deal.seats[seat] for seat in scored.eliminated),
        duel=still_in if scored.eliminated and len(still_in) == 2 else (),
    )
