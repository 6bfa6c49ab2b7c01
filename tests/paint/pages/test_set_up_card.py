"""A set-up card is enough to set up from."""

import re

import pytest

from efsdesk.board import Board, HexGrid
from efsdesk.engine.game import Game
from efsdesk.engine.show.table_play import in_runs
from efsdesk.formats import bundled_scenarios
from tests.helpers import bundled
from tests.paint.kit.paper import RAID, printed, words_in, written
from tests.paint.pages.helpers import needs

pytestmark = needs("pdftotext")


@pytest.mark.parametrize("name", sorted(set(bundled_scenarios()) - {"north-sea", "minsk-pocket"}))
def test_every_units_set_up_is_on_the_card(name, tmp_path):
    scenario = bundled(name)
    # A long name wraps, so spaces tell nothing.
    text, label = words_in(printed(scenario, "set-up-card", tmp_path)).replace(" ", ""), scenario.board.label
    by_events = "|".join(re.findall(r"Waitingforanevent(.*?)(?:Points|Stores|reinforcements|$)", text))
    pieces = Game.start(scenario, 0).state.pieces
    for unit in (unit for unit in scenario.setup.units if unit.id in pieces):
        title = re.escape((unit.name or unit.id).replace(" ", ""))
        if pieces[unit.id].box == "awaited" and not unit.arrives:
            assert re.search(title, by_events), unit.id
        elif unit.hex is not None:
            assert re.search(rf"{label(unit.hex)}\D{{0,30}}(\(\d+/\d+\))?{title}", text), unit.id
        elif (unit.arrives or 0) > scenario.setup.start.turn:
            entries = [label(where) for where in unit.enters if isinstance(where, int)]
            assert re.search(rf"Turn{unit.arrives}{title}.{{0,60}}{min(entries, default='')}", text), unit.id
        else:
            assert re.search(title, text), unit.id


def test_an_area_card_has_every_piece_and_each_powers_cash(tmp_path):
    scenario = bundled("north-sea")
    text, view = words_in(printed(scenario, "set-up-card", tmp_path)), Game.start(scenario, 0).view(None)
    for space, tokens in scenario.rules.picture(view).stacks.items():
        for token in tokens:
            count = f"{len(token.ids)} × " if token.ids[1:] else ""
            assert f"{scenario.board.label(space)} {count}{token.name}" in text
    assert "Length 6 rounds" in text and "Order of play USSR, Germany, Britain" in text
    assert all(f"with {view.cash(power)} IPC" in text for power in scenario.setup.powers)


def test_the_card_has_the_scenarios_terms(tmp_path):
    text = words_in(printed(written(RAID, tmp_path), "set-up-card", tmp_path))
    for expected in (
        "Length 4 turns, from 1 July 1941 to 7 July 1941",
        "Play begins Turn 1, Axis Movement",
        "Free Regiment Anywhere in zone West Bank",
        "Zone West Bank 0101–0103, 0201",
        "Turn 2 Late Regiment Enters at 0104; Ninth Corps; Withdrawn on turn 4",
        "1 1 July 1941 Mud",
        "2 3 July 1941 No change 1 reinforcement 3 Attack Supply points Thanks",
        "3 5 July 1941 Roll: Frost climate",
        "Soviet units may not enter zone West Bank up to turn 2",
        "Axis supply sources 0101",
        "0603, in supply: 5 VP at the end",
        "Thanks: At the start of turn 2",
        "Take the mill.",
    ):
        assert expected in text
    assert re.search(r"Options in force [^()]*\(VAR-2\) Rail", text)


def test_europas_card_says_what_each_face_of_the_weather_die_brings(tmp_path):
    assert "Roll: 1–4 Clear, 5–6 Mud" in words_in(printed(bundled("europa-riga"), "set-up-card", tmp_path))


def test_only_labels_that_count_on_make_a_run():
    board = Board(HexGrid(3, 5))
    spaces = map(board.geometry.find, ["0104", "0105", "0201", "0202", "0203", "0205"])
    assert in_runs(board, spaces) == "0104, 0105, 0201–0203, 0205"


def test_a_zone_that_is_called_one_is_not_called_so_twice(tmp_path):
    text = words_in(printed(written(RAID.replace("west-bank", "zone-1"), tmp_path), "set-up-card", tmp_path))
    assert "Anywhere in Zone 1" in text and "Zone 1 0101–0103, 0201" in text
    assert "zone zone" not in text.casefold()
