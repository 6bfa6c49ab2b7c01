"""Terrain is data: the rules know kinds only by their figures and qualities."""

import ast
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import efsdesk
from efsdesk.board.kinds import CLEAR, LAYERS, house_kinds, house_tables
from efsdesk.board.qualities import Quality
from efsdesk.bundle import SCENARIOS
from efsdesk.engine.game import Game
from efsdesk.formats import read_scenario
from efsdesk.formats.scenarios import as_document, from_document
from efsdesk.opponent import PLAYERS, play_out
from efsdesk.rules.efs.movement.overrun_odds import overrun_sheet
from tests.rules.efs.table import german, soviet
from tests.rules.europa.table import allied, axis

PACKAGE = Path(efsdesk.__file__).parent
# They say which row of a printed chart, or which word of another game's map, stands for which kind.
MAY_NAME_KINDS = {"terrain_chart.py", "vocabulary.py"}
# The same words as a weather, a way of moving, a style of line, a project, a trait or a thing to damage.
OTHER_MEANINGS = {
    "efs": {"rail", "city"},
    "europa": {"clear", "rail", "road", "fort", "airfield", "port", "mountain"},
}


def looks_among_names(node):
    """Such as `name in board.terrain_at(space)`."""
    if not (isinstance(node, ast.Compare) and isinstance(call := node.comparators[0], ast.Call)):
        return False
    return bool(re.search(r"board\.(terrain_at|border_at|routes_at|routes_in)$", ast.unparse(call.func)))


@pytest.mark.parametrize("rules", ["efs", "europa"])
def test_no_rule_names_a_kind_or_asks_the_board_for_names(rules):
    names = {name for kinds in house_kinds(rules).layers.values() for name in kinds} - OTHER_MEANINGS[rules]
    found = []
    for folder in (f"rules/{rules}", f"opponent/{rules}", "rules/hexwar"):
        for path in (PACKAGE / folder).rglob("*.py"):
            if path.name in MAY_NAME_KINDS or path.parent.name == "terrain":
                continue
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                named = isinstance(node, ast.Constant) and node.value in names and folder != "rules/hexwar"
                if named or looks_among_names(node):
                    found.append(f"{path.relative_to(PACKAGE)}:{node.lineno}")
    assert found == []


def test_every_quality_is_documented_and_some_game_has_it():
    manual = (Path(__file__).parents[4] / "docs/designing/terrain.md").read_text("utf-8")
    assert [quality for quality in Quality if f"`{quality}`" not in manual] == []
    layers = [kinds for rules in house_tables() for kinds in house_kinds(rules).layers.values()]
    assert {quality for kinds in layers for kind in kinds.values() for quality in kind.qualities} == set(Quality)


def test_every_house_kind_has_a_cost_and_a_name_has_one_look():
    looks = []
    for rules, tables in house_tables().items():
        assert all(kind.cost for kinds in house_kinds(rules).layers.values() for kind in kinds.values())
        looks += [(layer, name) for layer in LAYERS for name, kind in tables[layer].items() if "look" in kind]
    assert len(looks) == len(set(looks))


def renamed(scenario):
    """With a `like` copy in place of every kind on its map, and of clear."""
    document = as_document(scenario)
    kinds, board = house_kinds(scenario.rules.name), scenario.board
    covered = {
        space for name, spaces in board.terrain.items() if kinds.terrain[name].group == "ground" for space in spaces
    }
    document["map"]["terrain"][CLEAR] = [board.label(space) for space in board.spaces if space not in covered]
    for layer in LAYERS:
        listed = document["map"].get(layer, {})
        document[layer] = {f"other-{name}": {"like": name} for name in listed}
        document["map"][layer] = {f"other-{name}": places for name, places in listed.items()}
    return from_document(document, Path("renamed.toml")).playable()


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("special-units", "random"),
        ("dnieper-crossing", "computer:easy"),
        ("europa-riga", "computer:easy"),
        ("europa-cherbourg", "random"),
    ],
)
def test_a_game_is_the_same_when_every_kind_is_a_copy(name, player):
    scenario = read_scenario(SCENARIOS / f"{name}.toml")
    games = [Game.start(each, 3) for each in (scenario, renamed(scenario))]
    for game in games:
        play_out(
            game, {side: PLAYERS[player](side) for side in game.rules.vocabulary.sides}, 2 if player == "random" else 1
        )
    original, copy = games
    assert original.done == copy.done > 20
    assert (original.state.pieces, original.state.layers) == (copy.state.pieces, copy.state.layers)
    assert len(scenario.rules.problems(scenario)) == len(scenario.rules.problems(copy.scenario))


class Field:
    """A row of hexes with an attacker in the first and a defender in the last."""

    def __init__(self, rules, kinds, weather=None, columns=4, charts=None, **layers):
        ours, theirs = (german, soviet) if rules == "efs" else (axis, allied)
        document = {
            "rules": rules,
            "map": {"columns": columns, "rows": 1, **layers},
            "start": {"phase": "axis-movement"},
            "supply": {"axis": ["0101"]},
            "units": [ours("a", "0101"), theirs("d", f"{columns:02}01")],
            "charts": charts or {},
        }
        if rules == "efs":
            document["start"]["weather"] = weather or "dry"
        else:
            document["weather"] = [{"fixed": weather or "clear"}]
        found = from_document(document | kinds, Path("test.toml"))
        assert not found.problems
        self.game = Game.start(found.scenario, 0)

    def cost(self):
        """Of the first step."""
        target = getattr(self.game.pick_up(["a"]), "lit", {}).get(1)
        return target and target.cost

    def drm(self):
        return self.game.rules.odds(self.game.seen, ["a"], 1, ()).drm


def desert(rules, keys, *others, **more):
    layer = dict.fromkeys(["desert", *others], ("0201",))
    return Field(rules, {"terrain": {"desert": keys}}, terrain=layer, **more)


@pytest.mark.parametrize(
    ("rules", "keys", "weather", "cost"),
    [
        ("efs", {"like": "clear", "cost": 2}, "dry", 2),
        ("efs", {"like": "clear", "cost": 1.5}, "mud", 1.5),
        ("efs", {"like": "hill", "cost": {"dry": 4}}, "dry", 4),
        ("efs", {"like": "hill", "cost": {"dry": 4}}, "snow", 3),
        ("efs", {"like": "woods", "cost": 2}, "dry", 3),
        ("efs", {"cost": 3}, "dry", 3),
        ("efs", {"like": "clear", "cost": "barred"}, "dry", None),
        ("europa", {"like": "clear", "cost": 2}, "clear", 2),
        ("europa", {"like": "clear", "cost": {"frost": 3}}, "frost", 3),
        ("europa", {"like": "swamp"}, "frost", 2),
        ("europa", {"cost": "barred"}, "clear", None),
    ],
)
def test_what_a_new_kind_costs(rules, keys, weather, cost):
    assert desert(rules, keys, weather=weather).cost() == cost


def test_the_dearest_ground_counts_in_efs_and_woods_add_to_it():
    assert desert("efs", {"like": "clear", "cost": 3}, "hill", "woods").cost() == 4


@pytest.mark.parametrize(("rules", "drm"), [("efs", 1), ("europa", -1)])
def test_a_new_kind_of_terrain_or_hexside_modifies_the_roll(rules, drm):
    bare = Field(rules, {}, columns=2).drm()
    assert desert(rules, {"like": "clear", "drm": drm}, columns=2).drm() == bare + drm
    kinds = {"hexsides": {"bank": {"cost": 1, "drm": 2 * drm}}}
    assert Field(rules, kinds, columns=2, hexsides={"bank": ["0101/0201"]}).drm() == bare + 2 * drm


@pytest.mark.parametrize("rules", ["efs", "europa"])
@pytest.mark.parametrize(("hexside", "route", "cost"), [(2, None, 3), ("barred", None, None), ("barred", 0.5, 0.5)])
def test_a_new_hexside_adds_its_cost_and_a_new_route_bridges_it(rules, hexside, route, cost):
    kinds = {"hexsides": {"cliff": {"cost": hexside}}, "routes": {"track": {"cost": route or 1}}}
    routes = {"track": ["0101", "0201"]} if route else {}
    assert Field(rules, kinds, hexsides={"cliff": ["0101/0201"]}, routes=routes).cost() == cost


@pytest.mark.parametrize("rules", ["efs", "europa"])
@pytest.mark.parametrize(("qualities", "supplied"), [([], True), (["blocks-supply"], False)])
def test_a_quality_is_added_to_those_inherited(rules, qualities, supplied):
    game = desert(rules, {"like": "clear", "qualities": qualities}).game
    beyond = replace(game.state, pieces={"a": replace(game.state.pieces["a"], space=2)})
    assert game.rules.supplied(game.seen.with_state(beyond))["a"] == supplied


def test_a_kind_inherits_the_owners_figures_and_its_own_lie_over_them():
    rules = Field("efs", {}).game.rules
    form = next(form for form in rules.chart_forms(rules.house_charts()) if form.key == "terrain")
    table = [
        ["Hill", "4", "4", "4", "4"] if row[0] == "Hill" else list(row) for row in form.table(rules.house_charts())
    ]
    charts = {"terrain": table}
    assert desert("efs", {"like": "hill"}, charts=charts).cost() == 4
    assert Field("efs", {"terrain": {"hill": {"cost": 3}}}, charts=charts, terrain={"hill": ["0201"]}).cost() == 3


def test_europa_enters_no_kind_that_is_barred():
    """EU-TER-1"""
    kinds = {"terrain": {"glacier": {"like": "clear", "cost": "barred"}}}
    assert Field("europa", kinds, terrain={"glacier": ["0201"]}).cost() is None


@pytest.mark.parametrize(("rules", "qualities"), [("efs", ["stream"]), ("europa", ["river"])])
def test_water_that_does_not_freeze_keeps_its_cost_in_snow(rules, qualities):
    """WX-6, EU-WEA-2"""
    kinds = {"hexsides": {"rapids": {"cost": 1, "qualities": qualities}}}
    assert Field(rules, kinds, "snow", hexsides={"rapids": ["0101/0201"]}).cost() == 3


def test_a_route_with_a_rate_of_its_own_is_not_priced_as_clear():
    """EU-MOV-3"""
    assert Field("europa", {"routes": {"track": {"cost": 0.5}}}, routes={"track": ["0101", "0201"]}).cost() == 0.5


@pytest.mark.parametrize(("keys", "together"), [({}, False), ({"drm": -1}, True), ({"divisor": 2}, True)])
def test_terrain_applies_together_with_a_river_if_it_modifies_or_halves(keys, together):
    """EU-TER-3"""
    game = desert("europa", {"like": "clear", **keys}, columns=2, hexsides={"river": ["0101/0201"]}).game
    assert ("EU-TER-3" in game.rules.odds(game.seen, ["a"], 1, ()).rules) == together


def test_a_line_with_its_own_overrun_modifier_counts_once():
    """OVR-8"""
    kinds = {"hexsides": {"wall": {"like": "fortified-line", "overrun-drm": 1}}}
    now = Field("efs", kinds, columns=2, hexsides={"wall": ["0201/0101"]}).game.seen
    assert overrun_sheet(now, [now.pieces["a"]], 0, 1).drm == 1
