"""What is printed on a counter (EU-GEN-3), its badges, and the markers of a table-top game."""

from collections.abc import Iterator

from efsdesk.engine.display import Badge, Counter, Face
from efsdesk.engine.own_things import dressed
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import resources, terms
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.profile import Profile
from efsdesk.rules.europa.setup import EuropaUnit
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.words import SIZE_MARKS, leading_number

_SIZES = SIZE_MARKS | {"cadre": "Cadre", "divisional-grouping": "[XX]"}
_SYMBOLS = {"combat-engineer": "engineer", "heavy-flak": "anti-aircraft"}
# By side: the nations with a colour of their own, and the colour of any other that fights for it.
_PALETTES = {
    terms.AXIS: (("german", "ss"), "axis-ally"),
    terms.ALLIED: (("soviet", "american", "british"), "co-belligerent"),
}
_BADGES = {
    terms.HALF_MP: Badge("½", "1/2 MP available: it finished quick construction (EUO-3)", "warning"),
    terms.EXCESS: Badge("X", "Over the stacking limit: it cannot fight, and must move off (EU-STK-3)", "bad"),
    terms.RETREATED: Badge("R", "Has just retreated: it adds no defense in this phase (EU-RET-3)", "warning"),
}
MARKER_FACES = (
    *(
        Face("marker", symbol, caption=caption)
        for symbol, caption in (
            ("half-mp", "1/2 MP\navailable"),
            ("strongpoint-building", "Fort under\nconstruction"),
            ("airfield-building", "Airbase under\nconstruction"),
            ("strongpoint", "Fort"),
            ("airfield", "Airfield"),
            ("railhead", "Gauge"),
            ("upgraded-track", "Upgraded"),
            ("hit", "Hit"),
            ("destroyed-port", "Destroyed"),
            ("dump", "Resource"),
        )
    ),
    *(Face("marker", "truck", caption=mark.upper()) for mark in terms.UNSUPPLIED),
)


def face(unit: EuropaUnit, profile: Profile, reduced: bool = False, badges: tuple[Badge, ...] = ()) -> Face:
    nations, others = _PALETTES[unit.side]
    return Face(
        palette=profile.nationality if profile.nationality in nations else others,
        symbol=_SYMBOLS.get(profile.kind, profile.kind),
        size=_SIZES.get(profile.size, ""),
        designation=unit.designation or leading_number(unit.name),
        figures=profile.values.figures(short=profile.values.attack == profile.values.defense),
        stacking="•" if profile.self_supported else "",
        motorized=profile.motorized,
        reduced=reduced,
        badges=badges,
        side=terms.SIDES.index(unit.side),
    )


def counter(now: Situation, piece: Piece) -> Counter:
    profile = now.profile(piece)
    printed = face(now.unit(piece), profile, piece.losses > 0, tuple(_badges(now, piece)))
    printed = dressed(printed, now.unit(piece), now.setup, piece.losses)
    moved = terms.MOVED in piece.marks or terms.FOUGHT in piece.marks
    return Counter(
        piece.id, piece.side, now.name(piece), printed, piece.space, moved=moved, strength=profile.values.defense
    )


def _badges(now: Situation, piece: Piece) -> Iterator[Badge]:
    if level := now.unsupplied(piece):
        effect = "strengths and MA are halved" if level > 1 else "a c/m unit's MA is halved"
        yield Badge(f"U{level}", f"Out of supply, U-{level}: {effect} (EU-SUP-5)", "bad" if level > 1 else "warning")
    if crews.BEGAN in piece.marks:
        work = crews.work_called(crews.task_of(piece))
        yield Badge(work.badge, f"{work.marker} (EUO-4)", "good")
    elif crews.task_of(piece):
        yield Badge("+", "Helping with quick construction (EU-CON-6)", "good")
    if piece.space is not None and (load := resources.load(now, piece)):
        yield Badge("RP", f"Carrying: {resources.points(load)} (EU-RES-2)")
    yield from (_BADGES[mark] for mark in piece.marks if mark in _BADGES)
