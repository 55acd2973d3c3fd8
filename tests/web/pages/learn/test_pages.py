import html
import re

from hemloch.formats.shipped import default_cards
from hemloch.formats.strategy import shipped_examples
from tests.support.visitors import words_of


def test_the_rules_have_every_card_and_ruling(server):
    answer, cards = server.http.get("/rules"), default_cards()
    for card in (*cards.districts, *cards.spoils, *cards.agendas):
        assert card.name in words_of(answer)
    assert re.findall(r'id="r(\d+)"', answer.text) == [str(number) for number in range(1, 18)]
    assert all(f'id="{id_}"' in answer.text for id_ in re.findall(r'href="#(\w+)"', answer.text))


def test_each_rule_of_thumb_opens_its_position_on_the_study_page(server):
    assert all('href="/strategy"' in server.http.get(it).text for it in ("/", "/rules", "/learn"))
    addresses = re.findall(r'href="(/replay/[^"]+)"', server.http.get("/strategy").text)
    for example, address in zip(shipped_examples(), map(html.unescape, addresses), strict=True):
        assert f'data-at="{len(example.steps)}"' in server.http.get(address).text
        record = server.http.get(address.partition("?")[0] + "/record").json()
        assert tuple(record["steps"]) == example.steps


def test_about_says_whose_the_game_and_the_cards_are(server):
    told = words_of(server.http.get("/about"))
    assert "not affiliated with Small Box Games" in told
    assert "the house cards here are our own design" in told


def test_every_link_to_this_site_leads_somewhere(server):
    pages = "".join(server.http.get(path).text for path in ("/new", "/rules", "/about", "/learn"))
    pages += re.sub(r'href="/m/', "", server.http.get("/").text)
    for path in {*re.findall(r'(?:href|src)="(/[^"#]*)', pages), "/favicon.ico"}:
        assert server.http.get(path, follow_redirects=True).status_code == 200, path


def test_crawlers_are_kept_from_matches(server):
    assert "Disallow: /m/\n" in server.http.get("/robots.txt").text


def test_errors_name_their_cause_and_lead_home(server):
    for path, status, told in (
        ("/m/nosuchmatch1", 404, "There is no match at this address."),
        ("/learn?taken=pass", 422, "not a position of the guided Night"),
        ("/learn?steps=%00", 422, "not a position of the guided Night"),
    ):
        answer = server.http.get(path)
        assert answer.status_code == status
        assert told in answer.text
        assert "Go to the home page" in answer.text
