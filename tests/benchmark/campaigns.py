"""Made-up campaigns: scattered terrain, a net of routes and rivers, and a front down the middle."""

import random

from efsdesk.formats import toml_text
from tests.rules.efs.table import german, soviet

_SHARES = {"woods": 25, "hill": 5, "marsh": 3, "swamp": 2, "town": 2, "city": 0.3, "major-city": 0.05, "clear": 62.65}
_EUROPA_TERRAIN = {"hill": "rough", "marsh": "swamp", "city": "dot-city", "major-city": "partial-city"}


def label(column, row):
    return f"{column:03}{row:03}"


def write_campaign(path, columns, rows, counters, rules="efs"):
    chance, front = random.Random(1), columns // 2
    hexes = [label(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    terrain = {kind: [] for kind in _SHARES}
    for hex, kind in zip(hexes, chance.choices(list(_SHARES), list(_SHARES.values()), k=len(hexes)), strict=True):
        terrain[kind].append(hex)
    del terrain["clear"]

    def across(first, step):
        return [[label(column, row) for column in range(1, columns + 1)] for row in range(first, rows + 1, step)]

    def down(first, step):
        return [[label(column, row) for row in range(1, rows + 1)] for column in range(first, columns + 1, step)]

    def rivers(first, step):
        banks = range(first, columns, step)
        return [f"{label(column, row)}/{label(column + 1, row)}" for column in banks for row in range(1, rows + 1)]

    routes = {
        "rail": across(5, 14) + down(7, 25),
        "main-road": across(9, 14) + down(3, 16),
        "minor-road": across(2, 7) + down(6, 8),
    }
    document = {
        "format": 1,
        "title": path.stem.capitalize(),
        "rules": "efs",
        "map": {
            "columns": columns,
            "rows": rows,
            "names": [{"text": f"Place {n}", "hex": hex} for n, hex in enumerate(terrain["town"] + terrain["city"])],
            "terrain": terrain,
            "routes": routes,
            "hexsides": {"river": rivers(4, 9), "major-river": rivers(30, 45)},
        },
        "start": {
            "phase": "axis-movement",
            "weather": "dry",
            "converted-rail": sorted({hex for line in routes["rail"] for hex in line if int(hex[:3]) < front - 12}),
            "default-owner": "soviet",
            "owner": {"axis": hexes[: front * rows]},
        },
        "supply": {
            "axis": [label(1, row) for row in range(5, rows, 14)],
            "soviet": [label(columns, row) for row in range(5, rows, 14)],
        },
        "victory": {"places": [{"hex": hex, "points": 1} for hex in terrain["major-city"]]},
        "units": list(_units(chance, front, rows, counters)),
    }
    path.write_text(toml_text.dumps(_for_europa(document) if rules == "europa" else document), encoding="utf-8")
    return path


def _for_europa(document):
    """The same ground and the same stacks."""
    board, start, supply = (document[key] for key in ("map", "start", "supply"))
    terrain, routes = {}, board["routes"]
    for kind, hexes in board["terrain"].items():
        terrain.setdefault(_EUROPA_TERRAIN.get(kind, kind), []).extend(hexes)
    allied = {"side": "allied", "nationality": "soviet", "type": "infantry", "size": "brigade", "values": "2-6"}
    values = {"armor": {"values": "4-10"}, "infantry": {"values": "3-6"}}
    roads = routes["main-road"] + routes["minor-road"]
    return document | {
        "rules": "europa",
        "map": board | {"terrain": terrain, "routes": {"rail": routes["rail"], "road": roads}},
        "start": {key: start[key] for key in ("phase", "converted-rail", "owner")} | {"default-owner": "allied"},
        "supply": {"axis": supply["axis"], "allied": supply["soviet"]},
        "railways": {"gauge": "broad", "capacity": {"axis": 60, "allied": 60}},
        "units": [unit | (values[unit["type"]] if unit["side"] == "axis" else allied) for unit in document["units"]],
    }


def _units(chance, front, rows, counters):
    for n in range(counters // 2):
        hex, name = label(front - int(abs(chance.gauss(0, 10))), chance.randint(1, rows)), f"{n + 1} Regiment"
        kind = ("8-7-7", "armor") if n % 3 == 0 else ("3-3-5", "infantry")
        yield german(f"a{n}", hex, *kind, "regiment", name=name)
        hex = label(front + 1 + int(abs(chance.gauss(0, 10))), chance.randint(1, rows))
        kind = ("0-1-5", "hq", "army") if n % 30 == 0 else ("3-4-4", "infantry", "brigade")
        yield soviet(f"s{n}", hex, *kind, name=f"{n + 1} {kind[2].capitalize()}")
