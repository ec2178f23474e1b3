"""The steps of the check. Each removes what it made, and none stops the others by being refused."""

import asyncio
import contextlib
import secrets
import sys
from datetime import timedelta

import discord
from discord import ui

from bot.art import EMOJIS
from bot.client import UnoBot
from bot.delivery.screen import Screen, plain_text, to_edit, to_send
from bot.storage import Store
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at
from bot.ui.router import CHECK_BUTTON
from tests.discord_check.report import REFUSED, in_discords_words
from tests.discord_check.screens import a_picture, largest_screens

NAME = "uno-check"
TO_CONNECT = 30  # seconds
# Discord bans a host that keeps making requests which it refuses.
MOST_REFUSED_IN_A_ROW = 10


def say(words):
    print(words, file=sys.stderr, flush=True)


class Check:
    """One run of the check, in one text channel."""

    def __init__(self, client, settings, channel, report):
        self.stopping = asyncio.Event()
        self._client, self._settings, self._channel, self._report = client, settings, channel, report
        self._attempt, self._remove = report.attempt, report.remove
        self._screens = []

    async def run(self, wait, languages):
        if not await self._message():
            self._report.skip("all else", "the bot cannot post in the channel")
            return
        async with self._emojis() as pictures:
            say("Drawing every screen…")
            self._screens = await asyncio.to_thread(largest_screens, pictures, languages)
            steps = {
                "a private answer": lambda: self._tap(wait),
                "a thread": self._thread,
                "the server and its events": self._server,
                "a command": self._commands,
                "the screens": self._every_screen,
            }
            for name, step in steps.items():
                if self.stopping.is_set():
                    self._report.skip(name, "the check was stopped")
                else:
                    await step()
        self._report.skip("giving a role", "it would change a member")

    @contextlib.asynccontextmanager
    async def _posted(self, kind, screen, channel=None, case="", **more):
        """Gives the message, or None if it was refused."""
        message = await self._attempt(kind, (channel or self._channel).send(**to_send(screen), **more), case)
        try:
            yield None if message is REFUSED else message
        finally:
            if message is not REFUSED:
                await self._remove("message: delete", message.delete(), "a message", case)

    async def _message(self):
        screen, nonce = plain_text("uno-bot is being checked here."), secrets.token_hex(12)
        async with self._posted("message: post", screen, nonce=nonce) as message:
            if message is None:
                return False
            # A retry relies on getting the first message back.
            again = await self._attempt(
                "message: post again", self._channel.send(**to_send(screen), nonce=nonce)
            )
            if again is not REFUSED:
                doubled = "a second message was posted" if again.id != message.id else None
                self._report.note("message: a repeated nonce posts nothing", doubled)
                if doubled:
                    await self._remove("message: delete", again.delete(), "a message")
            await self._attempt("reaction: add", message.add_reaction("📣"))
            await self._attempt("channel: read its history", self._history(message))
        attached = Screen(ui.View(), (("check.png", a_picture()),), "A file.")
        async with self._posted("file: upload", attached):
            return True

    async def _history(self, message):
        after = message.created_at - timedelta(seconds=1)
        return [each async for each in self._channel.history(limit=100, after=after)]

    @contextlib.asynccontextmanager
    async def _emojis(self):
        """Gives an id for each picture. One that the bot has not uploaded yet borrows another's."""
        client, name = self._client, f"uno_check_{secrets.token_hex(4)}"
        listed = await self._attempt("emoji: list", client.fetch_application_emojis())
        own = {
            emoji.name: emoji.id for emoji in (() if listed is REFUSED else listed) if emoji.name in EMOJIS
        }
        made = await self._attempt(
            "emoji: upload", client.create_application_emoji(name=name, image=a_picture())
        )
        spare = next(iter(own.values()), None if made is REFUSED else made.id)
        try:
            yield {name: own.get(name, spare) for name in EMOJIS} if spare else {}
        finally:
            if made is not REFUSED:
                await self._remove("emoji: delete", made.delete(), f"the application's emoji {name}")

    async def _tap(self, wait):
        """Only this step needs the gateway."""
        gateway = await self._attempt("gateway: ask for", self._client.http.get_bot_gateway())
        if gateway is REFUSED or gateway[2]["remaining"] < 10:
            self._report.skip("a private answer", "it takes a login, and too few may be left today")
            return
        ready = asyncio.ensure_future(self._client.wait_until_ready())
        connection = asyncio.create_task(self._client.connect())
        await asyncio.wait((ready, connection), timeout=TO_CONNECT, return_when=asyncio.FIRST_COMPLETED)
        if not ready.done():
            ready.cancel()
            error = (connection.done() and connection.exception()) or TimeoutError()
            self._report.note("gateway: connect", f"{in_discords_words(error)} {getattr(error, 'code', '')}")
            connection.cancel()
            return
        self._report.note("gateway: connect", None)
        button = ui.Button(label="Tap me", custom_id=CHECK_BUTTON, style=discord.ButtonStyle.primary)
        question = Screen(ui.View().add_item(button), content="The check needs one tap.")
        async with self._posted("message: post", question) as message:
            if message and (tap := await self._wait_for_tap(message, wait)):
                await self._answer(tap)
            else:
                self._report.skip("a private answer", "nobody tapped")

    async def _wait_for_tap(self, message, wait):
        def is_ours(interaction):
            return interaction.message is not None and interaction.message.id == message.id

        tap = asyncio.ensure_future(self._client.wait_for("interaction", check=is_ours))
        stopped = asyncio.ensure_future(self.stopping.wait())
        say(f"Tap the button in the test channel, within {wait} seconds: {message.jump_url}")
        done, waiting = await asyncio.wait((tap, stopped), timeout=wait, return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        return tap.result() if tap in done else None

    async def _answer(self, tap):
        laid_out = [each for each in self._screens if not each.in_utf16.content]
        fullest = max(laid_out, key=lambda each: each.in_utf16.view.total_children_count)
        with_file = next(each for each in laid_out if each.in_utf16.files)
        thanks = to_send(plain_text("Thank you. The rest needs nobody."), private=True)
        if await self._attempt("private answer: send", tap.response.send_message(**thanks)) is REFUSED:
            return
        for each in (fullest, with_file):
            edit = tap.edit_original_response(**to_edit(each.in_utf16))
            await self._attempt("private answer: edit", edit, each.title)
        send = tap.followup.send(**to_send(fullest.in_utf16, private=True), wait=True)
        if (follow_up := await self._attempt("private follow-up: send", send, fullest.title)) is not REFUSED:
            edit = follow_up.edit(**to_edit(fullest.in_characters))
            await self._attempt("private follow-up: edit", edit, fullest.title)
            await self._remove("private follow-up: delete", follow_up.delete(), "a private message")
        await self._remove("private answer: delete", tap.delete_original_response(), "a private message")

    async def _thread(self):
        make = self._channel.create_thread(
            name=NAME, type=discord.ChannelType.public_thread, auto_archive_duration=60
        )
        if (thread := await self._attempt("thread: open", make)) is REFUSED:
            return
        try:
            async with self._posted("thread: post in it", plain_text("A thread."), thread):
                await self._attempt("thread: list", self._channel.guild.active_threads())
        finally:
            # Deleting it would take Manage Threads.
            await self._remove("thread: archive", thread.edit(archived=True), f"the thread {NAME}")

    async def _server(self):
        guild = await self._attempt("server: read", self._client.fetch_guild(self._channel.guild.id))
        if guild is REFUSED:
            return
        await self._attempt("server: count its roles' members", guild.role_member_counts())
        me = await self._attempt("server: read a member", guild.fetch_member(self._client.user.id))
        if me is not REFUSED and not me.guild_permissions.create_events:
            self._report.skip("an event", "the bot lacks Create Events, which it can do without")
        else:
            await self._event(guild)

    async def _event(self, guild):
        start, hour = discord.utils.utcnow() + timedelta(days=1), timedelta(hours=1)
        make = guild.create_scheduled_event(
            name=NAME,
            description="A check of uno-bot. It is deleted in a moment.",
            start_time=start,
            end_time=start + hour,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
            location=NAME,
        )
        if (event := await self._attempt("event: create", make)) is REFUSED:
            return
        try:
            await self._attempt("event: list", guild.fetch_scheduled_events())
            await self._attempt("event: move", event.edit(start_time=start + hour, end_time=start + 2 * hour))
        finally:
            await self._remove("event: delete", event.delete(), f"the event {NAME}")

    async def _commands(self):
        """Each real command's definition in turn, under another name. A sync would replace the real ones."""
        http, where = self._client.http, (self._client.application_id, self._channel.guild.id)
        await self._attempt("command: list", http.get_guild_commands(*where))
        for real in await self._definitions():
            renamed = real | {"name": NAME, "name_localizations": None, "default_member_permissions": 0}
            for_a_server = {
                key: value for key, value in renamed.items() if key not in ("contexts", "integration_types")
            }
            made = await self._attempt(
                "command: create", http.upsert_guild_command(*where, for_a_server), real["name"]
            )
            if made is not REFUSED:
                await self._remove(
                    "command: delete", http.delete_guild_command(*where, made["id"]), f"/{NAME}"
                )

    async def _definitions(self):
        async with UnoBot(self._settings) as bot:
            await bot.load_features(Store(database_at(locate(self._settings.database_url))))  # never opened
            tree = bot.tree
            return [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]

    async def _every_screen(self):
        in_a_row = 0
        for done, each in enumerate(self._screens):
            if self.stopping.is_set() or in_a_row == MOST_REFUSED_IN_A_ROW:
                why = (
                    "the check was stopped"
                    if self.stopping.is_set()
                    else f"{in_a_row} in a row had a refusal"
                )
                self._report.skip(f"{len(self._screens) - done} screens", why)
                return
            if done % 20 == 0:
                say(f"Screens: {done} of {len(self._screens)}")
            feature, _, case = each.title.partition(": ")
            before = len(self._report.refusals)
            async with self._posted(f"{feature} screens: post", each.in_utf16, case=case) as message:
                if message:
                    await self._attempt(
                        f"{feature} screens: edit", message.edit(**to_edit(each.in_characters)), case
                    )
            in_a_row = in_a_row + 1 if len(self._report.refusals) > before else 0
