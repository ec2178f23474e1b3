"""Keeping each challenge's public message current, until the challenge has ended and the message says so."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.clock import now
from bot.delivery.channels import Channels
from bot.delivery.message import LiveMessage, Wanted
from bot.delivery.posts import Posts
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.token import Post, Token
from bot.jobs import EARLY, Tasks, retried
from bot.storage.history import History
from bot.storage.posts import Attempt, PostLog
from bot.ui.choices import Choices
from bot.ui.notices import Notices
from cogs.challenges import screens
from cogs.challenges.challenge import Challenge, ended, with_posts
from cogs.challenges.queries import NoSuchChallenge, SavedChallenges

_NAME = "challenge"


class ChallengeServices(NamedTuple):
    """What a challenge's message needs from the rest of the bot."""

    saved: SavedChallenges
    history: History
    choices: Choices
    channels: Channels
    tasks: Tasks
    notices: Notices


def about_to_be_posted(challenge: Challenge) -> Challenge:
    """For its first save. After a crash, Discord is then asked whether the command's answer arrived."""
    return replace(challenge, posts=PostLog(attempts={_NAME: Attempt(challenge.channel, now(), "0")}))


class ChallengeMessage:
    """One challenge's message. To call someone, a new one takes its place: an edit notifies nobody."""

    def __init__(
        self, services: ChallengeServices, challenge: Challenge, on_done: Callable[[], None]
    ) -> None:
        self.challenge = challenge  # as last read
        self.tokens: dict[int, Token] = {}  # each person's newest, through which their hand can be sent
        self._services, self._on_done = services, on_done
        self.over = False  # it has ended, or its message is gone
        self._ending_drawn = False
        self._outlet = outlet = services.channels.outlet(
            challenge.server, challenge.channel, thread=challenge.thread, chat=challenge.chat
        )
        owner, queue = f"challenge {challenge.id}", services.channels.queue
        self._posts = Posts(queue, owner, outlet, challenge.posts, self._save_posts, self._finish_if_done)
        self._message = LiveMessage(self._posts, _NAME, self._draw, on_idle=self._finish_if_done)

    @property
    def id(self) -> int:
        return self._message.slot.id

    async def answer(self, reply: Reply) -> bool:
        """Make it the answer to the command. False if that cannot be public: then it is posted apart."""
        slot = self._message.slot
        self._message.hold()
        try:
            screen = await self._screen(self.challenge)
            if not await reply.may_be_public():
                return False
            post = await slot.sent(reply.send_uncounted(screen))
            if post.hidden:
                await reply.token.delete(post.id)
                return False
            slot.place(post, screen.digest(), "0")
            return True
        finally:
            self.heard(reply.token)
            self._message.release()

    def heard(self, token: Token, tapped: int | None = None) -> None:
        """Take the token of an answered command or tap. A private chat has no other way to write."""
        self.tokens[token.person] = token
        self._outlet.heard(token)
        if tapped == self.id:
            token.original = tapped
            self._message.slot.adopt(Post(tapped, token), self._message.slot.shown)

    def changed(self) -> None:
        self._message.retry()
        self._message.changed()

    def resume(self) -> None:
        """After a restart. A message that is as it should be costs no request until it expires."""
        challenge, slot = self.challenge, self._message.slot
        current = challenge.ending is None and slot.key == str(challenge.calls) and not slot.in_doubt
        self._message.poke(challenge.expires - now() if current else 0)
        self._posts.changed()

    def stop(self) -> None:
        self._message.stop()
        self._posts.stop()

    def finish(self) -> None:
        """There is nothing more to show, so the challenge is deleted."""
        self._let_go()
        deleting = partial(self._services.saved.delete, self.challenge.id)
        self._services.tasks.start(retried(deleting, name="deleting a challenge"))

    async def _draw(self) -> Wanted:
        challenge, slot = await self._read(), self._message.slot
        if slot.in_doubt:  # it may have ended, or been accepted, before its message was confirmed
            await slot.recover(await self._screen(replace(challenge, ending=None)))
        if challenge.ending is None:
            self._message.poke(challenge.expires + EARLY - now())
            key = str(challenge.calls)
            # Someone who deletes it must not make it mention anyone again.
            return Wanted(await self._screen(challenge), key, reposts=slot.key != key)
        if challenge.chat and slot.post and not slot.post.live_token:
            self._let_go()  # it stays saved for a while, since a tap would bring a token
            return Wanted(None)
        screen = await self._screen(challenge)
        self._ending_drawn = True
        return Wanted(screen, slot.key or "", reposts=False)

    async def _read(self) -> Challenge:
        saved, last = self._services.saved, self.challenge
        # If it is no longer stored, its server's data was deleted.
        challenge = await saved.get(last.id) or replace(last, ending=last.ending or "cancelled")
        if challenge.ending is None and now() >= challenge.expires:
            challenge = await saved.act(last.id, ended, "expired")
        self.challenge = challenge
        if challenge.ending:
            self._note_over()
        return challenge

    async def _screen(self, challenge: Challenge) -> Screen:
        choices = self._services.choices
        chosen = None if challenge.chat else (await choices.servers.get(challenge.server)).language
        fmt = choices.formatter(chosen or challenge.language)
        if challenge.ending:
            return screens.ended(fmt, challenge)
        pair = challenge.challenger.id, challenge.friend.id
        return screens.waiting(fmt, challenge, await self._services.history.record(challenge.guild, *pair))

    async def _save_posts(self, posts: PostLog) -> None:
        with contextlib.suppress(NoSuchChallenge):
            await self._services.saved.act(self.challenge.id, with_posts, posts)

    def _finish_if_done(self) -> None:
        if self._ending_drawn and self._message.idle and self._posts.idle:
            self.finish()

    def _note_over(self) -> None:
        self.over = True
        self._services.notices.changed(self.challenge.id)

    def _let_go(self) -> None:
        self._note_over()
        self._ending_drawn = False
        self.stop()
        self._on_done()


class LiveChallenges:
    """The messages of the challenges that this process looks after."""

    def __init__(self, services: ChallengeServices) -> None:
        self._services = services
        self._messages: dict[int, ChallengeMessage] = {}

    def __iter__(self) -> Iterator[ChallengeMessage]:
        return iter(list(self._messages.values()))

    def of(self, challenge: Challenge) -> ChallengeMessage:
        if challenge.id not in self._messages:
            drop = partial(self._drop, challenge.id)
            self._messages[challenge.id] = ChallengeMessage(self._services, challenge, drop)
        return self._messages[challenge.id]

    def _drop(self, challenge: int) -> None:
        self._messages.pop(challenge, None)
