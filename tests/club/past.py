"""Quick ways to give a server a past, and to read the files that the bot sends."""

from tests.storage.playing import Match

WORTH_100 = "W W4"


async def win(club, people, winner, *others):
    """`winner` goes out at once. The other seats hold `others`, in order."""
    channel = people[0].channel
    match, others = club.match(channel), list(others)
    seat = match.deal.seat(match.find(winner.id).key)
    hands = [*others[:seat], "R5", *others[seat:]]
    await club.arrange(hands, "R9", channel=channel, turn=seat, scores=match.deal.hand.scores)
    await winner.tap("R5")


async def single_hand(club, people, winner, *others, **options):
    """A whole match. Gives its last message."""
    await club.start(people, target=0, **options)
    await win(club, people, winner, *others)
    return club.public("Rematch", people[0].channel)


async def stored_wins(club, credits, guild=None, channel=None):
    """A finished match for each id, won with those points, written straight to the database."""

    async def write():
        now = club.env.bot.tables.context.clock()
        for person, credit in credits.items():
            match = Match(
                club.store, person, 999, guild=(guild or club.guild).id, channel=channel and channel.id
            )
            await match.win(person, credit, at=now)
            await match.end(at=now)

    await club.inside(write())


async def board(person, name):
    return await person.choose(name, await person.run("uno standings"))


async def hands_file(person):
    """The message with the hands of the latest match."""
    return await person.tap("Hands as a file", await person.tap("Hands", await person.run("uno history")))


def attached(club, shown, index=0):
    """The name and bytes of one of a message's files."""
    file = shown.message.attachments[index]
    return file["filename"], club.backend.cdn.get(file["url"])
