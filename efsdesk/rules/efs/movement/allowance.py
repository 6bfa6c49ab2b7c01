"""Who may move now, in which way and with how many MPs (MOV-1, MOV-2, REA-1, HQ-3)."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse, together
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.combat.model import defender_hexes
from efsdesk.rules.efs.movement.mover import Mover, zoc_effects
from efsdesk.rules.efs.movement.rail import Passenger, over_capacity
from efsdesk.rules.efs.movement.ways import March, Strategic, Way
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import Deed, specials_of
from efsdesk.rules.efs.special.mechanisms import bounds_of
from efsdesk.rules.efs.terms import AXIS, PHASE, SOVIET, foe
from efsdesk.rules.hexwar.movement.moves import one_stack, rested
from efsdesk.rules.hexwar.movement.ways import Allowance

MOVING = PHASE + "moving"
"""The track that lists the pieces whose move is still open."""
MODE = PHASE + "mode."
MOVEMENT_KINDS = ("movement", "motorized", "reaction")
_WAYS: dict[str, type[Way]] = {"": March, "strategic": Strategic, "rail": Passenger}
_MODE_RULES = {"strategic": "MOV-14", "rail": "RAIL-1", "air": "MOV-17"}
_DEEDS: dict[str, tuple[Deed, ...]] = {
    "": ("move",),
    "strategic": ("move", "strategic"),
    "rail": ("move", "rail"),
    "air": ("move", "air"),
}
_FULL, _HALF = Fraction(1), Fraction(1, 2)


def way_of(now: Situation, piece: Piece, mode: str = "") -> Way:
    special = first_of(s.way(now, piece, mode) for s in specials_of(now, piece))
    return special or _WAYS[mode](now, piece)


def mode_of(piece: Piece) -> str:
    """The way in which it has begun to move in this phase."""
    return next((mark.removeprefix(MODE) for mark in piece.marks if mark.startswith(MODE)), "")


def movers_of(now: Situation, pieces: Sequence[Piece], mode: str = "") -> list[Mover] | Refusal:
    """For pieces that would move together."""
    if not one_stack(pieces):
        return refuse("Units move together only from the same hex", "MOV-1")
    promised: Counter[tuple[str, str]] = Counter()
    found, escorted = [], any(now.profile(piece).combat for piece in pieces)
    for piece in pieces:
        mover = standstill(now, piece, mode) or _mover(now, piece, mode, promised, escorted)
        if isinstance(mover, Refusal):
            return mover if len(pieces) == 1 else Refusal(f"{now.name(piece)}: {mover.text}", mover.rules)
        if mover.grant:
            promised[mover.grant.hq.id, mover.grant.free] += 1
        found.append(mover)
    boarding = [p.way.piece for p in found if isinstance(p.way, Passenger) and terms.SPENT not in p.way.piece.notes]
    return command.held_back(now, pieces) or over_capacity(now, boarding) or found


def lone_movers(now: Situation, side: str) -> list[Mover]:
    """Each piece on the map that could move by itself now. A move that has begun in some way goes on in that way."""
    if not now.acting(side, *MOVEMENT_KINDS):
        return []
    found = (movers_of(now, [piece], mode) for piece in now.placed(side) if (mode := mode_of(piece)) in _WAYS)
    return [movers[0] for movers in found if not isinstance(movers, Refusal)]


def next_movers(now: Situation, side: str) -> list[Mover]:
    """As if the side's regular Movement phase began now, and none of it had moved in this turn."""
    then = rested(now, side, f"{side}-movement", terms.TURN, terms.ACTIVATED)
    found = (_kept_still(then, piece, "") or _mover(then, piece, "") for piece in then.placed(side))
    return [mover for mover in found if isinstance(mover, Mover)]


def standstill(now: Situation, piece: Piece, mode: str = "") -> Refusal | None:
    """Whatever keeps a piece where it is, before any question of MPs."""
    if not now.acting(piece.side, *MOVEMENT_KINDS):
        return refuse(f"{piece.side.capitalize()} units do not move now", "MOV-2")
    return _kept_still(now, piece, mode)


def _kept_still(now: Situation, piece: Piece, mode: str) -> Refusal | None:
    if refusal := held.refusal(piece):
        return refusal
    if piece.space is None and (piece.box != terms.ARRIVING or now.phase.kind == "reaction"):
        return refuse("It is not on the map, and cannot enter it now", "REIN-1")
    if terms.SPENT in piece.notes:
        if terms.HALTED in piece.marks:
            return refuse("Its move is over", "MOV-1")
        if piece.id not in now.word(MOVING).split(","):
            return refuse("Its move ended when another unit moved", "MOV-1")
        if mode_of(piece) != mode:
            return refuse("It has begun its move in another way", _MODE_RULES[mode or mode_of(piece)])
    refusals = [special.refuse(now, piece, deed) for special in specials_of(now, piece) for deed in _DEEDS[mode]]
    if terms.DO_NOT_MOVE in piece.marks and not any(refusals):
        refusals.append(refuse("It is marked Do Not Move", "REPL-4"))
    if terms.DUMP in piece.marks:
        refusals.append(refuse("A dump cannot move", "ASP-1"))
    if mode and now.phase.kind != "movement":
        reacting = now.phase.kind == "reaction"
        refusals.append(refuse("Only in the regular Movement phase", "REA-4" if reacting else _MODE_RULES[mode]))
    if mode in ("strategic", "rail") and terms.OOS in piece.marks:
        refusals.append(refuse(f"An Out of Supply unit has no {mode} movement", "SUP-12"))
    return together(refusals)


def _mover(
    now: Situation, piece: Piece, mode: str, promised: Counter[tuple[str, str]] | None = None, escorted: bool = False
) -> Mover | Refusal:
    allowance, grant = own_allowance(now, piece), None
    if allowance is None:
        share = share_of(now, piece, promised)
        if isinstance(share, Refusal):
            return share
        allowance, grant = _allowance(now, piece, mode, share[0]), share[1]
    if isinstance(allowance, Refusal):
        return allowance
    way = way_of(now, piece, mode)
    spent, effects = piece.notes.get(terms.SPENT), zoc_effects(way, escorted)
    return way.refusal() or Mover(now, way, allowance, spent, effects, grant, bounds=bounds_of(now, piece))


def own_allowance(now: Situation, piece: Piece) -> Allowance | Refusal | None:
    """That of a unit which moves by a rule of its own, and so takes no activation."""
    return first_of(special.allowance(now, piece) for special in specials_of(now, piece))


def share_of(
    now: Situation, piece: Piece, promised: Counter[tuple[str, str]] | None = None
) -> tuple[Fraction, command.Grant | None] | Refusal:
    """MOV-2, and the HQ point that this share depends on."""
    profile, kind = now.profile(piece), now.phase.kind
    activated = terms.ACTIVATED in piece.marks
    if kind == "reaction":
        if terms.SPENT in piece.notes:
            return _HALF, None
        if refusal := _no_reaction(now, piece):
            return refusal
        if piece.side == AXIS:
            return _HALF, None
        return _granted(_HALF, command.grants(now, where(piece), "reaction", "", promised))
    if kind == "movement":
        if piece.side == SOVIET and activated:
            return refuse("It was activated, and made its move in the Motorized phase", "MOV-2", "HQ-3")
        return (_HALF if piece.side == SOVIET and profile.motorized else _FULL), None
    if piece.side == AXIS:
        if profile.mobile:
            return _HALF, None
        return refuse("Only motorized units and cavalry move in this phase", "MOV-2")
    if profile.motorized or activated:
        return _FULL, None
    return (_HALF, None) if profile.cavalry else _granted(_FULL, activations(now, piece, promised))


def activations(
    now: Situation, piece: Piece, promised: Counter[tuple[str, str]] | None = None
) -> list[command.Grant] | Refusal:
    """HQ-3."""
    if now.profile(piece).hq:
        return refuse("An HQ cannot be activated, so it waits for the Movement phase", "HQ-3", "MOV-2")
    if piece.space is None:
        return refuse("Off the map it cannot be activated, so it waits for the Movement phase", "HQ-3", "MOV-2")
    found = command.grants(now, piece.space, "activation", now.profile(piece).free_activation, promised)
    if isinstance(found, Refusal):
        own = [special.refuse(now, piece, "activation") for special in specials_of(now, piece)]
        return together([found, *own, refuse("", "MOV-2")]) or found
    return found


def _granted(share: Fraction, grants: list[command.Grant] | Refusal) -> tuple[Fraction, command.Grant] | Refusal:
    return grants if isinstance(grants, Refusal) else (share, grants[0])


@cached
def reaction_zone(now: Situation) -> set[Space]:
    """REA-1: the hexes within 3 of an attack."""
    return {n for space in defender_hexes(now) for n in now.grid.within(space, 3)}


def _no_reaction(now: Situation, piece: Piece) -> Refusal | None:
    assert piece.space is not None
    hexes = defender_hexes(now)
    if not now.profile(piece).motorized:
        return refuse("Only motorized units react", "REA-1", "MOV-2")
    if terms.OOS in piece.marks:
        return refuse("An Out of Supply unit cannot react", "REA-1", "SUP-12")
    if terms.OVERRUN in piece.marks:
        return refuse("A unit marked Overrun cannot react", "REA-1", "OVR-11")
    if piece.space in hexes:
        return refuse("It is under attack itself", "REA-1")
    if piece.space in now.zoc(foe(piece.side)):
        return refuse("It is in an enemy ZOC", "REA-1")
    if piece.space not in reaction_zone(now):
        return refuse("No attacked hex is within 3 hexes", "REA-1")
    return None


def _allowance(now: Situation, piece: Piece, mode: str, share: Fraction) -> Allowance | Refusal:
    """GEN-4: subtractions come before halving, and a fraction is kept."""
    if mode == "rail":
        return Allowance(Fraction(now.charts.rail.range))
    points, rules = Fraction(now.values(piece).move), list[str]()
    if not points:
        return refuse("Its MA is 0", "MOV-1", "MOV-9")
    if terms.OOS in piece.marks and not now.profile(piece).cavalry:
        points, rules = points - 2, ["SUP-12"]
        if points <= 0:
            return refuse("Out of Supply, it has no MA left", "SUP-12")
    if share != 1:
        points *= share
        if rules or points.denominator > 1:
            rules.append("GEN-4")
        rules += ["MOV-2", "REA-1"] if now.phase.kind == "reaction" else ["MOV-2"]
    if mode == "strategic":
        points, rules = points * Fraction(3, 2), [*rules, "MOV-14"]
    return Allowance(points, tuple(rules))
