import re

import pytest

from hemloch.formats.shipped import NEWEST_SET
from tests.support.admin import Admin
from tests.support.editor import BY_HAND, CardForm, choice_of, start_set
from tests.support.players import sign_up
from tests.support.visitors import visitor, words_of

PAGES = ("", "/download", "/print", "/share", "/balance", "/print", "/cards/spoil-1")
SECRET = "Secret Cards"


def link_of(owner, path):
    return re.search(r'id="link" value="[^"]*(/sets/\w+)"', owner.get(f"{path}/share").text)[1]


def withdraw(owner, path, link):
    return owner.post(f"{path}/withdraw", data={"link": link.removeprefix("/sets/")})


def routes_that_show(server, link):
    """Whether each way of using a link tells a stranger the set's name."""
    friend, choice = sign_up(visitor(server)), choice_of(link)
    follow = {"follow_redirects": True}
    answers = [friend.get(f"{link}{it}", **follow) for it in PAGES]
    answers += [friend.get(f"/new?cards={choice}"), Admin(server).get("/sets/offer", q=link)]
    answers += [
        friend.post(it, data={"cards": choice}, **follow) for it in ("/leagues/new", "/sets")
    ]
    return {SECRET in it.text for it in answers}


def test_a_withdrawn_link_shows_nothing_and_its_owner_goes_on(server):
    path, friend = start_set(owner := visitor(server)), visitor(server)
    CardForm(owner, path, "box").send({"name": SECRET})
    open_tab = CardForm(owner, path, "spoil-1")
    assert withdraw(friend, path, path).status_code == 403
    assert routes_that_show(server, path) == {True}

    assert withdraw(owner, path, path).status_code == 303
    assert routes_that_show(server, path) == {False}
    match = {"mode": "hotseat", "cards": choice_of(path)}
    assert [it.post("/new", data=match).status_code for it in (friend, owner)] == [422, 303]
    assert open_tab.send({"name": "Orb"}).status_code == 303
    # A browser keeps an unsent edit after a 403, as it must for an owner who is signed out.
    assert friend.post(open_tab.address, data=open_tab.fields).status_code == 403

    owner.post(f"{path}/share")
    link = link_of(owner, path)
    owner.post(f"{path}/share")
    withdraw(owner, path, path)
    assert link_of(owner, path) == link != path
    assert (routes_that_show(server, link), routes_that_show(server, path)) == ({True}, {False})
    assert "Orb" in friend.get(link).text
    assert owner.get(link).headers["location"] == path


def test_a_link_shows_no_earlier_version(server):
    path, friend = start_set(owner := visitor(server)), visitor(server)
    for name in ("Earlier", "Later"):
        CardForm(owner, path, "spoil-1").send({"name": name})
        if name == "Earlier":
            owner.post(f"{path}/balance")
            assert 'id="progress"' in friend.get(f"{path}/balance").text
    assert 'id="progress"' not in friend.get(f"{path}/balance").text
    assert "Differs in: Earlier" in words_of(owner.get(f"{path}/versions"))
    assert {friend.get(f"{path}/{it}").status_code for it in ("versions", "compare")} == {403}
    kept = owner.get("/me/data").json()["card_set_versions"]
    assert [it["cards"]["spoils"][0]["name"] for it in kept] == ["Earlier", "Gemmed Bauble"]
    owner.post(f"{path}/delete")


def test_a_copy_is_compared_with_its_origin_as_that_was(server):
    path, friend = start_set(owner := visitor(server)), visitor(server)
    CardForm(owner, path, "spoil-1").send({"name": "Then"})
    copy = start_set(friend, choice_of(path))
    CardForm(friend, copy, "spoil-1").send({"name": "Mine"})
    CardForm(owner, path, "spoil-1").send({"name": "Since"})

    def compared(**fields):
        return words_of(friend.post(f"{copy}/compare", data=fields, follow_redirects=True))

    assert "Renamed: Since, now Mine" in compared(link=f"{server.url}{path}")
    assert "not the link of a card set" in compared(link="nonsense")
    owner.post(f"{path}/delete")
    default = re.search(r'<option value="(\w+)" selected', friend.get(f"{copy}/compare").text)[1]
    assert "Renamed: Then, now Mine" in compared(against=default)


@pytest.mark.parametrize("flaw", [{"name": ""}, BY_HAND])
def test_a_version_that_cannot_be_played_is_not_offered_for_comparing(server, flaw):
    path = start_set(owner := visitor(server))
    CardForm(owner, path, "spoil-1").send(flaw)
    copy = start_set(owner, choice_of(path))
    CardForm(owner, copy, "spoil-1").send({"name": "Orb", "ability.0.do": "support"})

    offered = re.findall(r'<option value="([\w-]+)"( selected)?', owner.get(f"{copy}/compare").text)
    assert offered[0] == (NEWEST_SET, " selected")
    assert re.findall(r'name="(version|against)"', owner.get(f"{copy}/versions").text) == [
        "version"
    ]
