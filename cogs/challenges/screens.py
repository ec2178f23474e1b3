"""A challenge's one public message, and the refusals of a new challenge."""

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import Rivalry
from bot.ui import links, rule_words
from bot.ui.components import GREEN, Item, button, link, small, summons
from bot.ui.formatter import Formatter
from bot.ui.namesakes import Names
from bot.ui.rivalry import record_line
from cogs.challenges import ids
from cogs.challenges.challenge import Challenge
from cogs.challenges.queries import MOST_AN_HOUR, Limit

_LONGEST_NAME = 20
_ENDINGS = {
    "dealt": N_("{friend} accepted a challenge from {challenger}."),
    "declined": N_("{friend} declined a challenge from {challenger}."),
    "withdrawn": N_("{challenger} withdrew a challenge to {friend}."),
    "expired": N_("A challenge from {challenger} to {friend} ran out unplayed."),
    "cancelled": N_("This challenge was called off."),
}
_LIMITS = {
    "declined": N_("{name} declined your challenge, so you must wait until {when} for another."),
    "withdrawn twice": N_(
        "You withdrew two challenges to {name}, so you must wait until {when} for another."
    ),
    "sent too many": N_("You sent {most} challenges in an hour, so you must wait until {when} for another."),
    "got too many": N_("{name} got {most} challenges in an hour, so you must wait until {when} for another."),
}


def waiting(fmt: Formatter, challenge: Challenge, record: Rivalry) -> Screen:
    """It mentions whoever is awaited. `record` is the challenger's against the friend."""
    challenger, friend = _names(fmt, challenge)
    mention = f"<@{challenge.awaited.id}>"
    if not challenge.calls:
        words = fmt.say("{mention}, **{name}** challenges you to UNO!", mention=mention, name=challenger)
    elif challenge.calls == 1:
        words = fmt.say(
            "{mention}, **{name}** has accepted your challenge. Tap **Start** when you are ready.",
            mention=mention,
            name=friend,
        )
    else:
        words = fmt.say(
            "{mention}, **{name}** has come back for your match. Tap **Start** when you are ready.",
            mention=mention,
            name=challenger if challenge.other == challenge.challenger else friend,
        )
    rules = [rule_words.summary(fmt, challenge.setup.options)]
    if computers := len(challenge.setup.computers):
        rules.append(fmt.plural("with {n} computer", "with {n} computers", computers))
    lines = [
        fmt.sign("⚔️", words),
        record_line(fmt, challenger, friend, record),
        small(" · ".join(rules)),
        small(rule_words.not_applied(fmt, challenge.setup.options)),
        small(fmt.say("Open until {when}", when=f"<t:{round(challenge.expires)}:f>")),
    ]
    return summons(
        "\n".join(filter(None, lines)),
        [challenge.awaited.id],
        button(fmt.say("Start") if challenge.calls else fmt.say("Accept"), ids.Accept(challenge.id), GREEN),
        _decline(fmt, challenge),
        _withdraw(fmt, challenge),
    )


def ended(fmt: Formatter, challenge: Challenge) -> Screen:
    challenger, friend = _names(fmt, challenge)
    words = fmt.say(_ENDINGS[challenge.ending or "expired"], challenger=challenger, friend=friend)
    if challenge.ending != "dealt":
        return summons(words, (), *other_ways(fmt))
    if challenge.dealt_in != challenge.channel:
        words += " " + fmt.say("The cards were dealt in {thread}.", thread=f"<#{challenge.dealt_in}>")
    return summons(fmt.sign("⚔️", words), ())


def other_ways(fmt: Formatter) -> list[Item]:
    """The next steps for someone whose challenge came to nothing."""
    return [button(fmt.say("Play"), links.QuickPlay()), links.solo_button(fmt)]


def limited(fmt: Formatter, limit: Limit, name: str) -> str:
    return fmt.say(_LIMITS[limit.why], name=name, most=MOST_AN_HOUR, when=f"<t:{round(limit.until)}:f>")


def ways_to(fmt: Formatter, challenge: Challenge, asker: int) -> list[Item]:
    """The buttons for one of its people who is somewhere else: go to it, or end it."""
    url = f"https://discord.com/channels/{challenge.server or '@me'}/{challenge.channel}"
    if posted := next(iter(challenge.posts.posted.values()), None):
        url += f"/{posted.id}"
    end = _withdraw if asker == challenge.challenger.id else _decline
    return [link(fmt.say("Go to it"), url), end(fmt, challenge)]


def _decline(fmt: Formatter, challenge: Challenge) -> Item:
    return button(fmt.say("Decline"), ids.Decline(challenge.id))


def _withdraw(fmt: Formatter, challenge: Challenge) -> Item:
    return button(fmt.say("Withdraw"), ids.Withdraw(challenge.id))


def _names(fmt: Formatter, challenge: Challenge) -> tuple[str, str]:
    both = challenge.challenger, challenge.friend
    named = Names(fmt, {party.id: party.name for party in both})
    return named.name(both[0].id, _LONGEST_NAME), named.name(both[1].id, _LONGEST_NAME)
