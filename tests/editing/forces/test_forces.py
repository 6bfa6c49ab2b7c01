import pytest
from msgspec.structs import replace

from efsdesk.board import Board, HexGrid
from efsdesk.bundle import SCENARIOS
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.files import open_source
from efsdesk.editing.forces import raising
from efsdesk.editing.forces.templates import house_templates, read_templates, template_text, with_keys
from efsdesk.editing.forces.totals import totals
from efsdesk.engine.events.records import Event, Then, When
from efsdesk.engine.game import Game
from efsdesk.formats import FileError
from efsdesk.rules import ruleset

MIDDLE = 12


def empty(rules="efs"):
    return Design.new(ruleset(rules), Board(HexGrid(5, 5)))


def add(design, title, numbers, space=MIDDLE, **more):
    template = next(each for each in house_templates(design.rules) if each.heading.title == title)
    return raising.raised(design, raising.Order(template, raising.typed_numbers(numbers), **more), space)


def test_a_division_is_named_numbered_and_tied_to_its_corps():
    units = add(empty(), "Panzer division", "7th: 25, 6", corps="XXXIX Panzer Corps").units
    assert [unit.designation for unit in units] == ["25/7", "6/7", "B/7", "Rec/7"]
    assert units[0].name == "25th Panzer Regiment"
    assert {(unit.formation, unit.corps, unit.hex) for unit in units} == {
        ("7th Panzer Division", "XXXIX Panzer Corps", MIDDLE)
    }
    assert len({unit.id for unit in units}) == 4


def test_a_corps_gives_its_divisions_the_numbers_typed_and_then_free_ones():
    design = add(add(empty(), "German infantry division", "1"), "German army corps", "ix 263", space=0)
    assert [unit.designation for unit in design.units] == ["1", "263", "2", "3", "1"]
    assert {unit.corps for unit in design.units[1:]} == {"IX Corps"}
    assert [unit.hex for unit in design.units[1:]] == [0, 0, 5, 0]


def test_a_number_is_used_once_in_each_army():
    design = add(add(empty(), "German infantry division", "11"), "Romanian infantry division", "11")
    for numbers in ("11", "", "0", "seven", "12 13"):
        with pytest.raises(EditError):
            add(design, "German infantry division", numbers)


@pytest.mark.parametrize("rules", ["efs", "europa"])
def test_no_bundled_template_has_a_fault_or_is_overstacked(rules):
    for template in house_templates(ruleset(rules)):
        found = add(empty(rules), template.heading.title, "1").problems()
        about_units = [problem.message for problem in found if problem.unit or problem.space is not None]
        assert [message for message in about_units if "SUP-" not in message] == []


def test_a_template_of_a_corps_goes_through_its_file_and_is_numbered_afresh(tmp_path):
    design = add(empty(), "Panzer division", "7 25", corps="XXXIX Panzer Corps")
    design = add(design, "German motorized division", "20", space=13, corps="XXXIX Panzer Corps")
    path = tmp_path / "own.toml"
    path.write_text(template_text(raising.template_of(design, range(7), "Mine")))
    (template,) = read_templates(path, design.rules)
    units = raising.raised(design, raising.Order(template, (47, 17, 29)), 6).units[7:]
    assert {(unit.corps, unit.formation) for unit in units} == {
        ("XLVII Panzer Corps", "17th Panzer Division"),
        ("XLVII Panzer Corps", "29th Motorized Division"),
    }
    assert design.grid.distance(units[0].hex, units[-1].hex) == 1
    assert [unit.values for unit in units] == [unit.values for unit in design.units]
    path.write_text(path.read_text().replace('"armor"', '"armor", hex = "0101"'))
    with pytest.raises(FileError, match="no hexes"):
        read_templates(path, design.rules)


def test_totals_follow_arrivals_and_withdrawals():
    design = add(add(empty(), "Rifle division", "1"), "Rifle corps", "2", arrives=3)
    assert {(unit.hex, unit.enters) for unit in design.units[1:]} == {(None, (MIDDLE,))}
    design = design.with_units((with_keys(design.units[0], withdraws=4), *design.units[1:]))
    turns = totals(design, "soviet")
    assert [turn.present.attack for turn in turns[:5]] == [4, 4, 18, 14, 14]
    assert (turns[2].arriving.counters, turns[3].leaving.defense) == (4, 5)
    assert totals(design, "axis")[0].present.counters == 0


def test_totals_count_what_an_event_brings_only_if_its_turn_is_fixed():
    design = add(add(empty(), "Rifle division", "1"), "Rifle corps", "2")
    design = design.with_units(tuple(with_keys(unit, hex=None) for unit in design.units))
    events = (
        Event(when=When(turn=2), then=(Then(arrive="2nd Rifle Corps"),)),
        Event(when=When(turn=3, roll=5), then=(Then(arrive=design.units[0].id),)),
    )
    design = design.with_setup(replace(design.setup, events=events))
    assert [turn.present.counters for turn in totals(design, "soviet")[:4]] == [0, 4, 4, 4]


@pytest.mark.parametrize("name", ["smolensk", "special-units", "europa-riga"])
def test_totals_agree_with_the_referee(name):
    design = open_source(SCENARIOS / f"{name}.toml").design
    view = Game.start(design.scenario(), 0).view(None)
    units = {unit.id: unit for unit in design.units}
    for side in design.words.sides:
        for facts in design.rules.outlook(view, side).units(side):
            unit = units[facts.id]
            if unit.values and "?" not in unit.values:
                present = totals(design.with_units((unit,)), side)[0].present
                assert present[1:4] == (facts.steps, facts.attack, facts.defense), unit
