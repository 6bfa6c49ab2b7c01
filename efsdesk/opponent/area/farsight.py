"""Attacks chosen with the enemy's reply, the transports and the end of the game in mind."""

from collections import Counter

from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.opponent.area import shipping
from efsdesk.opponent.area.estimates import (
    ours_in,
    price,
    worth,
)
from efsdesk.opponent.area.offensive import Attack, Offensive
from efsdesk.opponent.area.theatre import Theatre
from efsdesk.rules.area import landing_craft
from efsdesk.rules.area.situation import Situation

_REPLY, _UNCOVERED = 0.4, 0.2
"""How much the enemy's reply counts in the territory taken, and in those left, which others may still fill."""
_ALL_IN = 2.2
"""How much more both count in the last round, when the enemy has nothing to save his units for."""
_OTHER_USES = 0.02
"""The share of its price that a unit is missed elsewhere."""


class FarsightedOffensive(Offensive):
    least_chance, sure = 0.65, 0.98

    def __init__(self, now: Situation, theatre: Theatre) -> None:
        super().__init__(now)
        self._theatre = theatre
        self._offered: dict[str, shipping.Lift] = {}
        self.lifts: dict[str, shipping.Lift] = {}
        """The transport of each unit that is to land from one."""
        self._gone: set[str] = set()
        self.least_chance **= theatre.style.haste
        self._wariness = (1 if theatre.rounds_left else _ALL_IN) / theatre.style.haste
        if not theatre.rounds_left:
            self.least_chance = 0.3 if theatre.is_answered else 0.05

    def plan(self, pieces: list[Piece]) -> list[Attack]:
        attacks = super().plan(pieces)
        for attack in attacks:
            self._fill_craft(attack)
        return attacks

    def _fill_craft(self, attack: Attack) -> None:
        """A craft that sails anyway takes a second unit if it has room."""
        now = self.now
        for (home, row), count in Counter((where(piece), now.type(piece)) for piece in attack.force).items():
            craft = landing_craft.idle_craft(now, home)
            mates = [p for p in now.own(home) if now.type(p) is row and attack.space in self.free.get(p.id, {})]
            if craft and mates and self._by_craft(mates[0], self.free[mates[0].id][attack.space]):
                for mate in mates[: -count % max(1, now.type(craft[0]).capacity // max(1, row.size))]:
                    del self.free[mate.id]
                    attack.force.append(mate)

    def find_ways(self, pieces: list[Piece]) -> None:
        super().find_ways(pieces)
        for lift in shipping.lifts(self.now, self._theatre, pieces):
            for id in filter(self.free.__contains__, lift.troops):
                self._offered[id] = lift
                landings = {beach: (course[-1], beach) for beach, course in lift.courses.items()}
                marches = {space: way for space, way in self.free[id].items() if not any(map(self.now.is_sea, way))}
                self.free[id] = self.free[id] | landings | marches

    def commit(self, attack: Attack) -> None:
        for piece in attack.force:
            lift = self._offered.get(piece.id)
            if lift and self.now.is_sea(self.free[piece.id][attack.space][0]) and attack.space in lift.courses:
                self.lifts[piece.id] = lift
                # A transport lands on one beach.
                for mate in filter(self.free.__contains__, lift.troops):
                    ways = self.free[mate].items()
                    self.free[mate] = {to: way for to, way in ways if to == attack.space or not self.now.is_sea(way[0])}
        self._gone.update(ids_of(attack.force))
        super().commit(attack)

    def gain(self, attack: Attack, defenders: list[Piece]) -> float:
        now, theatre = self.now, self._theatre
        by_cost = sorted(attack.force, key=lambda piece: now.type(piece).cost)
        fallen = attack.lost * len(by_cost)
        losses = sum(now.type(piece).cost * min(1, max(0, fallen - n)) for n, piece in enumerate(by_cost))
        won = theatre.unit_weight * (price(now, defenders) - losses)
        if troops := now.of_kind(by_cost, "land"):
            holders = troops[min(round(fallen), len(troops) - 1) :]
            reply = theatre.exposure(attack.space, holders, attack.space)
            won += worth(now, attack.space) - _REPLY * self._wariness * reply
        stake = theatre.unit_weight * price(now, attack.force)
        return attack.odds * won - ((1 - attack.odds) * 0.7 + _OTHER_USES) * stake - self._uncovered(attack)

    def _uncovered(self, attack: Attack) -> float:
        """How much more the enemy could gain in the territories that the attackers leave."""
        now, exposure, leaving = self.now, self._theatre.exposure, set(ids_of(attack.force))
        more = 0.0
        for home in sorted({where(piece) for piece in now.of_kind(attack.force, "land")}):
            before = [piece for piece in ours_in(now, home) if piece.id not in self._gone]
            after = [piece for piece in before if piece.id not in leaving]
            if not now.is_sea(home):
                more += exposure(home, after, attack.space) - exposure(home, before)
        return _UNCOVERED * self._wariness * more
