"""Where every interaction arrives. Buttons keep no state, so a tap is routed by its id alone."""

import asyncio
import inspect
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord
from discord.ext import commands

from bot.delivery.allowance import PublicAllowance
from bot.delivery.reply import Reply
from bot.delivery.requests import Requests
from bot.jobs import Tasks
from bot.storage import Store
from bot.tables.registry import Tables
from bot.ui.ask import Ask, Declined
from bot.ui.choices import Choices
from bot.ui.errors import report
from bot.ui.hooks import Hooks
from bot.ui.ids import Id, read
from bot.ui.links import play_button
from bot.ui.notices import Notices
from bot.ui.refusals import OUT_OF_DATE

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_REMEMBERED = 4096
# scripts/check-discord answers this one itself, also while the bot runs.
CHECK_BUTTON = "uno-check"
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Route(NamedTuple):
    cog: commands.Cog
    handler: Handler


def on_tap(*kinds: type[Id]) -> Callable[[H], H]:
    """Marks a cog's method, which takes an `Ask` and the id."""

    def mark(method: H) -> H:
        vars(method)["taps"] = kinds
        return method

    return mark


class Router:
    """Makes an `Ask` of each interaction, and gives each tap to the cog that handles its kind of id."""

    def __init__(self, requests: Requests, store: Store, tables: Tables, choices: Choices) -> None:
        self._requests, self._store, self._tables, self._choices = requests, store, tables, choices
        self.notices = Notices(requests.queue)
        self._tasks = Tasks()
        self._allowance = PublicAllowance()
        self._kinds: dict[object, type[Id]] = {}
        self._routes: dict[type[Any], _Route] = {}
        self._told_of_asks: list[Hooks] = []
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._closed = False

    def add(self, cog: commands.Cog) -> None:
        if isinstance(cog, Hooks) and type(cog).ask_finished is not Hooks.ask_finished:
            self._told_of_asks.append(cog)
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            for kind in getattr(method, "taps", ()):
                if self._kinds.setdefault(kind.__struct_config__.tag, kind) is not kind:
                    raise ValueError(f"{kind.__name__} has the tag of another kind of id")
                self._routes[kind] = _Route(cog, method)

    def read(self, custom_id: str) -> Id | None:
        return read(custom_id, self._kinds)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = str(dict(interaction.data or {}).get("custom_id"))
        if interaction.type not in _TAPS or custom_id == CHECK_BUTTON:
            return
        if (ask := await self.admit(interaction)) is None:
            return
        tap = self.read(custom_id)
        try:
            await self.follow(ask, tap)
            await ask.reply.defer()
        except Exception as error:
            await report(ask, error)

    async def follow(self, ask: Ask, tap: Id | None) -> None:
        """Do what that button does. This is how a feature leads on to another that it may not import."""
        if (route := self._routes.get(type(tap))) is None:
            raise Declined(ask.fmt.say(OUT_OF_DATE), play_button(ask.fmt))
        if await discord.utils.maybe_coroutine(route.cog.interaction_check, ask.interaction):
            await route.handler(ask, tap)

    async def admit(self, interaction: discord.Interaction) -> Ask | None:
        """Its `Ask`, which lasts as long as the present task; None if it is not to be handled."""
        task = asyncio.current_task()
        if self._closed or task is None or self._repeated(interaction.id):
            return None
        self._tasks.adopt(task)
        reply = Reply(self._requests, interaction, self._allowance)
        task.add_done_callback(lambda _: self._finish(interaction, reply))
        if interaction.message:
            self.notices.tap_began(reply, interaction.message.id)
        preferences = await self._choices.members.get(interaction.user.id)
        interaction.extras["ask"] = Ask(
            interaction, reply, preferences, self._store, self._tables, self._choices, self.notices
        )
        return Ask.of(interaction)

    async def close(self, grace: float) -> None:
        self._closed = True
        await self._tasks.close(grace)

    def _repeated(self, interaction: int) -> bool:
        """The gateway can deliver an event twice."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def _finish(self, interaction: discord.Interaction, reply: Reply) -> None:
        reply.close()
        self.notices.tap_ended(reply)
        if ask := interaction.extras.pop("ask", None):
            for cog in self._told_of_asks:
                cog.ask_finished(ask)
        # Its token may be kept for 15 minutes, and the tapped message is most of its size.
        interaction.message = None
