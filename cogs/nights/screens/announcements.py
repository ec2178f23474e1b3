"""The public messages with which a night fetches people. Each is a classic one, so that it can notify."""

from collections.abc import Iterable, Sequence

from bot.art import podium_picture
from bot.delivery.screen import Screen
from bot.storage import NightPlace
from bot.ui.components import BLURPLE, Item, button, small, summons
from bot.ui.formatter import Formatter, countdown
from bot.ui.namesakes import Names
from cogs.match import MyHand, stop_notifying_button
from cogs.nights.rules.night import Entrant, NewsKind, Night, NightTable
from cogs.nights.screens import board

MOST_MENTIONED = 50  # in one message, whose 2,000 characters would not hold a hundred
_MOST_NAMED = 8
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def pages_for(people: int) -> int:
    """How many messages it takes to mention so many."""
    return -(-people // MOST_MENTIONED)


def on_page(people: Sequence[int], page: int) -> Sequence[int]:
    return people[page * MOST_MENTIONED :][:MOST_MENTIONED]


def invitation(fmt: Formatter, night: Night, fetched: Sequence[int]) -> Screen:
    words = fmt.say("A UNO night is planned for {time}.", time=f"<t:{round(night.starts)}:F>")
    buttons = board.sign_up_button(fmt, night), stop_notifying_button(fmt)
    return _with_mentions([f"🌙 {words}", board.friendly(fmt, night)], fetched, *buttons)


def news(fmt: Formatter, night: Night, kind: NewsKind, fetched: Sequence[int]) -> Screen:
    """Once the night has begun it leads to the standings, as the board may be far above by then."""
    if night.round:
        words = fmt.say("The UNO night has begun.")
        return _with_mentions([f"🌙 {words}"], fetched, board.standings_button(fmt, night))
    time = f"<t:{round(night.deadline)}:t>"
    if kind == "moved":
        words = fmt.say("The UNO night has moved to {time}.", time=f"<t:{round(night.deadline)}:F>")
    elif kind == "in_an_hour":
        words = fmt.say("The UNO night starts {when}, at {time}.", when=countdown(night.deadline), time=time)
    else:
        words = fmt.say("The UNO night starts soon, at {time}.", time=time)
    buttons = board.sign_up_button(fmt, night), board.leave_button(fmt, night)
    return _with_mentions([f"🌙 {words}"], fetched, *buttons)


def thread_name(fmt: Formatter, table: NightTable) -> str:
    return fmt.say("UNO · Round {round} · Table {number}", round=table.round, number=table.number)


def call(fmt: Formatter, night: Night, table: NightTable, people: Sequence[Entrant]) -> Screen:
    """Only a mention adds someone to the thread, so it goes to those with pings off too."""
    words = fmt.say("The deal is half a minute after this message. Tap **My hand** to see your cards.")
    return _call(fmt, night, table, people, words, button(fmt.say("My hand"), MyHand(table.match), BLURPLE))


def closed_call(fmt: Formatter, night: Night, table: NightTable) -> Screen:
    if table.state == "done":
        words = fmt.say("Its match is over.")
    elif table.state == "failed":
        words = fmt.say("Its match could not be played.")
    else:
        words = board.ending(fmt, night)
    return _call(fmt, night, table, [entrant for entrant in night.at(table) if entrant.id > 0], words)


def called_off(fmt: Formatter, night: Night, fetched: Sequence[int]) -> Screen:
    """Those who have come for a night with too few can still have a match."""
    waiting = bool(fetched) and night.ending == "too_few"
    return _with_mentions([board.ending(fmt, night)], fetched, *[board.play_button(fmt)] * waiting)


def result(fmt: Formatter, night: Night, places: Sequence[NightPlace], fetched: Sequence[int]) -> Screen:
    names = Names(fmt, {place.id: place.name for place in places[:_MOST_NAMED]})
    count = sum(place.place == 1 for place in places)
    if count > _MOST_NAMED:
        winners, fetched = [fmt.plural("{n} player", "{n} players", count)], ()
    else:
        winners = [names.name(place.id, 20) for place in places[:count]]
    won = fmt.plural("{names} wins the night!", "{names} win the night!", count, names=fmt.listed(winners))
    lines = [f"## 🏆 {won}"] + [
        f"{_MEDALS[place.place]} {names.name(place.id, 20)} · **{place.points}** ({place.match_points})"
        for place in places[:_MOST_NAMED]
        if place.place in _MEDALS
    ]
    if len(places) > count and places[count].points == places[0].points:
        lines.append(small(fmt.say("Match points, in brackets, broke the tie.")))
    if not any(table.state == "done" and table.round == night.rounds for table in night.tables):
        lines.append(small(fmt.say("It ended early, as the next round could not be played.")))
    if not night.options.ranked:
        lines.append(board.friendly(fmt, night))
    if fetched:
        lines.append(fmt.say("Well played, {names}!", names=fmt.listed(f"<@{person}>" for person in fetched)))
    return summons("\n".join(lines), fetched, board.standings_button(fmt, night))


def podium(fmt: Formatter, places: Sequence[NightPlace]) -> bytes:
    """Drawing blocks, so call this off the event loop."""
    names = Names(fmt, {place.id: place.name for place in places})
    entries = [
        (place.place, names.label(place.id, 16), place.points) for place in places if place.place in _MEDALS
    ]
    return podium_picture(fmt.say("UNO night"), entries)


def _call(
    fmt: Formatter, night: Night, table: NightTable, people: Sequence[Entrant], words: str, *buttons: Item
) -> Screen:
    fetched = [entrant.id for entrant in people]
    where = fmt.say(
        "This is your table for round {round} of {rounds}.", round=table.round, rounds=night.rounds
    )
    back = small(fmt.say("The night’s board is in {channel}.", channel=f"<#{night.channel}>"))
    return summons(f"{_mentions(fetched)}\n{where} {words}\n{back}", fetched, *buttons)


def _with_mentions(lines: list[str], fetched: Sequence[int], *buttons: Item) -> Screen:
    return summons("\n".join(filter(None, [*lines, _mentions(fetched)])), fetched, *buttons)


def _mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)
