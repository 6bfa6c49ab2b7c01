from efsdesk.engine.answers import EndPhase
from efsdesk.rules.area.battle.retreat import Retreat
from efsdesk.rules.area.battle.rounds import Fight
from tests.rules.area.helpers import Board, holding

LANDING = "uk transport Ocean, uk 2 infantry Ocean, uk battleship Ocean, ger infantry Coast"


def east(attackers, defenders, **more):
    """The USSR has moved all of these from March into East."""
    units = [f"su {each} March" for each in attackers.split("+")] + [
        f"ger {each} East" for each in defenders.split("+")
    ]
    return Board(",".join(units), "su", **more).move(attackers, "March", "East")


def at_sea(attackers, defenders, more=""):
    units = [f"uk {each} Ocean" for each in attackers.split("+")] + [
        f"ger {each} Strait" for each in defenders.split("+")
    ]
    return Board(",".join([*units, more])).move(attackers, "Ocean", "Strait")


def test_the_unit_chart_and_a_hit_at_or_below_the_value():
    """AA-UNI-1"""
    chart = {id: (r.cost, r.attack, r.defense, r.move) for id, r in Board().now.facts.types.items()}
    assert chart == {
        **{"infantry": (3, 1, 2, 1), "armor": (5, 3, 2, 2), "aa-gun": (5, 0, 0, 1), "factory": (15, 0, 0, 0)},
        **{"fighter": (12, 3, 4, 4), "bomber": (15, 4, 1, 6), "transport": (8, 0, 1, 2), "submarine": (8, 2, 2, 2)},
        **{"carrier": (18, 1, 3, 2), "battleship": (24, 4, 4, 2), "landing-craft": (3, 0, 0, 2), "mine": (1, 0, 0, 1)},
    }
    assert east("armor", "infantry").fight("East", "3 3").at("East") == "1 armor"
    assert east("armor", "infantry").fight("East", "4 2").at("East") == "1 infantry"


def test_allies_defend_together_and_attack_apart():
    """AA-UNI-2 AA-CBT-4"""
    t = Board("ger 3 armor East, su infantry March, uk infantry March", "ger").move("3 armor", "East", "March")
    t.fight("March", "1 6 6")
    assert (t.game.side, t.labels) == ("allies", ["Lose 1 infantry", "Infantry", "Infantry"])
    assert t.take("Lose", "1 1").at("March", "ger") == "1 armor"
    assert "AA-UNI-2" in Board("uk infantry March, su infantry Rus", "su").no("infantry", "March", "East")


def test_surplus_hits_are_wasted():
    """AA-CBT-4"""
    assert east("3 armor", "infantry").fight("East", "1 1 1 6").at("East") == "3 armor"


def test_battles_follow_all_moves_in_the_attackers_order():
    """AA-CBT-1"""
    t = Board("su 3 armor March, ger infantry East, ger infantry Plain", "su").move("armor", "March", "East")
    assert t.refused(Fight(t.space("East")))
    t.move("armor", "March", "Plain").end()
    assert t.labels == ["Fight for Plain", "Fight for East"]
    assert t.refused(EndPhase()) == ("AA-CBT-1",)
    assert "AA-CBT-1" in t.no("armor", "March", "East")
    t.fight("East", "6 6")
    assert "Fight for Plain" not in t.labels


def test_casualties_fire_back_and_dice_go_from_low_to_high():
    """AA-CBT-2 AA-CBT-3"""
    t = east("bomber + infantry", "infantry + fighter").fight("East", "2 4")
    assert t.game.side == "axis"
    t.take("Fighter", "3 4")
    assert t.game.side == "allies"
    assert t.take("Bomber").at("East") == "2 infantry"


def test_the_whole_force_retreats_to_where_part_of_it_came_from():
    """AA-CBT-5"""
    t = Board("su infantry March, su armor Steppe, su armor Rus, ger infantry East", "su")
    t.move("infantry", "March", "East").move("armor", "Steppe", "East").fight("East", "6 6 6")
    assert t.labels == ["Fight another round", "Fight to the end", "Retreat to March", "Retreat to Steppe"]
    assert t.refused(Retreat(t.space("Rus"))) == ("AA-CBT-5",)
    t.take("Fight another", "6 6 6").take("Retreat to Steppe")
    assert (t.at("Steppe"), t.at("East")) == ("1 infantry and 1 armor", "1 infantry")


def test_ships_do_not_retreat_to_a_zone_fought_over():
    """AA-CBT-5"""
    t = at_sea("battleship", "transport", "uk battleship Far, uk submarine Far, ger transport Ocean")
    t.move("submarine", "Far", "Ocean").fight("Ocean", "1").fight("Strait", "6 6 1 6")
    assert t.at("Strait") == "1 battleship"


def test_retreating_aircraft_fly_home_later():
    """AA-CBT-6"""
    t = east("infantry + fighter", "infantry").fight("East", "6 6 6").take("Retreat")
    assert t.at("East", "su") == "1 fighter"
    assert t.move("fighter", "East", "Steppe", "Rus").at("Rus") == "1 fighter"


def test_aircraft_alone_break_off_and_stay_overhead():
    """AA-CBT-6"""
    t = east("fighter", "infantry").fight("East", "6 6").take("Break off")
    assert (t.at("East", "su"), t.owner("East"), t.stage) == ("1 fighter", "ger", "su-non-combat-movement")


def test_where_nobody_can_hit_the_attacker_retreats_or_is_destroyed():
    """AA-CBT-6"""
    types = [{"id": "infantry", "kind": "land", "move": 1, "size": 3}]
    assert east("infantry", "infantry", types=types).fight("East", "").labels == ["Retreat to March"]
    t = Board("uk transport Strait, uk infantry Strait, ger infantry Coast", types=types)
    assert t.move("infantry", "Strait", "Coast").fight("Coast", "").at("Coast", "uk") == "nothing"


def test_only_surviving_infantry_or_armor_capture():
    """AA-CBT-7"""
    assert east("infantry", "infantry").fight("East", "1 6").owner("East") == "su"
    assert east("infantry", "infantry").fight("East", "1 1").owner("East") == "ger"
    assert east("fighter", "infantry").fight("East", "1 6").owner("East") == "ger"


def test_guns_and_factories_are_captured_not_lost():
    """AA-CBT-8"""
    t = east("3 armor", "infantry + aa-gun + factory").fight("East", "1 1 1 6")
    assert t.at("East", "su") == "3 armor, 1 AA gun and 1 factory"


def test_transports_are_casualties_and_ships_ignore_the_shore():
    """AA-CBT-9"""
    t = at_sea("battleship + transport", "battleship + transport", "ger fighter Coast").fight("Strait", "1")
    t.take("Transport", "6 1").take("Transport")
    assert (t.at("Strait"), t.at("Coast")) == ("2 battleships", "1 fighter")


def test_attacking_submarines_fire_first_in_every_round():
    """AA-SUB-1"""
    t = at_sea("submarine", "battleship").fight("Strait", "6 6").take("Fight another", "2")
    assert t.at("Strait") == "1 submarine"
    assert at_sea("battleship", "submarine").fight("Strait", "1 2").at("Strait") == "nothing"


def test_submarines_cannot_hit_aircraft():
    """AA-SUB-2"""
    t = Board("uk fighter Home, ger submarine Strait").move("fighter", "Home", "Strait").fight("Strait", "1")
    assert t.at("Strait") == "1 fighter"
    t = at_sea("2 submarine", "carrier + fighter").fight("Strait", "1 1 6")
    assert t.at("Strait", "ger") == "1 fighter"


def test_defending_submarines_withdraw_to_an_empty_quiet_zone():
    """AA-SUB-3"""
    t = at_sea("battleship", "submarine", "us transport Ocean").fight("Strait", "6 6").take("Fight another")
    assert (t.game.side, t.labels) == ("axis", ["Stay and fight", "Withdraw to Gulf"])
    assert t.take("Withdraw").at("Gulf") == "1 submarine"


def test_attacking_submarines_withdraw_by_themselves_and_decide_first():
    """AA-SUB-4"""
    t = at_sea("battleship + submarine", "submarine").fight("Strait", "6 6 6")
    assert (t.game.side, t.labels[-1]) == ("allies", "Withdraw submarines to Ocean")
    t.take("Withdraw")
    assert (t.at("Ocean"), t.at("Strait", "uk")) == ("1 submarine", "1 battleship")


def test_a_landing_waits_for_the_sea_battle():
    """AA-AMP-1"""

    def declared():
        t = Board(f"{LANDING}, ger transport Strait, uk fighter Home").move("transport + battleship", "Ocean", "Strait")
        return t.move("2 infantry", "Strait", "Coast").move("fighter", "Home", "Ocean", "Coast").end()

    assert declared().refused(Fight(declared().space("Coast"))) == ("AA-AMP-1",)
    assert declared().fight("Strait", "1 6").at("Coast", "uk") == "2 infantry and 1 fighter"
    assert declared().fight("Strait", "6 6").take("Retreat").at("Coast", "uk") == "1 fighter"


def test_battleships_bombard_once_unless_they_fought_at_sea():
    """AA-AMP-2"""
    assert Board(LANDING).move("infantry", "Ocean", "Coast").fight("Coast", "4 6 2").at("Coast") == "nothing"
    assert Board(LANDING).move("infantry", "Ocean", "Coast").fight("Coast", "5 6 6 1 6").owner("Coast") == "uk"
    t = Board(f"{LANDING}, ger transport Strait").move("transport + battleship", "Ocean", "Strait")
    t.move("infantry", "Strait", "Coast").fight("Strait", "1 6")
    assert t.fight("Coast", "1 6").owner("Coast") == "uk"


def test_nothing_retreats_from_a_landing():
    """AA-AMP-3"""
    t = Board("uk transport Strait, uk infantry Strait, uk armor March, ger infantry Plain")
    t.move("infantry", "Strait", "Plain").move("armor", "March", "Plain").fight("Plain", "6 6 1")
    assert t.take("Infantry", "6 6 1 6").owner("Plain") == "uk"


def test_a_gun_rolls_at_each_aircraft_before_the_first_round():
    """AA-AAG-1"""
    t = east("fighter + bomber + infantry", "infantry + aa-gun").fight("East", "1 2")
    assert (t.game.side, t.labels) == ("allies", ["Lose 1 fighter", "Fighter", "Bomber"])
    t.take("Bomber", "6 6 6").take("Fight another", "1 6 6")
    assert t.at("East") == "1 infantry, 1 AA gun and 1 fighter"


def test_a_gun_fires_at_aircraft_passing_in_combat_movement_only():
    """AA-AAG-2"""
    t = Board("su armor March, su 2 bomber March, ger aa-gun East, ger transport Gulf, ger aa-gun Gulf", "su")
    t.move("armor", "March", "East", "Reich").move("bomber", "March", "East", "Gulf", dice="1")
    assert t.at("Gulf", "su") == "nothing"
    assert t.move("bomber", "March", "East", "Gulf", dice="2").fight("Gulf", "1 6").at("Gulf") == "1 bomber"
    t = Board("uk bomber Home, ger aa-gun Plain", phase="non-combat-movement")
    assert t.move("bomber", "Home", "Strait", "Plain", "March").at("March") == "1 bomber"


def test_a_raid_costs_the_owner_its_dice_whatever_the_territory_is_worth():
    """AA-SBR-1 AA-SBR-2"""
    units = "su 3 bomber March, su fighter March, ger factory East, ger aa-gun East, ger infantry East"
    t = Board(units, "su")
    assert t.no("fighter", "March", "East", choice="raid") == ("AA-SBR-1",)
    assert t.lit("bomber", "March", "raid") == {"East"}
    t.move("3 bomber", "March", "East", choice="raid").end("1 2 2 6 5")
    assert (t.cash("ger"), t.cash("su"), t.at("East", "su"), t.stage) == (5, 12, "2 bombers", "su-non-combat-movement")
    t = Board(units, "su", powers={"ger": {"cash": 2}}).move("bomber", "March", "East", choice="raid")
    assert t.end("2 6").cash("ger") == 0


def test_battleships_bombard_from_the_zone_of_the_landing_not_that_of_the_boarding():
    """AA-AMP-2"""
    t = Board("uk infantry Hills, uk transport Strait, uk battleship Strait, uk 2 battleship Ocean, ger infantry Coast")
    t.move("infantry", "Hills", "Strait").move("transport", "Strait", "Ocean").move("infantry", "Ocean", "Coast")
    assert t.fight("Coast", "5 4 6 6").owner("Coast") == "uk"


def test_a_battleship_bombards_for_one_landing_only():
    """AA-AMP-2"""
    t = Board("uk 2 armor Home, uk 2 landing-craft Home, uk battleship Strait, ger infantry Coast, ger infantry Plain")
    t.move("armor", "Home", "Strait", "Coast").move("armor", "Home", "Strait", "Plain")
    assert t.fight("Coast", "1 6 6").fight("Plain", "1 6").owner("Plain") == "uk"


def test_submarines_cannot_withdraw_to_a_zone_fought_over_this_turn():
    """AA-SUB-3"""
    t = Board("uk submarine Far, uk battleship Ocean, ger submarine Strait, ger battleship Gulf")
    t.move("submarine", "Far", "Gulf").move("battleship", "Ocean", "Strait").fight("Gulf", "6 1")
    assert t.fight("Strait", "6 6").take("Fight another round").labels == ["Stay and fight", "Withdraw to Ocean"]


def test_troops_stay_aboard_an_allys_transport_while_enemy_ships_remain():
    """AA-AMP-1"""
    t = Board("uk infantry Strait, us transport Strait, uk submarine Ocean, ger battleship Strait")
    t.move("infantry", "Strait", "Coast").move("submarine", "Ocean", "Strait").fight("Strait", "6 1")
    assert (t.owner("Coast"), t.at("Strait", "uk")) == ("ger", "1 infantry")


def test_a_battle_is_fought_only_where_one_waits():
    """AA-CBT-1"""
    t = Board("su infantry March, ger infantry East", "su").move("infantry", "March", "East").end()
    assert t.refused(Fight(t.space("Plain"))) == ("AA-CBT-1",)


def test_ships_retreat_to_clear_sea_and_not_to_where_the_enemy_is():
    """AA-CBT-5"""
    t = Board("uk battleship Ocean, ger transport Strait").move("battleship", "Ocean", "Strait").fight("Strait", "6 6")
    assert t.take("Retreat").at("Ocean") == "1 battleship"
    t = Board("uk battleship Ocean, ger transport Strait, ger transport Ocean").move("battleship", "Ocean", "Strait")
    assert t.fight("Strait", "6 6 1 6").at("Strait") == "1 battleship"


def test_a_raid_needs_an_enemy_factory_in_range():
    """AA-SBR-1"""
    t = Board("uk bomber Home, ger infantry Coast")
    assert [offer.refusal.rules for offer in t.game.offers(t.pick("bomber", "Home"))] == [("AA-SBR-1",)]


def test_a_force_retreats_to_a_territory_just_won():
    """AA-CBT-5: only sea zones are closed by having been fought over."""
    t = Board("su armor East, su infantry March, ger infantry East, ger infantry Reich", "su")
    t.move("armor", "East", "Reich").move("infantry", "March", "East").fight("East", "1 6").fight("Reich", "6 6")
    assert t.take("Retreat").at("East") == "1 infantry and 1 armor"


def test_an_empty_craft_opens_no_retreat_to_the_sea():
    """AA-CBT-5, AA-AMP-3, LCR-4"""
    t = Board("uk landing-craft Home, uk infantry Plain, ger infantry Coast", powers=holding(uk="Plain"))
    t.move("infantry", "Plain", "Coast").move("landing-craft", "Home", "Strait", "Coast")
    assert t.fight("Coast", "6 6 6 6 1 6").owner("Coast") == "uk"
