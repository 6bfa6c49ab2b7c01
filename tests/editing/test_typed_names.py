"""Names of places and units, as people type them."""

import pytest

from efsdesk.api.names import find_space
from efsdesk.board import Board, HexGrid, Name
from efsdesk.board.naming import spaces_called
from efsdesk.editing import roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.files import open_source
from efsdesk.editing.typed_placement import place_typed
from efsdesk.formats.library import bundled_scenarios
from efsdesk.rules import ruleset

TOWNS = ["Łódź", "Königsberg", "Muenchen", "Орша", "Yel'nya", "Saint-Lô", "Bar", "Baer", "Hill 112", "Gießen"]
BOARD = Board(HexGrid(6, 6), names=tuple(Name(text, space) for space, text in enumerate(TOWNS)))


def empty(rules="efs"):
    return Design.new(ruleset(rules), BOARD)


@pytest.mark.parametrize(
    ("typed", "town"),
    [
        ("lodz", "Łódź"),
        ("Koenigsberg", "Königsberg"),
        ("KONIGSBERG", "Königsberg"),
        ("Ko\u0308nigsberg", "Königsberg"),
        ("München", "Muenchen"),
        ("orsha", "Орша"),
        ("Yelnya", "Yel'nya"),
        ("saint lo", "Saint-Lô"),
        ("bar", "Bar"),
        ("baer", "Baer"),
        ("giessen", "Gießen"),
    ],
)
def test_a_place_is_known_in_any_spelling(typed, town):
    assert spaces_called(BOARD, typed) == [TOWNS.index(town)]
    assert find_space(BOARD, typed) == TOWNS.index(town)
    design, row = place_typed(empty(), f"rifle at {typed}")
    assert design.units[row].hex == TOWNS.index(town)


@pytest.mark.parametrize("typed", ["König", "Hill 11", "Hill 1 12", "", "?"])
def test_part_of_a_name_is_not_the_place(typed):
    assert spaces_called(BOARD, typed) == []


@pytest.mark.parametrize(
    ("rules", "name", "side", "type", "size"),
    [
        ("efs", "10th Panzer Division", "axis", "armor", "division"),
        ("efs", "7. Pz.Rgt.", "axis", "armor", "regiment"),
        ("efs", "Infanterie-Regiment 12", "axis", "infantry", "regiment"),
        ("efs", "Grossdeutschland Infantry Regiment", "axis", "infantry", "regiment"),
        ("efs", "1st Moscow Motorized Rifle Division", "soviet", "motorized-infantry", "division"),
        ("efs", "20th Mountain Rifle Division", "soviet", "mountain-infantry", "division"),
        ("efs", "4th Tank Brigade", "soviet", "armor", "brigade"),
        ("efs", "16th Army HQ", "soviet", "hq", "army"),
        ("efs", "Soviet 52nd Howitzer Regiment", "soviet", "artillery", "regiment"),
        ("efs", "German 1st Cavalry Division", "axis", "cavalry", "division"),
        ("efs", "German 3rd Motorised Division", "axis", "motorized-infantry", "division"),
        ("efs", "4th Romanian Mountain Brigade", "axis", "mountain-infantry", "brigade"),
        ("efs", "German 99th Light Division", "axis", "infantry", "division"),
        ("efs", "German Pontoon Battalion", "axis", "bridge", "battalion"),
        ("europa", "US 101st Airborne Division", "allied", "airborne", "division"),
        ("europa", "17th SS Panzergrenadier Division", "axis", "mechanized", "division"),
        ("europa", "US 2nd Armored Division", "allied", "armor", "division"),
        ("europa", "British 7th Armoured Division", "allied", "armor", "division"),
        ("europa", "12th SS Panzer Division", "axis", "armor", "division"),
    ],
)
def test_a_real_name_makes_a_unit_of_that_kind_and_then_moves_it(rules, name, side, type, size):
    design, _ = place_typed(empty(rules), f"{name} 0303")
    design, _ = place_typed(design, f"{name} Lodz")
    (unit,) = design.units
    assert (unit.name, unit.side, unit.type, unit.size, unit.hex) == (name.removeprefix("Soviet "), side, type, size, 0)


@pytest.mark.parametrize(
    ("name", "nation"),
    [("British 3rd Infantry Division", "british"), ("9 ss panzer", "ss"), ("US 82nd Airborne", "american")],
)
def test_a_name_gives_the_nation(name, nation):
    assert place_typed(empty("europa"), f"{name} 0303")[0].units[0].nationality == nation


@pytest.mark.parametrize(
    "name",
    ["bridge", "815th Heavy Howitzers", "52nd Artillery Regiment", "3rd Motorized Division", "1st Cavalry Division"],
)
def test_a_side_is_never_guessed(name):
    with pytest.raises(EditError, match="Axis or Soviet"):
        place_typed(empty(), f"{name} 0303")
    for side in ("axis", "soviet"):
        assert place_typed(empty(), f"{name} 0303", side)[0].units[0].side == side
        assert place_typed(empty(), f"{side} {name} 0303", "axis")[0].units[0].side == side


def test_namesakes_on_two_sides_are_told_apart():
    design, _ = place_typed(empty(), "axis 1st Cavalry Division 0101")
    design, _ = place_typed(design, "soviet 1st Cavalry Division 0202")
    for each in (design, roster.place(design, [0, 1], None)):
        with pytest.raises(EditError, match="Axis or Soviet"):
            place_typed(each, "1st Cavalry Division 0303")
        assert [place_typed(each, f"{side} 1 cav 0303")[1] for side in ("german", "soviet")] == [0, 1]


def test_the_unit_of_that_very_name_comes_before_one_that_waits():
    design, _ = place_typed(empty(), "18th Rifle Division 0101")
    design, row = place_typed(design, "18th Guards Rifle Division 0101")
    assert place_typed(roster.place(design, [row], None), "18th Rifle Division 0202")[1] == 0


@pytest.mark.parametrize("name", ["dnieper-crossing", "sevastopol", "europa-cherbourg"])
def test_every_unit_of_a_battle_answers_to_its_name(name):
    design = open_source(bundled_scenarios()[name]).design
    taken = [unit.name.casefold() for unit in (*design.units, *design.rules.vocabulary.templates)]
    for row, unit in enumerate(design.units):
        if unit.hex is not None and taken.count(unit.name.casefold()) == 1:
            assert place_typed(design, f"{unit.name} {design.board.label(unit.hex)}")[1] == row
