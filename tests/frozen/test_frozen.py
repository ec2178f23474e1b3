"""Every database that was ever frozen here must still open, and play on."""

import asyncio
import json
import random
import shutil
from pathlib import Path

import pytest

from bot.storage import Ban, Preferences
from bot.storage.db.schema import set_aside
from bot.tables import seats
from bot.tables.match import Person
from bot.tables.registry import Tables
from bot.tables.saving import read_setup
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue
from bot.ui.choices import default_options
from tests.frozen import elsewhere, front_door
from tests.frozen.playing import described, play_on, standings
from tests.process.host import Host, until
from tests.storage.playing import Match
from tests.stores import WholeStore
from tests.wire import Party, StandIn

RELEASES = sorted(Path(__file__).parent.glob("*.json"))


def since(release):
    """For a test of what that release was the first to store."""
    paths = RELEASES[RELEASES.index(Path(__file__).with_name(f"{release}.json")) :]
    return pytest.mark.parametrize("frozen", paths, indirect=True, ids=lambda path: path.stem)


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def frozen(request, tmp_path):
    shutil.copy(request.param.with_suffix(".db"), tmp_path / "uno.db")
    return json.loads(request.param.read_text()) | {"url": f"sqlite:///{tmp_path}/uno.db"}


@pytest.fixture
async def store(frozen):
    store = await WholeStore.open(frozen["url"])
    yield store
    await store.close()


async def test_the_standings_history_and_settings_read_as_they_did(frozen, store):
    guild = frozen["guild"]
    assert await standings(store, guild, frozen["now"]) == frozen["standings"]
    for match in (await store.history.matches(guild)).items:
        assert read_setup(match.setup).options.rules.mode == match.mode
    options = default_options(await store.settings.server(guild))
    assert (options.preset, options.timer) == (None, 30) and options.rules.jump_in
    dan = next(row for row in await store.standings.export(guild, frozen["now"]) if row.name == "Dan")
    assert await store.settings.preferences(dan.id) == Preferences(
        "en", pings=False, plain=False, challenges="front door" not in frozen
    )


@since("0.2.0")
async def test_season_settings_bans_and_notices_read_as_they_did(frozen, store):
    guild, now = frozen["guild"], frozen["now"]
    settings = (await store.seasons.current(guild, now)).settings
    assert (settings.time_zone, settings.guard) == ("Europe/Rome", True)
    assert await store.bans.of(guild, 1, now) == Ban(None)
    assert len(await store.notify.take_due(guild, now, [])) == 1


@since("0.3.0")
async def test_solo_hands_chats_and_nights_read_as_they_did_and_play_on(frozen, store):
    context, held = TableContext(store, lambda: frozen["now"], rng=random.Random(1)), frozen["elsewhere"]
    assert await elsewhere.read(context, frozen["guild"], held) == held["read"]
    for name, left in held["waiting"].items():
        table = await Tables(context).get(left["id"])
        assert described(table.match) == left, name
        assert (await table.act(play_on)).champions, name
    for _ in range(2):
        night = await elsewhere.nights(context).act(held["night"], elsewhere.next_round)
    assert night.ending == "played"


@since("0.4.0")
async def test_ladders_streaks_and_moved_nights_read_as_they_did_and_go_on(frozen, store):
    context, held = TableContext(store, lambda: frozen["now"], rng=random.Random(1)), frozen["elsewhere"]
    guild, ann = frozen["guild"], Person(held["people"]["Ann"], "Ann")
    assert await elsewhere.progress(context, guild, held) == held["progress"]

    tomorrows = await elsewhere.daily_try(context, ChannelVenue(guild, 1), ann, days_later=1)
    assert (await store.solo.report(tomorrows.id, ann.id, guild)).streak.days == 5

    nights = elsewhere.nights(context)
    for night in (held["night"], held["night"], held["one-off"]):
        await nights.act(night, elsewhere.next_round)
    (next_week,) = await nights.live_in(guild)
    assert next_week.starts == elsewhere.FAR_AHEAD + 7 * elsewhere.DAY
    assert [entrant.id for entrant in next_week.signed_up] == [ann.id]


@since("0.4.0")
async def test_a_home_and_its_challenges_read_as_they_did(frozen, store):
    held = frozen["front door"]
    assert await front_door.read(store, frozen["guild"], held) == held["read"]


@since("0.4.0")
async def test_what_the_guard_had_counted_is_still_found_by_its_hashes(frozen, store):
    guild, now = frozen["guild"], frozen["now"]

    async def race_points_of_a_hand(winner, loser, at):
        won = await Match(store, winner, loser, guild=guild).win(winner, 250, at=at)
        return won.capped.get(winner, 250)

    taker, giver = frozen["took points"]
    assert await race_points_of_a_hand(taker, giver, now) < 250
    assert await race_points_of_a_hand(taker, giver, now + elsewhere.DAY) == 250


async def test_every_match_is_as_it_was_left_and_plays_to_its_end(frozen, store):
    tables = Tables(TableContext(store, lambda: frozen["now"] + 3600, rng=random.Random(1)))
    for name, left in frozen["matches"].items():
        table = await tables.get(left["id"])
        table.close()
        assert described(table.match) == left, name
        if name == "a lobby of one":
            await table.act(seats.join, Person(2, "Eve"))
        while table.match.phase != "over":
            assert (await table.act(play_on)).deal.number < 50, f"{name} does not end"
        report = await store.history.match(frozen["guild"], left["id"])
        assert report.finished and report.hand_count == table.match.deal.number, name
    assert not await store.database.rows(set_aside.select())


async def test_a_match_that_is_over_but_not_posted_wakes_when_its_channel_is_used(frozen, store):
    woken = []
    tables = Tables(TableContext(store, lambda: frozen["now"]))
    tables.watch(woken.append)
    saved = await store.matches.load(frozen["matches"]["over, not posted"]["id"])
    assert await tables.at(saved.channel) is None
    assert [table.match.id for table in woken] == [saved.match]


@pytest.mark.slow
async def test_the_real_process_shows_every_match_and_takes_moves_in_it(frozen, tmp_path):
    async with StandIn() as discord:
        guild = discord.add_guild()
        channels = {name: discord.add_channel(guild) for name in frozen["matches"]}
        spare = {name: discord.add_channel(guild) for name in frozen.get("spare channels", ())}
        people = [discord.add_person(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        host = Host(discord, tmp_path, frozen["url"])
        # The witness knows only matches that it has seen from their lobby on.
        discord.on_message.clear()
        await host.start()
        await until(lambda: discord.application.command("uno", guild))

        async def play_on(name, channel):
            party = Party(discord, channel, people, grace=0.3, patience=1.5)
            if name == "over, not posted":
                assert await channel.until(lambda: party.result, 60)
                assert "wins hand" in party.shown
                return
            # The messages of the time are gone.
            while not (party.lobby or party.table):
                await people[0].command(channel, "uno table").answered()
                await channel.until(lambda: party.lobby or party.table, 3)
            if name == "a lobby of one":
                await people[1].tap(party.lobby, "Join").answered()
                await channel.until(lambda: party.lobby.control("Start"), 20)
            if party.lobby:
                people[0].tap(party.lobby, "Start")
            await party.play(moves=2)
            if int(frozen["matches"][name]["state"].split()[-1]) > 1:  # the turn that it was left in
                assert not any("The cards are dealt" in m.text for m in channel.messages.values()), name

        # By the real clock, the paused match has expired.
        playing = (play_on(name, channel) for name, channel in channels.items() if name != "paused")
        await asyncio.wait_for(asyncio.gather(*playing), 180)
        if home := spare.get("home"):
            await until(lambda: any(message.control("Play") for message in home.messages.values()))
        assert not host.errors() and not discord.violations
