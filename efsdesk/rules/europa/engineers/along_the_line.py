"""Railroad engineers who regauge as they move (EUR-2, EUR-3)."""

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.rules.europa import railways
from efsdesk.rules.europa.engineers import crews, labor, regauging
from efsdesk.rules.europa.movement.step_costs import Cost
from efsdesk.rules.europa.movement.ways import AlongTrack


class Regauging(AlongTrack):
    """Along the line on foot, changing the gauge of each hex on the way. Entering a hex makes it friendly."""

    noun = "Regauging"
    rules = ("EUR-2",)

    def refusal(self) -> Refusal | None:
        now, piece = self.now, self.piece
        if refusal := regauging.unfit(now, piece) or labor.out_of_hours(now, piece):
            return refusal
        if self.party[2:]:
            return crews.THIRD_BUILDER
        if not railways.has_track(now, where(piece)):
            return refuse("There is no track here", "EUR-2")
        return None if now.owner(where(piece)) == self.side else refuse(crews.NOT_OWNED, "EUR-2")

    def outset(self) -> Cost:
        return self.work_in(where(self.piece))

    def off_course(self, space: Space) -> Refusal:
        return refuse("Regauging follows the track", "EUR-2")

    def step(self, a: Space, b: Space) -> Cost | Refusal:
        walked = super().step(a, b)
        return walked if isinstance(walked, Refusal) else walked.plus(self.work_in(b))

    def work_in(self, space: Space) -> Cost:
        if not regauging.foreign(self.now, self.side, space):
            return Cost()
        ticks = regauging.cost(self.now, space)
        return Cost(ticks // 2, ("EUR-3", "EU-CON-6")) if crews.is_quick(self.now, self.party) else Cost(ticks)
