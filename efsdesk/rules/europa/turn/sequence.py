"""The sequence of play (EU-SEQ-1 to EU-SEQ-5), as steps."""

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.steps import Decision, Step, pending_prompt
from efsdesk.rules.europa import available_actions, control, resources, stacking, supply, terms, victory
from efsdesk.rules.europa.engineers import construction, crews, labor, ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.supply_cuts import what_cuts
from efsdesk.rules.europa.terms import EXPLOITATION, INITIAL, MOVEMENT, PHASES, SIDES, foe
from efsdesk.rules.europa.turn import calendar, phase_guide, reinforcements
from efsdesk.rules.europa.turn.overstacking import Thin


class NewTurn(Step, frozen=True, kw_only=True, tag="new-turn"):
    """A scenario's first turn may open at a later `phase`, as far as the point where its player acts."""

    phase: str = ""

    def run(self, draft: Play) -> None:
        now = draft.now
        draft.log(f"Turn {draft.state.turn}: {calendar.turn_name(now, draft.state.turn)}", "EU-GEN-1", kind="phase")
        calendar.determine_weather(draft)
        if self.phase:
            side, _, phase = self.phase.partition("-")
            draft.then(Begin(side=side, phase=phase, opening=True))
        else:
            draft.then(Begin(side=now.setup.first_player, phase=INITIAL))


class Begin(Step, frozen=True, kw_only=True, tag="begin"):
    side: str
    phase: str
    opening: bool = False

    def __post_init__(self) -> None:
        if self.side not in SIDES or self.phase not in PHASES:
            raise ValueError(f"there is no phase {self.side}-{self.phase}")

    def run(self, draft: Play) -> None:
        draft.change(phase=f"{self.side}-{self.phase}")
        draft.log(phase_guide.title(draft.now), kind="phase")
        # Scripts ask about the first movement phase of a scenario, so that one waits too.
        first = draft.state.turn == draft.now.setup.start.turn and self.side == draft.now.setup.first_player
        draft.then(Act(side=self.side, fresh=not (self.opening or (first and self.phase == MOVEMENT))))
        if self.phase == INITIAL and not self.opening:
            _initial_phase(draft, self.side)
        elif self.phase == MOVEMENT:
            construction.finish_quick_work(draft, self.side)
        ports.note_garrisons(draft)


def _initial_phase(play: Play, side: str) -> None:
    """EU-SEQ-3."""
    play.put(*(replace(piece, trail=()) for piece in play.now.placed(side)))
    supply.check(play, what_cuts)
    for piece, fatal in list(supply.starving(play.now, side)):
        roll = play.roll(6, "isolation", piece.id)
        fate = "is removed" if roll <= fatal else "holds out"
        text = f"Isolated, {play.now.name(piece)} rolls {roll} and {fate}"
        play.log(text, "EU-SUP-6", space=piece.space, kind="roll")
        if roll <= fatal:
            control.to_box(play, piece.id)
    construction.advance(play, side)
    reinforcements.release(play, side)
    resources.deliver(play, side)


class Act(Decision, frozen=True, kw_only=True, tag="act"):
    """A side acts freely in a phase. While `fresh`, the phase passes by itself if there is nothing to decide."""

    fresh: bool = False

    def automatic(self, position: Situation) -> Action | None:
        return EndPhase() if self.fresh and phase_guide.idle(position) else None

    def prompt(self, position: Situation) -> Prompt:
        return phase_guide.prompt(
            position, Offer("End phase", EndPhase(), warning=phase_guide.warning(position), role="main")
        )

    def refusal(self, position: Situation, action: Action) -> Refusal | None:
        if isinstance(action, EndPhase):
            return None
        return available_actions.refusal(position, action, lambda: pending_prompt(position))

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, EndPhase):
            draft.then(Thin(side=self.side), Next())
        else:
            draft.then(replace(self, fresh=False))
            available_actions.perform(draft, action)


class Next(Step, frozen=True, kw_only=True, tag="next"):
    """Close the phase and go on to the one after."""

    def run(self, draft: Play) -> None:
        now, side = draft.now, draft.now.player
        if draft.lines and draft.lines[-1].text == phase_guide.title(now):
            draft.lines[-1] = replace(draft.lines[-1], text=f"{phase_guide.title(now)}: nothing to decide")
        for piece in labor.unpaid(now, side) if now.phase == MOVEMENT else ():
            crews.down_tools(draft, piece.id)
        for owner in SIDES:
            crowds = stacking.overstacked(now, owner)
            draft.unmark((piece.id for piece in now.placed(owner) if piece.space not in crowds), terms.EXCESS)
        control.gain_by_zoc(draft)
        draft.forget(terms.PHASE)
        if now.phase != EXPLOITATION:
            draft.then(Begin(side=side, phase=PHASES[PHASES.index(now.phase) + 1]))
            return
        draft.forget(terms.TURN)
        if side == now.setup.first_player:
            draft.then(Begin(side=foe(side), phase=INITIAL))
        elif draft.state.turn >= now.setup.turns:
            draft.log(f"The game is over. {victory.outcome(draft.now).headline}", "EU-SEQ-5", kind="phase")
        else:
            draft.change(turn=draft.state.turn + 1)
            draft.then(NewTurn())
