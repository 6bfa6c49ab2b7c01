"""A stack that is still over the limit when movement ends loses units (EU-STK-2, EU-STK-3)."""

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.answers import Pick
from efsdesk.engine.prompts import Prompt
from efsdesk.engine.steps import Decision
from efsdesk.rules.europa import control, stacking, terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.hexwar.stacking import Overstack, elimination_prompt


def crowded(now: Situation, side: str) -> list[Space]:
    """What a retreat overstacked has until the end of its next movement phase."""
    moving = now.phase in (terms.MOVEMENT, terms.EXPLOITATION) and not now.free_play
    return stacking.overstacked(now, side, now.phase == terms.EXPLOITATION) if moving else []


class Overstacked(Decision[Situation], frozen=True, kw_only=True, tag="thin"):
    def moot(self, position: Situation) -> bool:
        return not crowded(position, self.side)

    def prompt(self, position: Situation) -> Prompt:
        now, space = position, crowded(position, self.side)[0]
        counted = stacking.counted_in(now, space, self.side, now.phase == terms.EXPLOITATION)
        stack = sorted((p for p in counted if now.profile(p).stacks), key=lambda p: now.profile(p).values.defense)
        doomed = [piece for piece in stack if terms.EXCESS in piece.marks] or stack
        candidates = [(piece, "") for piece in doomed]
        holds = stacking.described(now, space)
        return elimination_prompt(now, self.side, Overstack(space, holds, "EU-STK-2", candidates))

    def answer(self, draft: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        piece = draft.piece(action.piece)
        draft.then(self)
        draft.log(f"{draft.now.name(piece)} is overstacked and eliminated", "EU-STK-2", "EU-STK-3", space=piece.space)
        control.to_box(draft, piece.id)
