from dataclasses import replace

import msgspec
import pytest

from efsdesk.board import HexGrid, Numbering, Sheet
from efsdesk.editing import regions
from efsdesk.editing.hex_references import renumbering
from efsdesk.editing.reshaping import Frame, reframing, regridding
from tests.editing.helpers import SAMPLE, at, blank, opened


def briefed(grid, text):
    design = blank(grid)
    return design.with_setup(msgspec.structs.replace(design.setup, briefing=text))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Take Orsha (1205), then 1305.", "Take Orsha (1305), then 1405."),
        ("The bridge 1205/1206, the line 0304-0307", "The bridge 1305/1306, the line 0404-0407"),
        ("July 1941: hold hex 1941 with 1210 men", "July 1941: hold hex 2041 with 1210 men"),
        ("No hexes: 12050, T1205, 9999, 4-5-4", "No hexes: 12050, T1205, 9999, 4-5-4"),
    ],
)
def test_only_hex_numbers_follow_a_resize(text, wanted):
    design = briefed(HexGrid(30, 45), text)
    assert renumbering(design.grid, *reframing(design, Frame(-1, 0, 31, 45))).design.setup.briefing == wanted


def test_numbers_follow_into_sheets_and_letters_and_back():
    design = briefed(HexGrid(8, 8), "From 0102 to 0603.")
    style = Numbering(letters="columns", separator=".")
    sheet = Sheet(name="B", left=4, columns=4, rows=8, numbering=style)
    there = renumbering(design.grid, *regridding(design, replace(design.grid, numbering=style, sheets=(sheet,)))).design
    assert there.setup.briefing == "From A.02 to B-B.03."
    assert renumbering(there.grid, *regridding(there, design.grid)).design == design


def test_hints_follow_too_and_a_hex_that_is_gone_is_reported(tmp_path):
    design = opened(tmp_path, SAMPLE + '[[hints]]\ntext = "Go from 0101 to 0404"\n').design
    found = renumbering(design.grid, *reframing(design, Frame(1, 0, 9, 8)))
    assert found.design.setup.hints[0].text == "Go from 0101 to 0304"
    assert found.summary == "Changed in the texts: 0404 to 0304. The texts name hexes that are gone: 0101."
    moved = regions.shifted(design, regions.Clip.of(design, [at(design, "0404")]), at(design, "0606"))
    assert moved.setup.hints[0].text == "Go from 0101 to 0606"


def test_the_words_of_events_follow_too(tmp_path):
    design = opened(tmp_path, SAMPLE + '[[events]]\nwhen = { turn = 1 }\nthen = [{ message = "Hold 0404" }]\n').design
    found = renumbering(design.grid, *reframing(design, Frame(1, 0, 9, 8)))
    assert found.design.setup.events[0].then[0].message == "Hold 0304"


def test_zones_and_events_follow_a_region_that_is_moved(tmp_path):
    event = '[[events]]\nwhen = { side = "axis", enters = "0404" }\nthen = [{ ends = true }]\n'
    design = opened(tmp_path, SAMPLE + event + '[zones]\ntown = ["0404", "0606"]\n').design
    moved = regions.shifted(design, regions.Clip.of(design, [at(design, "0404")]), at(design, "0606"))
    assert moved.setup.zones == {"town": (at(design, "0606"),)}
    assert moved.setup.events[0].when.enters == at(design, "0606")


def test_a_condition_whose_hex_is_cut_off_is_an_error_and_does_not_widen(tmp_path):
    event = '[[events]]\nwhen = { enters = "0101", turn = 2 }\nthen = [{ ends = true }]\n'
    cut = reframing(opened(tmp_path, SAMPLE + event).design, Frame(1, 0, 9, 8)).design
    assert ("events", 0, "when", "enters") in [each.place for each in cut.problems() if each.severity == "error"]
