"""What can be wrong with a scenario of any hex game. Each check is made on its opening position."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Literal

from efsdesk.board import Space
from efsdesk.engine.events.records import decide_the_game
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Place, Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import suggestion
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.setup import HexDelivery, HexUnit
from efsdesk.rules.hexwar.terms import ARRIVING, LATER, SET_UP
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.turn import deployment
from efsdesk.rules.hexwar.turn.arrivals import listed_entries
from efsdesk.rules.hexwar.turn.sequence import sequence_of
from efsdesk.rules.hexwar.victory.problems import of_victory

Fault = tuple[Literal["error", "warning"], str, str]
"""Of one unit: how grave it is, the key, and the end of a sentence that starts with the unit's name."""


def of_any_game(
    now: H,
    units: Sequence[HexUnit],
    thorough: bool,
    faults: Callable[[H, Piece], Iterable[Fault]],
    overstacked: Iterable[tuple[Space, str]] = (),
) -> Iterator[Problem]:
    """`faults` are those of one unit, and `overstacked` says what each such hex holds."""
    for n, unit in enumerate(units):
        piece = now.pieces[unit.id]
        for severity, key, text in faults(now, piece):
            yield Problem(severity, f"{now.name(piece)} {text}", ("units", n, key), unit.hex, unit.id)
    if thorough:
        last = {unit.hex: n for n, unit in enumerate(units)}
        for space, holding in overstacked:
            message = f"{now.board.title(space)} is overstacked: {holding}"
            yield Problem("warning", message, ("units", last[space], "hex"), space, units[last[space]].id)
        yield from _of_routes(now)
    yield from of_victory(now)
    yield from _of_start(now)
    yield from limits.problems(now)


def idle_keys(keys: Iterable[tuple[str, object, str]]) -> Iterator[Fault]:
    """Each is a key, whether it has no effect on this unit, and when it has none."""
    for key, idle, why in keys:
        if idle:
            yield "warning", key, f'has "{key}", which does nothing {why}'


def late_arrival(now: HexPosition, piece: Piece) -> Iterator[Fault]:
    arrives, turns = now.unit(piece).arrives, now.setup.turns
    if arrives and arrives > turns:
        yield "warning", "arrives", f"arrives on turn {arrives}, after the last turn ({turns})"


def no_entry(now: HexPosition, piece: Piece) -> Iterator[Fault]:
    if piece.box in (LATER, ARRIVING) and not listed_entries(now, piece):
        yield "warning", "enters", "has no hex at which to enter the map"


def no_set_up(now: HexPosition, piece: Piece) -> Iterator[Fault]:
    unit = now.unit(piece)
    if not unit.sets_up:
        return
    if piece.box != SET_UP:
        yield "warning", "sets-up", 'has "sets-up", which does nothing together with "hex" or "box"'
    elif unit.arrives:
        yield "warning", "arrives", 'has "arrives", which does nothing together with "sets-up"'
    elif spaces_of(now.scenario, unit.sets_up) and not deployment.has_room(now, piece):
        yield "warning", "sets-up", "has no hex in its set-up zone where it can stand"


def misplaced(now: HexPosition, piece: Piece, floats: bool = False) -> Fault | None:
    if piece.space is None or now.lies_anywhere(piece):
        return None
    if now.at_sea(piece.space) and not floats:
        return "error", "hex", f"is a land unit at sea in {now.board.label(piece.space)}"
    if now.troops(piece.space, now.foe(piece.side)):
        return "error", "hex", f"shares {now.board.label(piece.space)} with the enemy"
    return None


def of_place(now: HexPosition, piece: Piece) -> Iterator[Fault]:
    """All that can be wrong with where and when a land unit starts."""
    yield from late_arrival(now, piece)
    yield from no_entry(now, piece)
    if piece.space is not None and (now.unit(piece).arrives or now.unit(piece).box):
        yield "warning", "hex", "starts on the map, so its arrival or box is ignored"
    yield from no_set_up(now, piece)
    if fault := misplaced(now, piece):
        yield fault


def _of_routes(now: HexPosition) -> Iterator[Problem]:
    label = now.board.label
    for kind, links in sorted(now.board.routes.items()):
        for a, b in sorted(links):
            if now.at_sea(a) or now.at_sea(b) or Quality.WATER in now.terrain.between(a, b):
                message = f"the {kind} is broken by water between {label(a)} and {label(b)}"
                yield Problem("warning", message, ("map", "routes", kind), a)


def _of_start(now: HexPosition) -> Iterator[Problem]:
    setup, start, label = now.setup, now.setup.start, now.board.label
    if start.turn > setup.turns:
        message = f"the game starts on turn {start.turn}, after its last ({setup.turns})"
        yield Problem("error", message, ("start", "turn"))
    first, second = (set(start.owner.get(side, ())) for side in now.sides)
    for space in sorted(first & second):
        yield Problem("error", f"{label(space)} is listed for both sides", ("start", "owner"), space)
    for side, sources in setup.supply.items():
        for n, source in enumerate(sources):
            for space in filter(now.at_sea, spaces_of(now.scenario, source)):
                message = f"the source {label(space)} is at sea; name the port instead"
                yield Problem("warning", message, ("supply", side, n), space)


def of_phase_names(now: HexPosition) -> Iterator[Problem]:
    """For a game whose records do not list its phases."""
    phases = dict.fromkeys(stage.phase for stage in sequence_of(now).stages(now))
    named: dict[Place, str | None] = {("start", "phase"): now.setup.start.phase}
    named |= {("hints", n, "phase"): hint.phase for n, hint in enumerate(now.setup.hints)}
    for place, phase in named.items():
        if phase is not None and phase not in phases:
            yield Problem("error", f'there is no phase "{phase}"; the phases are {", ".join(phases)}', place)


def of_schedule(now: HexPosition, schedule: Sequence[HexDelivery]) -> Iterator[Problem]:
    turns = now.setup.turns
    for n, delivery in enumerate(schedule):
        if delivery.turn > min(turns, delivery.until or turns):
            message = f"nothing arrives: turn {delivery.turn} is after the last one"
            yield Problem("warning", message, ("schedule", n, "turn"))


def of_weather_zones(named: Sequence[str], known: Collection[str]) -> Iterator[Problem]:
    """`named` is the zone of each row of weather."""
    for n, name in enumerate(named):
        if name and plain_name(name) not in map(plain_name, known):
            yield Problem("error", f'there is no zone called "{name}"{suggestion(name, known)}', ("weather", n, "zone"))


def has_no_victory(now: HexPosition) -> bool:
    victory = now.setup.victory
    return bool(now.pieces) and victory == type(victory)() and not decide_the_game(now.setup.events)
