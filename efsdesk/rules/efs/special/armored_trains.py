"""Armored trains (TRN-1 to TRN-8, SPC-5, SUR-5)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Badge
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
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
from efsdesk.rules.efs.terms import TURN
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.movement.ways import Allowance, Leg, Node

_RAN_IN = {"movement": TURN + "ran-in-movement", "motorized": TURN + "ran-in-motorized"}


class _Run(Track):
    range_rules = ("TRN-1",)
    track_rules = ("TRN-1", "TRN-4")
    gauge_rules = ("TRN-4",)
    slow_rules = ("TRN-1", "RAIL-3")
    stop_rules = ("TRN-5", "SPC-5")
    raids = True

    def legs(self, node: Node) -> Iterable[Leg]:
        return map(self._remarked, super().legs(node))

    def _remarked(self, leg: Leg) -> Leg:
        """With a word on what it does that other rail traffic might not."""
        space, side = leg.node[0], self.piece.side
        if command.paralysed(self.now, space, side):
            return structs.replace(leg, rules=(*leg.rules, "TRN-7"), note="Passes through a non-op HQ's range (TRN-7)")
        if self.now.owner(space) == terms.foe(side):
            return structs.replace(leg, rules=(*leg.rules, "TRN-4"), note="Runs behind enemy lines (TRN-4)")
        return leg

    def note_move(self, play: Play, cost: int) -> None:
        mark = _RAN_IN[self.now.phase.kind]
        if mark not in self.piece.marks:
            play.log(f"{self.now.name(self.piece)} has used its one movement phase of this turn", "TRN-2")
        play.mark([self.piece.id], mark)


class ArmoredTrains(Special):
    kinds = {
        "armored-train": Profile(
            "Armored train",
            "armored-train",
            "rail",
            zoc=False,
            needs_supply=False,
            surrenders=False,
            replacement="type-a",
            printed="1-1-48",
            stack=0,
            graves=((terms.CADRE, "SPC-5"),),
        )
    }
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

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        return derailed(now, units, self.claims, "TRN-4")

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
        elif any(profile.partner for profile in profiles) and not any(profile.armor for profile in profiles):
            assault.notes.append(Item(f"An armored train is not armor, so no {COMBINED_ARMS}", None, ("TRN-6",)))
        if not any(now.profile(piece).needs_supply for piece in (*attackers, *assault.combat.guns)):
            assault.notes.append(Item("An armored train needs no Attack Supply", None, ("SPC-5",)))

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        used = (kind for kind, mark in _RAN_IN.items() if mark in piece.marks)
        return [
            Badge("Mot" if kind == "motorized" else "Mov", f"Has run in this turn's {kind.capitalize()} phase (TRN-2)")
            for kind in used
        ]
