"""The floor: discord.py with the bot's intents, and no game or database. Its bodies are already encoded."""

import asyncio
import contextlib
import gc
import io
import os
import sys
import time
from pathlib import Path

import discord
import msgspec
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context

from benchmarks.load.script import Script, Step


class Floor(discord.AutoShardedClient):
    """A bot that answers each tap with the requests in its script."""

    def __init__(self, script: Script) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, guild_reactions=True)
        super().__init__(intents=intents, max_messages=None, shard_count=1, guild_ready_timeout=0.2)
        self._script = script

    async def on_ready(self) -> None:
        print("The floor is ready")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        began = time.monotonic()
        self._script.tokens[interaction.id] = interaction.token
        for step in self._script.steps[interaction.id]:
            if (wait := began + step.after - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            # The stand-in counts the refusals.
            with contextlib.suppress(discord.HTTPException):
                await self._send(step)

    async def _send(self, step: Step) -> None:
        files = [discord.File(io.BytesIO(bytes(size)), name) for name, size in step.files]
        form = [{"name": f"files[{n}]", "value": f.fp, "filename": f.filename} for n, f in enumerate(files)]
        if files:
            form.insert(0, {"name": "payload_json", "value": step.body.decode()})
        body = None if files else step.body or None
        if step.token_of:
            route = Route(
                step.method, step.path, webhook_token=self._script.tokens[step.token_of], **step.ids
            )
            session = self.http._HTTPClient__session
            await async_context.get().request(
                route, session, payload=body, multipart=form, files=files, params=step.query or None
            )
        else:
            options = {"json": body} if body else {"files": files, "form": form}
            await self.http.request(Route(step.method, step.path, **step.ids), **options)


def main() -> None:
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    encode = discord.utils._to_json
    discord.utils._to_json = lambda body: body if isinstance(body, bytes) else encode(body)
    floor = Floor(msgspec.msgpack.decode(Path(sys.argv[1]).read_bytes(), type=Script))
    # Or the floor would pay for collecting its script, and look slower than it is.
    gc.freeze()
    floor.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
