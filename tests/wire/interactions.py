"""Interactions: their deadlines, their answers, and what their tokens reach."""

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from tests.wire.chats import FOLLOW_UPS, Chat
from tests.wire.messages import EPHEMERAL, LOADING
from tests.wire.refusals import Refusal, invalid
from tests.wire.routes import Route

COMMAND, COMPONENT, FORM_SENT = 2, 3, 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9


@dataclass(eq=False, slots=True)
class Interaction:
    """Times are time.monotonic(). `name` is the command, or the label that was tapped."""

    id: int
    token: str = field(repr=False)
    type: int
    name: str
    person: object = field(repr=False)
    channel: object = field(repr=False)
    tapped_id: int | None
    sent_at: float
    due_at: float
    expires_at: float
    answered_at: float | None = None
    answer_type: int | None = None
    original_id: int | None = None
    form: dict | None = None
    follow_ups: int = 0

    @property
    def original(self):
        return self.channel.messages.get(self.original_id)

    async def answered(self):
        """Waits for the first answer; False if the time for it ran out."""
        await self.channel.until(lambda: self.answer_type or not self.due_at, self.due_at - time.monotonic())
        return bool(self.answer_type)

    def origin(self, application_id):
        """The fields that mark a message as made through this token."""
        metadata = {
            "id": str(self.id),
            "type": self.type,
            "user": self.person.user,
            "authorizing_integration_owners": {"0": str(self.channel.guild.id)},
        }
        return {
            "type": 20 if self.type == COMMAND else 19,
            "application_id": str(application_id),
            "webhook_id": str(application_id),
            "interaction_metadata": metadata,
        }


class Interactions:
    def __init__(self, discord):
        self._discord = discord
        self._live = OrderedDict()
        self.answer_within = 3.0
        self.token_life = 15 * 60.0

    def routes(self):
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        routes = [
            Route("POST /interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            Route(f"POST {webhook}", self._follow_up),
        ]
        for message in (f"{webhook}/messages/@original", f"{webhook}/messages/{{message_id}}"):
            routes += [
                Route(f"PATCH {message}", self._edit),
                Route(f"DELETE {message}", lambda call: self._discord.messages.delete(self._message(call))),
                Route(f"GET {message}", lambda call: self._message(call).payload()),
            ]
        return routes

    def send(self, person, channel, name, data, tapped=None):
        discord, guild, now = self._discord, channel.guild, time.monotonic()
        interaction = Interaction(
            id=discord.snowflake(),
            token="aW50ZXJhY3Rpb246" + secrets.token_hex(48),
            type=FORM_SENT if "components" in data else COMPONENT if tapped else COMMAND,
            name=name,
            person=person,
            channel=channel,
            tapped_id=tapped and tapped.id,
            sent_at=now,
            due_at=now + self.answer_within,
            expires_at=now + self.token_life,
        )
        self._live[interaction.token] = interaction
        discord.meters.interactions.append(interaction)
        event = {
            "id": str(interaction.id),
            "application_id": str(discord.application_id),
            "type": interaction.type,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": ()},
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": person.member(guild),
            "locale": person.locale,
            "guild_locale": guild.locale,
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": 10 * 1024 * 1024,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
            "entitlements": (),
        }
        if isinstance(channel, Chat):
            channel.rewrite(event, person)
        if tapped:
            event["message"] = tapped.payload()
        discord.gateway.dispatch("INTERACTION_CREATE", event, guild)
        return interaction

    def give_up(self):
        """Spares people the wait for answers that a process took to its grave."""
        for interaction in self._live.values():
            if not interaction.answer_type:
                interaction.due_at = 0
                interaction.channel.wake()

    def forget_old(self, now):
        while self._live and next(iter(self._live.values())).expires_at < now:
            self._live.popitem(last=False)

    def _callback(self, call):
        now = time.monotonic()
        interaction = self._live.get(call.ids["interaction_token"])
        if interaction is None or interaction.id != int(call.ids["interaction_id"]):
            raise Refusal(10062)
        if interaction.answer_type:
            raise Refusal(40060)
        if now > interaction.due_at:
            raise Refusal(10062)
        kind = call.body.get("type")
        message = self._carry_out(interaction, kind, call.body.get("data") or {}, call.files)
        interaction.answered_at, interaction.answer_type = now, kind
        interaction.original_id = interaction.tapped_id if kind == DEFER_UPDATE else message and message.id
        for hook in self._discord.on_answer:
            hook(interaction)
        interaction.channel.wake()
        if call.query.get("with_response", "").lower() not in ("true", "1"):
            return None
        summary, resource = {"id": str(interaction.id), "type": interaction.type}, {"type": kind}
        if message:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = kind == DEFER_REPLY
            summary["response_message_ephemeral"] = message.ephemeral
        if kind in (REPLY, UPDATE):
            resource["message"] = message.payload()
        return {"interaction": summary, "resource": resource}

    def _carry_out(self, interaction, kind, data, files):
        if kind in (REPLY, DEFER_REPLY):
            return self._create(interaction, data, files, loading=kind == DEFER_REPLY)
        if kind == FORM and interaction.type != FORM_SENT:
            interaction.form = data
            return None
        if kind not in (DEFER_UPDATE, UPDATE) or interaction.type == COMMAND:
            raise invalid(f"callback type {kind} cannot answer interaction type {interaction.type}")
        if kind == DEFER_UPDATE:
            return None
        if interaction.tapped_id not in interaction.channel.messages:
            raise Refusal(10008)
        return self._discord.messages.edit(interaction.channel.messages[interaction.tapped_id], data, files)

    def _create(self, interaction, body, files, loading=False):
        discord = self._discord
        if interaction.channel.id not in discord.channels:
            raise Refusal(10003)
        channel = interaction.channel
        if isinstance(channel, Chat) and channel.hides_answer(interaction.person, files):
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        return discord.messages.create(
            interaction.channel, discord.user, body, files, interaction=interaction, loading=loading
        )

    def _holder(self, call):
        interaction = self._live.get(call.ids["webhook_token"])
        if interaction is None or time.monotonic() > interaction.expires_at:
            raise Refusal(50027)
        if not interaction.answer_type or int(call.ids["webhook_id"]) != self._discord.application_id:
            raise Refusal(10015)
        return interaction

    def _message(self, call):
        interaction = self._holder(call)
        message_id = int(call.ids["message_id"]) if "message_id" in call.ids else interaction.original_id
        message = interaction.channel.messages.get(message_id)
        if message is None or not (
            message_id == interaction.original_id or message.interaction_id == interaction.id
        ):
            raise Refusal(10008)
        return message

    def _follow_up(self, call):
        interaction = self._holder(call)
        original = interaction.original
        if original and original.flags & LOADING:
            # The first follow-up takes the place of "thinking", and keeps its audience.
            return self._discord.messages.edit(original, call.body, call.files).payload()
        if isinstance(interaction.channel, Chat) and interaction.follow_ups == FOLLOW_UPS:
            raise Refusal(40094)
        message = self._create(interaction, call.body, call.files)
        interaction.follow_ups += 1
        return message.payload()

    def _edit(self, call):
        return self._discord.messages.edit(self._message(call), call.body, call.files).payload()
