"""Garrisons (GAR-1 to GAR-8, SPC-11, REPL-6)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Badge, Face
from efsdesk.engine.position import grouped, where
from efsdesk.engine.prompts import Offer, Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.wording import counted
from efsdesk.rules.efs.announcements import Announcement, Began, Engaged, Entered, Granted, Threatened
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Deed, Special
from efsdesk.rules.efs.special.mechanisms import HoldsUnits
from efsdesk.rules.efs.supply import has_route
from efsdesk.rules.efs.terms import AXIS, PHASE, SOVIET, foe
from efsdesk.rules.efs.vocabulary import template

_RULEBOOK = """
# Garrisons
GAR-1 (sourced) The units under a garrison marker cannot move. Other units enter and leave that hex freely and do not
    become garrison.
GAR-2 (sourced) A release frees all units under that marker.
GAR-3 (sourced, reading) An attack on its hex frees a garrison.
    Note: The release comes when declarations close, or when an overrun begins.
GAR-4 (sourced, reading) So does an enemy unit that comes next to it. Reading: passing by is enough.
    Note: An enemy that is set up next to it has not come there.
GAR-5 (sourced, reading) So does losing General Supply. Reading: at the first Supply Phase in which it has no route.
GAR-6 (sourced, reading) So does an "R" from the Replacements Table. Reading: one garrison, chosen by the Soviet player.
GAR-7 (sourced) So does reaching the release turn that the scenario gives it.
GAR-8 (sourced) An HQ under the marker works as any HQ does, and if non-op it still rolls each turn to recover.
SPC-11 (borrowed) Unreleased garrison units cannot attack. They defend normally, and their artillery may support a
    defense.
"""

GARRISON = "garrison"
_R_RESULTS = PHASE + "releases"


@cached
def _garrisons(now: Situation, side: str) -> dict[Space, list[Piece]]:
    return grouped(_in_garrison(now, side).pieces, where)


@per_piece
def _in_garrison(now: Situation, piece: Piece, side: str) -> bool:
    return GARRISON in piece.marks and piece.side == side and piece.space is not None


def _passed(now: Situation, side: str, path: Sequence[Space]) -> list[Space]:
    """The enemy garrisons next to a path."""
    passed = {near for step in path for near in (step, *now.grid.neighbours(step))}
    return [space for space in _garrisons(now, foe(side)) if space in passed]


def _release_turn(now: Situation, held: Sequence[Piece]) -> int | None:
    return min(filter(None, (now.unit(piece).release for piece in held)), default=None)


def _release(play: Play, space: Space, cause: str, rule: str) -> None:
    """GAR-2."""
    if held := [piece.id for piece in play.now.at(space) if GARRISON in piece.marks]:
        play.unmark(held, GARRISON)
        play.log(f"The garrison of {play.now.board.title(space)} is released: {cause}", rule, space=space)


class Release(PhaseAction[Situation], frozen=True):
    space: Space

    def perform(self, play: Play) -> None:
        play.add(_R_RESULTS, -1)
        _release(play, self.space, "an R from the Replacements Table", "GAR-6")


class Garrisons(HoldsUnits, Special):
    rulebook = _RULEBOOK
    words = {GARRISON: Word(keys=("release",))}
    summary = (
        "A garrison cannot move or attack until it is released, all of it together (GAR-1, GAR-2, SPC-11).",
        "Other units come and go freely, and an enemy that only passes by is enough to release it (GAR-1, GAR-4).",
    )
    templates = (template("Garrison rifle division", "soviet", "infantry", "division", "3-4-4", traits=(GARRISON,)),)
    marks = {GARRISON: "Garrison"}
    marker = GARRISON
    states = {GARRISON: GARRISON}
    marker_faces = (Face("marker", "unknown", caption="Garrison"),)

    def claims(self, unit: EfsUnit) -> bool:
        """Any unit can be put under the marker by hand."""
        return unit.type not in ("fighter", "bomber")

    def record(self, now: Situation, setup: EfsSetup) -> EfsSetup:
        units = (unit if GARRISON in unit.traits else replace(unit, release=None) for unit in setup.units)
        return replace(setup, units=tuple(units))

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        return self.summary if GARRISON in piece.marks else ()

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        if GARRISON not in piece.marks:
            return None
        if deed in ("attack", "support"):
            return refuse(f"{now.name(piece)} is an unreleased garrison, and cannot attack", "SPC-11", "GAR-1")
        return refuse("A garrison cannot move until it is released", "GAR-1") if deed == "move" else None

    def phase_offers(self, now: Situation, side: str) -> Iterable[Offer]:
        if side != SOVIET or not now.number(_R_RESULTS):
            return
        for space, held in _garrisons(now, side).items():
            group = "Release a garrison, for the R result"
            yield Offer(now.board.title(space), Release(space), detail=now.names(held), group=group)

    def reminders(self, now: Situation, side: str) -> Iterable[Reminder]:
        if (count := now.number(_R_RESULTS)) and _garrisons(now, side):
            yield Reminder(f"{counted(count, 'R result')} will lapse (GAR-6)")

    def warnings(self, now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Iterable[str]:
        if pieces and path:
            for space in _passed(now, pieces[0].side, path):
                yield f"Releases the garrison of {now.board.title(space)} (GAR-4)"

    def on(self, play: Play, event: Announcement) -> None:
        now = play.now
        match event:
            case Threatened(hexes):
                for space in hexes:
                    _release(play, space, "it is attacked", "GAR-3")
            case Engaged(ids, by_hand=False):
                for piece in now.on_map(ids):
                    _release(play, where(piece), "it is attacked", "GAR-3")
            case Entered(id, path, how) if how != "set-up":
                for space in _passed(now, play.piece(id).side, path):
                    _release(play, space, f"{now.name(play.piece(id))} came next to it", "GAR-4")
            case Began("supply-checked", side):
                for space, held in _garrisons(now, side).items():
                    if not all(has_route(now, piece) for piece in held):
                        _release(play, space, "it has lost General Supply", "GAR-5")
            case Granted("release", amount):
                play.add(_R_RESULTS, amount)
            case Began("turn"):
                for space, held in (*_garrisons(now, AXIS).items(), *_garrisons(now, SOVIET).items()):
                    if (turn := _release_turn(now, held)) and turn <= now.state.turn:
                        _release(play, space, f"turn {turn} has come", "GAR-7")

    def badges(self, now: Situation, piece: Piece) -> Iterable[Badge]:
        if GARRISON in piece.marks:
            turn = _release_turn(now, [piece] if piece.space is None else _garrisons(now, piece.side)[piece.space])
            causes = ["an attack", "an enemy next to it", "lost supply"]
            if piece.side == SOVIET:
                causes.append("an R result")
            if turn:
                causes.append(f"turn {turn}")
            yield Badge("G", f"Garrison: held until {', '.join(causes[:-1])} or {causes[-1]} (GAR-1)")

    def has_a_part(self, now: Situation) -> bool:
        return any(GARRISON in piece.marks for piece in now.pieces.values())

    def directions(self, now: Situation, piece: Piece) -> Iterable[str]:
        if GARRISON in piece.marks and (turn := now.unit(piece).release):
            yield f"Released on turn {turn}"
