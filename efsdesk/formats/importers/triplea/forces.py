"""The unit types, what they cost, and the units that are set up."""

from collections import Counter
from collections.abc import Iterator
from typing import cast
from xml.etree.ElementTree import Element

from efsdesk.formats.importers.triplea import words
from efsdesk.formats.importers.triplea.game_file import GameFile, Table
from efsdesk.rules import ruleset

_HOUSE_UNITS = ["landing-craft", "mine"]
# By owner, type and territory, which is "" for units that wait to be placed.
_Counts = Counter[tuple[str, str, str]]


def read_prices(game: GameFile, players: dict[str, str]) -> tuple[dict[str, int], dict[str, set[str]]]:
    """What each unit on sale costs, and the ids of those that each player may buy."""
    units = set(game.names("unitList/unit"))
    prices, lists = dict[str, int](), {player: set[str]() for player in players}
    odd, not_units, no_price = list[str](), list[str](), list[str]()
    for player, rule in _on_sale(game, players):
        results = {each.get("resourceOrUnit", ""): each.get("quantity", "1") for each in rule.iterfind("result")}
        not_units += [name for name in results if name not in units]
        unit, costs = next((name for name in results if name in units), None), rule.findall("cost")
        if unit is None:
            continue
        cash = (cost.get("quantity") for cost in costs if cost.get("resource") in words.CASH)
        price = sum(game.number(amount, f"the cost of {unit}", words.MOST) for amount in cash)
        if not price:
            no_price.append(unit)
            continue
        if prices.setdefault(unit, price) != price or len(costs) > 1 or list(results.values()) != ["1"]:
            odd.append(unit)
        lists[player].add(words.type_id(unit))
    game.report("Sold singly, for IPC alone and at one price to all", odd)
    game.report("Resources are not for sale", not_units)
    game.report("Purchases that cost no IPC are left out", no_price)
    return prices, lists


def shopping_list(ids: set[str], prices: dict[str, int]) -> Table:
    """A power's `buys`, which it needs only if it may not buy everything."""
    every = _classic_chart().keys() - _HOUSE_UNITS | set(map(words.type_id, prices))
    return {} if ids == every else {"buys": sorted(ids) + _HOUSE_UNITS}


def read_types(game: GameFile, prices: dict[str, int], placed: set[str]) -> list[Table]:
    """The rows that differ from the classic chart."""
    chart = _classic_chart()
    rows, unused = [], []
    for name in game.names("unitList/unit"):
        if name not in prices and words.type_id(name) not in placed:
            unused.append(name)
            continue
        options = game.options("unitAttachment", name)
        figures = {key: game.number(options.get(key), f"the {key} of {name}") for key in words.FIGURES}
        rows.append(words.unit_type(name, options, figures, prices.get(name, 0)))
        game.report(f"The unit {name} is played without", words.ignored_abilities(options, figures))
        game.report(f"The unit {name} is a classic AA gun, and so gains", words.gained_abilities(options))
    game.report("Units that are neither placed nor on sale are left out", unused)
    hold = next((row["capacity"] for row in rows if "capacity" in row), chart["landing-craft"]["capacity"])
    own = {row["id"] for row in rows}
    house = [chart["landing-craft"] | {"capacity": hold}, chart["mine"] | {"size": hold // words.ROOM}]
    rows += [row for row in house if row["id"] not in own]
    return [row for row in rows if {"name": ""} | row != chart.get(row["id"], {}) | {"name": ""}]


def read_units(game: GameFile, players: dict[str, str]) -> list[Table]:
    units, used = [], Counter[str]()
    for (owner, type, area), count in _one_to_a_territory(game, _set_up(game, players)).items():
        id = "-".join(map(words.slug, (owner, words.type_id(type), area or "waiting")))
        used[id] += 1
        unit: Table = {"id": f"{id}-{used[id]}" if used[id] > 1 else id, "side": players[owner]}
        unit |= {"power": words.slug(owner), "type": words.type_id(type), "count": count}
        if area:
            factory = words.is_on(game.options("unitAttachment", type).get("isFactory"))
            original = words.is_on(game.options("territoryAttachment", area).get("originalFactory"))
            unit |= {"area": area, "built": factory and not original}
        units.append(unit)
    return units


def _set_up(game: GameFile, players: dict[str, str]) -> _Counts:
    counts, neutral, damaged = _Counts(), 0, []
    for each in game.root.iterfind("initialize/unitInitialize/*"):
        type, area = each.get("unitType", ""), each.get("territory", "")
        owner = each.get("player" if each.tag == "heldUnits" else "owner", "")
        count = game.number(each.get("quantity"), f"the quantity of {type} in {area or 'hand'}")
        if owner not in players:
            neutral += count
            continue
        counts[owner, type, area] += count
        if words.is_on(each.get("hitsTaken")) or words.is_on(each.get("unitDamage")):
            damaged.append(f"{type} in {area}")
    if neutral:
        game.unsupported.append(f"Neutrals have no defenders, so {neutral} neutral units are left out")
    game.report("Damaged units start whole", damaged)
    return +counts


def _one_to_a_territory(game: GameFile, counts: _Counts) -> _Counts:
    """The classic rules allow a territory one AA gun and one factory."""
    seas = {each.get("name") for each in game.root.iterfind("map/territory") if words.is_on(each.get("water"))}
    kept, filled, spare = _Counts(), set(), []
    for (owner, type, area), count in counts.items():
        kind, room = words.kind_of(game.options("unitAttachment", type)), count
        if kind in ("gun", "factory") and area and area not in seas:
            room = 0 if (kind, area) in filled else 1
            filled.add((kind, area))
        kept[owner, type, area] = room
        if count > room:
            spare.append(f"{count - room} {type} in {area}")
    game.report("A territory holds one AA gun and one factory, so these are left out", spare)
    return +kept


def _on_sale(game: GameFile, players: dict[str, str]) -> Iterator[tuple[str, Element]]:
    """Each player with each of its production rules."""
    rules = {each.get("name"): each for each in game.root.iterfind("production/productionRule")}
    frontiers = {each.get("name"): each for each in game.root.iterfind("production/productionFrontier")}
    chosen = {each.get("player"): each.get("frontier") for each in game.root.iterfind("production/playerProduction")}
    for player in players:
        for entry in frontiers.get(chosen.get(player), ()):
            if (rule := rules.get(entry.get("name"))) is None:
                raise game.fault(f'a production frontier names "{entry.get("name")}", which is no production rule')
            yield player, rule


def _classic_chart() -> dict[str, Table]:
    types = cast(list[Table], ruleset("area").house_charts()["types"])
    return {row["id"]: row for row in types}
