"""What is sent before a pick is made: the same as the pick would bring, and no more."""

import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from hemloch.engine import Playthrough, rival_of
from hemloch.engine.lookahead import whole_moves
from hemloch.web.rendering.table import TableEvents, whole_table
from hemloch.wording.catalogues import language_for
from hemloch.wording.language import use_language
from hemloch.wording.viewer import Viewer
from tests.support.table import (
    NAMES,
    Player,
    StoredMatch,
    buttons,
    decisions,
    first_decision,
    form_of,
    house_match,
    last_move,
    versions,
)

NOTHING = 'id="unknown" data-region="0"'
"""A page that shows none of the table's regions."""


def ahead(table, seat, picks, **fields):
    asked = {"seq": table.seq, "pick": picks, **fields}
    sent = table.request("GET", "/prefetch", seat, params=asked).raise_for_status().json()
    return answers(sent)


def answers(sent):
    return [it and "\n".join(sent["regions"][str(each)] for each in it) for it in sent["picks"]]


@pytest.mark.parametrize("do", ["spoil", "bribe", "special", "move", "mark", "cull"])
def test_each_table_sent_ahead_is_the_one_that_its_pick_brings(server, do):
    began, steps = first_decision(do, night=3)
    table, seat = StoredMatch(server, began), began.to_act
    shown = table.pick(seat, live=True, steps=steps).text
    picks = [(name, it) for name in ("steps", "hold", "keep") for it in buttons(shown, name)]
    sent = ahead(table, seat, [" ".join(pick) for pick in picks], steps=",".join(steps))
    for (name, value), html in zip(picks, sent, strict=True):
        fields = {"steps": [*steps, value]} if name == "steps" else {"steps": steps, name: value}
        picked = table.request("GET", "", seat, True, NOTHING, params={"seq": table.seq, **fields})
        assert html == picked.text
    assert table.request("GET", "/board", seat).text.count(f'data-seq="{table.seq}"') == 1


def test_only_the_seat_to_act_is_sent_anything_and_only_for_legal_picks(server):
    table = StoredMatch(server, first_decision("special")[0])
    for seat in (rival_of(table.to_act), None):
        assert ahead(table, seat, ["steps pass"], show=1) == [None]
    assert ahead(table, table.to_act, ["steps mark spires a1", "steps pass,pass"]) == [None, None]
    stale = table.request("GET", "/prefetch", table.to_act, params={"seq": 1, "pick": "steps pass"})
    assert stale.status_code == 409
    many = {"seq": table.seq, "pick": ["steps pass"] * 33}
    assert "At most 32 picks" in table.request("GET", "/prefetch", table.to_act, params=many).text


def test_no_chance_is_drawn_and_no_result_is_told_ahead(server):
    began = first_decision("special")[0].after(["pass"])
    [html] = ahead(table := StoredMatch(server, began), began.to_act, ["steps pass"])
    assert "Confirm your move" in html
    assert "Night 2:" in table.confirm(began.to_act, ["pass"], live=True).text
    assert "Night 2:" not in html
    began, steps = last_move(house_match())
    [html] = ahead(table := StoredMatch(server, began), began.to_act, [f"steps {','.join(steps)}"])
    assert "Final Influence" in table.confirm(began.to_act, steps, live=True).text
    assert (html.count("Agenda: "), "Final Influence" in html) == (1, False)


def test_behind_the_curtain_what_is_sent_ahead_does_not_depend_on_the_cohort(server, language):
    setup, sent = house_match().state.setup, []
    spoils = ("debtors-ledger", "wax-seal", "bone-crown", "grave-bell", "rusted-chain")
    for dealt in (("ghoul", "darkened") * 2, ("ghoul", "darkened", "alchemist", "courtesan")):
        steps = ["supremacy orange", *(f"deal orange {kind}" for kind in dealt)]
        play = Playthrough.of(setup).after(steps[:4])
        play = play.after(steps[4:] if play.state.task.do == "deal" else ())
        play = play.after(["agenda orange sexton", "agenda blue fence", "night spires 1"])
        table = StoredMatch(server, play.after(f"reveal {it}" for it in spoils), "hotseat")
        picks = ["steps play courtesan spires", "steps play courtesan alleys", "show 1"]
        tables = ahead(table, "both", picks, steps="spoil wax-seal")
        sent.append(
            [
                html and re.sub(r' data-region="\w+"', "", html.replace(table.id, ""))
                for html in tables
            ]
        )
    assert sent[0] == sent[1]
    assert sent[0][0] is None  # its Scheme deploys
    assert 'class="agenda"' in table.pick("both", show=1).text
    assert 'class="agenda"' not in sent[0][1] + sent[0][2]


def test_a_pick_is_sent_only_the_regions_that_it_changes(server):
    table = StoredMatch(server, first_decision("special")[0])
    seat, page = table.to_act, table.request("GET", "", table.to_act).text
    picked = table.request(
        "GET", "", seat, live=True, showing=page, params={"seq": table.seq, "hold": "recruit"}
    )
    assert versions(picked.text).keys() == {
        *("animation", "options", "words", "tray", "move-buttons")
    }
    asked = {"seq": table.seq, "pick": "hold recruit"}
    [sent] = answers(table.request("GET", "/prefetch", seat, showing=page, params=asked).json())
    assert sent == picked.text


def test_a_page_in_another_language_or_with_nonsense_for_versions_is_sent_every_region(server):
    table = StoredMatch(server, first_decision("special")[0])
    seat, asked = table.to_act, {"seq": table.seq, "pick": "steps pass"}
    with use_language(language_for("de")):
        german = table.request("GET", "", seat).text
    for page in (german, 'id="x" data-region="zz"'):
        [sent] = answers(table.request("GET", "/prefetch", seat, showing=page, params=asked).json())
        assert versions(sent).keys() == versions(german).keys()


def test_a_streams_events_add_up_to_each_table_and_repeat_no_region():
    events, page = TableEvents(), {}
    for began, _ in decisions(house_match()):
        form = form_of(began, Viewer.of(NAMES, "blue", ["blue"]))
        lines = events.next(form).decode().strip().split("\ndata: ")[1:]
        changed = {line.split('"')[1]: line for line in lines}
        assert not [id_ for id_, html in changed.items() if page.get(id_) == html]
        page |= changed
        assert versions("".join(page.values())) == versions(whole_table(form))


def test_picks_and_undo_are_answered_with_the_server_out_of_reach(server, new_page):
    began, _ = first_decision("special")
    page, table = new_page(), StoredMatch(server, began)
    with page.expect_response("**/prefetch?*") as sent:
        table.open(page, began.to_act)
    sent.value.finished()
    page.evaluate("new Promise((done) => setTimeout(done, 200))")
    page.route("**/m/*", lambda route: route.abort())
    player = Player(page)
    for name, prompt in (("Pass", "Confirm"), ("Undo", "Special Action"), ("Recruit", "recruit")):
        player.press(page.get_by_role("button", name=name))
        expect(page.locator("#prompt")).to_contain_text(prompt)


def test_a_pick_asks_if_the_server_had_no_time_to_work_ahead(server, new_page):
    began, _ = first_decision("special")
    page = new_page()
    page.route("**/prefetch?*", lambda route: route.fulfill(status=204))
    StoredMatch(server, began).open(page, began.to_act)
    Player(page).press(page.get_by_role("button", name="Pass"))
    expect(page.locator("#prompt")).to_contain_text("Confirm")


def test_confirm_answers_at_once_and_says_saved_only_when_it_is(server, new_page):
    began, _ = first_decision("special")
    page, held = StoredMatch(server, began).open(new_page(), began.to_act, ["pass"]), []
    page.route("**/move", lambda route: held.append(route))
    with page.expect_request("**/move"):
        page.click("#confirm")
    expect(page.locator(".words")).to_have_attribute("data-saving", "Saving your move…")
    expect(page.locator(".dock")).not_to_contain_text("is saved")
    held[0].continue_()
    expect(page.locator(".dock")).to_contain_text("Your move is saved.")
    expect(page.locator("[data-saving].words")).to_have_count(0)


def test_a_saved_move_is_shown_even_if_the_stream_has_silently_died(server, new_page):
    began, _ = first_decision("special")
    page, table = new_page(), StoredMatch(server, began)
    page.add_init_script("""{
      const real = fetch, ping = new TextEncoder().encode(": ping\\n\\n");
      const deaf = () => new Response(new ReadableStream({ start: (it) => it.enqueue(ping) }));
      window.fetch = async (to, ...rest) => (/stream/.test(to) ? deaf() : real(to, ...rest));
    }""")
    table.open(page, began.to_act, ["pass"]).wait_for_selector("[data-flowing]", state="attached")
    with page.expect_response("**/move") as answer:
        page.click("#confirm")
    assert answer.value.status == 204
    Player(page).catch_up(table.seq + 1)


def test_undo_brings_back_the_board_after_two_moves_that_came_at_once(server, new_page):
    began = next(it for it, _ in decisions(house_match()) if len(it.state.spoils) == 4)
    table, seat, held = StoredMatch(server, began), began.to_act, []
    page = new_page(reduced_motion="no-preference")
    page.route("**/stream?*", lambda route: held.append(route))
    page.route("**/poll?*", lambda route: None)
    with page.expect_request("**/stream?*"):
        table.open(page, seat)
    play, events = began, b""
    cookie = {"Cookie": f"hemloch_player={table.secrets[seat]}"}
    for _ in range(2):
        move = next(whole_moves(play.state))
        table.confirm(play.to_act, move)
        play, table.seq = play.after(move), table.seq + 1
        with server.http.stream("GET", f"{table.path}/stream", headers=cookie) as stream:
            lines = takewhile(bool, stream.iter_lines())
            events += "\n".join([*lines, "", ""]).encode()
    held[0].fulfill(body=events)
    player = Player(page)
    player.catch_up(table.seq)
    page.keyboard.press("Shift")
    city = page.inner_html("#city")
    player.pick()
    player.press(page.locator("#undo"))
    page.keyboard.press("Shift")
    assert page.inner_html("#city") == city
    expect(page.locator(".caption")).to_have_count(0)


def test_a_language_chosen_in_another_tab_comes_to_the_whole_page(server, new_page):
    began, _ = first_decision("special")
    page = new_page()
    page.route("**/prefetch?*", lambda route: route.fulfill(status=204))
    StoredMatch(server, began).open(page, began.to_act)
    page.context.add_cookies([{"name": "hemloch_language", "value": "de", "url": server.url}])
    page.get_by_role("button", name="Pass").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
