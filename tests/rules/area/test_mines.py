from efsdesk.engine import overrides
from tests.rules.area.helpers import Board, on_classic
from tests.rules.figures import figures_in

NON_COMBAT = "non-combat-movement"


def test_a_mine_costs_one_moves_one_and_ships_in_threes():
    """MIN-1"""
    assert Board(phase="purchase").buy("mine", 4).cash("uk") == 7
    assert Board("su mine Rus", "su", NON_COMBAT).no("mine", "Rus", "March", "Steppe") == ("MIN-1",)
    t = Board("uk 7 mine Home, uk transport Strait, uk landing-craft Home, uk infantry Home", phase=NON_COMBAT)
    assert t.no("4 mine", "Home", "Strait") == ("MIN-1",)
    assert "MIN-1" in t.no("4 mine + landing-craft", "Home", "Strait", "Isle")
    t.move("3 mine", "Home", "Strait")
    assert t.no("infantry", "Home", "Strait") == ("AA-TRN-1",)
    assert t.move("3 mine", "Home", "Strait", "Isle").at("Isle") == "1 landing craft and 3 mines"


def test_a_mine_is_laid_once_on_a_border_of_its_nations_territory():
    """MIN-2"""
    t = Board("su 2 mine Rus, su mine Home, uk mine March", "su", NON_COMBAT).move("2 mine", "Rus", "March")
    offer = t.game.offers(t.pick("2 mine", "March"))[0]
    assert set(map(t.map.label, offer.targets.lit)) == {"Plain", "East", "Steppe", "Rus", "Swiss"}
    assert t.refused(t.laying("mine", "March", "Reich")) == ("MIN-2",)
    assert t.refused(t.laying("mine", "Home", "Strait")) == ("MIN-2",)
    laying = t.laying("2 mine", "March", "East")
    t.act(laying)
    assert (t.mines(), t.at("March")) == (2, "1 mine")
    assert t.refused(laying) == ("MIN-2",)
    assert t.game.pick_up(laying.pieces).rules == ("MIN-2",)
    assert t.refused(t.laying("mine", "March", "East")) == ("MIN-2",)


def test_mines_are_laid_on_being_placed_but_not_in_combat_movement():
    """MIN-2"""
    t = Board("uk factory Home, uk mine Hills, uk infantry Home", phase="purchase").buy("mine").end()
    assert t.refused(t.laying("mine", "Hills", "Strait")) == ("MIN-2",)
    t.until("uk-placement").act(t.placing("mine", "Home"))
    assert t.refused(t.laying("mine", "Hills", "Strait")) == ("MIN-2",)
    assert t.act(t.laying("mine", "Home", "Strait")).mines() == 1


def test_enemy_mines_hit_on_one_or_two_before_the_battle_and_the_owner_chooses():
    """MIN-3"""
    t = Board("ger 2 infantry East, ger armor East, ger fighter East, su infantry March, su 3 mine March>East", "ger")
    t.move("2 infantry + armor + fighter", "East", "March").fight("March", "1 2 3")
    assert (t.game.side, t.labels) == ("axis", ["Lose 2 infantry", "Infantry", "Armor"])
    rolled = [figures_in(line.text) for line in t.game.log() if line.kind == "roll" and "MIN-3" in line.rules]
    assert [figures[-1] for figures in rolled] == ["1", "2", "3"]
    t.take("Armor", "1 6 6")
    assert t.at("March") == "1 infantry and 1 fighter"


def test_aircraft_pass_mines_and_guns_do_not():
    """MIN-3"""
    t = Board("ger fighter East, su infantry March, su 3 mine March>East", "ger").move("fighter", "East", "March")
    assert t.fight("March", "1 6").mines() == 3
    t = Board("ger aa-gun East, su mine East>Reich", "ger", NON_COMBAT).move("aa-gun", "East", "Reich", dice="2")
    assert t.at("Reich") == "nothing"


def test_mines_stop_a_blitz_before_it_captures():
    """MIN-3 AA-MOV-4"""
    t = Board("ger armor East, su mine March>East", "ger").move("armor", "East", "March", "Rus", dice="1")
    assert (t.owner("March"), t.at("Rus")) == ("su", "nothing")


def test_mines_guard_only_their_own_border_and_the_way_round_is_offered():
    """MIN-4"""
    t = Board("ger 2 armor East, su infantry March, su 3 mine March>East", "ger")
    tip = t.reach("armor", "East").tip(t.space("March"))
    assert "70.4%" in tip.warnings[0]
    assert any("Way round: by Steppe" in line for line in tip.lines)
    (offer,) = t.game.offers(t.pick("armor", "East"))
    t.act(offer.targets.lit[t.space("March")].action).fight("March", "1 6")
    assert (t.owner("March"), t.owner("Steppe"), t.mines()) == ("ger", "ger", 3)


def test_mines_outlast_capture_and_strike_either_way():
    """MIN-5"""
    t = Board("ger infantry Plain, ger infantry East, su 2 mine March>East", "ger").move("infantry", "Plain", "March")
    assert t.end().owner("March") == "ger"
    assert t.move("infantry", "East", "March", dice="2").mines() == 1
    t.until("su-purchase").until("ger-non-combat-movement").move("infantry", "March", "East", dice="2")
    assert t.at("East") == t.at("March") == "nothing"


def test_allies_lose_a_unit_only_on_a_one_also_in_retreat():
    """MIN-6"""
    t = Board("uk 2 infantry Rus, su 3 mine March>Rus", phase=NON_COMBAT)
    assert t.move("2 infantry", "Rus", "March", dice="2 1 2").at("March") == "1 infantry"
    t = Board("uk 2 infantry March, ger infantry East, su 2 mine March, su mine Rus")
    t.move("2 infantry", "March", "East").fight("East", "6 6 6")
    t.act(overrides.ForceMove(("u3", "u3#2"), t.space("March"), t.space("East")))
    assert "MIN-6" in t.game.prompt().offers[-1].warning
    assert t.take("Retreat to March", "2 1").at("March") == "1 infantry"


def test_the_nation_that_laid_them_crosses_freely():
    """MIN-7"""
    t = Board("su infantry March, su 5 mine March>East", "su").move("infantry", "March", "East").end()
    assert (t.owner("East"), t.mines()) == ("su", 5)


def test_rolling_stops_when_nothing_is_left_and_rolled_mines_are_spent():
    """MIN-8"""
    t = Board("ger 2 infantry East, su 10 mine March>East", "ger").move("2 infantry", "East", "March").end("6 1 5 2")
    assert (t.mines(), t.at("March"), t.owner("March")) == (6, "nothing", "su")


def test_unlaid_mines_are_only_stock():
    """MIN-9"""
    t = Board("ger armor East, su infantry March, su 3 mine March, su mine Rus", "ger").move("armor", "East", "March")
    assert t.fight("March", "1 6").at("March") == "1 armor"
    assert "Rus" in Board("ger armor East, su mine March, su mine Steppe", "ger").lit("armor", "East")
    assert "MIN-9" in Board("su mine March", "su").no("mine", "March", "East")


def test_classic_coastal_mines_face_one_sea_zone():
    """MIN-4"""
    mines = ("germans", 5, "mine", "West Europe", "North Sea Zone")
    for zone, dice, owner in (("West Spain Sea Zone", "", "british"), ("North Sea Zone", "1", "germans")):
        t = on_classic("british", [("british", 1, "transport", zone), ("british", 1, "infantry", zone), mines])
        assert t.move("infantry", zone, "West Europe").end(dice).owner("West Europe") == owner


def test_classic_americans_entering_russia_lose_on_a_one_only():
    """MIN-6"""
    units = [("americans", 2, "infantry", "Novosibirsk"), ("russians", 3, "mine", "Russia", "Novosibirsk")]
    t = on_classic("americans", units, NON_COMBAT).move("2 infantry", "Novosibirsk", "Russia", dice="2 2 1")
    assert t.at("Russia") == "1 infantry"


def test_classic_germany_avoids_karelias_mines_by_way_of_the_ukraine():
    """MIN-4"""
    karelia = "Karelia S.S.R."
    t = on_classic("germans", [("germans", 1, "armor", "East Europe"), ("russians", 5, "mine", karelia, "East Europe")])
    target = t.reach("armor", "East Europe", "round").lit[t.space(karelia)]
    assert list(map(t.map.label, target.path)) == ["East Europe", "Ukraine S.S.R.", karelia]
    assert (t.act(target.action).end().owner(karelia), t.mines()) == ("germans", 5)


def test_troops_that_board_and_sail_meet_the_mines_of_the_zone_that_they_land_from():
    """MIN-3 MIN-4"""
    for mined, dice, owner in (("Ocean", "2", "ger"), ("Strait", "", "uk")):
        t = Board(f"uk infantry Hills, uk transport Strait, ger mine Coast>{mined}")
        t.move("infantry", "Hills", "Strait").move("transport", "Strait", "Ocean").move("infantry", "Ocean", "Coast")
        assert t.end(dice).owner("Coast") == owner


def test_a_blitz_does_not_spare_those_who_came_in_over_mines():
    """MIN-3 AA-MOV-4"""
    t = Board("ger infantry East, ger armor Plain, su 3 mine March>East", "ger").move("infantry", "East", "March")
    t.move("armor", "Plain", "March", "Rus", dice="5 2")
    assert (t.owner("March"), t.at("March"), t.mines()) == ("ger", "nothing", 1)


def test_a_mine_that_has_moved_is_shown_as_still_to_be_laid():
    """MIN-2"""
    t = Board("su 2 mine Rus", "su", NON_COMBAT).move("2 mine", "Rus", "March")
    assert not t.game.rules.counter(t.now, "u1").moved
    (reminder,) = t.game.prompt().reminders
    assert "MIN-2" in reminder.text and "March" in reminder.text and figures_in(reminder.text) == ["2"]


def test_mines_strike_craft_but_not_the_mines_that_they_carry():
    """MIN-3"""
    t = Board("uk landing-craft Home, uk mine Home, ger 3 mine Isle>Strait", phase=NON_COMBAT)
    assert t.move("mine", "Home", "Strait", "Isle", dice="2").at("Isle") == "1 mine"


def test_mines_strike_troops_that_board_or_enter_a_neutral():
    """MIN-3"""
    t = Board("uk 2 infantry Home, uk transport Strait, ger mine Home>Strait", phase=NON_COMBAT)
    assert t.move("2 infantry", "Home", "Strait", dice="2").at("Strait") == "1 infantry and 1 transport"
    t = Board("su infantry March, ger mine Swiss>March", "su").move("infantry", "March", "Swiss", dice="2")
    assert (t.owner("Swiss"), t.at("Swiss")) == (None, "nothing")


def test_the_coast_that_craft_leave_is_rolled_first():
    """MIN-3"""
    t = Board("uk landing-craft Home, ger mine Home>Strait, ger 2 mine Isle>Strait", phase=NON_COMBAT)
    assert t.move("landing-craft", "Home", "Strait", "Isle", dice="1").mines() == 2
    assert "Mines between Home and Strait" in t.log


def test_a_crossing_is_rolled_once_even_if_the_border_is_mined_afterwards():
    """MIN-3"""
    t = Board("uk armor Rus, su mine Rus", phase=NON_COMBAT).move("armor", "Rus", "March")
    t.act(overrides.ForceMove(("u2",), t.space("Rus"), t.space("March")))
    assert t.move("armor", "March", "Steppe").mines() == 1


def test_enemy_mines_are_rolled_before_allied_ones_on_the_same_border():
    """MIN-8"""
    t = Board("uk infantry Rus, su mine March>Rus, ger mine March>Rus", phase=NON_COMBAT)
    t.move("infantry", "Rus", "March", dice="2")
    assert (t.at("March"), t.mines()) == ("nothing", 1)


def test_only_mines_are_laid():
    """MIN-2"""
    t = Board("uk infantry Home", phase="non-combat-movement")
    assert t.refused(t.laying("infantry", "Home", "Hills")) == ("MIN-2",)
