"""The home page, and the form that creates a match."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import replace
from starlette.datastructures import FormData

from hemloch.bots.levels import level_number
from hemloch.engine import CardSet
from hemloch.formats.bot_mark import unmarked
from hemloch.formats.shipped import NEWEST_SET, shipped_cards
from hemloch.model.clock import PRESETS
from hemloch.model.credentials import Caller, digest
from hemloch.model.ending import Status
from hemloch.model.match import Mode
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.user_text import clean_text, require_one_of
from hemloch.runtime.clock import now
from hemloch.services.matches import seating
from hemloch.services.matches.lobby import lobby_for, public_tables
from hemloch.services.players import bot_players, vacations
from hemloch.views import home as views
from hemloch.web.http.cookies import remember_name, remembered_name
from hemloch.web.http.dependencies import AnyCall, CookieCall, PageCall
from hemloch.web.http.forms import form_text
from hemloch.web.http.problems import problem_of
from hemloch.web.http.responses import cache_for_back, fragment, page, redirect
from hemloch.web.pages.card_choice import CardChoice, backs_in, initial_choice, read_choice
from hemloch.web.pages.levels import remember_level, remembered_level
from hemloch.web.pages.puzzles import todays_puzzle
from hemloch.wording.levels import level_choices
from hemloch.wording.refusals import refusal_text
from hemloch.wording.viewer import colour_name

router = APIRouter()


class MatchForm(Struct, frozen=True):
    """The form as it was filled in. `backs` holds row numbers, as any card set has four."""

    name: str = ""
    rival: str = ""
    mode: str = Mode.REMOTE
    level: str = ""
    first: str = "random"
    clock: str = ""
    challenge: str = ""
    backs: tuple[str, ...] = ()
    agendas: bool = False
    public: bool = False
    rated: bool = False

    @classmethod
    def read(cls, form: FormData) -> "MatchForm":
        words = ("name", "rival", "mode", "level", "first", "clock", "challenge")
        given = {field: form_text(form, field) for field in words if field in form}
        if "enter" in form and given.get("rival", "").strip():
            given["mode"] = Mode.HOTSEAT
        agendas, public, rated = (it in form for it in ("agendas", "public", "rated"))
        return cls(**given, backs=backs_in(form), agendas=agendas, public=public, rated=rated)

    def names(self) -> dict[str, str]:
        """Only a friend needs to be told who you are, so the other modes start without a name."""
        named = self.name.strip() or self.mode == Mode.REMOTE
        shared = self.rival.strip() and self.mode == Mode.HOTSEAT
        name = self.name if named else colour_name("orange")
        return {"name": name, "rival": self.rival if shared else colour_name("blue")}

    def field_errors(self) -> dict[str, str]:
        found = {}
        for field, name in self.names().items():
            try:
                clean_text(name, "name")
            except Refusal as refusal:
                found[field] = refusal_text(refusal)
        return found

    def to_request(self, cards: CardSet) -> seating.NewMatch:
        names = self.names()
        if self.clock:
            require_one_of("clock", self.clock, PRESETS)
        return seating.NewMatch(
            mode=self.mode,
            name=names["name"],
            rival=names["rival"],
            cards=cards,
            backs=tuple(cards.districts[int(row)].id for row in self.backs),
            agendas=self.agendas,
            first=self.first,
            level=self.level,
            public=self.public,
            pace=PRESETS.get(self.clock),
            rated=self.rated and self.mode == Mode.REMOTE,
            challenge=self.challenge if self.mode == Mode.REMOTE else "",
        )


async def _list_context(call: PageCall) -> dict[str, Any]:
    yours, companions, public, more = await lobby_for(call.runtime, call.browser)
    return {
        "yours": views.own_list_items(yours.items, now(), call.runtime.uptime.estimate()),
        "more_yours": bool(yours.older),
        "companions": companions,
        "public": [views.list_item(it, None, now()) for it in public],
        "more": more,
        "any_bots": await bot_players.any_connected(call.runtime, call.browser),
    }


@router.get("/")
async def home(call: PageCall) -> Response:
    choice = await initial_choice(call)
    form = _form_context(call.browser, _remembered_form(call.request), choice)
    lists = await _list_context(call)
    return page(call.request, "home/home.html", daily=await todays_puzzle(call), **lists, **form)


@router.get("/lobby")
async def lobby(call: PageCall) -> Response:
    return fragment("home/lists.html", **await _list_context(call))


@router.get("/tables")
async def tables(
    call: AnyCall, status: Literal["waiting", "playing"] = "waiting", before: str = ""
) -> Response:
    found = await public_tables(call.runtime, Status(status), before)
    public = [views.list_item(it, None, now()) for it in found.items]
    shown = {"public": public, "list_status": status, "found": found, "before": before}
    return page(call.request, "home/tables.html", **shown)


@router.get("/new")
async def new(call: PageCall, cards: str = NEWEST_SET, challenge: str = "") -> Response:
    choice = await initial_choice(call, cards)
    form = replace(_remembered_form(call.request), challenge=unmarked(challenge))
    context = _form_context(call.browser, form, choice)
    context["bot"] = await bot_players.named(call.runtime, challenge)
    away = await vacations.until_for(call.runtime, challenge)
    return cache_for_back(page(call.request, "home/new.html", vacation_until=away, **context))


@router.post("/new")
async def create(call: CookieCall) -> Response:
    async with call.request.form() as sent:
        form, choice = MatchForm.read(sent), await read_choice(call, sent)
        key, seen, show_only = form_text(sent, "key"), form_text(sent, "seen"), "edit" in sent
    level = form.level or remembered_level(call.request)
    form = replace(form, name=unmarked(call.browser.name or "") or form.name, level=level)
    if show_only:
        form = replace(form, name=form.name or remembered_name(call.request))
    field_errors = {} if show_only else form.field_errors()
    status = 422 if field_errors or choice.mistakes else 200
    # Own cards are shown before play begins. A friend's match shows them while the host waits.
    unseen = choice.is_uploaded and form.mode != Mode.REMOTE and seen != _fingerprint(choice)
    if choice.cards and not (field_errors or show_only or unseen):
        try:
            asked = form.to_request(choice.cards)
            match, _ = await seating.create(call.runtime, asked, call.client, call.browser, key)
        except (Refusal, Unavailable) as error:
            problem = problem_of(call.request, error)
            about_rival = problem.code in ("no-such-player", "own-table", "blocked")
            field = "challenge" if about_rival else "form"
            status, field_errors = problem.status, {field: problem.detail}
        else:
            response = redirect(call.request, f"/m/{match.id}")
            remember_name(call.request, response, form.name)
            if match.level:
                remember_level(call.request, response, match.level)
            return response
    context = _form_context(call.browser, form, choice, field_errors)
    context["bot"] = await bot_players.named(call.runtime, form.challenge)
    return page(call.request, "home/new.html", status, **context)


def _remembered_form(request: Request) -> MatchForm:
    return MatchForm(remembered_name(request), level=remembered_level(request))


def _fingerprint(choice: CardChoice) -> str:
    return digest(repr(choice.cards)) if choice.is_uploaded and choice.cards else ""


def _form_context(
    browser: Caller, form: MatchForm, choice: CardChoice, field_errors: dict[str, str] | None = None
) -> dict[str, Any]:
    return {
        "form": form,
        "own_name": browser.name,
        "choice": choice,
        "seen": _fingerprint(choice),
        "field_errors": field_errors or {},
        "house": shipped_cards(NEWEST_SET),
        "levels": level_choices(),
        "level": level_number(form.level),
        "time_controls": PRESETS,
    }
