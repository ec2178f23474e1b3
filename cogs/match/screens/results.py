"""The record of a hand, and the end of a match."""

from bot.art import score_chart
from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import RACE_TARGET, HandReport, MatchReport, PlaceReport
from bot.tables.view import LineView, MatchView, RecordView
from bot.ui import links, rule_words
from bot.ui.components import GOLD, GREEN, SLATE, button, divider, panel, picture, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.names import tag
from cogs.match import ids

CHART = "scores.png"
_MOST_PICTURES = 36
_MOST_CHARTED = 10
_ENDINGS: dict[str | None, str] = {
    "forfeit": N_("The last opponent left."),
    "outlasted": N_("Everyone else was knocked out, or gone."),
    "time": N_("Time was up, and they held the fewest points."),
    "blocked": N_("Nobody could draw or would play, and they held the fewest points."),
}
_IN_THE_RACE = {False: N_("Server race: {name} +{points}"), True: N_("This chat’s race: {name} +{points}")}
_CAPPED = N_("The guard limits a day’s points from one opponent. All-time: +{points}")
_THROWN = N_("The guard limits a day’s points from hands that were given away. All-time: +{points}")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def record(fmt: Formatter, match: MatchView, record: RecordView, report: HandReport | None) -> Screen:
    def names(keys: tuple[int, ...]) -> str:
        return fmt.listed(fmt.player(match, match.player(key), 20) for key in keys)

    fmt = fmt.with_deck(match.rules.deck, record.side)
    elimination = match.rules.mode == "elimination"
    title = fmt.plural(
        "{names} wins hand {number}",
        "{names} win hand {number}",
        len(record.winners),
        names=names(record.winners),
        number=record.number,
    )
    counted = [line for line in record.shown if line.cards or line.left or line.knocked_out]
    pictures = _MOST_PICTURES if sum(len(line.cards) for line in counted) <= _MOST_PICTURES else 0
    staying = [line for line in record.shown if not line.left]
    staying.sort(key=lambda line: line.total, reverse=not elimination)
    digits = len(str(max(line.total for line in staying)))
    target = match.rules.target
    totals = [
        f"{fmt.progress(line.total, target, digits)} {fmt.who(match, match.player(line.player), 16)}"
        for line in staying
    ]
    aim, running = rule_words.aim(fmt, match.options), match.options.hand_limit != 1
    news = []
    if out := record.eliminated:
        news.append(
            fmt.plural("💥 **{names} is out.**", "💥 **{names} are out.**", len(out), names=names(out))
        )
    if record.duel:
        news.append("### ⚔️ " + fmt.say("Final duel: {names}", names=names(record.duel)))
    return panel(
        SLATE,
        text(
            f"### {title}" if elimination else f"### {title} · +{record.points}",
            _ending(fmt, match, record),
            *(_cards_left(fmt, match, line, pictures) for line in counted),
        ),
        divider() if running else None,
        text(small(fmt.say("Totals · {aim}", aim=aim)), *totals) if running else None,
        text(*news, *_credit(fmt, match, record, report)),
        row(button(fmt.say("Review"), links.Review(match.id, record.number))),
    )


def _ending(fmt: Formatter, match: MatchView, record: RecordView) -> str | None:
    if record.last_card:
        words = fmt.say("Last card: {card}", card=fmt.card(record.last_card))
        if record.last_drawn:
            key, count = record.last_drawn
            name = fmt.player(match, match.player(key), 16)
            words += " · " + fmt.plural("{name} drew {n} card", "{name} drew {n} cards", count, name=name)
        return small(words)
    return small(fmt.say(_ENDINGS[record.ending])) if record.ending in _ENDINGS else None


def _cards_left(fmt: Formatter, match: MatchView, line: LineView, pictures: int) -> str:
    name = fmt.player(match, match.player(line.player), 16)
    if line.knocked_out:
        return fmt.say("{name} was knocked out: **{points}**", name=name, points=line.points)
    if line.left and match.player(line.player).status == "removed":
        return fmt.say("{name} was removed, holding **{points}**", name=name, points=line.points)
    if line.left:
        return fmt.say("{name} left, holding **{points}**", name=name, points=line.points)
    return f"{name}: {fmt.cards(line.cards, pictures)} = **{line.points}**"


def _credit(fmt: Formatter, match: MatchView, record: RecordView, report: HandReport | None) -> list[str]:
    if record.uncounted and match.options.ranked:
        return [small(fmt.say("It counts for no standings, as two people have yet to play."))]
    if record.uncounted:
        return []
    lines = []
    earners = [match.player(key) for key in record.credited]
    for player in earners:
        name = fmt.player(match, player, 16)
        if record.credit:
            counted = report.capped.get(player.id, record.credit) if report else record.credit
            line = fmt.say(_IN_THE_RACE[bool(match.chat)], name=name, points=counted)
            if report and player.id in report.race_points:
                line += f" ({report.race_points[player.id]}/{RACE_TARGET})"
            lines.append(small(line))
            if report and player.id in report.all_time:
                lines.append(small(fmt.say(_THROWN, points=report.all_time[player.id])))
            elif counted < record.credit:
                lines.append(small(fmt.say(_CAPPED, points=record.credit)))
        if record.practice:
            lines.append(
                small(fmt.say("Practice board: {name} +{points}", name=name, points=record.practice))
            )
    if record.credit + record.practice > record.points and earners:
        lines.append(small(fmt.say("The standings also count the cards of whoever left.")))
    cap = match.rules.cards.credit_cap
    if cap and earners and (record.credit + record.practice < record.points or record.credit == cap):
        lines.append(
            small(fmt.say("The standings count only cards held, and at most {cap} a hand.", cap=cap))
        )
    if not earners and any(match.player(key).level is None for key in record.winners):
        if any(match.player(key).away for key in record.winners):
            lines.append(small(fmt.say("A seat kept by a computer earns nothing in the standings.")))
        else:
            lines.append(small(fmt.say("A hand that is not won by one’s own moves earns nothing.")))
    if report and (
        titled := [fmt.player(match, player, 20) for player in earners if player.id in report.titles]
    ):
        title = fmt.plural(
            "{names} wins the race to {target}!",
            "{names} win the race to {target}!",
            len(titled),
            names=fmt.listed(titled),
            target=RACE_TARGET,
        )
        lines += [f"## 👑 {title}", fmt.say("That is a title. The next race starts from 0.")]
    return lines


def final(fmt: Formatter, match: MatchView, report: MatchReport, chart: bytes | None) -> Screen:
    champions = [_name(fmt, report, n, 20) for n, place in enumerate(report.places) if place.champion]
    if champions:
        title = "## 🏆 " + fmt.plural(
            "{names} wins the match!", "{names} win the match!", len(champions), names=fmt.listed(champions)
        )
    elif report.finished:
        title = "## " + fmt.say("Match over")
    else:
        title = "## " + (fmt.say("Match aborted") if report.aborted else fmt.say("Match stopped"))
    hands = fmt.plural("{n} hand played", "{n} hands played", report.hand_count)
    if not report.finished and any(hand.ranked for hand in report.hands):
        hands += " · " + fmt.say("they stay in the standings")
    digits = len(str(max((place.total for place in report.places), default=0)))
    lines = [
        _place(fmt, match, report, place, number, digits) for number, place in enumerate(report.places, 1)
    ]
    provisional = any(place.provisional and place.rating_after is not None for place in report.places)
    return panel(
        GOLD if champions else SLATE,
        text(title, _standing(fmt, match, report), small(hands)),
        text(*lines, small(fmt.say("? marks a rating that is still provisional")) if provisional else None),
        picture(CHART, _described(fmt, report)) if chart else None,
        row(
            button(fmt.say("Standings of the night"), links.OpenNight(match.night), GREEN)
            if match.night
            else button(fmt.say("Rematch"), ids.Rematch(report.id), GREEN),
            button(fmt.say("Hands as a file"), links.HandsFile(report.id)) if report.hands else None,
        ),
        files=((CHART, chart),) if chart else (),
    )


def chart(fmt: Formatter, report: MatchReport) -> bytes | None:
    """Drawing blocks, so call this off the event loop."""
    if report.aborted or not report.hands:
        return None
    lines = []
    for place in report.places[:_MOST_CHARTED]:
        played = [index for index, hand in enumerate(report.hands) if place.id in hand.totals]
        hands = report.hands[: max(played, default=0) + 1]
        lines.append((fmt.label(place.name), [hand.totals.get(place.id, 0) for hand in hands]))
    return score_chart(lines, report.target, fmt.say("Hand"))


def shared_place(places: tuple[PlaceReport, ...], place: PlaceReport) -> int:
    """Partners and equal totals share a place, and the next place follows on."""
    return len({other.rank for other in places if other.rank <= place.rank})


def how_ended(fmt: Formatter, place: PlaceReport) -> str | None:
    if place.out_in:
        return fmt.say("Out in hand {number}", number=place.out_in)
    if place.removed:
        return fmt.say("Removed from the match")
    return fmt.say("Left the match") if place.left else None


def _standing(fmt: Formatter, match: MatchView, report: MatchReport) -> str:
    """Why it counts for less than a match usually does, or how it came to be won."""
    lines = []
    if report.aborted:
        lines.append(
            fmt.say(
                "Someone left or was away before it had really begun. Nobody gains or loses points or rating."
            )
        )
    if match.claimed:
        lines.append(fmt.say("Their opponents were away."))
    if report.finished and not any(place.champion for place in report.places):
        lines.append(fmt.say("Nobody wins a match by a removal, or without a move."))
    if not report.ranked:
        lines.append(fmt.say("A friendly match: it counts for no board, race or rating."))
    if report.guarded:
        lines.append(fmt.say("Not rated: the guard limits a day’s matches among the same people."))
    if any(place.withheld for place in report.places):
        lines.append(fmt.say("A hand was given away, so the guard lets nobody gain rating by it."))
    return "\n".join(lines)


def _name(fmt: Formatter, report: MatchReport, index: int, longest: int) -> str:
    company = tuple(place.name for place in report.places)
    return fmt.name(company[index], longest) + tag(company, index, longest)


def _why_placed(fmt: Formatter, match: MatchView, report: MatchReport, place: PlaceReport) -> str | None:
    player = match.find(place.id)
    if place.idle and report.finished:
        return fmt.say("Made no move")
    if player and player.away:
        return fmt.say("Away at the end")
    stayed = (other for other in report.places if not (other.gains_nothing or other.removed))
    level = [other for other in stayed if other.total == place.total]
    if player is None or place not in level or report.target or len({other.rank for other in level}) < 2:
        return None
    if player.knocked_out:
        return fmt.say("Knocked out")
    if len({tied.won for other in level if (tied := match.find(other.id))}) == 1:
        return fmt.say("Points left: {held}", held=player.held)
    return fmt.say("Hands won: {won} · points left: {held}", won=player.won, held=player.held)


def _place(
    fmt: Formatter, match: MatchView, report: MatchReport, place: PlaceReport, number: int, digits: int
) -> str:
    """`number` is the line's label in the chart."""
    name = ("🤖 " if place.computer else "") + _name(fmt, report, number - 1, 16)
    rank = shared_place(report.places, place)
    score = fmt.progress(place.total, report.target, digits)
    line = f"`{rank:>{len(str(len(report.places)))}}.` {score} " + (f"**{name}**" if place.champion else name)
    if report.aborted:
        line = name
    if (
        report.finished
        and rank in _MEDALS
        and place.rank < report.places[-1].rank
        and not place.gains_nothing
    ):
        line += " " + _MEDALS[rank]
    remarks = [ending] if (ending := how_ended(fmt, place) or _why_placed(fmt, match, report, place)) else []
    if rank != number <= _MOST_CHARTED and report.hands and not report.aborted:
        remarks.append(fmt.say("Line {number} in the chart", number=number))
    if place.rating_before is not None and place.rating_after is not None:
        rating = (
            f"{place.rating_after}{'?' * place.provisional} ({place.rating_after - place.rating_before:+})"
        )
        remarks.insert(0, fmt.say("Rating {rating}", rating=rating))
    return f"{line}\n{small(' · '.join(remarks))}" if remarks else line


def _described(fmt: Formatter, report: MatchReport) -> str:
    totals = ", ".join(f"{fmt.label(place.name)} {place.total}" for place in report.places[:_MOST_CHARTED])
    return fmt.say("Chart of each player’s total, hand by hand. At the end: {totals}.", totals=totals)
