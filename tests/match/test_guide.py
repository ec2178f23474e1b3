"""`/uno rules`, How to play, and the menus behind Rules."""

import re

import pytest

from bot.engine.decks import DECKS
from bot.ui import links
from bot.ui.deck_words import DECK_WORDS
from tests.club.alone import solo_table
from tests.club.past import win


def offered(shown):
    return {option["label"] for menu in shown.menus for option in menu.get("options", ())}


async def how_to_play(person):
    return await person.tap("How to play", await person.run("uno help"))


@pytest.mark.parametrize(("deck", "name"), [("flip", "Flip deck"), ("no_mercy", "No Mercy deck")])
async def test_the_guide_describes_my_solo_hand_and_not_a_strangers_lobby(club, deck, name):
    ann, bob = club.people(2)
    await ann.run("uno solo", deck=deck)
    await club.wait(5)
    await bob.run("uno start")

    assert name in await ann.run("uno help") and name not in await bob.run("uno help")
    page = await how_to_play(ann)
    assert name in page and "Standard deck" not in page
    assert (await ann.tap("My hand", page)).cards
    rules = await ann.run("uno rules")
    assert "The rules of your solo hand" in rules and name in rules and "Penalty for advice" not in rules
    assert "Standard deck · To 500 points" in await ann.tap("The rules at this table", rules)


async def test_a_lobby_or_match_of_mine_comes_before_a_solo_hand_that_i_left_waiting(club):
    ann, bob = club.people(2)
    await ann.run("uno solo", deck="flip")
    await club.wait(600)
    await ann.run("uno start", deck="no_mercy")
    assert "No Mercy deck" in await ann.run("uno rules")
    await bob.tap("Join", club.lobby)
    await ann.tap("Start", club.lobby)
    assert "No Mercy deck" in await how_to_play(ann)


async def test_a_solo_hand_played_while_my_lobby_waits_is_the_one_described(club):
    ann = club.person()
    await ann.run("uno start")
    await club.wait(5)
    await ann.run("uno solo", deck="flip")
    assert "Flip deck" in await ann.run("uno rules")


async def test_the_guide_describes_my_match_in_another_channel_and_leads_there(club):
    thread, (ann, bob, cat) = club.thread(), club.people(3)
    await club.start([ann.at(thread), bob.at(thread)], deck="flip")
    await cat.run("uno start", deck="no_mercy")
    await club.restart()

    assert "Flip deck" in await ann.run("uno help")
    rules = await ann.run("uno rules")
    assert f"The rules of your match\n<#{thread.id}>\nFlip deck" in rules
    assert "No Mercy deck" in await ann.tap("The rules at this table", rules)
    page = await how_to_play(ann)
    assert "Flip deck" in page and f"<#{thread.id}>" in await ann.tap("Go to the table", page)
    await ann.tap("Join", club.lobby)
    assert "No Mercy deck ·" in await ann.run("uno rules")


async def test_the_guides_pages_offer_nothing_of_a_match_that_is_over(club):
    ann, bob = await club.start(2, target=0)
    cat = club.person()
    await cat.run("uno solo")
    await how_to_play(ann)
    await ann.run("uno rules")
    assert "The rules at this table" in (await cat.run("uno rules")).labels
    await win(club, [ann, bob], ann, "B1")
    assert ann.newest(lambda shown: "## How to play" in shown).labels == ["Play", "Solo", "Rules"]
    assert ann.newest(lambda shown: "The rules at this table" in shown) is None
    assert "your solo hand" in cat.latest and "The rules at this table" not in cat.latest.labels


async def test_with_no_hand_how_to_play_describes_what_play_would_lead_to(club):
    admin, ann = club.person(manage_guild=True), club.person()
    await admin.run("uno-admin settings")
    await admin.choose("Flip deck")
    page = await how_to_play(ann)
    assert "Flip deck" in page and "Flip deck ·" in await ann.tap("Rules", page)
    await admin.run("uno start", deck="no_mercy")
    assert "No Mercy deck" in await how_to_play(ann)


async def test_how_to_play_shows_cards_and_leads_to_a_game(club):
    ann = club.person()
    page = await how_to_play(ann)
    assert "[R8] the same colour" in page and "[RS] [GR] [BD] [W] [W4]" in page
    assert page.button("Play").custom_id == str(links.QuickPlay())
    assert "Wild +4:" in await ann.tap("Rules", page)
    assert (await ann.tap("Solo", page)).cards


@pytest.mark.parametrize("deck", DECKS)
async def test_a_decks_page_pictures_every_special_card_of_each_side(club, deck):
    page = await club.person().run("uno rules", deck=deck)
    assert page.private and DECK_WORDS[deck].name in page
    sides = re.split(r"\*\*\w+ side\*\*", page.text)[-len(DECKS[deck]) :]
    for words, side in zip(sides, DECKS[deck].values(), strict=True):
        pictured = [side.faces[card] for card in re.findall(r"\[(\w+)\]", words)]
        assert {face.colour for face in pictured} == {*side.colours, None}
        assert {(face.effect, face.draws) for face in pictured} == {
            (face.effect, face.draws) for face in side.faces.values()
        }


async def test_flips_page_says_what_each_wild_is_worth(club):
    page, worth = await club.person().run("uno rules", deck="flip"), DECKS["flip"]["light"].points
    assert f"A Wild is worth {worth(['W'])}, a Wild +2 is worth {worth(['W2'])}" in page
    assert f"a Wild Draw Colour {worth(['WC'])}" in page


async def test_one_decks_page_leads_to_the_others_and_to_a_hand_of_it(club):
    ann = club.person()
    page = await ann.tap("No Mercy deck", await ann.run("uno rules", deck="flip"))
    assert "Colour Roulette" in page and len(ann.sees()) == 1
    await ann.tap("Play solo", page)
    assert (await solo_table(club, ann)).match.rules.deck == "no_mercy"


async def test_rules_shows_three_menus_and_keeps_the_rest_behind_more(club):
    ann = club.person()
    await ann.run("uno start")
    first = await ann.tap("Rules", club.lobby)
    assert [menu["placeholder"] for menu in first.menus] == ["Pick a preset", "Deck", "Length"]
    more = await ann.tap("More", first)
    assert {"Pairs", "Official +4", "Jump-in", "Friendly", "3 cards each", "10 cards each"} <= offered(more)
    more = await ann.choose("5 cards each", more)
    assert "5 cards each" in club.lobby and "Jump-in" in offered(more)
    assert len((await ann.tap("Back", more)).menus) == 3


async def test_the_rules_name_the_new_house_rules_and_say_where_one_does_not_apply(club):
    admin = club.person(manage_guild=True)
    await admin.run("uno-admin settings")
    for choice in ("Several of a number", "Play on for places", "4 cards each"):
        await admin.choose(choice)
    rules = await admin.run("uno rules")
    assert "4 cards each" in rules and "go on with others of that number" in rules
    assert "does not apply" in rules and "second and third" not in rules

    assert "Several of a number · Play on for places · 4 cards each" in await admin.run("uno start", hands=1)
    rules = await admin.run("uno rules")
    assert "second and third" in rules and "does not apply" not in rules
