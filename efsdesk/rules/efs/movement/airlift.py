"""Air transport (MOV-16, MOV-17)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.movement.allowance import MODE, MOVING, share_of, standstill
from efsdesk.rules.efs.movement.rail import weight
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.mechanisms import airlift_refusal, out_of_bounds
from efsdesk.rules.efs.terms import SOVIET, TURN, foe
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.terrain import Quality


def points_track(side: str) -> str:
    return f"{TURN}{side}.air-transport"


def airlift(now: Situation, pieces: Sequence[Piece]) -> Sites | Refusal:
    if refusal := _grounded(now, pieces):
        return refusal
    side, start, ids = pieces[0].side, where(pieces[0]), ids_of(pieces)

    def judge(space: Space) -> Target | Refusal:
        if space == start:
            return Refusal("It is there already")
        bars = [out_of_bounds(now, piece, space) for piece in pieces]
        bars.append(limits.leaving_for(now, pieces, space))
        refusal = together([_no_airfield(now, side, space), *bars])
        return refusal or Target(Airlift(ids, space), style="air", path=(start, space))

    points = counted(_load(now, pieces), "air transport point")
    towns = now.terrain.hexes(Quality.SETTLEMENT)
    return Sites(
        "Choose a lit town or city",
        towns,
        judge,
        lambda space: Tip(now.board.title(space), (points,), (), ("MOV-16",)),
    )


def _load(now: Situation, pieces: Sequence[Piece]) -> int:
    return sum(weight(now, piece) for piece in pieces)


def _grounded(now: Situation, pieces: Sequence[Piece]) -> Refusal | None:
    side, start = pieces[0].side, pieces[0].space
    for piece in pieces:
        if not now.profile(piece).airlift:
            return refuse("Only airborne units, MSUs and Soviet HQs fly", "MOV-16")
        if start is None or (piece.space, piece.side) != (start, side):
            return refuse("Units fly from one town or city on the map", "MOV-16")
        if refusal := standstill(now, piece, "air"):
            return refusal
        if isinstance(share := share_of(now, piece), Refusal):
            return share
    assert start is not None
    needed, left = _load(now, pieces), now.number(points_track(side))
    return together(
        [
            _no_airfield(now, side, start),
            airlift_refusal(now, pieces),
            command.held_back(now, pieces),
            refuse(f"Needs {counted(needed, 'air transport point')}, has {left}", "MOV-16") if needed > left else None,
        ]
    )


def _no_airfield(now: Situation, side: str, space: Space) -> Refusal | None:
    title = now.board.title(space)
    if Quality.SETTLEMENT not in now.terrain.at(space) or now.owner(space) != side:
        return refuse(f"{title} is not a friendly town or city", "MOV-16")
    if side == SOVIET and now.interdiction(space):
        return refuse(f"{title} is interdicted", "MOV-17")
    if now.held(foe(side)).intersection(now.grid.within(space, 1)):
        return refuse(f"{title} is next to the enemy", "MOV-17")
    return None


class Airlift(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    to: Space

    def perform(self, play: Play) -> None:
        now, end = play.now, self.to
        pieces = now.on_map(self.pieces)
        play.add(points_track(pieces[0].side), -_load(now, pieces))
        play.log(f"{now.does(pieces, 'flies', 'fly')} to {now.board.title(end)}", "MOV-16", space=end)
        for piece in pieces:
            play.put(piece.marked(terms.MOVED, terms.HALTED, MODE + "air").noted({terms.SPENT: 0}))
            play.update(piece.id, trail=(where(piece), end))
            enter(play, piece.id, [end], "move")
        play.set(MOVING, None)
