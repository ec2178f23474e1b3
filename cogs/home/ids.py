"""The ids of the buttons and menus of the panel and of a home's settings."""

from bot.ui.ids import Id


class ListCommands(Id, frozen=True, tag="commands"): ...


class MoveHome(Id, frozen=True, tag="movehome"):
    """A menu of channels."""


class RemoveHome(Id, frozen=True, tag="nohome"): ...


class SetMorningPost(Id, frozen=True, tag="morning"):
    """A menu of on and off."""
