"""Many units bought, placed or flown home in one action."""

from efsdesk.rules.area.movement.homing import FlyHome
from tests.rules.area.helpers import Board


def test_a_tally_goes_as_far_as_the_cash():
    t = Board(phase="purchase", powers={"uk": {"cash": 37}}).buy("armor")
    tallies = {offer.label: offer.tally for offer in t.game.prompt().offers if offer.tally}
    assert (tallies["Infantry"].most, tallies["Armor"].most) == (10, 7)
    t.act(tallies["Infantry"].change(10))
    assert t.cash("uk") == 2


def test_a_small_factory_takes_what_fits_and_the_dearest_first():
    t = Board("uk factory Home, uk factory* Hills", phase="purchase", powers={"uk": {"cash": 60}})
    t.buy("infantry", 12).buy("armor").buy("submarine", 2).until("uk-placement")
    assert len(t.reach("12 infantry").lit[t.space("Hills")].action.pieces) == 2
    t.take("Place 2 in Hills").take("Place all in Home").take("Place the ships in Ocean")
    assert (t.at("Hills"), t.at("Ocean")) == ("1 infantry, 1 armor and 1 factory", "2 submarines")
    assert t.at("Home") == "11 infantry and 1 factory"


def after_a_strike(units):
    t = Board(f"{units}, ger infantry Coast")
    for start in {piece.space for piece in t.now.of_kind(t.now.forces, "air")}:
        planes = [piece.id for piece in t.now.of_kind(t.now.own(start), "air")]
        t.act(t.game.pick_up(planes).lit[t.space("Coast")].action)
    return t.fight("Coast", "1 " * len(t.now.of_kind(t.now.forces, "air")) + "6")


def test_all_aircraft_fly_back_to_their_bases_in_one_action_that_can_be_undone():
    t = after_a_strike("uk 2 fighter Home, uk infantry Home, uk bomber Isle, uk infantry Isle")
    before = t.game.state
    t.take("Fly all aircraft home")
    assert (t.at("Home"), t.at("Isle")) == ("1 infantry and 2 fighters", "1 infantry and 1 bomber")
    assert not any(label.startswith("Fly") for label in t.labels)
    t.game.undo()
    assert t.game.state == before


def test_an_unguarded_base_gives_way_to_a_guarded_one():
    t = after_a_strike("uk fighter Isle, uk 3 infantry Hills").take("Fly all")
    assert t.at("Hills") == "3 infantry and 1 fighter"


def test_a_deck_takes_no_more_than_it_holds():
    t = after_a_strike("uk carrier Strait, uk 2 fighter Strait, uk fighter Isle").take("Fly all")
    assert t.at("Strait") == "2 fighters and 1 carrier"
    assert t.at("Coast") == "nothing"
    t.end()
    assert len(t.now.boxed("lost")) == 1


def test_nothing_flies_home_before_the_battles():
    t = Board("uk fighter Home, ger infantry Coast").move("fighter", "Home", "Strait", "Coast")
    assert t.refused(FlyHome(t.pick("fighter", "Coast"))) == ("AA-AIR-2",)
    assert "non-combat" in FlyHome(t.pick("fighter", "Coast")).refusal(t.now).text


def test_an_aircraft_that_has_a_landing_place_is_not_flown_home():
    t = Board("uk fighter Home", phase="non-combat-movement")
    assert t.refused(FlyHome(t.pick("fighter", "Home"))) == ("AA-AIR-2",)
