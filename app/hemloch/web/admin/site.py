"""The form for the host's own texts."""

from fastapi import Response
from msgspec.structs import asdict

from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.site import LONGEST
from hemloch.services.hosting import site
from hemloch.web.admin.access import admin_router
from hemloch.web.admin.responses import admin_page
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.forms import form_text
from hemloch.web.http.problems import problem_of
from hemloch.web.http.responses import address, cache_for_back, redirect

router = admin_router("/site")


@router.get("")
async def show_form(call: AnyCall, done: str = "") -> Response:
    texts = asdict(await site.current(call.runtime))
    seen = {field: site.fingerprint(text) for field, text in texts.items()}
    shown = {"texts": texts, "seen": seen, "longest": LONGEST, "done": done, "at_fault": ""}
    return cache_for_back(admin_page(call.request, "site.html", **shown))


@router.post("")
async def save(call: AnyCall) -> Response:
    async with call.request.form() as form:
        typed = {it: form_text(form, it) for it in LONGEST if it in form}
        seen = {it: form_text(form, f"seen_{it}") for it in LONGEST if f"seen_{it}" in form}
    try:
        await site.save(call.runtime, typed, seen, call.client)
    except (Refusal, Unavailable) as error:
        field = error.details["field"] if isinstance(error, Refusal) else ""
        if problem_of(call.request, error).code == "stale":
            seen[field] = site.fingerprint(getattr(await site.current(call.runtime), field))
        texts = asdict(call.runtime.site.texts) | typed
        shown = {"texts": texts, "seen": seen, "longest": LONGEST, "done": "", "at_fault": field}
        return admin_page(call.request, "site.html", error, **shown)
    return redirect(call.request, address(router.prefix, done="saved"))
