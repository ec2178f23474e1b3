"""Freeze a database as this version writes it: python -m tests.frozen.make NAME

A frozen file is never made again. When a format changes, add another beside it.
"""

import asyncio
import json
import random
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bot.engine.rules import Rules
from bot.storage import Ban, Preferences, ServerSettings
from bot.storage.posts import Posted, PostLog
from bot.tables import leaving, length, lobby, seats, votes
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.options import PRESETS, Options
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue
from tests.frozen import elsewhere, front_door
from tests.frozen.playing import described, play_on, posted, standings
from tests.stores import WholeStore
from tests.wire import StandIn

NOW = 1_798_000_000.0
NAMES = ("Ann", "Bob", "Cat", "Dan")
CLASSIC, PAIRS, ELIMINATION = (Rules(mode, 100) for mode in ("classic", "pairs", "elimination"))
PARTY = replace(PRESETS["party"], target=100, wild_four="official")
FLIP, NO_MERCY = (Rules(target=100, deck=deck) for deck in ("flip", "no_mercy"))
TIMED = Options(Rules(target=0), minutes=2, closed=True)
STRICT = replace(PRESETS["strict"], target=0)
MULTIPLES, SMALL_HANDS = Rules(target=100, multiples=True), Rules(target=100, hand_size=4)
PLAY_ON = Rules(target=0, play_on=True)


def waits_for(condition):
    """A person is to move, and the cards meet the condition."""
    return lambda m: m.on_turn and not m.on_turn.level and not m.exposure and condition(m.deal.hand)


def over(match):
    return match.phase == "over"


def second_hand(match):
    return match.on_turn and match.deal.number == 2


def asks_to_stop(match, at):
    return votes.propose(match, at, Person(match.host.id, match.host.name), "stop")


def pauses(match, at):
    return votes.propose(match, at, Person(match.host.id, match.host.name, moderator=True), "pause")


def runs_out(match, at):
    match = length.ticked(replace(match, clock=replace(match.clock, ends=at.now, warned=True)), at)
    assert match.clock.last_turns, "time was not called"
    return match


def leaves(match, at):
    return leaving.leave(match, at, match.people[-1].id)


UNDER_WAY = waits_for(lambda hand: len(hand.discard) > 8)
# The rules or options, the people, the computers, where to stop, and a last action.
FINISHED = (
    (replace(CLASSIC, target=500), 3, (), over, None),
    (PAIRS, 4, (), over, None),
    (ELIMINATION, 2, ("easy", "normal"), over, None),
    (CLASSIC, 2, (), lambda match: match.phase == "between", seats.stop),
    (FLIP, 3, (), over, None),
    (NO_MERCY, 3, (), over, None),
    (CLASSIC, 2, (), lambda match: match.deal, leaves),
    (replace(PLAY_ON, multiples=True, hand_size=5), 4, (), over, None),
)
UNFINISHED = {
    "lobby": (PAIRS, 3, ("hard",), lambda match: True, None),
    "a turn": (CLASSIC, 3, (), UNDER_WAY, None),
    "a computer's turn": (CLASSIC, 1, ("easy",), lambda match: match.on_turn and match.on_turn.level, None),
    "a drawn card": (PAIRS, 4, (), waits_for(lambda hand: hand.drawn), None),
    "first colour": (STRICT, 2, (), waits_for(lambda hand: hand.colour is None), None),
    "facing a +4": (ELIMINATION, 3, (), waits_for(lambda hand: hand.four), None),
    "a stack": (PARTY, 3, ("normal",), waits_for(lambda hand: hand.owed > 4), None),
    "a held move": (CLASSIC, 2, (), lambda match: match.exposure and match.exposure.held, None),
    "a vote": (CLASSIC, 3, (), UNDER_WAY, asks_to_stop),
    "a leaver": (PAIRS, 4, (), UNDER_WAY, leaves),
    "one is out": (ELIMINATION, 3, (), lambda match: match.on_turn and len(match.present) == 2, None),
    "between hands": (PAIRS, 2, ("normal", "easy"), lambda match: match.phase == "between", None),
    "paused": (ELIMINATION, 3, (), UNDER_WAY, pauses),
    "over, not posted": (CLASSIC, 2, (), over, None),
    "last turns": (TIMED, 3, (), UNDER_WAY, runs_out),
    "second of two hands": (Options(Rules(target=0), hands=2, ranked=False), 2, (), second_hand, None),
    "dark side": (FLIP, 3, (), waits_for(lambda hand: hand.side == "dark"), None),
    "knocked out": (NO_MERCY, 4, (), waits_for(lambda hand: hand.knocked_out), None),
    "a run": (MULTIPLES, 3, (), waits_for(lambda hand: hand.in_run), None),
    "playing on": (PLAY_ON, 4, (), waits_for(lambda hand: hand.out), None),
    "small hands": (SMALL_HANDS, 2, (), waits_for(lambda hand: len(hand.discard) > 2), None),
    "a lobby of one": (CLASSIC, 1, (), lambda match: True, None),
}


def find_seed(context, venue, people, setup, reached):
    """Rehearses in memory, since not every match passes through every phase."""
    for seed in range(venue.channel, venue.channel + 10**9, 10**6):
        context.rng.seed(seed)
        at = context.moment()
        match = lobby.opened(venue, people[0], setup, at)
        for person in people[1:]:
            match = seats.join(match, at, person)
        while not reached(match) and not over(match):
            match = play_on(match, at, reached)
        if reached(match):
            return seed
    raise LookupError("no match reaches that phase")


async def stop_at(tables, venue, people, rules, count, computers, reached, last):
    setup = Setup(rules if isinstance(rules, Options) else Options(rules, timer=120), computers)
    tables.context.rng.seed(find_seed(tables.context, venue, people[:count], setup, reached))
    # Not `tables.open`, which would refuse one member so many tables.
    table = await tables.add(lobby.opened(venue, people[0], setup, tables.moment()))
    table.close()
    for person in people[1:count]:
        await table.act(seats.join, person)
    while not reached(table.match):
        assert not over(table.match), "the match has not gone as it was rehearsed"
        await table.act(posted)
        await table.act(play_on, reached)
    if last:
        await table.act(last)
    log = PostLog({"table": Posted(venue.channel + 1000, NOW, str(table.match.sitting))})
    if table.match.deal:
        log = PostLog(log.posted | {"first deal": Posted(0, NOW)})
    await table.act(lambda match, at: replace(match, posts=log))
    return table


async def fill(url):
    # With the stand-in's ids, so that the real process can take these matches up there.
    discord = StandIn()
    guild = discord.add_guild()
    venues = [ChannelVenue(guild.id, discord.add_channel(guild).id) for _ in UNFINISHED]
    spare = {name: discord.add_channel(guild).id for name in front_door.CHANNELS}
    people = [Person(discord.add_person().id, name) for name in NAMES]
    store = await WholeStore.open(url)
    tables = Tables(TableContext(store, lambda: NOW, rng=random.Random()))
    await store.settings.save_preferences(people[-1].id, Preferences("en", False, False, challenges=False))
    defaults = msgspec.json.encode(Options(PARTY, timer=30))
    await store.settings.save_server(guild.id, ServerSettings(language="en", options=defaults))
    await store.seasons.change(guild.id, NOW, time_zone="Europe/Rome", guard=True)
    await store.notify.toggle(guild.id, people[1].id)
    await store.bans.impose(guild.id, 1, Ban(None))
    for number, plan in enumerate(FINISHED):
        table = await stop_at(tables, ChannelVenue(guild.id, 1 + number), people, *plan)
        await tables.retire(table)
    winner, *_, loser = (await store.history.match(guild.id, table.match.id)).places
    matches = {}
    for venue, (name, plan) in zip(venues, UNFINISHED.items(), strict=True):
        matches[name] = described((await stop_at(tables, venue, people, *plan)).match)
    held = {"guild": guild.id, "now": NOW, "matches": matches, "spare channels": list(spare)}
    held["took points"] = [winner.id, loser.id]
    held["elsewhere"] = await elsewhere.fill(tables, venues[0], people)
    held["front door"] = await front_door.fill(tables.context, guild.id, spare, people)
    held["standings"] = await standings(store, guild.id, NOW)
    await store.close()
    return held


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    frozen = Path(__file__).with_name(f"{sys.argv[1]}.db")
    if frozen.exists():
        sys.exit(f"{frozen} is frozen already; choose another name")
    with tempfile.TemporaryDirectory() as folder:
        held = asyncio.run(fill(f"sqlite:///{folder}/uno.db"))
        with closing(sqlite3.connect(f"{folder}/uno.db")) as made:
            made.execute("VACUUM INTO ?", (str(frozen),))
    frozen.with_suffix(".json").write_text(json.dumps(held, indent=1) + "\n")
