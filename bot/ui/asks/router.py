"""Where every interaction arrives. Buttons keep no state, so a tap is routed by its id alone."""

import asyncio
import inspect
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord
from discord.ext import commands

from bot.tasks import Tasks
from bot.ui import ids
from bot.ui.asks.ask import Ask, Declined
from bot.ui.asks.errors import report
from bot.ui.live.matches import LiveMatches
from bot.ui.outlets.allowance import PublicAllowance
from bot.ui.outlets.reply import Reply
from bot.ui.refusals import OUT_OF_DATE

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_REMEMBERED = 4096
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Route(NamedTuple):
    cog: commands.Cog
    handler: Handler


def on_tap(*kinds: type[ids.Id]) -> Callable[[H], H]:
    """Marks a cog's method, which takes an `Ask` and the id."""

    def mark(method: H) -> H:
        vars(method)["taps"] = kinds
        return method

    return mark


class Router:
    def __init__(self) -> None:
        self.live: LiveMatches | None = None  # None while the bot is starting or stopping
        self._tasks = Tasks()
        self._allowance = PublicAllowance()
        self._routes: dict[type[Any], _Route] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()

    def add(self, cog: commands.Cog) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            self._routes |= dict.fromkeys(getattr(method, "taps", ()), _Route(cog, method))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _TAPS or (ask := await self.admit(interaction)) is None:
            return
        tap = ids.read(str(dict(interaction.data or {}).get("custom_id")))
        try:
            if (route := self._routes.get(type(tap))) is None:
                raise Declined(ask.fmt.say(OUT_OF_DATE))
            if await discord.utils.maybe_coroutine(route.cog.interaction_check, interaction):
                await route.handler(ask, tap)
            await ask.reply.defer()
        except Exception as error:
            await report(ask, error)

    async def admit(self, interaction: discord.Interaction) -> Ask | None:
        """Its `Ask`, which lasts as long as the present task; None if it is not to be handled."""
        live, task = self.live, asyncio.current_task()
        if live is None or task is None or self._repeated(interaction.id):
            return None
        self._tasks.adopt(task)
        reply = Reply(live.requests, interaction, self._allowance)
        task.add_done_callback(lambda _: _finish(interaction, reply))
        preferences = await live.choices.members.get(interaction.user.id)
        interaction.extras["ask"] = Ask(interaction, live, reply, preferences)
        return Ask.of(interaction)

    async def close(self, grace: float) -> None:
        self.live = None
        await self._tasks.close(grace)

    def _repeated(self, interaction: int) -> bool:
        """The gateway can deliver an event twice."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


def _finish(interaction: discord.Interaction, reply: Reply) -> None:
    reply.close()
    if ask := interaction.extras.pop("ask", None):
        ask.leave_table()
    # Its token may be kept for 15 minutes, and the tapped message is most of its size.
    interaction.message = None
