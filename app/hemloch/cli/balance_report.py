"""The balance report, in plain text."""

from collections.abc import Iterator, Sequence
from typing import Any

from hemloch.text import plural, printable


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def _columns(*rows: Sequence[object]) -> Iterator[str]:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    first, *widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    yield ""
    for name, *figures in cells:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, widths)]).rstrip()


def _first_player_row(title: str, rate: dict[str, Any]) -> tuple[object, ...]:
    interval = " to ".join(map(_percent, rate["interval"]))
    return title, rate["matches"], _percent(rate["wins"]), interval


def balance_report(data: dict[str, Any]) -> Iterator[str]:
    """The lines of the report on `balance_data`."""
    matches = plural(data["matches"], "match")
    level = f"level {data['level']}" if data["level"].isdigit() else data["level"]
    yield f"{data['cards']}: {matches}, {level} against itself, seed {data['seed']}"
    yield f"Decided by placed Markers: {data['tie_breaks']}. Drawn: {data['draws']}."
    rates = {
        "All matches": data["first_player"],
        "Default options": data["first_player_with_default_options"],
    }
    yield from _columns(
        ("First player (first Supremacy holder)", "matches", "win rate", "95% interval"),
        *[_first_player_row(title, rate) for title, rate in rates.items() if rate],
    )
    yield from _columns(
        ("Scores", "mean", "deviation", "least", "10%", "median", "90%", "most"),
        ("A seat's Influence", *data["score"].values()),
        ("Winning margin", *data["margin"].values()),
        ("First player's lead", *data["first_player_lead"].values()),
    )
    yield from _columns(
        ("Influence from", *[part.replace("_", " ") for part in data["influence"]]),
        ("Mean", *map(_number, data["influence"].values())),
    )
    spoils = [
        (it["name"], it["revealed"], *map(_percent, (it["used"], it["picked_first"], it["wins"])))
        for it in data["spoils"]
    ]
    yield from _columns(("Spoil", "revealed", "used", "picked first", "user wins"), *spoils)
    items = [
        (it["name"], _number(it["taken"]), _number(it["used"]), _percent(it["wins"]))
        for it in data["items"]
    ]
    yield from _columns(("Item", "taken a match", "used a match", "user wins"), *items)
    schemes = [
        (it["name"], it["face"], it["matches"], _number(it["triggered"]), _percent(it["wins"]))
        for it in data["schemes"]
    ]
    yield from _columns(("Scheme", "face", "matches", "triggered a match", "user wins"), *schemes)
    rows: list[tuple[object, ...]] = []
    for agenda in data["agendas"]:
        rows.append((agenda["name"], agenda["dealt"], "", _percent(agenda["wins"])))
        rows += [
            (f"  {goal['text']}", "", _percent(goal["met"]), _percent(goal["wins"]))
            for goal in agenda["goals"]
        ]
    yield from _columns(("Agenda", "dealt", "met", "holder wins"), *rows)
