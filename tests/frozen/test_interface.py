"""Every command and button id that was ever released must still do what it did."""

import inspect
import json
import pkgutil
import shutil
import sqlite3
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

import cogs
from bot import __version__
from tests.process.host import Host, until
from tests.wire import StandIn
from tests.wire.messages import COMPONENTS_V2, EPHEMERAL

FOLDER = Path(__file__).parent
RELEASES = sorted(path.name.partition("-")[0] for path in FOLDER.glob("interface/*-ids.json"))
FREE_TO_CHANGE = ("description", "options", "choices", "contexts", "integration_types", "required")


def read(name):
    return json.loads((FOLDER / name).read_text("utf-8"))


def still_takes(old, new):
    """Whatever could be sent to the `old` command or option can be sent to the `new` one."""
    assert {key: str(new.get(key)) for key in old if key not in FREE_TO_CHANGE} == {
        key: str(value) for key, value in old.items() if key not in FREE_TO_CHANGE
    }
    assert old.get("required") or not new.get("required")
    for key in ("contexts", "integration_types"):
        assert set(old.get(key) or ()) <= set(new.get(key) or ())
    assert {c["value"] for c in old.get("choices", ())} <= {c["value"] for c in new.get("choices", ())}
    options = {option["name"]: option for option in new.get("options", ())}
    for option in old.get("options", ()):
        still_takes(option, options.pop(option["name"]))
    assert not any(option.get("required") for option in options.values())


def handled_tags():
    """Of every kind of id that some cog's method is marked with `on_tap` for."""
    modules = [import_module(module.name) for module in pkgutil.walk_packages(cogs.__path__, "cogs.")]
    classes = [each for module in modules for _, each in inspect.getmembers(module, inspect.isclass)]
    methods = [method for each in classes for method in vars(each).values() if inspect.isfunction(method)]
    return {kind.__struct_config__.tag for method in methods for kind in getattr(method, "taps", ())}


async def tap(discord, person, channel, frozen):
    """On a message left from that time. Gives all that came of it."""
    old = {"components": [{"type": 10, "content": "From before the upgrade"}], "flags": COMPONENTS_V2}
    message = discord.messages.create(channel, discord.user, old)
    if frozen["on"] != "public":
        message.viewer_id, message.flags = person.id, COMPONENTS_V2 | EPHEMERAL
    data = {"custom_id": frozen["id"], "component_type": 2}
    if frozen["on"] == "form":
        field = {"type": 4, "custom_id": "value", "value": frozen["values"][0]}
        data = {"custom_id": frozen["id"], "components": [{"type": 18, "component": field}]}
    elif "values" in frozen:
        data |= {"component_type": 3, "values": frozen["values"]}
    sent = discord.interactions.send(person, channel, frozen["id"], data, message)

    def shown():
        seen = [m for m in channel.messages.values() if m.viewer_id in (None, person.id)]
        changed = [m.text for m in seen if m.changed_at >= sent.sent_at]
        return "\n".join([*changed, sent.form["title"] if sent.form else ""])

    assert await sent.answered(), frozen
    await channel.until(lambda: frozen["shows"] in shown(), 20)
    return shown()


def test_this_version_is_frozen_with_every_kind_of_button():
    assert __version__ in RELEASES
    frozen = {
        each["id"].split(":")[1] for release in RELEASES for each in read(f"interface/{release}-ids.json")
    }
    assert frozen == handled_tags()


@pytest.mark.parametrize("release", RELEASES)
async def test_the_commands_and_buttons_of_a_release_work_on_its_database(release, tmp_path):
    held = read(f"{release}.json")
    shutil.copy(FOLDER / f"{release}.db", tmp_path / "uno.db")
    with closing(sqlite3.connect(tmp_path / "uno.db")) as copy, copy:
        # Or the paused match would have expired by the real clock.
        copy.execute("UPDATE snapshots SET at = ?", (time.time(),))
        if "elsewhere" in held:
            copy.execute("UPDATE solo_hands SET at = ?", (time.time(),))
    async with StandIn() as discord:
        discord.interactions.answer_within = 20
        guild = discord.add_guild()
        names = [*held["matches"], *held.get("spare channels", ())]
        channels = {name: discord.add_channel(guild) for name in names}
        for name in held.get("spare channels", ()):
            channels[name].bot_permissions.update(create_public_threads=True, send_messages_in_threads=True)
        people = {
            name: discord.add_person(name, admin=name == "Ann") for name in ("Ann", "Bob", "Cat", "Dan")
        }
        host = Host(discord, tmp_path, f"sqlite:///{tmp_path}/uno.db")
        # The witness knows only matches that it has seen from their lobby on.
        discord.on_message.clear()
        await host.start()

        for command in read(f"interface/{release}-commands.json"):
            still_takes(command, await until(lambda c=command: discord.application.command(c["name"], guild)))
        for frozen in read(f"interface/{release}-ids.json"):
            shown = await tap(discord, people[frozen["by"]], channels[frozen["channel"]], frozen)
            assert frozen["shows"] in shown and "out of date" not in shown, (frozen, discord.violations)
        assert not host.errors() and not discord.violations
