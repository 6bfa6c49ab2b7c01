"""The command that imports an order of battle."""

from efsdesk.editing.unit_lists.merging import Merge
from efsdesk.gui.edit import entry as editor
from efsdesk.gui.edit.design_page import UNITS, DesignPage
from efsdesk.gui.importing.units import UnitImport
from efsdesk.gui.shell import Shell


def import_units(window: Shell) -> UnitImport | None:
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
        text = f"Imported {found.summary}"
        page.session.said.emit(f"{text}. Rows not taken: {skipped}" if skipped else text)

    dialog = UnitImport(window, page.session.settled, window.settings)
    dialog.imported.connect(take)
    dialog.open()
    return dialog
