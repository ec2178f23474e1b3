"""What the bot's own token may do in a channel."""

import time

from tests.wire.refusals import Refusal, invalid
from tests.wire.routes import Route
from tests.wire.world import Thread

NONCE_SECONDS = 180


class ChannelRoutes:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}

    def routes(self):
        messages = "/channels/{channel_id}/messages"
        return [
            Route("GET /channels/{channel_id}", lambda call: self._channel(call).payload()),
            Route("PATCH /channels/{channel_id}", self._change_thread),
            Route(f"GET {messages}/{{message_id}}", lambda call: self._message(call).payload()),
            Route(f"GET {messages}", self._history),
            Route(f"POST {messages}", self._post),
            Route(f"PATCH {messages}/{{message_id}}", self._edit),
            Route(f"DELETE {messages}/{{message_id}}", self._delete),
            Route(f"PUT {messages}/{{message_id}}/reactions/{{emoji_name}}/@me", self._react),
        ]

    def forget_old(self, now):
        self._nonces = {key: sent for key, sent in self._nonces.items() if now - sent[0] < NONCE_SECONDS}

    def _channel(self, call):
        channel = self._discord.channels.get(int(call.ids["channel_id"]))
        if channel is None:
            raise Refusal(10003)
        if channel.guild.id not in self._discord.guilds or not channel.bot_permissions.view_channel:
            raise Refusal(50001)
        return channel

    def _message(self, call):
        message = self._channel(call).messages.get(int(call.ids["message_id"]))
        if message is None or message.ephemeral:
            raise Refusal(10008)
        return message

    def _change_thread(self, call):
        """All that its creator may do without Manage Threads."""
        thread = self._channel(call)
        if not isinstance(thread, Thread) or call.body.get("locked"):
            raise Refusal(50013)
        thread.name = call.body.get("name", thread.name)
        thread.archived = call.body.get("archived", thread.archived)
        return thread.payload()

    def _history(self, call):
        channel, after = self._channel(call), int(call.query.get("after", 0))
        public = [m.payload() for m in channel.messages.values() if m.id > after and not m.ephemeral]
        limit = int(call.query["limit"])
        page = public[:limit] if "after" in call.query else public[-limit:]
        return page[::-1] if channel.bot_permissions.read_message_history else []

    def _post(self, call):
        channel = self._channel(call)
        allowed = channel.bot_permissions
        if not allowed.send_messages or (call.files and not allowed.attach_files):
            raise Refusal(50013)
        if isinstance(channel, Thread):
            channel.archived = False
        nonce = call.body.get("nonce")
        if isinstance(nonce, str) and len(nonce) > 25:
            raise invalid("nonce must be 25 or fewer in length")
        if call.body.get("enforce_nonce") and str(nonce) in self._nonces and nonce is not None:
            # Discord matches a nonce by author, whatever the channel.
            _, channel_id, message_id = self._nonces[str(nonce)]
            earlier = self._discord.channels.get(channel_id)
            if earlier and message_id in earlier.messages:
                return earlier.messages[message_id].payload() | {"nonce": nonce}
            raise Refusal(10008)
        message = self._discord.messages.create(channel, self._discord.user, call.body, call.files)
        if nonce is None:
            return message.payload()
        self._nonces[str(nonce)] = (time.monotonic(), channel.id, message.id)
        return message.payload() | {"nonce": nonce}

    def _edit(self, call):
        message = self._message(call)
        if not message.author["bot"]:
            raise Refusal(50005)
        return self._discord.messages.edit(message, call.body, call.files).payload()

    def _delete(self, call):
        message = self._message(call)
        if not message.author["bot"] and not message.channel.bot_permissions.manage_messages:
            raise Refusal(50013)
        self._discord.messages.delete(message)

    def _react(self, call):
        message = self._message(call)
        allowed = message.channel.bot_permissions
        if not (allowed.add_reactions and allowed.read_message_history):
            raise Refusal(50013)
        self._discord.messages.react(message, self._discord.user, call.ids["emoji_name"])
