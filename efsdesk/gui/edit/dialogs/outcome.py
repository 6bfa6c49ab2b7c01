"""What a new shape would do to the design, said before it is done."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from efsdesk.editing.design import Design, EditError
from efsdesk.editing.hex_references import renumbering
from efsdesk.editing.reshaping import Reshaped, losses
from efsdesk.gui.widgets import column, complaint, label


class Outcome(QWidget):
    """`texts` is offered only if the briefing or the hints mention a hex whose number changes."""

    def __init__(self, before: Design, reshape: Callable[[], Reshaped]) -> None:
        super().__init__()
        self._before, self._reshape = before, reshape
        self.warning, self.hex_references = complaint(), label("", "muted")
        self.texts = QCheckBox("Renumber hexes in the texts too")
        self.texts.setChecked(True)
        self.texts.clicked.connect(lambda: self.work_out())
        self.setLayout(column(self.warning, self.texts, self.hex_references, spacing=3))
        self.texts.hide()

    def work_out(self) -> Design | None:
        """None if the shape is unsound."""
        try:
            design, move = self._reshape()
        except EditError as error:
            self.warning.setText(str(error))
            return None
        found, follow = renumbering(self._before.grid, design, move), self.texts.isChecked()
        self.warning.setText(losses(self._before, design))
        self.texts.setVisible(bool(found.changed))
        self.hex_references.setText((found if follow else found._replace(changed={})).summary)
        return found.design if follow else design
