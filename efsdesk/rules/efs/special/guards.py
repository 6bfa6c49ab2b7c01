"""Guards (GRD-1 to GRD-3, VIC-4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import command
from efsdesk.rules.efs.movement.allowance import movers_of
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import Deed, Special
from efsdesk.rules.efs.terms import SOVIET
from efsdesk.rules.efs.vocabulary import template

_RULEBOOK = """
# Guards
GRD-1 (sourced) An HQ may activate one Guards unit within its Command Range without spending a Command point, even when
    interdiction has cut its Command value to 0.
GRD-2 (sourced) A Guards unit within Command Range of a non-op HQ loses that free activation.
GRD-3 (sourced) Guards in a hex give the Soviet player a favourable modifier on its surrender roll.
"""


class Guards(Special):
    rulebook = _RULEBOOK
    traits = ("guards",)
    words = {"guards": Word(side=SOVIET)}
    flies = True
    summary = (
        "Each HQ activates one Guards unit in range for free, even under interdiction (GRD-1).",
        "Not in range of a non-op HQ (GRD-2). Guards are slower to surrender (GRD-3).",
    )
    templates = (
        template("Guards rifle division", "soviet", "infantry", "division", "6-6-5", traits=("guards",)),
        template("Guards rockets", "soviet", "rocket", "regiment", "4-1-8", traits=("guards",)),
    )

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        return replace(
            profile,
            palette="guards",
            free_activation="GRD-1",
            step_points="VIC-4" if profile.artillery else "",
            steadfast=(*profile.steadfast, Item("Guards", None, ("GRD-3",))),
        )

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        if deed != "activation" or piece.space is None:
            return None
        if command.paralysed(now, piece.space):
            return refuse("In range of a non-op HQ, Guards lose their free activation", "GRD-2")
        if not any(map(command.has_free_activation, now.hqs_over(piece.space, operational=True))):
            return refuse("No HQ in range has its free activation left", "GRD-1")
        return None

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if side != SOVIET or now.phase.kind != "motorized":
            return
        waiting: dict[str, list[Piece]] = {}
        for piece in self.own(now, SOVIET):
            if not isinstance(found := movers_of(now, [piece]), Refusal):
                grant = found[0].grant
                if grant and grant.free:
                    waiting.setdefault(grant.hq.id, []).append(piece)
        for id, guards in waiting.items():
            text = f"{now.name(now.pieces[id])} can activate {' or '.join(map(now.name, guards))} for free (GRD-1)"
            yield Reminder(text, guards[0].space, "plain")
