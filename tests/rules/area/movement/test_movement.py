import pytest

from efsdesk.rules.area.movement.march import Move
from tests.rules.area.helpers import Board, holding, on_classic

NON_COMBAT = "non-combat-movement"


def test_each_border_costs_a_move_and_units_keep_to_their_element():
    """AA-MOV-1"""
    t = Board("ger infantry Coast, ger armor Coast, ger submarine Strait", "ger", NON_COMBAT)
    assert t.lit("infantry", "Coast") == {"Plain", "Reich"}
    assert t.lit("armor", "Coast") == {"Plain", "Reich", "East"}
    assert t.lit("submarine", "Strait") == {"Ocean", "Gulf", "Far"}
    assert t.no("infantry", "Coast", "Strait") == t.no("submarine", "Strait", "Coast") == ("AA-MOV-1",)
    assert t.no("infantry", "Coast", "East") == ("AA-MOV-1",)
    assert t.move("armor", "Coast", "Plain").lit("armor", "Plain") == {"Coast", "Reich"}


def test_enemy_units_stop_land_and_sea_units():
    """AA-MOV-2"""
    t = Board("ger armor East, su infantry March, ger submarine Gulf, uk transport Strait, uk transport Ocean", "ger")
    assert t.no("armor", "East", "March", "Rus") == ("AA-MOV-2",)
    assert t.no("submarine", "Gulf", "Strait", "Ocean") == ("AA-MOV-2",)
    assert t.move("submarine", "Gulf", "Strait").no("submarine", "Strait", "Ocean") == ("AA-MOV-2",)


def test_a_combat_move_needs_a_purpose_and_is_the_units_only_move():
    """AA-MOV-3"""
    t = Board("ger armor East, ger fighter East, ger submarine Gulf", "ger")
    for move in (("armor", "East", "Reich"), ("fighter", "East", "Reich"), ("submarine", "Gulf", "Strait")):
        assert t.no(*move) == ("AA-MOV-3",)
    assert t.move("armor", "East", "March").end().no("armor", "March", "East") == ("AA-MOV-3",)


def test_a_carry_that_ends_in_no_landing_is_called_back():
    """AA-MOV-3"""
    t = Board("uk infantry Home, uk transport Ocean").move("infantry", "Home", "Ocean")
    t.move("transport", "Ocean", "Strait")
    assert "called back" in t.game.prompt().offers[0].warning
    t.end()
    assert (t.at("Home"), t.at("Ocean"), t.at("Strait")) == ("1 infantry", "1 transport", "nothing")


def test_armor_blitzes_past_guns_and_factories():
    """AA-MOV-4"""
    types = [{"id": "cavalry", "kind": "land", "move": 2}]
    t = Board("ger 2 armor East, ger cavalry East, su aa-gun March, su factory March", "ger", types=types)
    assert t.no("cavalry", "East", "March", "Rus") == ("AA-MOV-4",)
    t.move("armor", "East", "March", "Rus")
    assert (t.owner("March"), t.owner("Rus")) == ("ger", "su")
    t.move("armor", "East", "Steppe").move("armor", "Steppe", "East")
    assert t.owner("Steppe") == "ger"


def test_non_combat_moves_keep_to_friendly_areas_new_ones_included():
    """AA-MOV-5"""
    t = Board("ger 2 infantry East, ger submarine Gulf, uk transport Strait", "ger")
    t.move("infantry", "East", "March").end()
    assert t.lit("infantry", "East") == {"March", "Reich"}
    assert t.no("infantry", "East", "Steppe") == t.no("submarine", "Gulf", "Strait") == ("AA-MOV-5",)


def test_a_neutral_costs_three_and_stops_armor():
    """AA-MOV-6"""
    assert Board("ger armor Reich", "ger", powers={"ger": {"cash": 2}}).no("armor", "Reich", "Swiss") == ("AA-MOV-6",)
    t = Board("ger 2 armor Reich", "ger")
    assert t.no("armor", "Reich", "Swiss", "March") == ("AA-MOV-6",)
    t.move("armor", "Reich", "Swiss")
    assert t.no("armor", "Swiss", "March") == ("AA-MOV-6",)
    assert t.move("armor", "Reich", "Swiss").cash("ger") == 16 - 3


@pytest.mark.parametrize(("cash", "enough"), [(5, False), (6, True)])
def test_the_fee_for_a_landing_that_waits_for_a_sea_battle_cannot_be_spent_on_another_neutral(cash, enough):
    """AA-MOV-6"""
    units = "ger infantry Ocean, ger transport Ocean, ger infantry Reich, uk transport Strait"
    powers = {"ger": {"cash": cash}, "uk": {"territories": ["Home", "Hills"]}}
    t = Board(units, "ger", powers=powers).move("transport", "Ocean", "Strait").move("infantry", "Strait", "Isle")
    assert ("Swiss" in t.lit("infantry", "Reich")) == enough


def test_a_neutral_is_invaded_in_combat_movement_and_closed_to_aircraft_until_then():
    """AA-MOV-7"""
    assert "AA-MOV-7" in Board("ger armor Reich", "ger", NON_COMBAT).no("armor", "Reich", "Swiss")
    t = Board("ger armor Reich, ger fighter Reich", "ger")
    assert t.no("fighter", "Reich", "Swiss", "March") == ("AA-MOV-7",)
    assert t.move("armor", "Reich", "Swiss").move("fighter", "Reich", "Swiss", "March").owner("Swiss") == "ger"


def test_a_canal_needs_its_land_since_the_turn_began():
    """AA-MOV-8"""
    canals = [{"joins": ["Gulf", "Far"], "needs": ["East"]}]
    assert Board("jap submarine Far", "jap", NON_COMBAT, canals=canals).move("submarine", "Far", "Gulf")
    t = Board("su submarine Far, su infantry March", "su", canals=canals).move("infantry", "March", "East").end()
    assert (t.owner("East"), t.no("submarine", "Far", "Gulf")) == ("su", ("AA-MOV-8",))


def test_the_classic_board_wraps_and_panama_is_one_move():
    """AA-MOV-9 AA-MOV-8"""
    units = [("americans", 1, "infantry", "West US"), ("americans", 1, "transport", "West Panama Sea Zone")]
    t = on_classic("americans", units, NON_COMBAT)
    assert t.map.seam_shift(t.space("West US"), t.space("East US")) == 3500
    assert "East US" in t.lit("infantry", "West US")
    assert t.reach("transport", "West Panama Sea Zone").lit[t.space("Carribean Sea Zone")].cost == 1


def test_aircraft_overfly_enemies_on_one_allowance():
    """AA-AIR-1"""
    t = Board("uk fighter Isle, ger submarine Strait, ger infantry Coast").move("fighter", "Isle", "Strait", "Coast")
    assert t.no("fighter", "Coast", "Plain") == ("AA-AIR-1",)
    t.fight("Coast", "1 6")
    assert t.lit("fighter", "Coast") == {"Home", "Hills", "Isle", "March"}
    assert t.no("fighter", "Coast", "Plain", "March", "Rus") == ("AA-AIR-1",)


def test_aircraft_need_a_landing_place_held_since_the_turn_began():
    """AA-AIR-2"""
    assert Board("uk fighter Home").no("fighter", "Home", "Strait", "Gulf", "Reich") == ("AA-AIR-2",)
    t = Board("su infantry March, su 2 fighter March", "su").move("infantry + fighter", "March", "East").end()
    assert t.no("fighter", "March", "East") == ("AA-AIR-2",)
    assert "AA-AIR-2" in t.game.prompt().offers[1].warning
    assert t.end().at("East") == "1 infantry"


def test_a_carrier_has_room_for_two_fighters_and_no_bomber():
    """AA-AIR-2"""
    t = Board("uk 3 fighter Home, uk bomber Home, uk carrier Ocean", phase=NON_COMBAT)
    assert t.no("bomber", "Home", "Ocean") == t.no("3 fighter", "Home", "Ocean") == ("AA-AIR-2",)
    t.move("2 fighter", "Home", "Ocean")
    assert t.no("fighter", "Home", "Ocean") == ("AA-AIR-2",)
    assert t.end().at("Ocean") == "2 fighters and 1 carrier"


def test_own_fighters_fly_from_the_carriers_start_and_allied_ones_are_cargo():
    """AA-AIR-3"""
    t = Board("uk carrier Ocean, uk fighter Ocean, us fighter Ocean, ger battleship Strait")
    t.move("carrier", "Ocean", "Strait")
    assert (t.at("Ocean"), t.at("Strait", "us")) == ("1 fighter", "1 fighter")
    assert t.fight("Strait", "6 1").at("Strait") == "1 battleship"


def test_a_sunk_carriers_defending_fighters_need_an_island():
    """AA-AIR-4"""
    for zone, isle in (("Strait", "1 fighter"), ("Ocean", "nothing")):
        t = Board(f"jap submarine Far, uk carrier {zone}, uk fighter {zone}", "jap")
        path = ["Far", "Gulf", zone] if zone == "Strait" else ["Far", zone]
        t.move("submarine", *path).fight(zone, "1 1")
        assert (t.at(zone), t.at("Isle"), t.at("Home")) == ("nothing", isle, "nothing")
    t = Board("jap submarine Far, uk carrier Strait, uk fighter Strait", "jap", powers=holding(ger="Isle"))
    t.move("submarine", "Far", "Gulf", "Strait").fight("Strait", "1 1")
    assert t.at("Isle") == "nothing"


def test_a_transports_load():
    """AA-TRN-1"""
    units = "uk 3 infantry Home, uk 2 armor Home, uk aa-gun Home, uk transport Strait"
    for fits, extra in (
        ("2 infantry", "infantry"),
        ("armor", "infantry"),
        ("aa-gun", "infantry"),
        ("infantry", "armor"),
    ):
        assert Board(units, phase=NON_COMBAT).move(fits, "Home", "Strait").no(extra, "Home", "Strait") == ("AA-TRN-1",)


def test_cargo_makes_no_other_move_and_is_not_loaded_under_enemy_guns():
    """AA-TRN-2"""
    t = Board("uk armor Hills, uk armor Home, uk transport Ocean, uk transport Strait", phase=NON_COMBAT)
    t.move("armor", "Home", "Strait").move("armor", "Hills", "Home")
    assert t.no("armor", "Home", "Ocean") == ("AA-TRN-2",)
    assert t.move("armor", "Strait", "Hills").no("armor", "Hills", "Home") == ("AA-TRN-2",)
    t = Board("uk armor Home, uk transport Strait, ger submarine Strait")
    assert t.no("armor", "Home", "Strait") == ("AA-TRN-2",)


def test_a_transport_loads_on_its_way_and_its_cargo_sinks_with_it():
    """AA-TRN-3"""
    t = Board("uk infantry Home, uk infantry Isle, uk transport Ocean, ger battleship Far", phase=NON_COMBAT)
    t.move("infantry", "Home", "Ocean").move("transport", "Ocean", "Strait").move("infantry", "Isle", "Strait")
    assert t.move("transport", "Strait", "Gulf").at("Gulf") == "2 infantry and 1 transport"
    t.until("ger-combat-movement").move("battleship", "Far", "Gulf").fight("Gulf", "1 6")
    assert t.at("Gulf") == "1 battleship"


def test_a_transport_is_done_once_it_unloads():
    """AA-TRN-4"""
    t = Board("uk 2 infantry Home, uk transport Strait", phase=NON_COMBAT).move("infantry", "Home", "Strait")
    t.move("infantry", "Strait", "Isle")
    assert t.no("transport", "Strait", "Ocean") == t.no("infantry", "Home", "Strait") == ("AA-TRN-4",)


def test_what_a_transport_may_do_after_a_sea_battle():
    """AA-TRN-4"""

    def after(dice):
        t = Board("uk transport Ocean, uk infantry Ocean, uk battleship Ocean, uk infantry Home, ger transport Strait")
        return t.move("transport + battleship", "Ocean", "Strait").fight("Strait", dice)

    assert after("1 6").move("infantry", "Strait", "Isle").at("Isle") == "1 infantry"
    assert after("1 6").move("infantry", "Home", "Strait").no("infantry", "Strait", "Isle") == ("AA-TRN-4",)
    t = after("6 6").take("Retreat to Ocean")
    assert t.no("infantry", "Ocean", "Home") == t.no("infantry", "Home", "Ocean") == ("AA-TRN-4",)


def test_cargo_is_split_only_in_non_combat_movement():
    """AA-TRN-5"""
    units = "uk transport Strait, uk 2 infantry Strait"
    assert Board(units).move("infantry", "Strait", "Coast").no("infantry", "Strait", "Plain") == ("AA-TRN-5",)
    t = Board(units, phase=NON_COMBAT).move("infantry", "Strait", "Isle").move("infantry", "Strait", "Hills")
    assert t.at("Isle") == t.at("Hills") == "1 infantry"


def test_an_allys_transport_takes_three_turns():
    """AA-TRN-6"""
    t = Board("uk infantry Home, us transport Ocean", phase=NON_COMBAT).move("infantry", "Home", "Ocean")
    assert t.no("infantry", "Ocean", "Home") == ("AA-TRN-6",)
    t.until("us-non-combat-movement").move("transport", "Ocean", "Strait").until("uk-combat-movement")
    assert t.move("infantry", "Strait", "Plain").end().owner("Plain") == "uk"


def test_one_gun_to_a_territory_and_none_in_combat_movement():
    """AA-AAG-3"""
    units = "su aa-gun March, su aa-gun Rus"
    assert Board(units, "su").no("aa-gun", "March", "East") == ("AA-AAG-3",)
    assert Board(units, "su", NON_COMBAT).lit("aa-gun", "March") == {"Steppe"}


def test_an_overload_is_told_how_much_fits():
    """AA-TRN-1"""
    t = Board("uk 3 infantry Home, uk transport Strait")
    assert t.reach("3 infantry", "Home").refusal(t.space("Strait")).text.endswith("room for only 2 infantry")


def test_what_does_not_move():
    """AA-SEQ-1, AA-UNI-1, AA-MOV-1"""
    t = Board("uk factory Home, us infantry Home, uk armor Home, uk infantry Hills", phase=NON_COMBAT)
    assert "AA-SEQ-1" in t.no("infantry", "Home", "Hills")
    assert t.no("factory", "Home", "Hills") == ("AA-UNI-1",)
    apart = t.pick("armor", "Home") + t.pick("infantry", "Hills")
    assert t.game.pick_up(apart).rules == t.refused(Move(apart, (t.space("Home"), t.space("Hills")))) == ("AA-MOV-1",)


def test_cargo_goes_where_its_transport_goes_and_no_farther_than_the_shore():
    """AA-MOV-1, AA-TRN-2"""
    t = Board("uk transport Ocean, uk infantry Ocean, uk armor Hills, uk infantry Home", phase=NON_COMBAT)
    assert t.no("infantry", "Home", "Ocean", "Strait") == t.no("infantry", "Ocean", "Strait") == ("AA-MOV-1",)
    assert t.no("infantry", "Ocean", "Home", "Hills") == t.no("armor", "Hills", "Home", "Ocean") == ("AA-TRN-2",)


def test_an_allys_transport_is_not_boarded_in_combat_movement():
    """AA-TRN-6"""
    assert "AA-TRN-6" in Board("uk infantry Home, us transport Ocean").no("infantry", "Home", "Ocean")


def test_cargo_does_not_land_past_enemy_ships_or_change_its_beach():
    """AA-AMP-1"""
    fleet = "uk transport Strait, uk infantry Strait, ger submarine Strait"
    assert Board(fleet, phase=NON_COMBAT).no("infantry", "Strait", "Isle") == ("AA-AMP-1",)
    assert Board(fleet).move("infantry", "Strait", "Coast").no("infantry", "Strait", "Plain") == ("AA-AMP-1",)


def test_an_aircraft_sent_to_enemy_land_is_not_told_about_carriers():
    """AA-AIR-2"""
    t = Board("uk fighter Home", phase=NON_COMBAT)
    refusal = t.reach("fighter", "Home").refusal(t.space("Coast"))
    assert refusal.rules == ("AA-AIR-2",) and "carrier" not in refusal.text
