"""What the admin's pages share."""

from typing import Any

from fastapi import Request, Response

from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.user_text import REASON_LENGTH
from hemloch.runtime.clock import now
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import address, redirect


def admin_page(
    request: Request, template: str, refusal: Refusal | Unavailable | None = None, /, **context: Any
) -> Response:
    shared = {"path": request.url.path, "now": now(), "longest_reason": REASON_LENGTH}
    return form_page(request, f"admin/{template}", refusal, **shared | context)


def redirect_to_match(request: Request, match_id: str, done: str) -> Response:
    return redirect(request, address(f"/admin/matches/{match_id}", done=done))
