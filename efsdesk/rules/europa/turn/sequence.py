"""The sequence of play (EU-SEQ-1 to EU-SEQ-5)."""

from collections.abc import Sequence

from efsdesk.engine.state import Piece
from efsdesk.rules.europa import available_actions, control, resources, stacking, supply, terms
from efsdesk.rules.europa.combat.attack import EuropaAttacks
from efsdesk.rules.europa.engineers import construction, crews, labor, ports
from efsdesk.rules.europa.movement.reach import make_move
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.supply_cuts import what_cuts
from efsdesk.rules.europa.terms import COMBAT, EXPLOITATION, INITIAL, MOVEMENT, PHASES, SIDES, foe
from efsdesk.rules.europa.turn import calendar, phase_guide
from efsdesk.rules.hexwar.combat.one_by_one import FightingOneByOne
from efsdesk.rules.hexwar.movement.moves import wipe_trails
from efsdesk.rules.hexwar.stacking import ExcessDecision, Overstack
from efsdesk.rules.hexwar.turn import arrivals
from efsdesk.rules.hexwar.turn.sequence import Stage, player_turns

_TURNS = {first: player_turns((first, foe(first)), PHASES) for first in SIDES}


class EuropaSequence(FightingOneByOne[Situation]):
    game_over_rules = ("EU-SEQ-5",)
    attacks = EuropaAttacks()

    idle = staticmethod(phase_guide.idle)
    prompt = staticmethod(phase_guide.prompt)
    warning = staticmethod(phase_guide.warning)
    pick_up = staticmethod(available_actions.pick_up)
    offers = staticmethod(available_actions.offers)
    refusal = staticmethod(available_actions.refusal)
    move = staticmethod(make_move)
    arrive = staticmethod(available_actions.arrive)

    def stages(self, now: Situation) -> Sequence[Stage]:
        return _TURNS[now.setup.first_player]

    def end_set_up(self, play: Play, side: str) -> None:
        control.claim_starting_hexes(play)

    def begin_turn(self, play: Play) -> None:
        turn = play.state.turn
        play.log(f"Turn {turn}: {calendar.turn_name(play.now, turn)}", "EU-GEN-1", kind="phase")
        calendar.determine_weather(play)

    def waits(self, play: Play, stage: Stage, opening: bool) -> bool:
        """Scripts ask about the first movement phase of a scenario, so that one waits too."""
        now = play.now
        first = play.state.turn == now.setup.start.turn and stage.side == now.setup.first_player
        return opening or (first and now.phase == MOVEMENT)

    def begin(self, play: Play, stage: Stage, opening: bool) -> None:
        """A scenario that opens in an initial phase does so at the point where its player acts."""
        if play.now.phase == INITIAL and not opening:
            _initial_phase(play, stage.side)
        elif play.now.phase == MOVEMENT:
            construction.finish_quick_work(play, stage.side)
        elif play.now.phase == COMBAT:
            self.take_up_planned(play, stage.side)
        ports.note_garrisons(play)

    def end(self, play: Play, stage: Stage) -> None:
        play.then(Overstacked(side=stage.side))

    def close(self, play: Play, stage: Stage) -> None:
        now = play.now
        if now.phase == MOVEMENT:
            for piece in labor.unpaid(now, stage.side):
                crews.down_tools(play, piece.id)
        for side in SIDES:
            overstacked = stacking.overstacked(now, side)
            play.unmark((piece.id for piece in now.placed(side) if piece.space not in overstacked), terms.EXCESS)
        control.gain_by_zoc(play)
        if now.phase == EXPLOITATION:
            play.forget(terms.TURN)


def _initial_phase(play: Play, side: str) -> None:
    """EU-SEQ-3."""
    wipe_trails(play, side)
    supply.check(play, what_cuts)
    for piece, fatal in list(supply.starving(play.now, side)):
        roll = play.roll(6, "isolation", piece.id)
        fate = "is removed" if roll <= fatal else "holds out"
        text = f"Isolated, {play.now.name(piece)} rolls {roll} and {fate}"
        play.log(text, "EU-SUP-6", space=piece.space, kind="roll")
        if roll <= fatal:
            control.to_box(play, piece.id)
    construction.advance(play, side)
    arrivals.release(play, side, "EU-SEQ-3")
    resources.deliver(play, side)


class Overstacked(ExcessDecision[Situation], frozen=True, kw_only=True, tag="thin"):
    """A stack that is still over the limit when movement ends loses units (EU-STK-2, EU-STK-3)."""

    def overstack(self, now: Situation) -> Overstack | None:
        if not (hexes := stacking.crowded(now, self.side)):
            return None
        stack = stacking.weakest_first(now, hexes[0], self.side, spare_excess=now.phase == terms.EXPLOITATION)
        doomed = [piece for piece in stack if terms.EXCESS in piece.marks] or stack
        return Overstack(hexes[0], stacking.described(now, hexes[0]), "EU-STK-2", [(piece, "") for piece in doomed])

    def eliminate(self, draft: Play, piece: Piece) -> None:
        draft.log(f"{draft.now.name(piece)} is overstacked and eliminated", "EU-STK-2", "EU-STK-3", space=piece.space)
        control.to_box(draft, piece.id)
