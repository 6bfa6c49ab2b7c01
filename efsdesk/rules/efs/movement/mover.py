"""A moving unit among the enemy: ZOCs (ZOC-4, ZOC-5, REA-3), closed hexes and whole moves."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.rules.efs.command import Grant
from efsdesk.rules.efs.movement.one_hex_moves import infiltration, one_hex
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import Special, special_refusal, specials_of
from efsdesk.rules.efs.terms import SNOW
from efsdesk.rules.hexwar.movement.mover import BasicMover, ZocEffects
from efsdesk.rules.hexwar.movement.ways import Leg
from efsdesk.rules.hexwar.terrain import Quality


@cache
def zoc_effects(charge: int, stop_rules: tuple[str, ...], reacting: bool, infiltrates: bool) -> ZocEffects:
    own = [rule for rule in stop_rules if rule != "ZOC-4"]
    return ZocEffects(
        enter=0 if reacting else charge,
        through=0 if reacting else charge,
        rules=("ZOC-4",),
        stop=("REA-3",) if reacting else stop_rules,
        no_passing=refuse("Only infiltration goes straight from one enemy ZOC hex to another", "ZOC-5", *own),
        passes_as_whole_move=infiltrates,
    )


@dataclass(frozen=True, eq=False)
class Mover(BasicMover[Situation, Way]):
    """`grant` is the HQ point that its move will take. `escorted` says that a combat unit moves along with it."""

    grant: Grant | None = None
    escorted: bool = False

    enemy_hex_rules = ("MOV-1",)

    @cached_property
    def restricted(self) -> bool:
        now, piece, profile = self.now, self.piece, self.now.profile(self.piece)
        if profile.supply or self.way.enters_zoc or now.phase.kind == "reaction":
            return True
        if profile.ordinary and not piece.marks:
            return False
        return any(type(special).refuse is not Special.refuse for special in specials_of(now, piece))

    def closed(self, space: Space) -> list[Refusal]:
        bars = super().closed(space) or self._kept_from_zoc(space)
        own = special_refusal(self.now, self.piece, "enter", space)
        return [own, *bars] if own else bars

    def _kept_from_zoc(self, space: Space) -> list[Refusal]:
        now = self.now
        if space not in now.zoc(self.enemy):
            return []
        if self.way.enters_zoc:
            return [self.way.enters_zoc]
        if space in now.held(self.piece.side):
            return []
        if now.phase.kind == "reaction":
            return [refuse("A reacting unit enters an enemy ZOC only where a friend stands", "REA-3")]
        if now.profile(self.piece).supply and not self.escorted:
            return [refuse("An MSU enters an enemy ZOC only with a combat unit", "ASP-6")]
        return []

    def zoc_clauses(self, space: Space) -> tuple[str, ...]:
        """Those by which a hex is in an enemy ZOC only because the water has frozen."""
        if self.now.weather != SNOW:
            return ()
        borders = (self.now.terrain.between(source, space) for source in self.now.zoc(self.enemy)[space])
        return ("ZOC-2", "WX-6") if all(Quality.BLOCKS_ZOC in border for border in borders) else ()

    def whole_move(self, ground: Leg, priced: Leg) -> Leg | Refusal | None:
        """MOV-9 to MOV-13."""
        if not self.way.one_hex:
            return None
        here, to, zoc = self.way.start()[0], ground.node[0], self.now.zoc(self.enemy)
        if closed := together([None if ground.one_hex else ground.bar, *self.closed(to)]):
            return closed
        if here in zoc and to in zoc:
            return infiltration(self.now, self.piece, here, ground, priced.cost <= self.budget)
        return one_hex(self.now, ground)

    def likeness(self) -> Hashable:
        piece, profile = self.piece, self.now.profile(self.piece)
        if not profile.ordinary or piece.space is None:
            return piece.id
        return id(profile), piece.marks, type(self.way).__name__
