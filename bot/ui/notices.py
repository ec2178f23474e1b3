"""Private notices that belong to a state: each is redrawn when that changes, and removed with it.

One can be edited only while its token lives, and not after a restart. So its words must stay true by
themselves, and its buttons must answer a late tap truthfully.
"""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NamedTuple

from bot.clock import now
from bot.delivery.failures import Forbidden, Gone
from bot.delivery.message import MessageSlot
from bot.delivery.outlets import PrivateOutlet
from bot.delivery.queue import WriteQueue
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.delivery.writer import Writer

# What a notice shows now, as a new screen each time; None once it no longer holds.
Draw = Callable[[], Screen | None]
REFUSAL = "refusal"  # the topic of every notice that says why not


class Topic(NamedTuple):
    """A person has one notice of each name in a channel: a new one takes the place of the last."""

    person: int
    channel: int
    name: str


class _Notice(Writer):
    """Keeps one private message in step with its drawing function."""

    def __init__(
        self,
        queue: WriteQueue,
        post: Post,
        shown: int,
        draw: Draw | None,
        topic: Topic,
        about: int,
        on_gone: Callable[["_Notice"], None],
    ) -> None:
        super().__init__(queue, f"a notice in channel {topic.channel}")
        self.post, self.topic, self.about = post, topic, about
        self._draw, self._on_gone, self._outlet = draw, on_gone, PrivateOutlet()
        self._message = MessageSlot(self._outlet, lambda post: None)
        self._message.adopt(post, shown)
        self._withdrawn = False
        # Its drawing function may keep a whole match in memory.
        life = post.token.expires - now() if post.token else 0
        self._expiry = asyncio.get_running_loop().call_later(life, on_gone, self)

    def stop(self) -> None:
        self._expiry.cancel()
        super().stop()

    def withdraw(self) -> None:
        self._withdrawn = True
        self.poke()

    async def write(self) -> None:
        if self._draw is None and not self._withdrawn:
            return
        with contextlib.suppress(Gone, Forbidden):
            if self._draw and not self._withdrawn and (screen := self._draw()):
                await self._message.edit(screen)
                return
            await self._outlet.delete(self.post)
        self._on_gone(self)


class Notices:
    """All the notices that this process can still edit. `Ask.notice` makes one."""

    def __init__(self, queue: WriteQueue) -> None:
        self._queue = queue
        self._by_message: dict[int, _Notice] = {}
        self._by_topic: dict[Topic, _Notice] = {}
        self._by_subject: dict[int, set[_Notice]] = {}
        self._tapped: dict[Reply, _Notice] = {}

    async def show(
        self, reply: Reply, screen: Screen, draw: Draw | None, topic: Topic, about: int, *, in_place: bool
    ) -> None:
        """Answer with a notice: in place of the private message that was tapped, or in a new one.

        With nothing to `draw`, it stays as it is until another takes its place.
        """
        shown, tapped = screen.digest(), self._tapped.get(reply)
        in_place = in_place or (tapped is not None and tapped.topic == topic)
        post = await (reply.update(screen) if in_place else reply.send(screen))
        if replaced := self._by_message.get(post.id):
            self._drop(replaced)
        notice = self._by_message[post.id] = _Notice(self._queue, post, shown, draw, topic, about, self._drop)
        self._by_subject.setdefault(about, set()).add(notice)
        if twin := self._by_topic.get(topic):
            twin.withdraw()
        self._by_topic[topic] = notice
        notice.changed()  # its state may have changed while it was on its way

    def changed(self, about: int) -> None:
        """Draw again every notice that is about that channel, or whatever else has that id."""
        for notice in self._by_subject.get(about, ()):
            notice.changed()

    def tap_began(self, reply: Reply, message: int) -> None:
        """A notice stays as it is while a tap on it is answered."""
        if notice := self._by_message.get(message):
            self._tapped[reply] = notice
            notice.hold()

    def tap_ended(self, reply: Reply) -> None:
        if notice := self._tapped.pop(reply, None):
            if reply.token.original == notice.post.id:  # the answer has made something else of it
                self._drop(notice)
            notice.release()

    def _drop(self, notice: _Notice) -> None:
        notice.stop()
        if self._by_message.get(notice.post.id) is not notice:
            return
        del self._by_message[notice.post.id]
        if self._by_topic.get(notice.topic) is notice:
            del self._by_topic[notice.topic]
        self._by_subject[notice.about].remove(notice)
        if not self._by_subject[notice.about]:
            del self._by_subject[notice.about]
