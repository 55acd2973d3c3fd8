"""Playing on from a record."""

from hemloch.engine import SEATS, Playthrough, Seat, parse, rival_of
from hemloch.engine.seats import BLUE
from hemloch.formats.bot_mark import is_marked
from hemloch.formats.records import Record
from hemloch.model.computer import level_from_name
from hemloch.model.credentials import Caller
from hemloch.model.guards import require_no_by_hand_cards
from hemloch.model.match import Match, Mode
from hemloch.model.names import DELETED_NAME
from hemloch.model.refusal import Refusal
from hemloch.runtime.context import Runtime
from hemloch.services.matches.seating import NewMatch, create
from hemloch.wording.viewer import colour_name


async def play_on(
    runtime: Runtime, record: Record, level: str, seat: Seat, client: str, browser: Caller, key: str
) -> Match:
    """A new match from the record's end, with chance drawn afresh from there.

    The person takes over `seat` against the computer at `level`. With no level, it is hot-seat.
    A named player always plays orange there, so one who was blue has the colours swapped.
    """
    play, (orange, blue) = record.play, (_name_at(record, it) for it in SEATS)
    if play.state.over:
        raise Refusal("match-over")
    if level and seat == "blue" and play.state.nights:
        require_no_by_hand_cards(play.state.setup.cards)
        play, orange = with_seats_swapped(play), _name_at(record, "blue", "orange")
    elif not level and browser.name == blue:
        can_swap = play.state.nights and not play.state.setup.cards.by_hand
        blue = _name_at(record, "orange", "blue") if can_swap else colour_name("blue")
        play = with_seats_swapped(play) if can_swap else play
    setup, mode = play.state.setup, Mode.BOT if level else Mode.HOTSEAT
    options = setup.cards, setup.backs, setup.agendas
    level = level or "normal"
    request = NewMatch(mode, orange, *options, level=level, rival=blue, steps=play.steps)
    return (await create(runtime, request, client, browser, key))[0]


def with_seats_swapped(play: Playthrough) -> Playthrough:
    """The same match in the other colours."""
    dealt = sum([parse(it).verb in ("supremacy", "deal", "agenda") for it in play.steps])
    state, swapped = play.until(dealt).state, Playthrough.of(play.state.setup)
    opening = [f"supremacy {rival_of(play.first_player)}"]
    opening += [f"deal orange {card}" for card in state.cohorts[BLUE]]
    opening += [f"agenda {it} {held}" for it, held in zip(SEATS, state.agendas[::-1], strict=True)]
    for step in opening:
        if step in swapped.state.decision.options:  # there may be no Agendas, or no choice of one
            swapped = swapped.after([step])
    steps = map(parse, play.steps[dealt:])
    return swapped.after(
        it.text.replace(f" {it.seat} ", f" {rival_of(it.seat)} ", 1) if it.seat else it.text
        for it in steps
    )


def _name_at(record: Record, seat: Seat, new_seat: Seat | None = None) -> str:
    """Whoever takes over from the computer, a bot or a deleted player does not take their name."""
    name = record.names[seat]
    is_person = name and name != DELETED_NAME and not (level_from_name(name) or is_marked(name))
    return name if is_person else colour_name(new_seat or seat)


def level_in(record: Record) -> str:
    """The level at which the computer played blue, if it did and can play on."""
    return "" if record.play.state.setup.cards.by_hand else level_from_name(record.names.blue)
