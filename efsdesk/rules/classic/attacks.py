"""Choosing an attack, its true chances, and the roll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Roll, Tick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.planning.foresight import suggested
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.show.combat_desk import Cell
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import Lazy, Worksheet, figure
from efsdesk.rules.classic import odds
from efsdesk.rules.classic.aftermath import Advance, inflict
from efsdesk.rules.classic.charts import dice_of
from efsdesk.rules.classic.results import result_of
from efsdesk.rules.classic.situation import UNSUPPLIED, Play, Situation
from efsdesk.rules.hexwar.combat.desk import record
from efsdesk.rules.hexwar.combat.fates import Fate, mean, played_out
from efsdesk.rules.hexwar.combat.front import attack_sites, in_contact
from efsdesk.rules.hexwar.combat.one_by_one import AttackInHand, Attacks, CallOff, OpenAttack, arrows
from efsdesk.rules.hexwar.terms import ATTACKED, FOUGHT
from efsdesk.rules.hexwar.words import few_named


def fate(now: Situation, force: Sequence[Piece], target: Space, faces: Sequence[str]) -> Fate:
    """If each side takes the losses and retreats that the referee suggests."""
    return mean((count, _played(now, ids_of(force), target, face)) for face, count in Counter(faces).items())


@cached
def _played(now: Situation, ids: tuple[str, ...], target: Space, face: str) -> Fate:
    force = now.on_map(ids)
    side, engaged = force[0].side, _engaged(now, force, target)
    begin = partial(inflict, side=side, engaged=ids_of(engaged), target=target, result=result_of(face))
    return played_out(now, begin, suggested, engaged, now.troops(target, now.foe(side)), [target])


def _engaged(now: Situation, force: Sequence[Piece], target: Space) -> list[Piece]:
    return [piece for piece in force if odds.in_contact(now, piece, target)]


class ClassicAttacks(Attacks[Situation]):
    rule = "CL-CBT-1"

    def decision(self, side: str, target: Space, attackers: tuple[str, ...]) -> "Attack":
        return Attack(side=side, target=target, attackers=attackers)

    def first_choice(self, now: Situation, side: str, target: Space) -> list[Piece]:
        return [piece for piece in odds.within_range(now, side, target) if not odds.cannot_attack(now, piece, target)]

    def targets(self, now: Situation, side: str) -> Sites:
        return _targets(now, side)

    def sheet(self, now: Situation, side: str, force: Sequence[Piece], target: Space) -> Worksheet:
        sheet = odds.reckon(now, side, force, target).sheet
        if sheet.refusal:
            return sheet
        return replace(sheet, outcomes=Lazy(lambda: fate(now, force, target, sheet.faces).outcomes))

    def cells(self, now: Situation, force: Sequence[Piece]) -> dict[str, Cell]:
        cells = {}
        if guns := [piece for piece in force if now.unit(piece).range > 1]:
            cells["Artillery"] = Cell(counted(len(guns), "unit"), detail=now.names(guns))
        if cut_off := [piece for piece in force if UNSUPPLIED in piece.marks]:
            cells["Supply"] = Cell(f"{len(cut_off)} cut off", "bad", f"Out of supply: {now.names(cut_off)} (CL-SUP-2)")
        return cells


ATTACKS = ClassicAttacks()


@cached
def _targets(now: Situation, side: str) -> Sites:
    def judge(space: Space) -> Target | Refusal:
        if refusal := odds.no_target(now, side, space):
            return refusal
        force = ATTACKS.first_choice(now, side, space)
        if not force:
            refusals = (odds.cannot_attack(now, piece, space) for piece in odds.within_range(now, side, space))
            return next(filter(None, refusals), refuse("No unit is next to it", "CL-CBT-1"))
        sheet = odds.reckon(now, side, force, space).sheet
        return sheet.refusal or Target(OpenAttack(space), sheet.odds, "attack")

    def tip(space: Space) -> Tip:
        force = ATTACKS.first_choice(now, side, space)
        named, sheet = few_named([now.name(piece) for piece in force]), ATTACKS.sheet(now, side, force, space)
        return Tip(f"Attack {now.board.title(space)}", (f"With {named}",), worksheet=sheet)

    shelled = {space for gun in odds.guns(now, side) for space in now.grid.within(where(gun), now.unit(gun).range)}
    return attack_sites(now, side, judge, tip, shelled & now.held(now.foe(side)))


def owed(now: Situation, side: str) -> list[Space]:
    """CL-CBT-7: the hexes that must still be attacked."""
    if not now.options.mandatory_combat:
        return []
    open_to_attack = sorted(in_contact(now, side).intersection(_targets(now, side).lit))
    return [space for space in open_to_attack if _engaged(now, ATTACKS.first_choice(now, side, space), space)]


class Attack(AttackInHand[Situation], frozen=True, kw_only=True, tag="attack"):
    def moot(self, position: Situation) -> bool:
        return odds.no_target(position, self.side, self.target) is not None

    def prompt(self, position: Situation) -> Prompt:
        now, force = position, self._force(position)
        sheet = ATTACKS.sheet(now, self.side, force, self.target)
        units = [
            Offer(
                now.name(piece),
                Tick(piece.id),
                refusal=odds.cannot_attack(now, piece, self.target),
                group="Attackers",
                checked=piece in force,
                piece=piece.id,
            )
            for piece in odds.within_range(now, self.side, self.target)
        ]
        roll = Offer("Roll", Roll(), refusal=sheet.refusal, role="main", die=dice_of(now.scenario).typed[-1])
        text = "Click a framed counter to add it or leave it out, then roll."
        back_out = Offer("Call it off", CallOff())
        # A player that knows no game takes the first open offer when it cannot go on.
        offers = (back_out, *units, roll) if sheet.refusal else (*units, back_out, roll)
        return Prompt(
            self.side, sheet.title, text, offers, worksheet=sheet, focus=self.target, overlay=arrows(force, self.target)
        )

    def answer(self, draft: Play, action: Action) -> None:
        force = self._force(draft.now)
        if isinstance(action, Tick):
            draft.then(self.toggled(force, action.piece))
        elif isinstance(action, Roll):
            _resolve(draft, force, self.target)

    def _force(self, now: Situation) -> list[Piece]:
        ours = (piece for piece in now.on_map(self.attackers) if piece.side == self.side)
        return [piece for piece in ours if not odds.cannot_attack(now, piece, self.target)]


def _resolve(play: Play, force: Sequence[Piece], target: Space) -> None:
    now, side = play.now, force[0].side
    sheet, engaged = odds.reckon(now, side, force, target).sheet, ids_of(_engaged(now, force, target))
    text = f"{sheet.title} by {now.names(force)}: {figure(sheet.attack)} to {figure(sheet.defense)}, {sheet.odds}"
    play.log(text, *sheet.rules, space=target)
    roll = _throw(play, target)
    result = result_of(sheet.faces[sheet.rolls.index(roll)])
    rolled = f"Roll {roll} {int(sheet.drm):+}" if sheet.drm else f"Roll {roll}"
    play.log(f"{rolled}: {result.code}. {result.meaning}", "CL-CBT-6", *result.rules, space=target, kind="roll")
    record(play, target, sheet.odds, f"{result.code}: {result.meaning}")
    play.mark(ids_of(force), FOUGHT)
    play.paint(ATTACKED, {target: 1})
    if now.options.advance:
        play.then(Advance(side=side, target=target, pieces=engaged))
    inflict(play, side, engaged, target, result)


def _throw(play: Play, target: Space) -> int:
    """A player who throws his own dice types their total."""
    dice = dice_of(play.scenario)
    if dice.number == 1 or play.state.own_rolls:
        return dice.total(play.roll(dice.typed[-1], "combat", target))
    return sum(play.roll(len(dice.faces), "combat", target) for _ in range(dice.number))
