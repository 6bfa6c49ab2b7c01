"""Buying to a plan: safety at home, then boats for the troops that need them, then the army."""

from collections import Counter
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.area import coasts, shipping
from efsdesk.opponent.area.estimates import FAR, peril
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.rules.area import economy, terms
from efsdesk.rules.area.setup import UnitType
from efsdesk.rules.area.situation import Situation

_MOST_PLANES, _MOST_MINES = 4, 3
_HOME_GUARD, _TROOPS_A_BOAT, _FOOT_TO_A_TANK = 1, 2, 3
_AWAY = 0.5
_UNSAFE, _LARGE_LANDING = 0.3, 4


class Budget:
    """What is ordered already counts toward the plan, so that it can take over from a person."""

    def __init__(self, now: Situation, theatre: Theatre) -> None:
        self.now, self.theatre = now, theatre
        self.rows = economy.on_sale(now)
        self.plants = [space for space in sorted(now.stacks) if economy.output(now, space)]
        self.cash = now.cash(now.power)
        self.order = Counter({row: economy.ordered(now, row) for row in now.facts.types.values()})
        capital = now.power.capital
        self.safe = capital is None or peril(now, capital, now.friends(capital)) < _UNSAFE
        ports = [plant for plant in self.plants if plant not in theatre.overland]
        self.homeland = list(theatre.by_land(dict.fromkeys(ports, 0)))
        """The land around those of its factories from which no troops can march to the war."""
        self.waiting = sum(len(shipping.passengers(now, theatre, space)) for space in self.homeland)
        self.straits = [zone for port in ports for zone in theatre.seas(port) if self._leads_to_war(zone)]

    def purchases(self) -> dict[int, Advice]:
        """One for each type, under the cash that is left before it."""
        room = sum(economy.output(self.now, plant) for plant in self.plants)
        bought, reasons = Counter[UnitType](), dict[UnitType, str]()
        while self.order.total() < room and (wish := self._next()):
            row, why = wish
            self.cash -= row.cost
            self.order[row] += 1
            bought[row] += 1
            reasons.setdefault(row, why)
        cash, plan = self.now.cash(self.now.power), {}
        for row, count in bought.items():
            plan[cash] = Advice(economy.Buy(row.id, count), f"Buy {row.counted(count)}, {reasons[row]}")
            cash -= count * row.cost
        return plan

    def _next(self) -> tuple[UnitType, str] | None:
        foot, mine = self._cheapest("land"), self._cheapest("mine")
        if self.safe and self.theatre.rounds_left and (wish := self._lift() or self._armor()):
            return wish
        # Mines strike only if the enemy comes, so they go before infantry only against a large landing.
        wanted = self._mines_wanted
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
        if self.straits and all(zone in now.layer(terms.CLOSED) for zone in self.straits):
            plane = self._cheapest("air")
            if plane and len(now.of_kind(now.forces, "air")) + self._ordered("air") < _MOST_PLANES:
                return plane, "to clear the sea"
        if self.straits and any(row.kind == "craft" for row in self.rows):
            boats += sum(map(self._at_hand, now.of_kind(now.forces, "craft")))
            return (craft, "to carry the army over") if craft and _TROOPS_A_BOAT * boats < troops else None
        ship = min((r for r in self._affordable("sea") if r.capacity), key=lambda r: r.cost / r.capacity, default=None)
        slips = [zone for plant in self.plants for zone in theatre.seas(plant) if not now.is_defended(zone)]
        has_course = any(theatre.to_beach.get(zone, FAR) < FAR for zone in slips)
        if ship and has_course and _TROOPS_A_BOAT * boats < troops:
            return ship, "to ship the army to the war"
        return None

    def _at_hand(self, boat: Piece) -> float:
        """One that is away counts for a part, since it will come back for another load."""
        space = where(boat)
        ports = self.theatre.shores(space) if self.now.is_sea(space) else [space]
        return 1 if not self.now.cargo(boat) and any(port in self.homeland for port in ports) else _AWAY

    def _armor(self) -> tuple[UnitType, str] | None:
        """Near the end, infantry would no longer reach the front."""
        tank = max(self._affordable("land"), key=lambda row: row.attack, default=None)
        if tank is None or tank is self._cheapest("land"):
            return None
        march = min((self.theatre.overland.get(plant, FAR) for plant in self.plants), default=FAR)
        if march < FAR and self.theatre.rounds_left < march // 2:
            return tank, "to reach the front in time"
        foot = self._ordered("land") - self.order[tank]
        if foot >= _FOOT_TO_A_TANK * (self.order[tank] + 1) and not self.homeland:
            return tank, "to give the infantry some punch"
        return None

    @cached_property
    def _mines_wanted(self) -> int:
        now, theatre = self.now, self.theatre
        near = {space for plant in self.plants for space in (plant, *theatre.shores(plant))}
        needs = (count for (shore, _), count in coasts.wanted(now, theatre).items() if shore in near)
        return max(needs, default=0) - len(now.of_kind(now.forces, "mine"))

    def _leads_to_war(self, zone: Space) -> bool:
        return any(shore in self.theatre.overland for shore in self.theatre.shores(zone))

    def _ordered(self, kind: str) -> int:
        return sum(count for row, count in self.order.items() if row.kind == kind)

    def _affordable(self, kind: str) -> list[UnitType]:
        return [row for row in self.rows if row.kind == kind and row.cost <= self.cash]

    def _cheapest(self, kind: str) -> UnitType | None:
        return min(self._affordable(kind), key=lambda row: row.cost, default=None)
