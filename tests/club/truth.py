"""A walk over every message that anyone can see, which holds what each says and offers against the facts."""

import re
from collections import Counter

import msgspec
from discord.utils import snowflake_time
from msgspec.structs import astuple

from bot.delivery.token import TOKEN_LIFE
from bot.tables import saving, seats
from bot.ui.ids import Id, read
from bot.ui.refusals import OUT_OF_DATE
from cogs.challenges import ids as challenge_ids
from cogs.challenges.queries import SavedChallenges
from cogs.match import ids
from cogs.match.screens.more import CloseMore, More
from cogs.nights import ids as night_ids
from cogs.nights.rules.night import Night


def kinds_under(base):
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_under(child))]


def read_id(custom_id):
    return read(custom_id, {kind.__struct_config__.tag: kind for kind in kinds_under(Id)})


def _in_lobby(match, person, tap):
    return match.phase == "lobby"


def _going(match, person, tap):
    return match.phase != "over"


def _seated(match, person, tap=None):
    return match.phase != "over" and match.find(person) in match.present


def _joinable(match, person, tap):
    if person is None:
        return match.phase == "lobby" and not match.full
    return not seats.closed_to(match, person) and not _seated(match, person)


# When each kind of control may be on offer, given what its id names, and who sees it if it is private.
OFFERS = {
    ids.Join: _joinable,
    **dict.fromkeys((ids.Start, ids.LeaveLobby, ids.AddComputer, ids.OpenSeats, ids.SetRule), _in_lobby),
    **dict.fromkeys((ids.SetLevel, ids.RemovePlayer, ids.PickPartner, ids.UseLastRules), _in_lobby),
    ids.PlayWhileWaiting: lambda match, person, tap: match.phase == "lobby" and len(match.people) == 1,
    ids.BackToTable: lambda match, person, tap: match.live and (not tap.starts or match.phase == "lobby"),
    ids.CastVote: lambda match, person, tap: any(vote.number == tap.number for vote in match.votes),
    ids.Resume: lambda match, person, tap: match.paused,
    **dict.fromkeys((ids.MyHand, ids.Call, ids.Catch, ids.OpenRules, ids.Play, ids.Draw), _going),
    **dict.fromkeys((ids.Forfeit, ids.ClaimWin, ids.AskToLeave, ids.Propose), _seated),
    **dict.fromkeys((More, CloseMore), _going),
    **dict.fromkeys(
        (challenge_ids.Accept, challenge_ids.Decline, challenge_ids.Withdraw),
        lambda challenge, person, tap: challenge.ending is None,
    ),
    **dict.fromkeys(
        (night_ids.SignUp, night_ids.SitOut, night_ids.LeaveNight, night_ids.CancelNight),
        lambda night, person, tap: night.live,
    ),
    **dict.fromkeys(
        (night_ids.MoveNight, night_ids.StartNight), lambda night, person, tap: night.phase == "signing"
    ),
}
# When each of these may be said, given the matches of the channel, and who sees it.
CLAIMS = {
    "rematch?": lambda here, person: any(m.phase == "lobby" for m in here),
    "is open (": lambda here, person: any(m.phase == "lobby" for m in here),
    "has joined your lobby": lambda here, person: any(m.phase == "lobby" and m.people[1:] for m in here),
    "The cards are dealt": lambda here, person: any(m.live and m.deal and m.deal.number == 1 for m in here),
    "You voted yes": lambda here, person: any(m.votes for m in here),
    "The vote ends": lambda here, person: any(m.votes for m in here),
    "no match in this channel": lambda here, person: not any(m.live for m in here),
    "already had a match": lambda here, person: any(m.live for m in here),
    "That takes a seat": lambda here, person: any(not _seated(m, person) for m in here),
    "was paused": lambda here, person: any(m.paused for m in here),
    "It takes two to play": lambda here, person: any(m.phase == "lobby" and not m.present[1:] for m in here),
}
# A control that was on offer a moment ago never gets one of these for an answer.
TOO_LATE = re.compile(
    "|".join(("That match is over", "has already started", "That vote is over", re.escape(OUT_OF_DATE)))
)


class Truth:
    """Looks only at what the bot could have changed: a token cannot after 15 minutes, or a restart."""

    def __init__(self, club, chat):
        self.club, self._chat = club, chat
        self._editable_until = {}
        self.checked = Counter()

    def restarted(self):
        self._meet_messages()
        self._editable_until = dict.fromkeys(self._editable_until, 0)

    def is_kept_current(self, shown):
        by_token = shown.private or shown.message.channel_id == self._chat.id
        return not by_token or self._now() < self._editable_until.get(shown.id, 0)

    async def walk(self):
        """A table is edited at most once a second, so only what stays untrue for longer is a fault."""
        if faults := await self._faults():
            await self.club.wait(1.1)
            lasting = faults.keys() & (await self._faults()).keys()
            assert not lasting, [f"{why} in {faults[key, why]!r}" for key, why in lasting]

    def _now(self):
        return self.club.backend.clock.now().timestamp()

    def _meet_messages(self):
        messages = [
            message for channel in self.club.backend.messages.values() for message in channel.values()
        ]
        for message in messages:
            if message.id not in self._editable_until and (asked := message.interaction_metadata):
                tapped = snowflake_time(int(asked["id"])).timestamp()
                self._editable_until[message.id] = tapped + TOKEN_LIFE - 5
        return messages

    async def _named_by(self, tap):
        """The match, challenge or night as it is saved; None if it is gone."""
        store = self.club.store
        if isinstance(tap, challenge_ids.OnChallenge):
            return await SavedChallenges(store.database).get(tap.challenge)
        if isinstance(tap, night_ids.InNight):
            row = await store.nights.load(tap.night)
            return row and msgspec.json.decode(row.data, type=Night)
        snapshot = await store.matches.load(tap.match)
        return snapshot and saving.read(snapshot)

    async def _faults(self):
        faults, equal, named, channels = {}, Counter(), {}, {}
        for message in self._meet_messages():
            shown = self.club.shown(message)
            if not self.is_kept_current(shown):
                continue
            person = int(message.interaction_metadata["user"]["id"]) if shown.private else None
            enabled = [button.custom_id for button in shown.buttons if button.enabled]
            for tap in map(read_id, [*enabled, *(menu["custom_id"] for menu in shown.menus)]):
                if may_offer := OFFERS.get(type(tap)):
                    if (key := astuple(tap)[0]) not in named:
                        named[key] = await self._named_by(tap)
                    self.checked[type(tap)] += 1
                    if not (named[key] and may_offer(named[key], person, tap)):
                        faults[shown.id, f"{type(tap).__name__} is offered"] = shown
            for words in (words for words in CLAIMS if words in shown):
                if (channel := message.channel_id) not in channels:
                    channels[channel] = list(
                        map(saving.read, await self.club.store.matches.in_channel(channel))
                    )
                self.checked[words] += 1
                if not CLAIMS[words](channels[channel], person):
                    faults[shown.id, f"{words!r} is said"] = shown
                if shown.private and equal[person, channel, shown.text] and "voted" not in words:
                    faults[shown.id, "the same is said twice"] = shown
                equal[person, channel, shown.text] += 1
        return faults
