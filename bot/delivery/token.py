"""Messages sent through an interaction's token, and what such a token may do where."""

from math import inf
from typing import NamedTuple

import discord

from bot.clock import now
from bot.delivery.requests import PATIENCE, UPLOAD_PATIENCE, Call, Requests, T
from bot.delivery.screen import Screen, to_edit, to_send

# Discord gives 15 minutes.
TOKEN_LIFE = 14.5 * 60
FOLLOW_UPS_IN_A_CHAT = 5


class Token:
    """One interaction's token. For 15 minutes it can post follow-ups, and edit or delete its own messages."""

    def __init__(self, requests: Requests, interaction: discord.Interaction) -> None:
        self.follow_ups = FOLLOW_UPS_IN_A_CHAT if in_private_chat(interaction) else inf  # still to be had
        self.person = interaction.user.id
        self.public = not member_lacks(interaction)
        self.attaches = not member_lacks(interaction, with_file=True)
        self.expires = now() + TOKEN_LIFE
        self.original = 0  # the id of the message that was its answer, or that its answer replaced
        self._requests = requests
        self._interaction = interaction

    @property
    def alive(self) -> bool:
        return now() < self.expires

    @property
    def can_post(self) -> bool:
        return self.alive and self.follow_ups > 0

    async def post(self, screen: Screen, *, private: bool) -> "Post":
        followup, parts = self._interaction.followup, to_send(screen, private=private)
        self.follow_ups -= 1
        message = await self.request(lambda: followup.send(**parts, wait=True), screen)
        return Post(message.id, self, hidden=message.flags.ephemeral and not private)

    async def edit(self, message: int, screen: Screen) -> int:
        interaction, parts = self._interaction, to_edit(screen)
        if message == self.original:
            return (await self.request(lambda: interaction.edit_original_response(**parts), screen)).id
        return (await self.request(lambda: interaction.followup.edit_message(message, **parts), screen)).id

    async def delete(self, message: int) -> None:
        if message == self.original:
            await self.request(self._interaction.delete_original_response)
        else:
            await self.request(lambda: self._interaction.followup.delete_message(message))

    async def request(self, call: Call[T], screen: Screen | None = None, patience: float = PATIENCE) -> T:
        patience = UPLOAD_PATIENCE if screen and screen.files else patience
        return await self._requests.by_token(call, self._interaction.channel_id or 0, patience)


class Post(NamedTuple):
    """A message of ours, and the token that it was sent on, if any."""

    id: int
    token: Token | None = None
    hidden: bool = False  # it was meant for all, but only the asker sees it

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.alive else None


def in_private_chat(interaction: discord.Interaction) -> bool:
    """A direct message, a group chat, or a server that has not installed the app."""
    on_server = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return not (on_server or interaction.is_guild_integration())


def member_lacks(interaction: discord.Interaction, *, with_file: bool = False) -> list[str]:
    """On a server without the bot, the permissions for want of which Discord makes an answer private."""
    if interaction.guild_id is None or not in_private_chat(interaction):
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["use_external_apps", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["attach_files"] * with_file
    return [name for name in needed if not getattr(interaction.permissions, name)]
