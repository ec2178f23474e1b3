"""A table while the rest of the bot uses up the requests that Discord allows it."""

import asyncio

from tests.club.playing import on_turn

HANDS = ["R1 R2 R3 R4 R5 R6 R7", "R1 R2 R3 R4 R5 R6 R7"]
TOKEN_LIFE = 15 * 60


async def crowd(club, seconds):
    """Other tables keep the budget short for so long."""
    budget = club.env.bot.requests.budget

    async def spend():
        for _ in range(seconds * 4):
            while not budget.short:
                await budget.spend(chore=False)
            await asyncio.sleep(0.25)

    async def begin():
        club.env.bot.background.start(spend())

    await club.inside(begin())


async def move(club, people, *, crowded):
    """Gives the card played, and the requests that followed from it."""
    await crowd(club, 3 if crowded else 0)
    before = len(club.env.http_requests)
    person, hand = on_turn(people)
    await person.tap(hand.playable[0], hand)
    await club.wait(5)
    return hand.playable[0], club.env.http_requests[before:]


async def deal(club, hands=HANDS):
    people = await club.start(2, choose=["5 minutes a turn"])
    await club.wait(5)
    await club.arrange(hands, top="R9")
    await club.wait(5)
    return people


def written(requests, table):
    """How that table was posted or edited: through "webhooks" or "channels"."""
    with_body = [request for request in requests if request.json and request.method in ("POST", "PATCH")]
    return {r.path.split("/")[1] for r in with_body if table.button("My hand").custom_id in str(r.json)}


def tables(club):
    return [shown.id for shown in club.messages() if "Catch!" in shown.labels]


async def test_with_room_in_the_budget_the_table_stays_where_it_is(club):
    people = await deal(club)
    old = club.table
    _, requests = await move(club, people, crowded=False)
    assert tables(club) == [old.id]
    assert written(requests, old) == {"channels"}


async def test_a_short_budget_moves_the_table_to_a_token_and_removes_the_old_one(club):
    people = await deal(club)
    old = club.table
    _, requests = await move(club, people, crowded=True)
    moved = club.table
    assert tables(club) == [moved.id] != [old.id]
    assert written(requests, moved) == {"webhooks"}

    card, requests = await move(club, people, crowded=True)
    assert tables(club) == [moved.id]
    assert f"Bob played [{card}]" in club.table
    assert not [request for request in requests if request.path.startswith("/channels")]


async def test_a_table_on_a_token_is_posted_anew_before_the_token_dies(club):
    people = await deal(club)
    await move(club, people, crowded=True)
    first = club.table
    for _ in range(3):
        await club.wait(215)
        await move(club, people, crowded=True)
        assert tables(club) == [first.id]
    # The token is 665 seconds old, and the next move comes with 20 seconds of it left.
    await club.wait(TOKEN_LIFE - 665 - 20)
    card, requests = await move(club, people, crowded=True)
    assert tables(club) == [club.table.id] != [first.id]
    assert f"Ann played [{card}]" in club.table
    assert written(requests, club.table) == {"webhooks"}


async def test_once_there_is_room_a_table_outlives_its_token(club):
    people = await deal(club)
    await move(club, people, crowded=True)
    first = club.table
    for _ in range(4):
        await club.wait(240)
        card, requests = await move(club, people, crowded=False)
    assert tables(club) == [first.id]
    assert f"Ann played [{card}]" in club.table
    assert written(requests, first) == {"channels"}


async def test_the_reaction_on_a_table_on_a_token_calls_uno(club):
    people = _, bob = await deal(club, ["R1 R2 R3", "R4 R5"])
    old = club.table
    await move(club, people, crowded=True)
    assert club.table.id != old.id
    assert [reaction.emoji for reaction in club.table.message.reactions] == ["📣"]
    await bob.react()
    await club.wait(2)
    assert "Bob called UNO!" in club.table


async def test_the_answer_leaves_first_then_the_next_hand_the_table_and_the_other_hands(club):
    ann, _, _ = await club.deal(["R1 R2", "Y1 Y2 Y3", "B1 B2 B3"], top="R9")
    await ann.tap("UNO!")  # with one card left, Catch! lights up in the third hand
    await club.wait(2)
    before = len(club.env.http_requests)
    await ann.tap("R1")
    await club.wait(2)
    marks = [":R2'", ":Y1'", "My hand", ":B1'"]
    bodies = [str(request.json) for request in club.env.http_requests[before:]]
    assert [[mark for mark in marks if mark in body] for body in bodies] == [[mark] for mark in marks]


async def test_a_table_that_may_have_arrived_on_a_token_is_followed_by_one_that_is_kept_current(club):
    people = await deal(club)
    old = club.table
    club.env.inject_error("POST", "/webhooks/*", status=503, times=None)
    card, _ = await move(club, people, crowded=True)
    await club.wait(30)
    assert not club.env.bot.requests.budget.short
    assert tables(club) == [club.table.id] != [old.id]
    assert f"Ann played [{card}]" in club.table
