"""From a set-up to a game's first position, and back."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, announce
from efsdesk.rules.efs.idle_keys import may_enter
from efsdesk.rules.efs.movement.airlift import points_track
from efsdesk.rules.efs.phases import PHASES
from efsdesk.rules.efs.setup import Box, EfsSetup, EfsUnit, Points, Start
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.terms import SIDES
from efsdesk.rules.efs.turn.arrivals import scheduled
from efsdesk.rules.efs.turn.sequence import HOLD, stages_of
from efsdesk.rules.efs.turn.weather import set_opening_weather, with_weather
from efsdesk.rules.hexwar.opening import as_unit, listed, start_here, take_starting_hexes
from efsdesk.rules.hexwar.turn.steps import Begin


@cached
def states(now: Situation) -> Mapping[str, str]:
    """The traits that say how a unit starts, each with the mark that it becomes and that play can change."""
    found = {mark: mark for mark in terms.LASTING_MARKS}
    for special in specials(now):
        found.update(special.states)
    return found


def lay_out(play: Play, units: Sequence[EfsUnit]) -> None:
    """The opening position, before any phase has begun."""
    start = play.now.setup.start
    play.change(turn=start.turn)
    play.paint(terms.CONVERTED, dict.fromkeys(start.converted_rail, terms.CONVERTED))
    play.paint(terms.BREACHED, dict.fromkeys(start.breached, "destroyed"))
    play.paint(terms.INTERDICTION, dict.fromkeys(start.interdicted, 1) | dict.fromkeys(start.heavily_interdicted, 2))
    play.set(terms.VP, start.victory_points)
    play.set(terms.MANDATED, start.mandated_attacks)
    for side, points in start.replacement_points.items():
        play.set(f"{side}.type-i", points.type_i)
        play.set(f"{side}.type-a", points.type_a)
    for side, steps in start.loss_track.items():
        play.set(f"{side}.loss-track", steps)
    play.paint(terms.SUPPLIED_OBJECTIVES, dict.fromkeys(start.supplied_objectives, 1))
    set_opening_weather(play)
    add_units(play, units, start=True)
    now = play.now
    if _past_reinforcement(start):
        # What that phase would have given on the first turn.
        play.mark((p.id for p in now.boxed(terms.ARRIVING) if now.profile(p).hq and now.unit(p).arrives), terms.NON_OP)
        for name in SIDES:
            play.add(points_track(name), scheduled(now, name).air_transport)
    take_starting_hexes(play)


def begin(play: Play, units: Sequence[EfsUnit]) -> None:
    lay_out(play, units)
    play.set(HOLD, stages_of(play.now.setup.start.phase or "axis-movement")[-1].key)
    play.then(Begin(key=stages_of("set-up")[0].key))


def add_units(play: Play, units: Sequence[EfsUnit], start: bool = False) -> None:
    """Counters added during play wait off the map; one that is already in the game keeps its place."""
    play.define(*units)
    now, pieces = play.now, []
    for unit in units:
        known = now.pieces.get(unit.id)
        piece = replace(known, side=unit.side) if known else _starting_piece(now, unit, start)
        pieces.append(replace(piece, losses=min(piece.losses, now.profile(piece).steps - 1)))
    play.put(*pieces)
    announce(play, Added(units, start))


def _starting_piece(now: Situation, unit: EfsUnit, start: bool) -> Piece:
    marks = (mark for trait, mark in states(now).items() if trait in unit.traits)
    piece = Piece(unit.id, unit.side, losses=unit.losses).marked(*marks)
    if start and unit.hex is not None:
        return replace(piece, space=unit.hex, facing=unit.facing)
    return replace(piece, box=_first_box(now, piece))


def _past_reinforcement(start: Start) -> bool:
    order = list(PHASES)
    return order.index(start.phase or "weather") > order.index("reinforcement-and-withdrawal")


def _first_box(now: Situation, piece: Piece) -> str:
    unit, profile, start = now.unit(piece), now.profile(piece), now.setup.start
    if unit.box:
        return unit.box
    if unit.sets_up_freely and not now.state.phase:
        return terms.SET_UP
    if unit.arrives and (unit.arrives > start.turn or not _past_reinforcement(start)):
        return terms.LATER
    if profile.air:
        return terms.READY
    return terms.POOL if profile.supply and not unit.arrives else terms.ARRIVING


def as_setup(now: Situation) -> EfsSetup:
    """Attacks and moves under way are dropped, so it starts at the head of the phase, or of its declarations."""
    phase = now.phase.name if now.phase.kind != "set-up" else now.setup.start.phase
    if now.phase.kind in ("reaction", "combat"):
        phase = f"{now.phase.part}-attack-declaration"
    points = {side: Points(type_i=now.number(f"{side}.type-i"), type_a=now.number(f"{side}.type-a")) for side in SIDES}
    start = start_here(
        now,
        with_weather(now, Start()),
        phase=phase,
        converted_rail=listed(now, terms.CONVERTED),
        breached=listed(now, terms.BREACHED),
        interdicted=tuple(s for s in listed(now, terms.INTERDICTION) if now.interdiction(s) == 1),
        heavily_interdicted=tuple(s for s in listed(now, terms.INTERDICTION) if now.interdiction(s) == 2),
        victory_points=now.number(terms.VP),
        loss_track={side: steps for side in SIDES if (steps := now.number(f"{side}.loss-track"))},
        supplied_objectives=listed(now, terms.SUPPLIED_OBJECTIVES),
        mandated_attacks=now.number(terms.MANDATED),
        replacement_points={side: held for side, held in points.items() if held != Points()},
    )
    units = tuple(_as_unit(now, piece) for piece in now.pieces.values() if piece.box != terms.OUT)
    setup = replace(now.setup, start=start, options=now.options, units=units)
    for special in specials(now):
        setup = special.record(now, setup)
    return setup


def given_twice(now: Situation) -> str:
    gifts = {"replacements": "replacement points", "reinforcement": "Attack Supply", "engineering": "construction"}
    return gifts.get(now.phase.kind, "")


def _as_unit(now: Situation, piece: Piece) -> EfsUnit:
    written, profile = now.unit(piece), now.profile(piece)
    traits = [trait for trait in written.traits if trait not in states(now)]
    traits += [trait for trait, mark in states(now).items() if mark in piece.marks]
    unit = replace(
        as_unit(written, piece),
        facing=piece.facing,
        traits=tuple(traits),
        losses=piece.losses,
        box=piece.box if piece.box in get_args(Box) else None,
        near=written.near if piece.box == terms.SET_UP else None,
        within=written.within if piece.box == terms.SET_UP else 0,
    )
    if profile.reverse and (profile.flip in piece.marks) != (profile.flip in written.traits):
        up, down = profile.levels[0], profile.reverse
        if profile.flip in piece.marks:
            up, down = down, up
        unit = replace(unit, values=str(up), back=str(down))
    if may_enter(unit, profile):
        return replace(unit, enters=written.enters)
    return replace(unit, enters=(), traits=tuple(trait for trait in unit.traits if trait != "placed"))
