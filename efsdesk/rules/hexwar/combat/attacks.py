"""An attack that is chosen and rolled before the next: its target, its units, the roll and the advance."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, Self, cast

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, first_of, refuse
from efsdesk.engine.answers import Tick
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Line, Overlay, Zone
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.show.combat_desk import Cell
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, PhaseAction
from efsdesk.engine.worksheet import Worksheet, figure
from efsdesk.rules.hexwar.combat.advance import AdvanceDecision
from efsdesk.rules.hexwar.combat.desk import record
from efsdesk.rules.hexwar.combat.front import attack_sites, troops_beside
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.terms import ATTACKED, FOUGHT, RETREATED
from efsdesk.rules.hexwar.turn.sequence import sequence_of
from efsdesk.rules.hexwar.turn.steps import stage_of
from efsdesk.rules.hexwar.words import few_named


class CallOff(Action, frozen=True):
    """Make no attack after all."""


class AttackInHand(Decision[H], frozen=True, kw_only=True):
    """Its prompt has the worksheet. While it is the attacker's, nothing is spent and he may pick other units."""

    target: Space
    attackers: tuple[str, ...] = ()

    def moot(self, position: H) -> bool:
        return attacks_of(position).no_target(position, self.side, self.target) is not None

    def automatic(self, position: H) -> Action | None:
        return None

    def force(self, now: H) -> list[Piece]:
        """The attackers that are still able to."""
        attacks, side = attacks_of(now), stage_of(now).side
        ours = (piece for piece in now.on_map(self.attackers) if piece.side == side)
        return [piece for piece in ours if not attacks.cannot_attack(now, piece, self.target)]

    def toggled(self, now: H, id: str) -> Self:
        """With a unit added to the force, or left out of it."""
        force = ids_of(self.force(now))
        return replace(self, attackers=tuple(other for other in force if other != id) if id in force else (*force, id))

    def choosing(self, now: H, sheet: Worksheet, go_on: Offer, switches: Iterable[Offer] = ()) -> Prompt:
        """The attacker's prompt, with a box for each unit that is within range."""
        attacks, force, back_out = attacks_of(now), self.force(now), Offer("Call it off", CallOff())
        units = [
            Offer(
                now.name(piece),
                Tick(piece.id),
                refusal=attacks.cannot_attack(now, piece, self.target),
                group="Attackers",
                checked=piece in force,
                piece=piece.id,
            )
            for piece in attacks.within_range(now, self.side, self.target)
        ]
        # A player that knows no game takes the first open offer when it cannot go on.
        offers = (back_out, *units, go_on) if go_on.refusal else (*switches, *units, back_out, go_on)
        return self.asking(
            now, sheet, sheet.title, "Click a framed counter to add it or leave it out, then roll.", offers
        )

    def asking(self, now: H, sheet: Worksheet, title: str, text: str, offers: tuple[Offer, ...]) -> Prompt:
        starts = sorted(set(map(where, self.force(now))))
        arrows = tuple(Line((start, self.target), "attack") for start in starts)
        overlay = Overlay((Zone(frozenset({self.target}), "target", "Under attack"),), arrows)
        return Prompt(self.side, title, text, offers, worksheet=sheet, focus=self.target, overlay=overlay)


class Attacks(ABC, Generic[H]):
    """What a game says about its attacks. `rule` is the clause by which units attack."""

    rule: str
    decision: type[AttackInHand[H]]

    @abstractmethod
    def no_target(self, now: H, side: str, target: Space, /) -> Refusal | None:
        """Why no unit may attack this hex."""

    @abstractmethod
    def cannot_attack(self, now: H, piece: Piece, target: Space, /) -> Refusal | None: ...

    def within_range(self, now: H, side: str, target: Space, /) -> list[Piece]:
        return troops_beside(now, side, target)

    def distant_targets(self, now: H, side: str, /) -> Iterable[Space]:
        """The enemy hexes that it may reach without being next to them."""
        return ()

    def first_choice(self, now: H, side: str, target: Space, /) -> Sequence[Piece]:
        """The units that are ticked when an attack is opened."""
        return [piece for piece in self.within_range(now, side, target) if not self.cannot_attack(now, piece, target)]

    @abstractmethod
    def sheet(self, now: H, side: str, force: Sequence[Piece], target: Space, /) -> Worksheet: ...

    def cells(self, now: H, force: Sequence[Piece]) -> dict[str, Cell]:
        """What the desk tells of a force."""
        return {}

    def switches(self, now: H) -> dict[str, Cell]:
        """Further cells for the attack in hand, while it can be changed."""
        return {}


class _HasAttacks(Protocol[H]):
    attacks: Attacks[H]


def attacks_of(now: H) -> Attacks[H]:
    return cast(_HasAttacks[H], sequence_of(now)).attacks


@cached
def opening(now: HexPosition, side: str, target: Space) -> tuple[Sequence[Piece], Worksheet]:
    """The first choice of units against a hex, and their worksheet."""
    force = attacks_of(now).first_choice(now, side, target)
    return force, attacks_of(now).sheet(now, side, force, target)


@cached
def targets(now: HexPosition, side: str) -> Sites:
    attacks = attacks_of(now)

    def judge(space: Space) -> Target | Refusal:
        if refusal := attacks.no_target(now, side, space):
            return refusal
        refusals = [attacks.cannot_attack(now, piece, space) for piece in attacks.within_range(now, side, space)]
        if all(refusals):
            return first_of(refusals) or refuse("No unit is next to it", attacks.rule)
        _, sheet = opening(now, side, space)
        return sheet.refusal or Target(OpenAttack(space), sheet.odds, "attack")

    def tip(space: Space) -> Tip:
        force, sheet = opening(now, side, space)
        named = few_named([now.name(piece) for piece in force])
        return Tip(f"Attack {now.board.title(space)}", (f"With {named}",), worksheet=sheet)

    return attack_sites(now, side, judge, tip, attacks.distant_targets(now, side))


class OpenAttack(PhaseAction[HexPosition], frozen=True):
    space: Space

    def perform(self, play: Draft[HexPosition]) -> None:
        attacks, side = attacks_of(play.now), stage_of(play.now).side
        force = attacks.first_choice(play.now, side, self.space)
        play.then(attacks.decision(side=side, target=self.space, attackers=ids_of(force)))


def commit(play: Draft[H], force: Sequence[Piece], target: Space, sheet: Worksheet) -> None:
    """Before the roll. Neither these units nor this hex can be in another attack in this phase."""
    strengths = f"{figure(sheet.attack)} to {figure(sheet.defense)}"
    play.log(f"{sheet.title} by {play.now.names(force)}: {strengths}, {sheet.odds}", *sheet.rules, space=target)
    play.mark(ids_of(force), FOUGHT)
    play.paint(ATTACKED, {target: 1})


def report(play: Draft[H], target: Space, sheet: Worksheet, roll: int | None, result: str, *rules: str) -> None:
    """In the log and on the desk. `roll` is None if the odds alone gave the result."""
    meaning = sheet.meanings[result]
    if roll is None:
        play.log(f"No roll: {result}. {meaning}", *rules, space=target)
    else:
        rolled = f"{roll} {int(sheet.drm):+}" if sheet.drm else str(roll)
        play.log(f"Roll {rolled}: {result}. {meaning}", *rules, space=target, kind="roll")
    record(play, target, sheet.odds, f"{result}: {meaning}")


class AdvanceIntoTarget(AdvanceDecision[H], frozen=True, kw_only=True):
    """A game answers `can_enter`, `barred` and `enter`."""

    target: Space

    def can_enter(self, now: H, piece: Piece) -> bool:
        raise NotImplementedError

    def enter(self, draft: Draft[H], piece: Piece) -> None:
        raise NotImplementedError

    def defender_hexes(self) -> Sequence[Space]:
        return (self.target,)

    def candidates(self, now: H) -> list[Piece]:
        near = (piece for piece in now.on_map(self.pieces) if piece.space in now.grid.neighbours(self.target))
        ours = (piece for piece in near if piece.side == self.side and RETREATED not in piece.marks)
        return [piece for piece in ours if self.can_enter(now, piece)]

    def advance(self, draft: Draft[H], group: Sequence[Piece], space: Space) -> None:
        draft.log(f"Advance into {draft.now.board.title(space)}: {draft.now.names(group)}", self.rule, space=space)
        for piece in group:
            draft.update(piece.id, trail=(where(piece), space))
            self.enter(draft, piece)
