"""What a scenario's events mean in the area game, whose turns are its rounds."""

from collections.abc import Collection, Mapping

from efsdesk.board import Space
from efsdesk.engine.events.event_rules import TURN_BEGINS, EventRules, phase_names
from efsdesk.engine.events.records import Then
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import suggestion
from efsdesk.rules.area import terms
from efsdesk.rules.area.sequence import Act, Begin
from efsdesk.rules.area.setup import Power
from efsdesk.rules.area.situation import Facts, Play, Situation, pay


class AreaEvents(EventRules[Situation]):
    stocks = {"supply": {"cash": "IPC"}}
    fixed_options = ("landing-craft", "mines")

    def turns(self, scenario: Scenario) -> range:
        setup = Facts.of(scenario).setup
        return range(setup.start.round, setup.victory.last_round + 1)

    def phases(self, scenario: Scenario) -> Mapping[str, Collection[str]]:
        powers = Facts.of(scenario).powers
        return phase_names((f"{power}-{stage}" for power in powers for stage in terms.STAGES), powers)

    def powers(self, scenario: Scenario) -> Mapping[str, str]:
        return {power.id: power.title for power in Facts.of(scenario).setup.powers}

    def moment(self, now: Situation) -> str | None:
        step = now.state.steps[-1]
        if isinstance(step, Begin):
            new_round = step.stage == terms.PURCHASE and now.power is now.setup.powers[0] and not step.waits
            return TURN_BEGINS if new_round else None
        return now.state.phase if isinstance(step, Act) else None

    def enter_phase(self, draft: Play, step: object) -> None:
        assert isinstance(step, Begin)
        step.name_phase(draft)

    def holder(self, now: Situation, space: Space) -> str | None:
        return now.side_in(space)

    def is_land(self, now: Situation, space: Space) -> bool:
        return not now.is_sea(space)

    def is_troop(self, now: Situation, piece: Piece) -> bool:
        return now.kind(piece) in ("land", "sea")

    def stake(self, now: Situation) -> int:
        return sum(map(now.income, now.setup.powers)) // 4

    def strength(self, now: Situation, piece: Piece) -> float:
        return now.type(piece).cost

    def stock_strength(self, now: Situation, side: str) -> float:
        return 1

    def can_stand(self, now: Situation, piece: Piece, space: Space) -> bool:
        if any(other.side != piece.side for other in now.at(space)):
            return False
        if now.kind(piece) == "sea":
            return now.is_sea(space)
        return self.holder(now, space) == piece.side

    def make_available(self, draft: Play, id: str) -> None:
        draft.update(id, box=terms.BOUGHT)

    def is_in_play(self, now: Situation, piece: Piece) -> bool:
        return piece.space is not None or piece.box == terms.BOUGHT

    def grant(self, draft: Play, stock: str, kind: str, amount: int, then: Then) -> str:
        power = _payee(draft.now.facts, then)
        assert power
        pay(draft, power, amount)
        return "" if then.power else f" for {power.title}"

    def stock_fault(self, scenario: Scenario, then: Then) -> str | None:
        facts = Facts.of(scenario)
        if _payee(facts, then):
            return None
        return f'there is no power "{then.power}"{suggestion(then.power, facts.powers)}'


def _payee(facts: Facts, then: Then) -> Power | None:
    """The power that is named, or else the side's first."""
    if then.power:
        named = (p for p in facts.setup.powers if plain_name(then.power) in (plain_name(p.id), plain_name(p.title)))
        return next(named, None)
    return next((power for power in facts.setup.powers if power.side == plain_name(then.side)), None)
