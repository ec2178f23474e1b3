"""The tables as they are today. docs/storage.md explains them; migrations/ is what creates them."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    text,
)

metadata = MetaData()

# In SQLite only a key declared INTEGER is the row id itself, which saves an index.
Big = BigInteger().with_variant(Integer(), "sqlite")

COUNTS = (
    "hands",
    "hands_won",
    "matches",
    "matches_won",
    "calls",
    "catches",
    "caught",
    "bluffs_caught",
    "challenges_won",
)
RIVALRY = ("hands", "hands_won", "hands_lost", "matches", "matches_won", "matches_lost")


def _table(name: str, key: str, /, *indexes: Index, optional: str = "", **columns: Any) -> Table:
    return Table(
        name,
        metadata,
        *(
            Column(c, kind, nullable=c in optional.split(), autoincrement=False)
            for c, kind in columns.items()
        ),
        PrimaryKeyConstraint(*key.split()),
        *indexes,
        # Rows with a blob are too wide to live in their key's index.
        sqlite_with_rowid=LargeBinary in columns.values(),
    )


def _integers(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, Integer)


LIVE = text("state = 'live'")

# No index covers version, at or data, so a move rewrites the row alone.
snapshots = _table(
    "snapshots",
    "match",
    Index("snapshots_by_guild", "guild"),
    Index("snapshots_by_channel", "channel"),
    Index("one_live_match_a_channel", "channel", unique=True, sqlite_where=LIVE, postgresql_where=LIVE),
    match=Big,
    guild=Big,
    channel=Big,
    state=Text,
    version=Big,
    people=Text,
    at=Double,
    data=LargeBinary,
)
seated = _table("seated", "match person", Index("seated_by_person", "person"), match=Big, person=Big)
set_aside = _table(
    "set_aside",
    "match at",
    match=Big,
    at=Double,
    guild=Big,
    channel=Big,
    people=Text,
    reason=Text,
    data=LargeBinary,
)
nights = _table(
    "nights",
    "night",
    Index(
        "one_live_night_of_a_kind", "guild", "weekly", unique=True, sqlite_where=LIVE, postgresql_where=LIVE
    ),
    night=Big,
    guild=Big,
    state=Text,
    version=Big,
    people=Text,
    data=LargeBinary,
    weekly=Boolean,
)

post_logs = _table("post_logs", "guild owner", guild=Big, owner=Text, data=LargeBinary)

preferences = _table(
    "preferences",
    "person",
    optional="language auto_draw",
    person=Big,
    language=Text,
    pings=Boolean,
    plain=Boolean,
    auto_draw=Boolean,
    challenges=Boolean,
)
servers = _table(
    "servers",
    "guild",
    optional="language options home",
    guild=Big,
    language=Text,
    channels=Text,
    options=LargeBinary,
    home=Big,
    morning_post=Boolean,
    home_language=Text,
)
removals = _table("removals", "guild", guild=Big, at=Double)
bans = _table("bans", "guild person", optional="until", guild=Big, person=Big, until=Double)
notified = _table(
    "notified", "guild person", Index("notified_by_person", "person"), guild=Big, person=Big, picked=Double
)

ledgers = _table(
    "ledgers",
    "ledger",
    Index("ledgers_by_guild", "guild", unique=True),
    optional="guild channel role",
    ledger=Big,
    guild=Big,
    race=Integer,
    race_started=Double,
    race_hands=Integer,
    matches=Integer,
    season=Text,
    channel=Big,
    role=Big,
    time_zone=Text,
    guard=Boolean,
    language=Text,
)
seasons = _table("seasons", "ledger season", ledger=Big, season=Text, told=Boolean)
crowned = _table("crowned", "ledger person role", ledger=Big, person=Big, role=Big)
threads = _table(
    "threads", "ledger thread", optional="parent", ledger=Big, thread=Big, parent=Big, private=Boolean
)
matches = _table(
    "matches",
    "ledger match",
    Index("matches_in_order", "ledger", "serial"),
    Index("matches_by_channel", "ledger", "channel", "serial"),
    optional="serial ended",
    ledger=Big,
    match=Big,
    channel=Big,
    serial=Integer,
    started=Double,
    ended=Double,
    mode=Text,
    target=Integer,
    finished=Boolean,
    with_computers=Boolean,
    setup=LargeBinary,
    ranked=Boolean,
    aborted=Boolean,
    guarded=Boolean,
    claimed=Boolean,
)
entrants = _table(
    "entrants",
    "ledger match slot",
    Index("entrants_by_person", "person", "ledger", "rated_serial"),
    optional="listed rated_serial rating_before rating_after",
    ledger=Big,
    match=Big,
    slot=Integer,
    person=Big,
    name=Text,
    computer=Boolean,
    listed=Integer,
    total=Integer,
    rank=Integer,
    team=Integer,
    champion=Boolean,
    rated_serial=Integer,
    rating_before=Integer,
    rating_after=Integer,
    provisional=Boolean,
    left=Boolean,
    out_in=Integer,
    idle=Boolean,
    removed=Boolean,
    gains_nothing=Boolean,
    showed_up=Boolean,
    withheld=Boolean,
)
hands = _table(
    "hands",
    "ledger match number",
    Index("hands_by_race", "ledger", "race", "race_serial"),
    optional="race_serial",
    ledger=Big,
    match=Big,
    number=Integer,
    at=Double,
    race=Integer,
    race_serial=Integer,
    winner=Integer,
    points=Integer,
    with_computers=Boolean,
    seats=LargeBinary,
    position=Text,
    forfeit=Boolean,
    ranked=Boolean,
)
races = _table("races", "ledger race", ledger=Big, race=Integer, started=Double, ended=Double, hands=Integer)
titles = _table(
    "titles", "ledger race person", Index("titles_by_person", "person"), ledger=Big, race=Integer, person=Big
)
past_nights = _table(
    "past_nights",
    "ledger night",
    optional="channel ranked",
    ledger=Big,
    night=Big,
    started=Double,
    rounds=Integer,
    channel=Big,
    ranked=Boolean,
)
night_places = _table(
    "night_places",
    "ledger night person",
    ledger=Big,
    night=Big,
    person=Big,
    **_integers("place", "points", "match_points"),
)
members = _table(
    "members",
    "ledger person",
    Index("members_by_person", "person"),
    optional="mu sigma",
    ledger=Big,
    person=Big,
    name=Text,
    rated=Integer,
    mu=Double,
    sigma=Double,
)
figures = _table(
    "figures",
    "ledger person with_computers",
    ledger=Big,
    person=Big,
    with_computers=Boolean,
    **_integers(*COUNTS, "best_hand", "streak", "best_streak"),
)
rivals = _table(
    "rivals",
    "ledger person other with_computers",
    ledger=Big,
    person=Big,
    other=Big,
    with_computers=Boolean,
    **_integers(*RIVALRY),
)
scores = _table(
    "scores",
    "ledger person board",
    Index("scores_in_order", "ledger", "board", "score", "person"),
    ledger=Big,
    person=Big,
    board=Text,
    score=Big,
)

chats = _table("chats", "guild", guild=Big, at=Double)
solo_hands = _table(
    "solo_hands",
    "match",
    Index("solo_hands_by_person", "person"),
    optional="winner position",
    match=Big,
    person=Big,
    at=Double,
    level=Text,
    deck=Text,
    **_integers("computers", "day", "hints", "turns", "cards", "points", "practice", "rung"),
    won=Boolean,
    winner=Text,
    position=Text,
    shared=Boolean,
)
solo_records = _table(
    "solo_records", "ledger person level", ledger=Big, person=Big, level=Text, **_integers("hands", "won")
)
kept_secrets = _table("kept_secrets", "name", name=Text, value=LargeBinary)
daily_deals = _table(
    "daily_deals", "day", optional="position", day=Integer, seed=Text, par=Integer, position=Text
)
daily_tries = _table("daily_tries", "day person", day=Integer, person=Big, match=Big)
daily_boards = _table(
    "daily_boards", "guild day person", guild=Big, day=Integer, person=Big, name=Text, struck=Boolean
)
daily_streaks = _table("daily_streaks", "person", person=Big, last=Integer, days=Text, best=Integer)
daily_players = _table(
    "daily_players",
    "guild person",
    Index("daily_players_by_person", "person"),
    guild=Big,
    person=Big,
    name=Text,
    won=Integer,
    since=Integer,
)
daily_servers = _table(
    "daily_servers", "guild", guild=Big, **_integers("settled", "played", "streak", "told")
)
ladders = _table("ladders", "person", person=Big, beaten=Integer)
heartbeats = _table("heartbeats", "shard", shard=Integer, at=Double)
outages = _table("outages", "since", since=Double, until=Double)
challenges = _table(
    "challenges",
    "challenge",
    challenge=Big,
    guild=Big,
    version=Big,
    people=Text,
    until=Double,
    data=LargeBinary,
)

# In these five, a person is the keyed hash of their id.
recent_challenges = _table(
    "recent_challenges",
    "challenge",
    Index("recent_challenges_by_challenger", "challenger"),
    challenge=Big,
    challenger=Big,
    friend=Big,
    at=Double,
    ending=Text,
    until=Double,
)
takings = _table(
    "takings",
    "ledger person other",
    ledger=Big,
    person=Big,
    other=Big,
    until=Double,
    **_integers("points", "thrown"),
)
rated_groups = _table("rated_groups", "ledger people", ledger=Big, people=Text, until=Double, matches=Integer)
spent_tries = _table("spent_tries", "day person", day=Integer, person=Big)
aliases = _table("aliases", "alias", alias=Big, person=Big, until=Double)

chores = _table("chores", "name", name=Text, ticket=Big)

SERVER_TABLES = (
    servers,
    set_aside,
    bans,
    notified,
    chats,
    daily_boards,
    daily_players,
    daily_servers,
    challenges,
    post_logs,
)
LEDGER_TABLES = (
    hands,
    entrants,
    matches,
    races,
    titles,
    night_places,
    past_nights,
    solo_records,
    rivals,
    figures,
    scores,
    seasons,
    crowned,
    takings,
    rated_groups,
    threads,
    members,
)
