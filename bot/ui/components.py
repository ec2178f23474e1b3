"""Short ways to lay out `discord.ui` items. A part that is None is left out."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, SelectOption, ui

from bot.delivery.screen import Screen
from bot.ui.ids import Id

Item = ui.Item[Any]
Button = ui.Button[Any]

BLURPLE, GREY, GREEN, RED = ButtonStyle.blurple, ButtonStyle.grey, ButtonStyle.green, ButtonStyle.red
VIOLET, GOLD, SLATE = 0x7B4FF0, 0xF5C518, 0x80848E
_MOST_ROWS = _ROW_LENGTH = 5
# Pixels inside a container, on a screen 360 wide.
_PHONE_WIDTH = 238
_PLAYABLE_IN = [ChannelType.text, ChannelType.voice, ChannelType.news, ChannelType.forum]


def panel(accent: int, *parts: Item | None, files: tuple[tuple[str, bytes], ...] = ()) -> Screen:
    return Screen(ui.LayoutView().add_item(ui.Container(*filter(None, parts), accent_colour=accent)), files)


def plain(message: str, *buttons: Item | None) -> Screen:
    view = ui.LayoutView()
    for part in filter(None, (text(message), row(*buttons))):
        view.add_item(part)
    return Screen(view)


def summons(message: str, people: Iterable[int], *buttons: Item) -> Screen:
    """A classic message, to fetch people: the push notification of any other kind has no text."""
    view = ui.View()
    for each in buttons:
        view.add_item(each)
    return Screen(view, content=message, mentions=tuple(people))


def text(*lines: str | None) -> ui.TextDisplay[Any] | None:
    content = "\n".join([line for line in lines if line])
    return ui.TextDisplay(content) if content else None


def small(line: str) -> str:
    return f"-# {line}" if line else ""


def beside(words: Item | None, accessory: Item | None) -> Item | None:
    return ui.Section(words, accessory=accessory) if words and accessory else words


def thumbnail(url: str | None, description: str) -> Item | None:
    return ui.Thumbnail(url, description=description) if url else None


def picture(filename: str, description: str) -> Item:
    return ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{filename}", description=description[:1024])
    )


def attachment(filename: str) -> Item:
    return ui.File(f"attachment://{filename}")


def divider() -> Item:
    return ui.Separator()


def row(*controls: Item | None) -> Item | None:
    kept = list(filter(None, controls))
    return ui.ActionRow(*kept) if kept else None


def rows(buttons: Sequence[Button]) -> list[Item | None]:
    """As many to a row as a phone shows without wrapping, while there are rows to spare."""
    filled: list[list[Button]] = []
    room = 0
    for index, each in enumerate(buttons):
        width = (52 if each.emoji else 28) + 8 * len(each.label or "")
        spare_row = len(buttons) - index <= _ROW_LENGTH * (_MOST_ROWS - len(filled))
        if not filled or len(filled[-1]) == _ROW_LENGTH or (width > room and spare_row):
            filled.append([])
            room = _PHONE_WIDTH
        filled[-1].append(each)
        room -= width + 8
    return [row(*each) for each in filled]


def button(
    label: str,
    id_: Id,
    style: ButtonStyle = GREY,
    emoji: discord.PartialEmoji | None = None,
    *,
    enabled: bool = True,
) -> Button:
    return ui.Button(label=label, custom_id=str(id_), style=style, emoji=emoji, disabled=not enabled)


def link(label: str, url: str) -> Button:
    return ui.Button(label=label, url=url)


def option(label: str, value: object, description: str = "", *, chosen: bool = False) -> SelectOption:
    return SelectOption(label=label, value=str(value), description=description or None, default=chosen)


def menu(id_: Id, placeholder: str, options: Iterable[SelectOption], *, many: bool = False) -> Item | None:
    listed = list(options)
    least, most = (0, len(listed)) if many else (1, 1)
    select = ui.Select[Any](
        custom_id=str(id_),
        placeholder=placeholder,
        options=listed,
        min_values=least,
        max_values=most,
        required=not many,
    )
    return row(select) if listed else None


def channel_menu(id_: Id, placeholder: str, chosen: Sequence[int]) -> Item | None:
    defaults = [discord.Object(channel, type=discord.abc.GuildChannel) for channel in chosen]
    return row(
        ui.ChannelSelect(
            custom_id=str(id_),
            placeholder=placeholder,
            channel_types=_PLAYABLE_IN,
            min_values=0,
            max_values=25,
            required=False,
            default_values=defaults,
        )
    )


def form(id_: Id, title: str, label: str, value: str, longest: int) -> ui.Modal:
    field = ui.TextInput[Any](custom_id="value", default=value, max_length=longest)
    modal = ui.Modal(title=title, custom_id=str(id_)).add_item(ui.Label(text=label, component=field))
    modal.stop()
    return modal
