import html
import re

import pytest


class Table:
    """A companion, driven over HTTP as a browser without JavaScript would."""

    def __init__(self, server, game="shadow-witch", **setup):
        self.http = server.http
        setup = setup or {"level": "advanced", "play": "competitive"}
        made = self.http.post("/companions", data={"game": game, **setup})
        assert made.status_code == 303, made.text
        self.path = made.headers["location"]
        self.id = self.path.rpartition("/")[2]

    def text(self, below=""):
        return html.unescape(self.http.get(self.path + below).text)

    @property
    def seq(self):
        return int(re.search(r'data-seq="(\d+)"', self.text())[1])

    def send(self, action, seq=None, **fields):
        fields = {name.replace("dice_", "dice-"): value for name, value in fields.items()}
        return self.http.post(f"{self.path}/do/{action}", data={"seq": seq or self.seq, **fields})

    def do(self, action, **fields):
        answer = self.send(action, **fields)
        assert answer.status_code == 303, answer.text

    def peopled(self):
        self.do("add-hero", name="orange", spirit=3, cunning=2, combat=2)
        self.do("add-elder", name="judge", honor=3, spirit=2)
        self.do("place-solomon", space="mill")
        return self


@pytest.fixture
def new_table():
    return Table


@pytest.fixture
def table(server):
    return Table(server).peopled()
