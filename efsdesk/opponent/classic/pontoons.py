"""Where a bridge unit should stand."""

from collections.abc import Iterable, Iterator, Mapping

from efsdesk.board import Space
from efsdesk.board.search import cheapest
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach, sent
from efsdesk.opponent.hex.appraisal import Appraisal
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.raids import route_to
from efsdesk.rules.classic import supply
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.classic.step_costs import costs_on_foot
from efsdesk.rules.hexwar.terrain import Quality

_SIGHT = 120
_FIGHTING_THROUGH = 12
"""In half MPs, as all distances here."""


def to_the_river(values: Appraisal, now: Situation, bridge: Piece) -> Advice | None:
    """Toward the bank where it would most shorten the troops' way. It stays while any depend on it for supply."""
    here, side = where(bridge), bridge.side
    if here in now.bridgeheads(side) and _carries_supply(values, now, bridge):
        return None
    goals = [goal for goal in values.points if now.owner(goal) != side] or sorted(now.held(values.enemy))
    to_goal, from_here = _distances(now, side, goals), _distances(now, side, [here])
    troops, exposed = [unit.hex for unit in values.ours.values()], now.zoc(values.enemy)

    def saving(bank: Space) -> float:
        onward = min((2 + to_goal.get(far, FAR) for far in _far_banks(now, bank)), default=FAR)
        saved = sum(max(0, to_goal.get(at, FAR) - 2 * now.grid.distance(at, bank) - onward) for at in troops)
        turns = from_here[bank] / (2 * max(1, now.values(bridge).move))
        return saved / (1 + turns + (bank != here))

    taken = now.bridgeheads(side) - {here}
    banks = [bank for bank in sorted(from_here) if bank not in taken and bank not in now.held(values.enemy)]
    best = max((bank for bank in banks if bank not in exposed and _far_banks(now, bank)), key=saving, default=here)
    if best == here or saving(best) <= 0:
        return None
    lit, way = reach(now, [bridge]), _distances(now, side, [best])
    end = min((here, *(space for space in lit if space not in exposed)), key=lambda space: way.get(space, FAR))
    return sent(now, bridge, lit, end, f"to bridge the river at {now.board.title(best)}")


def _far_banks(now: Situation, bank: Space) -> list[Space]:
    sides = ((near, now.terrain.between(bank, near)) for near in now.grid.neighbours(bank))
    return [near for near, between in sides if Quality.RIVER in between and Quality.NO_BRIDGES not in between]


def _carries_supply(values: Appraisal, now: Situation, bridge: Piece) -> bool:
    if not supply.needed_by(now, bridge.side):
        return False
    net = supply.net(now, bridge.side)
    supplied = (unit.hex for unit in values.ours.values() if net.reaches(unit.hex))
    return any(bridge.space in route_to(net, space) for space in supplied)


def _distances(now: Situation, side: str, starts: Iterable[Space]) -> Mapping[Space, int]:
    costs, enemies = costs_on_foot(now, side, bridged=False), now.held(now.foe(side))

    def steps(here: Space) -> Iterator[tuple[Space, int]]:
        for near in now.grid.neighbours(here):
            if not (leg := costs.step(here, near)).bar:
                yield near, leg.cost + (_FIGHTING_THROUGH if here in enemies else 0)

    return cheapest(dict.fromkeys(starts, 0), steps, _SIGHT).costs
