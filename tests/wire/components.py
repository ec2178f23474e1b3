"""Reads a message's components as a person would, and holds them to Discord's limits."""

import msgspec

from tests.wire.refusals import invalid

ROW, BUTTON, STRING_SELECT, SECTION, TEXT, THUMBNAIL = 1, 2, 3, 9, 10, 11
GALLERY, FILE, SEPARATOR, CONTAINER = 12, 13, 14, 17
SELECTS = {STRING_SELECT, 5, 6, 7, 8}
IN_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
AT_TOP = IN_CONTAINER | {CONTAINER}
IN_ROW = SELECTS | {BUTTON}
LINK_STYLE = 5


class Control(msgspec.Struct, frozen=True, gc=False):
    """A button or a select. A select's label is its placeholder, and its options are (label, value)."""

    type: int
    id: int
    label: str
    custom_id: str
    disabled: bool
    options: tuple = ()
    picture: str = ""  # the name of its application emoji
    style: int = 0


class Layout:
    """One walk over the components, which also numbers them as Discord does."""

    def __init__(self, components, *, v2, emojis, filenames):
        self.texts = []
        self.controls = []
        self._count = 0
        self._emojis = emojis
        self._filenames = filenames
        self._walk(components, AT_TOP if v2 else {ROW}, "the top level")
        if not v2 and len(components) > 5:
            raise invalid("more than 5 action rows")
        if self._count > 40:
            raise invalid(f"{self._count} components, over the limit of 40")
        if (length := sum(map(len, self.texts))) > 4000:
            raise invalid(f"{length} characters of text, over the limit of 4000")
        if len({control.custom_id for control in self.controls}) < len(self.controls):
            raise invalid("a custom_id is used twice")

    def _walk(self, components, allowed, place):
        for component in components:
            kind = component.get("type")
            if kind not in allowed:
                raise invalid(f"a component of type {kind} cannot stand in {place}")
            self._count += 1
            component["id"] = component.get("id") or self._count
            if kind == BUTTON:
                self._button(component)
            elif kind == TEXT:
                self.texts.append(sized(component, "content", 4000))
            elif kind == ROW:
                children = sized(component, "components", 5)
                if len(children) > 1 and any(child.get("type") in SELECTS for child in children):
                    raise invalid("a select must be alone in its row")
                self._walk(children, IN_ROW, "a row")
            elif kind == CONTAINER:
                self._walk(sized(component, "components", 40), IN_CONTAINER, "a container")
            elif kind == SECTION:
                self._walk(sized(component, "components", 3), {TEXT}, "a section")
                self._walk([component.get("accessory") or {}], {BUTTON, THUMBNAIL}, "an accessory")
            elif kind in SELECTS:
                self._select(component)
            elif kind == GALLERY:
                for item in sized(component, "items", 10):
                    self._media(item.get("media"))
            elif kind in (THUMBNAIL, FILE):
                self._media(component.get("media") or component.get("file"))

    def _button(self, button):
        label = sized(button, "label", 80, least=0)
        if not self._emoji(button) and not label:
            raise invalid("a button needs a label or an emoji")
        if button.get("style") == LINK_STYLE:
            sized(button, "url", 512)
        else:
            custom_id = sized(button, "custom_id", 100)
            emoji = button.get("emoji") or {}
            picture = self._emojis[int(emoji["id"])]["name"] if emoji.get("id") else ""
            disabled = bool(button.get("disabled"))
            self.controls.append(
                Control(BUTTON, button["id"], label, custom_id, disabled, (), picture, button["style"])
            )

    def _select(self, select):
        options = []
        if select["type"] == STRING_SELECT:
            for option in sized(select, "options", 25):
                self._emoji(option)
                sized(option, "description", 100, least=0)
                options.append((sized(option, "label", 100), sized(option, "value", 100)))
            if len({value for _, value in options}) < len(options):
                raise invalid("an option's value is used twice")
            if (select.get("max_values") or 1) > len(options):
                raise invalid("max_values is above the number of options")
        if select.get("min_values") == 0 and select.get("required", True):
            raise invalid("a select that is required needs a min_values of at least 1")
        label = sized(select, "placeholder", 150, least=0)
        custom_id = sized(select, "custom_id", 100)
        disabled = bool(select.get("disabled"))
        self.controls.append(
            Control(select["type"], select["id"], label, custom_id, disabled, tuple(options))
        )

    def _emoji(self, component):
        emoji = component.get("emoji")
        if emoji and emoji.get("id") and int(emoji["id"]) not in self._emojis:
            raise invalid(f"Invalid emoji {emoji['id']}")
        return emoji

    def _media(self, media):
        scheme, _, name = sized(media or {}, "url", 2048).partition("://")
        if scheme == "attachment" and name not in self._filenames:
            raise invalid(f"the attachment {name} was not uploaded")


def sized(parent, key, most, least=1):
    value = parent.get(key) or ""
    if not least <= len(value) <= most:
        raise invalid(f"{key} must be between {least} and {most} in length, not {len(value)}")
    return value
