"""The record of a finished hand: who won, with what, and what it counts for."""

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import RACE_TARGET, HandReport
from bot.tables.view import LineView, MatchView, RecordView
from bot.ui import links, rule_words
from bot.ui.components import (
    SLATE,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.ui.formatter import Formatter

_MOST_PICTURES, _MOST_WINNERS_PICTURES = 36, 7
_ENDINGS: dict[str | None, str] = {
    "forfeit": N_("The last opponent left."),
    "outlasted": N_("Everyone else was knocked out, or gone."),
    "time": N_("Time was up, so this hand went to whoever held the fewest points."),
    "blocked": N_("Nobody could draw or would play, so this hand went to whoever held the fewest points."),
}
_IN_THE_RACE = {False: N_("Server race: {name} +{points}"), True: N_("This chat’s race: {name} +{points}")}
_CAPPED = N_("The guard limits a day’s points from one opponent. All-time: +{points}")
_THROWN = N_("The guard limits a day’s points from hands that were given away. All-time: +{points}")


def hand_record(fmt: Formatter, match: MatchView, record: RecordView, report: HandReport | None) -> Screen:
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
    running = running and any(line.total for line in staying)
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
            f"### {title}" if elimination or not record.points else f"### {title} · +{record.points}",
            _ending(fmt, match, record),
            _winners_cards(fmt, match, record),
            *_runners_up(fmt, match),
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


def _winners_cards(fmt: Formatter, match: MatchView, record: RecordView) -> str | None:
    if not record.winners_cards:
        return None
    return fmt.say(
        "{name} won it holding {cards} ({points})",
        name=fmt.player(match, match.player(record.winners[0]), 16),
        cards=fmt.cards(record.winners_cards, _MOST_WINNERS_PICTURES),
        points=match.rules.cards.points(record.winners_cards),
    )


def _runners_up(fmt: Formatter, match: MatchView) -> list[str]:
    """Those who went out after the winner, where the hand was played on for places."""
    later = sorted((player for player in match.players if player.place > 1), key=lambda player: player.place)
    return [f"`{player.place}.` {fmt.who(match, player, 16)}" for player in later]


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
