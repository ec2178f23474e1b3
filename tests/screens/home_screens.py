"""The largest case of the panel and of a home's settings."""

from bot.storage import ServerSettings
from cogs.home import screens
from cogs.home.tables import table_lines
from tests.i18n.commands import command_groups

CHANNEL = 2**63 - 1


def largest(fmt):
    tables = table_lines(fmt, [CHANNEL] * 200, [CHANNEL] * 200)
    commands = [
        (each.qualified_name, each.description) for group in command_groups() for each in group.commands
    ]
    return {
        "home": screens.front(fmt, *tables, *["x" * 600] * 3),
        "greeting": screens.greeting(fmt, has_home=False),
        "commands": screens.command_list(fmt, commands),
        "home's settings": screens.home_settings(fmt, ServerSettings(home=CHANNEL)),
    }
