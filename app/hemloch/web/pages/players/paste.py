"""Opening a pasted link. An iPhone's Home Screen app has no address bar, and links open in Safari,
whose cookies are not the app's."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from hemloch.web.http.forms import Text
from hemloch.web.http.origins import origin_of
from hemloch.web.http.responses import no_store, page, redirect
from hemloch.web.http.same_site import LINK_LENGTH, pasted_path

router = APIRouter()


@router.get("/open")
async def ask_for_a_link(request: Request) -> Response:
    return page(request, "players/paste.html", pasted="", fault="")


@router.post("/open")
async def open_link(request: Request, pasted: Text = "") -> Response:
    """No page takes a seat until its own form is sent, so any of them may be opened."""
    host, too_long = urlsplit(origin_of(request)).netloc, len(pasted) > LINK_LENGTH
    if not too_long and (path := pasted_path(pasted, (host, request.url.netloc))):
        return redirect(request, path)
    fault = {"fault": "too-long" if too_long else "no-link", "host": host, "most": LINK_LENGTH}
    kept = "" if too_long else pasted
    return no_store(page(request, "players/paste.html", 422, pasted=kept, **fault))
