"""Leaving the map by an exit. It costs 1 MP from an exit hex, and may end a move to that hex."""

from collections.abc import Sequence
from typing import Any

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Sites, Target, Tip
from efsdesk.engine.scoring.casualties import EXITED
from efsdesk.engine.scoring.ledger import award, side_title
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.engine.zones import area_of
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import sentences
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import terms_of
from efsdesk.rules.hexwar.victory_terms import ExitTerms


class Exit(Action, frozen=True):
    """Go to an exit hex, unless they are in it, and off the map."""

    pieces: tuple[str, ...]
    space: Space


class LeaveMap(Step[HexPosition], frozen=True, kw_only=True, tag="leave-map"):
    """Only those that got to the hex leave, each for its `points`."""

    space: Space
    points: dict[str, int]

    def run(self, draft: Draft[HexPosition]) -> None:
        for piece in draft.now.on_map(sorted(self.points)):
            if piece.space == self.space:
                now = draft.now
                draft.log(f"{now.name(piece)} exits the map at {now.board.title(self.space)}", space=self.space)
                draft.scenario.rules.force_move(draft, piece.id, None, EXITED)
                award(draft, piece.side, self.points[piece.id], f"{now.name(piece)} exited", space=self.space)


def exits_of(now: HexPosition, side: str) -> list[ExitTerms]:
    return [terms for terms in terms_of(now.scenario).exits if terms.side == side]


def price(now: HexPosition, terms: ExitTerms, piece: Piece) -> int:
    return terms.price(1, max(1, now.scenario.rules.steps(now, piece.id) - piece.losses))


def ways_out(now: HexPosition, pieces: Sequence[Piece]) -> Sites | Refusal | None:
    """The exit hexes by which they could all leave now. None if their side has no exit."""
    exits = exits_of(now, pieces[0].side)
    if not exits or any(piece.space is None for piece in pieces):
        return None
    if now.scenario.rules.phasing(now) != pieces[0].side:
        return Refusal("Units exit in their own side's turn")
    reach = now.scenario.rules.pick_up(now, [piece.id for piece in pieces])
    if not isinstance(reach, BasicReach):
        return reach if isinstance(reach, Refusal) else Refusal("Units exit only as they move")

    def judge(space: Space) -> Target | Refusal:
        points = _points(now, pieces, space)
        if isinstance(points, Refusal):
            return points
        path = reach.lit[space].path if space in reach.lit and space != pieces[0].space else ()
        action = Exit(tuple(piece.id for piece in pieces), space)
        return _halt(now, reach, space) or Target(action, f"+{sum(points.values())} VP", "ready", path=path)

    def tip(space: Space) -> Tip:
        return Tip(f"Exit the map at {now.board.title(space)}: {sites.lit[space].label}", ("They do not come back",))

    hexes = {space for terms in exits for space in area_of(now.scenario, terms.at)}
    sites = Sites("Choose the hex by which to exit", hexes, judge, tip)
    if hexes and not sites.lit:
        start = pieces[0].space or 0
        return sites.refusal(min(hexes, key=lambda space: (now.grid.distance(start, space), space)))
    return sites


def refusal(now: HexPosition, action: Exit) -> Refusal | None:
    ways = ways_out(now, [now.pieces[id] for id in action.pieces]) if action.pieces else None
    if not isinstance(ways, Sites):
        return ways or Refusal("They have no exit")
    return None if action.space in ways.lit else ways.refusal(action.space)


def set_out(play: Draft[HexPosition], action: Exit) -> Move | None:
    """Arrange for them to leave, and give the move that must first be made."""
    now = play.seen
    pieces = [now.pieces[id] for id in action.pieces]
    reach = now.scenario.rules.pick_up(now, action.pieces)
    assert isinstance(reach, BasicReach)
    play.then(LeaveMap(space=action.space, points=points_at(now, pieces, action.space)))
    return None if pieces[0].space == action.space else Move(action.pieces, action.space, mode=reach.mode)


def points_at(now: HexPosition, pieces: Sequence[Piece], space: Space) -> dict[str, int]:
    """What each would score at a lit exit."""
    points = _points(now, pieces, space)
    assert isinstance(points, dict)
    return points


def _points(now: HexPosition, pieces: Sequence[Piece], space: Space) -> dict[str, int] | Refusal:
    """Each unit scores by the best of the exits that are open to it."""
    side, title = pieces[0].side, now.board.title(space)
    here = [terms for terms in exits_of(now, side) if space in area_of(now.scenario, terms.at)]
    if not here:
        return Refusal(f"{title} is no {side_title(now, side)} exit")
    dated = [terms for terms in here if terms.in_force(now.state.turn)]
    if not dated:
        return Refusal(f"The exit at {title} is open only{sentences.dates(here[0])}")
    points = {}
    for piece in pieces:
        if not now.fights(piece):
            return Refusal(f"{now.name(piece)} is no combat unit, so it cannot exit")
        suited = [terms for terms in dated if terms.covers(now.unit(piece).type)]
        if not suited:
            kinds = sentences.kinds([kind for terms in dated for kind in terms.types])
            return Refusal(f"{now.name(piece)} cannot exit at {title}: only {kinds} units may")
        usable = [
            terms for terms in suited if not terms.supplied or scoring_of(now.scenario).is_supplied(now, side, space)
        ]
        if not usable:
            return Refusal(f"Units exit at {title} only while supply reaches it")
        points[piece.id] = max(price(now, terms, piece) for terms in usable)
    return points


def _halt(now: HexPosition, reach: BasicReach[Any], space: Space) -> Refusal | None:
    """Why they cannot get to this hex and go on from it."""
    there, title = reach.pieces[0].space == space, now.board.title(space)
    if not there and (space not in reach.lit or not isinstance(reach.lit[space].action, Move)):
        why = reach.refusal(space)
        return Refusal(f"The exit at {title} is out of reach. {why.text}", why.rules)
    if space in now.held(now.foe(reach.pieces[0].side)):
        return Refusal(f"The enemy holds {title}")
    for router in reach.routers:
        effects, moved = router.mover.zoc_effects, not there or router.mover.spent is not None
        if space in router.zoc and effects.no_leaving:
            return Refusal(f"{now.name(router.piece)} cannot leave the enemy ZOC in {title}", effects.no_leaving.rules)
        if space in router.zoc and moved and effects.stop is not None:
            return Refusal(f"{now.name(router.piece)} must stop in the enemy ZOC in {title}", effects.stop)
        if router.left(None if there else router.routes[space]) < 1:
            return Refusal(f"{now.name(router.piece)} needs 1 MP left in {title} to exit")
    return None
