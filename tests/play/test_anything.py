"""Random commands, taps, reactions, leaves, time jumps and restarts, over random options.

SimCord refuses what Discord would, and the bot logs such a refusal as an error.
"""

import contextlib
import logging
import os

import pytest
from simcord import BackendError

from bot.tables import saving
from tests.play.playing import on_turn, take_turn

STEPS = 500
SLOW_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3)]
SEEDS = range(int(os.environ.get("UNO_TEST_SEEDS", "0"))) or [0, 1, *SLOW_SEEDS]
PLAIN = [
    "hand",
    "table",
    "leave",
    "stop",
    "pause",
    "rules",
    "help",
    "standings",
    "stats",
    "history",
    "preferences",
]
NAMES = ["Ann", "# @everyone", "[a](b) <@&1>", "محمد", "𝓕" * 32, "Fay"]


class Crowd:
    def __init__(self, club):
        self.club, self.rng = club, club.rng
        self.people = [club.person(name, locale=self.rng.choice(["en-US", "en-GB"])) for name in NAMES]
        self.people.append(club.person(manage_messages=True))
        self.seen = []

    async def step(self):
        match = self.club.match()
        if match is None and self.rng.random() < 0.5:
            return await self.start()
        if match and match.phase == "lobby" and self.rng.random() < 0.6:
            return await self.deal()
        deeds = {self.play: 40, self.tap: 20, self.stale: 10, self.command: 8, self.react: 4, self.wait: 10}
        deeds |= {self.accuse: 3, self.chat: 2, self.delete: 1, self.restart: 0.7, self.start: 1}
        return await self.rng.choices(list(deeds), list(deeds.values()))[0]()

    def anyone(self):
        return self.rng.choice(self.people)

    async def start(self):
        rng, host = self.rng, self.anyone()
        options = {
            "target": rng.choice([0, 1, 40, 150]),
            "mode": rng.choice(["classic", "pairs", "elimination"]),
        }
        options["deck"] = rng.choice(
            ["standard", "flip", "no_mercy" if options["mode"] == "classic" else "flip"]
        )
        answer = await host.run("uno start", computers=rng.choice([0, 0, 1, 2]), **options)
        if "Start" not in answer.labels:
            await self.press(host, answer)
            return
        for person in rng.sample(self.people, rng.randint(0, 4)):
            await person.tap("Join", answer)
        menus = await host.tap("Rules", answer)
        for _ in range(rng.randint(0, 5)):
            await self.pick(host, menus)

    async def deal(self):
        match, lobby = self.club.match(), self.club.lobby
        host = next(person for person in self.people if person.id == match.host.id)
        if lobby:
            await host.tap("Start" if match.rules.seats(len(match.present)) else "Add computer", lobby)
        else:
            await host.run("uno table")

    async def play(self):
        person, hand = on_turn(self.people)
        if person and self.club.table:
            self.seen.append((person, hand))
            await take_turn(person, hand, self.rng, forgetful=0.5)
        else:
            await self.tap()

    async def tap(self):
        person = self.anyone()
        if recent := [shown for shown in person.sees() if shown.buttons or shown.menus][-4:]:
            self.seen.append((person, self.rng.choice(recent)))
            await self.press(*self.seen[-1])

    async def stale(self):
        if self.seen:
            await self.press(*self.rng.choice(self.seen[-self.rng.choice([3, 30, 300]) :]))

    async def press(self, person, shown):
        enabled = [button for button in shown.buttons if button.enabled]
        if shown.menus and self.rng.random() < 0.5:
            await self.pick(person, shown)
        elif enabled:
            await person.send(shown, {"component_type": 2, "custom_id": self.rng.choice(enabled).custom_id})

    async def pick(self, person, shown):
        menu = self.rng.choice(shown.menus)
        # These people read only English, and know cards by their pictures.
        if not menu["custom_id"].startswith("uno:prefer"):
            await person.choose(self.rng.choice(menu["options"])["label"], shown)

    async def command(self):
        await self.anyone().run("uno " + self.rng.choice(PLAIN))

    async def accuse(self):
        await self.anyone().run("uno " + self.rng.choice(["kick", "advice", "advice"]), player=self.anyone())

    async def react(self):
        if self.club.table:
            await self.anyone().react()

    async def wait(self):
        await self.club.wait(self.rng.choices([1, 2.5, 5, 25, 70, 1000], [4, 4, 4, 3, 3, 0.3])[0])

    async def chat(self):
        await self.club.chat(self.rng.choice([1, 6, 12]))

    async def delete(self):
        if recent := self.anyone().sees()[-3:]:
            with contextlib.suppress(BackendError):
                self.club.backend.delete_message(self.club.channel.id, self.rng.choice(recent).id)
            await self.club.env.settle()

    async def restart(self):
        await self.club.restart(down=self.rng.choice([0, 30, 86400]))


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_that_people_do_breaks_a_match(open_club, caplog, seed):
    async with open_club(seed=seed, pace=seed % 2) as club:
        crowd, hands = Crowd(club), set()
        for step in range(4 * STEPS):
            # One long hand can take most of the steps.
            if step >= STEPS and len(hands) > 3:
                break
            await crowd.step()
            for snapshot in await club.store.matches.in_channel(club.channel.id):
                saved = saving.read(snapshot)
                assert saved.deal is None or saved.deal.hand.has_whole_deck()
                assert saved.phase != "over", "its last messages were not posted"
                if saved.live:
                    assert (saved.deal, saved.players) == (club.match().deal, club.match().players)
                    hands.add((saved.id, saved.deal and saved.deal.number))
            assert all(interaction.responded for interaction in club.interactions)
            assert [
                record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING
            ] == []
        assert len(hands) > 3

        for _ in range(100):
            if club.match():
                await club.wait(300)
        assert club.match() is None, "left alone, it neither ended nor paused"
