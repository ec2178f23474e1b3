"""The buttons already on screen carry the match on."""

from tests.club.playing import on_turn, take_turn


async def test_a_lobby_goes_on(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    await club.restart()
    await bob.tap("Join", club.lobby)
    await ann.tap("Start", club.lobby)
    assert ann.hand.cards
    assert bob.hand.cards


async def test_an_open_colour_step_goes_on_and_the_table_is_the_same_message(club):
    ann, _ = await club.deal(["W G1 G2", "B1 B2"], top="R9")
    table, step = club.table, await ann.tap("W")
    await club.restart()
    await ann.tap("Blue", step)
    assert club.table.id == table.id
    assert "Match [B] **Blue**" in club.table


async def test_downtime_is_charged_to_nobody(club):
    await club.deal(["R5 G1 G2", "B1 B2"], top="R9")
    await club.wait(55)
    await club.restart(down=3600)
    await club.wait(59)
    assert "ran out of time" not in club.table
    await club.wait(2)
    assert "Ann ran out of time" in club.table


async def test_a_held_move_and_a_remembered_catch_survive_with_their_full_time(club):
    ann, bob = await club.deal(["R5 G1", "R1 B1 B2"], top="R9")
    await ann.tap("R5")
    await bob.tap("Catch!")
    await bob.tap("R1")
    await club.restart(down=60)
    await club.wait(1.9)
    assert "caught" not in club.table
    await club.wait(0.2)
    assert "Ann forgot UNO!" in club.table
    assert "Bob played [R1]" in club.table


async def test_a_record_that_could_not_be_posted_is_posted_once_afterwards(club):
    ann, _ = await club.deal(["R5", "B1"], top="R9", options={"target": 0})
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await ann.tap("R5")
    assert club.public("wins hand") is None
    club.backend.faults.clear()
    await club.restart()
    await club.restart()
    assert ["wins hand 1" in shown for shown in club.messages()] == [True, False]
    assert "Ann wins the match" in club.messages()[-1]
    assert (await club.store.standings.stats(club.guild.id, ann.id)).points == 1


async def test_a_ping_and_a_vote_from_before_are_still_cleared_away(club):
    ann, bob = await club.deal(["R5 G1 G2", "B1 B2"], top="R9")
    await club.wait(20)
    await bob.run("uno stop")
    before = {shown.id for shown in club.messages()} - {club.table.id}
    await club.restart()
    await ann.tap("No", club.public("Yes"))
    await ann.tap("R5")
    assert len(before) == 2
    assert before.isdisjoint(shown.id for shown in club.messages())


async def test_computers_remember_the_whole_hand(club):
    people = await club.start(1, computers=2, level="hard")
    for _ in range(4):
        await take_turn(*on_turn(people), club.rng)
    before = club.match().deal.view(1)
    await club.restart()
    assert len(before.history) > 4
    assert club.match().deal.view(1) == before


async def reconnect(club):
    async def blip():
        club.env.bot.dispatch("shard_disconnect", 0)
        club.env.bot.dispatch("shard_resumed", 0)

    await club.inside(blip())


async def test_after_a_reconnect_the_turn_is_timed_from_it(club):
    await club.deal(["R5 G1 G2", "B1 B2"], top="R9")
    await club.wait(5)
    await reconnect(club)
    await club.wait(59)
    assert "ran out of time" not in club.table
    await club.wait(2)
    assert "Ann ran out of time" in club.table


async def test_restarts_and_reconnects_do_not_keep_a_days_timer_from_ending(club):
    thread = club.thread()
    people = club.people(2, channel=thread)
    await club.deal(["R5 G1 G2", "B1 B2"], top="R9", people=people, choose=["24 hours a turn"])
    await club.wait(12 * 3600)
    await reconnect(club)
    await club.restart(down=12 * 3600)
    await club.wait(3590)
    assert "ran out of time" not in club.table_in(thread)
    await club.wait(20)
    assert "Ann ran out of time" in club.table_in(thread)
