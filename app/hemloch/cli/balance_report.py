"""The balance report and the comparison of two sets, in plain text."""

from collections.abc import Iterator, Sequence
from typing import Any

from hemloch.text import plural, printable
from hemloch.views.comparison import ComparisonView, Row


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


def _who_played(data: dict[str, Any]) -> str:
    level = f"level {data['level']}" if data["level"].isdigit() else data["level"]
    return f"{level} against itself, seed {data['seed']}"


def balance_report(data: dict[str, Any]) -> Iterator[str]:
    """The lines of the report on `balance_data`."""
    yield f"{data['cards']}: {plural(data['matches'], 'match')}, {_who_played(data)}"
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


def _difference_row(row: Row) -> tuple[str, ...]:
    style = ".1%" if row.is_share else ".2f"
    figures = (format(it, style) for it in (row.against, row.value))
    gap, low, high = (format(it, f"+z{style}") for it in (row.difference, row.low, row.high))
    label = f"  {row.label}" if row.label else row.heading
    return label, *figures, gap, f"{low} to {high}", "clear" if row.is_clear else ""


def comparison_report(data: dict[str, Any], view: ComparisonView) -> Iterator[str]:
    """The lines of the report on `comparison_data`."""
    deals = plural(data["matches"], "deal")
    yield f"{data['cards']} compared with {data['against']}: {deals}, {_who_played(data)}"
    yield from map(printable, view.changes)
    yield ""
    yield view.verdict
    yield from (printable(f"  {it.finding}") for it in view.findings)
    rows: list[tuple[str, ...]] = []
    for some in view.by_kind.values():
        if some[0].label:
            rows.append((some[0].heading, *[""] * 5))
        rows += map(_difference_row, some)
    if rows:
        yield from _columns(("", "--against", "--cards", "difference", "interval", ""), *rows)
        yield ""
        yield "The intervals are widened so that all of them hold together in 95% of comparisons."
        yield "A figure not marked clear may still differ, by as much as its interval allows."
        if view.has_house_set:
            yield "The general network played both sets, so a house set's own report differs."
