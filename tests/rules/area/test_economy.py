from efsdesk.engine.game import Game
from efsdesk.rules.area.economy import Buy, Place
from tests.rules.area.helpers import Board, classic, holding

RICH = {"uk": {"cash": 99}}


def placing(units, **order):
    t = Board(units, phase="purchase", powers=RICH)
    for type, amount in order.items():
        t.buy(type.replace("_", "-"), amount)
    return t.until("uk-placement")


def test_the_classic_powers_play_in_order_with_their_income_as_cash():
    """AA-SEQ-1"""
    t, seen = Board(scenario=classic().scenario), []
    for power in ("russians", "germans", "british", "japanese", "americans"):
        t.until(f"{power}-purchase")
        seen.append((t.game.state.turn, t.cash(power), t.now.income(t.now.power), t.now.name(t.now.power.capital)))
    capitals = {"Russia": 24, "Germany": 32, "United Kingdom": 30, "Japan": 25, "East US": 36}
    assert seen == [(1, cash, cash, capital) for capital, cash in capitals.items()]


def test_a_turns_phases_and_the_order_of_powers():
    """AA-SEQ-1 AA-SEQ-2"""
    t = Board("su factory Rus, su infantry March, su infantry Rus, ger infantry East", "su", "purchase").buy("mine")
    assert "AA-SEQ-2" in t.no("infantry", "March", "East")
    t.end().move("infantry", "March", "East").fight("East", "1 6").until("us-purchase").until("su-purchase")
    phases = ("purchase", "combat-movement", "combat", "non-combat-movement", "placement")
    order = list(dict.fromkeys(entry.before.phase for entry in t.game.history))
    assert order[:5] == [f"su-{phase}" for phase in phases]
    assert [phase for phase in order if "purchase" in phase] == [
        f"{p}-purchase" for p in ("su", "ger", "uk", "jap", "us")
    ]
    assert t.game.state.turn == 2


def test_a_power_can_be_kept_from_attacking_in_the_first_round():
    """AA-SEQ-3"""
    t = Board("su infantry March", "su", powers={"su": {"first-round-peace": True}})
    assert t.no("infantry", "March", "East") == ("AA-SEQ-3",)
    assert t.until("ger-purchase").until("su-combat-movement").move("infantry", "March", "East")


def test_purchases_are_paid_at_once_and_income_follows_the_turn():
    """AA-ECO-1"""
    t = Board("su infantry March", "su", "purchase").buy("armor", 2)
    assert t.cash("su") == 2
    assert "AA-ECO-1" in t.refused(Buy("infantry", 1))
    assert t.refused(Buy("armor", -3)) == ()
    t.buy("armor", -1).end().move("infantry", "March", "Plain").until("ger-purchase")
    assert t.cash("su") == 7 + 12 + 3


def test_only_a_printed_factory_of_its_first_owner_has_no_limit():
    """AA-ECO-2"""
    t = placing("uk factory Isle, uk factory* Hills", infantry=9)
    assert t.refused(t.placing("3 infantry", "Hills")) == t.refused(t.placing("infantry", "Home")) == ("AA-ECO-2",)
    t.act(t.placing("2 infantry", "Hills"))
    assert t.lit("infantry") == {"Isle"}
    assert t.act(t.placing("7 infantry", "Isle")).at("Isle") == "7 infantry and 1 factory"
    t = Board("uk factory Coast", phase="purchase", powers=holding(uk="Coast")).buy("mine", 3).until("uk-placement")
    assert t.refused(t.placing("3 mine", "Coast")) == ("AA-ECO-2",)


def test_a_new_factory_waits_a_turn_and_what_is_not_placed_is_lost():
    """AA-ECO-3"""
    t = placing("uk factory Home", factory=1, infantry=1)
    assert t.refused(t.placing("factory", "Home")) == ("AA-ECO-3",)
    t.act(t.placing("factory", "Hills"))
    assert t.refused(t.placing("infantry", "Hills")) == ("AA-ECO-3",)
    t.until("uk-purchase").buy("mine").until("uk-placement")
    assert (t.now.listed(t.now.boxed("bought")), t.lit("mine")) == ("1 mine", {"Home", "Hills"})


def test_ships_are_placed_beside_a_factory_and_fighters_ashore():
    """AA-ECO-4"""
    t = placing("uk factory Home, ger submarine Ocean, uk carrier Strait", transport=1, fighter=1, landing_craft=1)
    assert t.lit("transport") == {"Strait"}
    assert t.lit("fighter") == t.lit("landing-craft") == {"Home"}


def test_production_needs_ownership_since_the_turn_began_and_ships_count():
    """AA-ECO-5"""
    t = Board("su infantry March, ger factory Plain, su infantry Steppe", "su", "purchase", powers={"su": {"cash": 30}})
    t.buy("mine").buy("factory").end().move("infantry", "March", "Plain").move("infantry", "Steppe", "East")
    t.until("su-placement")
    assert t.refused(t.placing("mine", "Plain")) == t.refused(t.placing("factory", "East")) == ("AA-ECO-5",)
    t = placing("uk factory* Isle", transport=1, mine=1)
    assert t.act(t.placing("transport", "Strait")).lit("mine") == set()


def test_a_power_without_its_capital_has_no_money_but_fights_on():
    """AA-CAP-1 AA-CAP-2"""
    t = (
        Board("ger armor East, ger infantry Coast, su infantry Steppe", "ger")
        .move("armor", "East", "March", "Rus")
        .end()
    )
    assert (t.cash("su"), t.cash("ger"), t.owner("Steppe")) == (0, 16 + 12, "su")
    t.until("su-combat-movement").move("infantry", "Steppe", "East").until("ger-purchase")
    assert (t.cash("su"), t.owner("East")) == (0, "su")
    t = Board(power="su", phase="purchase", powers=holding(ger="Rus"))
    assert t.refused(Buy("mine", 1)) == ("AA-CAP-1",)


def test_a_freed_territory_returns_to_its_first_owner_once_that_has_a_capital():
    """AA-CAP-3"""
    t = Board("uk infantry Steppe, ger factory March", powers=holding(ger="March"))
    t.move("infantry", "Steppe", "March").end()
    assert (t.owner("March"), t.at("March", "su")) == ("su", "1 factory")
    t = Board("uk infantry Steppe, ger factory March", powers=holding(ger="March Rus"))
    assert t.move("infantry", "Steppe", "March").end().owner("March") == "uk"
    t.until("uk-combat-movement").move("infantry", "March", "Rus").end()
    assert (t.owner("Rus"), t.owner("March"), t.at("March", "su")) == ("su", "su", "1 factory")


def test_a_starting_phase_waits_even_with_nothing_to_do():
    for phase in ("combat-movement", "combat", "placement"):
        assert Board(phase=phase).stage == f"uk-{phase}"


def test_a_position_becomes_a_scenario():
    t = Board("su infantry March, su 2 mine March>Plain, ger factory East", "su").move("infantry", "March", "East")
    scenario = t.until("ger-purchase").buy("armor").game.scenario
    setup = t.game.rules.as_setup(t.now)
    again = Game.start(type(scenario)(scenario.rules, scenario.board, setup, scenario.charts), 0)
    after = Board(scenario=again.scenario)
    assert (after.stage, after.owner("East"), after.mines(), after.cash("ger")) == ("ger-purchase", "su", 2, 16)
    assert after.at("East", "su") == "1 infantry and 1 factory"


def test_new_troops_are_placed_together_where_they_fit():
    t = Board("uk factory Home, uk factory* Hills", phase="purchase", powers=RICH)
    t.buy("infantry", 2).buy("mine").buy("transport").until("uk-placement")
    assert t.labels == [
        "End placement",
        "Place all in Home",
        "Place 2 in Hills",
        *(f"Place the ships in {zone}" for zone in ("Strait", "Ocean")),
    ]
    assert t.take("Place all").at("Home") == "2 infantry, 1 mine and 1 factory"
    assert t.labels == ["End placement", "Place the ships in Strait", "Place the ships in Ocean"]


def test_only_what_is_on_sale_is_bought_and_it_is_placed_once():
    """AA-UNI-1, AA-ECO-3"""
    assert Board(phase="purchase").refused(Buy("zeppelin", 1)) == ("AA-UNI-1",)
    t = placing("uk factory Home, uk armor Hills", infantry=1)
    assert t.refused(Place(t.pick("armor", "Hills"), t.space("Home"))) == ("AA-ECO-3",)


def test_new_units_wait_for_the_end_of_the_turn():
    """AA-SEQ-2"""
    t = Board("uk factory Home, uk armor Home", phase="purchase").buy("infantry").until("uk-non-combat-movement")
    assert t.refused(t.placing("infantry", "Home")) == ("AA-SEQ-2",)


def test_ships_beyond_a_built_factorys_limit_are_refused():
    t = placing("uk factory* Isle", transport=2)
    assert t.refused(t.placing("2 transport", "Strait")) == ("AA-ECO-2", "AA-ECO-5")


def test_a_new_fighter_is_told_that_a_carrier_will_not_do():
    """AA-ECO-4"""
    t = placing("uk factory Home, uk carrier Strait", fighter=1)
    assert "carriers" in t.reach("fighter").refusal(t.space("Strait")).text
