"""Try every screen and every kind of request on Discord, in a test channel, and print what it accepted.

It takes about five minutes, and asks for one tap. The token is the bot's own, from .env or the environment.
"""

import argparse
import asyncio
import contextlib
import re
import signal
import sys

import discord

from bot.config import ConfigError
from bot.hosting import logs
from bot.hosting.cli.connection import FAILURES, explain_failure, log_in, point_at_discord
from bot.hosting.cli.environment import read_settings
from bot.hosting.cli.stopping import SIGNALS
from bot.hosting.cli.tokens import missing_token
from bot.i18n import LANGUAGES
from tests.discord_check.check import Check
from tests.discord_check.report import Report

LONGEST_WAIT = 30  # seconds; a longer rate limit is reported, and not sat out


async def check_discord(settings, args):
    report = Report()
    client = discord.Client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_ratelimit_timeout=LONGEST_WAIT,
        http_trace=report.trace,
    )
    async with client:
        try:
            await log_in(client, settings.token)
            channel = await find_channel(client, args.channel)
        except FAILURES as error:
            raise ConfigError(explain_failure(error, settings)) from None
        check = Check(client, settings, channel, report)
        stop_gently_on_signals(check)
        try:
            await check.run(args.wait, args.language or list(LANGUAGES))
        finally:
            print(report.text())
    return 0 if report.all_accepted and not check.stopping.is_set() else 1


async def find_channel(client, channel_id):
    try:
        channel = await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden) as error:
        if not error.code:
            raise
        raise ConfigError(
            f"the bot cannot see that channel ({error.text}): invite it to the server, let it view the "
            "channel, and give the number from Copy Channel ID"
        ) from None
    if not isinstance(channel, discord.TextChannel):
        raise ConfigError("that is not a server's text channel: name one, as the check opens a thread there")
    return channel


def stop_gently_on_signals(check):
    """A request that is cut short could leave something behind, so the step under way is finished first."""
    loop = asyncio.get_running_loop()

    def stop():
        print("Stopping, and removing what was made. Ctrl-C again leaves at once.", file=sys.stderr)
        check.stopping.set()
        for number in SIGNALS:
            loop.remove_signal_handler(number)

    with contextlib.suppress(NotImplementedError):  # on Windows
        for number in SIGNALS:
            loop.add_signal_handler(number, stop)


def channel_id(text):
    found = re.fullmatch(r"(?:https://\S*/channels/\d+/)?([0-9]{15,19})", text)
    if not found or int(found[1]) >= 2**63:  # the text is not repeated: it may be a token
        raise argparse.ArgumentTypeError("give the number from Copy Channel ID, or the channel's link")
    return int(found[1])


def main():
    parser = argparse.ArgumentParser(prog="scripts/check-discord", description=__doc__)
    parser.add_argument("channel", type=channel_id, metavar="CHANNEL", help="a test channel's id or link")
    parser.add_argument("--wait", type=int, default=120, metavar="SECONDS", help="for the tap (default: 120)")
    parser.add_argument(
        "--language", action="append", choices=LANGUAGES, help="by default, each screen in its longest"
    )
    args, spare = parser.parse_known_args()
    if spare:
        parser.error("give only the channel: the token comes from .env, as other users can see arguments")
    logs.set_up("CRITICAL")
    try:
        settings = read_settings()
        if settings.token is None:
            raise ConfigError(missing_token())
        point_at_discord(settings)
        return asyncio.run(check_discord(settings, args))
    except ConfigError as error:
        print(f"check-discord: {logs.scrub(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
