"""Before the first deal: seats, computers, partners and rules."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.players import Level
from bot.tables import length
from bot.tables.clocks import HOST_WAITED_FOR, lobby_seconds
from bot.tables.dealing import next_deal
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options, adjusted, longest_timer
from bot.tables.public import TRIAL_MOVES, Player, PublicMatch
from bot.tables.refusals import Refusal, Why
from bot.tables.venue import ChannelVenue, ChatVenue, SharedVenue

COMPUTERS = ("Chip", "Pixel", "Bolt", "Gizmo", "Widget", "Servo", "Echo", "Turbo", "Nano", "Qubit")


class Setup(Struct, frozen=True):
    """What a lobby opens with. It is stored for Rematch."""

    options: Options = Options()
    computers: tuple[Level, ...] = ()


def opened(venue: SharedVenue, host: Person, setup: Setup, at: Moment) -> Match:
    thread = isinstance(venue, ChannelVenue) and venue.thread
    chat = venue.channel if isinstance(venue, ChatVenue) else 0
    options = fitted(setup.options, thread=thread)
    # The id is public, so it owes nothing to the seed.
    number, seed = at.rng.randrange(1, 1 << 62), at.rng.randbytes(16).hex()
    match = Match(1, number, venue.guild, venue.channel, thread, venue.language, options, seed=seed)
    match = with_person(replace(match, opened=at.now, chat=chat), host)
    _check_room(options, 1 + len(setup.computers))
    for level in setup.computers:
        match = _with_computer(match, level)
    return touched(match, at)


def fitted(options: Options, *, thread: bool) -> Options:
    """With no longer a turn timer than that kind of channel allows."""
    return replace(options, timer=min(options.timer, longest_timer(thread)))


def touched(match: Match, at: Moment) -> Match:
    """The host has done something, so the lobby has its full time again."""
    deadline = at.now + lobby_seconds(match.options)
    return replace(match, since=at.now, deadline=deadline, anyone_starts=at.now + HOST_WAITED_FOR)


def stirred(match: Match, before: Match, at: Moment) -> Match:
    """Someone other than the host has done something. That can at most double the lobby's life.

    A host's time to start runs from when there is a match to start.
    """
    if match.night:
        return match
    life = lobby_seconds(match.options)
    deadline = max(match.deadline, min(at.now + life, (match.opened or at.now) + 2 * life))
    waiting = (
        before.rules.seats(len(before.present))
        and len(before.people) > 1
        and _host_key(before) == _host_key(match)
    )
    starts = match.anyone_starts if waiting else at.now + HOST_WAITED_FOR
    return replace(match, since=at.now, deadline=deadline, anyone_starts=starts)


def with_person(match: Match, person: Person) -> Match:
    player = Player(
        match.last_key + 1, person.id, person.name, untried=TRIAL_MOVES, auto_draw=person.auto_draw
    )
    return _seating(match, player)


def new_computer(match: Match, level: Level) -> Player:
    taken = {player.name for player in match.players if player.level}
    key = match.last_key + 1
    return Player(key, -key, next(name for name in COMPUTERS if name not in taken), level)


def add_computer(match: Match, at: Moment, host: int) -> Match:
    """The newcomer plays at the level of the last one added."""
    hosted(match, host)
    levels = [player.level for player in match.players if player.level]
    return touched(_with_computer(match, levels[-1] if levels else "normal"), at)


def set_level(match: Match, at: Moment, host: int, key: int, level: Level) -> Match:
    hosted(match, host)
    if by_key(match, key).level is None:
        raise Refusal(Why.BAD_OPTION)
    return touched(match.with_player(key, level=level), at)


def adjust(match: Match, at: Moment, host: int, setting: str, values: Sequence[str]) -> Match:
    hosted(match, host)
    return set_options(match, at, host, adjusted(match.options, setting, values, thread=match.thread))


def set_options(match: Match, at: Moment, host: int, options: Options) -> Match:
    hosted(match, host)
    _check_room(options, len(match.present))
    return touched(replace(match, options=options), at)


def wait_alone(match: Match, at: Moment, person: int) -> Match:
    """If they are the only person in the lobby, note that they play solo meanwhile, and keep it open."""
    if match.phase != "lobby" or match.night or [player.id for player in match.people] != [person]:
        return match
    return touched(replace(match, waiter=match.people[0].key), at)


def pick_partner(match: Match, at: Moment, person: int, key: int) -> Match:
    player = match.seated(person)
    if match.phase != "lobby":
        raise Refusal(Why.STARTED)
    if match.rules.mode != "pairs":
        raise Refusal(Why.NOT_PAIRS)
    if by_key(match, key) == player:
        raise Refusal(Why.NOT_YOURSELF)
    wishing = match.with_player(player.key, wish=key)
    return touched(wishing, at) if player == match.host else stirred(wishing, match, at)


def pairs(match: PublicMatch) -> list[list[Player]]:
    """Two who picked each other come first, then one-sided picks, then the order of joining."""
    free = {player.key: player for player in match.present}
    teams = []
    for mutual in (True, False):
        for player in match.present:
            other = free.get(player.wish or 0)
            if player.key in free and other and (other.wish == player.key or not mutual):
                teams.append([free.pop(player.key), free.pop(other.key)])
    rest = list(free.values())
    return teams + [rest[start : start + 2] for start in range(0, len(rest), 2)]


def start(match: Match, at: Moment, person: int, *, moderator: bool = False) -> Match:
    """A silent host holds nobody up for long."""
    player = match.find(person)
    if match.phase != "lobby" or match.night or not (moderator or (player and player.present)):
        hosted(match, person)
    elif (
        not moderator
        and player != match.host
        and at.now < (match.anyone_starts or match.since + HOST_WAITED_FOR)
    ):
        raise Refusal(Why.HOST_STARTS)
    return dealt(match, at)


def dealt(match: Match, at: Moment) -> Match:
    """The first deal, to whoever is seated. A match that needs no lobby is dealt before it is first saved."""
    seated = match.present
    if not match.rules.seats(len(seated)):
        raise Refusal(Why.UNEVEN_PAIRS if match.rules.mode == "pairs" else Why.TOO_FEW)
    if match.rules.mode == "pairs":
        teams = pairs(match)
        seated = [replace(team[side], team=number) for side in (0, 1) for number, team in enumerate(teams, 1)]
    barred = [player for player in match.players if not player.present]
    return next_deal(length.begun(replace(match, players=(*seated, *barred)), at), at)


def hosted(match: Match, person: int) -> None:
    """Raises Refusal unless it is a lobby, and they are its host."""
    if match.phase != "lobby":
        raise Refusal(Why.MATCH_OVER if match.phase == "over" else Why.STARTED)
    if match.night:
        raise Refusal(Why.NOT_AT_NIGHT)
    if match.host is None or match.host.id != person:
        raise Refusal(Why.HOST_ONLY)


def by_key(match: Match, key: int) -> Player:
    for player in match.present:
        if player.key == key:
            return player
    raise Refusal(Why.THEY_ARE_NOT_SEATED)


def _check_room(options: Options, players: int) -> None:
    if players > options.rules.cards.max_players:
        raise Refusal(Why.TOO_MANY_FOR_DECK)


def _host_key(match: Match) -> int | None:
    return match.host.key if match.host else None


def _with_computer(match: Match, level: Level) -> Match:
    return _seating(match, new_computer(match, level))


def _seating(match: Match, player: Player) -> Match:
    if match.full:
        raise Refusal(Why.TABLE_FULL)
    return replace(match, players=(*match.players, player), last_key=player.key)
