"""In a made-up language with no Latin letters, any English on a page has bypassed the catalogue."""

import ast
import html
import re
import shutil
from pprint import pformat
from urllib.parse import urljoin

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from jinja2 import nodes

from hemloch.assets import TEMPLATES
from hemloch.web.http import languages
from hemloch.web.http.responses import templates
from hemloch.wording import catalogues
from tests.support.api import ApiMatch, bearer
from tests.support.cardsets import by_hand_data
from tests.support.catalogues import extracted_messages
from tests.support.editor import CardForm, start_set
from tests.support.players import PASSWORD, register, send
from tests.support.server import HEMLOCH, ROOT
from tests.support.visitors import create

KEPT = re.compile(r"(\{\w*\}|%\(\w+\)[sd]|%%|<[^>]*>|&\w+;)")
SPOKEN = (
    r''' (?:aria-label|title|placeholder|alt|label|data-(?!at=)[a-z-]+(?==\"[A-Z]))="([^"]*)"'''
)
IN_ATTRIBUTES = ("body_class", "here", "action", "route", "tone")
OUTSIDE_ITS_TAG = re.compile(
    r"""(?<![\w-])(?!aria-label="\w|title|placeholder|alt)[\w-]+=("[^"]*")?"""
)
"""A macro may give a tag its attributes, or an address its query."""
NEVER_TRANSLATED = {"Hemloch", "UTC", *catalogues.native_names().values()}


def masked(text):
    parts = KEPT.split(text)
    return "".join(it if at % 2 else re.sub("[A-Za-z]", "ж", it) for at, it in enumerate(parts))


def english_in(page):
    page = re.sub(
        r"<(code|pre|textarea)\b.*?</\1>|https?://[^\s<]*|Vault of Darkness", " ", page, flags=re.S
    )
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *re.findall(SPOKEN, page)]))
    return set(re.findall(r"\w*[A-Za-z]{2}\w*", text)) - NEVER_TRANSLATED


@pytest.fixture
def site(tmp_path, own_server):
    """A copy of the program with one more `.po` file. `http` is a browser that asks for it."""
    made_up = Catalog("ru", fuzzy=False)
    for it in filter(lambda it: it.id, extracted_messages()):
        said = (masked(it.id[1]),) * 3 if it.pluralizable else masked(it.id)
        made_up.add(it.id, said, context=it.context)
    shutil.copytree(ROOT / "app", tmp_path / "app")
    for folder in ("templates", "static", "migrations"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    with (tmp_path / "app/hemloch/wording/catalogues/ru.po").open("wb") as file:
        write_po(file, made_up)
    server = own_server(command=HEMLOCH, cwd=tmp_path / "app")
    server.http = server.client(headers={"Accept-Language": "ru", "User-Agent": ""})
    return server


def in_a_match(site, **options):
    match = ApiMatch(site, join=False, name="Я", first="orange", **options)
    door = site.http.get(f"/m/{match.id}/join", params={"invite": match.invite})
    site.http.post(f"/m/{match.id}/join", data={"name": "Ю", "invite": match.invite})
    match.move()
    return match, door


def a_league(site, tokens, **options):
    wish = {"name": "Щ", **options}
    made = site.http.post("/api/v1/leagues", json=wish, headers=tokens[0]).json()
    path = f"/leagues/{made['id']}"
    yield site.http.get(path, params={"invite": made["invite"]})
    for headers in tokens:
        site.http.post(f"/api/v1{path}/join", json=made, headers=headers)
    site.http.post(f"/api/v1{path}/start", headers=tokens[0])
    yield from map(site.http.get, (path, f"{path}/projector"))


def answers(site):
    """What a visitor meets on the way to having matches, a name, a league and a card set."""
    client = site.http
    yield from map(client.get, ("/", "/sign-up", "/sign-in", "/recover", "/me", "/nowhere"))
    yield client.get(create(client, name="Ю"))
    yield client.get(create(client, "bot", name="Ю", first="orange"), params={"hint": 1, "seq": 2})
    yield client.post("/new", data={"mode": "remote", "name": " "})
    yield send(client, "/sign-in", name="Ююю", password=PASSWORD)
    yield send(client, "/sign-up", name="Ююю", password=PASSWORD)
    timed, door = in_a_match(site, clock={"seconds": 600, "increment": 5}, backs=["spires"])
    timed.post("/takeback", "orange")
    yield from (door, client.get(f"/m/{timed.id}"))
    yield client.get(f"/m/{timed.id}", params={"seq": timed.view()["seq"], "steps": "spoil ж"})
    over, door = in_a_match(site, agendas=True, cards=by_hand_data("Ж") | {"name": "Ж"})
    over.post("/resign", "orange")
    yield from (door, client.get(f"/m/{over.id}"), client.get(f"/m/{over.id}/review"))
    tokens = [bearer(register(site, name).json()["token"]) for name in ("Щщщ", "Ыыы", "Эээ")]
    yield from a_league(site, tokens, format="swiss", final=2)
    yield from a_league(site, tokens, format="knockout")
    path = start_set(client)
    CardForm(client, path, "spoil-1").send({"name": "", "minions": ""})
    yield from (
        client.get(f"{path}/cards/{it}") for it in ("box", "district-1", "spoil-1", "agenda-1")
    )


def shape_of(address):
    return re.sub(r"/(m|sets|leagues|players|puzzles|cards)/[^/?]{4,}|=[^&]*", r"\1", address)


def test_every_page_that_links_lead_to_is_in_the_language(site):
    waiting, seen, left = list(answers(site)), set(), {}
    for answer in waiting:
        address = answer.request.url.raw_path.decode()
        if "html" in answer.headers.get("content-type", "") and (words := english_in(answer.text)):
            left[address] = words
        for link in re.findall(r'<a [^>]*href="([/?][^"#]*)', answer.text):
            link = urljoin(address, html.unescape(link))
            if languages.is_translated(link) and shape_of(link) not in seen:
                seen.add(shape_of(link))
                waiting.append(site.http.get(link, follow_redirects=True))
    assert len(seen) > 30
    assert left == {}, pformat(left)


def test_babel_finds_every_marked_message():
    """It overlooks a call that is nested in another."""
    found = {it.id[0] if it.pluralizable else it.id for it in extracted_messages()}
    files = [it for it in (ROOT / "app").rglob("*.py") if it.parts[-2:] != ("wording", "admin.py")]
    calls = [it for file in files for it in ast.walk(ast.parse(file.read_bytes()))]
    marked = {
        it.args[0].value
        for it in calls
        if isinstance(it, ast.Call) and getattr(it.func, "id", "") in ("_", "N_", "ngettext")
        if isinstance(it.args[0], ast.Constant)
    }
    assert marked - found == set()


def test_no_template_has_words_of_its_own():
    """This reaches the branches that no page above happens to take."""
    left = {}
    for file in TEMPLATES.rglob("*.html"):
        if not {"admin", "companions"} & set(file.relative_to(TEMPLATES).parts):
            parsed = templates.parse(file.read_text(encoding="utf-8"))
            for block in parsed.find_all(nodes.Block):
                block.body = [] if block.name in IN_ATTRIBUTES else block.body
            literal = "\0".join(it.data for it in parsed.find_all(nodes.TemplateData))
            if words := english_in(OUTSIDE_ITS_TAG.sub("", literal)):
                left[str(file.relative_to(TEMPLATES))] = words
    assert left == {}, pformat(left)
