import pytest

from efsdesk.rules.europa.supply_cuts import what_cuts
from tests.rules.europa.table import Table, allied, axis, row

ROUTES = {"rail": [row(1, 10)], "road": [row(10, 24)]}


def line(column, *others, **keys):
    keys = {"size": (30, 1), "supply": {"axis": ["0101"]}} | keys
    return Table(axis("inf", f"{column:02}01"), *others, **keys)


@pytest.mark.parametrize(("weather", "reach"), [("clear", 7), ("frost", 7), ("snow", 5), ("mud", 4)])
def test_a_line_runs_overland_then_by_road_then_by_rail(weather, reach):
    """EU-SUP-1, EU-SUP-2"""
    for routes, last in (({}, 1 + reach), (ROUTES, 10 + 2 * reach)):
        assert line(last, routes=routes, weather=weather).supplied("inf")
        assert not line(last + 1, routes=routes, weather=weather).supplied("inf")


def test_the_elements_keep_their_order_and_the_rail_its_gauge():
    """EU-SUP-2, EUR-1"""
    assert not line(20, routes={"road": [row(1, 3)], "rail": [row(3, 20)]}).supplied("inf")
    assert not line(24, routes=ROUTES, start={"converted-rail": row(1, 9)}).supplied("inf")


def test_what_cuts_a_line():
    """EU-SUP-3, EU-ZOC-2"""
    assert not line(5, terrain={"lake": ["0301"]}).supplied("inf")
    assert not line(5, allied("x", "0301", size="battalion")).supplied("inf")
    assert not line(5, start={"owner": {"allied": ["0301"]}}).supplied("inf")
    assert not line(24, routes=ROUTES, start={"broken-rail": ["0901"]}).supplied("inf")
    keys = {"size": (6, 2), "terrain": {"lake": ["0202", "0402"]}, "hexsides": {"lake": ["0302/0201", "0302/0401"]}}
    assert not line(5, allied("x", "0302"), **keys).supplied("inf")
    assert line(5, allied("x", "0302"), axis("guard", "0301", size="battalion"), **keys).supplied("inf")


def test_the_level_rises_in_the_initial_phases_of_the_player_who_first_found_it():
    """EU-SUP-4, EU-SUP-1"""
    table = line(9, allied("x", "3001"))
    levels = []
    for phase in ("allied-movement", "axis-movement") * 2:
        table.until(phase)
        levels.append(table.now.unsupplied(table.piece("inf")))
    assert levels == [1, 1, 2, 2]
    table.move("inf", "0801")
    assert table.now.unsupplied(table.piece("inf")) == 2
    table.until("allied-movement")
    assert table.now.unsupplied(table.piece("inf")) == 0


@pytest.mark.parametrize(
    ("terrain", "level", "roll", "survives"),
    [
        ({"lake": ["0201"]}, "u-4", 3, False),
        ({"lake": ["0201"]}, "u-4", 4, True),
        ({"lake": ["0201"]}, "u-2", 1, True),
        ({"lake": ["0201"], "full-city": ["2001"]}, "u-4", 3, True),
        ({"lake": ["0201"], "fortress": ["2001"]}, "u-4", 2, False),
        ({}, "u-4", 1, True),
    ],
)
def test_isolated_units_roll_at_u_4(terrain, level, roll, survives):
    """EU-SUP-6"""
    units = axis("inf", "2001", traits=[level]), axis("home", "0101")
    table = Table(*units, size=(20, 1), supply={"axis": ["0101"]}, terrain=terrain)
    table.end_phase(roll)
    assert (table.turn, table.where("inf") == "2001") == (2, survives)


BRIDGE = {"demolished-bridges": [{"hex": "0501", "across": "0601"}]}


@pytest.mark.parametrize(
    ("column", "others", "keys", "words"),
    [
        (24, [], {"hexsides": {"river": ["0501/0601"]}, "start": BRIDGE}, "demolished bridge from 0501 to 0601"),
        (24, [], {"start": {"broken-rail": ["0501"]}}, "break in the railway in 0501"),
        (24, [], {"start": {"converted-rail": row(1, 4)}}, "broad-gauge track in 0501"),
        (24, [], {"terrain": {"port": ["0101"]}, "start": {"destroyed-ports": ["0101"]}}, "closed port of 0101"),
        (24, [], {"start": {"owner": {"allied": ["0301"]}}}, "enemy-owned ground in 0301"),
        (24, [allied("x", "0301", size="battalion")], {}, "the enemy in 0301"),
        (24, [], {"terrain": {"lake": ["2001"]}}, "water at 2001"),
        (25, [], {}, "No railhead"),
    ],
)
def test_the_cause_of_a_lost_line_is_named_in_the_log_and_by_the_checker(column, others, keys, words):
    """EU-SUP-2, EU-SUP-3"""
    table = line(column, *others, routes=ROUTES, **keys)
    assert words in what_cuts(table.now, "axis", table.piece("inf").space).text
    assert any(words in problem.message for problem in table.rules.problems(table.scenario))
    table.until("axis-movement")
    assert any(words in entry.text for entry in table.game.log())


def test_an_enemy_whom_the_line_can_go_round_is_not_blamed():
    """EU-SUP-3"""
    lake = [f"04{number:02}" for number in range(1, 6)]
    table = line(6, allied("x", "0201", size="battalion"), size=(8, 5), terrain={"lake": lake})
    text = what_cuts(table.now, "axis", table.piece("inf").space).text
    assert "water" in text and "enemy" not in text


def test_a_unit_is_told_when_it_is_isolated():
    """EU-SUP-6"""
    for terrain, isolated in (({"lake": ["0201"]}, True), ({}, False)):
        table = line(20, terrain=terrain)
        table.until("axis-movement")
        assert ("EU-SUP-6" in table.cited()) == isolated


def test_u_4_is_the_worst_level():
    """EU-SUP-4"""
    table = Table(axis("inf", "2001", traits=["u-4"]), size=(20, 1), supply={"axis": ["0101"]})
    table.until("axis-movement")
    assert table.now.unsupplied(table.piece("inf")) == 4


def test_a_side_with_no_source_is_told_so_and_not_that_it_is_isolated():
    table = line(5, supply={"allied": ["3001"]})
    assert what_cuts(table.now, "axis", table.hex("0501")).rules == ("EU-SUP-2",)
