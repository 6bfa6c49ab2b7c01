"""Choosing an attack, its true chances, and the roll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Roll, Tick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.planning.foresight import Trial, suggested
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.show.combat_desk import Cell
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Lazy, Worksheet
from efsdesk.rules.classic import odds
from efsdesk.rules.classic.aftermath import Advance, inflict
from efsdesk.rules.classic.charts import dice_of
from efsdesk.rules.classic.results import result_of
from efsdesk.rules.classic.situation import UNSUPPLIED, Play, Situation
from efsdesk.rules.hexwar.combat.attacks import AttackInHand, Attacks, commit, report, targets
from efsdesk.rules.hexwar.combat.front import in_contact
from efsdesk.rules.hexwar.combat.prospects import Prospects, mean, played_out


def prospects(now: Situation, force: Sequence[Piece], target: Space, faces: Sequence[str]) -> Prospects:
    """If each side takes the losses and retreats that the referee suggests."""
    return mean((count, _played(now, ids_of(force), target, face)) for face, count in Counter(faces).items())


@cached
def _played(now: Situation, ids: tuple[str, ...], target: Space, face: str) -> Prospects:
    force = now.on_map(ids)
    side, engaged = force[0].side, _engaged(now, force, target)
    begin = partial(inflict, side=side, engaged=ids_of(engaged), target=target, result=result_of(face))
    return played_out(Trial.of(now), begin, suggested, engaged, now.troops(target, now.foe(side)), [target])


def _engaged(now: Situation, force: Sequence[Piece], target: Space) -> list[Piece]:
    return [piece for piece in force if odds.in_contact(now, piece, target)]


class Attack(AttackInHand[Situation], frozen=True, kw_only=True, tag="attack"):
    def prompt(self, position: Situation) -> Prompt:
        sheet = ATTACKS.sheet(position, self.side, self.force(position), self.target)
        roll = Offer("Roll", Roll(), refusal=sheet.refusal, role="main", die=dice_of(position.scenario).typed[-1])
        return self.choosing(position, sheet, roll)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Tick):
            draft.then(self.toggled(draft.now, action.piece))
        elif isinstance(action, Roll):
            _resolve(draft, self.force(draft.now), self.target)


class ClassicAttacks(Attacks[Situation]):
    rule = "CL-CBT-1"
    decision = Attack

    no_target = staticmethod(odds.no_target)
    cannot_attack = staticmethod(odds.cannot_attack)
    within_range = staticmethod(odds.within_range)

    def distant_targets(self, now: Situation, side: str) -> set[Space]:
        shelled = {space for gun in odds.guns(now, side) for space in now.grid.within(where(gun), now.unit(gun).range)}
        return shelled & now.held(now.foe(side))

    def sheet(self, now: Situation, side: str, force: Sequence[Piece], target: Space) -> Worksheet:
        sheet = odds.reckon(now, side, force, target).sheet
        if sheet.refusal:
            return sheet
        return replace(sheet, outcomes=Lazy(lambda: prospects(now, force, target, sheet.faces).outcomes))

    def cells(self, now: Situation, force: Sequence[Piece]) -> dict[str, Cell]:
        cells = {}
        if guns := [piece for piece in force if now.unit(piece).range > 1]:
            cells["Artillery"] = Cell(counted(len(guns), "unit"), detail=now.names(guns))
        if cut_off := [piece for piece in force if UNSUPPLIED in piece.marks]:
            cells["Supply"] = Cell(f"{len(cut_off)} cut off", "bad", f"Out of supply: {now.names(cut_off)} (CL-SUP-2)")
        return cells


ATTACKS = ClassicAttacks()


def owed(now: Situation, side: str) -> list[Space]:
    """CL-CBT-7: the hexes that must still be attacked."""
    if not now.options.mandatory_combat:
        return []
    open_to_attack = sorted(in_contact(now, side).intersection(targets(now, side).lit))
    return [space for space in open_to_attack if _engaged(now, ATTACKS.first_choice(now, side, space), space)]


def _resolve(play: Play, force: Sequence[Piece], target: Space) -> None:
    now, side = play.now, force[0].side
    sheet, engaged = odds.reckon(now, side, force, target).sheet, ids_of(_engaged(now, force, target))
    commit(play, force, target, sheet)
    roll = _throw(play, target)
    face = sheet.faces[sheet.rolls.index(roll)]
    result = result_of(face)
    report(play, target, sheet, roll, face, "CL-CBT-6", *result.rules)
    if now.options.advance:
        play.then(Advance(side=side, target=target, pieces=engaged))
    inflict(play, side, engaged, target, result)


def _throw(play: Play, target: Space) -> int:
    """A player who throws his own dice types their total."""
    dice = dice_of(play.scenario)
    if dice.number == 1 or play.state.own_rolls:
        return dice.total(play.roll(dice.typed[-1], "combat", target))
    return sum(play.roll(len(dice.faces), "combat", target) for _ in range(dice.number))
