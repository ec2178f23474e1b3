"""The card pictures: uploaded once, replaced when the art changes, and never needed."""

import logging

import pytest

from bot.art import EMOJIS, ILLUSTRATIONS

HANDS = ["R5 G1 G2", "B1 B2 B5"]


def emojis(club):
    return sorted(emoji.name for emoji in club.backend.application_emojis.values())


def uploads(club):
    return sum(request.method == "POST" and "emojis" in request.path for request in club.env.http_requests)


@pytest.mark.slow
async def test_the_decks_are_uploaded_once_and_replace_an_older_edition_only(open_club):
    async with open_club(pictures=False) as club:
        assert emojis(club) == sorted(EMOJIS)
        for name in ("R5_abc123", "dark_P5_abc123", "party_parrot"):
            club.backend.create_application_emoji(name)
        await club.restart()
        ann, _ = await club.deal(HANDS, top="R9")
        await ann.tap("R5")
        assert uploads(club) == len(EMOJIS)
        assert emojis(club) == sorted(["party_parrot", *EMOJIS])
        assert "Top card: Red 5" in [part.get("description") for part in club.table.parts]


async def test_until_the_pictures_are_there_cards_are_unicode_and_words(club):
    club.env.inject_error("GET", "/applications/*/emojis", status=503)
    await club.restart()
    ann, _ = await club.deal(HANDS, top="R9")
    assert ann.hand.labels[:3] == ["Red 5", "Green 1", "Green 2"]
    await ann.tap("Red 5")
    assert "## ❤️ Red 5" in club.table
    await club.wait(60)
    assert ann.hand.cards == ["G1", "G2"]


async def test_a_picture_that_discord_will_not_store_is_shown_as_text(club, caplog):
    five = next(emoji for emoji in club.backend.application_emojis.values() if emoji.name.startswith("R5"))
    del club.backend.application_emojis[five.id]
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=50035, times=None)
    await club.restart()
    ann, _ = await club.deal(HANDS, top="R9")
    assert ann.hand.labels[:3] == ["Red 5", "1", "2"]
    assert uploads(club) == 1
    assert [r.levelno for r in caplog.records if "picture R5" in r.getMessage()] == [logging.WARNING]


async def test_play_goes_on_when_discord_calls_an_emoji_invalid(club):
    ann, bob = await club.deal(HANDS, top="R9")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035, message="Invalid emoji")
    assert (await ann.tap("R5")).labels[:2] == ["Green 1", "Green 2"]
    await bob.tap("Blue 5" if "Blue 5" in bob.hand.labels else "B5")
    await club.wait(600)
    assert club.env.bot.choices.formatter("en").large("R5", None)


async def test_an_upgrade_uploads_only_the_pictures_that_are_new(club):
    new = {each.emoji for each in ILLUSTRATIONS.values()}
    stored = club.backend.application_emojis
    for emoji in [emoji for emoji in stored.values() if emoji.name in new]:
        del stored[emoji.id]
    cards = set(stored)
    await club.restart()
    assert uploads(club) == len(new) and cards < set(stored) and emojis(club) == sorted(EMOJIS)


async def test_the_panel_has_a_picture_before_and_after_the_upload(club):
    ann = club.person()
    panel = await ann.run("uno help")
    assert "A fan of UNO cards" in [part.get("description") for part in panel.parts]
    assert not panel.message.attachments
    club.env.inject_error("GET", "/applications/*/emojis", status=503)
    await club.restart()
    assert "# ❤️ 🔶 🟩 🔵" in await ann.run("uno help")
