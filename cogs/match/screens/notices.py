"""Small messages around a match: the ping, the votes, and the offers to join or resume."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.tables import seats, votes
from bot.tables.public import Player, PublicMatch, Vote, VoteKind
from bot.tables.view import MatchView
from bot.ui import links, rule_words
from bot.ui.components import (
    GOLD,
    GREEN,
    RED,
    Item,
    beside,
    button,
    link,
    panel,
    plain,
    row,
    small,
    summons,
    text,
)
from bot.ui.formatter import Formatter, countdown
from bot.ui.links import new_table_button
from bot.ui.refusals import worded
from cogs.match import ids
from cogs.match.screens.table import hand_button, resume_button

_QUESTIONS: dict[VoteKind, str] = {
    "stop": N_("Stop the match?"),
    "pause": N_("Pause the match?"),
    "kick": N_("Remove {name} from the match?"),
    "advice": N_("Did {name} give advice? The penalty is 4 cards."),
}
_CARRIED: dict[VoteKind, str] = {
    "stop": N_("The match is stopped."),
    "pause": N_("The match was paused, for up to 30 days."),
    "kick": N_("They are out of this match."),
    "advice": N_("The vote has passed."),
}


def ping(fmt: Formatter, match: MatchView, player: Player) -> Screen:
    words = fmt.say("{name}, it is your turn.", name=f"<@{player.id}>")
    return summons(words, [player.id], hand_button(fmt, match))


def ballot(fmt: Formatter, match: MatchView) -> Screen:
    return panel(GOLD, *(part for vote in match.votes for part in _vote(fmt, match, vote)))


def voted(fmt: Formatter, kind: VoteKind, match: MatchView) -> Screen:
    return plain(fmt.say("You voted yes, and the others were asked in the channel."), hand_button(fmt, match))


def carried(fmt: Formatter, kind: VoteKind, match: MatchView) -> Screen:
    """For whoever made a vote pass, or needed none."""
    if match.phase == "over" or match.viewer not in match.present:
        step = links.play_button(fmt)
    elif match.phase == "lobby":
        step = button(fmt.say("Rules"), ids.OpenRules(match.id))
    else:
        step = resume_button(fmt, match) if match.paused else hand_button(fmt, match)
    return plain(fmt.say(_CARRIED[kind]), step)


def rematch(fmt: Formatter, match: MatchView, people: Sequence[int]) -> Screen:
    return summons(fmt.say("{names}: rematch?", names=_mentions(people)), people, _join(fmt, match))


def table_open(fmt: Formatter, match: MatchView, people: Sequence[int]) -> Screen:
    length = " · ".join(rule_words.kind(fmt, match.options))
    words = fmt.say("A table of UNO is open ({length}): {names}", length=length, names=_mentions(people))
    return summons(words, people, _join(fmt, match), stop_notifying_button(fmt))


def table_was_open(fmt: Formatter) -> Screen:
    """What `table_open` becomes once the lobby can no longer be joined."""
    words = fmt.say("A table of UNO was opened here, and those who asked were told.")
    return summons(words, (), links.play_button(fmt), stop_notifying_button(fmt))


def your_table(fmt: Formatter, player: Player) -> Screen:
    return summons(fmt.say("{name}, this is your table.", name=_mentions([player.id])), [player.id])


def company(fmt: Formatter, match: MatchView, host: Player) -> Screen:
    words = fmt.say("{name}, someone has joined your lobby.", name=_mentions([host.id]))
    return summons(words, [host.id], _back_to_table(fmt, match))


def banner(fmt: Formatter, match: MatchView) -> Item | None:
    """For the top of the solo hand of someone who waited at that table."""
    if match.phase == "lobby":
        name = fmt.player(match, match.people[-1], 16)
        news = fmt.say("{name} joined your lobby.", name=name)
    else:
        news = fmt.say("Your match has started.")
    words = text(fmt.sign("🔔", f"**{news}**"), small(fmt.say("This hand will wait for you.")))
    return beside(words, _back_to_table(fmt, match))


def first_deal(fmt: Formatter, match: MatchView, people: Sequence[int]) -> Screen:
    words = fmt.say("The cards are dealt: {names}", names=_mentions(people))
    return summons(words, people, hand_button(fmt, match))


def way_to_table(fmt: Formatter, match: PublicMatch) -> Screen:
    address = f"https://discord.com/channels/{match.guild or '@me'}/{match.channel}"
    words = fmt.say("You took a seat in {thread}.", thread=f"<#{match.channel}>")
    return plain(words, link(fmt.say("Go to the table"), address))


def no_thread(fmt: Formatter) -> Screen:
    words = fmt.say("Discord did not open the thread. Try again later, or use another channel.")
    return plain(words, links.solo_button(fmt))


def stop_notifying_button(fmt: Formatter) -> Item:
    return button(fmt.say("Stop telling me"), ids.StopNotifying())


def table_like(fmt: Formatter, match: MatchView) -> Item:
    """With the same deck, mode, length and size of hand."""
    rules, hands, minutes = match.rules, match.options.hands or None, match.options.minutes or None
    target = None if hands or minutes else rules.target
    wanted = links.NewTable(target, rules.mode, None, None, hands, minutes, deck=rules.deck)
    return new_table_button(fmt, replace(wanted, cards=rules.hand_size))


def offer_seat(
    fmt: Formatter, match: MatchView, person: int, opening: str, elsewhere: Item | None = None
) -> Screen:
    """A seat in that match, or why there is none and where else to play."""
    if why := seats.closed_to(match, person):
        return plain(f"{opening} {worded(fmt, why)}".strip(), elsewhere, links.solo_button(fmt))
    if match.clock:
        opening += " " + fmt.say("Whoever joins starts with 0 points, if there is time for another hand.")
    elif match.phase != "lobby":
        opening += " " + fmt.say("Whoever joins starts at the next deal, with 0 points.")
    return plain(opening, _join(fmt, match), elsewhere)


def offer_resume(fmt: Formatter, match: MatchView, new_match: links.NewMatch) -> Screen:
    totals = ", ".join(f"{fmt.who(match, player, 16)} {player.total}" for player in match.present)
    return plain(
        fmt.say("A match of yours was paused in this channel: {totals}.", totals=totals),
        resume_button(fmt, match),
        button(fmt.say("New match"), new_match),
    )


def resumed(fmt: Formatter, match: MatchView) -> Screen:
    return plain(fmt.say("You resumed the match."), hand_button(fmt, match))


def _back_to_table(fmt: Formatter, match: MatchView) -> Item:
    if match.phase != "lobby":
        return button(fmt.say("My hand"), ids.BackToTable(match.id, False), GREEN)
    starts = match.rules.seats(len(match.present))
    label = fmt.say("Start") if starts else fmt.say("Go to the table")
    return button(label, ids.BackToTable(match.id, starts), GREEN)


def _join(fmt: Formatter, match: MatchView) -> Item:
    return button(fmt.say("Join"), ids.Join(match.id), GREEN)


def _mentions(people: Sequence[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)


def _vote(fmt: Formatter, match: MatchView, vote: Vote) -> list[Item | None]:
    name = fmt.player(match, match.player(vote.about)) if vote.about else ""
    tally = fmt.say(
        "For: {names} ({agreed} of the {needed} needed)",
        names=", ".join(fmt.player(match, match.player(key), 12) for key in vote.yes),
        agreed=votes.agreed(match, vote),
        needed=votes.needed(match, vote),
    )
    against = ", ".join(fmt.player(match, match.player(key), 12) for key in vote.no)
    return [
        text(
            "### 🗳️ " + fmt.say(_QUESTIONS[vote.kind], name=name),
            tally,
            against and fmt.say("Against: {names}", names=against),
            small(fmt.say("The vote ends {when}.", when=countdown(vote.until))),
        ),
        row(
            button(fmt.say("Yes"), ids.CastVote(match.id, vote.number, "yes"), GREEN),
            button(fmt.say("No"), ids.CastVote(match.id, vote.number, "no"), RED),
        ),
    ]
