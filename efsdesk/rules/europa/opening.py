"""From a set-up to a game's first position, and back."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import control, railways, resources, terms
from efsdesk.rules.europa.engineers import construction, crews, field_work, ports
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.setup import Bridge, Damage, EuropaSetup, EuropaUnit, Start, Stock
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import SIDES, YES
from efsdesk.rules.europa.turn import calendar, options
from efsdesk.rules.hexwar import opening
from efsdesk.rules.hexwar.opening import listed
from efsdesk.rules.hexwar.position import by_space
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.turn import deployment
from efsdesk.rules.hexwar.turn.steps import NewTurn


def lay_out(play: Play, units: Sequence[EuropaUnit]) -> None:
    """The opening position, before any phase has begun. It rolls no die."""
    now, start = play.now, play.now.setup.start
    play.change(turn=start.turn)
    options.switch_to(play, options.chosen_in(now.setup.options))
    calendar.determine_weather(play, rolling=False)
    play.lines.clear()
    play.paint(terms.UPGRADED, dict.fromkeys(start.upgraded_rail, YES))
    play.paint(terms.ROAD_TRACK, dict.fromkeys(start.upgraded_roads, YES))
    play.paint(terms.BREAK, dict.fromkeys(start.broken_rail, YES))
    play.paint(terms.FORT, dict.fromkeys(start.forts, YES))
    play.paint(terms.RAZED, dict.fromkeys(start.razed, YES))
    play.paint(terms.FIRST_OWNER, by_space(start.first_owner))
    play.paint(terms.GAUGE, dict.fromkeys(start.converted_rail, railways.other_gauge(railways.map_gauge(now))))
    play.paint(terms.AIRFIELD, dict.fromkeys(start.temporary_airfields, terms.TEMPORARY))
    play.paint(terms.AIRFIELD, dict.fromkeys(start.airfields, terms.PERMANENT))
    play.paint(terms.PORT_HITS, {damage.hex: damage.port for damage in start.damage if damage.port})
    play.paint(terms.AIRBASE_HITS, {damage.hex: damage.airbase for damage in start.damage if damage.airbase})
    for space in start.destroyed_ports:
        ports.destroy(play, space)
    for bridge in start.demolished_bridges:
        if bridge.across in now.grid.neighbours(bridge.hex):
            field_work.set_bridge(bridge.hex, bridge.across, 1, play)
    for stock in start.resources:
        resources.add(play, stock.hex, stock.points)
    opening.place_units(play, units)
    control.claim_starting_hexes(play)
    for unit in units:
        if unit.task and unit.hex is not None:
            crews.take_up(play, [play.piece(unit.id)], unit.task, unit.progress)
            if "slowed" not in unit.traits:
                construction.note_weather(play, [play.piece(unit.id)])


def begin(play: Play, units: Sequence[EuropaUnit]) -> None:
    lay_out(play, units)
    setup = play.now.setup
    play.then(NewTurn(phase="" if setup.start.phase in (None, "weather") else setup.start.phase))
    deployment.begin(play, (terms.foe(setup.first_player), setup.first_player))
    if setup.start.phase is None:
        play.then(options.ChooseOptions(side=setup.first_player))


def as_setup(now: Situation) -> EuropaSetup:
    """Moves, attacks and part-paid work are dropped, so it starts at the head of the phase."""
    setup, capacity = now.setup, dict[str, int](now.setup.railways.capacity.items())
    for side in SIDES:
        if bought := now.number(railways.bought_capacity_track(side)):
            capacity[side] = max(0, min(9999, capacity.get(side, now.charts.rail.capacity) + bought))
    return replace(
        setup,
        start=_as_start(now),
        options=options.as_record(now),
        railways=replace(setup.railways, gauge=railways.map_gauge(now), capacity=capacity),
        units=tuple(_as_unit(now, piece) for piece in now.pieces.values()),
    )


def _as_start(now: Situation) -> Start:
    weather: str | None = now.setup.start.weather
    if now.state.phase:
        weather = None if now.weather_zones else now.weather_in(None)
    lost = [s for s in now.grid.spaces if now.first_owner(s) != now.owner(s) and _first_owner_matters(now, s)]
    first_owners = {side: tuple(s for s in lost if now.first_owner(s) == side) for side in SIDES}
    damaged = sorted({*now.layer(terms.PORT_HITS), *now.layer(terms.AIRBASE_HITS)})
    return opening.start_here(
        now,
        Start(),
        phase=now.state.phase or None,
        weather=weather,
        first_owner={side: spaces for side, spaces in first_owners.items() if spaces},
        converted_rail=listed(now, terms.GAUGE, railways.other_gauge(railways.map_gauge(now))),
        upgraded_rail=listed(now, terms.UPGRADED),
        upgraded_roads=listed(now, terms.ROAD_TRACK),
        broken_rail=listed(now, terms.BREAK),
        forts=listed(now, terms.FORT),
        razed=listed(now, terms.RAZED),
        airfields=listed(now, terms.AIRFIELD, terms.PERMANENT),
        temporary_airfields=listed(now, terms.AIRFIELD, terms.TEMPORARY),
        destroyed_ports=listed(now, terms.DESTROYED),
        damage=tuple(Damage(hex=s, port=ports.hits(now, s), airbase=now.count(terms.AIRBASE_HITS, s)) for s in damaged),
        demolished_bridges=tuple(Bridge(hex=a, across=b) for a, b in now.demolished_bridges()),
        resources=tuple(Stock(hex=s, points=now.count(terms.RESOURCES, s)) for s in listed(now, terms.RESOURCES)),
    )


def _first_owner_matters(now: Situation, space: Space) -> bool:
    walls = (now.terrain.line_protecting(space, near) for near in now.grid.neighbours(space))
    return now.major_city(space) or Quality.FIRST_OWNER_ONLY in now.terrain.at(space) or any(walls)


def _as_unit(now: Situation, piece: Piece) -> EuropaUnit:
    unit = opening.as_unit(now.unit(piece), piece)
    states = terms.starting_states(piece.side)
    traits: list[str] = [t for t in unit.traits if t not in states and not (t == "cadre" and unit.back)]
    if piece.losses:
        traits.append("cadre")
    traits += [trait for trait, mark in states.items() if mark in piece.marks]
    if (task := crews.task_of(piece)) in PROJECTS:
        return replace(unit, traits=tuple(traits), task=task, progress=piece.notes.get(crews.PROGRESS, 0))
    return replace(unit, traits=tuple(trait for trait in traits if trait != "slowed"), task=None, progress=0)
