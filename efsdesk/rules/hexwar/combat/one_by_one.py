"""A combat phase in which each attack is chosen and rolled before the next: the planned targets, and the desk."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import RefusedError, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.overrides import Override
from efsdesk.engine.planning.attack_plans import Assignment, Forecast
from efsdesk.engine.position import Position, ids_of, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.show.combat_desk import Desk, Row
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step, pending_prompt
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.hexwar import plans
from efsdesk.rules.hexwar.combat.attacks import AttackInHand, Attacks, OpenAttack, attacks_of, opening, targets
from efsdesk.rules.hexwar.combat.desk import desk_of, main_offer
from efsdesk.rules.hexwar.position import ActingFreely, H, HexPosition
from efsdesk.rules.hexwar.turn.sequence import SequenceOfPlay
from efsdesk.rules.hexwar.turn.steps import stage_of

_MOST_POSSIBLE = 5


class NextPlanned(Step[H], frozen=True, kw_only=True, tag="next-planned"):
    """The targets that were marked while moving come up one after another."""

    side: str

    def run(self, draft: Draft[H]) -> None:
        now, attacks = draft.now, attacks_of(draft.now)
        forecasts = _forecasts(now, self.side)
        if not forecasts:
            return
        target, force = forecasts[0].target, forecasts[0].attackers
        draft.then(self)
        if force:
            draft.then(attacks.decision(side=self.side, target=target, attackers=force))
        else:
            text = f"The planned attack on {now.board.title(target)} lapses: no unit is in place"
            draft.log(text, attacks.rule, space=target)
        plans.UnmarkTarget(target).perform(draft)


class TakeUp(Override, frozen=True):
    """Make this planned attack next. One that was in hand goes back among the planned."""

    space: Space

    def perform(self, draft: Draft) -> None:
        now = cast(HexPosition, draft.now)
        attacks, step = attacks_of(now), now.step
        if (
            now.phase_kind != "combat"
            or not isinstance(step, AttackInHand | ActingFreely)
            or step.side != stage_of(now).side
        ):
            raise RefusedError(refuse("No attack can be begun now", attacks.rule))
        forecast = next((each for each in _forecasts(now, step.side) if each.target == self.space), None)
        if forecast is None or not forecast.attackers:
            raise RefusedError(refuse("No planned attack can be made there", attacks.rule))
        if isinstance(step, AttackInHand):
            draft.pop()
            kept = [piece for piece in now.on_map(step.attackers) if piece.id not in forecast.attackers]
            assignments = tuple(Assignment(piece.id, where(piece), step.target) for piece in kept)
            plans.MarkTargets((step.target,), assignments).perform(draft)
        else:
            draft.then(NextPlanned(side=step.side))
        plans.UnmarkTarget(self.space).perform(draft)
        draft.then(attacks.decision(side=step.side, target=self.space, attackers=forecast.attackers))


class FightingOneByOne(SequenceOfPlay[H]):
    """A game gives its `attacks`, lists `NextPlanned` among its steps, and calls `take_up_planned` as combat begins."""

    attacks: Attacks[H]

    def take_up_planned(self, play: Draft[H], side: str) -> None:
        if plans.marked(play.now):
            play.then(NextPlanned(side=side))

    def desk(self, now: H, viewer: str | None) -> Desk | None:
        """The attack in hand, those that are planned, and the best of the others."""
        if now.phase_kind != "combat":
            return None
        side, step = stage_of(now).side, now.step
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

    def _row(self, now: H, target: Space, force: Sequence[Piece], sheet: Worksheet) -> Row:
        names, cells = tuple(map(now.name, force)), self.attacks.cells(now, force)
        return Row(target, now.board.title(target), names, sheet, cells, pieces=ids_of(force))

    def _in_hand(self, now: H, step: AttackInHand[H], choosing: bool) -> Row:
        sheet = pending_prompt(now).worksheet
        assert sheet
        row = replace(self._row(now, step.target, now.on_map(step.attackers), sheet), current=True)
        if not choosing:
            return row
        return replace(row, cells={**row.cells, **self.attacks.switches(now)}, button=main_offer(now))

    def _planned(self, now: H, forecast: Forecast, free: bool) -> Row:
        row = self._row(now, forecast.target, now.on_map(forecast.attackers), forecast.sheet)
        if not free:
            return row
        opening = TakeUp(forecast.target) if forecast.attackers else None
        return replace(row, open=opening, button=Offer("Drop", plans.UnmarkTarget(forecast.target)))

    def _possible(self, now: H, side: str) -> Iterator[Row]:
        unplanned = sorted(set(targets(now, side).lit).difference(plans.marked(now)))

        def odds(space: Space) -> float:
            _, sheet = opening(now, side, space)
            return float(sheet.attack / sheet.defense) if sheet.defense else float("inf")

        for space in sorted(unplanned, key=odds, reverse=True)[:_MOST_POSSIBLE]:
            row, add = self._row(now, space, *opening(now, side, space)), Offer("Add", plans.MarkTargets((space,)))
            yield replace(row, possible=True, open=OpenAttack(space), button=add)


def _forecasts(now: Position, side: str) -> list[Forecast]:
    planner = now.scenario.rules.planner(now, side) if plans.marked(now) else None
    return planner.forecasts() if planner else []
