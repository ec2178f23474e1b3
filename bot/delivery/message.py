"""Messages that are kept current, and now and then replaced by a new one further down."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.delivery.failures import MESSAGE_GONE, Gone, InDoubt
from bot.delivery.outlets import Outlet
from bot.delivery.posts import Posts
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.delivery.writer import Writer
from bot.jobs import EARLY


class MessageSlot:
    """The place of one message, which can be edited, replaced by a newer one, or removed."""

    def __init__(self, outlet: Outlet, discard: Callable[[Post], None], known_id: int = 0) -> None:
        self.post = Post(known_id) if known_id else None
        self.shown: int | None = None  # the digest of what it shows, if that is known
        self._outlet, self._discard = outlet, discard
        self._doubts = 0  # sendings that failed, with none that began since and succeeded

    @property
    def id(self) -> int:
        return self.post.id if self.post else 0

    @property
    def in_doubt(self) -> bool:
        """Another may have arrived below it, and nothing would keep that current: a new one must follow."""
        return self._doubts > 0

    async def sent(self, sending: Awaitable[Post]) -> Post:
        """Await a new message, for `adopt`."""
        doubts = self._doubts
        try:
            post = await sending
        except InDoubt:
            self._doubts += 1
            raise
        if self._doubts == doubts:
            self._doubts = 0
        return post

    def adopt(self, post: Post, shown: int | None) -> bool:
        """Keep the lower of this and the present message, in whatever order Discord confirmed them."""
        if post.id < self.id:
            self._discard(post)
            return False
        if self.post and post.id != self.id:
            self._discard(self.post)
        self.post, self.shown = post, shown
        return True

    async def edit(self, screen: Screen) -> bool:
        """False if it showed that already."""
        post, digest = self.post, screen.digest()
        if post is None or digest == self.shown:
            screen.use_up()
            return False
        self.shown = None
        await self._outlet.edit(post, screen)
        screen.use_up()
        self.shown = digest if post is self.post else None
        return True

    def remove(self) -> None:
        if self.post:
            self._discard(self.post)
        self.post = self.shown = None


class PublicSlot(MessageSlot):
    """The place of a public message. Its owner's `Posts` remembers it, under its name, across a restart."""

    def __init__(self, posts: Posts, name: str) -> None:
        known = posts.get(name)
        super().__init__(posts.outlet, posts.discard, known.id if known else 0)
        self._posts, self._name = posts, name

    @property
    def key(self) -> str | None:
        """What the message was posted for; None if there is none."""
        return known.key if (known := self._posts.get(self._name)) else None

    @property
    def posted_at(self) -> float:
        return known.at if (known := self._posts.get(self._name)) else 0

    @property
    def in_doubt(self) -> bool:
        return super().in_doubt or self._posts.in_doubt(self._name)

    async def publish(self, screen: Screen, key: str) -> bool:
        """Post a new message in place of the present one. False if a lower one came meanwhile."""
        fresh = False

        async def send() -> Post:
            nonlocal fresh
            post, fresh = await self._posts.send(self._name, screen, key)
            return post

        return self.place(await self.sent(send()), screen.digest() if fresh else None, key)

    async def recover(self, screen: Screen) -> None:
        """Look for a message that is in doubt by what it showed, before drawing something quite different."""
        if found := await self._posts.recover(self._name, screen):
            self._doubts = 0
            self.place(Post(found.id), None, found.key)

    def place(self, post: Post, shown: int | None, key: str) -> bool:
        """`adopt` a message, and note it."""
        if adopted := self.adopt(post, shown):
            self._posts.note(self._name, post.id, key)
        return adopted

    def remove(self) -> None:
        super().remove()
        self._doubts = 0
        self._posts.forget(self._name)


class Wanted(NamedTuple):
    """What a `LiveMessage` should show now."""

    screen: Screen | None  # None leaves the message as it is
    key: str = ""  # with another key a new message is posted, which can notify, and the old one deleted
    reposts: bool = True  # whether a message that someone has deleted comes back


class NotYet(NamedTuple):
    """A `LiveMessage` should show nothing for now, and ask again in so many seconds."""

    seconds: float


class LiveMessage(Writer):
    """A public message that shows whatever its function draws, and is removed when that draws nothing.

    Call `changed` whenever the function may draw something else.
    """

    def __init__(
        self,
        posts: Posts,
        name: str,
        draw: Callable[[], Awaitable[Wanted | NotYet | None]],
        *,
        spacing: float = 0,
        on_idle: Callable[[], None] | None = None,
    ) -> None:
        """`spacing` is the least time between two edits, in seconds."""
        super().__init__(posts.queue, posts.owner, on_idle)
        self.slot = PublicSlot(posts, name)
        self._posts, self._draw, self._spacing = posts, draw, spacing
        self._edit_from = 0.0

    @property
    def present(self) -> bool:
        """There is a message, or there may be one, or one is on its way."""
        return self.slot.post is not None or self.slot.in_doubt or self.running

    def changed(self) -> None:
        self.poke(max(0, self._edit_from - asyncio.get_running_loop().time()))

    def deleted(self) -> None:
        """Someone has deleted the message."""
        self.slot.shown = None
        self.changed()

    async def write(self) -> None:
        wait = self._edit_from - asyncio.get_running_loop().time()
        if wait > EARLY and self.slot.shown is not None:
            self.poke(wait)
            return
        wanted, slot = await self._draw(), self.slot
        try:
            if not isinstance(wanted, Wanted):
                slot.remove()
                if wanted:
                    self.poke(wanted.seconds)
            elif wanted.screen and not await self._edited(wanted.screen, wanted):
                await slot.publish(wanted.screen, wanted.key)
                if slot.shown is None:
                    self.poke()
        finally:
            await self._posts.save()

    async def _edited(self, screen: Screen, wanted: Wanted) -> bool:
        """False if it takes a new message."""
        if self.slot.key != wanted.key or self.slot.in_doubt:
            return self.slot.key is None and not wanted.reposts and not self.slot.in_doubt
        try:
            if await self.slot.edit(screen):
                self._edit_from = asyncio.get_running_loop().time() + self._spacing
        except Gone as failure:
            # It may be there still: Discord also limits the edits to an old message.
            return failure.code == MESSAGE_GONE and not wanted.reposts
        return True
