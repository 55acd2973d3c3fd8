"""The names on docs/python.md and docs/pettingzoo.md."""

import inspect
import json
from hashlib import sha256

import hemloch
from tests.released.probes.notes import each


def raised(call, *attributes):
    try:
        call()
    except ValueError as error:
        public = [name for name in hemloch.__all__ if getattr(hemloch, name) is type(error)]
        return {"class": public, **{name: getattr(error, name) for name in attributes}}
    raise AssertionError("nothing was raised")


def seen(position):
    fields = ("steps", "to_act", "options", "weights", "result")
    boards = {str(seat): position.board(seat=seat) for seat in (None, "orange", "blue")}
    return {name: getattr(position, name) for name in fields} | boards | position.record()


def environment(position):
    """A trained agent relies on what each action and each number of an observation means."""
    env = hemloch.pettingzoo_env(cards=None, agendas=True, render_mode=None)
    env.reset(seed=1)
    steps = [env.step_of(action, seat="blue") for action in range(3197)]
    observed = env.observation_of(position)
    return {
        "agents": env.possible_agents,
        "actions": sha256("\n".join(steps).encode()).hexdigest(),
        "legal": observed["action_mask"].nonzero()[0].tolist(),
        "observation": observed["observation"].tolist(),
        "parts": {name: part.shape for name, part in env.parts_of(observed).items()},
    }


def probe(server, stored):
    Position = hemloch.Position
    records = {name: match["record"] for name, match in stored["matches"].items()}
    data = records["own cards"]["cards"]
    cards = hemloch.read_card_set(json.dumps(data).encode())
    start = Position(cards=cards, backs=[data["districts"][1]["id"]], agendas=True)
    callables = (Position, Position.from_record, Position.after, Position.board)
    illegal = raised(lambda: start.after("supremacy blue", "pass"), "step", "index", "reason")
    mistaken = raised(lambda: hemloch.read_card_set('{"format": 1}'), "mistakes")
    running = Position.from_record(json.dumps(records["running"]))
    return {
        "pettingzoo": environment(running),
        "analysis": each(running.analyse(lines=1)[0]),
        "names": each(hemloch.__all__),
        "arguments": {
            it.__qualname__: dict(enumerate(inspect.signature(it).parameters))
            for it in (*callables, hemloch.read_card_set)
        },
        "later arguments": {
            it.__qualname__: dict(enumerate(inspect.signature(it).parameters))
            for it in (Position.from_view, Position.moves, Position.advise, hemloch.house_card_set)
        },
        "house-2": hemloch.house_card_set("house-2").to_data(),
        "from a view": seen(
            Position.from_view(
                stored["matches"]["running"]["view"], hemloch.house_card_set("house-1")
            )
        ),
        "default": seen(Position()),
        "dealing": seen(start.after("supremacy blue", "deal orange ghoul")),
        "records": {
            name: seen(Position.from_record(json.dumps(records[name])))
            for name in ("running", "finished", "resigned")
        },
        "cards": [isinstance(cards, hemloch.CardSet), cards.id, cards.name, cards.to_data()],
        "illegal step": illegal | {"reason": type(illegal["reason"]).__name__},
        "bad cards": mistaken | {"mistakes": [type(it).__name__ for it in mistaken["mistakes"]]},
        "bad record": raised(
            lambda: Position.from_record(json.dumps(records["running"] | {"steps": ["pass"]})),
            "step",
        ),
        "bad back": raised(lambda: Position(backs=["moon"]))["class"],
        "bad seat": raised(lambda: start.board("green"))["class"],
    }
