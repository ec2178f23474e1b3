"""What a phone of 360 by 740 shows of the table and the hand, measured in Chromium."""

import pytest

from bot.demo import open_demo
from bot.engine.decks import DECKS
from bot.storage import Preferences
from bot.tables.dealing import ended
from bot.tables.view import seen_by
from tests.club.club import Club
from tests.club.playing import on_turn, take_turn
from tests.demo.browser import CHROMIUM, MESSAGES, open_browser

pytestmark = [pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"), pytest.mark.slow]

# What is left of 740 pixels between a channel's title and its text box.
ON_SCREEN = 630
BOX = "element => { const box = element.getBoundingClientRect(); return [box.top, box.bottom]; }"


async def edges(demo, browser, shown, inside=None):
    await demo.refresh()
    await browser.page.wait_for_timeout(700)
    await browser.ready()
    message = browser.page.locator(f"{MESSAGES}[data-message-id='{shown.id}']")
    return await (message.get_by_text(inside) if inside else message).evaluate(BOX)


@pytest.mark.parametrize("deck", DECKS)
async def test_the_table_and_a_hand_of_seven_share_one_screen(tmp_path, deck):
    """From the top of the table's box to the end of the hand, at each of a dozen turns."""
    async with (
        open_demo(tmp_path / "demo.db") as demo,
        demo.held(),
        open_browser(demo.url, width=360, height=740, timeout=60) as browser,
    ):
        club = Club.in_demo(demo, "en-US")
        fox, *_ = people = await club.start(club.members, deck=deck)
        heights = []
        for _ in range(12):
            await club.wait(1.1)
            if fox.hand and len(seen_by(club.match(), fox.id).deal.seen.cards) <= 7:
                _, bottom = await edges(demo, browser, fox.hand)
                table = browser.page.locator(f"{MESSAGES}[data-message-id='{club.table.id}']")
                top, _ = await table.locator(".component-container").evaluate(BOX)
                heights.append(round(bottom - top))
            await take_turn(*on_turn(people), club.rng)
        assert len(heights) >= 2 and max(heights) <= ON_SCREEN, heights


# The deck, the rules, the card that is played, and the seven that must answer it.
THREATS = {
    "stack": ("standard", ("Party rules",), "RD", "GD G2 B3 B4 YS Y7 W"),
    "flip": ("flip", ("Party rules",), "RD1", "GD1 G2 B3 B4 Y5 Y7 R2"),
    "no mercy": ("no_mercy", (), "W6", "W10 G2 B3 B4 YS Y7 RR"),
}


@pytest.mark.parametrize("threat", THREATS)
async def test_they_also_share_it_when_the_hand_can_stack(tmp_path, threat):
    """With a challenge to explain as well, they do not."""
    deck, rules, card, held = THREATS[threat]
    async with (
        open_demo(tmp_path / "demo.db") as demo,
        demo.held(),
        open_browser(demo.url, width=360, height=740, timeout=60) as browser,
    ):
        club = Club.in_demo(demo, "en-US")
        fox, *others = club.members
        await club.start([others[0], fox, *others[1:]], deck=deck, choose=rules)
        cards = DECKS[deck]["light"]
        whole = {cards.up(each): each for each in cards.cards}
        seat = club.match().dealt.seat(club.match().find(fox.id).key)
        hands = [held, "R8 Y8 G8", "R9 Y9 G9", f"{card} B6 G6 Y6"]
        hands = [" ".join(map(whole.get, hands[(n - seat) % 4].split())) for n in range(4)]
        await club.arrange(
            hands, whole["R5"], turn=(seat - 1) % 4, draw=" ".join(whole[f"Y{n}"] for n in (1, 2, 3))
        )
        await club.wait(1.1)
        player, _ = on_turn(others)
        await player.tap(card)
        if card[0] == "W":
            await player.tap("Blue")
        await club.wait(1.1)

        assert "Your turn" in fox.hand
        _, bottom = await edges(demo, browser, fox.hand)
        table = browser.page.locator(f"{MESSAGES}[data-message-id='{club.table.id}']")
        top, _ = await table.locator(".component-container").evaluate(BOX)
        assert bottom - top <= ON_SCREEN


@pytest.mark.parametrize("style", ["pictures", "plain"])
async def test_your_turn_and_the_top_card_stay_in_sight_with_any_number_of_cards(tmp_path, style):
    async with (
        open_demo(tmp_path / "demo.db") as demo,
        demo.held(),
        open_browser(demo.url, width=360, height=740, timeout=60) as browser,
    ):
        club = Club.in_demo(demo, "en-US")
        fox, otter = club.members[:2]
        if style == "plain":
            await club.inside(demo.env.bot.choices.members.save(fox.id, Preferences(plain=True)))
        for name, sides in DECKS.items():
            await club.start([fox, otter], deck=name)
            deck = sides["light"]
            # The cards with the longest names first.
            faces = {deck.up(card): card for card in deck.cards if deck.up(card)[0] in "RYW"}
            top = faces.pop("R1")
            longest = sorted(faces.values(), key=lambda card: card[1:2].isdigit() and card[0] != "W")
            other = next(card for card in deck.cards if card[0] == "B")
            for count in (10, 14, 18, 20, 24):
                await club.arrange([" ".join(longest[:count]), other], top, draw="")
                await club.wait(1.1)
                title, _ = await edges(demo, browser, fox.hand, "Your turn")
                _, bottom = await edges(demo, browser, fox.hand)
                assert "Red 1" in fox.hand.text.partition("Your turn\n")[2].splitlines()[0]
                assert bottom - title <= ON_SCREEN - 100, (name, count)
            await club.inside(club.live_table().act(lambda match, at: ended(match)))
