import json
import os
import re
import signal
import subprocess
import sys
from functools import partial
from random import Random

import psutil
import pytest

import hemloch
from benchmarks import strength
from hemloch.bots.arena import play_deal
from hemloch.cli import arena_players
from hemloch.cli.arena_players import BadMove, seat_player
from hemloch.cli.main import run
from hemloch.engine import SEATS, Playthrough, setup_of
from tests.support.cardsets import by_hand_data, random_match, random_setup
from tests.support.programs import eventually
from tests.support.server import ROOT
from tests.test_public_interface import view_of

HOUSE = setup_of(hemloch.house_card_set("house-2"), agendas=True)
ARENA = [sys.executable, "-m", "hemloch", "arena"]
PLAYERS = """
import os, numpy, random, subprocess, sys

LUCK = random.random() + numpy.random.random()
SLEEPER = '''
import contextlib, time
with contextlib.suppress(KeyboardInterrupt), open("stuck", "w"):
    time.sleep(90)
'''

def noisy(position):
    print("thinking")
    os.write(1, b"aloud")
    move, seat = [], position.to_act
    while position.to_act == seat:
        options = list(set(position.options))
        move.append(options[int((LUCK + random.random()) * 1000) % len(options)])
        position = position.after(move[-1])
    return move

def broken(position):
    if len(position.steps) > 30:
        raise KeyError(random.random() + numpy.random.random())
    return position.advise(0)

def crash(position):
    os._exit(3)

def stuck(position):
    subprocess.run([sys.executable, "-c", SLEEPER])
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(PLAYERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


@pytest.mark.slow
def test_a_function_that_is_random_and_prints_scores_the_same_with_any_jobs(folder, capfd):
    reports = []
    for name, jobs in (("mine.py:noisy", "1"), ("mine:noisy", "2")):
        options = ["--matches", "5", "--agendas", "--backs", "spires", "--jobs", jobs, "--json"]
        assert run(["arena", name, "0", *options]) == 0
        out, err = capfd.readouterr()
        reports.append(json.loads(out))
        assert reports[-1].pop("players") == [name, "0"]
        assert all(it in err for it in ("there will be 6 matches", "6/6", "thinking", "aloud"))
    assert reports[0] == reports[1]
    asked = {"cards": "house-1", "backs": ["spires"], "agendas": True, "seed": 1, "matches": 6}
    assert reports[0].items() > asked.items()


@pytest.mark.slow
def test_the_manuals_function_plays_and_the_benchmark_reports_as_the_arena_does(folder, capfd):
    manual = (ROOT / "docs" / "arena.md").read_text("utf-8")
    (folder / "greedy.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    options = ["--cards", "house-2", "--jobs", "1"]
    assert run(["arena", "greedy.py:move", "0", "--matches", "2", *options]) == 0
    assert "greedy.py:move against 0: " in capfd.readouterr().out
    assert run(["arena", "0", "easy", "--matches", "14", *options]) == 0
    heading, *lines = capfd.readouterr().out.splitlines()
    assert heading == "house-2: 7 deals played from both seats, seed 1"
    assert lines[-1] == "The stronger player is easy."
    matches = [strength.play_match(["0", "easy"], "house-2", number) for number in range(14)]
    assert strength.report(["0", "easy"], matches).splitlines()[:3] == lines


@pytest.mark.slow
def test_an_exception_can_be_raised_again_as_the_message_says(folder, capfd):
    assert run(["arena", "0", "mine.py:broken", "--agendas", "--jobs", "1"]) == 1
    out, err = capfd.readouterr()
    assert not out
    told, recipe = err.split("hemloch: ")[1].split("with this position:\n")
    assert told.startswith("mine.py:broken, playing blue, raised an exception:\nTraceback")
    assert re.findall(r'File ".*?(\w+\.py)"', told) == ["mine.py"]
    with pytest.raises(KeyError) as raised:
        exec(PLAYERS + re.sub(r"(?m)^ +", "", recipe) + "broken(position)", {})
    assert f"KeyError: {raised.value}\n" in told


VERSION = """
import os, sys
HERE = os.path.dirname(__file__)
os.chdir(HERE)
sys.path.append(os.path.join(HERE, "lib"))
import helper

def move(position):
    import helper as again, late.part
    assert again is helper
    print("<", *map(os.path.basename, (HERE, os.getcwd())), helper.NAME, late.part.NAME, ">")
    return position.advise(0)
"""


@pytest.mark.slow
def test_two_versions_of_a_bot_each_have_their_own_modules_and_folder(folder, capfd):
    for version in ("old", "new"):
        (folder / version / "lib" / "late").mkdir(parents=True)
        (folder / version / "bot.py").write_text(VERSION)
        for module in ("helper.py", "lib/late/part.py"):
            (folder / version / module).write_text(f"NAME = {version!r}")
    assert run(["arena", "old/bot.py:move", "new/bot.py:move", "--matches=2", "--jobs=1"]) == 0
    seen = set(re.findall("< (.*) >", capfd.readouterr().err))
    assert seen == {"old old old old", "new new new new"}


@pytest.mark.slow
def test_a_file_can_start_processes_and_be_named_like_another_module(folder, capfd):
    (folder / "bots").mkdir()
    (folder / "bots" / "time.py").write_text("def move(position): return position.advise(0)")
    (folder / "bots" / "wide.py").write_text("""
from concurrent.futures import ProcessPoolExecutor

def think():
    return 42

def move(position):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(think).result()
""")
    assert run(["arena", "bots/wide.py:move", "bots/time.py:move", "--jobs=1"]) == 1
    assert "bots/wide.py:move, playing orange, returned 42," in capfd.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("gone.py:move", "there is no file gone.py"),
        ("gone:move", "cannot be imported:\nModuleNotFoundError: No module named 'gone'"),
        ("mine:LUCK", "mine has no function LUCK"),
        ("mine:crash", "a worker process crashed"),
    ],
)
def test_a_function_that_cannot_run_is_named(folder, capfd, name, told):
    assert run(["arena", name, name, "--jobs", "1"]) == 1
    assert told in capfd.readouterr().err


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (lambda it: None, "returned None, but a move is a list or tuple of steps"),
        (lambda it: it.options[0], "returned 'spoil .*', but a move is"),
        (lambda it: [it.advise(0)], "but a move is"),
        (lambda it: (), r"unfinished move: after \(\) it must still"),
        (lambda it: it.options[:1], "unfinished move: after .'spoil"),
        (lambda it: ["pass"], "illegal move, at step 1 of .*not the time"),
        (lambda it: (*it.advise(0), "pass"), r"illegal move, at step \d of .*'pass'"),
        (lambda it: sys.exit(2), "(?s)raised an exception.*SystemExit: 2"),
    ],
)
def test_a_bad_move_is_explained(monkeypatch, function, told):
    monkeypatch.setattr(arena_players, "load_function", lambda name: function)
    play = Playthrough.of(HOUSE).after_chance(Random(1).randrange)
    with pytest.raises(BadMove) as raised:
        seat_player("mine:move", Random(1))(play)
    assert re.search(told, raised.value.fault)


def test_a_function_gets_what_its_seats_view_would_give(monkeypatch):
    given = []
    monkeypatch.setattr(
        arena_players, "load_function", lambda name: lambda it: given.append(it) or it.advise(0)
    )
    players = [partial(seat_player, "mine:move")] * 2
    for play in (play_deal(HOUSE, players, 1, 0), play_deal(random_setup(1), players, 1, 0)):
        positions = [it for it in given if it._record.play.state.setup == play.state.setup][::5]
        assert {it.to_act for it in positions} == set(SEATS)
        for position in positions:
            view = view_of(play.until(len(position.steps)), position.to_act)
            # The whole of it, with its private parts.
            assert (
                position._record == hemloch.Position.from_view(view, play.state.setup.cards)._record
            )


def test_the_rivals_agenda_leaves_no_trace_in_a_position():
    steps, ids = list(random_match(HOUSE, 1).steps[:13]), list(HOUSE.agenda)
    actor = Playthrough.of(HOUSE, steps).to_act
    records = set()
    for other in ids[1:]:
        steps[5:7] = [f"agenda {it} {ids[0] if it == actor else other}" for it in SEATS]
        records.add(repr(hemloch.Position._for_seat_to_act(Playthrough.of(HOUSE, steps))._record))
    assert len(records) == 1


def test_bad_options_are_refused_before_any_match(folder, capsys):
    (folder / "set.json").write_text(json.dumps(by_hand_data()))
    for options, told in ((["--cards", "set.json"], "by hand"), (["--backs", "moon"], "moon")):
        assert run(["arena", "0", "1", *options]) == 1
        assert told in capsys.readouterr().err
    for name in ("9", "mine.py", "mine.py:", ":move", r"C:\bots\mine.py"):
        with pytest.raises(SystemExit):
            run(["arena", name, "1"])
        assert "is neither a level" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_it_and_its_workers_in_the_middle_of_a_move(folder):
    command = [*ARENA, "mine:stuck", "mine:stuck", "--jobs", "1"]
    # A shell's background job would hand down an ignored SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    arena = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    signal.signal(signal.SIGINT, before)
    with arena:
        try:
            eventually((folder / "stuck").exists)
            assert psutil.Process(arena.pid).children()
            os.killpg(arena.pid, signal.SIGINT)
            # The pipe closes only once every worker has ended, and the program that it started.
            assert "Traceback" not in arena.communicate(timeout=60)[1]
            assert arena.returncode == 130
        finally:
            arena.kill()
