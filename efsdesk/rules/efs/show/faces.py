"""What is printed on a counter (UNIT-1 to UNIT-3), and its badges."""

from functools import lru_cache

from efsdesk.engine.display import Badge, Counter, Face, Figure
from efsdesk.engine.own_things import dressed
from efsdesk.engine.state import Piece
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials_of
from efsdesk.rules.hexwar.values import Values
from efsdesk.rules.hexwar.words import SIZE_MARKS, leading_number

_MA_BOXES = {"motorized": "red", "orange": "orange", "green": "green", "rail": "gray", "water": "blue"}
BADGES = {
    terms.EMERGENCY: Badge("E", "Emergency Supply (SUP-11)", "warning"),
    terms.OOS: Badge("OOS", "Out of Supply (SUP-12)", "bad"),
    terms.OVERRUN: Badge("Ov", "Overrun: no ZOC, support or reaction (OVR-11)", "bad"),
    terms.DO_NOT_MOVE: Badge("DNM", "Do Not Move (REPL-4)", "warning"),
    terms.ACTIVATED: Badge("A", "Activated (HQ-3)", "good"),
    terms.NON_OP: Badge("NO", "Non-operational (HQ-4, HQ-5, HQ-6)", "bad"),
    terms.ROUTED: Badge("R", "Has just retreated here, and adds no defense (RET-6)", "warning"),
}


def face(
    unit: EfsUnit,
    profile: Profile,
    values: Values,
    flipped: bool,
    reduced: bool = False,
    badges: tuple[Badge, ...] = (),
) -> Face:
    dump = flipped and profile.supply
    corner = ""
    if profile.hq:
        corner = str(profile.recovery if flipped else profile.command)
    elif profile.artillery:
        corner = str(profile.range)
    return Face(
        palette=profile.palette,
        symbol="dump" if dump else profile.symbol,
        size=SIZE_MARKS.get(unit.size or "", ""),
        designation=_designation(unit, profile),
        figures=() if dump or (values == (0, 0, 0) and not profile.combat) else _figures(unit, profile, values),
        corner=corner,
        stacking=str(profile.stack) if profile.combat else "",
        caption="2 ASP" if dump else "",
        band="yellow" if profile.combat and not profile.zoc else "",
        motorized=profile.motorized,
        reduced=reduced,
        badges=badges,
        art=profile.art,
        side=terms.SIDES.index(unit.side),
    )


def counter(now: Situation, piece: Piece) -> Counter:
    unit, profile = now.unit(piece), now.profile(piece)
    badges = (
        *(BADGES[mark] for mark in piece.marks if mark in BADGES),
        *(badge for special in specials_of(now, piece) for badge in special.badges(now, piece)),
    )
    values, moved = now.values(piece), terms.SPENT in piece.notes
    flipped = profile.flip in piece.marks
    # Its pictures are the front, the other side if it has one, and then those after each loss.
    nth = 1 if flipped else 0
    if piece.losses:
        nth = piece.losses + 1 if profile.reverse else piece.losses
    printed = dressed(face(unit, profile, values, flipped, piece.losses > 0, badges), unit, now.setup, nth)
    defense = values.defense if profile.combat else 0
    strength = None if "?" in unit.values else defense
    return Counter(piece.id, piece.side, now.name(piece), printed, piece.space, piece.facing, moved, strength=strength)


def printed_sides(unit: EfsUnit, profile: Profile) -> tuple[Face, ...]:
    """The side that is up at the start, then the others."""
    sides = [face(unit, profile, values, False, lost > 0) for lost, values in enumerate(profile.levels)]
    if profile.reverse:
        sides.insert(0 if profile.flip in unit.traits else 1, face(unit, profile, profile.reverse, True))
    return tuple(sides)


def _figures(unit: EfsUnit, profile: Profile, values: Values) -> tuple[Figure, ...]:
    if profile.air:
        return tuple(Figure(str(rating)) for rating in values[: 3 if unit.side == terms.AXIS else 2])
    return _ground_figures(unit.values, values, profile.armor, profile.infiltrates, profile.mobility)


@lru_cache(maxsize=1024)
def _ground_figures(printed: str, values: Values, armor: bool, infiltrates: bool, mobility: str) -> tuple[Figure, ...]:
    untried = "?" in printed
    move = "?" if untried and printed.strip().endswith("?") else str(values.move)
    return (
        Figure("?" if untried else str(values.attack), "red" if armor else ""),
        Figure("?" if untried else str(values.defense)),
        Figure(move, "yellow" if infiltrates else "", _MA_BOXES.get(mobility, "") if values.move else ""),
    )


def _designation(unit: EfsUnit, profile: Profile) -> str:
    return unit.designation or (unit.model if profile.air else leading_number(unit.name))
