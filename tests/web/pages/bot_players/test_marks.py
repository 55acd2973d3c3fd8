"""A bot's name is marked on every page, is plain in the API, and cannot be imitated."""

import html
import json
import re

import pytest

from hemloch.formats.records import record_from
from tests.support.admin import Admin
from tests.support.api import ApiMatch, assert_refused, bearer
from tests.support.bot_players import ApiPlayer, league_of
from tests.support.players import PASSWORD, register, send, signed_in
from tests.support.server import ADMIN_TOKEN

LONGEST = "Raven " + "w" * 34
BADGE = "<bot-badge>"
SPOKEN = r' (?:aria-label|title|abbr|content)="([^"]*)"'


def shown_in(answer):
    page = answer.raise_for_status().text
    return html.unescape(" ".join([re.sub(r"<[^>]*>", "", page), *re.findall(SPOKEN, page)]))


@pytest.fixture
def club(own_server):
    """A bot with the longest name, and every kind of match and league."""
    server = own_server()
    bot, ann, bob = (
        ApiPlayer(server, *it) for it in [(True, LONGEST), (False, "Ann"), (False, "B")]
    )
    running, over = bot.play(ann, public=True), ann.play(bot)
    bot.move(running)
    send(signed_in(server, bot.name), running.replace("matches", "m") + "/chat", text="Hi", said=0)
    ann.post(f"{running}/report", reason="Rude")
    ann.move(over)
    ann.post(f"{over}/resign")
    tables = [
        f"/matches/{bot.post('/matches', mode=mode, public=True).json()['id']}"
        for mode in ("remote", "hotseat", "bot")
    ]
    leagues = [league_of(bot, [bot, ann, bob], format=it)[0] for it in ("round-robin", "knockout")]
    for league in leagues:
        bot.post(f"{league}/start")
    bob.post("/me/blocks", name=bot.shown)
    matches = [running, over, bot.challenge(ann), ann.challenge(bot), *tables]
    return server, bot, ann, bob, matches, leagues


def test_every_page_that_names_a_bot_marks_it(club):
    server, bot, ann, bob, matches, leagues = club
    tables = [it.replace("matches", "m") for it in matches]
    own, anns, admin = signed_in(server, bot.name), signed_in(server, ann.name), Admin(server)
    with bot.events():
        paths = ["/", "/me", "/tables", "/bots", f"/players/{bot.name}", "/me/progress", *tables]
        paths += [
            f"{tables[0]}/log",
            f"{tables[1]}/replay",
            *leagues,
            f"{leagues[0]}/standings.csv",
        ]
        paths.append(f"/new?challenge={bot.name}")
        pages = [anns.get(it) for it in [*paths, *(f"{it}/projector" for it in leagues)]]
    pages += [own.get(it) for it in ("/", "/me/account", tables[0])]
    pages.append(signed_in(server, bob.name).get("/me/account"))
    ((player_id,),) = server.sql("SELECT id FROM players WHERE bot")
    audited = ("/players", f"/players/{player_id}", "/matches", "/reports", matches[1])
    pages += [admin.get(it) for it in audited]
    for page in pages:
        text = shown_in(page)
        assert bot.shown in text, page.url
        assert "Raven" not in text.replace(bot.shown, ""), page.url
        assert BADGE in page.text or page.url.path.endswith(("/log", ".csv")), page.url
        assert "<bdi>(BOT)" not in page.text, page.url


def test_the_api_and_exports_give_the_plain_name_and_a_field(club):
    server, bot, ann, bob, matches, leagues = club
    with bot.events():
        paths = [*matches[:3], *matches[4:], *leagues, f"{matches[1]}/record", "/me/matches"]
        answers = [ann.get(it) for it in [*paths, "/tables", "/bots", f"/players/{bot.name}"]]
    answers += [bob.get("/me/blocks"), bob.post("/sessions", name=bot.name, password=PASSWORD)]
    answers.append(server.http.get("/api/v1/admin/reports", headers=bearer(ADMIN_TOKEN)))
    answers += [signed_in(server, it.name).get("/me/data") for it in (bot, ann)]
    for answer in answers:
        text = json.dumps(answer.raise_for_status().json())
        assert f'"{bot.name}"' in text and "(BOT)" not in text, answer.url
        assert re.search(r'"bot": true|"(bot_seats|bots)": \["', text), answer.url
    assert record_from(ann.get(f"{matches[1]}/record").json()).names.blue == bot.shown


def test_a_renamed_bot_stays_marked(server):
    bot, ann = ApiPlayer(server, bot=True), ApiPlayer(server)
    match = ann.play(bot)
    body = {"name": bot.name, "action": "rename", "new_name": f"{bot.name}!", "reason": "Rude"}
    done = server.http.post("/api/v1/admin/sanctions", json=body, headers=bearer(ADMIN_TOKEN))
    assert (done.json()["name"], done.json()["bot"]) == (f"{bot.name}!", True)
    assert f"{bot.shown}!" in shown_in(server.http.get(match.replace("matches", "m")))


@pytest.mark.parametrize("mark", ["(BOT)\xa0", "(bot) ", "\uff08B0T\uff09", "(\u0412\u041e\u0422)"])
def test_nobody_can_type_the_mark(server, mark):
    assert_refused(register(server, f"{mark}Eve"), 422, "bad-name")
    joined = ApiMatch(server, join=False, name=f"{mark}Eve")
    joined.join(f"{mark}Eve")
    shared = ApiMatch(server, "hotseat", name=f"{mark}Eve", rival=f"{mark}Eve")
    for view in (joined.view(), shared.view()):
        assert view["bot_seats"] == []
        assert all(re.fullmatch(r"\w{3} Eve \(guest\)", it) for it in view["names"].values())


@pytest.mark.parametrize("name", ["My bot", "Deep [bot]", "[BOT] Eve", "Foo (bot)", "(robot) R2"])
def test_other_names_with_bot_in_them_stay_as_typed_and_get_no_badge(server, name):
    match = ApiMatch(server, join=False)
    match.join(name)
    assert (match.view()["names"]["blue"], match.view()["bot_seats"]) == (name, [])
    assert BADGE not in server.http.get(match.path.replace("api/v1/matches", "m")).text
    if "(" not in name:
        assert ApiPlayer(server, name=f"{name} II").get("/me/matches").status_code == 200


def test_the_longest_name_can_be_typed_with_its_mark(server):
    ann = signed_in(server, ApiPlayer(server).name)
    for client, path in ((ann, "/me"), (ann, "/new"), (server.http, "/sign-in")):
        field = re.search(r'<input id="(?:name|challenge)"[^>]*>', client.get(path).text)[0]
        assert f'maxlength="{len(f"(BOT) {LONGEST}")}"' in field, path


def test_bots_and_people_share_one_set_of_names(server):
    bot, ann = ApiPlayer(server, bot=True), ApiPlayer(server)
    assert_refused(register(server, bot.name.upper()), 409, "name-taken")
    assert ApiMatch(server, name=bot.name).view()["names"]["orange"] == f"{bot.name} (guest)"
    assert ann.get(f"/players/(bot) {bot.name}").json()["bot"] is True
    assert_refused(bot.get(f"/players/(BOT) {ann.name}"), 404, "no-such-player")
