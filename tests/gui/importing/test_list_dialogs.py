from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.formats import resolve
from efsdesk.formats.chart_files import read_chart_set
from efsdesk.formats.importers import sheets
from efsdesk.formats.importers.sheets import read_sheets
from efsdesk.gui.charts.dialog import ChartEditor
from efsdesk.gui.charts.library import chart_folder
from efsdesk.gui.edit.dialogs.new import NewDialog
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.importing.units import UnitImport
from tests.editing.unit_lists.helpers import BASE, CRT, FIGHT, blank
from tests.gui.edit.helpers import click

PASTED = "My table\t\t\t\n" + "".join("\t".join(row) + "\n" for row in CRT)


def opened(window, text, kind):
    next(action for command, action in window.menus.actions if command.text == text).trigger()
    QApplication.processEvents()
    return next(dialog for dialog in window.findChildren(kind) if dialog.isVisible())


def choose(chooser, value):
    chooser.setCurrentIndex(chooser.findData(value))
    chooser.activated.emit(chooser.currentIndex())
    QApplication.processEvents()


def test_units_from_the_clipboard_with_a_corrected_mapping(hands, edit):
    edit(BASE)
    dialog = opened(hands.window, "Units from a spreadsheet…", UnitImport)
    assert [dialog.preview.item(0, n).text() for n in (1, 2, 5)] == ["axis", "infantry", "0101"]
    QApplication.clipboard().setText("Side\tType\tValues\tWhere\nBlue\tINF\t4-5-4\t101\n")
    click(dialog.paste_button)
    assert not dialog.go.isEnabled() and dialog.preview.item(1, 0).text().startswith('Unknown side "Blue"')
    assert "red words" in dialog.said.text()
    choose(dialog.words.choosers["side", "Blue"], "axis")
    choose(dialog.preview.choosers[3], "hex")
    click(dialog.go)
    assert [(unit.side, unit.values, unit.hex) for unit in hands.design.units] == [("axis", "4-5-4", 0)]
    hands.page.session.undo()
    assert not hands.design.units


def test_a_list_in_another_encoding_waits_for_it_to_be_chosen(hands, edit, tmp_path):
    edit(BASE)
    dialog = opened(hands.window, "Units from a spreadsheet…", UnitImport)
    for encoding in ("utf-8", "cp1250"):
        (tmp_path / encoding).write_text("name;side;type\nŁódź;axis;armor\n", encoding)
        dialog.read(tmp_path / encoding)
    assert dialog.encoding.isVisible() and not dialog.go.isEnabled() and "encoding" in dialog.said.text()
    choose(dialog.encoding, "cp1250")
    click(dialog.go)
    assert [unit.name for unit in hands.design.units] == ["Łódź"]


def test_enter_goes_down_a_column_of_a_chart(hands, edit):
    edit(FIGHT)
    dialog = opened(hands.window, "Your own charts…", ChartEditor)
    dialog.grid.setCurrentCell(1, 1)
    for text in ("e/-", "R/-"):
        dialog.grid.editItem(dialog.grid.currentItem())
        editor = dialog.grid.indexWidget(dialog.grid.currentIndex())
        QTest.keyClicks(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        QApplication.processEvents()
    assert [row[1] for row in dialog.tables["combat"][1:3]] == ["e/-", "R/-"]
    click(dialog.use_button)


def test_geography_is_among_the_imports(hands):
    dialog = opened(hands.window, "Real geography…", NewDialog)
    assert dialog.geography.isVisible()
    dialog.reject()


def test_a_pasted_chart_is_checked_kept_and_used_in_a_scenario(hands, edit):
    edit(FIGHT)
    dialog = opened(hands.window, "Your own charts…", ChartEditor)
    QApplication.clipboard().setText(PASTED.replace("-/2R", "DR"))
    click(dialog.paste_button)
    click(dialog.use_button)
    assert dialog.isVisible() and not chart_folder().exists() and "DR" in dialog.grid.item(2, 3).toolTip()
    dialog.grid.setCurrentCell(2, 3)
    dialog.grid.setFocus()
    QApplication.clipboard().setText("-/2R\n")
    QTest.keyClick(dialog.grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    click(dialog.use_button)
    (kept,) = chart_folder().iterdir()
    assert read_chart_set(kept).tables == hands.design.setup.charts == {"combat": CRT}


def test_a_games_reference_shows_the_owners_chart(hands, tmp_path):
    (tmp_path / "fight.toml").write_text(FIGHT)
    hands.window.open(tmp_path / "fight.toml")

    def reference():
        hands.page.reference.search.setText("CBT-13")
        return hands.page.reference.text.toPlainText()

    assert "House values" in reference()
    dialog = opened(hands.window, "Your own charts…", ChartEditor)
    QApplication.clipboard().setText(PASTED)
    click(dialog.paste_button)
    click(dialog.use_button)
    assert "or your own." in reference() and "House values" not in reference() and "10-1\n" not in reference()


def test_bare_cells_fill_a_charts_body(hands):
    dialog = opened(hands.window, "Your own charts…", ChartEditor)
    headings = dialog.grid.table()[0]
    QApplication.clipboard().setText(("\t".join(["-/-"] * 15) + "\n") * 12)
    click(dialog.paste_button)
    assert dialog.tables["combat"][:2] == (headings, ("≤0", *["-/-"] * 15))
    dialog.undo()
    assert not dialog.tables


def test_with_no_design_open_a_map_is_chosen_first(hands):
    chooser = opened(hands.window, "Units from a spreadsheet…", NewDialog)
    chooser.created.emit(blank(), None)
    assert hands.window.findChild(UnitImport).isVisible() and hands.design.board == blank().board


def test_the_units_are_exported_from_the_editor(hands, edit, tmp_path):
    edit(FIGHT)
    hands.will_answer(tmp_path / "out.xlsx")
    next(action for command, action in hands.window.menus.actions if command.text == "Export the units…").trigger()
    assert read_sheets(tmp_path / "out.xlsx")[0].rows[2] == ("a", "", "axis", "infantry", "", "8-9-5", "0101")


def test_units_go_into_an_area_design_too(hands):
    Editor(hands.window).edit(resolve("north-sea"))
    first = hands.design.units[0]
    dialog = opened(hands.window, "Units from a spreadsheet…", UnitImport)
    QApplication.clipboard().setText(f"id\tQuantity\n{first.id}\t7\n")
    click(dialog.paste_button)
    click(dialog.go)
    assert (hands.design.units[0].count, hands.design.units[0].hex) == (7, first.hex)


def test_a_refused_paste_keeps_the_capitals_of_its_cause(hands, edit, monkeypatch):
    edit(BASE)
    monkeypatch.setattr(sheets, "MAX_BYTES", 2**20)
    QApplication.clipboard().setText("x" * (2**20 + 1))
    for entry, kind in (("Units from a spreadsheet…", UnitImport), ("Your own charts…", ChartEditor)):
        dialog = opened(hands.window, entry, kind)
        click(dialog.paste_button)
        assert "1 MB" in dialog.said.text()
        dialog.reject()
