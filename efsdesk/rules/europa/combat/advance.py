"""Advance after combat (EU-RET-4, EU-STK-2)."""

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, refuse
from efsdesk.engine.answers import Confirm, Decline, Tick
from efsdesk.engine.display import Line, Overlay
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.europa import control, stacking, terms
from efsdesk.rules.europa.situation import Play, Situation


class Advance(Decision, frozen=True, kw_only=True, tag="advance"):
    """`chosen` is None until the player departs from advancing all that fit."""

    target: Space
    pieces: tuple[str, ...]
    chosen: tuple[str, ...] | None = None

    def moot(self, position: Situation) -> bool:
        return bool(position.troops(self.target, terms.foe(self.side))) or not self._able(position)

    def prompt(self, position: Situation) -> Prompt:
        now, going = position, self._going(position)
        refusal = None if going else refuse("Choose a unit to advance", "EU-RET-4")
        if not stacking.fits(now, self.target, [*now.troops(self.target, self.side), *going]):
            refusal = refuse(f"The hex holds {stacking.described(now, self.target)}", "EU-STK-2", "EU-STK-1")
        units = (
            Offer(now.name(p), Tick(p.id), group="Advancing", checked=p in going, piece=p.id) for p in self._able(now)
        )
        return Prompt(
            self.side,
            "Advance",
            f"{now.board.title(self.target)} is empty. Choose the units that advance into it (EU-RET-4).",
            offers=(
                Offer("Do not advance", Decline()),
                *units,
                Offer("Advance", Confirm(), refusal=refusal, role="main"),
            ),
            focus=self.target,
            overlay=Overlay(lines=tuple(Line((s, self.target), "support") for s in sorted(set(map(where, going))))),
        )

    def answer(self, draft: Play, action: Action) -> None:
        now, going = draft.now, self._going(draft.now)
        if isinstance(action, Tick):
            draft.then(replace(self, chosen=tuple(sorted({piece.id for piece in going} ^ {action.piece}))))
        elif isinstance(action, Confirm):
            draft.log(f"Advance into {now.board.title(self.target)}: {now.names(going)}", "EU-RET-4", space=self.target)
            for piece in going:
                draft.update(piece.id, trail=(where(piece), self.target))
                control.enter(draft, piece.id, [self.target])

    def _able(self, now: Situation) -> list[Piece]:
        near = (piece for piece in now.on_map(self.pieces) if piece.space in now.grid.neighbours(self.target))
        ours = (piece for piece in near if piece.side == self.side and terms.RETREATED not in piece.marks)
        return [piece for piece in ours if not now.prohibited(piece, where(piece), self.target)]

    def _going(self, now: Situation) -> list[Piece]:
        if self.chosen is None:
            return stacking.as_many_as_fit(now, self.target, self._able(now))
        return [piece for piece in self._able(now) if piece.id in self.chosen]
