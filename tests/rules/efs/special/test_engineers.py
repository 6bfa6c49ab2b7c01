import pytest

from tests.rules.efs.special.helpers import DECLARING, declare, engineer, roll, tanks, with_option
from tests.rules.efs.table import Table, german, soviet


@pytest.mark.parametrize(
    ("weather", "start", "helped", "flies"),
    [
        ("mud", "town", True, True),
        ("mud", "town", False, False),
        ("dry", "town", False, True),
        ("snow", "town", False, True),
        ("lingering-mud", "town", False, True),
        ("lingering-mud", "town woods", False, False),
        ("mud", "city", False, True),
        ("mud", "major-city", False, True),
    ],
)
def test_in_mud_a_flight_leaves_a_town_only_with_an_engineer(weather, start, helped, flies):
    """ENG-1."""
    units = [german("paras", "0101", "2-2-5", "airborne", "battalion"), engineer(german, "0101" if helped else "0201")]
    terrain = {kind: ["0101"] for kind in start.split()}
    terrain.setdefault("major-city", []).append("0901")
    schedule = [{"side": "axis", "air-transport": 5}]
    table = Table(
        *units, phase=None, weather=weather, terrain=terrain, start={"default-owner": "axis"}, schedule=schedule
    )
    if flies:
        assert table.cost("paras", "0901", "air") is not None
    else:
        assert table.why_not("paras", "0901", "air") == ("ENG-1",)


OBSTACLES = [
    {"terrain": {"city": ["0201"]}},
    {"terrain": {"major-city": ["0201"]}},
    {"start": {"strongpoints": {"soviet": ["0201"]}}},
    {"hexsides": {"fortified-line": ["0201/0101"]}},
]


@pytest.mark.parametrize("ground", OBSTACLES)
def test_only_a_stack_with_a_motorized_engineer_overruns_a_city_or_fortification(ground):
    """ENG-2."""
    units = [tanks("0101", "12-7-7"), engineer(german, "0101", traits=["motorized"]), soviet("few", "0201", "1-1-4")]
    table = Table(*units, **ground)
    assert table.why_not("tanks", "0201", "overrun") == ("ENG-2",)
    assert table.cost("tanks,engineer", "0201", "overrun")


def test_a_town_is_overrun_without_an_engineer():
    """ENG-2."""
    table = Table(tanks("0101"), soviet("few", "0201", "1-1-4"), terrain={"town": ["0201"]})
    assert table.cost("tanks", "0201", "overrun")


def assault(*more, **ground):
    return Table(
        german("inf", "0101"), engineer(german, "0101"), soviet("rifle", "0201"), *more, phase=DECLARING, **ground
    )


@pytest.mark.parametrize(
    "ground", [*OBSTACLES, {"hexsides": {"river": ["0101/0201"]}}, {"terrain": {"town": ["0201"]}, "weather": "mud"}]
)
def test_engineer_effects_give_one_against_an_obstacle(ground):
    """ENG-3, CBT-11."""
    table = assault(**ground)
    plain, helped = table.odds("inf,engineer", "0201"), table.odds("inf,engineer", "0201", "engineer-effects")
    assert helped.drm == plain.drm - 1
    assert {"ENG-3", "CBT-11"} <= set(helped.rules) and "ENG-3" not in plain.rules


@pytest.mark.parametrize(
    "ground",
    [
        {},
        {"terrain": {"town": ["0201"]}},
        {"terrain": {"hill": ["0201"]}},
        {"hexsides": {"major-river": ["0101/0201"]}},
    ],
)
def test_engineer_effects_are_refused_with_nothing_to_cancel(ground):
    assert set(assault(**ground).odds("inf,engineer", "0201", "engineer-effects").refusal.rules) == {"ENG-3", "CBT-11"}


def test_engineer_effects_need_an_attacking_engineer_and_a_second_adds_nothing():
    table = assault(engineer(german, "0101", "second"), terrain={"major-city": ["0201"]})
    assert "ENG-3" in table.odds("inf", "0201", "engineer-effects").refusal.rules
    assert table.odds("inf,engineer,second", "0201", "engineer-effects").drm == 1


@pytest.mark.parametrize("declared", [True, False])
def test_the_switch_names_its_price_and_an_asterisk_exacts_it(declared):
    """ENG-3, RES-5: a modified 6 at 2-1 is */R."""
    supply = german("msu", "0101", None, "msu", None)
    table = assault(supply, hexsides={"river": ["0101/0201"]})
    table.click("0201")
    assert "RES-5" in table.offer("Engineer Effects").detail
    if declared:
        table.take("Engineer Effects")
    table.end_phase()
    roll(table, 5 if declared else 4)
    assert (table.where("engineer") == "0101") != declared
    assert table.piece("inf").losses == 0


def crowded(enemy="0501"):
    units = [german("inf", "0401"), german("more", "0401", "1-1-5", size="regiment", stack=4), engineer(german, "0301")]
    table = Table(*units, soviet("rifle", enemy, "9-9-4"))
    table.move("engineer", "0401")
    table.end_phase()
    return table


def test_an_attacking_engineer_may_overstack_and_then_retreats():
    """STK-3: an unsupplied 2 at 1-1 is a modified 4, which has no effect."""
    table = crowded()
    assert table.phase == DECLARING
    declare(table, "0501")
    roll(table, 2)
    assert table.where("engineer") == "0201" and "STK-3" in table.cited()


def test_an_engineer_that_cannot_attack_counts_toward_stacking():
    """STK-3, STK-1."""
    table = crowded(enemy="0901")
    assert table.phase == "axis-movement" and table.offer("engineer").refusal is None


def test_an_engineer_that_does_not_attack_after_all_loses_its_exemption():
    """STK-3."""
    table = crowded()
    table.end_phase()
    assert table.phase == DECLARING and table.offer("engineer").refusal is None


@pytest.mark.parametrize(("option", "drm"), [("", 0), ("any-engineer-cab", -1)])
def test_an_engineer_on_foot_joins_armor(option, drm):
    """VAR-8, CBT-6."""
    sheet = with_option(option, tanks("0101"), engineer(german, "0101"), soviet("rifle", "0201")).odds(
        "tanks,engineer", "0201"
    )
    assert (sheet.drm, "VAR-8" in sheet.rules) == (drm, bool(option))


def test_an_attacking_engineer_stays_in_a_hex_that_is_just_full():
    """STK-3: an unsupplied 2 at 1-1 is a modified 4, which has no effect."""
    stack = german("inf", "0401", stack=8), engineer(german, "0401", stack=2)
    table = Table(*stack, soviet("rifle", "0501", "9-9-4"), phase=DECLARING)
    declare(table, "0501")
    roll(table, 2)
    assert table.where("engineer") == "0401" and "STK-3" not in table.cited()
