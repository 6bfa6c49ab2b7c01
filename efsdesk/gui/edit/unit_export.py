"""File > Export the units."""

from efsdesk.editing.unit_lists.merging import unit_table
from efsdesk.formats import FileError
from efsdesk.formats.importers.sheets import SHEET_SUFFIXES
from efsdesk.formats.sheet_writing import sheet_content
from efsdesk.gui.dialogs import complain
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.files.choosing import ask_where
from efsdesk.gui.files.replacing import write_asking
from efsdesk.gui.settings import Settings


def export_units(page: DesignPage, settings: Settings) -> None:
    kinds = {"Workbooks": ".xlsx", "CSV": ".csv"}
    path = ask_where(page, "Export the units", settings.last_folder, "units", kinds, also=SHEET_SUFFIXES)
    if path is None:
        return
    try:
        written = write_asking(page, page.saving.exports, path, sheet_content(unit_table(page.session.settled), path))
    except FileError as error:
        complain(page, "The units were not exported", str(error))
        return
    if written:
        settings.remember_folder(written)
        page.session.said.emit(f"Wrote {written}")
