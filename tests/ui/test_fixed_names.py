"""A match as an outside program plays it: on plain SimCord, with nothing of ours but the public names."""

import simcord
from simcord.components import walk_components

from bot.client import create_bot
from bot.config import load


def parts(message, kind):
    return [
        part for part in walk_components([c.to_dict() for c in message.components]) if part["type"] == kind
    ]


def newest(channel, viewer, *labels):
    for message in reversed(channel.history(viewer=viewer)):
        if any(button["label"].split()[0] in labels for button in parts(message, 2)):
            return message
    return None


async def test_a_hand_against_a_computer(tmp_path):
    settings = load({"DATABASE_URL": f"sqlite:///{tmp_path}/uno.db", "PACE": "0"})
    async with simcord.run(create_bot(settings), settle_timeout=10) as env:
        guild = env.create_guild()
        channel, ann = guild.create_text_channel("uno"), guild.add_member(env.create_user("ann"))
        await ann.slash(channel, "uno start", target=0, computers=1)
        await ann.click(newest(channel, ann, "Start"), label="Start")
        for _ in range(500):
            if newest(channel, ann, "Rematch"):
                break
            await ann.click(newest(channel, ann, "Draw", "Back"), label="UNO!")
            hand = newest(channel, ann, "Draw", "Back")
            first = next(button for button in parts(hand, 2) if not button.get("disabled"))
            await ann.click(hand, custom_id=first["custom_id"])
        assert "wins the match" in "".join(
            part["content"] for part in parts(newest(channel, ann, "Rematch"), 10)
        )
