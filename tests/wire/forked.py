"""The bot as a process forked from one that has only imported it, for runs that start it many times.

Importing is most of what a start costs, and touches neither the database nor Discord.
"""

import asyncio
import multiprocessing
import os
import pkgutil
import sys
from importlib.resources import files

from tests.wire.process import BotProcess

FORKED = "uno-bot, forked"  # in place of a command


def _context():
    context = multiprocessing.get_context("forkserver")
    features = [package.name for package in pkgutil.walk_packages([str(files("cogs"))], "cogs.")]
    # Each child runs the main module again, which is quick if what it imports is there.
    main = [name for name in sys.modules if name.startswith("tests.")]
    late = ["aiosqlite", "asyncpg", "sqlalchemy.dialects.sqlite", "sqlalchemy.dialects.postgresql"]
    context.set_forkserver_preload([*main, "bot.__main__", "bot.hosting.cli.run", *features, *late])
    return context


def _run(output, folder, environment):
    from bot.__main__ import main

    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
    # The old streams still take themselves for whatever the parent writes to.
    sys.stdout = sys.stderr = os.fdopen(output.fileno(), "w", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.exit(main([]))


class ForkedBotProcess(BotProcess):
    async def _spawn(self, command, folder, environment):
        context = _context()
        ours, theirs = context.Pipe(duplex=False)
        self._child = context.Process(target=_run, args=(theirs, folder, environment))
        await asyncio.to_thread(self._child.start)
        theirs.close()
        output = asyncio.StreamReader(limit=1 << 24)
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(output), ours)
        return self._child.pid, output

    def _has_exited(self):
        return self.ended.done() or self._child.exitcode is not None

    async def _exit_status(self):
        while self._child.exitcode is None:
            await asyncio.sleep(0.01)
        status = self._child.exitcode
        self._child.close()
        return status
