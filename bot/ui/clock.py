"""The time, in seconds since the epoch."""

import discord


def now() -> float:
    # SimCord moves this clock, and no other.
    return discord.utils.utcnow().timestamp()
