"""A server's home, and challenges that wait."""

from msgspec.structs import replace

from bot.engine.rules import Rules
from bot.storage.posts import Posted, PostLog
from bot.tables.lobby import Setup
from bot.tables.options import Options
from cogs.challenges.challenge import Challenge, Party, arrived
from cogs.challenges.queries import SavedChallenges
from tests.frozen.elsewhere import FAR_AHEAD

CHANNELS = ("home", "challenges", "empty")
ONE_HAND = Setup(Options(Rules(target=0, hand_size=5)))


async def fill(context, guild, channels, people):
    store, now, home = context.store, context.clock(), channels["home"]
    await store.settings.save_server(guild, replace(await store.settings.server(guild), home=home))
    await store.post_logs.save(guild, "home", PostLog({"panel": Posted(home + 1000, now)}))

    saved, channel = SavedChallenges(store.database), channels["challenges"]
    ann, bob, cat, _ = (Party(person.id, person.name) for person in people)
    made = {"waiting": (ann, bob), "also waiting": (bob, cat), "accepted late": (ann, cat)}
    for number, pair in enumerate(made.values(), 1):
        posts = PostLog({"challenge": Posted(channel + 1000 + number, now, "0")})
        times = {"made": now - 600, "other_seen": now - 600, "expires": FAR_AHEAD}
        challenge = Challenge(
            number, guild, channel, False, False, "en", *pair, ONE_HAND, **times, posts=posts
        )
        await saved.write(None, challenge, context.moment())
    await saved.act(len(made), arrived, cat)
    held = {"challenges": {name: number for number, name in enumerate(made, 1)}}
    return held | {"read": await read(store, guild, held)}


async def read(store, guild, held):
    settings, saved = await store.settings.server(guild), SavedChallenges(store.database)
    challenges = [await saved.current(number) for number in held["challenges"].values()]
    return {
        "home": [settings.home, settings.morning_post, settings.home_language],
        "panel": (await store.post_logs.load(guild, "home")).posted["panel"].id,
        "challenges": [
            f"{each.challenger.name} to {each.friend.name}, for {each.awaited.name} until {each.expires}, "
            f"{each.setup.options.rules.hand_size} cards, message {each.posts.posted['challenge'].id}"
            for each in challenges
        ],
    }
