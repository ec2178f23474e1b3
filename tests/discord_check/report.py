"""What Discord accepted and refused, and its rate limits, as Markdown with no secret or id."""

import platform
import re
import time
from collections import Counter
from dataclasses import dataclass

import aiohttp
import discord

from bot import __version__
from bot.hosting import logs
from bot.hosting.cli.connection import FAILURES

REFUSED = object()


@dataclass
class Limit:
    """What the answers on one route said of its rate limit."""

    requests: int = 0
    allowed: int = 0
    window: float = 0
    used_up: int = 0
    exceeded: int = 0  # answers of 429
    longest_wait: float = 0


class Report:
    """Makes each request of the check, and keeps its outcome."""

    def __init__(self):
        self.accepted, self.tried = Counter(), Counter()
        self.refusals, self.skipped, self.left_behind = [], [], []
        self.limits = {}
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note_limit)
        self._began = time.monotonic()

    @property
    def all_accepted(self):
        return not self.refusals

    async def attempt(self, kind, request, case=""):
        """The awaited request's answer, or REFUSED. `case` tells it from others of its kind."""
        try:
            answer = await request
        except FAILURES as error:
            self.note(kind, in_discords_words(error), case)
            return REFUSED
        self.note(kind, None)
        return answer

    async def remove(self, kind, request, what, case=""):
        if await self.attempt(kind, request, case) is REFUSED:
            self.left_behind.append(what)

    def note(self, kind, refusal, case=""):
        self.tried[kind] += 1
        self.accepted[kind] += refusal is None
        if refusal:
            self.refusals.append((f"{kind}, {case}" if case else kind, refusal))

    def skip(self, kind, why):
        self.skipped.append((kind, why))

    def text(self):
        minutes = (time.monotonic() - self._began) / 60
        versions = f"discord.py {discord.__version__}, Python {platform.python_version()}"
        outcomes = [
            (kind, f"{self.accepted[kind]} of {tried}", "ok" if self.accepted[kind] == tried else "REFUSED")
            for kind, tried in self.tried.items()
        ]
        limits = [
            (
                route,
                limit.requests,
                f"{limit.allowed or '?'} in {format(limit.window, '.3g') if limit.window else '?'} s",
                limit.used_up,
                f"{limit.exceeded}, up to {limit.longest_wait:.3g} s" if limit.exceeded else 0,
            )
            for route, limit in self.limits.items()
            if limit.allowed or limit.exceeded
        ]
        parts = [
            f"uno-bot {__version__}, {versions}; the check took {minutes:.1f} minutes.",
            table(("Request", "Accepted", "Result"), outcomes),
            table(("Refused", "Discord's words"), self.refusals),
            table(("Not tried", "Why"), self.skipped),
            table(("Rate limit", "Requests", "Allowed", "Times used up", "Answers of 429"), limits),
            table(("Could not be removed: delete it by hand", "Count"), Counter(self.left_behind).items()),
            f"Refused: {len(self.refusals)} of {self.tried.total()}.",
        ]
        return without_ids("\n\n".join(filter(None, parts)))

    async def _note_limit(self, _session, _context, end):
        path = re.sub(r"(/(?:interactions|webhooks)/\d+/)[^/]+", r"\1TOKEN", end.url.path)
        path = re.sub(r"/reactions/[^/]+", "/reactions/EMOJI", re.sub(r"^.*?/v\d+", "", path))
        limit = self.limits.setdefault(f"{end.method} {without_ids(path)}", Limit())
        headers = end.response.headers
        limit.requests += 1
        limit.allowed = int(number(headers, "X-RateLimit-Limit")) or limit.allowed
        if number(headers, "X-RateLimit-Remaining") == limit.allowed - 1:  # it has opened a window
            limit.window = number(headers, "X-RateLimit-Reset-After")
        if end.response.status == 429:
            limit.exceeded += 1
            limit.longest_wait = max(limit.longest_wait, number(headers, "Retry-After"))
        elif headers.get("X-RateLimit-Remaining") == "0":
            limit.used_up += 1


def number(headers, name):
    try:
        return float(headers.get(name, 0))
    except ValueError:
        return 0


def in_discords_words(error):
    if isinstance(error, discord.RateLimited):
        return f"429: wait {error.retry_after:.0f} s"
    if isinstance(error, discord.HTTPException):  # with no code, its text may be a whole web page
        return (
            f"{error.status}, code {error.code}: {error.text[:1000]}"
            if error.code
            else f"HTTP {error.status}"
        )
    return f"no answer ({type(error).__name__})"  # its own text can hold an address


def without_ids(text):
    return re.sub(r"\d{15,}", "ID", logs.scrub(text))


def table(heads, rows):
    if not rows:
        return ""
    cells = [
        [without_ids(" ".join(str(cell).split())).replace("|", "\\|") for cell in row]
        for row in (heads, *rows)
    ]
    widths = [min(50, max(map(len, column))) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
