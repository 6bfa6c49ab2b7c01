"""Buying units, placing them and collecting income."""

from collections.abc import Sequence
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Sites, Tally, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.area import terms
from efsdesk.rules.area.forces import destroy, enlist, entry_of, second_gun
from efsdesk.rules.area.setup import AreaUnit, Power, UnitType
from efsdesk.rules.area.show import faces
from efsdesk.rules.area.situation import Play, Situation, pay

_UNLIMITED = 10**6
_CLAUSES = {"craft": "LCR-1", "mine": "MIN-1"}


def on_sale(now: Situation, power: Power | None = None) -> list[UnitType]:
    """By default to the power whose turn it is."""
    listed = (power or now.power).buys or now.facts.types
    return [row for row in now.facts.types.values() if row.cost and now.facts.in_play(row) and row.id in listed]


def ordered(now: Situation, row: UnitType) -> int:
    return now.number(terms.ORDERED + row.id)


def purchase_offers(now: Situation) -> list[Offer]:
    offers = []
    for row in on_sale(now):
        more, count = Buy(row.id), ordered(now, row)
        refusal = more.refusal(now)
        affordable = 0 if refusal else now.cash(now.power) // row.cost
        tally = Tally(faces.face(now.facts, now.power, row), count, count + affordable, partial(Buy, row.id))
        offers.append(Offer(row.title, more, refusal=refusal, detail=f"{row.cost} IPC", tally=tally))
    return offers


class Buy(PhaseAction[Situation], frozen=True):
    """A negative count takes back part of this phase's order."""

    unit_type: str
    count: int = 1

    def perform(self, play: Play) -> None:
        now = play.now
        pay(play, now.power, -now.facts.types[self.unit_type].cost * self.count)
        play.add(terms.ORDERED + self.unit_type, self.count)

    def refusal(self, now: Situation) -> Refusal | None:
        row = next((row for row in on_sale(now) if row.id == self.unit_type), None)
        if row is None or not self.count:
            return refuse(f"{now.power.title} cannot buy that in this scenario", "AA-UNI-1")
        if self.count < 0:
            return refuse("That many were not bought") if -self.count > ordered(now, row) else None
        if not now.has_capital(now.power):
            return refuse(f"Without its capital {now.power.title} buys nothing", "AA-CAP-1")
        if (price := row.cost * self.count) > now.cash(now.power):
            text = f"That costs {price} IPC, and {now.cash(now.power)} are left"
            return refuse(text, "AA-ECO-1", _CLAUSES.get(row.kind, "AA-UNI-1"))
        return None


def deliver(play: Play) -> None:
    """The order becomes pieces that wait to be placed."""
    now, power, units = play.now, play.now.power, []
    for row in now.facts.types.values():
        if count := ordered(now, row):
            id = f"{power.id}-{row.id}-round-{now.state.turn}"
            while any(entry_of(taken) == id for taken in now.pieces):
                id += "+"
            built = row.kind == "factory"
            units.append(AreaUnit(id=id, side=power.side, power=power.id, type=row.id, count=count, built=built))
    enlist(play, units)
    if units:
        new = [piece for piece in play.now.pieces.values() if piece.id not in now.pieces]
        play.log(f"{power.title} buys {play.now.listed(new)}, and keeps {now.cash(power)} IPC", "AA-ECO-1")


def unplaced(now: Situation) -> list[Piece]:
    return list(filter(now.is_own, now.boxed(terms.BOUGHT)))


def is_unlimited(now: Situation, factory: Piece) -> bool:
    """AA-ECO-2: a factory that is printed in the set-up, and held by its first owner."""
    space = where(factory)
    return not now.state.units[factory.id].built and now.facts.first_owners.get(space) is now.owner(space)


def output(now: Situation, space: Space) -> int:
    """How many more units the power can produce in a territory this turn."""
    if _factory_refusal(now, space):
        return 0
    if is_unlimited(now, now.of_kind(now.at(space), "factory")[0]):
        return _UNLIMITED
    return max(0, now.map.areas[space].value - int(now.layer(terms.PRODUCED).get(space, 0)))


def surplus(now: Situation) -> int:
    """How many of the units ordered no factory can place."""
    wanted = sum(ordered(now, row) for row in now.facts.types.values() if row.kind != "factory")
    return max(0, wanted - sum(output(now, space) for space in now.stacks)) if wanted else 0


def _tenure_refusal(now: Situation, space: Space) -> Refusal | None:
    if now.owner(space) is not now.power or not now.was_friendly(space):
        return refuse(f"{now.power.title} has not owned {now.name(space)} since the turn began", "AA-ECO-5")
    return None


def _factory_refusal(now: Situation, space: Space) -> Refusal | None:
    factories = now.of_kind(now.at(space), "factory")
    if not factories:
        return refuse(f"There is no factory in {now.name(space)}", "AA-ECO-2")
    if terms.NEW in factories[0].marks:
        return refuse("A new factory produces from the next turn", "AA-ECO-3")
    return _tenure_refusal(now, space)


def _sources(now: Situation, space: Space) -> list[Space]:
    return [near for near in now.map.neighbours(space) if not now.is_sea(near)] if now.is_sea(space) else [space]


def _room(now: Situation, space: Space) -> int:
    return sum(output(now, land) for land in _sources(now, space))


def cannot_place(now: Situation, pieces: Sequence[Piece]) -> Refusal | None:
    if not pieces or not set(ids_of(pieces)) <= set(ids_of(unplaced(now))):
        return refuse(f"Only what {now.power.title} has bought is placed", "AA-ECO-3")
    return None if now.stage == terms.PLACEMENT else refuse("New units are placed at the end of the turn", "AA-SEQ-2")


def placement_refusal(now: Situation, pieces: Sequence[Piece], space: Space) -> Refusal | None:
    if found := cannot_place(now, pieces):
        return found
    ships, factories = now.of_kind(pieces, "sea"), now.of_kind(pieces, "factory")
    if now.is_sea(space) and len(ships) < len(pieces):
        if now.of_kind(pieces, "air"):
            return refuse("New aircraft cannot be placed on carriers", "AA-ECO-4")
        return refuse("Only ships are placed at sea", "LCR-2" if now.of_kind(pieces, "craft") else "AA-ECO-4")
    if ships and not (now.is_sea(space) and any(not _factory_refusal(now, land) for land in _sources(now, space))):
        return refuse("Ships are placed in a sea zone next to a working factory", "AA-ECO-4")
    if ships and now.is_defended(space):
        return refuse(f"Enemy ships are in {now.name(space)}", "AA-ECO-4")
    if factories and len(factories + now.of_kind(now.at(space), "factory")) > 1:
        return refuse("A territory holds one factory", "AA-ECO-3")
    if len(factories) == len(pieces):
        return _tenure_refusal(now, space)
    if not ships and (found := _factory_refusal(now, space)):
        return found
    if found := second_gun(now, pieces, space):
        return found
    if (room := _room(now, space)) < len(pieces):
        text = f"A built or captured factory places as many as its territory is worth: room for {room} more"
        return refuse(text, "AA-ECO-2", "AA-ECO-5") if ships else refuse(text, "AA-ECO-2")
    return None


def _those_that_fit(now: Situation, pieces: Sequence[Piece], space: Space) -> Sequence[Piece]:
    """Where a factory has room for only some of them, the dearest. With no room all, so that they are refused."""
    room = _room(now, space)
    if 0 < room < len(pieces) and not now.of_kind(pieces, "factory"):
        return sorted(pieces, key=lambda piece: -now.type(piece).cost)[:room]
    return pieces


def sites(now: Situation, pieces: Sequence[Piece]) -> Sites | Refusal:
    def judge(space: Space) -> Target | Refusal:
        placed = _those_that_fit(now, pieces, space)
        if found := placement_refusal(now, placed, space):
            return found
        room = _room(now, space)
        label = f"room for {room}" if 0 < room < _UNLIMITED // 2 else ""
        return Target(Place(ids_of(placed), space), label)

    def tip(space: Space) -> Tip:
        placed = _those_that_fit(now, pieces, space)
        left = len(pieces) - len(placed)
        lines = (f"It has no room for the other {left} (AA-ECO-2)",) if left else ()
        return Tip(f"Place {now.listed(placed)} in {now.name(space)}", lines)

    return cannot_place(now, pieces) or Sites("Drop them on a lit area", range(now.map.count), judge, tip)


def placement_offers(now: Situation) -> list[Offer]:
    """The new troops and aircraft at once, or as many as fit, and likewise the ships."""
    new, offers = unplaced(now), []
    ashore = [piece for piece in new if now.kind(piece) not in ("sea", "factory")]
    for pieces, everything in ((ashore, "all"), (now.of_kind(new, "sea"), "the ships")):
        found = sites(now, pieces)
        if isinstance(found, Refusal):
            continue
        for space, target in found.lit.items():
            placed = _those_that_fit(now, pieces, space)
            what = everything if len(placed) == len(pieces) else len(placed)
            offers.append(Offer(f"Place {what} in {now.name(space)}", target.action, detail=now.listed(placed)))
    return offers


class Place(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    space: Space

    def perform(self, play: Play) -> None:
        now, space = play.now, self.space
        pieces = [now.pieces[id] for id in self.pieces]
        for piece in pieces:
            if now.kind(piece) != "factory":
                source = max(_sources(now, space), key=lambda land: output(play.now, land))
                play.paint(terms.PRODUCED, {source: int(play.now.layer(terms.PRODUCED).get(source, 0)) + 1})
        play.put(*(Piece(piece.id, piece.side, space, marks=(terms.NEW,)) for piece in pieces))
        play.log(f"{now.power.title} places {now.listed(pieces)} in {now.name(space)}", space=space)


def close_accounts(play: Play) -> None:
    now, power = play.now, play.now.power
    if left := unplaced(now):
        play.log(f"Bought but not placed, and lost: {now.listed(left)}", "AA-ECO-3")
        destroy(play, left)
    if now.has_capital(power):
        pay(play, power, now.income(power))
        play.log(f"{power.title} collects {now.income(power)} IPC, and has {play.now.cash(power)}", "AA-ECO-1")
    else:
        play.log(f"Without its capital {power.title} collects nothing", "AA-CAP-1")
