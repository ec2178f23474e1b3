"""Where Discord is, and what its refusals mean for whoever hosts the bot."""

import os
import socket
import ssl

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config import Settings
from bot.hosting.cli.tokens import rejected_token


class NotDiscord(Exception):
    """Something else answers at the API's address, such as a proxy's front page."""


FAILURES = (
    NotDiscord,
    OSError,
    aiohttp.ClientError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    discord.LoginFailure,
    discord.RateLimited,
)
CLOSE_CODES = {
    4010: "Discord rejected the shards: give every process the same SHARD_COUNT, and its own SHARD_IDS",
    4011: "Discord wants more shards for this many servers: raise SHARD_COUNT, or leave it empty",
}
MISSING_ACCESS = 50001


def point_at_discord(settings: Settings) -> None:
    """discord.py keeps both addresses for the whole process."""
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def log_in(client: discord.Client, token: str) -> None:
    try:
        await client.login(token)
    except (TypeError, KeyError):
        if client.user is not None:
            raise
        raise NotDiscord("its answer is not the API's") from None


def wrong_setting(error: BaseException, settings: Settings) -> str | None:
    """The cause and the cure, if trying again cannot help."""
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401) | discord.ConnectionClosed(code=4004):
            return rejected_token(settings.token or "")
        case discord.ConnectionClosed(code=code):
            return CLOSE_CODES.get(code)
        case discord.Forbidden(code=code) if code == MISSING_ACCESS and settings.dev_guild_id:
            return (
                "the bot is not in the server that DEV_GUILD_ID names: invite it there, or leave that empty"
            )
        case discord.NotFound(code=0) | NotDiscord() if settings.api_url:
            return "there is no Discord API at DISCORD_API_URL: end it with /api/v10, or leave it empty"
    return None


def obstacle(error: BaseException) -> str | None:
    """The cause and the cure, if it is one of the known things that stand between a host and Discord."""
    match error:
        case ssl.SSLCertVerificationError() | aiohttp.ClientConnectorCertificateError():
            return (
                "this machine does not trust Discord's certificate: check its date, and install its root "
                "certificates, with the package ca-certificates or, on macOS, Install Certificates.command"
            )
        case discord.HTTPException(status=403 | 429, code=0) if "Via" not in error.response.headers:
            return (
                "Cloudflare or a firewall is blocking this machine's address, as happens on shared hosts. "
                "The token is not at fault: wait an hour without restarting, or use another address"
            )
        case aiohttp.ClientConnectorError() | TimeoutError() if {"HTTPS_PROXY", "https_proxy"} & set(
            os.environ
        ):
            return "the bot does not use HTTPS_PROXY: let it connect directly, on port 443"
        case aiohttp.ClientConnectorError(os_error=socket.gaierror()):
            return "the name cannot be looked up: check this machine's DNS, and any DISCORD_API_URL"
    return None


def explain_failure(error: BaseException, settings: Settings) -> str:
    """The cause and the cure of any of `FAILURES`, for a command that does not try again."""
    cure = obstacle(error) or "check the network, and any DISCORD_API_URL"
    return wrong_setting(error, settings) or f"Discord cannot be reached ({describe(error)}): {cure}"


def describe(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        # The body may be a whole web page.
        return f"HTTP status {error.status}" + (f", {error.text[:200]!r}" if error.code else "")
    return " ".join(str(error).split()) or type(error).__name__
