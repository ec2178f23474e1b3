"""Saved challenges and their limits, on each kind of database."""

from bot.clock import now
from bot.storage import Change
from bot.tables.lobby import Setup
from cogs.challenges.challenge import OPEN_FOR, Challenge, Party, ended
from cogs.challenges.queries import SavedChallenges
from tests.storage.playing import ANN, BOB, CAT, GUILD, snapshot


async def made(saved, key, challenger, friend):
    at, parties = now(), (Party(challenger, "One"), Party(friend, "Other"))
    challenge = Challenge(key, GUILD, 5, False, False, "en", *parties, Setup(), at, at + OPEN_FOR, at)
    await saved.write(None, challenge, saved.moment())
    return challenge


async def test_a_challenge_is_found_by_its_pair_until_it_is_declined(store):
    saved = SavedChallenges(store.database)
    challenge = await made(saved, 1, ANN, BOB)
    assert (await saved.open_between(BOB, ANN), await saved.open_between(ANN, CAT)) == (challenge, None)
    assert await saved.limit(ANN, BOB) is None

    await saved.act(1, ended, "declined")

    assert await saved.open_between(ANN, BOB) is None
    assert (await saved.limit(ANN, BOB)).why == "declined" and await saved.limit(BOB, ANN) is None


async def test_a_challenge_whose_match_exists_is_dealt_and_an_old_one_is_purged(store):
    saved = SavedChallenges(store.database)
    for key, friend in ((1, BOB), (2, CAT)):
        await made(saved, key, ANN, friend)
    await store.matches.commit(Change(snapshot(1, people=(ANN, BOB))))
    assert [(await saved.current(key)).ending for key in (1, 2)] == ["dealt", None]

    await store.privacy.purge(now() + 2 * OPEN_FOR)

    assert await saved.of_person(ANN) == []
