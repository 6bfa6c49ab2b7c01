"""The sequence of play (SEQ-1 to SEQ-4), as steps."""

import dataclasses

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.prompts import Offer, Prompt, Reminder
from efsdesk.engine.steps import Decision, Step, pending_prompt
from efsdesk.rules.efs import available_actions, victory
from efsdesk.rules.efs.air.aircraft import Readiness
from efsdesk.rules.efs.air.missions import Interdiction
from efsdesk.rules.efs.combat.declaration import Declaration
from efsdesk.rules.efs.combat.reaction import Reaction
from efsdesk.rules.efs.combat.resolution import CombatPhase
from efsdesk.rules.efs.events import Began, Ended, announce
from efsdesk.rules.efs.movement.phase import Movement
from efsdesk.rules.efs.phases import PHASES
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.stacking import Thin, overstacked
from efsdesk.rules.efs.terms import AXIS, PHASE, SIDES, SOVIET, TURN
from efsdesk.rules.efs.turn.deployment import Deployment
from efsdesk.rules.efs.turn.engineering import Engineering
from efsdesk.rules.efs.turn.interphase import Interphase, note_objectives_held
from efsdesk.rules.efs.turn.reinforcements import Reinforcements
from efsdesk.rules.efs.turn.replacements import Replacements
from efsdesk.rules.efs.turn.stage import Stage
from efsdesk.rules.efs.turn.supply_phase import SupplyPhase
from efsdesk.rules.efs.turn.surrender import Surrender
from efsdesk.rules.efs.turn.weather import WeatherPhase
from efsdesk.rules.hexwar.hints import hints

HOLD = "hold"
"""The track that names the stage at which a scenario opens, which waits even if there is nothing to decide."""
_KINDS: dict[str, tuple[type[Stage], tuple[str, ...] | None]] = {
    "set-up": (Deployment, (SOVIET, AXIS)),
    "weather": (WeatherPhase, ("",)),
    "supply": (SupplyPhase, SIDES),
    "replacements": (Replacements, SIDES),
    "reinforcement": (Reinforcements, SIDES),
    "readiness": (Readiness, ("",)),
    "interdiction": (Interdiction, ("",)),
    "movement": (Movement, None),
    "motorized": (Movement, None),
    "declaration": (Declaration, None),
    "reaction": (Reaction, None),
    "combat": (CombatPhase, None),
    "engineering": (Engineering, None),
    "surrender": (Surrender, ("",)),
    "interphase": (Interphase, (SOVIET,)),
}
_ORDER = [
    _KINDS[phase.kind][0](phase.name, side)
    for phase in PHASES.values()
    for side in _KINDS[phase.kind][1] or (phase.side,)
]
STAGES = {stage.key: stage for stage in _ORDER}


def stages_of(phase: str) -> list[Stage]:
    return [stage for stage in _ORDER if stage.phase == phase]


class Begin(Step, frozen=True, kw_only=True, tag="begin"):
    key: str

    def run(self, draft: Play) -> None:
        stage, phase = STAGES[self.key], PHASES[STAGES[self.key].phase]
        if draft.state.phase != phase.name and phase.kind != "set-up":
            draft.log(phase.title, kind="phase")
        draft.change(phase=phase.name)
        held = draft.now.word(HOLD) == self.key
        if held:
            draft.set(HOLD, None)
        draft.then(Act(side=stage.side or AXIS, stage=self.key, fresh=not held))
        stage.begin(draft)
        announce(draft, Began(phase.kind, stage.side))


class ForceEnd(Action, frozen=True):
    """End the phase although a rule forbids it."""


class Pass(Action, frozen=True):
    """Skip a phase in which there is nothing to do."""


class Act(Decision, frozen=True, kw_only=True, tag="act"):
    """A side acts freely in a phase. While `fresh`, the phase passes by itself if there is nothing to decide."""

    stage: str
    fresh: bool = False

    def __post_init__(self) -> None:
        if self.stage not in STAGES:
            raise ValueError(f"there is no stage {self.stage}")

    def automatic(self, position: Situation) -> Action | None:
        stage = STAGES[self.stage]
        if not stage.side or stage.finished(position):
            return Pass()
        offered = self.fresh and stage.idle(position) and any(o.refusal is None for o in self._special_offers(position))
        return Pass() if self.fresh and not offered and stage.idle(position) else None

    def prompt(self, position: Situation) -> Prompt:
        now, stage = position, STAGES[self.stage]
        prompt, blocked = stage.prompt(now), None if now.free_play else stage.blocked(now)
        crowds = {} if now.free_play else overstacked(now, self.side)
        crowded = [
            Reminder(
                f"{now.board.title(space)} is overstacked: {points} of {now.charts.stacking_limit} (STK-1)",
                space,
                "bad",
            )
            for space, points in crowds.items()
        ]
        warning = f"{crowded[0].text}. Ending the phase eliminates the excess." if crowded else ""
        ending = [Offer("End phase", EndPhase(), refusal=blocked, warning=warning, role="main")]
        if any(offer.role == "main" for offer in prompt.offers):
            ending = []
        if blocked or not ending:
            ending.append(Offer("End the phase anyway", ForceEnd(), role="override"))
        special = [reminder for special in now.specials for reminder in special.reminders(now, self.side)]
        return dataclasses.replace(
            prompt,
            offers=(*prompt.offers, *self._special_offers(now), *ending),
            reminders=(*crowded, *special, *prompt.reminders),
            hints=hints(now, now.setup.hints),
        )

    def refusal(self, position: Situation, action: Action) -> Refusal | None:
        if isinstance(action, ForceEnd):
            return None
        if isinstance(action, EndPhase):
            return None if position.free_play else STAGES[self.stage].blocked(position)
        return available_actions.refusal(position, action, lambda: pending_prompt(position))

    def answer(self, draft: Play, action: Action) -> None:
        if not isinstance(action, EndPhase | ForceEnd | Pass):
            draft.then(replace(self, fresh=False))
            available_actions.perform(draft, action)
            return
        stage = STAGES[self.stage]
        if isinstance(action, ForceEnd):
            draft.log("Override: the phase is ended as it stands", kind="override")
        draft.then(*(Thin(side=side) for side in SIDES), Next(key=self.stage))
        stage.end(draft)
        announce(draft, Ended(PHASES[stage.phase].kind, stage.side))

    def _special_offers(self, now: Situation) -> list[Offer]:
        return [offer for special in now.specials for offer in special.phase_offers(now, self.side)]


class Next(Step, frozen=True, kw_only=True, tag="next"):
    """Go on from the stage `key`."""

    key: str

    def run(self, draft: Play) -> None:
        draft.forget(PHASE)
        now, stage = draft.now, STAGES[self.key]
        if stage is stages_of(stage.phase)[-1] and draft.lines and draft.lines[-1].text == now.phase.title:
            draft.lines[-1] = replace(draft.lines[-1], text=f"{now.phase.title}: nothing to decide")
        if stage is stages_of("set-up")[-1]:
            begin_turn(draft, now.setup.start.phase or "weather")
        elif stage is not _ORDER[-1]:
            draft.then(Begin(key=_ORDER[_ORDER.index(stage) + 1].key))
        elif draft.state.turn >= now.setup.turns:
            draft.log(f"The game is over. {victory.outcome(now).headline}", "VIC-5", kind="phase")
        else:
            draft.forget(TURN)
            draft.change(turn=draft.state.turn + 1)
            begin_turn(draft, "weather")


def begin_turn(play: Play, phase: str) -> None:
    play.log(f"Turn {play.state.turn}", kind="phase")
    note_objectives_held(play)
    announce(play, Began("turn", ""))
    play.then(Begin(key=stages_of(phase)[0].key))
