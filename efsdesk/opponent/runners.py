"""Sending units off the map by an exit, at every level. The rest of the army is left to the strategy."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from efsdesk.board import Space
from efsdesk.board.search import cheapest
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt, Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.field import FAR
from efsdesk.opponent.hex.lore import PlainField
from efsdesk.opponent.offers import reach
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.outlook import Outlook, UnitFacts
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import aims, exits
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory_terms import ExitTerms

_ZOC_TOLL, _OFF_THE_MAP = 6, 2
"""In half MPs."""
_Way = Mapping[Space, int]


class Runners:
    """A unit runs for an exit if it can get there in time, and is worth more gone than on the map."""

    def __init__(self, advise_the_rest: Callable[[Any, Any, Prompt], Advice | None]) -> None:
        self._advise_the_rest = advise_the_rest
        self._phase: tuple[int, str] | None = None
        self._waiting: list[tuple[str, _Way]] = []
        self._running: set[str] = set()

    def advise(self, rules: Any, view: Any, prompt: Prompt) -> Advice | None:
        moving = view.acting(prompt.side, "movement", "motorized", "exploitation")
        if not moving or not exits.exits_of(view, prompt.side):
            return self._advise_the_rest(rules, view, prompt)
        outlook = rules.outlook(view, prompt.side)
        if self._phase != (view.state.turn, view.state.phase):
            self._phase, self._running = (view.state.turn, view.state.phase), set()
            self._waiting = _runners(outlook)
        while self._waiting:
            id, way = self._waiting.pop(0)
            piece = view.pieces[id]
            if piece.space is not None and (advice := _leave(view, piece) or _march(outlook, piece, way)):
                self._running.add(id)
                return advice
        prompt = dataclasses.replace(prompt, waiting=tuple(id for id in prompt.waiting if id not in self._running))
        # A plan is made for the whole army, and would spend a runner's last MPs on turning back.
        for _ in range(len(self._running) + 1):
            advice = self._advise_the_rest(rules, view, prompt)
            if not (advice and isinstance(advice.action, Move) and self._running.issuperset(advice.action.pieces)):
                break
        return advice


def _runners(outlook: Outlook[Any]) -> list[tuple[str, _Way]]:
    """The nearest first, each with the distances to its best exit."""
    now, units = outlook.now, outlook.units(outlook.side)
    own_exits = {space for terms in exits.exits_of(now, outlook.side) for space in spaces_of(now.scenario, terms.at)}
    ground = aims.by_hex([each for each in outlook.objectives if each.hex not in own_exits])
    might, best = sum(map(_strength, units)), dict[str, tuple[float, int, _Way]]()
    for terms in exits.exits_of(now, outlook.side):
        way = _way_to(now, terms) if aims.is_to_come(now, terms) else {}
        turns = min(terms.until or now.setup.turns, now.setup.turns) - now.state.turn + 1
        for unit in units:
            worth, pace = aims.exit_worth(now, terms, now.pieces[unit.id]), 2 * unit.ma
            away = way.get(unit.hex, FAR) + _OFF_THE_MAP
            # A road or a second move may bring it in sooner than the rough distance says.
            in_time = pace * (terms.turn - now.state.turn - 1) < away <= pace * (turns + 0.5) and away < FAR
            if in_time and worth > max(_use(outlook, unit, ground, might), best.get(unit.id, (0,))[0]):
                best[unit.id] = worth, away, way
    return [(id, best[id][2]) for id in sorted(best, key=lambda id: (best[id][1], id))]


def _use(outlook: Outlook[Any], unit: UnitFacts, ground: Mapping[Space, float], might: float) -> float:
    """What it is worth on the map: the objective that it keeps or can take, or its share in all that are in play."""
    now = outlook.now
    stack = [other.id for other in now.troops(unit.hex, outlook.side)]
    kept = ground.get(unit.hex, 0) if stack[:1] == [unit.id] else 0
    wanted = (
        worth
        for space, worth in ground.items()
        if now.owner(space) != outlook.side and now.grid.distance(space, unit.hex) <= unit.ma
    )
    share = _strength(unit) / might
    near = max(wanted, default=0) * min(1, 3 * share)
    return max(kept, near, sum(ground.values()) * share if now.state.turn < now.setup.turns else 0)


def _strength(unit: UnitFacts) -> float:
    return 1 + unit.attack + unit.defense


def _way_to(now: HexPosition, terms: ExitTerms) -> _Way:
    field, enemy = PlainField(now, terms.side), now.foe(terms.side)
    held, zoc, fed = now.held(enemy), now.zoc(enemy), scoring_of(now.scenario).fed

    def steps(space: Space) -> Iterator[tuple[Space, int]]:
        for before in now.grid.neighbours(space):
            if before not in held and (cost := field.step(before, space, terms.side)):
                yield before, cost + (_ZOC_TOLL if space in zoc else 0)

    gates = [space for space in spaces_of(now.scenario, terms.at) if space not in held]
    if terms.supplied:
        gates = [space for space in gates if fed(now, terms.side, space)]
    return cheapest(dict.fromkeys(gates, 0), steps, FAR).costs


def _leave(now: HexPosition, piece: Piece) -> Advice | None:
    ways = exits.ways_out(now, [piece])
    if not isinstance(ways, Targets) or not ways.lit:
        return None
    space = max(ways.lit, key=lambda space: exits.points_at(now, [piece], space)[piece.id])
    target = ways.lit[space]
    return Advice(target.action, f"{now.name(piece)} exits the map at {now.board.title(space)}: {target.label}")


def _march(outlook: Outlook[Any], piece: Piece, way: _Way) -> Advice | None:
    now = outlook.now
    lit, zoc = reach(now, [piece]), now.zoc(outlook.enemy)
    nearer = [space for space in lit if way.get(space, FAR) < way.get(where(piece), FAR)]
    for space in sorted(nearer, key=lambda space: (way[space] + (space in zoc), space)):
        if outlook.fits(space, [piece.id, *(other.id for other in now.troops(space, piece.side))]):
            return Advice(lit[space].action, f"{now.name(piece)} to {now.board.title(space)}, on its way to the exit")
    return None
