"""The commands that import and export an order of battle."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from efsdesk.editing.unit_lists.merging import Merge, unit_table
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import SHEET_SUFFIXES
from efsdesk.formats.sheet_writing import write_sheet
from efsdesk.gui.edit import entry as editor
from efsdesk.gui.edit.design_page import UNITS, DesignPage
from efsdesk.gui.importing.units import UnitImport
from efsdesk.gui.settings import Settings
from efsdesk.gui.widgets import complain

if TYPE_CHECKING:
    from efsdesk.gui.window import MainWindow


def import_units(window: "MainWindow") -> UnitImport | None:
    """Units go into the design that is open. If there is none, the user first chooses its map."""
    if not isinstance(page := window.page, DesignPage):
        chooser = editor.new(window)
        chooser.setWindowTitle("Import units: first choose their map")
        chooser.created.connect(lambda *_: isinstance(window.page, DesignPage) and import_units(window))
        return None

    def take(found: Merge) -> None:
        changed = {unit.id for unit, fate in found.taken.values() if fate != "unchanged"}
        rows = [n for n, unit in enumerate(found.design.units) if unit.id in changed]
        page.show_tab(UNITS)
        page.session.apply("Import units", found.design, rows[:1])
        skipped = len(found.rows) - len(found.taken)
        page.session.said.emit(f"Imported {found.summary}" + f". Rows not taken: {skipped}" * bool(skipped))

    dialog = UnitImport(window, page.session.settled, window.settings)
    dialog.imported.connect(take)
    dialog.open()
    return dialog


def export_units(page: DesignPage, settings: Settings) -> None:
    kinds = "Workbooks (*.xlsx);;CSV (*.csv)"
    dialog = QFileDialog(page, "Export the units", str(settings.last_folder), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("xlsx")
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix("csv" if "csv" in kind else "xlsx"))
    dialog.selectFile("units")
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        try:
            if path.suffix.lower() not in SHEET_SUFFIXES:
                raise FileError.about(path, "the name must end in .xlsx, .csv or .tsv")
            write_sheet(unit_table(page.session.settled), path)
        except FileError as error:
            complain(page, "The units were not exported", str(error))
        else:
            settings.remember_folder(path)
            page.session.said.emit(f"Wrote {path}")
