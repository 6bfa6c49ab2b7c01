import pytest

from efsdesk.rules.europa.engineers.construction import BeginWork
from tests.rules.europa.table import Table, allied, axis

PORT = {"port": ["0201"]}


def storm(garrison=None, **keys):
    table = Table(
        allied("a", "0101", "40-6"), garrison or axis("x", "0201"), phase="allied-combat", terrain=PORT, **keys
    )
    table.attack("0201", 6)
    table.take("Advance")
    return table


def engineer(id="port", type="port-construction-engineer", make=allied, **more):
    return make(id, "0201", "0-1-8", type, "regiment", **more)


def ruin(*units, side="allied", **keys):
    start = {"destroyed-ports": ["0201"], "resources": [{"hex": "0101"}]}
    keys = {"supply": {side: ["0101"]}, "phase": f"{side}-initial"} | keys
    return Table(*units or [engineer()], owner=side, terrain=PORT, start=start, **keys)


@pytest.mark.parametrize(("roll", "hits"), [(4, {"0201": 6}), (5, {})])
def test_the_germans_may_demolish_a_port_as_it_falls(roll, hits):
    """EUP-1, EU-DMG-4"""
    table = storm(preset="second-front")
    assert table.prompt.side == "axis"
    assert table.offer("Try to demolish").die == 6
    table.take("Try to demolish", rolls=[roll])
    assert (table.layer("port-hits"), bool(table.layer("port-destroyed"))) == (hits, bool(hits))


def test_demolition_needs_the_option_a_german_garrison_and_the_will():
    """EUP-1, EU-DMG-4"""
    assert storm().prompt.title != "Port demolition"
    assert storm(axis("x", "0201", nationality="italian"), preset="second-front").prompt.title != "Port demolition"
    empty = Table(allied("a", "0101"), phase="allied-movement", terrain=PORT, owner="axis", preset="second-front")
    empty.move("a", "0201")
    assert empty.prompt.title != "Port demolition"
    table = storm(preset="second-front")
    table.take("Leave the port")
    assert not table.layer("port-destroyed")


def test_a_destroyed_port_gives_nothing_and_cannot_be_repaired():
    """EUP-2"""
    keys = {"supply": {"allied": ["0201"]}, "schedule": [{"side": "allied", "hex": "0201"}]}
    table = ruin(engineer(), allied("late", None), phase="allied-movement", **keys)
    assert not table.supplied("port")
    assert table.refusing("Repair a hit on the port", "port") == table.why_not("late", "0201") == ("EUP-2",)
    table.until("allied-movement")
    assert "0201" not in table.layer("resource-points")


def test_only_a_supplied_allied_port_engineer_rebuilds():
    """EUP-3"""
    for table in (
        ruin(engineer(type="construction-engineer")),
        ruin(engineer(make=axis), side="axis"),
        ruin(engineer(traits=["u-1"])),
        ruin(phase="allied-movement"),
    ):
        assert "EUP-3" in table.refusing("Rebuild the port", "port")


@pytest.mark.parametrize("weather", ["clear", "snow"])
def test_rebuilding_takes_two_turns_in_any_weather_and_leaves_the_damage(weather):
    """EUP-3, EUP-5, EU-CON-4"""
    table = ruin(weather=weather)
    table.take("Rebuild the port: 1 resource point, ready Jul II 41", "port")
    for turn in (1, 2, 3):
        table.until("allied-movement")
        assert bool(table.layer("port-destroyed")) == (turn < 3)
    assert (table.layer("port-hits"), table.layer("resource-points")) == ({"0201": 6}, {})
    table.take("Repair a hit on the port", "port")
    assert table.layer("port-hits") == {"0201": 5}


def test_a_second_engineer_does_not_hurry_it():
    """EUP-4"""
    table = ruin(engineer(), engineer("mate"))
    assert table.refused(BeginWork(("port", "mate"), "rebuild")) == ("EUP-4",)
    table.take("Rebuild the port:", "port")
    assert table.refusing("Rebuild the port", "mate") == ("EUP-4",)


def test_two_engineers_set_up_at_the_work_are_no_quicker():
    """EUP-4"""
    table = ruin(engineer(task="rebuild"), engineer("mate", task="rebuild"))
    for _ in range(2):
        table.until("allied-movement")
    assert (table.turn, bool(table.layer("port-destroyed"))) == (2, True)


def test_only_a_destroyed_port_is_rebuilt():
    """EUP-3"""
    start = {"resources": [{"hex": "0201"}]}
    table = Table(engineer(), owner="allied", terrain=PORT, start=start, phase="allied-initial")
    assert table.refusing("Rebuild the port", "port") == ("EUP-3",)
