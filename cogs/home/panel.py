"""`/uno help`: the panel, in private, and the list of commands."""

from collections.abc import Iterator

from discord import Interaction, app_commands
from discord.ext import commands

from bot.i18n import N_
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.router import on_tap
from bot.ui.tree import Tree
from cogs.home import ids, screens
from cogs.match import deck_line

_NEED_A_SERVER = ("uno notify",)


class PanelCog(commands.Cog):
    """Shows the panel to whoever asks."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @app_commands.command(description=N_("Show the panel: play, how to play, and the commands"))
    async def help(self, interaction: Interaction) -> None:
        await self.open(Ask.of(interaction), links.OpenPanel())

    @on_tap(links.OpenPanel)
    async def open(self, ask: Ask, tap: links.OpenPanel) -> None:
        await ask.show(screens.front(ask.fmt, await deck_line(ask), in_chat=ask.in_chat))

    @on_tap(ids.ListCommands)
    async def list_commands(self, ask: Ask, tap: ids.ListCommands) -> None:
        await ask.show(screens.command_list(ask.fmt, self._usable(ask)))

    def _usable(self, ask: Ask) -> Iterator[tuple[str, str]]:
        may = ask.interaction.permissions
        groups = {
            "uno": True,
            "uno-night": not ask.in_chat and (may.manage_guild or may.manage_events),
            "uno-admin": not ask.in_chat and may.manage_guild,
        }
        for name in filter(groups.get, groups):
            group = self._tree.get_command(name)
            assert isinstance(group, app_commands.Group)
            for command in sorted(group.commands, key=lambda command: command.name):
                if not (ask.in_chat and command.qualified_name in _NEED_A_SERVER):
                    yield command.qualified_name, command.description
