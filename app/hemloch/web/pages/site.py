"""What the site says about itself: About, and the host's privacy and legal text."""

from fastapi import APIRouter, Response

from hemloch.model.hosting import DAILY_BACKUPS_KEPT
from hemloch.model.refusal import Refusal
from hemloch.services.hosting import backups
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.responses import page

router = APIRouter()


@router.get("/about")
async def about(call: AnyCall) -> Response:
    kept = {"days": DAILY_BACKUPS_KEPT, "upgrade_days": backups.upgrade_copy_days(call.runtime)}
    return page(
        call.request, "site/about.html", backups=await backups.are_kept(call.runtime), **kept
    )


@router.get("/privacy")
async def privacy(call: AnyCall) -> Response:
    return _host_page(call, "site/privacy.html", call.runtime.site.texts.privacy)


@router.get("/legal")
async def legal(call: AnyCall) -> Response:
    return _host_page(call, "site/legal.html", call.runtime.site.texts.legal)


def _host_page(call: AnyCall, template: str, text: str) -> Response:
    if not text:
        raise Refusal("not-found")
    return page(call.request, template, text=text)
