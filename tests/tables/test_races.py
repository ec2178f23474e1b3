"""Actions that arrive together, on a real database: exactly one wins, and the other is told why."""

import asyncio

import pytest

from bot.engine.moves import Foul, parse_move
from bot.tables import leaving, lobby, registry, saving, seats, turns
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.options import PRESETS, Options
from bot.tables.refusals import Refusal, Why
from bot.tables.venue import ChannelVenue
from tests.club.club import arranged

ANN, BOB, CAT = 11, 12, 13
both_orders = pytest.mark.parametrize("order", [1, -1])


async def seated(tables, hands, top, preset="classic"):
    table = await tables.open(ChannelVenue(1, 2), Person(ANN, "Ann"), Setup(Options(PRESETS[preset])))
    for person in (BOB, CAT):
        await table.act(seats.join, Person(person, "Someone"))
    await table.act(lobby.start, ANN)
    await table.act(arranged, hands, top)
    return table


def tap(table, person, move):
    return table.act(turns.tap, person, table.match.turn, parse_move(f"0 {move}"))


async def race(tables, table, *actions, order=1):
    """Why each lost, or None; and what was saved is what is in memory."""
    ended = (await asyncio.gather(*actions[::order], return_exceptions=True))[::order]
    await tables.context.tasks.idle()
    assert not [end for end in ended if isinstance(end, Exception) and not isinstance(end, Refusal)]
    if table:
        assert saving.read(await tables.context.store.matches.load(table.match.id)) == table.match
        assert table.match.deal.hand.has_whole_deck()
    return [end.why if isinstance(end, Refusal) else None for end in ended]


@both_orders
async def test_a_jump_in_against_the_player_on_turn(tables, order):
    table = await seated(tables, ["R1 G1 G2", "B1 B2", "R5 B3 B4"], "R5", "party")
    lost = await race(tables, table, tap(table, ANN, "play R1"), tap(table, CAT, "play R5"), order=order)
    assert lost == [None, Why.STALE][::order]
    assert table.match.deal.hand.top == ("R1" if order == 1 else "R5")


@both_orders
async def test_two_jump_ins_at_once(tables, order):
    """A card has only one twin, so the second is aimed at a top card that has just been covered."""
    table = await seated(tables, ["R1 G1 G2", "R1 B1 B2", "R5 B3 B4"], "R5", "party")
    late = tap(table, CAT, "play R5")
    await tap(table, ANN, "play R1")
    assert await race(tables, table, tap(table, BOB, "play R1"), late, order=order) == [None, Why.STALE]
    assert table.match.deal.hand.discard[-3:] == ("R5", "R1", "R1")


async def test_the_same_jump_in_from_two_devices(tables):
    table = await seated(tables, ["G1 G2", "B1 B2", "R5 B3 B4"], "R5", "party")
    assert await race(tables, table, tap(table, CAT, "play R5"), tap(table, CAT, "play R5")) == [
        None,
        Why.STALE,
    ]


@both_orders
async def test_two_moves_while_a_call_is_due(tables, order):
    table = await seated(tables, ["R5 G1", "R1 B1 B2", "R5 B3 B4"], "R9", "party")
    await tap(table, ANN, "play R5")
    lost = await race(tables, table, tap(table, BOB, "play R1"), tap(table, CAT, "play R5"), order=order)
    assert lost == [None, Why.BEATEN_TO_MOVE][::order]


@both_orders
async def test_a_call_against_a_catch(tables, order):
    table = await seated(tables, ["R5 G1", "B1 B2", "B3 B4"], "R9")
    await tap(table, ANN, "play R5")
    await table.act(turns.answered, ANN)
    tables.context.clock.now += 3
    lost = await race(tables, table, table.act(turns.call, ANN), table.catch(CAT), order=order)
    assert lost == ([None, Why.CALLED_IN_TIME] if order == 1 else [Why.CAUGHT_FIRST, None])
    assert len(table.match.deal.hand.cards[0]) == (1 if order == 1 else 3)


async def test_two_catches_cost_two_cards(tables):
    table = await seated(tables, ["R5 G1", "B1 B2", "B3 B4"], "R9")
    await tap(table, ANN, "play R5")
    tables.context.clock.now += 6
    assert await race(tables, table, table.catch(BOB), table.catch(CAT)) == [None, Why.BEATEN_TO_CATCH]
    assert len(table.match.deal.hand.cards[0]) == 3


async def test_the_two_seconds_run_from_the_answer_to_the_tap(tables):
    table = await seated(tables, ["R5 G1", "B1 B2", "B3 B4"], "R9")
    await tap(table, ANN, "play R5")
    tables.context.clock.now += 2.5
    await table.catch(CAT)
    await table.act(turns.answered, ANN)
    tables.context.clock.now += 1.9
    assert await race(tables, table, table.act(turns.call, ANN)) == [None]


@pytest.mark.parametrize("timer_first", [False, True])
async def test_a_tap_as_the_timer_fires(tables, timer_first):
    table = await seated(tables, ["R5 G1 G2", "B1 B2", "B3 B4"], "R9")
    tables.context.clock.now += 60
    play = tap(table, ANN, "play R5")
    if not timer_first:
        play = asyncio.ensure_future(play)
    # The table looks at its deadline again, and finds it due.
    table.show(table.match)
    assert await race(tables, table, play) == [Why.STALE if timer_first else None]
    hand = table.match.deal.hand
    assert (len(hand.cards[0]), hand.turn) == (4 if timer_first else 2, 1)


async def test_a_winning_card_against_leaving_scores_the_hand_once(tables):
    table = await seated(tables, ["R5", "W", "B3"], "R9")
    lost = await race(
        tables, None, tap(table, ANN, "play R5"), table.act(leaving.leave, BOB), tap(table, ANN, "draw")
    )
    assert lost[:2] == [None, None]
    assert lost[2] in (Foul.HAND_OVER, Why.STALE)
    assert (await tables.context.store.standings.stats(1, ANN)).points == 53


async def test_two_lobbies_for_one_channel(tables):
    opening = [tables.open(ChannelVenue(1, 2), Person(person, "Someone"), Setup()) for person in (ANN, BOB)]
    assert await race(tables, None, *opening) == [None, Why.CHANNEL_BUSY]


@pytest.mark.slow
async def test_a_server_holds_only_so_many_tables(tables):
    for channel in range(registry.MOST_TABLES_PER_SERVER):
        await tables.open(ChannelVenue(1, channel + 100), Person(channel + 100, "Someone"), Setup())
    opening = [tables.open(ChannelVenue(guild, guild), Person(ANN, "Ann"), Setup()) for guild in (1, 2)]
    assert await race(tables, None, *opening) == [Why.TOO_MANY_TABLES, None]
