"""The one judge of what counts. Results, boards, ratings, nights, stats and history all go by `judge`."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.legal import legal_moves
from bot.engine.moves import Move
from bot.storage.records import Place
from bot.tables import length
from bot.tables.match import Match
from bot.tables.public import TRIAL_MOVES, Player, PublicMatch, Removal

CLOSE_TO_WINNING = 2  # cards
_DRAWS_TO_THROW = 3


def judge(match: PublicMatch) -> tuple[Place, ...]:
    """The verdict on everyone who has held cards, best first."""
    positions = _positions(match)
    order = sorted(positions.values())
    removals = {removal.player: removal for removal in match.removals}
    places = []
    for key in sorted(positions, key=positions.__getitem__):
        player, rank = match.player(key), order.index(positions[key]) + 1
        removed = player.status == "removed" and not (key in removals and removals[key].had_left)
        caused = [r for r in match.removals if key in r.by and r.position is not None]
        gains = _may_gain(match, player) and not match.aborted
        had_no_chance = match.aborted or not (_moved(player) or player.gone)
        places.append(
            Place(
                id=player.id,
                name=player.name,
                computer=player.level is not None,
                total=player.total,
                rank=rank,
                team=_side(player),
                champion=match.decided and rank == 1 and gains and not removed,
                left=player.gone and not removed,
                out_in=player.out_in,
                removed=removed,
                idle=not _moved(player),
                gains_nothing=not gains,
                showed_up=had_no_chance and _stayed(match, player) and not caused,
                gains_nothing_from=frozenset(match.player(r.player).id for r in caused),
                threw=player.threw,
            )
        )
    return tuple(places)


def earns(match: Match, player: Player) -> bool:
    """Whether a winner of the hand just over has won it themselves."""
    deal = match.dealt
    last_gone = deal.leavers[-1].player if deal.leavers and deal.moves[-1].kind == "leave" else None
    return not player.played_by and _moved(player) and last_gone not in removed_by(match, (player.key,))


def removed_by(match: PublicMatch, keys: Collection[int]) -> set[int]:
    return {removal.player for removal in match.removals if not set(removal.by).isdisjoint(keys)}


def begun_in_earnest(match: PublicMatch) -> bool:
    """Two people have made their first moves, or a hand has counted, or it is no match between people."""
    people = _people(match)
    return match.counted or len(people) < 2 or sum(not player.untried for player in people) >= 2


def deserted(match: PublicMatch) -> bool:
    """It lacked an opponent before it had begun in earnest. A second account could hand out such wins."""
    if match.with_computers or begun_in_earnest(match):
        return False
    people = _people(match)
    if any(player.away or player.gone for player in people):
        return True
    timed_out = any(p.timeouts for p in people) or bool(match.clock and match.clock.last_turns is not None)
    return timed_out and _playing(match) < 2


def after_play(match: Match, seat: int) -> Match:
    """A short hand can be all but won before two people have made two moves. Leaving then aborts nothing."""
    if match.counted or match.with_computers or (held := len(match.dealt.hand.held(seat))) > 1:
        return match
    return replace(match, counted=_playing(match) >= 2 or not (held or deserted(match)))


def counts(match: PublicMatch) -> bool:
    return match.options.ranked and not deserted(match)


def tapped(match: Match, move: Move) -> Match:
    """Note a move that a person made themselves, before it is made."""
    player, hand = match.at(move.seat), match.dealt.hand
    by_choice = move.kind == "draw" and not (hand.owed or hand.until_colour)
    spurned = by_choice and any(way.kind == "play" for way in legal_moves(hand, move.seat))
    return match.with_player(
        player.key,
        timeouts=0,
        awaited=False,
        untried=max(0, player.untried - 1),
        plays=player.plays + (move.kind == "play"),
        needless_draws=player.needless_draws + spurned,
    )


def is_throwing(match: PublicMatch, player: Player) -> bool:
    """In the latest hand that they were dealt. A short hand can be given away in fewer turns."""
    enough = min(_DRAWS_TO_THROW, (match.rules.hand_size - 1) // 2)
    return player.needless_draws >= enough and player.needless_draws > player.plays


def removal(match: Match, player: Player, by: Collection[int]) -> Removal:
    """How things stand as that player is removed. A side gains together, so partners share the cause."""
    sides = {_side(match.player(key)) for key in by if key != player.key}
    causers = tuple(p.key for p in match.players if (p.key in by if p == player else _side(p) in sides))
    if player.status != "in" or not _stayed(match, player):
        return Removal(player.key, causers, had_left=player.status == "left")

    deal = match.dealt
    holding = deal.hand.seats if match.phase == "hand" else []

    def merit(one: Player) -> tuple[int, ...]:
        # In the last hand, the cards are all that there is to tell equal totals apart.
        own = [deal.hand.held(s) for s in holding if match.last_hand and _side(match.at(s)) == _side(one)]
        # Being about to go out comes before points, unless the clock is about to call time.
        to_go = 0 if match.clock else min([CLOSE_TO_WINNING + 1, *map(len, own)])
        return *_merit(match, one), not own, to_go, sum(map(deal.hand.deck.points, own))

    others = [p for p in _unplaced(match) if p.key != player.key]
    ahead = sum(merit(other) < merit(player) for other in others)
    # In pairs, the computer that takes the seat starts level with them.
    level = sum(merit(other) == merit(player) for other in others) + bool(player.team)
    led = all(merit(player) < merit(other) for other in others if _side(other) != _side(player))
    rivals = [p for p in match.people if p.key != player.key and _side(p) not in sides]
    unopposed = not rivals and len(sides) == 1
    ends_hand = len(holding) == 2 and deal.seat(player.key) is not None
    return Removal(
        player.key,
        causers,
        position=ahead + level / 2,
        decisive=led or unopposed or ends_hand,
        final=len(match.present) == 2,
    )


def _positions(match: PublicMatch) -> dict[int, float]:
    """Lower is better. Whoever was removed while present goes back in where they stood."""
    positions = _spread({player.key: _merit(match, player) for player in _unplaced(match)})
    best = min(positions.values(), default=0)
    winners = [key for key, at in positions.items() if at == best and _may_gain(match, match.player(key))]
    placed = [
        (removal.player, removal.position) for removal in match.removals if removal.position is not None
    ]
    for key, position in reversed(placed):
        # However many have gone since, they stay above all who walked away.
        stayed = sum(_stayed(match, match.player(other)) for other in positions)
        positions = _spread({k: (at,) for k, at in (positions | {key: min(position, stayed)}).items()})
    played_out = match.decided and not any(removal.final for removal in match.removals)
    if played_out and winners and positions[winners[0]] > min(positions.values()):
        positions |= dict.fromkeys(winners, 0)
    return positions


def _spread(merits: dict[int, tuple[float, ...]]) -> dict[int, float]:
    """For each, how many are ahead, and half of those who are level, itself included."""
    order = sorted(merits.values())
    return {key: order.index(merit) + order.count(merit) / 2 for key, merit in merits.items()}


def _unplaced(match: PublicMatch) -> list[Player]:
    return [player for player in match.players if player.dealt and not _keeps_place(match, player)]


def _merit(match: PublicMatch, player: Player) -> tuple[int, ...]:
    """Lower is better: those who stayed, then those who are away, and last those who are gone."""
    if player.gone:
        return (2,)
    standing = (1, -player.out_in) if player.status == "out" else (0, *length.standing(match, player))
    return not _stayed(match, player), *standing


def _may_gain(match: PublicMatch, player: Player) -> bool:
    """Whoever votes for their own removal has chosen the moment at which they are placed."""
    helped = any(player.key in r.by and (r.decisive or r.player == player.key) for r in match.removals)
    return _stayed(match, player) and _moved(player) and not helped


def _stayed(match: PublicMatch, player: Player) -> bool:
    if player.substitute:
        # It only stands in, so it cannot beat people for a side that has walked away.
        return any(p.team == player.team and not p.substitute and _stayed(match, p) for p in match.players)
    if player.gone:
        return _keeps_place(match, player)
    return not player.away and (_moved(player) or not player.timeouts)


def _keeps_place(match: PublicMatch, player: Player) -> bool:
    return any(r.player == player.key and r.position is not None for r in match.removals)


def _moved(player: Player) -> bool:
    return player.untried < TRIAL_MOVES


def _side(player: Player) -> int:
    return player.team or -player.key


def _playing(match: PublicMatch) -> int:
    """How many people have moved, and have not gone quiet or gone since."""
    return sum(_moved(player) and not (player.timeouts or player.gone) for player in _people(match))


def _people(match: PublicMatch) -> list[Player]:
    return [player for player in match.players if player.dealt and player.level is None]
