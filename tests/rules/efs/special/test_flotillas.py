import pytest
from msgspec.structs import replace

from efsdesk.engine.scenario import Scenario
from tests.rules.efs.special.helpers import DECLARING, badges, declare, faults, roll, tanks, tip, warnings, with_option
from tests.rules.efs.table import Table, german, river_between, row, soviet, unit

ATTACKING = "soviet-attack-declaration"
BLOCKADE = [german(f"bank{label}", label, traits=["no-zoc"]) for label in ("0103", "0203")]


def boats(hex="0101", side="soviet", values="1-1-16", **more):
    return unit("boats", side, "flotilla", values, hex, size="battalion", **more)


def river(*units, kind="river", rows=20, phase="soviet-movement", hexsides=None, **keys):
    """It runs south between columns 1 and 2."""
    return Table(
        *units, size=(4, rows), phase=phase, hexsides={kind: river_between(1, rows)} | (hexsides or {}), **keys
    )


def facing(table):
    return table.label(table.rules.counter(table.now, "boats").facing)


def test_it_sails_16_hexes_whatever_the_land():
    """FLO-1, SPC-6."""
    table = river(boats(), weather="mud", terrain={"swamp": ["0102", "0103"], "mountain": ["0104"]})
    assert table.cost("boats", "0117") == 16 and table.why_not("boats", "0118") == ("FLO-1",)


def test_it_splits_its_16_between_the_two_phases():
    """FLO-1."""
    table = river(boats(), phase="soviet-motorized-movement")
    table.move("boats", "0109")
    assert table.cost("boats", "0117") == 8
    table.move("boats", "0111")
    table.until("soviet-movement")
    assert table.cost("boats", "0117") == 6 and table.why_not("boats", "0118") == ("FLO-1",)
    assert "6 MP left" in table.rules.about_piece(table.now, "boats").lines[0]
    table.move("boats", "0117")
    table.until("soviet-motorized-movement")
    assert (table.game.state.turn, table.cost("boats", "0101")) == (2, 16)


def test_an_interdicted_hex_costs_four():
    """FLO-1, SPC-6."""
    table = river(boats(), start={"interdicted": ["0102"]})
    assert table.cost("boats", "0102") == 4 and {"FLO-1", "SPC-6"} <= set(tip(table, "boats", "0102").rules)


def test_it_follows_the_coast_and_crosses_the_sea_but_goes_no_farther_inland():
    """FLO-1."""
    table = Table(boats("0102"), size=(8, 3), phase="soviet-movement", terrain={"sea": row(1, 8, 3)})
    assert (table.cost("boats", "0202"), table.cost("boats", "0103"), table.cost("boats", "0803")) == (1, 1, 7)
    assert "FLO-1" in table.why_not("boats", "0201")
    table.move("boats", "0803")
    assert table.cost("boats", "0802") == 1


def test_two_coastal_hexes_need_a_sea_hex_next_to_both():
    """FLO-1."""
    table = Table(boats("0201"), size=(4, 1), phase="soviet-movement", terrain={"sea": ["0101", "0401"]})
    assert table.labels(table.reach("boats")) == {"0101"} and "FLO-2" in table.why_not("boats", "0301")


def test_a_river_leads_out_to_sea():
    """FLO-1, FLO-2."""
    table = Table(
        boats(),
        size=(4, 4),
        phase="soviet-movement",
        hexsides={"river": river_between(1, 3)},
        terrain={"sea": row(1, 4, 4)},
    )
    assert table.cost("boats", "0404") == 5


@pytest.mark.parametrize(("across", "own", "other"), [("0103", "0105", "0305"), ("0303", "0305", "0105")])
def test_it_remembers_its_river_and_never_jumps_to_another_in_the_same_hex(across, own, other):
    """FLO-2."""
    second = [f"02{r:02}/03{n:02}" for r in range(1, 6) for n in (r, r + 1)]
    table = Table(
        boats("0202", facing=across),
        size=(4, 6),
        phase="soviet-movement",
        hexsides={"river": river_between(1, 6) + second},
    )
    table.move("boats", "0204")
    assert facing(table)[:2] == across[:2]
    assert table.cost("boats", own) and table.why_not("boats", other) == ("FLO-2",)


def test_it_is_rebuilt_only_on_water():
    """FLO-2."""
    start = {"replacement-points": {"soviet": {"type-a": 1}}}
    table = river(boats(None, box="cadre"), phase="replacements", start=start, supply={"soviet": ["0101", "0401"]})
    assert table.labels(table.reach("boats")) == {"0101"} and table.why_not("boats", "0401") == ("FLO-2",)


def test_check_warns_when_a_flotilla_has_two_rivers_and_no_facing():
    hexsides = {"river": ["0101/0201", "0201/0301"]}
    assert any("separate waters" in text for text in warnings(Table(boats("0201"), hexsides=hexsides).scenario))
    assert not any("FLO-2" in text for text in warnings(river(boats("0103")).scenario))


def test_it_turns_into_a_tributary_that_shares_a_corner():
    """FLO-2."""
    table = Table(
        boats(),
        size=(4, 6),
        phase="soviet-movement",
        hexsides={"river": [*river_between(1, 6), "0202/0203", "0203/0303", "0303/0304"]},
    )
    assert table.cost("boats", "0304") and "FLO-2" in table.why_not("boats", "0306")


@pytest.mark.parametrize(("kind", "cost"), [("river", 1), ("major-river", 1), ("canal", 0)])
def test_changing_banks_costs_one_but_a_canal_has_one_bank(kind, cost):
    """SPC-6."""
    table = river(boats(), kind=kind)
    assert table.cost("boats", "0201") == cost
    table.move("boats", "0201")
    assert facing(table) == "0101"


@pytest.mark.parametrize("kind", ["river", "major-river"])
def test_a_zoc_stops_it_unless_a_major_river_lies_between(kind):
    """FLO-3."""
    table = river(boats(), german("inf", "0204"), kind=kind)
    assert table.cost("boats", "0104") == 3
    if kind == "river":
        assert "FLO-3" in table.why_not("boats", "0107")
    else:
        assert table.cost("boats", "0107") == 6


def test_it_stops_nobody_itself():
    """FLO-3, ZOC-1."""
    assert river(boats("0203", traits=["zoc"]), german("inf", "0301"), phase="axis-movement").cost("inf", "0305") == 4


def test_it_is_attacked_like_any_unit_but_overrun_only_from_its_own_bank():
    """FLO-4."""
    units = boats("0201"), tanks("0101", id="far"), tanks("0301", id="near")
    table = Table(*units, hexsides={"river": ["0101/0201"]})
    assert table.cost("near", "0201", "overrun") and table.why_not("far", "0201", "overrun") == ("FLO-4",)
    assert table.odds("far", "0201").odds == "8-1"
    escorted = Table(*units, soviet("few", "0201", "1-0-4"), hexsides={"river": ["0101/0201"]})
    assert escorted.cost("far", "0201", "overrun")


@pytest.mark.parametrize(("target", "legal"), [("0204", True), ("0103", True), ("0303", False), ("0106", False)])
def test_it_attacks_adjacent_hexes_on_either_bank_of_its_river(target, legal):
    """FLO-5."""
    table = river(boats("0203"), german("few", target, "0-1-5", "artillery", "regiment"), phase=ATTACKING)
    sheet = table.odds("boats", target)
    assert (sheet.refusal is None) == legal and "FLO-5" in sheet.rules


def test_it_attacks_straight_across_but_not_a_hex_on_other_water():
    """FLO-5."""
    units = boats("0201", facing="0101"), german("west", "0101", "1-1-5"), german("east", "0301", "1-1-5")
    table = Table(*units, phase=ATTACKING, hexsides={"river": ["0101/0201", "0301/0401"]})
    assert table.odds("boats", "0101").odds == "1-1" and table.odds("boats", "0301").refusal.rules == ("FLO-5",)


@pytest.mark.parametrize(
    "ground", [{"start": {"strongpoints": {"soviet": ["0203"]}}}, {"hexsides": {"fortified-line": ["0203/0303"]}}]
)
def test_alone_it_gets_nothing_from_a_fortification(ground):
    """FLO-6."""
    alone = river(boats("0203"), german("inf", "0303"), phase=DECLARING, **ground).odds("inf", "0203")
    assert alone.drm == 0 and "FLO-6" in alone.rules and "STR-4" not in alone.rules
    joined = river(boats("0203"), soviet("rifle", "0203"), german("inf", "0303"), phase=DECLARING, **ground)
    assert joined.odds("inf", "0203").drm == 1


@pytest.mark.parametrize("side", ["axis", "soviet"])
def test_only_an_axis_flotilla_fires_at_aircraft(side):
    """FLO-7, AIR-13."""
    enemy = "soviet" if side == "axis" else "axis"
    units = [
        boats("0203", side),
        unit("foe", enemy, "infantry", "3-4-4", "0303", size="regiment"),
        unit("plane", enemy, "bomber", "1-1-1"),
    ]
    table = river(*units, phase=f"{enemy}-attack-declaration")
    table.click("0203")
    table.take(f"{enemy.capitalize()} air support")
    table.end_phase()
    table.move("plane", "0203")
    while table.prompt.title.split()[0] != "Combat":
        table.act(next(offer for offer in table.prompt.offers if offer.role == "main").action)
    assert ("AIR-14" in table.cited()) == (side == "axis")


def test_it_has_no_strategic_or_reaction_move():
    """SPC-6."""
    assert river(boats()).why_not("boats", "0102", "strategic") == ("SPC-6",)
    assert river(boats(), phase="soviet-reaction").why_not("boats", "0102") == ("SPC-6",)


def test_it_needs_no_supply_of_either_kind_and_blocks_the_enemys():
    """SPC-7."""
    table = Table(
        boats("0301"),
        german("few", "0401", "1-1-5"),
        phase=ATTACKING,
        hexsides={"canal": ["0301/0401"]},
        supply={"axis": ["0101"]},
    )
    assert table.supplied("boats") and not table.supplied("few")
    assert table.odds("boats", "0401", "unsupplied").drm == table.odds("boats", "0401").drm


def test_alone_it_gets_no_artillery_support():
    """SPC-7."""
    units = boats("0203"), soviet("gun", "0105", "1-1-5", "artillery", "regiment"), german("inf", "0303")
    alone = river(*units, phase=DECLARING).odds("inf", "0203")
    assert alone.defense == 1 and "SPC-7" in alone.rules
    assert river(*units, soviet("rifle", "0203"), phase=DECLARING).odds("inf", "0203").defense == 6


def test_it_cannot_move_in_snow():
    """SPC-8."""
    assert river(boats(), weather="snow").why_not("boats", "0102") == ("SPC-8",)
    assert river(boats(), weather="frost").cost("boats", "0102") == 1


@pytest.mark.parametrize(
    ("port", "owner", "end"), [("0117", "soviet", "0117"), ("0118", "soviet", "0101"), ("0105", "axis", "0101")]
)
def test_storms_drive_it_to_a_friendly_port_within_its_ma_and_hold_it(port, owner, end):
    """SPC-8."""
    keys = {"terrain": {"port": [port]}, "start": {"default-owner": owner, "storms": True}}
    table = river(boats(), soviet("rifle", "0401"), phase="weather", **keys)
    assert table.phase == "soviet-movement" and table.where("boats") == end and "DNM" in badges(table, "boats")
    assert table.why_not("boats", "0102") == ("SPC-8",)


def test_it_cannot_attack_with_storms():
    """SPC-8."""
    table = river(boats(), german("few", "0201", "1-1-5"), phase=ATTACKING, start={"storms": True})
    assert table.odds("boats", "0201").refusal.rules == ("SPC-8",)


def test_storms_do_not_move_a_garrison():
    """GAR-1, SPC-8."""
    keys = {"terrain": {"port": ["0105"]}, "start": {"default-owner": "soviet", "storms": True}}
    table = river(boats(traits=["garrison"]), soviet("rifle", "0401"), phase="weather", **keys)
    assert table.where("boats") == "0101" and "SPC-8" in table.cited()


@pytest.mark.parametrize(("weather", "more"), [("snow", []), ("dry", [german("inf", "0203")]), ("dry", BLOCKADE)])
def test_ice_or_the_enemy_keeps_it_from_its_port(weather, more):
    """SPC-8."""
    keys = {"terrain": {"port": ["0107"]}, "start": {"default-owner": "soviet", "storms": True}}
    table = river(boats(), *more, soviet("rifle", "0420"), phase="weather", weather=weather, **keys)
    assert table.where("boats") == "0101" and "SPC-8" in table.cited()


@pytest.mark.parametrize("weather", ["frost", "snow"])
def test_in_snow_it_cannot_retreat(weather):
    """SPC-8: an unsupplied 2 at 2-1 is -/R."""
    table = river(boats("0203"), german("few", "0303", "2-1-5", traits=["no-zoc"]), phase=DECLARING, weather=weather)
    declare(table, "0203")
    roll(table, 2)
    assert (table.where("boats") == "eliminated") == (weather == "snow")


@pytest.mark.parametrize("weather", ["frost", "snow"])
def test_in_snow_it_cannot_advance(weather):
    """SPC-8."""
    units = boats("0203", values="10-1-16"), german("few", "0204", "1-1-5"), soviet("rifle", "0420")
    table = river(*units, phase=ATTACKING, weather=weather)
    declare(table, "0204")
    roll(table, 1)
    assert table.where("few") == "eliminated" and (table.prompt.title == "Advance") == (weather == "frost")


@pytest.mark.parametrize(("kind", "terrain"), [("river", {"swamp": ["0101"]}), ("major-river", {})])
def test_neither_swamp_nor_its_river_halves_its_attack(kind, terrain):
    """FLO-1, FLO-5, CBT-4. The infantry beside it is halved."""
    units = boats(), soviet("rifle", "0101", "4-4-4"), german("foe", "0201", "1-1-5")
    table = river(*units, kind=kind, phase=ATTACKING, terrain=terrain)
    assert (table.odds("boats", "0201").attack, table.odds("boats,rifle", "0201").attack) == (1, 3)


@pytest.mark.parametrize(("option", "left"), [("", 2), ("flotillas-move-twice", 5), ("flotillas-move-once", 0)])
def test_a_flotilla_in_its_second_movement_phase(option, left):
    """FLO-1, VAR-5, VAR-6."""
    boat = soviet("boat", "0101", "1-1-5", "flotilla", "battalion")
    table = with_option(
        option,
        boat,
        soviet("rifle", "1202"),
        size=(12, 2),
        terrain={"sea": row(1, 12)},
        phase="soviet-motorized-movement",
    )
    table.move("boat", "0401")
    table.until("soviet-movement")
    assert sum(table.cost("boat", label) is not None for label in row(5, 12)) == left


def test_the_two_flotilla_options_together_are_reported():
    table = Table()
    options = replace(table.scenario.setup.options, flotillas_move_once=True, flotillas_move_twice=True)
    both = replace(table.scenario.setup, options=options)
    scenario = Scenario(table.rules, table.scenario.board, both, table.scenario.charts)
    assert any("flotillas-move-twice" in message for message in warnings(scenario))


def test_a_set_up_is_checked_for_water():
    """FLO-2."""
    table = Table(soviet("boat", "0201", "1-1-16", "flotilla", "battalion"), hexsides={"river": ["0201/0301"]})
    assert faults(table, "boat", "FLO-2") == []
    assert faults(table, "boat", "FLO-2", facing=table.hex("0101")) == [("warning", "facing")]
    assert faults(table, "boat", "FLO-2", hex=table.hex("0901")) == [("warning", "hex")]


def test_it_does_not_move_aground_or_once_it_has_sailed_its_whole_ma():
    """FLO-1."""
    assert river(boats("0401")).reach("boats").rules == ("FLO-1", "FLO-2")
    table = river(boats(values="1-1-2"), soviet("rifle", "0401"), phase="soviet-motorized-movement")
    table.move("boats", "0103")
    table.until("soviet-movement")
    assert table.reach("boats").rules == ("FLO-1",)


def test_crossing_a_canal_is_free_unless_the_far_hex_is_interdicted():
    """SPC-6."""
    assert river(boats("0105"), kind="canal").cost("boats", "0205") == 0
    assert river(boats("0105"), kind="canal", start={"interdicted": row(2, 2, 5)}).cost("boats", "0205") == 4


@pytest.mark.parametrize(
    ("others", "keys", "end"),
    [
        pytest.param([german("watcher", "0101")], {}, "0105", id="it leaves a ZOC"),
        pytest.param([], {"weather": "snow"}, "0102", id="it is frozen in"),
        pytest.param([], {"terrain": {"port": ["0405"]}}, "0102", id="the port is off the river"),
        pytest.param([], {"terrain": {"port": ["0102", "0105"]}}, "0102", id="it is in port"),
    ],
)
def test_a_storm_moves_it_only_as_it_could_sail(others, keys, end):
    """SPC-8."""
    keys = {"terrain": {"port": ["0105"]}, "start": {"default-owner": "soviet", "storms": True}} | keys
    table = river(boats("0102"), soviet("rifle", "0410"), *others, phase="weather", **keys)
    assert table.where("boats") == end


def test_the_last_mp_of_the_turn_is_sailed_in_the_second_phase():
    """FLO-1."""
    table = river(boats(values="1-1-3"), phase="soviet-motorized-movement")
    table.move("boats", "0103")
    table.until("soviet-movement")
    assert (table.cost("boats", "0104"), table.cost("boats", "0105")) == (1, None)


def test_it_attacks_a_hex_on_its_river_that_it_could_not_enter():
    """FLO-5, DEC-3: it is frozen in, and the enemy has no ZOC."""
    table = river(boats(), german("few", "0201", "1-1-5", traits=["no-zoc"]), phase=ATTACKING, weather="snow")
    assert table.odds("boats", "0201").attack == 1
