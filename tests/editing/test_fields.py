import re
from typing import Literal

import pytest

from efsdesk.board import Board, HexGrid
from efsdesk.editing import layers, roster
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.fields import fields_of
from efsdesk.editing.notes import Notes, notes_of
from efsdesk.editing.outline import outline_of
from efsdesk.editing.typed_placement import place_typed
from efsdesk.engine.record_shapes import Hex, Record
from efsdesk.rules import RULESET_NAMES, ruleset
from tests.editing.helpers import at, field, opened


@pytest.fixture
def design(tmp_path):
    return opened(tmp_path).design


@pytest.mark.parametrize("name", RULESET_NAMES)
def test_every_key_of_a_ruleset_has_a_form_and_every_note_a_key(name):
    outline, notes = outline_of(ruleset(name)), notes_of(ruleset(name))
    assert len({page.title for page in outline.pages}) == len(outline.pages)
    offered = [f for page in outline.pages for f in (*page.fields, page.table)]
    assert [f.key for f in outline.fields if f not in offered and f is not outline.units] == []
    assert sorted(f.key for group in outline.groups for f in group.fields) == sorted(outline.unit)
    keys = [f"{key}." for f in outline.fields for key in (f.key, re.sub(r"\.\w+\.", ".", f.key))]
    keys += [f"{f.key}.{c.key}." for f in outline.fields for c in f.columns]
    named = [*notes.fields, *(key for page in notes.pages for key in page.fields)]
    named += [f"units.{key}" for key in (*notes.columns, *(key for group in notes.groups for key in group.fields))]
    assert [key for key in named if not any(known.startswith(f"{key}.") for known in keys)] == []


def test_a_record_that_no_notes_describe_still_gets_fields(design):
    class Works(Record, frozen=True, kw_only=True):
        airfields: dict[Literal["axis", "allied"], tuple[Hex, ...]] = {}
        port_damage: dict[Hex, int] = {}

    fields = fields_of(Works, Notes())
    assert [f.title for f in fields] == ["Airfields: Axis", "Airfields: Allied", "Port damage"]
    works = fields[2].put(Works(), fields[2].parse('{ "0404" = 2 }', design.board))
    assert works.port_damage == {at(design, "0404"): 2}
    assert fields[2].text(works.port_damage, design.board) == "{ 0404 = 2 }"


@pytest.mark.parametrize(
    ("key", "typed", "shown"),
    [
        ("units.hex", " orsha ", "0404"),
        ("units.hex", "203", "0203"),
        ("units.enters", "0101 0102; Orsha, 0101", "0101, 0102, 0404"),
        ("units.traits", "nkvd, No ZOC", "NKVD, No ZOC"),
        ("units.type", "Truck MSU", "Truck MSU"),
        ("units.reduced", "6-7-5,4-5-5", "6-7-5, 4-5-5"),
        ("date", "1941-07-10", "1941-07-10"),
        ("turns", "", "8"),
    ],
)
def test_typed_text_is_read_as_people_write_it(design, key, typed, shown):
    assert field(design, key).text(field(design, key).parse(typed, design.board), design.board) == shown


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("units.hex", "9999", "no hex"),
        ("units.traits", "gaurds", 'did you mean "guards"'),
        ("units.steps", "9", "from 1 to 4"),
        ("units.id", " ", "cannot be left empty"),
        ("date", "10 July", "a date such as"),
    ],
)
def test_bad_text_is_refused_with_its_cause(design, key, typed, cause):
    with pytest.raises(EditError, match=cause):
        field(design, key).parse(typed, design.board)


def test_a_hex_has_one_owner(design):
    axis, soviet = field(design, "start.owner.axis"), field(design, "start.owner.soviet")
    design = layers.mark(layers.mark(design, axis, [1, 2], True), soviet, [2], True)
    assert design.setup.start.owner == {"axis": (1,), "soviet": (2,)}
    assert layers.mark(design, axis, [1], False).setup.start.owner == {"soviet": (2,)}


def test_a_table_for_each_side_is_made_when_needed_and_dropped_when_empty(design):
    points = field(design, "start.replacement-points.soviet.type-i")
    setup = points.put(design.setup, 3)
    assert (points.get(design.setup), setup.start.replacement_points["soviet"].type_i) == (0, 3)
    assert points.put(setup, 0) == design.setup


def test_choices_keep_the_order_of_the_rules(design):
    assert list(field(design, "units.size").options)[:3] == ["company", "battalion", "regiment"]


def test_a_unit_starts_in_one_way_only(design):
    units = field(design, "units")
    design = roster.set_cells(design, units, [1], field(design, "units.arrives"), 3)
    assert (design.units[1].hex, roster.unplaced(design)) == (None, [])
    design = roster.place(design, [1], 0)
    assert (design.units[1].hex, design.units[1].arrives) == (0, None)
    assert roster.unplaced(roster.place(design, [1], None)) == [1]


def test_an_id_cannot_be_given_twice(design):
    with pytest.raises(EditError, match="id of its own"):
        roster.set_cells(design, field(design, "units"), [0], field(design, "units.id"), "rifle")


def test_a_bridge_turns_from_river_to_river(design):
    once = roster.turn(design, [0, 1])
    assert [unit.facing for unit in once.units] == [at(design, "0303"), None]
    assert roster.turn(once, [0]) == design
    assert roster.place(design, [0], at(design, "0303")).units[0].facing == at(design, "0203")


def test_typing_places_a_known_unit_a_ready_made_one_or_a_new_numbered_one(design):
    design, row = place_typed(design, "18 rifle 0505")
    assert (row, design.units[1].hex) == (1, at(design, "0505"))
    design, row = place_typed(design, "tank div orsha")
    assert (row, design.units[row].name, design.units[row].hex) == (2, "Tank division", at(design, "0404"))
    design, row = place_typed(design, "180th Rifle Division 3-4-4 within 2 of Orsha")
    unit = design.units[3]
    assert (unit.id, unit.designation, unit.values) == ("180th-rifle-division", "180", "3-4-4")
    assert (unit.hex, unit.near, unit.within) == (None, at(design, "0404"), 2)


def test_typing_a_turn_makes_a_reinforcement(design):
    design, row = place_typed(design, "Soviet 131st Motorized Division 4-4-5 turn 3 at Orsha")
    unit = design.units[row]
    assert (unit.side, unit.values, unit.hex, unit.arrives) == ("soviet", "4-4-5", None, 3)
    assert unit.enters == (at(design, "0404"),)
    design, row = place_typed(design, "18 rifle on turn 2 0101")
    assert (row, design.units[1].hex, design.units[1].arrives) == (1, None, 2)
    with pytest.raises(EditError, match="Arrives"):
        place_typed(design, "rifle turn 0 0101")


@pytest.mark.parametrize(("text", "cause"), [("rifle", "End with a hex"), ("zouaves 0101", "No counter"), ("", "End")])
def test_typing_that_names_no_unit_or_hex_is_refused(design, text, cause):
    with pytest.raises(EditError, match=cause):
        place_typed(design, text)


@pytest.mark.parametrize("name", ["europa", "classic"])
def test_a_game_without_arrows_gives_a_counter_none(name):
    rules = ruleset(name)
    board = Board(HexGrid(2, 1), borders={"river": frozenset({(0, 1)})})
    design = roster.place(roster.add(Design.new(rules, board), rules.vocabulary.templates[0]), [0], 0)
    assert (design.units[0].hex, design.units[0].facing) == (0, None)
    assert roster.turn(design, [0]) == design
    assert not outline_of(rules).unit["facing"].applies(design.units[0])
