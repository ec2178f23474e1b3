"""The application's routes: logging in, its commands and its emojis."""

import base64
import re

from tests.wire.refusals import Refusal, invalid
from tests.wire.routes import Route
from tests.wire.world import user_payload

ENTRY_POINT = 4


class Application:
    def __init__(self, discord):
        self._discord = discord
        # By guild id, with None for the global ones; then by name.
        self.commands = {}
        self.emojis = {}
        self.install = None  # the scopes and permissions of the Add App button
        self.user_install = False
        self.user_install_link = None  # the same as `install`, for a person's account
        self.older_link = None  # `install_params`, from before there were two contexts
        self.custom_link = None
        self.public = True

    def routes(self):
        base = "/applications/{application_id}"
        return [
            Route("GET /users/@me", lambda call: self._discord.user),
            Route("GET /oauth2/applications/@me", self._describe),
            Route("GET /applications/@me", self._describe),
            Route("PATCH /applications/@me", self._edit),
            Route("GET /gateway/bot", self._gateway),
            Route(f"GET {base}/commands", self._list_commands),
            Route(f"PUT {base}/commands", self._sync_commands),
            Route(f"GET {base}/guilds/{{guild_id}}/commands", self._list_commands),
            Route(f"PUT {base}/guilds/{{guild_id}}/commands", self._sync_commands),
            Route(f"POST {base}/guilds/{{guild_id}}/commands", self._create_command, status=201),
            Route(f"DELETE {base}/guilds/{{guild_id}}/commands/{{command_id}}", self._delete_command),
            Route(f"GET {base}/emojis", lambda call: {"items": list(self.emojis.values())}),
            Route(f"POST {base}/emojis", self._create_emoji, status=201),
            Route(f"DELETE {base}/emojis/{{emoji_id}}", self._delete_emoji),
        ]

    def command(self, name, guild):
        return self.commands.get(guild.id, {}).get(name) or self.commands.get(None, {}).get(name)

    def switch_on_activities(self):
        self.commands.setdefault(None, {})["launch"] = {
            "id": str(self._discord.snowflake()),
            "application_id": str(self._discord.application_id),
            "version": "1",
            "type": ENTRY_POINT,
            "name": "launch",
            "name_localizations": {"fr": "lancer"},
            "description": "Launch an activity",
            "default_member_permissions": None,
            "contexts": [0, 1, 2],
            "integration_types": [0],
            "handler": 2,
        }

    def _describe(self, call):
        return {
            "id": str(self._discord.application_id),
            "name": self._discord.user["username"],
            "description": "",
            "icon": None,
            "bot_public": self.public,
            "bot_require_code_grant": False,
            "owner": user_payload(1, "owner"),
            "verify_key": "0" * 64,
            "flags": 0,
            "integration_types_config": {"0": install_context(self.install)}
            | ({"1": install_context(self.user_install_link)} if self.user_install else {}),
            "approximate_guild_count": len(self._discord.guilds),
        } | {
            name: link
            for name, link in (("install_params", self.older_link), ("custom_install_url", self.custom_link))
            if link
        }

    def _edit(self, call):
        now = self._describe(call) | call.body
        contexts = now["integration_types_config"]
        links = [(contexts.get(key) or {}).get("oauth2_install_params") for key in "01"]
        links.append(now.get("install_params"))
        if not self.public and (any(links) or now.get("custom_install_url")):
            raise invalid("Private application cannot have a default authorization link.")
        self.install, self.user_install_link, self.older_link = (
            link and link | {"permissions": str(link["permissions"])} for link in links
        )
        self.user_install, self.custom_link = "1" in contexts, now.get("custom_install_url")
        return self._describe(call)

    def _gateway(self, call):
        return {
            "url": self._discord.gateway_url_at(call.port),
            "shards": self._discord.shards,
            "session_start_limit": {
                "total": 1000,
                "remaining": max(0, 1000 - self._discord.gateway.identifies),
                "reset_after": 86_400_000,
                "max_concurrency": self._discord.gateway.max_concurrency,
            },
        }

    def _scope(self, call):
        guild_id = int(call.ids["guild_id"]) if "guild_id" in call.ids else None
        known = guild_id is None or guild_id in self._discord.guilds
        if not known or int(call.ids["application_id"]) != self._discord.application_id:
            raise Refusal(50001)
        return guild_id

    def _list_commands(self, call):
        commands = list(self.commands.get(self._scope(call), {}).values())
        if call.query.get("with_localizations", "").lower() in ("true", "1"):
            return commands
        return without_localizations(commands)

    def _sync_commands(self, call):
        scope = self._scope(call)
        before, after = self.commands.get(scope, {}), {}
        for command in call.body:
            name = command["name"]
            if name in after:
                raise invalid(f"two commands are named {name}")
            if 1 in (command.get("integration_types") or ()) and not self.user_install:
                raise invalid(f"{name} names an installation context that is switched off")
            after[name] = self.stored(command, scope)
        if any(command["type"] == ENTRY_POINT and name not in after for name, command in before.items()):
            raise Refusal(50240)
        self.commands[scope] = after
        return list(after.values())

    def _create_command(self, call):
        scope = self._scope(call)
        command = self.commands.setdefault(scope, {})[call.body["name"]] = self.stored(call.body, scope)
        return command

    def _delete_command(self, call):
        commands = self.commands.get(self._scope(call), {})
        for name, command in commands.items():
            if command["id"] == call.ids["command_id"]:
                del commands[name]
                return
        raise Refusal(10063)

    def stored(self, command, scope=None):
        before, permissions = (
            self.commands.get(scope, {}).get(command["name"]),
            command.get("default_member_permissions"),
        )
        return (
            {"type": 1, "description": ""}
            | command
            | {
                "id": before["id"] if before else str(self._discord.snowflake()),
                "application_id": str(self._discord.application_id),
                "version": str(self._discord.snowflake()),
                "default_member_permissions": None if permissions is None else str(permissions),
            }
            | ({"guild_id": str(scope)} if scope else {})
        )

    def _create_emoji(self, call):
        name = call.body.get("name", "")
        header, _, image = call.body.get("image", "").partition(";base64,")
        if not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            raise invalid(f"{name!r} is not a valid emoji name")
        if any(emoji["name"] == name for emoji in self.emojis.values()):
            raise invalid(f"an emoji is already named {name}")
        if not header.startswith("data:image/") or not 0 < len(base64.b64decode(image)) <= 256 * 1024:
            raise invalid("an emoji must be an image of at most 256 KiB")
        if len(self.emojis) >= 2000:
            raise Refusal(30008)
        return self.add_emoji(name)

    def add_emoji(self, name):
        emoji_id = self._discord.snowflake()
        self.emojis[emoji_id] = {
            "id": str(emoji_id),
            "name": name,
            "user": self._discord.user,
            "roles": [],
            "require_colons": True,
            "managed": False,
            "animated": False,
            "available": True,
        }
        return self.emojis[emoji_id]

    def _delete_emoji(self, call):
        if not self.emojis.pop(int(call.ids["emoji_id"]), None):
            raise Refusal(10014)


def install_context(link):
    return {"oauth2_install_params": link} if link else {}


def without_localizations(value):
    if isinstance(value, list):
        return [without_localizations(item) for item in value]
    if isinstance(value, dict):
        return {k: without_localizations(v) for k, v in value.items() if not k.endswith("_localizations")}
    return value
