"""The home page, and the form that creates a match."""

from typing import Any, Final

from fastapi import APIRouter
from msgspec import Struct
from msgspec.structs import replace
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from app.engine import CardSet
from app.formats.shipped import HOUSE, house_cards
from app.services import keys, seating
from app.services.lobby import lobby_for
from app.services.refusal import Refusal, Unavailable
from app.services.text import clean_name
from app.web.cardchoice import CardChoice, first_choice, read_choice
from app.web.context import browser_of, client_of, core_of
from app.web.names import remember_name, remembered_name
from app.web.pages import fragment, page, redirect
from app.web.problems import unavailable
from app.web.uploads import typed

router = APIRouter()

_ROWS: Final = ("0", "1", "2", "3")


class Typed(Struct, frozen=True):
    """The form as it was filled in. `backs` holds row numbers, as any card set has four."""

    name: str = ""
    rival: str = ""
    mode: str = "remote"
    level: str = "normal"
    first: str = "random"
    backs: tuple[str, ...] = ()
    agendas: bool = False
    public: bool = False

    @classmethod
    def read(cls, form: FormData) -> "Typed":
        words = ("name", "rival", "mode", "level", "first")
        return cls(
            **{field: typed(form, field) for field in words if field in form},
            backs=tuple(row for row in _ROWS if row in form.getlist("backs")),
            agendas="agendas" in form,
            public="public" in form,
        )

    def names(self) -> dict[str, str]:
        """Only a friend needs to be told who you are, so the other modes start without a name."""
        return {
            "name": self.name if self.name.strip() or self.mode == "remote" else "Orange",
            "rival": self.rival if self.rival.strip() and self.mode == "hotseat" else "Blue",
        }

    def faults(self) -> dict[str, str]:
        found = {}
        for field, name in self.names().items():
            try:
                clean_name(name)
            except Refusal as refusal:
                found[field] = refusal.message
        return found

    def wish(self, cards: CardSet) -> seating.NewMatch:
        names = self.names()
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
        )


@router.get("/")
async def home(request: Request) -> Response:
    core = core_of(request)
    lobby, choice = await lobby_for(core, browser_of(request)), await first_choice(core)
    form = Typed(name=remembered_name(request))
    return page(request, "home/home.html", lobby=lobby, **_filled_in(form, choice))


@router.get("/lobby")
async def lists(request: Request) -> Response:
    lobby = await lobby_for(core_of(request), browser_of(request))
    return HTMLResponse(fragment("home/lobby.html", lobby=lobby))


@router.get("/new")
async def new(request: Request, cards: str = HOUSE) -> Response:
    choice = await first_choice(core_of(request), cards)
    return page(request, "home/new.html", **_filled_in(Typed(remembered_name(request)), choice))


@router.post("/new")
async def create(request: Request) -> Response:
    core = core_of(request)
    async with request.form() as sent:
        form, choice = Typed.read(sent), await read_choice(core, sent)
        key, seen, only_shown = typed(sent, "key"), typed(sent, "seen"), "edit" in sent
    if only_shown:
        form = replace(form, name=form.name or remembered_name(request))
    faults = {} if only_shown else form.faults()
    status = 422 if faults or choice.mistakes else 200
    # Own cards are shown before play begins. A friend's match shows them while the host waits.
    unseen = choice.own and form.mode != "remote" and seen != _fingerprint(choice)
    if choice.cards and not (faults or only_shown or unseen):
        wish, client = form.wish(choice.cards), client_of(request)
        try:
            match, _ = await seating.create(core, wish, client, browser_of(request), key)
        except (Refusal, Unavailable) as error:
            refusal = error if isinstance(error, Refusal) else unavailable()
            status, faults = refusal.status, {"form": refusal.message}
        else:
            response = redirect(request, f"/m/{match.id}")
            remember_name(request, response, form.name)
            return response
    return page(request, "home/new.html", status, **_filled_in(form, choice, faults))


def _fingerprint(choice: CardChoice) -> str:
    return keys.digest(repr(choice.cards)) if choice.own and choice.cards else ""


def _filled_in(
    form: Typed, choice: CardChoice, faults: dict[str, str] | None = None
) -> dict[str, Any]:
    return {
        "form": form,
        "choice": choice,
        "seen": _fingerprint(choice),
        "faults": faults or {},
        "house": house_cards(),
        "levels": seating.LEVELS,
    }
