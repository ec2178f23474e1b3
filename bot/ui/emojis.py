"""The cards and other small pictures, kept as the application's own emojis."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Mapping
from functools import partial

import discord

from bot.art import EMOJIS
from bot.delivery.failures import Failure, TemporaryFailure
from bot.delivery.requests import UPLOAD_PATIENCE, Call, Requests, T
from bot.jobs import Tasks

log = logging.getLogger(__name__)

_OURS = re.compile(rf"({'|'.join(name.rpartition('_')[0] for name in EMOJIS)})_[0-9a-f]{{6}}")
_LOOK_AGAIN, _DISTRUST = 60, 10 * 60


class Emojis:
    """Uploads the pictures that are missing, and knows the id of each."""

    def __init__(self, client: discord.Client, requests: Requests, tasks: Tasks, *, uploads: bool) -> None:
        """Of several processes one `uploads`, and the others wait for it."""
        self.pictures: Mapping[str, int] = {}  # by name; replaced, never changed
        self._client, self._requests, self._tasks = client, requests, tasks
        self._uploads = uploads
        self._trusted = True

    async def keep_ready(self) -> None:
        while True:
            wait: float = _LOOK_AGAIN
            try:
                if await self._sync():
                    return
            except TemporaryFailure as failure:
                log.info("The card pictures are not ready yet: %s", failure)
                wait = max(wait, failure.wait)
            except Failure as failure:
                log.warning("The card pictures are not available, so cards are shown as text: %s", failure)
                return
            await asyncio.sleep(wait)

    def distrust(self) -> None:
        """Discord has rejected one, so none is used for a while."""

        async def trust_again() -> None:
            await asyncio.sleep(_DISTRUST)
            self._trusted = True
            await self.keep_ready()

        if self.pictures:
            log.warning("Discord rejected a card picture; cards are shown as text for 10 minutes")
            self.pictures, self._trusted = {}, False
            self._tasks.start(trust_again())

    async def _sync(self) -> bool:
        """False if another try may add more. An upload can wait an hour, so each is used as it arrives."""
        listed = await self._request(self._client.fetch_application_emojis)
        found = {emoji.name: emoji.id for emoji in listed if emoji.name in EMOJIS}
        self._use(found)
        if not self._uploads:
            return len(found) == len(EMOJIS)
        complete = True
        for name in [name for name in EMOJIS if name not in found]:
            image = await asyncio.to_thread(EMOJIS[name].png)
            upload = partial(self._client.create_application_emoji, name=name, image=image)
            try:
                found[name] = (await self._request(upload)).id
                self._use(found)
            except TemporaryFailure:
                complete = False
            except Failure as failure:
                log.warning("Discord refused the picture %s, so it is shown as text: %s", name, failure)
        for emoji in listed if complete else ():
            if _OURS.fullmatch(emoji.name) and emoji.name not in EMOJIS:
                with contextlib.suppress(Failure):
                    await self._request(emoji.delete)
        return complete

    def _use(self, found: dict[str, int]) -> None:
        if self._trusted:
            self.pictures = dict(found)

    async def _request(self, call: Call[T]) -> T:
        return await self._requests.by_bot(call, patience=UPLOAD_PATIENCE, chore=True)
