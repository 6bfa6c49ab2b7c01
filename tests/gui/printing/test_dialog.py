from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from efsdesk.formats.disk import write_own
from efsdesk.gui.printing import progress
from efsdesk.gui.printing.dialog import PrintDialog
from efsdesk.gui.settings import user_folder
from tests.paint.pages.helpers import needs, output_of, pdf_words, small_game, small_scenario

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot):
    def make(source=None, printing=False, view=None, preset=""):
        dialog = PrintDialog(
            None, source or small_game("0605", "0706", "0807"), printing=printing, view=view, preset=preset
        )
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return make


@pytest.fixture
def save_as(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args: (str(path), ""))


def choose(menu, key):
    assert menu.findData(key) >= 0
    menu.setCurrentIndex(menu.findData(key))


def test_the_preview_follows_the_settings(opened, qtbot):
    dialog = opened()
    before = dialog.preview.grab().toImage()
    qtbot.mouseClick(dialog.form.ticks["zoc"], LEFT, pos=QPointF(8, 8).toPoint())
    qtbot.waitUntil(lambda: dialog.preview.grab().toImage() != before)


def test_a_poster_can_be_leafed_through(opened, qtbot):
    dialog = opened()
    choose(dialog.form.preset, "poster")
    dialog.form.scale.number.setValue(30)
    qtbot.waitUntil(dialog.onward.isVisible)
    qtbot.mouseClick(dialog.onward, LEFT)
    assert dialog.preview.page.label == "Sheet A2"
    assert "hexes 30 mm" in dialog.summary.text()


def test_changing_the_unit_keeps_the_size(opened):
    form = opened().form
    choose(form.preset, "poster")
    form.scale.number.setValue(25.4)
    choose(form.scale.unit, "in")
    assert (form.scale.number.value(), form.choices().options.hex_size) == (1, 25.4)


def test_a_region_is_dragged_on_the_small_map(opened, qtbot):
    form = opened().form
    choose(form.area, "region")
    qtbot.waitUntil(lambda: form.picker.isVisible() and form.picker.width() < 500)
    start, end = (form.picker.to_widget().map(QPointF(*point)).toPoint() for point in ((700, 800), (200, 300)))
    qtbot.mousePress(form.picker, LEFT, pos=start)
    qtbot.mouseRelease(form.picker, LEFT, pos=end)
    assert form.choices().options.region == pytest.approx((200, 300, 700, 800), abs=8)
    qtbot.mouseClick(form.picker, LEFT, pos=start)
    assert form.choices().options.region == pytest.approx((200, 300, 700, 800), abs=8)


def test_the_current_view_is_exported_as_a_png(opened, qtbot, save_as, tmp_path):
    dialog = opened(view=QRectF(100, 100, 600, 300))
    for menu, key in ((dialog.form.preset, "report"), (dialog.form.area, "view"), (dialog.form.stacks, "top")):
        choose(menu, key)
    for key in ("title", "scale", "credits"):
        dialog.form.ticks[key].setChecked(False)
    save_as(tmp_path / "view")
    qtbot.mouseClick(dialog.go, LEFT)
    assert QImage(str(tmp_path / "view.png")).size().toTuple() == (567, 283)


def test_every_turn_is_exported_in_one_batch(opened, qtbot, save_as, tmp_path):
    dialog = opened()
    choose(dialog.form.moment, "every-turn")
    save_as(tmp_path / "game.svg")
    qtbot.mouseClick(dialog.go, LEFT)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-01.svg", "game-02.svg"]


def test_the_cancel_button_stops_an_export_and_leaves_no_file(opened, qtbot, save_as, tmp_path, monkeypatch):
    dialog, clock = opened(), iter(range(10**6))
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    monkeypatch.setattr(QProgressDialog, "setValue", lambda bar, value: bar.cancel())
    save_as(tmp_path / "map.pdf")
    qtbot.mouseClick(dialog.go, LEFT)
    assert "Stopped" in dialog.message.text()
    assert list(tmp_path.iterdir()) == []


def test_a_picture_goes_to_the_clipboard(opened, qtbot):
    dialog = opened()
    qtbot.mouseClick(dialog.copy, LEFT)
    assert QGuiApplication.clipboard().image().width() in (1240, 1275)
    QGuiApplication.clipboard().clear()


def test_an_impossible_size_is_refused_before_exporting(opened, qtbot):
    dialog = opened()
    choose(dialog.form.preset, "report")
    choose(dialog.form.scale.sizing, "true")
    dialog.form.scale.number.setValue(200)
    dialog.form.dpi.setValue(2400)
    qtbot.waitUntil(lambda: not dialog.go.isEnabled())
    assert "would work" in dialog.message.text()


def test_settings_are_remembered_but_not_the_title(opened):
    first = opened()
    for menu, key in ((first.form.preset, "poster"), (first.form.paper, "a3"), (first.form.theme, "grey")):
        choose(menu, key)
    first.form.title.setText("Only this once")
    first.reject()
    options = opened(printing=True).form.choices().options
    assert (options.paper, options.theme, options.hex_size, options.title) == ("a3", "grey", 16, "")


def test_a_preset_asked_for_by_name_is_not_remembered(opened):
    report = opened(preset="after-action")
    assert report.document.pages[0].label == "The campaign"
    report.reject()
    assert opened().form.choices().preset == "situation"


def test_a_remembered_preset_that_the_map_lacks_takes_its_settings_with_it(opened):
    first = opened()
    choose(first.form.preset, "after-action")
    first.reject()
    options = opened(small_scenario()).form.choices().options
    assert (options.content, options.area, options.stacks) == ("map", "action", "symbols")


def test_the_name_offered_tells_one_export_from_another(opened, monkeypatch):
    dialog, names = opened(), []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args: (names.append(Path(args[2]).name), ""))
    for menu, key in ((dialog.form.moment, "now"), (dialog.form.moment, "0"), (dialog.form.preset, "counters")):
        choose(menu, key)
        dialog.go.click()
    assert names == ["exercise-turn-2-situation.pdf", "exercise-turn-1-situation.pdf", "exercise-counters.pdf"]


@pytest.mark.parametrize(
    "text", [b"{", b'{"options": {"dpi": -1}}', b'{"preset": "x", "options": {"theme": "x", "counter_size": 3}}']
)
def test_damaged_settings_give_the_defaults(opened, text):
    write_own(user_folder("printing.json"), text)
    assert len(opened().document.pages) == 1


def test_a_layer_that_is_newer_than_the_remembered_settings_starts_ticked_and_can_be_left_off(opened):
    write_own(user_folder("printing.json"), b'{"options": {"show": ["counters"]}}')
    dialog = opened()
    assert dialog.form.ticks["notes"].isChecked()
    assert not dialog.form.ticks["names"].isChecked()
    dialog.form.ticks["notes"].click()
    dialog.reject()
    assert not opened().form.ticks["notes"].isChecked()


def test_a_bare_map_offers_only_what_it_has(opened):
    dialog = opened(small_scenario(places={}))
    assert dialog.form.preset.findData("set-up-card") == dialog.form.area.findData("front") == -1
    assert "counters" not in dialog.form.ticks
    assert dialog.go.isEnabled()


@needs("pdftotext", "pdfinfo")
def test_a_printer_gets_true_scale_on_its_own_paper_and_only_the_pages_asked_for(opened, tmp_path):
    dialog, printer = opened(printing=True), QPrinter(QPrinter.PrinterMode.HighResolution)
    choose(dialog.form.preset, "poster")
    choose(dialog.form.paper, "a3")
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setPageRanges(QPageRanges.fromString("1"))
    dialog.print_on(printer)
    (words,) = pdf_words(tmp_path / "printed.pdf")
    assert words["0111"][1] - words["0101"][1] == pytest.approx(160, abs=0.05)
    assert "612 x 792" in output_of("pdfinfo", tmp_path / "printed.pdf")


def test_a_kit_is_exported_with_the_chosen_counters(opened, save_as, tmp_path):
    dialog = opened()
    choose(dialog.form.preset, "kit")
    choose(dialog.form.counter_size, "0.625")
    assert dialog.form.counter_size.isVisible() and dialog.form.area.isVisible() and not dialog.form.stacks.isVisible()
    save_as(tmp_path / "kit.pdf")
    dialog.go.click()
    assert "hexes 19 mm" in dialog.summary.text() and b"/Outlines" in (tmp_path / "kit.pdf").read_bytes()
