"""Answers for a browser: pages, fragments, redirects and downloads."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse

from hemloch.assets import STATIC, TEMPLATES
from hemloch.formats.bot_mark import BOT_MARK, is_marked, unmarked
from hemloch.formats.icons import default_icon
from hemloch.formats.shipped import NEWEST_SET
from hemloch.model.clock import RESUME_NOTICE
from hemloch.model.names import DELETED_NAME
from hemloch.model.user_text import NAME_LENGTH
from hemloch.runtime.clock import now
from hemloch.runtime.computer import ComputerStatus
from hemloch.runtime.ids import new_secret
from hemloch.runtime.site import SiteCache
from hemloch.text import file_size, signed
from hemloch.views.leagues import pairing_address
from hemloch.views.sharing import ShareLink
from hemloch.views.webhooks import WebhookChoices
from hemloch.web.http.bot_badge import with_bot_badges
from hemloch.web.http.cookies import set_player_cookie
from hemloch.web.http.dependencies import runtime_of
from hemloch.web.http.html_cache import cached
from hemloch.web.http.languages import is_translated
from hemloch.web.http.messages import gettext, ngettext, pgettext
from hemloch.web.http.origins import origin_of
from hemloch.wording import cards, leagues, times
from hemloch.wording.catalogues import native_names
from hemloch.wording.effects import effects_text
from hemloch.wording.language import card_name, current_language, join_list, number, percent
from hemloch.wording.levels import level_name
from hemloch.wording.progress import hundredths
from hemloch.wording.set_names import set_title
from hemloch.wording.viewer import colour_name, shown_name


@cache
def static(path: str) -> str:
    """A static file's address, which changes with its contents and so may be cached for good."""
    fingerprint = hashlib.sha256((STATIC / path).read_bytes()).hexdigest()[:8]
    return f"/static/{path}?v={fingerprint}"


def address(path: str, **query: object) -> str:
    """Empty parameters are left out. A name that Python reserves is written like `as_`."""
    given = {name.rstrip("_"): value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def profile_address(name: str) -> str:
    """Browsers and messaging apps mend or cut a path that has odd punctuation."""
    name = unmarked(name)
    if name[-1:].isalnum() and not {"/", "\\"} & set(name):
        return f"/players/{quote(name)}"
    return address("/players", name=name)


def listed_names(names: Iterable[str]) -> Markup:
    """As "a, b and c", with each name kept apart, since one may be written from right to left."""
    return Markup(join_list([str(Markup("<bdi>%s</bdi>") % shown_name(it)) for it in names]))


def share_link(request: Request, path: str, **secret: str) -> ShareLink:
    origin, tunnel = origin_of(request), runtime_of(request).settings.tunnel
    return ShareLink(origin + address(path, **secret), bool(tunnel and origin == tunnel.url))


templates: Any = Environment(
    loader=FileSystemLoader(TEMPLATES),
    extensions=["jinja2.ext.i18n"],
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Jinja's own callables know nothing of a word's grammatical forms.
templates.newstyle_gettext = True
templates.globals.update(_=gettext, gettext=gettext, ngettext=ngettext, pgettext=pgettext)
templates.globals.update(former_player=DELETED_NAME, static=static, address=address, cached=cached)
templates.globals.update(words=cards, effects_text=effects_text, colour_name=colour_name)
templates.globals.update(current_language=current_language, languages=native_names)
templates.globals.update(form_key=new_secret, default_icon=default_icon, computer=ComputerStatus())
templates.globals.update(webhook_choices=WebhookChoices())
templates.globals.update(site=SiteCache(), card_template=f"/cards/template?cards={NEWEST_SET}")
templates.filters.update(profile=profile_address, points=leagues.points_text, signed=signed)
templates.filters.update(league_format=leagues.format_name, withdrawal=leagues.withdrawal_text)
templates.filters.update(card_name=card_name, shown_name=shown_name, level_name=level_name)
templates.filters.update(set_title=set_title, hundredths=hundredths, local_date=times.local_date)
templates.globals.update(shown_name_length=len(BOT_MARK) + NAME_LENGTH)
templates.globals.update(resume_seconds=RESUME_NOTICE // 1000)
templates.filters.update(stage_name=leagues.stage_name, round_name=leagues.round_name)
templates.filters.update(pairing_address=pairing_address, unmarked=unmarked, is_marked=is_marked)
templates.filters.update(file_size=file_size, result_note=leagues.result_note)
templates.filters.update(
    number=number, percent=percent, listed=join_list, listed_names=listed_names
)
templates.filters.update(local_time=times.local_time, utc_time=times.utc_time)
templates.filters.update(utc_date=times.utc_date)
templates.filters.update(time_control=times.time_control_text, countdown=times.countdown)
templates.filters.update(duration=times.duration, ago=lambda at: times.ago(now() - at))


def render_template(template: str, /, **context: Any) -> str:
    return with_bot_badges(str(templates.get_template(template).render(context)))


def return_path(request: Request) -> str:
    """Where the language buttons return to. It is empty on a page that is only in English."""
    path, query = quote(request.scope["path"]), request.scope["query_string"].decode("latin-1")
    if not is_translated(path):
        return ""
    return "/" if request.method != "GET" else f"{path}?{query}" if query else path


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> Response:
    context["league_call"] = request.scope.get("league_call")
    html = render_template(template, return_path=return_path(request), **context)
    response = HTMLResponse(html, status)
    # A cross-site POST arrives without the cookie; a new one would replace the player's seats.
    if request.method == "GET" and request.headers.get("sec-fetch-dest", "document") == "document":
        set_player_cookie(request, response)
    return response


def fragment(template: str, /, **context: Any) -> Response:
    """Part of a page, for htmx to swap in."""
    return HTMLResponse(render_template(template, **context))


def cache_for_back(response: Response) -> Response:
    """Lets the browser's Back button restore the page, with what was typed, from its cache."""
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def no_store(response: Response) -> Response:
    """For a POST's answer that holds a secret. Browsers may cache the answer to any other POST."""
    response.headers["Cache-Control"] = "no-store"
    return response


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def redirect(request: Request, to: str) -> Response:
    """Send the whole browser window on, whether a plain form or htmx asked."""
    if is_htmx(request):
        return Response(status_code=204, headers={"HX-Redirect": to})
    return RedirectResponse(to, 303)


def download(name: str, content: str | dict[str, Any], media: str = "application/json") -> Response:
    if isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False, indent=1) + "\n"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media)
