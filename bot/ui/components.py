"""Short ways to lay out `discord.ui` items. A part that is None is left out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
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
# Pixels on a phone 360 wide: for a whole message, and inside a container.
SCREEN_WIDTH, PANEL_WIDTH = 272, 235
_GAP = 8
_PLAYABLE_IN = [ChannelType.text, ChannelType.voice, ChannelType.news, ChannelType.forum]


def panel(accent: int, *parts: Item | None, files: tuple[tuple[str, bytes], ...] = ()) -> Screen:
    """A message that is one box."""
    return Screen(ui.LayoutView().add_item(box(accent, *parts)), files)


def box(accent: int, *parts: Item | None) -> Item:
    return ui.Container(*filter(None, parts), accent_colour=accent)


def layout(*parts: Item | None) -> Screen:
    """A message with no box around it."""
    view = ui.LayoutView()
    for part in filter(None, parts):
        view.add_item(part)
    return Screen(view)


def plain(message: str, *buttons: Item | None) -> Screen:
    return layout(text(message), row(*buttons))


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


def rows(buttons: Sequence[Button], width: int = PANEL_WIDTH) -> list[Item | None]:
    """As many to a row as a phone shows without wrapping, while there are rows to spare."""
    filled: list[list[Button]] = []
    room = 0
    for index, each in enumerate(buttons):
        spare_row = len(buttons) - index <= _ROW_LENGTH * (_MOST_ROWS - len(filled))
        wide = _width(each)
        if not filled or len(filled[-1]) == _ROW_LENGTH or (wide > room and spare_row):
            filled.append([])
            room = width
        filled[-1].append(each)
        room -= wide + _GAP
    return [row(*each) for each in filled]


def lines_taken(button_rows: Iterable[Item | None], width: int = PANEL_WIDTH) -> int:
    """About how many lines those rows take on a phone, where one that is too long wraps."""
    lines = 0
    for each_row in button_rows:
        room = 0
        for each in each_row.children if isinstance(each_row, ui.ActionRow) else ():
            assert isinstance(each, ui.Button)
            if (wide := _width(each)) > room:
                lines, room = lines + 1, width
            room -= wide + _GAP
    return lines


def fits_a_line(buttons: Sequence[Button], width: int) -> bool:
    return sum(map(_width, buttons)) + _GAP * (len(buttons) - 1) <= width


def _width(each: Button) -> int:
    return (52 if each.emoji else 26) + 8 * len(each.label or "")


def button(
    label: str,
    id_: Id,
    style: ButtonStyle = GREY,
    emoji: discord.PartialEmoji | None = None,
    *,
    enabled: bool = True,
) -> Button:
    return ui.Button(label=label, custom_id=str(id_), style=style, emoji=emoji, disabled=not enabled)


@lru_cache(maxsize=4096)
def steady_button(label: str, id_: Id, style: ButtonStyle = GREY) -> Button:
    """One that is on screen move after move. Screens share it, so it must not be changed."""
    return button(label, id_, style)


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
