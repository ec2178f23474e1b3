"""The start and the end of a hand, and the end of the match."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.cards import Card
from bot.engine.deal import draw_for_dealer, lay_out, turn_up
from bot.engine.scoring import outcome
from bot.tables import counting, length
from bot.tables.clocks import new_turn, with_fresh_deadline
from bot.tables.match import Deal, Line, Match, Moment, Record
from bot.tables.results import credit, emptied_seats, ending, is_scored


def next_deal(match: Match, at: Moment) -> Match:
    everyone = tuple(
        replace(p, status="in", dealt=True, plays=0, needless_draws=0) if p.present else p
        for p in match.players
    )
    seats = tuple(player.key for player in everyone if player.present)
    number = match.deal.number + 1 if match.deal else 1
    shuffle = match.luck(at, "deals", number).shuffle
    if match.deal is None:
        dealer, draws = draw_for_dealer(len(seats), shuffle, match.rules.cards)
    else:
        draws = []
        order = [player.key for player in everyone]
        after = order.index(match.deal.seats[match.deal.opening.turn]) + 1
        dealer = seats.index(next(key for key in order[after:] + order[:after] if key in seats))
    totals = tuple(player.total for player in everyone if player.present)
    opening = lay_out(match.rules, totals, dealer, shuffle)
    hand, events = turn_up(opening, shuffle)
    deal = Deal(number, seats, opening, hand, tuple(events), dealer_draw=tuple(draws))
    match = replace(match, players=everyone, phase="hand", deal=deal, sitting=match.sitting + 1)
    return new_turn(replace(match, last_hand=number == match.options.hand_limit), at)


def finish_hand(match: Match, at: Moment) -> Match:
    deal = match.dealt
    hand, scored = deal.hand, outcome(deal.hand)
    watched = any(p.level is None and p.status in ("in", "finished") for p in match.players)
    seats = (*hand.out, *hand.seats)
    left = {seat: 0 if seat == hand.winner else hand.deck.points(hand.held(seat)) for seat in seats}
    for seat in seats:
        partner = match.rules.partner(seat, len(hand.cards))
        match = match.with_player(
            deal.seats[seat],
            total=scored.scores[seat],
            won=match.at(seat).won + (seat in scored.winners),
            held=left[seat] + (0 if partner is None else left[partner]),
            knocked_out=False,
        )
    for seat in hand.knocked_out:
        match = match.with_player(deal.seats[seat], held=0, knocked_out=True)
    # With no target nobody is put out: the engine would take it for the only hand.
    out = tuple(deal.seats[seat] for seat in scored.eliminated) if match.rules.target else ()
    for key in out:
        match = match.with_player(key, status="out", out_in=deal.number)
    match = replace(
        _with_throwers(match, [deal.seats[seat] for seat in scored.winners]),
        counted=not (match.with_computers or counting.deserted(match)),
        phase="between",
        turn=match.turn + 1,
        exposure=None,
        settled=None,
        jump=None,
        drawing=None,
        votes=tuple(vote for vote in match.votes if vote.kind != "advice" and vote.about not in out),
    )
    waiting = with_fresh_deadline(match, at)
    match = decided(match) if is_abandoned(match) or length.champions(match, waiting.deadline) else waiting
    if watched and is_scored(match) and not match.solo:
        return replace(match, records=(*match.records, _record(match, out)))
    return match


def go_on(match: Match, at: Moment) -> Match:
    """After the pause between two hands."""
    over = is_abandoned(match) or (match.clock and length.champions(match, at.now))
    return decided(match) if over else next_deal(match, at)


def is_abandoned(match: Match) -> bool:
    """Only computers are left, and they do not play for nobody."""
    return all(player.level for player in match.present)


def ended(match: Match) -> Match:
    """Stopped, with no result."""
    return replace(match, phase="over", paused=False, votes=(), exposure=None, jump=None)


def called_off(match: Match) -> Match:
    """Stopped for want of an opponent. If it had hardly begun it is aborted, which leaves no score."""
    match = ended(match)
    return aborted(match) if counting.deserted(match) else match


def aborted(match: Match) -> Match:
    players = tuple(replace(player, total=0, won=0) for player in match.players)
    return replace(ended(match), aborted=True, players=players)


def decided(match: Match) -> Match:
    """Over, with a result."""
    match = called_off(_with_throwers(match, ()) if match.phase == "hand" else match)
    if match.aborted:
        return match
    match = replace(match, decided=True)
    champions = {place.id for place in counting.judge(match) if place.champion}
    return replace(match, champions=tuple(p.key for p in match.players if p.id in champions))


def _with_throwers(match: Match, winners: Collection[int]) -> Match:
    for key in (*match.dealt.seats, *(leaver.player for leaver in match.dealt.leavers)):
        if key not in winners and counting.is_throwing(match, match.player(key)):
            match = match.with_player(key, threw=True)
    return match


def _winning_play(deal: Deal) -> tuple[Card | None, tuple[int, int] | None]:
    """The card with which the winner went out, and who drew how many for it."""
    end = next(index for index, event in enumerate(deal.events) if event.kind in ("out", "win"))
    card = next(event.card for event in reversed(deal.events[:end]) if event.kind in ("play", "jump"))
    last = deal.events[end - 1]
    return card, (deal.seats[last.seat], last.count) if last.kind == "take" and last.count else None


def _record(match: Match, out: tuple[int, ...]) -> Record:
    deal = match.dealt
    hand, scored, ups = deal.hand, outcome(deal.hand), deal.hand.deck.ups
    # A partner's cards count for nothing, so they are not listed.
    held = {seat: () if seat in scored.winners else ups(hand.held(seat)) for seat in (*hand.out, *hand.seats)}
    lines = [Line(deal.seats[seat], cards, scored.scores[seat], False) for seat, cards in held.items()]
    lines += [
        Line(deal.seats[seat], (), hand.scores[seat], not match.at(seat).present, knocked_out=True)
        for seat in hand.knocked_out
    ]
    lines += [
        Line(gone.player, ups(gone.cards), hand.scores[gone.seat], True) for gone in emptied_seats(deal)
    ]
    still_in = tuple(player.key for player in match.present)
    credited, race, practice = credit(match)
    how = ending(match)
    last_card, last_drawn = _winning_play(deal) if how == "out" else (None, None)
    return Record(
        number=deal.number,
        winners=tuple(deal.seats[seat] for seat in sorted(scored.winners, key=lambda s: s != hand.winner)),
        points=scored.points,
        lines=tuple(lines),
        credited=credited,
        credit=race,
        practice=practice,
        eliminated=out,
        duel=still_in if out and len(still_in) == 2 else (),
        ending=how,
        last_card=last_card,
        last_drawn=last_drawn,
        uncounted=not counting.counts(match),
        side=hand.side,
        winners_cards=ups(hand.held(hand.turn)) if how in ("time", "blocked") else (),
    )
