from efsdesk.engine import overrides
from efsdesk.rules.area.economy import Buy
from tests.rules.area.helpers import Board, on_classic

PARTY = "uk 3 infantry Home, uk 2 armor Home, uk landing-craft Home"


def test_craft_cost_three_and_cross_one_sea_zone():
    """LCR-1"""
    assert Board(phase="purchase").buy("landing-craft").cash("uk") == 11 - 3
    t = Board(PARTY)
    assert t.lit("landing-craft + infantry", "Home") == {"Coast", "Plain"}
    assert t.no("landing-craft", "Home", "Strait", "Gulf", "Reich") == ("LCR-1",)
    t = Board(PARTY, phase="non-combat-movement").move("landing-craft", "Home", "Hills")
    assert t.no("landing-craft", "Hills", "Strait", "Isle") == ("LCR-1",)


def test_craft_are_never_left_at_sea_and_go_overland_only_among_friends():
    """LCR-2"""
    assert Board(PARTY).no("landing-craft", "Home", "Strait") == ("LCR-2",)
    t = Board("su landing-craft Rus, su mine Rus", "su", "non-combat-movement")
    assert t.lit("landing-craft", "Rus") == {"March", "Steppe"}
    t.move("landing-craft", "Rus", "March", "Steppe")
    assert t.at("Steppe") == "1 landing craft"
    assert Board("su landing-craft March", "su").no("landing-craft", "March", "East") == ("LCR-2",)


def test_a_zone_is_closed_by_the_ships_that_were_there_when_the_turn_began():
    """LCR-3"""
    t = Board(f"{PARTY}, ger transport Strait, uk battleship Ocean")
    assert t.no("landing-craft", "Home", "Strait", "Plain") == ("LCR-3",)
    assert t.lit("landing-craft", "Home") == {"Coast"}
    t.move("battleship", "Ocean", "Strait").fight("Strait", "1 6")
    assert t.at("Strait", "ger") == "nothing"
    assert t.no("landing-craft", "Home", "Strait", "Isle") == ("LCR-3",)
    t = Board(f"{PARTY}, ger transport Gulf")
    t.act(overrides.ForceMove(("u4",), t.space("Strait")))
    assert "Plain" in t.lit("landing-craft", "Home")


def test_craft_carry_a_transports_load_from_where_they_start():
    """LCR-4 AA-TRN-1"""
    t = Board(PARTY)
    for load in ("3 infantry", "2 armor", "armor + infantry"):
        assert "LCR-4" in t.no(f"landing-craft + {load}", "Home", "Strait", "Coast")
    t.move("2 infantry", "Home", "Strait", "Coast")
    assert t.at("Coast") == "2 infantry and 1 landing craft"
    assert t.no("armor", "Home", "Strait", "Coast") == ("AA-MOV-1",)
    t = Board("uk armor Hills, uk landing-craft Home", phase="non-combat-movement").move("armor", "Hills", "Home")
    assert "LCR-4" in t.no("landing-craft + armor", "Home", "Strait", "Isle")


def test_a_landing_by_craft_allows_no_retreat_and_cargo_outlives_its_craft():
    """LCR-4 AA-AMP-3 LCR-5"""
    t = Board(f"{PARTY}, ger infantry Coast, ger mine Coast>Strait").move("2 infantry", "Home", "Strait", "Coast")
    t.fight("Coast", "1").take("Landing craft", "6 6 6 1 6 6")
    assert (t.owner("Coast"), t.at("Coast")) == ("uk", "2 infantry")


def test_craft_roll_no_die_and_may_be_lost_instead_of_another_unit():
    """LCR-5"""
    t = Board(f"{PARTY}, ger infantry Coast").move("armor", "Home", "Strait", "Coast").fight("Coast", "1 1")
    assert t.labels == ["Lose 1 landing craft", "Landing craft", "Armor"]
    t.take("Landing craft")
    assert (t.owner("Coast"), t.at("Coast")) == ("uk", "1 armor")
    t = Board("su armor March, ger infantry East, ger landing-craft East", "su").move("armor", "March", "East")
    assert t.fight("East", "1").take("Landing craft", "6").at("East", "ger") == "1 infantry"


def test_craft_left_alone_are_lost_with_the_battle():
    """LCR-5"""
    t = Board(PARTY).move("landing-craft", "Home", "Strait", "Coast").end()
    assert (t.owner("Coast"), t.at("Coast")) == ("ger", "nothing")
    t = Board("su armor March, ger infantry East, ger landing-craft East", "su").move("armor", "March", "East")
    t.fight("East", "1").take("Infantry", "6")
    assert (t.owner("East"), t.at("East")) == ("su", "1 armor")


def test_craft_are_no_part_of_a_sea_battle():
    """LCR-6"""
    t = Board("uk battleship Ocean, ger transport Strait, ger landing-craft Coast")
    t.act(overrides.ForceMove(("u3",), t.space("Strait")))
    t.move("battleship", "Ocean", "Strait").fight("Strait", "1 6")
    assert t.at("Strait", "ger") == "1 landing craft"


def test_from_britain_craft_reach_norway_but_not_germany_or_karelia():
    """LCR-7"""
    uk = "United Kingdom"
    t = on_classic("british", [("british", 2, "infantry", uk), ("british", 1, "landing-craft", uk)])
    assert t.lit("landing-craft + 2 infantry", uk) == {"Finland Norway", "West Europe", "Eire"}
    for far in ("Germany", "Karelia S.S.R."):
        assert t.reach("landing-craft + 2 infantry", uk).refusal(t.space(far)).rules == ("LCR-1",)


def test_the_safer_sea_zone_is_crossed_unless_the_player_picks_the_other():
    t = Board(f"{PARTY}, ger mine Coast>Strait")
    assert t.reach("armor", "Home").lit[t.space("Coast")].path[1] == t.space("Ocean")
    offer = next(offer for offer in t.game.offers(t.pick("armor", "Home")) if offer.label == "Cross Strait")
    assert t.act(offer.targets.lit[t.space("Coast")].action).end("6").mines() == 0


def test_each_house_unit_is_a_switch():
    t = Board(phase="purchase", options={"landing-craft": False})
    assert "Landing craft" not in t.labels
    assert t.refused(Buy("landing-craft", 1))
    assert "Mine" in t.labels
    assert "Mine" not in Board(phase="purchase", options={"mines": False}).labels


def test_craft_have_two_moves_in_all():
    """LCR-1"""
    t = Board("su landing-craft Rus", "su", "non-combat-movement")
    assert t.no("landing-craft", "Rus", "March", "Steppe", "Rus") == ("LCR-1",)
    t = Board(PARTY, phase="non-combat-movement").move("landing-craft", "Home", "Strait", "Hills")
    assert t.no("landing-craft", "Hills", "Home") == ("LCR-1",)


def test_troops_take_only_the_craft_that_they_need():
    """LCR-4"""
    t = Board("uk 3 infantry Home, uk 3 landing-craft Home").move("3 infantry", "Home", "Strait", "Coast")
    assert t.at("Home") == "1 landing craft"


def test_a_landing_by_craft_bars_the_retreat_of_those_who_came_overland():
    """LCR-4 AA-AMP-3"""
    t = Board(f"{PARTY}, uk infantry March, ger infantry Plain").move("infantry", "March", "Plain")
    t.move("infantry", "Home", "Strait", "Plain").fight("Plain", "6 6 6 1 6 6")
    assert t.owner("Plain") == "uk"


def test_craft_capture_nothing():
    """LCR-5"""
    t = Board(f"{PARTY}, uk fighter Home").move("landing-craft", "Home", "Strait", "Coast")
    assert t.move("fighter", "Home", "Strait", "Coast").end().owner("Coast") == "ger"
    assert t.at("Coast") == "1 fighter"
    t = Board(PARTY, powers={"ger": {"territories": ["Reich"]}})
    assert t.no("landing-craft", "Home", "Strait", "Coast") == ("LCR-5",)


def test_craft_alone_stop_no_blitz_and_are_lost_with_their_territory():
    """LCR-5 AA-MOV-4"""
    t = Board("ger armor East, su landing-craft March", "ger").move("armor", "East", "March", "Rus")
    assert (t.owner("March"), t.at("March")) == ("ger", "nothing")
