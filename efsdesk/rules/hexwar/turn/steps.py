"""The phase loop. Every turn of every hex game begins in `NewTurn`, every stage in `Begin`, and both end in `Next`."""

from typing import Any

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.scoring.ending import ended
from efsdesk.engine.steps import PhaseAction, Step
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.plans import PLAN
from efsdesk.rules.hexwar.position import ActingFreely, HexPosition
from efsdesk.rules.hexwar.terms import PHASE, TURN
from efsdesk.rules.hexwar.turn.arrivals import Arrive
from efsdesk.rules.hexwar.turn.deployment import SettingUp
from efsdesk.rules.hexwar.turn.hints import hints
from efsdesk.rules.hexwar.turn.sequence import Stage, sequence_of
from efsdesk.rules.hexwar.victory import exits
from efsdesk.rules.hexwar.victory.review import review


class ForceEnd(Action, frozen=True):
    """End the phase although a rule forbids it."""


class NewTurn(Step[HexPosition], frozen=True, kw_only=True, tag="new-turn"):
    """A scenario's first turn may open at a later `phase`."""

    phase: str = ""

    def run(self, draft: Draft[HexPosition]) -> None:
        sequence = sequence_of(draft.now)
        sequence.begin_turn(draft)
        first = stage_of(draft.now, self.phase) if self.phase else sequence.stages(draft.now)[0]
        draft.then(Begin(key=first.key, opening=bool(self.phase)))


class Begin(Step[HexPosition], frozen=True, kw_only=True, tag="begin"):
    """Begin the stage `key`. Europa's format 1 names it by `side` and `phase` instead."""

    key: str = ""
    opening: bool = False
    side: str = ""
    phase: str = ""

    def run(self, draft: Draft[HexPosition]) -> None:
        now = draft.now
        sequence, stage = sequence_of(now), stage_of(now, self.key or f"{self.side}-{self.phase}")
        if stage == stage_of(now, stage.phase) and stage not in sequence.preparation:
            draft.log(stage.title, kind="phase")
        draft.change(phase=stage.phase)
        waits = sequence.waits(draft, stage, self.opening)
        draft.then(Act(side=stage.side or now.sides[0], stage=stage.key, fresh=not waits))
        sequence.begin(draft, stage, self.opening)
        review(draft)


class Act(ActingFreely, frozen=True, kw_only=True, tag="act"):
    """A side acts freely in a stage. While `fresh`, the stage passes by itself if there is nothing to decide."""

    stage: str = ""
    fresh: bool = False

    def automatic(self, position: HexPosition) -> Action | None:
        sequence, stage = sequence_of(position), stage_of(position, self.stage)
        passes = not stage.side or sequence.finished(position, stage) or (self.fresh and sequence.idle(position, stage))
        return EndPhase() if passes else None

    def prompt(self, position: HexPosition) -> Prompt:
        sequence, stage = sequence_of(position), stage_of(position, self.stage)
        prompt, blocked = sequence.prompt(position, stage), self._blocked(position)
        ending = []
        if not any(offer.role == "main" for offer in prompt.offers):
            warning = sequence.warning(position, stage)
            ending.append(Offer("End phase", EndPhase(), refusal=blocked, warning=warning, role="main"))
        if blocked or not ending:
            ending.append(Offer("End the phase anyway", ForceEnd(), role="override"))
        return replace(prompt, offers=(*prompt.offers, *ending), hints=hints(position))

    def refusal(self, position: HexPosition, action: Action) -> Refusal | None:
        if isinstance(action, ForceEnd):
            return None
        if isinstance(action, EndPhase):
            return self._blocked(position)
        if isinstance(action, exits.Exit):
            return exits.refusal(position, action)
        return sequence_of(position).refusal(position, action)

    def answer(self, draft: Draft[HexPosition], action: Action) -> None:
        now = draft.seen
        if not isinstance(action, EndPhase | ForceEnd):
            draft.then(replace(self, fresh=False))
            _perform(draft, exits.set_out(draft, action) if isinstance(action, exits.Exit) else action)
            return
        if isinstance(action, ForceEnd):
            draft.log("Override: the phase is ended as it stands", kind="override")
        draft.then(Next(key=self.stage))
        sequence_of(now).end(draft, stage_of(draft.now, self.stage))

    def _blocked(self, now: HexPosition) -> Refusal | None:
        return None if now.free_play else sequence_of(now).blocked(now, stage_of(now, self.stage))


def _perform(draft: Draft[HexPosition], action: Action | None) -> None:
    if isinstance(action, Move):
        sequence_of(draft.now).move(draft, action)
    elif isinstance(action, Arrive):
        sequence_of(draft.now).arrive(draft, action)
    elif isinstance(action, PhaseAction):
        action.perform(draft)


class Next(Step[HexPosition], frozen=True, kw_only=True, tag="next"):
    """Close the stage `key`, and go on to the next stage, the next turn or the end of the game."""

    key: str = ""

    def run(self, draft: Draft[HexPosition]) -> None:
        now = draft.now
        sequence, stage = sequence_of(now), stage_of(now, self.key)
        preparing = stage in sequence.preparation
        stages = sequence.preparation if preparing else sequence.stages(now)
        later = stages[stages.index(stage) + 1 :]
        phase_ends = not later or later[0].phase != stage.phase
        if phase_ends and draft.lines and draft.lines[-1].text == stage.title:
            draft.lines[-1] = replace(draft.lines[-1], text=f"{stage.title}: nothing to decide")
        sequence.close(draft, stage)
        draft.forget(PHASE)
        if _is_combat(stage):
            draft.forget(PLAN)
        review(draft, end_of_turn=not later and not preparing)
        if ended(draft.state):
            return
        if later:
            draft.then(Begin(key=later[0].key))
        elif preparing:
            draft.then(NewTurn(phase=now.setup.start.phase or ""))
        elif draft.state.turn >= now.setup.turns:
            headline = draft.scenario.rules.outcome(draft.now).headline
            draft.log(f"The game is over. {headline}", *sequence.game_over_rules, kind="phase")
        else:
            draft.forget(TURN)
            draft.change(turn=draft.state.turn + 1)
            draft.then(NewTurn())


STEPS: tuple[type[Step[Any]], ...] = (NewTurn, Begin, Act, Next, exits.LeaveMap, SettingUp)


def stage_of(now: HexPosition, name: str = "") -> Stage:
    """The stage with this key, or the first of the phase with this name: by default, of the present phase."""
    sequence, name = sequence_of(now), name or now.state.phase
    for stage in (*sequence.stages(now), *sequence.preparation):
        if name.startswith(stage.phase) and name in (stage.phase, stage.key):
            return stage
    raise ValueError(f"there is no stage {name}")


def moving_to_attack(now: HexPosition, side: str) -> bool:
    """Whether this side is moving, with its combat phase still to come in this turn."""
    if not now.acting(side, "movement", "motorized"):
        return False
    stages = sequence_of(now).stages(now)
    return any(_is_combat(stage) and stage.side == side for stage in stages[stages.index(stage_of(now)) :])


def _is_combat(stage: Stage) -> bool:
    return stage.phase.endswith("-combat")
