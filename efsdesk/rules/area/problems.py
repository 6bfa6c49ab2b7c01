"""What is wrong with an area scenario."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.opening import awaited, off_the_map
from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Place, Problem, Scenario, with_distinct_ids, with_written_ids
from efsdesk.engine.state import Piece
from efsdesk.rules.area import mines, terms
from efsdesk.rules.area.forces import entry_of
from efsdesk.rules.area.movement import aircraft, transports
from efsdesk.rules.area.setup import AreaSetup, AreaUnit, UnitType
from efsdesk.rules.area.situation import Facts, Situation

MOST_UNITS = 20_000
_ONLY_ONE = {"gun": "one AA gun (AA-AAG-3)", "factory": "one factory (AA-ECO-3)"}


def problems(scenario: Scenario) -> list[Problem]:
    facts = Facts.of(scenario)
    found = [*_powers(facts), *_map(facts)]
    if cast(AreaSetup, scenario.setup).is_bare_map:
        return [problem for problem in found if problem.place[:1] != ("powers",)]
    if facts.setup.unit_count > MOST_UNITS:
        found.append(_error(f"{facts.setup.unit_count:,} units is over the limit of {MOST_UNITS:,}", ("units",)))
    startable = not any(map(_stops_a_start, found))
    sound = {}
    for n, unit in enumerate(with_distinct_ids(facts.setup.units)):
        faults = [Problem("error", text, ("units", n, key), unit.hex, unit.id) for key, text in _faults(facts, unit)]
        found += faults
        if not faults:
            sound[n] = unit
        if unit.built and (row := facts.type_of(unit)) and row.kind != "factory":
            message = f'the {row.noun} has "built", which does nothing except on a factory'
            found.append(Problem("warning", message, ("units", n, "built"), unit.hex, unit.id))
    if startable:
        waiting = awaited(facts.setup.events, Groups(sound.values()))
        setup = replace(facts.setup, units=tuple(off_the_map(sound.values(), waiting)), canals=(), events=())
        rest = dataclasses.replace(scenario, setup=setup)
        opening = Situation(rest, Game.start(rest, 0).view(None).state)
        found += _position(opening, {unit.id: n for n, unit in sound.items()})
    return with_written_ids(found, facts.setup.units)


def _stops_a_start(problem: Problem) -> bool:
    """Whether it leaves no opening position in which to look for more."""
    harmless = problem.place[0] == "canals" or problem.place[-1] in ("capital", "buys", "territories", "occupies")
    return problem.severity == "error" and not harmless


def _error(message: str, place: Place, space: Space | None = None) -> Problem:
    return Problem("error", message, place, space)


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f'there is no {what} "{name}"; use one of: {", ".join(known)}'


def _powers(facts: Facts) -> Iterator[Problem]:
    setup, name = facts.setup, facts.map.label
    for side, title in terms.SIDES.items():
        if not any(power.side == side for power in setup.powers):
            yield _error(f"no power is on the side of the {title}; add a [[powers]] table", ("powers",))
    if setup.start.power and setup.start.power not in facts.powers:
        yield _error(_unknown("power", setup.start.power, facts.powers), ("start", "power"))
    if setup.start.round > setup.victory.last_round:
        yield _error(f"the game starts after its last round, {setup.victory.last_round}", ("start", "round"))
    for n, power in enumerate(setup.powers):
        if not power.id.strip() or facts.numbers[power.id] != n + 1:
            yield _error("each power needs an id of its own", ("powers", n, "id"))
        for key, spaces, claims in (
            ("territories", power.territories, facts.first_owners),
            ("occupies", power.occupies, facts.holders),
        ):
            for space in spaces:
                if facts.map.areas[space].sea:
                    yield _error(f"{name(space)} is a sea zone, which nobody owns", ("powers", n, key), space)
                elif claims[space] is not power:
                    yield _error(f"{name(space)} is also given to {claims[space].title}", ("powers", n, key), space)
        if power.capital is None:
            yield Problem("warning", f"{power.title} has no capital, so it cannot lose one", ("powers", n))
        elif power.capital not in power.territories:
            message = f"the capital, {name(power.capital)}, is not among the territories of {power.title}"
            yield _error(message, ("powers", n, "capital"), power.capital)
        for type in power.buys:
            if type not in facts.types:
                yield _error(_unknown("type", type, facts.types), ("powers", n, "buys"))


def _map(facts: Facts) -> Iterator[Problem]:
    shape = facts.map
    if not shape.count:
        yield _error("the map has no areas", ("map",))
    for space, area in enumerate(shape.areas):
        if not shape.neighbours(space):
            message = f"{area.name} borders nothing, so it cannot be reached"
            yield Problem("warning", message, ("map", "areas", space), space)
    for n, canal in enumerate(facts.setup.canals):
        zones = canal.joins
        if len(zones) != 2 or zones[1] not in shape.neighbours(zones[0]) or not all(shape.areas[z].sea for z in zones):
            yield _error("a canal joins two sea zones that border each other", ("canals", n, "joins"))
        if any(shape.areas[space].sea for space in canal.needs):
            yield _error("a canal needs territories, not sea zones", ("canals", n, "needs"))


def unit_fault(facts: Facts, unit: AreaUnit) -> str:
    """The first, if it has any."""
    return next((text for _, text in _faults(facts, unit)), "")


def _faults(facts: Facts, unit: AreaUnit) -> Iterator[tuple[str, str]]:
    row, power = facts.type_of(unit), facts.power_of(unit)
    if "#" in unit.id:
        yield "id", 'an id has no "#", which numbers the units of one entry'
    if row is None:
        yield "type", _unknown("type", unit.type, facts.types)
    elif not facts.in_play(row):
        absent = "mines" if row.kind == "mine" else "landing craft"
        yield "type", f"this scenario is played without {absent}; see [options]"
    if power is None and unit.power:
        yield "power", _unknown("power", unit.power, facts.powers)
    elif power is not None and power.side != unit.side:
        yield "side", f"{power.title} is on the side of the {terms.SIDES[power.side]}"
    if row is not None:
        yield from _misplaced(facts, unit, row)


def _misplaced(facts: Facts, unit: AreaUnit, row: UnitType) -> Iterator[tuple[str, str]]:
    if fault := mines.facing_fault(facts, unit, row.kind):
        yield "facing", fault
    if unit.hex is None:
        return
    area = facts.map.areas[unit.hex]
    if area.sea and row.kind in ("craft", "factory"):
        rule = " (LCR-2)" if row.kind == "craft" else ""
        yield "area", f"the {row.noun} cannot be at sea{rule}"
    if not area.sea and row.kind == "sea":
        yield "area", f"the {row.noun} cannot be on land, in {area.name} (AA-MOV-1)"


def _position(now: Situation, entries: Mapping[str, int]) -> Iterable[Problem]:
    """One for each entry at most. `entries` gives each unit's number in the file."""
    found: dict[str, Problem] = {}
    for space in sorted(now.stacks):
        for piece, severity, message in _of_stack(now, space):
            id = entry_of(piece.id)
            found[id] = Problem(severity, message, ("units", entries[id], "area"), space, id)
    return found.values()


def _of_stack(now: Situation, space: Space) -> Iterator[tuple[Piece, Literal["error", "warning"], str]]:
    name, kinds = now.name(space), Counter(map(now.kind, now.at(space)))
    ditched = [plane for side in terms.SIDES if now.is_sea(space) for plane in aircraft.decks(now, space, side)[1]]
    for piece in now.at(space):
        kind, in_mid_turn = now.kind(piece), now.is_own(piece) and now.stage != terms.PURCHASE
        if now.is_sea(space):
            if kind in transports.CARGO and not now.vessel(piece):
                yield piece, "error", f"no transport in {name} has room for it (AA-TRN-1)"
            elif piece in ditched and not in_mid_turn:
                yield piece, "warning", f"no carrier in {name} has room for it (AA-AIR-2)"
        elif kind in _ONLY_ONE and kinds[kind] > 1:
            yield piece, "error", f"{name} can hold only {_ONLY_ONE[kind]}"
        elif now.side_in(space) != piece.side and not in_mid_turn:
            yield piece, "warning", f"it starts in {name}, which its side does not hold"
