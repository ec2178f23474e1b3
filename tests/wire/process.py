"""The bot as a real process."""

import asyncio
import contextlib
import os
import shlex
import signal
import sys
from collections import deque

# All else is left out, so that a developer's own token, database or proxy never reaches a test.
INHERITED = ("HOME", "LANG", "LC_ALL", "TMPDIR", "PYTHONPATH", "LD_LIBRARY_PATH", "SYSTEMROOT")


class BotProcess:
    def __init__(self, gateway, port, settings):
        self._gateway = gateway
        self._lines = deque(maxlen=20_000)
        self.port = port
        self.settings = settings

    async def start(self, command, folder):
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        environment["PATH"] = (
            os.path.dirname(sys.executable) + os.pathsep + os.environ.get("PATH", os.defpath)
        )
        environment |= {"PYTHONUNBUFFERED": "1"} | self.settings
        self.pid, output = await self._spawn(command, folder, environment)
        self.ended = asyncio.create_task(self._capture(output))

    @property
    def log(self):
        return "".join(self._lines)

    async def connected(self, timeout=30, shards=None):
        """Waits until `shards` shards have identified: by default those in SHARD_IDS, or else all."""
        if shards is None and self.settings.get("SHARD_IDS"):
            shards = len(self.settings["SHARD_IDS"].split(","))

        def all_identified():
            sessions = self._gateway.connected(self.port)
            return sessions and len(sessions) >= (shards or sessions[0].shard_count)

        await self._until(all_identified, "connect", timeout)
        return self

    async def logged(self, text, timeout=30):
        await self._until(lambda: text in self.log, f"log {text!r}", timeout)

    def signal(self, number):
        # Process.send_signal polls first, and can take the exit status away from asyncio.
        if not self._has_exited():
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self, timeout=30):
        """The exit status, once the whole log is read."""
        await asyncio.wait([self.ended], timeout=timeout)
        if not self.ended.done():
            raise TimeoutError(f"the bot did not exit in {timeout} s:\n{self.log[-4000:]}")
        return self.ended.result()

    async def stop(self, timeout=30):
        self.signal(signal.SIGTERM)
        return await self.wait(timeout)

    async def kill(self):
        self.signal(signal.SIGKILL)
        return await self.wait()

    async def _spawn(self, command, folder, environment):
        self._process = await asyncio.create_subprocess_exec(
            *(shlex.split(command) if isinstance(command, str) else command),
            cwd=folder,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=1 << 24,
        )
        return self._process.pid, self._process.stdout

    def _has_exited(self):
        return self._process.returncode is not None

    async def _exit_status(self):
        return await self._process.wait()

    async def _capture(self, output):
        async for line in output:
            self._lines.append(line.decode(errors="replace"))
        return await self._exit_status()

    async def _until(self, condition, aim, timeout):
        deadline = asyncio.get_running_loop().time() + timeout
        while not condition():
            if self.ended.done():
                raise RuntimeError(
                    f"the bot exited with {self.ended.result()} and did not {aim}:\n{self.log[-4000:]}"
                )
            if asyncio.get_running_loop().time() > deadline:
                raise TimeoutError(f"the bot did not {aim} in {timeout} s:\n{self.log[-4000:]}")
            await asyncio.sleep(0.02)
