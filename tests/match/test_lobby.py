"""Opening a lobby, filling it, and choosing the rules."""

import discord
import pytest

from bot.tables.registry import MOST_LOBBIES_PER_MEMBER


@pytest.fixture
async def lobby(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    await bob.tap("Join", club.lobby)
    return ann, bob


async def test_starting_and_joining_each_give_a_hand_that_waits_for_the_deal(club, lobby):
    assert len(club.messages()) == 1
    assert "1. **Ann** · host\n2. **Bob**" in club.lobby
    assert "To 500 points · Classic rules · 1 minute a turn" in club.lobby
    assert all("Your cards will appear here" in person.latest for person in lobby)
    await lobby[0].tap("Start", club.lobby)
    for person in lobby:
        assert [shown.id for shown in person.sees()] == [club.table.id, person.hand.id]


async def test_only_the_host_starts_adds_computers_and_changes_rules(club, lobby):
    ann, bob = lobby
    for label in ("Start", "Add computer", "Seats"):
        assert "Only the host" in await bob.tap(label, club.lobby)
    assert "The rules at this table" in await bob.tap("Rules", club.lobby)
    menus = await ann.tap("Rules", club.lobby)

    await ann.tap("Leave", club.lobby)

    assert "1. **Bob** · host" in club.lobby
    assert "Only the host" in await ann.choose("Party rules", menus)
    assert "It takes two" in await bob.tap("Start", club.lobby)


async def test_joining_twice_takes_one_seat_and_keeps_one_hand(club, lobby):
    _, bob = lobby
    await bob.tap("Join", club.lobby)
    assert "Players: 2 of 10" in club.lobby
    assert len(bob.sees()) == 2


async def test_an_eleventh_player_is_refused(club):
    ann, bob = club.people(2)
    await ann.run("uno start", computers=8)
    drawn_earlier = club.lobby
    await ann.tap("Add computer", club.lobby)
    for person, label, steps in ((bob, "Join", ["New table", "Play solo"]), (ann, "Add computer", ["Start"])):
        answer = await person.tap(label, drawn_earlier)
        assert "The table was full" in answer and answer.labels == steps


async def test_the_host_sets_each_computers_level_and_removes_players_for_good(club, lobby):
    ann, bob = lobby
    await ann.tap("Add computer", club.lobby)
    await ann.tap("Add computer", club.lobby)
    await ann.tap("Seats", club.lobby)
    await ann.choose("Pixel: Hard")
    assert "Chip · Normal\n4. 🤖 Pixel · Hard" in club.lobby
    await ann.choose("Chip")
    await ann.choose("Bob")
    assert "Players: 2 of 10" in club.lobby
    assert "You were removed" in await bob.tap("Join", club.lobby)


async def test_an_untouched_lobby_closes_after_ten_minutes(club, lobby):
    await club.wait(500)
    await lobby[0].tap("Add computer", club.lobby)
    await club.wait(599)
    old = club.lobby
    await club.wait(2)
    assert club.public("This lobby has closed").labels == ["Play", "Play solo", "Notify me"]
    assert "That match is over" in await lobby[0].tap("Start", old)
    assert "Join" in (await lobby[1].run("uno start")).labels


async def test_a_lobby_that_closes_tells_its_players_so(club, lobby):
    await club.wait(601)
    assert "This lobby has closed" in lobby[1].latest


async def test_the_lobby_closes_when_the_last_person_leaves(club):
    ann = club.person()
    await ann.run("uno start", computers=2)
    await ann.leave()
    assert club.public("This lobby has closed")


async def test_a_second_start_in_the_channel_points_to_the_first(club, lobby):
    answer = await club.person().run("uno start")
    assert answer.private
    assert "already had a match" in answer
    assert answer.labels == ["Join", "New table"]
    assert (await lobby[1].run("uno start")).labels == ["My hand", "New table"]
    assert len(club.messages()) == 1


async def test_a_direct_message_takes_all_that_needs_no_server(club):
    user = club.person().actor.user
    assert "only on a server" in str((await user.slash("uno notify")).response.components)
    assert "no match in this channel" in str((await user.slash("uno leave")).response.components)
    assert "Add computer" in str((await user.slash("uno start")).response.components)
    assert "Boopbot" in str((await user.slash("uno solo")).response.components)
    assert "How to play" in str((await user.slash("uno help")).response.components)


async def test_commands_with_no_match_say_how_to_start_one(club):
    ann = club.person()
    for command in ("hand", "table", "leave", "stop", "pause"):
        assert "no match in this channel" in await ann.run(f"uno {command}")


@pytest.mark.parametrize(
    ("permission", "words"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("attach_files", "Attach Files")],
)
async def test_a_missing_permission_is_named(club, permission, words):
    denied = {club.env.bot.user: discord.PermissionOverwrite(**{permission: False})}
    ann = club.person(channel=club.other_channel(overwrites=denied))
    assert f"**{words}**" in await ann.run("uno start")
    assert club.match(ann.channel) is None


async def test_a_member_hosts_only_so_many_lobbies(club):
    ann = club.person()
    for _ in range(MOST_LOBBIES_PER_MEMBER):
        assert "Join" in (await ann.at(club.other_channel()).run("uno start")).labels
    assert "You can have 5 tables open" in await ann.run("uno start")


async def test_a_preset_keeps_the_mode_and_target_and_each_menu_explains_itself(club, lobby):
    ann, _ = lobby
    menus = await ann.tap("Rules", club.lobby)
    numbers = ("length", "timer")
    assert all(
        o["description"] for m in menus.menus if not m["custom_id"].endswith(numbers) for o in m["options"]
    )
    for choice in ("To 200 points", "Elimination", "Party rules", "15 seconds a turn"):
        await ann.choose(choice)
    assert (
        "Elimination · Out at 200 points · Party rules · Stack +2 and +4 · 7-0 · Jump-in · Draw to match · "
        "15 seconds"
    ) in club.lobby
    await ann.choose("Strict rules")
    assert "Strict rules · UNO: automatic penalty · Forced play" in club.lobby
    rules = await lobby[1].run("uno rules")
    assert "You may not draw while you can play" in rules
    assert "Jump-in" not in rules


async def test_any_target_can_be_typed(club, lobby):
    ann, _ = lobby
    menus = await ann.tap("Rules", club.lobby)
    for wrong in ("5001", "-1", "lots", "1.5"):
        await ann.tap("Other target…", menus)
        assert "whole number from 0 to 5000" in await ann.type_in(wrong)
    await ann.tap("Other target…", menus)
    await ann.type_in(" 321 ")
    assert "To 321 points" in club.lobby


async def test_only_a_thread_has_timers_over_five_minutes(club, lobby):
    ann, bob = lobby
    menus = await ann.tap("More", await ann.tap("Rules", club.lobby))
    timer = next(menu for menu in menus.menus if menu["custom_id"].endswith("timer"))
    assert timer["options"][-1]["label"] == "5 minutes a turn"
    forged = {"component_type": 3, "custom_id": timer["custom_id"], "values": ["3600"]}
    assert "not available" in await ann.send(menus, forged)

    thread = club.thread()
    people = await club.deal(
        ["R5 G1", "B1 B2"], top="R9", people=[ann.at(thread), bob.at(thread)], choose=["24 hours a turn"]
    )
    await club.wait(23 * 3600)
    await people[0].tap("R5")
    assert "Ann played [R5]" in club.table_in(thread)


async def test_a_server_keeps_its_default_rules_and_its_channels(club):
    admin, ann = club.person(manage_guild=True), club.person()
    menus = await admin.run("uno-admin settings")
    for choice in ("Party rules", "To 200 points", "24 hours a turn"):
        await admin.choose(choice)
    channels = next(menu for menu in menus.menus if menu["type"] == 8)
    pick = {"component_type": 8, "custom_id": channels["custom_id"], "values": [str(club.channel.id)]}
    assert "takes the Manage Server permission" in await ann.send(await ann.run("uno help"), pick)
    await admin.send(menus, pick)
    await club.restart()

    assert "The rules on this server\nStandard deck · To 200 points" in await ann.run("uno rules")
    assert f"played in <#{club.channel.id}>" in await ann.at(club.other_channel()).run("uno start")
    assert "24 hours a turn" in await ann.at(club.thread()).run("uno start")
    lobby = await ann.run("uno start", target=50)
    assert "To 50 points · Party rules" in lobby
    assert "5 minutes a turn" in lobby
    assert "Classic rules" in await ann.at(club.other_channel(other_server=True)).run("uno start")


async def test_the_host_can_start_from_the_menus_which_then_go(club, lobby):
    ann, _ = lobby
    await ann.tap("Start", await ann.tap("Rules", club.lobby))
    assert [shown.id for shown in ann.sees()] == [club.table.id, ann.hand.id]
