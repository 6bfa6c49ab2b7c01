"""The charts as tables for the rule reference."""

from collections.abc import Iterable, Mapping, Sequence

from efsdesk.engine.display import Chart
from efsdesk.rules.efs.charts import WEATHERS, Charts
from efsdesk.rules.efs.vocabulary import spoken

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


def tables(charts: Charts) -> list[Chart]:
    combat, overrun, air = charts.combat, charts.overrun, charts.air
    phases = ("Axis Movement", "Axis Motorized", "Soviet Motorized", "Soviet Movement", "Reaction")
    odds = [f"{overrun.lowest_odds + n}-1" for n in range(len(overrun.rout))]
    rolls = len(next(iter(charts.replacements.values())))
    return [
        Chart("Sample counters", "UNIT-6", ("Unit", "Values", "Stack"), _SAMPLES, house=False),
        _chart("Weather Table", "WX-2", ("Climate", *_ROLLS), _named(charts.weather)),
        Chart("Share of MA in each phase", "MOV-2", ("Unit", *phases), _SHARES, house=False),
        _chart("Terrain Effects Chart", "MOV-3", ("Terrain", *map(str.capitalize, WEATHERS)), _named(charts.movement)),
        _chart(
            "Overrun Table: highest modified roll",
            "OVR-8",
            ("Result", *odds),
            {"Success, defender loses a step": overrun.rout, "Success": overrun.success, "Failure": overrun.failure},
        ),
        _modifiers("Overrun modifiers", "OVR-8", overrun.modifiers),
        _chart(
            "Aircraft ratings",
            "AIR-2",
            ("Model", "Combat", "CAS", "Interdiction"),
            {model: ratings.split("-") for model, ratings in air.models.items()},
            house=False,
        ),
        _chart("Air initiative (+ is local advantage)", "AIR-8", ("Roll", *_ROLLS), {"Winner": air.initiative}),
        _chart(
            "Air Combat Table: highest roll",
            "AIR-10",
            ("Result", *(f"{difference:+}" for difference in range(-3, 4))),
            {"Destroyed": air.destroyed, "Damaged": air.damaged, "Aborted": air.aborted},
        ),
        _modifiers("Combat modifiers", "CBT-5", combat.modifiers),
        _chart(
            "Combat Results Table",
            "CBT-13",
            ("Roll", *combat.columns),
            dict(zip(_open_ended(0, len(combat.rows)), combat.rows, strict=True)),
        ),
        _chart(
            "Soviet Replacements Table",
            "REPL-2",
            ("Modified roll", *_open_ended(1, rolls)),
            {_REPLACEMENT_ROWS.get(name, name.capitalize()): row for name, row in charts.replacements.items()},
        ),
        _chart("Default cups", "URM-1", ("Cup", "Tried values"), {c: ["  ".join(m)] for c, m in charts.cups.items()}),
    ]


def _chart(
    title: str, clause: str, columns: Sequence[str], rows: Mapping[str, Iterable[object]], house: bool = True
) -> Chart:
    return Chart(title, clause, tuple(columns), tuple((name, *map(str, row)) for name, row in rows.items()), house)


def _named(rows: Mapping[str, Iterable[object]]) -> dict[str, Iterable[object]]:
    return {spoken(name).capitalize(): row for name, row in rows.items()}


def _modifiers(title: str, clause: str, values: Mapping[str, int]) -> Chart:
    return _chart(title, clause, ("Condition", "DRM"), _named({name: [f"{drm:+}"] for name, drm in values.items()}))


def _open_ended(first: int, count: int) -> list[str]:
    last = first + count - 1
    return [
        f"≤{roll}" if roll == first else f"{roll}+" if roll == last else str(roll) for roll in range(first, last + 1)
    ]
