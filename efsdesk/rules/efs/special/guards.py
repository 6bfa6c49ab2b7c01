"""Guards (GRD-1 to GRD-3, VIC-4)."""

from dataclasses import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import command
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import Deed, Special
from efsdesk.rules.efs.vocabulary import template


class Guards(Special):
    traits = ("guards",)
    summary = (
        "Each HQ activates one Guards unit in range for free, even under interdiction (GRD-1).",
        "Not in range of a non-op HQ (GRD-2). Guards are slower to surrender (GRD-3).",
    )
    templates = (
        template("Guards rifle division", "soviet", "infantry", "division", "6-6-5", traits=("guards",)),
        template("Guards rockets", "soviet", "rocket", "regiment", "4-1-8", traits=("guards",)),
    )

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        return replace(profile, palette="guards")

    def free_activation(self, now: Situation, piece: Piece) -> str:
        return "GRD-1"

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        if deed == "activation" and piece.space is not None and command.paralysed(now, piece.space):
            return refuse("In range of a non-op HQ, Guards lose their free activation", "GRD-2")
        return None

    def step_points(self, now: Situation, piece: Piece) -> str | None:
        return "VIC-4" if now.profile(piece).artillery else None

    def surrender(self, now: Situation, piece: Piece) -> Item:
        return Item("Guards", None, ("GRD-3",))
