import random

import pytest
from msgspec.structs import replace

from benchmarks.ladder import share_won
from bot import players
from bot.engine.decks import DECKS
from bot.engine.position import Position, set_up
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players.ladder import RUNGS
from tests.club.alone import deal_so, lose_at_once, solo_table, win_at_once

TOP, LAST, *HELD = dict.fromkeys(
    card for card in DECKS["flip"]["light"].cards if card[0] == "R" and card[1].isdigit()
)


async def test_solo_plays_the_next_opponent_and_a_loss_costs_no_rung(club):
    ann = club.person()
    first = await ann.run("uno solo")
    assert "Boopbot · 1 of 8" in first and "No hurry" in first
    won = await win_at_once(club, ann)
    assert "Next: **Zapbot**" in won
    second = await ann.tap("Next opponent", won)
    assert second.id == first.id and second.cards and "Zapbot · 2 of 8" in second
    assert (await ann.tap("Next opponent", won)).cards == second.cards

    lost = await lose_at_once(club, ann)
    assert "Zapbot** wins the hand" in lost and "Next opponent" not in lost.labels
    assert "Zapbot · 2 of 8" in await ann.tap("Try again", lost)
    await ann.leave()
    await club.restart()
    assert "Zapbot · 2 of 8" in await ann.at(club.other_channel(other_server=True)).run("uno solo")
    stats = await ann.run("uno stats")
    assert "Ladder: **1** of 8 beaten" in stats and "Against Easy" not in stats


@pytest.mark.slow
async def test_the_whole_ladder_is_played_by_its_own_rules_and_can_be_played_again(club):
    ann = club.person()
    await ann.run("uno solo")
    for number, rung in RUNGS.items():
        match = (await solo_table(club, ann)).match
        assert (match.at(1).name, match.at(1).played_by) == (rung.name, rung.style)
        assert (len(match.players), match.rules) == (rung.computers + 1, Rules(target=0, deck=rung.deck))
        if rung.deck == "flip":
            await deal_so(club, ann, [LAST, *HELD[: rung.computers]], TOP, draw="")
            end = await ann.tap(ann.hand.cards[0])
        else:
            end = await win_at_once(club, ann)
        if number < len(RUNGS):
            await ann.tap("Next opponent", end)
    assert "whole ladder" in end and match.at(1).played_by == "hard"

    assert "Zapbot · 2 of 8" in await ann.choose("Zapbot", await ann.tap("Opponents", end))
    await win_at_once(club, ann)
    assert "Apexbot · 8 of 8" in await ann.run("uno solo")


async def test_the_gentle_opponent_gives_practice_points_only_once(club):
    ann = club.person()
    await ann.run("uno solo")
    first = await win_at_once(club, ann)
    assert "Practice board: **+2**" in first
    await ann.choose("Boopbot", await ann.tap("Opponents", first))
    assert "Practice board" not in await win_at_once(club, ann)
    assert "Practice points: **2**" in await ann.run("uno stats")


async def test_no_rung_can_be_skipped(club):
    ann = club.person()
    dealt = await ann.run("uno solo")
    assert "out of date" in await ann.send(dealt, {"component_type": 2, "custom_id": "uno:rung:2"})
    for forged in ("2", "9", "x"):
        tap = {"component_type": 3, "custom_id": "uno:rung", "values": [forged]}
        assert "out of date" in await ann.send(dealt, tap)


async def test_an_option_gives_what_it_asks_for_and_no_rung(club):
    ann = club.person()
    await ann.run("uno solo")
    assert "Solo · Easy" in await ann.run("uno solo", level="easy")
    await win_at_once(club, ann)
    assert "Solo · Normal" in await ann.run("uno solo", deck="standard")
    await ann.leave()
    assert "Boopbot" in await ann.run("uno solo")


async def test_forget_me_clears_the_ladder(club):
    ann = club.person()
    await ann.run("uno solo")
    await win_at_once(club, ann)
    await ann.tap("forget", await ann.run("uno forget-me"))
    assert "Boopbot" in await ann.run("uno solo")


def lessons(shown):
    return [word for word in ("+4", "Challenge", "UNO!") if f"**{word}**" in "".join(taught(shown))]


def taught(shown):
    return [line for line in shown.text.splitlines() if line.startswith("🎓")]


async def test_the_first_opponent_teaches_uno_and_the_four_when_they_first_come_up(club):
    ann = club.person()
    await ann.run("uno solo")
    await deal_so(club, ann, ["R5 R6 R7 W4", "B1 B2 B3 B4"], "R1", draw="Y1 Y2 Y3 Y4")
    seen = [lessons(ann.hand)]
    for card in ("R5", "R6"):
        await ann.tap(card)
        await club.wait(2)
        seen.append(lessons(ann.hand))
    assert seen == [["+4"], [], ["UNO!"]] and "No hurry" not in ann.hand


async def test_it_teaches_the_challenge_at_the_first_four_that_is_open_to_one(club):
    ann = club.person()
    await ann.run("uno solo")
    await deal_so(club, ann, ["R5 R6 R7", "W4 W4 W4 W4"], "R1")
    await ann.tap("R5")
    await club.wait(2)
    assert lessons(ann.hand) == ["+4", "Challenge"]
    await ann.tap("draw")
    await club.wait(6)
    assert "Your turn" in ann.hand and lessons(ann.hand) == []


def choices(style, hands, top, **position):
    seen = view(set_up(Position(hands=hands, top=top, **position)), 0)
    moves = [players.choose(style, seen, random.Random(seed)) for seed in range(40)]
    return {move.card or move.kind for move in moves}


@pytest.mark.parametrize(
    ("style", "hands", "top", "deck", "chosen"),
    [
        ("gentle", ("R1 G2", "B1 B2 B3"), "R9", "standard", {"R1", "draw"}),
        ("gentle", ("R1 G2", "B1 B2"), "R9", "standard", {"R1"}),
        ("hasty", ("R1 RS G2", "B1"), "R9", "standard", {"RS"}),
        ("hoarder", ("W G1 G2 G3", "B1"), "R9", "standard", {"draw"}),
        ("bluffer", ("W4 R1 G2", "B1"), "R9", "standard", {"W4"}),
        ("crusher", ("R1 RD W6 G2", "B1"), "R9", "no_mercy", {"W6"}),
    ],
)
def test_each_opponent_has_its_habit(style, hands, top, deck, chosen):
    assert choices(style, hands, top, rules=Rules(deck=deck)) == chosen


def test_the_flipper_flips_whenever_it_can():
    flip = next(card for card in DECKS["flip"]["light"].cards if card.startswith("RF"))
    assert choices("flipper", (f"{LAST} {flip} {HELD[0]}", HELD[1]), TOP, rules=Rules(deck="flip")) == {"RF"}


def test_one_opponent_never_catches_and_one_always_does():
    seen = replace(view(set_up(Position(hands=("R1 R2", "B1"), top="R9")), 0), exposed=1)
    for style, catches in (("gentle", 0), ("watchful", 100)):
        delays = [players.catch_delay(style, seen, random.Random(seed)) for seed in range(100)]
        assert sum(delay is not None for delay in delays) == catches


@pytest.mark.slow
@pytest.mark.parametrize("newcomer", ["any-card", "any-button"])
def test_a_newcomer_who_plays_at_random_beats_the_first_opponent_six_times_in_ten(newcomer):
    assert share_won(1, newcomer, 200, seed=5) >= 0.6
