"""What the planner should know of the East Front Series."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.efs import duties, railhead
from efsdesk.opponent.efs.survey import EfsSurvey, is_nkvd, is_siege_gun
from efsdesk.opponent.hex.facts import Duty, GameFacts, Mandates, SupplyPoint
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.garrisons import GARRISON
from efsdesk.rules.efs.special.mechanisms import bounds_of
from efsdesk.rules.efs.special.strongpoints import BUILDER
from efsdesk.rules.efs.supply import served_from
from efsdesk.rules.efs.terms import AXIS, SOVIET
from efsdesk.rules.hexwar.outlook import UnitFacts
from efsdesk.rules.hexwar.terrain import Quality

_DEPOTS_TRIED, _SITES_TRIED = 3, 6
_STRIKES_FROM = 5
_CANNOT_ATTACK = frozenset((GARRISON, terms.UNTRIED, terms.DO_NOT_MOVE))


class EfsFacts(GameFacts):
    now: Situation
    survey_type = EfsSurvey
    fast_modes = ("strategic", "rail")
    must_attack_all = True
    stands_fast = True
    lethality = 0

    def is_specialist(self, piece: Piece) -> bool:
        return not self.now.profile(piece).combat or is_siege_gun(self.now, piece)

    def may_move(self, piece: Piece) -> bool:
        if BUILDER in piece.marks:
            return False
        if self._early and self.needs_activation(piece):
            return piece.space is not None and self.survey.away(piece.space) <= _STRIKES_FROM and self.may_attack(piece)
        return True

    def moves_only_to_attack(self, piece: Piece) -> bool:
        """An activated unit and a train (TRN-2) cannot move again, and a flotilla shares its MPs between phases."""
        return self._early and (self.needs_activation(piece) or self.is_confined(piece))

    @property
    def _early(self) -> bool:
        return self.side == SOVIET and self.now.phase.kind == "motorized"

    def needs_activation(self, piece: Piece) -> bool:
        profile = self.now.profile(piece)
        return self.side == SOVIET and not (profile.motorized or profile.cavalry or self.is_confined(piece))

    def activations(self, hq: Piece) -> int:
        return self.now.profile(hq).command if self.command(hq) > 0 else 0

    def is_confined(self, piece: Piece) -> bool:
        return self.now.profile(piece).mobility in ("rail", "water")

    def sails(self, piece: Piece) -> bool:
        return self.now.profile(piece).mobility == "water"

    def bounds(self, piece: Piece) -> Collection[Space] | None:
        bounds = bounds_of(self.now, piece)
        return bounds.hexes if bounds else None

    def may_attack(self, piece: Piece) -> bool:
        return not self.now.profile(piece).artillery and _CANNOT_ATTACK.isdisjoint(piece.marks)

    def strikes_after_moving(self, unit: UnitFacts, side: str) -> bool:
        return side == AXIS or unit.mobile

    def moves_a_turn(self, unit: UnitFacts) -> float:
        return 1.75 if unit.mobile else 1.5

    def loss_points(self, piece: Piece) -> float:
        now, profile = self.now, self.now.profile(piece)
        if profile.hq:
            return now.setup.victory.hq_points
        if now.state.turn < (now.unit(piece).withdraws or 0) <= now.setup.turns:
            # REIN-3.
            return 1
        if profile.step_points:
            return now.steps(piece)
        return now.steps(piece) / now.charts.loss_track[piece.side] if profile.armor or profile.artillery else 0

    def cut_off_share(self, side: str) -> float:
        """SUR-1: only the Soviets surrender."""
        return 0.25 if side == SOVIET else 0.2

    def scores_only_in_supply(self, side: str) -> bool:
        return side == AXIS

    def supply_line_to(self, goal: Space, turns_left: int) -> tuple[list[Space], float]:
        return railhead.supply_line_to(self.now, goal, turns_left)

    def mandates(self) -> Mandates:
        """MAN-1. MAN-2 charges 2 VP for each, but only in a turn in which an objective falls."""
        return Mandates(self.now.number(terms.MANDATED) if self.side == SOVIET else 0, steps=6, saving=1.6)

    def is_supply_unit(self, piece: Piece) -> bool:
        return bool(self.now.profile(piece).supply)

    def firmness(self, space: Space, stack: Sequence[UnitFacts]) -> float:
        """Under No Retreat a stack holds until its last step is gone. The Soviets need NKVD or an HQ for it."""
        now = self.now
        stubborn = 0.5 + 0.4 * min(6, sum(unit.steps for unit in stack) - 1)
        if self.side == AXIS:
            return stubborn
        if command.paralysed(now, space):
            return 0
        nkvd = any(is_nkvd(now, now.pieces[unit.id]) for unit in stack)
        if nkvd and Quality.SETTLEMENT in now.terrain.at(space):
            return stubborn
        return stubborn / 2 if now.hqs_over(space, operational=True) else 0

    def range(self, piece: Piece) -> int:
        profile = self.now.profile(piece)
        return self.now.charts.command_range if profile.hq else profile.range

    def command(self, piece: Piece) -> int:
        if not self.now.profile(piece).hq:
            return 0
        return -1 if terms.NON_OP in piece.marks else 1

    def duties(self, piece: Piece) -> Mapping[Space, Duty]:
        return duties.duties_of(self.now, self.survey, piece)

    def supply_point(
        self, target: Space, launches: Collection[Space], reach: Mapping[str, Collection[Space]]
    ) -> SupplyPoint | None:
        now, distance = self.now, self.now.grid.distance
        depots = [now.pieces[id] for id in reach]
        best: SupplyPoint | None = None

        def awkwardness(site: Space) -> int:
            return abs(distance(site, target) - 3) + 2 * max(0, 2 - self.survey.away(site))

        for depot in sorted(depots, key=lambda depot: distance(where(depot), target))[:_DEPOTS_TRIED]:
            sites = sorted(reach[depot.id], key=awkwardness)
            for site in (where(depot), *sites[:_SITES_TRIED]):
                if distance(site, target) > now.charts.supply.loc + 1:
                    continue
                served = frozenset(served_from(now, replace(depot, space=site), fringe=True).keys() & launches)
                if len(served) > (len(best.serves) if best else 0):
                    best = SupplyPoint(depot.id, site, served)
                if len(served) == len(launches):
                    return best
        return best
