"""METRICS_PORT: Prometheus metrics and /healthz. No label holds a name or an id.

Nothing is measured unless this module attaches itself. It answers from the bot's own event loop, so a bot
that is stuck fails its health check.
"""

import logging
import re
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector
from prometheus_client.exposition import choose_encoder

from bot import __version__
from bot.client import UnoBot
from bot.config import ConfigError
from bot.hosting.archive import Archive
from bot.hosting.cli.platforms import cannot_listen
from bot.hosting.cli.service import Service
from bot.storage.saved.commits import commit_timers

_ANSWER = re.compile(r"/interactions/(\d+)/")
_MOST_UNANSWERED = 4096


class Metrics(logging.Handler):
    """The figures that /metrics serves. It is a handler of the log, so that it can count the errors."""

    def __init__(self, service: Service) -> None:
        super().__init__(logging.ERROR)
        self._service = service
        self._arrived: OrderedDict[int, float] = OrderedDict()
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Info("uno", "The running version", registry=registry).info({"version": __version__})
        self.commits = Histogram(
            "uno_commit_seconds",
            "From asking to save a change until it is durable, or has failed",
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2),
            registry=registry,
        )
        self._answers = Histogram(
            "uno_answer_seconds",
            "From the arrival of a command or tap until Discord has taken its first answer",
            buckets=(0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3),
            registry=registry,
        )
        self._requests = Counter("uno_requests", "Requests to Discord", registry=registry)
        self._limited = Counter("uno_rate_limited", "Requests answered with 429", registry=registry)
        self._failed = Counter("uno_request_errors", "Requests with a 5xx or no answer", registry=registry)
        self._errors = Counter("uno_errors", "Lines logged as ERROR or CRITICAL", registry=registry)
        gauges = {
            "uno_connected": ("1 if every shard is connected", lambda: float(service.heartbeat().connected)),
            "uno_servers": ("Servers of this process", lambda: float(service.heartbeat().servers)),
            "uno_tables": ("Lobbies and matches in play in this process", self._tables),
        }
        if archive := Archive.of(service.settings):
            gauges["uno_last_backup_timestamp_seconds"] = (
                "When the newest backup in BACKUP_DIR was made; 0 if there is none",
                lambda: max((made.at for made in archive.backups()), default=0),
            )
        for name, (meaning, measure) in gauges.items():
            Gauge(name, meaning, registry=registry).set_function(measure)

    def attach(self, bot: UnoBot) -> None:
        bot.add_listener(self._on_interaction, "on_interaction")
        bot.requests.trace.on_request_end.append(self._on_response)
        bot.requests.trace.on_request_exception.append(self._on_no_response)

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()

    def _tables(self) -> float:
        return self._service.bot.live_tables if self._service.bot else 0

    async def _on_interaction(self, interaction: discord.Interaction) -> None:
        self._arrived.setdefault(interaction.id, time.monotonic())
        if len(self._arrived) > _MOST_UNANSWERED:
            self._arrived.popitem(last=False)

    async def _on_response(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._requests.inc()
        if end.response.status == 429:
            self._limited.inc()
        elif end.response.status >= 500:
            self._failed.inc()
        elif (answer := _ANSWER.search(end.url.raw_path)) and (at := self._arrived.pop(int(answer[1]), None)):
            self._answers.observe(time.monotonic() - at)

    async def _on_no_response(self, *_: object) -> None:
        self._requests.inc()
        self._failed.inc()


@asynccontextmanager
async def serving(service: Service, host: str, port: int) -> AsyncIterator[Metrics]:
    metrics = Metrics(service)

    async def scrape(request: web.Request) -> web.Response:
        encode, kind = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(metrics.registry), headers={"Content-Type": kind})

    async def health(request: web.Request) -> web.Response:
        if service.heartbeat().connected:
            return web.Response(text="ok\n")
        return web.Response(status=503, text="not connected to Discord\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", scrape), web.get("/healthz", health)])
    # Not the bot's logger: what a stranger sends to the port is no error of ours, to be logged or counted.
    quiet = logging.Logger(__name__, logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=0.2)
    await runner.setup()
    commit_timers.append(metrics.commits.observe)
    logging.getLogger().addHandler(metrics)
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise ConfigError(cannot_listen(host, port, error)) from None
        yield metrics
    finally:
        logging.getLogger().removeHandler(metrics)
        commit_timers.remove(metrics.commits.observe)
        await runner.cleanup()
