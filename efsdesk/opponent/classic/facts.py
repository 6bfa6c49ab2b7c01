"""What the planner should know of a classic game."""

from dataclasses import dataclass
from math import log2

from efsdesk.board import Space
from efsdesk.board.kinds import Kind
from efsdesk.engine.state import Piece
from efsdesk.opponent.hex.facts import GameFacts
from efsdesk.opponent.hex.survey import RoughCosts, Survey
from efsdesk.rules.classic.charts import good_roll
from efsdesk.rules.classic.sides import MOBILE_MOVEMENT
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.classic.step_costs import StepCosts, costs_on_foot
from efsdesk.rules.hexwar.outlook import UnitFacts


def is_pontoon(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).bridges and not now.printed(piece).attack


@dataclass(frozen=True)
class _Costs(RoughCosts):
    on_foot: StepCosts

    def step(self, a: Space, b: Space) -> int | None:
        leg = self.on_foot.step(a, b)
        return None if leg.bar else leg.cost


class ClassicSurvey(Survey):
    now: Situation

    def rough_costs(self, side: str) -> RoughCosts:
        return _Costs(self.now.terrain, costs_on_foot(self.now, side, bridged=True))

    def shelter(self, space: Space) -> float:
        terrain, fronts = self.now.terrain, self.fronts(space)
        screens = [kind for near in fronts for kind in terrain.between(near, space).leading]
        return sum(map(self._cover, terrain.at(space).leading)) + sum(map(self._cover, screens)) / max(1, len(fronts))

    def _cover(self, kind: Kind) -> float:
        drm = (kind.drm_in(self.now.weather, self.side) or 0) * good_roll(self.now.scenario)
        return 1.5 * log2(kind.defense) - kind.shift - drm


class ClassicFacts(GameFacts):
    now: Situation
    survey_type = ClassicSurvey

    def __init__(self, now: Situation, side: str) -> None:
        super().__init__(now, side)
        self.must_attack_all = now.options.mandatory_combat
        self.zoc_stops = now.options.zoc != "none"

    def is_specialist(self, piece: Piece) -> bool:
        return super().is_specialist(piece) or is_pontoon(self.now, piece)

    def may_attack(self, piece: Piece) -> bool:
        """Guns keep their distance, unless there is nobody else."""
        return not self.range(piece) or all(map(self.range, self.now.placed(self.side)))

    def moves_a_turn(self, unit: UnitFacts) -> float:
        side = self.now.pieces[unit.id].side
        phases = [stage.phase for stage in self.now.lineup.stages if stage.side == side]
        moves = [phase for phase in phases if phase.endswith("movement")]
        return sum(unit.mobile or not phase.endswith(MOBILE_MOVEMENT) for phase in moves)
