"""The sequence of play (CL-SEQ-1 to CL-SEQ-3)."""

from collections.abc import Iterator, Sequence

from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Prompt, Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.classic import attacks, movement, supply
from efsdesk.rules.classic.sides import COMBAT, MOBILE_MOVEMENT, MOVEMENT
from efsdesk.rules.classic.situation import UNSUPPLIED, Play, Situation
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.combat.attacks import targets
from efsdesk.rules.hexwar.combat.one_by_one import FightingOneByOne
from efsdesk.rules.hexwar.movement.moves import move_refusal, wipe_trails
from efsdesk.rules.hexwar.terms import ARRIVING
from efsdesk.rules.hexwar.turn import arrivals
from efsdesk.rules.hexwar.turn.sequence import Stage


class ClassicSequence(FightingOneByOne[Situation]):
    game_over_rules = ("CL-SEQ-3",)
    attacks = attacks.ATTACKS

    pick_up = staticmethod(movement.pick_up)
    move = staticmethod(movement.make_move)
    arrive = staticmethod(movement.arrive)

    def stages(self, now: Situation) -> Sequence[Stage]:
        return now.lineup.stages

    def waits(self, play: Play, stage: Stage, opening: bool) -> bool:
        """A game always stops at its first phase, which is the one that scripts ask about."""
        return opening or (play.state.turn == play.now.setup.start.turn and stage == self.stages(play.now)[0])

    def begin(self, play: Play, stage: Stage, opening: bool) -> None:
        if play.now.phase_kind == COMBAT:
            self.take_up_planned(play, stage.side)
            return
        wipe_trails(play, stage.side)
        arrivals.release(play, stage.side, "CL-REI-1")
        supply.check(play, stage.side)

    def idle(self, now: Situation, stage: Stage) -> bool:
        if now.phase_kind == COMBAT:
            return not targets(now, stage.side).lit
        # Attacks are planned while moving, so a side that is only locked in place still gets its phase.
        mobile = stage.phase.endswith(MOBILE_MOVEMENT)
        return not _waiting(now, stage.side) and (mobile or not now.placed(stage.side))

    def prompt(self, now: Situation, stage: Stage) -> Prompt:
        side, reminders = stage.side, tuple(_reminders(now, stage.side))
        if now.phase_kind == COMBAT:
            text = "Click a ringed enemy hex to attack it, or end the phase."
            return Prompt(side, stage.title, text, targets=targets(now, side), reminders=reminders)
        who = "mobile units" if stage.phase.endswith(MOBILE_MOVEMENT) else "units"
        text = f"Drag {who} to move them."
        if _placeable(now, side):
            text = f"Drag reinforcements from the panel to the map. {text}"
        return Prompt(side, stage.title, text, reminders=reminders, waiting=ids_of(_waiting(now, side)))

    def refusal(self, now: Situation, action: Action) -> Refusal | None:
        if isinstance(action, Move):
            return move_refusal(now, action, [""], movement.reach)
        return super().refusal(now, action)

    def blocked(self, now: Situation, stage: Stage) -> Refusal | None:
        owed = attacks.owed(now, stage.side) if now.phase_kind == COMBAT else []
        return refuse(f"{now.board.title(owed[0])} must be attacked", "CL-CBT-7") if owed else None


def _placeable(now: Situation, side: str) -> list[Piece]:
    return arrivals.placeable(now.boxed(ARRIVING, side), lambda piece: movement.pick_up(now, [piece]))


def _waiting(now: Situation, side: str) -> list[Piece]:
    return [*_placeable(now, side), *_able(now, side).pieces]


@per_piece
def _able(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and not movement.immobile(now, piece)


def _reminders(now: Situation, side: str) -> Iterator[Reminder]:
    if now.phase_kind == MOVEMENT and (due := now.boxed(ARRIVING, side)):
        if waiting := _placeable(now, side):
            yield Reminder(f"{counted(len(waiting), 'reinforcement')} to place")
        else:
            yield Reminder(f"No entry hex is open to {now.names(due)}: each is full, or the enemy's (CL-REI-1)")
    if now.phase_kind == COMBAT:
        for space in attacks.owed(now, side):
            yield Reminder(f"{now.board.title(space)} must be attacked (CL-CBT-7)", space, "bad")
    if now.options.supply and (cut_off := [piece for piece in now.placed(side) if UNSUPPLIED in piece.marks]):
        yield Reminder(f"{counted(len(cut_off), 'unit')} out of supply (CL-SUP-2)", cut_off[0].space)
