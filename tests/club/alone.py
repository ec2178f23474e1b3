"""Playing a solo hand from what its one message shows."""

from tests.club.club import arranged
from tests.club.playing import is_on_turn, is_second_tap, take_turn


async def solo_table(club, person):
    (match,) = await club.inside(club.store.matches.solo_of(person.id, 0))
    return await club.inside(club.env.bot.tables.get(match))


async def arrange(club, person, hands, top, **position):
    await club.inside((await solo_table(club, person)).act(arranged, hands, top, **position))


async def deal_so(club, person, hands, top, **position):
    """As `arrange`, but as a deal that can be replayed. With a number on top, the person plays first."""
    await arrange(club, person, hands, top, dealer=len(hands) - 1, **position)


async def win_at_once(club, person):
    """Gives the last screen."""
    match = (await solo_table(club, person)).match
    await deal_so(club, person, ["R5", *(f"B{n} G{n}" for n in range(1, len(match.players)))], "R1")
    return await person.tap("R5")


async def lose_at_once(club, person, cards="G1"):
    """They are left with a red 6 and `cards`. Gives the last screen."""
    match = (await solo_table(club, person)).match
    others = (f"B{n} G{n}" for n in range(2, len(match.players)))
    await deal_so(club, person, [f"R5 R6 {cards}", "R7", *others], "R1")
    await person.tap("R5")
    await club.wait(3)
    return person.latest


async def _take_turn(person, shown, rng):
    """There is no reaction to call UNO with."""
    if len(shown.cards) == 2 and shown.playable:
        shown = await person.tap("uno", shown)
    await take_turn(person, shown, rng, forgetful=1)


async def play_alone(club, person, turn=None):
    """Until the hand is over. Gives its last screen."""
    for _ in range(1000):
        shown = person.latest
        if "draw" not in shown.actions:
            return shown
        if is_on_turn(shown):
            await (turn(person, shown) if turn else _take_turn(person, shown, club.rng))
        else:
            await club.wait(1)
    raise AssertionError(f"the hand did not end: {person.latest}")


def marked(shown):
    """The labels and ids of the green buttons, but for UNO!, which always is."""
    green = [part for part in shown.parts if part["type"] == 2 and part["style"] == 3]
    return [
        (part["label"], part["custom_id"]) for part in green if not part["custom_id"].startswith("uno:uno:")
    ]


async def follow_hint(person, shown):
    shown = await person.tap("hint", shown)
    if len(shown.cards) == 2 and shown.playable:
        shown = await person.tap("uno", shown)
    while True:
        ((_, custom_id),) = marked(shown)
        shown = await person.send(shown, {"component_type": 2, "custom_id": custom_id})
        if not is_second_tap(shown):
            return await person.club.wait(5)
