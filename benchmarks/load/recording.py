"""The bot's run, taken down so that the floor can repeat it tap for tap and request for request."""

import asyncio
import bisect
import dataclasses
import time
from collections import defaultdict, deque

from benchmarks.load.script import Script, Step
from tests.wire import StandIn
from tests.wire.interactions import Interaction
from tests.wire.messages import Message, Messages
from tests.wire.world import Snowflakes

_NAMES = {"interaction_id": "webhook_id", "interaction_token": "webhook_token"}


class Recording:
    """Notes the taps and requests of the bot's run, and sends the taps again."""

    def __init__(self, discord: StandIn) -> None:
        """Starts now. Call it before the meters are reset."""
        self._discord = discord
        self._earlier: list[Interaction] = list(discord.meters.interactions)
        self._shown = {
            channel: [dataclasses.replace(m, reactions=set(m.reactions)) for m in channel.messages.values()]
            for channel in discord.channels.values()
        }
        self._requests: list[tuple] = []
        self._created: dict[tuple[int, int | None], deque[int]] = defaultdict(deque)
        self._taps: list[Interaction] = []
        self._began = time.monotonic()
        discord.on_request.append(self._request)
        discord.on_message.append(self._message)

    def stop(self) -> Script:
        """Each request goes to the last tap in its channel, and keeps its distance from it."""
        discord = self._discord
        discord.on_request.remove(self._request)
        discord.on_message.remove(self._message)
        self._taps = list(discord.meters.interactions)
        by_token = {tap.token: tap for tap in (*self._earlier, *self._taps)}
        in_channel = defaultdict(list)
        for tap in self._taps:
            in_channel[tap.channel.id].append(tap)
        steps: dict[int, list[Step]] = {tap.id: [] for tap in self._taps}
        for at, route, ids, query, body, files, status in self._requests:
            ids = {_NAMES.get(name, name): value for name, value in ids.items()}
            holder = by_token.get(ids.pop("webhook_token", None))
            taps = in_channel[holder.channel.id if holder else int(ids.get("channel_id", 0))]
            if status >= 400 or not taps:
                continue
            path = route.template.replace("interaction_id", "webhook_id").replace("interaction_", "webhook_")
            step = Step(
                0, route.method, path, ids, holder.id if holder else 0, dict(query), body, list(files)
            )
            if path.endswith("/callback"):
                steps[holder.id].insert(0, step)
            else:
                tap = taps[max(0, bisect.bisect(taps, at, key=lambda tap: tap.sent_at) - 1)]
                # The time that the bot took to answer is not the floor's to wait.
                step.after = max(0, at - (tap.answered_at or at))
                steps[tap.id].append(step)
        return Script({tap.id: tap.token for tap in self._earlier}, steps)

    async def replay(self) -> None:
        """Puts the channels back as they were, and sends the same taps at the same times."""
        discord = self._discord
        for channel, messages in self._shown.items():
            channel.messages = {message.id: message for message in messages}
        discord.snowflake = _GivenIds(discord.time)
        discord.messages = _SameIds(discord, self._created)
        shift = time.monotonic() - self._began
        async with asyncio.TaskGroup() as taps:
            for tap in self._taps:
                if (wait := tap.sent_at + shift - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                taps.create_task(self._tap(tap))

    async def _tap(self, tap: Interaction) -> None:
        channel = tap.channel
        if message := await channel.until(lambda: channel.messages.get(tap.tapped_id), 1):
            control = message.control(tap.name) or next(iter(message.controls), None)
            data = {"component_type": 2, "id": 1, "custom_id": control.custom_id if control else "uno"}
            self._discord.snowflake.given = tap.id
            self._discord.interactions.send(tap.person, channel, tap.name, data, message)

    def _request(self, *request: object) -> None:
        self._requests.append(request)

    def _message(self, change: str, message: Message) -> None:
        if change == "create":
            self._created[message.channel.id, message.interaction_id].append(message.id)


class _GivenIds(Snowflakes):
    """Makes new ids, unless one is `given` for the next."""

    given = 0

    def __call__(self) -> int:
        given, self.given = self.given, 0
        return given or super().__call__()


class _SameIds(Messages):
    """A message gets the id that it had in the recording, which the floor's addresses name."""

    def __init__(self, discord: StandIn, created: dict[tuple[int, int | None], deque[int]]) -> None:
        super().__init__(discord, history=100)
        self._created = created

    def create(self, channel, author, body, files=(), *, interaction=None, **options):
        if ids := self._created[channel.id, interaction and interaction.id]:
            self._discord.snowflake.given = ids.popleft()
        return super().create(channel, author, body, files, interaction=interaction, **options)
