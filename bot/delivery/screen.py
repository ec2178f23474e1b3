"""What a message shows, and the same as arguments for discord.py's `send` and `edit`."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
import msgspec
from discord import ui

_LAYOUTS = (ui.Container, ui.ActionRow, ui.Section)


@dataclass(frozen=True, slots=True)
class Screen:
    """What a message shows. Its view is stopped, so discord.py keeps no hold of it: the router takes taps."""

    view: ui.LayoutView | ui.View
    files: tuple[tuple[str, bytes], ...] = ()
    content: str | None = None
    mentions: tuple[int, ...] = ()  # nobody else is ever mentioned

    def __post_init__(self) -> None:
        self.view.stop()

    @property
    def components(self) -> list[dict[str, Any]]:
        return self.view.to_components()

    def digest(self) -> int:
        return hash((self.content, msgspec.json.encode(self.components)))

    def use_up(self) -> None:
        """Empty it once it is sent, or its items, which point at their parents, wait for the collector."""
        items = list(self.view.walk_children())
        self.view.clear_items()
        for item in items:
            if isinstance(item, _LAYOUTS):
                item.clear_items()

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files]


def plain_text(words: str) -> Screen:
    return Screen(ui.LayoutView().add_item(ui.TextDisplay(words)))


def is_shown_by(message: discord.Message, screen: Screen) -> bool:
    """Whether that message was posted for this screen. Names may have changed since, but not buttons."""
    if bool(message.content) != bool(screen.content):
        return False
    if wanted := _buttons(screen.view):
        return bool(wanted & _buttons(ui.LayoutView.from_message(message)))
    return has_words_of(message, screen)


def has_words_of(message: discord.Message, screen: Screen) -> bool:
    shown = ui.LayoutView.from_message(message)
    return (message.content, _texts(shown)) == (screen.content or "", _texts(screen.view))


def to_send(screen: Screen, *, private: bool = False) -> dict[str, Any]:
    """Only a message that mentions someone notifies anyone."""
    audience = {"ephemeral": True} if private else {"silent": not screen.mentions}
    files = {"files": screen.attachments()} if screen.files else {}
    return _shared(screen) | audience | files


def to_edit(screen: Screen) -> dict[str, Any]:
    return _shared(screen) | ({"attachments": screen.attachments()} if screen.files else {})


def _shared(screen: Screen) -> dict[str, Any]:
    # Given every time, as an edit would skip the client's default.
    users = [discord.Object(person) for person in screen.mentions]
    mentions = discord.AllowedMentions(everyone=False, users=users or False, roles=False, replied_user=False)
    content = {"content": screen.content} if screen.content else {}
    return {"view": screen.view, "allowed_mentions": mentions, **content}


def _buttons(view: ui.LayoutView | ui.View) -> set[str | None]:
    return {item.custom_id for item in view.walk_children() if isinstance(item, ui.Button)} - {None}


def _texts(view: ui.LayoutView | ui.View) -> list[str]:
    return [item.content for item in view.walk_children() if isinstance(item, ui.TextDisplay)]
