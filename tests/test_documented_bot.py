"""The bot of docs/bot-players.md, run word for word."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from tests.support.bot_players import ApiPlayer
from tests.support.cardsets import by_hand_data
from tests.support.players import send, signed_in
from tests.support.programs import eventually
from tests.support.server import ROOT

pytestmark = pytest.mark.slow


@contextmanager
def running(url, token):
    manual = (ROOT / "docs" / "bot-players.md").read_text()
    (program,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    env = os.environ | {"no_proxy": "*", "HEMLOCH_TOKEN": token}
    command = [sys.executable, "-c", program, url]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_plays_several_matches_at_once_and_through_a_restart(own_server):
    server = own_server()
    bot, ann = ApiPlayer(server, bot=True), ApiPlayer(server)
    matches = [ann.challenge(bot, cards="house-2", agendas=True), ann.challenge(bot, first="blue")]

    def answered(match):
        view = ann.get(match).json()
        return (view["to_act"] == "orange" or view["result"]) and view

    def play_a_round():
        for match in matches:
            eventually(lambda match=match: answered(match))
            ann.move(match)

    with running(server.url, bot.token) as process:
        matches.append(ann.challenge(bot, clock={"days": 1}))
        by_hand = ann.challenge(bot, cards=by_hand_data())
        eventually(lambda: ann.get(by_hand).json()["status"] == "closed")
        play_a_round()
        server.kill()
        server.start()
        play_a_round()
        while not eventually(lambda: answered(matches[0]))["result"]:
            ann.move(matches[0])
        table = matches[0].replace("matches", "m")
        send(page := signed_in(server, ann.name), f"{table}/rematch")
        eventually(lambda: "data-rematch" in page.get(table).text)
        send(signed_in(server, bot.name), "/me/devices/sign-out", device="others")
        assert "HTTP Error 401" in process.communicate(timeout=60)[1]


def test_it_asks_again_after_429_and_503_while_another_match_hangs():
    statuses, done = [429, 503, 409], Event()

    class Site(BaseHTTPRequestHandler):
        def answer(self, status, body=b""):
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self):
            challenge = b'event: challenge\ndata: {"id": "%b", "by_hand": false}\n\n'
            self.answer(200, challenge % b"slow" + challenge % b"busy")
            done.wait(60)

        def do_POST(self):
            if "slow" in self.path:
                done.wait(60)
            else:
                self.rfile.read(2)
                self.answer(statuses.pop(0))

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            with running(f"http://127.0.0.1:{site.server_port}", "token") as process:
                eventually(lambda: not statuses, seconds=30)
                process.kill()
                assert process.stderr.read() == ""
        finally:
            done.set()
            site.shutdown()
