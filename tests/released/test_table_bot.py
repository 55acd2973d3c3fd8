"""The bot that release 1.1.0's docs showed, word for word."""

import os
import subprocess
import sys
from pathlib import Path

import hemloch
from tests.support.api import ApiMatch
from tests.support.programs import eventually


def test_it_finds_a_table_and_plays_it_to_the_end(own_server):
    server, program = own_server(), Path(__file__).with_name("table_bot.txt").read_text()
    options = {"public": True, "agendas": True, "backs": ["spires"], "cards": "house-2"}
    match = ApiMatch(server, join=False, **options)
    command, env = [sys.executable, "-c", program, server.url], os.environ | {"no_proxy": "*"}

    def hosts_turn():
        assert bot.poll() in (None, 0)
        view = match.view("orange")
        return (view["to_act"] == "orange" or view["result"]) and view

    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as bot:
        try:
            while not (view := eventually(hosts_turn))["result"]:
                position = hemloch.Position.from_view(view, hemloch.house_card_set("house-2"))
                body = {"seq": view["seq"], "steps": next(position.moves())}
                assert match.post("/moves", "orange", **body).status_code == 200
            assert bot.communicate(timeout=60)[0] == "The winner: blue\n"
        finally:
            bot.kill()
