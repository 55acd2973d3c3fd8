"""Which language a reader gets."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from hemloch.web.http.languages import accepted
from hemloch.web.rendering.table import release
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import card_name, join_list, number, use_language
from hemloch.wording.phrases import Phrase, phrase_from
from hemloch.wording.times import ago, local_time, use_timezone
from tests.support.api import ApiMatch, assert_refused
from tests.support.catalogues import translate
from tests.support.players import sign_up, signed_in
from tests.support.streams import next_html, pushed
from tests.support.visitors import guest_of, visitor


def language_of(answer):
    return re.search(r'<html lang="([\w-]+)"', answer.text)[1]


def pick(client, code, back="/"):
    return client.post("/language", data={"language": code, "back": back})


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr, ES-419;q=0.8, en;q=0.7", "es"),
        ("de;q=0.5, es", "es"),
        ("de;q=0, fr, *;q=0.1", "en"),
        ("en-US,de", "en"),
        ("de-AT,en;q=0.5", "de"),
        ("*, es;q=0.5", "es"),
        ("de;q=x,,;,es ; q=0.2", "es"),
    ],
)
def test_accept_language(header, code):
    assert accepted(header) == code


def test_a_pick_outranks_the_header_and_leads_back_to_the_same_page(server):
    client = visitor(server)
    client.headers["Accept-Language"] = "de"
    page = client.get("/cards?cards=house-1")
    assert language_of(page) == "de"
    assert 'name="back" value="/cards?cards=house-1"' in page.text
    assert pick(client, "es", "/cards?cards=house-1").headers["location"] == "/cards?cards=house-1"
    assert [language_of(client.get(it)) for it in ("/", "/nowhere")] == ["es", "es"]
    for elsewhere in ("//example.org", "/\\example.org", "https://example.org", "/\t/example.org"):
        assert pick(client, "es", elsewhere).headers["location"] == "/"
    assert pick(client, "xx").status_code == 422


def test_a_players_pick_follows_them_even_if_made_before_they_took_a_name(each_server):
    first = visitor(each_server)
    pick(first, "de")
    second = signed_in(each_server, sign_up(first).name)
    assert language_of(second.get("/rules")) == "de"
    pick(second, "es")
    assert language_of(first.get("/rules")) == "es"


def test_the_admin_the_companions_and_the_api_stay_english(server):
    client = visitor(server)
    pick(client, "de")
    client.headers["Accept-Language"] = "de"
    for path in ("/admin", "/companions", "/companions/nothing"):
        page = client.get(path, follow_redirects=True)
        assert (language_of(page), 'id="language"' in page.text) == ("en", False)
    problem = assert_refused(client.get("/api/v1/matches/nosuchmatch2"), 404, "no-such-match")
    assert problem == server.http.get("/api/v1/matches/nosuchmatch2").json()


def test_three_readers_follow_one_match_each_in_their_own_language(server):
    match = ApiMatch(server, join=False, first="orange")
    readers = {"de": guest_of(match, server), "es": visitor(server), "en": visitor(server)}
    page = f"seq={match.view()['seq']}&release={release()}"
    address, streams = f"/m/{match.id}/stream?{page}", {}
    for code, client in readers.items():
        request = client.build_request("GET", address, headers={"Accept-Language": code})
        streams[code] = client.send(request, stream=True)
    match.move()
    for code, stream in streams.items():
        assert f"<h3>{translate(code, 'Cohort')}</h3>" in next_html(pushed(stream), "table")
        stream.close()
    assert len({translate(code, "Cohort") for code in readers}) == 3


def test_a_sentence_asks_for_forms_and_a_typed_name_has_none():
    ghoul = phrase_from("ein Ghul | acc=einen Ghul", {})
    typed = Phrase("Gasse | acc={x}")
    assert phrase_from("{a:acc}, {a:dat}, {b:gen=von }", {"a": ghoul, "b": typed}) == (
        "einen Ghul, ein Ghul, von Gasse | acc={x}"
    )
    with use_language(language_for("de")):
        assert format(join_list([ghoul, "Zoë"], "or"), "acc") == "einen Ghul oder Zoë"
        assert (card_name("Confirm"), card_name("A | b={c}")) == ("Confirm", "A | b={c}")


def test_numbers_and_times_are_the_readers():
    noon = int(1000 * datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp())
    with use_language(language_for("de")):
        assert (number(2.5), number(1500), number(10_800)) == ("2,5", "1500", "10.800")
        assert ago(3 * 3_600_000 + 3_599_000) == "vor 3 Stunden"
        with use_timezone("Europe/Berlin"):
            assert local_time(noon) == "01.07.2026, 14:00"
        with use_timezone("../../etc/passwd"):
            assert local_time(noon) == "01.07.2026, 12:00 UTC"
    assert [ago(60_000 * it) for it in (0, 59, 60, 8 * 1440)] == [
        "just now",
        "59 minutes ago",
        "1 hour ago",
        "1 week ago",
    ]


def test_an_old_name_of_a_zone_is_known_on_a_host_with_no_zone_files():
    script = (
        "from hemloch.wording.times import local_time, use_timezone\n"
        "with use_timezone('Asia/Calcutta'): print(ascii(local_time(0)))"
    )
    bare = {**os.environ, "PYTHONTZPATH": ""}
    assert "5:30" in subprocess.check_output([sys.executable, "-c", script], env=bare, text=True)
