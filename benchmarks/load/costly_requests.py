"""The costliest request found for each kind of route, and what must exist before it is sent."""

import asyncio
import json
import random
import re
import secrets
from collections.abc import Awaitable, Callable
from functools import cache
from itertools import islice
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode

import aiohttp

from benchmarks.load.club import play_a_league
from hemloch.engine import SEATS, BySeat, CardSet, Playthrough, apply, setup_of
from hemloch.engine.lookahead import whole_moves
from hemloch.engine.setup import NIGHTS
from hemloch.formats.cards import LARGEST_CARD_SET, card_set_from
from hemloch.formats.packed import pack
from hemloch.formats.records import LARGEST_RECORD, Record
from hemloch.formats.shipped import default_cards
from hemloch.formats.vocabulary import LONGEST_TEXT
from hemloch.model.companion import MAX_LOG_ENTRIES
from hemloch.model.moves import MAX_STEPS_PER_MOVE
from hemloch.web.http.dependencies import PLAYER_COOKIE
from hemloch.web.http.guard import ADDRESS_BYTES, API_BODY_BYTES, FORM_BODY_BYTES
from hemloch.web.pages.prefetch import PREFETCH_PICKS

FORM: Final = "application/x-www-form-urlencoded"
JSON: Final = "application/json"
COOKIE: Final = {"Cookie": f"{PLAYER_COOKIE}={secrets.token_urlsafe(24)}"}


class CostlyRequest(NamedTuple):
    """It is a POST if it has a body. A stream is left once it begins."""

    path: str
    body: bytes | None = None
    media: str = FORM
    token: str = ""

    async def send(self, http: aiohttp.ClientSession, headers: dict[str, str]) -> tuple[int, str]:
        """The status, and where a redirect leads."""
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        async with http.request(
            "GET" if self.body is None else "POST",
            self.path,
            data=self.body,
            headers={**headers, **bearer, "Content-Type": self.media},
            allow_redirects=False,
            auto_decompress=False,
            raise_for_status=False,
        ) as answer:
            if answer.content_type != "text/event-stream":
                await answer.read()
            return answer.status, answer.headers.get("Location", "")


Load = Callable[[aiohttp.ClientSession], Awaitable[list[CostlyRequest]]]
"""Several requests are sent in turn, so that no cache can hold them all."""
LOADS: dict[str, Load] = {}


def load(prepare: Load) -> Load:
    LOADS[prepare.__name__.replace("_", "-")] = prepare
    return prepare


def _always(name: str, ask: CostlyRequest) -> None:
    async def prepare(http: aiohttp.ClientSession) -> list[CostlyRequest]:
        return [ask]

    LOADS[name] = prepare


def _form(**fields: Any) -> bytes:
    return urlencode(fields, doseq=True).encode()


def _upload(path: str, field: str, content: bytes, boundary: bytes = b"boundary") -> CostlyRequest:
    head = b'Content-Disposition: form-data; name="%b"; filename="a"' % field.encode()
    body = b"--%b\r\n%b\r\n\r\n%b\r\n--%b--\r\n" % (boundary, head, content, boundary)
    return CostlyRequest(path, body, f"multipart/form-data; boundary={boundary.decode()}")


@cache
def _by_hand() -> CardSet:
    """As many effects by hand as a set may have."""
    data, effects = default_cards().to_data(), [{"do": "by-hand", "text": "Anything"}] * 4
    for spoil in data["spoils"]:
        spoil["ability"] = effects
    for district in data["districts"]:
        district["front"]["scheme"] = effects
    return card_set_from(data | {"format": 2, "id": "by-hand", "name": "By hand"})


@cache
def longest_match() -> Playthrough:
    """Each card by hand takes all of its steps and sets off every Scheme."""
    opening = Playthrough.of(setup_of(_by_hand()))
    rng, state, steps = random.Random(1), opening.state, []
    while options := state.decision.options:
        liked = ("scheme ", "spoil ", "hand supremacy", "hand support")
        choices = next(
            filter(None, ([it for it in options if it.startswith(w)] for w in liked)), ()
        )
        steps.append(rng.choice(choices or options))
        state = apply(state, steps[-1])
    return opening.after(steps)


def _longest_move() -> tuple[int, tuple[str, ...]]:
    """Where it begins in the longest match, and as much of it as an address holds."""
    play, start, best = longest_match(), 0, (0, 0)
    for at in range(1, len(play.steps)):
        if play.actors[at] != play.actors[start]:
            start = at
        elif play.actors[at] in SEATS:
            best = max(best, (min(at - start, MAX_STEPS_PER_MOVE - 1), start))
    steps = play.steps[best[1] : sum(best)]
    while len(_form(steps=",".join(steps))) > ADDRESS_BYTES - 3000:
        steps = steps[:-1]
    return best[1], steps


@cache
def _packed(name: str = "Orange") -> str:
    return pack(Record(longest_match(), names=BySeat(name, "")))


async def _made(http: aiohttp.ClientSession, ask: CostlyRequest) -> str:
    status, address = await ask.send(http, COOKIE)
    assert status == 303, f"{ask.path[:40]} gave {status}"
    return address.partition("?")[0]


async def _long_match(http: aiohttp.ClientSession) -> str:
    """Its address. It stands before its longest move, at `seq` 2."""
    return await _made(
        http, CostlyRequest(f"/replay/{_packed()}/play", _form(at=_longest_move()[0]))
    )


def _wrong_words() -> bytes:
    data = default_cards().to_data()
    data |= {f"{'distrikts' * 4}{number}": 0 for number in range(2500)}
    return json.dumps(data).encode()


_always("health", CostlyRequest("/healthz"))
_always("home", CostlyRequest("/"))
_always("rules", CostlyRequest("/rules"))
_always("not-found", CostlyRequest("/nowhere"))
_always("static", CostlyRequest("/static/vendor/htmx.min.js"))
_always("long-query", CostlyRequest("/cards?" + "&".join(f"{it:x}" for it in range(3900))))
_always(
    "learn-ahead", CostlyRequest("/learn/prefetch?" + "pick=steps+spoil+wax-seal&" * PREFETCH_PICKS)
)
_always(
    "puzzle-ahead", CostlyRequest("/puzzles/1/prefetch?" + "pick=hold+recruit&" * PREFETCH_PICKS)
)
_always("escaped-form", CostlyRequest("/new", b"name=" + b"%41" * (FORM_BODY_BYTES // 3 - 9)))
_always("empty-fields", CostlyRequest("/new", b"&" * FORM_BODY_BYTES))
_always("near-boundaries", _upload("/replay", "record_file", b"\r\n--b" * 200_000, b"bb"))
_always(
    "nested-json",
    CostlyRequest("/api/v1/matches", b"[%b[]]" % (b"[]," * (API_BODY_BYTES // 3 - 9)), JSON),
)
_always(
    "toml-set",
    _upload("/cards/check", "cards_file", b"a=[%b]" % (b"1," * (LARGEST_CARD_SET // 2 - 9))),
)
_always("wrong-set", _upload("/cards/check", "cards_file", _wrong_words()))
_always(
    "wrong-set-api",
    CostlyRequest(
        "/api/v1/matches", b'{"mode":"hotseat","name":"A","cards":%b}' % _wrong_words(), JSON
    ),
)


@load
async def sign_in(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """With the right password, since wrong ones are soon refused."""
    fields = _form(name="Signer", password="a long password")
    await _made(http, CostlyRequest("/sign-up", fields))
    return [CostlyRequest("/sign-in", fields)]


@load
async def draft(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    query = urlencode({"seq": 2, "show": 1, "steps": ",".join(_longest_move()[1])})
    return [CostlyRequest(f"{await _long_match(http)}?{query}")]


@load
async def draft_ahead(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    start, steps = _longest_move()
    steps = steps[:-8]
    options = longest_match().until(start + len(steps)).state.decision.options
    picks = [f"steps {it}" for it in options[:PREFETCH_PICKS]]
    query = _form(seq=2, steps=",".join(steps), pick=picks).decode()
    return [CostlyRequest(f"{await _long_match(http)}/prefetch?{query}")]


@load
async def refused_move(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    fields = _form(seq=2, steps=",".join((*_longest_move()[1], "nonsense")))
    return [CostlyRequest(f"{await _long_match(http)}/move", fields)]


@load
async def history(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest(f"{await _long_match(http)}/history?at={_longest_move()[0] - 1}")]


@load
async def whole_log(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest(f"{await _long_match(http)}/log")]


@load
async def view(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest((await _long_match(http)).replace("/m/", "/api/v1/matches/"))]


@load
async def play_on(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest(f"/replay/{_packed()}/play", _form(at=_longest_move()[0]))]


@load
async def packed_replay(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """The links differ in what follows the record, which is never read."""
    at = len(longest_match().steps) - 1
    return [CostlyRequest(f"/replay/{_packed()}{'AAAA' * more}?at={at}") for more in range(40)]


@load
async def tried_mistake(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """Every move at the last mistake of a whole match, each of which the computer must judge."""
    rng, play = random.Random(1), Playthrough.of(setup_of(default_cards()))
    while len(play.state.nights) < NIGHTS or play.to_act not in SEATS:
        play = play.after([rng.choice(play.state.decision.options)])
    start = CostlyRequest(f"/replay/{pack(Record(play))}/play", _form(at=len(play.steps)))
    path = await _made(http, start)
    await _made(http, CostlyRequest(f"{path}/resign", b""))
    while not (steps := re.findall(r"/mistakes/(\d+)", await _mistakes_listed(http, path))):
        await asyncio.sleep(1)
    moves = islice(whole_moves(play.until(int(steps[-1])).state), 2000)
    queries = (urlencode({"taken": ",".join(it)}) for it in moves)
    return [CostlyRequest(f"{path}/mistakes/{steps[-1]}?{it}") for it in queries]


async def _mistakes_listed(http: aiohttp.ClientSession, path: str) -> str:
    async with http.get(f"{path}/mistakes/end?seat=orange") as answer:
        return await answer.text()


@load
async def uploaded_replay(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    record = json.dumps(Record(longest_match()).to_data(), separators=(",", ":")).encode()
    return [_upload("/replay", "record_file", record[:LARGEST_RECORD])]


@load
async def editor(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """A set in which every effect is a long wrong word."""
    data = default_cards().to_data()
    for spoil in data["spoils"]:
        spoil["ability"] = [{"do": "move", "who": "rivals " * 5, "to": "anywhere" * 5}] * 4
    fields = _form(cards="_own", mend=1, cards_text=json.dumps(data))
    return [CostlyRequest(await _made(http, CostlyRequest("/sets", fields)))]


@load
async def printed_set(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """The most cards, each with the longest text."""
    effects = [{"do": "by-hand", "text": "W" * LONGEST_TEXT}] * 4
    data = _by_hand().to_data()
    data["supply"] = dict.fromkeys(data["supply"], 50)
    data["items"] = dict.fromkeys(data["items"], effects)
    for spoil in data["spoils"]:
        spoil["ability"] = effects
    for district in data["districts"]:
        district["front"]["scheme"] = district["back"]["scheme"] = effects
    fields = _form(cards="_own", cards_text=json.dumps(data))
    return [CostlyRequest(f"{await _made(http, CostlyRequest('/sets', fields))}/print")]


@load
async def companion(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """With a full log, written from many addresses to stay within their limits."""
    path = await _made(http, CostlyRequest("/companions", _form(game="seekers", spent="removed")))
    await _made(http, CostlyRequest(f"{path}/do/add-avatar", _form(seq=1, name="Avatar")))
    for seq in range(2, MAX_LOG_ENTRIES):
        action = CostlyRequest(
            f"{path}/do/carry-potions?avatar=Avatar", _form(seq=seq, count=seq % 2)
        )
        status, _ = await action.send(http, {"X-Forwarded-For": f"127.0.2.{seq // 100}"})
        assert status == 303, status
    return [CostlyRequest(path), CostlyRequest(f"{path}/log")]


@load
async def own_events(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    """Connecting to a bot's stream while 500 challenges wait, which came from many addresses."""
    bot = {"name": "Raven", "password": "a long password", "bot": True}
    async with http.post("/api/v1/players", json=bot) as answer:
        token = (await answer.json())["token"]
    challenge = CostlyRequest("/new", _form(name="Ann", challenge="Raven"))
    for number in range(500):
        status, _ = await challenge.send(
            http, {"X-Forwarded-For": f"127.0.2.{number // 100}", **COOKIE}
        )
        assert status == 303, status
    return [CostlyRequest("/api/v1/me/events", token=token)]


@load
async def league(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest(await play_a_league(http))]


@load
async def projector(http: aiohttp.ClientSession) -> list[CostlyRequest]:
    return [CostlyRequest(f"{await play_a_league(http)}/projector")]
