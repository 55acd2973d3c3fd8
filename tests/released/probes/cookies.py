"""The cookies that are set, and those that a browser kept from the release."""

from http.cookies import SimpleCookie

from tests.support.server import ADMIN_TOKEN
from tests.support.visitors import value_of


def probe(server, stored):
    browser, given = server.client(), {}
    for answer in (
        browser.get("/"),
        browser.post("/new", data={"mode": "hotseat", "name": "Zoë; 橙"}),
        browser.post("/admin/sign-in", data={"token": ADMIN_TOKEN}),
    ):
        for header in answer.headers.get_list("set-cookie"):
            for name, it in SimpleCookie(header).items():
                given[name] = {key: it[key] for key in ("path", "max-age", "httponly", "samesite")}

    def get(path, name):
        return server.http.get(path, headers={"Cookie": f"{name}={stored['cookies'][name]}"})

    # A backup holds no session, and a session lasts only hours.
    server.sql(f"INSERT INTO admin_sessions VALUES ('{stored['session']}', 99999999999999)")
    return {
        "given": given,
        "seat": stored["pages"]["/"] in get("/", "hemloch_player").text,
        "name": value_of(get("/new", "hemloch_name"), "name"),
        "admin": get("/admin", "hemloch_admin").status_code,
    }
