"""The ids of the buttons on the season's settings."""

from bot.ui.ids import Id, Number


class ClearSeasonSetting(Id, frozen=True, tag="clear"):
    setting: str


class EndSeasonByZone(Id, frozen=True, tag="zone"):
    """Yes to a time zone in which that season is already over."""

    zone: str
    season: str


class ChooseChampionRole(Id, frozen=True, tag="role"):
    """With no `role`, the bot makes one, unless the champion's is no longer the one it is `replacing`."""

    role: Number | None = None
    replacing: Number | None = None
