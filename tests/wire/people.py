"""What a member of a server can see and do. What Discord's client would not offer raises LookupError."""

from discord import Permissions

from tests.wire.chats import Chat
from tests.wire.components import BUTTON, SELECTS
from tests.wire.world import EVERYONE, Channel, Role, member_payload, user_payload

SUBCOMMANDS = (1, 2)


class Person:
    def __init__(self, discord, person_id, name, locale, admin):
        self.discord = discord
        self.id = person_id
        self.name = name
        self.locale = locale
        self.permissions = Permissions.all() if admin else EVERYONE
        self.user = user_payload(person_id, name)

    def member(self, guild):
        return member_payload(self.user, guild) | {"permissions": str(self.permissions.value)}

    def newest(self, channel, wanted):
        for message in reversed(channel.messages.values()):
            if message.viewer_id in (None, self.id) and wanted(message):
                return message
        return None

    def command(self, channel, line, /, **values):
        """Sends a command that the bot has registered: `command(channel, "uno start", target=0)`."""
        name, *path = line.removeprefix("/").split()
        command = definition = self.discord.application.command(name, channel.guild)
        if command is None:
            raise LookupError(f"/{name} is not registered")
        if isinstance(channel, Chat) and not channel.offers(command, self):
            raise LookupError(f"/{name} is not offered to {self.name} in this chat")
        if int(command["default_member_permissions"] or 0) & ~self.permissions.value:
            raise LookupError(f"/{name} is hidden from {self.name}")
        data = inner = {"id": command["id"], "name": name, "type": 1}
        if "guild_id" in command:
            data["guild_id"] = command["guild_id"]
        for part in path:
            definition = option_of(definition, part)
            inner["options"] = [{"name": part, "type": definition["type"]}]
            inner = inner["options"][0]
        for option in definition.get("options") or ():
            if option["name"] not in values and (option.get("required") or option["type"] in SUBCOMMANDS):
                raise LookupError(f"/{line} needs {option['name']}")
        inner["options"] = [filled(option_of(definition, key), value) for key, value in values.items()]
        if picked := resolved(values.values(), self, channel):
            data["resolved"] = picked
        return self.discord.interactions.send(self, channel, line, data)

    def menu_command(self, channel, name, member):
        """From the Apps menu of a member."""
        if (command := self.discord.application.command(name, channel.guild)) is None:
            raise LookupError(f"{name} is not registered")
        data = {"id": command["id"], "name": name, "type": 2, "target_id": str(member.id)}
        data["resolved"] = resolved([member], self, channel)
        return self.discord.interactions.send(self, channel, name, data)

    def tap(self, message, button):
        """`button` is a label, or one of the message's controls."""
        control = message.control(button) if isinstance(button, str) else button
        label = self._usable(message, control, button).label
        data = {"component_type": BUTTON, "id": control.id, "custom_id": control.custom_id}
        return self.discord.interactions.send(self, message.channel, label, data, message)

    async def follow(self, message, *labels):
        """Taps each label in turn, on the answer to the last. It gives up where that leads nowhere."""
        for label in labels:
            if (
                message is None
                or message.deleted
                or not (control := message.control(label))
                or control.disabled
            ):
                return
            tap = self.tap(message, control)
            message = tap.original if await tap.answered() else None

    def choose(self, message, label, *more):
        """Picks the options with those labels, from whichever menu has the first."""
        for menu in message.controls:
            if label in (values := dict(menu.options)):
                self._usable(message, menu, label)
                data = {"component_type": menu.type, "id": menu.id, "custom_id": menu.custom_id}
                data["values"] = [values[each] for each in (label, *more)]
                return self.discord.interactions.send(self, message.channel, label, data, message)
        raise LookupError(f"no menu offers {label!r}")

    def submit(self, asked, *values):
        """Fills in the text boxes and menus of the form that answered `asked`, in their order."""
        rows = []
        for row, value in zip(asked.form["components"], values, strict=True):
            box = row.get("component") or row["components"][0]
            given = {"type": box["type"], "custom_id": box["custom_id"]}
            given |= {"values": [value]} if box["type"] in SELECTS else {"value": value}
            rows.append(
                {"type": row["type"]}
                | ({"component": given} if "component" in row else {"components": [given]})
            )
        data = {"custom_id": asked.form["custom_id"], "components": rows}
        tapped = asked.channel.messages.get(asked.tapped_id)
        return self.discord.interactions.send(self, asked.channel, asked.form["title"], data, tapped)

    def say(self, channel, text):
        return self.discord.messages.create(channel, self.user, {"content": text})

    def _usable(self, message, control, label):
        if message.deleted or message.viewer_id not in (None, self.id):
            raise LookupError(f"{self.name} cannot see that message")
        if control is None or control.disabled:
            raise LookupError(f"{label!r} is missing or disabled among {message.labels}")
        return control


def option_of(definition, name):
    for option in definition.get("options") or ():
        if option["name"] == name:
            return option
    raise LookupError(f"{definition['name']} has no {name}")


def resolved(values, person, channel):
    """What Discord sends along with the people, roles and channels that a command names."""
    found = {}
    for value in values:
        if isinstance(value, Person):
            found.setdefault("users", {})[str(value.id)] = value.user
            if not isinstance(channel, Chat):
                member = {key: part for key, part in value.member(channel.guild).items() if key != "user"}
                found.setdefault("members", {})[str(value.id)] = member
        elif isinstance(value, Role):
            found.setdefault("roles", {})[str(value.id)] = value.payload()
        elif isinstance(value, Channel):
            allowed = {"permissions": str(person.permissions.value)}
            found.setdefault("channels", {})[str(value.id)] = value.payload() | allowed
    return found


def filled(option, value):
    if isinstance(value, Person | Role | Channel):
        value = str(value.id)
    if option.get("choices"):
        offered = {choice[key]: choice["value"] for key in ("name", "value") for choice in option["choices"]}
        if value not in offered:
            raise LookupError(f"{option['name']} does not offer {value!r}")
        value = offered[value]
    least, most = option.get("min_value"), option.get("max_value")
    if (least is not None and value < least) or (most is not None and value > most):
        raise LookupError(f"{option['name']} does not take {value}")
    return {"name": option["name"], "type": option["type"], "value": value}
