"""A player's devices, and their data as a download."""

from typing import Any, NamedTuple

import msgspec

from hemloch.model.credentials import BOTH, Caller, tag
from hemloch.model.league.league import Listing
from hemloch.model.match import ChatLine, Match
from hemloch.model.player import Device
from hemloch.model.rating import Rating
from hemloch.views.api import view_json
from hemloch.wording.times import clock


class DeviceView(NamedTuple):
    """`browser` and `system` are empty where they are not known."""

    tag: str
    this: bool
    token: bool
    browser: str
    system: str
    seen_at: int


def device_view(device: Device, own: str = "") -> DeviceView:
    import ua_parser  # its tables are large, and few servers ever need them

    browser, system = (
        ua_parser.parse_user_agent(device.agent or ""),
        ua_parser.parse_os(device.agent or ""),
    )
    names = browser.family if browser else "", system.family if system else ""
    return DeviceView(
        tag(device.digest), device.digest == own, device.agent is None, *names, device.seen_at
    )


def player_data(caller: Caller, devices: list[Device]) -> dict[str, Any]:
    return {
        "name": caller.name,
        "since": clock(caller.player.at) if caller.player else None,
        "devices": [
            {"user_agent": it.agent, "signed_in": clock(it.at), "last_seen": clock(it.seen_at)}
            for it in devices
        ],
    }


def club_data(rating: Rating, blocked: list[str], leagues: list[Listing]) -> dict[str, Any]:
    return {
        "rating": rating.shown if rating.matches else None,
        "blocked": blocked,
        "leagues": [{"id": it.id, "name": it.name} for it in leagues],
    }


def match_data(match: Match, seat: str, said: list[ChatLine], uptime: int) -> dict[str, Any]:
    """A record shows both seats' secrets, so an open match is given as its seat sees it."""
    data: dict[str, Any] = {
        "id": match.id,
        "seat": seat,
        "names": match.names,
        "status": match.status,
        "result": match.result,
        "created": clock(match.created_at),
        "chat": [{"at": clock(line.at), "text": line.text} for line in said],
    }
    if match.damage:
        return data
    if match.is_open:
        return data | {
            "view": msgspec.Raw(view_json(match, None if seat == BOTH else seat, uptime))
        }
    return data | {"record": match.record.to_data()}
