"""The threads and scheduled events that the bot makes in a server."""

from tests.wire.gateway import GUILDS
from tests.wire.refusals import Refusal, invalid
from tests.wire.routes import Route
from tests.wire.world import PUBLIC_THREAD, Thread

THREAD_CREATED = 18


class GuildRoutes:
    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        events = "/guilds/{guild_id}/scheduled-events"
        return [
            Route(
                "GET /guilds/{guild_id}",
                lambda call: self._discord.guild_of(call).payload(self._discord.user),
            ),
            Route("POST /channels/{channel_id}/threads", self._open_thread, 201),
            Route("GET /guilds/{guild_id}/threads/active", self._threads),
            Route(f"POST {events}", self._list_event),
            Route(f"GET {events}", lambda call: self._discord.guild_of(call).events),
            Route(f"GET {events}/{{guild_scheduled_event_id}}", self._event),
            Route(f"PATCH {events}/{{guild_scheduled_event_id}}", self._change_event),
            Route(f"DELETE {events}/{{guild_scheduled_event_id}}", self._delete_event),
        ]

    def _open_thread(self, call):
        discord = self._discord
        parent = discord.channels.get(int(call.ids["channel_id"]))
        if parent is None:
            raise Refusal(10003)
        if not parent.bot_permissions.create_public_threads:
            raise Refusal(50013)
        if call.body.get("type") != PUBLIC_THREAD or not 0 < len(call.body["name"]) <= 100:
            raise invalid("a thread must be public, with a name of 1 to 100 characters")
        discord.limits.admit_thread(parent.guild.id)
        thread = Thread(discord.snowflake(), parent.guild, call.body["name"], parent.bot_permissions)
        thread.parent, thread.owner_id = parent, discord.application_id
        discord.channels[thread.id] = thread
        parent.guild.threads.append(thread)
        discord.gateway.dispatch(
            "THREAD_CREATE", thread.payload() | {"newly_created": True}, parent.guild, GUILDS
        )
        if parent.announces_threads:
            discord.messages.create(parent, discord.user, {"content": thread.name}, kind=THREAD_CREATED)
        return thread.payload()

    def _threads(self, call):
        threads = [thread.payload() for thread in self._discord.guild_of(call).threads if not thread.archived]
        return {"threads": threads, "members": [], "has_more": False}

    def _list_event(self, call):
        guild, discord = self._discord.guild_of(call), self._discord
        made = {"id": str(discord.snowflake()), "guild_id": str(guild.id), "status": 1, "entity_id": None}
        guild.events.append(call.body | made | {"creator_id": discord.user["id"], "channel_id": None})
        return guild.events[-1]

    def _event(self, call):
        for event in self._discord.guild_of(call).events:
            if event["id"] == call.ids["guild_scheduled_event_id"]:
                return event
        raise Refusal(10070)

    def _change_event(self, call):
        self._event(call).update(call.body)
        return self._event(call)

    def _delete_event(self, call):
        self._discord.guild_of(call).events.remove(self._event(call))
