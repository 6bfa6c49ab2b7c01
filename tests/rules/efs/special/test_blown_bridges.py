"""VAR-2: the map's own bridges, where the scenario lets them be blown."""

import pytest

from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.opponent.efs.easy import EfsEasy
from tests.rules.efs.fights import said
from tests.rules.efs.special.helpers import engineer, tanks, with_option
from tests.rules.efs.table import row, soviet


def labels(table):
    return [offer.label for offer in table.prompt.offers if offer.refusal is None]


def river_line(option, *units, phase="soviet-engineering", **keys):
    """A road and a railway cross a major river at 0301/0401."""
    line = [row(1, 12)]
    ground = {"hexsides": {"major-river": ["0301/0401"]}, "routes": {"main-road": line, "rail": line}}
    return with_option(option, *units, phase=phase, supply={"axis": ["0101"], "soviet": ["1201"]}, **ground, **keys)


BLOWN = {"blown-bridges": [{"hex": "0401", "across": "0301"}]}


@pytest.mark.parametrize(("die", "blown"), [(5, True), (6, False)])
def test_a_unit_tries_once_to_blow_a_bridge(die, blown):
    """VAR-2, BRG-7."""
    assert not any("Blow" in label for label in labels(river_line("", soviet("rifle", "0401"))))
    table = river_line("blown-bridges", soviet("rifle", "0401"))
    blow = table.offer("Blow").action
    assert table.offer("Blow").die == 10
    table.act(blow, [die])
    assert ("is blown" in said(table)) == blown
    assert bool(table.now.blown_bridges) == blown
    table.refused(blow)
    table.game.undo()
    assert table.now.terrain.along(table.hex("0301"), table.hex("0401"))


def test_a_blown_bridge_cuts_road_railway_and_supply_for_both_sides():
    """VAR-2."""
    table = river_line("blown-bridges", engineer(soviet, "0401"), soviet("beyond", "0201"), soviet("rider", "0601"))
    assert table.supplied("beyond") and not table.offer("Blow").die
    table.take("Blow", rolls=[10])
    assert not table.supplied("beyond") and table.supplied("rider")
    for start, across in (({}, True), (BLOWN, False)):
        table = river_line("", soviet("rider", "0601"), phase="soviet-movement", start=start)
        assert (table.cost("rider", "0201", "rail") is not None) == across
        assert (table.cost("rider", "0301") is not None) == across
    assert "VAR-2" in table.why_not("rider", "0201", "rail")
    assert [line.spaces for line in table.rules.picture(table.now).overlay.lines] == [(2, 3)]


def test_an_engineer_repairs_a_bridge_unless_the_enemy_holds_the_other_end():
    """VAR-2."""
    for units in ([soviet("rifle", "0401")], [engineer(soviet, "0301")], [engineer(soviet, "0401"), tanks("0301")]):
        assert river_line("blown-bridges", *units, start=BLOWN).offer("Repair").refusal.rules == ("VAR-2",)
    table = river_line("blown-bridges", engineer(soviet, "0401"), start=BLOWN)
    table.take("Repair")
    assert not table.now.blown_bridges


def test_a_position_kept_as_a_scenario_keeps_its_blown_bridges():
    table = river_line("blown-bridges", engineer(soviet, "0401"))
    table.take("Blow")
    scenario = Scenario(table.rules, table.scenario.board, table.rules.as_setup(table.now), table.scenario.charts)
    assert Game.start(scenario, 0).seen.blown_bridges == {(2, 3)}


@pytest.mark.parametrize(("post", "blows"), [("0401", True), ("0301", False)])
def test_the_computer_blows_a_bridge_in_the_enemys_path_but_not_behind_its_own_troops(post, blows):
    units = engineer(soviet, post), tanks("0101", "20-9-7")
    keys = {"victory": {"places": [{"hex": "0901", "points": 5}]}, "start": {"default-owner": "soviet"}}
    table = river_line("blown-bridges", *units, **keys)
    for _ in range(3):
        if table.phase == "soviet-engineering" and (advice := EfsEasy().advise(table.now, table.prompt)):
            table.act(advice.action)
    assert bool(table.now.blown_bridges) == blows


def test_a_repair_without_an_engineer_is_refused_for_that_and_not_for_supply():
    """VAR-2."""
    table = river_line("blown-bridges", soviet("rifle", "0401"), start=BLOWN)
    assert "needs an engineer" in table.offer("Repair").refusal.text
