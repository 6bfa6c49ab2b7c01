"""Small EFS positions in which one idea is plainly right, and the computer finds it."""

import pytest

from efsdesk.opponent import PLAYERS, play_out
from efsdesk.opponent.computer import ComputerPlayer
from tests.opponent.thinking import think
from tests.rules.efs.table import Table, german, goal, river_between, row, soviet, unit


def test_it_bridges_a_major_river_and_crosses():
    table = Table(
        german("tanks", "0302", "8-7-7", "armor", "regiment"),
        unit("bridge", "axis", "bridge", None),
        size=(9, 3),
        hexsides={"major-river": river_between(4, 3)},
        supply={"axis": ["0102"]},
        victory=goal("0702"),
    )
    reasons = think(table.game)
    assert reasons[0].startswith("Bridge 04")
    assert table.where("tanks") == "0702"


def test_it_deploys_a_gun_before_a_city():
    table = Table(
        german("inf", "0601"),
        german("gun", "0101", "0-1-3", "super-heavy", "battalion", back="3-1-0", range=3),
        soviet("held", "0701", "9-20-4", traits=["garrison"]),
        terrain={"city": ["0701"]},
        routes={"main-road": [row(1, 7)]},
        supply={"axis": ["0101"], "soviet": ["1201"]},
        victory=goal("0701"),
        turns=2,
    )
    play_out(table.game, {"axis": ComputerPlayer("easy"), "soviet": PLAYERS["passive"]("")})
    assert table.where("gun") in ("0401", "0501")
    assert "firing" in table.piece("gun").marks


def test_it_reopens_a_cut_supply_line():
    table = Table(
        german("far", "0801", "8-9-0"),
        german("spare", "0201", "2-2-5", size="regiment"),
        soviet("raider", "0402", "0-9-0"),
        size=(8, 2),
        terrain={"sea": ["0102", "0202", "0302", "0502", "0602", "0702", "0802"]},
        supply={"axis": ["0101"]},
        victory=goal("0402"),
    )
    assert not table.supplied("far")
    assert "supply route" in think(table.game)[0]
    assert table.supplied("far")


def test_it_closes_a_pocket():
    table = Table(
        german("anvil", "0202", "1-30-0"),
        german("tanks", "0203", "2-7-9", "armor", "regiment"),
        soviet("trapped", "0401", "1-20-0"),
        size=(9, 4),
        terrain={"sea": ["0601", "0602", "0604"]},
        supply={"axis": ["0102"], "soviet": ["0903"]},
        victory=goal("0401"),
    )
    assert table.supplied("trapped")
    assert "cut the enemy's supply" in think(table.game)[0]
    assert not table.supplied("trapped")
    assert table.supplied("tanks")


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_falls_back_behind_a_river(level):
    table = Table(
        german("a", "0102"),
        german("b", "0202"),
        soviet("rifle", "0402"),
        size=(9, 3),
        phase="soviet-movement",
        hexsides={"major-river": river_between(4, 3)},
        supply={"axis": ["0102"], "soviet": ["0902"]},
        start={"default-owner": "soviet"},
    )
    think(table.game, level=level)
    assert table.where("rifle")[:2] == "05"


@pytest.mark.parametrize(("values", "attacks"), [("2-2-5", False), ("24-9-5", True)])
def test_it_declines_an_attack_at_1_to_2_and_makes_one_at_6_to_1(values, attacks):
    table = Table(
        german("inf", "0201", values),
        unit("truck", "axis", "msu", None, "0101"),
        soviet("rifle", "0301"),
        phase="axis-attack-declaration",
    )
    think(table.game)
    assert ("DEC-1" in table.cited()) == attacks


def test_it_masses_for_good_odds():
    table = Table(
        *(german(f"inf{n}", f"01{n:02}") for n in (1, 2, 3)),
        unit("truck", "axis", "msu", None, "0102"),
        soviet("rifle", "0402"),
        size=(8, 3),
        supply={"axis": ["0102"]},
        victory=goal("0402"),
    )
    think(table.game)
    assert table.odds("inf1,inf2,inf3", "0402").odds == "6-1"


def test_it_runs_an_nkvd_train_into_a_threatened_city():
    table = Table(
        german("inf", "0101"),
        soviet("rifle", "0301", traits=["garrison"]),
        soviet("train", "1101", "1-1-48", "armored-train", "battalion", traits=["nkvd"]),
        phase="soviet-movement",
        terrain={"city": ["0301"]},
        routes={"rail": [row(3, 12)]},
        supply={"soviet": ["1201"]},
    )
    think(table.game)
    assert table.where("train") == "0301"


def test_it_builds_a_strongpoint_where_its_troops_face_the_enemy():
    table = Table(
        german("inf", "0101"),
        soviet("rifle", "0301", traits=["garrison"]),
        phase="replacements",
        supply={"axis": ["0101"], "soviet": ["0901"]},
        options={"replacements-table": True},
        turns=1,
    )
    play_out(table.game, {"axis": PLAYERS["passive"](""), "soviet": ComputerPlayer("easy")})
    assert table.hex("0301") in table.game.state.layers["strongpoint"]


def test_it_clears_a_strongpoint_on_its_way():
    table = Table(
        german("inf", "0101"),
        start={"strongpoints": {"soviet": ["0501"]}},
        supply={"axis": ["0101"]},
        victory=goal("0901"),
        turns=1,
    )
    play_out(table.game, {"axis": ComputerPlayer("easy"), "soviet": PLAYERS["passive"]("")})
    assert "STR-8" in table.cited()


def test_its_choices_do_not_change_with_hidden_values():
    def played(tried):
        table = Table(
            german("a", "0101"),
            german("b", "0102"),
            unit("truck", "axis", "msu", None, "0101"),
            soviet("militia", "0401", "?-?-4", size="brigade", back=tried, traits=["militia"]),
            size=(8, 3),
            supply={"axis": ["0101"]},
            victory=goal("0401"),
        )
        reasons = think(table.game, "axis-attack-declaration")
        return reasons, [entry.action for entry in table.game.history]

    assert played("0-0-0") == played("2-3-4")
    assert any(reason.startswith("Attack") for reason in played("0-0-0")[0])


def test_an_advancing_axis_engineer_does_not_stop_to_dig():
    sappers = german("sappers", "0101", "2-2-5", "engineer", "regiment")
    table = Table(sappers, phase="axis-engineering", supply={"axis": ["0101"]}, victory=goal("0501"), turns=2)
    play_out(table.game, {"axis": ComputerPlayer("easy"), "soviet": PLAYERS["passive"]("")})
    assert table.where("sappers") == "0501"
