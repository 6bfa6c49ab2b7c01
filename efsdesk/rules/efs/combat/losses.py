"""Choosing which units lose steps (RES-1, RES-2)."""

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import Pick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.boxes import lose_step
from efsdesk.rules.efs.combat.escape import surrounded
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.hexwar.combat.retreat import RetreatDecision
from efsdesk.rules.hexwar.standing_choices import ASK, LOSSES


class Losses(Decision[Situation], frozen=True, kw_only=True, tag="losses"):
    """`count` steps from `pieces`. The first comes from `first`, and `last` lose only when no other in their hex can.

    `away` are the hexes of the combat, from which a unit must be able to retreat if it is not to count as surrounded.
    """

    pieces: tuple[str, ...]
    count: int
    away: tuple[Space, ...] = ()
    first: tuple[str, ...] = ()
    first_why: Refusal | None = None
    last: tuple[str, ...] = ()
    last_why: Refusal | None = None

    def moot(self, position: Situation) -> bool:
        return self.count < 1 or not position.on_map(self.pieces)

    def automatic(self, position: Situation) -> Action | None:
        now, force = position, position.on_map(self.pieces)
        liable = [piece for piece in force if not self._spared(piece, force)]
        if len(liable) == 1 or sum(map(now.steps, force)) <= self.count:
            return Pick(liable[0].id)
        if LOSSES.of(now, self.side) != ASK:
            return Pick(min(liable, key=lambda piece: _regret(now, piece)).id)
        twins = self.count == 1 and len({_likeness(now, piece) for piece in liable}) == 1
        return Pick(liable[0].id) if twins else None

    def prompt(self, position: Situation) -> Prompt:
        force = position.on_map(self.pieces)
        offers = tuple(
            Offer(
                position.name(piece),
                Pick(piece.id),
                refusal=self._spared(piece, force),
                detail="Its last step" if position.steps(piece) == 1 else f"{position.steps(piece)} steps left",
                group="Take a step from",
                piece=piece.id,
            )
            for piece in force
        )
        which = "the next" if self.count > 1 else "it"
        text = f"{counted(self.count, 'step')} to lose. Click the unit that loses {which}."
        return Prompt(self.side, "Losses", text, offers, focus=force[0].space, in_view=tuple(map(where, force)))

    def answer(self, draft: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        now, piece = draft.now, draft.piece(action.piece)
        spared = [why for other in now.on_map(self.pieces) if (why := self._spared(other, now.on_map(self.pieces)))]
        rules = (rule for why in spared for rule in why.rules)
        lose_step(draft, piece.id, *rules, surrounded=now.steps(piece) == 1 and surrounded(now, piece, self.away))
        draft.then(replace(self, count=self.count - 1, first=(), first_why=None))

    def _spared(self, piece: Piece, force: list[Piece]) -> Refusal | None:
        shielded = {other.space for other in force if other.id not in self.last}
        others = [other.id for other in force if other.id not in self.last or other.space not in shielded]
        if piece.id not in others:
            return self.last_why
        bound = [id for id in others if id in self.first]
        return self.first_why if bound and piece.id not in bound else None


def _likeness(now: Situation, piece: Piece) -> object:
    """Equal for units that differ only in name, so that it cannot matter which loses a step."""
    printed = replace(now.unit(piece), id="", name="", hex=None)
    return repr(printed), piece.space, piece.losses, piece.marks


def _regret(now: Situation, piece: Piece) -> tuple[bool, bool, bool, int]:
    """A step comes first from a unit that must retreat and cannot, then from one that survives it; armor is spared."""
    retreats = (step for step in now.state.steps if isinstance(step, RetreatDecision) and piece.id in step.pieces)
    doomed = any(step.trapped(now, piece) for step in retreats)
    values = now.values(piece)
    return not doomed, now.steps(piece) == 1, now.profile(piece).armor, values.attack + values.defense
