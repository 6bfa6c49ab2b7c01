"""A TripleA map as a scenario of the area game."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

import shapely

from efsdesk.board import Area, AreaMap, link
from efsdesk.board.areas import Ring
from efsdesk.board.shapes import points_of
from efsdesk.engine.scenario import Scenario
from efsdesk.formats.area_maps import MAX_AREAS, areas_table
from efsdesk.formats.errors import FileError, suggestion
from efsdesk.formats.importers import triplea_rules as words
from efsdesk.formats.importers.triplea_package import Package
from efsdesk.formats.scenarios import FORMAT, from_document
from efsdesk.rules import ruleset

_SECOND_EDITION = "games/classic.xml"
_POWERS = {
    "Russians": ("USSR", "SU", "red"),
    "Germans": ("Germany", "GER", "gray"),
    "British": ("United Kingdom", "UK", "tan"),
    "Japanese": ("Japan", "JPN", "orange"),
    "Americans": ("United States", "US", "green"),
}
# Outlines traced from pixels are staircases. This straightens them, and moves no line by more than a pixel.
_SMOOTHING = 0.8
_MOST_LISTED = 12
Table = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Imported:
    """`unsupported` says what of the game is not played as TripleA plays it. `games` are all that the map has."""

    scenario: Scenario
    game: str
    games: tuple[str, ...]
    unsupported: tuple[str, ...]


def games_in(source: Path) -> list[str]:
    """The games of a map by file name, the one that is imported by default first."""
    return [
        PurePosixPath(name).stem for name in sorted(Package(source).games, key=lambda name: name != _SECOND_EDITION)
    ]


def import_triplea(source: Path, game: str = "") -> Imported:
    """Raises `FileError` unless the result can be played."""
    package, games = Package(source), games_in(source)
    chosen = game.strip().casefold().removesuffix(".xml") or games[0]
    if chosen not in games:
        raise FileError.about(source, f'this map has no game "{game}"{suggestion(chosen, games)}')
    name = f"games/{chosen}.xml"
    reader = _Game(package, name)
    found = from_document(reader.document(), source)
    problems = list(found.problems)
    if found.scenario and not any(problem.severity == "error" for problem in problems):
        problems += found.scenario.rules.problems(found.scenario)
    errors = [dataclasses.replace(p, file=package.where(name), place=()) for p in problems if p.severity == "error"]
    if errors or found.scenario is None:
        raise FileError(errors)
    return Imported(found.scenario, chosen, tuple(games), tuple(reader.unsupported))


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more


def _smoothed(ring: Ring) -> Ring:
    points = points_of(shapely.LineString([*ring, ring[0]]).simplify(_SMOOTHING))[:-1]
    return points if len(set(points)) > 2 else ring


class _Game:
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._file, self._root = package, package.where(name), package.game(name)
        self.unsupported: list[str] = []
        self._properties = {
            each.get("name", ""): each.get("value") or each.findtext("value", "").strip()
            for each in self._root.iterfind("propertyList/property")
        }
        self._attached: dict[tuple[str, str], dict[str, str]] = {}
        for each in (*self._root.iter("attachment"), *self._root.iter("attatchment")):
            name = each.get("name", "").replace("ttatch", "ttach")
            options = self._attached.setdefault((name, each.get("attachTo") or each.get("attatchTo", "")), {})
            options |= {option.get("name", ""): option.get("value", "").strip() for option in each.iter("option")}

    def document(self) -> Table:
        shape, players = self._map(), self._players()
        prices, lists = self._prices(players)
        units = self._units(players, shape)
        types = self._types(prices, {unit["type"] for unit in units})
        house = ["landing-craft", "mine"]
        sold = {words.type_id(name) for name in prices}
        every = {row["id"] for row in ruleset("area").house_charts()["types"]} - set(house) | sold
        powers = [
            self._power(player, side, shape)
            | ({} if lists[player] == every else {"buys": sorted(lists[player]) + house})
            for player, side in players.items()
        ]
        self._report_rules()
        info = self._root.find("info")
        notes = "".join(f"\n- {line}" for line in self.unsupported)
        return {
            "format": FORMAT,
            "rules": "area",
            "title": (info is not None and info.get("name")) or "TripleA map",
            "summary": "Imported from TripleA, and played by the classic rules with landing craft and land mines.",
            "briefing": f"Not played as in TripleA:\n{notes}" if notes else "",
            "map": areas_table(shape, ("Map imported from TripleA; its rights are its makers'",)),
            "options": {"neutral-fee": self._number(self._properties.get("neutralCharge"), "neutralCharge")},
            "victory": self._victory(),
            "powers": powers,
            "canals": list(self._canals()),
            "types": types,
            "units": units,
        }

    def _number(self, text: str | None, what: str) -> int:
        try:
            return max(0, int(text or 0))
        except ValueError:
            raise FileError.about(self._file, f'{what} should be a whole number, not "{(text or "")[:30]}"') from None

    def _options(self, attachment: str, to: str) -> dict[str, str]:
        return self._attached.get((attachment, to), {})

    def _map(self) -> AreaMap:
        package, areas = self._package, []
        outlines, centres, settings = package.polygons(), package.centres(), package.properties()
        listed = self._root.findall("map/territory")
        if not 0 < len(listed) <= MAX_AREAS:
            raise FileError.about(self._file, f"it has {len(listed):,} territories, and a map takes 1 to {MAX_AREAS:,}")
        for each in listed:
            name = each.get("name", "")
            if not (rings := tuple(_smoothed(ring) for ring in outlines.get(name, ()) if len(set(ring)) > 2)):
                raise FileError.about(package.where("polygons.txt"), f'there is no outline for "{name}"')
            value = self._number(self._options("territoryAttachment", name).get("production"), f"{name}'s production")
            sea = words.is_on(each.get("water"))
            areas.append(Area(name, rings, sea, 0 if sea else value, centres.get(name, (None,))[0]))
        spaces, links = {area.name: space for space, area in enumerate(areas)}, set()
        for each in self._root.iterfind("map/connection"):
            ends = [each.get("t1", ""), each.get("t2", "")]
            if unknown := [end for end in ends if end not in spaces]:
                raise FileError.about(self._file, f'a connection names "{unknown[0]}", which is no territory')
            if ends[0] != ends[1]:
                links.add(link(spaces[ends[0]], spaces[ends[1]]))
        corners = [point for area in areas for ring in area.rings for point in ring]
        width, height = (
            int(given)
            if (given := settings.get(key, "")).isdecimal() and len(given) < 9
            else max(p[n] for p in corners)
            for n, key in enumerate(("map.width", "map.height"))
        )
        return AreaMap(
            tuple(areas), frozenset(links), width, height, words.is_on(settings.get("map.scrollWrapX", "true"))
        )

    def _players(self) -> dict[str, str]:
        """Each player's side, in the order of their turns. One who never takes a turn is left out."""
        alliances: dict[str, str] = {}
        for each in self._root.iterfind("playerList/alliance"):
            alliances.setdefault(each.get("player", ""), each.get("alliance", ""))
        known = [each.get("name", "") for each in self._root.iterfind("playerList/player")]
        steps = (step for step in self._root.iterfind("gamePlay/sequence/step") if step.get("maxRunCount") != "1")
        order = [name for name in dict.fromkeys(step.get("player", "") for step in steps) if name in known] or known
        if idle := [name for name in known if name not in order]:
            self.unsupported.append(f"Players who take no turn are neutral: {_some(idle)}")
        teams = list(dict.fromkeys(alliances.get(name, name) for name in order))
        if len(teams) < 2:
            raise FileError.about(self._file, "it needs players on two sides")
        axis = next((team for team in teams if team.casefold() == "axis"), teams[0].casefold() == "allies" and teams[1])
        axis = axis or teams[0]
        if len(teams) > 2:
            self.unsupported.append(f"There are only two sides: {axis} plays against all of the others")
        return {name: "axis" if alliances.get(name, name) == axis else "allies" for name in order}

    def _prices(self, players: dict[str, str]) -> tuple[dict[str, int], dict[str, set[str]]]:
        """What each unit on sale costs, and the ids of those that each player may buy."""
        rules = {each.get("name"): each for each in self._root.iterfind("production/productionRule")}
        frontiers = {each.get("name"): each for each in self._root.iterfind("production/productionFrontier")}
        chosen = {
            each.get("player"): each.get("frontier") for each in self._root.iterfind("production/playerProduction")
        }
        prices, lists, odd = dict[str, int](), {player: set[str]() for player in players}, dict[str, None]()
        for player in players:
            for entry in frontiers.get(chosen.get(player), Element("none")):
                rule = rules.get(entry.get("name"), Element("none"))
                for result in rule.findall("result")[:1]:
                    unit, costs = result.get("resourceOrUnit", ""), rule.findall("cost")
                    price = sum(
                        self._number(c.get("quantity"), f"the cost of {unit}")
                        for c in costs
                        if c.get("resource") in ("PUs", "IPCs")
                    )
                    if (
                        prices.setdefault(unit, price) != price
                        or len(costs) > 1
                        or result.get("quantity", "1") != "1"
                        or not price
                    ):
                        odd[unit] = None
                    lists[player].add(words.type_id(unit))
        if odd:
            self.unsupported.append(f"Sold singly, for IPC alone and at one price to all: {_some(list(odd))}")
        return prices, lists

    def _types(self, prices: dict[str, int], placed: set[str]) -> list[Table]:
        """The rows that differ from the classic chart."""
        chart = {row["id"]: row for row in ruleset("area").house_charts()["types"]}
        rows, unused = [], []
        for name in (each.get("name", "") for each in self._root.iterfind("unitList/unit")):
            if name not in prices and words.type_id(name) not in placed:
                unused.append(name)
                continue
            options = self._options("unitAttachment", name)
            figures = {key: self._number(options.get(key), f"the {key} of {name}") for key in words.FIGURES}
            rows.append(words.unit_type(name, options, figures, prices.get(name, 0)))
            if ignored := words.ignored_abilities(options, figures):
                self.unsupported.append(f"The unit {name} is played without: {_some(ignored)}")
        if unused:
            self.unsupported.append(f"Units that are neither placed nor on sale are left out: {_some(unused)}")
        hold = next((row["capacity"] for row in rows if "capacity" in row), chart["landing-craft"]["capacity"])
        own = {row["id"] for row in rows}
        house = [chart["landing-craft"] | {"capacity": hold}, chart["mine"] | {"size": hold // words.ROOM}]
        rows += [row for row in house if row["id"] not in own]
        return [row for row in rows if {"name": ""} | row != chart.get(row["id"], {}) | {"name": ""}]

    def _power(self, player: str, side: str, shape: AreaMap) -> Table:
        owned = self._root.iterfind("initialize/ownerInitialize/territoryOwner")
        seas = {area.name for area in shape.areas if area.sea}
        lands = [
            each.get("territory", "")
            for each in owned
            if each.get("owner") == player and each.get("territory") not in seas
        ]
        capitals = [name for name in lands if self._options("territoryAttachment", name).get("capital") == player]
        given = self._root.iterfind("initialize/resourceInitialize/resourceGiven")
        cash = [e.get("quantity") for e in given if e.get("player") == player and e.get("resource") in ("PUs", "IPCs")]
        name, tag, colour = _POWERS.get(player, (player, "", ""))
        limited = self._options("rulesAttachment", player).get("movementRestrictionTerritories")
        power = {
            "id": words.slug(player),
            "name": name,
            "tag": tag,
            "side": side,
            "colour": colour,
            "capital": capitals[0] if capitals else "",
            "first-round-peace": bool(limited)
            and words.is_on(self._properties.get("Movement By Territory Restricted")),
            "territories": lands,
        }
        return {key: value for key, value in power.items() if value} | {
            "cash": sum(self._number(n, "cash") for n in cash)
        }

    def _units(self, players: dict[str, str], shape: AreaMap) -> list[Table]:
        counts, neutral = Counter[tuple[str, str, str]](), 0
        for each in self._root.iterfind("initialize/unitInitialize/unitPlacement"):
            type, area, owner = each.get("unitType", ""), each.get("territory", ""), each.get("owner", "")
            count = self._number(each.get("quantity"), f"the quantity of {type} in {area}")
            if owner in players:
                counts[owner, type, area] += count
            else:
                neutral += count
        if neutral:
            self.unsupported.append(f"Neutrals have no defenders, so {neutral} neutral units are left out")
        units, used = [], Counter[str]()
        for (owner, type, area), count in (+counts).items():
            id = "-".join(map(words.slug, (owner, words.type_id(type), area)))
            used[id] += 1
            factory = words.is_on(self._options("unitAttachment", type).get("isFactory"))
            built = factory and not words.is_on(self._options("territoryAttachment", area).get("originalFactory"))
            unit = {"id": id + f"-{used[id]}" * (used[id] > 1), "side": players[owner], "power": words.slug(owner)}
            units.append(unit | {"type": words.type_id(type), "count": count, "area": area, "built": built})
        return units

    def _canals(self) -> Iterator[Table]:
        canals: dict[str, Table] = {}
        for (name, zone), options in self._attached.items():
            if name.startswith("canalAttachment"):
                title, needs = options.get("canalName", name), options.get("landTerritories", "").split(":")
                canals.setdefault(title, {"name": title, "joins": [], "needs": list(filter(None, needs))})[
                    "joins"
                ].append(zone)
        for title, canal in canals.items():
            if len(canal["joins"]) == 2:
                yield canal
            else:
                self.unsupported.append(f"{title} does not join exactly two sea zones, and is always open")

    def _victory(self) -> Table:
        on = words.is_on(self._properties.get("Economic Victory"))
        keys = {"axis-income": "Axis Economic Victory", "allies-income": "Allies Economic Victory"}
        return {key: self._number(self._properties.get(name), name) * on for key, name in keys.items()}

    def _report_rules(self) -> None:
        switches = words.ignored_switches(self._properties)
        if "Tech Development = true" in switches:
            switches.remove("Tech Development = true")
            self.unsupported.append("Weapons research is left out")
        if switches:
            self.unsupported.append(f"The classic rules are played instead of these settings: {', '.join(switches)}")
        sides = self._root.find("diceSides")
        if sides is not None and sides.get("value") != "6":
            self.unsupported.append(f"Dice have 6 sides, not {sides.get('value')}")
        plain = ("production", "capital", "originalFactory")
        extras, scripts = Counter[str](), Counter[str]()
        for (name, _), options in self._attached.items():
            if name == "territoryAttachment":
                extras.update(key for key, value in options.items() if key not in plain and words.is_on(value))
            elif name != "unitAttachment" and not name.startswith("canal") and any(map(words.is_on, options.values())):
                scripts[name.partition("Attachment")[0]] += 1
        if extras:
            self.unsupported.append(f"Territories are played without: {_some(list(extras))}")
        if scripts:
            kinds = [f"{count} {kind}" for kind, count in scripts.items()]
            self.unsupported.append(f"Attachments of these kinds are ignored: {_some(kinds)}")
