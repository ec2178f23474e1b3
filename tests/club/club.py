"""The real bot on SimCord, with a real database, and people who use it as Discord's client would.

    ann, bob = await club.deal(["R5 G1 G2", "B1 B2"], top="R9")
    await ann.tap("R5")
    assert "Your turn" in bob.hand

Timers fire only as `club.wait` reaches them.
"""

import asyncio
import copy
import json
import random
import sys

import discord
from msgspec.structs import replace
from simcord import ChannelHandle, ResponseMessage
from simcord.backend import serializers

from bot import config
from bot.art import EMOJIS
from bot.client import create_bot
from bot.demo.world import SteppedEnv
from bot.engine.deal import turn_up
from bot.engine.position import read_position, set_up
from bot.tables.clocks import new_turn
from cogs.match import live_matches
from tests.club.shown import Shown
from tests.stores import WholeStore

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe", "Kim", "Lou")


def _copied(value):
    kind = type(value)
    if kind is dict:
        return {key: part if type(part) in _ATOMS else _copied(part) for key, part in value.items()}
    if kind is list:
        return [_copied(part) for part in value]
    return copy.deepcopy(value)


# SimCord spends half of a match in deepcopy, on plain JSON.
_ATOMS = frozenset((str, int, bool, type(None)))
for _name, _module in list(sys.modules.items()):
    if _name.startswith("simcord.") and hasattr(_module, "deepcopy"):
        _module.deepcopy = _copied


class _BriskEnv(SteppedEnv):
    async def _settle_internal(self, **options):
        # SimCord looks again every 50 ms when it cannot wait for the work itself.
        # And it gives a start only 5 seconds, in which a busy machine cannot draw every card.
        await super()._settle_internal(**options | {"idle": 0.003, "timeout": self.settle_timeout})


class Club:
    def __init__(self, database_url, *, pace=0, pictures=True, seed=1, backups="off"):
        self.settings = config.load({"DATABASE_URL": database_url, "PACE": str(pace), "BACKUP_DIR": backups})
        env = _BriskEnv(create_bot(self.settings), settle_timeout=60)
        self._move_into(env, env.create_guild("Club").create_text_channel("uno"), seed)
        for name in EMOJIS if pictures else ():
            self.backend.create_application_emoji(name)

    @classmethod
    def in_demo(cls, demo, locale):
        """The demo's bot and people, so that a browser can watch."""
        club = cls.__new__(cls)
        club._move_into(demo.env, demo.channel, 1)
        club.members = [Member(club, demo.channel, actor, locale) for actor in demo.people]
        club._started()
        return club

    def _move_into(self, env, channel, seed):
        self.env, self.backend, self.guild, self.channel = env, env.backend, channel.guild, channel
        self.rng = random.Random(seed)
        self.members, self.interactions, self._looked_at = [], [], {}
        env._register_dispatch_observer(self.interactions.append)
        self._listen_in()

    async def __aenter__(self):
        await self.env.start()
        self._started()
        return self

    async def __aexit__(self, *error):
        await self.env.shutdown()

    async def restart(self, down=0):
        """The old process gets no chance to tidy up, and `down` seconds pass with none running."""
        self.env.bot.tables.close()
        self.backend.advance_clock(down)
        await self.env.restart_bot(create_bot(self.settings))
        self._started()

    @property
    def live(self):
        return live_matches(self.env.bot)

    @property
    def store(self):
        return WholeStore(self.env.bot.store.database)

    def live_table(self, channel=None):
        return self.env.bot.tables._live.get((channel or self.channel).id)

    def match(self, channel=None):
        """For checking what the screens cannot show."""
        table = self.live_table(channel)
        return table and table.match

    def person(self, name=None, *, locale="en-US", channel=None, **permissions):
        channel = channel or self.channel
        user = self.env.create_user(name or NAMES[len(self.members) % len(NAMES)])
        guild = channel.guild
        roles = (
            [guild.create_role("Staff", permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        self.members.append(Member(self, channel, guild.add_member(user, roles=roles), locale))
        return self.members[-1]

    def people(self, count, **options):
        return [self.person(**options) for _ in range(count)]

    def other_channel(self, *, other_server=False, **options):
        guild = self.env.create_guild("Elsewhere") if other_server else self.guild
        return guild.create_text_channel("elsewhere", **options)

    def thread(self):
        made = self.backend.create_thread(self.channel.id, "slow game", self.guild.owner.id)
        return ChannelHandle(self.env, self.guild, made)

    def shown(self, message):
        known = self._looked_at.get(message.id)
        if known is None or known.message.components is not message.components:
            known = self._looked_at[message.id] = Shown(message)
        return known

    def messages(self, channel=None, viewer=None):
        stored = self.backend.messages.get((channel or self.channel).id, {})
        return [self.shown(message) for message in stored.values() if message.visible_to(viewer)]

    def newest(self, wanted, channel=None, viewer=None):
        for message in reversed(self.backend.messages.get((channel or self.channel).id, {}).values()):
            if message.visible_to(viewer) and wanted(shown := self.shown(message)):
                return shown
        return None

    def public(self, words, channel=None):
        """The newest public message with that label or those words."""
        return self.newest(lambda shown: words in shown.labels or words in shown, channel)

    @property
    def table(self):
        return self.table_in(self.channel)

    def table_in(self, channel):
        return self.newest(
            lambda shown: _offers(shown, "hand", "resume") and shown.parts[0]["type"] == 17, channel
        )

    @property
    def lobby(self):
        return self.newest(lambda shown: _offers(shown, "start"))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def chat(self, count, channel=None):
        for _ in range(count):
            self.backend.create_message((channel or self.channel).id, self.guild.owner.id, "chatter")
        await self.env.settle()

    async def inside(self, work):
        """Await something as the bot itself would, and let all that follows from it settle."""
        with self.env._bot_scope():
            task = asyncio.ensure_future(work)
        await self.env.settle()
        return task.result()

    async def start(self, people, *, choose=(), **options):
        """Seat `people`, or so many new ones, make the host's choices from the rules' menus, and deal."""
        people = self.people(people) if isinstance(people, int) else people
        host = people[0]
        await host.run("uno start", **options)
        for person in people[1:]:
            await person.tap("Join", self.public("Join", host.channel))
        if choose:
            await host.tap("Rules", self.public("Join", host.channel))
        for choice in choose:
            await host.choose(choice)
        await host.tap("Start", self.public("Join", host.channel))
        return people

    async def deal(self, hands, top, *, people=None, choose=(), options=None, **position):
        """Start a match, then set its cards as in the notation of `uno-bot replay`."""
        options = options or {}
        people = await self.start(
            people or len(hands) - options.get("computers", 0), choose=choose, **options
        )
        await self.arrange(hands, top, channel=people[0].channel, **position)
        return people

    async def arrange(self, hands, top, *, channel=None, **position):
        await self.inside(self.live_table(channel).act(arranged, hands, top, **position))

    def _started(self):
        self.env.bot.tables.context.rng = self.rng

    def _listen_in(self):
        emit = self.backend.emit

        def emit_with_locale(event, payload, *more, **options):
            if event == "INTERACTION_CREATE":
                # SimCord gives every interaction the locale en-US.
                user = int((payload.get("member") or payload)["user"]["id"])
                payload["locale"] = next(member.locale for member in self.members if member.id == user)
                # Nor does it say who installed the app.
                payload["authorizing_integration_owners"] = {"0": payload.get("guild_id", "0")}
            return emit(event, payload, *more, **options)

        self.backend.emit = emit_with_locale


def arranged(match, at, hands, top, *, begun=True, **position):
    """With `begun`, as if everyone had made their first moves."""
    position.setdefault("draw", "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8")
    described = read_position(json.dumps({"hands": hands, "top": top, **position}))
    opening = set_up(replace(described, rules=match.rules))
    hand, events = turn_up(opening, at.rng.shuffle) if "dealer" in position else (opening, [])
    for key, total in zip(match.deal.seats, hand.scores, strict=True):
        match = match.with_player(key, total=total, **{"untried": 0} if begun else {})
    match = match.with_deal(opening=opening, hand=hand, events=tuple(events), moves=(), dealer_draw=())
    return new_turn(replace(match, exposure=None), at)


def _offers(shown, *actions):
    return any(action in actions for action in shown.actions)


class Member:
    def __init__(self, club, channel, actor, locale):
        self.club, self.channel, self.actor, self.locale = club, channel, actor, locale
        self.id, self.name = actor.id, actor.name

    def __repr__(self):
        return self.name

    def at(self, channel):
        """The same person in another channel, perhaps of another server."""
        here = channel.guild.id == self.channel.guild.id
        actor = self.actor if here else channel.guild.add_member(self.actor.user)
        return Member(self.club, channel, actor, self.locale)

    def sees(self):
        return self.club.messages(self.channel, self.id)

    def newest(self, wanted):
        return self.club.newest(wanted, self.channel, self.id)

    @property
    def hand(self):
        """The newest private message with cards to play, if any."""
        return self.newest(lambda shown: shown.private and _offers(shown, "draw", "back", "pass"))

    @property
    def latest(self):
        return self.newest(lambda shown: shown.private)

    async def run(self, command, **options):
        """The answer."""
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        return self._answer(await self.actor.slash(self.channel, command, **options))

    async def leave(self):
        """`/uno leave`, and yes to its question."""
        answer = await self.run("uno leave")
        return await self.tap("Leave", answer) if "Leave" in answer.labels else answer

    async def tap(self, name, shown=None):
        """Tap a card or a label, in the hand unless told where. The message may be out of date."""
        shown = shown or self.hand
        button = shown.button(name)
        assert button.enabled, f"{name!r} is disabled in {shown!r}"
        return await self.send(shown, {"component_type": 2, "custom_id": button.custom_id})

    async def choose(self, label, shown=None, *, turned=False):
        """Pick an option, by its label, from whichever menu has it, on this page or the other."""
        shown = shown or self.newest(lambda shown: shown.menus)
        for menu in shown.menus:
            values = {option["label"]: option["value"] for option in menu.get("options", ())}
            if label in values:
                kept = [
                    o["value"] for o in menu["options"] if o.get("default") and menu.get("max_values", 1) > 1
                ]
                picked = set(kept) ^ {values[label]}
                data = {"component_type": 3, "custom_id": menu["custom_id"], "values": sorted(picked)}
                return await self.send(shown, data)
        if not turned and (turn := {"More", "Back"} & set(shown.labels)):
            return await self.choose(label, await self.tap(turn.pop(), shown), turned=True)
        raise AssertionError(f"no menu offers {label!r} in {shown!r}")

    async def send(self, shown, data):
        message = serializers.message_payload(self.club.backend, shown.message)
        self.result = await self.actor._dispatch_interaction(
            3, self.channel, data, extra={"message": dict(message)}, source_message_id=shown.id
        )
        return self._answer(self.result)

    async def type_in(self, words):
        """Fill in the form that the last tap opened."""
        return self._answer(await self.actor.submit_modal(self.result, {"value": words}))

    async def react(self, shown=None, emoji="📣"):
        """Add the reaction, or take it off if it is there."""
        shown = shown or self.club.table_in(self.channel)
        message = self.club.backend.get_message(self.channel.id, shown.id)
        there = (reaction := message.reaction_for(emoji)) and self.id in reaction.user_ids
        await self.actor.set_reaction(ResponseMessage(self.club.env, message), emoji, reacted=not there)

    def _answer(self, result):
        """What came of it: the message made or replaced; None for a bare acknowledgement."""
        if result._interaction.response_kind in ("deferred_update", "modal") and not result.followups:
            return None
        made = result.followups[-1] if result.followups and result.deferred else result.response
        return made and Shown(made._message)
