"""The messages with which a UNO night fetches its players."""

from collections.abc import Iterable, Sequence

from bot.art import podium_picture
from bot.delivery.screen import Screen
from bot.storage import NightPlace
from bot.ui.components import BLURPLE, button, small, summons
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from cogs.match import MyHand
from cogs.nights.rules.night import FEWEST, Entrant, Night, NightTable
from cogs.nights.screens.night import ENDINGS, leave_button, sign_up_button, standings_button

MOST_MENTIONED = 50  # in one message, whose 2,000 characters would not hold a hundred
_MOST_NAMED = 8
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def reminder(fmt: Formatter, night: Night, people: Sequence[Entrant]) -> Screen:
    words = fmt.say("The UNO night starts soon, at {time}.", time=f"<t:{round(night.deadline)}:t>")
    fetched = [entrant.id for entrant in people]
    return summons(
        f"🌙 {words}\n{_mentions(fetched)}", fetched, sign_up_button(fmt, night), leave_button(fmt, night)
    )


def thread_name(fmt: Formatter, table: NightTable) -> str:
    return fmt.say("UNO · Round {round} · Table {number}", round=table.round, number=table.number)


def call(fmt: Formatter, night: Night, table: NightTable, people: Sequence[Entrant]) -> Screen:
    """Only a mention adds someone to the thread, so it goes to those with pings off too."""
    fetched = [entrant.id for entrant in people]
    words = fmt.say(
        "This is your table for round {round} of {rounds}. The deal is in half a minute. "
        "Tap **My hand**, and your cards will appear here.",
        round=table.round,
        rounds=night.rounds,
    )
    back = small(fmt.say("The night’s board is in {channel}.", channel=f"<#{night.channel}>"))
    hand = button(fmt.say("My hand"), MyHand(table.match), BLURPLE)
    return summons(f"{_mentions(fetched)}\n{words}\n{back}", fetched, hand)


def called_off(fmt: Formatter, night: Night, fetched: Sequence[int]) -> Screen:
    lines = [fmt.say(ENDINGS[night.ending], fewest=FEWEST), _mentions(fetched)]
    if fetched:
        lines.append(small(fmt.say("You can still open a match with `/uno start`.")))
    return summons("\n".join(filter(None, lines)), fetched)


def result(fmt: Formatter, night: Night, places: Sequence[NightPlace], fetched: Sequence[int]) -> Screen:
    company = Names(fmt, {place.id: place.name for place in places[:_MOST_NAMED]})
    count = sum(place.place == 1 for place in places)
    if count > _MOST_NAMED:
        winners, fetched = [fmt.plural("{n} player", "{n} players", count)], ()
    else:
        winners = [company.name(place.id, 20) for place in places[:count]]
    won = fmt.plural("{names} wins the night!", "{names} win the night!", count, names=fmt.listed(winners))
    lines = [f"## 🏆 {won}"] + [
        f"{_MEDALS[place.place]} {company.name(place.id, 20)} · **{place.points}** ({place.match_points})"
        for place in places[:_MOST_NAMED]
        if place.place in _MEDALS
    ]
    if len(places) > count and places[count].points == places[0].points:
        lines.append(small(fmt.say("Match points, in brackets, broke the tie.")))
    if not any(table.state == "done" and table.round == night.rounds for table in night.tables):
        lines.append(small(fmt.say("It ended early, as the next round could not be played.")))
    if fetched:
        lines.append(fmt.say("Well played, {names}!", names=fmt.listed(f"<@{person}>" for person in fetched)))
    return summons("\n".join(lines), fetched, standings_button(fmt, night))


def podium(fmt: Formatter, places: Sequence[NightPlace]) -> bytes:
    """Drawing blocks, so call this off the event loop."""
    company = Names(fmt, {place.id: place.name for place in places})
    entries = [
        (place.place, company.label(place.id, 16), place.points) for place in places if place.place in _MEDALS
    ]
    return podium_picture(fmt.say("UNO night"), entries)


def _mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)
