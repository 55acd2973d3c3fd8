"""Whether a match's log replays, and leads to what is stored beside it."""

from msgspec import Struct

from app.engine import Influence, Playthrough, Result, resignation, result
from app.services import companions
from app.services.log import Damage, replay
from app.services.match import HEMLOCH, Match
from app.services.text import tidy


class Fault(Struct, frozen=True):
    """`damage` is None if the whole log replays, and it is the match's row that disagrees."""

    text: str
    damage: Damage | None = None


def fault_of(match: Match) -> Fault | None:
    if match.row.game != HEMLOCH:
        return _companion_fault(match)
    if damage := _first_damage(match):
        where = f"Step {damage.step}, in log entry {damage.seq}"
        return Fault(f"{where}: {_plain(damage.reason)}", damage)
    assert match.play is not None
    return _disagreement(match, match.play)


def _plain(text: str) -> str:
    """A reason may quote damaged data of any length."""
    return tidy(text[:400])


def _companion_fault(match: Match) -> Fault | None:
    if match.row.game not in companions.BOOKS:
        return Fault(f'The game "{_plain(match.row.game)}" is unknown to this release.')
    _, damage = companions.replay(match)
    return Fault(f"Log entry {damage.seq}: {_plain(damage.reason)}", damage) if damage else None


def _first_damage(match: Match) -> Damage | None:
    """Replay notices a step that breaks the rules, but not a log whose shape is wrong."""
    for seq, entry in enumerate(match.entries, 1):
        if match.damage and match.damage.seq < seq:
            break
        if entry.seq != seq:
            return _damage_at(match, seq, "the entry is missing")
        if seq > 1 and match.entries[seq - 2].kind in ("resign", "close"):
            return _damage_at(match, seq, "the log goes on after the match has ended")
    if len(match.entries) < match.seq and not replay(match.entries)[1]:
        return _damage_at(match, len(match.entries) + 1, "the entry is missing")
    return match.damage


def _damage_at(match: Match, seq: int, reason: str) -> Damage:
    play, _ = replay(match.entries[: seq - 1])
    return Damage(seq, len(play.steps) + 1 if play else 1, reason)


def _disagreement(match: Match, play: Playthrough) -> Fault | None:
    row, outcome = match.row, resignation(match.resigned) if match.resigned else result(play.state)
    if match.entries[-1].kind == "close":
        status = "closed"
    else:
        status = "finished" if outcome else "playing" if play.steps else "waiting"
    stored = match.result
    if row.result and not stored:
        return Fault("The stored result is unreadable.")
    was = {"the status": row.status, "the seat to act": row.to_act, **_parts(stored)}
    to_act = play.to_act if status == "playing" else None
    due = {"the status": status, "the seat to act": to_act, **_parts(outcome)}
    wrong = [
        f"{part} is stored as {_shown(was.get(part))}, but replays as {_shown(due.get(part))}"
        for part in was | due
        if was.get(part) != due.get(part)
    ]
    told = "; ".join(wrong[:4])
    return Fault(f"After step {len(play.steps)}, the last: {_plain(told)}.") if wrong else None


def _parts(outcome: Result | None) -> dict[str, str]:
    if outcome is None:
        return {}
    parts = {"the winner": outcome.winner, "the reason": outcome.reason}
    for seat, influence in (outcome.influence or {}).items():
        for part in Influence.__struct_fields__:
            parts[f"{seat}'s {part.replace('_', ' ')}"] = str(getattr(influence, part))
    return parts


def _shown(value: str | None) -> str:
    return "none" if value is None else value
