"""The application's settings under Installation in the developer portal, which `uno-bot setup` fills in."""

from typing import Any, NamedTuple

import discord
from discord.http import Route

from bot.ui.permissions import WANTED

_SERVER_SCOPES, _USER_SCOPES = ["applications.commands", "bot"], ["applications.commands"]


class InstallPlan(NamedTuple):
    """What is to change, in words and as the request that does it. With no `changes`, all is right."""

    changes: list[str]
    request: dict[str, Any]


def has_install_link(application: discord.AppInfo) -> bool:
    """Whether the bot's profile has an Add App button."""
    return bool(application.custom_install_url or application.install_params or any(_links(application)))


def lacking_permissions(asked: discord.Permissions) -> list[str]:
    if asked.administrator:
        return []
    names = [name.replace("read_messages", "view_channel") for name, lacking in WANTED & ~asked if lacking]
    return [name.replace("_", " ").title() for name in names]


def plan_install(application: discord.AppInfo, *, with_link: bool) -> InstallPlan:
    """Keeps what a host has added: more permissions or, `with_link`, a link of their own."""
    changes = []
    if application.guild_integration_config is None:
        changes.append("switch on Guild Install, so that the bot can join servers")
    if application.user_integration_config is None:
        changes.append("switch on User Install, so that friends can play in their own chats")
    # Not by `AppInfo.edit`, which cannot switch a context on without giving it a link.
    request: dict[str, Any] = {"integration_types_config": {"0": {}, "1": {}}}
    if not with_link:
        if has_install_link(application):
            changes.append("remove the install link, and with it the Add App button on the bot's profile")
            request |= {"install_params": None, "custom_install_url": None}
    elif not application.custom_install_url:
        server, user = _links(application)
        asked = server.permissions if server else discord.Permissions.none()
        if not server or not set(_SERVER_SCOPES) <= set(server.scopes):
            changes.append(f"give Add App the scopes {' and '.join(_SERVER_SCOPES)} on a server")
        if lacking := lacking_permissions(asked):
            changes.append(f"have Add App ask for {', '.join(lacking)}")
        if not user or not set(_USER_SCOPES) <= set(user.scopes):
            changes.append(f"give Add App the scope {_USER_SCOPES[0]} on a person's account")
        for_servers = {"scopes": _SERVER_SCOPES, "permissions": (asked | WANTED).value}
        request = {
            "install_params": for_servers,
            "integration_types_config": {
                "0": {"oauth2_install_params": for_servers},
                "1": {"oauth2_install_params": {"scopes": _USER_SCOPES, "permissions": 0}},
            },
        }
    return InstallPlan(changes, request)


async def apply_install(client: discord.Client, plan: InstallPlan) -> discord.AppInfo:
    """Gives the application as Discord has it afterwards."""
    await client.http.request(Route("PATCH", "/applications/@me"), json=plan.request)
    return await client.application_info()


def _links(application: discord.AppInfo) -> list[discord.AppInstallParams | None]:
    """For a server, and for a person's account."""
    contexts = application.guild_integration_config, application.user_integration_config
    return [context.oauth2_install_params if context else None for context in contexts]
