"""Playing a saved match on without Discord or a clock, and describing what a database holds."""

from msgspec.structs import replace

from bot import players
from bot.tables import deadlines, lobby, seats, turns, votes


def step(match, at):
    """Whatever the match is waiting for. People play as a computer would, but call UNO only if they must."""
    if match.phase == "lobby":
        return lobby.start(match, at, match.host.id)
    if match.paused:
        return seats.resume(match, at, match.host.id)
    for vote in match.votes:
        voter = next(key for key in votes.voters(match, vote) if key not in vote.yes + vote.no)
        return votes.cast(match, at, match.player(voter).id, vote.number, yes=False)
    player = match.on_turn
    if player and not player.played_by and not (match.exposure and match.exposure.held):
        seen = match.dealt.view(match.dealt.hand.turn)
        move = players.choose("normal", seen, at.rng)
        if match.rules.uno_call == "automatic" and seen.may_call and move.kind == "play":
            match = turns.call(match, at, player.id)
        return turns.tap(match, at, player.id, match.turn, move)
    return deadlines.tick(match, at._replace(now=deadlines.due(match)))


def play_on(match, at, until=lambda match: False):
    """No further than the end of a hand, since one save scores at most one."""
    if match.phase != "hand":
        return step(match, at)
    for _ in range(10_000):
        match = step(match, at)
        if match.phase != "hand" or until(match):
            return match
    raise AssertionError(f"the match stands still: {described(match)}")


def posted(match, at):
    return replace(match, records=())


def described(match):
    """In plain values, which no change to the saved form alters."""
    rules, hand, exposure = match.rules, match.deal and match.deal.hand, match.exposure
    switches = ("seven_zero", "jump_in", "draw_to_match", "forced_play", "multiples", "play_on")
    # Left out unless they apply, as the earlier releases' descriptions do not have them.
    newer = {
        "hand size": rules.hand_size != 7 and rules.hand_size,
        "in a run": hand and hand.in_run,
        "out": hand and list(hand.out),
        "rung": match.solo and match.solo.rung,
        "styles": [player.style for player in match.players if player.style],
    }
    return {name: value for name, value in newer.items() if value} | {
        "id": match.id,
        "state": f"{match.phase}{', paused' * match.paused}, turn {match.turn}",
        "rules": f"{rules.mode} {rules.target} {rules.wild_four} {rules.stacking} {rules.uno_call}",
        "switches": " ".join(name for name in switches if getattr(rules, name)),
        "timer": match.options.timer,
        "players": [f"{p.name} {p.level} {p.status} team {p.team} total {p.total}" for p in match.players],
        "cards": hand and [" ".join(hand.deck.in_order(cards or ())) for cards in hand.cards],
        "pile": hand and " ".join(hand.draw),
        "table": hand and f"{hand.top} {hand.colour} seat {hand.turn} way {hand.direction} owed {hand.owed}",
        "drawn": hand and hand.drawn,
        "verdict": hand and hand.four and hand.four.verdict,
        "held": exposure and f"{exposure.held} while seat {hand.exposed} is exposed",
        "votes": [f"{vote.kind} {len(vote.yes)}:{len(vote.no)}" for vote in match.votes],
        "unposted": [f"hand {record.number} +{record.points}" for record in match.records],
        "message": table.id if (table := match.posts.posted.get("table")) else 0,
    }


async def standings(store, guild, now):
    async def board(name):
        return [f"{e.name} {e.score}" for e in (await store.standings.board(guild, name, now=now)).items]

    history = await store.history.matches(guild)
    return {
        **{name: await board(name) for name in ("race", "all_time", "titles", "practice", "rating")},
        "matches": [
            f"{match.mode}, {match.hand_count} hands: "
            + ", ".join(f"{p.name} {p.total}" for p in match.places)
            for match in history.items
        ],
    }
