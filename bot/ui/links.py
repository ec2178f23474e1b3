"""The buttons with which one feature leads to another. One feature handles each, and any may show it."""

from typing import Annotated

from msgspec import Meta

from bot.engine.decks import DeckName
from bot.engine.rules import MAX_HAND_SIZE, MAX_PLAYERS, MIN_HAND_SIZE, Mode
from bot.players import Level
from bot.ui.components import GREEN, Item, button
from bot.ui.formatter import Formatter
from bot.ui.ids import Id, InMatch, Number, Page


class NewMatch(Id, frozen=True, tag="new"):
    """The options of a `/uno start` that was answered with an offer to resume."""

    target: Number | None
    mode: Mode | None
    computers: Number | None
    level: Level | None
    hands: Number | None = None
    minutes: Number | None = None
    closed: bool | None = None
    ranked: bool | None = None
    deck: DeckName | None = None
    cards: Annotated[int, Meta(ge=MIN_HAND_SIZE, le=MAX_HAND_SIZE)] | None = None


class NewTable(NewMatch, frozen=True, tag="table"):
    """The same, in a new thread."""


class QuickPlay(Id, frozen=True, tag="go"):
    """The shortest way to a game: the asker's match here, this channel's lobby, or a new lobby."""


class NotifyMe(Id, frozen=True, tag="notify"):
    """Be told when a table opens. A second tap does not undo it."""


class OpenPanel(Id, frozen=True, tag="panel"): ...


class HowToPlay(Id, frozen=True, tag="howto"): ...


class OpenPreferences(Id, frozen=True, tag="prefs"): ...


class OpenStandings(Id, frozen=True, tag="leaders"):
    """The standings of wherever it is tapped, in a new private message."""


class Review(InMatch, frozen=True, tag="review"):
    number: Page


class PlaySolo(Id, frozen=True, tag="solo"):
    level: Level | None = None
    computers: Annotated[int, Meta(ge=1, lt=MAX_PLAYERS)] | None = None
    deck: DeckName | None = None
    given_up: Number | None = None


class PlayDaily(Id, frozen=True, tag="daily"): ...


class OpenLadder(Id, frozen=True, tag="ladder"):
    """The ladder's opponents, to pick one."""


class OpenYesterday(Id, frozen=True, tag="yesterday"):
    """Yesterday's final board of the daily deal."""


class OpenNight(Id, frozen=True, tag="night"):
    """Its standings, in private. `came_from` is the page of the history, if that led here."""

    night: Number
    page: Page | None = None
    came_from: Page | None = None


class OpenHistory(Id, frozen=True, tag="history"):
    """Its menu has no `listing`."""

    listing: str | None = None
    page: Page | None = None


class OpenSeason(Id, frozen=True, tag="season"):
    """Its menu has no `season`."""

    owner: Number
    season: str | None = None
    page: Page | None = None


class HandsFile(InMatch, frozen=True, tag="file"): ...


class Cancel(Id, frozen=True, tag="cancel"): ...


def new_table_button(fmt: Formatter, wanted: NewTable | None = None) -> Item:
    return button(fmt.say("New table"), wanted or NewTable(None, None, None, None))


def play_button(fmt: Formatter) -> Item:
    return button(fmt.say("Play"), QuickPlay(), GREEN)


def notify_button(fmt: Formatter) -> Item:
    return button(fmt.say("Notify me"), NotifyMe())


def solo_button(fmt: Formatter) -> Item:
    return button(fmt.say("Play solo"), PlaySolo())
