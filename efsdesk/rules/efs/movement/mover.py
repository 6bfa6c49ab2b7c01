"""A moving unit among the enemy: ZOCs (ZOC-4, ZOC-5, REA-3), one-hex movement and infiltration (MOV-9 to MOV-13)."""

from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from efsdesk.board import Space, link
from efsdesk.engine.actions import Refusal, refuse, together
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.command import Grant
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, foe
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
            return _infiltration(self.now, self.piece, here, ground, priced.cost <= self.budget)
        return _one_hex(self.now, ground)


def _one_hex(now: Situation, leg: Leg) -> Leg | Refusal:
    to = leg.node[0]
    if now.weather_at(to) == MUD:
        return refuse("There is no one-hex movement in Mud", "MOV-10", *now.weather_rules(to))
    if not leg.one_hex:
        return replace(leg, rules=("MOV-9", *leg.rules), note="One-hex movement takes its whole MA (MOV-9)")
    if now.phase.kind != "movement":
        return refuse("Without a bridge, a major river is crossed only in the regular Movement phase", "MOV-11")
    note = "Crosses the major river without a bridge, for its whole MA (MOV-11)"
    return replace(leg, rules=("MOV-11", "MOV-9"), bar=None, note=note)


def _infiltration(now: Situation, piece: Piece, here: Space, leg: Leg, affordable: bool) -> Leg | Refusal:
    """From one enemy ZOC hex straight into another."""
    if refusal := _no_infiltration(now, piece, here, leg):
        return refuse(refusal.text, *refusal.rules, "MOV-10") if leg.one_hex or not affordable else refusal
    return replace(leg, rules=("MOV-12",), bar=None, note="Infiltrates, for its whole MA (MOV-12)")


def _no_infiltration(now: Situation, piece: Piece, here: Space, leg: Leg) -> Refusal | None:
    side, profile, to = piece.side, now.profile(piece), leg.node[0]
    if not (profile.mobile and profile.infiltrates):
        rules = ["ZOC-5", "MOV-12"] if profile.mobile else ["ZOC-5"]
        if leg.one_hex:
            rules.append("MOV-11")
        return refuse("It cannot infiltrate", *rules)
    if now.phase.kind != ("movement" if side == AXIS else "motorized"):
        return refuse("It cannot infiltrate in this phase", "MOV-12")
    if terms.OOS in piece.marks:
        return refuse("An Out of Supply unit cannot infiltrate", "SUP-12")
    unbridged = not now.terrain.along(here, to) and link(here, to) not in now.crossings(side)
    obstacles = {
        "in Mud": now.weather_at(to) == MUD,
        "over an unbridged major river": Quality.MAJOR_RIVER in now.terrain.between(here, to) and unbridged,
        "over a fortified line": now.line_against(side, here, to),
        "into an enemy fortification": to in now.works(foe(side)),
        "into or out of a major city": any(Quality.MAJOR_CITY in now.terrain.at(space) for space in (here, to)),
    }
    return next((refuse(f"There is no infiltration {what}", "MOV-13") for what, met in obstacles.items() if met), None)
