"""A card set's balance, as data and as a report in plain text."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app.bots.balance import Tally, Trial
from app.bots.selfplay import wilson_interval
from app.engine.cards import ITEMS
from app.formats.text import printable
from app.formats.words import goal_text, kind_name


def _share(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _spread(scores: Iterable[int]) -> dict[str, float]:
    values = sorted(scores)
    return {
        "mean": round(statistics.fmean(values), 2),
        "deviation": round(statistics.pstdev(values), 2),
        "least": values[0],
        **{f"p{n}": values[len(values) * n // 100] for n in (10, 50, 90)},
        "most": values[-1],
    }


def balance_data(trial: Trial, tally: Tally) -> dict[str, Any]:
    """A share is null when there was nothing to count. In `wins`, a draw counts half."""
    cards, times = trial.cards, tally.times
    matches = times["match",]

    def wins(*happening: str) -> float | None:
        return _share(tally.points.get(happening, 0), times[happening])

    def first_player(kind: str) -> dict[str, Any] | None:
        if not (played := times[kind,]):
            return None
        interval = [round(end, 4) for end in wilson_interval(tally.points[kind,], played)]
        return {"matches": played, "wins": wins(kind), "interval": interval}

    return {
        "cards": cards.id,
        "level": trial.level,
        "seed": trial.seed,
        "matches": matches,
        "first_player": first_player("match"),
        "first_player_with_default_options": first_player("default match"),
        "tie_breaks": times["reason", "markers"],
        "draws": times["reason", "draw"],
        "score": _spread(tally.scores.elements()),
        "margin": _spread(map(abs, tally.leads.elements())),
        "first_player_lead": _spread(tally.leads.elements()),
        "influence": {part: _share(total, 2 * matches) for part, total in tally.parts.items()},
        "spoils": [
            {
                "id": spoil.id,
                "name": spoil.name,
                "revealed": (revealed := times["reveal", spoil.id]),
                "used": _share(times["spoil", spoil.id], revealed),
                "picked_first": _share(times["first pick", spoil.id], revealed),
                "wins": wins("spoil", spoil.id),
            }
            for spoil in cards.spoils
        ],
        "items": [
            {
                "id": item,
                "name": kind_name(item),
                "taken": _share(times["take", item], matches),
                "used": _share(times["use", item], matches),
                "wins": wins("use", item),
            }
            for item in ITEMS
        ],
        "schemes": [
            {
                "id": district.id,
                "name": district.name,
                "face": face,
                "matches": (shown := times["face", district.id, face]),
                "triggered": _share(times["scheme", district.id, face], shown),
                "wins": wins("scheme", district.id, face),
            }
            for district in cards.districts
            for face in ("front", "back")
        ],
        "agendas": [
            {
                "id": agenda.id,
                "name": agenda.name,
                "dealt": (dealt := times["agenda", agenda.id]),
                "wins": wins("agenda", agenda.id),
                "goals": [
                    {
                        "text": goal_text(cards, goal),
                        "met": _share(times["goal", agenda.id, str(index)], dealt),
                        "wins": wins("goal", agenda.id, str(index)),
                    }
                    for index, goal in enumerate(agenda.goals)
                ],
            }
            for agenda in cards.agendas
        ],
    }


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def _table(*rows: Sequence[object]) -> Iterator[str]:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    first, *widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    yield ""
    for name, *figures in cells:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, widths)]).rstrip()


def _first_player_row(title: str, rate: dict[str, Any]) -> tuple[object, ...]:
    return (
        title,
        rate["matches"],
        _percent(rate["wins"]),
        " to ".join(map(_percent, rate["interval"])),
    )


def balance_report(data: dict[str, Any]) -> Iterator[str]:
    """The lines of the report on `balance_data`."""
    matches = f"{data['matches']} {'match' if data['matches'] == 1 else 'matches'}"
    yield f"{data['cards']}: {matches}, {data['level']} against itself, seed {data['seed']}"
    yield f"Decided by placed Markers: {data['tie_breaks']}. Drawn: {data['draws']}."
    rates = {
        "All matches": data["first_player"],
        "Default options": data["first_player_with_default_options"],
    }
    yield from _table(
        ("First player (first Supremacy holder)", "matches", "win rate", "95% interval"),
        *[_first_player_row(title, rate) for title, rate in rates.items() if rate],
    )
    yield from _table(
        ("Scores", "mean", "deviation", "least", "10%", "median", "90%", "most"),
        ("A seat's Influence", *data["score"].values()),
        ("Winning margin", *data["margin"].values()),
        ("First player's lead", *data["first_player_lead"].values()),
    )
    yield from _table(
        ("Influence from", *[part.replace("_", " ") for part in data["influence"]]),
        ("Mean", *map(_number, data["influence"].values())),
    )
    yield from _table(
        ("Spoil", "revealed", "used", "picked first", "user wins"),
        *[
            (s["name"], s["revealed"], *map(_percent, (s["used"], s["picked_first"], s["wins"])))
            for s in data["spoils"]
        ],
    )
    yield from _table(
        ("Item", "taken a match", "used a match", "user wins"),
        *[
            (i["name"], _number(i["taken"]), _number(i["used"]), _percent(i["wins"]))
            for i in data["items"]
        ],
    )
    yield from _table(
        ("Scheme", "face", "matches", "triggered a match", "user wins"),
        *[
            (s["name"], s["face"], s["matches"], _number(s["triggered"]), _percent(s["wins"]))
            for s in data["schemes"]
        ],
    )
    rows: list[tuple[object, ...]] = []
    for agenda in data["agendas"]:
        rows.append((agenda["name"], agenda["dealt"], "", _percent(agenda["wins"])))
        rows += [
            (f"  {goal['text']}", "", _percent(goal["met"]), _percent(goal["wins"]))
            for goal in agenda["goals"]
        ]
    yield from _table(("Agenda", "dealt", "met", "holder wins"), *rows)
