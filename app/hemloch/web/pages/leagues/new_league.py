"""The form that creates a league."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.datastructures import FormData

from hemloch.engine import CardSet
from hemloch.model.clock import PRESETS
from hemloch.model.leagues.league import FINALS, MEMBERS, SWISS_ROUNDS, Format, Options
from hemloch.model.refusal import Refusal, Unavailable
from hemloch.model.user_text import require_one_of, require_within
from hemloch.services.leagues import organiser
from hemloch.services.matches.rateable import newest_cards
from hemloch.text import whole_number
from hemloch.web.http.dependencies import AnyCall, PageCall
from hemloch.web.http.forms import form_text
from hemloch.web.http.problems import form_page
from hemloch.web.http.responses import address, cache_for_back, redirect
from hemloch.web.pages.card_choice import CardChoice, backs_in, initial_choice, read_choice

router = APIRouter(prefix="/leagues/new")


class LeagueForm(Struct, frozen=True):
    """The form as it was filled in. Unless `paced` is `yes` or `no`, a live clock makes it so."""

    name: str = ""
    format: str = Format.ROUND_ROBIN
    rounds: str = ""
    clock: str = "3d"
    backs: tuple[str, ...] = ()
    agendas: bool = False
    public: bool = False
    rated: bool = False
    plays: bool = True
    paced: str = ""
    final: str = ""

    @classmethod
    def read(cls, form: FormData) -> "LeagueForm":
        words = ("name", "format", "rounds", "clock")
        name, format_, rounds, clock = (form_text(form, it) for it in words)
        agendas, public, rated, plays = (
            it in form for it in ("agendas", "public", "rated", "plays")
        )
        ticked = agendas, public, rated, plays
        return cls(
            name,
            format_,
            rounds.strip(),
            clock,
            backs_in(form),
            *ticked,
            paced=form_text(form, "paced"),
            final=form_text(form, "final"),
        )

    def to_request(self, cards: CardSet) -> organiser.NewLeague:
        require_one_of("clock", self.clock, PRESETS)
        require_one_of("paced", self.paced or "no", ("yes", "no"))
        paced = self.paced == "yes" if self.paced else not PRESETS[self.clock].days
        rounds = None
        if self.rounds:
            rounds = require_within("rounds", whole_number(self.rounds), SWISS_ROUNDS)
        backs = tuple(cards.districts[int(row)].id for row in self.backs)
        options = Options(cards, PRESETS[self.clock], backs, self.agendas, self.rated, self.public)
        final = None
        if self.final and self.format != Format.KNOCKOUT:  # a knockout's form hides the choice
            require_one_of("final", self.final, tuple(map(str, FINALS)))
            final = int(self.final)
        asked = self.name, self.format, options, rounds, self.plays
        return organiser.NewLeague(*asked, paced=paced, final=final)


def _page(
    call: AnyCall, form: LeagueForm, choice: CardChoice, error: Refusal | Unavailable | None = None
) -> Response:
    limits = {
        "members": MEMBERS,
        "rounds": SWISS_ROUNDS,
        "finals": FINALS,
        "time_controls": PRESETS,
    }
    shown = {"form": form, "choice": choice, "house": newest_cards()}
    return form_page(call.request, "leagues/new_league.html", error, **shown, **limits)


def _sign_in(request: Request) -> Response:
    return redirect(request, address("/sign-in", then=router.prefix))


@router.get("")
async def new(call: PageCall) -> Response:
    if not call.browser.name:
        return _sign_in(call.request)
    choice = await initial_choice(call, newest_cards().id)
    return cache_for_back(_page(call, LeagueForm(), choice))


@router.post("")
async def create(call: PageCall) -> Response:
    if not call.browser.name:
        return _sign_in(call.request)
    async with call.request.form() as sent:
        form, key = LeagueForm.read(sent), form_text(sent, "key")
        choice = await read_choice(call, sent)
    if not choice.cards:
        response = _page(call, form, choice)
        response.status_code = 422
        return response
    try:
        asked = form.to_request(choice.cards)
        league = await organiser.create(call.runtime, asked, call.browser, call.client, key)
    except (Refusal, Unavailable) as error:
        return _page(call, form, choice, error)
    return redirect(call.request, f"/leagues/{league.id}")
