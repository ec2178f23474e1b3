"""What goes wrong, and when."""

import itertools
import random
import socket
import struct
import time

from tests.wire.refusals import Refusal

KINDS = ("500", "503", "429", "reset", "hang", "500 after", "503 after", "reset after")


def reset(transport):
    if transport is not None and not transport.is_closing():
        # Lingering for no time makes the close a TCP reset.
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
        )
        transport.abort()


class Faults:
    """A kind that ends in "after" strikes once the request has taken effect."""

    def __init__(self, seed):
        self.rate = 0.0
        self.kinds = KINDS
        self.route = ""
        self.delay = (0.0, 0.0)
        self.hang = 30.0
        self.retry_after = 0.5
        self.repeat_rate = 0.0
        self.outage = False
        self.channel = None
        self._blocked_until = 0.0
        self._planned = []
        self._refusals = []
        self._turns = itertools.count()
        # Separate streams, so that adding delay does not move the faults of a seed.
        self._faults, self._delays, self._repeats = (random.Random(f"{seed} {n}") for n in range(3))

    def plan(self, kind, route=""):
        """Strikes the next request whose route contains `route`."""
        if kind not in KINDS:
            raise ValueError(f"{kind!r} is not one of {KINDS}")
        self._planned.append((kind, route))

    def refuse(self, route, code, reason="", holding=""):
        """Refuses every request whose route contains `route`, and whose body contains `holding`."""
        self._refusals.append((route, holding.encode(), code, reason))

    def planted_refusal(self, route, body):
        for part, holding, code, reason in self._refusals:
            if part in route and holding in body:
                return Refusal(code, reason)
        return None

    def block(self, seconds):
        """Cloudflare answers every request with a 429 for so long."""
        self._blocked_until = time.monotonic() + seconds

    @property
    def blocked_for(self):
        return max(0, self._blocked_until - time.monotonic())

    def pick(self, route, channel=None):
        if self.blocked_for:
            return "blocked"
        if self.channel and channel != self.channel.id:
            return None
        for kind, part in self._planned:
            if part in route:
                self._planned.remove((kind, part))
                return kind
        if self.rate and self.route in route and self._faults.random() < self.rate:
            # In turn, so that a short run meets every kind.
            return self.kinds[next(self._turns) % len(self.kinds)]
        return None

    def pick_delay(self):
        return self.delay[1] and self._delays.uniform(*self.delay)

    def repeats_event(self):
        return self.repeat_rate and self._repeats.random() < self.repeat_rate
