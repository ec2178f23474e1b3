"""An event loop that skips its waits."""

import asyncio
import functools
import selectors


class Hurried(selectors.SelectSelector):
    """In place of waiting, it moves the clock."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout + 1e-6
        return []


def hurried(test):
    @functools.wraps(test)
    def run(**arguments):
        selector = Hurried()
        loop = asyncio.SelectorEventLoop(selector)
        loop.time = lambda: selector.now
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(test(**arguments))

    return run
