"""The form for one part of a theme."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from efsdesk.editing.lines import Line, Value
from efsdesk.formats.own.theme_files import LEAST_WIDTH, MOST_WIDTH, Place, Setting
from efsdesk.formats.records import colour_in
from efsdesk.gui.edit.forms.inputs import Colour
from efsdesk.gui.fields import DecimalBox, number
from efsdesk.gui.themes.parts import Part
from efsdesk.gui.widgets import row

Change = Callable[[Place, Setting], None]


class Fields(QWidget):
    """`inputs` has the widget of each setting."""

    def __init__(self, part: Part, values: Mapping[Place, Setting], change: Change, say: Callable[[str], None]) -> None:
        super().__init__()
        self.inputs: dict[Place, ColourField | DecimalBox] = {}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 4, 0)
        for place, title in part.fields.items():
            value, changed = values[place], partial(change, place)
            made = ColourField(value, changed, say) if isinstance(value, str) else _width_box(value, changed)
            made.setAccessibleName(title)
            form.addRow(title, made)
            self.inputs[place] = made


class ColourField(QWidget):
    """One that lets the map show through also has an opacity."""

    def __init__(self, value: str, changed: Callable[[str], None], say: Callable[[str], None]) -> None:
        super().__init__()
        self._shade, self._changed, self._say = value[:7], changed, say
        self.colour = Colour(self._typed)
        self.colour.setMinimumWidth(self.fontMetrics().horizontalAdvance("#dddddddd"))
        percent = round(int(value[7:] or "ff", 16) / 2.55)
        self.opacity = number(percent, 0, 100, self._tell, "%", name="Opacity", tip="Opacity")
        self.setLayout(row(self.colour, self.colour.chooser, self.opacity, spacing=4))
        self.opacity.setVisible(bool(value[7:]))
        self.setFocusProxy(self.colour)
        self._show()

    def _typed(self, text: Value, finished: bool) -> None:
        # Three digits may be the start of six.
        if (shade := colour_in(text, translucent=True)) and (finished or len(str(text)) > 5):
            self._shade = shade[:7]
            self._tell()
        elif finished:
            self._say(f'"{text}" is not a colour. Write one as #4b8db6, or press Choose.')
        self._show()

    def _show(self) -> None:
        self.colour.show_line(Line("", "", self._shade, self._shade))

    def _tell(self) -> None:
        self._changed(self._shade + ("" if self.opacity.isHidden() else f"{round(self.opacity.value() * 2.55):02x}"))


def _width_box(value: float, changed: Callable[[float], None]) -> DecimalBox:
    box = DecimalBox(decimals=1, minimum=LEAST_WIDTH, maximum=MOST_WIDTH, singleStep=0.2, suffix="% of a hex")
    box.setValue(value)
    box.valueChanged.connect(changed)
    return box
