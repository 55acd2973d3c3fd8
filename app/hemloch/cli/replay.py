"""`hemloch replay`: check records, and say where each stands."""

import argparse
import json

import msgspec

from hemloch.cli import Subcommands
from hemloch.cli.files import for_each_record
from hemloch.engine import SEATS, Influence, Result
from hemloch.formats.records import Record
from hemloch.text import plural
from hemloch.wording.endings import terminal_text
from hemloch.wording.steps import duty_text


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "replay",
        help="check records of matches",
        description="Replay each record, and print its result or the decision that comes next."
        " A bad record is reported on standard error, and the exit status is 1.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    parser.add_argument(
        "--json", action="store_true", help="one line a file: to_act, options and result"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.json:
        return for_each_record(arguments.files, lambda _, record: _as_json(record))
    return for_each_record(arguments.files, lambda name, record: f"{name}: {_in_words(record)}")


def _as_json(record: Record) -> str:
    result = msgspec.to_builtins(record.result)
    return json.dumps({"to_act": record.to_act, "options": record.options, "result": result})


def _in_words(record: Record) -> str:
    steps = plural(len(record.play.steps), "step")
    if result := record.result:
        ending = terminal_text(result, record.play.state)
        return "\n".join([f"{steps}; {ending}", *_influence(result)])
    heading = f"{steps}; {record.to_act} must {duty_text(record.play.state.task.do)}:"
    return "\n  ".join([heading, *record.options])


def _influence(result: Result) -> list[str]:
    if not result.influence:
        return []
    rows: list[tuple[object, ...]] = [("", *SEATS)]
    for part in Influence.__struct_fields__:
        scores = [getattr(result.influence[seat], part) for seat in SEATS]
        rows.append((part.replace("_", " "), *scores))
    return [f"  {part:<11}{orange:>7}{blue:>6}" for part, orange, blue in rows]
