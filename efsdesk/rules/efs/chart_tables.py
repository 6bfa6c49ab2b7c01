"""The charts as tables: for the rule reference, and for an owner to replace."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from efsdesk.board.kinds import GROUND, HEXSIDES, TERRAIN
from efsdesk.engine.charts.codes import MODIFIER, ROLL, Cell, number, plain_label
from efsdesk.engine.charts.forms import (
    Data,
    Edited,
    Form,
    ShapeError,
    Slot,
    Table,
    counting,
    figures,
    list_in,
    slots,
    table_in,
)
from efsdesk.engine.display import Chart
from efsdesk.rules.efs import chart_cells as cells
from efsdesk.rules.efs.charts import WEATHERS, typed_charts
from efsdesk.rules.efs.terms import SIDES
from efsdesk.rules.efs.terrain_chart import house_rows, kinds_of, movement_rows
from efsdesk.rules.hexwar.charts import combat_form, own_kinds_charts, own_kinds_in, reshape_combat
from efsdesk.rules.hexwar.terrain import Quality
from efsdesk.rules.hexwar.words import as_title

_ROLLS = tuple(str(roll) for roll in range(1, 11))
_SHARES = (
    ("Motorized", "full", "half", "full", "half", "half"),
    ("Cavalry", "full", "half", "half", "full", "none"),
    ("Foot, orange, green", "full", "none", "full if activated", "full unless activated", "none"),
)
_SAMPLES = (
    ("German infantry division", "8-9-5, 7-9-5", "6"),
    ("Panzer regiment", "8-7-7, 9-7-7", "3"),
    ("German motorized infantry regiment", "3-3-7", "2"),
    ("German recon battalion", "3-2-9", "2"),
    ("German engineer regiment", "2-2-5", "2"),
    ("German artillery", "2-1-5", "1"),
    ("Soviet rifle division", "3-4-4, 4-5-4, 5-6-4", "4"),
    ("Soviet tank division", "5-3-5", "4"),
    ("Soviet tank regiment", "2-2-5", "2"),
    ("NKVD regiment", "1-1-5", "1"),
    ("Soviet HQ, operational / non-op", "0-1-5 / 0-1-3", "0"),
    ("Guards rockets", "4-1-8", "1"),
    ("Rail gun, mobile / firing", "0-1-48 / 1-1-0", "0"),
    ("Armored train; flotilla", "1-1-48; 1-1-16", "0"),
    ("MG battalion; UR brigade", "0-1-0; 0-2-2", "2"),
    ("Truck MSU; wagon MSU", "0-0-8; 0-0-4", "0"),
)
_REPLACEMENT_ROWS = {"type-e": "Of which type E", "type-i": "Type I", "type-a": "Type A", "release": "R result"}
_OVERRUN_ROWS = {"rout": "Success, defender loses a step", "success": "Success", "failure": "Failure"}
_AIR_RESULTS = ("destroyed", "damaged", "aborted")
_SIZE, _COUNT = number(1, 999), number()
_REFERENCE_ORDER = ("UNIT", "WX", "MOV", "OVR", "AIR", "CBT", "REPL", "URM")


def _at(path: str, code: Cell) -> Slot:
    return Slot(tuple(path.split(".")), code)


def _each(path: str, names: Iterable[str], code: Cell) -> dict[str, Slot]:
    return {as_title(name): _at(f"{path}.{name}", code) for name in names}


# Figures that clauses state in their text, so the rule reference needs no table of them.
_FIGURES = (
    figures(
        "limits",
        "Stacking and command",
        "STK-1",
        {"Stacking limit": _at("stacking-limit", _SIZE), "Command range": _at("command-range", _SIZE)},
    ),
    figures(
        "supply",
        "Supply ranges in hexes",
        "SUP-4",
        {
            "Road": _at("supply.road", _SIZE),
            "Shortened road": _at("supply.short-road", _SIZE),
            "LOC": _at("supply.loc", _SIZE),
            "Shortened LOC": _at("supply.short-loc", _SIZE),
            "Relief": _at("supply.relief", _SIZE),
        },
    ),
    figures(
        "rail",
        "Railways",
        "RAIL-1",
        {
            "Range": _at("rail.range", _SIZE),
            "Cost of an interdicted hex": _at("rail.interdicted-hex", _SIZE),
            "Axis capacity": _at("rail.capacity.axis", _COUNT),
            "Soviet capacity": _at("rail.capacity.soviet", _COUNT),
            "Conversion points": _at("rail.conversion", _SIZE),
            "Conversion points for one line": _at("rail.conversion-per-line", _SIZE),
        },
    ),
    figures(
        "fortified-overrun",
        "Overruns of cities and fortifications",
        "OVR-6",
        {"Least odds": _at("overrun.fortified-odds", cells.TO_ONE)},
    ),
    figures(
        "retreat",
        "Retreat through a ZOC",
        "RET-3",
        {
            "Lowest roll that costs a step": _at("retreat.step", _COUNT),
            "Lowest roll that eliminates": _at("retreat.eliminated", _COUNT),
            "Artillery DRM": _at("retreat.artillery", MODIFIER),
            "Mud or Snow DRM": _at("retreat.mud-or-snow", MODIFIER),
        },
    ),
    figures(
        "surrender",
        "Surrender",
        "SUR-3",
        {
            "Lowest roll that surrenders": _at("surrender.roll", _COUNT),
            "Favourable DRM": _at("surrender.favourable", MODIFIER),
            "Emergency Supply DRM": _at("surrender.emergency-supply", MODIFIER),
            "Out of Supply DRM": _at("surrender.out-of-supply", MODIFIER),
            "Irregulars DRM": _at("surrender.irregulars", MODIFIER),
        },
    ),
    figures(
        "air-readiness",
        "Air readiness: highest roll",
        "AIR-3",
        {**_each("air.ready", SIDES, _COUNT), "Repair": _at("air.repair", _COUNT)},
    ),
    figures("flak", "AA fire: lowest roll", "AIR-14", _each("air.flak", _AIR_RESULTS, _COUNT)),
    figures(
        "hard-to-hit",
        "Aircraft that AA fire finds hard to hit",
        "AIR-14",
        {"Models": _at("air.hard-to-hit", cells.MODELS)},
    ),
    figures("loss-track", "Steps on the loss track", "VIC-3", _each("loss-track", SIDES, _SIZE)),
)


def tables(data: Data) -> list[Chart]:
    typed_charts(data)
    own = own_kinds_in(data)
    kinds = kinds_of(data, own)
    data = {**data, "movement": movement_rows(kinds, own)}
    phases = ("Axis Movement", "Axis Motorized", "Soviet Motorized", "Soviet Movement", "Reaction")
    charts = [
        Chart("Sample counters", "UNIT-6", ("Unit", "Values", "Stack"), _SAMPLES, house=False),
        Chart("Share of MA in each phase", "MOV-2", ("Unit", *phases), _SHARES, house=False),
        *(form.chart(data, house=form.key != "aircraft") for form in forms(data) if form not in _FIGURES),
        *own_kinds_charts(kinds, own, WEATHERS, "MOV-3"),
    ]
    return sorted(charts, key=lambda chart: _clause_order(*chart.clause.split("-")))


def forms(data: Data) -> list[Form]:
    gains, routs = table_in(data, "replacements"), list_in(data, "overrun", "rout")
    rolls = len(list_in(gains, next(iter(gains))))
    lowest_odds = cast(int, table_in(data, "overrun")["lowest-odds"])
    return [
        _combat_form(data),
        _modifiers("combat", "CBT-5", table_in(data, "combat", "modifiers")),
        Form(
            "terrain",
            "Terrain Effects Chart",
            "MOV-3",
            ("Terrain", *map(str.capitalize, WEATHERS)),
            {as_title(name): slots(("movement", name), 4, _cost_code(name)) for name in table_in(data, "movement")},
            "MPs. m adds 1 for motorized units, X bars them off a road (in swamp, from leaving too), "
            "and A admits only mountain infantry. "
            "Woods and hexsides add to the hex's cost.",
            newer_rows=[as_title(name) for name, row in house_rows().items() if row.kind.like],
        ),
        Form(
            "weather",
            "Weather Table",
            "WX-2",
            ("Climate", *_ROLLS),
            {as_title(name): slots(("weather", name), 10, cells.SKY) for name in table_in(data, "weather")},
            "The weather for each roll. Add ST or storms for Storms.",
        ),
        Form(
            "overrun",
            "Overrun Table: highest modified roll",
            "OVR-8",
            ("Result", *(f"{lowest_odds + n}-1" for n in range(len(routs)))),
            {label: slots(("overrun", name), len(routs), cells.HIGHEST) for name, label in _OVERRUN_ROWS.items()},
            "A higher roll fails and costs the attacker a step. The first column is the least odds for an overrun.",
            _reshape_overrun,
            free_columns=True,
            rising=True,
        ),
        _modifiers("overrun", "OVR-8", table_in(data, "overrun", "modifiers")),
        Form(
            "replacements",
            "Soviet Replacements Table",
            "REPL-2",
            ("Modified roll", *_open_ended(1, rolls)),
            {
                _REPLACEMENT_ROWS.get(name, name.capitalize()): slots(("replacements", name), rolls, _COUNT)
                for name in gains
            },
            "How many of each a roll gives. It can have any number of columns from a roll of 1.",
            _reshape_replacements,
            free_columns=True,
        ),
        *_air_forms(table_in(data, "air", "models")),
        Form(
            "cups",
            "Default cups",
            "URM-1",
            ("Cup", "Tried values"),
            {cup: [Slot(("cups", cup), cells.MIX)] for cup in table_in(data, "cups")},
            "Repeat a value to make it likelier.",
        ),
        *_FIGURES,
    ]


def _combat_form(data: Data) -> Form:
    help = (
        "A cell is attacker/defender. Each side has steps lost, R to retreat and *, or e, or - for no effect. "
        "It can have any odds columns, and any number of rows from a roll of 0."
    )
    rolls, reshape = _open_ended(0, len(list_in(data, "combat", "rows"))), partial(reshape_combat, cells.ODDS, lowest=0)
    return combat_form(data, "Combat Results Table", "CBT-13", rolls, cells.RESULT, help, reshape)


def _air_forms(models: Iterable[str]) -> list[Form]:
    return [
        Form(
            "air-combat",
            "Air Combat Table: highest roll",
            "AIR-10",
            ("Result", *(f"{difference:+}" for difference in range(-3, 4))),
            {name.capitalize(): slots(("air", name), 7, cells.HIGHEST) for name in _AIR_RESULTS},
            "A column is the difference in ratings. 0 is never.",
            rising=True,
        ),
        Form(
            "air-initiative",
            "Air initiative (+ is local advantage)",
            "AIR-8",
            ("Roll", *_ROLLS),
            {"Winner": slots(("air", "initiative"), 10, cells.INITIATIVE)},
        ),
        Form(
            "aircraft",
            "Aircraft ratings",
            "AIR-2",
            ("Model", "Combat", "CAS", "Interdiction"),
            {model: [Slot(("air", "models", model), _COUNT, part) for part in range(3)] for model in models},
            "Add a row for each further model. One that you leave out keeps its ratings.",
            _reshape_aircraft,
            optional_rows=True,
        ),
    ]


def _cost_code(name: str) -> Cell:
    row = house_rows().get(name)
    if row is None or row.layer == TERRAIN:
        added = row is not None and row.kind.group != GROUND and Quality.REPLACES_GROUND not in row.kind
        return cells.ADDED_COST if added else cells.HEX_COST
    return cells.HEXSIDE_COST if row.layer == HEXSIDES else cells.ROAD_COST


def _reshape_overrun(data: Edited, table: Table) -> None:
    odds = counting(table, cells.TO_ONE, True)
    overrun = table_in(data, "overrun")
    overrun["lowest-odds"] = odds[0]
    overrun |= {name: [0] * len(odds) for name in _OVERRUN_ROWS}


def _reshape_replacements(data: Edited, table: Table) -> None:
    rolls = counting(table, ROLL, True, 1)
    data["replacements"] = {name: [0] * len(rolls) for name in table_in(data, "replacements")}


def _reshape_aircraft(data: Edited, table: Table) -> None:
    models = table_in(data, "air", "models")
    for n, (model, *_) in enumerate(table[1:], 1):
        if not plain_label(model):
            raise ShapeError("it is empty; expected the name of a model", n, 0)
        if plain_label(model) not in map(plain_label, models):
            models[model] = "0-0-0"


def _modifiers(key: str, clause: str, names: Iterable[str]) -> Form:
    rows = {as_title(name): [Slot((key, "modifiers", name), MODIFIER)] for name in names}
    help = "A modifier above zero helps the defender."
    return Form(f"{key}-modifiers", f"{key.capitalize()} modifiers", clause, ("Condition", "DRM"), rows, help)


def _clause_order(group: str, number: str) -> tuple[int, int]:
    return _REFERENCE_ORDER.index(group), int(number)


def _open_ended(first: int, count: int) -> list[str]:
    last = first + count - 1
    ends = {last: f"{last}+", first: f"≤{first}"}
    return [ends.get(roll, str(roll)) for roll in range(first, last + 1)]
