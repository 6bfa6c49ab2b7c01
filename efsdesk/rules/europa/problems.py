"""What is wrong with a scenario: the list that `efsdesk check` prints and the editor shows."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import cast

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.scenario import Place, Problem, Scenario, with_distinct_ids, with_written_ids
from efsdesk.engine.state import State
from efsdesk.rules.europa import railways, stacking, supply, terms
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.opening import lay_out
from efsdesk.rules.europa.profile import parse_values
from efsdesk.rules.europa.setup import EuropaSetup, EuropaUnit
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.supply_cuts import what_cuts
from efsdesk.rules.europa.terms import SIDES, foe
from efsdesk.rules.europa.turn import calendar, reinforcements
from efsdesk.rules.hexwar.terrain import Quality


def problems(scenario: Scenario) -> list[Problem]:
    """Errors first. It copes with any draft, duplicate ids included."""
    setup = cast(EuropaSetup, scenario.setup)
    units = with_distinct_ids(setup.units)
    play: Play = Draft(dataclasses.replace(scenario), State(seed=0))
    lay_out(play, units)
    now = play.now
    found = [problem for n, unit in enumerate(units) for problem in _of_unit(now, unit, ("units", n))]
    found += [*_of_stacks(now, units), *_of_map(now), *_of_start(now), *_of_tables(now)]
    return with_written_ids(found, setup.units)


def _of_unit(now: Situation, unit: EuropaUnit, place: Place) -> Iterator[Problem]:
    piece, space = now.pieces[unit.id], unit.hex

    def error(key: str, text: str) -> Problem:
        return Problem("error", f"{now.name(piece)} {text}", (*place, key), space, unit.id)

    def warning(key: str, text: str) -> Problem:
        return dataclasses.replace(error(key, text), severity="warning")

    if not unit.values:
        yield error("values", 'needs values, such as "7-6" or "3-2-10"')
    for key, text in (("values", unit.values), ("back", unit.back)):
        if text and parse_values(text) is None:
            yield error(key, f'has "{text}", which is not strength-MA such as "7-6" or attack-defense-MA')
    yield from (warning(key, text) for key, text in _idle_keys(unit))
    if unit.size is None and unit.type != "hq":
        yield warning("size", f"has no size, so it counts as a {now.profile(piece).size} (EU-GEN-4)")
    if unit.arrives and unit.arrives > now.setup.turns:
        yield warning("arrives", f"arrives on turn {unit.arrives}, after the last turn ({now.setup.turns})")
    if space is None:
        if not unit.box and not reinforcements.entries(now, piece):
            yield warning("enters", "has no hex at which to enter the map")
        return
    if unit.arrives or unit.box:
        yield warning("hex", "starts on the map, so its arrival or box is ignored")
    if now.at_sea(space):
        yield error("hex", f"is in the water in {now.board.label(space)}")
    elif now.troops(space, foe(unit.side)):
        yield error("hex", f"shares {now.board.label(space)} with the enemy")
    elif not supply.has_line(now, piece) and not now.unsupplied(piece):
        yield warning("hex", f"is unsupplied at the start. {what_cuts(now, unit.side, space)}")
    project = PROJECTS[unit.task] if unit.task else None
    if project and (refusal := project.unfit_builder(now, piece) or project.unfit_site(now, space)):
        yield error("task", f"cannot have begun that work. {refusal}")


def _idle_keys(unit: EuropaUnit) -> Iterator[tuple[str, str]]:
    """Each key that has no effect on this unit, and the end of a sentence that starts with its name."""
    waiting = unit.hex is None
    for key, idle, why in (
        ("facing", unit.facing is not None, "in Europa"),
        ("enters", unit.enters and (unit.box or not waiting), "on a unit that is no reinforcement"),
        ("arrives", unit.arrives and unit.box and waiting, 'together with "box"'),
        ("task", unit.task and waiting, 'without "hex"'),
        ("progress", unit.progress and not unit.task, 'without "task"'),
    ):
        if idle:
            yield key, f'has "{key}", which does nothing {why}'
    if {"supported", "unsupported"} <= set(unit.traits):
        yield "traits", 'has the trait "supported", which does nothing together with "unsupported"'
    if len(set(unit.traits).intersection(terms.UNSUPPLIED)) > 1:
        yield "traits", 'has several of the traits "u-1" to "u-4", of which only one counts'


def _of_stacks(now: Situation, units: Sequence[EuropaUnit]) -> Iterator[Problem]:
    last = {unit.hex: n for n, unit in enumerate(units)}
    for space in (space for side in SIDES for space in stacking.overstacked(now, side)):
        message = f"{now.board.title(space)} is overstacked: it holds {stacking.described(now, space)} (EU-STK-1)"
        yield Problem("warning", message, ("units", last[space], "hex"), space, units[last[space]].id)


def _of_map(now: Situation) -> Iterator[Problem]:
    label = now.board.label
    for kind, links in sorted(now.board.routes.items()):
        for a, b in sorted(links):
            if now.wet(a, b) or now.at_sea(a):
                message = f"the {kind} is broken by water between {label(a)} and {label(b)}"
                yield Problem("warning", message, ("map", "routes", kind), a)


def _of_start(now: Situation) -> Iterator[Problem]:
    start, label = now.setup.start, now.board.label

    def track(space: Space) -> bool:
        return railways.has_track(now, space)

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
    for space in sorted(set(start.owner.get("axis", ())) & set(start.owner.get("allied", ()))):
        yield Problem("error", f"{label(space)} is listed for both sides", ("start", "owner"), space)
    if start.turn > now.setup.turns:
        message = f"the game starts on turn {start.turn}, after its last ({now.setup.turns})"
        yield Problem("error", message, ("start", "turn"))


def _of_tables(now: Situation) -> Iterator[Problem]:
    setup, label = now.setup, now.board.label
    for side, spaces in setup.supply.items():
        for n, space in enumerate(spaces):
            if now.at_sea(space):
                message = f"the source {label(space)} is at sea; name the port instead"
                yield Problem("warning", message, ("supply", side, n), space)
    names = [zone.name for zone in setup.zones]
    for n, name in enumerate(names):
        if not name.strip() or name in names[:n]:
            yield Problem("error", "a weather zone needs a name of its own", ("zones", n, "name"))
    for n, row in enumerate(setup.weather):
        if row.zone and row.zone not in names:
            yield Problem("error", f'there is no zone called "{row.zone}"', ("weather", n, "zone"))
        if row.rolls and row.fixed:
            yield Problem("error", 'give "fixed" or "rolls", not both', ("weather", n))
        elif row.rolls and not calendar.sound_rolls(row.rolls):
            message = f'"{row.rolls}" is not six of the letters C, M, F and S, such as "CCCCMM"'
            yield Problem("error", message, ("weather", n, "rolls"))
    for n, delivery in enumerate(setup.schedule):
        if delivery.turn > min(setup.turns, delivery.until or setup.turns):
            message = f"nothing arrives: turn {delivery.turn} is after the last one"
            yield Problem("warning", message, ("schedule", n, "turn"))
    if setup.options.punitive_double and not setup.options.punitive_engineers:
        message = "punitive-double does nothing without punitive-engineers (EUO-2)"
        yield Problem("warning", message, ("options", "punitive-double"))
    for n, place in enumerate(setup.victory.places):
        if place.port_points and not now.port(place.hex):
            yield Problem("warning", f"{label(place.hex)} has no port", ("victory", "places", n), place.hex)
    if now.pieces and not setup.victory.places:
        yield Problem("warning", "there are no victory places, so the game will be drawn", ("victory",))
