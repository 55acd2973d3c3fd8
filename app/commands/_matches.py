"""The work of `hemloch matches`, apart so that other commands need not load the database."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

import msgspec
from tqdm import tqdm

from app.engine import SEATS
from app.errors import Fatal
from app.formats.text import printable, quoted
from app.services import keys
from app.services.admin import inspection, search, sweep
from app.services.admin.audit import TERMINAL
from app.services.admin.inspection import Inspection
from app.services.admin.position import Position
from app.services.admin.search import Listed, Search
from app.services.admin.terminal import open_existing
from app.services.admin.wording import span, summary, title
from app.services.core import Core
from app.services.match import OPEN, result_of
from app.services.refusal import Refusal, Unavailable
from app.settings import Settings
from app.web.pages import clock

_PAGE = 500


async def carry_out(arguments: Namespace) -> int:
    verb = {"list": _list, "show": _show, "export": _export, "verify": _verify}[arguments.verb]
    try:
        async with open_existing(Settings.from_env()) as core:
            return await verb(core, arguments)
    except Refusal as refusal:
        hint = " Use --log." if refusal.code == "no-record" else ""
        raise Fatal(refusal.message + hint) from None
    except Unavailable as error:
        raise Fatal(f"the database failed: {error}") from None


def _say(line: str) -> None:
    print(printable(line))


async def _id_of(core: Core, text: str) -> str:
    if found := await search.identify(core, text):
        return found
    raise Fatal(f"there is no match {quoted(text.partition('?')[0], 100)}")


async def _list(core: Core, arguments: Namespace) -> int:
    wanted = Search(" ".join(arguments.search), arguments.status, arguments.mode, arguments.idle)
    limit, shown, before = arguments.limit or sys.maxsize, 0, ""
    while shown < limit:
        page = await search.find(core, wanted, before, min(_PAGE, limit - shown))
        if page.items and not shown and not arguments.json:
            _say(f"{'ID':14}{'STATUS':10}{'MODE':11}{'CREATED':25}{'IDLE':13}PLAYERS")
        for listed in page.items:
            _say(_as_json(listed) if arguments.json else _as_line(listed))
        shown, before = shown + len(page.items), page.older
        if not before:
            break
    if before or not shown:
        more = "There are more: raise --limit, or give 0 for all."
        print(more if before else "No match fits.", file=sys.stderr)
    return 0


def _as_line(listed: Listed) -> str:
    row = listed.row
    idle = span(keys.now() - row.updated_at) if row.status in OPEN else "-"
    about = "; ".join(filter(None, (title(row), summary(row), listed.fault and "DAMAGED")))
    return f"{row.id:14}{row.status:10}{row.mode:11}{clock(row.created_at):25}{idle:13}{about}"


def _as_json(listed: Listed) -> str:
    row = listed.row
    plain = ("id", "game", "mode", "status", "seq", "to_act", "created_at", "updated_at")
    return json.dumps(
        {
            **{field: getattr(row, field) for field in plain},
            "names": {"orange": row.orange, "blue": row.blue},
            "result": msgspec.to_builtins(result_of(row)),
            "damage": listed.fault,
        }
    )


async def _show(core: Core, arguments: Namespace) -> int:
    match_id = await _id_of(core, arguments.match)
    seen = await inspection.inspect(core, match_id, TERMINAL, arguments.eyes, arguments.at)
    row, standing = seen.match.row, seen.standing
    _say(f"{row.id}: {title(row)} ({row.mode}, {row.status}), created {clock(row.created_at)}")
    _say(standing.headline)
    _say(f"Since {clock(standing.since)}, {span(keys.now() - standing.since)} ago.")
    for clue in standing.clues:
        _say(clue)
    _say(f"Damaged. {seen.fault.text}" if seen.fault else "Verified: the log agrees with the row.")
    for heading, lines in _sections(seen).items():
        if lines:
            print(f"\n{heading}")
        for line in lines:
            _say(f"  {line}")
    return 0


def _sections(seen: Inspection) -> dict[str, list[str]]:
    return {
        "Position": list(_position(seen.position)) if seen.position else [],
        "Influence after the last step": [
            f"{part:11}{seat:7}{'?' if it.value is None else it.value:>3}  {'; '.join(it.working)}"
            for part, sums in seen.score.items()
            for seat, it in zip(SEATS, sums, strict=True)
        ],
        "Seizures": [
            f"step {it.step}, {it.district}: "
            + " against ".join(f"{s.value} ({' + '.join(s.working) or '-'})" for s in it.strengths)
            + f". {it.outcome}"
            for it in seen.seizures
        ],
        "Refused moves": [
            f"{clock(it.at)}  {it.seat} sent [{it.steps}]: {it.code}: {it.reason}"
            for it in seen.refused
        ],
        "Chat": [
            f"{clock(it.at)}  {it.seat}{' (hidden)' * it.hidden}: {it.text}" for it in seen.chat
        ],
        "Log": list(_log(seen)),
    }


def _position(position: Position) -> Iterator[str]:
    taken = f", {position.actor}: {position.step}" if position.at else ""
    yield f"Step {position.at} of {position.last}{taken}"
    for change in position.changes:
        yield f"  {change.what}: {change.before} -> {change.after}"
    for what, value in position.facts.items():
        yield f"{what}: {value}"
    if position.to_act:
        options = [option.step for option in position.options] + ["(secret)"] * position.withheld
        yield f"{position.to_act} to {position.duty}: {', '.join(options)}"


def _log(seen: Inspection) -> Iterator[str]:
    for logged in seen.log:
        entry, standing = logged.entry, f" [{logged.standing}]" if logged.standing else ""
        steps = f": {', '.join(logged.steps)}" if logged.steps else ""
        yield f"{entry.seq:>3}  {clock(entry.at)}  {entry.actor} {entry.kind}{standing}{steps}"
        for line in logged.lines:
            yield f"       {line.text}"


async def _export(core: Core, arguments: Namespace) -> int:
    read = inspection.stored_log if arguments.log else inspection.record
    print(json.dumps(await read(core, await _id_of(core, arguments.match), TERMINAL), indent=2))
    return 0


async def _verify(core: Core, arguments: Namespace) -> int:
    checked = damaged = 0

    def report(found: sweep.Findings) -> None:
        nonlocal checked, damaged
        checked += len(found)
        for match_id, fault in found.items():
            if fault:
                damaged += 1
                tqdm.write(printable(f"{match_id}: {fault}"))

    for match_id in dict.fromkeys([await _id_of(core, text) for text in arguments.matches]):
        _, fault = await sweep.verify(core, match_id)
        report({match_id: fault.text if fault else None})
    if not arguments.matches:
        with tqdm(total=await sweep.count(core), unit=" matches", leave=False, disable=None) as bar:
            async for found in sweep.verify_all(core):
                report(found)
                bar.update(len(found))
    _say(f"{checked} verified, {damaged} damaged")
    return 1 if damaged else 0
