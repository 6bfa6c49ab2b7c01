"""Buying: safety at home, then boats for the troops that need them, then the army."""

from collections import Counter

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.area import minelaying, shipping
from efsdesk.opponent.area.estimates import (
    CAPITAL_RISK,
    FAR,
    peril,
    seas,
    shores,
    stranded,
    to_front,
)
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.rules.area import economy, terms
from efsdesk.rules.area.setup import Kind, UnitType
from efsdesk.rules.area.situation import Situation

_MOST_PLANES, _MOST_MINES = 4, 3
_HOME_GUARD, _TROOPS_A_BOAT, _FOOT_TO_A_TANK = 1, 2, 3
_AWAY = 0.5
_LARGE_LANDING, _SPARE_MINES = 4, 2


class Budget:
    """The easy level's. What is ordered already counts toward the plan, so that it can take over from a person."""

    def __init__(self, now: Situation) -> None:
        self.now, self.rows, self.cash = now, economy.on_sale(now), now.cash(now.power)
        self.plants = [space for space in sorted(now.stacks) if economy.output(now, space)]
        self.room = sum(economy.output(now, plant) for plant in self.plants)
        self.order = Counter({row: economy.ordered(now, row) for row in now.facts.types.values()})
        capital = now.power.capital
        self.safe = capital is None or peril(now, capital, now.friends(capital)) < CAPITAL_RISK

    def purchase(self) -> Advice | None:
        """One unit."""
        wish = self._next() if self.order.total() < self.room else None
        return wish and _buy(wish[0], 1, wish[1])

    def _next(self) -> tuple[UnitType, str] | None:
        """Craft for an army that cannot march to the enemy, and aircraft if the sea is closed to it."""
        now, foot, mine = self.now, self._cheapest("land"), self._cheapest("mine")
        islands = [plant for plant in self.plants if stranded(now, plant, to_front(now))]
        craft, tank = self._cheapest("craft"), self._best_tank()

        def on_islands(kind: Kind) -> int:
            return self._ordered(kind) + sum(len(now.of_kind(now.own(island), kind)) for island in islands)

        if self.safe:
            blockaded = self._are_closed([zone for island in islands for zone in seas(now, island)])
            if blockaded and (plane := self._plane()):
                return plane, "to clear the sea"
            if craft and islands and not blockaded and _TROOPS_A_BOAT * on_islands("craft") < on_islands("land") - 2:
                return craft, "to carry the army over"
            if tank and _FOOT_TO_A_TANK * self.order[tank] + 2 < self._ordered("land"):
                return tank, "to give the infantry some punch"
        if foot:
            return foot, "the most strength for the money"
        return (mine, "with what is left") if mine and self._ordered("mine") < _SPARE_MINES else None

    def _are_closed(self, zones: list[Space]) -> bool:
        return bool(zones) and all(zone in self.now.layer(terms.CLOSED) for zone in zones)

    def _plane(self) -> UnitType | None:
        planes = len(self.now.of_kind(self.now.forces, "air")) + self._ordered("air")
        return self._cheapest("air") if planes < _MOST_PLANES else None

    def _best_tank(self) -> UnitType | None:
        return max(self._affordable("land"), key=lambda row: row.attack, default=None)

    def _ordered(self, kind: Kind) -> int:
        return sum(count for row, count in self.order.items() if row.kind == kind)

    def _affordable(self, kind: Kind) -> list[UnitType]:
        return [row for row in self.rows if row.kind == kind and row.cost <= self.cash]

    def _cheapest(self, kind: Kind) -> UnitType | None:
        return min(self._affordable(kind), key=lambda row: row.cost, default=None)


class WarBudget(Budget):
    """It buys for the `Theatre`: transports too, and mines against a landing."""

    def __init__(self, now: Situation, theatre: Theatre) -> None:
        super().__init__(now)
        self.theatre = theatre
        ports = [plant for plant in self.plants if plant not in theatre.overland]
        self.homeland = list(theatre.by_land(dict.fromkeys(ports, 0)))
        """The land around those of its factories from which no troops can march to the war."""
        self.waiting = sum(len(shipping.passengers(now, theatre, space)) for space in self.homeland)
        self.straits = [zone for port in ports for zone in seas(now, port) if self._leads_to_war(zone)]

    def purchases(self) -> dict[int, Advice]:
        """One for each type, under the cash that is left before it."""
        bought, reasons = Counter[UnitType](), dict[UnitType, str]()
        while self.order.total() < self.room and (wish := self._next()):
            row, why = wish
            self.cash -= row.cost
            self.order[row] += 1
            bought[row] += 1
            reasons.setdefault(row, why)
        cash, plan = self.now.cash(self.now.power), {}
        for row, count in bought.items():
            plan[cash] = _buy(row, count, reasons[row])
            cash -= count * row.cost
        return plan

    def _next(self) -> tuple[UnitType, str] | None:
        foot, mine = self._cheapest("land"), self._cheapest("mine")
        if self.safe and self.theatre.rounds_left and (wish := self._lift() or self._armor()):
            return wish
        # Mines strike only if the enemy comes, so they go before infantry only against a large landing.
        wanted = _mines_wanted(self.now, self.theatre, plants=self.plants)
        if mine and self._ordered("mine") < min(wanted, _MOST_MINES) and (wanted >= _LARGE_LANDING or not foot):
            return mine, "against a landing"
        if foot:
            return foot, "the most strength for the money" if self.safe else "to hold the capital"
        # Small change buys more next turn, unless there is none to come.
        return (mine, "with what is left") if mine and not (self.safe and self.theatre.rounds_left) else None

    def _lift(self) -> tuple[UnitType, str] | None:
        now, theatre = self.now, self.theatre
        if not self.homeland:
            return None
        ships, craft = shipping.own_transports(now), self._cheapest("craft")
        troops = self.waiting + self._ordered("land") - _HOME_GUARD
        boats = self._ordered("craft") + self._ordered("sea") + sum(map(self._at_hand, ships))
        if self._are_closed(self.straits) and (plane := self._plane()):
            return plane, "to clear the sea"
        if self.straits and any(row.kind == "craft" for row in self.rows):
            boats += sum(map(self._at_hand, now.of_kind(now.forces, "craft")))
            return (craft, "to carry the army over") if craft and _TROOPS_A_BOAT * boats < troops else None
        ship = min((r for r in self._affordable("sea") if r.capacity), key=lambda r: r.cost / r.capacity, default=None)
        slips = [zone for plant in self.plants for zone in seas(now, plant) if not now.is_defended(zone)]
        has_course = any(theatre.to_beach.get(zone, FAR) < FAR for zone in slips)
        if ship and has_course and _TROOPS_A_BOAT * boats < troops:
            return ship, "to ship the army to the war"
        return None

    def _at_hand(self, boat: Piece) -> float:
        """One that is away counts for a part, since it will come back for another load."""
        space = where(boat)
        ports = shores(self.now, space) if self.now.is_sea(space) else [space]
        return 1 if not self.now.cargo(boat) and any(port in self.homeland for port in ports) else _AWAY

    def _armor(self) -> tuple[UnitType, str] | None:
        """Near the end, infantry would no longer reach the front."""
        tank = self._best_tank()
        if tank is None or tank is self._cheapest("land"):
            return None
        march = min((self.theatre.overland.get(plant, FAR) for plant in self.plants), default=FAR)
        if march < FAR and self.theatre.rounds_left < march // 2:
            return tank, "to reach the front in time"
        foot = self._ordered("land") - self.order[tank]
        if foot >= _FOOT_TO_A_TANK * (self.order[tank] + 1) and not self.homeland:
            return tank, "to give the infantry some punch"
        return None

    def _leads_to_war(self, zone: Space) -> bool:
        return any(shore in self.theatre.overland for shore in shores(self.now, zone))


@cached
def _mines_wanted(now: Situation, theatre: Theatre, *, plants: list[Space]) -> int:
    near = {space for plant in plants for space in (plant, *shores(now, plant))}
    needs = (count for (shore, _), count in minelaying.wanted(now, theatre).items() if shore in near)
    return max(needs, default=0) - len(now.of_kind(now.forces, "mine"))


def _buy(row: UnitType, count: int, why: str) -> Advice:
    return Advice(economy.Buy(row.id, count), f"Buy {row.counted(count)}, {why}")
