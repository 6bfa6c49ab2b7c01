"""The sequence of play (SEQ-1 to SEQ-4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.prompts import Offer, Prompt, Reminder
from efsdesk.rules.efs import available_actions
from efsdesk.rules.efs.air.aircraft import Readiness
from efsdesk.rules.efs.air.missions import Interdiction
from efsdesk.rules.efs.announcements import Began, Ended, announce
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.combat.declaration import Declaration
from efsdesk.rules.efs.combat.desk import desk
from efsdesk.rules.efs.combat.reaction import Reaction
from efsdesk.rules.efs.combat.resolution import CombatPhase
from efsdesk.rules.efs.movement.phase import Movement
from efsdesk.rules.efs.movement.reach import make_move
from efsdesk.rules.efs.phases import PHASES
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.stacking import Overstacked, overstacked
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET
from efsdesk.rules.efs.turn.deployment import Deployment, unfit
from efsdesk.rules.efs.turn.engineering import Engineering
from efsdesk.rules.efs.turn.interphase import Interphase, note_objectives_held
from efsdesk.rules.efs.turn.reinforcements import Reinforcements, arrive
from efsdesk.rules.efs.turn.replacements import Replacements
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.efs.turn.supply_phase import SupplyPhase
from efsdesk.rules.efs.turn.surrender import Surrender
from efsdesk.rules.efs.turn.weather import WeatherPhase
from efsdesk.rules.hexwar.turn.sequence import SequenceOfPlay, Stage

HOLD = "hold"
"""The track that names the stage at which a scenario opens, which waits even if there is nothing to decide."""
_RULES_OF_KIND: dict[str, type[StageRules]] = {
    "set-up": Deployment,
    "weather": WeatherPhase,
    "supply": SupplyPhase,
    "replacements": Replacements,
    "reinforcement": Reinforcements,
    "readiness": Readiness,
    "interdiction": Interdiction,
    "movement": Movement,
    "motorized": Movement,
    "declaration": Declaration,
    "reaction": Reaction,
    "combat": CombatPhase,
    "engineering": Engineering,
    "surrender": Surrender,
    "interphase": Interphase,
}
_PLAYED_BY = {
    "set-up": (SOVIET, AXIS),
    "supply": SIDES,
    "replacements": SIDES,
    "reinforcement": SIDES,
    "interdiction": ("",),
    "interphase": (SOVIET,),
}
"""The side of each stage of a phase, where that is not just the phase's own side."""
_RULES = {
    Stage(phase.name, side, phase.title): _RULES_OF_KIND[phase.kind](phase.name, side)
    for phase in PHASES.values()
    for side in _PLAYED_BY.get(phase.kind, [phase.side])
}


def stages_of(phase: str) -> list[Stage]:
    return [stage for stage in _RULES if stage.phase == phase]


class EfsSequence(SequenceOfPlay[Situation]):
    """What all stages have in common: special units have their say, and stacks are cut to the limit."""

    preparation = stages_of("set-up")
    game_over_rules = ("VIC-5",)
    _turn = tuple(stage for stage in _RULES if stage.phase != "set-up")

    unfit_for_set_up = staticmethod(unfit)
    pick_up = staticmethod(available_actions.pick_up)
    offers = staticmethod(available_actions.offers)
    refusal = staticmethod(available_actions.refusal)
    move = staticmethod(make_move)
    arrive = staticmethod(arrive)
    desk = staticmethod(desk)

    def stages(self, now: Situation) -> Sequence[Stage]:
        return self._turn

    def set_up(self, play: Play, id: str, space: Space) -> None:
        enter(play, id, [space], "set-up")

    def begin_turn(self, play: Play) -> None:
        super().begin_turn(play)
        note_objectives_held(play)
        announce(play, Began("turn", ""))

    def waits(self, play: Play, stage: Stage, opening: bool) -> bool:
        held = play.now.word(HOLD) == stage.key
        if held:
            play.set(HOLD, None)
        return held

    def begin(self, play: Play, stage: Stage, opening: bool) -> None:
        _RULES[stage].begin(play)
        announce(play, Began(PHASES[stage.phase].kind, stage.side))

    def idle(self, now: Situation, stage: Stage) -> bool:
        return _RULES[stage].idle(now) and all(offer.refusal for offer in _special_offers(now, stage.side))

    def finished(self, now: Situation, stage: Stage) -> bool:
        return _RULES[stage].finished(now)

    def prompt(self, now: Situation, stage: Stage) -> Prompt:
        prompt = _RULES[stage].prompt(now)
        special = [reminder for special in specials(now) for reminder in special.reminders(now, stage.side)]
        return replace(
            prompt,
            offers=(*prompt.offers, *_special_offers(now, stage.side)),
            reminders=(*_overstacks(now, stage.side), *special, *prompt.reminders),
        )

    def blocked(self, now: Situation, stage: Stage) -> Refusal | None:
        return _RULES[stage].blocked(now)

    def warning(self, now: Situation, stage: Stage) -> str:
        overstacks = _overstacks(now, stage.side)
        return f"{overstacks[0].text}. Ending the phase eliminates the excess." if overstacks else ""

    def end(self, play: Play, stage: Stage) -> None:
        play.then(*(Overstacked(side=side) for side in SIDES))
        _RULES[stage].end(play)
        announce(play, Ended(PHASES[stage.phase].kind, stage.side))


def _special_offers(now: Situation, side: str) -> list[Offer]:
    return [offer for special in specials(now) for offer in special.phase_offers(now, side)]


@cached
def _overstacks(now: Situation, side: str) -> list[Reminder]:
    if now.free_play:
        return []
    limit = now.charts.stacking_limit
    return [
        Reminder(f"{now.board.title(space)} is overstacked: {points} of {limit} (STK-1)", space, "bad")
        for space, points in overstacked(now, side).items()
    ]
