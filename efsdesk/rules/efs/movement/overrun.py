"""Overruns (OVR-1 to OVR-12): getting to the target, and what happens there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.planning.foresight import Trial
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction, Step
from efsdesk.engine.worksheet import Lazy, Outcomes, Worksheet, figure
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Engaged, announce
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.prospects import assumed, suppositions
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.movement.allowance import MOVING, movers_of
from efsdesk.rules.efs.movement.mover import Mover
from efsdesk.rules.efs.movement.overrun_odds import BLOODIED, FAILURE, ROUT, closed_ground, overrun_sheet
from efsdesk.rules.efs.movement.reach import ZOC_PAID, set_out, travel
from efsdesk.rules.efs.movement.ways import MEMORY, Overland
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import special_warnings
from efsdesk.rules.efs.special.mechanisms import out_of_bounds
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.prospects import Prospects, mean, played_out
from efsdesk.rules.hexwar.movement.router import Route, Router, routers_for
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, Leg


class Run(Struct, frozen=True):
    """One piece's way to the launching hex and its step into the target. `cost` is the whole, in half MPs."""

    approach: Route
    entry: Leg
    cost: int


class Plan(Struct, frozen=True):
    runs: list[Run]
    launch: Space
    sheet: Worksheet


class Overruns(Targets):
    hint = "Choose a lit enemy hex to overrun it"

    def __init__(self, routers: Sequence[Router[Mover]]) -> None:
        self.routers, self.now = routers, routers[0].mover.now
        self.pieces = [router.piece for router in routers]
        self._enemy = foe(self.pieces[0].side)
        self.confirm = " ".join(special_warnings(self.now, self.pieces))

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        near = {n for space in self._approaches for n in self.now.grid.neighbours(space)}
        found = {}
        for space in sorted(near & self.now.held(self._enemy)):
            if isinstance(plan := self.plan(space), Plan):
                action = Overrun(ids_of(self.pieces), space)
                path = (*plan.runs[0].approach.path, space)
                found[space] = Target(
                    action, plan.sheet.odds, "overrun", Fraction(max(run.cost for run in plan.runs), 2), path
                )
        return found

    def refusal(self, space: Space) -> Refusal:
        plan = self.plan(space)
        return plan if isinstance(plan, Refusal) else Refusal("It can be overrun")

    def tip(self, space: Space) -> Tip:
        plan = self.plan(space)
        assert isinstance(plan, Plan)
        cost = figure(Fraction(max(run.cost for run in plan.runs), 2))
        title = f"Overrun {self.now.board.title(space)} from {self.now.board.label(plan.launch)} · {cost} MP"
        sheet = replace(plan.sheet, outcomes=Lazy(partial(self._outcomes, plan, space)))
        return Tip(title, rules=("OVR-2", *sheet.rules), worksheet=sheet)

    def _outcomes(self, plan: Plan, target: Space) -> Outcomes:
        defenders = self.now.troops(target, self._enemy)
        arrived = Trial.of(self.now)
        _close_in(arrived, self, plan)
        stack = arrived.now.on_map(piece.id for piece in self.pieces)

        def cases() -> Iterator[tuple[Fraction, Prospects]]:
            for chance, trial in suppositions(arrived, defenders):
                announce(trial, Engaged([piece.id for piece in defenders]))
                left = trial.now.troops(target, self._enemy)
                begin = partial(_strike, stack=stack, plan=plan, target=target)
                yield chance, played_out(trial, begin, assumed, stack, left, [target])

        return mean(cases()).outcomes

    def plan(self, target: Space) -> Plan | Refusal:
        """From the hex that gives the best chance, and of those the cheapest."""
        if target not in self.now.held(self._enemy):
            return refuse("There is no enemy to overrun there", "OVR-1")
        ways = [(near, route) for near in self.now.grid.neighbours(target) for route in self._approaches.get(near, ())]
        plans = [
            self._from(launch, route.hexes(), target) for launch, route in sorted(ways, key=lambda pair: pair[1].cost)
        ]
        legal = [plan for plan in plans if isinstance(plan, Plan)]
        if legal:
            return min(legal, key=lambda plan: (plan.sheet.drm, plan.runs[0].cost))
        return plans[0] if plans else refuse("It cannot get next to that hex", "OVR-1", "MOV-1")

    @cached_property
    def _approaches(self) -> dict[Space, list[Route]]:
        """Every unit's best ways to each hex: the stack may take any one that all of them can."""
        found: dict[Space, list[Route]] = {}
        for router in self.routers:
            for node, route in router.approaches.items():
                if node != OFF_MAP:
                    found.setdefault(node[0], []).append(route)
        return found

    def _from(self, launch: Space, hexes: Sequence[Space], target: Space) -> Plan | Refusal:
        now = self.now
        if refusal := closed_ground(now, launch, target):
            return refusal
        if any(source != target for source in now.zoc(self._enemy).get(launch, ())):
            return refuse(f"{now.board.title(launch)} is also in another enemy ZOC", "OVR-3")
        runs = [self._run(router, hexes, target) for router in self.routers]
        if refusal := together(run for run in runs if isinstance(run, Refusal)):
            return refusal
        sheet = overrun_sheet(now, self.pieces, launch, target)
        return sheet.refusal or Plan([run for run in runs if isinstance(run, Run)], launch, sheet)

    def _run(self, router: Router[Mover], hexes: Sequence[Space], target: Space) -> Run | Refusal:
        now, piece, way = self.now, router.piece, router.mover.way
        assert isinstance(way, Overland)
        approach = router.follow(hexes)
        if approach is None:
            return refuse(f"{now.name(piece)} cannot keep up", "OVR-1", "MOV-1")
        entry = way.step(approach.legs[-1].node if approach.legs else router.origin, target)
        # OVR-3: the ZOC charge for the launching hex is waived, even if an earlier drag paid it.
        waived = piece.notes.get(ZOC_PAID, 0)
        if approach.legs:
            waived = way.zoc_charge if "ZOC-4" in approach.legs[-1].rules else 0
        cost = approach.cost + entry.cost + 2 - waived
        bars = [
            entry.bar,
            out_of_bounds(now, piece, target),
            limits.crossing(now, [piece], (approach.path[-1] if approach.path else None, target)),
        ]
        if cost > router.budget:
            bars.append(refuse(way.too_far(Fraction(cost, 2), router.left()), "OVR-2"))
        return together(bars) or Run(approach, entry, cost)


def overruns(now: Situation, pieces: Sequence[Piece]) -> Overruns | Refusal:
    for piece in pieces:
        profile = now.profile(piece)
        if not profile.mobile:
            return refuse("Only motorized units and cavalry overrun", "OVR-1")
        if not profile.overruns:
            return refuse(f"{now.name(piece)} is of a kind that may not overrun", "OVR-1")
        if terms.OOS in piece.marks:
            return refuse("An Out of Supply unit cannot overrun", "SUP-12")
    if now.phase.kind == "reaction":
        return refuse("There are no overruns in a reaction", "REA-4")
    found = movers_of(now, pieces)
    if isinstance(found, Refusal):
        return found
    if len({piece.trail if terms.SPENT in piece.notes else () for piece in pieces}) > 1:
        return refuse("The stack must have begun the phase together and stayed together", "OVR-1")
    weathers = {now.weather, *(spell.weather for spell in now.local_weather.values())}
    if weathers.isdisjoint((terms.DRY, terms.FROST)):
        return refuse("Overruns need Dry or Frost weather", "OVR-4")
    return Overruns(routers_for(found))


class PressOn(Step[Situation], frozen=True, kw_only=True, tag="press-on"):
    """OVR-10: the stack enters the hex that it has cleared, and stops if that is in another enemy ZOC."""

    pieces: tuple[str, ...]
    target: Space
    debts: tuple[int, ...]

    def run(self, draft: Play) -> None:
        for id, debt in zip(self.pieces, self.debts, strict=False):
            piece = draft.piece(id)
            if piece.space is not None and self.target not in draft.now.held(foe(piece.side)):
                draft.put(piece.noted({MEMORY: debt, ZOC_PAID: None}))
                draft.update(id, trail=(*piece.trail, self.target))
                enter(draft, id, [self.target], "move")
                if self.target in draft.now.zoc(foe(piece.side)):
                    draft.mark([id], terms.HALTED)


class Overrun(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    space: Space

    def perform(self, play: Play) -> None:
        now, target = play.now, self.space
        found = overruns(now, [now.pieces[id] for id in self.pieces])
        assert isinstance(found, Overruns)
        plan = found.plan(target)
        assert isinstance(plan, Plan)
        play.log(
            f"{now.does(found.pieces, 'tries', 'try')} to overrun {now.board.title(target)}", "OVR-1", space=target
        )
        if _close_in(play, found, plan):
            announce(play, Engaged([piece.id for piece in play.now.troops(target, foe(found.pieces[0].side))]))
            _strike(play, found.pieces, plan, target)


def _close_in(play: Play, found: Overruns, plan: Plan) -> bool:
    """Bring the stack to the launching hex, and say whether any of it came."""
    going = set_out(play, found.routers)
    if not going:
        return False
    for router, run in zip(found.routers, plan.runs, strict=True):
        if router not in going:
            continue
        travel(play, router.mover, run.approach)
        spent = router.mover.spent or 0
        play.put(play.piece(router.piece.id).noted({terms.SPENT: spent + run.cost, ZOC_PAID: None}))
        play.update(
            router.piece.id,
            trail=play.piece(router.piece.id).trail if run.approach.legs or spent else (plan.launch,),
        )
    play.set(MOVING, ",".join(piece.id for piece in found.pieces))
    return True


def _strike(play: Play, stack: Sequence[Piece], plan: Plan, target: Space) -> None:
    """Against defenders who are now face up."""
    now, side, attackers = play.now, stack[0].side, ids_of(stack)
    press_on = PressOn(pieces=attackers, target=target, debts=tuple(run.entry.node[1] for run in plan.runs))
    defenders = play.now.troops(target, foe(side))
    if not defenders:
        play.log("No defender is left, so the overrun succeeds", "OVR-7", space=target)
        play.then(press_on)
        return
    result = _roll(play, overrun_sheet(play.now, play.now.on_map(attackers), plan.launch, target), target)
    if result in (FAILURE, BLOODIED):
        play.mark(attackers, terms.HALTED)
        cavalry = tuple(piece.id for piece in stack if now.profile(piece).cavalry)
        if result == BLOODIED:
            first = refuse("Cavalry takes the loss first", "OVR-9")
            play.then(Losses(side=side, pieces=attackers, count=1, away=(target,), first=cavalry, first_why=first))
        return
    ids = ids_of(defenders)
    play.mark(ids, terms.OVERRUN)
    for hq in (piece for piece in defenders if now.profile(piece).hq and terms.NON_OP not in piece.marks):
        play.mark([hq.id], terms.NON_OP)
        play.log(f"{now.name(hq)} turns non-op", "HQ-9", "OVR-10", space=target)
    losses = Losses(side=foe(side), pieces=ids, count=int(result == ROUT), away=(target,))
    play.then(losses, Retreat.of(play.now, defenders, away=(target,), chooser=side), press_on)


def _roll(play: Play, sheet: Worksheet, target: Space) -> str:
    if sheet.refusal:
        play.log(f"The overrun fails: {sheet.refusal.text}", "OVR-7", *sheet.refusal.rules, space=target)
        return FAILURE
    roll = play.roll(10, "overrun", target)
    result = sheet.faces[roll - 1]
    text = f"Overrun at {sheet.odds}, rolled {roll} {int(sheet.drm):+}: {sheet.meanings[result]}"
    play.log(text, "OVR-8", *sheet.rules, space=target, kind="roll")
    return result
