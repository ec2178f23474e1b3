"""Messages: what they hold, and the events and hooks that follow each change."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec

from tests.wire.components import Layout, sized
from tests.wire.gateway import GUILD_MESSAGES, GUILD_REACTIONS
from tests.wire.refusals import Refusal, invalid
from tests.wire.world import Channel, member_payload

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15


def timestamp():
    return datetime.now(UTC).isoformat()


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: Channel = field(repr=False)
    author: dict = field(repr=False)
    viewer_id: int | None = None
    interaction_id: int | None = None
    text: str = ""
    controls: tuple = ()
    flags: int = 0
    content: str = field(default="", repr=False)
    embeds: tuple = ()
    attachments: tuple = ()
    # Kept encoded: a tenth of the memory, and nothing to do when it is sent again.
    encoded_components: msgspec.Raw = field(default_factory=lambda: msgspec.Raw(b"[]"), repr=False)
    origin: dict = field(default_factory=dict, repr=False)
    reactions: set = field(default_factory=set)
    created: str = field(default_factory=timestamp, repr=False)
    edited: str | None = field(default=None, repr=False)
    changed_at: float = 0.0
    deleted: bool = False

    @property
    def ephemeral(self):
        return self.viewer_id is not None

    @property
    def components(self):
        return msgspec.json.decode(self.encoded_components)

    @property
    def labels(self):
        return [control.label for control in self.controls]

    def control(self, label):
        for control in self.controls:
            if control.label == label:
                return control
        return None

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author,
            "content": self.content,
            "components": self.encoded_components,
            "embeds": self.embeds,
            "attachments": self.attachments,
            "flags": self.flags,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
            "mentions": (),
            "mention_roles": (),
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            **self.origin,
        }


class Messages:
    def __init__(self, discord, history):
        self._discord = discord
        self._history = history

    def create(self, channel, author, body, files=(), *, interaction=None, loading=False, kind=0):
        message = Message(self._discord.snowflake(), channel, author, origin={"type": kind})
        if interaction:
            message.interaction_id = interaction.id
            message.origin = interaction.origin(self._discord.application_id)
            if (body.get("flags") or 0) & EPHEMERAL:
                message.viewer_id = interaction.person.id
                message.flags = EPHEMERAL
        if loading:
            message.flags |= LOADING
        else:
            self._fill(message, body, files)
        channel.messages[message.id] = message
        self._announce("create", message)
        if len(channel.messages) > self._history:
            stalest = min(channel.messages.values(), key=lambda m: (m.author["bot"], m.changed_at))
            del channel.messages[stalest.id]
        return message

    def edit(self, message, body, files=()):
        self._fill(message, body, files)
        message.edited = timestamp()
        self._announce("update", message)
        return message

    def delete(self, message):
        del message.channel.messages[message.id]
        message.deleted = True
        self._announce("delete", message)

    def react(self, message, user, emoji):
        if emoji in message.reactions:
            return
        message.reactions.add(emoji)
        name, _, emoji_id = emoji.partition(":")
        event = {
            "user_id": user["id"],
            "message_id": str(message.id),
            "channel_id": str(message.channel.id),
            "guild_id": str(message.channel.guild.id),
            "emoji": {"id": emoji_id or None, "name": name},
            "burst": False,
            "type": 0,
            "member": member_payload(user, message.channel.guild),
            "message_author_id": message.author["id"],
        }
        self._discord.gateway.dispatch("MESSAGE_REACTION_ADD", event, message.channel.guild, GUILD_REACTIONS)
        self._tell_watchers("react", message)

    def _fill(self, message, body, files):
        """Changes nothing unless all of the new message is valid."""
        flags = message.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        v2 = flags & COMPONENTS_V2
        content = sized(body, "content", 2000, least=0) if "content" in body else message.content
        embeds = sized(body, "embeds", 10, least=0) if "embeds" in body else message.embeds
        if v2 and (content or embeds):
            raise invalid("content and embeds cannot be used with Components V2")
        attachments = self._attachments(message, body, files)
        components = (body["components"] or []) if "components" in body else message.components
        filenames = [attachment["filename"] for attachment in attachments]
        layout = Layout(components, v2=v2, emojis=self._discord.application.emojis, filenames=filenames)
        if not (components or (not v2 and (content or embeds or attachments))):
            raise Refusal(50006)
        blocked = () if message.ephemeral else getattr(message.channel, "blocked_words", ())
        if any(words in text for words in blocked for text in layout.texts):
            raise Refusal(200000)
        message.flags, message.content = flags, content
        message.embeds, message.attachments = tuple(embeds), attachments
        message.encoded_components = msgspec.Raw(msgspec.json.encode(components))
        message.text = "\n".join(layout.texts) or content
        message.controls = tuple(layout.controls)

    def _attachments(self, message, body, files):
        kept = list(message.attachments)
        if body.get("attachments") is not None:
            named = {str(attachment.get("id")) for attachment in body["attachments"]}
            kept = [attachment for attachment in kept if attachment["id"] in named]
        for filename, size in files:
            attachment_id = str(self._discord.snowflake())
            url = f"{self._discord.api_url}/attachments/{attachment_id}/{filename}"
            kept.append(
                {"id": attachment_id, "filename": filename, "size": size, "url": url, "proxy_url": url}
            )
        if len(kept) > 10:
            raise invalid("more than 10 attachments")
        return tuple(kept)

    def _announce(self, change, message):
        message.changed_at = time.monotonic()
        channel = message.channel
        if not message.ephemeral and channel.bot_permissions.view_channel:
            if change == "delete":
                event = {"id": str(message.id), "channel_id": str(channel.id)}
            else:
                event = message.payload()
                event["member"] = member_payload(message.author, channel.guild)
                del event["member"]["user"]
                if f"<@{self._discord.application_id}>" in message.content:
                    event["mentions"] = [self._discord.user]
                elif not message.author["bot"]:
                    # What else people write needs a privileged intent, which the gateway here never grants.
                    event["content"] = ""
            event["guild_id"] = str(channel.guild.id)
            self._discord.gateway.dispatch(f"MESSAGE_{change.upper()}", event, channel.guild, GUILD_MESSAGES)
        self._tell_watchers(change, message)

    def _tell_watchers(self, change, message):
        for hook in self._discord.on_message:
            hook(change, message)
        message.channel.changed()
