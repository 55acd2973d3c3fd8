"""What the admin's templates share."""

from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response

from app.services import keys
from app.services.admin import wording
from app.services.refusal import Refusal
from app.web.pages import page, templates
from app.web.problems import answer


def address(path: str, **query: object) -> str:
    """Empty parameters are left out. A name that Python reserves is written like `as_`."""
    given = {name.rstrip("_"): value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def admin_page(request: Request, template: str, /, status: int = 200, **context: Any) -> Response:
    shared = {"path": request.url.path, "now": keys.now(), "error": ""}
    return page(request, f"admin/{template}", status, **shared | context)


def refused_page(request: Request, template: str, refusal: Refusal, /, **context: Any) -> Response:
    """A form again, with the reason. It is logged, counted and headed as any refusal is."""
    usual = answer(request, refusal).headers
    response = admin_page(request, template, refusal.status, error=refusal.message, **context)
    response.headers.update(
        {h: usual[h] for h in ("retry-after", "www-authenticate") if h in usual}
    )
    return response


templates.globals.update(admin_words=wording, admin_address=address)
