"""Stop cleanly, and in time, on SIGTERM or Ctrl-C."""

import asyncio
import contextlib
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine

log = logging.getLogger(__name__)

Work = Coroutine[None, None, int]

SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 4.5


def interrupt_on_signals() -> None:
    """Until an event loop runs, either signal raises KeyboardInterrupt."""
    for number in SIGNALS:
        signal.signal(number, signal.default_int_handler)


def run_until_stopped(work: Work, run: Callable[[Work], int] = asyncio.run) -> int:
    """Run `work` for its exit status. A signal cancels it, and the status is then 0."""
    # A thread, because a stuck name lookup or database call can block the interpreter's own exit.
    deadline = threading.Timer(GRACE_SECONDS, _leave_now)
    deadline.daemon = True

    async def supervise() -> int:
        task = asyncio.ensure_future(work)

        def stop() -> None:
            if not deadline.is_alive():
                log.info("Stopping")
                deadline.start()
                task.cancel()

        # Windows has no such handlers; there asyncio cancels this task on Ctrl-C.
        with contextlib.suppress(NotImplementedError):
            for number in SIGNALS:
                asyncio.get_running_loop().add_signal_handler(number, stop)
        try:
            return await task
        except asyncio.CancelledError:
            return 0

    status = run(supervise())
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    return status


def _leave_now() -> None:
    log.warning("Leaving without waiting for what is still stuck. Every move that was shown is saved")
    os._exit(0)
