"""Past matches and races, and the hands of each."""

from functools import partial
from typing import Any

from bot.storage import RACE_TARGET, Board, HandReport, MatchSummary, Page, PlaceReport, RaceReport
from bot.ui import ids
from bot.ui.components import (
    SLATE,
    Item,
    Screen,
    beside,
    button,
    divider,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.ui.formatter import Formatter
from bot.ui.screens.paging import page_buttons, page_number
from bot.ui.screens.results import how_ended, shared_place
from bot.ui.screens.standings import entrant, kind_of_match, race_outcome, ranked

LISTED, HANDS_LISTED = 5, 8
_MOST_NAMED = 4


def matches(fmt: Formatter, shown: Page[MatchSummary]) -> Screen:
    entries = [
        _opening(
            fmt,
            text(_outcome(fmt, past), _some([_name(fmt, p, 12) for p in past.places]), _facts(fmt, past)),
            ids.PastMatch(past.id, shown.page, 0),
        )
        for past in shown.items
    ]
    return _listing(fmt, "matches", shown, entries, fmt.say("No match has ended on this server yet."))


def races(fmt: Formatter, shown: Page[RaceReport]) -> Screen:
    entries = [
        _opening(fmt, text(*_race(fmt, past)), ids.PastRace(past.number, shown.page, 0))
        for past in shown.items
    ]
    return _listing(fmt, "races", shown, entries, fmt.say("No race has ended on this server yet."))


def match(fmt: Formatter, past: MatchSummary, hands: Page[HandReport], came_from: int) -> Screen:
    """`came_from` is the page of the list that Back returns to."""
    digits = max(len(str(place.total)) for place in past.places)
    return panel(
        SLATE,
        text(_outcome(fmt, past), _facts(fmt, past), *(_place(fmt, past, p, digits) for p in past.places)),
        divider() if hands.items else None,
        text(*(line for hand in hands.items for line in _hand(fmt, past, hand)), page_number(fmt, hands)),
        row(*page_buttons(fmt, hands, partial(ids.PastMatch, past.id, came_from))),
        row(
            button(fmt.say("Back"), ids.OpenHistory("matches", came_from)),
            button(fmt.say("Hands as a file"), ids.HandsFile(past.id)) if hands.items else None,
        ),
    )


def race(fmt: Formatter, past: RaceReport, final: Board, hands: Page[HandReport], came_from: int) -> Screen:
    return panel(
        SLATE,
        text(*_race(fmt, past), *ranked(fmt, "race", final)),
        divider(),
        text(*(line for hand in hands.items for line in _credits(fmt, hand)), page_number(fmt, hands)),
        row(
            button(fmt.say("Back"), ids.OpenHistory("races", came_from)),
            *page_buttons(fmt, hands, partial(ids.PastRace, past.number, came_from)),
        ),
    )


def _listing(fmt: Formatter, chosen: str, shown: Page[Any], entries: list[Item | None], empty: str) -> Screen:
    named = {"matches": fmt.say("Recent matches"), "races": fmt.say("Past races")}
    lists = [option(label, name, chosen=name == chosen) for name, label in named.items()]
    return panel(
        SLATE,
        text("### " + named[chosen]),
        *[part for entry in entries for part in (entry, divider())],
        None if entries else text(empty),
        text(page_number(fmt, shown)),
        menu(ids.OpenHistory(), named[chosen], lists),
        row(*page_buttons(fmt, shown, partial(ids.OpenHistory, chosen))),
    )


def _opening(fmt: Formatter, words: Item | None, id_: ids.Id) -> Item | None:
    return beside(words, button(fmt.say("Hands"), id_))


def _name(fmt: Formatter, place: PlaceReport, longest: int) -> str:
    return entrant(fmt, place.name, place.computer, longest)


def _some(items: list[str]) -> str:
    return small(" · ".join(items[:_MOST_NAMED] + ["…"] * (len(items) > _MOST_NAMED)))


def _outcome(fmt: Formatter, past: MatchSummary) -> str:
    names = [_name(fmt, place, 16) for place in past.places if place.champion]
    if not names:
        return f"**{fmt.say('Match stopped')}**"
    won = fmt.plural("{names} won the match", "{names} won the match", len(names), names=fmt.listed(names))
    return fmt.sign("🏆", f"**{won}**")


def _facts(fmt: Formatter, past: MatchSummary) -> str:
    hands = fmt.plural("{n} hand played", "{n} hands played", past.hand_count)
    when = f"<t:{round(past.ended or past.started)}:f>"
    return small(f"{kind_of_match(fmt, past.mode, past.target)} · {hands}") + "\n" + small(when)


def _place(fmt: Formatter, past: MatchSummary, place: PlaceReport, digits: int) -> str:
    rank = f"`{shared_place(past.places, place):>{len(str(len(past.places)))}}.`"
    line = f"{rank} {fmt.progress(place.total, 0, digits)} {_name(fmt, place, 12)}"
    if remark := how_ended(fmt, place):
        line += f" · {remark}"
    if place.rating_before is None or place.rating_after is None:
        return line
    return f"{line} · " + fmt.say("rating {rating}", rating=f"{place.rating_after - place.rating_before:+}")


def _hand(fmt: Formatter, past: MatchSummary, hand: HandReport) -> list[str]:
    elimination = past.mode == "elimination"
    name = fmt.name(hand.names[hand.winner], 12)
    if hand.forfeit:
        line = fmt.say("**Hand {number}:** {name} won by forfeit", number=hand.number, name=name)
    elif elimination:
        line = fmt.say("**Hand {number}:** {name} won", number=hand.number, name=name)
    else:
        line = fmt.say("**Hand {number}:** {name} went out", number=hand.number, name=name)
    order = sorted(hand.totals, key=hand.totals.__getitem__, reverse=not elimination)
    totals = [f"{fmt.name(hand.names[player], 10)} {hand.totals[player]}" for player in order]
    return [line if elimination else f"{line} · +{hand.points}", _some(totals)]


def _race(fmt: Formatter, past: RaceReport) -> list[str]:
    hands = fmt.plural("{n} scoring hand", "{n} scoring hands", past.hand_count)
    return [race_outcome(fmt, past), small(hands), small(f"{_day(past.started)} – {_day(past.ended)}")]


def _credits(fmt: Formatter, hand: HandReport) -> list[str]:
    return [
        f"{_day(hand.at)} {fmt.name(hand.names[person], 10)} **+{points}** "
        f"({hand.race_points[person]}/{RACE_TARGET})"
        for person, points in hand.credits.items()
    ]


def _day(at: float) -> str:
    return f"<t:{round(at)}:d>"
