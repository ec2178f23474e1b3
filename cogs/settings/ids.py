"""The ids of the menus for preferences and a server's settings."""

from bot.ui.ids import Id, Number


class SetForServer(Id, frozen=True, tag="setting"):
    guild: Number
    setting: str


class Prefer(Id, frozen=True, tag="prefer"):
    setting: str
