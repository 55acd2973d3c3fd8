"""A card set with earlier versions, a link that was withdrawn, and a new link."""

import re

from tests.support.editor import CardForm, start_set
from tests.support.visitors import visitor


def store(server):
    path = start_set(owner := visitor(server))
    for name in ("Orb", "Globe"):
        CardForm(owner, path, "spoil-1").send({"name": name})
        assert owner.post(f"{path}/compare", data={"against": "house-2"}).is_redirect
    owner.post(f"{path}/withdraw", data={"link": path.removeprefix("/sets/")})
    owner.post(f"{path}/share")
    link = re.search(r'id="link" value="[^"]*(/sets/\w+)"', owner.get(f"{path}/share").text)[1]
    return {"cookies": dict(owner.cookies), "withdrawn": path, "link": link}


def read(server, stored):
    owner = server.client(cookies=stored["cookies"])
    return {
        "versions": owner.get("/me/data").json()["card_set_versions"],
        "its owner": owner.get(stored["withdrawn"]).status_code,
        "withdrawn": server.http.get(stored["withdrawn"]).status_code,
        "link": [server.http.get(stored["link"] + it).status_code for it in ("", "/print")],
    }
