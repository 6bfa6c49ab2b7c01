"""A level against the easy one in small made-up battles: python -m tests.benchmark.skirmishes --help

Each seed draws a battle for each hex rule system and each kind of victory.
"""

import argparse
import random
from pathlib import Path
from typing import Any

from efsdesk.engine.scenario import Scenario
from efsdesk.formats.scenarios import from_document
from efsdesk.opponent.arena.match import Match, play
from efsdesk.opponent.packing import packed
from tests.benchmark.opponent import seed_range, with_margin

SIDES = {"classic": ("blue", "grey"), "efs": ("axis", "soviet"), "europa": ("axis", "allied")}
KINDS = ("places", "exit", "sudden-death", "zone", "each-turn", "losses")
_OUTRIGHT = 10
"""The lead that a sudden death counts as."""
_COLUMNS, _ROWS, _TURNS = 12, 8, 4
_ARMIES = {
    "classic": (
        ["armor 6-4-6", "armor 5-3-6", "infantry 5-4-4", "infantry 4-4-4", "infantry 4-4-4", "cavalry 3-2-6"],
        ["infantry 3-4-4", "infantry 3-3-4", "infantry 2-3-3", "infantry 2-2-4", "armor 4-3-6", "infantry 4-4-4"],
    ),
    "efs": (
        ["armor 6-4-7", "armor 5-3-7", "infantry 7-8-5", "infantry 8-9-5", "infantry 6-7-5", "armor 4-3-7"],
        ["infantry 3-4-4", "infantry 4-4-4", "infantry 2-3-4", "infantry 3-4-4", "armor 5-3-5", "infantry 5-5-4"],
    ),
    "europa": (
        ["armor 11-10", "armor 9-10", "infantry 7-6", "infantry 7-6", "infantry 6-6", "infantry 5-6"],
        ["infantry 4-6", "infantry 5-6", "infantry 3-6", "infantry 4-6", "armor 6-8", "infantry 7-6"],
    ),
}


def _label(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def _hexes(first: int, last: int) -> list[str]:
    return [_label(column, row) for column in range(first, last + 1) for row in range(1, _ROWS + 1)]


def skirmish(rules: str, kind: str, seed: int) -> Scenario:
    """The first side attacks from the west. The seed draws the ground, the objectives and the set-up."""
    chance, (attacker, defender) = random.Random(seed), SIDES[rules]
    towns = [chance.choice(_hexes(*columns)) for columns in ((6, 7), (8, 9), (10, 11))]
    road = _hexes(1, _COLUMNS)[chance.randint(2, 5) :: _ROWS]
    woods = sorted(set(chance.sample(_hexes(1, _COLUMNS), 14)) - set(towns))
    posts = chance.sample(_hexes(2, 3), 6), [*towns, *chance.sample(sorted(set(_hexes(6, 9)) - set(towns)), 3)]
    units: list[dict[str, Any]] = []
    for side, army, hexes in zip(SIDES[rules], _ARMIES[rules], posts, strict=True):
        for number, (unit, space) in enumerate(zip(army, hexes, strict=True)):
            type_, values = unit.split()
            size = "regiment" if (rules, type_) == ("efs", "armor") else "division"
            units.append({"id": f"{side}{number}", "side": side, "type": type_, "size": size, "values": values})
            units[-1]["hex"] = space
            if rules != "europa":
                attack, defense, move = map(int, values.split("-"))
                units[-1]["back"] = f"{(attack + 1) // 2}-{(defense + 1) // 2}-{move}"
    document: dict[str, Any] = {
        "rules": rules,
        "turns": _TURNS,
        "map": {"columns": _COLUMNS, "rows": _ROWS, "terrain": {"town": towns, "woods": woods}},
        "start": {"default-owner": defender, "owner": {attacker: _hexes(1, 4)}},
        "victory": _victory(kind, attacker, defender, towns, road[-1]),
        "units": units,
    }
    document["map"]["routes"] = {"road": [road if rules == "efs" else road[:4]]}
    if rules == "classic":
        document["classic"] = {"sides": [attacker, defender], "stacking": 1 + seed % 2}
    else:
        document["supply"] = {attacker: _hexes(1, 1), defender: _hexes(_COLUMNS, _COLUMNS)}
    if rules == "europa":
        document["weather"] = [{"fixed": "clear"}]
        document["map"]["terrain"] = {"woods": woods}
    if rules == "efs":
        document["start"] |= {"phase": "axis-movement", "weather": "dry"}
        document["weather"] = [{"fixed": "dry"}]
        document["options"] = {"replacements-table": False}
        for number, (side, space) in enumerate([(attacker, road[1])] * 4 + [(defender, road[-2])]):
            units.append({"id": f"supply{number}", "side": side, "type": "msu", "hex": space})
    found = from_document(document, Path(f"{rules}-{kind}-{seed}.toml"))
    assert found.scenario, [str(problem) for problem in found.problems]
    return found.scenario


def _victory(kind: str, attacker: str, defender: str, towns: list[str], road_end: str) -> dict[str, Any]:
    places = [{"hex": town, "points": 2 + rank, "side": attacker} for rank, town in enumerate(towns)]
    match kind:
        case "exit":
            return {"exits": [{"side": attacker, "at": [road_end, "1207"], "each-unit": 2}], "threshold": 5}
        case "sudden-death":
            sudden = {"side": attacker, "holds": towns[1:], "end-of-turn": True}
            return {"places": places[:2], "sudden-death": [sudden], "threshold": 5}
        case "zone":
            zones = [{"zone": _hexes(8, 9)[2:14], "need": 7, "points": 5, "side": attacker}]
            return {"places": places[:1], "zones": zones, "threshold": 5}
        case "each-turn":
            return {"places": [place | {"points": 0, "each-turn": 1} for place in places], "threshold": 4}
        case "losses":
            losses = [{"side": side, "each-step": 1} for side in (attacker, defender)]
            return {"places": places[:1], "losses": losses, "threshold": 4}
    return {"places": places, "threshold": 5}


def _gain(rules: str, kind: str, seed: int, player: str) -> int:
    """Its lead as the attacker, less the easy level's against it."""
    opening, sides, leads = packed(skirmish(rules, kind, seed)), SIDES[rules], []
    for players in ((player, "computer:easy"), ("computer:easy", player)):
        result = play(Match(opening, dict(zip(sides, players, strict=True)), seed))
        leads.append((_OUTRIGHT if result.winner == sides[0] else -_OUTRIGHT) if result.outright else result.lead)
    return leads[0] - leads[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="10", metavar="N|A-B", help="seeds 1 to N, or A to B")
    parser.add_argument("--player", default="computer")
    args = parser.parse_args()
    for rules in SIDES:
        gains = {kind: [_gain(rules, kind, seed, args.player) for seed in args.seeds] for kind in KINDS}
        kinds = ", ".join(f"{kind} {sum(each) / len(each):+.1f}" for kind, each in gains.items())
        print(f"{rules}: {with_margin([gain for each in gains.values() for gain in each])} ({kinds})", flush=True)


if __name__ == "__main__":
    main()
