"""A single step that takes a unit's whole move: one-hex movement and infiltration (MOV-9 to MOV-13)."""

from msgspec.structs import replace

from efsdesk.board import Space, link
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.terms import AXIS, MUD, foe
from efsdesk.rules.hexwar.movement.ways import Leg
from efsdesk.rules.hexwar.terrain import Quality


def one_hex(now: Situation, leg: Leg) -> Leg | Refusal:
    to = leg.node[0]
    if now.weather_at(to) == MUD:
        return refuse("There is no one-hex movement in Mud", "MOV-10", *now.weather_rules(to))
    if not leg.one_hex:
        return replace(leg, rules=("MOV-9", *leg.rules), note="One-hex movement takes its whole MA (MOV-9)")
    if now.phase.kind != "movement":
        return refuse("Without a bridge, a major river is crossed only in the regular Movement phase", "MOV-11")
    note = "Crosses the major river without a bridge, for its whole MA (MOV-11)"
    return replace(leg, rules=("MOV-11", "MOV-9"), bar=None, note=note)


def infiltration(now: Situation, piece: Piece, here: Space, leg: Leg, affordable: bool) -> Leg | Refusal:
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
