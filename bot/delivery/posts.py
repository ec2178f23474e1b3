"""Posting a public message exactly once, even across a crash, and leaving none behind."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from bot.clock import now
from bot.delivery.failures import Forbidden, InDoubt
from bot.delivery.outlets import PublicOutlet
from bot.delivery.queue import WriteQueue
from bot.delivery.screen import Screen, plain_text
from bot.delivery.token import Post
from bot.delivery.writer import Writer
from bot.storage.posts import Attempt, Posted, PostLog

# Our clock and Discord's may differ, and the time of an attempt that is repeated is not saved each time.
_SLACK = 60
_NONCE_REMEMBERED = 3 * 60


class Made(NamedTuple):
    """What `Posts.make` gives."""

    post: Post
    fresh: bool  # false if it may be what an earlier attempt made, which shows whatever it did then


class Posts(Writer):
    """The public messages of one owner, such as a match or a night, each known by a name.

    An attempt is saved before it is made. If no answer was saved after it, Discord is asked what it has had
    since, and only then is the attempt repeated. As a writer, it deletes what is no longer wanted.
    """

    def __init__(
        self,
        queue: WriteQueue,
        owner: str,
        outlet: PublicOutlet,
        log: PostLog,
        save: Callable[[PostLog], Awaitable[None]],
        on_idle: Callable[[], None] | None = None,
    ) -> None:
        """`owner` is the same in every process, and no other owner's. `log` is what `save` last stored."""
        super().__init__(queue, owner, on_idle)
        self.outlet, self.queue, self.owner = outlet, queue, owner
        self._saved, self._save, self._saving = log, save, asyncio.Lock()
        self._posted, self._attempts = dict(log.posted), dict(log.attempts)
        self._in_doubt = set(log.attempts)
        self._to_delete = [Post(message) for message in log.to_delete]
        self._unwanted: list[str] = []  # the nonces of messages that may have arrived, but too late

    @property
    def log(self) -> PostLog:
        return PostLog(dict(self._posted), dict(self._attempts), tuple(post.id for post in self._to_delete))

    @property
    def tidy(self) -> bool:
        """Nothing is left to delete."""
        return not (self._to_delete or self._unwanted)

    def get(self, name: str) -> Posted | None:
        return self._posted.get(name)

    def has(self, name: str, key: str = "") -> bool:
        return (posted := self._posted.get(name)) is not None and posted.key == key

    def in_doubt(self, name: str) -> bool:
        """Whether a message of that name may have arrived without being confirmed."""
        return name in self._in_doubt

    async def once(self, name: str, screen: Screen, key: str = "", outlet: PublicOutlet | None = None) -> int:
        """Post a message that stays, unless it is the last of that name already. Gives its id."""
        if not self.has(name, key):
            self.note(name, (await self.send(name, screen, key, outlet)).post.id, key)
        await self.save()
        return self._posted[name].id

    async def make_once(
        self, name: str, make: Callable[[], Awaitable[int]], find: Callable[[datetime], Awaitable[int | None]]
    ) -> int:
        """The same for a thread or an event. `find` looks for one that was made since that time."""

        async def create() -> Post:
            return Post(await make())

        if not self.has(name):
            self.note(name, (await self._attempt(name, "", 0, create, lambda _, at: find(at))).post.id)
        await self.save()
        return self._posted[name].id

    async def send(
        self, name: str, screen: Screen, key: str = "", outlet: PublicOutlet | None = None
    ) -> Made:
        """Post the next message of that name. The caller then does `note` or `discard` it."""
        through = outlet or self.outlet
        if name in self._attempts and self._attempts[name].key != key:
            self.abandon(name)
        nonce, find = self._nonce(name, key), partial(self._find, through, name, screen)
        return await self._attempt(name, key, through.channel_id, lambda: through.post(screen, nonce), find)

    async def recover(self, name: str, screen: Screen) -> Posted | None:
        """The message that is in doubt, if it arrived showing that screen. Nothing is posted."""
        attempt = self._attempts.get(name) if name in self._in_doubt else None
        if attempt is None:
            return None
        found = await self._find(self.outlet, name, screen, attempt.channel, _since(attempt))
        if found is None or self._attempts.get(name) is not attempt:
            return None
        del self._attempts[name]
        self._in_doubt.discard(name)
        return Posted(found, attempt.at, attempt.key)

    async def expect(self, name: str, key: str = "") -> None:
        """Before sending it as an answer, and not by `send`. After a crash, the channel is then searched."""
        if name not in self._attempts:
            self._attempts[name] = Attempt(self.outlet.channel_id, now(), key)
            await self.save()

    def note(self, name: str, made: int, key: str = "") -> None:
        """That is now the message of that name. `save` stores it."""
        self.abandon(name)
        self._posted[name] = Posted(made, now(), key)

    def forget(self, name: str) -> None:
        self.abandon(name)
        self._posted.pop(name, None)

    def abandon(self, name: str) -> None:
        """The message that was being posted is no longer wanted, and is deleted if it did arrive."""
        attempt = self._attempts.pop(name, None)
        if attempt and name in self._in_doubt:
            self._in_doubt.remove(name)
            if now() - attempt.at < _NONCE_REMEMBERED:
                self._discard_unconfirmed(self._nonce(name, attempt.key))

    def discard(self, post: Post) -> None:
        """Delete it as soon as that can be done."""
        # A token needs no room in the budget, and works where the bot itself is forbidden.
        self._to_delete.insert(0 if post.live_token else len(self._to_delete), post)
        self.poke()

    async def save(self) -> None:
        async with self._saving:
            if (log := self.log) != self._saved:
                await self._save(log)
                self._saved = log

    def changed(self) -> None:
        if not self.tidy:
            self.poke()

    async def write(self) -> None:
        try:
            while self._unwanted:
                # Only posting it again tells its id. If it never arrived, the dots show for a moment.
                with contextlib.suppress(Forbidden):
                    self.discard(await self.outlet.post_as_bot(plain_text("…"), self._unwanted[0]))
                del self._unwanted[0]
            while post := next(iter(self._to_delete), None):
                await self.outlet.delete(post)
                self._to_delete.remove(post)
        finally:
            await self.save()

    async def _attempt(
        self,
        name: str,
        key: str,
        channel: int,
        make: Callable[[], Awaitable[Post]],
        find: Callable[[int, datetime], Awaitable[int | None]],
    ) -> Made:
        earlier, doubted, nonce = self._attempts.get(name), name in self._in_doubt, self._nonce(name, key)
        found = None
        if earlier and doubted:
            found = await find(earlier.channel, _since(earlier))
        if found is None and not (earlier and earlier.channel == channel and now() - earlier.at < _SLACK):
            self._attempts[name] = Attempt(channel, now(), key)
        try:
            if found is None:
                await self.save()
            post = Post(found) if found else await make()
        except InDoubt:
            if name in self._attempts:
                self._in_doubt.add(name)
            else:  # it was abandoned meanwhile
                self._discard_unconfirmed(nonce)
            raise
        except Forbidden:
            self._in_doubt.discard(name)  # or each refusal would cost a search as well
            raise
        self._attempts.pop(name, None)
        self._in_doubt.discard(name)
        return Made(post, fresh=not doubted)

    async def _find(
        self, outlet: PublicOutlet, name: str, screen: Screen, channel: int, since: datetime
    ) -> int | None:
        known = {posted.id for posted in self._posted.values()} | {post.id for post in self._to_delete}
        last, found = self._last(name), await outlet.find(screen, channel, since)
        return next((message for message in found if message > last and message not in known), None)

    def _discard_unconfirmed(self, nonce: str) -> None:
        if self.outlet.knows_repeats:
            self._unwanted.append(nonce)
            self.poke()

    def _last(self, name: str) -> int:
        return self._posted[name].id if name in self._posted else 0

    def _nonce(self, name: str, key: str) -> str:
        return f"{self.owner} {name} {key} after {self._last(name)}"


def _since(attempt: Attempt) -> datetime:
    return datetime.fromtimestamp(attempt.at - _SLACK, UTC)
