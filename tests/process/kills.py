"""Kill the bot at random moments while 20 tables and a UNO night play. `scripts/kill-run` runs this."""

import argparse
import asyncio
import math
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.process.host import DECKS, Host, until
from tests.wire import StandIn
from tests.wire.forked import FORKED

AT_NIGHT, ROUNDS = 7, 2
LONGEST_PLAY = 1.0
WHILE_STARTING = 0.1
# Between kills there is no time for a slow table to find its hands, or for a held move to take effect.
ALL_MOVE_EVERY = 20
TO_FINISH = 600


async def kill_repeatedly(host, kills, rng, while_down=None, seconds=math.inf):
    """Leaves the bot running. Gives the number of kills, and of those that came while it was starting."""
    began = time.monotonic()
    bot, start_up = await host.start(), 1.0
    await host.all_move()
    done = early = 0
    while done < kills:
        playing = host.discord.gateway.connected(bot.port)
        await asyncio.sleep(rng.uniform(0, LONGEST_PLAY if playing else start_up))
        early += not host.discord.gateway.connected(bot.port)
        assert await bot.kill() == -9, bot.log
        gone, done = time.time(), done + 1
        await host.witness.check_nothing_is_lost()
        if while_down:
            await while_down(done)
        if time.monotonic() - began > seconds:
            kills = done
        if done < kills and rng.random() < WHILE_STARTING:
            bot = await host.launch(command=FORKED)
        else:
            launched = time.monotonic()
            bot = await host.start(command=FORKED)
            start_up = time.monotonic() - launched
            host.witness.outages.append((gone, time.time()))
            enough = host.moves + len(host.parties)
            await until(lambda enough=enough: host.moves >= enough)
            if done % ALL_MOVE_EVERY == 0:
                await host.all_move(1)
    return done, early


async def run(host, kills, seed, minutes):
    began, crowds = time.monotonic(), []
    host.seat_every_kind()
    async with host.playing(), asyncio.timeout(None) as limit, asyncio.TaskGroup() as nights:

        async def while_down(done):
            if done % 10 == 0:
                print(f"{done} kills, {host.moves} moves, {time.monotonic() - began:.0f} s", flush=True)
            if all(crowd.result for crowd in crowds):
                deck = DECKS[(seed + len(crowds)) % len(DECKS)]
                crowds.append(await host.plan_night(AT_NIGHT, ROUNDS, starts_in=5, deck=deck))
                nights.create_task(crowds[-1].play())

        kills, early = await kill_repeatedly(host, kills, random.Random(seed), while_down, 60 * minutes)
        await host.all_finish(TO_FINISH)
        limit.reschedule(asyncio.get_running_loop().time() + TO_FINISH)
    stored = await host.audit()
    for crowd in crowds:
        await crowd.audit(host.database_url)
    assert not host.errors(), host.errors()

    witness, night_tables = host.witness, [party for crowd in crowds for party in crowd.parties.values()]
    decks = Counter(hand.states[0].rules.deck for hand in stored.hands.values())
    daily = sum(bool(hand.day) for hand in stored.solo_hands.values())
    doubles = sum(len(texts) - 1 for texts in witness.records.values())
    doubles += sum(posts - 1 for posts in (+witness.results).values())
    print(f"Kills: {kills}, of which {early} before the bot had connected")
    print(f"Moves by people: {host.moves + sum(party.moves for party in night_tables)}")
    print(f"States shown: {sum(map(len, witness.sights.values()))}")
    print(f"Hands at tables, each recounted: {len(stored.hands)}, by deck {dict(decks)}")
    print(f"Solo hands, each recounted: {len(stored.solo_hands)}, of which {daily} daily deals")
    print(f"Matches finished: {len(stored.finished)}")
    print(f"Matches aborted, with nothing scored: {len(stored.aborted)}")
    print(f"Races won: {sum(score for (board, _), score in stored.boards.items() if board == 'titles')}")
    print(f"Nights: {len(crowds)}, with {len(night_tables)} tables")
    print(f"Posts doubled in the private chat: {doubles}")
    print(f"Time: {time.monotonic() - began:.0f} s, with {time.process_time():.0f} s of CPU in the stand-in")


async def main(kills, seed, minutes, database):
    folder = Path(tempfile.mkdtemp(prefix="uno-kills."))
    async with StandIn(seed=seed) as discord:
        host = Host(discord, folder, database or f"sqlite:///{folder}/uno.db")
        try:
            await run(host, kills, seed, minutes)
        except BaseException:
            (folder / "bot.log").write_text("\n".join(bot.log for bot in host.bots))
            (folder / "shown.txt").write_text("\n\n".join(party.shown for party in host.parties))
            print(f"The log, the last messages and any SQLite file are kept in {folder}")
            raise
    shutil.rmtree(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/kill-run", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop killing after this long")
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills, not the cards")
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database, in place of SQLite")
    asyncio.run(main(**vars(parser.parse_args())))
