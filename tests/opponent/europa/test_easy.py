"""Small Europa positions in which one idea is plainly right."""

import pytest

from efsdesk.opponent import PLAYERS, play_out
from efsdesk.opponent.computer import ComputerPlayer
from tests.opponent.thinking import think
from tests.rules.europa.table import Table, allied, axis, row


def test_it_regauges_toward_the_front():
    table = Table(
        axis("rr", "0101", "0-1-6", "railroad-engineer", "regiment"),
        routes={"rail": [row(1, 12)]},
        owner="axis",
        start={"converted-rail": ["0101"], "owner": {"allied": ["1201"]}},
        victory={"places": [{"hex": "1201", "points": 1}]},
    )
    think(table.game)
    assert {"0201", "0301", "0401"} <= table.layer("gauge").keys()


def test_it_marches_to_a_ruined_port_rebuilds_it_and_repairs_it():
    table = Table(
        allied("port", "0101", "0-1-8", "port-construction-engineer", "regiment"),
        phase="allied-movement",
        owner="allied",
        terrain={"port": ["0401"]},
        start={"destroyed-ports": ["0401"], "resources": [{"hex": "0101"}]},
    )
    play_out(table.game, {"axis": PLAYERS["passive"](""), "allied": ComputerPlayer("easy")}, max_turns=5)
    assert not table.layer("port-destroyed")
    assert table.layer("port-hits").get("0401", 0) < 6


@pytest.mark.parametrize(("values", "attacks"), [("2-6", False), ("28-6", True)])
def test_it_declines_an_attack_at_1_to_2_and_makes_one_at_7_to_1(values, attacks):
    table = Table(axis("inf", "0101", values), allied("foe", "0201"), phase="axis-combat")
    reasons = think(table.game)
    assert reasons[0].startswith("Attack") == attacks


def test_it_digs_in_before_a_stronger_enemy():
    table = Table(
        axis("a", "0101", "20-6"),
        allied("builder", "0401", "0-1-5", "construction-engineer", "regiment"),
        phase="allied-initial",
        owner="allied",
        start={"resources": [{"hex": "0401"}]},
    )
    assert think(table.game)[0].startswith("Build a fort")
