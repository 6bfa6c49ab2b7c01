"""Retreats (EU-RET-1 to EU-RET-3), and naming the units that one leaves over the stacking limit (EU-STK-3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Pick
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.europa import control, resources, stacking, terms
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import foe
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.retreat import RetreatDecision, RetreatTo, WayBack

_SAFE, _CROWDED, _IN_ZOC = range(3)
_FLAWS = {
    _CROWDED: ("Full", ("Overstacked (EU-STK-3)",)),
    _IN_ZOC: ("ZOC", ("An enemy ZOC: cadre or elimination (EU-RET-3)",)),
}


def _closed(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    if space not in now.grid.neighbours(where(piece)):
        return refuse("A retreat is one hex", "EU-RET-2")
    if now.troops(space, foe(piece.side)):
        return refuse("The enemy is there", "EU-RET-2")
    barred = now.prohibited(piece, where(piece), space) or limits.leaving_for(now, [piece], space)
    return barred and refuse(barred.text, "EU-RET-2", *barred.rules)


def _rank(now: Situation, piece: Piece, space: Space, ahead: Sequence[Piece]) -> int:
    if space in now.zoc(foe(piece.side)):
        return _IN_ZOC
    return _SAFE if stacking.fits(now, space, [*now.troops(space, piece.side), *ahead, piece]) else _CROWDED


def _ways(now: Situation, piece: Piece) -> list[Space]:
    return [space for space in now.grid.neighbours(where(piece)) if not _closed(now, piece, space)]


def _refusal(now: Situation, pieces: Sequence[Piece], space: Space) -> Refusal | None:
    """Units that go together are judged one after another."""
    for n, piece in enumerate(pieces):
        if refusal := _closed(now, piece, space):
            return refusal
        rank = _rank(now, piece, space, pieces[:n])
        if any(_rank(now, piece, other, ()) < rank for other in _ways(now, piece) if other != space):
            fault = "It is in an enemy ZOC" if rank == _IN_ZOC else "It would be overstacked"
            return refuse(f"{fault}, and a better hex is open", "EU-RET-2")
    return None


class Retreat(RetreatDecision[Situation], frozen=True, kw_only=True, tag="retreat"):
    """`spared` are the cadres that this result has made, which it does not hit again (EU-LOS-2)."""

    rule = "EU-RET-2"

    spared: tuple[str, ...] = ()
    gone_to: tuple[Space, ...] = ()

    def trapped(self, now: Situation, piece: Piece) -> bool:
        return not _ways(now, piece)

    def way(self, now: Situation, group: Sequence[Piece], end: Space) -> WayBack | Refusal:
        if refusal := _refusal(now, group, end):
            return refusal
        label, warnings = _FLAWS.get(_rank(now, group[-1], end, group[:-1]), ("", ()))
        return WayBack(RetreatTo(ids_of(group), end), (end,), label, warnings)

    def carry_out(self, draft: Play, action: Action) -> None:
        now, going = draft.now, action.summary
        rest = tuple(piece.id for piece in now.on_map(self.pieces) if piece.id not in going.pieces)
        gone_to = tuple(sorted({*self.gone_to, *going.spaces}))
        if rest:
            draft.then(replace(self, pieces=rest, gone_to=gone_to))
        else:
            draft.then(*(NameExcess(side=self.side, space=space) for space in gone_to))
        for piece in now.on_map(going.pieces):
            if isinstance(action, RetreatTo):
                self._fall_back(draft, piece, action.to)
            else:
                barred = (now.prohibited(piece, where(piece), near) for near in now.grid.neighbours(where(piece)))
                snow = [rule for refusal in barred if refusal for rule in refusal.rules if rule == "EU-TER-5"]
                draft.log(f"{now.name(piece)} cannot retreat and is removed", "EU-RET-2", *snow, space=piece.space)
                control.to_box(draft, piece.id)

    def _fall_back(self, draft: Play, piece: Piece, space: Space) -> None:
        now = draft.now
        draft.log(f"{now.name(piece)} retreats to {now.board.title(space)}", "EU-RET-2", space=space)
        if (
            space in now.zoc(foe(self.side))
            and piece.id not in self.spared
            and not control.hit(draft, piece, "EU-RET-3")
        ):
            return
        draft.update(piece.id, trail=(where(piece), space))
        draft.mark([piece.id], terms.RETREATED)
        abandoned = all(other.id in self.pieces for other in now.troops(where(piece), self.side))
        carried = resources.can_carry(draft.now, draft.piece(piece.id)) if abandoned else 0
        control.enter(draft, piece.id, [space], carried)


class NameExcess(Decision[Situation], frozen=True, kw_only=True, tag="name-excess"):
    space: Space

    def stack(self, now: Situation) -> list[Piece]:
        return stacking.weakest_first(now, self.space, self.side, spare_excess=True)

    def moot(self, position: Situation) -> bool:
        return stacking.fits(position, self.space, self.stack(position))

    def prompt(self, position: Situation) -> Prompt:
        return Prompt(
            self.side,
            "Overstacked",
            f"Choose a unit in {position.board.title(self.space)} to be over the limit. It cannot fight (EU-STK-3).",
            offers=tuple(Offer(position.name(p), Pick(p.id), piece=p.id) for p in self.stack(position)),
            focus=self.space,
        )

    def answer(self, draft: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        draft.then(self)
        draft.mark([action.piece], terms.EXCESS)
        name = draft.now.name(draft.piece(action.piece))
        draft.log(f"{name} is over the stacking limit", "EU-STK-3", space=self.space)
