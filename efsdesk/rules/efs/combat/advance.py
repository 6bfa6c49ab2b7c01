"""Advancing into an emptied defender hex (ADV-1, ADV-2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse, together
from efsdesk.engine.answers import Decline, Tick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.movement.allowance import gait_of
from efsdesk.rules.efs.movement.ways import Leg
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.terms import foe


class AdvanceInto(Action, frozen=True):
    pieces: tuple[str, ...]
    to: Space


class Advance(Decision, frozen=True, kw_only=True, tag="advance"):
    """`chosen` go next; if None, the strongest that fit."""

    pieces: tuple[str, ...]
    hexes: tuple[Space, ...]
    chosen: tuple[str, ...] | None = None

    def moot(self, position: Situation) -> bool:
        return not any(self._open_to(position, [piece]) for piece in position.on_map(self.pieces))

    def prompt(self, position: Situation) -> Prompt:
        now, group = position, self._group(position)
        offers = [Offer("Do not advance", Decline(), role="main")]
        for piece in now.on_map(self.pieces):
            going = piece in group
            refusal = (
                None
                if going or self._open_to(now, [*group, piece])
                else self._refusal(now, [*group, piece], self._emptied(now)[0])
            )
            offers.append(
                Offer(
                    now.name(piece),
                    Tick(piece.id),
                    refusal=refusal,
                    group="Advancing",
                    checked=going,
                    piece=piece.id,
                )
            )

        def judge(space: Space) -> Target | Refusal:
            action = AdvanceInto(tuple(piece.id for piece in group), space)
            return self._refusal(now, group, space) or Target(action, style="move", path=(where(group[0]), space))

        def tip(space: Space) -> Tip:
            warnings = [text for special in now.specials for text in special.move_warnings(now, self.side, [space])]
            return Tip(f"Advance into {now.board.title(space)}", (now.names(group),), tuple(warnings))

        text = "Click the emptied hex to advance with the ticked units."
        return Prompt(
            self.side, "Advance", text, tuple(offers), Sites(text, self.hexes, judge, tip), focus=self.hexes[0]
        )

    def answer(self, draft: Play, action: Action) -> None:
        now = draft.now
        if isinstance(action, Tick):
            ids = [piece.id for piece in self._group(now)]
            draft.then(replace(self, chosen=tuple(id for id in self.pieces if (id in ids) != (id == action.piece))))
        elif isinstance(action, AdvanceInto):
            space, group = action.to, now.on_map(action.pieces)
            draft.log(f"{now.does(group, 'advances', 'advance')} into {now.board.title(space)}", "ADV-1", space=space)
            for piece in group:
                leg = _way_in(now, piece, space)
                assert leg is not None
                draft.mark([piece.id], terms.MOVED)
                draft.update(piece.id, trail=(where(piece), space))
                enter(draft, piece.id, [space], "advance", gait_of(now, piece).facing(leg.node))
            rest = tuple(id for id in self.pieces if id not in action.pieces)
            draft.then(Advance(side=self.side, pieces=rest, hexes=tuple(s for s in self.hexes if s != space)))

    def _emptied(self, now: Situation) -> list[Space]:
        return [space for space in self.hexes if space not in now.held(foe(self.side))]

    def _open_to(self, now: Situation, group: Sequence[Piece]) -> bool:
        return any(self._refusal(now, group, space) is None for space in self._emptied(now))

    def _group(self, now: Situation) -> list[Piece]:
        if self.chosen is not None:
            return now.on_map(self.chosen)
        group: list[Piece] = []
        for piece in sorted(now.on_map(self.pieces), key=lambda piece: -now.values(piece).defense):
            if self._open_to(now, [*group, piece]):
                group.append(piece)
        return group

    def _refusal(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal | None:
        if space not in self._emptied(now):
            return refuse("Units advance only into an emptied defender hex", "ADV-1")
        if not group:
            return refuse("Tick a unit first", "ADV-1")
        for piece in group:
            bars = (special.refuse_entry(now, piece, space) for special in now.profile(piece).specials)
            if refusal := together([special_refusal(now, piece, "advance"), *bars]):
                return refusal
            if _way_in(now, piece, space) is None:
                return refuse(f"{now.name(piece)} cannot enter that hex", "ADV-1")
        if now.stacking([*group, *now.troops(space, self.side)]) > now.charts.stacking_limit:
            return refuse("That would be over the stacking limit", "ADV-1", "STK-1")
        return None


def _way_in(now: Situation, piece: Piece, space: Space) -> Leg | None:
    gait = gait_of(now, piece)
    legs = gait.next_hexes(gait.start()) if now.values(piece).move else []
    return next((leg for leg in legs if leg.node[0] == space and (leg.bar is None or leg.leap)), None)
