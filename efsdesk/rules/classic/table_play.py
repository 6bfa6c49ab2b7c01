"""What players at a real table must be told and given."""

from collections.abc import Iterator

from efsdesk.engine.display import Face
from efsdesk.engine.show.table_play import Stock, TablePlay, Term
from efsdesk.engine.wording import counted
from efsdesk.rules.classic import charts
from efsdesk.rules.classic.situation import Situation
from efsdesk.rules.hexwar.show import table_play as kit

_ZOCS = {
    "none": "There are none",
    "stop": "A unit that enters one stops, and may leave in a later phase (CL-ZOC-2)",
    "locked": "Locked: a unit that enters one stops, and cannot move out (CL-ZOC-3)",
}
_LOW_ODDS = {"barred": "Barred", "lowest-column": "Use the lowest column", "eliminated": "The attackers are eliminated"}


def table_play(now: Situation) -> TablePlay:
    options, units = now.options, [now.unit(piece) for piece in now.pieces.values()]
    needed = {
        "CL-GEN-3": any(unit.type == "marker" for unit in units),
        "CL-SEQ-2": any("mobile" in phase for phase in options.sequence),
        "CL-MOV-5": options.minimum_move,
        "CL-BRG-": any(unit.type == "bridge" or "bridging" in unit.traits for unit in units),
        "CL-ZOC-": options.zoc != "none",
        "CL-ZOC-3": options.zoc == "locked",
        "CL-ZOC-4": not options.zoc_to_zoc,
        "CL-CBT-7": options.mandatory_combat,
        "CL-ART-": any(unit.range for unit in units),
        "CL-RES-6": options.advance,
        "CL-SUP-": options.supply,
    }
    unsupplied = Stock((Face("marker", "truck", caption="No supply"),), 2 + len(units) // 4)
    own = TablePlay(
        terms=tuple(_terms(now)),
        directions={unit.id: tuple(kit.traits(now, unit.traits)) for unit in units},
        markers=(unsupplied,) if options.supply else (),
        chart_keys={"CL-CBT-3": ("CL-RES-1", "CL-RES-2", "CL-RES-3", "CL-RES-4"), "CL-MOV-2": ("CL-CBT-5",)},
    )
    return kit.table_play(now, own, needed)


def _terms(now: Situation) -> Iterator[Term]:
    options, dice = now.options, charts.dice_of(now.scenario)
    faces = f"numbered {dice.faces[0]} to {dice.faces[-1]}"
    yield Term("Dice", f"One die, {faces}" if dice.number == 1 else f"The sum of {dice.number} dice, {faces}")
    yield Term("Weather", now.weather.capitalize())
    yield Term("Stacking", f"{counted(options.stacking, 'counter')} in a hex (CL-STK-1)")
    direct = "" if options.zoc_to_zoc or options.zoc == "none" else ". None goes straight from one to another"
    yield Term("Zones of control", _ZOCS[options.zoc] + direct)
    if options.minimum_move:
        yield Term("Minimum move", "A unit may always move one hex (CL-MOV-5)")
    yield Term("Attacking", "Mandatory (CL-CBT-7)" if options.mandatory_combat else "Voluntary")
    yield Term("Odds below the table", f"{_LOW_ODDS[options.low_odds]} (CL-CBT-4)")
    yield Term("Advance after combat", "Allowed (CL-RES-6)" if options.advance else "None")
    length = "any length" if options.supply_length is None else f"at most {counted(options.supply_length, 'hex')}"
    yield Term("Supply", f"A line of {length} (CL-SUP-1)" if options.supply else "Not needed")
