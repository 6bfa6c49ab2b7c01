"""Retreat and advance. At 2-1 a roll of 4 is -/R, and 10 is R*/-."""

import pytest

from efsdesk.rules.efs.combat.escape import Flight, best_paths
from efsdesk.rules.efs.combat.retreat import RetreatAlong
from efsdesk.rules.hexwar.turn.steps import ForceEnd
from tests.rules.efs.fights import battle, choices, duel, fight, gun, lit, lost, sea_except, tank, to_the_roll, truck
from tests.rules.efs.table import german, row, soviet, unit

WIDE = (9, 3)


def gauntlet(*more, watchers=("0602",), **keys):
    """Row 1 is the only land, with islands from which Germans watch it."""
    posts = [german(f"watcher{n}", label, "0-1-5") for n, label in enumerate(watchers)]
    return duel(8, 4, *posts, *more, size=WIDE, terrain=sea_except(WIDE, *row(1, 9), *watchers), **keys)


def test_the_owner_retreats_two_hexes_each_farther_off():
    """RET-1. The attacker has no ZOC, so that every path is safe."""
    units = german("inf", "0302", traits=["no-zoc"]), soviet("rifle", "0303"), truck("0302")
    table = fight(battle(*units, size=(5, 5), terrain={"sea": ["0503"]}), "0303", 4)
    ring = {"0102", "0103", "0104", "0201", "0204", "0305", "0401", "0404", "0502", "0504"}
    assert (table.prompt.side, lit(table)) == ("soviet", ring)
    assert table.refused(RetreatAlong(("rifle",), (table.hex("0304"),))) == ("RET-1",)


def test_a_stack_may_split():
    """RET-1."""
    table = fight(duel(16, 4, soviet("y", "0501"), size=WIDE), "0501", 4)
    table.move("rifle", "0701")
    table.click("0702")
    assert (table.where("rifle"), table.where("y")) == ("0701", "0702")


def test_a_retreat_keeps_to_hexes_that_the_unit_could_enter():
    table = fight(duel(12, 4, tank("tank", "0501", "2-2-5", "soviet"), terrain={"swamp": ["0601"]}), "0501", 4)
    assert (table.where("rifle"), table.where("tank")) == ("0701", "eliminated"), "RET-1, RET-4"


def test_attackers_retreat_away_from_the_defender_hex():
    table = fight(duel(4, 4, german("flank", "0601", "4-4-5"), truck("0601", id="second")), "0501", 10)
    assert (table.where("inf"), table.where("flank"), table.phase != "axis-combat") == ("0201", "0801", True), "RET-1"


def test_a_safe_path_must_be_taken():
    table = fight(duel(8, 4, german("watcher", "0703"), size=WIDE), "0501", 4)
    assert (table.where("rifle"), lost(table, "rifle"), "RET-3" in table.cited()) == ("0701", 0, False), "RET-2, RET-4"


@pytest.mark.parametrize(
    ("weather", "roll", "steps"), [("dry", 7, 1), ("dry", 8, 2), ("dry", 10, 2), ("mud", 7, 2), ("snow", 10, 4)]
)
def test_one_zoc_hex_costs_a_step_and_a_roll(weather, roll, steps):
    assert lost(fight(gauntlet(weather=weather), "0501", 4, roll), "rifle") == steps, "RET-2, RET-3"


def test_a_friend_cancels_the_zoc():
    table = fight(gauntlet(soviet("friend", "0601")), "0501", 4)
    assert (table.where("rifle"), lost(table, "rifle")) == ("0701", 0), "RET-2"


def test_a_friend_in_one_of_two_zoc_hexes_running_saves_the_stack():
    table = fight(gauntlet(soviet("friend", "0601"), watchers=("0602", "0702")), "0501", 4, 1)
    assert (table.where("rifle"), lost(table, "rifle")) == ("0701", 1), "RET-2"


def test_two_zoc_hexes_running_eliminate():
    table = fight(gauntlet(watchers=("0602", "0702")), "0501", 4)
    assert (table.where("rifle"), "RET-2" in table.cited()) == ("cadre", True)


def test_ending_in_a_zoc_counts_as_passing_through():
    assert lost(fight(duel(8, 4, german("watcher", "0801")), "0501", 4, 1), "rifle") == 1, "RET-4"


@pytest.mark.parametrize(("spiked", "place"), [(False, "cadre"), (True, "0701")])
def test_artillery_worsens_the_roll_unless_it_is_destroyed_first(spiked, place):
    """RET-3."""
    table = fight(gauntlet(gun("gun", "0501", 0, "soviet")), "0501", 3)
    table.take("rifle")
    assert (table.prompt.title, table.prompt.side) == ("Retreat Table", "soviet")
    table.take("gun" if spiked else "Roll", rolls=[9])
    assert (table.where("rifle"), table.where("gun")) == (place, "cadre")


@pytest.mark.parametrize(
    ("points", "terrain", "place"), [(6, {}, "0701"), (7, {}, "0801"), (7, {"sea": ["0801"]}, "eliminated")]
)
def test_a_full_hex_means_one_more(points, terrain, place):
    table = fight(duel(8, 4, soviet("crowd", "0701", stack=points), terrain=terrain), "0501", 4)
    assert table.where("rifle") == place, "RET-4"


@pytest.mark.parametrize(("saved", "other"), [("rifle", "y"), ("y", "rifle")])
def test_the_owner_picks_who_gets_the_last_room(saved, other):
    """RET-4."""
    table = fight(duel(16, 4, soviet("y", "0501"), soviet("crowd", "0701"), terrain={"sea": ["0801"]}), "0501", 4)
    table.move(saved, "0701")
    assert (table.where(saved), table.where(other)) == ("0701", "eliminated")


def test_what_cannot_retreat_is_destroyed():
    """RET-5. An MSU goes along with the troops."""
    fixed = [
        unit("bunker", "soviet", "infantry", "0-1-0", "0501"),
        unit("heavy", "soviet", "super-heavy", "0-1-0", "0501", traits=["firing"]),
        truck("0501", "soviet", "dump", traits=["dump"]),
    ]
    table = fight(duel(12, 4, *fixed, truck("0501", "soviet", "msu")), "0501", 4)
    places = [table.where(id) for id in ("bunker", "heavy", "dump", "msu", "rifle")]
    assert places == ["eliminated", "eliminated", "pool", "0701", "0701"]


@pytest.mark.parametrize(
    ("keys", "rifle", "guns"),
    [
        ({}, "eliminated", "eliminated"),
        ({"weather": "snow"}, "0701", "eliminated"),
        ({"routes": {"rail": [["0501", "0601"]]}}, "0701", "0701"),
    ],
)
def test_retreat_over_a_major_river(keys, rifle, guns):
    table = duel(10, 4, gun("gun", "0501", 0, "soviet"), hexsides={"major-river": ["0501/0601"]}, **keys)
    assert (fight(table, "0501", 4).where("rifle"), table.where("gun")) == (rifle, guns), "RET-5"


def test_a_fugitive_adds_nothing_to_the_next_defense_but_shares_its_result():
    """RET-6."""
    second = german("b", "0801"), soviet("y", "0701", steps=2), truck("0801", id="second")
    table = to_the_roll(duel(8, 4, *second), "0501", "0701")
    table.take("Roll", rolls=[4])
    table.take("Do not advance")
    assert (table.where("rifle"), table.prompt.worksheet.defense) == ("0701", 4)
    table.take("Roll", rolls=[7])
    assert choices(table) == {"rifle", "y"}


@pytest.mark.parametrize(
    "fugitive",
    [
        unit("fugitive", "soviet", "anti-tank", "0-1-5", "0501"),
        soviet("fugitive", "0501", "0-1-5", size="regiment", traits=["nkvd"]),
        unit("fugitive", "soviet", "artillery", "2-1-5", "0501"),
    ],
)
def test_a_fugitive_gives_no_modifier_order_or_support(fugitive):
    """RET-6."""
    second = tank("tank", "0801"), unit("rider", "axis", "recon", "4-2-9", "0801"), truck("0801", id="second")
    first = german("inf", "0401", "2-9-5"), truck("0401"), fugitive
    table = battle(*first, *second, soviet("y", "0701"), terrain={"town": ["0701"]})
    to_the_roll(table, "0501", "0701").take("Roll", rolls=[4])
    table.take("Do not advance")
    sheet = table.prompt.worksheet
    assert (table.where("fugitive"), sheet.defense, sheet.drm) == ("0701", 4, -1)
    assert ("has just retreated" in str(sheet.notes)) == (fugitive["type"] == "artillery")


def test_advancing_is_a_choice_within_the_stacking_limit():
    """ADV-1, ignoring the ZOC in the emptied hex. ADV-2: the gun stays."""
    attackers = german("inf", "0401"), german("b", "0601"), tank("tank", "0401"), gun("gun", "0401")
    table = battle(*attackers, soviet("rifle", "0501", "1-1-4"), soviet("watcher", "0502"), size=WIDE)
    table.click("0501")
    table.act(ForceEnd())
    table.take("Roll", rolls=[1])
    boxes = {offer.piece: offer.checked for offer in table.prompt.offers if offer.piece}
    assert boxes == {"inf": False, "b": False, "tank": False}
    assert table.why_not("gun", "0501") == ("ADV-1",)
    table.take("tank")
    table.take("inf")
    assert "STK-1" in table.offer("b").refusal.rules
    table.take("inf")
    table.take("b")
    table.click("0501")
    assert [table.where(id) for id in ("inf", "b", "tank", "gun")] == ["0401", "0501", "0501", "0401"]
    assert table.now.owner(table.hex("0501")) == "axis"


@pytest.mark.parametrize(("weather", "advances"), [("dry", True), ("mud", False)])
def test_an_advance_obeys_terrain_bars(weather, advances):
    table = fight(duel(16, 4, hexsides={"major-river": ["0401/0501"]}, weather=weather), "0501", 4)
    assert (table.prompt.title == "Advance") == advances, "ADV-1"


def test_attackers_choose_among_the_emptied_hexes():
    """ADV-1."""
    table = duel(12, 4, soviet("west", "0301"), tank("tank", "0401"))
    table.click("0501")
    table.take("0301")
    to_the_roll(table).take("Roll", rolls=[4])
    assert (table.where("west"), table.where("rifle")) == ("0101", "0701")
    assert table.labels(table.reach("inf")) == {"0301", "0501"}
    table.move("inf", "0301")
    table.move("tank", "0501")
    assert (table.where("inf"), table.where("tank")) == ("0301", "0501")


def test_nobody_advances_into_a_hex_that_is_still_held():
    table = fight(duel(), "0501", 6)
    assert (table.where("rifle"), table.phase != "axis-combat") == ("0501", True), "ADV-1"


def test_defenders_never_advance():
    table = fight(duel(), "0501", 10)
    assert (table.where("inf"), table.where("rifle"), table.phase != "axis-combat") == ("0201", "0501", True), "ADV-2"


def test_a_unit_goes_one_hex_more_only_through_a_full_hex_and_into_one_with_room():
    """RET-4."""
    crowds = [soviet(f"crowd{label}", label, stack=7) for label in ("0701", "0801")]
    assert fight(duel(8, 4, *crowds), "0501", 4).where("rifle") == "eliminated"
    table = fight(duel(8, 4, crowds[0], size=(9, 5)), "0501", 4)
    farther = {label for label in lit(table) if table.now.grid.distance(table.hex(label), table.hex("0501")) == 3}
    assert farther == {"0801"}


def test_a_supply_unit_does_not_retreat_alone():
    """ASP-6."""
    table = fight(duel(8, 4, truck("0501", "soviet", "theirs"), size=WIDE), "0501", 4)
    assert "ASP-6" in table.why_not("theirs", "0701")


def test_units_of_two_hexes_do_not_retreat_together():
    """RET-1, RET-2: either could reach 0702 by way of 0601."""
    units = german("inf", "0401", "16-9-5", traits=["no-zoc"]), soviet("x", "0501"), soviet("y", "0502"), truck("0401")
    table = battle(*units, size=WIDE)
    table.click("0501")
    table.take("0502")
    to_the_roll(table).take("Roll", rolls=[4])
    assert table.cost("x", "0702") == table.cost("y", "0702") == 0
    assert table.why_not("x,y", "0702") == ("RET-1",)


def test_a_full_hex_is_refused_for_its_stacking():
    table = fight(duel(8, 4, soviet("crowd", "0701", stack=7), size=(9, 5)), "0501", 4)
    assert table.why_not("rifle", "0701") == ("RET-4",)


def test_of_two_risky_paths_the_one_with_less_zoc_is_taken():
    """RET-2: the last hex is watched, and so is 0602 but not 0601."""
    land = sea_except(WIDE, "0502", "0601", "0602", "0702", "0801", "0603", "0901")
    table = battle(soviet("rifle", "0502"), german("near", "0603"), german("far", "0901"), size=WIDE, terrain=land)
    (path,) = best_paths(table.now, (table.piece("rifle"),), Flight((table.hex("0502"),), 3)).values()
    assert [table.label(space) for space in path] == ["0601", "0702", "0801"]


def test_a_beaten_attacker_leaves_the_defenders_supply_alone():
    """ASP-6."""
    table = fight(duel(8, 4, truck("0501", "soviet", "theirs"), size=WIDE), "0501", 10)
    assert {piece.id for piece in table.now.step.candidates(table.now)} == {"inf"}


def test_only_supply_units_go_along_with_a_retreat():
    """ASP-6, BRG-6."""
    baggage = truck("0501", "soviet", "theirs"), unit("bridge", "soviet", "bridge", None, "0501", facing="0601")
    table = fight(duel(8, 4, *baggage, size=WIDE, hexsides={"river": ["0501/0601"]}), "0501", 4)
    assert sorted(table.now.step.pieces) == ["rifle", "theirs"]
