"""Tables in play: first on the bot, and then the same traffic on the floor."""

import asyncio
import contextlib
import gc
import math
import time
from collections.abc import Iterator

import msgspec

from benchmarks.load.recording import Recording
from benchmarks.load.report import Figure, Report
from benchmarks.load.rig import Rig, cpu_seconds, faults, quantile, resident_kb, set_up
from benchmarks.load.saved import PEOPLE, sit_down
from benchmarks.load.schedule import EVERY, Schedule
from cogs.match.screens.table import CALL
from tests.wire import Party, StandIn
from tests.wire.process import BotProcess

# Loading a table costs one request of the bot's own 50 a second.
_SEATED_A_SECOND = 38
_LONGEST_TAIL, _QUIET = 10, 1.2
_MOST_REQUESTS, _MOST_KB = 4.2, 150
# With fewer tables, what the process loads only once is too much of each table's share of memory.
_FULL = 250
_STAND_IN_FULL, _STAND_IN_LATE = 0.85, 0.05


async def measure(database: str, tables: int, seconds: float, delay: float) -> Report:
    async with set_up(database) as rig:
        discord = rig.discord
        schedules = [Schedule(Party(discord, people=PEOPLE)) for _ in range(tables)]
        bot = await rig.idle_bot()
        idle = resident_kb(bot)
        await seat(rig, [schedule.party for schedule in schedules])
        discord.faults.delay = (delay / 2, delay * 3 / 2)
        watch(discord, schedules)

        recording = Recording(discord)
        with _metered(discord, bot) as ours:
            now = time.monotonic()
            await asyncio.gather(*(s.run(now + rig.rng.random() * EVERY, now + seconds) for s in schedules))
            shown = [table for schedule in schedules if (table := schedule.party.table)]
            ours["on_a_token"] = sum(table.interaction_id is not None for table in shown) / tables
            ours["without_reaction"] = sum(CALL not in table.reactions for table in shown) / tables
            await _tail(discord, min(_LONGEST_TAIL, seconds / 4))
        ours["kb_per_table"] = (resident_kb(bot) - idle) / tables
        ours["idle_kb"] = idle
        script, problems = recording.stop(), faults(discord, bot)
        lasted = time.monotonic() - now
        await bot.kill()
        _sum_up(ours, schedules)

        (rig.folder / "script").write_bytes(msgspec.msgpack.encode(script))
        bare = await rig.launch("benchmarks.load.floor_bot", "script")
        await bare.logged("The floor is ready")
        with _metered(discord, bare) as floor:
            await asyncio.gather(recording.replay(), asyncio.sleep(lasted))
        problems += [f"floor: {line}" for line in faults(discord, bare) if line not in problems]
    title = f"{tables:,} tables of {PEOPLE} on {database}, {seconds:g} s, {delay * 1000:g} ms to Discord"
    return _report(title, ours, floor, problems)


async def seat(rig: Rig, parties: list[Party]) -> None:
    matches = await rig.shelf.put_all(parties)
    async with asyncio.TaskGroup() as group:
        for party, match in zip(parties, matches, strict=True):
            group.create_task(sit_down(party, match))
            await asyncio.sleep(1 / _SEATED_A_SECOND)
    await _tail(rig.discord, _LONGEST_TAIL)


def watch(discord: StandIn, schedules: list[Schedule]) -> None:
    at = {schedule.party.channel: schedule for schedule in schedules}

    def answered(tap) -> None:
        at[tap.channel].tapped(tap.person.id, tap.sent_at)

    discord.on_answer.append(answered)
    discord.on_message.append(lambda change, m: change in ("create", "update") and at[m.channel].saw(m))


async def _tail(discord: StandIn, longest: float) -> None:
    """Waits for the requests that are still owed."""
    end, requests = time.monotonic() + longest, discord.meters.requests
    while (now := time.monotonic()) < end and now - requests[-1].time < _QUIET:
        await asyncio.sleep(0.1)


@contextlib.contextmanager
def _metered(discord: StandIn, process: BotProcess) -> Iterator[dict[str, float]]:
    meters, figures = discord.meters, {}
    # A collection in this process would count as a slow answer.
    gc.disable()
    meters.reset()
    cpu, began = cpu_seconds(process), time.monotonic()
    try:
        yield figures
    finally:
        gc.enable()
    waits = [tap.answered_at - tap.sent_at if tap.answered_at else math.inf for tap in meters.interactions]
    busiest = _busiest(began, [request.time for request in meters.requests])
    figures |= {
        "cpu_seconds": cpu_seconds(process) - cpu,
        "taps": len(waits),
        "requests": meters.statuses.total(),
        "by_bot_token": sum(count for route, count in meters.routes.items() if "_token}" not in route),
        "bytes": meters.bytes_received,
        "limited": meters.statuses[429],
        "refused": sum(count for status, count in meters.statuses.items() if status >= 400),
        "answer_p50": quantile(waits, 0.5),
        "answer_p99": quantile(waits, 0.99),
        "answer_max": quantile(waits, 1),
        "stand_in_cpu": meters.cpu_share() * busiest,
        "stand_in_lag_p99": meters.lag(),
    }


def _busiest(began: float, times: list[float]) -> float:
    """Scales a share of the whole time to the part of it that held the traffic."""
    return (time.monotonic() - began) / (quantile(times, 0.99) - began)


def _sum_up(ours: dict[str, float], schedules: list[Schedule]) -> None:
    ours["tables"] = len(schedules)
    ours["offered"] = sum(schedule.offered for schedule in schedules)
    ours["moves"] = sum(schedule.made for schedule in schedules)
    ours["behind"] = sum(schedule.behind for schedule in schedules)
    for lags in (Schedule.to_next_hand, Schedule.to_every_hand, Schedule.to_table):
        ours[f"{lags.__name__}_p95"] = quantile((lag for each in schedules for lag in lags(each)), 0.95)


def _report(title: str, ours: dict[str, float], floor: dict[str, float], problems: list[str]) -> Report:
    def both(label: str, key: str, scale: float = 1, **target: float) -> Figure:
        return Figure(label, ours[key] * scale, floor[key] * scale if key in floor else None, **target)

    per_move = 1 / max(1, ours["moves"])
    cpu = both("CPU per move, ms", "cpu_seconds", 1000 * per_move)
    figures = [
        both("requests per move", "requests", per_move, at_most=_MOST_REQUESTS),
        cpu,
        both("tap to answer, median, ms", "answer_p50", 1000),
        both("tap to answer, p99, ms", "answer_p99", 1000, times=1.5),
        both("tap to answer, slowest, ms", "answer_max", 1000, under=3000),
        both("move to the next hand, p95, ms", "to_next_hand_p95", 1000, under=500),
        both("move to each changed hand, p95, ms", "to_every_hand_p95", 1000, under=2000),
        both("move to the table, p95, ms", "to_table_p95", 1000, under=2000),
        both("429s in 1,000 requests", "limited", 1000 / ours["requests"], under=1),
        both(
            "memory above idle, KB a table",
            "kb_per_table",
            **{"at_most": _MOST_KB} if ours["tables"] >= _FULL else {},
        ),
        both("moves offered", "offered"),
        both("moves made", "moves"),
        both("ticks that found the bot behind", "behind"),
        both("taps", "taps"),
        both("requests", "requests"),
        both("  with the bot's token", "by_bot_token"),
        both("  refused", "refused"),
        both("  KB sent", "bytes", 1 / 1000),
        both("tables on a token at the end, %", "on_a_token", 100),
        both("tables awaiting their reaction, %", "without_reaction", 100),
        both("stand-in: CPU, % of a core", "stand_in_cpu", 100),
        both("stand-in: lateness, p99, ms", "stand_in_lag_p99", 1000),
    ]
    limited = any(
        run["stand_in_cpu"] > _STAND_IN_FULL or run["stand_in_lag_p99"] > _STAND_IN_LATE
        for run in (ours, floor)
    )
    if limited:
        problems.append(
            "The stand-in was the bottleneck, or the machine was busy: the times are not the bot's."
        )
    if any(abs(floor[key] / ours[key] - 1) > 0.02 for key in ("taps", "requests", "bytes")):
        problems.append("The floor's traffic is more than 2% from the bot's, so the ratios do not hold.")
    details = {"ratio": cpu.ratio, "stand_in_was_the_bottleneck": limited, "bot": ours, "floor": floor}
    return Report(title, figures, problems, details)
