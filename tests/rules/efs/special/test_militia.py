import pytest

from efsdesk.engine import overrides
from tests.rules.efs.fights import lit, said
from tests.rules.efs.special.helpers import DECLARING, declare, faults, roll, table_play, tanks
from tests.rules.efs.table import Table, german, row, soviet

CITY = {"city": ["0101"]}


def militia(hex, values="1-2-4", type="infantry", traits=(), **more):
    return soviet("militia", hex, values, type, "brigade", traits=["militia", *traits], **more)


def untried(table):
    return table.rules.counter(table.now, "militia").face.figures[0].text == "?"


@pytest.mark.parametrize("home", [{"home": "0101"}, {}])
@pytest.mark.parametrize("mode", ["", "strategic", "rail"])
def test_it_stays_within_five_hexes_of_its_city_however_it_moves(mode, home):
    """MIL-1. With no `home` it takes the nearest city."""
    routes = {"rail": [row(1, 12)], "main-road": [row(1, 12)]}
    table = Table(militia("0401", **home), phase="soviet-movement", terrain=CITY, routes=routes)
    assert table.cost("militia", "0601", mode) and table.why_not("militia", "0701", mode) == ("MIL-1",)


def test_its_home_is_the_city_where_it_was_placed_and_not_the_nearest():
    """MIL-1."""
    table = Table(militia("0601", home="0101"), phase="soviet-movement", terrain={"city": ["0101", "0801"]})
    assert table.why_not("militia", "0701") == ("MIL-1",)


def test_its_limit_is_drawn_when_it_is_picked_up():
    """MIL-1."""
    table = Table(militia("0401"), phase="soviet-movement", terrain=CITY)
    (zone,) = table.reach("militia").overlay.zones
    assert {table.label(space) for space in zone.spaces} == set(row(1, 6))


@pytest.mark.parametrize(("start", "advances"), [("0501", True), ("0601", False)])
def test_it_does_not_advance_past_its_limit(start, advances):
    """MIL-1."""
    target = f"0{int(start[1]) + 1}01"
    table = Table(
        militia(start, "12-2-4"), german("few", target, "1-1-5"), phase="soviet-attack-declaration", terrain=CITY
    )
    declare(table, target)
    roll(table, 1)
    assert table.where("few") == "eliminated" and (table.prompt.title == "Advance") == advances


@pytest.mark.parametrize(("start", "enemy", "freed"), [("0501", "0401", True), ("0401", "0301", False)])
def test_a_retreat_beyond_five_hexes_frees_it_for_good(start, enemy, freed):
    """MIL-2: a modified 4 at 2-1 is -/R."""
    table = Table(militia(start, "2-4-4"), german("inf", enemy), phase=DECLARING, terrain=CITY)
    declare(table, start)
    roll(table, 2)
    table.until("soviet-movement")
    if freed:
        table.move("militia", "0601")
        table.until("soviet-movement")
    assert (table.cost("militia", "0801") is not None) == freed == ("MIL-2" in table.cited())


def test_it_is_still_free_when_it_has_been_rebuilt():
    """MIL-2."""
    keys = {"start": {"default-owner": "soviet", "replacement-points": {"soviet": {"type-i": 1}}}}
    keys |= {"terrain": {"city": ["0101", "1201"]}, "supply": {"soviet": ["1201"]}}
    table = Table(militia("0501", "2-4-9"), german("inf", "0401"), phase=DECLARING, **keys)
    declare(table, "0501")
    roll(table, 2)
    table.act(overrides.SendToBox(("militia",), "cadre"))
    table.until("replacements")
    table.move("militia", "1201")
    table.until("soviet-movement")
    assert table.cost("militia", "0601") == 6


def test_moving_does_not_reveal_it_and_its_ma_is_public():
    """MIL-3."""
    table = Table(militia("0101", "?-?-3"), phase="soviet-movement", terrain=CITY)
    assert table.labels(table.reach("militia")) == set(row(2, 4))
    table.move("militia", "0401")
    assert untried(table)


def test_an_overrun_reveals_it_and_may_then_fall_short():
    """MIL-3, OVR-7."""
    table = Table(militia("0201", "?-?-4", back="2-3-4"), tanks("0101"))
    table.move("tanks", "0201", "overrun")
    assert not untried(table) and table.where("tanks") == "0101" and {"MIL-3", "OVR-7"} <= table.cited()


@pytest.mark.parametrize(("back", "end"), [("0-0-0", "out"), ("0-1-4", "cadre")])
def test_a_blank_leaves_play_and_any_other_loss_goes_to_the_cadre_box(back, end):
    """MIL-3, MIL-4, MIL-5: the roll is an e."""
    table = Table(militia("0201", "?-?-4", back=back), german("inf", "0101", "10-9-5"), phase=DECLARING)
    declare(table, "0201")
    roll(table, 1)
    assert table.where("militia") == end and f"is revealed: {back}" in said(table)


def test_it_is_rebuilt_tried_in_a_city_that_becomes_its_home():
    """MIL-5."""
    units = militia("0201", "?-?-4", back="0-1-4", home="0101"), german("inf", "0101", "10-9-5")
    keys = {"terrain": {"city": ["1101"]}, "supply": {"soviet": ["1201"]}}
    start = {"default-owner": "soviet", "replacement-points": {"soviet": {"type-i": 1}}}
    table = Table(*units, phase=DECLARING, start=start, **keys)
    declare(table, "0201")
    roll(table, 1)
    table.until("replacements")
    assert table.why_not("militia", "1201") == ("MIL-5",)
    table.move("militia", "1101")
    table.until("soviet-movement")
    assert not untried(table) and table.cost("militia", "0701") == 4


@pytest.mark.parametrize(
    ("written", "phase", "allowed"),
    [
        ({}, "replacements", True),
        ({"type": "cavalry", "traits": ["emergency-supply"]}, "replacements", True),
        ({"values": "?-?-4"}, "replacements", True),
        ({"type": "artillery"}, "replacements", False),
        ({"traits": ["out-of-supply"]}, "replacements", True),
        ({}, "soviet-movement", False),
    ],
)
def test_supplied_infantry_or_cavalry_is_broken_up_for_a_point(written, phase, allowed):
    """MIL-6."""
    table = Table(militia("0101", **written), phase=phase, terrain=CITY, supply={"soviet": ["0101"]})
    if allowed:
        table.take("Break up")
        assert table.where("militia") == "out" and table.now.number("soviet.type-i") == 1
    else:
        assert table.offer("Break up", "militia").refusal.rules == ("MIL-6",)


def test_a_position_saved_as_a_scenario_keeps_it_free():
    """MIL-2."""
    table = Table(militia("0601", home="0101"), phase="soviet-movement", terrain=CITY)
    assert table.rules.as_setup(table.now).units[0].traits == ("militia",)
    table.act(overrides.SetMark(("militia",), "counter.freed", True))
    assert table.rules.as_setup(table.now).units[0].traits == ("militia", "freed")
    assert Table(militia("0601", traits=["freed"]), phase="soviet-movement", terrain=CITY).cost("militia", "0901")


@pytest.mark.parametrize("traits", [[], ["emergency-supply"]])
def test_it_is_not_broken_up_in_a_hex_that_has_no_route_just_then(traits):
    """MIL-6."""
    units = militia("0101", traits=traits), german("wall", "0301")
    table = Table(*units, phase="replacements", terrain=CITY, supply={"soviet": ["0501"]})
    assert table.offer("Break up", "militia").refusal.rules == ("MIL-6",)


@pytest.mark.parametrize(("start", "target", "allowed"), [("0501", "0601", True), ("0601", "0701", False)])
def test_it_does_not_overrun_past_its_limit(start, target, allowed):
    """MIL-1."""
    units = militia(start, "12-2-6", "cavalry"), german("few", target, "1-1-5")
    table = Table(*units, phase="soviet-movement", terrain=CITY)
    if allowed:
        assert table.cost("militia", target, "overrun")
    else:
        assert table.why_not("militia", target, "overrun") == ("MIL-1",)


def driven_back(*others, **keys):
    """Militia five hexes from its home in 0104 must retreat from 0604, and has room to the north and south."""
    units = militia("0604", "1-4-4", home="0104", steps=2), german("inf", "0504", "4-9-5", traits=["no-zoc"])
    table = Table(*units, german("msu", "0504", None, "msu", None), *others, size=(9, 8), phase=DECLARING, **keys)
    declare(table, "0604")
    roll(table, 2)
    return table


def test_a_retreat_that_can_end_within_five_hexes_does_so_and_frees_nobody():
    """MIL-2."""
    table = driven_back()
    home = table.hex("0104")
    assert max(table.now.grid.distance(home, table.hex(label)) for label in lit(table)) == 5
    assert "MIL-2" in table.prompt.targets.refusal(table.hex("0804")).rules
    table.click("0602")
    assert "MIL-2" not in table.cited()


def test_a_retreat_is_forced_beyond_five_hexes_if_the_nearer_paths_are_less_safe():
    """MIL-2, RET-2."""
    watchers = german("north", "0502"), german("south", "0506")
    table = driven_back(*watchers)
    table.click("0804")
    assert "MIL-2" in table.cited() and "counter.freed" in table.piece("militia").marks


def test_a_set_up_is_checked_for_its_home_which_the_card_names():
    """MIL-1, MIL-2."""
    table = Table(soviet("militia", "0601", "1-2-4", traits=["militia"], home="0101"))
    assert faults(table, "militia", "MIL-") == []
    assert faults(table, "militia", "MIL-1", hex=table.hex("0701")) == [("warning", "home")]
    assert faults(table, "militia", "MIL-2", traits=("militia", "freed")) == [("warning", "home")]
    assert "Home: 0101" in table_play(table).directions["militia"]
