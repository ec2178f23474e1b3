"""The time, in seconds since the epoch.

The machine's clock can be set wrongly at any moment, and much that the time decides cannot be undone. So a
step of that clock is ignored until Discord's own time bears it out.
"""

import asyncio
import logging
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import lru_cache

import discord

log = logging.getLogger(__name__)

_LEAST_STEP = 2.0
_COMPARE_EVERY = 0.1  # a move asks the time dozens of times
_DIFFERS_FROM_DISCORD = 5.0  # its answers give only whole seconds


@dataclass(slots=True)
class _Clock:
    """Ties the time of day to the timers, which never step."""

    origin: float  # the time at which `time.monotonic` was 0
    corrections: float = 0
    compared: float = 0  # when, by `time.monotonic`, it was last compared with the machine's


def now() -> float:
    clock, elapsed = _clock(), time.monotonic()
    if abs(elapsed - clock.compared) >= _COMPARE_EVERY:
        clock.compared, origin = elapsed, _machine() - elapsed
        if abs(origin - clock.origin) < _LEAST_STEP:
            clock.origin = origin
    return clock.origin + elapsed


def corrections() -> float:
    """The sum of the jumps that `now` has made to agree with Discord."""
    return _clock().corrections


def differs_from_machine() -> bool:
    """That clock was set, or the machine was suspended. Any answer from Discord tells which."""
    return abs(now() - _machine()) >= _LEAST_STEP


def follow_discord(date: str, took: float) -> None:
    """`date` is the header of an answer from Discord, which took that long to come."""
    if (said := _read_date(date)) is None:
        return

    def agrees(reading: float) -> bool:
        return said - _DIFFERS_FROM_DISCORD <= reading <= said + took + _DIFFERS_FROM_DISCORD

    if not agrees(believed := now()):
        clock, jump = _clock(), (_machine() if agrees(_machine()) else said) - believed
        clock.origin += jump
        clock.corrections += jump
        log.warning("The bot's clock is moved by %+.0f s, to agree with Discord's.", jump)


@lru_cache(maxsize=4)
def _read_date(header: str) -> float | None:
    date = parsedate_tz(header)
    return date and mktime_tz(date)


def _clock() -> _Clock:
    try:
        return _clock_of(asyncio.get_running_loop())
    except RuntimeError:
        return _Clock(_machine() - time.monotonic())


@lru_cache(maxsize=8)
def _clock_of(loop: asyncio.AbstractEventLoop) -> _Clock:
    """One for each event loop, as it goes by that loop's timers. The bot has only one."""
    return _Clock(_machine() - time.monotonic())


def _machine() -> float:
    # SimCord moves this clock, and not `time.time`.
    return discord.utils.utcnow().timestamp()
