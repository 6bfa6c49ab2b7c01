"""What a cell of the combat table costs each side (RES-1 to RES-6, ORD-3 to ORD-5)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.combat.cover import Cover
from efsdesk.rules.efs.combat.model import Combat, Option
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import ADDITIONAL_RETREAT, NO_RETREAT, counted, foe

_SHELTER = frozenset({"woods", "hill", *terms.HEIGHTS, *terms.CITIES})


@dataclass(frozen=True)
class Toll:
    """`retreat` is in hexes. The first step lost must come from `first`, for `first_why`."""

    steps: int = 0
    retreat: int = 0
    eliminated: bool = False
    rules: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    first_why: Refusal | None = None

    def told(self, who: str) -> str:
        parts = [f"loses {counted(self.steps, 'step')}"] * bool(self.steps)
        parts += ["retreats" if self.retreat == 2 else f"retreats {self.retreat} hexes"] * bool(self.retreat)
        return f"{who} is eliminated" if self.eliminated else f"{who} {' and '.join(parts)}" if parts else ""


def options_of(now: Situation) -> dict[str, Option]:
    return {name: option for special in now.specials for name, option in special.options.items()}


def tolls(now: Situation, combat: Combat, cover: Cover, cell: str) -> tuple[Toll, Toll]:
    """The attacker's and the defender's."""
    for_attacker, for_defender = cell.split("/")
    defenders = combat.defenders(now)
    attacker = _ordered(now, for_attacker, combat.orders.get(combat.side, ""), combat.attackers, False)
    defender = _ordered(now, for_defender, combat.orders.get(foe(combat.side), ""), defenders, cover.line)
    if "*" not in for_attacker:
        return attacker, defender

    causes = [not combat.supplied, combat.mandated, bool(cover.works or cover.line)]
    if any(causes):
        own = (*(["ASP-4"] if causes[0] else []), *([cover.works.bleeds] if cover.works else []))
        attacker = replace(attacker, steps=attacker.steps + sum(causes), rules=(*attacker.rules, "RES-4", *own))
    for option in (options_of(now)[name] for name in sorted(combat.options)):
        payers = _ids(option.payers(now, combat))
        rules = (*attacker.rules, *option.why.rules)
        return replace(
            attacker, steps=max(1, attacker.steps), rules=rules, first=payers, first_why=option.why
        ), defender

    anti_armor = [piece for piece in defenders if now.profile(piece).anti_armor]
    armor = [piece for piece in combat.attackers if now.profile(piece).armor]
    if for_attacker[0].isdigit() and anti_armor and armor:
        attacker = replace(attacker, first=_ids(armor), first_why=refuse("The first step lost must be armor", "RES-6"))
        why = refuse("The first step lost must be armor, AT or AA", "RES-6")
        defender = replace(defender, first=_ids(anti_armor), first_why=why)
    return attacker, defender


def meaning(attacker: Toll, defender: Toll) -> str:
    return "; ".join(filter(None, (attacker.told("attacker"), defender.told("defender")))) or "no effect"


def _ordered(now: Situation, code: str, order: str, force: Sequence[Piece], behind_line: bool) -> Toll:
    if code == "e":
        return Toll(eliminated=True)
    steps = int(code[0]) if code[0].isdigit() else 0
    if "R" not in code:
        return Toll(steps)
    if order == ADDITIONAL_RETREAT:
        return Toll(max(0, steps - 1), 3, rules=("ORD-5",))
    if order != NO_RETREAT:
        return Toll(steps, 2)
    sheltered = behind_line or any(
        now.board.terrain_at(where(piece)) & _SHELTER or where(piece) in now.works(piece.side) for piece in force
    )
    if sheltered or all(now.profile(piece).german for piece in force):
        return Toll(steps + 1, rules=("ORD-3",))
    return Toll(steps + 2, rules=("ORD-3", "ORD-4"))


def _ids(pieces: Sequence[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in pieces)
