"""What players at a real table must be told and given."""

from collections.abc import Iterator
from functools import partial

from efsdesk.engine.scoring.ledger import side_title
from efsdesk.engine.show.table_play import Stock, TablePlay, Term, in_runs, lettered, tally
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement import rail
from efsdesk.rules.efs.opening import states
from efsdesk.rules.efs.show.picture import MARKER_FACES
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special import declarations
from efsdesk.rules.efs.special.base import specials, specials_of
from efsdesk.rules.efs.terms import AXIS, SIDES, SOVIET
from efsdesk.rules.efs.turn import weather
from efsdesk.rules.efs.turn.arrivals import is_placed
from efsdesk.rules.hexwar.show import table_play as kit
from efsdesk.rules.hexwar.show.panels import turns_left

_ORDERS = tuple(face for face in MARKER_FACES if face.caption.endswith("Retreat"))
_OF_EACH_ORDER = 6
_BOXES = {
    "motorized": "red is motorized",
    "orange": "orange is motorized for terrain only",
    "green": "green is super-heavy",
    "rail": "gray moves only by rail",
    "water": "blue is afloat",
}
_AIR_BOXES = ("Air: Ready", "Air: Flown", "Air: Damaged", "Air: Destroyed")
_GROUND_BOXES = ("Cadre Box", "Eliminated Box", "Supply counters off the map")


def table_play(now: Situation) -> TablePlay:
    idle = [special for special in specials(now) if not special.has_a_part(now)]
    flying = any(now.profile(piece).air for piece in now.pieces.values())
    needed = {clause.id: False for clause in declarations.clauses(idle)}
    needed |= {"AIR-": flying, "UNIT-6": False, "ZONE-4": any(row.zone for row in now.setup.weather)}
    converted = in_runs(now.board, now.layer(terms.CONVERTED))
    own = TablePlay(
        terms=tuple(_terms(now)),
        places=(Term("Converted railway", f"{converted} (SUP-3)"),) if converted else (),
        weather={turn: weather.provided(now, turn) for turn in turns_left(now)},
        directions={id: tuple(_directions(now, piece)) for id, piece in now.pieces.items()},
        counter_notes=tuple(_counter_notes(now)),
        boxes=_AIR_BOXES + _GROUND_BOXES if flying else _GROUND_BOXES,
        markers=tuple(_markers(now)),
        idle_markers=frozenset((*_ORDERS, *(face for special in idle for face in special.marker_faces))),
        idle_charts=frozenset({"AIR-2", "URM-1"}),
        chart_keys={
            "CBT-13": ("RES-1", "RES-4"),
            "MOV-3": (),
            "CBT-5": (),
            "WX-2": ("WX-3", "WX-4", "WX-5"),
            "REPL-2": ("REPL-1",),
        },
    )
    return kit.table_play(now, own, needed, partial(_arrival, now))


def _arrival(now: Situation, piece: Piece, where: str) -> str:
    if now.profile(piece).air:
        return "To the Ready box"
    return f"Is placed in {where}" if is_placed(now, piece) else f"Enters at {where}"


def _counter_notes(now: Situation) -> Iterator[str]:
    profiles = [now.profile(piece) for piece in now.pieces.values()]
    ground = [profile for profile in profiles if not profile.air]
    if boxes := [text for mobility, text in _BOXES.items() if any(each.mobility == mobility for each in ground)]:
        yield f"The box behind the movement allowance: {'; '.join(boxes)}. Without one a unit is on foot (UNIT-2)."
    most_steps = max((len(each.levels) for each in ground), default=0)
    notes = {
        "A yellow movement allowance: it can infiltrate (MOV-12).": any(each.infiltrates for each in ground),
        "A red attack strength: armor (UNIT-3).": any(each.armor for each in ground),
        "A yellow band: no zone of control.": any(each.combat and not each.zoc for each in ground),
        "Artillery has its support strength in place of attack (UNIT-1).": any(each.artillery for each in ground),
        "A pale band and a black corner: it has lost steps.": most_steps > 1,
        "A unit of three or four steps has a second counter, to use after two losses.": most_steps > 2,
        "Aircraft have air combat, close air support and, if Axis, interdiction (AIR-1).": len(ground) < len(profiles),
    }
    yield from (text for text, needed in notes.items() if needed)


def _directions(now: Situation, piece: Piece) -> Iterator[str]:
    unit = now.unit(piece)
    if terms.UNTRIED in piece.marks:
        yield "Untried: draw one like it unseen"
    if terms.DISBANDED in piece.marks:
        yield "Disbanded: roll for its recovery (HQ-8)"
    yield from kit.traits(now, unit.traits, shown=(*states(now), terms.UNTRIED, "placed", "motorized", "orange"))
    for special in specials_of(now, piece):
        yield from special.directions(now, piece)
    if unit.withdraws and piece.box != terms.OUT:
        yield f"Withdrawn on turn {unit.withdraws}"


def _terms(now: Situation) -> Iterator[Term]:
    capacities = ", ".join(f"{side_title(now, side)} {rail.full_capacity(now, side)}" for side in SIDES)
    yield Term("Rail capacity", f"{capacities} stacking points a turn on each sheet")
    part = "all the hexes whose labels have one prefix" if len(now.grid.sheets) > 1 else "the whole map"
    yield Term("Sheets", f"In the rules a sheet is {part}, not a printed page")
    rolled = "rolls on its table each turn" if now.options.replacements_table else "does not roll on its table"
    made = ". This turn's points are in the set-up already" if now.acting(SOVIET, "replacements") else ""
    yield Term("Replacements", f"The Soviet side {rolled} (REPL-1){made}")
    if owed := now.number(terms.MANDATED):
        yield Term("Mandated Attacks", f"The Soviet side owes {counted(owed, 'attack')}")
    for side in SIDES:
        if steps := now.number(f"{side}.loss-track"):
            yield Term("Loss track", f"The {side_title(now, side)} side starts at {counted(steps, 'step')} (VIC-3)")
    for special in specials(now):
        yield from map(Term._make, special.provisions(now))


def _markers(now: Situation) -> Iterator[Stock]:
    for side in (AXIS, SOVIET):
        palette = kit.colours_of(now, side)
        yield tally(palette, "infantry", "Type I RP")
        yield tally(palette, "armor", "Type A RP")
        yield tally(palette, "artillery", "Losses")
    yield tally(kit.colours_of(now, SOVIET), "hit", "Mandated")
    yield lettered("Weather", "Dry", "Mud")
    yield lettered("Weather", "Frost", "Snow")
    yield Stock((*lettered("Weather", "Storms").faces, *lettered("Lingering", "Mud").faces))
    # ORD-1: orders are secret, so they share a back, and a blank one hides that none was given.
    (back,) = lettered("Orders", "?").faces
    for face in (*_ORDERS, *lettered("Orders", "None").faces):
        yield Stock((face, back), _OF_EACH_ORDER)
