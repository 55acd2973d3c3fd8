"""The webhook, devices, the password, and one's data."""

from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from fastapi import APIRouter, Response
from starlette.responses import StreamingResponse

from hemloch.formats.editor.to_file import file_data
from hemloch.model.credentials import tag
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.runtime import limits
from hemloch.runtime.ids import new_secret
from hemloch.services.alerts import webhooks
from hemloch.services.editor import versions
from hemloch.services.players import accounts, blocking, deletion, devices, vacations
from hemloch.text import whole_number
from hemloch.views.editor.versions import version_data
from hemloch.views.players import (
    club_data,
    device_view,
    match_data,
    player_data,
    seat_only_view,
    streak_data,
    vacation_data,
)
from hemloch.views.webhooks import WebhookView, webhook_view
from hemloch.web.http.cookies import COOKIE_SECONDS, set_cookie, set_session_cookie
from hemloch.web.http.dependencies import PLAYER_COOKIE, PageCall
from hemloch.web.http.forms import Text
from hemloch.web.http.origins import origin_of
from hemloch.web.http.responses import redirect
from hemloch.web.http.streak_cookie import STREAK_COOKIE
from hemloch.web.pages.players import common
from hemloch.web.pages.players.common import TheNewDevice, player_page
from hemloch.web.pages.streaks import streak_of

router = APIRouter(prefix="/me")


async def _webhook(call: PageCall) -> WebhookView | None:
    found = await webhooks.find(call.runtime, call.browser)
    return webhook_view(found) if found else None


async def _account(call: PageCall, about: str, refusal: Refusal | None = None) -> Response:
    """`about` names the form that was sent."""
    runtime, browser = call.runtime, call.browser
    signed_in = [device_view(it, browser.device) for it in await devices.list_own(runtime, browser)]
    signed_in.sort(key=lambda it: not it.is_current)
    signed_in += map(seat_only_view, await devices.seat_sharers_of(runtime, browser.player))
    own: dict[str, object] = {
        "devices": signed_in,
        "blocked": (await blocking.blocked_by(runtime, browser)).values(),
    }
    own["webhook"] = await _webhook(call)
    own["vacation"] = browser.player and await vacations.allowance_of(runtime, browser.player)
    return player_page(call.request, "account.html", refusal, name=browser.name, about=about, **own)


@router.get("/account")
async def account(call: PageCall, done: str = "") -> Response:
    return await _account(call, done)


@router.post("/webhook")
async def save_webhook(call: PageCall, device: TheNewDevice, address: Text = "") -> Response:
    """It is tested at once, if the limit on tests allows."""
    runtime, browser, origin = call.runtime, call.browser, origin_of(call.request)
    try:
        session = await webhooks.save(runtime, browser, device, origin, address)
    except Refusal as refusal:
        return await _account(call, "webhook", refusal)
    response = redirect(call.request, "/me/account?done=webhook#webhook")
    if session:
        set_session_cookie(call.request, response, session)
    with suppress(Refusal, Unavailable):
        browser = await devices.recognise(runtime, browser, session) if session else browser
        await webhooks.send_test(runtime, browser, call.client, origin)
    return response


@router.post("/webhook/test")
async def test_webhook(call: PageCall) -> Response:
    try:
        await webhooks.send_test(call.runtime, call.browser, call.client, origin_of(call.request))
    except Refusal as refusal:
        return await _account(call, "webhook", refusal)
    return redirect(call.request, "/me/account?done=webhook#webhook")


@router.post("/webhook/remove")
async def remove_webhook(call: PageCall) -> Response:
    await webhooks.remove(call.runtime, call.browser)
    return redirect(call.request, "/me/account#webhook")


@router.post("/devices/sign-out")
async def sign_out_device(call: PageCall, device: Text = "") -> Response:
    await devices.sign_out(call.runtime, call.browser, device)
    return redirect(call.request, "/me/account?done=devices")


@router.post("/password")
async def change_password(call: PageCall, old: Text = "", password: Text = "") -> Response:
    try:
        await accounts.change_password(call.runtime, call.browser, old, password)
    except Refusal as refusal:
        return await _account(call, "password", refusal)
    return redirect(call.request, "/me/account?done=password")


@router.post("/vacation")
async def take_vacation(call: PageCall, days: Text = "") -> Response:
    try:
        await vacations.take(call.runtime, call.browser, whole_number(days.strip()))
    except Refusal as refusal:
        return await _account(call, "vacation", refusal)
    return redirect(call.request, "/me/account#vacation")


@router.post("/code")
async def renew_code(call: PageCall, device: TheNewDevice, password: Text = "") -> Response:
    try:
        code = await accounts.renew_code(call.runtime, call.browser, password, device)
        return common.redirect_to_code(call.request, code)
    except Refusal as refusal:
        return await _account(call, "code", refusal)


@router.get("/data")
async def data(call: PageCall) -> Response:
    """It is written as it is read, so its size costs no memory."""
    call.runtime.limits.spend(limits.DOWNLOADS, call.client)
    own = player_data(call.browser, await devices.list_own(call.runtime, call.browser))
    own |= club_data(*await deletion.export_club(call.runtime, call.browser))
    own |= streak_data(await streak_of(call))
    own["webhook"] = await _webhook(call)
    if player := call.browser.player:
        own |= vacation_data((await vacations.allowance_of(call.runtime, player)).taken)

    async def parts() -> AsyncIterator[bytes]:
        yield b'{"player":%b,"matches":[' % msgspec.json.encode(own)
        between = b"\n"
        async for some in deletion.export_matches(call.runtime, call.browser):
            uptime = call.runtime.uptime.estimate()
            if lines := [msgspec.json.encode(match_data(it, uptime)) for it in some]:
                yield between + b",\n".join(lines)
                between = b",\n"
        yield b'\n],"card_sets":['
        between = b"\n"
        async for user_set in deletion.export_sets(call.runtime, call.browser):
            yield between + msgspec.json.encode(file_data(user_set.set_draft))
            between = b",\n"
        yield b'\n],"card_set_versions":['
        between = b"\n"
        async for user_set in deletion.export_sets(call.runtime, call.browser):
            for version in await versions.of_set(call.runtime, user_set):
                yield between + msgspec.json.encode(version_data(user_set, version))
                between = b",\n"
        yield b"\n]}\n"

    saved_as = {"Content-Disposition": 'attachment; filename="hemloch-data.json"'}
    return StreamingResponse(parts(), 200, saved_as, "application/json")


@router.get("/delete")
async def ask_to_delete(call: PageCall) -> Response:
    whose = tag(call.browser.owner.digest)
    return player_page(call.request, "delete.html", name=call.browser.name, whose=whose)


@router.post("/delete")
async def delete(call: PageCall, password: Text = "", whose: Text = "") -> Response:
    """`whose` names the account that the page asked about, in case the browser has changed it."""
    if whose != tag(call.browser.owner.digest):
        return redirect(call.request, "/me/account")
    try:
        await deletion.delete(call.runtime, call.browser, password)
    except (Refusal, Unavailable) as error:
        return player_page(call.request, "delete.html", error, name=call.browser.name, whose=whose)
    response = common.signed_out_response(call.request, "/me/account?done=deleted")
    set_cookie(call.request, response, STREAK_COOKIE, "", 0)
    if not call.browser.player:
        # A guest gets a new cookie, so that the unfinished deletion cannot reach new matches.
        set_cookie(call.request, response, PLAYER_COOKIE, new_secret(), COOKIE_SECONDS)
    return response
