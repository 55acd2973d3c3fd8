"""What the routes for leagues take and give."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from hemloch.formats.bot_mark import is_marked, unmarked
from hemloch.model.clock import TimeControl
from hemloch.model.credentials import Caller
from hemloch.model.ending import Status
from hemloch.model.leagues import knockout
from hemloch.model.leagues.league import BREAK_MINUTES, SWISS_ROUNDS, League, Listing, invite_for
from hemloch.model.leagues.standings import TIE_BREAKS, standings, winners
from hemloch.web.api.bodies import Name


class LeagueBody(Struct, frozen=True):
    """The match options are as for `POST /matches`. Without a `clock`, a move may take 3 days.
    If it is `paced`, the organiser begins each round. With a `final`, so many of the best of a
    round robin or a Swiss end it with a knockout."""

    name: Name
    format: Literal["round-robin", "swiss", "knockout"]
    rounds: Annotated[int, Meta(description=f"of a Swiss: 1 to {SWISS_ROUNDS[-1]}")] | None = None
    clock: TimeControl | None = None
    cards: str | dict[str, Any] | None = None
    backs: tuple[str, ...] | None = None
    agendas: bool | None = None
    rated: bool = False
    public: bool = False
    paced: bool = False
    final: Literal[2, 4] | None = None


class InviteBody(Struct, frozen=True):
    """`name` is for a guest, and `place` for one whom the organiser gives their place back."""

    invite: str | None = None
    name: Name | None = None
    place: str | None = None


class PlaceLink(Struct, frozen=True):
    place: str
    place_url: str


class NextRoundBody(Struct, frozen=True):
    """`round` is the one to begin: if it has begun, nothing changes. It begins in `minutes`."""

    round: int | None = None
    minutes: Annotated[int, Meta(description=f"0 to {BREAK_MINUTES[-1]}")] = 0


class SitOutBody(Struct, frozen=True):
    """`round` is refused unless it is the next. With `out` false you play it after all."""

    round: int | None = None
    out: bool = True


class MemberBody(Struct, frozen=True):
    name: Name


class AwardBody(Struct, frozen=True):
    """`name` is either player of the pairing. Rounds count from 1. With `replaces`, the award is
    refused unless that is still the pairing's winner, or it is still `running`. Of a knockout
    tie's two matches it goes to the later, unless `match` has the id of one."""

    round: int
    name: Name
    winner: Literal["orange", "blue", "draw", "nobody"]
    replaces: Literal["orange", "blue", "draw", "nobody", "running"] | None = None
    match: str | None = None


class LeagueDeleted(Struct, frozen=True):
    id: str


class LeagueCreated(Struct, frozen=True):
    id: str
    invite: str
    invite_url: str


class Paired(Struct, frozen=True):
    """`winner` is a seat, `draw` or `nobody`; `decided` is `played`, `forfeit`, `awarded` or `bye`.
    Both are null while the match runs."""

    round: int
    match: str | None
    orange: str
    blue: str | None
    winner: str | None
    decided: str | None


class Placed(Struct, frozen=True):
    """`withdrawn` is null, or by whom: `organiser`, `self` or `admin`. It is `absent` for one whom
    the league does not pair until they join again. `sits_out` is true if they miss the next round.
    `vacation_until` is in milliseconds since 1970, or null. `given_back` is how often the
    organiser's link has moved this place.
    """

    name: str
    points: float
    rank: int
    won: int
    drawn: int
    lost: int
    tie_breaks: dict[str, float]
    withdrawn: str | None
    guest: bool
    sits_out: bool
    vacation_until: int | None
    given_back: int
    bot: bool


class BracketTie(Struct, frozen=True):
    """`players` has the higher seed first: one for a bye, and none before its round or if nobody
    came through. `matches` are ids. A tie that is `decided` with no `winner` sends nobody on."""

    round: int
    players: list[str]
    seeds: list[int]
    matches: list[str]
    decided: bool
    winner: str | None


class LeagueState(Struct, frozen=True):
    """`unplayed` has the byes, and the pairings that have no match. Only the organiser is given
    the `invite`. In a break, `break_since` and `break_until` are milliseconds since 1970. `token`
    is given only to a guest who joins without one. Once a knockout has begun, `bracket` has the
    ties of each of its rounds: the winners of ties 2n and 2n + 1 meet in tie n of the next."""

    id: str
    name: str
    format: str
    status: str
    organiser: str
    organiser_bot: bool
    total_rounds: int | None
    clock: TimeControl
    cards: str
    backs: tuple[str, ...]
    agendas: bool
    rated: bool
    public: bool
    rounds: list[list[Paired]]
    unplayed: list[Paired]
    standings: list[Placed]
    invite: str | None
    paced: bool
    break_since: int | None
    break_until: int | None
    final: int | None
    bracket: list[list[BracketTie]]
    winners: list[str]
    token: str | UnsetType = UNSET


class OwnLeagues(Struct, frozen=True):
    """`next` is the `before` of the next page, or null on the last."""

    leagues: list[Listing]
    next: str | None


def _bracket(league: League, names: dict[str, str]) -> list[list[BracketTie]]:
    found = knockout.bracket(league)

    def tie(number: int, it: knockout.Tie) -> BracketTie:
        players, seeds = (
            [names[id_] for id_ in it.players],
            [found.seeds[id_] for id_ in it.players],
        )
        matches = [each.match_id for each in it.pairings if each.match_id]
        return BracketTie(
            number, players, seeds, matches, it.is_decided, names.get(it.winner or "")
        )

    return [[tie(n, it) for it in ties] for n, ties in enumerate(found.stages, found.first_round)]


def league_state(league: League, caller: Caller) -> LeagueState:
    names, options = {it.player_id: unmarked(it.name) for it in league.members}, league.options
    rounds: list[list[Paired]] = [[] for _ in range(league.round)]
    unplayed: list[Paired] = []
    for it in league.pairings:
        seats = names[it.orange], names.get(it.blue or "")
        listed = rounds[it.round - 1] if it.match_id else unplayed
        listed.append(Paired(it.round, it.match_id, *seats, it.winner, it.decided))
    places = standings(league)
    first = winners(league, places) if league.status == Status.FINISHED else []
    placed = [
        Placed(
            *(unmarked(it.member.name), it.points, it.rank, it.won, it.drawn, it.lost),
            dict(zip(TIE_BREAKS[league.format], it.tie_breaks, strict=True)),
            it.member.withdrawn,
            it.member.is_guest,
            it.member.sits_out == league.round + 1,
            it.member.vacation_until,
            it.member.given_back,
            is_marked(it.member.name),
        )
        for it in places
    ]
    organiser = caller.player if league.is_run_by(caller) else None
    return LeagueState(
        id=league.id,
        name=league.name,
        format=league.format,
        status=league.status,
        organiser=unmarked(league.organiser.name),
        organiser_bot=is_marked(league.organiser.name),
        total_rounds=league.rounds or None,
        clock=options.pace,
        cards=options.cards.id,
        backs=options.backs,
        agendas=options.agendas,
        rated=options.rated,
        public=options.public,
        rounds=rounds,
        unplayed=unplayed,
        standings=placed,
        invite=invite_for(organiser, league.id) if organiser else None,
        paced=league.paced,
        break_since=league.break_since,
        break_until=league.break_until,
        final=league.final,
        bracket=_bracket(league, names) if league.in_knockout else [],
        winners=[unmarked(it.name) for it in first],
    )
