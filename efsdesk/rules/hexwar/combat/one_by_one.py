"""A combat phase in which each attack is chosen and rolled before the next: the attack in hand, and the desk."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace as amended
from typing import Any, Generic, Self, cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, RefusedError, refuse
from efsdesk.engine.display import Line, Overlay, Zone
from efsdesk.engine.draft import Draft
from efsdesk.engine.overrides import Override
from efsdesk.engine.planning.attack_plans import Forecast, Posting
from efsdesk.engine.position import Position, ids_of, where
from efsdesk.engine.prompts import Offer, Sites
from efsdesk.engine.show.combat_desk import Cell, Desk, Row
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, PhaseAction, Step, pending_prompt
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.combat.choosing import P
from efsdesk.rules.hexwar.combat.desk import desk_of, main_offer
from efsdesk.rules.hexwar.position import ActingFreely, HexPosition
from efsdesk.rules.hexwar.turn.sequence import SequenceOfPlay
from efsdesk.rules.hexwar.turn.steps import stage_of

_MOST_POSSIBLE = 5


class AttackInHand(Decision[P], frozen=True, kw_only=True):
    """Its prompt has the worksheet. While it is the attacker's, nothing is spent and he may pick other units."""

    target: Space
    attackers: tuple[str, ...] = ()

    def automatic(self, position: P) -> Action | None:
        return None

    def toggled(self, force: Sequence[Piece], id: str) -> Self:
        """With a unit added to this force, or left out of it."""
        others = tuple(piece.id for piece in force if piece.id != id)
        return replace(self, attackers=others if len(others) < len(force) else (*others, id))


class Attacks(ABC, Generic[P]):
    """What a game says about its attacks. `rule` is the clause by which units attack."""

    rule: str

    @abstractmethod
    def decision(self, side: str, target: Space, attackers: tuple[str, ...]) -> AttackInHand[P]: ...

    @abstractmethod
    def targets(self, now: P, side: str) -> Sites:
        """Each lit hex has an `OpenAttack`."""

    @abstractmethod
    def first_choice(self, now: P, side: str, target: Space) -> Sequence[Piece]:
        """The units that are ticked when an attack is opened."""

    @abstractmethod
    def sheet(self, now: P, side: str, force: Sequence[Piece], target: Space) -> Worksheet: ...

    def cells(self, now: P, force: Sequence[Piece]) -> dict[str, Cell]:
        """What the desk tells of a force."""
        return {}

    def switches(self, now: P) -> dict[str, Cell]:
        """Further cells for the attack in hand, while it can be changed."""
        return {}


class OpenAttack(PhaseAction[HexPosition], frozen=True):
    space: Space

    def perform(self, play: Draft[HexPosition]) -> None:
        attacks, side = attacks_of(play.now), stage_of(play.now).side
        play.then(attacks.decision(side, self.space, ids_of(attacks.first_choice(play.now, side, self.space))))


class CallOff(Action, frozen=True):
    """Make no attack after all."""


def arrows(attackers: Sequence[Piece], target: Space) -> Overlay:
    lines = tuple(Line((space, target), "attack") for space in sorted(set(map(where, attackers))))
    return Overlay((Zone(frozenset({target}), "target", "Under attack"),), lines)


class NextPlanned(Step[Any], frozen=True, kw_only=True, tag="next-planned"):
    """The targets that were marked while moving come up one after another."""

    side: str

    def run(self, draft: Draft[HexPosition]) -> None:
        now, attacks = draft.now, attacks_of(draft.now)
        forecasts = _forecasts(now, self.side)
        if not forecasts:
            return
        target, force = forecasts[0].target, forecasts[0].attackers
        draft.then(self)
        if force:
            draft.then(attacks.decision(self.side, target, force))
        else:
            text = f"The planned attack on {now.board.title(target)} lapses: no unit is in place"
            draft.log(text, attacks.rule, space=target)
        plans.UnmarkTarget(target).perform(draft)


class TakeUp(Override, frozen=True):
    """Make this planned attack next. One that was in hand goes back among the planned."""

    space: Space

    def perform(self, draft: Draft) -> None:
        now, step = cast(HexPosition, draft.now), draft.state.steps[-1] if draft.state.steps else None
        attacks = attacks_of(now)
        free = isinstance(step, AttackInHand | ActingFreely) and now.phase_kind == "combat"
        if not free or not isinstance(step, Decision) or step.side != stage_of(now).side:
            raise RefusedError(refuse("No attack can be begun now", attacks.rule))
        forecast = next((each for each in _forecasts(now, step.side) if each.target == self.space), None)
        if forecast is None or not forecast.attackers:
            raise RefusedError(refuse("No planned attack can be made there", attacks.rule))
        if isinstance(step, AttackInHand):
            draft.pop()
            kept = [piece for piece in now.on_map(step.attackers) if piece.id not in forecast.attackers]
            postings = tuple(Posting(piece.id, where(piece), step.target) for piece in kept)
            plans.MarkTargets((step.target,), postings).perform(draft)
        else:
            draft.then(NextPlanned(side=step.side))
        plans.UnmarkTarget(self.space).perform(draft)
        draft.then(attacks.decision(step.side, self.space, forecast.attackers))


class FightingOneByOne(SequenceOfPlay[P]):
    """A game gives its `attacks`, lists `NextPlanned` among its steps, and calls `take_up_planned` as combat begins."""

    attacks: Attacks[P]

    def take_up_planned(self, play: Draft[P], side: str) -> None:
        if plans.marked(play.now):
            play.then(NextPlanned(side=side))

    def desk(self, now: P, viewer: str | None) -> Desk | None:
        """The attack in hand, those that are planned, and the best of the others."""
        if now.phase_kind != "combat":
            return None
        side, step = stage_of(now).side, now.state.steps[-1]
        between = viewer == side and now.acting(side, "combat")
        choosing = viewer == side and isinstance(step, AttackInHand) and step.side == side
        rows = [self._in_hand(now, step, choosing)] if isinstance(step, AttackInHand) else []
        planned = _forecasts(now, side) if viewer == side else []
        rows += [self._planned(now, forecast, between or choosing) for forecast in planned]
        go_on = main_offer(now) if choosing else None
        if between:
            rows += self._possible(now, side)
            ready = [forecast.target for forecast in planned if forecast.attackers]
            go_on = Offer("Attack", TakeUp(ready[0])) if ready else None
        return desk_of(now, side, viewer, rows, go_on)

    def _row(self, now: P, target: Space, force: Sequence[Piece], sheet: Worksheet) -> Row:
        names, cells = tuple(map(now.name, force)), self.attacks.cells(now, force)
        return Row(target, now.board.title(target), names, sheet, cells, pieces=ids_of(force))

    def _in_hand(self, now: P, step: AttackInHand[P], choosing: bool) -> Row:
        sheet = pending_prompt(now).worksheet
        assert sheet
        row = amended(self._row(now, step.target, now.on_map(step.attackers), sheet), current=True)
        if not choosing:
            return row
        return amended(row, cells={**row.cells, **self.attacks.switches(now)}, button=main_offer(now))

    def _planned(self, now: P, forecast: Forecast, free: bool) -> Row:
        row = self._row(now, forecast.target, now.on_map(forecast.attackers), forecast.sheet)
        if not free:
            return row
        opening = TakeUp(forecast.target) if forecast.attackers else None
        return amended(row, open=opening, button=Offer("Drop", plans.UnmarkTarget(forecast.target)))

    def _possible(self, now: P, side: str) -> Iterator[Row]:
        attacks = self.attacks
        unplanned = sorted(set(attacks.targets(now, side).lit).difference(plans.marked(now)))
        forces = {space: attacks.first_choice(now, side, space) for space in unplanned}
        sheets = {space: attacks.sheet(now, side, force, space) for space, force in forces.items()}

        def odds(space: Space) -> float:
            sheet = sheets[space]
            return float(sheet.attack / sheet.defense) if sheet.defense else float("inf")

        for space in sorted(unplanned, key=odds, reverse=True)[:_MOST_POSSIBLE]:
            row, add = self._row(now, space, forces[space], sheets[space]), Offer("Add", plans.MarkTargets((space,)))
            yield amended(row, possible=True, open=OpenAttack(space), button=add)


def attacks_of(now: HexPosition) -> Attacks[HexPosition]:
    return cast("Attacks[HexPosition]", cast(Any, now.scenario.rules).sequence.attacks)


def _forecasts(now: Position, side: str) -> list[Forecast]:
    planner = now.scenario.rules.planner(now, side) if plans.marked(now) else None
    return planner.forecasts() if planner else []
