"""A message as a player sees it."""

import copy
import re
from typing import NamedTuple

from simcord.components import walk_components

from bot.art import COLOURS

_PICTURE = re.compile(r"<:(?:light_|dark_|mercy_)?(\w+)_[0-9a-f]{6}:\d+>")


class Button(NamedTuple):
    label: str
    custom_id: str
    enabled: bool
    card: str | None  # the face in its picture
    colour: str = "grey"


class Shown:
    """It keeps what the message held when it was looked at, as a slow phone does."""

    def __init__(self, message):
        self.message = copy.copy(message)
        self.id, self.private = message.id, message.is_ephemeral
        parts = list(walk_components(message.components))
        words = "\n".join(part["content"] for part in parts if part["type"] == 10) or message.content
        self.text = _PICTURE.sub(r"[\1]", words).replace("\u00a0", " ")
        self.buttons = [_button(part) for part in parts if part["type"] == 2]
        self.menus = [part for part in parts if part["type"] in (3, 8)]
        self.parts = parts

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.labels}>"

    def __contains__(self, words):
        return words in self.text

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def actions(self):
        """What its buttons do, in any language."""
        return [button.custom_id.split(":")[1] for button in self.buttons]

    @property
    def card_buttons(self):
        return [b for b in self.buttons if b.card and b.card not in COLOURS]

    @property
    def cards(self):
        """The cards on its buttons, doubles twice."""
        return [b.card for b in self.card_buttons for _ in range(int(b.label.partition("×")[2] or 1))]

    @property
    def playable(self):
        """The cards that are lit. A waiting hand's are grey, though they can be tapped."""
        return [button.card for button in self.card_buttons if button.enabled and button.colour != "grey"]

    def button(self, name):
        """By its card, or else its label, or else the action in its id."""
        named = [b for b in self.buttons if b.card == name] or [b for b in self.buttons if b.label == name]
        named = named or [b for b, action in zip(self.buttons, self.actions, strict=True) if action == name]
        assert named, f"no {name!r} in {self!r}"
        return named[0]


def _button(part):
    emoji = part.get("emoji") or {}
    face = emoji["name"].split("_")[-2] if emoji.get("id") else None
    colour = {1: "blurple", 3: "green", 4: "red"}.get(part["style"], "grey")
    return Button(part["label"], part.get("custom_id", "link:"), not part.get("disabled"), face, colour)
