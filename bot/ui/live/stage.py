"""The scenes of all the matches in play, and what the channels around them are doing."""

import contextlib
from collections.abc import Collection

from bot.tables.registry import Tables
from bot.tables.table import Table, TableContext
from bot.tasks import Tasks
from bot.ui.choices import Choices
from bot.ui.live.scene import Scene
from bot.ui.transport import Transport


class Stage:
    def __init__(
        self,
        context: TableContext,
        transport: Transport,
        choices: Choices,
        shard_count: int | None,
        shard_ids: tuple[int, ...] | None,
    ) -> None:
        self.tables = Tables(context, self._changed, shard_count, shard_ids)
        self.transport = transport
        self.choices = choices
        self.tasks = Tasks()
        self.asks = Tasks()  # the commands and taps being answered
        self.closing = False
        self._scenes: dict[int, Scene] = {}
        self._channels: dict[int, Scene] = {}

    def scene(self, table: Table) -> Scene:
        if table.match.id not in self._scenes:
            self._scenes[table.match.id] = Scene(self, table)
        return self._scenes[table.match.id]

    def strike(self, scene: Scene) -> None:
        if self._scenes.get(scene.match.id) is scene:
            del self._scenes[scene.match.id]
            scene.close()
            # Or the cycle would keep the whole match in memory until a full collection.
            for writer in scene.writers:
                del writer.scene
        if self._channels.get(scene.match.channel) is scene:
            del self._channels[scene.match.channel]

    def message_posted(self, channel: int, message: int) -> None:
        if (scene := self._channels.get(channel)) and message not in scene.chat:
            scene.chat.append(message)

    def messages_deleted(self, channel: int, messages: Collection[int]) -> None:
        if scene := self._channels.get(channel):
            scene.board.gone |= scene.board.post.id in messages
            for message in messages:
                with contextlib.suppress(ValueError):
                    scene.chat.remove(message)

    def reaction_cleared(self, channel: int, message: int) -> None:
        if (scene := self._channels.get(channel)) and scene.board.post.id == message:
            scene.board.react()

    async def channel_gone(self, channel: int) -> None:
        for scene in self._scenes.values():
            scene.silent |= scene.match.channel == channel
        await self.tables.channel_gone(channel)

    async def server_gone(self, guild: int) -> None:
        for scene in [scene for scene in self._scenes.values() if scene.match.guild == guild]:
            scene.silent = True
            scene.settle()
        await self.tables.server_gone(guild)

    def redraw(self, *, guild: int | None = None, person: int | None = None) -> None:
        """After a server's or a member's choices have changed."""
        for scene in list(self._scenes.values()):
            if scene.match.guild == guild or person in scene.hands:
                scene.changed()

    async def close(self, grace: float) -> None:
        self.closing = True
        await self.asks.close(grace * 2 / 3)
        self.tables.close()
        await self.tables.context.tasks.close(grace / 3)
        await self.tasks.close(grace * 2 / 3)
        for scene in self._scenes.values():
            scene.close()

    def _changed(self, table: Table) -> None:
        scene = self.scene(table)
        if table.match.live:
            self._channels[table.match.channel] = scene
        scene.changed()
