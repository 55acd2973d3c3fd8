"""A player's devices, and their data as a download."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from hemloch.engine import SEATS
from hemloch.formats.bot_mark import bot_seats, unmarked, unmarked_names
from hemloch.formats.records import record_data
from hemloch.model.credentials import Caller, Credential, CredentialKind, tag
from hemloch.model.data_export import ExportedMatch
from hemloch.model.days import date_of
from hemloch.model.ending import forfeit_in
from hemloch.model.leagues.league import Listing
from hemloch.model.log import Entry, Start, setup_in, steps_in
from hemloch.model.match import Summary
from hemloch.model.player import Device
from hemloch.model.ratings import Rating
from hemloch.model.streaks import Streak
from hemloch.model.vacations import Vacation
from hemloch.views.api import view_json
from hemloch.wording.times import utc_time


class DeviceView(NamedTuple):
    """`browser` and `system` are empty where they are not known. One that is `seat_only` is not
    signed in, and `seen_at` is when it got its seat."""

    tag: str
    is_current: bool
    token: bool
    browser: str
    system: str
    seen_at: int
    seat_only: bool = False


def device_view(device: Device, own: str = "") -> DeviceView:
    import ua_parser  # its tables are large, and few servers ever need them

    browser = ua_parser.parse_user_agent(device.agent or "")
    system = ua_parser.parse_os(device.agent or "")
    names = browser.family if browser else "", system.family if system else ""
    is_token = device.agent is None
    return DeviceView(tag(device.digest), device.digest == own, is_token, *names, device.seen_at)


def seat_only_view(held: Credential) -> DeviceView:
    is_token = held.kind == CredentialKind.TOKEN
    return DeviceView(tag(held.digest), False, is_token, "", "", held.at, seat_only=True)


def player_data(caller: Caller, devices: list[Device]) -> dict[str, Any]:
    since = utc_time(caller.player.at) if caller.player else None
    listed = [
        {"user_agent": it.agent, "signed_in": utc_time(it.at), "last_seen": utc_time(it.seen_at)}
        for it in devices
    ]
    name = caller.name and unmarked(caller.name)
    return {"name": name, "bot": caller.is_bot, "since": since, "devices": listed}


def club_data(rating: Rating, blocked: list[str], leagues: list[Listing]) -> dict[str, Any]:
    return {
        "rating": rating.shown if rating.matches else None,
        "blocked": [unmarked(it) for it in blocked],
        "leagues": [{"id": it.id, "name": it.name} for it in leagues],
    }


def streak_data(streak: Streak) -> dict[str, Any]:
    last = date_of(streak.until).isoformat()
    own = {"days": streak.days, "last_day": last, "time_zone": streak.zone or "UTC"}
    return {"puzzle_streak": own if streak.days else None}


def vacation_data(taken: Iterable[Vacation]) -> dict[str, Any]:
    return {"vacations": [{"from": utc_time(it.at), "until": utc_time(it.until)} for it in taken]}


def match_data(history: ExportedMatch, uptime: int) -> dict[str, Any]:
    """A record shows both seats' secrets, so an open match is given as its seat sees it."""
    match, seat, replayed = history.match, history.seat, history.replayed
    data: dict[str, Any] = {
        "id": match.id,
        "seat": seat,
        "names": unmarked_names(match.names),
        "bot_seats": bot_seats(match.names),
        "status": match.status,
        "result": match.result,
        "created": utc_time(match.created_at),
        "chat": [{"at": utc_time(line.at), "text": line.text} for line in history.chat_lines],
        "notes": history.notes,
        "practised_mistakes": [
            {"step": it.step, "solved_in_a_row": it.solved, "due": it.due and utc_time(it.due)}
            for it in history.practised
        ],
        "influence_lost": [
            {"week": it.week, "kind": it.kind, "moves": it.moves, "influence": it.influence}
            for it in history.losses
        ],
    }
    if replayed and replayed.replayed and not replayed.damage:
        data["view"] = msgspec.Raw(view_json(replayed, seat if seat in SEATS else None, uptime))
    elif not match.is_open:
        with suppress(Exception):  # a stored match may be damaged in any way, and is still listed
            data["record"] = _record(match, history.entries)
    return data


def _record(match: Summary, entries: list[Entry]) -> dict[str, Any]:
    setup = setup_in(entries[0].read(Start))
    return record_data(setup, steps_in(entries), forfeit_in(entries[-1]), match.names)
