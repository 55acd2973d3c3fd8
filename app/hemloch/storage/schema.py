"""The schema, the same on SQLite and Postgres. Times are milliseconds since 1970, UTC."""

from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from hemloch.engine import BySeat

metadata = sa.MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"}
)
TRANSIENT = {"transient": True}
"""The `info` of a table that backups leave out."""
UPTIME = {"uptime": True}
"""The `info` of a column of uptime. Each database counts its own, so a restore shifts it."""


def _match_id(primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("matches.id", ondelete="CASCADE")
    return Column("match_id", Text, owner, primary_key=primary_key, nullable=False)


def _player_id(primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Text, owner, primary_key=primary_key, nullable=False)


def _key(name: str) -> Column[str]:
    return Column(name, Text, primary_key=True)


def _text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False)


def _time(name: str = "at") -> Column[int]:
    return Column(name, BigInteger, nullable=False)


def _count(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=sa.false())


def _rating() -> list[Column[Any]]:
    skill = [Column(it, Double, nullable=False) for it in ("rating", "deviation", "volatility")]
    return [*skill, *map(_count, ("gain", "won", "drawn", "lost")), _time()]


def _league_id() -> Column[str]:
    return Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)


# No index covers a column that a move changes, so a move costs the same at any size.
matches = Table(
    "matches",
    metadata,
    _key("id"),
    _text("game"),
    _text("mode"),
    _text("status"),
    _count("seq"),
    _count("rev"),
    Column("to_act", Text),
    Column("result", Text),
    Column("public", Boolean, nullable=False),
    _text("orange"),
    _text("blue"),
    _text("search"),
    Column("offer", Text),
    Column("rematch", Text),
    _time("created_at"),
    _time("updated_at"),
    Column("clock", Text),
    Column("since", BigInteger, nullable=False, server_default="0", info=UPTIME),
    Column("orange_player", Text),
    Column("blue_player", Text),
    Column("challenged", Text),
    _flag("rated"),
    Column("league", Text),
    Column("muted", Text, nullable=False, server_default=""),
    _flag("voided"),
    _flag("unrated"),
    Column("waited", BigInteger, nullable=False, server_default="0"),
    Column("stops", Integer, nullable=False, server_default="0"),
    _flag("paused"),
    Column("orange_vacation", BigInteger),
    Column("blue_vacation", BigInteger),
    Column("scoreline", Text),
    Index("ix_matches_created", "created_at", "id"),
    Index("ix_matches_status", "status", "created_at", "id"),
    Index("ix_matches_mode", "mode", "status", "created_at", "id"),
    Index("ix_matches_public", "public", "status", "created_at"),
    Index("ix_matches_rematch", "rematch"),
    Index("ix_matches_orange", "orange_player", "public", "created_at", "id"),
    Index("ix_matches_blue", "blue_player", "public", "created_at", "id"),
    Index("ix_matches_orange_pending", "orange_player", "status", "offer"),
    Index("ix_matches_blue_pending", "blue_player", "status", "offer"),
    Index("ix_matches_orange_vacation", "orange_vacation"),
    Index("ix_matches_blue_vacation", "blue_vacation"),
)
PLAYER_COLUMNS: Final = BySeat(matches.c.orange_player, matches.c.blue_player)

entries = Table(
    "entries",
    metadata,
    _match_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    _text("kind"),
    _text("actor"),
    _text("payload"),
    _time(),
    Index("ix_entries_at", "at"),
)

deadlines = Table(
    "deadlines",
    metadata,
    _match_id(),
    Column("due", BigInteger, nullable=False, info=UPTIME),
    Index("ix_deadlines_due", "due"),
)

# One row: for how many milliseconds some server could take a move, as counted at a time.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("counted", BigInteger, nullable=False),
    _time(),
)

credentials = Table(
    "credentials",
    metadata,
    _match_id(),
    _key("digest"),
    _text("seat"),
    _text("kind"),
    _time(),
    Index("ix_credentials_digest", "digest", "at"),
)

chat = Table(
    "chat",
    metadata,
    _match_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _text("seat"),
    _text("text"),
    Column("hidden", Boolean, nullable=False),
    _time(),
)

# A seat's private notes. Emptied ones keep their row, so that `version` never repeats.
notes = Table("notes", metadata, _match_id(), _key("seat"), _text("text"), _count("version"))

# All from `name` to `recovery` is null for a guest.
players = Table(
    "players",
    metadata,
    _key("id"),
    Column("name", Text),
    Column("key", Text),
    Column("look", Text),
    Column("password", Text),
    Column("recovery", Text),
    _text("secret"),
    _time(),
    _flag("silenced"),
    _flag("suspended"),
    Column("language", Text),
    _flag("bot"),
    Index("ix_players_key", "key"),
    Index("ix_players_look", "look"),
    Index("ix_players_at", "at", "id"),
)

devices = Table(
    "devices",
    metadata,
    _key("digest"),
    _player_id(),
    Column("agent", Text),
    Column("settled", Boolean, nullable=False),
    Column("absorbs", Text),
    _time(),
    _time("seen_at"),
    Index("ix_devices_player", "player_id"),
)

vacations = Table(
    "vacations",
    metadata,
    _player_id(primary_key=True),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    _time("until"),
)

# `holder` is the owner: a browser's digest or the id of a player, who may have been deleted.
follow_ups = Table("follow_ups", metadata, _key("holder"), _key("task"), _text("token"))

# Device links and recovery links.
passes = Table(
    "passes",
    metadata,
    _player_id(primary_key=True),
    _key("purpose"),
    _text("digest"),
    Column("used_by", Text),
    _time(),
    Index("ix_passes_digest", "digest"),
    info=TRANSIENT,
)

# A restore may add a second key, and each subscription needs the one that it was made with.
push_keys = Table("push_keys", metadata, _key("id"), _text("pem"), _time())

subscriptions = Table(
    "subscriptions",
    metadata,
    _key("id"),
    *map(_text, ("device", "endpoint", "p256dh", "auth", "key_id", "origin")),
    _time(),
    Column("language", Text),
    Index("ix_subscriptions_device", "device"),
)

webhooks = Table(
    "webhooks",
    metadata,
    _player_id(primary_key=True),
    *map(_text, ("id", "service", "url", "device", "origin", "language", "state")),
    _count("http_status"),
    _time(),
    Index("ix_webhooks_id", "id"),
)

# `subscription` is the id of a subscription or of a webhook. No key refers to those: a move must
# not fail because one has just been dropped. `news` is the AlertKind.
alerts = Table(
    "alerts",
    metadata,
    _match_id(),
    _key("subscription"),
    _key("news"),
    _text("seat"),
    _count("seq"),
    Column("due", BigInteger, nullable=False, info=UPTIME),
    _count("tries"),
    Index("ix_alerts_due", "due"),
)

# Rated results. A deleted player's rows stay, as their rivals' ratings follow from them.
scores = Table(
    "scores",
    metadata,
    _match_id(),
    _key("seat"),
    _text("player_id"),
    Column("points", Double, nullable=False),
    *_rating(),
    Index("ix_scores_at", "at", "match_id", "seat"),
    Index("ix_scores_player", "player_id", "at", "match_id"),
)

# A copy of each player's latest rating, indexed in the leaderboard's order.
ratings = Table(
    "ratings",
    metadata,
    _player_id(primary_key=True),
    *_rating(),
    _flag("settled"),
    _flag("active"),
    Index("ix_ratings_best", "active", "settled", "rating", "player_id"),
    Index("ix_ratings_at", "active", "at"),
)

# At most one row: the rated result from which ratings must be recalculated. While `reading`, a
# rebuild must first read the logs of the matches after `match_id`.
recounts = Table(
    "recounts",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _flag("reading"),
    _time(),
    _text("match_id"),
)

# `holder` is the owner: a player's id or a browser's digest.
seeks = Table(
    "seeks",
    metadata,
    _key("holder"),
    *map(_flag, ("of_player", "named")),
    *map(_text, ("browser", "name", "clock")),
    _flag("rated"),
    _count("rating"),
    _time(),
    _time("seen_at"),
    Column("match_id", Text),
    Column("last_match", Text),
    Column("language", Text),
    Index("ix_seeks_seen", "seen_at"),
    info=TRANSIENT,
)

# A league outlives its players and its matches, so no key refers to either.
leagues = Table(
    "leagues",
    metadata,
    _key("id"),
    *map(_text, ("name", "format", "status", "organiser", "invite", "options")),
    *map(_count, ("round", "rounds", "rev")),
    _flag("due"),
    _time(),
    Column("held_until", BigInteger),
    _flag("paced"),
    Column("break_since", BigInteger),
    Column("break_until", BigInteger),
    Column("final", Integer),
    Index("ix_leagues_break_until", "break_until"),
    Index("ix_leagues_due", "due"),
    Index("ix_leagues_organiser", "organiser"),
)

league_members = Table(
    "league_members",
    metadata,
    _league_id(),
    _key("player_id"),
    _count("seed"),
    Column("withdrawn", Text),
    Column("sits_out", Integer),
    *(Column(it, Text) for it in ("guest_name", "guest_key", "guest_look")),
    Column("given_back", Integer),
    Column("heir", Text),  # the member whom a guest signed in as, and with whom their name goes
    Index("ix_league_members_heir", "heir"),
    Index("ix_league_members_player", "player_id"),
)

league_pairings = Table(
    "league_pairings",
    metadata,
    _league_id(),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _text("orange"),
    *(Column(it, Text) for it in ("blue", "match_id", "winner", "decided")),
    Column("slot", Integer),
    Index("ix_league_pairings_match", "match_id"),
)

blocks = Table(
    "blocks",
    metadata,
    _player_id(primary_key=True),
    Column("blocked", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    _time(),
    Index("ix_blocks_blocked", "blocked"),
)

reports = Table(
    "reports",
    metadata,
    _match_id(),
    _key("seat"),
    _text("reason"),
    _flag("open"),
    _time(),
    Column("evidence", Text),
    Index("ix_reports_open", "open", "at"),
)

invitations = Table(
    "invitations",
    metadata,
    _key("id"),
    _text("digest"),
    *map(_count, ("uses", "used")),
    _flag("revoked"),
    _time(),
    Index("ix_invitations_digest", "digest"),
)

# A receipt belongs to either a match or a league.
idempotency = Table(
    "idempotency",
    metadata,
    _key("digest"),
    Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE")),
    _text("request"),
    _text("salt"),
    _time(),
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE")),
    Index("ix_idempotency_match", "match_id"),
    Index("ix_idempotency_league", "league_id"),
)

refusals = Table(
    "refusals",
    metadata,
    _match_id(),
    _key("id"),
    _count("seq"),
    _text("seat"),
    _text("steps"),
    _text("code"),
    _text("reason"),
    _time(),
    Column("secret", Boolean, nullable=False, server_default=sa.true()),
    Index("ix_refusals_at", "at"),
)

reviews = Table(
    "reviews",
    metadata,
    _match_id(),
    _text("status"),
    _count("done"),
    _count("total"),
    _text("body"),
    _time(),
)

# A practised mistake: the move that begins at `step`. It belongs to a seat and names no owner, so
# it follows the seat when a guest signs in. `due` is null once it has retired.
repetitions = Table(
    "repetitions",
    metadata,
    _match_id(),
    Column("step", Integer, primary_key=True, autoincrement=False),
    _text("seat"),
    _count("solved"),
    Column("due", BigInteger),
)

# `until` is a date, as days since 1970.
puzzle_streaks = Table(
    "puzzle_streaks",
    metadata,
    _player_id(primary_key=True),
    *map(_count, ("until", "days")),
    _text("zone"),
)

# What Progress needs of a seat's review, or why there is none. `state` is the ReviewState.
review_summaries = Table(
    "review_summaries",
    metadata,
    _match_id(),
    _key("seat"),
    _text("state"),
    _text("losses"),
    _time(),
)

# Who wants their matches reviewed in spare time. `holder` is a player's id or a browser's digest.
review_requests = Table(
    "review_requests",
    metadata,
    _key("holder"),
    _count("matches_left"),
    _time("due"),
    Index("ix_review_requests_due", "due"),
    info=TRANSIENT,
)

# What verification found wrong with a match.
faults = Table("faults", metadata, _match_id(), _text("reason"), _time())

verifications = Table(
    "verifications",
    metadata,
    _key("id"),
    _count("checked"),
    _count("total"),
    Column("done", Boolean, nullable=False),
    _time("started_at"),
    _time(),
    info=TRANSIENT,
)

card_sets = Table("card_sets", metadata, _key("id"), _text("name"), _text("body"), _time())

# User sets. `holder` is the owner: a player's id or a browser's digest, so it has no foreign key.
# `manuscript` is the stored name of the set draft, and `stamps` that of its edit ids.
my_sets = Table(
    "my_sets",
    metadata,
    _key("id"),
    *map(_text, ("holder", "name", "manuscript", "stamps")),
    *map(_count, ("mistakes", "rev")),
    _time(),
    Column("link", Text),
    Index("ix_my_sets_holder", "holder"),
    Index("ix_my_sets_link", "link"),
)


def _set_id() -> Column[str]:
    return Column("set_id", Text, ForeignKey("my_sets.id", ondelete="CASCADE"), primary_key=True)


set_versions = Table(
    "set_versions",
    metadata,
    _set_id(),
    _key("id"),
    _count("number"),
    _text("set_draft"),
    Column("origin", Text),
    _flag("tested"),
    _time(),
)


def _run_table(name: str, *copies: str) -> Table:
    """Each user set's latest run of one kind, as `storage.editor.runs` reads and writes it."""
    return Table(
        name,
        metadata,
        _set_id(),
        *map(_text, ("id", "cards", *copies, "tally", "status")),
        *map(_count, ("played", "spent")),
        _time(),
        Index(f"ix_{name}_status", "status", "at"),
        info=TRANSIENT,
    )


comparisons = _run_table("comparisons", "baseline")
trials = _run_table("trials")  # Balance runs.

# An audit line outlives the match that it is about, so it has no foreign key.
audit = Table(
    "audit",
    metadata,
    _key("id"),
    _text("action"),
    Column("match_id", Text),
    _text("detail"),
    _text("address"),
    _time(),
    Index("ix_audit_at", "at", "id"),
    Index("ix_audit_match", "match_id", "at"),
)

# What was deleted on purpose, and how often. `heir` is the player who inherited it, or empty.
deletions = Table(
    "deletions",
    metadata,
    *map(_key, ("kind", "key", "heir")),
    _count("times"),
    sqlite_with_rowid=False,
)

admin_sessions = Table(
    "admin_sessions", metadata, _key("digest"), _time("expires_at"), info=TRANSIENT
)

# A text that was cleared keeps its row, so that a restore does not bring it back.
site_texts = Table("site_texts", metadata, _key("name"), _text("text"))

# These two have one row each.
last_start = Table(
    "last_start",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    *map(_text, ("token", "public_url", "tunnel_file", "backup_dir")),
    info=TRANSIENT,
)

last_backup = Table(
    "last_backup",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    *map(_text, ("file", "error")),
    *map(_time, ("made_at", "failed_at", "claimed_until")),
    info=TRANSIENT,
)
