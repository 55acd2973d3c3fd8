"""Errors raised below `web`. `wording` has the sentence, and `web` picks the HTTP status."""

from typing import Any, Literal, TypeAlias

RefusalKey: TypeAlias = Literal[
    "no-token", "unknown-token", "not-seated", "no-such-match", "damaged", "damaged/closed",
    "not-in-play/waiting", "not-in-play/finished", "not-in-play/closed", "stale", "stale/page",
    "not-your-turn", "illegal-step", "illegal-step/too-many", "illegal-step/guided", "unfinished",
    "bad-option", "bad-option/backs", "bad-option/idle", "bad-cards",
    "bad-cards/unknown", "bad-cards/misspelt", "no-such-set", "set-exists", "set-exists/house",
    "house-set", "too-long/name", "too-long/message", "too-long/reason", "too-long/key",
    "empty/name", "empty/message", "empty/reason", "key-reused", "no-cookie", "wrong-invite",
    "wrong-link", "wrong-link/form", "seat-taken", "seat-taken/cancel", "own-table",
    "own-table/link", "no-takeback", "no-takeback/limit", "no-offer", "not-finished",
    "not-finished/review", "no-chat", "chat-full", "still-running", "still-running/replay",
    "no-such-replay", "no-such-position", "match-over", "no-such-move", "no-such-move/show",
    "illegal-step/line", "illegal-step/long-line", "illegal-step/past-chance",
    "still-running/line", "no-hints/running",
    "no-such-puzzle", "no-such-mistake", "illegal-step/puzzle", "unfinished/puzzle",
    "no-computer", "malformed/mistakes",
    "no-hints", "by-hand", "by-hand/other", "no-abort", "no-abort/league",
    "coach-busy", "no-such-companion", "no-such-action", "damaged/companion", "closed",
    "log-full", "wrong-admin-token", "no-such-seat", "no-such-seat/none", "no-such-line",
    "no-record", "no-record/companion", "rate-limited", "too-many-streams", "malformed",
    "malformed/field", "malformed/before", "too-deep", "too-large", "too-large/address",
    "cross-site", "not-found", "method-not-allowed", "bad-request", "disconnected", "unavailable",
    "fault", "malformed/number", "malformed/choice", "malformed/missing", "cross-site/host",
    "no-cookie/plain", "too-large/picks", "bad-option/clock", "no-gift", "no-gift/limit",
    "not-silent", "bad-name", "name-taken", "bad-password", "wrong-password", "wrong-password/own",
    "wrong-code", "wrong-link/pass", "signed-out", "signed-in", "no-such-player",
    "no-such-player/id", "own-table/challenge", "wrong-invite/challenge",
    "no-offer/challenge", "bad-subscription", "bad-subscription/host", "bad-subscription/contact",
    "stale/push-key", "signed-out/named", "bad-rated/mode", "bad-rated/guest", "bad-rated/clock",
    "bad-rated/cards", "no-name", "no-takeback/rated", "no-such-player/name", "blocked",
    "own-block", "too-many/blocks", "too-many/leagues", "silenced", "suspended", "no-invitation",
    "no-invitation/used", "no-such-league", "no-such-member", "no-such-pairing", "no-such-report",
    "not-organiser", "not-admin", "league-begun", "league-over", "league-full", "too-few",
    "no-such-set/kept", "no-such-set/link", "no-such-part", "not-your-set", "bad-cards/kept",
    "no-such-set/version", "bad-cards/version",
    "too-many/sets", "too-long/field", "too-long/set", "no-cookie/sets", "stale/set",
    "wrong-invite/league", "bad-option/number", "no-report", "no-token/admin",
    "blocked/muted", "stale/report",
    "played-on", "played-on/replay", "league-over/draw", "league-begun/knockout",
    "bad-option/final", "wrong-link/place", "signed-in/league", "stale/place",
    "league-played", "stale/result", "league-over/cancelled", "league-begun/last-round",
    "league-begun/format", "league-begun/no-round", "league-waiting", "no-name/league", "withdrawn",
    "blocked/league", "name-taken/league", "not-paced", "round-running", "stale/round",
    "no-webhooks", "no-such-webhook", "bad-webhook", "bad-webhook/long", "bad-webhook/host",
    "bad-webhook/ntfy", "bad-webhook/discord", "bad-webhook/slack",
    "stale/subscription", "stale/seat-back", "not-admin/seat-back", "stale/site", "too-long/site",
    "not-found/backup",
    "bad-rated/bot", "bad-rated/bot-table", "no-bots", "no-bots/league", "bot-gone",
    "no-offer/answer",
    "no-vacation", "no-pause", "no-pause/league",
    "no-pause/withdrawn", "no-notes", "too-long/notes", "stale/notes",
]  # fmt: skip
"""The code that API clients see. A suffix after a slash picks one of that code's messages."""


class Refusal(Exception):
    """Of the details, API clients also get `index`, `mistakes` and `retry_after`."""

    def __init__(self, why: RefusalKey, /, **details: Any) -> None:
        super().__init__(why)
        self.why, self.details, self.code = why, details, why.partition("/")[0]


class Unavailable(Exception):
    """The database cannot be reached or written just now. A write may or may not have landed."""
