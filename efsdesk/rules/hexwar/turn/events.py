"""What a scenario's events mean in any hex game."""

from collections.abc import Collection, Mapping
from typing import cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.draft import Draft
from efsdesk.engine.events.event_rules import TURN_BEGINS, EventRules, phase_names
from efsdesk.engine.events.records import Then
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario, Unit
from efsdesk.engine.state import Piece, State
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.setup import HexSetup, HexUnit
from efsdesk.rules.hexwar.terms import ARRIVING, LATER
from efsdesk.rules.hexwar.turn.sequence import referee_of, sequence_of
from efsdesk.rules.hexwar.turn.steps import Act, Begin, Next, stage_of
from efsdesk.rules.hexwar.victory import aims


class HexEvents(EventRules[H]):
    """A game adds its weathers and stocks, and any ground that is barred to a unit."""

    def turns(self, scenario: Scenario) -> range:
        setup = _setup(scenario)
        return range(setup.start.turn, setup.turns + 1)

    def phases(self, scenario: Scenario) -> Mapping[str, Collection[str]]:
        anytime = cast(H, scenario.rules.position(scenario, State(seed=0)))
        return phase_names((stage.phase for stage in sequence_of(anytime).stages(anytime)), anytime.sides)

    def moment(self, now: H) -> str | None:
        step, sequence = now.state.steps[-1], sequence_of(now)
        if isinstance(step, Begin):
            return TURN_BEGINS if step.opening or step.key == sequence.stages(now)[0].key else None
        between_actions = isinstance(step, Act | Next) and stage_of(now) not in sequence.preparation
        return now.state.phase if between_actions else None

    def enter_phase(self, draft: Draft[H], step: object) -> None:
        assert isinstance(step, Begin)
        draft.change(phase=stage_of(draft.now, step.key).phase)

    def holder(self, now: H, space: Space) -> str | None:
        return now.owner(space)

    def is_land(self, now: H, space: Space) -> bool:
        return not now.at_sea(space)

    def is_troop(self, now: H, piece: Piece) -> bool:
        return now.fights(piece)

    def stake(self, now: H) -> int:
        return aims.win(now) // 2

    def strength(self, now: H, piece: Piece) -> float:
        if not now.fights(piece):
            return 0
        facts = referee_of(now).unit(now, replace(piece, space=piece.space or 0))
        return facts.attack + facts.defense

    def has_exits(self, scenario: Scenario) -> bool:
        return bool(_setup(scenario).victory.exits)

    def stock_fault(self, scenario: Scenario, then: Then) -> str | None:
        if then.supply > 0 and then.at is None and not _setup(scenario).supply.get(plain_name(then.side)):
            return 'the side has no supply source for the points to arrive at; add "at"'
        return None

    def limits(self, scenario: Scenario) -> Collection[str]:
        return {plain_name(limit.name) for limit in _setup(scenario).limits if limit.name}

    def can_stand(self, now: H, piece: Piece, space: Space) -> bool:
        if not self.suits(now, piece, space) or now.troops(space, now.foe(piece.side)):
            return False
        stack = [*now.troops(space, piece.side), replace(piece, space=space)]
        return not now.fights(piece) or referee_of(now).fits(now, space, stack)

    def suits(self, now: H, piece: Piece, space: Space) -> bool:
        """Whether the ground does."""
        return not now.at_sea(space)

    def detour_rank(self, now: H, piece: Piece, space: Space, wanted: Space) -> tuple[bool, ...]:
        foe = now.foe(piece.side)
        return now.owner(space) == foe, space in now.zoc(foe), now.grid.on_edge(space) != now.grid.on_edge(wanted)

    def is_to_come(self, piece: Piece) -> bool:
        return super().is_to_come(piece) or piece.box == LATER

    def make_available(self, draft: Draft[H], id: str) -> None:
        draft.update(id, box=ARRIVING)

    def has_entry(self, scenario: Scenario, unit: Unit) -> bool:
        return bool(cast(HexUnit, unit).enters or _setup(scenario).supply.get(unit.side))

    def is_in_play(self, now: H, piece: Piece) -> bool:
        return piece.space is not None or piece.box in (ARRIVING, LATER)


def _setup(scenario: Scenario) -> HexSetup:
    return cast(HexSetup, scenario.setup)
