"""What is wrong with a scenario: the list that `efsdesk check` prints and the editor shows."""

from collections.abc import Iterator, Sequence
from functools import partial

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.idle_keys import idle_keys
from efsdesk.rules.efs.profile import kind_of, parse_values
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special import declarations
from efsdesk.rules.efs.special.base import specials, specials_of
from efsdesk.rules.efs.stacking import overstacked
from efsdesk.rules.efs.supply import has_route
from efsdesk.rules.efs.supply_cuts import what_cuts
from efsdesk.rules.efs.terms import AXIS, SIDES
from efsdesk.rules.hexwar import problems as common
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.turn import deployment


def problems(now: Situation, units: Sequence[EfsUnit], thorough: bool) -> Iterator[Problem]:
    limit = f"of {now.charts.stacking_limit} points (STK-1)"
    full = ((space, f"{points} {limit}") for side in SIDES for space, points in overstacked(now, side).items())
    yield from common.of_any_game(now, units, thorough, partial(_of_unit, thorough=thorough), full)
    if thorough:
        yield from _of_converted_track(now)
    yield from common.of_weather_zones([row.zone for row in now.setup.weather], now.setup.zones)
    yield from common.of_schedule(now, now.setup.schedule)
    yield from _of_tables(now)
    for special in specials(now):
        yield from special.problems(now, units)


def misprints(now: Situation, unit: EfsUnit) -> Iterator[tuple[str, str]]:
    """What is wrong with the counter itself: each key, and the end of a sentence that starts with its name."""
    profile = now.profile_for(unit)
    for key, text in (("values", unit.values), ("back", unit.back), *(("reduced", text) for text in unit.reduced)):
        if text and parse_values(text, short=bool(profile.air)) is None:
            yield key, f'has "{text}", which is not attack-defense-MA such as "8-9-5"'
    if profile.air and not unit.values and not now.charts.air.model(unit.model):
        yield "model", f"needs values, or one of these models: {', '.join(now.charts.air.models)}"
    elif not (unit.values or profile.air or kind_of(unit, specials(now)).printed):
        yield "values", 'needs values, such as "8-9-5"'
    if unit.side == AXIS and profile.hq:
        yield "side", "is Axis, but only the Soviets have hq units"
    yield from declarations.wrong_side(now.scenario.rules.vocabulary, unit)
    if unit.losses >= profile.steps:
        yield "losses", f"has {counted(profile.steps, 'step')}, so it cannot have lost {unit.losses}"


def _of_unit(now: Situation, piece: Piece, thorough: bool) -> Iterator[Fault]:
    unit, profile, setup, label = now.unit(piece), now.profile(piece), now.setup, now.board.label
    yield from (("error", key, text) for key, text in misprints(now, unit))
    if thorough:
        yield from idle_keys(unit, profile)
        for key, text in declarations.idle_keys(now.scenario.rules.vocabulary, unit):
            yield "warning", key, text
    for special in specials_of(now, piece):
        yield from special.faults(now, piece)
    yield from common.late_arrival(now, piece)
    yield from common.no_set_up(now, piece)
    if unit.withdraws and not (unit.arrives or setup.start.turn) <= unit.withdraws <= setup.turns:
        yield "warning", "withdraws", f"is withdrawn on turn {unit.withdraws}, when it is not in the game"
    if unit.hex is None:
        if not profile.air:
            yield from common.no_entry(now, piece)
        if unit.near is not None and piece.box == terms.SET_UP and not deployment.has_room(now, piece):
            yield "warning", "near", "has no hex in its set-up zone where it can stand"
        return
    if unit.arrives or unit.box or unit.near is not None:
        yield "warning", "hex", "starts on the map, so its arrival, box or set-up zone is ignored"
    marked = terms.OOS in piece.marks or terms.EMERGENCY in piece.marks
    if profile.air:
        yield "error", "hex", "is an air unit, which has no hex (AIR-1)"
    elif fault := common.misplaced(now, piece, floats=profile.mobility == "water"):
        yield fault
    elif thorough and now.listed_sources(unit.side) and not marked and not has_route(now, piece):
        yield "warning", "hex", f"is unsupplied at the start. {what_cuts(now, unit.side, unit.hex).reason}"
    if unit.facing is not None and unit.facing not in now.grid.neighbours(unit.hex):
        yield "error", "facing", f"faces {label(unit.facing)}, which is not next to {label(unit.hex)}"


def _of_converted_track(now: Situation) -> Iterator[Problem]:
    def along(space: Space) -> list[Space]:
        converted = (near for near in now.grid.neighbours(space) if near in now.layer(terms.CONVERTED))
        return [near for near in converted if Quality.RAILWAY in now.terrain.along(space, near)]

    joined = set(flood(now.listed_sources(AXIS), along).costs)
    for n, space in enumerate(now.setup.start.converted_rail):
        place, label = ("start", "converted-rail", n), now.board.label(space)
        if Quality.RAILWAY not in now.terrain.routes_in(space):
            yield Problem("warning", f"{label} is listed as converted, but has no railway", place, space)
        elif space not in joined:
            joined |= flood([space], along).costs.keys()
            yield Problem("warning", f"broken rail: the converted track at {label} joins no Axis source", place, space)


def _of_tables(now: Situation) -> Iterator[Problem]:
    setup = now.setup
    for name in SIDES:
        if not now.listed_sources(name) and any(not has_route(now, piece) for piece in now.placed(name)):
            message = "has no supply source, so its units are unsupplied at the start (SUP-1)"
            yield Problem("warning", f"the {name.capitalize()} side {message}", ("supply", name))
    for cup, mix in setup.cups.items():
        for n, text in enumerate(mix):
            if parse_values(text) is None or "?" in text:
                yield Problem("error", f'"{text}" is not attack-defense-MA such as "1-2-4"', ("cups", cup, n))
    for n, rule in enumerate(setup.weather):
        if bool(rule.fixed) == bool(rule.climate):
            yield Problem("error", 'give either "fixed" or "climate"', ("weather", n))
    for n, delivery in enumerate(setup.schedule):
        if delivery.asp and not any(now.profile(p).supply for p in now.pieces.values() if p.side == delivery.side):
            message = "ASPs arrive, but this side has no supply counters (ASP-5)"
            yield Problem("warning", message, ("schedule", n, "asp"))
    if common.has_no_victory(now):
        yield Problem("warning", "there are no victory conditions; the Axis will win with 1 VP", ("victory",))
