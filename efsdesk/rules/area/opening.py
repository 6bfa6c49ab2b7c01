"""From a set-up to a position, and back."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import RefusedError, refuse
from efsdesk.engine.events.held import BOXES
from efsdesk.engine.position import grouped
from efsdesk.engine.state import Piece
from efsdesk.rules.area import economy, sequence, terms
from efsdesk.rules.area.forces import aboard, enlist, entry_of, piece_ids, riders
from efsdesk.rules.area.movement import aircraft, transports
from efsdesk.rules.area.setup import AreaSetup, AreaUnit, Power, Start
from efsdesk.rules.area.situation import Play, Situation, pay


def begin(play: Play, units: Sequence[AreaUnit]) -> None:
    facts = play.now.facts
    start = facts.setup.start
    play.change(turn=start.round)
    play.paint(terms.OWNER, {space: facts.numbers[power.id] for space, power in facts.holders.items()})
    for power in facts.setup.powers:
        pay(play, power, play.now.income(power) if power.cash is None else power.cash)
    enlist(play, units)
    for zone in filter(play.now.is_sea, sorted(play.now.stacks)):
        embark(play, zone)
    sequence.begin_turn(play, facts.powers.get(start.power, facts.setup.powers[0]), start.phase, waits=True)


def embark(play: Play, zone: Space) -> None:
    """Put what stands in a sea zone on the transports and carriers there, as far as they have room."""
    for power in play.now.setup.powers:
        now = play.now
        cargo = now.of_kind(now.at(zone), *transports.CARGO)
        loose = [piece for piece in cargo if now.nation(piece) is power and not now.vessel(piece)]
        for id, ship in transports.berths(now, loose, zone).items():
            play.put(aboard(play.piece(id), play.piece(ship)))
    for side in terms.SIDES:
        aircraft.settle_on_decks(play, zone, side)


def force_move(play: Play, id: str, space: Space | None, box: str = "") -> None:
    """A ship takes its cargo along, and cargo put to sea boards where it can."""
    now, piece = play.now, play.piece(id)
    if space is not None:
        play.note_passage(id, (space,))
    for rider in riders(now, [piece]):
        if space is None:
            play.put(Piece(rider.id, rider.side, box=box))
        else:
            play.put(replace(rider, space=space).noted({terms.BEACH: None}))
    play.put(Piece(id, piece.side, space, box))
    if space is not None and now.is_sea(space) and not (now.is_own(piece) and now.kind(piece) == "air"):
        flying = [plane for plane in now.of_kind(now.own(space), "air") if not now.vessel(plane)]
        embark(play, space)
        play.put(*flying)


def add_unit(play: Play, unit: AreaUnit) -> None:
    facts = play.now.facts
    power, row = facts.power_of(unit), facts.type_of(unit)
    if row is None or not facts.in_play(row):
        raise RefusedError(refuse(f'This scenario has no unit of type "{unit.type}"'))
    if power is None:
        raise RefusedError(refuse(f"Name one of the powers: {', '.join(facts.powers)}"))
    if unit.id in play.state.units:
        play.define(replace(unit, count=1, power=power.id, side=power.side, type=row.id))
        play.update(unit.id, side=power.side)
    elif any(id in play.state.units for id in piece_ids(unit)):
        raise RefusedError(refuse(f'The id "{unit.id}" is taken'))
    elif unit.hex is not None and not 0 <= unit.hex < facts.map.count:
        raise RefusedError(refuse("That is off the map"))
    else:
        enlist(play, [unit])


def as_setup(now: Situation) -> AreaSetup:
    start = replace(Start(round=now.state.turn, power=now.power.id), phase=now.stage)
    powers = tuple(_as_power(now, power) for power in now.setup.powers)
    return replace(now.setup, start=start, options=now.options, powers=powers, units=tuple(_as_units(now)))


def _as_power(now: Situation, power: Power) -> Power:
    held = (space for space in sorted(now.layer(terms.OWNER)) if now.owner(space) is power)
    cash = now.cash(power)
    if now.stage == terms.PURCHASE and power is now.power:
        cash += sum(row.cost * economy.ordered(now, row) for row in now.facts.types.values())
    return replace(power, cash=cash, occupies=tuple(space for space in held if space not in power.territories))


def _as_units(now: Situation) -> list[AreaUnit]:
    def likeness(piece: Piece) -> tuple[object, ...]:
        unit = now.state.units[piece.id]
        return _entry(now, piece), piece.box in BOXES, unit.power, unit.type, unit.built, piece.space, piece.facing

    units: list[AreaUnit] = []
    living = (piece for piece in now.pieces.values() if piece.box != terms.LOST)
    for n, alike in enumerate(grouped(living, likeness).values(), 1):
        first, unit = alike[0], now.state.units[alike[0].id]
        id, facing = _entry(now, first), first.facing if now.is_laid(first) else None
        if not id or any(other.id == id for other in units):
            id = f"{unit.power}-{unit.type}-{n}"
        units.append(replace(unit, id=id, hex=first.space, facing=facing, count=len(alike)))
    return units


def _entry(now: Situation, piece: Piece) -> str:
    """Its id in the scenario's file, if events may name it by that."""
    return entry_of(piece.id) if now.setup.events or piece.box in BOXES else ""
