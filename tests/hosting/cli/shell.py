"""Run the real command in a process of its own."""

import asyncio
import contextlib
import json
import os
import sys
from typing import NamedTuple

UNO_BOT = (sys.executable, "-m", "bot")


class Ended(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line with which a wrong setting or input is refused."""
        assert self.status == 2, self
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


def environment(**settings):
    """Nothing of the developer's own settings."""
    kept = {
        name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT", "PYTHONPATH") if name in os.environ
    }
    return kept | settings


def settings_for(discord, **changes):
    addresses = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
    return {"DISCORD_TOKEN": discord.token} | addresses | changes


@contextlib.asynccontextmanager
async def started(folder, *arguments, command=UNO_BOT, **settings):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, *arguments, cwd=folder, env=environment(**settings), stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def uno_bot(folder, *arguments, stdin=b"", **settings):
    async with started(folder, *arguments, **settings) as process:
        out, err = await asyncio.wait_for(process.communicate(stdin), 60)
    return Ended(process.returncode, out.decode(), err.decode())


async def status_becomes(folder, settings, *, command=UNO_BOT, **wanted):
    """Asks `uno-bot status` until it gives those values, and returns all that it then says."""
    deadline = asyncio.get_running_loop().time() + 40
    while True:
        ended = await uno_bot(folder, "status", "--json", command=command, **settings)
        status = json.loads(ended.out)
        assert (ended.status, ended.err) == (0 if status["healthy"] else 1, "")
        if wanted.items() <= status.items():
            return status
        assert asyncio.get_running_loop().time() < deadline, status
