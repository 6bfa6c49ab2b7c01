"""Leaving the map for points: sending our units off at every level, and what a line of ours denies the enemy."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.bits import Bits, HexSet
from efsdesk.board.search import cheapest
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt, Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.opponent.advice import Advice, Strategy, reach, sent
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.plan import MOVEMENT_KINDS
from efsdesk.opponent.hex.survey import Survey, rules_of
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.outlook import Outlook, UnitFacts
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import aims, exits
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory_terms import ExitTerms

_ZOC_TOLL, _OFF_THE_MAP = 6, 2
"""In half MPs."""
_STOPPED, _SLOWED, _FIGHTING = 7, 3, 14
"""The half MPs lost in a ZOC that stops, in one that does not, and in clearing a hex."""
_DOUBT = 0.8
"""In turns: how far out the rough distances may be."""
_Way = Mapping[Space, int]


class ExitRun(Strategy[HexPosition]):
    """A unit runs for an exit if it can get there in time, and is worth more gone than on the map."""

    def __init__(self, for_the_rest: Strategy[Any]) -> None:
        self._for_the_rest = for_the_rest

    def begin_phase(self, now: HexPosition, side: str) -> None:
        self._waiting: list[tuple[str, _Way]] | None = None
        self._running: set[str] = set()

    def decide(self, now: HexPosition, prompt: Prompt) -> Advice | None:
        if not now.acting(prompt.side, *MOVEMENT_KINDS) or not exits.exits_of(now, prompt.side):
            return self._for_the_rest.advise(now, prompt)
        outlook = rules_of(now).outlook(now, prompt.side)
        if self._waiting is None:
            self._waiting = _runners(outlook)
        while self._waiting:
            id, way = self._waiting.pop(0)
            piece = now.pieces[id]
            if piece.space is not None and (advice := _leave(now, piece) or _march(outlook, piece, way)):
                self._running.add(id)
                return advice
        prompt = replace(prompt, waiting=tuple(id for id in prompt.waiting if id not in self._running))
        # A plan is made for the whole army, and would spend a runner's last MPs on turning back.
        for _ in range(len(self._running) + 1):
            advice = self._for_the_rest.advise(now, prompt)
            if not (advice and isinstance(advice.action, Move) and self._running.issuperset(advice.action.pieces)):
                break
        return advice


def _runners(outlook: Outlook) -> list[tuple[str, _Way]]:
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


def _use(outlook: Outlook, unit: UnitFacts, ground: Mapping[Space, float], might: float) -> float:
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
    survey, enemy = Survey(now, terms.side), now.foe(terms.side)
    held, zoc, is_supplied = now.held(enemy), now.zoc(enemy), scoring_of(now.scenario).is_supplied

    def steps(space: Space) -> Iterator[tuple[Space, int]]:
        for before in now.grid.neighbours(space):
            if before not in held and (cost := survey.costs.step(before, space)):
                yield before, cost + (_ZOC_TOLL if space in zoc else 0)

    open_exits = [space for space in spaces_of(now.scenario, terms.at) if space not in held]
    if terms.supplied:
        open_exits = [space for space in open_exits if is_supplied(now, terms.side, space)]
    return cheapest(dict.fromkeys(open_exits, 0), steps, FAR).costs


def _leave(now: HexPosition, piece: Piece) -> Advice | None:
    ways = exits.ways_out(now, [piece])
    if not isinstance(ways, Targets) or not ways.lit:
        return None
    space = max(ways.lit, key=lambda space: exits.points_at(now, [piece], space)[piece.id])
    target = ways.lit[space]
    return Advice(target.action, f"{now.name(piece)} exits the map at {now.board.title(space)}: {target.label}")


def _march(outlook: Outlook, piece: Piece, way: _Way) -> Advice | None:
    now = outlook.now
    lit, zoc = reach(now, [piece]), now.zoc(outlook.enemy)
    nearer = [space for space in lit if way.get(space, FAR) < way.get(where(piece), FAR)]
    for space in sorted(nearer, key=lambda space: (way[space] + int(space in zoc), space)):
        if outlook.fits(space, [piece.id, *(other.id for other in now.troops(space, piece.side))]):
            return sent(now, piece, lit, space, "on its way to the exit")
    return None


class _Runner(NamedTuple):
    """`pace` is in half MPs a turn, and `turns` are those that he has left to get out in."""

    id: str
    hex: Space
    worth: float
    pace: float
    turns: int


class EnemyExits:
    """Exits stand in for each other, so to hold one is of use only if it lengthens his shortest way out."""

    def __init__(self, facts: GameFacts, enemies: list[UnitFacts], turns: int) -> None:
        now = facts.now
        self._facts, self._exits, self._runners = facts, list[list[Space]](), list[list[_Runner]]()
        for terms in exits.exits_of(now, now.foe(facts.side)):
            left = turns - max(0, now.setup.turns - (terms.until or now.setup.turns))
            runners = [
                _Runner(unit.id, unit.hex, worth, unit.ma * (1 + facts.moves_a_turn(unit)), left)
                for unit in enemies
                if unit.ma and left > 0 and (worth := aims.exit_worth(now, terms, now.pieces[unit.id]))
            ]
            if runners:
                self._exits.append(list(spaces_of(now.scenario, terms.at)))
                self._runners.append(runners)

    def __bool__(self) -> bool:
        return bool(self._runners)

    def past(self, friends: Bits, zoc: Bits) -> dict[str, float]:
        """The points that each of his units can expect, by its best exit."""
        if not self:
            return {}
        facts, found = self._facts, dict[str, float]()
        tolls = dict.fromkeys(HexSet(zoc), _STOPPED if facts.zoc_stops else _SLOWED)
        tolls |= dict.fromkeys(HexSet(friends), _FIGHTING)
        ways = facts.survey.distances(facts.side).to(self._exits, tolls, at_the_goal=tolls)
        for way, runners in zip(ways, self._runners, strict=True):
            for runner in runners:
                late = (way[runner.hex] - tolls.get(runner.hex, 0) + 2) / runner.pace - runner.turns
                points = runner.worth / (1 + math.exp(min(30, late / _DOUBT)))
                found[runner.id] = max(points, found.get(runner.id, 0))
        return found
