"""Which units may attack which hexes (DEC-2 to DEC-6)."""

from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.events import held
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.model import ATTACK, ATTACKED
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import special_refusal
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar.combat.front import troops_beside


def sits_out(now: Situation, piece: Piece) -> Refusal | None:
    """What keeps any unit, gun or not, out of an attack."""
    name = now.name(piece)
    if piece.space is None:
        return refuse(f"{name} is not on the map", "DEC-3")
    if terms.FOUGHT in piece.marks:
        return refuse(f"{name} has fought in this phase", "ART-1" if now.profile(piece).artillery else "DEC-6")
    return None


def cannot_attack(now: Situation, piece: Piece, hexes: Sequence[Space]) -> Refusal | None:
    if refusal := sits_out(now, piece):
        return refusal
    name, profile = now.name(piece), now.profile(piece)
    if profile.artillery:
        return refuse(f"{name} only supports an attack", "ART-1")
    refusals = [special_refusal(now, piece, "attack", space) for space in hexes]
    refusals.append(held.refusal(piece, name))
    if terms.UNTRIED in piece.marks:
        refusals.append(refuse(f"{name} is untried", "DEC-5"))
    elif not now.values(piece).attack:
        refusals.append(refuse(f"{name} has no attack strength", "DEC-5"))
    if terms.DO_NOT_MOVE in piece.marks and not any(refusals):
        refusals.append(refuse(f"{name} is marked Do Not Move", "REPL-4"))
    for space in hexes:
        if space not in now.grid.neighbours(where(piece)):
            refusals.append(
                refuse(f"{name} is not next to {now.board.title(space)}", "DEC-4" if hexes[1:] else "DEC-3")
            )
        elif not any(refusals):
            refusals.append(_out_of_reach(now, piece, space))
    return together(refusals)


def special_reach(now: Situation, piece: Piece, target: Space) -> str | None:
    """The clause that lets it attack this hex whatever DEC-3 says."""
    rule = now.profile(piece).reach
    return rule if rule and not special_refusal(now, piece, "reach", target) else None


def _out_of_reach(now: Situation, piece: Piece, target: Space) -> Refusal | None:
    """DEC-3."""
    start = where(piece)
    if target in now.zoc(foe(piece.side)).get(start, ()) or special_reach(now, piece, target):
        return None
    way = way_of(now, piece)
    legs = [leg for leg in way.next_hexes(way.start()) if leg.node[0] == target]
    # A major river and a fortification on the railway stop a move, but not an attack.
    works = now.works(foe(piece.side)).get(target)
    only_works = (works.blocks,) if works else None
    if any(leg.bar is None or "MOV-11" in leg.bar.rules or leg.bar.rules == only_works for leg in legs):
        return None
    return refuse(f"{now.name(piece)} could not enter {now.board.title(target)}, and is not in its ZOC", "DEC-3")


def could_attack(now: Situation, side: str, hexes: Sequence[Space]) -> list[Piece]:
    return [piece for piece in troops_beside(now, side, hexes[0]) if cannot_attack(now, piece, hexes) is None]


def obligations(now: Situation, attackers: Iterable[Piece]) -> list[Space]:
    """DEC-2: the enemy hexes whose ZOC covers these attackers."""
    return sorted({source for piece in attackers for source in now.zoc(foe(piece.side)).get(where(piece), ())})


def unmet_obligations(now: Situation, piece: Piece) -> list[Space]:
    """DEC-2: those of its obligations with a unit that neither has been attacked in this phase nor is to be."""

    def spared(enemy: Piece) -> bool:
        return now.has_zoc(enemy) and ATTACKED not in enemy.marks

    unmarked = (space for space in obligations(now, [piece]) if space not in now.layer(ATTACK))
    return [space for space in unmarked if any(map(spared, now.troops(space, foe(piece.side))))]
