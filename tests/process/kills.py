"""Kill the bot again and again: as days pass, and then while many tables and a UNO night play."""

import argparse
import asyncio
import math
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.process.days import Days
from tests.process.host import DECKS, Host, until
from tests.process.killer import Killer
from tests.wire import StandIn
from tests.wire.front_door import MovingHome

AT_NIGHT, ROUNDS = 7, 2
SHARE_OF_DAYS = 0.1
LONGEST_PLAY, AIMED = 1.0, 0.15
# Between kills there is no time for a slow table to find its hands, or for a held move to take effect.
ALL_MOVE_EVERY = 20
TO_FINISH = 600
# Beyond the moves. A run in which one of these was never answered has not tested what it says.
MUST_BE_TAPPED = {
    *("Play", "Play while you wait", "Notify me", "More", "uno-admin home"),
    *("Rules as last time", "Morning post: off", "Remove home"),
    *("Accept", "Decline", "Withdraw", "Challenge to UNO", "Opponents", "Share"),
    *("Skip this one", "Move", "Start now"),
}


async def kill_during_play(host, killer, kills, while_down=None, seconds=math.inf):
    """Leaves the bot running."""
    deadline, last = time.monotonic() + seconds, killer.kills + kills
    await killer.start()
    await host.all_move()
    for life in range(1, kills + 1):
        await killer.kill(LONGEST_PLAY, AIMED)
        await killer.perhaps_kill_a_start()
        if while_down:
            await while_down(life)
        await killer.start()
        enough = host.moves + len(host.parties)
        await until(lambda enough=enough: host.moves >= enough)
        if killer.kills >= last or time.monotonic() > deadline:
            return
        if life % ALL_MOVE_EVERY == 0:
            await host.all_move(1)


async def run(host, kills, seed, minutes):
    began, crowds, answered = time.monotonic(), [], set()
    host.discord.on_answer.append(lambda interaction: answered.add(interaction.name))
    host.discord.application.user_install = True  # before the commands are first registered
    killer = Killer(host, random.Random(seed))
    days = Days(host, killer)
    await days.live(min(kills, 20 * minutes) * SHARE_OF_DAYS)
    print(f"{killer.kills} kills, {days.days} days, {time.monotonic() - began:.0f} s", flush=True)

    host.seat_every_kind()
    host.homes.append(restless := MovingHome(host.discord))
    async with host.playing(), asyncio.timeout(None) as limit, asyncio.TaskGroup() as beside:
        beside.create_task(restless.keep_moving(done=limit.when))

        async def while_down(life):
            if life % 10 == 0:
                print(
                    f"{killer.kills} kills, {host.moves} moves, {time.monotonic() - began:.0f} s", flush=True
                )
            if all(crowd.result for crowd in crowds):
                deck = DECKS[(seed + len(crowds)) % len(DECKS)]
                # Every other night is one of a series, which is skipped, moved and started early.
                starts_in = 5 if len(crowds) % 2 else None
                crowds.append(await host.plan_night(AT_NIGHT, ROUNDS, starts_in, deck))
                beside.create_task(crowds[-1].play())

        seconds = 60 * minutes - (time.monotonic() - began)
        await kill_during_play(host, killer, math.ceil(kills * (1 - SHARE_OF_DAYS)), while_down, seconds)
        await host.all_finish(TO_FINISH)
        limit.reschedule(asyncio.get_running_loop().time() + TO_FINISH)
    stored = await host.audit()
    for crowd in crowds:
        await crowd.audit(host.database_url)
    assert not host.errors(), host.errors()
    assert answered >= MUST_BE_TAPPED, f"never answered: {MUST_BE_TAPPED - answered}"
    report(host, killer, stored, days.days, crowds)
    print(f"Time: {time.monotonic() - began:.0f} s")


def report(host, killer, stored, days, crowds):
    witness, night_tables = host.witness, [party for crowd in crowds for party in crowd.parties.values()]
    decks = Counter(hand.states[0].rules.deck for hand in stored.hands.values())
    solo = stored.solo_hands.values()
    daily, ladder = sum(bool(hand.day) for hand in solo), sum(bool(hand.rung) for hand in solo)
    doubles = sum(len(texts) - 1 for texts in witness.records.values())
    doubles += sum(posts - 1 for posts in (+witness.results).values())
    print(
        f"Kills: {killer.kills}; {killer.before_connecting} before connecting, {killer.at_a_post} at a post"
    )
    print(f"Moves by people: {host.moves + sum(party.moves for party in night_tables)}")
    print(f"States shown: {sum(map(len, witness.sights.values()))}")
    print(f"Hands at tables, each recounted: {len(stored.hands)}, by deck {dict(decks)}")
    print(f"Solo hands, each recounted: {len(solo)}, of which {daily} daily deals and {ladder} on the ladder")
    print(f"Matches finished: {len(stored.finished)}")
    print(f"Matches aborted, with nothing scored: {len(stored.aborted)}")
    print(f"Races won: {sum(score for (board, _), score in stored.boards.items() if board == 'titles')}")
    print(f"Challenges: {sum(party.made for party in host.challengers)}")
    print(f"Days, each with one morning post at every home: {days}")
    print(f"Nights: {len(crowds)}, with {len(night_tables)} tables")
    print(f"Posts doubled in the private chat: {doubles}")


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
    parser.add_argument("--kills", type=int, default=200, help="at least this many")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop killing after this long")
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills, not the cards")
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database, in place of SQLite")
    asyncio.run(main(**vars(parser.parse_args())))
