"""People who do anything at all: on a server, in its threads and in a group chat."""

import contextlib
from collections import Counter

from msgspec import inspect
from simcord import BackendError, ChannelHandle

from bot.players import LEVELS
from bot.ui.ids import Id
from cogs.home import ids as home_ids
from cogs.match import ids as match_ids
from cogs.settings import ids as settings_ids
from cogs.solo import ids as solo_ids
from tests.club.truth import TOO_LATE, Truth, kinds_under, read_id

DAY = 24 * 3600
NAMES = ["Ann", "# @everyone", "[a](b) <@&1>", "محمد", "𝓕" * 32, "Fay"]
DECKS = ["standard", "flip", "no_mercy"]
SOMEONE = ["someone"]
HOUSE_RULES = ["Several of a number", "Play on for places", "Jump-in", "7-0"]
MEMBER_MENU = "Challenge to UNO"
# What each option may be. None leaves it out.
COMMANDS = {
    **{f"uno {name}": {} for name in ("hand", "table", "leave", "stop", "pause", "help", "daily")},
    "uno rules": {"deck": [None, *DECKS]},
    "uno-admin home": {"channel": [None, "here"]},
    **{f"uno {name}": {} for name in ("standings", "history", "preferences", "notify", "forget-me")},
    **{
        name: {} for name in ("uno-admin settings", "uno-admin export", "uno-admin reset", "uno-night cancel")
    },
    "uno start": {
        "target": [None, 0, 1, 40, 150],
        "hands": [None] * 8 + [2],
        "minutes": [None] * 8 + [2],
        "mode": [None, "classic", "pairs", "elimination"],
        "deck": [None, *DECKS],
        "computers": [None, 0, 0, 1, 2],
        "level": [None] * 6 + [*LEVELS],
        "closed": [None, None, True],
        "ranked": [None, None, False],
        "cards": [None, None, 3, 10],
        "friend": [None] * 5 + SOMEONE,
    },
    "uno solo": {"level": [None, *LEVELS], "computers": [None, 1, 2, 9], "deck": [None, *DECKS]},
    "uno kick": {"player": SOMEONE},
    "uno advice": {"player": SOMEONE},
    "uno stats": {"member": [None, *SOMEONE]},
    "uno-admin bans": {},
    "uno-admin strike": {"member": SOMEONE},
    "uno-admin ban": {"member": SOMEONE, "days": [None, 0, 1]},
    "uno-admin season": {
        "channel": [None, "here"],
        "role": [None, "champion"],
        "time_zone": [None, "Pacific/Auckland", "Nowhere"],
        "guard": [None, True, False],
    },
    "uno-night create": {
        "starts_in": [1, 6, 6, None],
        "day": [None] * 3 + ["friday"],
        "at": [None] * 4 + ["8pm", "8", "soon"],
        "minutes": [None, 2, 2],
        "rounds": [None, 1, 2],
        "deck": [None, *DECKS],
        "weekly": [None, None, True],
    },
}
# What each field of a button's id may be, but for those that `Crowd.left_over` takes from the moment.
FIELDS = {
    **dict.fromkeys(("number", "page", "came_from", "player", "computers", "hands"), (1, 2)),
    "day": (1, 20_453, 20_454),  # the last is the one on which the clock starts
    "cards": (None, 3, 10),
    "card": ("R5", "W"),
    "choice": (None, "G", "1"),
    "colour": ("R", "P"),
    "setting": ("timer", "pings", "time_zone"),
    "target": (None, 40),
    "minutes": (2,),
    "local": (None, 1, 29_460_000, 29_470_000),  # minutes since 1970: long past, and two days to come
    "mode": (None, "pairs"),
    "level": (None, *LEVELS),
    "deck": (None, *DECKS),
    "board": ("race", "nights"),
    "listing": ("matches", "nights"),
    "season": ("2026-01",),
    "race": ("1.1",),
    "told": (None, "stop", "rating-for-good"),
    "zone": ("Asia/Tokyo", "Nowhere"),
    **dict.fromkeys(("round", "role", "replacing"), (None, 1)),
}
_MENUS = {
    **dict.fromkeys((match_ids.PickPartner, match_ids.RemovePlayer), ("1", "2", "9")),
    **dict.fromkeys((match_ids.SetRule, settings_ids.SetForServer, settings_ids.Prefer), ("30", "on")),
    match_ids.SetLevel: LEVELS,
    match_ids.Propose: ("1", "x"),
    solo_ids.PlayRung: ("1", "9", "99"),
    home_ids.SetMorningPost: ("on", "off"),
}


KINDS = [kind for kind in kinds_under(Id) if kind.__struct_config__.tag]
_MOVES = (match_ids.Play, match_ids.NameColour, match_ids.Draw, match_ids.Pass, match_ids.ChallengeCard)


class Crowd:
    def __init__(self, club, chat):
        self.club, self.rng, self.chat, self.place = club, club.rng, chat, club.channel
        self.champion = club.guild.create_role("Champion")
        self._everyone = [club.person(name, locale=self.rng.choice(["en-US", "en-GB"])) for name in NAMES]
        self._everyone.append(club.person(manage_messages=True, manage_guild=True, manage_roles=True))
        self.truth, self._tried = Truth(club, chat), set()
        self.seen, self.tapped, self.ran = [], Counter(), Counter()

    @property
    def people(self):
        return [person.at(self.place) for person in self._everyone]

    def anyone(self):
        return self.rng.choice(self.people)

    async def step(self):
        match = self.club.match(self.place)
        if match is None and self.rng.random() < 0.3:
            return await (self.move() if self.place not in (self.club.channel, self.chat) else self.begin())
        if match and match.phase == "lobby" and self.rng.random() < 0.6:
            return await self.deal(match)
        deeds = {self.play: 40, self.tap: 12, self.explore: 10, self.stale: 8, self.command: 10}
        deeds |= {self.wait: 10, self.react: 3, self.chatter: 2, self.move: 2, self.delete: 1, self.start: 1}
        deeds |= {self.restart: 0.7, self.play_alone: 0.5, self.twice: 2, self.left_over: 6}
        deeds |= {self.take_offer: 10, self.challenge: 1.5, self.use_panel: 2, self.wait_alone: 1}
        deeds |= {self.open_more: 2, self.move_night: 0.7, self.next_morning: 0.3}
        return await self.rng.choices(list(deeds), list(deeds.values()))[0]()

    async def run(self, person, command):
        named = {"someone": self.anyone(), "here": self.club.channel, "champion": self.champion}
        chosen = {option: self.rng.choice(values) for option, values in COMMANDS[command].items()}
        self.ran[command] += 1
        return await person.run(command, **{k: named.get(v, v) for k, v in chosen.items() if v is not None})

    async def command(self):
        command = self.rng.choice([c for c in COMMANDS if c.startswith("uno ") or self.place != self.chat])
        person = self.anyone() if command.startswith("uno ") else self.people[-1]
        answer = await self.run(person, command)
        if command == "uno-night create":
            await self.gather("Sign up", self.club.public("Sign up", self.place), 6)
        for _ in range(self.rng.randint(0, 4)):
            answer = answer and await self.press(person, answer)
        if command == "uno-admin ban":
            await self.step()
            for banned in self._everyone:
                await self.club.inside(self.club.store.bans.lift(self.club.guild.id, banned.id))

    async def begin(self):
        await self.rng.choices([self.start, self.challenge, self.use_panel, self.wait_alone], [4, 1, 1, 1])[
            0
        ]()

    async def use_panel(self):
        """The one at home, if it is here."""
        for person in self.rng.sample(self.people, self.rng.randint(1, 3)):
            panel = self.club.public("How to play", self.place) or await person.run("uno help")
            if "Play" in panel.labels and self.rng.random() < 0.7:
                await self.use(person, panel, panel.button("Play"))
            else:
                await self.press(person, panel)

    async def challenge(self):
        one, friend = self.anyone(), self.anyone()
        if self.place == self.chat or self.rng.random() < 0.5:
            sent = await one.run("uno start", friend=friend)
        else:
            sent = one._answer(await one.actor.context_menu(self.place, MEMBER_MENU, friend.actor))
        if sent and "Accept" in sent.labels:
            await self.club.wait(self.rng.choice([0, 0, 0, 400]))
            for person in (friend, one)[: self.rng.randint(0, 2)]:
                await self.use(person, sent, sent.button(self.rng.choice(["Accept"] * 4 + sent.labels)))

    async def open_more(self):
        person = self.anyone()
        if (hand := person.hand) and "More" in hand.labels:
            answer = await self.use(person, hand, hand.button("More"))
            for _ in range(self.rng.randint(0, 2)):
                answer = await self.press(person, answer)

    async def move_night(self):
        organiser = self._everyone[-1]
        await organiser.run("uno-night create", starts_in=90, minutes=2, weekly=self.rng.random() < 0.5)
        if board := self.club.public("Move"):
            for person in self.rng.sample(self._everyone, 4):
                await self.use(person, board, board.button("sign-up"))
            for label in (*self.rng.sample(board.labels, 2), "Move"):
                await self.press(organiser, await self.use(organiser, board, board.button(label)))

    async def next_morning(self):
        await self._everyone[-1].run("uno-admin home")
        for _ in range(2):
            await self.play_alone("uno daily")
        self.truth.restarted()
        # The post comes at eight.
        await self.club.restart(down=DAY - self.club.backend.clock.now().timestamp() % DAY + 7.9 * 3600)
        await self.club.wait(600)
        await self.press(self.rng.choice(self._everyone), self.club.public("Yesterday"))

    async def wait_alone(self):
        host = self.anyone()
        await host.run("uno start")
        if lobby := self.club.public("Play while you wait", self.place):
            await self.use(host, lobby, lobby.button("Play while you wait"))
            await self.step()
            await self.gather("Join", lobby, 2)
            await self.press(host, host.latest)

    async def start(self):
        host = self.anyone()
        answer = await self.run(host, "uno start")
        if answer is None or "Start" not in answer.labels:
            return answer and await self.press(host, answer)
        await self.gather("Join", answer, 4)
        menus = await self.use(host, answer, answer.button(self.rng.choice(["Rules", "Rules", "Seats"])))
        if menus and "More" in menus.labels and self.rng.random() < 0.7:
            menus = await self.use(host, menus, menus.button("More"))
            for rule in self.rng.sample(HOUSE_RULES, 2):
                if any(option["label"] == rule for menu in menus.menus for option in menu["options"]):
                    menus = await host.choose(rule, menus)
        for _ in range(self.rng.randint(0, 5)):
            await self.press(host, menus)
        return None

    async def gather(self, label, shown, most):
        for person in self.rng.sample(self.people, self.rng.randint(0, most)) if shown else ():
            await self.use(person, shown, shown.button(label))

    async def deal(self, match):
        lobby = self.club.newest(lambda shown: "Start" in shown.labels, self.place)
        host = next((p for p in self.people if match.host and p.id == match.host.id), self.anyone())
        if lobby:
            label = "Start" if match.rules.seats(len(match.present)) else "Add computer"
            await self.use(host, lobby, lobby.button(label))
        else:
            await host.run("uno table")

    async def play(self):
        due = [(p, hand) for p in self.people if (hand := p.hand) and "Your turn" in hand]
        if not due:
            return await self.tap()
        self.seen.append(self.rng.choice(due))
        return await self.take_turn(*self.seen[-1])

    async def take_turn(self, person, hand):
        if len(hand.cards) == 2 and "UNO!" in hand.labels and self.rng.random() < 0.5:
            await self.use(person, hand, hand.button("UNO!"))
        moves = [button for button in hand.buttons if button.enabled and _kind(button) in _MOVES]
        plays = [button for button in moves if _kind(button) is not match_ids.Draw]
        await self.use(person, hand, self.rng.choice(plays or moves))

    async def play_alone(self, command=None):
        """Far enough, most times, to reach its end."""
        person = self.anyone()
        command = command or self.rng.choice(["uno solo", "uno daily", "ladder"])
        await (person.run("uno solo") if command == "ladder" else self.run(person, command))
        for _ in range(40):
            if (shown := person.latest).id != getattr(person.hand, "id", None):
                break
            await (self.take_turn(person, shown) if "Your turn" in shown else self.club.wait(4))
        await self.press(person, person.latest)

    async def tap(self):
        person = self.anyone()
        if recent := [shown for shown in person.sees() if _controls(shown)][-4:]:
            self.seen.append((person, self.rng.choice(recent)))
            await self.press(*self.seen[-1])

    async def explore(self):
        """Whatever in sight has been tried least."""
        recent = [(person, shown) for person in self.people for shown in person.sees()[-12:]]
        if offered := [(*where, control) for where in recent for control in _controls(where[1])]:
            await self.use(*min(offered, key=lambda each: self._staleness(each[2])))

    async def take_offer(self):
        """A button that nobody has tried, on any message however old. If it is kept current, it must work."""
        offered = [
            (person, shown, button)
            for person in self.people
            for shown in person.sees()
            for button in shown.buttons
            if button.enabled
            and button.custom_id != "link:"
            and _kind(button) not in _MOVES
            and (shown.id, button.custom_id) not in self._tried
        ]
        if offered:
            person, shown, button = self.rng.choice(offered)
            self._tried.add((shown.id, button.custom_id))
            # With pauses, the table may be a second behind.
            current = self.truth.is_kept_current(shown) and not self.club.settings.pace
            answer = await self.use(person, shown, button)
            assert not (current and answer and TOO_LATE.search(answer.text)), (shown, button, answer)

    async def stale(self):
        if self.seen:
            await self.press(*self.rng.choice(self.seen[-self.rng.choice([3, 30, 300]) :]))

    async def left_over(self):
        """The kind of control that has been tried least, as if it had stayed on a screen."""
        club, person = self.club, self.anyone()
        kind = min(KINDS, key=lambda kind: self.tapped[kind] + self.rng.random())
        match, night = club.match(self.place), await club.inside(club.store.nights.live_in(club.guild.id))
        now = dict.fromkeys(("match", "given_up"), match.id if match else 1) | {
            "turn": match.turn if match else 1
        }
        now |= {
            "night": self.rng.choice(night or [1]),
            "guild": club.guild.id,
            "owner": person.id,
            "member": self.anyone().id,
        }
        fields = inspect.type_info(kind).fields
        id_ = kind(*(now[f.name] if f.name in now else self.rng.choice(_values(f)) for f in fields))
        data = {"component_type": 2, "custom_id": str(id_)}
        if kind in _MENUS:
            data |= {"component_type": 3, "values": [self.rng.choice(_MENUS[kind])]}
        if kind is home_ids.MoveHome:
            data |= {"component_type": 8, "values": [str(club.channel.id)]}
        self.tapped[kind] += 1
        await person.send(await person.run("uno help"), data)

    async def twice(self):
        """As a thumb does when the first tap seems not to have worked."""
        person = self.anyone()
        if (shown := person.latest) and (controls := _controls(shown)):
            control = self.rng.choice(controls)
            await self.use(person, shown, control)
            await self.use(person, shown, control)

    async def press(self, person, shown):
        if shown and (controls := _controls(shown)):
            curious = self.rng.random() < 0.5
            control = min(controls, key=self._staleness) if curious else self.rng.choice(controls)
            return await self.use(person, shown, control)
        return None

    async def use(self, person, shown, control):
        self.tapped[_kind(control)] += 1
        if isinstance(control, dict):
            return await person.choose(self.rng.choice(control["options"])["label"], shown)
        answer = await person.send(shown, {"component_type": 2, "custom_id": control.custom_id})
        if person.result._interaction.response_kind == "modal":
            return await person.type_in(self.rng.choice(["0", "40", " 7 ", "-1", "many", "9pm", "20.30"]))
        return answer

    def _staleness(self, control):
        return self.tapped[_kind(control)] + self.rng.random()

    async def move(self):
        channels = self.club.backend.channels.values()
        threads = [ChannelHandle(self.club.env, self.club.guild, c) for c in channels if c.is_thread]
        in_play = [thread for thread in threads if self.club.match(thread)]
        self.place = self.rng.choice([self.club.channel, self.club.channel, self.chat, *in_play[-2:]])

    async def react(self):
        if self.place != self.chat and self.club.table_in(self.place):
            await self.anyone().react()

    async def wait(self):
        await self.club.wait(self.rng.choices([1, 2.5, 5, 25, 70, 1000], [4, 4, 4, 3, 3, 0.3])[0])

    async def chatter(self):
        await self.club.chat(self.rng.choice([1, 6, 12]), self.place)

    async def delete(self):
        if recent := self.anyone().sees()[-3:]:
            with contextlib.suppress(BackendError):
                self.club.backend.delete_message(self.place.id, self.rng.choice(recent).id)
            await self.club.env.settle()

    async def restart(self):
        self.truth.restarted()
        await self.club.restart(down=self.rng.choice([0, 30, 30, DAY, 20 * DAY]))


def _values(field):
    """What a field of an id may be: as `FIELDS` has it, or else by its type."""
    if field.name in FIELDS and not isinstance(field.type, inspect.LiteralType):
        return FIELDS[field.name]
    values = []
    for kind in field.type.types if isinstance(field.type, inspect.UnionType) else [field.type]:
        plain = {inspect.NoneType: [None], inspect.BoolType: [True, False], inspect.IntType: [1, 2]}
        values += kind.values if isinstance(kind, inspect.LiteralType) else plain.get(type(kind), ["x"])
    return values


def _controls(shown):
    """These people read only English, and follow no link."""
    menus = [menu for menu in shown.menus if "options" in menu and not menu["custom_id"].endswith("language")]
    return menus + [button for button in shown.buttons if button.enabled and button.custom_id != "link:"]


def _kind(control):
    return type(read_id(control["custom_id"] if isinstance(control, dict) else control.custom_id))
