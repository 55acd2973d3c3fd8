"""A stored match in words, for the admin's pages and the terminal alike."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

import msgspec

from hemloch.engine import SEATS, Actor, rival_of
from hemloch.model.admin import MatchDetails
from hemloch.model.credentials import BOTH, CredentialKind, HeldSeat
from hemloch.model.ending import Status
from hemloch.model.log import ORGANISER, Award, Close, Damage, Ending, Entry, Kind, Takeback
from hemloch.model.match import Match, Summary
from hemloch.model.offers import Offer, OfferKind
from hemloch.text import tidy
from hemloch.wording.endings import admin_text, close_reason, closing_text
from hemloch.wording.language import N_, Formatters, _, ngettext, translate
from hemloch.wording.steps import duty_text, fault_text
from hemloch.wording.times import duration, time_control_text, utc_time
from hemloch.wording.viewer import Viewer, distinct_names

_COMPUTER_IS_LATE_MS: Final = 60_000
_MAX_DISAGREEMENTS: Final = 4
# These are stored in the audit log, so they are in one language.
_AUDIT_DETAILS: Final = {
    "hide-chat": "line {said.number}, by {said.seat}",
    "award": "{winner}; {reason}",
    "sanction": "{name}; {reason}",
    "rename": "{name} → {new_name}; {reason}",
    "delete": "{title}; {match.mode}, {match.status}",
    "deleted-report": "with the deleted match: {reason}",
    "everything": "the match, with everything shown",
    "orange": "the match, as orange sees it",
    "blue": "the match, as blue sees it",
    "record": "the record, exported",
    "api": "the record, through the API",
    "log": "the stored log, exported",
}
_DAMAGE: Final = {
    "bad-step": "{taken}: {fault}",
    "companion": "{cause}",
    "unreadable": N_("unreadable {kind} entry: {cause}"),
    "other-rules": N_("unreadable {kind} entry: it needs another version of the rules"),
    "out-of-turn": N_("unreadable {kind} entry: it is {actor}'s, but {due} was to act"),
    "after-play": N_("unreadable {kind} entry: it is {actor}'s, but nobody was to act"),
    "unknown-kind": N_("unreadable {kind} entry: no such kind of entry"),
    "empty": N_("the log is empty"),
    "miscounted": N_("the log has {found} entries, not {due}"),
    "missing": N_("the entry is missing"),
    "after-the-end": N_("the log goes on after the match has ended"),
    "no-clock": N_("time ran out in a match with no clock"),
    "unknown-game": N_('The game "{game}" is unknown to this release.'),
    "unreadable-result": N_("The stored result is unreadable."),
    "disagrees": N_("After step {last}, the last: {wrong}."),
}
_STORED: Final = {
    "status": N_("the status"),
    "to_act": N_("the seat to act"),
    "winner": N_("the winner"),
    "reason": N_("the reason"),
}
_LABELS: Final = {
    "hidden": N_("Hidden, as it may show {seat}’s Cohort."),
    "at-home": N_("{kind} at home"),
    "won": N_("{name} won, with {markers} at stake."),
    "marked": N_("{name} placed {markers}."),
    "supported": N_("{name} gained {markers}."),
    "tied": N_("A tie, with {markers} at stake for each, {name} first."),
    "led": N_("The Leader earned {name} one more."),
    "total": N_("Total"),
    "against": N_("{own} against {rival}"),
    "no-agenda": N_("without the Agenda"),
    "placed": N_("{markers} placed, which would break a tie"),
    "touching": N_("{count} touching × 2"),
    "alone": N_("{count} alone"),
    "goal": N_("{goal} (has {have}, needs {need}): {earned}"),
    "odds": N_("{cards} in {all}"),
    "none": N_("none"),
    "nobody": N_("nobody"),
    "night": N_("Night"),
    "week-and-night": N_("Week {week}, Night {night}"),
    "supremacy": N_("Supremacy"),
    "spoils": N_("Spoils left"),
    "at-stake": N_("{district}, at stake"),
    "side": N_("{district}, {seat}’s side"),
    "strength": N_("{district}, {seat}’s strength"),
    "markers": N_("{district}, {seat}’s Markers"),
    "agenda": N_("{seat}’s Agenda"),
    "cohort": N_("{seat}’s Cohort"),
    "cohort-size": N_("{count} hidden"),
    "items": N_("{seat}’s Items"),
    "used": N_("{seat}’s used Items"),
    "support": N_("{seat}’s Supporting Markers"),
    "influence": N_("{seat}’s Influence"),
    "supply": N_("Supply, {kind}"),
}


def label(code: str, /, **details: object) -> str:
    """A short label for the admin's view of a position or its arithmetic."""
    return _(_LABELS[code], **details)


def audit_detail(code: str, **details: object) -> str:
    return _AUDIT_DETAILS[code].format(**details)


def title(match: Summary) -> str:
    orange, blue = distinct_names(match.names).values()
    return _("{orange} v {blue}", orange=orange, blue=blue) if match.blue else match.orange


def seat_name(match: Summary, seat: HeldSeat | Actor) -> str:
    if seat == BOTH:
        return _("The shared screen")
    return f"{match.names[seat]} ({seat})" if seat in SEATS else seat


def outcome(match: Summary) -> str:
    """Who is to act, or how it ended."""
    if match.to_act:
        return _("{seat} to act", seat=match.to_act)
    if match.result:
        return admin_text(match.result, distinct_names(match.names))
    if match.is_open:
        return _("blue’s seat is free") if match.status == Status.WAITING else ""
    return _("no result")


def damage_text(damage: Damage) -> str:
    formatters: Formatters = {"fault": fault_text, "wrong": _disagreements}
    # It may quote damaged data of any length.
    text = tidy(translate(_DAMAGE[damage.code], damage.details, formatters)[:400])
    if damage.step:
        message = N_("Step {step}, in log entry {seq}: {damage}")
        return _(message, step=damage.step, seq=damage.seq, damage=text)
    return _("Log entry {seq}: {damage}", seq=damage.seq, damage=text) if damage.seq else text


def _disagreements(wrong: list[tuple[str, str, Any, Any]]) -> str:
    told = []
    for seat, part, *values in wrong[:_MAX_DISAGREEMENTS]:
        field = part.replace("_", " ")
        named = _("{seat}'s {part}", seat=seat, part=field) if seat else _(_STORED[part])
        stored, due = (_("none") if value is None else value for value in values)
        message = N_("{part} is stored as {stored}, but replays as {due}")
        told.append(_(message, part=named, stored=stored, due=due))
    return "; ".join(told)


def headline(match: Match, damage: Damage | None) -> str:
    """What the match waits for."""
    if match.closing:
        return _("Closed, with no result: {reason}", reason=close_reason(match))
    if not match.is_open:
        return _("Finished: {outcome}.", outcome=outcome(match))
    if damage and damage.seq:
        return _("Stuck: its log is damaged. It can be closed.")
    if (play := match.replayed) is None:
        return _("A companion at a table. It waits for nobody.")
    if match.status == Status.WAITING and match.challenged:
        return _("Waiting for {name} to accept the challenge.", name=match.challenged)
    if match.status == Status.WAITING and match.public:
        return _("Waiting for somebody to take blue’s seat, from the public tables.")
    if match.status == Status.WAITING:
        message = N_("Waiting for somebody to take blue’s seat, with {orange}’s invite.")
        return _(message, orange=match.orange)
    if play.to_act is None:
        return _("Stuck: its log has reached the end, but it is stored as playing.")
    name, duty = seat_name(match, play.to_act), duty_text(play.state.task.do)
    return _("Waiting for {name} to {duty}.", name=name, duty=duty)


def waiting_reasons(details: MatchDetails) -> Iterator[str]:
    """Whatever else explains why an open match waits."""
    match = details.match
    for seat in SEATS:
        name, rival = seat_name(match, seat), seat_name(match, rival_of(seat))
        if tries := sum(it.seq == match.seq and it.seat == seat for it in details.refused):
            yield ngettext(
                "{name} has had {count} move refused since then.",
                "{name} has had {count} moves refused since then.",
                tries,
                name=name,
            )
        if match.offer == Offer(OfferKind.TAKEBACK, seat):
            message = N_("{name} has asked for a takeback, and {rival} has not answered.")
            yield _(message, name=name, rival=rival)
        if match.offer == Offer(OfferKind.PAUSE, seat):
            message = N_("{name} has asked for a pause, and {rival} has not answered.")
            yield _(message, name=name, rival=rival)
        if until := match.vacations[seat]:
            yield _("{name} is on vacation until {when}.", name=name, when=utc_time(until))
    if match.paused:
        yield _("The match is paused, until either player resumes it or moves.")
    for held in match.human_seats:
        kinds = {it.kind for it in match.credentials if it.seat == held}
        if kinds - {CredentialKind.INVITE} == {CredentialKind.LINK}:
            message = N_("{name} has a new seat link, and must open it to play on.")
            yield _(message, name=seat_name(match, held))
    if match.clock and (deadline := match.deadline) is not None:
        message = N_("The clock is {pace}. With no move, the match ends by itself in {left}.")
        left = duration(deadline - details.uptime)
        yield _(message, pace=time_control_text(match.clock.pace), left=left)
    late = details.now - match.updated_at > _COMPUTER_IS_LATE_MS
    if match.awaits_computer and late:
        yield _("The computer should have moved by now: the server’s log may say why it has not.")


def credentials_text(match: Match, seat: HeldSeat) -> str:
    kinds = [held.kind for held in match.credentials if held.seat == seat]
    browsers = kinds.count(CredentialKind.BROWSER)
    tokens = kinds.count(CredentialKind.TOKEN)
    links = kinds.count(CredentialKind.LINK)
    ways = (
        CredentialKind.PLAYER in kinds and _("a player’s devices"),
        browsers and ngettext("{count} browser", "{count} browsers", browsers),
        tokens and ngettext("{count} API token", "{count} API tokens", tokens),
        links and ngettext("{count} unused seat link", "{count} unused seat links", links),
    )
    return ", ".join(str(way) for way in ways if way) or _("no way in")


def entry_text(entry: Entry, viewer: Viewer) -> str:
    """For an entry that has no steps to tell."""
    name = viewer.name(entry.actor) if entry.actor in SEATS else _("The admin")
    match entry.kind:
        case Kind.START if entry.actor in SEATS:
            return _("{name} created the match.", name=name)
        case Kind.RESIGN:
            with suppress(msgspec.DecodeError):
                if entry.read(Ending).suspended:
                    return _("The admin suspended {name}, which counts as resigning.", name=name)
            return _("{name} resigned.", name=name)
        case Kind.TIMEOUT:
            return _("{name} ran out of time.", name=name)
        case Kind.AWARD if entry.actor in SEATS:
            return _("{name} claimed the win, after a long silence.", name=name)
        case Kind.AWARD if entry.actor == ORGANISER:
            return _("The league’s organiser gave this result.")
        case Kind.AWARD:
            with suppress(msgspec.DecodeError):
                award = entry.read(Award)
                if award.winner not in SEATS:
                    return _("The admin awarded a draw: {why}", why=award.reason)
                name = viewer.name(award.winner)
                return _("The admin awarded it to {name}: {why}", name=name, why=award.reason)
        case Kind.CLOSE if entry.actor in ("clock", ORGANISER):
            return closing_text(Close.of(entry))
        case Kind.CLOSE:
            return _("{name} closed it: {why}", name=name, why=closing_text(Close.of(entry)))
        case Kind.TAKEBACK:
            with suppress(msgspec.DecodeError):
                keep = entry.read(Takeback).keep
                return _("{name} took a move back, to step {keep}.", name=name, keep=keep)
    return ""
