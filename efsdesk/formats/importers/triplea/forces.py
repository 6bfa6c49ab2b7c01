"""The unit types, what they cost, and the units that are set up."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from efsdesk.formats.importers.triplea import words
from efsdesk.formats.importers.triplea.game_file import GameFile, Table, some
from efsdesk.rules import ruleset

_HOUSE_UNITS = ["landing-craft", "mine"]


def read_prices(game: GameFile, players: dict[str, str]) -> tuple[dict[str, int], dict[str, set[str]]]:
    """What each unit on sale costs, and the ids of those that each player may buy."""
    prices, lists, odd = dict[str, int](), {player: set[str]() for player in players}, dict[str, None]()
    for player, rule, result in _on_sale(game, players):
        unit, costs = result.get("resourceOrUnit", ""), rule.findall("cost")
        cash = (cost.get("quantity") for cost in costs if cost.get("resource") in words.CASH)
        price = sum(game.number(amount, f"the cost of {unit}") for amount in cash)
        if prices.setdefault(unit, price) != price or len(costs) > 1 or result.get("quantity", "1") != "1" or not price:
            odd[unit] = None
        lists[player].add(words.type_id(unit))
    if odd:
        game.unsupported.append(f"Sold singly, for IPC alone and at one price to all: {some(list(odd))}")
    return prices, lists


def shopping_list(ids: set[str], prices: dict[str, int]) -> Table:
    """A power's `buys`, which it needs only if it may not buy everything."""
    every = _classic_chart().keys() - _HOUSE_UNITS | set(map(words.type_id, prices))
    return {} if ids == every else {"buys": sorted(ids) + _HOUSE_UNITS}


def read_types(game: GameFile, prices: dict[str, int], placed: set[str]) -> list[Table]:
    """The rows that differ from the classic chart."""
    chart = _classic_chart()
    rows, unused = [], []
    for name in (each.get("name", "") for each in game.root.iterfind("unitList/unit")):
        if name not in prices and words.type_id(name) not in placed:
            unused.append(name)
            continue
        options = game.options("unitAttachment", name)
        figures = {key: game.number(options.get(key), f"the {key} of {name}") for key in words.FIGURES}
        rows.append(words.unit_type(name, options, figures, prices.get(name, 0)))
        if ignored := words.ignored_abilities(options, figures):
            game.unsupported.append(f"The unit {name} is played without: {some(ignored)}")
    if unused:
        game.unsupported.append(f"Units that are neither placed nor on sale are left out: {some(unused)}")
    hold = next((row["capacity"] for row in rows if "capacity" in row), chart["landing-craft"]["capacity"])
    own = {row["id"] for row in rows}
    house = [chart["landing-craft"] | {"capacity": hold}, chart["mine"] | {"size": hold // words.ROOM}]
    rows += [row for row in house if row["id"] not in own]
    return [row for row in rows if {"name": ""} | row != chart.get(row["id"], {}) | {"name": ""}]


def read_units(game: GameFile, players: dict[str, str]) -> list[Table]:
    counts, neutral = Counter[tuple[str, str, str]](), 0
    for each in game.root.iterfind("initialize/unitInitialize/unitPlacement"):
        type, area, owner = each.get("unitType", ""), each.get("territory", ""), each.get("owner", "")
        count = game.number(each.get("quantity"), f"the quantity of {type} in {area}")
        if owner in players:
            counts[owner, type, area] += count
        else:
            neutral += count
    if neutral:
        game.unsupported.append(f"Neutrals have no defenders, so {neutral} neutral units are left out")
    units, used = [], Counter[str]()
    for (owner, type, area), count in (+counts).items():
        id = "-".join(map(words.slug, (owner, words.type_id(type), area)))
        used[id] += 1
        factory = words.is_on(game.options("unitAttachment", type).get("isFactory"))
        built = factory and not words.is_on(game.options("territoryAttachment", area).get("originalFactory"))
        unit = {"id": id + f"-{used[id]}" * (used[id] > 1), "side": players[owner], "power": words.slug(owner)}
        units.append(unit | {"type": words.type_id(type), "count": count, "area": area, "built": built})
    return units


def _on_sale(game: GameFile, players: dict[str, str]) -> Iterator[tuple[str, Element, Element]]:
    """Each player with each of its production rules, and the first thing that the rule makes."""
    rules = {each.get("name"): each for each in game.root.iterfind("production/productionRule")}
    frontiers = {each.get("name"): each for each in game.root.iterfind("production/productionFrontier")}
    chosen = {each.get("player"): each.get("frontier") for each in game.root.iterfind("production/playerProduction")}
    for player in players:
        for entry in frontiers.get(chosen.get(player), ()):
            if (rule := rules.get(entry.get("name"))) is not None and (result := rule.find("result")) is not None:
                yield player, rule, result


def _classic_chart() -> dict[str, Table]:
    return {row["id"]: row for row in ruleset("area").house_charts()["types"]}
