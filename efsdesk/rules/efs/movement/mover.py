"""A moving unit among the enemy: ZOCs (ZOC-4, ZOC-5, REA-3), closed hexes and whole moves."""

from dataclasses import dataclass
from functools import cache

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.rules.efs.command import Grant
from efsdesk.rules.efs.movement.one_hex_moves import infiltration, one_hex
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import SNOW
from efsdesk.rules.hexwar.movement.mover import BasicMover, ZocEffects
from efsdesk.rules.hexwar.movement.ways import Leg
from efsdesk.rules.hexwar.terrain import Quality

_REACTING = refuse("A reacting unit enters an enemy ZOC only where a friend stands", "REA-3")
_UNESCORTED = refuse("An MSU enters an enemy ZOC only with a combat unit", "ASP-6")


def zoc_effects(way: Way, escorted: bool) -> ZocEffects:
    """`escorted` says that a combat unit moves along with the piece."""
    profile = way.now.profile(way.piece)
    effects = ZocEffects(
        enter=way.zoc_charge,
        through=way.zoc_charge,
        rules=("ZOC-4",),
        stop=way.stop_rules,
        no_entering=way.enters_zoc,
        only_to_friends=_UNESCORTED if profile.supply and not escorted else None,
        no_passing=_no_passing(way.stop_rules),
        passes_as_whole_move=profile.infiltrates,
    )
    if way.now.phase.kind == "reaction":
        return effects._replace(enter=0, through=0, stop=("REA-3",), only_to_friends=_REACTING)
    return effects


@cache
def _no_passing(stop_rules: tuple[str, ...]) -> Refusal:
    own = [rule for rule in stop_rules if rule != "ZOC-4"]
    return refuse("Only infiltration goes straight from one enemy ZOC hex to another", "ZOC-5", *own)


@dataclass(frozen=True, eq=False)
class Mover(BasicMover[Situation, Way]):
    """`grant` is the HQ point that its move will take."""

    grant: Grant | None = None

    enemy_hex_rules = ("MOV-1",)

    def zoc_clauses(self, space: Space) -> tuple[str, ...]:
        """Those by which a hex is in an enemy ZOC only because the water has frozen."""
        if self.now.season_at(space) != SNOW:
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
