"""The link that gives the host's friend their seat back at the tunnel's new address."""

from fastapi import APIRouter, Response

from hemloch.engine import rival_of
from hemloch.model.refusal import Refusal
from hemloch.services.matches import stranded
from hemloch.web.http.dependencies import PageCall, PlayableMatch
from hemloch.web.http.origins import is_at_the_server
from hemloch.web.http.responses import no_store, page, redirect, share_link
from hemloch.wording.viewer import distinct_names

router = APIRouter(prefix="/m/{match_id}/seat-back")


@router.post("")
async def issue(call: PageCall, match_id: str) -> Response:
    if not is_at_the_server(call.request):
        raise Refusal("not-admin/seat-back")
    await stranded.issue_link(call.runtime, match_id, call.browser, call.client)
    return redirect(call.request, f"/m/{match_id}/seat-back")


@router.get("")
async def issued(call: PageCall, match: PlayableMatch) -> Response:
    request, home, you = call.request, f"/m/{match.id}", match.acting_seat(call.browser)
    if not (you and is_at_the_server(request)):
        return redirect(request, home)
    seat, secret = rival_of(you), stranded.unused_link(call.runtime, match, call.browser)
    named = seat in match.named_players
    if not stranded.may_give_back(call.runtime, match, seat) or not (named or secret):
        return redirect(request, home)
    if secret and not named:
        link = share_link(request, f"{home}/claim", link=secret)
    else:
        link = share_link(request, "/sign-in", then=home)
    shown = {"name": distinct_names(match.names)[seat], "named": named, "link": link}
    return no_store(page(request, "seats/seat_back.html", id=match.id, **shown))
