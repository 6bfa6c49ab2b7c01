"""The questions that the rules put to each special unit. The defaults change nothing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, cast

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, together
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Badge, Face, Tray
from efsdesk.engine.prompts import Offer, Reminder, Targets
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.engine.vocabulary import Setting, Word
from efsdesk.rules.efs.announcements import Listener
from efsdesk.rules.efs.combat.model import Assault, Option
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.profile import SpecialCounters
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.hexwar.movement.ways import Allowance
from efsdesk.rules.hexwar.problems import Fault

Deed = Literal[
    "move",
    "strategic",
    "rail",
    "air",
    "attack",
    "support",
    "defensive-support",
    "retreat",
    "advance",
    "activation",
    "rebuild",
    "refuge",
    "reach",
    "be-overrun",
]


class Special(SpecialCounters, Listener):
    """Questions that take a `piece` are put only to the specials that claim it. The rest go to all of them.

    `claims` and `adjust` are in profile.py, and `on` in announcements.py. Several units answer each question here,
    and a test holds it so. What one unit alone does is in mechanisms.py.
    """

    words: Mapping[str, Word] = {}
    """What the editor and the importers should know of its types and traits. Any other name here is a further trait."""
    rulebook = ""
    """Its clauses, written as `declarations.py` says."""
    variants: tuple[Variant, ...] = ()
    """Its optional rules."""
    summary: tuple[str, ...] = ()
    """Its rules in two lines."""
    templates: tuple[EfsUnit, ...] = ()
    marks: Mapping[str, str] = {}
    states: Mapping[str, str] = {}
    """For each of its marks that outlasts a turn, the trait by which a set-up gives it: trait, then mark."""
    layers: Mapping[str, Setting] = {}
    tracks: Mapping[str, Setting] = {}
    options: Mapping[str, Option] = {}
    """Switches that it adds to an attack's worksheet."""
    steps: tuple[type[Step[Situation]], ...] = ()
    """The decisions that it may put to a player."""
    marker_faces: tuple[Face, ...] = ()
    works_in = ""
    """The kind of phase whose panel lists the `offers` of its pieces."""

    # What is it?

    def own(self, now: Situation, side: str) -> list[Piece]:
        """A side's pieces on the map that it claims."""
        return _claimed(now, self, side).pieces

    def owns(self, now: Situation, id: str) -> bool:
        return self.claims(now.state.units[id])

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        """Of one of its units in a scenario's opening position."""
        return ()

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        """Any others in that position. `units` are as the designer wrote them."""
        return ()

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        """Add its own state to a set-up that is made from a position."""
        return setup

    # What do you offer now?

    def offers(self, now: Situation, piece: Piece) -> Iterable[Offer]:
        return ()

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        """Offers for the phase's panel. One that is not refused keeps the phase from passing by itself."""
        if now.phase.kind != self.works_in:
            return []
        return [offer for piece in self.own(now, side) for offer in self.offers(now, piece) if offer.refusal is None]

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        return ()

    def pick_up(self, now: Situation, piece: Piece) -> Targets | Refusal | None:
        """Where it is placed, if dragging it is not a move."""
        return None

    # Do you refuse this?

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        """`space` is the hex in which it would be rebuilt, or that it would attack or reach.

        A retreat ends in a refused "refuge" only if no path as safe avoids it. A force cannot be overrun from a
        hex for which every unit refuses "be-overrun".
        """
        return None

    # How do you change this move?

    def way(self, now: Situation, piece: Piece, mode: str) -> Way | None:
        return None

    def allowance(self, now: Situation, piece: Piece) -> Allowance | Refusal | None:
        """Its MPs in this phase, if MOV-2 does not give them."""
        return None

    def warnings(self, now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Iterable[str]:
        """What these pieces would set off along this path. With no path: what they lose by moving at all."""
        return ()

    # How do you change this combat?

    def amend(self, now: Situation, assault: Assault) -> None:
        """Add to a worksheet whose ordinary lines are complete."""

    # How do you look?

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        return self.summary

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        return ()

    def trays(self, now: Situation) -> Iterable[Tray]:
        return ()

    # What must players at a real table be told?

    def has_a_part(self, now: Situation) -> bool:
        """Whether its clauses and markers are worth printing."""
        return any(map(self.claims, now.state.units.values()))

    def provisions(self, now: Situation) -> Iterable[tuple[str, str]]:
        """For the set-up card: each a topic and its text."""
        return ()

    def directions(self, now: Situation, piece: Piece) -> Iterable[str]:
        """What its counter does not show."""
        return ()


@per_piece
def _claimed(now: Situation, piece: Piece, special: Special, side: str) -> bool:
    return piece.side == side and piece.space is not None and special.claims(now.unit(piece))


def specials(now: Situation) -> Sequence[Special]:
    return cast("Sequence[Special]", now.specials)


def specials_of(now: Situation, piece: Piece) -> Sequence[Special]:
    """Those that claim it."""
    return cast("Sequence[Special]", now.profile(piece).specials)


def special_warnings(now: Situation, pieces: Sequence[Piece], path: Sequence[Space] = ()) -> tuple[str, ...]:
    """What these pieces would set off along this path. With no path: what they lose by moving at all."""
    return tuple(text for special in specials(now) for text in special.warnings(now, pieces, path))


def special_refusal(now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
    """What the specials that claim a piece have against this deed."""
    return together(special.refuse(now, piece, deed, space) for special in specials_of(now, piece))


def report(play: Play, piece: Piece, text: str, *rules: str) -> None:
    """Log a sentence that begins with the piece's name."""
    play.log(f"{play.now.name(piece)} {text}", *rules, space=piece.space)
