"""The simulated Discord: one server, one channel, a few people, and the card pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

import discord
from simcord import ChannelHandle, Env, MemberActor
from simcord.backend import serializers
from simcord.backend.cdn import CDN_BASE

from bot.art import EMOJIS, PICTURES

PEOPLE = ("Fox", "Otter", "Panda", "Heron")
HINT = """\
**This is a demo: nothing reaches Discord.** Tap **Solo** below. Or tap **Play**, change **Viewing as** at \
the top, and **Join** as another member.
-# {manager} has Manage Server, and {moderator} Manage Messages."""
# A timer this short is part of the work in hand, and a tap's answer may be waiting for it.
BRIEF_SECONDS = 0.05

_MANAGING = discord.Permissions(manage_guild=True, manage_roles=True)

Pictures = dict[str, tuple[str, bytes]]


class SteppedEnv(Env):
    """Timers fire only as `advance_time` reaches them.

    Otherwise a tap waits for the computers' pauses, and the clock stands still between timers.
    """

    def _schedule_timer(self, record: Any, *details: Any) -> None:
        if record.when - self.backend.clock.elapsed <= BRIEF_SECONDS:
            super()._schedule_timer(record, *details)


@dataclass(frozen=True)
class World:
    channel: ChannelHandle
    people: tuple[MemberActor, ...]
    pictures: Pictures


def build(env: Env, names: Sequence[str]) -> World:
    """Fill `env` before the bot starts, so that it finds its emojis already uploaded."""
    backend = env.backend
    # Ids are made from the clock, which starts at the same instant in every run. So the server and the people
    # keep their ids, and with them their standings, while the messages made after this get new ones.
    guild = env.create_guild("UNO demo")
    managers = guild.create_role("Manager", permissions=_MANAGING)
    channel = guild.create_text_channel("uno", topic="Tap Play")
    people = tuple(
        guild.add_member(env.create_user(name), roles=[managers] if number == 0 else [])
        for number, name in enumerate(names)
    )
    guild.create_role("Champion")
    moderators = guild.create_role("Moderator", permissions=discord.Permissions(manage_messages=True))
    moderator = people[:2][-1]
    backend.add_member_role(guild.id, moderator.id, moderators.id)
    backend.edit_guild(guild.id, {"system_channel_id": channel.id})
    backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))

    bot = backend.bot_user
    bot.name, bot.avatar = "UNO", "back"
    pictures = {
        f"{CDN_BASE}/avatars/{bot.id}/back.png": _picture(PICTURES["standard"]["light"]["back"].emoji)
    }
    for name in EMOJIS:
        emoji = backend.create_application_emoji(name)
        for host in (CDN_BASE, "https://cdn.discordapp.com"):
            pictures[f"{host}/emojis/{emoji.id}.png"] = _picture(name)
    hint = HINT.format(manager=names[0], moderator=moderator.name)
    backend.create_message(channel.id, bot.id, hint, broadcast=False)
    return World(channel, people, pictures)


async def add_the_bot(env: Env) -> None:
    """Tell the running bot that the server has just added it, so that it posts its panel."""
    server = serializers.guild_create_payload(env.backend, env.backend.guilds[env.guild.id])
    env.backend.emit("GUILD_CREATE", server | {"unavailable": None})
    await env.settle()


@cache
def _picture(name: str) -> tuple[str, bytes]:
    return f"{name}.png", EMOJIS[name].png()
