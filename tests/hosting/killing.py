"""Runs `uno-bot` in each folder named on standard input, and kills it before a given step on the disk.

A line is a JSON list: the folder, the step, and the arguments. The answer is the exit status.
"""

import itertools
import json
import os
import signal
import sys

import alembic.command  # noqa: F401

import bot.hosting.cli.database  # noqa: F401
from bot.hosting.cli.commands import main

STEPS = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "shutil.copyfile", "sqlite3.connect")


def killed(folder, step, *arguments):
    taken = itertools.count()

    def watch(event, _):
        if event in STEPS and next(taken) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    os.chdir(folder)
    os.environ["TMPDIR"] = folder
    os.dup2(2, 1)
    sys.addaudithook(watch)
    os._exit(main(arguments))


if __name__ == "__main__":
    for line in sys.stdin:
        if not (child := os.fork()):  # importing afresh for each step would take a minute in all
            killed(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
