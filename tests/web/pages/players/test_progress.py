"""The Progress page."""

import re

from playwright.sync_api import expect

from hemloch.web.http.dependencies import PLAYER_COOKIE
from tests.support.players import PASSWORD, join, send, sign_up, signed_in
from tests.support.progress import Past, made_up_losses, store_history
from tests.support.visitors import assert_accessible_at_both_sizes, create, visitor, words_of

PATH = "/me/progress"


def part_of(answer, id_):
    """The words of the element with that id, up to the end of its first list."""
    found = re.search(rf'id="{id_}".*?>(.*?)</ul>', answer.text, re.S)
    return " ".join(re.sub(r"<[^>]*>", " ", found[1]).split()) if found else None


def test_it_covers_only_ones_own_matches_and_says_what_it_leaves_out(each_server):
    secret, ids = store_history(each_server, [Past("4"), Past("4", won=False), Past("<b>Ben")])
    own = each_server.client(cookies={PLAYER_COOKIE: secret})
    send(own, create(own, "hotseat") + "/resign")
    create(own, "remote")

    answer = own.get(PATH, params={"latest": "nonsense"})
    assert "no-store" in answer.headers["cache-control"]
    assert "Level 4 50% Won 1, drawn 0, lost 1 likely 9% to 91%" in part_of(answer, "levels")
    assert "&lt;b&gt;Ben 100%" in part_of(answer, "rivals")
    assert "both seats 1 matches" in part_of(answer, "counted")
    assert 'id="too-few"' in answer.text and "0.25 in 3 matches" in words_of(answer)
    assert all(f'href="/m/{it}/review"' in answer.text for it in ids)
    exported = {it["id"]: it["influence_lost"] for it in own.get("/me/data").json()["matches"]}
    assert exported[ids[0]][0] == {"week": 1, "kind": "spoil", "moves": 4, "influence": 1}
    stranger = visitor(each_server).get(PATH)
    assert 'id="no-matches"' in stranger.text and not part_of(stranger, "levels")


def test_it_follows_a_player_and_shows_a_deleted_rival_as_such(server):
    host, rival = visitor(server), visitor(server)
    name, rivals_name = sign_up(host).name, sign_up(rival).name
    join(rival, host, path := create(host))
    send(rival, f"{path}/resign")
    elsewhere = signed_in(server, name)
    assert f"{rivals_name} 100%" in part_of(elsewhere.get(PATH), "rivals")
    whose = re.search(r'name="whose" value="(\w+)"', rival.get("/me/delete").text)[1]
    send(rival, "/me/delete", password=PASSWORD, whose=whose)
    answer = elsewhere.get(PATH)
    assert "(deleted) 100%" in part_of(answer, "rivals") and rivals_name not in answer.text


def test_it_fills_in_as_reviews_come_and_is_accessible(server, new_page):
    history = [Past("1" if it % 2 else "Ben", losses=made_up_losses(1 / it)) for it in range(1, 22)]
    secret, (*_, newest) = store_history(server, [*history, Past(losses=None)])
    # While the review counts as in progress, spare time leaves the match alone.
    server.sql(f"INSERT INTO reviews VALUES ('{newest}', 'running', 0, 1, '[]', {10**15})")
    page = new_page()
    page.context.add_cookies([{"name": PLAYER_COOKIE, "value": secret, "url": server.url}])
    page.clock.install()
    page.goto(server.url + PATH)
    expect(page.locator("#pending")).to_contain_text("1 match is still")
    expect(page.get_by_role("img", name="Matches 1 to 10: 0.29")).to_be_visible()
    assert_accessible_at_both_sizes(page)

    server.sql(
        f"INSERT INTO review_summaries VALUES ('{newest}', 'orange', 'reviewed', "
        """'[[1, "spoil", 8, 4]]', 0)"""
    )
    page.clock.fast_forward(6000)
    expect(page.locator("#pending")).to_have_count(0)
    expect(page.locator(f"#listed-{newest}")).to_contain_text("0.50 a move")
