"""Armored trains (TRN-1 to TRN-8, SPC-5, SUR-5)."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Badge, Symbol
from efsdesk.engine.state import Piece
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.combat.bonuses import COMBINED_ARMS
from efsdesk.rules.efs.combat.model import Assault
from efsdesk.rules.efs.movement.rail import Track, derailed
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Deed, Special
from efsdesk.rules.efs.special.mechanisms import partner_rule
from efsdesk.rules.efs.terms import TURN
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.movement.ways import Allowance, Leg
from efsdesk.rules.hexwar.problems import Fault

_RULEBOOK = """
# Armored trains
TRN-1 (sourced) An armored train moves up to 48 hexes along rail in a turn. Interdiction slows it.
TRN-2 (sourced) It moves in the Motorized Movement Phase or in the Movement Phase of a turn, never both.
TRN-3 (sourced) It needs no supply to move, uses no rail capacity, and carries nothing.
TRN-4 (sourced) An Axis train runs only on converted track, a Soviet train only on unconverted track. Track behind enemy
    lines is usable if its gauge is right.
TRN-5 (sourced) It may enter an enemy ZOC and must stop there. It has no ZOC of its own.
TRN-6 (sourced) It gets none of armor's benefits, and its presence in an attack does not cancel the Combined Arms Bonus
    (CAB).
TRN-7 (sourced, reading) It may pass through the Command Range of a non-op HQ.
    Note: A train that begins the phase in that range counts toward the limit of HQ-6.
TRN-8 (sourced) An NKVD armored train is an NKVD unit for NKV-1 to NKV-4.
SPC-5 (borrowed) Armored trains and railroad artillery pay nothing extra to enter enemy ZOC, but must stop. A train
    blocks enemy supply in its hex, needs no ASP to attack, and always goes to the Cadre Box when lost.
"""
_ART = Symbol(
    framed=False,
    solid="M -26,10 -26,-2 -22,-7 -12,-7 -12,-3 -7,-3 -7,-12 -2,-12 -2,-3 1,0 1,10 Z M 3,10 3,0 6,-3 9,-3 "
    "10,-10 19,-10 20,-3 26,-3 29,2 29,10 Z R 18,-8.5 12,2.4 O -20,12.5 3.6 O -12,12.5 3.6 O -4,12.5 3.6 "
    "O 9,12.5 3.6 O 23,12.5 3.6",
    cut="R -22,-2 6,2.4 R 8,2 5,2.2 R 18,2 5,2.2",
    line="M -27,17.5 30,17.5",
    width=1.6,
)

_RAN_IN = {"movement": TURN + "ran-in-movement", "motorized": TURN + "ran-in-motorized"}


class _Run(Track):
    range_rules = ("TRN-1",)
    track_rules = ("TRN-1", "TRN-4")
    gauge_rules = ("TRN-4",)
    slow_rules = ("TRN-1", "RAIL-3")
    stop_rules = ("TRN-5", "SPC-5")
    raids = True

    def __init__(self, now: Situation, piece: Piece) -> None:
        super().__init__(now, piece)
        self._paralysed = command.paralysed_hexes(now, piece.side)

    def step_into(self, space: Space) -> Leg:
        """With a word on what it does that other rail traffic might not."""
        leg, side = super().step_into(space), self.piece.side
        if space in self._paralysed:
            return replace(leg, rules=(*leg.rules, "TRN-7"), note="Passes through a non-op HQ's range (TRN-7)")
        if self.now.owner(space) == terms.foe(side):
            return replace(leg, rules=(*leg.rules, "TRN-4"), note="Runs behind enemy lines (TRN-4)")
        return leg

    def note_move(self, play: Play, cost: int) -> None:
        mark = _RAN_IN[self.now.phase.kind]
        if mark not in self.piece.marks:
            play.log(f"{self.now.name(self.piece)} has used its one movement phase of this turn", "TRN-2")
        play.mark([self.piece.id], mark)


class ArmoredTrains(Special):
    rulebook = _RULEBOOK
    kinds = {
        "armored-train": Profile(
            "Armored train",
            "armored-train",
            "rail",
            art=_ART,
            zoc=False,
            needs_supply=False,
            surrenders=False,
            replacement="type-a",
            printed="1-1-48",
            stack=0,
            graves=((terms.CADRE, "SPC-5"),),
        )
    }
    words = {"armored-train": Word(spellings=("armoured train",))}
    summary = (
        "Runs 48 hexes on its own gauge, behind enemy lines too, in one of its two phases (TRN-1, TRN-2, TRN-4).",
        "Stops in an enemy ZOC and has none itself. Needs no supply, and is not armor (TRN-3, TRN-5, TRN-6).",
    )
    templates = (
        template("Soviet armored train", "soviet", "armored-train", "battalion", "1-1-48"),
        template("NKVD armored train", "soviet", "armored-train", "battalion", "1-1-48", traits=("nkvd",)),
        template("Axis armored train", "axis", "armored-train", "battalion", "1-1-48"),
    )

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        return replace(profile, armor=False, anti_armor=False, zoc=False)

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        return derailed(now, piece, "TRN-4")

    def way(self, now: Situation, piece: Piece, mode: str) -> Way:
        return _Run(now, piece)

    def allowance(self, now: Situation, piece: Piece) -> Allowance | Refusal:
        kind = now.phase.kind
        if kind not in _RAN_IN:
            return refuse("An armored train does not react", "TRN-2", "REA-1")
        if any(mark in piece.marks for other, mark in _RAN_IN.items() if other != kind):
            return refuse("It has run in its other movement phase this turn", "TRN-2")
        return Allowance(Fraction(now.values(piece).move), ("TRN-1",))

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        return refuse("An armored train keeps to the rails", "TRN-1") if deed == "strategic" else None

    def amend(self, now: Situation, assault: Assault) -> None:
        attackers = assault.combat.attackers
        if not any(self.claims(now.unit(piece)) for piece in attackers):
            return
        profiles = [now.profile(piece) for piece in attackers]
        if any("CBT-6" in item.rules for item in assault.modifiers):
            assault.notes.append(Item(f"An armored train does not cancel the {COMBINED_ARMS}", None, ("TRN-6",)))
        elif any(partner_rule(now, piece) for piece in attackers) and not any(profile.armor for profile in profiles):
            assault.notes.append(Item(f"An armored train is not armor, so no {COMBINED_ARMS}", None, ("TRN-6",)))
        if not any(now.profile(piece).needs_supply for piece in (*attackers, *assault.combat.guns)):
            assault.notes.append(Item("An armored train needs no Attack Supply", None, ("SPC-5",)))

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        for kind, mark in _RAN_IN.items():
            if mark in piece.marks:
                phase = kind.capitalize()
                yield Badge(phase[:3], f"Has run in this turn's {phase} phase (TRN-2)")
