"""The lists of the history, and the hands of one match or race."""

from collections.abc import Mapping
from functools import partial

from bot.delivery.screen import Screen
from bot.storage import (
    RACE_TARGET,
    Board,
    HandReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
)
from bot.ui import links, rule_words
from bot.ui.components import SLATE, Item, beside, button, divider, menu, option, panel, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from bot.ui.paging import page_buttons, page_number
from cogs.match import how_ended
from cogs.standings import ids
from cogs.standings.screens.boards import kind_of_match, options_of, race_outcome, ranked

LISTED, HANDS_LISTED = 5, 6
_MOST_NAMED = 4


def listing(
    fmt: Formatter, titles: Mapping[str, str], chosen: str, shown: Page[Item | None], empty: str
) -> Screen:
    """One of the lists that have these `titles`. They and `empty` are still to be translated."""
    lists = [option(fmt.say(title), name, chosen=name == chosen) for name, title in titles.items()]
    return panel(
        SLATE,
        text("### " + fmt.say(titles[chosen])),
        *[part for entry in shown.items for part in (entry, divider())],
        None if shown.items else text(fmt.say(empty)),
        text(page_number(fmt, shown)),
        menu(links.OpenHistory(), fmt.say(titles[chosen]), lists),
        row(*page_buttons(fmt, shown, partial(links.OpenHistory, chosen))),
    )


def matches(fmt: Formatter, shown: Page[MatchSummary]) -> Page[Item | None]:
    entries = tuple(
        beside(
            text(_outcome(fmt, past), _players(fmt, past), _facts(fmt, past)),
            button(fmt.say("Hands"), ids.PastMatch(past.id, shown.page, 0)),
        )
        for past in shown.items
    )
    return Page(entries, shown.page, shown.pages, shown.total)


def races(fmt: Formatter, shown: Page[RaceReport]) -> Page[Item | None]:
    entries = tuple(
        beside(text(*_race(fmt, past)), button(fmt.say("Hands"), ids.PastRace(past.number, shown.page, 0)))
        for past in shown.items
    )
    return Page(entries, shown.page, shown.pages, shown.total)


def match(fmt: Formatter, past: MatchSummary, hands: Page[HandReport], came_from: int) -> Screen:
    """`came_from` is the page of the list that Back returns to."""
    digits = max(len(str(place.total)) for place in past.places)
    return panel(
        SLATE,
        text(
            _outcome(fmt, past),
            _facts(fmt, past, all_rules=True),
            *(_place(fmt, past, p, digits) for p in past.places),
        ),
        divider() if hands.items else None,
        text(*(line for hand in hands.items for line in _hand(fmt, past, hand)), page_number(fmt, hands)),
        menu(
            ids.PastHand(past.id, -1, came_from),
            fmt.say("Open a hand"),
            (option(fmt.say("Hand {number}", number=hand.number), hand.number) for hand in hands.items),
        ),
        row(*page_buttons(fmt, hands, partial(ids.PastMatch, past.id, came_from))),
        row(
            button(fmt.say("Back"), links.OpenHistory("matches", came_from)),
            button(fmt.say("Hands as a file"), links.HandsFile(past.id)) if hands.items else None,
        ),
    )


def race(fmt: Formatter, past: RaceReport, final: Board, hands: Page[HandReport], came_from: int) -> Screen:
    return panel(
        SLATE,
        text(*_race(fmt, past), *ranked(fmt, "race", final)),
        divider() if hands.items else None,
        text(*_credits(fmt, final, hands), page_number(fmt, hands)),
        row(
            button(fmt.say("Back"), links.OpenHistory("races", came_from)),
            *page_buttons(fmt, hands, partial(ids.PastRace, past.number, came_from)),
        ),
    )


def names_in(fmt: Formatter, past: MatchSummary, hand: HandReport) -> Names:
    """Everyone in the match, so that a name is the same in each of its hands."""
    return Names(fmt, hand.names | {place.id: place.name for place in past.places})


def how_won(fmt: Formatter, past: MatchSummary, hand: HandReport, named: Names) -> str:
    name = named.name(hand.winner, 12)
    if hand.forfeit:
        line = fmt.say("**Hand {number}:** {name} won by forfeit", number=hand.number, name=name)
    elif hand.time_called:
        line = fmt.say(
            "**Hand {number}:** {name} won it with the fewest points in hand", number=hand.number, name=name
        )
    else:
        line = fmt.say("**Hand {number}:** {name} won", number=hand.number, name=name)
    return line if past.mode == "elimination" or not hand.points else f"{line} · +{hand.points}"


def best_first(past: MatchSummary, hand: HandReport) -> list[int]:
    return sorted(hand.totals, key=hand.totals.__getitem__, reverse=past.mode != "elimination")


def how_counted(fmt: Formatter, past: MatchSummary, hand: HandReport, named: Names) -> list[str]:
    """Why the standings have another figure for this hand than the table had."""
    lines = []
    earned = max(hand.credits.values(), default=0) + max(hand.practice.values(), default=0)
    if hand.left and earned > hand.points:
        lines.append(fmt.say("{points} in the standings, which count a leaver’s cards too", points=earned))
    if options_of(past).rules.cards.credit_cap and 0 < earned < hand.points:
        lines.append(fmt.say("{points} in the standings", points=earned))
    lines += [
        fmt.say("The guard let {points} count for {name}", points=points, name=named.name(person, 12))
        for person, points in hand.capped.items()
    ]
    return list(map(small, lines))


def _some(items: list[str]) -> str:
    return small(" · ".join(items[:_MOST_NAMED] + ["…"] * (len(items) > _MOST_NAMED)))


def _players(fmt: Formatter, past: MatchSummary) -> str:
    named = Names.of(fmt, past.places)
    return _some([named.name(place.id, 12) for place in past.places])


def _outcome(fmt: Formatter, past: MatchSummary) -> str:
    named = Names.of(fmt, past.places)
    names = [named.name(place.id, 16) for place in past.places if place.champion]
    if not names and past.finished:
        return f"**{fmt.say('Match over')}**"
    if not names:
        return f"**{fmt.say('Match aborted') if past.aborted else fmt.say('Match stopped')}**"
    won = fmt.plural("{names} won the match", "{names} won the match", len(names), names=fmt.listed(names))
    return fmt.sign("🏆", f"**{won}**")


def _facts(fmt: Formatter, past: MatchSummary, *, all_rules: bool = False) -> str:
    options = options_of(past)
    kind = rule_words.summary(fmt, options) if all_rules else kind_of_match(fmt, options)
    if past.hand_count and past.hand_count != options.hand_limit:
        kind += " · " + fmt.plural("{n} hand played", "{n} hands played", past.hand_count)
    lines = [kind, f"<t:{round(past.ended or past.started)}:f>"]
    if past.claimed:
        lines.append(fmt.say("Claimed while the opponents were away; the hand in play was not scored"))
    if past.guarded:
        lines.append(fmt.say("The guard left it unrated"))
    return "\n".join(map(small, lines))


def _place(fmt: Formatter, past: MatchSummary, place: PlaceReport, digits: int) -> str:
    rank = f"`{place.rank:>{len(str(len(past.places)))}}.`"
    name = Names.of(fmt, past.places).name(place.id, 16)
    score = f" {fmt.progress(place.total, 0, digits)}" if any(p.total for p in past.places) else ""
    line = name if past.aborted else f"{rank}{score} {name}"
    remarks = [ending] if (ending := how_ended(fmt, place)) else []
    if place.rating_before is not None and place.rating_after is not None:
        remarks.append(fmt.say("rating {rating}", rating=f"{place.rating_after - place.rating_before:+}"))
    if place.withheld:
        remarks.append(fmt.say("cut by the guard"))
    return f"{line}\n{small(' · '.join(remarks))}" if remarks else line


def _hand(fmt: Formatter, past: MatchSummary, hand: HandReport) -> list[str]:
    named = names_in(fmt, past, hand)
    totals = [f"{named.name(player, 10)} {hand.totals[player]}" for player in best_first(past, hand)]
    standing = _some(totals) if any(hand.totals.values()) else ""
    return [how_won(fmt, past, hand, named), standing, *how_counted(fmt, past, hand, named)]


def _race(fmt: Formatter, past: RaceReport) -> list[str]:
    hands = fmt.plural("{n} scoring hand", "{n} scoring hands", past.hand_count)
    return [race_outcome(fmt, past), small(hands), small(f"{_day(past.started)} – {_day(past.ended)}")]


def _credits(fmt: Formatter, final: Board, hands: Page[HandReport]) -> list[str]:
    scorers = {person: hand.names[person] for hand in hands.items for person in hand.race_points}
    named = Names(fmt, scorers | {entry.id: entry.name for entry in final.items})
    return [
        f"{_day(hand.at)} {named.name(person, 10)} **+{hand.capped.get(person, hand.credits[person])}** "
        f"({points}/{RACE_TARGET})" + (f" · {fmt.say('cut by the guard')}" if person in hand.capped else "")
        for hand in hands.items
        for person, points in hand.race_points.items()
    ]


def _day(at: float) -> str:
    return f"<t:{round(at)}:d>"
