"""Numbers in any locale, and the wheel over a page that scrolls."""

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QScrollArea, QSlider

from efsdesk.board import Board, HexGrid
from efsdesk.bundle import RESOURCES
from efsdesk.editing.fields import fields_of
from efsdesk.editing.notes import Notes
from efsdesk.engine.record_shapes import Record
from efsdesk.gui.fields import DecimalBox, number
from efsdesk.gui.printing.dialog import PrintDialog
from efsdesk.gui.widgets import Slot, column, frame, scrolling
from tests.paint.pages.helpers import small_game


@pytest.fixture(params=["de_DE", "en_US", "fr_FR", "sv_SE"])
def locale(request):
    usual = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(usual)


@pytest.fixture
def export(qtbot):
    def make():
        dialog = PrintDialog(None, small_game("0605"), printing=False, view=None, preset="poster")
        qtbot.addWidget(dialog)
        dialog.show()
        QApplication.processEvents()
        return dialog

    return make


def typed(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    box.interpretText()
    return box.value()


def roll_wheel(widget):
    window = widget.window()
    spot = QPointF(widget.mapTo(window, widget.rect().center()))
    QTest.wheelEvent(window.windowHandle(), spot, QPoint(0, -120))
    QApplication.processEvents()


@pytest.mark.parametrize("mark", [".", ","])
def test_a_point_and_a_comma_both_mark_decimals(export, locale, mark):
    dialog = export()
    assert typed(dialog.form.scale.number, f"19{mark}5") == 19.5
    assert typed(dialog.form.overlap, f"7{mark}5") == 7.5
    assert typed(number(1, -999, 999, lambda: None, " hexes"), f"-19{mark}6") == -20
    assert typed(DecimalBox(suffix=" km", maximum=5000), f"1025{mark}75") == 1025.75


def test_a_number_out_of_range_is_not_taken(qapp, locale):
    box = DecimalBox(minimum=10, maximum=500, value=20, keyboardTracking=False)
    assert [typed(box, text) for text in ("1.5", "1,5", "900")] == [20, 20, 20]


@pytest.mark.parametrize("text", ["7.5", " 7,5"])
def test_a_form_takes_either_mark_too(text):
    class Scale(Record, frozen=True):
        km: float | None = None

    assert fields_of(Scale, Notes())[0].parse(text, Board(HexGrid(2, 2))) == 7.5


def test_no_number_box_is_qts_own():
    sources = (RESOURCES.parent / "efsdesk").rglob("*.py")
    makers = ("QSpinBox(", "QDoubleSpinBox(", "setIntRange(", "getInt(", "getDouble(")
    assert [path.name for path in sources if any(word in path.read_text("utf-8") for word in makers)] == []


def test_the_wheel_changes_nothing_in_the_export_dialog(export):
    dialog = export()
    before, page = dialog.form.choices(), dialog.findChild(QScrollArea)
    fields = [*page.findChildren(QComboBox), *page.findChildren(QAbstractSpinBox)]
    assert len(fields) > 8
    for field in fields:
        page.ensureWidgetVisible(field)
        roll_wheel(field)
    assert dialog.form.choices() == before


def test_the_wheel_scrolls_the_page_over_a_field_that_came_later(qtbot):
    slot, slider = Slot(), QSlider(Qt.Orientation.Horizontal, value=50)
    content = frame(column(slot, None))
    content.setMinimumHeight(2000)
    page = scrolling(content)
    qtbot.addWidget(page)
    page.show()
    QApplication.processEvents()
    slot.put(slider)
    QApplication.processEvents()
    roll_wheel(slider)
    assert slider.value() == 50
    assert page.verticalScrollBar().value() > 0
