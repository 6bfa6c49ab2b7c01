"""The Movement and Motorized Movement phases, and what a unit can be told to do in them."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import compress

from msgspec import Struct

from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Prompt, Reminder, Targets
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.movement.airlift import airlift
from efsdesk.rules.efs.movement.allowance import MOVING, activations, mode_of, movers_of, reaction_zone, standstill
from efsdesk.rules.efs.movement.overrun import overruns
from efsdesk.rules.efs.movement.reach import Reach, reach, use_grant
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.efs.supply import cut_off
from efsdesk.rules.efs.terms import SOVIET
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.movement.moves import wipe_trails
from efsdesk.rules.hexwar.turn.on_offer import offer_of

_WAYS = {"": "Move", "overrun": "Overrun", "strategic": "Strategic movement", "rail": "Rail", "air": "Air transport"}
_MOST_NAMED, _MOST_HQS_NAMED = 4, 8


class _Case(Struct, frozen=True, eq=False):
    """What is `alike` in some pieces, and the HQs that have them in range. It is quick to hash, being shared."""

    alike: Hashable
    commanders: tuple[str, ...] = ()


_shared_case = lru_cache(maxsize=4096)(_Case)


def movement(now: Situation, pieces: Sequence[Piece], mode: str) -> Targets | Refusal:
    """A move that has begun in some way goes on in that way."""
    if mode == "air":
        return airlift(now, pieces)
    if mode == "overrun":
        return overruns(now, pieces)
    if mode == "rail" and _railbound(now, pieces):
        mode = ""
    if not mode and (begun := mode_of(pieces[0])) != "air":
        mode = begun
    return reach(now, pieces, mode)


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    found = []
    for mode, label in _WAYS.items():
        if mode == "air" and not all(now.profile(piece).airlift for piece in pieces):
            continue
        if mode == "rail" and _railbound(now, pieces):
            continue
        targets = movement(now, pieces, mode)
        if mode == "overrun" and isinstance(targets, Targets) and not targets.lit:
            targets = refuse("No enemy within reach can be overrun", "OVR-1", "OVR-6")
        found.append(offer_of(label, targets))
    if len(pieces) == 1:
        found += _activation_offers(now, pieces[0])
    return found


def _railbound(now: Situation, pieces: Sequence[Piece]) -> bool:
    """Whether rail is their ordinary way of moving (UNIT-2)."""
    return all(now.profile(piece).mobility == "rail" for piece in pieces)


def _activation_offers(now: Situation, piece: Piece) -> list[Offer]:
    if piece.side != SOVIET or now.profile(piece).motorized or now.profile(piece).hq or piece.space is None:
        return []
    if any(special.allowance(now, piece) for special in specials_of(now, piece)):
        return []
    found: list[command.Grant] | Refusal
    if not now.acting(SOVIET, "motorized"):
        found = refuse("Only in the Soviet Motorized phase", "HQ-3")
    elif terms.ACTIVATED in piece.marks or terms.SPENT in piece.notes:
        found = refuse("It is already activated, or has moved", "HQ-3")
    else:
        found = standstill(now, piece) or activations(now, piece)
    if isinstance(found, Refusal):
        return [Offer("Activate", refusal=found)]
    return [
        Offer(
            f"Activate by {now.name(grant.hq)}{' (free)' if grant.free else ''}",
            Activate(piece.id, grant.hq.id, bool(grant.free)),
            detail=f"{command.describe(now, grant)} ({grant.rule})",
        )
        for grant in found
    ]


class Activate(PhaseAction[Situation], frozen=True):
    piece: str
    hq: str
    free: bool

    def perform(self, play: Play) -> None:
        piece = play.piece(self.piece)
        free = play.now.profile(piece).free_activation if self.free else ""
        use_grant(play, piece, command.Grant(play.piece(self.hq), "activation", free))


@cached
def movers(now: Situation, side: str) -> list[Piece]:
    """The pieces that have not moved and could, from the map or onto it."""

    def can_start(piece: Piece) -> bool:
        placing = first_of(s.pick_up(now, piece) for s in specials_of(now, piece))
        if placing is not None:
            return isinstance(placing, Targets)
        return not isinstance(movers_of(now, [piece]), Refusal) or (
            now.phase.kind == "movement"
            and not now.values(piece).move
            and isinstance(reach(now, [piece], "rail"), Targets)
        )

    hqs = now.headquarters if side == SOVIET and now.phase.kind == "motorized" else []
    means = {hq.id: command.means(now, hq) for hq in hqs}
    cases = _cases(now, side).answers.values()
    examples = dict(zip(cases, now.pieces.values(), strict=True))
    # It matters what the HQs in range can still give, and not which they are.
    kinds = {case: (case.alike, frozenset(map(means.get, case.commanders))) for case in examples if case}
    asked = {kind: examples[case] for case, kind in kinds.items()}
    free = {kind for kind, piece in asked.items() if can_start(piece)}
    able = {case for case, kind in kinds.items() if kind in free}
    return list(compress(now.pieces.values(), map(able.__contains__, cases)))


@per_piece
def _cases(now: Situation, piece: Piece, side: str) -> _Case | None:
    """All that decides whether a piece can start a move, so that an army of like units is asked about only once."""
    if piece.side != side or terms.SPENT in piece.notes:
        return None
    profile, move = now.profile(piece), now.values(piece).move
    if profile.air or (profile.ordinary and piece.space is None and piece.box != terms.ARRIVING):
        return None
    if not profile.ordinary or piece.space is None or not move:
        return _Case(piece.id)
    if now.phase.kind == "reaction" and profile.motorized and piece.space in reaction_zone(now):
        return _Case(piece.id)
    commanders = now.commanders(piece.space) if piece.side == SOVIET and now.phase.kind == "motorized" else ()
    return _shared_case((profile.mobility, profile.cavalry, profile.hq, move, piece.marks), commanders)


class Movement(StageRules):
    def begin(self, play: Play) -> None:
        wipe_trails(play, self.side)
        if self.side == SOVIET:
            command.note_who_is_held(play)

    def idle(self, now: Situation) -> bool:
        return not now.free_play and not movers(now, self.side)

    def prompt(self, now: Situation) -> Prompt:
        waiting = ids_of(movers(now, self.side))
        still = f"{counted(len(waiting), 'unit')} can still move." if waiting else "All have moved."
        open_move = [piece.id for piece in now.on_map(now.word(MOVING).split(",")) if terms.HALTED not in piece.marks]
        return Prompt(
            self.side,
            now.phase.title,
            f"Drag a unit to move it. {still}",
            reminders=tuple(self._reminders(now, waiting)),
            waiting=(*waiting, *(id for id in open_move if _has_points(now, id))),
        )

    def _reminders(self, now: Situation, waiting: Sequence[str]) -> list[Reminder]:
        found = []
        due = set(ids_of(now.boxed(terms.ARRIVING, self.side)))
        if due and (arriving := due.intersection(waiting)):
            found.append(Reminder(f"{counted(len(arriving), 'reinforcement')} can enter from the tray (REIN-1)"))
        if self.side == SOVIET and now.phase.kind == "motorized":
            found += _activations_left(now)
        needy = cut_off(now, self.side)
        found += [Reminder(f"{now.name(p)} has no supply route (SUP-2)", p.space) for p in needy[:_MOST_NAMED]]
        if more := needy[_MOST_NAMED:]:
            found.append(Reminder(f"No supply route for {counted(len(more), 'more unit')}", more[0].space))
        return found


def _activations_left(now: Situation) -> Iterator[Reminder]:
    working = (hq for hq in now.headquarters if terms.NON_OP not in hq.marks)
    spare = [(hq, left) for hq in working if (left := command.points_left(now, hq, "activation"))]
    for hq, left in spare[:_MOST_HQS_NAMED]:
        yield Reminder(f"{now.name(hq)} has {counted(left, 'activation')} left (HQ-3)", hq.space, "plain")
    if more := spare[_MOST_HQS_NAMED:]:
        yield Reminder(f"Activations are left at {counted(len(more), 'more HQ')}", more[0][0].space, "plain")


def _has_points(now: Situation, id: str) -> bool:
    found = movement(now, [now.pieces[id]], "")
    if isinstance(found, Reach) and found.routers[0].can_step():
        return True
    return isinstance(found, Targets) and bool(found.lit)
