"""The targets that were marked while moving come up one after another in the combat phase."""

from efsdesk.engine.steps import Step
from efsdesk.rules.europa.combat.attack import Plan
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar import plans


class NextPlanned(Step[Situation], frozen=True, kw_only=True, tag="next-planned"):
    side: str

    def run(self, draft: Play) -> None:
        now = draft.now
        planner = now.scenario.rules.planner(now, self.side)
        if planner is None or not planner.targets:
            return
        forecast = planner.forecasts()[0]
        draft.then(self)
        if forecast.attackers:
            draft.then(Plan(side=self.side, target=forecast.target, attackers=forecast.attackers))
        else:
            text = f"The planned attack on {now.board.title(forecast.target)} lapses: no unit is in place"
            draft.log(text, "EU-CBT-1", space=forecast.target)
        plans.UnmarkTarget(forecast.target).perform(draft)
