"""The home page, and the form that creates a match."""

from typing import Final

from fastapi import APIRouter
from msgspec import Struct
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response

from app.engine import CardSet
from app.formats.shipped import house_cards
from app.services import seating
from app.services.lobby import lobby_for
from app.services.refusal import Refusal
from app.web.context import browser_of, client_of, core_of
from app.web.names import remember_name, remembered_name
from app.web.pages import page, redirect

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
            **{field: text for field in words if isinstance(text := form.get(field), str)},
            backs=tuple(row for row in _ROWS if row in form.getlist("backs")),
            agendas="agendas" in form,
            public="public" in form,
        )

    def wish(self, cards: CardSet) -> seating.NewMatch:
        """Only a friend needs to be told who you are, so the other modes start without a name."""
        unnamed = not self.name.strip() and self.mode != "remote"
        return seating.NewMatch(
            mode=self.mode,
            name="Orange" if unnamed else self.name,
            rival=self.rival.strip() or "Blue",
            cards=cards,
            backs=tuple(cards.districts[int(row)].id for row in self.backs),
            agendas=self.agendas,
            first=self.first,
            level=self.level,
            public=self.public,
        )


@router.get("/")
async def home(request: Request) -> Response:
    lobby = await lobby_for(core_of(request), browser_of(request))
    typed = Typed(name=remembered_name(request))
    return page(request, "home/home.html", lobby=lobby, typed=typed)


@router.post("/new")
async def create(request: Request) -> Response:
    async with request.form() as form:
        typed, key = Typed.read(form), str(form.get("key", ""))
    wish = typed.wish(house_cards())
    match, _ = await seating.create(
        core_of(request), wish, client_of(request), browser_of(request), key
    )
    response = redirect(request, f"/m/{match.id}")
    remember_name(request, response, typed.name)
    return response
