from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.formats import read_scenario
from tests.formats.importers.helpers import draw_scan
from tests.formats.importers.vassal import modules as made
from tests.formats.importers.vassal.joined_boards import touch, two_boards
from tests.formats.importers.vassal.modules import pictured_game
from tests.gui.edit.helpers import click, type_into
from tests.gui.importing.helpers import choose, mark_centres, open_file


def test_a_module_is_imported_described_and_played_beside_its_charts(hands, tmp_path):
    click(choose(hands, "VASSAL module…", pictured_game(tmp_path)).done_button)
    click(QApplication.activeModalWidget().describer)
    table, page = QApplication.activeModalWidget(), hands.window.page
    assert [table.model.index(0, n).data() for n in (0, 3, 7)] == ["u1", "4-4-6 ?", "2"]
    table.view.selectRow(0)
    table.select_alike("colour")
    type_into(table.fillers["values"], "many")
    assert '"many" is not' in table.said.text()
    type_into(table.fillers["values"], "5 5 1")
    assert [table.model.index(n, 3).data() for n in range(3)] == ["5-5-1", "5-5-1", "2-7 ?"]
    click(table.confirmer)
    assert table.tally.text() == "5 counters, 2 with guesses"
    click(table.done_button)

    game = page.session.game
    assert {game.scenario.board.label(space) for space in game.pick_up(["u1"]).legal.lit} == {"0102", "0200", "0201"}
    assert [unit.values for unit in read_scenario(hands.window.scenario_file).setup.units[1:4]] == [
        "5-5-1",
        "5-5-1",
        "2-7",
    ]
    page.session.undo()
    assert game.state.units["u1"].values == "4-4-6"

    choose(hands, "Player aids")
    assert page.panes.aids.content.picture.isVisible() and page.panes.aids.content.width() > 200
    QTest.keyClick(page.panes.aids.content.titles, Qt.Key.Key_Down)
    assert "Odds & ends" in page.panes.aids.content.text.toPlainText()


def test_boards_are_laid_out_by_hand(hands, tmp_path):
    dialog = choose(hands, "VASSAL module…", two_boards(tmp_path, "Map West\t0\t0"))
    click(dialog.joiner)
    layout = QApplication.activeModalWidget()
    QTest.keyClick(layout.cells[0, 1][0], Qt.Key.Key_End)
    click(layout.done_button)
    assert dialog.boards.currentText() == "Map West + Map East"
    assert touch(dialog.preview.board, "West-0104", "East-0101")
    dialog.reject()


def test_a_second_scan_joins_as_a_sheet(hands, scanned, tmp_path):
    open_file(hands, scanned)
    dialog = choose(hands, "Scan under this map…", draw_scan(tmp_path / "east.png"))
    mark_centres(dialog)
    click(dialog.done_button)
    assert [each.sheet for each in hands.design.board.underlays] == ["A", "B"]
    assert hands.design.board.underlay_at(hands.at("B-0101")).file == str(tmp_path / "east.png")


def test_enter_edits_only_a_cell_that_can_be_typed_in(hands, tmp_path, qtlog):
    dialog = choose(hands, "VASSAL module…", pictured_game(tmp_path))
    assert "picture is copied" in dialog.advice.text()
    click(dialog.done_button)
    click(QApplication.activeModalWidget().describer)
    table = QApplication.activeModalWidget()
    for column, editable in ((7, False), (3, True)):
        table.view.setCurrentIndex(table.model.index(0, column))
        QTest.keyClick(table.view, Qt.Key.Key_Return)
        assert (table.view.state() == table.view.State.EditingState) == editable
    assert not [record for record in qtlog.records if "edit" in record.message]
    table.reject()


def test_a_board_without_its_picture_promises_no_copy(hands, tmp_path):
    body = made.window("Main", made.board("Map", more='image="lost.png"'))
    dialog = choose(hands, "VASSAL module…", made.write_module(tmp_path / "bare.vmod", body, {}))
    assert dialog.found and "picture" not in dialog.advice.text()
    dialog.reject()
