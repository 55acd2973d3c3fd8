"""Named players and linked devices, by plain HTTP with cookies."""

import re

from hemloch.runtime.ids import new_id, new_secret
from tests.support.visitors import value_of, visitor

PASSWORD = "a long wait at dusk"


def new_name():
    return f"Zoë {new_id()}"


def send(client, path, **fields):
    """A form, and the page that it leads to."""
    return client.post(path, data={"key": new_secret(), **fields}, follow_redirects=True)


def sign_up(client, name=None):
    """Gives the client the attributes `name` and `code`."""
    client.name = name or new_name()
    client.code = value_of(send(client, "/sign-up", name=client.name, password=PASSWORD), "code")
    return client


def signed_in(server, name, password=PASSWORD, client=None):
    client = client or visitor(server)
    send(client, "/sign-in", name=name, password=password).raise_for_status()
    return client


def linked_device(server, client):
    other = visitor(server)
    link = value_of(send(client, "/me/link"), "link")
    send(other, "/link", link=link.partition("=")[2]).raise_for_status()
    return other


def matches_of(client, **params):
    return re.findall(
        r'id="listed-\w+"[^>]*><a href="([^"]+)"', client.get("/me", params=params).text
    )


def seat_at(client, path):
    return re.search(r'id="table"[^>]* data-seat="(\w*)"', client.get(path).text)[1]


def join(client, host, path, name="Blue"):
    invite = value_of(host.get(path), "invite").partition("=")[2]
    return client.post(f"{path}/join", data={"name": name, "invite": invite})


def register(server, name=None):
    """Through the API."""
    body = {"name": name or new_name(), "password": PASSWORD}
    return server.http.post("/api/v1/players", json=body)
