"""The computer in command of the formations that a player has given it, and of no other unit."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Generic, cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.answers import Tick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.planning import orders
from efsdesk.engine.prompts import Prompt, Sites
from efsdesk.engine.scenario import Scenario
from efsdesk.opponent.advice import Advice, taken, usable
from efsdesk.opponent.hex.appraisal import appraisal_of
from efsdesk.opponent.hex.commander import Commander
from efsdesk.opponent.hex.plan import MOVEMENT_KINDS, Posture, Task
from efsdesk.opponent.hex.tasks import assign
from efsdesk.opponent.simple import passive_answer
from efsdesk.opponent.styles import PLAIN
from efsdesk.rules.hexwar.combat.attacks import AttackInHand, attacks_of
from efsdesk.rules.hexwar.combat.choosing import ChooseUnits
from efsdesk.rules.hexwar.position import ActingFreely, H, HexPosition
from efsdesk.rules.hexwar.setup import HexSetup
from efsdesk.rules.hexwar.terms import FOUGHT
from efsdesk.rules.hexwar.turn.steps import stage_of

_Mission = tuple[str, tuple[Space, ...]]
MakeCommander = Callable[[Sequence[Task]], Commander[H]]
_POSTURES = {
    "take": Posture.TAKE,
    "defend": Posture.HOLD,
    "screen": Posture.SCREEN,
    "withdraw": Posture.WITHDRAW,
    "free": Posture.HOLD,
}
_FIGHTING_ORDERS = ("take", "defend", "free")
_HEXES_TO_A_UNIT = 2
"""A unit's ZOC covers the hex between it and the next."""


class Deputy(Generic[H]):
    """One is made for each errand: a phase's moves, or its attacks. The `earlier` one knows what they gathered for.

    The class methods are quick, and say whether there is anything to ask it.
    """

    moving_kinds: tuple[str, ...] = MOVEMENT_KINDS
    attacking_kind = ""
    """The phase in which attacks are chosen, if the game lets them be left to a deputy."""
    declares = False
    """Whether attacks are only declared there, so that the player can still change them."""

    def __init__(self, now: H, prompt: Prompt, make: MakeCommander[H], earlier: "Deputy[H] | None" = None) -> None:
        self.units = frozenset(self.due(now, prompt))
        self._turn = now.state.turn, prompt.side
        given = {id: order for id, order in orders.delegated(now).items() if id in self.units}
        missions = defaultdict[_Mission, dict[str, orders.Order]](dict)
        for id, order in given.items():
            missions[order.kind, order.hexes][id] = order
        # Each mission is planned by itself, or one formation would be drawn into another's fight.
        self._to_move = [(mission, make(_tasks_for(now, units))) for mission, units in missions.items()]
        for (kind, _), commander in self._to_move:
            if kind == "free" and now.phase_kind in MOVEMENT_KINDS:
                commander.tasks = _own_tasks(now, prompt.side, commander)
        self._moved: list[Commander[H]] = []
        self.commander = make(_tasks_for(now, given))
        """It chooses the attacks of them all."""
        if earlier and earlier._turn == self._turn:
            plans = [(each.plan, each.appraisal) for each in earlier._moved if each.plan]
            if plans:
                attacks = tuple(attack for plan, _ in plans for attack in plan.attacks)
                plan, appraisal = plans[-1]
                self.commander.plan, self.commander.appraisal = plan._replace(attacks=attacks), appraisal

    @classmethod
    def is_attacking(cls, now: H) -> bool:
        return now.phase_kind == cls.attacking_kind

    @classmethod
    def due(cls, now: H, prompt: Prompt) -> list[str]:
        """The units that still have their part of this phase to play."""
        if not isinstance(now.state.steps[-1], ActingFreely):
            return []
        moment = orders.moment_of(now)
        given = {id: order for id, order in orders.delegated(now).items() if order.done != moment}
        if now.phase_kind in cls.moving_kinds:
            return [id for id in prompt.waiting if id in given and not now.scenario.rules.counter(now, id).moved]
        if not cls.is_attacking(now):
            return []
        near = {space for target in prompt.lit for space in now.grid.neighbours(target)}
        fighters = [piece for piece in now.on_map(given) if given[piece.id].kind in _FIGHTING_ORDERS]
        return [piece.id for piece in fighters] if any(piece.space in near for piece in fighters) else []

    @classmethod
    def owns_decision(cls, now: H, side: str) -> bool:
        """Whether the pending decision, such as a loss or an advance, concerns delegated units alone."""
        concerned = {id for id in cls.concerned(now) if now.pieces[id].side == side}
        return bool(concerned) and concerned <= orders.delegated(now).keys()

    @classmethod
    def concerned(cls, now: H) -> Sequence[str]:
        step = now.state.steps[-1]
        return step.pieces if isinstance(step, ChooseUnits) else ()

    @classmethod
    def can_go_on(cls, now: H) -> bool:
        """Whether an errand has a say in the pending decision."""
        return isinstance(now.state.steps[-1], ActingFreely)

    def advise(self, now: H, prompt: Prompt) -> Advice | None:
        """None ends the errand."""
        if self.is_attacking(now):
            return self.attack(now, prompt)
        while self._to_move:
            mission, commander = self._to_move[0]
            view = now
            if mission[0] != "free":
                view = cast(H, now.scenario.rules.position(_with_objectives(now.scenario, mission=mission), now.state))
            own = replace(prompt, waiting=tuple(filter(commander.commands, prompt.waiting)))
            while advice := commander.advise(view, own):
                if all(map(commander.commands, advice.action.summary.pieces)):
                    return advice
            self._moved.append(self._to_move.pop(0)[1])
        return None

    def attack(self, now: H, prompt: Prompt) -> Advice | None:
        return None

    def alone(self, now: H, side: str, fought: str, busy: Collection[str] = ()) -> H:
        """The position as if the side's other units, and those that are `busy`, bore the mark of having `fought`."""
        others = (piece for piece in now.placed(side) if piece.id not in self.units or piece.id in busy)
        pieces = {**now.pieces, **{piece.id: piece.marked(fought) for piece in others}}
        return now.with_state(replace(now.state, pieces=pieces))


class OneByOneDeputy(Deputy[HexPosition]):
    """For a game whose attacks are chosen and fought one at a time."""

    attacking_kind = "combat"
    _force: frozenset[str] | None = None

    @classmethod
    def can_go_on(cls, now: HexPosition) -> bool:
        step = now.state.steps[-1]
        return (isinstance(step, AttackInHand) and step.side == stage_of(now).side) or super().can_go_on(now)

    def attack(self, now: HexPosition, prompt: Prompt) -> Advice | None:
        step, first_choice = now.state.steps[-1], attacks_of(now).first_choice
        alone = self.alone(now, prompt.side, FOUGHT)
        if not isinstance(step, AttackInHand):
            self._force = frozenset()
            targets = [space for space in prompt.lit if first_choice(alone, prompt.side, space)]
            return self.commander.advise(alone, with_targets(prompt, targets))
        if self._force is None:
            # The player opened this attack.
            return None
        if not self._force:
            force = frozenset(piece.id for piece in first_choice(alone, prompt.side, step.target))
            for offer in usable(prompt.offers, Tick):
                if offer.checked != (offer.piece in force):
                    return taken(offer, "only the computer's own units attack")
            self._force = force
        return self.commander.advise(now, prompt) or Advice(passive_answer(prompt), "Attack")


def _own_tasks(now: H, side: str, commander: Commander[H]) -> list[Task]:
    """Its units' share of what the computer would do with the whole army. Specialists keep the task that they have."""
    shares = [
        task._replace(units=tuple(filter(commander.commands, task.units)))
        for task in assign(appraisal_of(now, side, commander.facts, PLAIN), 0)
    ]
    busy = {id for task in shares for id in task.units}
    shares += [task._replace(units=tuple(id for id in task.units if id not in busy)) for task in commander.tasks or ()]
    return [task for task in shares if task.units]


@cached
def _with_objectives(scenario: Scenario, *, mission: _Mission) -> Scenario:
    """With the ordered hexes as its only objectives, so that no other tempts a formation away from its order."""
    setup = cast(HexSetup, scenario.setup)
    kind, hexes = mission
    places = [place for place in setup.victory.places if place.hex in hexes and kind in _FIGHTING_ORDERS]
    richest = max(setup.victory.places, key=lambda place: place.points, default=None)
    if kind == "take" and richest and not places:
        places = [type(richest)(hex=hexes[0], points=richest.points)]
    victory = replace(setup.victory, places=tuple(places), zones=(), exits=(), sudden_death=())
    return dataclasses.replace(scenario, setup=replace(setup, victory=victory, events=()))


def with_targets(prompt: Prompt, spaces: Collection[Space]) -> Prompt:
    """With only these of its lit hexes."""
    return replace(prompt, targets=Sites("", prompt.lit.keys() & spaces, prompt.lit.__getitem__))


def _tasks_for(now: H, given: Mapping[str, orders.Order]) -> list[Task]:
    tasks, formations = [], defaultdict[tuple[str, str, tuple[Space, ...]], list[str]](list)
    for id, order in given.items():
        formations[order.formation, order.kind, order.hexes].append(id)
    for (name, kind, hexes), units in formations.items():
        shares = _sectors(now, units, hexes) if kind == "defend" else [(tuple(units), hexes)]
        tasks += [Task(name, share, _POSTURES[kind], sector) for share, sector in shares]
    return tasks


def _sectors(
    now: H, units: Sequence[str], line: tuple[Space, ...]
) -> Iterator[tuple[tuple[str, ...], tuple[Space, ...]]]:
    """Equal stretches of the line, each with its share of the units, in the order in which they stand along it."""

    def along(id: str) -> int:
        space = now.pieces[id].space
        return 0 if space is None else now.grid.distance(space, line[0]) - now.grid.distance(space, line[-1])

    ranked = sorted(units, key=along)
    count = max(1, min(len(ranked), len(line) // _HEXES_TO_A_UNIT))
    for n in range(count):
        share = ranked[n * len(ranked) // count : (n + 1) * len(ranked) // count]
        yield tuple(share), line[n * len(line) // count : (n + 1) * len(line) // count]
