"""The frame of every map import: settings, a preview, and the account of what is taken and what is not."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from efsdesk.editing.design import Design
from efsdesk.formats.importers.imported import Imported
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.fields import Choice, text_box
from efsdesk.gui.widgets import Part, button, column, complaint, frame, labelled, row
from efsdesk.rules import RULESET_NAMES, ruleset

# By the picture's opacity.
PICTURE_USES = {50: "An underlay, to enter terrain", 100: "The board"}


class ImportDialog(Dialog):
    """`found` is the map for the settings as they stand. `imported` carries its `Design`."""

    imported = Signal(object)

    def __init__(self, parent: QWidget, heading: str, title: str, account_lines: int = 8) -> None:
        super().__init__(parent, heading, (1240, 820))
        self.found: Imported | None = None
        self.may_finish: Callable[[], bool] = lambda: True
        self.title = text_box(text=title)
        self.rules = Choice({name: ruleset(name).title for name in RULESET_NAMES if not ruleset(name).vocabulary.areas})
        self.form = labelled({"Title": self.title, "Rules": self.rules})
        self.account, self.error = QPlainTextEdit(readOnly=True), complaint()
        self.account.setFixedHeight(account_lines * self.fontMetrics().lineSpacing() + 14)
        self.account.setAccessibleName("What is taken, and what is not")
        self.done_button = button("Import", self._submit, "main")

    def lay_out(self, view: QWidget, *settings: Part) -> None:
        panel = frame(column(self.form, *settings, spacing=10))
        panel.setFixedWidth(340)
        self.set_body(row(panel, column(view, self.account), spacing=12), left=(self.error,), done=self.done_button)

    def report(self, found: Imported | None, fault: str = "") -> None:
        self.found = found
        self.account.setPlainText(found.account if found else "")
        self.error.setText(fault)
        self.done_button.setEnabled(found is not None)

    def finished_map(self, found: Imported) -> Imported | None:
        """What goes to the editor, or None to stay."""
        return found

    def design_with(self, found: Imported) -> Design:
        return Design.new(ruleset(self.rules.currentData()), found.board, self.title.text().strip() or "Untitled")

    def _submit(self) -> None:
        if self.found and self.may_finish() and (found := self.finished_map(self.found)):
            design = self.design_with(found)
            self.accept()
            self.imported.emit(design)
