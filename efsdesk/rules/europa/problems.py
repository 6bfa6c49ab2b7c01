"""What is wrong with a scenario: the list that `efsdesk check` prints and the editor shows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, stacking, supply, terms
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.setup import EuropaUnit
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.supply_cuts import what_cuts
from efsdesk.rules.europa.terms import SIDES
from efsdesk.rules.europa.turn import calendar
from efsdesk.rules.hexwar import problems as common
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.values import parse_values


def problems(now: Situation, units: Sequence[EuropaUnit], thorough: bool) -> Iterator[Problem]:
    hexes = [space for side in SIDES for space in stacking.overstacked(now, side)]
    full = [(space, f"it holds {stacking.described(now, space)} (EU-STK-1)") for space in hexes]
    yield from common.of_any_game(now, units, thorough, partial(_of_unit, thorough=thorough), full)
    yield from _of_start(now)
    yield from common.of_schedule(now, now.setup.schedule)
    yield from _of_tables(now)


def _of_unit(now: Situation, piece: Piece, thorough: bool) -> Iterator[Fault]:
    unit = now.unit(piece)
    if not unit.values:
        yield "error", "values", 'needs values, such as "7-6" or "3-2-10"'
    for key, text in (("values", unit.values), ("back", unit.back)):
        if text and parse_values(text) is None:
            yield "error", key, f'has "{text}", which is not strength-MA such as "7-6" or attack-defense-MA'
    yield from _idle_keys(unit)
    if unit.size is None and unit.type != "hq":
        yield "warning", "size", f"has no size, so it counts as a {now.profile(piece).size} (EU-GEN-4)"
    yield from common.of_place(now, piece)
    if unit.hex is None:
        return
    if thorough and not (common.misplaced(now, piece) or supply.has_line(now, piece) or now.unsupplied(piece)):
        yield "warning", "hex", f"is unsupplied at the start. {what_cuts(now, unit.side, unit.hex)}"
    project = PROJECTS[unit.task] if unit.task else None
    if project and (refusal := project.unfit_builder(now, piece) or project.unfit_site(now, unit.hex)):
        yield "error", "task", f"cannot have begun that work. {refusal}"


def _idle_keys(unit: EuropaUnit) -> Iterator[Fault]:
    waiting = unit.hex is None
    keys = (
        ("facing", unit.facing is not None, "in Europa"),
        ("enters", unit.enters and (unit.box or not waiting), "on a unit that is no reinforcement"),
        ("arrives", unit.arrives and unit.box and waiting, 'together with "box"'),
        ("task", unit.task and waiting, 'without "hex"'),
        ("progress", unit.progress and not unit.task, 'without "task"'),
    )
    yield from common.idle_keys(keys)
    if {"supported", "unsupported"} <= set(unit.traits):
        yield "warning", "traits", 'has the trait "supported", which does nothing together with "unsupported"'
    if "slowed" in unit.traits and not unit.task:
        yield "warning", "traits", 'has the trait "slowed", which does nothing without "task"'
    levels = set(unit.traits).intersection(terms.UNSUPPLIED)
    if "cut-off-in-enemy-turn" in unit.traits and not levels:
        yield "warning", "traits", 'has the trait "cut-off-in-enemy-turn", which does nothing without "u-1" to "u-4"'
    if len(levels) > 1:
        yield "warning", "traits", 'has several of the traits "u-1" to "u-4", of which only one counts'


def _of_start(now: Situation) -> Iterator[Problem]:
    start, label, track = now.setup.start, now.board.label, partial(railways.has_track, now)
    needs: list[tuple[str, Sequence[Space], str, Callable[[Space], object]]] = [
        ("converted-rail", start.converted_rail, "railway", track),
        ("broken-rail", start.broken_rail, "railway", track),
        ("upgraded-rail", start.upgraded_rail, "railway", track),
        ("upgraded-roads", start.upgraded_roads, "road", lambda space: Quality.ROAD in now.terrain.routes_in(space)),
        ("destroyed-ports", start.destroyed_ports, "port", now.port),
        ("resources", [stock.hex for stock in start.resources], "owner", now.owner),
    ]
    for key, spaces, what, present in needs:
        for n, space in enumerate(spaces):
            if not present(space):
                yield Problem("warning", f"{label(space)} has no {what}", ("start", key, n), space)
    for n, damage in enumerate(start.damage):
        if (damage.port and not now.port(damage.hex)) or (damage.airbase and not now.airbase(damage.hex)):
            message = f"{label(damage.hex)} has no such port or airbase to be damaged"
            yield Problem("warning", message, ("start", "damage", n), damage.hex)
    for n, bridge in enumerate(start.demolished_bridges):
        if not (now.river(bridge.hex, bridge.across) and now.board.routes_at(bridge.hex, bridge.across)):
            message = f"no road or railway crosses a river between {label(bridge.hex)} and {label(bridge.across)}"
            yield Problem("error", message, ("start", "demolished-bridges", n), bridge.hex)


def _of_tables(now: Situation) -> Iterator[Problem]:
    setup, label = now.setup, now.board.label
    names = [zone.name for zone in setup.weather_zones]
    for n, name in enumerate(names):
        if not name.strip() or name in names[:n]:
            yield Problem("error", "a weather zone needs a name of its own", ("weather-zones", n, "name"))
    yield from common.of_weather_zones([row.zone for row in setup.weather], [*names, *setup.zones])
    for n, row in enumerate(setup.weather):
        if row.rolls and row.fixed:
            yield Problem("error", 'give "fixed" or "rolls", not both', ("weather", n))
        elif row.rolls and not calendar.sound_rolls(row.rolls):
            message = f'"{row.rolls}" is not six of the letters C, M, F and S, such as "CCCCMM"'
            yield Problem("error", message, ("weather", n, "rolls"))
    if setup.options.punitive_double and not setup.options.punitive_engineers:
        message = "punitive-double does nothing without punitive-engineers (EUO-2)"
        yield Problem("warning", message, ("options", "punitive-double"))
    for n, place in enumerate(setup.victory.places):
        if place.port_points and not now.port(place.hex):
            yield Problem("warning", f"{label(place.hex)} has no port", ("victory", "places", n), place.hex)
    if common.has_no_victory(now):
        yield Problem("warning", "there are no victory conditions, so the game will be drawn", ("victory",))
