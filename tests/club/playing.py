"""People who play on from what their own hand message shows."""


def is_on_turn(hand):
    return "Your turn" in hand or "## 👉" in hand


def is_second_tap(hand):
    return "back" in hand.actions and "draw" not in hand.actions and "pass" not in hand.actions


def on_turn(people):
    for person in people:
        if (hand := person.hand) and is_on_turn(hand):
            return person, hand
    return None, None


async def take_turn(person, hand, rng, forgetful=0):
    """A move, with any call of UNO and second tap. Gives the card played, if one was."""
    if "Which colour?" in hand or "colour" in hand.actions:
        await person.tap(hand.labels[0], hand)
        return None
    if "challenge" in hand.actions and rng.random() < 0.4:
        await person.tap("challenge", hand)
        return None
    if not hand.playable:
        await person.tap("pass" if "pass" in hand.actions else "draw", hand)
        return None
    card = rng.choice(hand.playable)
    if "UNO!" in hand.labels and hand.button("UNO!").colour == "green" and rng.random() >= forgetful:
        await (person.react() if rng.random() < 0.5 else person.tap("UNO!", hand))
    step = await person.tap(card, hand)
    if step and is_second_tap(step):
        assert card[0] == "W" or (card[1] == "7" and "Swap hands" in step), "a coloured card takes one tap"
        await person.tap(rng.choice([b.label for b in step.buttons if ":play:" in b.custom_id]), step)
    return card


async def play_out(club, people, *, after_turn=None):
    """Until the match is over. Gives its last message."""
    channel = people[0].channel
    for _ in range(5000):
        person, hand = on_turn(people)
        if person:
            card = await take_turn(person, hand, club.rng)
            if after_turn:
                await after_turn(person, card)
        elif result := club.public("Rematch", channel):
            return result
        else:
            await club.wait(4)
    raise AssertionError(f"the match did not end: {club.table_in(channel)}")
