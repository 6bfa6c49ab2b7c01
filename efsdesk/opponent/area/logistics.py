"""Placing new units, and the moves that start no battle."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach
from efsdesk.opponent.area.estimates import (
    FAR,
    Front,
    ours_in,
    peril,
    stranded,
    worth,
)
from efsdesk.rules.area import economy, mines
from efsdesk.rules.area.movement.march import Move
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.situation import Play, Situation

_REASONS = {"air": "to land safely", "craft": "to fetch more troops"}
Cover = Callable[[Situation, Piece, Space, Sequence[Piece]], float]
Site = Callable[[Situation, Piece], Space | None]


def placements(now: Situation, pieces: Sequence[Piece], site: Site) -> list[Advice]:
    """One action for each place. Each unit's `site` is chosen with those before it already placed."""
    trial, allotted = Play(now.scenario, now.state), defaultdict[Space, list[Piece]](list)
    for piece in pieces:
        if (space := site(trial.now, piece)) is not None:
            economy.Place((piece.id,), space).perform(trial)
            allotted[space].append(piece)
    found = []
    for space, units in allotted.items():
        reason = f"Place {now.listed(units)} in {now.name(space)}, where the need is"
        found.append(Advice(economy.Place(ids_of(units), space), reason))
    return found


def neediest_site(now: Situation, piece: Piece, front: Front) -> Space | None:
    def merit(space: Space) -> float:
        if now.kind(piece) == "craft":
            return (10 if stranded(now, space, front) else 0) + len(now.own(space)) / 10
        risk = 0 if now.is_sea(space) else peril(now, space, ours_in(now, space))
        return risk * worth(now, space) - front.get(space, FAR)

    return max(reach(now, [piece]), key=merit, default=None)


def cover(now: Situation, piece: Piece, space: Space, others: Sequence[Piece]) -> float:
    """What a unit would save by joining this garrison, less what it would risk."""
    risk = peril(now, space, [*others, piece])
    saved = (peril(now, space, others) - risk) * worth(now, space)
    return saved - risk * now.type(piece).cost * (1.5 if now.kind(piece) == "air" else 0.5)


def regroup(now: Situation, piece: Piece, front: Front, cover: Cover) -> Advice | None:
    """A non-combat move: aircraft to safety, empty craft back for more, and troops to where they are needed."""
    kind, here = now.kind(piece), where(piece)
    if kind in ("sea", "gun", "factory"):
        return None

    def merit(space: Space) -> float:
        if now.is_sea(space):
            return -2 * FAR
        if kind == "craft":
            if not stranded(now, space, front):
                return 0
            other_craft = [other for other in now.of_kind(now.own(space), "craft") if other != piece]
            waiting = len(now.of_kind(now.own(space), "land")) - 2 * len(other_craft)
            return 1 + min(4, waiting + (3 if economy.output(now, space) else 0))
        others = [other for other in ours_in(now, space) if other.id != piece.id]
        homeless = FAR if kind == "air" and not now.was_friendly(space) else 0
        return cover(now, piece, space, others) - front.get(space, FAR) - homeless

    lit = reach(now, [piece], ROUND)
    merits = {}
    for space, target in lit.items():
        if isinstance(target.action, Move):
            merits[space] = merit(space) - (0 if kind == "air" else sum(mines.dice_on(now, target.path)) / 2)
    best = max(merits, key=merits.__getitem__, default=None)
    if best is None or merits[best] <= merit(here) + 0.2:
        return None
    why = _REASONS.get(kind, "toward the front") if front else "to hold it to the end"
    reason = f"{now.listed([piece]).capitalize()} to {now.name(best)}, {why}"
    return Advice(_filled(now, piece, best, lit[best].action), reason)


def _filled(now: Situation, piece: Piece, space: Space, action: Action) -> Action:
    """A craft that sails anyway takes a second unit if it has room."""
    party = action.summary.pieces
    if now.of_kind(now.on_map(party), "craft") and now.kind(piece) == "land":
        alike = [other for other in now.own(where(piece)) if now.type(other) is now.type(piece) and other != piece]
        mate = next((other for other in alike if not other.trail), None)
        if mate and (both := reach(now, [piece, mate], ROUND).get(space)):
            return both.action if len(both.action.summary.pieces) == len(party) + 1 else action
    return action
